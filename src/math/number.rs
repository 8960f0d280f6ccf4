//! An `f64` as the shortest decimal that reads back as it.

use std::fmt;

/// Every power of ten that an `f64` holds exactly.
pub(crate) const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// No two decimals of 15 digits share an `f64`, so one that reads back is the shortest.
pub(crate) const FIFTEEN_DIGITS: f64 = 1e15;

/// Adding and then subtracting this rounds to a whole number, with no rounding instruction.
pub(crate) const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

/// The nearest whole number, never `-0`. Only for values below 2⁵¹.
#[inline]
pub(crate) fn nearest_whole(value: f64) -> f64 {
    (value + ROUNDER) - ROUNDER
}

/// Whether `value` is a whole number of at most 15 digits.
#[inline]
pub(crate) fn is_whole(value: f64) -> bool {
    value.abs() < FIFTEEN_DIGITS && nearest_whole(value) == value
}

/// `value × scale` as a whole number of at most 15 digits, if its decimal is one.
#[inline]
pub(crate) fn scaled(value: f64, scale: f64) -> Option<f64> {
    let digits = nearest_whole(value * scale);
    (digits.abs() < FIFTEEN_DIGITS && digits / scale == value).then_some(digits)
}

/// The shortest decimal of a finite `value`, as digits and a power of ten.
#[inline]
pub(crate) fn split(value: f64) -> (i64, i32) {
    if is_whole(value) {
        return (value as i64, 0);
    }
    (1..4)
        .find_map(|places| Some((scaled(value, POWERS_OF_TEN[places])? as i64, -(places as i32))))
        .unwrap_or_else(|| split_by_printing(value))
}

fn split_by_printing(value: f64) -> (i64, i32) {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(value.abs());
    let (mantissa, power) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = (whole.bytes().chain(fraction.bytes()))
        .fold(0, |digits, digit| digits * 10 + i64::from(digit - b'0'));
    let exponent = power.parse().unwrap_or(0) - fraction.len() as i32;
    (if value < 0.0 { -digits } else { digits }, exponent)
}

/// The `f64` nearest to `digits × 10^exponent`.
pub(crate) fn join(digits: i64, exponent: i32) -> f64 {
    match POWERS_OF_TEN.get(exponent.unsigned_abs() as usize) {
        // Both operands are exact, so the one rounding is the right one.
        Some(power) if digits.unsigned_abs() <= 1 << 53 => {
            if exponent < 0 {
                digits as f64 / power
            } else {
                digits as f64 * power
            }
        }
        _ => parse_scientific(digits, exponent),
    }
}

pub(crate) fn parse_scientific(digits: impl fmt::Display, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().unwrap_or(f64::NAN) + 0.0
}

/// The mask shows the compiler that it is one byte.
#[inline]
fn digit(value: u8) -> char {
    char::from(b'0' | value & 15)
}

/// Appends a whole number.
#[inline]
pub(crate) fn push_integer(out: &mut String, value: i64) {
    match value {
        0..10 => out.push(digit(value as u8)),
        10..100 => {
            out.push(digit(value as u8 / 10));
            out.push(digit(value as u8 % 10));
        }
        _ => out.push_str(itoa::Buffer::new().format(value)),
    }
}

/// Appends a finite number as a plain decimal: no exponent, no `.0`, no `-0`.
#[inline]
pub(crate) fn push_number(out: &mut String, value: f64) {
    if is_whole(value) { push_integer(out, value as i64) } else { push_fraction(out, value) }
}

fn push_fraction(out: &mut String, value: f64) {
    // Most have at most three places, which need no search.
    if let Some(thousandths) = scaled(value.abs(), 1e3).map(|own| own as u64) {
        // Signs are hard to predict, so this does not branch on one.
        out.push('-');
        out.truncate(out.len() - usize::from(value >= 0.0));
        push_integer(out, (thousandths / 1000) as i64);
        // Origins are mostly halves.
        if thousandths % 1000 == 500 {
            return out.push_str(".5");
        }
        let [first, second, third] = [100, 10, 1].map(|place| (thousandths / place % 10) as u8);
        out.push('.');
        [first, second, third].into_iter().for_each(|own| out.push(digit(own)));
        return out
            .truncate(out.len() - usize::from(third == 0) - usize::from(second + third == 0));
    }
    let (digits, exponent) = split(value);
    if digits < 0 {
        out.push('-');
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(digits.unsigned_abs());
    let places = exponent.unsigned_abs() as usize;
    if exponent >= 0 {
        out.push_str(digits);
        out.extend(std::iter::repeat_n('0', places));
    } else {
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        out.push_str(if whole.is_empty() { "0" } else { whole });
        out.push('.');
        out.extend(std::iter::repeat_n('0', places - fraction.len()));
        out.push_str(fraction);
    }
}

/// A number as messages show it: like the output, but short when it is huge or tiny.
pub(crate) struct Shown(pub(crate) f64);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.0 + 0.0;
        if value == 0.0 || (1e-9..1e17).contains(&value.abs()) {
            write!(f, "{value}")
        } else {
            write!(f, "{value:e}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(value: f64) -> String {
        let mut text = String::new();
        push_number(&mut text, value);
        text
    }

    #[test]
    fn numbers_print_as_plain_decimals() {
        for text in [
            "0",
            "3",
            "-12",
            "0.3",
            "1.5",
            "-0.5",
            "-0.05",
            "0.0000001",
            "0.30000000000000004",
            "1234.5678",
        ] {
            assert_eq!(printed(text.parse().unwrap()), text);
        }
        assert_eq!(printed(-0.0), "0");
        assert_eq!(printed(1e15), "1000000000000000");
        assert_eq!(printed(-2.5e21), "-2500000000000000000000");
    }

    #[test]
    fn every_kind_of_float_splits_and_joins() {
        let mut bits = 1_u64;
        for _ in 0..20_000 {
            bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            for value in [f64::from_bits(bits), (bits >> 40) as f64 / 1000.0, (bits >> 8) as f64] {
                if value.is_finite() {
                    let (digits, exponent) = split(value);
                    assert_eq!(join(digits, exponent), value);
                    assert_eq!(printed(value).len(), value.to_string().len(), "{value}");
                }
            }
        }
    }
}
