//! The engine for JavaScript. Values cross as JSON text, so that no piece lives in its memory.

mod document;
mod files;
mod json;
mod kicks;
mod pieces;
