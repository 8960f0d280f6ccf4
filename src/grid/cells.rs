//! A set of filled cells, each with an optional value.

use super::cell::Cell;
use super::distinct::Distinct;
use super::palette::Palette;
use super::value::Value;
use crate::error::{Clue, Error, Result};
use crate::limits;

/// A set of filled cells in order of y, then x. Each may have a [`Value`].
///
/// Only filled cells are stored, so two cells far apart cost no more than two neighbours.
///
/// ```
/// use polyturn::{Cell, Cells};
///
/// let cells = Cells::new([[1, 1], [0, 0]])?;
/// assert_eq!(cells.as_slice(), [Cell::new(0, 0), Cell::new(1, 1)]);
/// assert!(cells.contains([1, 1]) && cells.len() == 2 && !cells.is_empty());
/// assert_eq!(cells.iter().map(|cell| cell.x).sum::<i64>(), 1);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cells {
    cells: Vec<Cell>,
    /// For each cell, its entry in the palette. Empty when every cell has the first.
    palette_indices: Vec<u32>,
    pub(super) palette: Palette,
}

impl Cells {
    /// Cells without values, in any order.
    ///
    /// # Errors
    ///
    /// If a cell is repeated or lies beyond 10⁹, or there are more than 16,777,216.
    ///
    /// ```
    /// assert!(polyturn::Cells::new([[0, 0], [0, 0]]).is_err());
    /// ```
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Self> {
        let mut list = CellList::default();
        cells.into_iter().try_for_each(|cell| list.push(cell.into(), None))?;
        list.finish()
    }

    /// Cells with a value each, in any order.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    ///
    /// ```
    /// let cells = polyturn::Cells::from_values([([0, 0], "blade"), ([0, 1], "hilt")])?;
    /// assert_eq!(cells.value([0, 1]), Some(&"hilt".into()));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_values(
        cells: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Value>)>,
    ) -> Result<Self> {
        let mut list = CellList::default();
        cells
            .into_iter()
            .try_for_each(|(cell, value)| list.push(cell.into(), Some(value.into())))?;
        list.finish()
    }

    /// The cells, in order of y, then x.
    pub fn as_slice(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, in order of y, then x.
    pub fn iter(&self) -> std::iter::Copied<std::slice::Iter<'_, Cell>> {
        self.cells.iter().copied()
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether `cell` is filled. Takes O(log n).
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.index_of(cell.into()).is_some()
    }

    /// The value of `cell`, if it is filled and has one. [`from_values`](Self::from_values) has
    /// an example.
    pub fn value(&self, cell: impl Into<Cell>) -> Option<&Value> {
        self.value_at(self.index_of(cell.into())?)
    }

    /// Whether a cell is in both. Takes linear time.
    ///
    /// ```
    /// use polyturn::Cells;
    ///
    /// let domino = Cells::new([[0, 0], [1, 0]])?;
    /// assert!(domino.overlaps(&Cells::new([[1, 0]])?) && !domino.overlaps(&Cells::new([[2, 0]])?));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn overlaps(&self, other: &Self) -> bool {
        Cell::any_shared(self.iter(), other.iter())
    }

    /// Whether none is blocked, once they are moved by `offset`.
    ///
    /// ```
    /// let domino = polyturn::Cells::new([[0, 0], [1, 0]])?;
    /// assert!(domino.fits([8, 0], |cell| cell.x > 9) && !domino.fits([9, 0], |cell| cell.x > 9));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn fits(&self, offset: impl Into<Cell>, mut is_blocked: impl FnMut(Cell) -> bool) -> bool {
        let offset = offset.into();
        !self.iter().any(|cell| is_blocked(cell + offset))
    }

    /// `cells` must be sorted and different, and `palette_indices` empty or as many.
    pub(crate) fn from_sorted(
        cells: Vec<Cell>,
        palette_indices: Vec<u32>,
        palette: Palette,
    ) -> Self {
        Self {
            cells,
            palette_indices: if palette.len() > 1 { palette_indices } else { Vec::new() },
            palette,
        }
    }

    /// Makes them the cells without values that `fill` pushes. `None` if it gives up, or one is
    /// too far out or is there twice, and there are then none.
    #[inline]
    pub(crate) fn refill(&mut self, fill: impl FnOnce(&mut Vec<Cell>) -> Option<()>) -> Option<()> {
        let mut cells = std::mem::take(self).cells;
        cells.clear();
        fill(&mut cells)?;
        cells.sort_unstable();
        let is_near = cells.iter().all(|cell| cell.is_within(limits::STEPS));
        (is_near && cells.windows(2).all(|pair| pair[0] != pair[1])).then(|| self.cells = cells)
    }

    #[inline]
    pub(crate) fn has_no_values(&self) -> bool {
        matches!(*self.palette, [None])
    }

    /// Moves each cell by the one-to-one `map`. They must have no values.
    #[inline]
    pub(crate) fn map_in_place(&mut self, map: impl Fn(Cell) -> Cell) {
        self.cells.iter_mut().for_each(|cell| *cell = map(*cell));
        self.cells.sort_unstable();
    }

    pub(crate) fn index_of(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    #[inline]
    pub(crate) fn palette_index(&self, index: usize) -> u32 {
        self.palette_indices.get(index).copied().unwrap_or(0)
    }

    pub(crate) fn value_at(&self, index: usize) -> Option<&Value> {
        self.palette[self.palette_index(index) as usize].as_ref()
    }

    pub(crate) fn shift(&mut self, by: Cell) {
        self.cells.iter_mut().for_each(|cell| *cell = *cell + by);
    }

    /// Each cell moved by the one-to-one `map`, with its value.
    pub(crate) fn mapped(&self, map: impl Fn(Cell) -> Cell) -> Self {
        sorted(self.iter().map(map).collect(), &self.palette_indices, self.palette.clone())
    }
}

