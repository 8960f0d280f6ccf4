//! A piece's cells, with what it takes to write its matrix back as it came.

use std::cmp::Reverse;
use std::sync::Arc;

use super::cell::Cell;
use super::cells::Cells;
use super::directions::Directions;
use super::form::Form;
use super::frame::Frame;
use super::picture::Picture;
use super::value::Value;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::YAxis;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tiles {
    pub(crate) cells: Cells,
    /// The form in which the values were spelt.
    pub(super) spelt: Form,
    /// The whole matrix, padding included.
    pub(super) padding: Option<Frame>,
    /// The commonest empty symbol, and the form in which it was spelt.
    pub(super) blank: Option<(Value, Form)>,
    /// The empty cells that have another symbol than `blank`.
    pub(super) odd_blanks: Cells,
    /// Their values are never empty, and never only say "filled".
    pub(crate) directions: Option<Arc<[Directions]>>,
}

impl Tiles {
    pub(crate) fn from_cells(cells: Cells) -> Self {
        Self {
            cells,
            spelt: Form::Cells,
            padding: None,
            blank: None,
            odd_blanks: Cells::default(),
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
        let counts = picture.counts();
        let (empty, filled): (Vec<usize>, Vec<usize>) =
            (0..counts.len()).partition(|&symbol| is_empty(&picture.symbols[symbol]));
        let blank = empty.iter().copied().min_by_key(|&symbol| Reverse(counts[symbol]));
        let odd: Vec<usize> = empty.into_iter().filter(|&symbol| Some(symbol) != blank).collect();

        let gather = |symbols: &[usize]| {
            if symbols.is_empty() {
                return Cells::default();
            }
            let mut palette_index_of = vec![None; counts.len()];
            symbols.iter().zip(0..).for_each(|(&symbol, palette_index)| {
                palette_index_of[symbol] = Some(palette_index)
            });
            let count = symbols.iter().map(|&symbol| counts[symbol]).sum();
            let (mut cells, mut palette_indices) =
                (Vec::with_capacity(count), Vec::with_capacity(count));
            for y in 0..height {
                let row = if y_axis == YAxis::Down { y } else { height - 1 - y };
                for (&symbol, x) in picture.row(row as usize).iter().zip(0..) {
                    if let Some(palette_index) = palette_index_of[symbol as usize] {
                        cells.push(at + Cell::new(x, y));
                        palette_indices.push(palette_index);
                    }
                }
            }
            let palette = symbols.iter().map(|&symbol| Some(picture.symbols[symbol].clone()));
            Cells::from_sorted(cells, palette_indices, palette.collect())
        };
        Ok(Self {
            cells: gather(&filled),
            spelt: form,
            padding: (width > 0 && height > 0).then_some(frame),
            blank: blank.map(|symbol| (picture.symbols[symbol].clone(), form)),
            odd_blanks: gather(&odd),
            directions: None,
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
    pub(crate) fn mapped(&self, map: impl Fn(Cell) -> Cell + Copy) -> Self {
        self.refilled(self.cells.mapped(map)).padded_like(self, map)
    }

    /// Other cells, spelt the same way, without padding.
    pub(crate) fn refilled(&self, cells: Cells) -> Self {
        let (blank, directions) = (self.blank.clone(), self.directions.clone());
        Self { spelt: self.spelt, blank, directions, ..Self::from_cells(cells) }
    }

    /// With the padding of `source`, moved by `map` and grown to hold every cell.
    pub(crate) fn padded_like(self, source: &Self, map: impl Fn(Cell) -> Cell + Copy) -> Self {
        let Some(frame) = source.padding.filter(|_| !self.cells.is_empty()) else { return self };
        let padding =
            Frame::around([frame.min, frame.max].map(map).into_iter().chain(self.cells.iter()));
        Self {
            padding,
            blank: source.blank.clone(),
            odd_blanks: source.odd_blanks.mapped(map),
            ..self
        }
    }

    /// Drops the padding around the cells.
    pub(crate) fn trim(&mut self) {
        self.padding = None;
    }

    pub(crate) fn shift(&mut self, by: Cell) {
        self.padding = self.padding.map(|frame| Frame { min: frame.min + by, max: frame.max + by });
        self.cells.shift(by);
        self.odd_blanks.shift(by);
    }

    /// Upside down within its own box: the same picture under the other y axis.
    pub(crate) fn mirrored_in_y(&self) -> Self {
        let sum = self.frame().map_or(0, |frame| frame.min.y + frame.max.y);
        self.mapped(|cell| Cell::new(cell.x, sum - cell.y))
    }
}
