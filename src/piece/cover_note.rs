//! Whether the quarter turns of a corner piece cover the same cells.

use super::model::Piece;
use super::turn::{Snap, Turn};
use crate::convert::{Cover, cover};
use crate::escape::quoted;
use crate::grid::{CellMap, CellStore};
use crate::math::Isometry;

impl Piece {
    /// A note if the cells that the outline covers after `turn`, a right angle, are not those that
    /// it covers as it lies, turned. A centre on a slanted edge counts only from one side.
    #[inline]
    pub(crate) fn cover_note(&self, turn: &Turn) -> Option<String> {
        let has_cells = turn.forms_for(self).has_cells() || turn.snap == Snap::Cells;
        let shape = self.shape.as_ref().filter(|_| has_cells && turn.angle.is_right())?;
        match turn.cover {
            Cover::Keep => return None,
            Cover::Center | Cover::Any => {}
        }
        let isometry = Isometry::new(turn.angle, turn.flip, self.y_axis(), self.pivot());
        let size = self.cell_size();
        let turned = CellStore::plain(&cover(shape, &isometry, size, turn.cover).ok()?.runs);
        let mut expected = CellStore::plain(&self.covered(turn.cover).ok()?)
            .mapped(&CellMap::new(&isometry, size));
        if let Some((from, to)) = expected.frame().zip(turned.frame()) {
            expected.shift(to.min - from.min);
        }
        (!expected.has_same_cells(&turned)).then(|| {
            let name = quoted(&self.name);
            format!("piece {name} covers other cells after a quarter turn or a flip; --cover keep makes them congruent")
        })
    }
}
