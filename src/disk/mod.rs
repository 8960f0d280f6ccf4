//! Replaces files whole or not at all. It knows nothing of what they hold.

#[cfg(unix)]
mod access;
mod draft;
mod original;
mod place;
mod sync;

pub use draft::{Draft, Staged};
pub(crate) use original::changed;
pub(crate) use place::{is_same_file, regular_file};
