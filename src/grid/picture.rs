//! A matrix as it is read, before it is known which of its symbols are empty.

use std::collections::HashMap;

use unicode_segmentation::UnicodeSegmentation;

use super::cells::too_many_cells;
use super::value::Value;
use crate::error::{Error, Result};
use crate::escape::{is_hostile, quoted};
use crate::limits;

/// Rows of symbols, top row first. Rows may differ in length.
#[derive(Debug, Default)]
pub(crate) struct Picture {
    /// In order of first use.
    pub(super) symbols: Vec<Value>,
    known: HashMap<Value, u32>,
    /// For each cell, row after row, its index in `symbols`.
    cells: Vec<u32>,
    row_ends: Vec<u32>,
    pub(super) width: usize,
}

/// Up to here a search beats hashing.
const FEW_SYMBOLS: usize = 8;

/// How many cells a row of text has. See [`Picture::push_text_row`].
#[inline]
pub(crate) fn row_width(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { row.graphemes(true).count() }
}

impl Picture {
    /// Adds `symbol` to the current row.
    #[inline]
    pub(crate) fn push(&mut self, symbol: Value) -> Result<()> {
        let common = self.symbols.iter().take(FEW_SYMBOLS).position(|known| *known == symbol);
        let symbol_index = match common {
            Some(symbol_index) => symbol_index as u32,
            None if self.symbols.len() < FEW_SYMBOLS => {
                self.symbols.push(symbol);
                self.symbols.len() as u32 - 1
            }
            None => *self.known.entry(symbol).or_insert_with_key(|symbol| {
                self.symbols.push(symbol.clone());
                self.symbols.len() as u32 - 1
            }),
        };
        if self.cells.len() == limits::CELLS {
            return Err(Self::too_large());
        }
        self.cells.push(symbol_index);
        Ok(())
    }

    /// Adds a whole row with one cell for each character as a reader would count them, so that an
    /// accent or an emoji made of several code points is one cell.
    pub(crate) fn push_text_row(&mut self, row: &str) -> Result<()> {
        if row.is_ascii() {
            (0..row.len()).try_for_each(|index| self.push_character(&row[index..=index]))?;
        } else {
            row.graphemes(true).try_for_each(|character| self.push_character(character))?;
        }
        self.end_row()
    }

    fn push_character(&mut self, character: &str) -> Result<()> {
        let symbol = match character.as_bytes() {
            [b'0'..=b'9'] => Value::raw(character),
            &[plain @ b' '..=b'~'] if plain != b'"' && plain != b'\\' => {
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

    pub(crate) fn symbols(&self) -> &[Value] {
        &self.symbols
    }

    /// Indices into the symbols.
    pub(crate) fn row(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.row_ends[before]);
        &self.cells[start as usize..self.row_ends[index] as usize]
    }

    /// How often each symbol is used.
    pub(super) fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.symbols.len()];
        self.cells.iter().for_each(|&symbol_index| counts[symbol_index as usize] += 1);
        counts
    }
}
