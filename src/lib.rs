//! Rotate game pieces exactly.

mod error;
mod escape;
mod geometry;
mod limits;
mod math;
mod warning;

pub use error::{Error, ErrorKind, Location, Result};
pub use geometry::{Polygon, Shape};
pub use math::{Angle, Bounds, Point, Rotation, Spin, Step, YAxis};
pub use warning::{Warning, WarningKind};
