//! A quick proof that a small ring is simple. Most pieces never need the sweep.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8};
use glam::DVec2;

use super::predicates::side;
use crate::math::Point;

/// Up to here, trying every pair of edges beats the sweep.
pub(super) const MOST_CORNERS: usize = 32;

/// With coordinates scaled into ±1, each is off by about 2⁻²⁴, and each comparison of
/// [`is_clearly_simple`] by under 256 times that, which is half of this.
const MARGIN: f32 = 1.0 / 32768.0;

/// Whether no two edges of a tidy ring with some area meet, except neighbours at their corner.
///
/// Neighbours need no test: if two fold onto each other, an end of one lies on the other, and so
/// does the edge that goes on from there.
pub(super) fn is_simple(ring: &[Point]) -> bool {
    ring.len() == 3
        || dispatch!(Level::new(), simd => is_clearly_simple(simd, ring))
        || is_exactly_simple(ring)
}

/// Tries eight pairs of edges at a time in `f32`, without a branch. `false` proves nothing.
#[inline(always)]
fn is_clearly_simple<S: Simd>(simd: S, ring: &[Point]) -> bool {
    let (count, first) = (ring.len(), ring[0].vector());
    let larger = |a: f64, b: f64| if a > b { a } else { b };
    let size = ring.iter().fold(DVec2::ZERO, |size, corner| {
        let offset = (corner.vector() - first).abs();
        DVec2::new(larger(size.x, offset.x), larger(size.y, offset.y))
    });
    let size = larger(size.x, size.y);
    // Further out, or smaller, and an f64 is too far from the decimal that it stands for.
    if size * 1e7 < larger(first.x.abs(), first.y.abs()) + 1e-290 {
        return false;
    }
    // The ring is repeated, so that a load from any corner wraps around.
    let (mut xs, mut ys, scale) =
        ([0.0_f32; 2 * MOST_CORNERS], [0.0_f32; 2 * MOST_CORNERS], 1.0 / size);
    for (index, corner) in ring.iter().enumerate() {
        let scaled = (corner.vector() - first) * scale;
        for place in [(index + 2 * count).min(2 * MOST_CORNERS - 1), index + count, index] {
            (xs[place % xs.len()], ys[place % ys.len()]) = (scaled.x as f32, scaled.y as f32);
        }
    }
    let load = |values: &[f32], start: usize| f32x8::from_slice(simd, &values[start..start + 8]);
    let mut all_apart = mask32x8::splat(simd, true);
    for one in (0..count).step_by(8) {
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
            let across = (dx * other_dy - dy * other_dx).abs() + MARGIN;
            all_apart &= (dx * gap_y - dy * gap_x).abs().simd_gt(across)
                | (other_dx * gap_y - other_dy * gap_x).abs().simd_gt(across)
                | gap_x.abs().simd_gt(dx.abs() + other_dx.abs() + MARGIN)
                | gap_y.abs().simd_gt(dy.abs() + other_dy.abs() + MARGIN);
        }
    }
    all_apart.all_true()
}

#[cold]
fn is_exactly_simple(ring: &[Point]) -> bool {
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
    use crate::math::Step;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        /// A zigzag on a coarse grid is simple, and one stray corner often makes it only just touch.
        #[test]
        fn the_filter_agrees_with_exact_arithmetic(
            heights in prop::collection::vec(1..4_i64, 2..=MOST_CORNERS - 2),
            (stray, dx, dy) in (0..MOST_CORNERS, -3..4_i64, -3..4_i64),
            size in prop::sample::select(&[1.0, 0.1, 0.007, 3e-9, 7e11]),
            far in prop::sample::select(&[0, 999, 7_654_321]),
        ) {
            let last = heights.len() as i64 - 1;
            let mut corners: Vec<[i64; 2]> = (0..).zip(heights).map(Into::into).chain([[last, 0], [0, 0]]).collect();
            let moved = stray % corners.len();
            corners[moved] = [corners[moved][0] + dx, corners[moved][1] + dy];
            let step = Step::new(size).unwrap();
            let ring: Vec<Point> = corners.iter().map(|[x, y]| step.point([far + x + y, far + 3 * y - x])).collect();
            let (clear, exact) = (dispatch!(Level::new(), simd => is_clearly_simple(simd, &ring)), is_exactly_simple(&ring));
            prop_assert!(clear == exact || (exact && far > 999));
        }
    }
}
