//! The checks are shared with the test that replays every input that ever failed.

#[path = "../../tests/suite/fuzz_checks.rs"]
mod fuzz_checks;
#[path = "../../tests/suite/fuzz_round_trips.rs"]
mod fuzz_round_trips;
#[path = "../../tests/suite/fuzz_maps.rs"]
mod fuzz_maps;
#[path = "../../tests/suite/fuzz_rules.rs"]
mod fuzz_rules;

pub use fuzz_checks::*;
pub use fuzz_maps::*;
pub use fuzz_rules::*;
