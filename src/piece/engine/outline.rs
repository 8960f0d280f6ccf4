//! The outline of a turned piece: each corner turned and snapped, and the rings kept valid.

use super::effects::{Cause, Effect, Effects, Moved, Shift};
use super::prepared::PreparedTurn;
use crate::convert::trace;
use crate::error::Result;
use crate::geometry::{Care, Damage, Shape};
use crate::grid::{Form, Tiles};
use crate::math::Grid;
use crate::math::decimal::{Decimal, difference};
use crate::math::{Rotation, Step};
use crate::piece::turn::Snap;

/// The turned outline, if the result has one. `cells` are the turned cells.
#[inline]
pub(super) fn turn(
    turn: &PreparedTurn<'_>,
    cells: Option<&Tiles>,
    effects: &mut Effects,
) -> Result<Option<Shape>> {
    let source = turn.source;
    match cells {
        Some(tiles) if turn.traces_cells() => {
            Ok(Some(trace(&tiles.cells, source.cell_size())?.wound_like(source.shape.as_ref())))
        }
        _ if turn.forms.has(Form::Corners) => turn_corners(turn, effects).map(Some),
        _ => Ok(None),
    }
}

#[inline]
pub(super) fn turn_corners(turn: &PreparedTurn<'_>, effects: &mut Effects) -> Result<Shape> {
    let PreparedTurn { source, request, isometry, .. } = turn;
    let outline = source.outline()?;
    let grid = turn.grid();
    turn.check_limits(&[], grid).or_else(|_| turn.check_limits(outline.corners(), grid))?;

    let rotation =
        Rotation::build(request.angle, request.flip, source.y_axis(), isometry.origin(), grid);
    let right_angle_grid = if isometry.is_right() { grid } else { None };
    let congruent = right_angle_grid.is_some_and(|step| snaps_as_one(&outline, step));
    let care = match request.snap {
        _ if congruent || (grid.is_none() && isometry.is_identity()) => Care::None,
        Some(Snap::Corners) => Care::Rebuild,
        _ => Care::Mend,
    };
    let (shape, damage) = outline
        .turned(&rotation, care)
        // The kernel checks the corners as it goes, but does not know what to call them.
        .or_else(|error| turn.check_limits(outline.corners(), grid).and(Err(error)))?;

    // Anchors follow the outline, even if the cells beside it moved.
    effects.shift = None;
    if let (Some(step), Some(&from)) = (right_angle_grid, outline.corners().first()) {
        if congruent {
            effects.add_shift(Moved::Piece, Shift { from, to: shape.corners()[0] }, isometry, step);
        } else {
            effects.add(Effect::Deformed { step });
        }
    }
    if damage != Damage::None {
        let cause = if grid.is_some() { Cause::Snapping } else { Cause::Rounding };
        effects.add_damage(cause, damage, outline.topology(), shape.topology());
    }
    let is_unstated = !matches!(source.settings.grid(), Some(Grid::Step(_)));
    if grid.is_some() && is_unstated && !congruent && !shape.is_empty() && shape.distorts(&outline)
    {
        effects.add(Effect::Distorted);
    }
    Ok(shape)
}

/// Whether all corners lie whole steps apart, so that after a right angle they all snap alike.
fn snaps_as_one(shape: &Shape, step: Step) -> bool {
    let Some((&first, others)) = shape.corners().split_first() else { return true };
    if step.holds(first) {
        return others.iter().all(|&corner| step.holds(corner));
    }
    let step = Decimal::of(step.get());
    let whole = |a: f64, b: f64| difference(a, b).divide(&step).1.is_zero();
    others.iter().all(|corner| whole(corner.x, first.x) && whole(corner.y, first.y))
}
