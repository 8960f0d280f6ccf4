//! The cells of a turned piece: moved one by one at a right angle, and covered afresh at a slant.

use super::effects::{Cause, Effect, Effects, Moved, Shift};
use super::prepared::PreparedTurn;
use crate::convert::{Cover, Covered, cover, cover_cells, keep, paint, topology};
use crate::error::Result;
use crate::geometry::Shape;
use crate::grid::{CellMap, CellStore, Form, Run, Tiles};
use crate::math::{Isometry, Point};

/// The turned cells, if the result has cells or is drawn around them.
#[inline]
pub(super) fn turn(turn: &PreparedTurn<'_>, effects: &mut Effects) -> Result<Option<Box<Tiles>>> {
    if turn.forms.has_cells() || turn.traces_cells() {
        turn_cells(turn, effects).map(Some)
    } else {
        Ok(None)
    }
}

fn turn_cells(turn: &PreparedTurn<'_>, effects: &mut Effects) -> Result<Box<Tiles>> {
    let PreparedTurn { source, isometry, .. } = turn;
    let size = source.cell_size();
    turn.check_limits(source.shape.as_ref().map_or(&[], Shape::corners), Some(size))?;
    let map = isometry.is_right().then(|| CellMap::new(isometry, size));
    if let Some(map) = &map {
        add_shift(turn, map, effects);
    }
    if let (Some(tiles), Some(map)) = (source.own_tiles(), map) {
        return Ok(Box::new(tiles.mapped(&map)));
    }

    match turn.cover() {
        Cover::Keep => kept_cells(turn, map, effects),
        Cover::Center | Cover::Any => covered_tiles(turn, isometry, map, effects),
    }
    .map(Box::new)
}

/// What the outline covers after `isometry`, with the piece's values. `map` moves its padding.
fn covered_tiles(
    turn: &PreparedTurn<'_>,
    isometry: &Isometry,
    map: Option<CellMap>,
    effects: &mut Effects,
) -> Result<Tiles> {
    let (source, size) = (turn.source, turn.source.cell_size());
    let covered = covered_cells(turn, isometry, effects)?;
    let Some(tiles) = &source.tiles else {
        return Ok(Tiles::from_cells(CellStore::plain(&covered)));
    };
    let painted = tiles.refilled(paint(&covered, &tiles.cells, isometry, size));
    Ok(match map {
        Some(map) => painted.padded_like(tiles, &map),
        None => painted,
    })
}

/// The cells of the piece as it lies, turned so that they stay whole.
fn kept_cells(
    turn: &PreparedTurn<'_>,
    map: Option<CellMap>,
    effects: &mut Effects,
) -> Result<Tiles> {
    let source = turn.source;
    let covered;
    let tiles = match &source.tiles {
        Some(tiles) if source.shape.is_none() || source.has_own_cells => tiles,
        _ => {
            covered = covered_tiles(turn, &source.unmoved(), Some(CellMap::IDENTITY), effects)?;
            &covered
        }
    };
    if let Some(map) = map {
        return Ok(tiles.mapped(&map));
    } else if tiles.cells.is_empty() {
        return Ok(tiles.refilled(CellStore::default()));
    }
    let (cells, kept) = keep(&tiles.cells, &turn.isometry, source.cell_size())?;
    if kept.has_drifted {
        effects.add(Effect::Drifted);
    }
    if cells.len() != tiles.cells.len() {
        effects.add(Effect::CountChanged { from: tiles.cells.len(), to: cells.len() });
    }
    effects.kept = Some(kept.into());
    Ok(tiles.refilled(cells))
}

/// At a right angle, a piece that is made of whole cells moves onto the grid as one.
fn add_shift(turn: &PreparedTurn<'_>, map: &CellMap, effects: &mut Effects) {
    let PreparedTurn { source, isometry, forms, .. } = turn;
    let size = source.cell_size();
    let keeps_cells = |shape: &Shape| match turn.cover() {
        Cover::Center => shape.corners().iter().all(|&corner| size.holds(corner)),
        Cover::Any => false,
        Cover::Keep => true,
    };
    let has_cells = || source.tiles.as_ref().is_some_and(|tiles| !tiles.cells.is_empty());
    let is_whole = |shape: &Shape| !shape.corners().is_empty() && keeps_cells(shape);
    if !source.shape.as_ref().map_or_else(has_cells, is_whole) {
        return;
    }
    let outline_has_own_grid =
        forms.has(Form::Corners) && !turn.traces_cells() && turn.grid() != Some(size);
    let what = if outline_has_own_grid { Moved::Cells } else { Moved::Piece };
    let from = Point::default();
    let to = size.point(map.corner().into());
    effects.add_shift(what, Shift { from, to }, isometry, size);
}

/// The cells that the outline covers after `isometry`, before any snapping.
fn covered_cells(
    turn: &PreparedTurn<'_>,
    isometry: &Isometry,
    effects: &mut Effects,
) -> Result<Vec<Run>> {
    // The owner of a cell piece gave no outline, so its errors speak of none.
    const HELP: &str = "turn it by a right angle, or split it into several pieces";
    let source = turn.source;
    let (size, rule) = (source.cell_size(), turn.cover());
    let covered = match (source.outline(), source.own_tiles()) {
        (Err(_), Some(tiles)) => cover_cells(&tiles.cells, isometry, size, rule),
        (outline, _) => {
            let outline = outline?;
            outline
                .region()
                .and_then(|own| Ok((cover(&own, isometry, size, rule)?, own.topology())))
        }
    };
    let (Covered { runs, is_lost }, before) = covered
        .map_err(|error| if source.shape.is_none() { error.with_help(HELP) } else { error })?;
    let after = topology(&runs);
    // Cells that stood beside the outline were already in these parts, so the turn broke nothing.
    let is_as_given = |tiles: &Tiles| topology(&tiles.cells.runs().collect::<Vec<_>>()) == after;
    if turn.request.cover.is_none()
        && isometry.is_right()
        && source.tiles.as_deref().is_some_and(is_as_given)
    {
        return Ok(runs);
    }
    let lost_parts = is_lost.into_iter().filter(|&lost| lost).count();
    if lost_parts > 0 && !runs.is_empty() {
        effects.add(Effect::PartsLost { count: lost_parts });
    }
    if after != before {
        // `Cover::Keep` starts from the unturned cells, so a corner piece must be whole in those.
        let would_keep_help = source.shape.is_none()
            || source.covered(Cover::Keep).is_ok_and(|unturned| topology(&unturned) == before);
        effects.add_topology(Cause::Covering { would_keep_help }, before, after);
    }
    Ok(runs)
}
