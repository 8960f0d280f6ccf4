//! Exact decimal arithmetic. Up to 128 bits it does not allocate.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::IBig;

use super::number;

/// `digits × 10^exponent`.
#[derive(Clone, Debug)]
pub(crate) struct Decimal {
    digits: IBig,
    exponent: i32,
}

impl Decimal {
    pub(crate) const ZERO: Self = Self { digits: IBig::ZERO, exponent: 0 };

    pub(crate) fn new(digits: impl Into<IBig>, exponent: i32) -> Self {
        Self { digits: digits.into(), exponent }
    }

    /// The decimal that a finite `value` stands for.
    pub(crate) fn of(value: f64) -> Self {
        let (digits, exponent) = number::split(value);
        Self::new(digits, exponent)
    }

    pub(crate) fn exponent(&self) -> i32 {
        self.exponent
    }

    pub(crate) fn sign(&self) -> Ordering {
        self.digits.cmp(&IBig::ZERO)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.digits.is_zero()
    }

    pub(crate) fn half(&self) -> Self {
        Self::new(&self.digits * 5_u8, self.exponent - 1)
    }

    /// The digits at an `exponent` no larger than this number's own.
    pub(crate) fn digits_at(&self, exponent: i32) -> IBig {
        match (self.exponent - exponent).unsigned_abs() {
            0 => self.digits.clone(),
            places @ ..20 => &self.digits * 10_u64.pow(places),
            places => &self.digits * IBig::from(10).pow(places as usize),
        }
    }

    /// The whole times that a positive `divisor` goes into this, rounded down, and what is left.
    pub(crate) fn divide(&self, divisor: &Self) -> (IBig, Self) {
        let exponent = self.exponent.min(divisor.exponent);
        let (dividend, divisor) = (self.digits_at(exponent), divisor.digits_at(exponent));
        let (mut quotient, mut rest) = (&dividend / &divisor, &dividend % &divisor);
        if rest < IBig::ZERO {
            quotient -= IBig::ONE;
            rest += divisor;
        }
        (quotient, Self::new(rest, exponent))
    }

    /// The digits and exponent, if the digits are few enough.
    pub(crate) fn small(&self) -> Option<(i64, i32)> {
        Some((i64::try_from(&self.digits).ok()?, self.exponent))
    }

    /// The nearest `f64`.
    pub(crate) fn to_f64(&self) -> f64 {
        match self.small() {
            Some((digits, exponent)) => number::join(digits, exponent),
            None => number::parse_scientific(&self.digits, self.exponent),
        }
    }
}

/// The `f64` nearest to the exact sum of the decimals that `terms` stand for.
#[inline]
pub(crate) fn sum<const N: usize>(terms: [f64; N]) -> f64 {
    // Modest multiples of a quarter are their own decimals, and add without rounding.
    if terms.iter().all(|term| term.abs() < 1e12 && number::is_whole(term * 4.0)) {
        terms.iter().sum::<f64>() + 0.0
    } else {
        terms.iter().fold(Decimal::ZERO, |sum, &term| &sum + &Decimal::of(term)).to_f64()
    }
}

/// The exact difference of the decimals that `a` and `b` stand for.
pub(crate) fn difference(a: f64, b: f64) -> Decimal {
    &Decimal::of(a) - &Decimal::of(b)
}

impl Add for &Decimal {
    type Output = Decimal;

    fn add(self, other: Self) -> Decimal {
        let exponent = self.exponent.min(other.exponent);
        Decimal::new(self.digits_at(exponent) + other.digits_at(exponent), exponent)
    }
}

impl Sub for &Decimal {
    type Output = Decimal;

    fn sub(self, other: Self) -> Decimal {
        let exponent = self.exponent.min(other.exponent);
        Decimal::new(self.digits_at(exponent) - other.digits_at(exponent), exponent)
    }
}

impl Mul for &Decimal {
    type Output = Decimal;

    fn mul(self, other: Self) -> Decimal {
        Decimal::new(&self.digits * &other.digits, self.exponent + other.exponent)
    }
}

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.digits, self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_decimal_sums() {
        assert_eq!(sum([0.1, 0.2]), 0.3);
        assert_eq!(sum([1e15, 0.1, -1e15]), 0.1);
        assert_eq!(sum([1e-300, 1.0, -1.0]), 1e-300);
        assert!(sum([-0.0, -0.0]).is_sign_positive());
    }

    #[test]
    fn division_rounds_down() {
        let (times, rest) = Decimal::of(-0.25).divide(&Decimal::of(0.1));
        assert_eq!((times, rest.to_f64()), (IBig::from(-3), 0.05));
    }
}
