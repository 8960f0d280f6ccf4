//! The one piece of code that walks JSON: strict, or with the liberties of JSON5. It checks the
//! text, and lists its values as tokens.

use std::ops::Range;

use super::spelling::{
    after_spaces, escape, is_word_character, key_length, line_comment_length, plain_end,
};
use super::token::{Holds, Kind, Token};
use crate::limits;

/// A list or object with more tokens than this inside is folded. They take 1 MiB.
pub(super) const MOST_TOKENS: usize = 1 << 16;

/// Why a text is not JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Expected(&'static str),
    OpenString,
    OpenComment,
    Backslash,
    Trailing,
    TooDeep,
}

/// Each method takes the offset to start at. `None` means that `fault` has been set.
///
/// With `LIST` false, a value is only checked and measured.
pub(super) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token>,
    pub(super) fault: Option<(Fault, usize)>,
    pub(super) is_relaxed: bool,
    pub(super) has_comments: bool,
    pub(super) threads: usize,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, tokens: Vec<Token>) -> Self {
        Self { text, tokens, fault: None, is_relaxed: false, has_comments: false, threads: 1 }
    }

    /// One value, and nothing else up to the end of the text.
    pub(super) fn whole(&mut self, start: usize) -> Option<()> {
        let start = self.gap(start)?;
        let end = self.value::<true>(start, 0)?.end as usize;
        let end = self.gap(end)?;
        if end < self.text.len() { self.fail(Fault::Trailing, end) } else { Some(()) }
    }

    /// The items or members of a stretch, which has been checked before.
    pub(super) fn stretch(&mut self, span: Range<usize>, has_keys: bool) -> Option<()> {
        let mut at = span.start;
        while at < span.end {
            let end = self.child::<true>(at, has_keys, 1)?.end as usize;
            at = self.separator(end)?;
        }
        Some(())
    }

    /// The offset of whatever follows a value or a key, in text that has been checked.
    #[inline]
    pub(super) fn separator(&mut self, at: usize) -> Option<usize> {
        let at = self.gap(at)?;
        if matches!(self.byte(at), b',' | b':') { self.gap(at + 1) } else { Some(at) }
    }

    /// Zero past the end, which nothing in JSON starts with.
    #[inline(always)]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[cold]
    fn fail<T>(&mut self, fault: Fault, at: usize) -> Option<T> {
        self.fault = Some((fault, at));
        None
    }

    /// The offset after any spaces and comments.
    #[inline(always)]
    pub(super) fn gap(&mut self, mut at: usize) -> Option<usize> {
        loop {
            match self.byte(at) {
                b'!'..=b'.' | b'0'..=0x7f => return Some(at),
                b' ' | b'\n' | b'\r' | b'\t' => at += 1,
                _ => return self.relaxed_gap(at),
            }
        }
    }

    #[cold]
    fn relaxed_gap(&mut self, start: usize) -> Option<usize> {
        let mut rest = &self.text[start..];
        loop {
            rest = after_spaces(rest);
            if rest.starts_with("//") {
                rest = &rest[line_comment_length(rest)..];
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let Some((_, after)) = comment.split_once("*/") else {
                    return self.fail(Fault::OpenComment, self.text.len() - rest.len());
                };
                rest = after;
            } else {
                let end = self.text.len() - rest.len();
                self.is_relaxed |= end > start;
                return Some(end);
            }
            self.has_comments = true;
        }
    }

    #[inline(always)]
    pub(super) fn value<const LIST: bool>(&mut self, start: usize, depth: usize) -> Option<Token> {
        let (kind, end) = match self.byte(start) {
            b'0'..=b'9' | b'-' => (Kind::Number, self.number(start)?),
            b'[' => return self.nested::<LIST, false>(start, depth),
            b'{' => return self.nested::<LIST, true>(start, depth),
            b'"' => self.string(start)?,
            _ => self.other_value(start)?,
        };
        Some(self.leaf::<LIST>(kind, start..end))
    }

    #[inline(always)]
    fn leaf<const LIST: bool>(&mut self, kind: Kind, span: Range<usize>) -> Token {
        let token = Token::new(kind, span, self.tokens.len() + 1);
        if LIST {
            self.tokens.push(token);
        }
        token
    }

    fn other_value(&mut self, start: usize) -> Option<(Kind, usize)> {
        match self.byte(start) {
            b'\'' => return self.any_string(start),
            b'+' | b'.' | b'I' | b'N' => return Some((Kind::Number, self.any_number(start)?)),
            _ => {}
        }
        let word = self.word(start);
        if matches!(word, "true" | "false" | "null") {
            Some((Kind::Literal, start + word.len()))
        } else {
            self.fail(Fault::Expected("value"), start)
        }
    }

    fn word(&self, start: usize) -> &'a str {
        let rest = &self.text[start..];
        &rest[..rest.find(|character| !is_word_character(character)).unwrap_or(rest.len())]
    }

    #[inline(always)]
    pub(super) fn key<const LIST: bool>(&mut self, start: usize) -> Option<Token> {
        let (kind, end) =
            if self.byte(start) == b'"' { self.string(start)? } else { self.relaxed_key(start)? };
        Some(self.leaf::<LIST>(kind, start..end))
    }

    #[cold]
    fn relaxed_key(&mut self, start: usize) -> Option<(Kind, usize)> {
        if self.byte(start) == b'\'' {
            return self.any_string(start);
        }
        self.is_relaxed = true;
        match key_length(&self.text[start..]) {
            0 => self.fail(Fault::Expected("a key"), start),
            length => Some((Kind::Word, start + length)),
        }
    }

    /// An item, or a key and its value. Gives the value.
    #[inline(always)]
    pub(super) fn child<const LIST: bool>(
        &mut self,
        at: usize,
        has_key: bool,
        depth: usize,
    ) -> Option<Token> {
        let at = if has_key { self.after_key::<LIST>(at)? } else { at };
        self.value::<LIST>(at, depth)
    }

    /// The offset of the value of the member that starts `at`.
    #[inline(always)]
    pub(super) fn after_key<const LIST: bool>(&mut self, at: usize) -> Option<usize> {
        let end = self.key::<LIST>(at)?.end as usize;
        let at = self.gap(end)?;
        if self.byte(at) != b':' {
            return self.fail(Fault::Expected("`:`"), at);
        }
        self.gap(at + 1)
    }

    #[inline(always)]
    fn nested<const LIST: bool, const KEYS: bool>(
        &mut self,
        start: usize,
        depth: usize,
    ) -> Option<Token> {
        self.whole_numbers::<LIST, KEYS>(start, depth)
            .or_else(|| self.container::<LIST, KEYS>(start, depth))
    }

    /// `[3, -14]` or `{"x": 3, "y": -14}`, which most are, without a call. `None` is no fault here.
    #[inline(always)]
    fn whole_numbers<const LIST: bool, const KEYS: bool>(
        &mut self,
        start: usize,
        depth: usize,
    ) -> Option<Token> {
        let (kind, close) = if KEYS { (Kind::Object, b'}') } else { (Kind::Array, b']') };
        let (index, mut at) = (self.tokens.len(), start + 1);
        let mut own = Token { holds: Holds::NUMBERS, ..self.leaf::<LIST>(kind, start..start) };
        while depth < limits::NESTING && own.count < 1000 {
            if KEYS {
                let Some([b'"', b'a'..=b'z', b'"', b':', next]) =
                    self.text.as_bytes().get(at..at + 5)
                else {
                    break;
                };
                self.leaf::<LIST>(Kind::String, at..at + 3);
                at += 4 + usize::from(*next == b' ');
            }
            let first = at + usize::from(self.byte(at) == b'-');
            let end = self.digits(first);
            if end == first || (end > first + 1 && self.byte(first) == b'0') {
                break;
            }
            self.leaf::<LIST>(Kind::Number, at..end);
            own.count += 1;
            match self.byte(end) {
                b',' => at = end + 1 + usize::from(self.byte(end + 1) == b' '),
                byte if byte == close => {
                    (own.end, own.next) = (end as u32 + 1, self.tokens.len() as u32);
                    if LIST {
                        self.tokens[index] = own;
                    }
                    return Some(own);
                }
                _ => break,
            }
        }
        if LIST {
            self.tokens.truncate(index);
        }
        None
    }

    fn container<const LIST: bool, const KEYS: bool>(
        &mut self,
        start: usize,
        depth: usize,
    ) -> Option<Token> {
        if depth == limits::NESTING {
            return self.fail(Fault::TooDeep, start);
        }
        let (kind, close) = if KEYS { (Kind::Object, b'}') } else { (Kind::Array, b']') };
        let index = self.tokens.len();
        let mut own = self.leaf::<LIST>(kind, start..start);
        let mut at = self.gap(start + 1)?;
        while self.byte(at) != close {
            if LIST && self.tokens.len() - index > MOST_TOKENS {
                at = self.fold(&mut own, index, at, depth)?;
                break;
            }
            let value = self.child::<LIST>(at, KEYS, depth + 1)?;
            at = self.after_child(&mut own, value, close)?;
        }
        (own.end, own.next) = (at as u32 + 1, self.tokens.len() as u32);
        if LIST {
            self.tokens[index] = own;
        }
        Some(own)
    }

    /// Counts `value` in, and gives the offset of the next child or of the closing bracket.
    #[inline(always)]
    pub(super) fn after_child(
        &mut self,
        parent: &mut Token,
        value: Token,
        close: u8,
    ) -> Option<usize> {
        parent.count = parent.count.saturating_add(1);
        parent.holds = parent.holds | Holds::of(value.kind);
        let at = self.gap(value.end as usize)?;
        match self.byte(at) {
            b',' => {
                let at = self.gap(at + 1)?;
                if self.byte(at) == close {
                    self.is_relaxed = true;
                }
                Some(at)
            }
            byte if byte == close => Some(at),
            _ if close == b']' => self.fail(Fault::Expected("`,` or `]`"), at),
            _ => self.fail(Fault::Expected("`,` or `}`"), at),
        }
    }

    #[inline(always)]
    fn string(&mut self, start: usize) -> Option<(Kind, usize)> {
        let end = plain_end(self.text.as_bytes(), start + 1);
        if self.byte(end) == b'"' { Some((Kind::String, end + 1)) } else { self.any_string(start) }
    }

    fn any_string(&mut self, start: usize) -> Option<(Kind, usize)> {
        let (quote, mut kind, mut at) = (self.byte(start), Kind::String, start + 1);
        self.is_relaxed |= quote != b'"';
        loop {
            match self.byte(at) {
                _ if at >= self.text.len() => return self.fail(Fault::OpenString, at),
                b'\n' | b'\r' => return self.fail(Fault::OpenString, start),
                b'\\' => {
                    let Some((_, length)) = escape(&self.text[at + 1..]) else {
                        return self.fail(Fault::Backslash, at);
                    };
                    self.is_relaxed |= !b"\"\\/bfnrtu".contains(&self.byte(at + 1));
                    (kind, at) = (Kind::Escaped, at + 1 + length);
                }
                byte if byte == quote => return Some((kind, at + 1)),
                byte => (self.is_relaxed, at) = (self.is_relaxed || byte < b' ', at + 1),
            }
        }
    }

    #[inline(always)]
    fn digits(&self, mut at: usize) -> usize {
        while self.byte(at).is_ascii_digit() {
            at += 1;
        }
        at
    }

    /// Most numbers are small and whole.
    #[inline(always)]
    fn number(&mut self, start: usize) -> Option<usize> {
        let first = start + usize::from(self.byte(start) == b'-');
        let end = self.digits(first);
        let is_plain = end == first + 1 || (end > first && self.byte(first) != b'0');
        if is_plain && !matches!(self.byte(end), b'.' | b'e' | b'E' | b'x' | b'X') {
            return Some(end);
        }
        self.any_number(start)
    }

    fn any_number(&mut self, start: usize) -> Option<usize> {
        let first = start + usize::from(matches!(self.byte(start), b'-' | b'+'));
        self.is_relaxed |= self.byte(start) == b'+';
        if let [b'0', b'x' | b'X', digits @ ..] = &self.text.as_bytes()[first..]
            && let length @ 1..=32 = digits.iter().take_while(|d| d.is_ascii_hexdigit()).count()
        {
            self.is_relaxed = true;
            return Some(first + 2 + length);
        }
        let whole = self.digits(first);
        let mut end = whole;
        if self.byte(whole) == b'.' {
            end = self.digits(whole + 1);
            self.is_relaxed |= whole == first || end == whole + 1;
        }
        let has_digits = whole > first || end > whole + 1;
        if !has_digits && let word @ ("Infinity" | "NaN") = self.word(first) {
            self.is_relaxed = true;
            return Some(first + word.len());
        } else if !has_digits || (whole > first + 1 && self.byte(first) == b'0') {
            return self.fail(Fault::Expected("value"), start);
        }
        if matches!(self.byte(end), b'e' | b'E') {
            let power = end + 1 + usize::from(matches!(self.byte(end + 1), b'-' | b'+'));
            end = self.digits(power);
            if end == power {
                return self.fail(Fault::Expected("a digit"), end);
            }
        }
        Some(end)
    }
}
