//! A text, and the way from an offset in it to a line and a column.

use std::ops::Range;
use std::sync::OnceLock;

use super::index::Index;
use super::lenient::{Rewritten, rewrite, syntax};
use super::node::Node;
use crate::error::{Clue, Error, Location, Result};
use crate::escape::printable;

/// Bytes between two entries of the table of places.
const MILE: usize = 4096;

/// Characters of a long line that an excerpt shows before and from the place.
const BEFORE: usize = 40;
const AFTER: usize = 60;
/// Up to this column, an excerpt starts where its line does.
const WHOLE_UP_TO: usize = 60;

#[derive(Debug)]
pub(crate) struct Source {
    typed: String,
    /// Present if the text is not strict JSON as it stands.
    rewritten: Option<Rewritten>,
    first_line: usize,
    /// The line and column at every mile, so that a million errors on one long line stay cheap.
    milestones: OnceLock<Vec<(usize, usize)>>,
}

impl Source {
    /// A text that is not yet known to be JSON.
    pub(crate) fn new(typed: String, first_line: usize) -> Self {
        Self { typed, rewritten: None, first_line, milestones: OnceLock::new() }
    }

    /// Proves that `typed` is one JSON value, read leniently if it must be.
    pub(crate) fn parse(typed: String, first_line: usize) -> Result<(Self, Index)> {
        let mut source = Self::new(typed, first_line);
        let mut index = Index::of(&source.typed);
        if index.as_ref().is_err_and(|error| !error.is_eof()) {
            source.rewritten = Some(rewrite(&source.typed).map_err(|error| source.locate(error))?);
            index = Index::of(source.text());
        }
        match index {
            Ok(index) => Ok((source, index)),
            Err(error) => Err(source.explain(&error)),
        }
    }

    fn explain(&self, error: &serde_json::Error) -> Error {
        let end = self.text().trim_ascii_end().len();
        let (span, message) = match (error.is_eof(), end) {
            (true, 0) => {
                let error = syntax("", 0..0, "the input is empty");
                return self.locate(
                    error.with_help("a piece looks like {\"corners\": [[0,0],[4,0],[0,2]]}"),
                );
            }
            (true, _) => {
                (end..end, "the input ends before every bracket and quote is closed".to_owned())
            }
            // A rewritten text is one line, so the column counts its bytes.
            (false, _) => {
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                (error.column().saturating_sub(1)..error.column(), cause.to_owned())
            }
        };
        let span = self.typed_span(&span);
        syntax(&self.typed, span.clone(), &message).with_location(self.location(span))
    }

    /// The strict JSON.
    pub(crate) fn text(&self) -> &str {
        self.rewritten.as_ref().map_or(&self.typed, |rewritten| &rewritten.text)
    }

    pub(crate) fn node(&self, span: Range<usize>) -> Node<'_> {
        Node::at(self.text(), span)
    }

    /// Where some whole tokens of the text as it was typed are in the strict JSON.
    pub(crate) fn strict_span(&self, span: Range<usize>) -> Range<usize> {
        self.rewritten.as_ref().map_or(span.clone(), |text| {
            text.strict_offset(span.start)..text.strict_offset(span.end)
        })
    }

    pub(crate) fn is_lenient(&self) -> bool {
        self.rewritten.is_some()
    }

    pub(crate) fn first_line(&self) -> usize {
        self.first_line
    }

    /// Gives `error` the line and column of its span.
    pub(crate) fn locate(&self, error: Error) -> Error {
        match error.clue() {
            Some(Clue::Span(span)) if error.location().is_none() => {
                let location = self.location(self.typed_span(span));
                error.with_location(location)
            }
            _ => error,
        }
    }

    fn typed_span(&self, span: &Range<usize>) -> Range<usize> {
        let [start, end] = [span.start, span.end].map(|offset| {
            let offset =
                self.rewritten.as_ref().map_or(offset, |text| text.original_offset(offset));
            let mut at_most = (0..=offset.min(self.typed.len())).rev();
            at_most.find(|&offset| self.typed.is_char_boundary(offset)).unwrap_or(0)
        });
        start..end.max(start)
    }

    fn location(&self, span: Range<usize>) -> Location {
        let bytes = self.typed.as_bytes();
        let milestones = self.milestones.get_or_init(|| {
            let start = (self.first_line, 1);
            let ends = bytes.chunks(MILE).scan(start, |place, mile| {
                *place = advance(*place, mile);
                Some(*place)
            });
            [start].into_iter().chain(ends).collect()
        });
        let mile = span.start / MILE;
        let (line, column) = advance(milestones[mile], &bytes[mile * MILE..span.start]);

        let on_line = |character: &char| !matches!(character, '\n' | '\r');
        let shown = |text: &str| printable(&text.replace('\t', " "), usize::MAX);
        let is_cut = column > WHOLE_UP_TO;
        let before = self.typed[..span.start].chars().rev().take_while(on_line).take(if is_cut {
            BEFORE
        } else {
            column - 1
        });
        let before =
            &self.typed[span.start - before.map(char::len_utf8).sum::<usize>()..span.start];
        let mut rest = self.typed[span.start..].chars().take_while(on_line);
        let after: String = rest.by_ref().take(AFTER).collect();
        let (meant, after) = after.split_at(span.len().min(after.len()));

        let mut excerpt = format!("{}{}", if is_cut { "…" } else { "" }, shown(before));
        let start = excerpt.len();
        excerpt += &shown(meant);
        let highlight = start..excerpt.len();
        excerpt += &shown(after);
        excerpt.extend(rest.next().map(|_| '…'));
        Location { line, column, excerpt, highlight }
    }
}

/// The line and column after `bytes`.
fn advance((line, column): (usize, usize), bytes: &[u8]) -> (usize, usize) {
    let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
    match memchr::memrchr(b'\n', bytes) {
        Some(last) => {
            (line + memchr::memchr_iter(b'\n', bytes).count(), 1 + characters(&bytes[last + 1..]))
        }
        None => (line, column + characters(bytes)),
    }
}
