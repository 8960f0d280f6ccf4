//! From pieces to text.

mod geojson;
mod members;
mod object;
mod piece;
mod rules;
mod turning;
mod writer;

pub(crate) use members::{geometry_of, origin_of, own_keys_of};
pub(crate) use object::{Object, push_cell, push_list};
pub(crate) use turning::{push_set, push_turning};
pub use writer::Writer;
