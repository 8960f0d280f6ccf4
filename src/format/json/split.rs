//! Cuts a long list of objects into stretches without parsing it.
//!
//! Parsing the whole text only to find its pieces would take a quarter of a run, on one thread.
//! This looks at braces and quotes alone, so whoever parses a stretch must still prove it valid.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::index::{Index, Stretch, Stretches};
use super::node::{Children, Node};

impl Index {
    /// The index that [`Index::of`] would give, if the objects of the list are valid. All else in
    /// the text is proved. `None` if the text has no such list, or is not strict JSON.
    pub(crate) fn unproved(text: &str) -> Option<Self> {
        let start = list_start(text)?;
        // The layout looks at the keys of the first object, so those must be strict.
        text[start..].trim_ascii_start().strip_prefix('{')?.trim_ascii_start().strip_prefix('"')?;
        let (list, end) = dispatch!(Level::new(), simd => objects(simd, text.as_bytes(), start))?;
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
fn objects<S: Simd>(simd: S, bytes: &[u8], start: usize) -> Option<(Vec<Stretch>, usize)> {
    let skip_spaces =
        |at: usize| at + bytes[at..].iter().take_while(|byte| b" \n\r\t".contains(byte)).count();
    let (blocks, rest) = bytes[start..].as_chunks::<64>();
    let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    let (mut list, mut open) = (Stretches::default(), skip_spaces(start));
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, 0);
    for index in 0..=blocks.len() {
        let block = u8x64::from_slice(simd, blocks.get(index).unwrap_or(&last));
        let quotes = block.simd_eq(b'"') | block.simd_eq(b'\'') | block.simd_eq(b'\\');
        let mut marks =
            (quotes | block.simd_eq(b'{') | block.simd_eq(b'}') | block.simd_eq(b'/')).to_bitmask();
        while marks != 0 {
            let at = start + 64 * index + marks.trailing_zeros() as usize;
            marks &= marks - 1;
            match (bytes[at], in_string) {
                _ if at == escaped => {}
                (b'"', _) if depth > 0 => in_string = !in_string,
                (b'\\', true) => escaped = at + 1,
                (_, true) => {}
                (b'{', false) if depth > 0 || at == open => depth += 1,
                (b'}', false) if depth > 1 => depth -= 1,
                (b'}', false) if depth == 1 => {
                    list.push(open..at + 1);
                    let after = skip_spaces(at + 1);
                    match bytes.get(after)? {
                        b',' => (depth, open) = (0, skip_spaces(after + 1)),
                        b']' => return Some((list.all, after)),
                        _ => return None,
                    }
                }
                // Something that is no object, or a comment or single quote that could hide a brace.
                _ => return None,
            }
        }
    }
    None
}
