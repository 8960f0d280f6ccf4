//! Files: reading those that people have, and writing ours.
//!
//! A piece goes one way: `crate::json` scans the text, `detect` makes a `plan` of it, `build` follows the
//! plan, and `write` gives our text, or `same` the file's own. `read` joins the middle steps, `notes` and `advice` tell
//! what the plan says, and `batch` and `stream` are the public face.

mod advice;
mod batch;
mod build;
mod builtin;
mod detect;
mod entry;
mod fields;
mod file;
mod geojson;
mod keys;
mod kick_tables;
mod notes;
mod options;
mod pattern;
mod plan;
mod read;
mod reread;
mod same;
mod settings;
mod slots;
mod stream;
mod system;
mod tiled;
mod trial;
mod turning;
mod walk;
mod wire;
mod words;
mod write;

pub use batch::Batch;
pub use entry::Entry;
pub(crate) use options::Doubts;
pub use options::{Format, Lists, Pivots, Reader};
pub use same::{Change, Document};
pub use stream::Stream;
pub use write::Writer;
