//! Streams a turned map. Flags make a gid ten digits long, so its text is never held whole.

use std::io::{self, Write};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::block::{Block, Form, turned};
use super::list::{List, Rows};
use super::map::swapped;
use crate::error::{Error, Result};
use crate::json::{Encoding, Patches};
use crate::math::number::push_integer;
use crate::rules::Motion;
use crate::threads;
use crate::warning::Warning;

/// Threads share blocks of so many cells in all, which bounds the memory.
const BATCH_CELLS: usize = 1 << 23;
/// Three bytes are four of base64.
const BUFFER_BYTES: usize = 3 << 15;

/// A map that has been checked, and its patches.
pub(crate) struct Turned<'a> {
    pub(super) text: &'a str,
    pub(super) patches: Patches,
    /// Those that turn, in the order of the text.
    pub(super) blocks: Vec<&'a Block<'a>>,
    pub(super) motion: Motion,
    pub(super) is_upright: bool,
    pub(super) threads: usize,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) notes: Vec<String>,
}

/// The turned tiles of a block.
enum Tiles<'a> {
    AsTheyWere,
    Rows(Rows<'a>, Vec<u32>),
    /// Each goes where the one at its index was, so that comments and odd line ends stay.
    Items(List<'a>, Vec<u32>),
    Elements(&'a [(Range<usize>, u32)], Vec<u32>),
    Packed(Vec<u8>),
}

/// Text on its way to a sink, in the encoding of the input.
pub(crate) struct Out<'a> {
    buffer: String,
    encoding: Encoding,
    sink: &'a mut dyn Write,
}

impl<'a> Out<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write, encoding: Encoding, has_mark: bool) -> Self {
        Self { buffer: if has_mark { "\u{feff}" } else { "" }.to_owned(), encoding, sink }
    }

    #[inline]
    fn push(&mut self, text: &str) -> io::Result<()> {
        self.buffer.push_str(text);
        if self.buffer.len() > BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    #[inline]
    fn push_gid(&mut self, before: &str, gid: u32) -> io::Result<()> {
        self.push(before).map(|()| push_integer(&mut self.buffer, gid.into()))
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = std::mem::replace(&mut self.buffer, String::with_capacity(2 * BUFFER_BYTES));
        self.sink.write_all(&self.encoding.encode(text))
    }
}

impl<'a> Turned<'a> {
    pub(crate) fn write(mut self, mut out: Out) -> Result<()> {
        let mut patches = std::mem::take(&mut self.patches);
        let mut patches = patches.in_order().peekable();
        let mut copy = |out: &mut Out, mut span: Range<usize>| {
            while let Some((old, new)) = patches.next_if(|patch| patch.0.end <= span.end) {
                out.push(&self.text[span.start..old.start])?;
                out.push(new)?;
                span.start = old.end;
            }
            out.push(&self.text[span])
        };
        let (mut at, mut rest) = (0, &self.blocks[..]);
        while !rest.is_empty() {
            let mut cells = 0;
            let has_room = |own: &&&Block| {
                cells += own.count();
                cells <= BATCH_CELLS
            };
            let batch;
            (batch, rest) = rest.split_at(rest.iter().take_while(has_room).count().max(1));
            let shares = threads::share(batch, self.threads, |blocks| {
                blocks.iter().map(|block| self.tiles(block)).collect::<Vec<_>>()
            });
            for (block, tiles) in batch.iter().zip(shares.into_iter().flatten()) {
                copy(&mut out, at..block.span.start).map_err(Error::writing)?;
                self.print(block, tiles?, &mut out).map_err(Error::writing)?;
                at = block.span.end;
            }
        }
        copy(&mut out, at..self.text.len()).and_then(|()| out.flush()).map_err(Error::writing)
    }

    fn tiles(&self, block: &Block<'a>) -> Result<Tiles<'a>> {
        let old = block.gids()?;
        let new = turned(&old, &self.motion, self.is_upright);
        let is_same = new == old.into_vec();
        Ok(match &block.form {
            Form::List(list) => match list.clone().rows(block.size.x as usize) {
                Some(rows) => Tiles::Rows(rows, new),
                None => Tiles::Items(list.clone(), new),
            },
            _ if is_same => Tiles::AsTheyWere,
            Form::Tiles(elements) => Tiles::Elements(elements, new),
            Form::Packed(compression, ..) => Tiles::Packed(compression.pack(new)),
        })
    }

    fn print(&self, block: &Block, tiles: Tiles, out: &mut Out) -> io::Result<()> {
        let (text, Range { start: mut at, end }) = (self.text, block.span.clone());
        match tiles {
            Tiles::AsTheyWere => {}
            Tiles::Rows(Rows { lead: mut before, comma, row_end, end }, gids) => {
                for row in gids.chunks(swapped(&self.motion, block.size).x as usize) {
                    for &gid in row {
                        out.push_gid(std::mem::replace(&mut before, comma), gid)?;
                    }
                    before = row_end;
                }
                at = end;
            }
            Tiles::Items(list, gids) => {
                for (item, gid) in list.zip(gids) {
                    out.push_gid(&text[item.gap], gid)?;
                    at = item.end;
                }
            }
            Tiles::Elements(elements, gids) => {
                let blank = elements.iter().find(|own| own.1 == 0);
                let blank = blank.map_or("<tile/>", |own| &text[own.0.clone()]);
                let filled = elements.iter().find(|own| own.1 != 0);
                let (head, tail) = around_gid(filled.map_or("", |own| &text[own.0.clone()]));
                for ((span, _), gid) in elements.iter().zip(gids) {
                    out.push(&text[std::mem::replace(&mut at, span.end)..span.start])?;
                    match gid {
                        0 => out.push(blank),
                        _ => out.push_gid(head, gid).and_then(|()| out.push(tail)),
                    }?;
                }
            }
            Tiles::Packed(bytes) => {
                let escapes_slashes = text[at..end].contains("\\/");
                for part in bytes.chunks(BUFFER_BYTES).map(|part| STANDARD.encode(part)) {
                    out.push(&if escapes_slashes { part.replace('/', "\\/") } else { part })?;
                }
                at = end;
            }
        }
        out.push(&text[at..end])
    }
}

/// The text of a `<tile>` before its gid and after it.
fn around_gid(tile: &str) -> (&str, &str) {
    let mut quotes = tile.match_indices(['"', '\'']).map(|own| own.0);
    match (quotes.next(), quotes.next()) {
        (Some(open), Some(close)) if !tile.contains(['!', '?', ':']) && !tile.contains("xmlns") => {
            (&tile[..=open], &tile[close..])
        }
        _ => ("<tile gid=\"", "\"/>"),
    }
}
