//! The two rules that need the built piece to know how sure they are.

use super::piece::state;
use super::shape_keys::BY_FLAG;
use super::survey::Context;
use crate::piece::Piece;
use crate::read::build::{self, points};
use crate::read::keys;
use crate::read::options::Lists;
use crate::read::plan::{Doubt, Guess, PiecePlan, Reading};

/// Makes a guess of each inferred reading of `plan` that `piece`, built from it, leaves in doubt.
#[inline]
pub(crate) fn review(cx: Context, plan: &mut PiecePlan, piece: &Piece) {
    if cx.reader.origin.is_none() {
        review_pivot(plan, piece);
    }
    if plan.table.is_some() {
        review_table(cx, plan, piece);
    }
}

/// Beside a 3×3 matrix, `"pivot": [1.5, 1.5]` is more likely a point than a cell number.
#[inline]
fn review_pivot(plan: &mut PiecePlan, piece: &Piece) {
    let plan = match &mut plan.first_state {
        Some(state) if plan.origins.is_empty() => state,
        _ => plan,
    };
    if let [reading] = &mut plan.origins[..]
        && let Reading::Inferred(pivot) = *reading
        && pivot.is_cell
        && pivot.lattice.is_square()
        && let Ok(other) = points::cell_numbers(pivot.node, pivot.is_row_col)
        && piece.outer_box().is_some_and(|all| all.min().plus(all.max()) == other.plus(other))
    {
        let doubt = Doubt::PivotOrPoint { chosen: piece.origin(), other };
        *reading = Reading::unless(pivot, Some(Guess::new(Some(pivot.key), pivot.node, doubt)));
    }
}

/// `"grid": [["..","R1"], ["G1","B1"]]` is read as two states, but is more likely one matrix.
fn review_table(cx: Context, plan: &mut PiecePlan, piece: &Piece) {
    let Some(reading) = plan.table.as_deref_mut() else { return };
    let table = reading.chosen();
    let is_shape_key = table.key.is_some_and(|key| key == BY_FLAG || keys::names_drawing(key));
    if !is_shape_key || table.states.len() < 2 || cx.reader.lists == Some(Lists::States) {
        return;
    }
    // A state that is no shape at all is for `check` to report.
    let build =
        |&node| state(cx, node, table).and_then(|state| build::piece(&state, cx.reader)).ok();
    let others = table.states[1..].iter().map(|node| build(node).map(|built| built.piece));
    if piece.turns_into(others).all(|is_turn| is_turn == Some(false)) {
        let guess = Guess::new(table.key, table.node, Doubt::NoTurns);
        *reading = Reading::unless(table.clone(), Some(guess));
    }
}
