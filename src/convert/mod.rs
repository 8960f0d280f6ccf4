//! From cells to outlines and back.

mod cell_map;
mod cover;
mod nearest;
mod paint;
mod runs;
mod trace;

pub(crate) use cell_map::CellMap;
pub use cover::Cover;
pub(crate) use cover::{Covered, cover};
pub(crate) use paint::paint;
pub(crate) use runs::{expand, topology};
pub(crate) use trace::trace;
