//! Moves a whole piece: its shape, its origin, its anchors and its carried points.

use super::engine::{Cause, Effect};
use super::model::Piece;
use super::turn::Turned;
use crate::error::Result;
use crate::geometry::Damage;
use crate::grid::Cell;
use crate::math::Point;

impl Piece {
    /// Moves the piece by whole cells.
    pub(crate) fn shift_cells(&mut self, by: Cell) -> Result<()> {
        self.shift(by, self.cell_size().point(by.into())).map(drop)
    }

    /// Moves its cells by `cells`, and all that is a point by `offset`.
    fn shift(&mut self, cells: Cell, offset: Point) -> Result<Damage> {
        let mut damage = Damage::None;
        if let Some(shape) = &mut self.shape {
            (*shape, damage) = shape.moved(offset).map_err(|error| error.in_piece(&self.name))?;
        }
        self.tiles.iter_mut().for_each(|tiles| tiles.shift(cells));
        self.origin = self.origin.map(|origin| origin.plus(offset));
        self.anchors.iter_mut().for_each(|anchor| anchor.1 = anchor.1.plus(offset));
        let by =
            if self.shape.is_some() { offset } else { Point::new(cells.x as f64, cells.y as f64) };
        self.move_carried(|point, _| point.plus(by))?;
        Ok(damage)
    }
}

impl Turned {
    /// Moves the result so that its filled part starts at (0, 0), and trims its padding.
    pub(super) fn normalize(&mut self, source: &Piece) -> Result<()> {
        let piece = &mut self.piece;
        let Some(bounds) = piece.bounds() else { return Ok(()) };
        let (size, mut start, mut first) = (piece.cell_size(), bounds.min(), None);
        if let Some(tiles) = &mut piece.tiles {
            let whole = size.count(start.x).zip(size.count(start.y)).map(Cell::from);
            first = whole.or(tiles.cells.frame().map(|frame| frame.min));
            start = first.map_or(start, |cell| size.point(cell.into()));
            tiles.trim();
        }
        let back = Cell::default() - first.unwrap_or_default();
        if piece.shift(back, Point::default().minus(start))? != Damage::None {
            let effect = Effect::Rebuilt { cause: Cause::Rounding, has_fewer_parts: false };
            self.warnings.push(effect.warning(&source.name));
        }
        piece.refresh_measures(source);
        Ok(())
    }
}
