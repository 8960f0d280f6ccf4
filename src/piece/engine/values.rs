//! The values of a turned piece's cells: whether the forms of the result can hold them.

use super::effects::{Effect, Effects};
use super::prepared::PreparedTurn;
use crate::error::Result;
use crate::grid::{Cell, Form, Forms, Frame, Lattice, Spelling, Tiles, Value, too_many_cells};
use crate::limits;

/// Adds what is lost in writing `tiles`, the cells of the result, or fails if they cannot be.
#[inline]
pub(super) fn check(
    turn: &PreparedTurn<'_>,
    tiles: Option<&Tiles>,
    effects: &mut Effects,
) -> Result<()> {
    if let Some(source) = &turn.source.tiles {
        check_empty_symbols(turn, source, effects);
        if !turn.isometry.is_right() && looks_like_cubes(turn, source) {
            effects.add(Effect::LikeCubes);
        }
        if tiles.is_none() && source.has_values() {
            effects.add(Effect::AllValuesLost);
        }
    }
    match tiles {
        Some(tiles) if turn.forms.has_picture() => check_pictures(turn, tiles, effects),
        _ => Ok(()),
    }
}

/// In `["+--+", "|..|"]` both `-` and `.` are empty by default, and `-` was meant as a wall. That
/// does no harm while each character only moves, as it does from rows to rows at a right angle.
fn check_empty_symbols(turn: &PreparedTurn<'_>, source: &Tiles, effects: &mut Effects) {
    let rows = Forms::only(Form::Rows);
    let only_moves =
        turn.forms == rows && (turn.isometry.is_right() && turn.source.lattice().is_square());
    // Beside another form, rows are not the shape.
    if turn.source.forms == rows
        && !only_moves
        && let Some(symbols) = source.two_empty_symbols()
    {
        effects.add(Effect::TwoEmptySymbols(symbols.map(Clone::clone)));
    }
}

/// `[[0,0,0], [1,-1,0]]` is two squares with values, or a matrix, but at 60° more likely hexagons.
fn looks_like_cubes(turn: &PreparedTurn<'_>, source: &Tiles) -> bool {
    let number = |index: u32| source.cells.value(index).and_then(Value::number);
    let rows_cancel = |frame: Frame| {
        let value = |x, y| source.cells.palette_index_at(Cell::new(x, y)).map_or(Some(0.0), number);
        let sum = |y| (frame.min.x..=frame.max.x).map(|x| value(x, y)).sum::<Option<f64>>();
        frame.size()[0] == 3 && (frame.min.y..=frame.max.y).all(|y| sum(y) == Some(0.0))
    };
    turn.source.settings.lattice.is_none()
        && Lattice::HexCube.steps(turn.request.angle).is_ok()
        && !source.cells.is_empty()
        && source.padding().map_or_else(
            || {
                source
                    .cells
                    .entries()
                    .all(|(cell, index)| number(index) == Some(-(cell.x + cell.y) as f64))
            },
            rows_cancel,
        )
}

fn check_pictures(turn: &PreparedTurn<'_>, tiles: &Tiles, effects: &mut Effects) -> Result<()> {
    if tiles.frame().is_some_and(|frame| frame.cell_count() > limits::CELLS as u64) {
        let error = too_many_cells("the matrix");
        return Err(error.with_help("use --as cells, which lists only the filled ones"));
    }
    let may_lose = |form: &Form| matches!(form, Form::Matrix | Form::Rows) && tiles.has_values();
    for form in turn.forms.iter().filter(may_lose) {
        if let Some(value) = Spelling::new(tiles, form, turn.source.settings.empty.as_ref()).lost {
            effects.add(Effect::ValueLost { form, value: value.clone() });
        }
    }
    Ok(())
}
