//! From bytes, as editors save them, to text.

use super::source::Source;
use crate::error::{Clue, Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf16 {
        big_endian: bool,
    },
}

impl Encoding {
    /// Judges by the first bytes, and also gives the length of the byte order mark.
    ///
    /// JSON starts with an ASCII character, so UTF-16 shows even without a mark.
    pub(super) fn of(start: &[u8]) -> (Self, usize) {
        match start {
            [0xef, 0xbb, 0xbf, ..] => (Self::Utf8, 3),
            [0xff, 0xfe, ..] => (Self::Utf16 { big_endian: false }, 2),
            [0xfe, 0xff, ..] => (Self::Utf16 { big_endian: true }, 2),
            [_, 0, ..] => (Self::Utf16 { big_endian: false }, 0),
            [0, _, ..] => (Self::Utf16 { big_endian: true }, 0),
            _ => (Self::Utf8, 0),
        }
    }

    pub(crate) fn encode(self, text: String) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into_bytes(),
            Self::Utf16 { big_endian: true } => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Self::Utf16 { big_endian: false } => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
        }
    }

    /// The text of what [`encode`](Self::encode) made, with its byte order mark.
    pub(crate) fn text_of(bytes: Vec<u8>) -> Result<String> {
        Self::of(&bytes).0.decode(bytes, 1)
    }

    /// The text of `bytes`, which start at `first_line` and have no byte order mark.
    pub(super) fn decode(self, bytes: Vec<u8>, first_line: usize) -> Result<String> {
        let Self::Utf16 { big_endian } = self else {
            return String::from_utf8(bytes).map_err(|error| {
                let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
                let message = format!("the byte 0x{:02X} is not UTF-8", rest[0]);
                undecodable(String::from_utf8_lossy(valid).into_owned(), first_line, &message)
            });
        };
        let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        // A last odd byte stands in as half a surrogate pair, which is an error as well.
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xd800, unit));
        let text: Result<String, _> = char::decode_utf16(units.clone()).collect();
        text.map_err(|_| {
            let valid = char::decode_utf16(units).map_while(Result::ok).collect();
            undecodable(valid, first_line, "the UTF-16 text is broken")
        })
    }
}

/// An error just after the text that could be decoded.
fn undecodable(mut so_far: String, first_line: usize, message: &str) -> Error {
    let start = so_far.len();
    so_far.push(char::REPLACEMENT_CHARACTER);
    let error = Error::new(ErrorKind::Syntax, message).with_help("save the file as UTF-8");
    let error = error.with_clue(Clue::Span(start..so_far.len()));
    Source::new(so_far, first_line, 0).locate(error)
}
