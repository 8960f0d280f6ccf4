//! Rotation systems: turning a piece next to walls and other blocks.

mod board;
mod build;
mod placement;
mod quad;
mod system;
mod turning;

pub use board::Board;
pub(crate) use build::{Condition, Rule, Table};
pub use placement::{Kick, Placement, State};
pub use system::RotationSystem;
pub use turning::{KickPiece, Outcome, Trial};
