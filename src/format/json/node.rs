//! A value in strict JSON text, parsed only when it is asked for.
//!
//! Nothing is copied and no tree is built, so a document costs its own size and every value knows
//! its place.

use std::borrow::Cow;
use std::ops::Range;

use super::extent::extent;
use crate::error::{Clue, Error};
use crate::escape::printable;

/// One whole value, and the offset of its first byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

/// A key and its value.
#[derive(Clone, Debug)]
pub(crate) struct Member<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) key: Node<'a>,
    pub(crate) value: Node<'a>,
}

impl<'a> Member<'a> {
    pub(crate) fn new(key: Node<'a>, value: Node<'a>) -> Self {
        Self { name: key.string().unwrap_or_default(), key, value }
    }

    /// Whether the key is `name`, in any letter case and with any spaces around it.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.trim().eq_ignore_ascii_case(name)
    }
}

impl<'a> Node<'a> {
    pub(crate) fn at(text: &'a str, span: Range<usize>) -> Self {
        Self { start: span.start, text: &text[span] }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(crate) fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub(crate) fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub(crate) fn is_scalar(self) -> bool {
        !self.is_array() && !self.is_object()
    }

    pub(crate) fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub(crate) fn is_null(self) -> bool {
        self.text == "null"
    }

    /// The items of an array. Any other value has none.
    pub(crate) fn items(self) -> Children<'a> {
        self.inside('[')
    }

    pub(crate) fn first(self) -> Option<Self> {
        self.items().next()
    }

    /// The members of an object. Any other value has none.
    pub(crate) fn members(self) -> impl Iterator<Item = Member<'a>> + Clone {
        let mut children = self.inside('{');
        std::iter::from_fn(move || Some(Member::new(children.next()?, children.next()?)))
    }

    fn inside(self, bracket: char) -> Children<'a> {
        Children { rest: self.text.strip_prefix(bracket).unwrap_or(""), start: self.start + 1 }
    }

    /// The value of the first member that [`is`](Member::is) `name`.
    pub(crate) fn get(self, name: &str) -> Option<Self> {
        self.members().find(|member| member.is(name)).map(|member| member.value)
    }

    /// Whether this is an object whose `type` is `name`, in any letter case.
    pub(crate) fn is_type(self, name: &str) -> bool {
        let own = self.get("type").and_then(Self::string);
        own.is_some_and(|own| own.trim().eq_ignore_ascii_case(name))
    }

    pub(crate) fn string(self) -> Option<Cow<'a, str>> {
        let inner = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if !inner.bytes().any(|byte| byte == b'\\') {
            return Some(inner.into());
        }
        // Half a surrogate pair is no character, so such a string keeps its escapes.
        Some(serde_json::from_str(self.text).map_or(inner.into(), Cow::Owned))
    }

    /// A string, or a number as it was typed.
    pub(crate) fn label(self) -> Option<Cow<'a, str>> {
        self.string().or_else(|| self.number().map(|_| self.text.into()))
    }

    /// A number, even if it is written as a string. One too large for `f64` is infinite.
    #[inline]
    pub(crate) fn number(self) -> Option<f64> {
        match self.text.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
            [b'-' | b'0'..=b'9', ..] => self.text.parse().ok(),
            _ => {
                let text = self.string()?;
                text.trim().parse().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit()))
            }
        }
    }

    /// Places `error` here, unless it already has a better place.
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

    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        self.blame(Error::invalid(message))
    }

    /// The error for a value that should have been `wanted`.
    pub(crate) fn expected(self, wanted: &str) -> Error {
        let found = match self.text.len() {
            0..=40 => printable(&self.text.split_whitespace().collect::<Vec<_>>().join(" "), 40),
            _ if self.is_array() => "a long list".to_owned(),
            _ if self.is_object() => "an object".to_owned(),
            _ => printable(self.text, 40),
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

/// The values in a stretch of a list or an object, keys included.
#[derive(Clone, Debug)]
pub(crate) struct Children<'a> {
    rest: &'a str,
    start: usize,
}

impl<'a> Children<'a> {
    pub(crate) fn of(text: &'a str, span: Range<usize>) -> Self {
        Self { start: span.start, rest: &text[span] }
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.start + self.rest.len()
    }

    /// The text from the next value on.
    #[inline]
    pub(crate) fn ahead(&mut self) -> &'a str {
        let is_gap = |byte: &u8| matches!(byte, b' ' | b',' | b':' | b'\n' | b'\r' | b'\t');
        self.take_bytes(self.rest.bytes().take_while(is_gap).count());
        self.rest
    }

    #[inline]
    pub(crate) fn take_bytes(&mut self, length: usize) -> Node<'a> {
        let (text, rest) = self.rest.split_at(length);
        let node = Node { text, start: self.start };
        *self = Self { rest, start: self.start + length };
        node
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let rest = self.ahead();
        let length = match rest.bytes().next()? {
            b']' | b'}' => return None,
            b'[' | b'{' | b'"' => extent(rest.as_bytes())?,
            _ => rest.bytes().take_while(|&byte| byte > b' ' && !b",]}".contains(&byte)).count(),
        };
        (length > 0).then(|| self.take_bytes(length))
    }
}
