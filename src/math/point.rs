//! A point of the plane.

use std::cmp::Ordering;
use std::fmt;

use glam::{DVec2, IVec2, Vec2};

use super::decimal;
use super::number::Shown;

/// A point of the plane. Each coordinate means the decimal that it prints as: `0.1` is one tenth.
///
/// Points convert from and to arrays, tuples, and [`glam`]'s `Vec2` and `DVec2`. An `f32`
/// keeps its decimal too, so `0.1_f32` becomes `0.1`.
///
/// ```
/// use polyturn::Point;
///
/// assert_eq!(Point::from([3, 4]), Point::new(3.0, 4.0));
/// assert_eq!(Point::from((0.1_f32, 2.0)).x, 0.1);
/// assert_eq!(<[f32; 2]>::from(Point::new(1.5, 2.0)), [1.5, 2.0]);
/// assert_eq!(Point::new(1.5, 2.0).to_string(), "(1.5, 2)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downward or upward, as the [`YAxis`](crate::YAxis) says.
    pub y: f64,
}

impl Point {
    /// The point (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) fn vector(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    /// The larger of the coordinates' sizes.
    #[inline]
    pub(crate) fn magnitude(self) -> f64 {
        self.vector().abs().max_element()
    }

    /// Whether both coordinates are numbers no larger than `reach`.
    #[inline]
    pub(crate) fn is_within(self, reach: f64) -> bool {
        (self.x.abs() <= reach) & (self.y.abs() <= reach)
    }

    /// The sum in decimal arithmetic.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(decimal::sum([self.x, other.x]), decimal::sum([self.y, other.y]))
    }

    /// The difference in decimal arithmetic.
    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(Self::new(-other.x, -other.y))
    }

    /// Orders finite points by x, then y.
    #[inline]
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        (self.x, self.y).partial_cmp(&(other.x, other.y)).unwrap_or(Ordering::Equal)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", Shown(self.x), Shown(self.y))
    }
}

/// The `f64` with the same shortest decimal as `value`.
fn widen(value: f32) -> f64 {
    if value.abs() < 1e5 && super::number::is_whole(f64::from(value) * 4.0) {
        return value.into();
    }
    zmij::Buffer::new().format(value).parse().unwrap_or(f64::NAN)
}

macro_rules! convert_from {
    ($number:ty, $convert:expr) => {
        impl From<[$number; 2]> for Point {
            #[inline]
            fn from([x, y]: [$number; 2]) -> Self {
                Self::new($convert(x), $convert(y))
            }
        }

        impl From<($number, $number)> for Point {
            #[inline]
            fn from((x, y): ($number, $number)) -> Self {
                Self::from([x, y])
            }
        }
    };
}

macro_rules! convert_into {
    ($number:ty) => {
        impl From<Point> for [$number; 2] {
            #[inline]
            fn from(point: Point) -> Self {
                [point.x as $number, point.y as $number]
            }
        }

        impl From<Point> for ($number, $number) {
            #[inline]
            fn from(point: Point) -> Self {
                (point.x as $number, point.y as $number)
            }
        }
    };
}

convert_from!(f64, f64::from);
convert_from!(f32, widen);
convert_from!(i32, f64::from);
convert_into!(f64);
convert_into!(f32);

macro_rules! convert_vectors {
    ($($vector:ty),*) => {$(
        impl From<$vector> for Point {
            #[inline]
            fn from(point: $vector) -> Self {
                Self::from([point.x, point.y])
            }
        }

        impl From<Point> for $vector {
            #[inline]
            fn from(point: Point) -> Self {
                Self { x: point.x as _, y: point.y as _ }
            }
        }
    )*};
}

convert_vectors!(Vec2, DVec2);
#[cfg(feature = "mint")]
convert_vectors!(mint::Point2<f32>, mint::Point2<f64>, mint::Vector2<f32>, mint::Vector2<f64>);

impl From<IVec2> for Point {
    #[inline]
    fn from(point: IVec2) -> Self {
        point.to_array().into()
    }
}

impl approx::AbsDiffEq for Point {
    type Epsilon = f64;

    fn default_epsilon() -> f64 {
        f64::EPSILON
    }

    fn abs_diff_eq(&self, other: &Self, epsilon: f64) -> bool {
        self.x.abs_diff_eq(&other.x, epsilon) && self.y.abs_diff_eq(&other.y, epsilon)
    }
}

impl approx::RelativeEq for Point {
    fn default_relative_epsilon() -> f64 {
        f64::default_relative_epsilon()
    }

    fn default_max_relative() -> f64 {
        f64::EPSILON
    }

    fn relative_eq(&self, other: &Self, epsilon: f64, max_relative: f64) -> bool {
        self.x.relative_eq(&other.x, epsilon, max_relative)
            && self.y.relative_eq(&other.y, epsilon, max_relative)
    }
}
