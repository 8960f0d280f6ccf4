//! Rotate game pieces exactly.

mod convert;
mod error;
mod escape;
mod geometry;
mod grid;
mod limits;
mod math;
mod piece;
mod warning;

pub use convert::Cover;
pub use error::{Error, ErrorKind, Location, Result};
pub use geometry::{Polygon, Shape};
pub use grid::array::{flip, turn_half, turn_left, turn_right};
pub use grid::{Cell, Cells, Form, Matrix, Value};
pub use math::{Angle, Bounds, Point, Rotation, Spin, Step, YAxis};
pub use piece::{
    Checker, Orientations, Piece, PieceSet, Report, Snap, StateTable, Symmetry, Turn, Turned, UpTo,
};
pub use warning::{Warning, WarningKind};
