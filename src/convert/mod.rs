//! From cells to outlines and back.

mod cover;
mod nearest;
mod paint;
mod rectangles;
mod runs;
mod trace;

pub use cover::Cover;
pub(crate) use cover::{Covered, cover};
pub(crate) use paint::paint;
pub(crate) use rectangles::cover_cells;
pub(crate) use runs::topology;
pub(crate) use trace::trace;
