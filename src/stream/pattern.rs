//! The fast path: a piece that is typed like an earlier one is read as that one was.
//!
//! It decides nothing. It takes only what no rule in `detect` could read otherwise, and leaves any
//! other piece, and any fault, to the general reader.

use std::ops::Range;

use compact_str::{CompactString, ToCompactString};
use smallvec::SmallVec;

use crate::geometry::{Rings, Shape};
use crate::grid::{Cell, CellList, CellStore, Form, Forms, Picture, Tiles, Value};
use crate::json::{Cursor, Member, Node};
use crate::limits;
use crate::math::Point;
use crate::piece::{Piece, Properties, Settings};
use crate::read::build::tiles_of;
use crate::read::detect::{has_candidates, may_turn};
use crate::read::keys::{self, Key};
use crate::read::options::Reader;
use crate::read::plan::{Container, Notation, PiecePlan, Reading, Section};
use crate::read::slots::Slot;
use crate::rules::{Rules, WIDTH_KEYS};

/// How a point is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Pair {
    /// `[1, 2]`
    List,
    /// `{"x": 1, "y": 2}`
    Object,
}

#[derive(Debug)]
enum Role {
    Name,
    Origin(Pair),
    Ring(Pair),
    Cells(Pair),
    /// Rows of digits.
    Matrix,
    /// The user's own key with this index, which may have any plain value.
    Free(usize),
    /// Any other member must be this text again.
    Fixed(String),
}

#[derive(Debug)]
pub(crate) struct Pattern {
    /// Each key as it is typed. A bare shape has none.
    members: Vec<(Option<String>, Role)>,
    section: Section,
    settings: Settings,
    properties: Properties,
    origin: Option<Point>,
    /// Whether a native key or a flag says what the shape is.
    pub(crate) is_stated: bool,
}

/// A piece that fits a pattern.
pub(crate) struct Match {
    /// If its shape is a matrix, it has no cells until it is [`built`](Self::built).
    pub(crate) piece: Piece,
    pub(crate) digits: Option<Digits>,
    pub(crate) span: Range<usize>,
    pub(crate) shape_span: Range<usize>,
}

/// A matrix of digits, row by row.
pub(crate) struct Digits {
    pub(crate) all: SmallVec<[u8; 64]>,
    pub(crate) width: usize,
}

impl Match {
    /// With the cells of its matrix. `None` if it takes the general reader to say why it has none.
    #[inline]
    pub(crate) fn built(mut self) -> Option<Self> {
        if let Some(Digits { all, width }) = self.digits.take() {
            let (mut picture, settings) = (Picture::default(), &self.piece.settings);
            for row in all.chunks(width) {
                row.iter().try_for_each(|&digit| picture.push_digit(digit)).ok()?;
                picture.end_row().ok()?;
            }
            let tiles = tiles_of(&picture, Form::Matrix, Cell::default(), settings, false).ok()?;
            self.piece.tiles = Some((!tiles.cells.is_empty()).then(|| Box::new(tiles))?);
        }
        Some(self)
    }
}

impl Pair {
    fn of(node: Node) -> Option<Self> {
        [Self::List, Self::Object]
            .into_iter()
            .find(|pair| pair.read(&mut Cursor::new(node.text(), 0)).is_some())
    }

    #[inline(always)]
    fn read(self, cursor: &mut Cursor) -> Option<Point> {
        let ([open, close], keys) = match self {
            Self::List => (*b"[]", None),
            Self::Object => (*b"{}", Some(["\"x\"", "\"y\""])),
        };
        let mut point = [0.0; 2];
        for (axis, before) in [open, b','].into_iter().enumerate() {
            cursor.mark(before)?;
            if let Some(keys) = keys {
                cursor.exact(keys[axis])?;
                cursor.mark(b':')?;
            }
            point[axis] = cursor.number()? + 0.0;
        }
        cursor.mark(close).map(|()| point.into())
    }
}

