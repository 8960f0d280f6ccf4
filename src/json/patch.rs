//! Changes to a text, each a span and what takes its place.

use std::ops::Range;

use super::gap::{Gap, has_line_end};
use super::node::{Member, Node};
use super::printer::Printer;
use super::tokens::Tokens;
use crate::error::Result;
use crate::grid::Value;

/// Patches whose spans do not overlap, in any order.
#[derive(Default, PartialEq)]
pub(crate) struct Patches {
    /// The old span, and the span of `texts` that replaces it.
    list: Vec<(Range<usize>, Range<usize>)>,
    texts: String,
}

impl Patches {
    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(crate) fn replace(&mut self, span: Range<usize>, text: &str) {
        self.list.push((span, self.texts.len()..self.texts.len() + text.len()));
        self.texts.push_str(text);
    }

    /// Replaces `span` with what `write` appends, unless it gives up. Says whether it did.
    #[inline]
    pub(crate) fn write(
        &mut self,
        span: Range<usize>,
        write: impl FnOnce(&mut String) -> Option<()>,
    ) -> bool {
        let start = self.texts.len();
        let is_done = write(&mut self.texts).is_some();
        if is_done {
            self.list.push((span, start..self.texts.len()))
        } else {
            self.texts.truncate(start)
        }
        is_done
    }

    /// Replaces `old` with what `print` prints. `example` is the piece around it.
    #[inline]
    pub(crate) fn print<'a>(
        &mut self,
        old: Node<'a>,
        example: Node<'a>,
        print: impl FnOnce(&mut Printer<'a>) -> Result<()>,
    ) -> Result<()> {
        let start = self.texts.len();
        let mut printer = Printer::new(std::mem::take(&mut self.texts), example);
        let outcome = print(&mut printer);
        self.texts = printer.finish();
        if outcome.is_ok() && self.texts[start..] != *old.text() {
            self.list.push((old.span(), start..self.texts.len()));
        } else {
            self.texts.truncate(start);
        }
        outcome
    }

    /// Replaces the number `old`, and keeps its quotes.
    pub(crate) fn number(&mut self, old: Node, new: f64) {
        let printed = self.print(old, old, |printer| {
            printer.number(Some(old), new + 0.0);
            Ok(())
        });
        printed.expect("printing a number cannot fail");
    }

    /// Appends the `span` of `text` to `out`, with the patches, which all lie in it. None is left.
    pub(crate) fn apply(&mut self, text: &str, span: Range<usize>, out: &mut String) {
        self.list.sort_by_key(|patch| patch.0.start);
        let mut at = span.start;
        for (old, new) in self.list.drain(..) {
            out.push_str(&text[at..old.start]);
            out.push_str(&self.texts[new]);
            at = old.end;
        }
        out.push_str(&text[at..span.end]);
        self.texts.clear();
    }

    /// Each old span and its new text, for a result that is too large to hold.
    #[cfg(feature = "tiled")]
    pub(crate) fn in_order(&mut self) -> impl Iterator<Item = (Range<usize>, &str)> {
        self.list.sort_by_key(|patch| patch.0.start);
        self.list.iter().map(|(old, new)| (old.clone(), &self.texts[new.clone()]))
    }

    /// The text of `node`, with the patches, which all lie in it.
    pub(crate) fn applied(mut self, node: Node) -> String {
        let mut out = String::new();
        self.apply(node.between(0, node.end()), node.span(), &mut out);
        out
    }

    /// Adds `text` as an item or member of `parent`, after the one that ends at `end`, or first.
    pub(crate) fn insert(&mut self, parent: Node, end: Option<usize>, text: &str) {
        let Some(end) = end else {
            return self.replace(parent.start() + 1..parent.start() + 1, text);
        };
        let next = parent.child_spans().find(|span| span.start >= end);
        let after = parent.between(end, next.map_or(parent.end() - 1, |next| next.start));
        let (comma, gap) = (parent.comma(), Gap::of(after));
        // A comment at the end of the line stays with what is on that line.
        match gap
            .comments
            .first()
            .filter(|first| !has_line_end(first.before) && has_line_end(first.after))
        {
            Some(comment) if has_line_end(&comma) => {
                let at =
                    end + after.find(comment.text).expect("it is from there") + comment.text.len();
                let has_comma = parent.between(end, at - comment.text.len()).contains(',');
                self.replace(end..end, if has_comma { "" } else { "," });
                self.replace(
                    at..at,
                    &[&comma[1..], text, if has_comma { "," } else { "" }].concat(),
                );
            }
            _ => self.replace(end..end, &[&comma, text].concat()),
        }
    }

