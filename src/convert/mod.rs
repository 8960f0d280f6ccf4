//! From cells to outlines and back.

mod cover;
mod keep;
mod nearest;
mod on_board;
mod paint;
mod rectangles;
mod runs;
mod trace;
mod trace_lattice;

pub use cover::Cover;
pub(crate) use cover::{Covered, cover};
pub(crate) use keep::{Kept, keep};
pub(crate) use nearest::far_cells;
pub(crate) use paint::paint;
pub(crate) use rectangles::cover_cells;
pub(crate) use runs::topology;
pub(crate) use trace::trace;
pub(crate) use trace_lattice::trace_lattice;