#[inline]
fn sorted(mut cells: Vec<Cell>, palette_indices: &[u32], palette: Palette) -> Cells {
    if palette_indices.is_empty() {
        cells.sort_unstable();
        return Cells { cells, palette_indices: Vec::new(), palette };
    }
    // An index rides in the low bits of x, so the largest list is sorted in place.
    const BITS: u32 = limits::CELLS.ilog2();
    let left = cells[0].x;
    cells
        .iter_mut()
        .zip(palette_indices)
        .for_each(|(cell, &index)| cell.x = (cell.x - left) << BITS | i64::from(index));
    cells.sort_unstable();
    let palette_indices = cells.iter().map(|cell| (cell.x & ((1 << BITS) - 1)) as u32).collect();
    cells.iter_mut().for_each(|cell| cell.x = (cell.x >> BITS) + left);
    Cells { cells, palette_indices, palette }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
            && (0..self.len()).all(|index| self.value_at(index) == other.value_at(index))
    }
}

impl Eq for Cells {}

impl<'a> IntoIterator for &'a Cells {
    type Item = Cell;
    type IntoIter = std::iter::Copied<std::slice::Iter<'a, Cell>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Cells as they come, before they are sorted.
#[derive(Default)]
pub(crate) struct CellList {
    cells: Vec<Cell>,
    palette_indices: Vec<u32>,
    palette: Distinct<Option<Value>>,
}

impl CellList {
    pub(crate) fn with_capacity(count: usize) -> Self {
        Self { cells: Vec::with_capacity(count.min(limits::CELLS)), ..Self::default() }
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: Cell, value: Option<Value>) -> Result<()> {
        if !cell.is_within(limits::STEPS) {
            let error =
                Error::limit(format!("the cell {cell} is past the limit of 10^9 cells from zero"));
            return Err(error.with_help("move the piece nearer to [0, 0]"));
        }
        if self.cells.len() == limits::CELLS {
            return Err(too_many_cells("the list"));
        }
        let palette_index = self.palette.index_of(value);
        if self.palette.values.len() > 1 {
            self.palette_indices.resize(self.cells.len(), 0);
            self.palette_indices.push(palette_index);
        }
        self.cells.push(cell);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Cells> {
        let cells =
            sorted(self.cells, &self.palette_indices, self.palette.values.into_iter().collect());
        match cells.cells.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(&[cell, _]) => Err(Error::shape(format!("the cell {cell} is listed twice"))
                .with_help(
                    "remove one; if these are the rows of a matrix, put them under \"matrix\"",
                )
                .with_clue(Clue::Point([cell.x as f64, cell.y as f64], 1))),
            _ => Ok(cells),
        }
    }
}

/// `what` names the thing that is too large.
pub(crate) fn too_many_cells(what: &str) -> Error {
    Error::limit(format!("{what} is past the limit of 16,777,216 cells"))
}
