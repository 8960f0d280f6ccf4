//! From pieces to text.

mod geojson;
mod object;
mod piece;
mod ring;
mod writer;

pub(super) use object::{Object, push_cell, push_list};
pub use writer::Writer;
