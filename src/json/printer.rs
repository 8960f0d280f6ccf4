//! Prints new values the way that old ones were typed.
//!
//! Each method takes the old value as its pattern. What did not change keeps its bytes, and an item
//! that is added looks like its neighbour. Comments stay, and are not repeated in what is added.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::gap::{Comment, Gap, has_line_end};
use super::node::{Member, Node};
use super::spelling::is_word_character;
use super::token::Kind;
use super::tokens::Tokens;
use crate::error::{Error, Result};
use crate::escape::{is_plain, push_json_string};
use crate::grid::Value;
use crate::limits;
use crate::math::number::push_number;

pub(crate) struct Printer<'a> {
    pub(crate) out: String,
    /// Shows the author's habits where the pattern itself does not.
    example: Node<'a>,
    /// Whether the pattern stays where it is as well, with its comments.
    pub(super) is_copy: bool,
    /// Those of values that were replaced whole. They go to the end of the list around them.
    orphans: Vec<Comment<'a>>,
    /// What [`extent`](Self::extent) found for each long list, by the address of its text.
    extents: HashMap<usize, (usize, usize)>,
    comma: OnceCell<String>,
    is_ascii: OnceCell<bool>,
}

/// A pattern of more bytes is gone through only once, as a wide row may be that of every new row.
const LONG: usize = 256;

impl<'a> Printer<'a> {
    #[inline]
    pub(super) fn new(out: String, example: Node<'a>) -> Self {
        let (orphans, extents, comma, is_ascii) = Default::default();
        Self { out, example, is_copy: false, orphans, extents, comma, is_ascii }
    }

    #[inline]
    fn gap(&mut self, text: &str) {
        if self.is_copy && text.contains('/') {
            self.out.push_str(&Gap::bare(text))
        } else {
            self.out.push_str(text)
        }
    }

    /// Prints `old` as it is.
    #[inline]
    pub(crate) fn same(&mut self, old: Node<'a>) {
        if !self.is_copy || old.is_scalar() || !old.is_relaxed {
            return self.out.push_str(old.text());
        }
        let mut at = old.start();
        for child in old.items().chain(old.members().flat_map(|member| [member.key, member.value]))
        {
            self.out.push_str(if at == old.start() { &old.text()[..1] } else { "" });
            self.gap(old.between(at.max(old.start() + 1), child.start()));
            self.same(child);
            at = child.end();
        }
        self.out.push_str(if at == old.start() { &old.text()[..1] } else { "" });
        self.gap(old.between(at.max(old.start() + 1), old.end() - 1));
        self.out.push_str(old.between(old.end() - 1, old.end()));
    }

    /// Runs `print` on a `pattern` that stands elsewhere, in the place of `old`.
    #[inline]
    pub(crate) fn instead<T>(
        &mut self,
        old: Option<Node<'a>>,
        pattern: Node<'a>,
        print: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if old.is_some_and(|old| old.start() == pattern.start()) {
            return print(self);
        }
        if let Some(old) = old.filter(|_| !self.is_copy) {
            old.comments(&mut self.orphans);
        }
        self.copy(print)
    }

