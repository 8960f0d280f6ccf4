//! Pieces, and everything that is done to a whole piece.

mod audit;
mod canonical;

mod checker;
mod compare;
mod digest;
mod editing;
mod engine;
mod fitting;
mod keys;
mod lattice;
mod matcher;

mod merge;
mod model;
mod moving;
mod orientations;
mod origin;

mod placing;
mod set;
mod settings;
mod turn;

mod views;

pub use audit::StateTable;
pub(crate) use audit::StoredState;
pub use checker::{Checker, Report};
pub use compare::{Symmetry, UpTo};

pub use model::Piece;
pub(crate) use model::{Properties, filled_tiles};
pub(crate) use orientations::Mend;
pub use orientations::Orientations;
pub(crate) use origin::safe_origins;
pub use set::{Header, PieceSet};
pub(crate) use settings::Settings;
pub use turn::{Snap, Turn, Turned};
