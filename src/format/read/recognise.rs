//! Finds the keys of an object that hold its shape or its stored states.

use smallvec::SmallVec;

use super::fields::Fields;
use super::look::Look;
use super::options::Reader;
use super::points::is_cell;
use super::{geojson, path};
use crate::format::json::{Member, Node};
use crate::format::keys::{self, Key, STATE_NAMES};
use crate::piece::WIDTH_KEYS;

/// A value that is a shape, and the key that says what kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drawing<'a> {
    pub(super) node: Node<'a>,
    pub(super) key: Key,
    /// `None` for a bare value.
    pub(super) spelling: Option<&'static str>,
}

impl<'a> Drawing<'a> {
    pub(super) fn bare(node: Node<'a>) -> Self {
        Self { node, key: Key::Shape, spelling: None }
    }
}

/// What an object says about its shape.
pub(super) struct Sketch<'a> {
    pub(super) drawings: SmallVec<[Drawing<'a>; 2]>,
    /// The key of a stored table, and its states in order.
    pub(super) states: Option<(&'static str, Vec<Node<'a>>)>,
}

impl<'a> Sketch<'a> {
    /// `has_width` says that the piece that this is a state of gives a width.
    pub(super) fn take(fields: &mut Fields<'a>, reader: &Reader, has_width: bool) -> Self {
        let has_width = has_width || fields.members().any(gives_width);
        let mut drawings = SmallVec::new();
        let mut states = None;
        if let Some(node) = reader.shape_key.as_deref().and_then(|path| path::take(fields, path)) {
            let leaf =
                reader.shape_key.as_deref().and_then(|path| keys::lookup(path.rsplit('.').next()?));
            let key =
                leaf.map(|known| known.1).filter(|key| key.is_drawing()).unwrap_or(Key::Shape);
            match table(node, reader, false).filter(|_| key == Key::Shape) {
                Some(table) => states = Some(("--shape-key", table)),
                None => drawings.push(Drawing { node, key, spelling: Some("--shape-key") }),
            }
        }
        let native = [Key::Corners, Key::Parts, Key::Cells, Key::Matrix, Key::Rows];
        let foreign = [Key::OtherCorners, Key::OtherCells, Key::OtherMatrix, Key::Shape];
        // A flat list under "points" is as often a table of scores, so any other shape beats it.
        for (rank, may_be_flat) in [(&native[..], true), (&foreign, false), (&foreign, true)] {
            if drawings.is_empty() && states.is_none() {
                drawings.extend(rank.iter().filter_map(|&key| {
                    let (spelling, node) = fields.take_if(key, |value| {
                        let is_flat =
                            key == Key::OtherCorners && value.first().is_some_and(Node::is_scalar);
                        (may_be_flat || !is_flat) && holds_shape(key, value, has_width)
                    })?;
                    Some(Drawing { node, key, spelling: Some(spelling) })
                }));
            }
        }
        // Some files keep the table itself under "shape".
        for key in [Key::States, Key::Shape, Key::OtherMatrix, Key::OtherCells] {
            if states.is_none() && (key == Key::States || drawings.is_empty()) {
                let taken = fields.take_if(key, |value| table(value, reader, has_width).is_some());
                states =
                    taken.and_then(|(key, value)| Some((key, table(value, reader, has_width)?)));
            }
        }
        Self { drawings, states }
    }

    /// Whether the piece was written for us, so that its other keys mean what ours do.
    pub(super) fn is_native(&self) -> bool {
        self.drawings.first().is_some_and(|drawing| drawing.key.is_native())
    }
}

fn gives_width(member: &Member) -> bool {
    member.value.number().is_some() && WIDTH_KEYS.iter().chain(&["size"]).any(|key| member.is(key))
}

