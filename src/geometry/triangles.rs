//! Triangles for one valid polygon: earcut's if they can be proved right, or else those of a sweep.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::predicates::side;
use super::rings::Rings;
use super::sweep::Segment;
use crate::math::Point;

/// Indices of corners, winding from +x toward +y.
type Triangle = [u32; 3];

pub(super) fn triangles(part: &Rings) -> Vec<Triangle> {
    let clipped = clip_ears(part);
    if tile(part, &clipped) { clipped } else { sweep(part) }
}

/// Earcut makes fewer slivers than the sweep, but rounds, and errs where holes line up.
fn clip_ears(part: &Rings) -> Vec<Triangle> {
    let holes: Vec<u32> = part.rings[1..].iter().map(|hole| hole.range().start as u32).collect();
    // Differences from a corner keep their digits, however far out the shape lies.
    let points = part.points.iter().map(|corner| <[f64; 2]>::from(corner.minus(part.points[0])));
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::<f64>::new().earcut(points, &holes, &mut indices);
    let wound = |&[a, b, c]: &Triangle| match winding(part, [a, b, c]) {
        Ordering::Greater => Some([a, b, c]),
        Ordering::Less => Some([a, c, b]),
        Ordering::Equal => None,
    };
    indices.as_chunks().0.iter().filter_map(wound).collect()
}

fn winding(part: &Rings, triangle: Triangle) -> Ordering {
    let [a, b, c] = triangle.map(|index| part.points[index as usize]);
    side(a, b, c)
}

/// The two corners of each edge, with the filled side to its left.
fn edges(part: &Rings) -> impl Iterator<Item = [u32; 2]> {
    part.rings.iter().flat_map(|ring| {
        let edges = ring.range().zip(ring.range().cycle().skip(1));
        edges.map(|(a, b)| if ring.fills_left() { [a, b] } else { [b, a] }.map(|own| own as u32))
    })
}

/// Whether `triangles` cover each point of `part` once, and no other. That is so if their sides
/// and its reversed edges cancel: on each line, as many of them leave a point as reach it.
fn tile(part: &Rings, triangles: &[Triangle]) -> bool {
    let sides = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let all = sides.chain(edges(part).map(|[a, b]| [b, a]));
    let mut ends: Vec<([u32; 2], i32)> =
        all.flat_map(|[a, b]| [([a, b], 1), ([b, a], -1)]).collect();
    let by_line = |one: &([u32; 2], i32), other: &([u32; 2], i32)| {
        let [[at, a], [other_at, b]] =
            [one.0, other.0].map(|end| end.map(|index| part.points[index as usize]));
        at.order(&other_at).then_with(|| match at.order(&a) == at.order(&b) {
            true => side(at, a, b),
            false => side(at, b, a),
        })
    };
    ends.sort_unstable_by(by_line);
    let mut lines = ends.chunk_by(|one, other| by_line(one, other).is_eq());
    lines.all(|line| line.iter().map(|end| end.1).sum::<i32>() == 0)
}

/// Where the triangles between two edges end so far: the corners from the start of the lower edge
/// to the latest one, and those from the start of the upper edge to the same.
type Front = [Vec<u32>; 2];

/// Joins each corner, from left to right, to all of the front that it sees. O(n log n), and exact.
fn sweep(part: &Rings) -> Vec<Triangle> {
    let point = |index: u32| part.points[index as usize];
    let mut ends: Vec<(u32, Point)> =
        edges(part).flat_map(|[a, b]| [(a, point(b)), (b, point(a))]).collect();
    ends.sort_unstable_by(|a, b| point(a.0).order(&point(b.0)).then(a.0.cmp(&b.0)));
    // An edge has a front if the region above it is filled.
    let (mut active, mut all) = (BTreeMap::<Segment, Option<Front>>::new(), Vec::new());
    for here in ends.chunk_by(|a, b| point(a.0) == point(b.0)) {
        let (corner, at) = (here[0].0, point(here[0].0));
        let mut advance = |[mut low, mut high]: Front| {
            for (chain, is_low) in [(&mut low, true), (&mut high, false)] {
                while let [.., a, b] = chain[..]
                    && let triangle = if is_low { [b, a, corner] } else { [a, b, corner] }
                    && winding(part, triangle).is_gt()
                {
                    all.push(triangle);
                    chain.pop();
                }
                chain.push(corner);
            }
            [low, high]
        };

        let key = Segment { from: at, to: at, id: 0 };
        let is_here = |edge: &Segment| side(edge.from, edge.to, at).is_eq();
        let arriving: Vec<Segment> =
            active.range(key..).map(|each| *each.0).take_while(is_here).collect();
        let below = active.range_mut(..key).next_back().and_then(|each| each.1.take());
        let (low, mut high) = below.map(&mut advance).map(|[low, high]| (low, high)).unzip();
        for edge in &arriving {
            high = active.remove(edge).flatten().map(&mut advance).map(|[_, high]| high);
        }

        // An edge that a corner touches is cut there.
        let ahead = here.iter().map(|end| end.1).chain(arriving.iter().map(|edge| edge.to));
        let mut leaving: Vec<Segment> = ahead
            .filter(|to| at.order(to).is_lt())
            .map(|to| Segment { to, id: 1, ..key })
            .collect();
        leaving.sort_unstable();
        let mut is_filled = low.is_some();
        if let Some((low, (_, front))) = low.zip(active.range_mut(..key).next_back()) {
            let high = high.take_if(|_| leaving.is_empty());
            *front = Some([low, high.unwrap_or_else(|| vec![corner])]);
        }
        for (index, &edge) in leaving.iter().enumerate() {
            is_filled = !is_filled;
            let high = high.take_if(|_| index + 1 == leaving.len());
            let front = || [vec![corner], high.unwrap_or_else(|| vec![corner])];
            active.insert(edge, is_filled.then(front));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use geo::{Area, Intersects};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::geometry::Shape;

    #[test]
    fn the_right_area_is_no_proof() {
        let square = Shape::new([[0, 0], [1, 0], [1, 1], [0, 1]]).unwrap().0;
        assert!(tile(&square, &[[0, 1, 2], [0, 2, 3]]));
        assert!(!tile(&square, &[[0, 1, 2], [0, 1, 3]]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        /// On so few points, corners line up and touch edges in every way.
        #[test]
        fn the_sweep_fills_any_polygon(loops in prop::collection::vec(prop::collection::vec([0..12_i64, 0..12_i64], 3..7), 1..5)) {
            let yard = vec![[0, 0], [11, 0], [11, 11], [0, 11]];
            for part in Shape::from_loops(&[loops, vec![yard]].concat()).unwrap().0.parts() {
                let line = |ring: usize| part.corners(ring).iter().map(|own| (own.x, own.y)).collect();
                let polygon = geo::Polygon::new(line(0), (1..part.rings.len()).map(line).collect());
                let (all, mut area) = (sweep(&part), 0.0);
                for triangle in &all {
                    let [a, b, c] = triangle.map(|index| geo::Coord::from(<[f64; 2]>::from(part.points[index as usize])));
                    prop_assert!(polygon.intersects(&((a + b + c) / 3.0)));
                    area += geo::Polygon::new(vec![a, b, c].into(), Vec::new()).signed_area();
                }
                prop_assert_eq!(area, polygon.unsigned_area());
                prop_assert!(tile(&part, &all));
            }
        }
    }
}
