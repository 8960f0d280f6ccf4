//! Makes one piece of the several forms that a file gives for it.

use super::model::Piece;
use crate::convert::{Cover, far_cells, paint};
use crate::error::{Error, Result};
use crate::geometry::Shape;
use crate::grid::{Cell, CellMap, CellStore, Form, Spelling, Tiles};
use crate::math::Point;
use crate::warning::WarningKind;

/// Beyond so many covered cells that are not listed, none is asked whether it lies deep inside.
const MOST_SHALLOW_CELLS: usize = 1024;

impl Piece {
    /// Takes on `forms`, given in order of rank, beside the outline if there is one.
    ///
    /// Values come from the first that has any, and padding from the first that has some. It gives
    /// the error for forms that differ, and the piece then has those of its first form.
    pub(crate) fn merge_forms(
        &mut self,
        mut forms: Vec<(Form, Tiles)>,
        rule: Option<Cover>,
    ) -> Result<Option<Error>> {
        self.forms = forms.iter().fold(self.forms, |all, form| all.with(form.0));
        if forms.len() + usize::from(self.shape.is_some()) < 2 {
            self.tiles = forms.pop().map(|form| Box::new(form.1));
            return Ok(None);
        }
        let listed = &forms[0].1.cells;
        let mut cells: Vec<_> = listed.runs().collect();
        if let Some(shape) = &self.shape {
            let covered = self.covered(rule.unwrap_or(Cover::Center))?;
            self.has_own_cells =
                covered != cells && self.is_near(shape, &CellStore::plain(&covered), listed)?;
            if !self.has_own_cells {
                cells = covered;
            }
        }
        let all = || forms.iter().map(|form| &form.1);
        let spelt = all().find(|tiles| tiles.padding().is_some()).unwrap_or(&forms[0].1);
        let valued = all().find(|tiles| tiles.has_values()).unwrap_or(spelt);
        let mut merged =
            valued.refilled(paint(&cells, &valued.cells, &self.unmoved(), self.cell_size()));

        let (agreeing, differing): (Vec<_>, Vec<_>) = forms.iter().partition(|(form, tiles)| {
            let spelling = Spelling::new(&merged, *form, self.settings.empty.as_ref());
            let meanings: Vec<_> = tiles.meanings().collect();
            let value_agrees = |((_, given), (_, own)): ((_, u32), (_, u32))| {
                meanings[given as usize].is_none_or(|value| {
                    spelling.filled(own).is_some_and(|own| own.symbol() == value.symbol())
                })
            };
            tiles.cells.has_same_cells(&merged.cells)
                && tiles.cells.entries().zip(merged.cells.entries()).all(value_agrees)
        });
        if let Some((_, padded)) = agreeing.into_iter().find(|form| form.1.padding().is_some()) {
            merged = merged.padded_like(padded, &CellMap::IDENTITY);
        }
        self.tiles = Some(Box::new(merged));
        let first = self.forms.iter().next().map_or("", Form::key);
        Ok(differing.first().map(|(form, _)| {
            let message = format!("\"{}\" does not match \"{first}\"", form.key());
            Error::coded(WarningKind::FormsDiffer, message)
                .with_help("remove the one that is stale")
        }))
    }

    /// Whether `listed` cells and the outline, which has `covered` others, are within two cells and
    /// a step of each other, as they are when both were written at a slant.
    fn is_near(&self, shape: &Shape, covered: &CellStore, listed: &CellStore) -> Result<bool> {
        let (size, step) = (self.cell_size(), self.grid_step().get());
        let reach = 2.0 + step / size.get();
        let touched = CellStore::plain(&self.covered(Cover::Any)?);
        // Before it was snapped, a sliver may have covered none of the cells that it covers now.
        let is_deep = |cell: Cell| {
            let centre = size.centre_of(cell.numbers());
            let around = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            around.into_iter().all(|[x, y]| {
                shape.contains(Point::new(centre.x + x * step / 2.0, centre.y + y * step / 2.0))
            })
        };
        Ok(shape.is_empty()
            || (far_cells(listed, &touched, reach).next().is_none()
                && !far_cells(covered, listed, reach).take(MOST_SHALLOW_CELLS).any(is_deep)))
    }
}
