//! From a plan to its piece. Nothing here guesses: a value is what its plan says, or an error.

mod outline;
pub(super) mod pictures;
mod piece;
pub(super) mod points;

pub(super) use outline::{outline, rings};
pub(super) use piece::{Built, origin, piece, tiles_of};
