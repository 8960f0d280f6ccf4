//! The shape of a cell, and how cells are numbered.
//!
//! √3 is no decimal, so all work is done on a *fine* grid, whose two axes have different units and
//! on which every centre and every corner has whole coordinates. There all the numberings of one
//! kind of hexagon are the same lattice.

use super::cell::Cell;
use crate::error::{Error, Result};
use crate::math::{Angle, Point, Step};

const ROOT_3: f64 = 1.732_050_807_568_877_2;

/// The shape of a piece's cells, and how they are numbered. Sides are 1 long, times the cell size.
///
/// ```
/// use polyturn::{Angle, Cell, Lattice, YAxis};
///
/// let turned = Lattice::HexOddR.turn([3, 2], [2, 2], Angle::cw(60)?, YAxis::Down)?;
/// assert_eq!(turned, Cell::new(2, 3));
/// assert_eq!(Lattice::HexFlat.centre([2, -1]), [3, 0].into());
/// assert_eq!(Lattice::Triangle.corners([0, 0]).count(), 3);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares.
    #[default]
    Square,
    /// Axial `[q, r]`, with a point at the top.
    Hex,
    /// Axial `[q, r]`, with a side at the top.
    HexFlat,
    /// As [`Hex`](Self::Hex), but a file also gives s = −q − r.
    HexCube,
    /// `[column, row]`, where odd rows lie half a cell to the right.
    HexOddR,
    /// The same for even rows.
    HexEvenR,
    /// `[column, row]`, where odd columns lie half a cell toward +y.
    HexOddQ,
    /// The same for even columns.
    HexEvenQ,
    /// Neighbours in a row are 2 apart in x.
    HexDoubledWidth,
    /// Neighbours in a column are 2 apart in y.
    HexDoubledHeight,
    /// A triangle's tip points to −y when x + y is even.
    Triangle,
}

/// What all numberings of one lattice have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CellShape {
    Square,
    PointyHexagon,
    FlatHexagon,
    Triangle,
}

impl Lattice {
    /// The centre of `cell`.
    pub fn centre(self, cell: impl Into<Cell>) -> Point {
        self.point(self.fine(cell.into()), Step::ONE)
    }

