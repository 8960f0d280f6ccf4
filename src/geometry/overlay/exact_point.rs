//! A grid point, or the exact point where two edges cross.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_int::IBig;

use super::edge::{Edge, Node, cross};

#[derive(Clone, Debug)]
pub(super) struct ExactPoint {
    /// The coordinates, rounded down.
    floor: Node,
    fraction: Option<Rc<Fraction>>,
}

/// What rounding down took off each coordinate. They are not both zero.
#[derive(Debug)]
struct Fraction {
    numerators: [IBig; 2],
    denominator: IBig,
    /// Each quotient, to well within [`DOUBT`].
    estimates: [f64; 2],
}

const DOUBT: f64 = 1e-12;

impl From<Node> for ExactPoint {
    #[inline]
    fn from(floor: Node) -> Self {
        Self { floor, fraction: None }
    }
}

impl ExactPoint {
    /// Where two edges cross that do.
    pub(super) fn crossing(one: &Edge, other: &Edge) -> Self {
        let part = IBig::from(other.height(one.from).abs());
        let denominator = IBig::from(cross(one.direction(), other.direction()).abs());
        let [(x, rest_x), (y, rest_y)] = [0, 1].map(|axis| {
            // From the edge's lower end on this axis, so that division rounds down.
            let (start, length) = (one.from[axis].min(one.to[axis]), one.direction()[axis]);
            let along = if length < 0 { &denominator - &part } else { part.clone() } * length.abs();
            (start + i64::try_from(&along / &denominator).unwrap_or(0), along % &denominator)
        });
        let is_whole = rest_x.is_zero() && rest_y.is_zero();
        let estimates =
            [&rest_x, &rest_y].map(|rest| rest.to_f64().value() / denominator.to_f64().value());
        let fraction = Fraction { numerators: [rest_x, rest_y], denominator, estimates };
        Self { floor: [x, y], fraction: (!is_whole).then(|| Rc::new(fraction)) }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.fraction.is_none()
    }

    /// The nearest grid point, with ties toward +∞.
    pub(super) fn nearest(&self) -> Node {
        let Some(rest) = &self.fraction else { return self.floor };
        let rounds_up = |axis: usize| &rest.numerators[axis] * 2_u8 >= rest.denominator;
        [0, 1].map(|axis| self.floor[axis] + i64::from(rounds_up(axis)))
    }

    /// `Greater` if the point is above the line of `edge`.
    #[inline]
    pub(super) fn side_of(&self, edge: &Edge) -> Ordering {
        let (height, [dx, dy]) = (edge.height(self.floor), edge.direction());
        let Some(rest) = self.fraction.as_ref().filter(|_| height.abs() <= edge.span()) else {
            return height.cmp(&0);
        };
        let estimate =
            height as f64 + rest.estimates[1] * dx as f64 - rest.estimates[0] * dy as f64;
        if estimate.abs() > DOUBT * edge.span() as f64 {
            return estimate.total_cmp(&0.0);
        }
        let [x, y] = &rest.numerators;
        (&rest.denominator * height + y * dx).cmp(&(x * dy))
    }

    #[inline]
    fn compare_on(&self, other: &Self, axis: usize) -> Ordering {
        self.floor[axis].cmp(&other.floor[axis]).then_with(|| {
            match (&self.fraction, &other.fraction) {
                (None, None) => Ordering::Equal,
                (Some(own), None) => own.numerators[axis].cmp(&IBig::ZERO),
                (None, Some(others)) => IBig::ZERO.cmp(&others.numerators[axis]),
                (Some(own), Some(others))
                    if (own.estimates[axis] - others.estimates[axis]).abs() > DOUBT =>
                {
                    own.estimates[axis].total_cmp(&others.estimates[axis])
                }
                (Some(own), Some(others)) => (&own.numerators[axis] * &others.denominator)
                    .cmp(&(&others.numerators[axis] * &own.denominator)),
            }
        })
    }
}

impl Ord for ExactPoint {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare_on(other, 0).then_with(|| self.compare_on(other, 1))
    }
}

order_by_cmp!(ExactPoint);
