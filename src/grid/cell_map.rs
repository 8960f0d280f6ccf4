//! A right-angle turn of cells, in whole numbers.

use super::cell::Cell;
use super::frame::Frame;
use crate::math::{Isometry, Point, Step};

/// Where a right angle takes each cell. If it leaves the grid, all cells move back onto it alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellMap {
    pub(super) x_image: Cell,
    pub(super) y_image: Cell,
    offset: Cell,
}

impl CellMap {
    #[inline]
    pub(crate) fn new(turn: &Isometry, size: Step) -> Self {
        let about_zero = Self::about_zero(turn);
        about_zero.with_corner(match about_zero.corner_in_halves(turn, size) {
            Some(Cell { x, y }) => Cell::new((x + 1) >> 1, (y + 1) >> 1),
            None => turn.rotate_and_snap(Point::default(), size).into(),
        })
    }

    /// The same, if the origin is a whole number of half cells and no cell has to move back.
    #[inline(always)]
    pub(crate) fn on_grid(turn: &Isometry, size: Step) -> Option<Self> {
        let about_zero = Self::about_zero(turn);
        let Cell { x, y } = about_zero.corner_in_halves(turn, size)?;
        ((x | y) & 1 == 0).then(|| about_zero.with_corner(Cell::new(x >> 1, y >> 1)))
    }

    /// Where `turn`, which is this one about another origin, takes (0, 0). Nearly every origin is
    /// a whole number of half cells, so whole numbers will do.
    #[inline(always)]
    fn corner_in_halves(&self, turn: &Isometry, size: Step) -> Option<Cell> {
        let origin = turn.origin();
        let halves = Cell::new(size.count(2.0 * origin.x)?, size.count(2.0 * origin.y)?);
        Some(halves - self.apply(halves))
    }

    #[inline(always)]
    fn about_zero(turn: &Isometry) -> Self {
        let sign = |own: f64| i64::from(own > 0.0) - i64::from(own < 0.0);
        let image =
            |axis: Point| Cell::new(sign(turn.direction(axis).x), sign(turn.direction(axis).y));
        let (x_image, y_image) = (image(Point::new(1.0, 0.0)), image(Point::new(0.0, 1.0)));
        Self { x_image, y_image, offset: Cell::default() }
    }

    /// A cell is named by its smallest corner, which the turn may move to the far side.
    #[inline(always)]
    fn with_corner(self, corner: Cell) -> Self {
        Self { offset: self.offset + corner - self.corner(), ..self }
    }

    /// Turns the rows upside down: y becomes `sum` − y.
    pub(super) fn mirror_in_y(sum: i64) -> Self {
        Self { x_image: Cell::new(1, 0), y_image: Cell::new(0, -1), offset: Cell::new(0, sum) }
    }

    pub(crate) const IDENTITY: Self =
        Self { x_image: Cell::new(1, 0), y_image: Cell::new(0, 1), offset: Cell::new(0, 0) };

    #[inline]
    pub(crate) fn frame(&self, frame: Frame) -> Frame {
        let [one, other] = [frame.min, frame.max].map(|cell| self.apply(cell));
        Frame { min: one, max: one }.union(Frame { min: other, max: other })
    }

    #[inline]
    pub(crate) fn apply(&self, cell: Cell) -> Cell {
        Cell::new(
            self.offset.x + cell.x * self.x_image.x + cell.y * self.y_image.x,
            self.offset.y + cell.x * self.x_image.y + cell.y * self.y_image.y,
        )
    }

    /// Where it takes the point (0, 0), in cells.
    #[inline]
    pub(crate) fn corner(&self) -> Cell {
        let diagonal = self.x_image + self.y_image;
        self.offset - Cell::new(diagonal.x.min(0), diagonal.y.min(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Angle, YAxis};

    #[test]
    fn whole_numbers_place_cells_as_the_exact_turn_does() {
        let counts = [-1_999_999_999, -7, -2, -1, 0, 1, 3, 4, 1_999_999_998];
        for size in [1.0, 0.1, 32.0, 0.007, 9.9999].map(|own| Step::new(own).unwrap()) {
            for halves in counts.into_iter().flat_map(|x| counts.map(|y| [x, y])) {
                for motion in 0..8 {
                    let angle = Angle::cw(90 * (motion % 4)).unwrap();
                    let turn =
                        Isometry::new(angle, motion > 3, YAxis::Down, size.half_point(halves));
                    let exact = turn.rotate_and_snap(Point::default(), size);
                    assert_eq!(CellMap::new(&turn, size).corner(), exact.into());
                }
            }
        }
    }
}
