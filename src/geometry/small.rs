//! A quick proof that a small ring is simple. Most pieces never need the sweep.

use super::predicates::side;
use crate::math::Point;

/// Up to here, trying every pair of edges beats the sweep.
pub(super) const MOST_CORNERS: usize = 32;

/// Whether no two edges of a tidy ring with some area meet, except neighbours at their corner.
///
/// Neighbours need no test: if two fold onto each other, an end of one lies on the other, and so
/// does the edge that goes on from there.
pub(super) fn is_simple(ring: &[Point]) -> bool {
    let count = ring.len();
    let edge = |index: usize| [ring[index], ring[if index + 1 == count { 0 } else { index + 1 }]];
    let mut boxes = [[0.0; MOST_CORNERS]; 4];
    for index in 0..count {
        let [from, to] = edge(index).map(Point::vector);
        let (min, max) = (from.min(to), from.max(to));
        [boxes[0][index], boxes[1][index], boxes[2][index], boxes[3][index]] =
            [min.x, min.y, max.x, max.y];
    }
    let [left, top, right, bottom] = &boxes;
    (2..count).all(|one| {
        (usize::from(one + 1 == count)..one - 1).all(|other| {
            let boxes_meet = (left[one] <= right[other])
                & (left[other] <= right[one])
                & (top[one] <= bottom[other])
                & (top[other] <= bottom[one]);
            !(boxes_meet && meet(edge(one), edge(other)))
        })
    })
}

/// Whether two edges share a point, given that their boxes do.
fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let straddles = |a, b, c, d| side(a, b, c) as i8 * side(a, b, d) as i8 <= 0;
    straddles(a, b, c, d) && straddles(c, d, a, b)
}
