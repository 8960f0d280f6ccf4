//! A text, and the way from an offset in it to a line and a column.

use std::ops::Range;
use std::sync::OnceLock;

use crate::error::{Clue, Error, Location};
use crate::escape::printable;

/// Bytes between two entries of the table of places.
const SPACING: usize = 4096;

/// Characters of a long line that an excerpt shows before and from the place.
const BEFORE: usize = 40;
const AFTER: usize = 60;
/// Up to this column, an excerpt starts where its line does.
const WHOLE_UP_TO: usize = 60;

#[derive(Debug)]
pub(crate) struct Source {
    text: String,
    pub(super) first_line: usize,
    /// How many bytes of the input come before it.
    pub(crate) offset: usize,
    /// Lines and columns at even spacing, so that a million errors on one long line stay cheap.
    places: OnceLock<Vec<(usize, usize)>>,
}

impl Source {
    pub(crate) fn new(text: String, first_line: usize, offset: usize) -> Self {
        Self { text, first_line, offset, places: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Gives `error` the line and column of its span.
    pub(crate) fn locate(&self, error: Error) -> Error {
        match error.clue() {
            Some(Clue::Span(span)) if error.location().is_none() => {
                let location = self.location(span.clone());
                error.with_location(location)
            }
            _ => error,
        }
    }

    fn location(&self, span: Range<usize>) -> Location {
        let text = self.text();
        let places = self.places.get_or_init(|| {
            let first = (self.first_line, 1);
            let ends = (0..text.len()).step_by(SPACING).scan(first, |place, start| {
                *place = advance(*place, text.as_bytes(), start..text.len().min(start + SPACING));
                Some(*place)
            });
            [first].into_iter().chain(ends).collect()
        });
        let known = span.start / SPACING;
        let (line, column) = advance(places[known], text.as_bytes(), known * SPACING..span.start);

        let on_line = |character: &char| !matches!(character, '\n' | '\r');
        let shown = |text: &str| printable(&text.replace('\t', " "), usize::MAX);
        let is_cut = column > WHOLE_UP_TO;
        let length = if is_cut { BEFORE } else { column - 1 };
        let before = text[..span.start].chars().rev().take_while(on_line).take(length);
        let before = &text[span.start - before.map(char::len_utf8).sum::<usize>()..span.start];
        let mut rest = text[span.start..].chars().take_while(on_line);
        let after: String = rest.by_ref().take(AFTER).collect();
        let (meant, after) = after.split_at(span.len().min(after.len()));

        let mut excerpt = format!("{}{}", if is_cut { "…" } else { "" }, shown(before));
        let start = excerpt.len();
        excerpt += &shown(meant);
        let highlight = start..excerpt.len();
        excerpt += &shown(after);
        excerpt.extend(rest.next().map(|_| '…'));
        Location {
            line,
            column,
            excerpt,
            highlight,
            span: self.offset + span.start..self.offset + span.end,
        }
    }
}

/// The offset just after each line end in `span`: a line feed, or a carriage return without one.
pub(super) fn line_ends(bytes: &[u8], span: Range<usize>) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[span.clone()]);
    ends.map(move |at| span.start + at + 1)
        .filter(|&end| bytes[end - 1] == b'\n' || bytes.get(end) != Some(&b'\n'))
}

/// The line and column after `span`.
fn advance((line, column): (usize, usize), bytes: &[u8], span: Range<usize>) -> (usize, usize) {
    let characters =
        |start: usize| bytes[start..span.end].iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
    match line_ends(bytes, span.clone()).zip(1..).last() {
        Some((start, lines)) => (line + lines, 1 + characters(start)),
        None => (line, column + characters(span.start)),
    }
}
