//! Files: reading those that people have, and writing ours.

mod answers;
mod builtin;
mod input;
mod json;
mod keys;
mod read;
mod write;

pub use read::{Batch, Entry, Format, Lists, Reader, Stream};
pub use write::Writer;
