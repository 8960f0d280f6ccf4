//! The tests of a kick table.

use std::sync::Arc;

use crate::grid::Cell;

/// When a test may be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// In reading order, the first blocked cell of the turn in place is off the origin's column.
    CenterColumn,
    /// Something is right below the piece before the turn.
    Resting,
}

impl Condition {
    pub(crate) const ALL: [Self; 2] = [Self::CenterColumn, Self::Resting];

    pub(crate) fn word(self) -> &'static str {
        ["center-column", "resting"][self as usize]
    }
}

/// One test of a kick table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub(crate) offset: Cell,
    pub(crate) condition: Option<Condition>,
    pub(crate) is_floor_kick: bool,
}

/// By state, then by spin, with y down. A turn with no tests is not offered.
pub(crate) type Table = [[Arc<[Rule]>; 3]; 4];
