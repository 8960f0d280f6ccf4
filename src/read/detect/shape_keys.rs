//! Which keys of an object hold its shape or its stored states.

use smallvec::SmallVec;

use super::likeness::is_typed_like;
use super::look::{Look, inks_agree, is_plainly_drawn};

use crate::grid::Lattice;
use crate::json::{Holds, Member, Node, cell_pair, path};
use crate::read::build::points::{is_cell, is_point};
use crate::read::fields::Fields;
use crate::read::geojson;
use crate::read::keys::{self, Key, STATE_NAMES};
use crate::read::options::{Format, Lists, Reader};
use crate::rules::WIDTH_KEYS;
use crate::rules::ring::is_flat;

/// Stands where a key would, for a value that the flag names.
pub(super) const BY_FLAG: &str = "--shape-key";

/// A value that is a shape, and the key that says what kind.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub(super) node: Node<'a>,
    pub(super) key: Key,
    /// `None` for a bare value.
    pub(super) spelling: Option<&'static str>,
}

impl<'a> Shape<'a> {
    pub(super) fn bare(node: Node<'a>) -> Self {
        Self { node, key: Key::Shape, spelling: None }
    }
}

/// What an object says about its shape.
#[derive(Default)]
pub(super) struct ShapeKeys<'a> {
    pub(super) shapes: SmallVec<[Shape<'a>; 2]>,
    pub(super) table: Option<(&'static str, Table<'a>)>,
}

impl<'a> ShapeKeys<'a> {
    /// `has_width` says that the piece, or the one that it is a state of, gives a width.
    #[inline]
    pub(super) fn take(&mut self, fields: &mut Fields<'a>, reader: &Reader, has_width: bool) {
        if let Some(path) = reader.shape_key.as_deref() {
            self.take_by_flag(fields, reader, path);
        }
        // Beside a native shape, "points": [[0,0],[5,9]] is the user's own.
        let native = [Key::Corners, Key::Parts, Key::Cells, Key::Matrix, Key::Rows];
        self.take_rank(fields, &native, |key, value| holds_shape(key, value, has_width));
        // "points": [0,10,20,40,80,99] is as often a table of scores, so any other shape beats it.
        let foreign = [Key::OtherCorners, Key::OtherCells, Key::OtherMatrix, Key::Shape];
        self.take_rank(fields, &foreign, |key, value| {
            let is_flat = || value.first().is_some_and(Node::is_scalar);
            !(key == Key::OtherCorners && is_flat()) && holds_shape(key, value, has_width)
        });
        self.take_rank(fields, &foreign, |key, value| holds_shape(key, value, has_width));
        let lists = [Key::Cells, Key::OtherCells, Key::Shape];
        self.take_rank(fields, &lists, |key, value| {
            holds_cell_objects(value, reader)
                && (key != Key::Shape || value.first().is_some_and(Node::is_axial))
        });

        // Some files keep the table itself under "shape".
        let has_flat_states = has_width || self.shapes.iter().any(Shape::is_flat_points);
        for key in [Key::States, Key::Shape, Key::OtherMatrix, Key::OtherCells] {
            if self.table.is_none() && (key == Key::States || self.shapes.is_empty()) {
                let table = |value: Node<'a>| {
                    let is_like = value.first().is_some_and(|first| {
                        self.shapes.iter().any(|shape| is_typed_like(first, shape.node))
                    });
                    let like = is_like.then(|| Table::list(value));
                    like.or_else(|| Table::under(key, value, reader, has_flat_states))
                };
                let taken = fields.take_if(key, |value| table(value).is_some());
                self.table = taken.and_then(|(spelling, value)| Some((spelling, table(value)?)));
            }
        }
    }

    fn take_by_flag(&mut self, fields: &mut Fields<'a>, reader: &Reader, path: &str) {
        // Its key is taken only if it is the piece's own, so that what is beside a deeper one is copied.
        let deeper = |fields: &Fields<'a>| {
            fields.members().find_map(|member| {
                member.value.follow(path::after(path, member.name().trim())?)?.only()
            })
        };
        let Some(node) = fields.take_named(path).or_else(|| deeper(fields)) else { return };
        let leaf = path.rsplit('.').next().and_then(keys::lookup);
        let key = leaf.map(|known| known.1).filter(|key| key.is_drawing()).unwrap_or(Key::Shape);
        match Table::bare(node, reader) {
            Some(table) if key == Key::Shape => self.table = Some((BY_FLAG, table)),
            _ => self.shapes.push(Shape { node, key, spelling: Some(BY_FLAG) }),
        }
    }

    /// Takes each of `keys` that `fits`, unless a better rank has been found.
    #[inline]
    fn take_rank(
        &mut self,
        fields: &mut Fields<'a>,
        keys: &[Key],
        fits: impl Fn(Key, Node) -> bool,
    ) {
        if self.shapes.is_empty() && self.table.is_none() {
            for &key in keys {
                if let Some((spelling, node)) = fields.take_if(key, |value| fits(key, value)) {
                    self.shapes.push(Shape { node, key, spelling: Some(spelling) });
                }
            }
        }
    }

    /// Whether the piece was written for us, so that its other keys mean what ours do.
    pub(super) fn is_native(&self) -> bool {
        self.shapes.first().is_some_and(|shape| shape.key.is_native())
    }
}

