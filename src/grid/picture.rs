//! A matrix as it is read, before it is known which of its symbols are empty.

use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use super::cells::too_many_cells;
use super::distinct::Distinct;
use super::indices::Indices;
use super::value::Value;
use crate::error::{Error, Result};
use crate::escape::{is_hostile, quoted};
use crate::limits;

/// Rows of symbols, top row first. Rows may differ in length.
#[derive(Debug, Default)]
pub(crate) struct Picture {
    symbols: Distinct<Value>,
    /// For each digit, one more than its index among the symbols, as most cells are digits.
    digits: [u8; 10],
    /// For each cell, row after row, its index among the symbols.
    cells: Indices,
    row_ends: SmallVec<[u32; 8]>,
    pub(super) width: usize,
}

/// How many cells a row of text has. See [`Picture::push_text_row`].
#[inline]
pub(crate) fn row_width(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { row.graphemes(true).count() }
}

impl Picture {
    /// Adds `symbol` to the current row.
    #[inline]
    pub(crate) fn push(&mut self, symbol: Value) -> Result<()> {
        let index = self.symbols.index_of(symbol);
        self.push_index(index)
    }

    /// The same for a number from 0 to 9.
    #[inline]
    pub(crate) fn push_digit(&mut self, digit: u8) -> Result<()> {
        let known = self.digits[usize::from(digit)].checked_sub(1);
        let index = known.map_or_else(|| self.add_digit(digit), u32::from);
        self.push_index(index)
    }

    fn add_digit(&mut self, digit: u8) -> u32 {
        let index = self.symbols.index_of(Value::digit(digit));
        self.digits[usize::from(digit)] = u8::try_from(index + 1).unwrap_or(0);
        index
    }

    #[inline]
    fn push_index(&mut self, index: u32) -> Result<()> {
        if self.cells.len() == limits::CELLS {
            return Err(Self::too_large());
        }
        self.cells.push(index);
        Ok(())
    }

    /// Adds a whole row with one cell for each character as a reader would count them, so that an
    /// accent or an emoji made of several code points is one cell.
    pub(crate) fn push_text_row(&mut self, row: &str) -> Result<()> {
        if row.is_ascii() {
            for run in row.as_bytes().chunk_by(|a, b| a == b) {
                self.push_character(char::from(run[0]).encode_utf8(&mut [0; 4]))?;
                let index = self.cells.get(self.cells.len() - 1);
                (1..run.len()).try_for_each(|_| self.push_index(index))?;
            }
        } else {
            row.graphemes(true).try_for_each(|character| self.push_character(character))?;
        }
        self.end_row()
    }

    fn push_character(&mut self, character: &str) -> Result<()> {
        let symbol = match *character.as_bytes() {
            [digit @ b'0'..=b'9'] => return self.push_digit(digit - b'0'),
            [plain @ b' '..=b'~'] if plain != b'"' && plain != b'\\' => {
                Value::raw(str::from_utf8(&[b'"', plain, b'"']).unwrap_or_default())
            }
            _ if character.contains(is_hostile) => {
                let error = Error::invalid(format!(
                    "the row holds the invisible character {}",
                    quoted(character)
                ));
                return Err(
                    error.with_help("write one visible character or one space for each cell")
                );
            }
            // Word processors and input methods put these where a space was typed.
            _ if character.chars().all(char::is_whitespace) => Value::from(" "),
            _ => Value::from(character),
        };
        self.push(symbol)
    }

    pub(crate) fn end_row(&mut self) -> Result<()> {
        let start = self.row_ends.last().map_or(0, |&end| end as usize);
        self.width = self.width.max(self.cells.len() - start);
        self.row_ends.push(self.cells.len() as u32);
        Self::check_size(self.width, self.height())
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
        if width.max(1).saturating_mul(height) > limits::CELLS {
            Err(Self::too_large())
        } else {
            Ok(())
        }
    }

    fn too_large() -> Error {
        too_many_cells("the matrix").with_help("split it, or list the filled cells under \"cells\"")
    }

    pub(crate) fn height(&self) -> usize {
        self.row_ends.len()
    }

    /// In order of first use.
    pub(crate) fn symbols(&self) -> &[Value] {
        &self.symbols.values
    }

    /// Indices into the symbols.
    #[inline]
    pub(crate) fn row(&self, index: usize) -> impl ExactSizeIterator<Item = usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.row_ends[before]);
        (start..self.row_ends[index]).map(|at| self.cells.get(at as usize) as usize)
    }

    /// How often each symbol is used.
    pub(super) fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.symbols().len()];
        (0..self.cells.len()).for_each(|at| counts[self.cells.get(at) as usize] += 1);
        counts
    }
}
