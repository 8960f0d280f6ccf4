//! Rebuilds valid rings from any closed contours on a whole-number grid.
//!
//! One exact sweep finds the boundary of the filled region. Where that has a corner between grid
//! points, the corner is rounded and the sweep runs again, because rounding can make new crossings.

mod ahead;
mod boundary;
mod collinear;
mod edge;
mod exact_point;
mod front;
mod sweep;

use super::rings::Rings;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::Point;
use edge::{Edge, Node};

/// Each sweep has far fewer crossings than the last, so even a million need only a handful.
const MOST_SWEEPS: i128 = 64;

/// The region that the contours wind around a positive number of times.
///
/// Outer rings come out with a positive area and holes with a negative one. Rings start at their
/// corner with the smallest y, then x, and are ordered by it. Coordinates must be within ±2⁶⁰.
pub(super) fn fill<C: Iterator<Item = Node> + Clone>(
    contours: impl Iterator<Item = C>,
    to_point: impl Fn(Node) -> Point,
) -> Result<Rings> {
    let sides = contours.flat_map(|contour| contour.clone().zip(contour.cycle().skip(1)));
    let mut edges: Vec<Edge> = sides.filter_map(|(from, to)| Edge::new(from, to)).collect();
    let mut crossings_left = limits::CROSSINGS;
    for slack in 1..=MOST_SWEEPS {
        let boundary =
            sweep::boundary(edges, slack, &mut crossings_left).ok_or_else(too_tangled)?;
        if boundary.is_exact {
            return Ok(boundary.rings(to_point));
        }
        edges = boundary.edges();
    }
    Err(too_tangled())
}

fn too_tangled() -> Error {
    Error::limit("repairing the outline is past the limit of 1,000,000 crossings of edges")
}

#[cfg(test)]
mod tests {
    use geo::{Area, BooleanOps, Validation};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::geometry::shape::Shape;
    use crate::math::Step;

    fn filled(contours: &[Vec<Node>]) -> geo::MultiPolygon {
        let rings = fill(contours.iter().map(|contour| contour.iter().copied()), |node| {
            Step::ONE.point(node)
        });
        let line = |ring: &[Point]| ring.iter().map(|corner| (corner.x, corner.y)).collect();
        let shape = Shape(rings.unwrap());
        shape
            .parts()
            .map(|part| geo::Polygon::new(line(part.corners()), part.holes().map(line).collect()))
            .collect()
    }

    /// Bars of slopes 1 and -1, whose long sides cross in 4 · count² points, none on the grid.
    fn lattice(count: i64) -> Result<Rings> {
        let reach = 8 * count;
        let bar = |y: i64, slope: i64| {
            let (left, right) = (y - slope * reach, y + slope * reach);
            [[-reach, left], [reach, right], [reach, right + 2], [-reach, left + 2]].into_iter()
        };
        let bars = (0..count).flat_map(|index| [bar(4 * index, 1), bar(4 * index + 1, -1)]);
        fill(bars, |node| Step::ONE.point(node))
    }

    #[test]
    fn a_repair_past_the_limit_on_crossings_is_refused() {
        assert!(lattice(20).is_ok());
        let error = lattice(501).err().unwrap();
        assert_eq!(error.kind(), crate::error::ErrorKind::Limit);
        assert!(error.to_string().contains("1,000,000 crossings"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        /// On so few points, edges overlap, touch and cross in every way.
        #[test]
        fn any_scribble_gives_valid_rings(contours in prop::collection::vec(prop::collection::vec([0..9_i64, 0..9_i64], 3..14), 1..4)) {
            prop_assert_eq!(filled(&contours).validation_errors(), []);
        }

        /// The grid is so fine here that rounding a crossing moves next to no area.
        #[test]
        fn triangles_fill_what_their_union_does(triangles in prop::collection::vec([[0..6_i64, 0..6], [0..6, 0..6], [0..6, 0..6]], 1..7)) {
            let (mut contours, mut union) = (Vec::new(), geo::MultiPolygon::empty());
            for mut corners in triangles.into_iter().map(|each| each.map(|node| node.map(|part| part * 1_000_003))) {
                if edge::cross(edge::between(corners[0], corners[1]), edge::between(corners[0], corners[2])) < 0 {
                    corners.reverse();
                }
                union = union.union(&geo::Triangle::from(corners.map(|node| node.map(|part| part as f64))).to_polygon());
                contours.push(corners.to_vec());
            }
            prop_assert!(filled(&contours).xor(&union).unsigned_area() < 1e8);
        }
    }
}
