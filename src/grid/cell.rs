//! One square of the grid.

use std::cmp::Ordering;
use std::fmt;
use std::num::TryFromIntError;
use std::ops::{Add, Sub};

use glam::IVec2;

use crate::error::{Error, Result};
use crate::math::{Point, Rotation, Step, check_reach};

/// The square from (`x`, `y`) to (`x` + 1, `y` + 1), times the cell size.
///
/// Cells sort by y, then x. The fields are 64 bits wide because a turn within the limits can carry
/// a cell past what 32 bits hold. Adding and subtracting saturate. Cells convert from and to arrays,
/// tuples and [`glam`]'s `IVec2`.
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

impl Rotation {
    /// Turns a buffer of [`Cell`]s, `IVec2`s or the like by a right angle. They are squares of side 1
    /// and not points, so the origin is the centre or the corner of a cell. A grid step has no effect.
    ///
    /// # Errors
    ///
    /// If the turn takes cells off the grid, or one lies beyond 10⁹ or ends past what its type holds.
    /// The buffer is then as it was.
    ///
    /// ```
    /// use polyturn::{Angle, Rotation, glam::ivec2};
    ///
    /// let mut cells = [ivec2(1, 0), ivec2(1, 1)];
    /// Rotation::new(Angle::RIGHT).with_origin([1.5, 1.5]).apply_to_cells(&mut cells)?;
    /// assert_eq!(cells, [ivec2(2, 1), ivec2(1, 1)]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn apply_to_cells<C>(&self, cells: &mut [C]) -> Result<()>
    where
        C: Copy + Into<Cell> + TryFrom<Cell>,
    {
        let (turn, half) = (self.isometry(), Point::new(0.5, 0.5));
        check_reach("the origin", turn.origin(), Some(Step::ONE))?;
        let first = turn.unsnapped(half).minus(half);
        if !turn.is_right() || !Step::ONE.holds(first) {
            return Err(Error::invalid("this turn takes cells off the grid").with_help(
                "turn by a right angle about a cell's centre or corner, or use Piece::turn",
            ));
        }
        let turned = |cell: Cell| {
            check_reach("the cell", cell.numbers(), Some(Step::ONE))?;
            let to = first.vector() + turn.direction(cell.numbers()).vector();
            let to = Cell::new(to.x as i64, to.y as i64);
            C::try_from(to).map_err(|_| {
                Error::limit(format!("the cell {cell} turns to {to}, which its type cannot hold"))
            })
        };
        cells.iter().try_for_each(|&cell| turned(cell.into()).map(drop))?;
        cells.iter_mut().try_for_each(|cell| turned((*cell).into()).map(|to| *cell = to))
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

impl From<IVec2> for Cell {
    #[inline]
    fn from(cell: IVec2) -> Self {
        cell.to_array().into()
    }
}

impl TryFrom<Cell> for IVec2 {
    type Error = TryFromIntError;

    fn try_from(cell: Cell) -> Result<Self, Self::Error> {
        <[i32; 2]>::try_from(cell).map(Into::into)
    }
}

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
