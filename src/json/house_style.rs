//! serde's JSON as polyturn writes its own: spaces between members, none in lists, plain decimals.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter, Serializer};

use crate::escape::push_json_character;
use crate::math::number::push_number;

pub(crate) fn to_text(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    value
        .serialize(&mut Serializer::with_formatter(&mut bytes, HouseStyle))
        .expect("our own types are JSON");
    String::from_utf8(bytes).expect("JSON is text")
}

struct HouseStyle;

fn write(out: &mut (impl Write + ?Sized), push: impl FnOnce(&mut String)) -> io::Result<()> {
    let mut text = String::new();
    push(&mut text);
    out.write_all(text.as_bytes())
}

impl Formatter for HouseStyle {
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        write(out, |text| push_number(text, number))
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        write(out, |text| {
            fragment.chars().for_each(|character| push_json_character(text, character))
        })
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        let escape = match escape {
            CharEscape::Backspace => CharEscape::AsciiControl(8),
            CharEscape::FormFeed => CharEscape::AsciiControl(12),
            CharEscape::CarriageReturn => CharEscape::AsciiControl(13),
            other => other,
        };
        CompactFormatter.write_char_escape(out, escape)
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
