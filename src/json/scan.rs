//! The one piece of code that walks JSON: strict, or with the liberties of JSON5.
//!
//! It checks the text and lists its values as tokens. A list or object of very many values is
//! *folded*: it keeps a token for each 64 KiB stretch instead, so memory stays flat, and a stretch
//! gets its tokens from the thread that reads its pieces.

use std::ops::{BitOr, Range};
use std::sync::atomic::{AtomicBool, Ordering};

use super::spelling::{escape, is_word_character};
use crate::limits;

/// A list or object with more tokens than this inside is folded. They take 1 MiB.
pub(super) const MOST_TOKENS: usize = 1 << 16;

/// Large enough to hide the cost of handing a stretch to a thread, and small enough for its cache.
const STRETCH_BYTES: usize = 64 << 10;
/// Fewer bytes are not worth a thread.
const LEAST_SHARE: usize = 4 * STRETCH_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Array,
    Object,
    /// A string without a backslash.
    String,
    Escaped,
    Number,
    /// `true`, `false` or `null`.
    Literal,
    /// A key without quotes.
    Word,
    Stretch,
}

/// The kinds of value that a list or an object has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Holds(u8);

impl Holds {
    pub(crate) const ARRAYS: Self = Self(1);
    pub(crate) const OBJECTS: Self = Self(2);
    pub(crate) const STRINGS: Self = Self(4);
    pub(crate) const NUMBERS: Self = Self(8);
    pub(crate) const SCALARS: Self = Self(4 | 8 | 16);

    #[inline]
    fn of(kind: Kind) -> Self {
        Self([1, 2, 4, 4, 8, 16, 0, 0][kind as usize])
    }

    #[inline]
    pub(crate) fn any(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }

    #[inline]
    pub(crate) fn only(self, kinds: Self) -> bool {
        self.0 & !kinds.0 == 0
    }
}

impl BitOr for Holds {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A value or a key. Those inside it follow it in the list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) start: u32,
    pub(super) end: u32,
    /// The index of the first token that is not inside it.
    pub(super) next: u32,
    /// Its items or members, or `u16::MAX` for that many or more.
    pub(super) count: u16,
    pub(super) kind: Kind,
    pub(super) holds: Holds,
}

impl Token {
    #[inline]
    fn new(kind: Kind, span: Range<usize>, next: usize) -> Self {
        let (start, end, next) = (span.start as u32, span.end as u32, next as u32);
        Self { start, end, next, count: 0, kind, holds: Holds::default() }
    }

    #[inline]
    pub(super) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Some neighbouring items of a list or members of an object.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) span: Range<usize>,
    pub(crate) count: usize,
}

/// Gathers the spans of neighbours into stretches.
#[derive(Default)]
pub(crate) struct Stretches(pub(crate) Vec<Stretch>);

impl Stretches {
    #[inline]
    pub(crate) fn push(&mut self, span: Range<usize>) {
        match self.0.last_mut() {
            Some(last) if last.span.len() < STRETCH_BYTES => {
                (last.span.end, last.count) = (span.end, last.count + 1);
            }
            _ => self.0.push(Stretch { span, count: 1 }),
        }
    }
}

