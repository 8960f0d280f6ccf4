//! The right angle of a grid that has no position. Its tokens change places, and no piece is built.

use super::fields;
use crate::error::Result;
use crate::json::Patches;
use crate::math::Point;
use crate::piece::{Settings, Turn};
use crate::read::plan::{Hull, Notation, PiecePlan};
use crate::rules::{Motion, Style};
use crate::warning::Warning;

/// That of `turn` about (0, 0), if it keeps a box of cells one.
#[inline]
pub(super) fn motion(settings: &Settings, turn: Turn) -> Option<Motion> {
    let mut motion = Motion::new(turn.angle, turn.flip, settings.y_axis(), Point::default());
    (motion.cell_size, motion.lattice, motion.grid) =
        (settings.cell_size(), settings.lattice(), turn.grid_of(settings));
    (motion.is_right() && !turn.normalize).then_some(motion)
}

/// Patches `plan`, and says whether it could. If not, it has done nothing.
pub(super) fn turn(
    patches: &mut Patches,
    plan: &PiecePlan,
    turn: Turn,
    warnings: &mut Vec<Warning>,
) -> Result<bool> {
    let ([shape], None, None, None, []) =
        (&plan.shapes[..], &plan.table, plan.at, plan.anchors, &plan.origins[..])
    else {
        return Ok(false);
    };
    let Some(motion) = motion(&plan.settings, turn) else { return Ok(false) };
    // Which symbol pads a short row depends on the other rows of a file.
    let grid = shape.grid().filter(|grid| grid.is_even || plan.rules.is_some());
    let size = match (grid, shape.notation.chosen()) {
        (Some(grid), _) => grid.extent(),
        (_, Notation::Derived(Hull::Box(size))) if plan.implied_origin.is_none() => {
            motion.in_cells(*size)
        }
        _ => return Ok(false),
    };
    let (motion, told) = (motion.within(size), warnings.len());
    if let Some(grid) = grid {
        grid.patch(patches, (&motion, plan.around), plan.settings.cell_rules(), warnings)?;
        fields::measures(patches, plan, motion.size(size).expect("it is a right angle"));
    }
    let style = Style { has_cells: true, size: Some(size), ..Style::default() };
    fields::keys(patches, plan, (&motion, style), warnings)?;
    Warning::attribute(&mut warnings[told..], &plan.name);
    Ok(true)
}