impl Pattern {
    /// The pattern of the piece in `slot`, which was read without a warning, if it is plain.
    pub(crate) fn of(plan: &PiecePlan, slot: &Slot, reader: &Reader) -> Option<Self> {
        let ([shape], None, None, None) = (&plan.shapes[..], &plan.table, plan.at, plan.anchors)
        else {
            return None;
        };
        let key = shape.key.and_then(keys::lookup).map_or(Key::Shape, |known| known.1);
        let is_shape = |node: Node| node.start() == shape.node.start();
        let is_own_key = is_shape(plan.node) || plan.node.members().any(|own| is_shape(own.value));
        // Rules may take a setting from any key.
        let has_paths = plan
            .rules
            .as_ref()
            .map(Rules::definition)
            .is_some_and(|own| own.cell_size.is_some() || own.origin.is_some());
        let is_named = plan.node.get("name").is_some();
        let is_plain = plan.node.start() == slot.node.start()
            && (plan.remarks.is_empty() && !has_paths && !has_candidates(plan))
            && plan.guesses().is_empty()
            && (!plan.settings.need_version_2() && !plan.settings.has_roles())
            && (is_own_key && plan.implied_origin.is_none())
            && (!reader.is_row_col && slot.section.prefix.is_empty())
            // A name beside a key adds a property, and an id may stand in for a name.
            && if slot.key.is_some() { !is_named } else { plan.node.get("id").is_none() || plan.node.get("name").is_some_and(Node::is_string) }
            // Each line settles for itself what its lists are.
            && (slot.section.container != Container::Alone || !matches!(key, Key::Shape | Key::OtherCells));
        let shape_role = || match shape.notation.chosen() {
            Notation::Ring { holes: None } => Pair::of(shape.node.first()?).map(Role::Ring),
            Notation::Cells => Pair::of(shape.node.first()?).map(Role::Cells),
            Notation::Matrix if key != Key::OtherCells && shape.node.first()?.len() != 2 => {
                Some(Role::Matrix)
            }
            _ => None,
        };
        let role = |member: Member| match &plan.origins[..] {
            _ if member.value.start() == shape.node.start() => shape_role(),
            [origin]
                if origin.chosen().node.start() == member.value.start()
                    && !origin.chosen().is_cell =>
            {
                Pair::of(member.value).map(Role::Origin)
            }
            _ if reader.meaning(&member).is_some_and(|known| {
                matches!(known.1, Key::Origin | Key::OriginCell | Key::Pivot)
            }) =>
            {
                None
            }
            // Whether this is the size of the piece depends on its shape.
            _ if WIDTH_KEYS.iter().chain(&["size"]).any(|key| member.is(key))
                && plan.rules.is_none() =>
            {
                None
            }
            _ => Some(other_role(&member, plan)),
        };
        let members = plan
            .node
            .members()
            .map(|member| Some((Some(member.key.text().to_owned()), role(member)?)));
        let bare = (!plan.node.is_object()).then(|| Some((None, shape_role()?)));
        Some(Self {
            members: is_plain.then(|| members.chain(bare).collect::<Option<_>>())??,
            section: slot.section.clone(),
            settings: plan.settings.clone(),
            properties: plan.properties.clone(),
            origin: reader.origin.map(|origin| Point::new(origin.x + 0.0, origin.y + 0.0)),
            is_stated: matches!(shape.notation, Reading::Stated(_)),
        })
    }

    pub(crate) fn suits(&self, section: &Section) -> bool {
        let facts = |own: &Section| {
            (
                own.container.clone(),
                own.prefix.clone(),
                own.is_stated,
                own.is_version_2,
                own.settings.clone(),
                own.rules.clone(),
            )
        };
        facts(&self.section) == facts(section)
    }

