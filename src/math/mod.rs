//! Numbers, points, angles and the exact turn of a point.

mod angle;
mod bounds;
pub(crate) mod decimal;
mod isometry;
mod kernel;
pub(crate) mod number;
mod point;
mod real;
mod rotation;
mod short_texts;
mod step;

pub use angle::{Angle, Spin, YAxis};
pub use bounds::Bounds;
pub(crate) use isometry::Isometry;
pub use point::Point;
pub(crate) use real::{Floor, ROUNDOFF};
pub use rotation::Rotation;
pub(crate) use rotation::check_reach;
pub(crate) use short_texts::ShortTexts;
pub(crate) use step::Grid;
pub use step::Step;
