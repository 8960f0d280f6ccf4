//! What a node says: its text or number, a copy of it, or an error that points at it.

use std::borrow::Cow;

use super::node::{Member, Node};
use super::spelling::{number, push_strict_string, strict_number, unescaped, units};
use super::token::Kind;
use crate::error::{Clue, Error, Result};
use crate::escape::{printable, push_json_character, push_json_string};
use crate::grid::Value;

impl<'a> Member<'a> {
    #[inline]
    pub(crate) fn name(&self) -> Cow<'a, str> {
        self.key.string().unwrap_or_else(|| self.key.word())
    }

    /// The name in lower case.
    #[inline]
    pub(crate) fn lower_name(&self) -> Cow<'a, str> {
        let name = self.name();
        let is_lower = name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        if is_lower { name } else { name.to_lowercase().into() }
    }

    /// Whether the key is `name`, in any letter case and with any spaces around it.
    #[inline(always)]
    pub(crate) fn is(&self, name: &str) -> bool {
        match (self.key.token.kind, self.key.span().len().saturating_sub(2)) {
            (Kind::String, length) if length < name.len() => false,
            _ => self.is_spelt(name),
        }
    }

    #[inline]
    fn is_spelt(&self, name: &str) -> bool {
        match (self.key.token.kind, self.key.bytes()) {
            (Kind::String, [_, inner @ .., _]) if inner.len() == name.len() => {
                inner.eq_ignore_ascii_case(name.as_bytes())
            }
            (Kind::String, [_, b'!'..=b'~', .., b'!'..=b'~', _]) => false,
            _ => self.name().trim().eq_ignore_ascii_case(name),
        }
    }
}

impl<'a> Node<'a> {
    /// The value of the first member that [`is`](Member::is) `name`.
    #[inline]
    pub(crate) fn get(self, name: &str) -> Option<Self> {
        self.members().find(|member| member.is(name)).map(|member| member.value)
    }

    /// The same, but `name` wins over `NAME`, as map data often has both.
    pub(crate) fn best(self, name: &str) -> Option<Self> {
        let mut first = None;
        for member in self.members() {
            if member.is(name) {
                if member.name() == name {
                    return Some(member.value);
                }
                first = first.or(Some(member.value));
            }
        }
        first
    }

    /// Whether this is the string `word`, in any letter case.
    pub(crate) fn is_word(self, word: &str) -> bool {
        self.string().is_some_and(|own| own.trim().eq_ignore_ascii_case(word))
    }

    /// Whether this is an object whose `type` is `name`.
    pub(crate) fn is_type(self, name: &str) -> bool {
        self.get("type").is_some_and(|own| own.is_word(name))
    }

