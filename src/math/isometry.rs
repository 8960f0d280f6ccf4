//! The turn of one point: the textbook formula, and its exact twin for near ties.

use std::cmp::Ordering;

use glam::{DMat2, DVec2};

use super::angle::{Angle, YAxis};
use super::decimal::{self, Decimal};
use super::point::Point;
use super::real::{Floor, ROUNDOFF, Real};
use super::step::Step;

/// An optional flip and then a turn, both about an origin. Its methods want finite points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Isometry {
    pub(super) origin: Point,
    pub(super) matrix: DMat2,
    /// From +x toward +y.
    angle: Angle,
    flip: bool,
}

impl Isometry {
    #[inline]
    pub(crate) fn new(angle: Angle, flip: bool, y_axis: YAxis, origin: Point) -> Self {
        Self::toward_y(angle.toward_y(y_axis), flip, origin)
    }

    #[inline]
    fn toward_y(angle: Angle, flip: bool, origin: Point) -> Self {
        let [cos, sin] = angle.cos_sin().to_array();
        let (x_image, y_image) = (DVec2::new(cos, sin), DVec2::new(-sin, cos));
        let matrix = DMat2::from_cols(if flip { -x_image } else { x_image }, y_image);
        Self { origin, matrix, angle, flip }
    }

    /// The textbook algorithm. The result counts steps from (0, 0).
    pub(crate) fn rotate_and_snap(&self, point: Point, step: Step) -> [i64; 2] {
        let relative = point.vector() - self.origin.vector(); // translate to the origin
        let turned = self.matrix * relative; // apply the cos/sin matrix
        let placed = turned + self.origin.vector(); // translate back
        self.nearest_grid_point(placed, point, step) // snap, exactly
    }

    /// The same without the snap, and so only to within [`error`](Self::error).
    #[inline]
    pub(crate) fn rotate(&self, point: Point) -> DVec2 {
        let origin = self.origin.vector();
        self.matrix * (point.vector() - origin) + origin
    }

    /// Rounds `placed`, ties toward +∞. If it lies so near a tie that its own error could tip it,
    /// `source` is turned again in real arithmetic.
    #[inline]
    fn nearest_grid_point(&self, placed: DVec2, source: Point, step: Step) -> [i64; 2] {
        let estimate = placed / step.get() + 0.5;
        let error = self.error(source, step);
        [0, 1].map(|axis| {
            let compare = |count: i64| self.compare(source, axis, &step.halves(2 * count - 1));
            Floor::find(estimate[axis], error, compare).floor
        })
    }

    /// Where `point` turns to, exactly, counted in half steps.
    pub(crate) fn halves(&self, point: Point, step: Step) -> [Floor; 2] {
        let estimate = self.rotate(point) / step.get() * 2.0;
        let error = self.error(point, step) * 2.0;
        [0, 1].map(|axis| {
            Floor::find(estimate[axis], error, |count| {
                self.compare(point, axis, &step.halves(count))
            })
        })
    }

    /// Where the centre of `cell` turns to, in cells: exactly, and as an estimate.
    pub(crate) fn centre(&self, cell: [i64; 2], size: Step) -> ([Floor; 2], DVec2) {
        let halves = cell.map(|count| 2 * count + 1);
        let point = size.half_point(halves);
        let estimate = self.rotate(point) / size.get();
        let floors = [0, 1].map(|axis| {
            Floor::find(estimate[axis], self.error(point, size), |count| {
                let centre = halves.map(|count| size.halves(count));
                self.exact(&centre, axis).minus(&size.halves(2 * count)).sign()
            })
        });
        (floors, estimate)
    }

    /// A bound, in steps, on the error of [`rotate`](Self::rotate) divided by `step`.
    ///
    /// Reading the inputs, the sine and cosine, and the arithmetic add up to under 16 roundoffs
    /// of the inputs' total size.
    #[inline]
    pub(crate) fn error(&self, point: Point, step: Step) -> f64 {
        let size = point.vector().abs().element_sum() + self.origin.vector().abs().element_sum();
        32.0 * ROUNDOFF * (size / step.get() + 1.0)
    }

