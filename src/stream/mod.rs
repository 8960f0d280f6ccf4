//! A file in batches that any thread can read, by a pattern where its pieces are typed alike.

pub(crate) mod batch;
mod batches;
mod entry;

pub(crate) mod walk;

pub use batch::Batch;
pub use batches::Stream;
pub(crate) use entry::Entries;
pub use entry::Entry;
