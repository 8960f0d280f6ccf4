//! Which values beside a shape are on the piece.
//!
//! The `heuristics` hold each value against the `frame` of its piece. Their `findings` over all the
//! pieces of a file give one verdict for each path: on the piece, not on it, or in doubt.

mod anchors;
mod directions;
mod findings;
mod frame;
mod grids;
mod heuristics;
mod pairs;
mod piece;
mod place;
mod places;
mod rings;
mod sides;
mod site;
mod symbols;
mod things;
mod words;

pub(super) use frame::has_scattered_blocks;
pub(crate) use piece::{Beside, Searcher, find_roles, has_candidates, may_turn};
pub(super) use things::{Things, things};
pub(super) use words::is_on_a_piece;
pub(crate) use words::{is_a_label, may_be_a_ring};
