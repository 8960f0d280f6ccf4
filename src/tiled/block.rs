//! A rectangle of tiles: a whole layer, or one chunk of it.

use std::borrow::Cow;
use std::ops::Range;

use super::element::{Body, Element, SIZE, error_at};
use super::list::List;
use super::packed::Compression;
use crate::error::Result;
use crate::escape::{counted, printable};
use crate::grid::Matrix;
use crate::json::Node;
use crate::limits;
use crate::math::{Angle, Point, Spin};
use crate::rules::Motion;

pub(super) const MIRRORED: u32 = 1 << 31;
pub(super) const DIAGONAL: u32 = 1 << 29;
/// All but the three flags, and a fourth that only hexagons use.
pub(super) const TILE: u32 = (1 << 28) - 1;

/// What a quarter turn clockwise makes of the three flags.
const CLOCKWISE: [u32; 8] = [5, 4, 1, 0, 7, 6, 3, 2];

pub(super) struct Block<'a> {
    /// The layer or the chunk.
    pub(super) element: &'a Element<'a>,
    /// Its least cell in the map.
    pub(super) least: Point,
    pub(super) size: Point,
    /// Of its data.
    pub(super) span: Range<usize>,
    pub(super) form: Form<'a>,
}

pub(super) enum Form<'a> {
    List(List<'a>),
    Tiles(&'a [(Range<usize>, u32)]),
    /// With the base64 as it is typed, and its string in JSON.
    Packed(Compression, &'a str, Option<Node<'a>>),
}

impl<'a> Block<'a> {
    /// `data` states the encoding.
    pub(super) fn new(
        text: &'a str,
        (element, data): (&'a Element<'a>, &Element),
        body: &'a Body<'a>,
        least: Point,
    ) -> Result<Self> {
        let size = element.size(SIZE, 0.0, limits::STEPS as f64)?;
        let refuse = |key, wanted| match data.field(key) {
            Some(field) => field.expected(wanted),
            None => data.error(format!("the data states no {key}, and needs {wanted}")),
        };
        let packed = |span: Range<usize>, node| {
            let compression = Compression::named(data.text("compression"))
                .ok_or_else(|| refuse("compression", "zlib, gzip or zstd"))?;
            Ok((span.clone(), Form::Packed(compression, &text[span], node)))
        };
        let list = |span: Range<usize>, is_json| {
            Ok((span.clone(), Form::List(List::new(text, span, is_json))))
        };
        let inside = |node: &Node| node.start() + 1..node.end() - 1;
        let (span, form) = match (body, data.text("encoding")) {
            (Body::Json(node), "" | "csv") if node.is_array() => list(inside(node), true),
            (Body::Json(node), "base64") if node.is_string() => packed(inside(node), Some(*node)),
            (Body::Json(node), "" | "csv") => Err(node.expected("a list of tiles")),
            (Body::Json(node), "base64") => Err(node.expected("a string of base64")),
            (Body::Text(span), "csv") => list(span.clone(), false),
            (Body::Text(span), "base64") => packed(base64_in(text, span.clone())?, None),
            (Body::Tiles(tiles), "") => {
                Ok((tiles[0].0.start..tiles[tiles.len() - 1].0.end, Form::Tiles(tiles)))
            }
            (Body::Tiles(_), _) => Err(refuse("encoding", "nothing beside <tile> elements")),
            _ => Err(refuse("encoding", "csv or base64")),
        }?;
        Ok(Self { element, least, size, span, form })
    }

    pub(super) fn count(&self) -> usize {
        (self.size.x * self.size.y) as usize
    }

    pub(super) fn gids(&self) -> Result<Matrix<u32>> {
        let (count, Point { x: width, y: height }) = (self.count(), self.size);
        let gids = match &self.form {
            Form::List(list) => list.clone().gids(count)?,
            Form::Tiles(tiles) => tiles.iter().map(|tile| tile.1).collect(),
            Form::Packed(compression, typed, node) => {
                let text = node.map_or(Cow::Borrowed(*typed), |node| unescaped(typed, node));
                compression.unpack(&text, count).map_err(|cause| {
                    let cause = printable(&cause.to_string(), 200);
                    error_at(self.span.clone(), format!("the tiles cannot be unpacked: {cause}"))
                })?
            }
        };
        if gids.len() != count {
            let found = if gids.len() > count { "more".into() } else { gids.len().to_string() };
            let stated = counted(count, "tile");
            let message = format!("{width} × {height} is {stated}, but the data has {found}");
            return Err(error_at(self.span.clone(), message));
        }
        Matrix::new(width as usize, gids)
    }
}

/// Tiled escapes each slash, and nothing else. That is quicker to undo than any escape.
fn unescaped<'a>(typed: &'a str, node: Node<'a>) -> Cow<'a, str> {
    if !typed.contains('\\') {
        return typed.into();
    }
    let plain = typed.replace("\\/", "/");
    if plain.contains('\\') { node.string().expect("it is a string") } else { plain.into() }
}

/// The base64 in the content of an XML element, without what is around it.
fn base64_in(text: &str, content: Range<usize>) -> Result<Range<usize>> {
    let after_gap = |from| List::new(text, from..content.end, false).skip_gap().0;
    let start = after_gap(content.start);
    let rest = &text.as_bytes()[start..content.end];
    let length = memchr::memchr3(b'<', b']', b'&', rest).unwrap_or(rest.len());
    let end = start + rest[..length].trim_ascii_end().len();
    if after_gap(end) < content.end {
        return Err(error_at(start + length..content.end, "expected only base64 in the data"));
    }
    Ok(start..end)
}

/// The tiles after `motion`, row by row. Unless they stay upright, their flags turn their art too.
pub(super) fn turned(gids: &Matrix<u32>, motion: &Motion, is_upright: bool) -> Vec<u32> {
    // A flip and then a turn are the opposite turn and then a flip, which needs no copy.
    let angle = if motion.flip { motion.angle.negated() } else { motion.angle };
    let spin = Spin::ALL.into_iter().find(|&spin| angle == Angle::from(spin));
    let turned = spin.map_or_else(|| gids.clone(), |spin| gids.turned(spin));
    let (width, mut turned) = (turned.width().max(1), turned.into_vec());
    if motion.flip {
        turned.chunks_exact_mut(width).for_each(<[u32]>::reverse);
    }
    if !is_upright {
        let quarters = motion.angle.cw_degrees() as usize / 90;
        let changes: [u32; 8] = std::array::from_fn(|old| {
            let flipped = old as u32 ^ if motion.flip { MIRRORED >> 29 } else { 0 };
            (old as u32 ^ (0..quarters).fold(flipped, |own, _| CLOCKWISE[own as usize])) << 29
        });
        for gid in &mut turned {
            *gid ^= changes[(*gid >> 29) as usize] * u32::from(*gid & TILE != 0);
        }
    }
    turned
}
