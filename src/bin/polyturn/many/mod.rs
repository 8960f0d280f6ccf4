//! `rotate`, `orientations` and `check` on several files, or on folders.

mod check;
mod inputs;
mod names;
mod tally;
mod transform;

pub use check::check;
pub use transform::transform;
