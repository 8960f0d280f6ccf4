//! How values and empty cells are written in each form.

use std::sync::Arc;

use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use super::cell::Cell;
use super::directions::Directions;
use super::form::Form;
use super::frame::Frame;
use super::picture::Picture;
use super::store::CellStore;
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
    #[inline]
    pub(crate) fn meanings(&self) -> impl Iterator<Item = Option<&Value>> {
        let palette = self.cells.palette();
        // Among other numbers, 1 is a value like them.
        let mut numbers =
            palette.iter().flatten().filter(|value| value.symbol().parse::<i64>().is_ok());
        let has_numbers = palette.len() > 1 && numbers.nth(1).is_some();
        let is_plain = move |value: &Value| match value.as_json() {
            _ if self.is_direction(value) => false,
            "true" | "\"#\"" => true,
            "1" | "\"1\"" => !has_numbers,
            _ => self.is_drawn_with_zeros(),
        };
        palette.iter().map(move |entry| entry.as_ref().filter(|value| !is_plain(value)))
    }

    pub(crate) fn has_values(&self) -> bool {
        !self.cells.is_empty() && self.meanings().any(|meaning| meaning.is_some())
    }

    /// The cells with only the values that say more than "filled".
    pub(crate) fn meaningful_cells(&self) -> CellStore {
        let mut cells = self.cells.clone();
        cells.set_palette(self.meanings().map(Option::<&Value>::cloned).collect());
        cells
    }

    /// Whether these came from rows in which `0` is the filled character.
    pub(crate) fn is_drawn_with_zeros(&self) -> bool {
        self.spelt == Form::Rows
            && matches!(&**self.cells.palette(), [Some(only)] if only.as_json() == "0" && !self.is_direction(only))
    }

    /// Two different symbols that were both read as empty, the commoner first.
    pub(crate) fn two_empty_symbols(&self) -> Option<[&Value; 2]> {
        let other = self.odd_blanks.as_ref()?.value(0)?;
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
                .chain(self.odd_blanks.iter().flat_map(|odd| odd.palette().iter().flatten()))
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

/// The symbols that we write of our own accord.
static USUAL: [Value; 8] = [
    Value::fixed("\"#\""),
    Value::fixed("1"),
    Value::fixed("\"@\""),
    Value::fixed("\".\""),
    Value::fixed("\" \""),
    Value::fixed("0"),
    Value::fixed("false"),
    Value::fixed("null"),
];

/// The symbols with which some tiles are written in one form.
pub(crate) struct Spelling<'a> {
    tiles: &'a Tiles,
    form: Form,
    named_empty: Option<&'a Value>,
    /// That of an empty cell, and then by palette index. Only a cell list has cells without one.
    symbols: SmallVec<[Option<&'a Value>; 4]>,
    blank: &'a Value,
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
        let [hash, one, at, dot, space, zero, no, null] = &USUAL;
        let usual = match form {
            Form::Rows => &[hash, one, at][..],
            Form::Matrix => &[one, hash, at],
            _ => &[],
        };
        let plain = || {
            let free = usual.iter().find(|symbol| !is_empty(symbol) && !tiles.is_direction(symbol));
            free.or(usual.last()).copied()
        };

        let (mut symbols, mut unheld) = (SmallVec::new(), Vec::new());
        symbols.push(None);
        for ((entry, meaning), palette_index) in
            tiles.cells.palette().iter().zip(tiles.meanings()).zip(0_u32..)
        {
            let wanted = if form == tiles.spelt { entry.as_ref() } else { meaning };
            let kept = wanted.filter(|value| holds(value));
            unheld.extend((meaning.is_some() && kept.is_none()).then_some(palette_index));
            symbols.push(kept.or_else(plain));
        }
        // A cover may have left no cell with such a value.
        let first_lost =
            || tiles.cells.entries().find(|entry| unheld.binary_search(&entry.1).is_ok());
        let lost = (!unheld.is_empty())
            .then(first_lost)
            .flatten()
            .and_then(|entry| tiles.cells.value(entry.1));

        let own = tiles.blank.as_ref().filter(|(blank, spelt)| *spelt == form && is_empty(blank));
        let blank = own.map(|own| &own.0).or(usable_in(form, named_empty)).unwrap_or_else(|| {
            let all_true = symbols.iter().flatten().all(|value: &&Value| value.as_json() == "true");
            let usual = if form == Form::Rows {
                [dot, space]
            } else {
                [if all_true { no } else { zero }, null]
            };
            usual[usize::from(tiles.is_direction(usual[0]))]
        });
        symbols[0] = Some(blank);
        Self { tiles, form, named_empty, symbols, blank, lost }
    }

    /// The symbol of a filled cell.
    #[inline]
    pub(crate) fn filled(&self, palette_index: u32) -> Option<&'a Value> {
        self.symbols[palette_index as usize + 1]
    }

    /// The rows of `frame`, top row first.
    pub(crate) fn rows(
        &self,
        frame: Frame,
        y_axis: YAxis,
    ) -> impl Iterator<Item = impl Iterator<Item = &Value>> {
        let (symbols, has_odd_blanks) = (&self.symbols[..], self.tiles.odd_blanks.is_some());
        (0..frame.size()[1]).map(move |row| {
            let y = if y_axis == YAxis::Down { frame.min.y + row } else { frame.max.y - row };
            (frame.min.x..frame.max.x + 1).map(move |x| {
                let cell = Cell::new(x, y);
                let number = self.tiles.cells.number_at(cell);
                let odd = has_odd_blanks.then(|| self.odd_blank(cell, number)).flatten();
                odd.or(symbols[number as usize]).unwrap_or(self.blank)
            })
        })
    }

    /// The same as ASCII, if each symbol is one byte of JSON and the rows are stored as they stand.
    #[inline]
    pub(crate) fn digit_rows(
        &self,
        frame: Frame,
        y_axis: YAxis,
    ) -> Option<impl Iterator<Item = impl Iterator<Item = u8>>> {
        let (CellStore::Dense(dense), None) = (&self.tiles.cells, &self.tiles.odd_blanks) else {
            return None;
        };
        let mut digits = [0; 16];
        for (index, symbol) in self.symbols.iter().enumerate() {
            let [digit] = *symbol.as_ref()?.as_json().as_bytes() else { return None };
            *digits.get_mut(index)? = digit;
        }
        let mut rows = dense.byte_rows(frame)?;
        let next = move || if y_axis == YAxis::Down { rows.next() } else { rows.next_back() };
        let spell = move |&number: &u8| digits[usize::from(number & 15)];
        Some(std::iter::from_fn(next).map(move |row| row.iter().map(spell)))
    }

    #[cold]
    fn odd_blank(&self, cell: Cell, number: u32) -> Option<&Value> {
        let all = self.tiles.odd_blanks.as_ref().filter(|_| number == 0)?;
        let odd = all.value(all.palette_index_at(cell)?)?;
        let same_form = self.tiles.blank.as_ref().is_some_and(|blank| blank.1 == self.form);
        (same_form && is_empty_symbol(odd, self.named_empty, self.form)).then_some(odd)
    }
}
