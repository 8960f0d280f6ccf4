//! The box around some points.

use super::decimal::sum;
use super::point::Point;

/// The smallest upright box that holds a shape.
///
/// ```
/// use polyturn::{Point, Shape};
///
/// let bounds = Shape::new([[0.1, 0.0], [0.4, 0.0], [0.1, 2.0]])?.bounds().unwrap();
/// assert_eq!((bounds.min(), bounds.max()), (Point::new(0.1, 0.0), Point::new(0.4, 2.0)));
/// assert_eq!((bounds.width(), bounds.height()), (0.3, 2.0));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    min: Point,
    max: Point,
}

impl Bounds {
    /// The corner with the smallest x and y.
    pub fn min(&self) -> Point {
        self.min
    }

    /// The corner with the largest x and y.
    pub fn max(&self) -> Point {
        self.max
    }

    /// The extent along x, in decimal arithmetic.
    pub fn width(&self) -> f64 {
        sum([self.max.x, -self.min.x])
    }

    /// The extent along y, in decimal arithmetic.
    pub fn height(&self) -> f64 {
        sum([self.max.y, -self.min.y])
    }

    pub(crate) fn new(min: Point, max: Point) -> Self {
        Self { min, max }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut points = points.into_iter().map(Point::vector);
        let first = points.next()?;
        let (min, max) = points.fold((first, first), |(min, max), p| (min.min(p), max.max(p)));
        Some(Self::new(min.to_array().into(), max.to_array().into()))
    }

    /// The size of the largest coordinate.
    pub(crate) fn magnitude(&self) -> f64 {
        self.min.magnitude().max(self.max.magnitude())
    }
}
