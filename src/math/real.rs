//! Exact decisions about the irrational coordinates of turned points.

use std::cell::RefCell;
use std::cmp::Ordering;

use dashu_int::IBig;

use super::angle::Rest;
use super::decimal::Decimal;

/// The relative error of one `f64` operation.
pub(crate) const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// `plain + cos · cos θ + sin · sin θ`, where θ is the [`Rest`] of an angle.
#[derive(Clone, Debug)]
pub(crate) struct Real {
    pub(super) plain: Decimal,
    pub(super) cos: Decimal,
    pub(super) sin: Decimal,
    pub(super) angle: Rest,
}

impl Real {
    pub(crate) fn minus(mut self, amount: &Decimal) -> Self {
        self.plain = &self.plain - amount;
        self
    }

    /// `a · self − b · other`, for two values of the same angle.
    pub(crate) fn cross(&self, a: &Decimal, other: &Self, b: &Decimal) -> Self {
        let part = |own: &Decimal, others: &Decimal| &(own * a) - &(others * b);
        Self {
            plain: part(&self.plain, &other.plain),
            cos: part(&self.cos, &other.cos),
            sin: part(&self.sin, &other.sin),
            angle: self.angle,
        }
    }

    /// How the value compares with zero.
    pub(crate) fn sign(&self) -> Ordering {
        self.rational().map_or_else(|| self.irrational_sign(), |value| value.sign())
    }

    /// The value, in the only cases where it is rational. `docs/rotation.md` has the proof.
    pub(super) fn rational(&self) -> Option<Decimal> {
        let Self { plain, cos, sin, angle } = self;
        let signed_sin = || if angle.digits < 0 { -sin.clone() } else { sin.clone() };
        match (angle.digits.abs(), angle.exponent) {
            (0, _) => Some(plain + cos),
            (3, 1) if cos.is_zero() => Some(plain + &signed_sin().half()),
            (45, 0) if (cos + &signed_sin()).is_zero() => Some(plain.clone()),
            _ => (cos.is_zero() && sin.is_zero()).then(|| plain.clone()),
        }
    }

    /// An irrational value is not zero, so doubling the precision must settle its sign.
    #[cold]
    fn irrational_sign(&self) -> Ordering {
        let parts = [&self.plain, &self.cos, &self.sin];
        let exponent = parts.iter().map(|part| part.exponent()).min().unwrap_or(0);
        let [plain, a, b] = parts.map(|part| part.digits_at(exponent));
        let doubt = (a.signum() * &a + b.signum() * &b) * 2_u8;
        let mut level = 0;
        loop {
            let value = with_cos_sin(self.angle, level, |cos, sin| {
                (&plain << bits_at(level)) + &a * cos + &b * sin
            });
            if value.signum() * &value > doubt {
                return value.cmp(&IBig::ZERO);
            }
            level += 1;
        }
    }
}

fn bits_at(level: usize) -> usize {
    128 << level
}

/// Calls `use_them` with the cosine and sine times `2^bits_at(level)`, each right to within 2.
fn with_cos_sin<T>(angle: Rest, level: usize, use_them: impl FnOnce(&IBig, &IBig) -> T) -> T {
    type Levels = Vec<(IBig, IBig)>;
    thread_local! {
        /// Near ties come in runs at one angle, and the series cost far more than a decision.
        static LAST: RefCell<(Option<Rest>, Levels)> = const { RefCell::new((None, Vec::new())) };
    }
    LAST.with_borrow_mut(|(known, levels)| {
        if known.replace(angle) != Some(angle) {
            levels.clear();
        }
        while levels.len() <= level {
            levels.push(cos_sin(angle, bits_at(levels.len())));
        }
        use_them(&levels[level].0, &levels[level].1)
    })
}

fn cos_sin(angle: Rest, bits: usize) -> (IBig, IBig) {
    // Each term of each series loses a few units in the last place; these bits absorb them all.
    const GUARD: usize = 64;
    let working = bits + GUARD;
    let pi = arctan_of_inverse(5, working) * 16_u8 - arctan_of_inverse(239, working) * 4_u8;
    let places = angle.exponent.min(0);
    let degrees = Decimal::new(angle.digits.abs(), angle.exponent).digits_at(places);
    let radians = pi * degrees / Decimal::new(180, 0).digits_at(places);

    // The terms of the exponential series, summed by their index modulo 4.
    let mut sums = [IBig::ZERO; 4];
    let (mut term, mut index) = (IBig::ONE << working, 0);
    while !term.is_zero() {
        sums[index % 4] += &term;
        index += 1;
        term = ((term * &radians) >> working) / IBig::from(index);
    }
    let sin = (&sums[1] - &sums[3]) * angle.digits.signum();
    ((&sums[0] - &sums[2]) >> GUARD, sin >> GUARD)
}

/// `arctan(1 / n) × 2^bits`, for Machin's formula.
fn arctan_of_inverse(n: i32, bits: usize) -> IBig {
    let mut power = (IBig::ONE << bits) / n;
    let (mut sum, mut divisor) = (IBig::ZERO, 1);
    while !power.is_zero() {
        sum += &power / divisor;
        power /= -n * n;
        divisor += 2;
    }
    sum
}

/// The floor of a real number, and whether the number is that whole number itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Floor {
    pub(crate) floor: i64,
    pub(crate) whole: bool,
}

impl Floor {
    /// The floor of a number within `error` of `estimate`.
    ///
    /// `compare` tells exactly how the number compares with a whole one. It is only asked when
    /// the estimate cannot tell.
    #[inline]
    pub(crate) fn find(estimate: f64, error: f64, compare: impl FnMut(i64) -> Ordering) -> Self {
        // `f64::floor` is a library call on the default x86-64 target.
        let floor =
            |value: f64| (value as i64).saturating_sub(i64::from(value as i64 as f64 > value));
        Self::between(!floor(error - estimate), floor(estimate + error), compare)
    }

    /// The floor of a number above `low` and below `high + 1`.
    #[inline]
    pub(crate) fn between(
        mut low: i64,
        mut high: i64,
        mut compare: impl FnMut(i64) -> Ordering,
    ) -> Self {
        while low < high {
            let middle = low + (high - low + 1) / 2;
            match compare(middle) {
                Ordering::Equal => return Self { floor: middle, whole: true },
                Ordering::Greater => low = middle,
                Ordering::Less => high = middle - 1,
            }
        }
        Self { floor: low, whole: false }
    }

    /// The largest whole number strictly below.
    pub(crate) fn below(self) -> i64 {
        self.floor - i64::from(self.whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Angle;

    /// The bound that `irrational_sign` relies on, held against closed forms.
    #[test]
    fn the_series_are_right_to_two_units() {
        for bits in [128, 1024] {
            let one = IBig::ONE << bits;
            let brackets = |root: &IBig, square: IBig| {
                (root - 2_i32).pow(2) < square && square < (root + 2_i32).pow(2)
            };
            let (cos, sin) = cos_sin(Angle::cw(30).unwrap().rest, bits);
            assert!(brackets(&cos, one.pow(2) * 3_u8 / 4_u8) && brackets(&sin, one.pow(2) / 4_u8));
            // 4 sin 18° + 1 = √5
            let (_, sin) = cos_sin(Angle::ccw(18).unwrap().rest, bits);
            let root_five = |slack: i32| ((-&sin + slack) * 4_u8 + &one).pow(2);
            assert!(root_five(-2) < one.pow(2) * 5_u8 && one.pow(2) * 5_u8 < root_five(2));
        }
    }
}
