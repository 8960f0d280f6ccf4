//! Makes users' text safe to print.

use std::fmt::Write;

/// Whether a terminal or an editor would act on `character` instead of showing it.
pub(crate) fn is_hostile(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
                | '\u{fffe}' | '\u{ffff}'
        )
}

/// `text` with hostile characters spelt out, cut to `most` characters.
pub(crate) fn printable(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == most {
            shown.push('…');
            break;
        }
        if is_hostile(character) {
            let _ = write!(shown, "\\u{:04x}", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A name or key as messages show it.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text, 80))
}

/// `1 piece`, `2 pieces`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Whether `text` is printable ASCII that a JSON string holds as it is.
#[inline]
pub(crate) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\')
}

/// Appends `text` as a JSON string.
pub(crate) fn push_json_string(out: &mut String, text: &str) {
    out.push('"');
    if is_plain(text) {
        out.push_str(text);
    } else {
        for character in text.chars() {
            match character {
                '"' => out.push_str("\\\""),
                '\\' => out.push_str("\\\\"),
                '\n' => out.push_str("\\n"),
                '\t' => out.push_str("\\t"),
                _ => push_json_character(out, character),
            }
        }
    }
    out.push('"');
}

/// Appends one character of a JSON string, escaped if it is hostile.
pub(crate) fn push_json_character(out: &mut String, character: char) {
    if is_hostile(character) {
        let _ = write!(out, "\\u{:04x}", u32::from(character));
    } else {
        out.push(character);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_spelt_out() {
        assert_eq!(quoted("a\u{1b}[31m\u{9b}\u{202e}é"), r#""a\u001b[31m\u009b\u202eé""#);
    }

    #[test]
    fn json_strings_read_back() {
        let text = "q\"\\\n\t\u{0}\u{7f}\u{9b}é😀";
        let mut json = String::new();
        push_json_string(&mut json, text);
        assert!(!json.chars().any(is_hostile));
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
