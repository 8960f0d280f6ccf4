//! A board drawn as rows.

use crate::error::{Error, Result};
use crate::grid::{Cell, Form, Picture, is_empty_symbol};

/// A board drawn as rows, top first, for tests and tools. A game can use its own through a closure.
///
/// y runs down. The sides and the floor are solid, and all above the top is free.
///
/// ```
/// let board = polyturn::Board::from_rows(["...", "#.."])?;
/// assert_eq!(board.size(), [3, 2]);
/// assert!(board.is_blocked([0, 1].into()) && board.is_blocked([3, -5].into()));
/// assert!(!board.is_blocked([0, -5].into()));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: [i64; 2],
    filled: Vec<bool>,
}

impl Board {
    /// `.`, space, `_`, `-` and `0` are free, and any other character is a block.
    ///
    /// # Errors
    ///
    /// If there is no cell or more than 16,777,216, rows differ in length, or a row holds a
    /// control character.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut picture = Picture::default();
        rows.into_iter().try_for_each(|row| picture.push_text_row(row.as_ref()))?;
        Self::from_picture(&picture)
    }

    pub(crate) fn from_picture(picture: &Picture) -> Result<Self> {
        let rows = (0..picture.height()).map(|y| picture.row(y));
        let width = rows.clone().next().map_or(0, |row| row.len());
        if let Some((index, row)) = rows.clone().enumerate().find(|(_, row)| row.len() != width) {
            let message = format!(
                "row {} of the board is {} wide, but the first is {width}",
                index + 1,
                row.len()
            );
            return Err(Error::invalid(message).with_help("make all rows the same length"));
        }
        if width == 0 {
            return Err(Error::invalid("the board has no cell")
                .with_help("draw it as rows, such as [\"....\", \"#..#\"]"));
        }
        let is_block: Vec<bool> = picture
            .symbols()
            .iter()
            .map(|symbol| !is_empty_symbol(symbol, None, Form::Matrix))
            .collect();
        let filled = rows.flatten().map(|symbol| is_block[symbol]).collect();
        Ok(Self { size: [width as i64, picture.height() as i64], filled })
    }

    /// The width and the height.
    pub fn size(&self) -> [i64; 2] {
        self.size
    }

    /// Whether `cell` is a block, a side or the floor.
    #[inline]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        let [width, height] = self.size;
        !(0..width).contains(&cell.x)
            || cell.y >= height
            || (cell.y >= 0 && self.filled[(cell.y * width + cell.x) as usize])
    }
}
