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
    numerators: [i128; 2],
    denominator: i128,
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
        let part = other.height(one.from).abs();
        let denominator = cross(one.direction(), other.direction()).abs();
        let [(x, rest_x), (y, rest_y)] = [0, 1].map(|axis| {
            // From the edge's lower end on this axis, so that division rounds down.
            let (start, length) = (one.from[axis].min(one.to[axis]), one.direction()[axis]);
            let part = if length < 0 { denominator - part } else { part };
            let (along, rest) = share(length.abs(), part, denominator);
            (start + along, rest)
        });
        let is_whole = rest_x == 0 && rest_y == 0;
        let estimates = [rest_x, rest_y].map(|rest| rest as f64 / denominator as f64);
        let fraction = Fraction { numerators: [rest_x, rest_y], denominator, estimates };
        Self { floor: [x, y], fraction: (!is_whole).then(|| Rc::new(fraction)) }
    }

    /// The x coordinate, rounded down.
    pub(super) fn column(&self) -> i64 {
        self.floor[0]
    }

    pub(super) fn is_whole(&self) -> bool {
        self.fraction.is_none()
    }

    /// The nearest grid point, with ties toward +∞.
    pub(super) fn nearest(&self) -> Node {
        let Some(rest) = &self.fraction else { return self.floor };
        let rounds_up = |axis: usize| rest.numerators[axis] * 2 >= rest.denominator;
        [0, 1].map(|axis| self.floor[axis] + i64::from(rounds_up(axis)))
    }

    /// `Greater` if the point is above the line of `edge`.
    #[inline]
    pub(super) fn side_of(&self, edge: &Edge) -> Ordering {
        let (height, [dx, dy]) = (edge.height(self.floor), edge.direction());
        let Some(rest) = self.fraction.as_ref().filter(|_| height.abs() <= edge.span()) else {
            return height.cmp(&0);
        };
        // Both fit in 64 bits here, and from there they convert in one instruction.
        let [rough_height, span] = [height, edge.span()].map(|value| value as i64 as f64);
        let estimate = rough_height + rest.estimates[1] * dx as f64 - rest.estimates[0] * dy as f64;
        if estimate.abs() > DOUBT * span {
            return estimate.total_cmp(&0.0);
        }
        let [x, y] = rest.numerators;
        sign_of_sum([[rest.denominator, height], [y, dx.into()], [-x, dy.into()]])
    }

    #[inline]
    fn compare_on(&self, other: &Self, axis: usize) -> Ordering {
        self.floor[axis].cmp(&other.floor[axis]).then_with(|| {
            match (&self.fraction, &other.fraction) {
                (None, None) => Ordering::Equal,
                (Some(own), None) => own.numerators[axis].cmp(&0),
                (None, Some(others)) => 0.cmp(&others.numerators[axis]),
                (Some(own), Some(others))
                    if (own.estimates[axis] - others.estimates[axis]).abs() > DOUBT =>
                {
                    own.estimates[axis].total_cmp(&others.estimates[axis])
                }
                (Some(own), Some(others)) => sign_of_sum([
                    [own.numerators[axis], others.denominator],
                    [-others.numerators[axis], own.denominator],
                ]),
            }
        })
    }
}

/// `length · part / whole` and the remainder, for a `part` that is at most `whole`.
fn share(length: i64, part: i128, whole: i128) -> (i64, i128) {
    if let Some(product) = part.checked_mul(length.into()) {
        return ((product / whole) as i64, product % whole);
    }
    let product = IBig::from(part) * length;
    (i64::try_from(&product / whole).unwrap_or(0), product % whole)
}

/// The sign of a sum of products. Big integers are slow, and seldom needed.
fn sign_of_sum<const N: usize>(products: [[i128; 2]; N]) -> Ordering {
    match products.iter().try_fold(0_i128, |sum, &[a, b]| sum.checked_add(a.checked_mul(b)?)) {
        Some(sum) => sum.cmp(&0),
        None => products.iter().map(|&[a, b]| IBig::from(a) * b).sum::<IBig>().cmp(&IBig::ZERO),
    }
}

impl Ord for ExactPoint {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare_on(other, 0).then_with(|| self.compare_on(other, 1))
    }
}

order_by_cmp!(ExactPoint);
