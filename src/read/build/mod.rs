//! From a plan to its piece. Nothing here guesses: a value is what its plan says, or an error.

mod outline;
pub(crate) mod pictures;
mod piece;
pub(crate) mod points;

pub(crate) use outline::{outline, rings};
pub(crate) use piece::{Built, origin, piece};
