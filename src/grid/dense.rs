//! Cells that fill much of their box, stored as the box.

use std::hint::select_unpredictable;
use std::slice::ChunksExact;

use super::cell::Cell;
use super::cell_map::CellMap;
use super::frame::Frame;
use super::indices::Indices;
use super::palette::Palette;
use super::run::Run;

#[derive(Clone, Debug)]
pub(crate) struct Dense {
    /// The box that is stored.
    frame: Frame,
    /// Row by row from the least y: 0 for an empty cell, or else one more than its palette index.
    indices: Indices,
    pub(super) palette: Palette,
    pub(super) count: usize,
    /// The box around the filled cells.
    pub(super) filled: Option<Frame>,
}

impl Dense {
    /// A box in which no cell is filled yet.
    #[inline]
    pub(super) fn new(frame: Frame, palette: Palette) -> Self {
        let indices = Indices::zeros(frame.cell_count() as usize, palette.len());
        Self { frame, indices, palette, count: 0, filled: None }
    }

    #[inline]
    fn width(&self) -> usize {
        (self.frame.max.x - self.frame.min.x + 1) as usize
    }

    #[inline]
    fn offset(&self, cell: Cell) -> usize {
        (cell.y - self.frame.min.y) as usize * self.width() + (cell.x - self.frame.min.x) as usize
    }

    /// Fills an empty row from its left end, with `numbers` as they are stored.
    #[inline]
    pub(super) fn fill_row(&mut self, y: i64, numbers: impl Iterator<Item = u32>) {
        let (left, start) = (self.frame.min.x, self.offset(Cell::new(self.frame.min.x, y)));
        let (mut first, mut last, mut count) = (i64::MAX, i64::MIN, 0);
        let counted = numbers.zip(left..).map(|(number, x)| {
            count += usize::from(number > 0);
            // Which cells are filled is hard to predict, so nothing branches on it.
            first = first.min(select_unpredictable(number > 0, x, first));
            last = select_unpredictable(number > 0, x, last);
            number
        });
        self.indices.set_all(start, counted);
        let own = Frame { min: Cell::new(first, y), max: Cell::new(last, y) };
        self.count += count;
        let grown = Some(self.filled.map_or(own, |all| all.union(own)));
        self.filled = select_unpredictable(count > 0, grown, self.filled);
    }

    /// Its rows from the least y, if it is stored as just `frame`, in a byte for each cell.
    #[inline]
    pub(super) fn byte_rows(&self, frame: Frame) -> Option<ChunksExact<'_, u8>> {
        let Indices::Narrow(all) = &self.indices else { return None };
        (self.frame == frame).then(|| all.chunks_exact(self.width()))
    }

    #[inline]
    pub(super) fn number_at(&self, cell: Cell) -> u32 {
        if self.frame.holds(cell) { self.indices.get(self.offset(cell)) } else { 0 }
    }

    /// The filled cells and their palette indices, in order.
    #[inline]
    pub(super) fn entries(&self) -> impl Iterator<Item = (Cell, u32)> {
        let (mut at, mut next) = (0, self.frame.min);
        std::iter::from_fn(move || {
            while at < self.indices.len() {
                let (cell, index) = (next, self.indices.get(at));
                next = if cell.x == self.frame.max.x {
                    Cell::new(self.frame.min.x, cell.y + 1)
                } else {
                    Cell::new(cell.x + 1, cell.y)
                };
                at += 1;
                if index > 0 {
                    return Some((cell, index - 1));
                }
            }
            None
        })
    }

    /// The stretches of filled cells in each row, in order.
    pub(super) fn runs(&self) -> impl Iterator<Item = Run> {
        let (width, min, mut end) = (self.width(), self.frame.min, 0);
        let is_filled = move |&at: &usize| self.indices.get(at) > 0;
        std::iter::from_fn(move || {
            let start = (end..self.indices.len()).find(is_filled)?;
            let (row, left) = (start / width, start - start % width);
            end = start + (start..left + width).take_while(is_filled).count();
            let x = |at: usize| min.x + (at - left) as i64;
            Some(Run { y: min.y + row as i64, start: x(start), end: x(end) })
        })
    }

    /// The cells of `runs`, which `frame` holds.
    pub(super) fn from_runs(
        frame: Frame,
        runs: &[Run],
        palette: Palette,
        mut index_of: impl FnMut(Cell) -> u32,
    ) -> Self {
        let mut dense = Self { filled: Some(frame), ..Self::new(frame, palette) };
        for run in runs {
            let first = dense.offset(Cell::new(run.start, run.y));
            for (at, x) in (first..).zip(run.start..run.end) {
                dense.indices.set(at, index_of(Cell::new(x, run.y)) + 1);
            }
            dense.count += run.len();
        }
        dense
    }

    pub(super) fn shift(&mut self, by: Cell) {
        (self.frame, self.filled) =
            (self.frame.moved(by), self.filled.map(|filled| filled.moved(by)));
    }

    #[inline]
    pub(super) fn mapped(&self, map: &CellMap) -> Self {
        Self {
            frame: map.frame(self.frame),
            indices: self.indices.mapped(self.width(), map),
            palette: self.palette.clone(),
            count: self.count,
            filled: self.filled.map(|filled| map.frame(filled)),
        }
    }
}
