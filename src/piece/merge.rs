//! Makes one piece of the several forms that a file gives for it.

use super::model::Piece;
use crate::convert::{Cover, paint};
use crate::error::Result;
use crate::grid::{CellMap, Form, Spelling, Tiles};
use crate::warning::{Warning, WarningKind};

impl Piece {
    /// Takes on `forms`, given in order of rank, beside the outline if there is one.
    ///
    /// The first form is the shape. Values come from the first that has any, and padding from the
    /// first that has some and agrees with the shape.
    pub(crate) fn merge_forms(
        &mut self,
        mut forms: Vec<(Form, Tiles)>,
        rule: Cover,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        self.forms = forms.iter().fold(self.forms, |all, form| all.with(form.0));
        if forms.len() + usize::from(self.shape.is_some()) < 2 {
            self.tiles = forms.pop().map(|form| Box::new(form.1));
            return Ok(());
        }
        let cells = match &self.shape {
            Some(_) => self.covered(rule)?,
            None => forms[0].1.cells.runs().collect(),
        };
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
        let first = self.forms.iter().next().map_or("", Form::key);
        warnings.extend(differing.into_iter().map(|(form, _)| {
            let message = format!(
                "\"{}\" does not match \"{first}\", so it is computed afresh from that",
                form.key()
            );
            Warning::new(WarningKind::FormsDiffer, message)
        }));
        self.tiles = Some(Box::new(merged));
        Ok(())
    }
}