/// A folded list or object, as far as it has been checked.
struct Rest {
    parent: Token,
    stretches: Stretches,
    /// The offset of the next child, or of the closing bracket.
    at: usize,
}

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
    text: &'a str,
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
    fn byte(&self, at: usize) -> u8 {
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
            rest = rest.trim_start();
            if rest.starts_with("//") {
                rest = rest.trim_start_matches(|character| !matches!(character, '\n' | '\r'));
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
            b'[' => {
                return self
                    .whole_numbers::<LIST>(start, depth)
                    .or_else(|| self.container::<LIST, false>(start, depth));
            }
            b'{' => return self.container::<LIST, true>(start, depth),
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
            b'+' | b'.' => return Some((Kind::Number, self.any_number(start)?)),
            _ => {}
        }
        let word = self.word(start, is_word_character);
        if matches!(word, "true" | "false" | "null") {
            Some((Kind::Literal, start + word.len()))
        } else {
            self.fail(Fault::Expected("value"), start)
        }
    }

    fn word(&self, start: usize, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[start..];
        &rest[..rest.find(|character| !belongs(character)).unwrap_or(rest.len())]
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
        let is_number = matches!(self.byte(start), b'0'..=b'9' | b'-' | b'+' | b'.');
        match self.word(start, |c| is_word_character(c) || (is_number && matches!(c, '.' | '+'))) {
            "" => self.fail(Fault::Expected("a key"), start),
            word => Some((Kind::Word, start + word.len())),
        }
    }

    /// An item, or a key and its value. Gives the value.
    #[inline(always)]
    fn child<const LIST: bool>(
        &mut self,
        mut at: usize,
        has_key: bool,
        depth: usize,
    ) -> Option<Token> {
        if has_key {
            at = self.key::<LIST>(at)?.end as usize;
            at = self.gap(at)?;
            if self.byte(at) != b':' {
                return self.fail(Fault::Expected("`:`"), at);
            }
            at = self.gap(at + 1)?;
        }
        self.value::<LIST>(at, depth)
    }

    /// A list such as `[3, -14]`, which most are, without a call. `None` is no fault here.
    #[inline(always)]
    fn whole_numbers<const LIST: bool>(&mut self, start: usize, depth: usize) -> Option<Token> {
        let (index, mut at) = (self.tokens.len(), start + 1);
        let mut own =
            Token { holds: Holds::NUMBERS, ..self.leaf::<LIST>(Kind::Array, start..start) };
        while depth < limits::NESTING && own.count < 1000 {
            let first = at + usize::from(self.byte(at) == b'-');
            let end = self.digits(first);
            if end == first || (end > first + 1 && self.byte(first) == b'0') {
                break;
            }
            self.leaf::<LIST>(Kind::Number, at..end);
            own.count += 1;
            match self.byte(end) {
                b',' => at = end + 1 + usize::from(self.byte(end + 1) == b' '),
                b']' => {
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
    fn after_child(&mut self, parent: &mut Token, value: Token, close: u8) -> Option<usize> {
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

    /// Checks the rest of the container at `index`, and leaves only stretches inside it.
    #[inline(never)]
    fn fold(&mut self, own: &mut Token, index: usize, at: usize, depth: usize) -> Option<usize> {
        let has_keys = own.kind == Kind::Object;
        let (mut stretches, mut child) = (Stretches::default(), index + 1);
        while let Some(first) = self.tokens.get(child) {
            let value = self.tokens[child + usize::from(has_keys)];
            stretches.push(first.start as usize..value.end as usize);
            child = value.next as usize;
        }
        self.tokens.truncate(index + 1);
        let (joint, mut rest) = (
            stretches.0.last().map_or(at, |last| last.span.end)..at,
            Rest { parent: *own, stretches, at },
        );
        if self.threads > 1 {
            self.share_rest(&mut rest, joint, depth)?;
        }
        self.go_through(&mut rest, depth, |_| false)?;
        let Rest { parent, stretches, at } = rest;
        *own = parent;
        for Stretch { span, count } in stretches.0 {
            let token = Token::new(Kind::Stretch, span, self.tokens.len() + 1);
            self.tokens.push(Token { count: count as u16, ..token });
        }
        Some(at)
    }

    /// Checks children up to the closing bracket, or up to one at whose offset it `stops`.
    fn go_through(
        &mut self,
        rest: &mut Rest,
        depth: usize,
        stops: impl Fn(usize) -> bool,
    ) -> Option<()> {
        let has_keys = rest.parent.kind == Kind::Object;
        let close = if has_keys { b'}' } else { b']' };
        while self.byte(rest.at) != close && !stops(rest.at) {
            let value = self.child::<false>(rest.at, has_keys, depth + 1)?;
            rest.stretches.push(rest.at..value.end as usize);
            rest.at = self.after_child(&mut rest.parent, value, close)?;
        }
        Some(())
    }

    /// Does some of the same on several threads. Each starts where the text looks as it does at the
    /// `joint` between two children, and its work counts only if the one before it ends just there.
    fn share_rest(&mut self, rest: &mut Rest, joint: Range<usize>, depth: usize) -> Option<()> {
        let (text, share) = (self.text, (self.text.len() - rest.at) / self.threads);
        let pattern =
            text.as_bytes().get(joint.start - 1..=joint.end).filter(|_| share > LEAST_SHARE);
        let guess = |from: usize| {
            let near = &text.as_bytes()[from..from + STRETCH_BYTES];
            Some(
                from + memchr::memmem::find(near, pattern.filter(|own| own.is_ascii())?)?
                    + joint.len()
                    + 1,
            )
        };
        let starts: Vec<usize> = pattern
            .iter()
            .flat_map(|_| 1..self.threads)
            .filter_map(|index| guess(rest.at + index * share))
            .collect();
        let (is_over, parent) = (&AtomicBool::new(false), Token { count: 0, ..rest.parent });
        std::thread::scope(|scope| {
            let ends = starts.iter().skip(1).copied().chain([usize::MAX]);
            let helpers = starts.iter().zip(ends).map(|(&at, end)| {
                let work = move || {
                    let (mut scanner, mut own) = (
                        Scanner::new(text, Vec::new()),
                        Rest { parent, stretches: Stretches::default(), at },
                    );
                    scanner
                        .go_through(&mut own, depth, |at| {
                            at >= end || is_over.load(Ordering::Relaxed)
                        })
                        .map(|()| (scanner, own))
                };
                (at, std::thread::Builder::new().spawn_scoped(scope, work))
            });
            let outcome =
                helpers.collect::<Vec<_>>().into_iter().try_for_each(|(start, helper)| {
                    self.go_through(rest, depth, |at| at >= start)?;
                    // A fault is found again by this thread, which knows that it is the first.
                    if rest.at == start
                        && let Some((scanner, own)) =
                            helper.ok().and_then(|helper| helper.join().ok()?)
                    {
                        (self.is_relaxed, self.has_comments) = (
                            self.is_relaxed | scanner.is_relaxed,
                            self.has_comments | scanner.has_comments,
                        );
                        (rest.parent.count, rest.parent.holds) = (
                            rest.parent.count.saturating_add(own.parent.count),
                            rest.parent.holds | own.parent.holds,
                        );
                        rest.stretches.0.extend(own.stretches.0);
                        rest.at = own.at;
                    }
                    Some(())
                });
            is_over.store(true, Ordering::Relaxed);
            outcome
        })
    }

    #[inline(always)]
    fn string(&mut self, start: usize) -> Option<(Kind, usize)> {
        let mut at = start + 1;
        loop {
            match self.byte(at) {
                b'"' => return Some((Kind::String, at + 1)),
                b'\\' | ..b' ' => return self.any_string(start),
                _ => at += 1,
            }
        }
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
        if !has_digits || (whole > first + 1 && self.byte(first) == b'0') {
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
