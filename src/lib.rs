//! Rotate game pieces exactly.

mod convert;
mod error;
mod escape;
mod format;
mod geometry;
mod grid;
mod kicks;
mod limits;
mod math;
mod piece;
mod render;
mod warning;

pub use convert::Cover;
pub use error::{Error, ErrorKind, Location, Result};
pub use format::{Batch, Entry, Format, Lists, Reader, Stream, Writer};
pub use geometry::{Polygon, Shape};
pub use grid::array::{flip, turn_half, turn_left, turn_right};
pub use grid::{Cell, Cells, Form, Matrix, Value};
pub use kicks::{Board, Kick, KickPiece, Outcome, Placement, RotationSystem, State, Trial};
pub use math::{Angle, Bounds, Point, Rotation, Spin, Step, YAxis};
pub use piece::{
    Checker, Header, Orientations, Piece, PieceSet, Report, Snap, StateTable, Symmetry, Turn,
    Turned, UpTo,
};
pub use render::Sheet;
pub use warning::{Warning, WarningKind};
