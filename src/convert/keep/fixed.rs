//! Points of the source in fixed point, where stepping along a row and finding the cell are cheap.

use std::ops::{Add, Mul};

use glam::{DVec2, IVec2};

const CELL: f64 = (1_u64 << 32) as f64;

/// Far more than the error of 64 strides from a centre anywhere within the limit, in 2⁻³² cells.
const DOUBT: i64 = 1 << 12;

#[derive(Clone, Copy)]
pub(super) struct Fixed([i64; 2]);

impl Fixed {
    #[inline]
    pub(super) fn new(point: DVec2) -> Self {
        Self([(point.x * CELL) as i64, (point.y * CELL) as i64])
    }

    #[inline]
    pub(super) fn cell(self) -> IVec2 {
        IVec2::new((self.0[0] >> 32) as i32, (self.0[1] >> 32) as i32)
    }

    /// Whether floating point would surely find the same cell.
    #[inline]
    pub(super) fn is_sure(self) -> bool {
        ((self.0[0] + DOUBT) as u32).min((self.0[1] + DOUBT) as u32) > 2 * DOUBT as u32
    }
}

impl Add for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Mul<usize> for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, times: usize) -> Self {
        Self([self.0[0] * times as i64, self.0[1] * times as i64])
    }
}
