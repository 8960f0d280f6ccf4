//! Where a piece is, and which way it faces.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::grid::Cell;
use crate::math::Spin;

/// One of the four ways that a piece faces, written `0`, `R`, `2` and `L`. `1` and `3` are read too.
///
/// ```
/// use polyturn::{Spin, State};
///
/// assert_eq!("R".parse::<State>()?.turned(Spin::Half), State::Left);
/// assert_eq!(State::Half.to_string(), "2");
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum State {
    /// As it enters the board.
    #[default]
    Spawn,
    /// A quarter turn clockwise from that.
    Right,
    /// A half turn.
    Half,
    /// A quarter turn counter-clockwise.
    Left,
}

impl State {
    pub(crate) const ALL: [Self; 4] = [Self::Spawn, Self::Right, Self::Half, Self::Left];

    /// The state after `spin`.
    #[inline]
    #[must_use]
    pub fn turned(self, spin: Spin) -> Self {
        Self::ALL[(self as usize + spin.quarters()) % 4]
    }

    pub(crate) fn word(self) -> &'static str {
        ["0", "R", "2", "L"][self as usize]
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl FromStr for State {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_meant = |state: &Self| {
            state.word().eq_ignore_ascii_case(text.trim())
                || text.trim() == (*state as u8).to_string()
        };
        let state = Self::ALL.into_iter().find(is_meant);
        state.ok_or_else(|| {
            Error::invalid(format!("there is no state {}", quoted(text)))
                .with_help("the states are 0, R, 2 and L")
        })
    }
}

/// A piece's place on a board.
///
/// ```
/// use polyturn::{Cell, Placement, State};
///
/// let mut placement = Placement::new([3, 0], State::Spawn).moved([0, 1]);
/// placement.floor_kicks = 1;
/// assert_eq!((placement.at, placement.state), (Cell::new(3, 1), State::Spawn));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The cell of the piece's box with the smallest x and y: with y down, the top left.
    ///
    /// At the very ends of `i64`, the cells wrap around and nothing panics.
    pub at: Cell,
    /// Which way the piece faces.
    pub state: State,
    /// How many limited kicks the piece has used.
    pub floor_kicks: u32,
}

impl Placement {
    /// A piece that has used no floor kick.
    #[inline]
    pub fn new(at: impl Into<Cell>, state: State) -> Self {
        Self { at: at.into(), state, floor_kicks: 0 }
    }

    /// The same placement, so many columns and rows further on.
    #[inline]
    #[must_use]
    pub fn moved(self, by: impl Into<Cell>) -> Self {
        Self { at: self.at + by.into(), ..self }
    }
}

/// A turn that succeeded. [`KickPiece::turn`](crate::KickPiece::turn) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Kick {
    /// Where the piece is now.
    pub placement: Placement,
    /// Which test of the table fitted, counted from 0. Games score spins by it.
    pub test: usize,
}
