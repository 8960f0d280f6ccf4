//! A piece's cells, with what it takes to write its matrix back as it came.

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

use super::cell::Cell;
use super::cell_map::CellMap;
use super::dense::Dense;
use super::directions::Directions;
use super::form::Form;
use super::frame::Frame;
use super::picture::Picture;
use super::store::CellStore;
use super::value::Value;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::YAxis;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tiles {
    pub(crate) cells: CellStore,
    /// The form in which the values were spelt.
    pub(super) spelt: Form,
    /// The whole matrix, padding included.
    pub(super) padding: Option<Frame>,
    /// The commonest empty symbol, and the form in which it was spelt.
    pub(super) blank: Option<(Value, Form)>,
    /// The empty cells that have another symbol than `blank`.
    pub(super) odd_blanks: Option<Box<CellStore>>,
    /// Their values are never empty, and never only say "filled".
    pub(crate) directions: Option<Arc<[Directions]>>,
}

impl Tiles {
    pub(crate) fn from_cells(cells: CellStore) -> Self {
        Self {
            cells,
            spelt: Form::Cells,
            padding: None,
            blank: None,
            odd_blanks: None,
            directions: None,
        }
    }

    /// Lays a picture on the grid, with `at` as its cell of smallest x and y.
    pub(crate) fn from_picture(
        picture: &Picture,
        form: Form,
        at: Cell,
        y_axis: YAxis,
        is_empty: impl Fn(&Value) -> bool,
    ) -> Result<Self> {
        let (width, height) = (picture.width as i64, picture.height() as i64);
        let frame = Frame { min: at, max: at + Cell::new(width - 1, height - 1) };
        if !frame.min.is_within(limits::STEPS) || !frame.max.is_within(limits::STEPS) {
            let message = format!("the matrix at {at} is past the limit of 10^9 cells from zero");
            return Err(Error::limit(message).with_help("make \"at\" smaller"));
        }
        let symbols = picture.symbols();
        let (mut empty, filled): (SmallVec<[u32; 8]>, SmallVec<[u32; 8]>) =
            (0..symbols.len() as u32).partition(|&symbol| is_empty(&symbols[symbol as usize]));
        let counts = if empty.len() > 1 { picture.counts() } else { Vec::new() };
        let commonest =
            (0..empty.len()).min_by_key(|&index| Reverse(counts.get(empty[index] as usize)));
        let blank = commonest.map(|index| (symbols[empty.remove(index) as usize].clone(), form));
        let gather = |wanted: &[u32]| {
            let mut numbers: SmallVec<[u32; 8]> = SmallVec::from_elem(0, symbols.len());
            wanted.iter().zip(1..).for_each(|(&symbol, number)| numbers[symbol as usize] = number);
            let numbers = &numbers[..];
            let mut dense = Dense::new(
                frame,
                wanted.iter().map(|&symbol| Some(symbols[symbol as usize].clone())).collect(),
            );
            for row in 0..height {
                let y = if y_axis == YAxis::Down { frame.min.y + row } else { frame.max.y - row };
                dense.fill_row(y, picture.row(row as usize).map(|symbol| numbers[symbol]));
            }
            CellStore::Dense(dense)
        };
        Ok(Self {
            cells: if filled.is_empty() { CellStore::default() } else { gather(&filled) },
            spelt: form,
            padding: (width > 0 && height > 0).then_some(frame),
            blank,
            odd_blanks: (!empty.is_empty()).then(|| Box::new(gather(&empty))),
            directions: None,
        })
    }

