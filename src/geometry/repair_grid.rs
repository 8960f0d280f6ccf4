//! The grid on which broken rings are rebuilt.

use glam::DVec2;

use super::mend::Square;
use super::overlay;
use super::rings::Rings;
use crate::error::Result;
use crate::math::decimal::Decimal;
use crate::math::{Bounds, Isometry, Point, Step, number};

/// Turns coordinates into the whole numbers that the overlay works in, and back.
#[derive(Clone, Copy)]
pub(super) enum RepairGrid {
    /// The grid that the corners were snapped to.
    Step(Step),
    /// Multiples of this power of ten.
    Decimals(i32),
}

impl RepairGrid {
    /// The finest grid whose points near the rings are all exact as `f64`.
    pub(super) fn finest(rings: &Rings) -> Self {
        Self::with_digits(rings, 15)
    }

    /// A grid on which the largest coordinate has `digits` digits.
    pub(super) fn with_digits(rings: &Rings, digits: i32) -> Self {
        let largest =
            Bounds::around(rings.points.iter().copied()).map_or(0.0, |bounds| bounds.magnitude());
        let (mantissa, exponent) = number::split(largest);
        Self::Decimals(mantissa.checked_ilog10().unwrap_or(0) as i32 + 1 + exponent - digits)
    }

    fn count(self, value: f64) -> i64 {
        match self {
            Self::Step(step) => number::nearest_whole(value / step.get()) as i64,
            Self::Decimals(exponent) => {
                let unit = Decimal::new(1, exponent);
                i64::try_from((&Decimal::of(value) + &unit.half()).divide(&unit).0).unwrap_or(0)
            }
        }
    }

    /// The square of the grid into which `turn` takes `corner`.
    pub(super) fn square(self, turn: &Isometry, corner: Point) -> Square {
        let Self::Step(step) = self else {
            let turned = turn.unsnapped(corner);
            let nearest = [turned.x, turned.y].map(|value| self.count(value));
            let rest = turned.vector() - self.point(nearest).vector();
            let opposite = [0, 1].map(|axis| nearest[axis] + if rest[axis] < 0.0 { -1 } else { 1 });
            return Square { nearest, opposite, cost: DVec2::ONE };
        };
        let halves = turn.halves(corner, step);
        let nearest = halves.map(|own| (own.floor + 1).div_euclid(2));
        let opposite =
            [0, 1].map(|axis| match (halves[axis].floor.rem_euclid(2), halves[axis].whole) {
                (0, true) => nearest[axis],
                (0, false) => nearest[axis] + 1,
                _ => nearest[axis] - 1,
            });
        let rest =
            turn.rotate(corner) / step.get() - DVec2::from(nearest.map(|count| count as f64));
        Square { nearest, opposite, cost: 1.0 - 2.0 * rest.abs() }
    }

    pub(super) fn point(self, counts: [i64; 2]) -> Point {
        match self {
            Self::Step(step) => step.point(counts),
            Self::Decimals(exponent) => counts.map(|count| number::join(count, exponent)).into(),
        }
    }

    /// The region that the outer rings fill and the holes do not.
    pub(super) fn fill(self, rings: &Rings) -> Result<Rings> {
        let contours = rings.rings.iter().map(|ring| {
            let (range, forward) = (ring.range(), ring.fills_left());
            range.clone().map(move |index| {
                let point =
                    rings.points[if forward { index } else { range.start + range.end - 1 - index }];
                [self.count(point.x), self.count(point.y)]
            })
        });
        overlay::fill(contours, |counts| self.point(counts)).map_err(|error| match self {
            Self::Step(_) => error.with_help("use a finer --grid, or --snap none"),
            Self::Decimals(_) => {
                error.with_help("simplify the outline, or split it into several pieces")
            }
        })
    }
}
