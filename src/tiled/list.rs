//! Gids with commas between them: CSV in TMX, and a list in JSON.

use std::ops::Range;

use super::element::{error_at, number};
use crate::error::Result;
use crate::escape::quoted;

#[derive(Clone)]
pub(super) struct List<'a> {
    /// The file up to the end of the list.
    text: &'a str,
    at: usize,
    is_json: bool,
}

/// One number of a list, and what precedes it.
pub(super) struct Item {
    pub(super) gap: Range<usize>,
    pub(super) end: usize,
    commas: usize,
    /// Past `u32` for anything but a few digits.
    value: u64,
}

/// What precedes the first gid, another in its row, and the first of another row.
pub(super) struct Rows<'a> {
    pub(super) lead: &'a str,
    pub(super) comma: &'a str,
    pub(super) row_end: &'a str,
    /// The offset after the last gid.
    pub(super) end: usize,
}

impl<'a> List<'a> {
    pub(super) fn new(text: &'a str, span: Range<usize>, is_json: bool) -> Self {
        Self { text: &text[..span.end], at: span.start, is_json }
    }

    /// Moves past spaces, comments and commas, and counts the commas.
    #[inline(always)]
    pub(super) fn skip_gap(&mut self) -> (usize, usize) {
        let mut commas = 0;
        loop {
            self.at += match self.text.as_bytes().get(self.at) {
                Some(b'0'..=b'9') | None => return (self.at, commas),
                Some(b',') => {
                    commas += 1;
                    1
                }
                Some(b' ' | b'\n' | b'\r' | b'\t') => 1,
                Some(_) => match self.markup() {
                    Some(length) => length,
                    None => return (self.at, commas),
                },
            };
        }
    }

    /// The length of a comment here, or of anything else that stands for no more than a space.
    #[cold]
    fn markup(&self) -> Option<usize> {
        let rest = &self.text[self.at..];
        let between = |start: &str, end: &str| {
            Some(start.len() + rest.strip_prefix(start)?.find(end)? + end.len())
        };
        if self.is_json {
            let line = || rest.starts_with("//").then(|| rest.find(['\n', '\r']))?;
            return between("/*", "*/").or_else(line);
        }
        let blanks =
            ["<![CDATA[", "]]>", "&#9;", "&#10;", "&#13;", "&#xA;", "&#xD;", "&#xa;", "&#xd;"];
        let blank = blanks.iter().find(|own| rest.starts_with(**own));
        blank.map(|own| own.len()).or_else(|| between("<!--", "-->"))
    }

    /// At most one more than `count`.
    pub(super) fn gids(self, count: usize) -> Result<Vec<u32>> {
        let (text, mut gids) =
            (self.text, Vec::with_capacity(count.min(self.text.len() - self.at)));
        for item in self.take(count + 1) {
            let span = item.gap.end..item.end;
            if item.commas != usize::from(!gids.is_empty()) {
                return Err(error_at(span, "expected one comma between each two tiles"));
            }
            gids.push(match u32::try_from(item.value) {
                Ok(gid) => gid,
                Err(_) => spelt_otherwise(text, span)?,
            });
        }
        Ok(gids)
    }

    /// How its rows of `width` are typed, if they are all alike.
    pub(super) fn rows(mut self, width: usize) -> Option<Rows<'a>> {
        let (text, is_json, mut found) = (self.text, self.is_json, [None; 2]);
        let Item { gap: first, mut end, .. } = self.next()?;
        let mut column = 0;
        for item in self {
            (column, end) = (if column == width { 1 } else { column + 1 }, item.end);
            let gap = &text.as_bytes()[item.gap.clone()];
            let known = found[usize::from(column == width)].get_or_insert_with(|| &text[item.gap]);
            if !known.bytes().eq(gap.iter().copied()) {
                return None;
            }
        }
        if found.iter().flatten().any(|own| own.trim_ascii() != ",") {
            return None;
        }
        // One row or one column shows only one of the two.
        let lead = &text[first];
        let [comma, row_end] = match found {
            [Some(comma), Some(row_end)] => [comma, row_end],
            [Some(","), None] if !is_json && lead.starts_with("\r\n") => [",", ",\r\n"],
            [Some(","), None] if !is_json && lead.starts_with('\n') => [",", ",\n"],
            [None, Some(row_end)] if !is_json && row_end.contains('\n') => [",", row_end],
            [one, other] => [one.or(other)?; 2],
        };
        Some(Rows { lead, comma, row_end, end })
    }
}

/// A gid such as `7.0`.
#[cold]
fn spelt_otherwise(text: &str, span: Range<usize>) -> Result<u32> {
    let typed = &text[span.clone()];
    let gid = number(typed).filter(|&own| own == f64::from(own as u32));
    gid.map(|own| own as u32).ok_or_else(|| {
        error_at(span, format!("expected a tile from 0 to 4294967295, found {}", quoted(typed)))
    })
}

impl Iterator for List<'_> {
    type Item = Item;

    #[inline(always)]
    fn next(&mut self) -> Option<Item> {
        let (bytes, before) = (self.text.as_bytes(), self.at);
        let (start, commas) = self.skip_gap();
        bytes.get(start)?;
        let (mut end, mut value) = (start, 0_u64);
        loop {
            match bytes.get(end) {
                Some(digit @ b'0'..=b'9') if value < 1 << 32 => {
                    value = value * 10 + u64::from(digit - b'0');
                }
                None | Some(b',' | b' ' | b'\n' | b'\r' | b'\t') => break,
                Some(b'/' | b'<' | b']' | b'&') if end > start => break,
                Some(_) => value = u64::MAX,
            }
            end += 1;
        }
        self.at = end;
        Some(Item { gap: before..start, end, commas, value })
    }
}
