//! What the characters of a string, a number or a comment stand for.

use std::borrow::Cow;

use crate::escape::push_json_string;
use crate::math::number::POWERS_OF_TEN;

/// The offset of the first quote, backslash or control character from `at` on, or else of the end.
#[inline(always)]
pub(super) fn plain_end(text: &[u8], mut at: usize) -> usize {
    const EACH: u64 = u64::MAX / 255;
    // It marks the first byte that is below `limit`, and perhaps later ones.
    let below = |word: u64, limit: u64| word.wrapping_sub(EACH * limit) & !word & (EACH << 7);
    while let Some(&bytes) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(bytes);
        let equal = |byte: u8| below(word ^ (EACH * u64::from(byte)), 1);
        let marks = equal(b'"') | equal(b'\\') | below(word, b' '.into());
        if marks != 0 {
            return at + marks.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at + text[at..].iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')).count()
}

/// Whether `character` may be part of a key without quotes.
pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || matches!(character, '-' | '$' | '\u{200c}' | '\u{200d}')
        || unicode_ident::is_xid_continue(character)
}

/// The length of the key without quotes that `rest` starts with. It may have escapes such as `\u0061`.
pub(super) fn key_length(rest: &str) -> usize {
    let is_number = rest.starts_with(|c| matches!(c, '0'..='9' | '-' | '+' | '.'));
    let belongs = |c| is_word_character(c) || (is_number && matches!(c, '.' | '+'));
    let mut after = rest.trim_start_matches(belongs);
    while after.starts_with("\\u")
        && let Some((Some(unit), length)) = escape(&after[1..])
        && char::from_u32(unit.into()).is_some_and(is_word_character)
    {
        after = after[1 + length..].trim_start_matches(belongs);
    }
    rest.len() - after.len()
}

/// `text` from its first character that is no space in JSON5.
pub(super) fn after_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

pub(super) const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

/// The length of the `//` comment that `rest` starts with.
///
/// U+2028 and U+2029 end it in JSON5, but not in JSON with comments. So it goes on past one where
/// prose follows, which could not be JSON5.
pub(super) fn line_comment_length(rest: &str) -> usize {
    let is_prose = |after: &str| {
        let (word, next) = after.split_at(key_length(after));
        match word {
            "" => !after.is_empty() && !after.starts_with(|c| "\"'[]{},:/".contains(c)),
            "true" | "false" | "null" | "Infinity" | "NaN" => false,
            _ if word.starts_with(|c| matches!(c, '0'..='9' | '-' | '+' | '.')) => false,
            _ => !after_spaces(next).starts_with([':', '/']),
        }
    };
    let mut after = rest;
    loop {
        after = after.trim_start_matches(|character| !LINE_ENDS.contains(&character));
        let next = after_spaces(after);
        if after[..after.len() - next.len()].contains(['\n', '\r']) || !is_prose(next) {
            return rest.len() - after.len();
        }
        after = next;
    }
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

/// What stands between the quotes of a checked string, in UTF-16.
pub(super) fn units(typed: &str) -> Vec<u16> {
    let (mut units, mut rest) = (Vec::new(), typed);
    while let Some((plain, after)) = rest.split_once('\\') {
        let (unit, length) = escape(after).expect("the scanner has checked every escape");
        units.extend(plain.encode_utf16().chain(unit));
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    units
}

/// The same as text. Half a surrogate pair is no character, so such a string keeps its escapes.
pub(super) fn unescaped(typed: &str) -> Cow<'_, str> {
    String::from_utf16(&units(typed)).map_or(typed.into(), Cow::Owned)
}

/// The same as a string of strict JSON, in which half a surrogate pair stays an escape.
pub(super) fn push_strict_string(out: &mut String, typed: &str) {
    let (mut text, mut json) = (String::new(), String::new());
    out.push('"');
    for next in char::decode_utf16(units(typed)).map(Some).chain([None]) {
        if let Some(Ok(character)) = next {
            text.push(character);
            continue;
        }
        push_json_string(&mut json, &text);
        out.push_str(&json[1..json.len() - 1]);
        if let Some(Err(half)) = next {
            out.push_str(&format!("\\u{:04x}", half.unpaired_surrogate()));
        }
        text.clear();
        json.clear();
    }
    out.push('"');
}

/// The value of a checked number. One too large for `f64` is infinite, and so is `NaN`, which thus
/// fails every check of a limit.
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
                let number: f64 = strict_number(typed).parse().expect("the scanner has checked it");
                return if number.is_nan() { f64::INFINITY } else { number };
            }
        }
    }
    // Both operands are exact, so the one rounding is the right one.
    sign * whole as f64 / POWERS_OF_TEN[places]
}

/// A checked number as strict JSON: `+.5` is `0.5`, and `0x10` is `16`. `Infinity` and `NaN`
/// stay, as JSON has nothing for them.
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
        _ if digits == "NaN" => digits.into(),
        _ => typed.trim_start_matches('+').into(),
    }
}
