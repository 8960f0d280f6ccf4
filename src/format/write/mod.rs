//! From pieces to text.

mod geojson;
mod members;
mod object;
mod piece;
mod ring;
mod turning;
mod writer;

pub(super) use members::{geometry_of, own_keys_of, point_value};
pub(super) use object::{Object, push_cell, push_list};
pub(super) use turning::{push_set, push_turning};
pub use writer::Writer;