/// Whether `value` under `key` is meant as one shape, valid or not.
pub(super) fn holds_shape(key: Key, value: Node, has_width: bool) -> bool {
    let first = || value.first();
    match key {
        Key::Corners | Key::Cells => {
            value.is_array()
                && first().is_none_or(|first| {
                    !first.is_object()
                        || first.members().all(|m| m.value.is_scalar())
                        || is_cell(first)
                })
        }
        Key::Parts => {
            value.is_array()
                && first().is_none_or(|first| first.is_array() || first.get("corners").is_some())
        }
        Key::Matrix | Key::Rows => value.is_array() || Look::of(value).is_some(),
        Key::Shape if value.is_object() => value.get("data").is_some_and(|data| !data.is_scalar()),
        _ => match (key, Look::of(value)) {
            (_, None) => false,
            (Key::OtherCorners, Some(Look::Pairs | Look::Points | Look::Matrix)) => first()
                .is_some_and(|first| {
                    first.is_object() || first.first().and_then(Node::number).is_some()
                }),
            (Key::OtherCorners, _) => {
                value.items().all(|item| item.number().is_some()) && value.items().nth(5).is_some()
            }
            (Key::OtherCells | Key::OtherMatrix | Key::Shape, Some(Look::Flat)) => has_width,
            (Key::OtherCells, Some(Look::Words)) | (Key::OtherMatrix, Some(Look::Points)) => false,
            _ => matches!(key, Key::OtherCells | Key::OtherMatrix | Key::Shape),
        },
    }
}

/// The shapes of a list, or of an object whose keys name states, in order.
pub(super) fn table<'a>(node: Node<'a>, reader: &Reader, has_width: bool) -> Option<Vec<Node<'a>>> {
    let is_shape = |item: Node| match Look::of(item) {
        Some(Look::Bits | Look::Flat) => has_width,
        Some(Look::Words) => false,
        // A state may not have states, which also bounds the search.
        look => look.is_some() || has_drawing(item, reader, has_width),
    };
    if node.is_array() {
        let is_one_shape = || !has_width && Look::of(node).is_some();
        // A flat list is one row of a matrix, unless whole shapes stand beside it.
        let first = node.first()?;
        let is_row_among_shapes = || {
            Look::of(first) == Some(Look::Bits)
                && node.items().any(|item| item.first().is_some_and(Node::is_array))
        };
        let is_table = (is_shape(first) && !is_one_shape()) || is_row_among_shapes();
        return is_table.then(|| node.items().collect());
    }
    node.members().next().filter(|first| keys::names_state(&first.name))?;
    let members: Vec<Member> = node.members().take(5).collect();
    let names = STATE_NAMES.iter().find(|names| {
        let known = names.iter().filter(|name| members.iter().any(|member| member.is(name)));
        known.count() == members.len() && members.iter().any(|member| member.is(names[0]))
    })?;
    let states: Vec<Node> = names.iter().filter_map(|name| node.get(name)).collect();
    is_shape(states[0]).then_some(states)
}

fn has_drawing(node: Node, reader: &Reader, has_width: bool) -> bool {
    let has_width = has_width || node.members().any(|member| gives_width(&member));
    reader
        .shape_key
        .as_deref()
        .is_some_and(|path| node.is_object() && path::follow(node, path).is_some())
        || node.members().any(|member| {
            keys::lookup(&member.name)
                .is_some_and(|known| holds_shape(known.1, member.value, has_width))
        })
}

/// Whether `node` is an object that describes one piece.
pub(super) fn is_piece(node: Node, reader: &Reader) -> bool {
    let is_table = |member: Member| {
        let has_width = || node.members().any(|member| gives_width(&member));
        matches!(
            keys::lookup(&member.name),
            Some((_, Key::States | Key::Shape | Key::OtherMatrix | Key::OtherCells))
        ) && table(member.value, reader, has_width()).is_some()
    };
    has_drawing(node, reader, false) || node.members().any(is_table) || geojson::is_feature(node)
}

pub(super) fn holds_native_shape(member: &Member) -> bool {
    keys::lookup(&member.name)
        .is_some_and(|(_, key)| key.is_native() && holds_shape(key, member.value, false))
}
