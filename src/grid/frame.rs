//! A box of cells.

use super::cell::Cell;

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) min: Cell,
    pub(crate) max: Cell,
}

impl Frame {
    pub(crate) fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Self { min: cell, max: cell }).reduce(Self::union)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    #[inline]
    pub(crate) fn holds(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    pub(crate) fn moved(self, by: Cell) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The far corner of the last cell.
    pub(crate) fn end(self) -> Cell {
        self.max + Cell::new(1, 1)
    }

    /// The width and the height.
    pub(crate) fn size(self) -> [i64; 2] {
        (self.end() - self.min).into()
    }

    pub(crate) fn cell_count(self) -> u64 {
        let [width, height] = self.size();
        width.saturating_mul(height).unsigned_abs()
    }
}
