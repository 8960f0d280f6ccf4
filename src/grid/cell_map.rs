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
        let image = |x, y| {
            let image = turn.direction(Point::new(x, y));
            Cell::new(image.x as i64, image.y as i64)
        };
        let (x_image, y_image) = (image(1.0, 0.0), image(0.0, 1.0));
        let about_zero = Self { x_image, y_image, offset: Cell::default() };
        let halves = <[f64; 2]>::from(turn.origin()).map(|own| size.count(2.0 * own));
        let corner = match halves {
            // Nearly every origin is a whole number of half cells, so whole numbers will do.
            [Some(x), Some(y)] => {
                let halves = Cell::new(x, y) - about_zero.apply(Cell::new(x, y));
                Cell::new((halves.x + 1) >> 1, (halves.y + 1) >> 1)
            }
            _ => turn.rotate_and_snap(Point::default(), size).into(),
        };
        // A cell is named by its smallest corner, which the turn may move to the far side.
        Self { offset: corner - about_zero.corner(), ..about_zero }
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