    /// The same for a matrix of digits at zero, with no picture between. `None` if none is filled.
    #[inline]
    pub(crate) fn from_digits(
        digits: &[u8],
        [width, height]: [usize; 2],
        y_axis: YAxis,
        empty: Option<u8>,
    ) -> Option<Self> {
        let used = digits.iter().fold(0_u16, |all, digit| all | 1 << digit);
        let blank = empty.filter(|digit| used >> digit & 1 == 1);
        let mut unseen = used & !blank.map_or(0, |digit| 1 << digit);
        let (mut numbers, mut count, mut rest) = ([0; 10], 0, digits.iter());
        // A palette is in order of first use, and the last digit needs no search.
        let palette = std::iter::from_fn(|| {
            let digit = match unseen.count_ones() {
                0 => return None,
                1 => unseen.trailing_zeros() as u8,
                _ => *rest.find(|&digit| unseen >> digit & 1 == 1)?,
            };
            (unseen, count) = (unseen ^ 1 << digit, count + 1);
            numbers[usize::from(digit)] = count;
            Some(Some(Value::digit(digit)))
        });
        let max = Cell::new(width as i64 - 1, height as i64 - 1);
        let frame = Frame { min: Cell::default(), max };
        let mut dense = Dense::new(frame, palette.fuse().collect());
        for (row, index) in digits.chunks_exact(width).zip(0..) {
            let y = if y_axis == YAxis::Down { index } else { max.y - index };
            dense.fill_row(y, row.iter().map(|&digit| numbers[usize::from(digit)]));
        }
        (count > 0).then(|| Self {
            spelt: Form::Matrix,
            padding: Some(frame),
            blank: blank.map(|digit| (Value::digit(digit), Form::Matrix)),
            ..Self::from_cells(CellStore::Dense(dense))
        })
    }

    #[inline]
    pub(crate) fn is_direction(&self, value: &Value) -> bool {
        self.directions.as_deref().is_some_and(|sets| sets.iter().any(|set| set.contains(value)))
    }

    /// The matrix's box, or else the box around the cells.
    pub(crate) fn frame(&self) -> Option<Frame> {
        self.padding.or_else(|| self.cells.frame())
    }

    pub(crate) fn padding(&self) -> Option<Frame> {
        self.padding
    }

    /// Everything moved by a `map` that keeps the grid.
    #[inline]
    pub(crate) fn mapped(&self, map: &CellMap) -> Self {
        self.refilled(self.cells.mapped(map)).padded_like(self, map)
    }

    /// Other cells, spelt the same way, without padding.
    #[inline]
    pub(crate) fn refilled(&self, cells: CellStore) -> Self {
        let (blank, directions) = (self.blank.clone(), self.directions.clone());
        Self { spelt: self.spelt, blank, directions, ..Self::from_cells(cells) }
    }

    /// With the padding of `source`, moved by `map` and grown to hold every cell.
    #[inline]
    pub(crate) fn padded_like(self, source: &Self, map: &CellMap) -> Self {
        let Some(frame) = source.padding.filter(|_| !self.cells.is_empty()) else { return self };
        let padding = self.cells.frame().map(|own| own.union(map.frame(frame)));
        Self {
            padding,
            blank: source.blank.clone(),
            odd_blanks: source.odd_blanks.as_ref().map(|odd| Box::new(odd.mapped(map))),
            ..self
        }
    }

    /// Makes `frame` its box, grown to hold every cell.
    pub(crate) fn pad_to(&mut self, frame: Option<Frame>) {
        self.padding = frame.zip(self.cells.frame()).map(|(frame, own)| frame.union(own));
    }

    /// Drops the padding around the cells.
    pub(crate) fn trim(&mut self) {
        self.padding = None;
    }

    pub(crate) fn shift(&mut self, by: Cell) {
        self.padding = self.padding.map(|frame| frame.moved(by));
        self.cells.shift(by);
        self.odd_blanks.iter_mut().for_each(|odd| odd.shift(by));
    }

    /// Upside down within its own box: the same picture under the other y axis.
    pub(crate) fn mirrored_in_y(&self) -> Self {
        let sum = self.frame().map_or(0, |frame| frame.min.y + frame.max.y);
        self.mapped(&CellMap::mirror_in_y(sum))
    }
}
