//! A board that Python gives as a function, or as rows.

use polyturn::{Board, Cell};
use pyo3::prelude::*;

use crate::convert::Outcome;

/// Runs `test` with what the board says is blocked. Of rows, `in_rows` says that.
pub fn with_board<T>(
    board: &Bound<'_, PyAny>,
    in_rows: fn(&Board, Cell) -> bool,
    test: impl FnOnce(&mut dyn FnMut(Cell) -> bool) -> T,
) -> Outcome<T> {
    if !board.is_callable() {
        let rows = Board::from_rows(board.extract::<Vec<String>>()?)?;
        return Ok(test(&mut |cell| in_rows(&rows, cell)));
    }
    let mut raised = Ok(false);
    let answer = test(&mut |cell| {
        if raised.is_ok() {
            raised = board.call1((cell.x, cell.y)).and_then(|answer| answer.is_truthy());
        }
        !matches!(raised, Ok(false))
    });
    Ok(raised.map(|_| answer)?)
}
