//! From bytes, as editors save them, to text.

use super::source::Source;
use crate::error::{Clue, Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

impl Encoding {
    /// Judges by the first four bytes, and also gives the length of the byte order mark.
    ///
    /// JSON starts with an ASCII character, so UTF-16 shows even without a mark.
    pub(crate) fn of(start: &[u8]) -> Result<(Self, usize)> {
        Ok(match start {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
                return Err(syntax_at_start("the input is binary data or UTF-32, not JSON text"));
            }
            [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
                return Err(syntax_at_start("the input is compressed").with_help("unpack it first"));
            }
            [0xef, 0xbb, 0xbf, ..] => (Self::Utf8, 3),
            [0xff, 0xfe, ..] => (Self::Utf16 { big_endian: false }, 2),
            [0xfe, 0xff, ..] => (Self::Utf16 { big_endian: true }, 2),
            [_, 0, ..] => (Self::Utf16 { big_endian: false }, 0),
            [0, _, ..] => (Self::Utf16 { big_endian: true }, 0),
            _ => (Self::Utf8, 0),
        })
    }
}

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

fn syntax_at_start(message: &str) -> Error {
    undecodable(String::new(), 1, message)
}

/// An error just after the text that could be decoded.
fn undecodable(mut so_far: String, first_line: usize, message: &str) -> Error {
    let start = so_far.len();
    so_far.push(char::REPLACEMENT_CHARACTER);
    let error = Error::new(ErrorKind::Syntax, message).with_help(SAVE_AS_UTF8);
    let error = error.with_clue(Clue::Span(start..so_far.len()));
    Source::new(so_far, first_line).locate(error)
}

/// The text of `bytes`, which start at `first_line` and have no byte order mark.
pub(crate) fn decode(bytes: Vec<u8>, encoding: Encoding, first_line: usize) -> Result<String> {
    let Encoding::Utf16 { big_endian } = encoding else {
        return String::from_utf8(bytes).map_err(|error| {
            let valid = error.utf8_error().valid_up_to();
            let mut bytes = error.into_bytes();
            let message = format!("the byte 0x{:02X} is not UTF-8", bytes[valid]);
            bytes.truncate(valid);
            undecodable(String::from_utf8(bytes).unwrap_or_default(), first_line, &message)
        });
    };
    let (pairs, rest) = bytes.as_chunks::<2>();
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(undecodable(text, first_line, "the UTF-16 text is broken")),
        }
    }
    if rest.is_empty() {
        Ok(text)
    } else {
        Err(undecodable(text, first_line, "the UTF-16 text ends in the middle of a character"))
    }
}
