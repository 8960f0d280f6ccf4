//! The fast path: a piece that is typed like an earlier one is read as that one was.
//!
//! It decides nothing. It takes only what no rule in `detect` could read otherwise, and leaves any
//! other piece, and any fault, to the general reader. `learn` says which pieces give a pattern.

use std::ops::Range;

use compact_str::{CompactString, ToCompactString};

use crate::geometry::{Rings, Shape};
use crate::grid::{Cell, CellList, CellStore, Form, Forms, Picture, Tiles, Value};
use crate::json::{Cursor, Node};
use crate::math::Point;
use crate::piece::{Piece, Properties, Settings};
use crate::read::build::tiles_of;
use crate::read::detect::may_turn;
use crate::read::digits::Digits;
use crate::read::plan::{Container, Section};

/// How a point is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pair {
    /// `[1, 2]`
    List,
    /// `{"x": 1, "y": 2}`
    Object,
}

/// What stands in one place of a piece.
#[derive(Debug)]
pub(super) enum Part {
    /// Each key as it is typed.
    Object(Vec<(String, Part)>),
    Name,
    Origin(Pair),
    Ring(Pair),
    /// GeoJSON's list of rings, if it has just one.
    Polygon,
    Cells(Pair),
    /// Rows of digits.
    Matrix,
    /// A true table of those.
    States,
    /// The user's own key with this index, which may have any plain value.
    Free(usize),
    /// Any other value must be this text again.
    Fixed(String),
}

#[derive(Debug)]
pub(crate) struct Pattern {
    pub(super) whole: Part,
    pub(super) section: Section,
    pub(super) settings: Settings,
    pub(super) properties: Properties,
    pub(super) origin: Option<Point>,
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
    /// Whether its ring ends with its first corner again.
    pub(crate) is_closed: bool,
}

impl Match {
    #[inline]
    pub(crate) fn has_states(&self) -> bool {
        self.digits.as_ref().is_some_and(|digits| digits.each().len() > 1)
    }

    /// With the cells of its matrix. `None` if it takes the general reader to say why it has none.
    #[inline]
    pub(crate) fn built(mut self) -> Option<Self> {
        if let Some(digits) = &self.digits {
            let (mut picture, settings) = (Picture::default(), &self.piece.settings);
            for row in digits.first().chunks(digits.size[0]) {
                row.iter().try_for_each(|&digit| picture.push_digit(digit)).ok()?;
                picture.end_row().ok()?;
            }
            let tiles = tiles_of(&picture, Form::Matrix, Cell::default(), settings, false).ok()?;
            self.piece.tiles = Some((!tiles.cells.is_empty()).then(|| Box::new(tiles))?);
        }
        Some(self)
    }

    /// Takes the value at `cursor` as `part`.
    fn take(&mut self, part: &Part, outer: &mut Cursor) -> Option<()> {
        // A copy stays in registers.
        let (cursor, piece, at) = (&mut { *outer }, &mut self.piece, outer.at);
        let form = match part {
            Part::Object(members) => {
                for (index, (key, part)) in members.iter().enumerate() {
                    outer.mark(if index == 0 { b'{' } else { b',' })?;
                    outer.exact(key)?;
                    outer.mark(b':')?;
                    self.take(part, outer)?;
                }
                return outer.mark(b'}');
            }
            Part::Name => return outer.string().map(|name| piece.name = name.into()),
            Part::Origin(pair) => return pair.read(outer).map(|own| piece.origin = Some(own)),
            Part::Free(index) => {
                let json = outer.scalar().filter(|json| !may_turn(json));
                return json.map(|json| piece.properties[*index].1 = Value::raw(json));
            }
            Part::Fixed(text) => return outer.exact(text),
            Part::Ring(pair) => self.ring(cursor, *pair).map(|()| Form::Corners),
            Part::Polygon => {
                cursor.mark(b'[')?;
                self.ring(cursor, Pair::List)?;
                cursor.mark(b']').map(|()| Form::Corners)
            }
            Part::Cells(pair) => {
                piece.tiles = Some(cells(cursor, *pair)?);
                Some(Form::Cells)
            }
            Part::Matrix => {
                self.digits = Some(Digits::matrix(cursor)?);
                Some(Form::Matrix)
            }
            Part::States => {
                self.digits = Some(Digits::states(cursor)?);
                Some(Form::Matrix)
            }
        };
        (self.piece.forms, self.shape_span, outer.at) =
            (Forms::only(form?), at..cursor.at, cursor.at);
        Some(())
    }

    #[inline(always)]
    fn ring(&mut self, cursor: &mut Cursor, pair: Pair) -> Option<()> {
        let mut rings = Rings::default();
        let read = rings.try_push(12, false, |corners| {
            let corner = |cursor: &mut Cursor| {
                pair.read(cursor)
                    .filter(|_| corners.len() < Shape::MOST_POINTS)
                    .map(|own| corners.push(own))
            };
            cursor
                .list(corner)
                .map(|()| self.is_closed = corners.first() == corners.last())
                .ok_or(())
        });
        read.ok()?;
        let (shape, touch) = Shape::checked(rings).ok()?;
        touch.is_none().then(|| self.piece.shape = Some(shape))
    }
}

impl Pair {
    pub(super) fn of(node: Node) -> Option<Self> {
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
        let name = match self.section.container {
            Container::Map => {
                let key = cursor.string()?;
                cursor.mark(b':').map(|()| CompactString::from(key))?
            }
            _ => position.to_compact_string(),
        };
        cursor.peek();
        let (piece, start) = (Piece::new("", Forms::default(), None, None), cursor.at);
        let mut found =
            Match { piece, digits: None, span: 0..0, shape_span: 0..0, is_closed: false };
        found.piece.name = name;
        found.piece.settings.clone_from(&self.settings);
        if !self.properties.is_empty() {
            found.piece.properties.clone_from(&self.properties);
        }
        found.take(&self.whole, &mut cursor)?;
        (found.span, found.piece.origin) = (start..cursor.at, self.origin.or(found.piece.origin));
        found.piece.check_lattice().ok().map(|()| found)
    }
}

#[inline(always)]
fn cells(cursor: &mut Cursor, pair: Pair) -> Option<Box<Tiles>> {
    let mut cells = CellList::with_capacity(8);
    cursor.list(|cursor| {
        let point = pair.read(cursor)?;
        let cell = Cell::new(point.x as i64, point.y as i64);
        (Point::new(cell.x as f64, cell.y as f64) == point).then(|| cells.push(cell, None).ok())?
    })?;
    Some(Box::new(Tiles::from_cells(CellStore::List(cells.finish().ok()?))))
}