    /// The text of a key without quotes.
    fn word(self) -> Cow<'a, str> {
        if self.bytes().contains(&b'\\') { unescaped(self.text()) } else { self.text().into() }
    }

    /// What stands between the quotes of a string.
    #[inline]
    fn inside(self) -> &'a str {
        self.between(self.start() + 1, self.end() - 1)
    }

    #[inline]
    pub(crate) fn string(self) -> Option<Cow<'a, str>> {
        match self.token.kind {
            Kind::String => Some(self.inside().into()),
            Kind::Escaped => Some(unescaped(self.inside())),
            _ => None,
        }
    }

    /// A string that is drawn. Half a surrogate pair takes one place in it.
    #[inline]
    pub(crate) fn drawing(self) -> Option<Cow<'a, str>> {
        match self.token.kind {
            Kind::Escaped => Some(String::from_utf16_lossy(&units(self.inside())).into()),
            _ => self.string(),
        }
    }

    /// Refuses half a surrogate pair in this string, or in the strings of this list.
    #[inline]
    pub(crate) fn check_characters(self) -> Result<()> {
        let is_broken = |row: &Self| {
            row.token.kind == Kind::Escaped && String::from_utf16(&units(row.inside())).is_err()
        };
        self.items().chain([self]).find(is_broken).map_or(Ok(()), |row| {
            let error = row.error("the row has half a surrogate pair, which is no character");
            Err(error.with_help("write both halves, as in \\ud83d\\ude00, or the character itself"))
        })
    }

    /// A string, or a number as it was typed.
    #[inline]
    pub(crate) fn label(self) -> Option<Cow<'a, str>> {
        match self.token.kind {
            Kind::Number => Some(strict_number(self.text())),
            _ => self.string(),
        }
    }

    /// A number, even if it is written as a string. `NaN`, or one too large for `f64`, is infinite.
    #[inline]
    pub(crate) fn number(self) -> Option<f64> {
        match self.token.kind {
            Kind::Number => Some(number(self.bytes())),
            _ => self.quoted_number(),
        }
    }

    /// The `NaN` that this is or holds.
    pub(crate) fn not_a_number(self) -> Option<Self> {
        let mut all = self.items().chain(self.members().map(|member| member.value)).chain([self]);
        all.find(|own| own.token.kind == Kind::Number && own.text().ends_with("NaN"))
    }

    /// The value of a number of one digit. No other value is that short.
    #[inline]
    pub(crate) fn digit(self) -> Option<u8> {
        if let [only] = self.bytes() {
            only.checked_sub(b'0').filter(|&digit| digit < 10)
        } else {
            None
        }
    }

    fn quoted_number(self) -> Option<f64> {
        let text = self.string().filter(|text| text.contains(|c: char| c.is_ascii_digit()))?;
        text.trim().parse().ok()
    }

    /// The value as it was typed, but in strict JSON and without the spaces between its tokens.
    #[inline]
    pub(crate) fn compact(self) -> Value {
        if !self.is_relaxed && self.bytes().iter().all(u8::is_ascii_graphic) {
            return Value::raw(self.text());
        }
        let mut json = String::with_capacity(self.span().len());
        self.push_compact(&mut json);
        Value::raw(json.as_str())
    }

    fn push_compact(self, out: &mut String) {
        match self.token.kind {
            Kind::Array | Kind::Object => {
                out.push_str(&self.text()[..1]);
                let items = self.items().map(|item| (None, item));
                let members = self.members().map(|member| (Some(member.key), member.value));
                for (index, (key, value)) in items.chain(members).enumerate() {
                    out.push_str(if index > 0 { "," } else { "" });
                    if let Some(key) = key {
                        key.push_compact(out);
                        out.push(':');
                    }
                    value.push_compact(out);
                }
                out.push(if self.is_array() { ']' } else { '}' });
            }
            Kind::Number => out.push_str(&strict_number(self.text())),
            Kind::Word => push_json_string(out, &self.word()),
            Kind::String if self.is_relaxed => push_json_string(out, self.inside()),
            Kind::Escaped if self.is_relaxed => push_strict_string(out, self.inside()),
            _ if self.bytes().iter().all(|byte| matches!(byte, b' '..=b'~')) => {
                out.push_str(self.text())
            }
            _ => self.text().chars().for_each(|character| push_json_character(out, character)),
        }
    }

    /// The value of a cell, in one spelling, so that `1.0` equals `1` and `"\u0023"` equals `"#"`.
    #[inline]
    pub(crate) fn symbol(self) -> Value {
        match self.token.kind {
            _ if self.span().len() == 1 => Value::raw(self.text()),
            Kind::Escaped => Self { is_relaxed: true, ..self }.compact(),
            Kind::Number => {
                let (json, size) = (strict_number(self.text()), number(self.bytes()).abs());
                let is_respelt = json.contains(['.', 'e', 'E']) || json == "-0";
                let is_modest = size < 1e15 && (size == 0.0 || size > 1e-15) && json.len() < 17;
                if is_respelt && is_modest { number(self.bytes()).into() } else { Value::raw(json) }
            }
            _ => self.compact(),
        }
    }

    /// Places `error` here, unless it already has a better place.
    #[cold]
    pub(crate) fn blame(self, error: Error) -> Error {
        let span = match error.clue() {
            Some(Clue::Span(_)) => return error,
            Some(&Clue::Point(point, mut skip)) => {
                self.find_point(point, &mut skip).unwrap_or(self).span()
            }
            None => self.span(),
        };
        error.with_clue(Clue::Span(span))
    }

    /// The same, with the line and the column.
    #[cold]
    pub(crate) fn locate(self, error: Error) -> Error {
        if error.location().is_some() {
            error
        } else {
            self.tokens.source.locate(self.blame(error))
        }
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        self.blame(Error::invalid(message))
    }

    /// The error for a value that should have been `wanted`.
    #[cold]
    pub(crate) fn expected(self, wanted: &str) -> Error {
        let found = match self.text().len() {
            0..=40 => printable(&self.text().split_whitespace().collect::<Vec<_>>().join(" "), 40),
            _ if self.is_array() => "a long list".to_owned(),
            _ if self.is_object() => "an object".to_owned(),
            _ => printable(self.text(), 40),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    fn find_point(self, point: [f64; 2], skip: &mut usize) -> Option<Self> {
        let mut items = self.items().map(Self::number);
        let own = if self.is_array() {
            [items.next().flatten(), items.next().flatten()]
        } else {
            ["x", "y"].map(|axis| self.get(axis).and_then(Self::number))
        };
        if own == point.map(Some) {
            return skip.checked_sub(1).map(|left| *skip = left).is_none().then_some(self);
        }
        // The origin often equals a corner, and is then not the one that is meant.
        let values =
            self.members().filter(|member| !member.is("origin")).map(|member| member.value);
        let mut inner = self.items().chain(values).filter(|child| !child.is_scalar());
        inner
            .find_map(|child| child.find_point(point, skip))
            .or_else(|| self.get("origin").and_then(|origin| origin.find_point(point, skip)))
    }
}