    /// The piece at `cursor`, after its key in a map. `position` is counted from 1.
    #[inline]
    pub(crate) fn read(&self, mut cursor: Cursor, position: usize) -> Option<Match> {
        let (mut name, cursor) = (None, &mut cursor);
        if self.section.container == Container::Map {
            name = Some(cursor.string()?);
            cursor.mark(b':')?;
        }
        cursor.peek();
        let (start, mut shape_span, mut digits) = (cursor.at, 0..0, None);
        let mut piece = Piece::new("", Forms::default(), None, None);
        piece.settings.clone_from(&self.settings);
        if !self.properties.is_empty() {
            piece.properties.clone_from(&self.properties);
        }
        for (index, (key, role)) in self.members.iter().enumerate() {
            if let Some(key) = key {
                cursor.mark(if index == 0 { b'{' } else { b',' })?;
                cursor.exact(key)?;
                cursor.mark(b':')?;
            }
            let at = cursor.at;
            match role {
                Role::Name => name = Some(cursor.string()?),
                Role::Origin(pair) => piece.origin = Some(pair.read(cursor)?),
                Role::Free(index) => {
                    let json = cursor.scalar().filter(|json| !may_turn(json))?;
                    piece.properties[*index].1 = Value::raw(json);
                }
                Role::Fixed(text) => cursor.exact(text)?,
                Role::Ring(pair) => {
                    (piece.forms, piece.shape) =
                        (Forms::only(Form::Corners), Some(ring(cursor, *pair)?))
                }
                Role::Cells(pair) => {
                    (piece.forms, piece.tiles) =
                        (Forms::only(Form::Cells), Some(cells(cursor, *pair)?))
                }
                Role::Matrix => {
                    (piece.forms, digits) = (Forms::only(Form::Matrix), Some(matrix(cursor)?))
                }
            }
            if matches!(role, Role::Ring(_) | Role::Cells(_) | Role::Matrix) {
                shape_span = at..cursor.at;
            }
        }
        if self.members[0].0.is_some() {
            cursor.mark(b'}')?;
        }
        piece.name = name.map_or_else(|| position.to_compact_string(), CompactString::from);
        piece.origin = self.origin.or(piece.origin);
        Some(Match { piece, digits, span: start..cursor.at, shape_span })
    }
}

/// Under a key that we know, or nearly know, the value may matter to a rule.
fn other_role(member: &Member, plan: &PiecePlan) -> Role {
    let name = member.name();
    let index = plan.properties.iter().position(|property| property.0 == *name);
    let may_matter = keys::lookup(&name).is_some()
        || keys::slip(&name, keys::spellings()).is_some()
        || ["type", "version"].iter().chain(&keys::VERSION_2_KEYS).any(|key| member.is(key));
    match index {
        None if member.is("name") && member.value.is_string() => Role::Name,
        Some(index) if !may_matter && Cursor::new(member.value.text(), 0).scalar().is_some() => {
            Role::Free(index)
        }
        _ => Role::Fixed(member.value.text().to_owned()),
    }
}

#[inline]
fn ring(cursor: &mut Cursor, pair: Pair) -> Option<Shape> {
    let mut rings = Rings::default();
    let read = rings.try_push(12, false, |corners| {
        let corner = |cursor: &mut Cursor| {
            pair.read(cursor)
                .filter(|_| corners.len() < Shape::MOST_POINTS)
                .map(|own| corners.push(own))
        };
        cursor.list(corner).ok_or(())
    });
    read.ok()?;
    Shape::checked(rings).ok().and_then(|(shape, touch)| touch.is_none().then_some(shape))
}

#[inline]
fn cells(cursor: &mut Cursor, pair: Pair) -> Option<Box<Tiles>> {
    let mut cells = CellList::with_capacity(8);
    cursor.list(|cursor| {
        let point = pair.read(cursor)?;
        let cell = Cell::new(point.x as i64, point.y as i64);
        (Point::new(cell.x as f64, cell.y as f64) == point).then(|| cells.push(cell, None).ok())?
    })?;
    Some(Box::new(Tiles::from_cells(CellStore::List(cells.finish().ok()?))))
}

/// One that is two wide could be cells or corners, and short rows get a note.
#[inline]
fn matrix(cursor: &mut Cursor) -> Option<Digits> {
    let (mut all, mut width) = (SmallVec::new(), None);
    cursor.list(|cursor| {
        let before = all.len();
        cursor.list(|cursor| cursor.digit().map(|digit| all.push(digit)))?;
        let count = all.len() - before;
        let fits = !matches!(count, 0 | 2) && all.len() <= limits::SAME_CELLS;
        (fits && *width.get_or_insert(count) == count).then_some(())
    })?;
    Some(Digits { all, width: width? })
}
