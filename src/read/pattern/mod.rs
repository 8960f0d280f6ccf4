//! The fast path: a piece that is typed like an earlier one is read as that one was.
//!
//! It decides nothing. It takes only what no rule in `detect` could read otherwise, and leaves any
//! other piece, and any fault, to the general reader. `learn` says which pieces give a pattern.

mod bound;
mod learn;
mod learn_thing;
mod part;
mod take;

pub(crate) use bound::{EvenGrid, Spot};
pub(crate) use take::{Match, Pattern};
