//! The grids of a room, its size, and the cells and facings of what stands in it, without tokens.

use std::ops::Range;

use crate::grid::{Directions, Value};
use crate::json::Cursor;
use crate::limits;
use crate::math::Point;

/// What a value is to its room.
#[derive(Clone, Debug)]
pub(super) enum Bound {
    Rows,
    Matrix,
    /// The width or the height.
    Side(usize),
    /// The x or the y of a cell. The other is the next or the last such value.
    Cell(usize),
    Facing(Directions),
}

/// The value that stands there. A number comes with its axis.
pub(crate) enum Spot<'a> {
    Grid(Box<EvenGrid<'a>>),
    Side(usize, f64),
    Cell(usize, f64),
    Facing(&'a Directions, Value),
}

/// A grid whose rows are all as long, and all spaced alike.
#[derive(Default)]
pub(crate) struct EvenGrid<'a> {
    pub(crate) size: [usize; 2],
    /// What stands before, between and after its rows, and the same for the cells of a row.
    pub(crate) gaps: [[&'a str; 3]; 2],
    /// Its cells are either of these.
    pub(crate) characters: Vec<u8>,
    pub(crate) numbers: Vec<&'a str>,
}

impl Bound {
    #[inline]
    pub(super) fn read<'a>(&'a self, cursor: &mut Cursor<'a>) -> Option<Spot<'a>> {
        Some(match self {
            Self::Rows => Spot::Grid(Box::new(EvenGrid::rows(cursor)?)),
            Self::Matrix => Spot::Grid(Box::new(EvenGrid::matrix(cursor)?)),
            Self::Side(axis) => Spot::Side(*axis, cursor.number()?),
            Self::Cell(axis) => Spot::Cell(*axis, cursor.number()?),
            Self::Facing(set) => {
                // "ne" may be two doors.
                let json = cursor.scalar().filter(|json| json.starts_with('"') && json.len() != 4);
                Spot::Facing(set, json.map(Value::raw).filter(|word| set.contains(word))?)
            }
        })
    }
}

impl<'a> EvenGrid<'a> {
    fn rows(cursor: &mut Cursor<'a>) -> Option<Self> {
        let mut grid = Self { characters: Vec::with_capacity(512), ..Self::default() };
        let outer = cursor.even_list(|cursor| {
            let row = cursor.string()?.as_bytes();
            grid.characters.extend_from_slice(row);
            grid.add_row(row.len())
        })?;
        let has =
            |test: fn(u8) -> bool| grid.characters.iter().fold(false, |is, &own| is | test(own));
        // Detection takes these for arrows or lines, and "(1,0)" or "0,1,0" for numbers.
        let may_point = has(|own| matches!(own, b'<' | b'>' | b'/' | b'(' | b'['..=b'^' | b'|'..));
        let may_list =
            has(|own| own.is_ascii_digit()) && has(|own| matches!(own, b',' | b';' | b':' | b' '));
        let is_plain = !may_point && !may_list;
        is_plain.then_some(Self { gaps: [outer, ["\"", "", "\""]], ..grid })
    }

    fn matrix(cursor: &mut Cursor<'a>) -> Option<Self> {
        let (mut grid, mut inner) = (Self::default(), None);
        let outer = cursor.even_list(|cursor| {
            let before = grid.numbers.len();
            let gaps = cursor.even_list(|cursor| {
                let json = cursor.scalar().filter(|json| !json.starts_with('"'))?;
                (grid.numbers.len() < limits::SAME_CELLS).then(|| grid.numbers.push(json))
            })?;
            (*inner.get_or_insert(gaps) == gaps)
                .then(|| grid.add_row(grid.numbers.len() - before))?
        })?;
        Some(Self { gaps: [outer, inner?], ..grid })
    }

    fn add_row(&mut self, width: usize) -> Option<()> {
        let is_even = self.size[1] == 0 || self.size[0] == width;
        self.size = [width, self.size[1] + 1];
        (is_even && width * self.size[1] <= limits::SAME_CELLS).then_some(())
    }
}

/// The size that all `spots` agree on, if it is too large for detection to doubt what lies in it.
pub(super) fn size(spots: &[(Range<usize>, Spot)]) -> Option<Point> {
    let size = spots.iter().find_map(|own| match &own.1 {
        Spot::Grid(grid) => Some(grid.size),
        _ => None,
    })?;
    let sides = size.map(|side| side as f64);
    let fits = |spot: &Spot| match *spot {
        Spot::Grid(ref grid) => grid.size == size,
        Spot::Side(axis, side) => side == sides[axis],
        Spot::Cell(axis, number) => number == number as u32 as f64 && number < sides[axis],
        Spot::Facing(..) => true,
    };
    let is_large = size[0].min(size[1]) > 2 && size[0] * size[1] > 25;
    (is_large && spots.iter().all(|own| fits(&own.1))).then(|| sides.into())
}