    /// The corners of `cell`, winding from +x toward +y. A triangle's start at its tip.
    pub fn corners(self, cell: impl Into<Cell>) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.fine_corners(cell.into()).map(move |corner| self.point(corner, Step::ONE))
    }

    #[inline]
    pub(crate) fn is_square(self) -> bool {
        self == Self::Square
    }

    #[inline]
    pub(crate) fn shape(self) -> CellShape {
        match self {
            Self::Square => CellShape::Square,
            Self::Hex | Self::HexCube | Self::HexOddR | Self::HexEvenR | Self::HexDoubledWidth => {
                CellShape::PointyHexagon
            }
            Self::HexFlat | Self::HexOddQ | Self::HexEvenQ | Self::HexDoubledHeight => {
                CellShape::FlatHexagon
            }
            Self::Triangle => CellShape::Triangle,
        }
    }

    /// How many turns keep the lattice.
    #[inline]
    pub(crate) fn turns(self) -> usize {
        if self.is_square() { 4 } else { 6 }
    }

    /// So many of its smallest turns, clockwise.
    pub(crate) fn angle(self, steps: usize) -> Angle {
        if self.is_square() { Angle::quarters(steps) } else { Angle::sixths(steps) }
    }

    /// How many of its smallest turns `angle` is.
    pub(crate) fn steps(self, angle: Angle) -> Result<usize> {
        (0..self.turns()).find(|&steps| self.angle(steps) == angle).ok_or_else(|| {
            let error = Error::invalid(format!(
                "{} turn only by multiples of {}, not by {angle}",
                self.noun(),
                self.angle(1)
            ));
            error.with_help(
                "choose such an angle; --as corners gives an outline, which turns by any",
            )
        })
    }

    pub(crate) fn noun(self) -> &'static str {
        ["squares", "hexagons", "hexagons", "triangles"][self.shape() as usize]
    }

    pub(crate) fn sides(self) -> usize {
        [4, 6, 6, 3][self.shape() as usize]
    }

    pub(crate) fn cell_area(self) -> f64 {
        [1.0, 1.5 * ROOT_3, 1.5 * ROOT_3, ROOT_3 / 4.0][self.shape() as usize]
    }

    /// How many numbers a file gives for a cell.
    #[inline]
    pub(crate) fn dimensions(self) -> usize {
        2 + usize::from(self == Self::HexCube)
    }

    /// Whether only every other pair of numbers is a cell of one piece.
    pub(crate) fn is_doubled(self) -> bool {
        matches!(self, Self::HexDoubledWidth | Self::HexDoubledHeight)
    }

    /// Whether a move must keep the parity of x + y.
    pub(crate) fn has_parity(self) -> bool {
        self.is_doubled() || self == Self::Triangle
    }

    /// The units of the fine grid.
    pub(crate) fn units(self) -> [f64; 2] {
        [[0.5, 0.5], [ROOT_3 / 2.0, 0.5], [0.5, ROOT_3 / 2.0], [0.5, ROOT_3 / 6.0]]
            [self.shape() as usize]
    }

    /// Where a point of the fine grid lies.
    pub(crate) fn point(self, fine: Cell, size: Step) -> Point {
        let [x, y] = self.units();
        Point::new(size.times(fine.x as f64) * x, size.times(fine.y as f64) * y)
    }

    /// How far the row or column with this `number` is set off, in half cells.
    #[inline]
    fn offset(self, number: i64) -> i64 {
        match self {
            Self::HexOddR | Self::HexOddQ => number & 1,
            Self::HexEvenR | Self::HexEvenQ => -(number & 1),
            _ => number,
        }
    }

    /// The centre of `cell` on the fine grid. Far past the limits it wraps around.
    #[inline]
    pub(crate) fn fine(self, Cell { x, y }: Cell) -> Cell {
        let scaled =
            |number: i64, times: i64, more: i64| number.wrapping_mul(times).wrapping_add(more);
        match self.shape() {
            _ if self == Self::HexDoubledWidth => Cell::new(x, scaled(y, 3, 0)),
            _ if self == Self::HexDoubledHeight => Cell::new(scaled(x, 3, 0), y),
            CellShape::Square => Cell::new(scaled(x, 2, 1), scaled(y, 2, 1)),
            CellShape::PointyHexagon => Cell::new(scaled(x, 2, self.offset(y)), scaled(y, 3, 0)),
            CellShape::FlatHexagon => Cell::new(scaled(x, 3, 0), scaled(y, 2, self.offset(x))),
            CellShape::Triangle => Cell::new(x, scaled(y, 3, 2 - ((x ^ y) & 1))),
        }
    }

    /// The cell whose centre is `fine`, or for any other point one near it.
    #[inline]
    pub(crate) fn cell(self, Cell { x, y }: Cell) -> Cell {
        let (column, row) = (x.div_euclid(3), y.div_euclid(3));
        match self.shape() {
            _ if self == Self::HexDoubledWidth => Cell::new(x, row),
            _ if self == Self::HexDoubledHeight => Cell::new(column, y),
            CellShape::Square => Cell::new(x >> 1, y >> 1),
            CellShape::PointyHexagon => Cell::new((x - self.offset(row)) >> 1, row),
            CellShape::FlatHexagon => Cell::new(column, (y - self.offset(column)) >> 1),
            CellShape::Triangle => Cell::new(x, row),
        }
    }

    /// The point of `cell` that the lattice turns about, on the fine grid: its centre, or its tip.
    #[inline]
    pub(crate) fn pivot(self, cell: Cell) -> Cell {
        match self {
            Self::Triangle => self.fine_corners(cell).next().expect("it has three"),
            _ => self.fine(cell),
        }
    }

    pub(crate) fn fine_corners(self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let corners: &[[i64; 2]] = match self.shape() {
            CellShape::Square => &[[-1, -1], [1, -1], [1, 1], [-1, 1]],
            CellShape::PointyHexagon => &[[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]],
            CellShape::FlatHexagon => &[[-1, -1], [1, -1], [2, 0], [1, 1], [-1, 1], [-2, 0]],
            CellShape::Triangle if (cell.x ^ cell.y) & 1 == 0 => &[[0, -2], [1, 1], [-1, 1]],
            CellShape::Triangle => &[[0, 2], [-1, -1], [1, -1]],
        };
        let centre = self.fine(cell);
        corners.iter().map(move |&corner| centre + corner.into())
    }

    /// Twice where the smallest turn, from +x toward +y, takes each axis of the fine grid.
    pub(super) fn doubled_turn(self) -> [[i64; 2]; 2] {
        match self.shape() {
            CellShape::Square => [[0, 2], [-2, 0]],
            CellShape::FlatHexagon => [[1, 1], [-3, 1]],
            CellShape::PointyHexagon | CellShape::Triangle => [[1, 3], [-1, 1]],
        }
    }
}
