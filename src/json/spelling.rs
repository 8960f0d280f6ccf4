//! What the characters of one string or number stand for.

use std::borrow::Cow;

use crate::math::number::POWERS_OF_TEN;

/// Whether `character` may be part of a key without quotes.
pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_' | '$')
}

/// The escape that `rest` starts with, after its backslash: its UTF-16 unit, and its length.
///
/// A line break has no unit, as it only continues the line. `None` if JSON5 has no such escape.
pub(super) fn escape(rest: &str) -> Option<(Option<u16>, usize)> {
    let hex = |length: usize| {
        let digits = rest.get(1..=length).filter(|digits| !digits.starts_with('+'))?;
        Some((Some(u16::from_str_radix(digits, 16).ok()?), 1 + length))
    };
    let unit = match rest.chars().next()? {
        'u' => return hex(4),
        'x' => return hex(2),
        '\r' if rest.starts_with("\r\n") => return Some((None, 2)),
        end @ ('\n' | '\r' | '\u{2028}' | '\u{2029}') => return Some((None, end.len_utf8())),
        '0' if !rest[1..].starts_with(|next: char| next.is_ascii_digit()) => 0,
        'b' => 8,
        't' => 9,
        'n' => 10,
        'v' => 11,
        'f' => 12,
        'r' => 13,
        same @ ('"' | '\'' | '\\' | '/') => same as u16,
        _ => return None,
    };
    Some((Some(unit), 1))
}

/// The text between the quotes of a checked string.
///
/// Half a surrogate pair is no character, so such a string keeps its escapes.
pub(super) fn unescaped(typed: &str) -> Cow<'_, str> {
    let (mut units, mut rest) = (Vec::new(), typed);
    while let Some((plain, after)) = rest.split_once('\\') {
        let (unit, length) = escape(after).expect("the scanner has checked every escape");
        units.extend(plain.encode_utf16().chain(unit));
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16(&units).map_or(typed.into(), Cow::Owned)
}

/// The value of a checked number. One too large for `f64` is infinite.
#[inline]
pub(super) fn number(typed: &[u8]) -> f64 {
    match *typed {
        [digit] => f64::from(digit - b'0'),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => f64::from((tens - b'0') * 10 + (ones - b'0')),
        _ => longer_number(typed),
    }
}

fn longer_number(typed: &[u8]) -> f64 {
    let (sign, digits) = typed.strip_prefix(b"-").map_or((1.0, typed), |digits| (-1.0, digits));
    let (mut whole, mut places) = (0_i64, 0);
    for (index, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' if index < 15 => whole = whole * 10 + i64::from(byte - b'0'),
            b'.' => places = digits.len() - 1 - index,
            _ => {
                let typed = str::from_utf8(typed).expect("a number is ASCII");
                return strict_number(typed).parse().expect("the scanner has checked the number");
            }
        }
    }
    // Both operands are exact, so the one rounding is the right one.
    sign * whole as f64 / POWERS_OF_TEN[places]
}

/// A checked number as strict JSON: `+.5` is `0.5`, and `0x10` is `16`.
pub(super) fn strict_number(typed: &str) -> Cow<'_, str> {
    let (sign, digits) =
        typed.strip_prefix('-').map_or(("", typed.trim_start_matches('+')), |rest| ("-", rest));
    if let Some(hex) = digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        let number = u128::from_str_radix(hex, 16).expect("the scanner takes at most 32 digits");
        return format!("{sign}{number}").into();
    }
    let is_digit = |character: char| character.is_ascii_digit();
    match digits.split_once('.') {
        Some(("", rest)) => format!("{sign}0.{rest}").into(),
        Some((whole, rest)) if !rest.starts_with(is_digit) => format!("{sign}{whole}{rest}").into(),
        _ => typed.trim_start_matches('+').into(),
    }
}
