//! Cells as stretches of rows.

/// The cells of row `y` from `start` up to but not including `end`.
///
/// Lists of runs are sorted by row and then by column, and no two runs of a row touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub(crate) y: i64,
    pub(crate) start: i64,
    pub(crate) end: i64,
}

impl Run {
    pub(crate) fn len(&self) -> usize {
        (self.end - self.start) as usize
    }
}
