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
    pub(crate) fn new(turn: &Isometry, size: Step) -> Self {
        let image = |x, y| {
            let image = turn.direction(Point::new(x, y));
            Cell::new(image.x as i64, image.y as i64)
        };
        let (x_image, y_image) = (image(1.0, 0.0), image(0.0, 1.0));
        // A cell is named by its smallest corner, which the turn may move to the far side.
        let diagonal = x_image + y_image;
        let corner = Cell::from(turn.rotate_and_snap(Point::default(), size));
        Self { x_image, y_image, offset: corner + Cell::new(diagonal.x.min(0), diagonal.y.min(0)) }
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
