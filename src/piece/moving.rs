//! Moves a whole piece: its shape, its origin, its anchors and its carried points.

use super::engine::{Cause, Effect};
use super::model::Piece;
use super::turn::Turned;
use crate::error::{Error, Result};
use crate::geometry::Damage;
use crate::grid::Cell;
use crate::math::{Angle, Point, check_reach};

impl Piece {
    /// The piece, with its origin, anchors and carried points, moved by `offset`.
    ///
    /// # Errors
    ///
    /// If the piece has cells and `offset` is no whole number of them, or it moves past a limit.
    ///
    /// ```
    /// let moved = polyturn::Piece::from_rows("dot", ["#"])?.moved([2, 3])?;
    /// assert_eq!(moved.origin(), [2.5, 3.5].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn moved(&self, offset: impl Into<Point>) -> Result<Self> {
        let named = |error: Error| error.in_piece(&self.name);
        let (offset, size) =
            (Self::usable("the offset", offset.into()).map_err(named)?, self.cell_size());
        let whole = size.count(offset.x).zip(size.count(offset.y)).map(Cell::from);
        let Some(cells) = whole.or(self.tiles.is_none().then(Cell::default)) else {
            return Err(named(
                Error::invalid(format!("its cells cannot move by {offset}"))
                    .with_help(format!("move it by multiples of {size}")),
            ));
        };
        let ends =
            self.outer_box().into_iter().flat_map(|all| [all.min(), all.max()]).chain(self.origin);
        ends.into_iter()
            .try_for_each(|end| {
                check_reach("the moved piece", end.plus(offset), self.tiles.as_ref().map(|_| size))
            })
            .map_err(named)?;
        let mut moved = self.clone();
        moved.shift(cells, offset)?;
        Ok(moved)
    }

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
    /// Applies the `shift` of a rotation system. The origin stays, and so does the box of a matrix.
    pub(crate) fn shift_as_played(&mut self, source: &Piece) -> Result<()> {
        let state = (0..4).find(|&quarters| {
            (self.turn.angle, self.turn.flip) == (Angle::quarters(quarters), false)
        });
        let Some(by) = source.shifts.as_ref().zip(state).map(|(shifts, state)| shifts[state])
        else {
            return Ok(());
        };
        let piece = &mut self.piece;
        let (origin, padding) =
            (piece.origin, piece.tiles.as_ref().and_then(|tiles| tiles.padding()));
        piece.shift_cells(by)?;
        piece.origin = origin;
        piece.tiles.iter_mut().for_each(|tiles| tiles.pad_to(padding));
        Ok(())
    }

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
