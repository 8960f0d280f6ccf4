//! What stands between two tokens: spaces, a comma or a colon, and comments.

use super::node::Node;
use super::spelling::{LINE_ENDS, after_spaces, line_comment_length};

#[derive(Clone, Copy)]
pub(super) struct Comment<'a> {
    pub(super) before: &'a str,
    pub(super) text: &'a str,
    /// The spaces that followed it. After `//` they hold a line end.
    pub(super) after: &'a str,
}

#[derive(Default)]
pub(super) struct Gap<'a> {
    /// The comma or colon, or nothing.
    pub(super) mark: &'a str,
    pub(super) comments: Vec<Comment<'a>>,
    /// The spaces after all else.
    pub(super) tail: &'a str,
}

impl<'a> Gap<'a> {
    pub(super) fn of(mut rest: &'a str) -> Self {
        let spaces = |text: &'a str| text.split_at(text.len() - after_spaces(text).len());
        let mut gap = Self::default();
        loop {
            (gap.tail, rest) = spaces(rest);
            let length = match rest.as_bytes() {
                [] => return gap,
                [b'/', b'/', ..] => line_comment_length(rest),
                [b'/', ..] => rest[2..].find("*/").expect("the scanner found its end") + 4,
                _ => {
                    (gap.mark, rest) = rest.split_at(1);
                    continue;
                }
            };
            let text;
            (text, rest) = rest.split_at(length);
            gap.comments.push(Comment { before: gap.tail, text, after: spaces(rest).0 });
        }
    }

    /// The same gap without its comments.
    pub(super) fn bare(text: &str) -> String {
        if !text.contains('/') {
            return text.to_owned();
        }
        let gap = Gap::of(text);
        [gap.mark, gap.tail].concat()
    }
}

pub(super) fn has_line_end(text: &str) -> bool {
    text.contains(LINE_ENDS)
}

impl<'a> Node<'a> {
    /// The text from `start` up to `end`, both inside this value.
    #[inline]
    pub(super) fn between(self, start: usize, end: usize) -> &'a str {
        &self.tokens.source.text()[start..end]
    }

    /// The spans of its items or members.
    pub(crate) fn child_spans(self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.items().map(Node::span).chain(self.members().map(|member| member.span()))
    }

    /// The line end and the indentation before the offset `at`, if nothing else is on its line.
    pub(super) fn line_start(self, at: usize) -> Option<&'a str> {
        let before = self.between(0, at);
        let line = before.trim_end_matches([' ', '\t']);
        let earlier = line.strip_suffix("\r\n").or(line.strip_suffix(['\n', '\r']))?;
        Some(&before[earlier.len()..])
    }

    pub(crate) fn has_comments(self) -> bool {
        let mut all = Vec::new();
        self.comments(&mut all);
        !all.is_empty()
    }

    /// Adds the comments inside this value to `all`.
    pub(super) fn comments(self, all: &mut Vec<Comment<'a>>) {
        if self.is_scalar() || !self.is_relaxed {
            return;
        }
        let mut at = self.start() + 1;
        for child in
            self.items().chain(self.members().flat_map(|member| [member.key, member.value]))
        {
            all.extend(Gap::of(self.between(at, child.start())).comments);
            child.comments(all);
            at = child.end();
        }
        all.extend(Gap::of(self.between(at, self.end() - 1)).comments);
    }

    /// What stands between two neighbours on one line, in the first list or object that shows it.
    pub(super) fn inline_comma(self) -> Option<String> {
        let mut spans = self.child_spans();
        let own =
            spans.next().zip(spans.next()).map(|(one, other)| self.between(one.end, other.start));
        let values = self.items().chain(self.members().map(|member| member.value));
        let inner =
            values.take(8).find_map(|value| value.is_array().then(|| value.inline_comma())?);
        inner.or(own.filter(|gap| !has_line_end(gap)).map(Gap::bare))
    }
}
