//! Exact tests on the decimals that points stand for.
//!
//! Comparing two coordinates as `f64` is already exact. Only products need care.

use std::cmp::Ordering;

use crate::math::decimal::{Decimal, difference};
use crate::math::{Point, ROUNDOFF, Step};

/// Which side of the line from `a` to `b` holds `c`: `Greater` is the side that +y is of +x.
#[inline]
pub(crate) fn side(a: Point, b: Point, c: Point) -> Ordering {
    let (along, toward) = (b.vector() - a.vector(), c.vector() - a.vector());
    let cross = along.perp_dot(toward);
    let spread = (along.abs() + toward.abs()).element_sum();
    // Each difference is off by at most 4 roundoffs of the largest coordinate.
    let slack = 16.0 * ROUNDOFF * (a.magnitude() + spread);
    if cross.abs() > slack * (spread + slack) + f64::MIN_POSITIVE {
        return cross.total_cmp(&0.0);
    }
    let both_products_vanish =
        (along.x == 0.0 || toward.y == 0.0) && (along.y == 0.0 || toward.x == 0.0);
    if both_products_vanish || b == c {
        Ordering::Equal
    } else if spread < f64::from(1 << 26) && [a, b, c].iter().all(|&p| Step::ONE.holds(p)) {
        (cross + 0.0).total_cmp(&0.0)
    } else {
        exact_cross(a, b, c).sign()
    }
}

#[cold]
fn exact_cross(a: Point, b: Point, c: Point) -> Decimal {
    &(&difference(b.x, a.x) * &difference(c.y, a.y))
        - &(&difference(b.y, a.y) * &difference(c.x, a.x))
}

/// Whether two edges cross at a point that is an end of neither.
#[inline]
pub(super) fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let opposite = |one: Ordering, other: Ordering| one as i8 * other as i8 == -1;
    opposite(side(a, b, c), side(a, b, d)) && opposite(side(c, d, a), side(c, d, b))
}

/// Twice the area of a ring, positive when it winds from +x toward +y.
pub(super) fn double_area(ring: &[Point]) -> Decimal {
    let edges = ring.windows(2).skip(1);
    if ring.iter().all(|&corner| Step::ONE.holds(corner)) {
        let from_first = |corner: Point| {
            [corner.x - ring[0].x, corner.y - ring[0].y].map(|own| i128::from(own as i64))
        };
        let cross = |[[a, b], [c, d]]: [[i128; 2]; 2]| a * d - b * c;
        return Decimal::new(
            edges.map(|edge| cross([edge[0], edge[1]].map(from_first))).sum::<i128>(),
            0,
        );
    }
    edges.fold(Decimal::ZERO, |sum, edge| &sum + &exact_cross(ring[0], edge[0], edge[1]))
}

/// The sign of [`double_area`].
pub(super) fn winding(ring: &[Point]) -> Ordering {
    let Some(&first) = ring.first() else { return Ordering::Equal };
    let (mut area, mut spread) = (0.0, 0.0);
    for edge in ring.windows(2) {
        let (from, to) = (edge[0].vector() - first.vector(), edge[1].vector() - first.vector());
        area += from.perp_dot(to);
        let size = to.abs().element_sum();
        spread = if size > spread { size } else { spread };
    }
    // As in `side`, for each term; and each addition rounds a sum of up to `count` terms.
    let count = ring.len() as f64;
    let slack = 32.0 * ROUNDOFF * (first.magnitude() + spread * count);
    if area.abs() > count * slack * (spread + slack) + f64::MIN_POSITIVE {
        area.total_cmp(&0.0)
    } else {
        double_area(ring).sign()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_lie_on_the_edges_that_they_were_typed_on() {
        let (a, b) = (Point::new(0.0, 0.0), Point::new(0.3, 0.9));
        assert_eq!(side(a, b, Point::new(0.1, 0.3)), Ordering::Equal);
        assert_eq!(side(a, b, Point::new(0.1, 0.3_f64.next_up())), Ordering::Greater);
        assert_eq!(side(a, b, Point::new(0.1, 0.3_f64.next_down())), Ordering::Less);
    }

    #[test]
    fn products_beyond_53_bits_and_below_the_smallest_float_are_exact() {
        // Consecutive Fibonacci numbers: the cross product is 1.
        let (b, c) =
            (Point::new(701_408_733.0, 433_494_437.0), Point::new(1_134_903_170.0, 701_408_733.0));
        assert_eq!(side(Point::default(), c, b), Ordering::Greater);
        let tiny = [Point::default(), Point::new(1e-200, 0.0), Point::new(0.0, 1e-200)];
        assert_eq!(
            (side(tiny[0], tiny[1], tiny[2]), winding(&tiny)),
            (Ordering::Greater, Ordering::Greater)
        );
    }
}
