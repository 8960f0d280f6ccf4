//! An outline on a board of cells.

use crate::error::{Error, Result};
use crate::geometry::{Shape, ring_edges, share_area};
use crate::grid::Cell;
use crate::limits;
use crate::math::{Step, check_reach};

impl Shape {
    /// Whether it overlaps no blocked cell of a board whose cells have the side `cell_size`.
    /// `is_blocked` is asked about each cell in the shape's box.
    ///
    /// # Errors
    ///
    /// If that box holds more than 16,777,216 cells or lies beyond 10⁹ cells.
    ///
    /// ```
    /// use polyturn::{Cell, Shape, Step};
    ///
    /// let ramp = Shape::new([[0, 0], [2, 0], [0, 2]])?;
    /// assert!(ramp.fits(Step::ONE, |cell| cell == Cell::new(1, 1))?);
    /// assert!(!ramp.fits(Step::ONE, |cell| cell == Cell::new(1, 0))?);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn fits(&self, cell_size: Step, mut is_blocked: impl FnMut(Cell) -> bool) -> Result<bool> {
        let Some(bounds) = self.bounds() else { return Ok(true) };
        check_reach("the corner", bounds.min(), Some(cell_size))?;
        check_reach("the corner", bounds.max(), Some(cell_size))?;
        let [columns, rows] = [0, 1].map(|axis| {
            let [min, max] = [bounds.min(), bounds.max()].map(|end| end.vector()[axis]);
            lines_up_to(min, cell_size)..-lines_up_to(-max, cell_size)
        });
        if (columns.end - columns.start) * (rows.end - rows.start) > limits::CELLS as i64 {
            return Err(Error::limit("the outline's box is past the limit of 16,777,216 cells")
                .with_help("use a larger cell size"));
        }
        let enters = |Cell { x, y }| {
            let square = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
            let square = square.map(|corner| cell_size.point(corner));
            share_area(|| ring_edges(&square, true), || self.edges())
        };
        let mut cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        Ok(!cells.any(|cell| is_blocked(cell) && enters(cell)))
    }
}

/// The number of the last grid line at or before `value`.
fn lines_up_to(value: f64, step: Step) -> i64 {
    let nearest = (value / step.get()).round() as i64;
    nearest - i64::from(step.point([nearest, 0]).x > value)
}
