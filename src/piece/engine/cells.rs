//! The cells of a turned piece: moved one by one at a right angle, and covered afresh at a slant.

use super::effects::{Cause, Effect, Effects, Moved, Shift};
use super::prepared::PreparedTurn;
use crate::convert::{CellMap, Cover, Covered, cover, expand, paint, topology};
use crate::error::{Error, Result};
use crate::geometry::Shape;
use crate::grid::{Cell, Cells, Form, Tiles};
use crate::math::Point;
use crate::piece::turn::Snap;

/// The turned cells, if the result has cells or is drawn around them.
#[inline]
pub(super) fn turn(turn: &PreparedTurn<'_>, effects: &mut Effects) -> Result<Option<Box<Tiles>>> {
    if turn.forms.has_cells() || turn.traces_cells() {
        Ok(Some(Box::new(turn_cells(turn, effects)?)))
    } else {
        Ok(None)
    }
}

fn turn_cells(turn: &PreparedTurn<'_>, effects: &mut Effects) -> Result<Tiles> {
    let PreparedTurn { source, isometry, .. } = turn;
    let size = source.cell_size();
    turn.check_limits(source.shape.as_ref().map_or(&[], Shape::corners), Some(size))?;
    let map = isometry.is_right().then(|| CellMap::new(isometry, size));
    if map.is_some() {
        add_shift(turn, effects);
    }
    if let (Some(tiles), Some(map)) = (source.own_tiles(), map) {
        return Ok(tiles.mapped(|cell| map.apply(cell)));
    }

    let covered = covered_cells(turn, effects)?;
    let Some(tiles) = &source.tiles else {
        return Ok(Tiles::from_cells(Cells::from_sorted(covered, Vec::new(), Default::default())));
    };
    let painted = tiles.refilled(paint(covered, &tiles.cells, isometry, size));
    Ok(match map {
        Some(map) => painted.padded_like(tiles, |cell| map.apply(cell)),
        None => painted,
    })
}

/// At a right angle, a piece that is made of whole cells moves onto the grid as one.
fn add_shift(turn: &PreparedTurn<'_>, effects: &mut Effects) {
    let PreparedTurn { source, request, isometry, forms } = turn;
    let size = source.cell_size();
    let keeps_cells = |shape: &Shape| {
        request.cover == Cover::Center && shape.corners().iter().all(|&corner| size.holds(corner))
    };
    if !source.shape.as_ref().is_none_or(keeps_cells) || source.bounds().is_none() {
        return;
    }
    let outline_has_own_grid = forms.has(Form::Corners)
        && request.snap != Snap::Cells
        && (request.snap == Snap::None || source.grid_step() != size);
    let what = if outline_has_own_grid { Moved::Cells } else { Moved::Piece };
    let from = Point::default();
    let to = size.point(isometry.rotate_and_snap(from, size));
    effects.add_shift(what, Shift { from, to }, isometry, size);
}

/// The cells that the turned outline covers, before any snapping.
fn covered_cells(turn: &PreparedTurn<'_>, effects: &mut Effects) -> Result<Vec<Cell>> {
    // The owner of a cell piece gave no outline, so its errors speak of none.
    const HELP: &str = "turn it by a right angle, or split it into several pieces";
    let source = turn.source;
    let outline = source.outline().map_err(|_| {
        Error::limit("the edge of its cells is past the limit of 1,000,000 corners at a slant")
            .with_help(HELP)
    })?;
    let Covered { runs, lost_parts } =
        cover(&outline, &turn.isometry, source.cell_size(), turn.request.cover)
            .map_err(|error| if source.shape.is_none() { error.with_help(HELP) } else { error })?;
    if lost_parts > 0 && !runs.is_empty() {
        effects.add(Effect::PartsLost { count: lost_parts });
    }
    effects.add_topology(Cause::Covering, outline.topology(), topology(&runs));
    Ok(expand(&runs))
}