    #[inline]
    pub(crate) fn copy<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let was_copy = std::mem::replace(&mut self.is_copy, true);
        let result = print(self);
        self.is_copy = was_copy;
        result
    }

    /// A list of `count` items. `item` prints each, given the old one to go by, unless there is none.
    #[inline]
    pub(crate) fn list(
        &mut self,
        old: Node<'a>,
        count: usize,
        item: impl FnMut(&mut Self, Option<Node<'a>>, usize) -> Result<()>,
    ) -> Result<()> {
        self.rows(old, count, [1, 1], item)
    }

    /// The same for a flat list that was typed in rows of `widths[0]`, and now has `widths[1]`.
    #[inline]
    pub(crate) fn rows(
        &mut self,
        old: Node<'a>,
        count: usize,
        widths: [usize; 2],
        mut item: impl FnMut(&mut Self, Option<Node<'a>>, usize) -> Result<()>,
    ) -> Result<()> {
        let known = (self.is_copy && old.span().len() > LONG).then(|| self.extent(old));
        let length = known.map_or_else(|| old.len(), |known| known.0);
        let kept = count.min(length).min(if widths[0] == widths[1] { count } else { 1 });
        let (mut items, mut at, mut last) = (old.items(), old.start() + 1, None);
        self.out.push('[');
        for (index, pattern) in items.by_ref().take(kept).enumerate() {
            self.gap(old.between(at, pattern.start()));
            item(self, Some(pattern), index)?;
            self.check_size(old)?;
            (at, last) = (pattern.end(), Some(pattern));
        }
        if kept == count && kept == length && self.orphans.is_empty() {
            self.gap(old.between(at, old.end() - 1));
            self.out.push(']');
            return Ok(());
        }

        let mut comments = std::mem::take(&mut self.orphans);
        if let Some((_, end)) = known {
            at = end;
        } else {
            for gone in items {
                comments.extend(Gap::of(old.between(at, gone.start())).comments);
                gone.comments(&mut comments);
                at = gone.end();
            }
        }
        let end = Gap::of(old.between(at, old.end() - 1));
        comments.extend(&end.comments);
        comments.retain(|_| !self.is_copy);
        let gaps = if count > kept { self.separators(old, widths[0]) } else { Default::default() };
        for index in kept..count {
            let gap = &gaps[usize::from(index.is_multiple_of(widths[1]))];
            // The comment after what was the last row stays with it.
            if index == length && index > 0 && !comments.is_empty() {
                self.out.push(',');
                self.comments(&std::mem::take(&mut comments), gap.trim_start_matches(','));
            } else if index > 0 {
                self.out.push_str(gap);
            }
            self.copy(|printer| item(printer, last, index))?;
            self.check_size(old)?;
        }
        self.out.push_str(if count > 0 { end.mark } else { "" });
        self.comments(&comments, if count > 0 || !comments.is_empty() { end.tail } else { "" });
        self.out.push(']');
        Ok(())
    }

    /// How many items `list` has, and where the last one ends.
    fn extent(&mut self, list: Node) -> (usize, usize) {
        *self.extents.entry(list.text().as_ptr().addr()).or_insert_with(|| {
            list.items().fold((0, list.start() + 1), |(count, _), item| (count + 1, item.end()))
        })
    }

    #[inline]
    fn check_size(&self, list: Node) -> Result<()> {
        if self.out.len() <= limits::SAME_BYTES {
            return Ok(());
        }
        Err(list.blame(too_long()))
    }

    /// Prints `comments` and then `spaces`, with a line end wherever `//` needs one.
    fn comments(&mut self, comments: &[Comment], spaces: &str) {
        let mut needed = None;
        for (spaces, comment) in
            comments.iter().map(|each| (each.before, Some(each))).chain([(spaces, None)])
        {
            self.out.push_str(needed.filter(|_| !has_line_end(spaces)).unwrap_or(spaces));
            self.out.push_str(comment.map_or("", |comment| comment.text));
            needed = comment
                .filter(|comment| comment.text.starts_with("//"))
                .map(|comment| comment.after);
        }
    }

    /// What goes between two items of `list` within a row of `width`, and between two rows.
    fn separators(&self, list: Node<'a>, width: usize) -> [String; 2] {
        let before = |index: usize| {
            let mut pair = list.items().skip(index.checked_sub(1)?);
            Some(Gap::bare(list.between(pair.next()?.end(), pair.next()?.start())))
        };
        let inline = || list.inline_comma().unwrap_or_else(|| self.comma());
        let inner = if width > 1 { before(1) } else { None };
        let own_lines = || Some(format!(",{}", list.line_start(list.first()?.start())?));
        let outer = before(width).or_else(own_lines).or_else(|| inner.clone());
        [inner.unwrap_or_else(inline), outer.unwrap_or_else(inline)]
    }

    /// What goes between two values on one line.
    pub(crate) fn comma(&self) -> String {
        self.comma.get_or_init(|| self.example.inline_comma().unwrap_or(", ".to_owned())).clone()
    }

    /// An object with the keys of `old`. `value` prints the value of each member.
    #[inline]
    pub(crate) fn object(
        &mut self,
        old: Node<'a>,
        value: impl FnMut(&mut Self, Member<'a>) -> Result<()>,
    ) -> Result<()> {
        self.members(old, |printer, key| printer.same(key), value)
    }

    #[inline]
    fn members(
        &mut self,
        old: Node<'a>,
        mut key: impl FnMut(&mut Self, Node<'a>),
        mut value: impl FnMut(&mut Self, Member<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut at = old.start() + 1;
        self.out.push('{');
        for member in old.members() {
            self.gap(old.between(at, member.key.start()));
            key(self, member.key);
            self.gap(old.between(member.key.end(), member.value.start()));
            value(self, member)?;
            at = member.value.end();
        }
        self.gap(old.between(at, old.end() - 1));
        self.out.push('}');
        Ok(())
    }

    /// A number, in quotes if `old` has them.
    #[inline]
    pub(crate) fn number(&mut self, old: Option<Node<'a>>, number: f64) {
        match old {
            Some(old) if old.number() == Some(number) => self.out.push_str(old.text()),
            Some(old) if old.is_string() => {
                self.out.push_str(&old.text()[..1]);
                push_number(&mut self.out, number);
                self.out.push_str(&old.text()[..1]);
            }
            _ => push_number(&mut self.out, number),
        }
    }

    /// A string or a key, with the quotes of `old`, and in ASCII if that has escapes to stay so.
    pub(crate) fn string(&mut self, old: Option<Node<'a>>, text: &str) {
        let typed = old.map_or("", Node::text);
        let is_word = old.is_some_and(|old| old.token.kind == Kind::Word);
        // An escape takes at most six times the bytes of its character.
        let may_be_same = !self.is_copy || typed.len() <= LONG + 6 * text.len();
        if may_be_same && old.is_some_and(|old| old.string().is_some_and(|own| own == text)) {
            return self.out.push_str(typed);
        } else if is_word
            && text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c != '-' && is_word_character(c))
        {
            return self.out.push_str(text);
        } else if is_plain(text) && !typed.starts_with('\'') {
            return self.out.extend(["\"", text, "\""]);
        }
        let mut json = String::new();
        push_json_string(&mut json, text);
        json = json.replace("\\u000d\\n", "\\r\\n");
        if typed.starts_with('\'') {
            json =
                format!("'{}'", json[1..json.len() - 1].replace("\\\"", "\"").replace('\'', "\\'"));
        }
        let is_ascii = || self.example.text().is_ascii() && self.example.text().contains("\\u");
        if !json.is_ascii() && *self.is_ascii.get_or_init(is_ascii) {
            let unit = |unit: u16| {
                if unit < 128 {
                    char::from(unit as u8).to_string()
                } else {
                    format!("\\u{unit:04x}")
                }
            };
            json = json.encode_utf16().map(unit).collect();
        }
        self.out.push_str(&json);
    }

    /// A user's value, as much like `old` as it can be.
    #[inline]
    pub(crate) fn value(&mut self, old: Option<Node<'a>>, value: &Value) {
        let json = value.as_json();
        match old {
            Some(old) if old.is_scalar() && json.len() == 1 && old.span().len() == 1 => {
                self.out.push_str(json)
            }
            Some(old) if old.symbol() == *value => self.same(old),
            Some(old) if value.is_string() && old.is_scalar() => {
                self.string(Some(old), &value.symbol())
            }
            Some(old) if json.starts_with(['[', '{']) => {
                let (tokens, root) = Tokens::of(value);
                self.merge(old, tokens.root(root));
            }
            _ => self.text(old, json),
        }
    }

    /// `text` as it is, in the place of `old`, whose comments stay.
    #[inline]
    pub(crate) fn text(&mut self, old: Option<Node<'a>>, text: &str) {
        if let Some(old) = old.filter(|_| !self.is_copy) {
            old.comments(&mut self.orphans);
        }
        self.out.push_str(text);
    }

    fn merge(&mut self, old: Node<'a>, new: Node) {
        let mut values =
            new.items().chain(new.members().map(|member| member.value)).map(Node::compact);
        let mut next = |printer: &mut Self, old| {
            printer.value(old, &values.next().expect("there are as many as were counted"));
            Ok(())
        };
        let done = if old.is_array() && new.is_array() {
            self.list(old, new.len(), |printer, old, _| next(printer, old))
        } else if old.is_object() && new.is_object() && old.len() == new.len() {
            let mut names = new.members().map(|member| member.name());
            let key = |printer: &mut Self, key| {
                printer.string(Some(key), &names.next().unwrap_or_default())
            };
            self.members(old, key, |printer, member| next(printer, Some(member.value)))
        } else {
            old.comments(&mut self.orphans);
            self.out.push_str(new.text());
            Ok(())
        };
        // Only the limit on size can fail, and the list around this value meets it again.
        drop(done);
    }

    /// Ends the text, after any comments that no list has taken in.
    #[inline]
    pub(super) fn finish(mut self) -> String {
        if !self.orphans.is_empty() && !self.is_copy {
            let orphans = std::mem::take(&mut self.orphans);
            self.comments(&orphans, "");
        }
        self.out
    }
}

#[cold]
pub(crate) fn too_long() -> Error {
    Error::limit("the piece's new text is past the limit of 128 MiB in a file's own layout")
        .with_help("leave --to same and -i out")
}
