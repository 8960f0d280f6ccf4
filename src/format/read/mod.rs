//! From strict JSON to pieces, in three steps: find the pieces (`layout`), recognise each shape
//! (`recognise`), and build it (`piece`).

mod advice;
mod attempt;
mod batch;
mod containers;
mod document;
mod doubts;
mod fields;
mod forms;
mod geojson;
mod holding;
mod layout;
mod look;
mod notes;
mod options;
mod path;
mod pictures;
mod piece;
mod placing;
mod plain;
mod points;
mod recognise;
mod scope;
mod stream;
mod survey;
mod system;
mod tiled;

pub(super) use attempt::Attempt;
pub use batch::{Batch, Entry};
pub use options::{Format, Lists, Reader};
pub use stream::Stream;