    fn compare(&self, point: Point, axis: usize, value: &Decimal) -> Ordering {
        self.exact(&[point.x, point.y].map(Decimal::of), axis).minus(value).sign()
    }

    /// One coordinate of the turned `point`, in real arithmetic.
    pub(crate) fn exact(&self, point: &[Decimal; 2], axis: usize) -> Real {
        let origin = [self.origin.x, self.origin.y].map(Decimal::of);
        let (mut a, mut b) = (&point[0] - &origin[0], &point[1] - &origin[1]);
        if self.flip {
            a = -a;
        }
        for _ in 0..self.angle.quarters {
            (a, b) = (-b, a);
        }
        let [x, y] = origin;
        let (plain, cos, sin) = if axis == 0 { (x, a, -b) } else { (y, b, a) };
        Real { plain, cos, sin, angle: self.angle.rest }
    }

    /// Turns `point` without snapping. A right angle gives the `f64` nearest to the exact decimal.
    pub(crate) fn unsnapped(&self, point: Point) -> Point {
        if !self.is_right() {
            return (self.rotate(point) + 0.0).to_array().into();
        }
        // At a right angle the matrix only swaps and negates, which is exact.
        let (point, pivot) = (self.direction(point), self.direction(self.origin));
        Point::new(
            decimal::sum([self.origin.x, point.x, -pivot.x]),
            decimal::sum([self.origin.y, point.y, -pivot.y]),
        )
    }

    /// Turns `point` by a right angle and moves it as `from` moved to get to `to`.
    pub(crate) fn follow(&self, point: Point, from: Point, to: Point) -> Point {
        let (point, from) = (self.direction(point), self.direction(from));
        Point::new(decimal::sum([to.x, point.x, -from.x]), decimal::sum([to.y, point.y, -from.y]))
    }

    /// Whether `point` turns to exactly `image`, which never happens by rounding.
    pub(crate) fn lands_on(&self, point: Point, image: Point) -> bool {
        let modest =
            |p: Point| Step::ONE.holds(Point::new(p.x * 4.0, p.y * 4.0)) && p.is_within(1e11);
        // Sums of such quarters are exact in f64.
        if self.is_right() && modest(point) && modest(self.origin) {
            return self.rotate(point) == image.vector();
        }
        self.compare(point, 0, &Decimal::of(image.x)).is_eq()
            && self.compare(point, 1, &Decimal::of(image.y)).is_eq()
    }

    /// The matrix applied to a vector.
    #[inline]
    pub(crate) fn direction(&self, vector: Point) -> Point {
        (self.matrix * vector.vector()).to_array().into()
    }

    /// The signs of where the unit vector along `axis` turns to. Exact even for the tiniest angle.
    pub(crate) fn signs(&self, axis: usize) -> [Ordering; 2] {
        let at_zero = Self { origin: Point::default(), ..*self };
        let unit = [0, 1].map(|each| Decimal::new(i32::from(each == axis), 0));
        [0, 1].map(|each| at_zero.exact(&unit, each).sign())
    }

    /// The flip with a turn of at most 45°, and the quarter turns that complete it.
    pub(crate) fn split(&self) -> (Self, Self) {
        let quarters = Angle::quarters(self.angle.quarters.into());
        let rest = Angle { quarters: 0, ..self.angle };
        (Self::toward_y(rest, self.flip, self.origin), Self::toward_y(quarters, false, self.origin))
    }

    /// The turn that undoes this one. A flip and a turn make a reflection, which undoes itself.
    pub(crate) fn inverse(&self) -> Self {
        if self.flip { *self } else { Self::toward_y(self.angle.negated(), false, self.origin) }
    }

    #[inline]
    pub(crate) fn is_right(&self) -> bool {
        self.angle.is_right()
    }

    pub(crate) fn is_identity(&self) -> bool {
        self.is_right() && self.angle.quarters == 0 && !self.flip
    }

    pub(crate) fn flips(&self) -> bool {
        self.flip
    }

    pub(crate) fn origin(&self) -> Point {
        self.origin
    }
}
