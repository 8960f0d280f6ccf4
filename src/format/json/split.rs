//! Cuts a long list of objects into stretches without parsing it.
//!
//! Parsing the whole text only to find its pieces would take a quarter of a run, on one thread.
//! This looks at braces and quotes alone, so whoever parses a stretch must still prove it valid.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::index::{Index, Stretch, stretches};
use super::node::{Children, Node};

impl Index {
    /// The index that [`Index::of`] would give, if the objects of the list are valid. All else in
    /// the text is proved. `None` if the text has no such list, or is not strict JSON.
    pub(crate) fn unproved(text: &str) -> Option<Self> {
        let start = list_start(text)?;
        let (list, end) = dispatch!(Level::new(), simd => objects(simd, text, start))?;
        let mut index = Self::of(&[&text[..start], &text[end..]].concat()).ok()?;
        let spans = index.members.iter_mut().flatten().chain([&mut index.root]);
        for offset in spans.flat_map(|span| [&mut span.start, &mut span.end]) {
            *offset += if *offset > start { end - start } else { 0 };
        }
        *index.list.as_mut()? = list;
        Some(index)
    }
}

/// The offset just inside the root, or its list under `pieces`.
fn list_start(text: &str) -> Option<usize> {
    let root = text.len() - text.trim_ascii_start().len();
    let mut children = Children::of(text, root..text.len());
    if children.ahead().starts_with('{') {
        children.take_bytes(1);
        while children.next()?.text != "\"pieces\"" {
            children.next()?;
        }
    }
    children
        .ahead()
        .starts_with('[')
        .then(|| children.take_bytes(1))
        .map(|bracket: Node| bracket.start + 1)
}

/// The stretches of the objects from `start` on, and the offset of the bracket after them.
#[inline(always)]
fn objects<S: Simd>(simd: S, text: &str, start: usize) -> Option<(Vec<Stretch>, usize)> {
    let bytes = text.as_bytes();
    let skip_spaces = |at: usize| bytes.len() - bytes[at..].trim_ascii_start().len();
    let mut marks = Marks { simd, bytes, base: start, bits: 0, next: start };
    let (mut next, mut end) = (Some(skip_spaces(start)), None);
    let spans = std::iter::from_fn(
        #[inline(always)]
        || -> Option<Range<usize>> {
            let start = next.take().filter(|&start| bytes.get(start) == Some(&b'{'))?;
            let close = marks.object_end()?;
            let after = skip_spaces(close);
            let gap_end = if bytes.get(after)? == &b',' {
                *next.insert(skip_spaces(after + 1))
            } else {
                *end.insert(after)
            };
            // A form feed is a space to Rust, but not to JSON.
            (!bytes[close..gap_end].contains(&0x0c))
                .then_some(start..close)
                .or_else(|| end.take().and(None))
        },
    );
    let list = stretches(spans);
    Some((list, end.filter(|&end| bytes[end] == b']')?))
}

/// The offsets of braces, quotes, backslashes and slashes.
struct Marks<'a, S> {
    simd: S,
    bytes: &'a [u8],
    /// The marks of the block at `base` that are still to come.
    bits: u64,
    base: usize,
    next: usize,
}

impl<S: Simd> Marks<'_, S> {
    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        while self.bits == 0 {
            let rest = self.bytes.get(self.next..)?;
            let block = rest.first_chunk::<64>().copied().unwrap_or_else(|| {
                std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0))
            });
            let block = u8x64::from_slice(self.simd, &block);
            let quotes = block.simd_eq(b'"') | block.simd_eq(b'\'') | block.simd_eq(b'\\');
            self.bits = (quotes | block.simd_eq(b'{') | block.simd_eq(b'}') | block.simd_eq(b'/'))
                .to_bitmask();
            (self.base, self.next) = (self.next, self.next + 64);
        }
        let offset = self.base + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(offset)
    }

    /// The offset after the object that starts at the next mark.
    #[inline(always)]
    fn object_end(&mut self) -> Option<usize> {
        let (mut depth, mut in_string, mut escaped) = (0_usize, false, 0);
        loop {
            let at = self.pop()?;
            match (self.bytes[at], in_string) {
                _ if at == escaped => {}
                (b'"', _) => in_string = !in_string,
                (b'\\', true) => escaped = at + 1,
                (_, true) => {}
                (b'{', false) => depth += 1,
                (b'}', false) if depth == 1 => return Some(at + 1),
                (b'}', false) => depth = depth.checked_sub(1)?,
                // A comment or a single quote, either of which could hide a brace.
                _ => return None,
            }
        }
    }
}
