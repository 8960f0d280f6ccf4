//! The checks are shared with the test that replays every input that ever failed.

#[path = "../../tests/suite/fuzz_checks.rs"]
mod checks;

pub use checks::*;
