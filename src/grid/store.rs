//! Filled cells and their values, as a list or as a box, whichever is smaller.

use std::borrow::Cow;

use super::cell::Cell;
use super::cell_map::CellMap;
use super::cells::Cells;
use super::dense::Dense;
use super::frame::Frame;
use super::palette::Palette;
use super::run::Run;
use super::value::Value;
use crate::error::Result;

/// A listed cell takes 16 bytes, and a cell of a box one or four.
const SPARSEST: u64 = 4;

#[derive(Clone, Debug)]
pub(crate) enum CellStore {
    List(Cells),
    Dense(Dense),
}

impl Default for CellStore {
    fn default() -> Self {
        Self::List(Cells::default())
    }
}

impl CellStore {
    /// The cells of `runs`, each with the entry of `palette` that `index_of` gives it.
    pub(crate) fn from_runs(
        runs: &[Run],
        palette: Palette,
        mut index_of: impl FnMut(Cell) -> u32,
    ) -> Self {
        let count: usize = runs.iter().map(Run::len).sum();
        let ends =
            runs.iter().flat_map(|run| [run.start, run.end - 1].map(|x| Cell::new(x, run.y)));
        match Frame::around(ends).filter(|frame| frame.cell_count() <= SPARSEST * count as u64) {
            Some(frame) => Self::Dense(Dense::from_runs(frame, runs, palette, index_of)),
            None => {
                let mut cells = Vec::with_capacity(count);
                runs.iter().for_each(|run| {
                    cells.extend((run.start..run.end).map(|x| Cell::new(x, run.y)))
                });
                let indices = cells
                    .iter()
                    .filter(|_| palette.len() > 1)
                    .map(|&cell| index_of(cell))
                    .collect();
                Self::List(Cells::from_sorted(cells, indices, palette))
            }
        }
    }

    /// The cells of `runs`, without values.
    pub(crate) fn plain(runs: &[Run]) -> Self {
        Self::from_runs(runs, Palette::default(), |_| 0)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::List(list) => list.len(),
            Self::Dense(dense) => dense.count,
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The box around the cells.
    #[inline]
    pub(crate) fn frame(&self) -> Option<Frame> {
        match self {
            Self::List(list) => Frame::around(list.iter()),
            Self::Dense(dense) => dense.filled,
        }
    }

    #[inline]
    pub(crate) fn palette(&self) -> &Palette {
        match self {
            Self::List(list) => &list.palette,
            Self::Dense(dense) => &dense.palette,
        }
    }

    /// `palette` has as many entries as the old one.
    pub(crate) fn set_palette(&mut self, palette: Palette) {
        match self {
            Self::List(list) => list.palette = palette,
            Self::Dense(dense) => dense.palette = palette,
        }
    }

    /// Replaces each distinct value.
    pub(crate) fn change_values(
        &mut self,
        mut change: impl FnMut(&Value) -> Result<Value>,
    ) -> Result<()> {
        let values = self.palette().iter().map(|value| value.as_ref().map(&mut change).transpose());
        self.set_palette(values.collect::<Result<_>>()?);
        Ok(())
    }

    /// 0 for an empty cell, or else one more than its palette index.
    #[inline(always)]
    pub(super) fn number_at(&self, cell: Cell) -> u32 {
        match self {
            Self::List(list) => list.index_of(cell).map_or(0, |at| list.palette_index(at) + 1),
            Self::Dense(dense) => dense.number_at(cell),
        }
    }

    #[inline]
    pub(crate) fn palette_index_at(&self, cell: Cell) -> Option<u32> {
        self.number_at(cell).checked_sub(1)
    }

    pub(crate) fn value(&self, palette_index: u32) -> Option<&Value> {
        self.palette()[palette_index as usize].as_ref()
    }

    /// The cells and their palette indices, in order of y and then x.
    #[inline]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Cell, u32)> {
        let (list, dense) = match self {
            Self::List(list) => (
                Some(
                    list.iter().enumerate().map(|(index, cell)| (cell, list.palette_index(index))),
                ),
                None,
            ),
            Self::Dense(dense) => (None, Some(dense.entries())),
        };
        list.into_iter().flatten().chain(dense.into_iter().flatten())
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        self.entries().map(|entry| entry.0)
    }

    #[inline]
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let (list, dense) = match self {
            Self::List(list) => (list.as_slice(), None),
            Self::Dense(dense) => (&[][..], Some(dense.runs())),
        };
        let run = |cells: &[Cell]| {
            let Cell { x, y } = cells[0];
            Run { y, start: x, end: x + cells.len() as i64 }
        };
        let listed = list.chunk_by(|&one, &next| next == one + Cell::new(1, 0)).map(run);
        listed.chain(dense.into_iter().flatten())
    }

    #[inline]
    pub(crate) fn as_list_mut(&mut self) -> Option<&mut Cells> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    pub(crate) fn to_list(&self) -> Cow<'_, Cells> {
        if let Self::List(list) = self {
            return Cow::Borrowed(list);
        }
        let (mut cells, palette) = (Vec::with_capacity(self.len()), self.palette().clone());
        cells.extend(self.iter());
        let indices =
            self.entries().take_while(|_| palette.len() > 1).map(|entry| entry.1).collect();
        Cow::Owned(Cells::from_sorted(cells, indices, palette))
    }

    pub(crate) fn shift(&mut self, by: Cell) {
        match self {
            Self::List(list) => list.shift(by),
            Self::Dense(dense) => dense.shift(by),
        }
    }

    #[inline]
    pub(crate) fn mapped(&self, map: &CellMap) -> Self {
        match self {
            Self::List(list) => Self::List(list.mapped(|cell| map.apply(cell))),
            Self::Dense(dense) => Self::Dense(dense.mapped(map)),
        }
    }

    /// Each cell moved by any one-to-one `map`, with its value.
    pub(crate) fn rearranged(&self, map: impl Fn(Cell) -> Cell) -> Self {
        Self::List(self.to_list().mapped(map))
    }

    /// Whether the two have the same cells, whatever their values.
    pub(crate) fn has_same_cells(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl PartialEq for CellStore {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.entries().zip(other.entries());
        self.len() == other.len()
            && pairs.all(|(own, twin)| own.0 == twin.0 && self.value(own.1) == other.value(twin.1))
    }
}
