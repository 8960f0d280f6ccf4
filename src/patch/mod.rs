//! Gives a file back in its own layout, as patches to the spans that its plan names.
//!
//! `outline` and `cells` print a shape in its notation, and `fields` patches a whole piece. `turn`
//! and `table` are the two jobs on a piece, `rewrite` does one to a batch, and `edit`, `adding` and
//! `document` take any other change. Nothing here adds a key, except for a table or an edit.

mod adding;
mod cells;
mod common_box;
mod document;
mod edit;
mod fields;
mod geojson;
mod in_box;
mod numbers;
mod outline;
mod position;
mod rewrite;
mod room;
#[cfg(feature = "files")]
mod saving;
mod table;
mod turn;

pub use document::Document;
pub use rewrite::Change;
