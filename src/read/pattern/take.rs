//! Reads a piece by a pattern, straight from its text.

use std::ops::Range;

use compact_str::ToCompactString;

use super::bound::{self, Spot};
use super::part::{Pair, Part};
use crate::geometry::{Rings, Shape};
use crate::grid::{CellStore, Form, Forms, Tiles, Value};
use crate::json::Cursor;
use crate::math::Point;
use crate::piece::Piece;
use crate::read::detect::may_turn;
use crate::read::digits::Digits;
use crate::read::plan::{Container, Section};

#[derive(Debug)]
pub(crate) struct Pattern {
    pub(super) whole: Part,
    pub(super) section: Section,
    /// What all its pieces have in common. It has no shape.
    pub(crate) blank: Piece,
    /// That of `--origin`.
    pub(super) origin: Option<Point>,
    /// Whether its pieces have names of their own.
    pub(super) is_named: bool,
    /// Whether it finds what turns in a room, and gives no piece.
    pub(crate) is_of_rooms: bool,
    /// Whether a native key, a flag or the user's rules say what the shape is.
    pub(crate) is_stated: bool,
}

/// What a piece that fits a pattern has in its text.
#[derive(Default)]
pub(crate) struct Match<'a> {
    /// If its shape is a matrix, the piece has no cells until they are [built](Self::build).
    pub(crate) digits: Option<Digits>,
    /// All that turns in a room, and the size of that.
    pub(crate) spots: Vec<(Range<usize>, Spot<'a>)>,
    pub(crate) size: Point,
    pub(crate) span: Range<usize>,
    pub(crate) shape_span: Range<usize>,
    /// Whether its ring ends with its first corner again.
    pub(crate) is_closed: bool,
}

impl<'a> Match<'a> {
    #[inline]
    pub(crate) fn has_states(&self) -> bool {
        self.digits.as_ref().is_some_and(|digits| digits.each().len() > 1)
    }

    /// Gives `piece` the cells of its matrix. `None` if it takes the general reader to say why it
    /// has none.
    #[inline]
    pub(crate) fn build(&self, piece: &mut Piece) -> Option<()> {
        if let Some(digits) = &self.digits {
            let empty = Digits::empty(&piece.settings);
            let tiles = Tiles::from_digits(digits.first(), digits.size, piece.y_axis(), empty)?;
            set_tiles(piece, tiles);
        }
        Some(())
    }

    /// Takes the value at `outer` as `part`.
    fn take(&mut self, part: &'a Part, outer: &mut Cursor<'a>, piece: &mut Piece) -> Option<()> {
        // A copy stays in registers.
        let (cursor, at) = (&mut { *outer }, outer.at);
        let form = match part {
            Part::Object(members) => {
                for (index, (key, part)) in members.iter().enumerate() {
                    outer.mark(if index == 0 { b'{' } else { b',' })?;
                    outer.exact(key)?;
                    outer.mark(b':')?;
                    self.take(part, outer, piece)?;
                }
                return outer.mark(b'}');
            }
            Part::List(items) => {
                for (index, part) in items.iter().enumerate() {
                    outer.mark(if index == 0 { b'[' } else { b',' })?;
                    self.take(part, outer, piece)?;
                }
                return outer.mark(b']');
            }
            Part::Each(_) if cursor.exact("[]").is_some() => return outer.exact("[]"),
            Part::Each(part) => return outer.list(|outer| self.take(part, outer, piece)),
            Part::Bound(bound) => {
                outer.peek();
                let (start, spot) = (outer.at, bound.read(outer)?);
                self.spots.push((start..outer.at, spot));
                return Some(());
            }
            Part::Name => return outer.string().map(|name| piece.name = name.into()),
            Part::Origin(pair) => return pair.read(outer).map(|own| piece.origin = Some(own)),
            Part::Free(index) => {
                let json = outer.scalar().filter(|json| !may_turn(json))?;
                index.iter().for_each(|&index| piece.properties[index].1 = Value::raw(json));
                return Some(());
            }
            Part::Fixed(text) => return outer.exact(text),
            Part::Ring(pair) => self.ring(cursor, *pair, piece).map(|()| Form::Corners),
            Part::Polygon => {
                cursor.mark(b'[')?;
                self.ring(cursor, Pair::List, piece)?;
                cursor.mark(b']').map(|()| Form::Corners)
            }
            Part::Cells(pair) => {
                // Those of the last piece have room already.
                let none = || Box::new(Tiles::from_cells(CellStore::default()));
                let list = piece.tiles.get_or_insert_with(none).cells.as_list_mut()?;
                list.refill(|cells| pair.cells(cursor, cells)).map(|()| Form::Cells)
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
        (piece.forms, self.shape_span, outer.at) = (Forms::only(form?), at..cursor.at, cursor.at);
        Some(())
    }

    #[inline(always)]
    fn ring(&mut self, cursor: &mut Cursor, pair: Pair, piece: &mut Piece) -> Option<()> {
        let mut rings = Rings::default();
        let read = rings.try_push(12, false, |corners| {
            pair.corners(cursor, corners).ok_or(())?;
            self.is_closed = corners.first() == corners.last();
            Ok::<_, ()>(())
        });
        read.ok()?;
        let (shape, touch) = Shape::checked(rings).ok()?;
        touch.is_none().then(|| piece.shape = Some(shape))
    }
}

impl Pattern {
    pub(crate) fn suits(&self, section: &Section) -> bool {
        let own = &self.section;
        (own.is_stated, own.is_version_2) == (section.is_stated, section.is_version_2)
            && (own.container == section.container && own.prefix == section.prefix)
            && (own.settings == section.settings && own.rules == section.rules)
    }

    /// Takes the value at `cursor` in `section`, if that is a room which fits it.
    pub(crate) fn take_room(&self, section: &Section, cursor: &mut Cursor) -> Option<()> {
        let value = || self.value(*cursor, &mut self.blank.clone());
        cursor.at = (self.is_of_rooms && self.suits(section)).then(value)??.span.end;
        Some(())
    }

    /// Reads what is at `cursor`, after its key in a map, into `piece`, which is the blank one or
    /// the last that it read. `position` is counted from 1.
    #[inline]
    pub(crate) fn read<'a>(
        &'a self,
        mut cursor: Cursor<'a>,
        position: usize,
        piece: &mut Piece,
    ) -> Option<Match<'a>> {
        if self.section.container == Container::Map {
            piece.name = cursor.string()?.into();
            cursor.mark(b':')?;
        } else if !self.is_named {
            piece.name = position.to_compact_string();
        }
        self.value(cursor, piece)
    }

    #[inline]
    fn value<'a>(&'a self, mut cursor: Cursor<'a>, piece: &mut Piece) -> Option<Match<'a>> {
        cursor.peek();
        let (mut found, start) = (Match::default(), cursor.at);
        piece.origin = None;
        found.take(&self.whole, &mut cursor, piece)?;
        (found.span, piece.origin) = (start..cursor.at, self.origin.or(piece.origin));
        if self.is_of_rooms {
            found.size = bound::size(&found.spots)?;
        }
        piece.check_lattice().ok().map(|()| found)
    }
}

/// It uses the box of the last piece again.
#[inline]
fn set_tiles(piece: &mut Piece, tiles: Tiles) {
    match &mut piece.tiles {
        Some(last) => **last = tiles,
        none => *none = Some(Box::new(tiles)),
    }
}
