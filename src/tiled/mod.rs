//! Whole Tiled maps, turned so that Tiled draws the turned picture.
//!
//! JSON and TMX are read into one tree of elements. `turn` makes a patch for each value that moves, and
//! `write` streams the text with those and with the turned tiles.

mod block;
mod element;
mod file;
mod json;
mod list;
mod map;
mod objects;
mod overlaps;
mod packed;
mod paths;
mod properties;
mod tile_layers;
mod tilesets;
mod turn;
mod write;
mod xml;

pub(crate) use file::File;
pub(crate) use map::Map;
pub(crate) use paths::Names;
pub(crate) use turn::{Request, turn};
pub(crate) use write::Out;
