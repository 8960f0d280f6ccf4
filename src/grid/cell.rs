//! One square of the grid.

use std::cmp::Ordering;
use std::fmt;
use std::num::TryFromIntError;
use std::ops::{Add, Sub};

use crate::math::Point;

/// The square from (`x`, `y`) to (`x` + 1, `y` + 1), times the cell size.
///
/// Cells sort by y, then x. The fields are 64 bits wide because a turn within the limits can carry
/// a cell past what 32 bits hold. Adding and subtracting saturate.
///
/// ```
/// use polyturn::Cell;
///
/// let cell = Cell::from([3, 4]) + Cell::new(1, 0);
/// assert_eq!(<[i32; 2]>::try_from(cell), Ok([4, 4]));
/// assert!(Cell::new(9, 0) < Cell::new(0, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column. It grows to the right.
    pub x: i64,
    /// The row. It grows downward or upward, as the [`YAxis`](crate::YAxis) says.
    pub y: i64,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Whether a cell is in both of two sorted lists.
    pub(crate) fn any_shared(
        mut one: impl Iterator<Item = Self>,
        other: impl Iterator<Item = Self>,
    ) -> bool {
        let mut other = other.peekable();
        one.any(|cell| {
            while other.next_if(|&next| next < cell).is_some() {}
            other.peek() == Some(&cell)
        })
    }

    /// Its two numbers.
    pub(crate) fn numbers(self) -> Point {
        Point::new(self.x as f64, self.y as f64)
    }

    /// Whether both coordinates are no larger than `reach`.
    #[inline]
    pub(crate) fn is_within(self, reach: i64) -> bool {
        (-reach..=reach).contains(&self.x) && (-reach..=reach).contains(&self.y)
    }
}

impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

macro_rules! convert_from {
    ($number:ty) => {
        impl From<[$number; 2]> for Cell {
            #[inline]
            fn from([x, y]: [$number; 2]) -> Self {
                Self::new(x.into(), y.into())
            }
        }

        impl From<($number, $number)> for Cell {
            #[inline]
            fn from((x, y): ($number, $number)) -> Self {
                Self::from([x, y])
            }
        }
    };
}

convert_from!(i32);
convert_from!(i64);

impl From<Cell> for [i64; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl From<Cell> for (i64, i64) {
    #[inline]
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl TryFrom<Cell> for [i32; 2] {
    type Error = TryFromIntError;

    fn try_from(cell: Cell) -> Result<Self, Self::Error> {
        Ok([cell.x.try_into()?, cell.y.try_into()?])
    }
}

impl TryFrom<Cell> for (i32, i32) {
    type Error = TryFromIntError;

    fn try_from(cell: Cell) -> Result<Self, Self::Error> {
        <[i32; 2]>::try_from(cell).map(Into::into)
    }
}
