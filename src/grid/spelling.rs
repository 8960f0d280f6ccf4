//! How values and empty cells are written in each form.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::cell::Cell;
use super::cells::Cells;
use super::directions::Directions;
use super::form::Form;
use super::frame::Frame;
use super::picture::Picture;
use super::tiles::Tiles;
use super::value::Value;
use crate::error::Result;
use crate::escape::is_hostile;
use crate::math::YAxis;

/// Whether `value` marks an empty cell. `named` is the one empty symbol, if the user named it.
pub(crate) fn is_empty_symbol(value: &Value, named: Option<&Value>, form: Form) -> bool {
    match usable_in(form, named) {
        Some(named) => value.symbol() == named.symbol(),
        None => {
            matches!(value.as_json(), "0" | "false" | "null")
                || (value.is_string()
                    && matches!(&*value.symbol(), "" | "." | " " | "_" | "-" | "0"))
        }
    }
}

/// A symbol of several characters says nothing about rows.
fn usable_in(form: Form, named: Option<&Value>) -> Option<&Value> {
    named.filter(|named| form != Form::Rows || fits_a_row(named))
}

/// Whether `value` is one character that joins no neighbour.
fn fits_a_row(value: &Value) -> bool {
    let symbol = value.symbol();
    let is_blank_space = |character: char| character.is_whitespace() && character != ' ';
    if symbol.contains(|character: char| is_hostile(character) || is_blank_space(character)) {
        return false;
    }
    symbol.len() == 1
        || (!symbol.is_ascii() && format!(".{symbol}{symbol}.").graphemes(true).count() == 4)
}

impl Tiles {
    /// For each entry of the palette, its value, unless that only says "filled".
    pub(crate) fn meanings(&self) -> Vec<Option<&Value>> {
        let palette = self.cells.palette();
        // Among other numbers, 1 is a value like them.
        let numbers =
            palette.iter().flatten().filter(|value| value.symbol().parse::<i64>().is_ok()).count();
        let is_plain = |value: &Value| match value.as_json() {
            _ if self.is_direction(value) => false,
            "true" | "\"#\"" => true,
            "1" | "\"1\"" => numbers == 1,
            _ => self.is_drawn_with_zeros(),
        };
        palette.iter().map(|entry| entry.as_ref().filter(|value| !is_plain(value))).collect()
    }

    pub(crate) fn has_values(&self) -> bool {
        !self.cells.is_empty() && self.meanings().iter().any(Option::is_some)
    }

    /// The cells with only the values that say more than "filled".
    pub(crate) fn meaningful_cells(&self) -> Cells {
        self.cells
            .clone()
            .with_palette(self.meanings().into_iter().map(Option::<&Value>::cloned).collect())
    }

    /// Whether these came from rows in which `0` is the filled character.
    pub(crate) fn is_drawn_with_zeros(&self) -> bool {
        self.spelt == Form::Rows
            && matches!(&**self.cells.palette(), [Some(only)] if only.as_json() == "0" && !self.is_direction(only))
    }

    /// Two different symbols that were both read as empty, the commoner first.
    pub(crate) fn two_empty_symbols(&self) -> Option<[&Value; 2]> {
        let other = self.odd_blanks.palette().iter().flatten().next()?;
        Some([&self.blank.as_ref()?.0, other])
    }

    /// The same picture, in which the values of `directions` are filled even if they were empty.
    pub(crate) fn with_directions(
        &self,
        directions: Option<Arc<[Directions]>>,
        y_axis: YAxis,
    ) -> Result<Self> {
        let tiles = Self { directions: directions.clone(), ..self.clone() };
        let blanks = || {
            self.blank
                .iter()
                .map(|blank| &blank.0)
                .chain(self.odd_blanks.palette().iter().flatten())
        };
        let Some(frame) =
            self.padding().filter(|_| blanks().any(|blank| tiles.is_direction(blank)))
        else {
            return Ok(tiles);
        };
        let mut picture = Picture::default();
        for row in Spelling::new(self, self.spelt, None).rows(frame, y_axis) {
            row.cloned().try_for_each(|value| picture.push(value))?;
            picture.end_row()?;
        }
        let is_empty =
            |value: &Value| blanks().any(|blank| blank == value) && !tiles.is_direction(value);
        Ok(Self {
            directions,
            ..Self::from_picture(&picture, self.spelt, frame.min, y_axis, is_empty)?
        })
    }