impl Shape<'_> {
    fn is_flat_points(&self) -> bool {
        matches!(self.key, Key::Corners | Key::OtherCorners | Key::Cells) && is_flat(self.node)
    }
}

#[inline]
pub(crate) fn gives_width(member: &Member) -> bool {
    match member.value.is_scalar() {
        true => {
            member.value.number().is_some()
                && WIDTH_KEYS.iter().chain(&["size"]).any(|key| member.is(key))
        }
        false => member.value.len() == 2 && member.is("size"),
    }
}

/// Whether `value` under `key` is meant as one shape, valid or not.
///
/// It takes `"corners": [[0,0]]`, to refuse it later, and leaves `"points": 100`.
#[inline]
pub(super) fn holds_shape(key: Key, value: Node, has_width: bool) -> bool {
    let first = || value.first();
    match key {
        Key::Corners | Key::Cells => {
            let may_be_a_point =
                |first: Node| !first.is_object() || first.holds().only(Holds::SCALARS);
            value.is_array() && first().is_none_or(may_be_a_point)
        }
        Key::Parts => {
            value.is_array()
                && first().is_none_or(|first| first.is_array() || first.get("corners").is_some())
        }
        Key::Matrix | Key::Rows => value.is_array() || Look::of(value).is_some(),
        Key::Shape if value.is_object() => value.get("data").is_some_and(|data| !data.is_scalar()),
        _ if !key.is_drawing() => false,

        Key::OtherCorners if value.len() > 2 && value.is_array() && value.items().all(is_point) => {
            true
        }
        _ => match (key, Look::of(value)) {
            (_, None) => false,
            (Key::OtherCorners, Some(Look::Pairs | Look::Points | Look::Matrix)) => first()
                .is_some_and(|first| {
                    first.is_object() || first.first().and_then(Node::number).is_some()
                }),
            (Key::OtherCorners, _) => {
                value.len() > 5 && value.items().all(|item| item.number().is_some())
            }
            (_, Some(Look::Flat)) => has_width,
            (Key::OtherCells, Some(Look::Words)) | (Key::OtherMatrix, Some(Look::Points)) => false,
            _ => true,
        },
    }
}

/// Whether `value` lists cells such as `{"row": 0, "col": 1}` or `{"x": 0, "y": 1, "a": 2, "b": 3}`.
///
/// It leaves `[{"x": 0, "y": 1, "grid": [[1]]}]`, which lists pieces.
pub(super) fn holds_cell_objects(value: Node, reader: &Reader) -> bool {
    value.is_array()
        && value.holds() == Holds::OBJECTS
        && value.items().all(|item| cell_pair(item).is_some())
        && !value.items().all(is_cell)
        && !value
            .first()
            .is_some_and(|first| is_piece(first, reader) && reader.sides(first).is_none())
}

/// Whether `value` lists cells as only hexagons have them: `[{"q": 0, "r": 1}]`, or `[[0,1,-1]]` in cube coordinates.
#[inline]
pub(super) fn holds_lattice_cells(value: Node, lattice: Lattice) -> bool {
    let is_cube = |cell: Node| {
        cell.len() > 2 && cell.items().take(3).map(Node::number).sum::<Option<f64>>() == Some(0.0)
    };
    !lattice.is_square()
        && value.first().is_some_and(|first| {
            first.is_axial() || (lattice == Lattice::HexCube && is_cube(first))
        })
}

/// Several shapes: a list, or an object whose keys name states.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) node: Node<'a>,
    names: &'static [&'static str],
}

impl<'a> Table<'a> {
    pub(super) fn list(node: Node<'a>) -> Self {
        Self { node, names: &[] }
    }

