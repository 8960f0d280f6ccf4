//! A quick proof that a small ring is simple. Most pieces never need the sweep.

use std::cmp::Ordering;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8};
use glam::DVec2;

use super::predicates::side;
use crate::math::Point;

/// Up to here, trying every pair of edges beats the sweep.
pub(super) const MOST_CORNERS: usize = 32;

/// In units of the ring's size, a coordinate in `f32` is off by about 2⁻²⁴, and each comparison
/// below by under 256 times that, which is half of this.
const MARGIN: f64 = 1.0 / 32768.0;

/// The winding of a small ring, if it is simple beyond doubt and repeats no corner.
///
/// `None` proves nothing. Coordinates must be finite.
#[inline]
pub(super) fn clear_winding(ring: &[Point]) -> Option<Ordering> {
    (3..=MOST_CORNERS)
        .contains(&ring.len())
        .then(|| dispatch!(Level::new(), simd => filter(simd, ring)))?
}

/// Tries eight pairs of edges at a time in `f32`, without a branch.
#[inline(always)]
fn filter<S: Simd>(simd: S, ring: &[Point]) -> Option<Ordering> {
    let (count, first) = (ring.len().min(MOST_CORNERS), ring[0].vector());
    let larger = |a: f64, b: f64| if a > b { a } else { b };
    // The ring is there twice, so that a load from any corner wraps around.
    let (mut xs, mut ys) = ([0.0_f32; 2 * MOST_CORNERS], [0.0_f32; 2 * MOST_CORNERS]);
    let (mut area, mut reach, mut last) = (0.0, DVec2::ZERO, DVec2::ZERO);
    for index in 1..count {
        let offset = ring[index].vector() - first;
        area += last.perp_dot(offset);
        (reach, last) =
            (DVec2::new(larger(reach.x, offset.x.abs()), larger(reach.y, offset.y.abs())), offset);
        (xs[index], ys[index]) = (offset.x as f32, offset.y as f32);
        (xs[index + count], ys[index + count]) = (offset.x as f32, offset.y as f32);
    }
    let size = larger(reach.x, reach.y);
    // Further out, an f64 is too far from the decimal that it stands for.
    let is_near = larger(first.x.abs(), first.y.abs()) <= size * 1e7;
    if !(is_near && (1e-12..1e12).contains(&size) && area.abs() > MARGIN * size * size) {
        return None;
    }
    let (length_margin, area_margin) = ((MARGIN * size) as f32, (MARGIN * size * size) as f32);
    let load = |values: &[f32], start: usize| f32x8::from_slice(simd, &values[start..start + 8]);
    let mut all_apart = mask32x8::splat(simd, true);
    for block in 0..count.div_ceil(8) {
        let one = (8 * block).min(count.saturating_sub(8));
        let (x, y) = (load(&xs, one), load(&ys, one));
        let (dx, dy) = (load(&xs, one + 1) - x, load(&ys, one + 1) - y);
        for other in one + 2..one + count / 2 + 1 {
            let (other_x, other_y) = (load(&xs, other), load(&ys, other));
            let (other_dx, other_dy) =
                (load(&xs, other + 1) - other_x, load(&ys, other + 1) - other_y);
            let (to_x, to_y) = (other_x - x, other_y - y);
            // From middle to middle, doubled. Two edges are apart if that outreaches both along
            // some direction: across either edge, or along an axis for edges in one line.
            let (gap_x, gap_y) = (to_x + to_x + other_dx - dx, to_y + to_y + other_dy - dy);
            let across = (dx * other_dy - dy * other_dx).abs() + area_margin;
            all_apart &= (dx * gap_y - dy * gap_x).abs().simd_gt(across)
                | (other_dx * gap_y - other_dy * gap_x).abs().simd_gt(across)
                | gap_x.abs().simd_gt(dx.abs() + other_dx.abs() + length_margin)
                | gap_y.abs().simd_gt(dy.abs() + other_dy.abs() + length_margin);
        }
    }
    let in_use = (1 << count.min(8)) - 1;
    (all_apart.to_bitmask() & in_use == in_use).then(|| area.total_cmp(&0.0))
}

/// Whether no two edges of a tidy ring with some area meet, except neighbours at their corner.
///
/// Neighbours need no test: if two fold onto each other, an end of one lies on the other, and so
/// does the edge that goes on from there.
pub(super) fn is_simple(ring: &[Point]) -> bool {
    let count = ring.len();
    let edge = |index: usize| [ring[index], ring[(index + 1) % count]];
    (2..count).all(|one| {
        (usize::from(one + 1 == count)..one - 1).all(|other| !meet(edge(one), edge(other)))
    })
}

/// Whether two edges share a point.
fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let reaches = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        a.vector().min(b.vector()).cmple(c.vector().max(d.vector())).all()
    };
    let straddles = |a, b, c, d| side(a, b, c) as i8 * side(a, b, d) as i8 <= 0;
    reaches([a, b], [c, d])
        && reaches([c, d], [a, b])
        && straddles(a, b, c, d)
        && straddles(c, d, a, b)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::geometry::predicates::winding;
    use crate::math::Step;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        /// A zigzag on a coarse grid is simple, and one stray corner often makes it only just touch.
        #[test]
        fn the_filter_agrees_with_exact_arithmetic(
            heights in prop::collection::vec(1..4_i64, 2..=MOST_CORNERS - 2),
            (stray, dx, dy) in (0..MOST_CORNERS, -3..4_i64, -3..4_i64),
            size in prop::sample::select(&[1.0, 0.1, 0.007, 3e-9, 7e9, 7e11]),
            far in prop::sample::select(&[0, 999, 7_654_321]),
        ) {
            let last = heights.len() as i64 - 1;
            let mut corners: Vec<[i64; 2]> = (0..).zip(heights).map(Into::into).chain([[last, 0], [0, 0]]).collect();
            let moved = stray % corners.len();
            corners[moved] = [corners[moved][0] + dx, corners[moved][1] + dy];
            let step = Step::new(size).unwrap();
            let ring: Vec<Point> = corners.iter().map(|[x, y]| step.point([far + x + y, far + 3 * y - x])).collect();
            let (clear, exact) = (clear_winding(&ring), is_simple(&ring).then(|| winding(&ring)));
            let is_out_of_range = far > 999 || size > 1e10;
            prop_assert!(clear == exact || (clear.is_none() && is_out_of_range));
        }
    }
}