    /// The character that was empty in the rows that these came from.
    pub(crate) fn row_blank(&self) -> Option<&Value> {
        self.blank.as_ref().filter(|blank| blank.1 == Form::Rows).map(|blank| &blank.0)
    }
}

/// The symbols with which some tiles are written in one form.
pub(crate) struct Spelling<'a> {
    tiles: &'a Tiles,
    form: Form,
    named_empty: Option<&'a Value>,
    /// By palette index. Only a cell list has cells without a symbol.
    filled: Vec<Option<Value>>,
    blank: Value,
    /// A value that the form cannot hold.
    pub(crate) lost: Option<&'a Value>,
}

impl<'a> Spelling<'a> {
    pub(crate) fn new(tiles: &'a Tiles, form: Form, named_empty: Option<&'a Value>) -> Self {
        let is_empty =
            |value: &Value| is_empty_symbol(value, named_empty, form) && !tiles.is_direction(value);
        let holds = |value: &Value| match form {
            Form::Rows => !is_empty(value) && fits_a_row(value),
            Form::Matrix => !is_empty(value),
            _ => true,
        };
        let usual = match form {
            Form::Rows => &["\"#\"", "1"][..],
            Form::Matrix => &["1", "\"#\""],
            _ => &[],
        };
        let plain = usual
            .iter()
            .map(|&json| Value::raw(json))
            .find(|symbol| !is_empty(symbol) && !tiles.is_direction(symbol));
        let plain = plain.or(usual.first().map(|_| Value::raw("\"@\"")));

        let mut unheld = Vec::new();
        let entries = tiles.cells.palette().iter().zip(tiles.meanings()).enumerate();
        let mut filled: Vec<Option<Value>> = entries
            .map(|(palette_index, (entry, meaning))| {
                let wanted = if form == tiles.spelt { entry.as_ref() } else { meaning };
                let kept = wanted.filter(|value| holds(value));
                unheld
                    .extend((meaning.is_some() && kept.is_none()).then_some(palette_index as u32));
                kept.or(plain.as_ref()).cloned()
            })
            .collect();
        if filled.is_empty() {
            filled.push(plain);
        }
        // A cover may have left no cell with such a value.
        let lost = (0..tiles.cells.len())
            .take_while(|_| !unheld.is_empty())
            .find(|&index| unheld.binary_search(&tiles.cells.palette_index(index)).is_ok())
            .and_then(|index| tiles.cells.value_at(index));

        let own = tiles.blank.as_ref().filter(|(blank, spelt)| *spelt == form && is_empty(blank));
        let all_true = filled.iter().flatten().all(|value| value.as_json() == "true");
        let usual = match form {
            Form::Rows => ["\".\"", "\" \""],
            _ => [if all_true { "false" } else { "0" }, "null"],
        };
        let blank =
            own.map(|own| &own.0).or(usable_in(form, named_empty)).cloned().unwrap_or_else(|| {
                Value::raw(usual[usize::from(tiles.is_direction(&Value::raw(usual[0])))])
            });
        Self { tiles, form, named_empty, filled, blank, lost }
    }

    /// The symbol of the filled cell at `index`.
    pub(crate) fn filled(&self, index: usize) -> Option<&Value> {
        self.filled[self.tiles.cells.palette_index(index) as usize].as_ref()
    }

    /// The rows of `frame`, top row first.
    pub(crate) fn rows(
        &self,
        frame: Frame,
        y_axis: YAxis,
    ) -> impl Iterator<Item = impl Iterator<Item = &Value>> {
        let cells = self.tiles.cells.as_slice();
        (0..frame.size()[1]).map(move |row| {
            let y = if y_axis == YAxis::Down { frame.min.y + row } else { frame.max.y - row };
            let mut next = cells.partition_point(|cell| cell.y < y);
            (frame.min.x..=frame.max.x).map(move |x| {
                let cell = Cell::new(x, y);
                let symbol = if cells.get(next) == Some(&cell) {
                    next += 1;
                    self.filled(next - 1)
                } else {
                    self.odd_blank(cell)
                };
                symbol.unwrap_or(&self.blank)
            })
        })
    }

    fn odd_blank(&self, cell: Cell) -> Option<&Value> {
        let odd = self.tiles.odd_blanks.value(cell)?;
        let same_form = self.tiles.blank.as_ref().is_some_and(|blank| blank.1 == self.form);
        (same_form && is_empty_symbol(odd, self.named_empty, self.form)).then_some(odd)
    }
}