    /// The shapes, in the order of their turns.
    pub(super) fn shapes(self) -> impl Iterator<Item = Node<'a>> {
        self.node.items().chain(self.names.iter().filter_map(move |name| self.node.get(name)))
    }

    /// A table that no key explains. It takes `[[[1,1]], [[1],[1]]]` and leaves `[[1,1], [1,0]]`.
    #[inline]
    pub(super) fn bare(node: Node<'a>, reader: &Reader) -> Option<Self> {
        // [["#"], ["##"]] is a matrix of strings, unless a flag says that the file has lists.
        let is_told = |lists| {
            let mut rows = node.items().flat_map(Node::items).filter_map(Node::string);
            let is_column = lists == Lists::States && node.items().all(|item| item.len() == 1);
            is_list_of_rows(node) && (is_column || rows.any(|row| row.chars().nth(1).is_some()))
        };
        if reader.lists.is_some_and(is_told) {
            return Some(Self { node, names: &[] });
        }
        Self::by_content(node, reader, false)
    }

    /// A table under `key`. `may_be_flat` says that a flat list is a whole shape.
    pub(super) fn under(
        key: Key,
        node: Node<'a>,
        reader: &Reader,
        may_be_flat: bool,
    ) -> Option<Self> {
        let has_cells = || node.first().is_some_and(|first| holds_cell_objects(first, reader));
        if key == Key::States && (is_list_of_rows(node) || has_cells()) {
            return Some(Self { node, names: &[] });
        }
        Self::by_content(node, reader, may_be_flat)
    }

    #[inline]
    fn by_content(node: Node<'a>, reader: &Reader, may_be_flat: bool) -> Option<Self> {
        let is_shape = |item: Node| match Look::of(item) {
            Some(Look::Bits | Look::Flat) => may_be_flat,
            Some(Look::Words) => false,
            // A state may not have states, which also bounds the search.
            look => {
                look.is_some()
                    || holds_lattice_cells(item, reader.settings.lattice())
                    || has_shape(item, reader, may_be_flat)
            }
        };
        if node.is_array() {
            let first = node.first()?;
            let is_one_shape = || !may_be_flat && Look::of(node).is_some();
            // [1,1] is one row of a matrix, unless whole shapes stand beside it.
            let is_row_among_shapes = || {
                node.items().any(|item| {
                    item.holds().any(Holds::ARRAYS) && item.first().is_some_and(Node::is_array)
                }) && Look::of(first) == Some(Look::Bits)
            };
            let is_table = if first.is_array() && first.holds() == Holds::NUMBERS && !may_be_flat {
                is_row_among_shapes()
            } else {
                (is_shape(first) && !is_one_shape()) || is_row_among_shapes()
            };
            return is_table.then_some(Self { node, names: &[] });
        }
        if node.len() > 4 || !keys::names_state(&node.members().next()?.name()) {
            return None;
        }
        let names = STATE_NAMES.iter().find(|names| {
            let known = names.iter().filter(|name| node.get(name).is_some());
            known.count() == node.len() && node.get(names[0]).is_some()
        })?;
        is_shape(node.get(names[0])?).then_some(Self { node, names })
    }
}

/// Whether each item is drawn as rows, all with one character.
fn is_list_of_rows(node: Node) -> bool {
    let is_rows = |item: Node| item.is_array() && item.holds() == Holds::STRINGS;
    let rows = || node.items().flat_map(Node::items).filter_map(Node::string);
    node.is_array()
        && node.len() > 0
        && node.items().all(|item| is_rows(item) && is_plainly_drawn(item))
        && inks_agree(rows().collect::<String>().chars())
}

/// Whether some member of `node` is a shape by its key.
fn has_shape(node: Node, reader: &Reader, has_width: bool) -> bool {
    let has_width = || has_width || node.members().any(|member| gives_width(&member));
    let by_flag = reader.shape_key.as_deref();
    by_flag.is_some_and(|path| node.is_object() && node.follow(path).is_some())
        || reader.sides(node).is_some()
        || node.members().any(|member| {
            reader.meaning(&member).is_some_and(|&(_, key)| {
                holds_shape(key, member.value, false)
                    || (holds_shape(key, member.value, true) && has_width())
                    || (matches!(key, Key::Cells | Key::OtherCells)
                        && holds_cell_objects(member.value, reader))
                    || (key == Key::Shape
                        && holds_lattice_cells(member.value, reader.settings.lattice()))
            })
        })
}

/// Whether `node` is an object that describes one piece.
pub(super) fn is_piece(node: Node, reader: &Reader) -> bool {
    let is_table = |member: Member| match reader.meaning(&member) {
        Some(&(_, key @ (Key::States | Key::Shape | Key::OtherMatrix | Key::OtherCells))) => {
            let has_width = node.members().any(|member| gives_width(&member));
            Table::under(key, member.value, reader, has_width).is_some()
        }
        _ => false,
    };
    has_shape(node, reader, false) || node.members().any(is_table) || geojson::is_feature(node)
}

pub(super) fn holds_native_shape(member: &Member, reader: &Reader) -> bool {
    reader
        .meaning(member)
        .is_some_and(|&(_, key)| key.is_native() && holds_shape(key, member.value, false))
}

/// Whether `node` is GeoJSON. Under `--from json` or beside an origin, a shape of its own wins over its `type`.
#[inline]
pub(crate) fn is_geojson(node: Node, reader: &Reader) -> bool {
    (geojson::is_feature(node) || geojson::collection(node).is_some())
        && !((reader.format == Some(Format::Json) || node.get("origin").is_some())
            && has_shape(node, reader, false))
}
