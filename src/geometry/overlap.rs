//! Whether two regions share area: exactly, and without building their intersection.

use super::predicates::{cross, side};
use super::shape::Shape;
use crate::math::{Bounds, Point};

/// The edges around a region, each with its filled side where +y is of +x. Parts may overlap.
pub(crate) trait Edges: Iterator<Item = [Point; 2]> {}

impl<T: Iterator<Item = [Point; 2]>> Edges for T {}

impl Shape {
    /// Whether the two share any area. Touching is not overlapping, and the test is exact.
    ///
    /// Its time grows with the product of the numbers of corners, unless their boxes are apart.
    ///
    /// ```
    /// use polyturn::Shape;
    ///
    /// let ramp = Shape::new([[0.0, 0.0], [0.3, 0.9], [0.0, 0.9]])?;
    /// assert!(!ramp.overlaps(&Shape::new([[0.1, 0.3], [1.0, 0.0], [1.0, 1.0]])?));
    /// assert!(ramp.overlaps(&Shape::new([[0.1, 0.31], [1.0, 0.0], [1.0, 1.0]])?));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn overlaps(&self, other: &Self) -> bool {
        share_area(|| self.edges(), || other.edges())
    }

    pub(crate) fn edges(&self) -> impl Edges {
        self.rings().flat_map(|(ring, fills_left)| ring_edges(ring, fills_left))
    }
}

pub(crate) fn ring_edges(ring: impl AsRef<[Point]>, fills_left: bool) -> impl Edges {
    let count = ring.as_ref().len();
    (0..count).map(move |index| {
        let [from, to] = [index, (index + 1) % count].map(|index| ring.as_ref()[index]);
        if fills_left { [from, to] } else { [to, from] }
    })
}

/// Whether two regions overlap. Each is a function, as its edges are walked many times.
pub(crate) fn share_area<A: Edges, B: Edges>(one: impl Fn() -> A, other: impl Fn() -> B) -> bool {
    // Shared area has a border, which runs along an edge of one of the two.
    borders_area_in(one(), &other) || borders_area_in(other(), &one)
}

/// Whether the filled side of some stretch of `edges` lies in `region`.
fn borders_area_in<R: Edges>(edges: impl Edges, region: &impl Fn() -> R) -> bool {
    let Some(bounds) = Bounds::around(region().map(|[from, _]| from)) else { return false };
    let mut near = edges.filter(|&edge| boxes_meet(edge, [bounds.min(), bounds.max()]));
    near.any(|edge @ [from, to]| {
        // Unless it crosses an edge, it can only enter where it starts or passes a corner.
        let passes = |corner: Point| {
            corner != to && boxes_meet(edge, [corner; 2]) && side(from, to, corner).is_eq()
        };
        is_filled_beside(edge, from, region())
            || region().filter(|&other| boxes_meet(edge, other)).any(|other @ [corner, _]| {
                cross(edge, other) || passes(corner) && is_filled_beside(edge, corner, region())
            })
    })
}

/// Whether `region` holds the points on the filled side of `edge` just after `start`, which is on
/// it. This is the winding number, counted along a ray that runs just beside the edge.
fn is_filled_beside([from, to]: [Point; 2], start: Point, region: impl Edges) -> bool {
    let is_beside = |corner| side(from, to, corner).is_gt();
    let crossings = region.map(|[a, b]| match (is_beside(a), is_beside(b)) {
        (false, true) => i32::from(side(a, b, start).is_gt()),
        (true, false) => -i32::from(side(b, a, start).is_gt()),
        _ => 0,
    });
    crossings.sum::<i32>() != 0
}

/// Whether two boxes, each given by opposite corners, have a point in common.
fn boxes_meet(one: [Point; 2], other: [Point; 2]) -> bool {
    let ([a, b], [c, d]) = (one.map(Point::vector), other.map(Point::vector));
    a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all()
}
