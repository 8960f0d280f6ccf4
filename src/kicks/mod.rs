//! Rotation systems: turning a piece next to walls and other blocks.

mod board;
mod build;
mod placement;
mod quad;
mod rule;
mod system;
mod turning;

pub use board::Board;
pub use placement::{Kick, Placement, State};
pub(crate) use rule::{Condition, Rule, Table};
pub use system::RotationSystem;
pub use turning::{KickPiece, Outcome, Trial};
