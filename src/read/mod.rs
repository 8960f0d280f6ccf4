//! From tokens to pieces.
//!
//! `detect` makes a `plan` of a text, `build` follows the plan, and `steps` joins the two. `notes`
//! and `advice` tell what the plan says.

pub(crate) mod advice;
pub(crate) mod as_rules;
pub(crate) mod build;
pub(crate) mod detect;
pub(crate) mod digits;
pub(crate) mod fields;
pub(crate) mod file;
pub(crate) mod geojson;
pub(crate) mod keys;
pub(crate) mod kick_tables;
pub(crate) mod notes;
pub(crate) mod options;
mod path;
pub(crate) mod pattern;
pub(crate) mod plan;
mod remarks;
pub(crate) mod reread;
mod rules;
pub(crate) mod settings;
pub(crate) mod slots;
pub(crate) mod steps;
pub(crate) mod tiled;
pub(crate) mod trial;
pub(crate) mod turning;
mod words;

pub(crate) use detect::has_no_shapes;
pub(crate) use options::Doubts;
pub use options::{Format, Lists, Pivots, Reader};
pub(crate) use path::open_file;
