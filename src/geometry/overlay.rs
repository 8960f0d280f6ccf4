//! The one door to i_overlay, which rebuilds valid rings from whole-number contours.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;

use super::rings::Rings;
use super::shape::Shape;
use crate::math::{Point, Step};

/// The region that the contours wind around a positive number of times.
///
/// Outer rings come out with a positive area and holes with a negative one. Rings start at their
/// corner with the smallest y, then x, and are ordered by it.
pub(super) fn fill<C: Iterator<Item = [i64; 2]>>(
    contours: impl Iterator<Item = C>,
    corner_count: usize,
    to_point: impl Fn([i64; 2]) -> Point,
) -> Rings {
    // Without the OGC option, a ring may touch itself.
    let mut overlay =
        Overlay::<i64>::new_custom(corner_count, IntOverlayOptions::ogc(), Solver::AUTO);
    for contour in contours {
        overlay.add_path_iter(contour.map(|[x, y]| IntPoint::new(x, y)), ShapeType::Subject);
    }
    let mut parts = overlay.overlay(OverlayRule::Subject, FillRule::Positive);

    let reading_order = |point: &IntPoint<i64>| (point.y, point.x);
    let ring_order =
        |ring: &Vec<IntPoint<i64>>| [0, 1].map(|index| ring.get(index).map(reading_order));
    for part in &mut parts {
        for ring in part.iter_mut() {
            let first = (0..ring.len()).min_by_key(|&index| reading_order(&ring[index]));
            ring.rotate_left(first.unwrap_or(0));
        }
        if let Some((_, holes)) = part.split_first_mut() {
            holes.sort_by_key(ring_order);
        }
    }
    parts.sort_by_key(|part| part.first().map(ring_order));

    let mut rings = Rings::default();
    for (index, ring) in parts.iter().flat_map(|part| part.iter().enumerate()) {
        rings.push(ring.iter().map(|point| to_point([point.x, point.y])), index > 0);
    }
    rings.tidy();
    rings
}

/// The union of upright rectangles, each given as its smallest and largest corner in steps.
pub(crate) fn fill_rectangles(rectangles: &[[[i64; 2]; 2]], step: Step) -> Shape {
    let contours = rectangles
        .iter()
        .map(|&[min, max]| [min, [max[0], min[1]], max, [min[0], max[1]]].into_iter());
    Shape(fill(contours, rectangles.len() * 4, |corner| step.point(corner)))
}
