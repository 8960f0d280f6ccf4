//! What a game needs to draw a shape, to pick it, and to compare it in a test.

use approx::{AbsDiffEq, RelativeEq};

use super::predicates::side;
use super::shape::Shape;
use super::triangles::triangles;
use crate::math::Point;

impl Shape {
    /// Triangles that fill the shape and leave its holes free, as indices into
    /// [`corners`](Self::corners). All wind from +x toward +y, and those of one part tile it exactly.
    ///
    /// ```
    /// let ell = polyturn::Shape::new([[0, 0], [1, 0], [1, 1], [2, 1], [2, 2], [0, 2]])?;
    /// let vertices: Vec<[f32; 2]> = ell.corners().iter().map(|&corner| corner.into()).collect();
    /// let indices: Vec<u32> = ell.triangles().into_flattened();
    /// assert!(indices.iter().all(|&index| (index as usize) < vertices.len()));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let (mut all, mut start) = (Vec::new(), 0);
        for part in self.0.parts() {
            all.extend(triangles(&part).iter().map(|own| own.map(|index| index + start)));
            start += part.points.len() as u32;
        }
        all
    }

    /// Whether `point` lies in the shape or on its edge, exactly.
    ///
    /// ```
    /// let ramp = polyturn::Shape::new([[0.0, 0.0], [0.3, 0.9], [0.0, 0.9]])?;
    /// assert!(ramp.contains([0.1, 0.3]) && !ramp.contains([0.1, 0.29]));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        let (point, mut is_inside) = (point.into(), false);
        if self.has_overlaps() {
            return self.0.parts().any(|part| Self(part).contains(point));
        }
        let edges = self.rings().flat_map(|(ring, _)| ring.iter().zip(ring.iter().cycle().skip(1)));
        for (&from, &to) in edges.filter(|_| point.is_within(f64::MAX)) {
            let (low, high) = if from.y <= to.y { (from, to) } else { (to, from) };
            if (low.y..=high.y).contains(&point.y) {
                let side = side(low, high, point);
                if side.is_eq() && (low.x.min(high.x)..=low.x.max(high.x)).contains(&point.x) {
                    return true;
                }
                is_inside ^= side.is_gt() && point.y < high.y;
            }
        }
        is_inside
    }
}

/// Shapes are near if they have the same rings, and each corner is near its twin.
impl AbsDiffEq for Shape {
    type Epsilon = f64;

    fn default_epsilon() -> f64 {
        f64::EPSILON
    }

    fn abs_diff_eq(&self, other: &Self, epsilon: f64) -> bool {
        self.0.rings == other.0.rings && self.corners().abs_diff_eq(other.corners(), epsilon)
    }
}

impl RelativeEq for Shape {
    fn default_relative_epsilon() -> f64 {
        f64::default_relative_epsilon()
    }

    fn default_max_relative() -> f64 {
        f64::EPSILON
    }

    fn relative_eq(&self, other: &Self, epsilon: f64, max_relative: f64) -> bool {
        self.0.rings == other.0.rings
            && self.corners().relative_eq(other.corners(), epsilon, max_relative)
    }
}