    /// Adds a member after `neighbour`, with its kind of quotes and its colon.
    pub(crate) fn insert_member(
        &mut self,
        parent: Node,
        neighbour: Option<Member>,
        key: &str,
        value: &str,
    ) {
        let text = [&member_start(parent, neighbour, key), value].concat();
        self.insert(parent, neighbour.map(|member| member.value.end()), &text);
    }

    /// Takes the item or member at `span` out of `parent`, with one comma. Comments around it stay.
    pub(crate) fn remove(&mut self, parent: Node, span: Range<usize>) {
        let previous = parent.child_spans().take_while(|other| other.end <= span.start).last();
        let next = parent.child_spans().find(|other| other.start >= span.end);
        let before =
            previous.as_ref().map_or(parent.start() + 1, |previous| previous.end)..span.start;
        let after = span.end..next.as_ref().map_or(parent.end() - 1, |next| next.start);
        let [left, right] = [&before, &after].map(|span| parent.between(span.start, span.end));
        let comments = |gap| {
            Gap::of(gap)
                .comments
                .iter()
                .flat_map(|each| [each.before, each.text])
                .collect::<String>()
        };
        let (has_right_comments, end) = (right.contains('/'), Gap::of(right));
        let comma = if previous.is_some() { end.mark } else { "" };
        // After `//` the line must end, whichever of the two gaps is kept.
        let tail = match Gap::of(left).tail {
            tail if !has_right_comments
                && (next.is_some() || (left.contains("//") && !has_line_end(end.tail))) =>
            {
                tail
            }
            _ => end.tail,
        };
        let joint = if left.contains("//") && has_right_comments { Gap::of(left).tail } else { "" };
        let right_comments = comments(right);
        let right_comments =
            if joint.is_empty() { &right_comments } else { right_comments.trim_start() };
        self.replace(
            before.start..after.end,
            &[comma, &comments(left), joint, right_comments, tail].concat(),
        );
    }
}

/// A `key` and its colon, like those of `neighbour`.
pub(crate) fn member_start(parent: Node, neighbour: Option<Member>, key: &str) -> String {
    let mut printer = Printer::new(String::new(), parent);
    printer.string(neighbour.map(|member| member.key), key);
    let colon =
        neighbour.map(|member| Gap::bare(parent.between(member.key.end(), member.value.start())));
    printer.finish() + colon.as_deref().filter(|colon| !has_line_end(colon)).unwrap_or(": ")
}

impl Node<'_> {
    /// The list or object in this value that holds `node`, and the span of its item or member there.
    pub(crate) fn parent_of(self, node: Node) -> Option<(Self, Range<usize>)> {
        let items = self.items().map(|item| (item, item.span()));
        let mut children = items.chain(self.members().map(|member| (member.value, member.span())));
        let (child, span) = children.find(|child| child.0.span().contains(&node.start()))?;
        if child.span() == node.span() { Some((self, span)) } else { child.parent_of(node) }
    }

    /// What goes between two items or members of this list or object, from the comma on.
    pub(crate) fn comma(self) -> String {
        let mut spans = self.child_spans();
        let (first, second) = (spans.next(), spans.next());
        match first.as_ref().zip(second.as_ref()) {
            Some((first, second)) => {
                format!(",{}", Gap::of(self.between(first.end, second.start)).tail)
            }
            None => match first.and_then(|first| self.line_start(first.start)) {
                Some(line) => format!(",{line}"),
                None if self.members().any(|only| only.key.end() + 1 == only.value.start()) => {
                    ",".to_owned()
                }
                None => ", ".to_owned(),
            },
        }
    }

    /// The text of `value`, typed as this one is. `example` is the piece around it.
    pub(crate) fn retyped(self, value: &Value, example: Self) -> String {
        let mut printer = Printer::new(String::new(), example);
        printer.copy(|printer| printer.value(Some(self), value));
        printer.finish()
    }

    /// Its text without comments.
    pub(crate) fn copy(self) -> String {
        let mut printer = Printer::new(String::new(), self);
        printer.copy(|printer| printer.same(self));
        printer.finish()
    }
}

/// `text`, which was printed as JSON, without its comments.
pub(crate) fn without_comments(text: String) -> String {
    if !text.contains('/') {
        return text;
    }
    let (tokens, root) = Tokens::document(text).expect("it was printed as JSON");
    tokens.root(root).copy()
}
