//! Matrices of digits, taken straight from the text. `None` leaves a value to the general reader.

use smallvec::SmallVec;

use crate::grid::{Cell, Frame};
use crate::json::Cursor;
use crate::limits;
use crate::piece::Settings;

/// One matrix, or several of one size, row by row.
pub(crate) struct Digits {
    all: SmallVec<[u8; 64]>,
    /// The width and the height of each.
    pub(crate) size: [usize; 2],
}

impl Digits {
    #[inline]
    pub(crate) fn matrix(cursor: &mut Cursor) -> Option<Self> {
        let mut all = SmallVec::new();
        let size = push_matrix(cursor, &mut all)?;
        Some(Self { all, size })
    }

    /// Two to four square matrices that are not blank, each a quarter turn on from the last. Under
    /// settings that [`suit`](Self::suit), they are a true table of states.
    #[inline]
    pub(crate) fn states(cursor: &mut Cursor) -> Option<Self> {
        let (mut all, mut side, mut count) = (SmallVec::new(), None, 0);
        cursor.list(|cursor| {
            let size = push_matrix(cursor, &mut all)?;
            count += 1;
            (size == [*side.get_or_insert(size[0]); 2] && count <= 4).then_some(())
        })?;
        let side = side?;
        let own = Self { all, size: [side; 2] };
        let is_right_of = |new: &[u8], old: &[u8]| {
            let is_column = |(x, row): (usize, &[u8])| {
                row.iter().rev().enumerate().all(|(y, &digit)| old[y * side + x] == digit)
            };
            new.chunks_exact(side).enumerate().all(is_column)
        };
        let steps = || own.each().zip(own.each().skip(1));
        let is_true = steps().all(|(last, next)| is_right_of(next, last))
            || steps().all(|(last, next)| is_right_of(last, next));
        (is_true && count > 1 && own.first().iter().any(|&digit| digit != 0)).then_some(own)
    }

    /// Whether `settings` leave a digit as what it seems: a square, which is empty if it is 0.
    pub(crate) fn suit(settings: &Settings) -> bool {
        let Settings { grid_step, cell_size, empty, .. } = settings;
        (grid_step.is_none() && cell_size.is_none() && empty.is_none())
            && (settings.lattice().is_square() && !settings.has_roles())
    }

    /// The digit that marks an empty cell, unless `settings` name another symbol.
    #[inline]
    pub(crate) fn empty(settings: &Settings) -> Option<u8> {
        let Some(named) = &settings.empty else { return Some(0) };
        let [digit @ b'0'..=b'9'] = *named.symbol().as_bytes() else { return None };
        Some(digit - b'0')
    }

    /// The box of the first, unless it is blank under `settings`.
    #[inline]
    pub(crate) fn frame(&self, settings: &Settings) -> Option<Frame> {
        let (empty, [x, y]) = (Self::empty(settings), self.size.map(|side| side as i64 - 1));
        let is_filled = self.first().iter().any(|&digit| digit != 0 && Some(digit) != empty);
        is_filled.then(|| Frame { min: Cell::default(), max: Cell::new(x, y) })
    }

    #[inline]
    pub(crate) fn each(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.all.chunks_exact(self.size[0] * self.size[1])
    }

    #[inline]
    pub(crate) fn first(&self) -> &[u8] {
        &self.all[..self.size[0] * self.size[1]]
    }
}

/// Gives its size. One that is two wide could be cells or corners, and short rows get a note.
#[inline]
fn push_matrix(outer: &mut Cursor, all: &mut SmallVec<[u8; 64]>) -> Option<[usize; 2]> {
    // A copy stays in registers.
    let (mut cursor, mut width, mut height) = (*outer, None, 0);
    cursor.list(|cursor| {
        let before = all.len();
        cursor.list(|cursor| cursor.digit().map(|digit| all.push(digit)))?;
        let count = all.len() - before;
        height += 1;
        let fits = count != 2 && all.len() <= limits::SAME_CELLS;
        (fits && *width.get_or_insert(count) == count).then_some(())
    })?;
    outer.at = cursor.at;
    Some([width?, height])
}
