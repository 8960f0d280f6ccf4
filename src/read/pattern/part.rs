//! What a pattern expects in each place of a piece.

use super::bound::Bound;
use crate::geometry::Shape;
use crate::grid::Cell;
use crate::json::{Cursor, Member, Node};
use crate::limits;
use crate::math::Point;

#[derive(Debug)]
pub(super) enum Part {
    /// Each key as it is typed.
    Object(Vec<(String, Part)>),
    /// A list of just these.
    List(Vec<Part>),
    /// A list of any length.
    Each(Box<Part>),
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
    /// A value that a rule turns.
    Bound(Bound),
    /// Any plain value. The piece keeps it as the user's own key with this index.
    Free(Option<usize>),
    /// Any other value must be this text again.
    Fixed(String),
}

impl Part {
    pub(super) fn fixed(node: Node) -> Self {
        Self::Fixed(node.text().to_owned())
    }

    pub(super) fn has_a_name(&self) -> bool {
        matches!(self, Self::Name)
            || matches!(self, Self::Object(members) if members.iter().any(|own| own.1.has_a_name()))
    }

    /// An object with members, if `part` takes each.
    pub(super) fn object<'a>(
        node: Node<'a>,
        part: impl Fn(Member<'a>) -> Option<Self>,
    ) -> Option<Self> {
        let members = node.members().map(|own| Some((own.key.text().to_owned(), part(own)?)));
        members.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()).map(Self::Object)
    }
}

/// How a point is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pair {
    /// `[1, 2]`
    List,
    /// `{"x": 1, "y": 2}`
    Object,
}

impl Pair {
    pub(super) fn of(node: Node) -> Option<Self> {
        [Self::List, Self::Object]
            .into_iter()
            .find(|pair| pair.read(&mut Cursor::new(node.text(), 0)).is_some())
    }

    #[inline(always)]
    pub(super) fn read(self, cursor: &mut Cursor) -> Option<Point> {
        self.step(cursor, 0)?;
        let x = cursor.number()?;
        self.step(cursor, 1)?;
        let y = cursor.number()?;
        self.step(cursor, 2).map(|()| Point::new(x + 0.0, y + 0.0))
    }

    /// A list of them. Each way to type one has a loop of its own.
    pub(super) fn corners(self, cursor: &mut Cursor, all: &mut Vec<Point>) -> Option<()> {
        match self {
            Self::List => list(cursor, all, Shape::MOST_POINTS, |own| Self::List.read(own)),
            Self::Object => list(cursor, all, Shape::MOST_POINTS, |own| Self::Object.read(own)),
        }
    }

    pub(super) fn cells(self, cursor: &mut Cursor, all: &mut Vec<Cell>) -> Option<()> {
        match self {
            Self::List => list(cursor, all, limits::CELLS, |own| Self::List.cell(own)),
            Self::Object => list(cursor, all, limits::CELLS, |own| Self::Object.cell(own)),
        }
    }

    #[inline(always)]
    fn cell(self, cursor: &mut Cursor) -> Option<Cell> {
        self.step(cursor, 0)?;
        let x = cursor.whole()?;
        self.step(cursor, 1)?;
        let y = cursor.whole()?;
        self.step(cursor, 2).map(|()| Cell::new(x, y))
    }

    /// Takes the text that follows so many `numbers`.
    #[inline(always)]
    fn step(self, cursor: &mut Cursor, numbers: usize) -> Option<()> {
        cursor.mark(if self == Self::List { b"[,]" } else { b"{,}" }[numbers])?;
        if self == Self::Object && numbers < 2 {
            cursor.exact(["\"x\"", "\"y\""][numbers])?;
            cursor.mark(b':')?;
        }
        Some(())
    }
}

/// Pushes the items of a list that has at `most` so many.
#[inline(always)]
fn list<T>(
    outer: &mut Cursor,
    all: &mut Vec<T>,
    most: usize,
    item: impl Fn(&mut Cursor) -> Option<T>,
) -> Option<()> {
    // A copy stays in registers.
    let mut cursor = *outer;
    cursor.list(|cursor| item(cursor).filter(|_| all.len() < most).map(|own| all.push(own)))?;
    outer.at = cursor.at;
    Some(())
}
