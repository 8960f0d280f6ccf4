//! The way of one piece: its plan is built, and then reviewed against what was built.

use super::build::{self, Built};
use super::detect::{self, Context};
use super::plan::{PiecePlan, TablePlan};
use crate::error::Result;
use crate::json::Node;
use crate::math::Angle;
use crate::math::decimal::sum;
use crate::piece::StoredState;
use crate::warning::Warning;

/// The piece that `plan` describes. An error is named, but not yet located.
#[inline]
pub(super) fn piece(cx: Context, plan: &mut PiecePlan) -> Result<Built> {
    let mut built = build::piece(plan, cx.reader)
        .map_err(|error| plan.node.blame(error).in_piece(&plan.name))?;
    detect::review(cx, plan, &built.piece);
    Warning::attribute(&mut built.warnings, &plan.name);
    Ok(built)
}

/// The `cw` and `flipped` of a stored state.
pub(super) fn label(state: Node) -> Option<(f64, bool)> {
    let degrees = state.get("cw")?.number().filter(|degrees| degrees.is_finite())?;
    Some((degrees, state.get("flipped").is_some_and(|flag| flag.text() == "true")))
}

/// The stored states of the piece that `plan` describes, each read when it is asked for.
pub(super) fn states<'a>(
    cx: Context<'a>,
    plan: &'a PiecePlan,
) -> impl Iterator<Item = Result<StoredState>> {
    let first = plan.first_state.as_ref().and_then(|first| label(first.node));
    let (base, base_flip) = first.unwrap_or_default();
    let state = move |node: Node, table: &TablePlan| {
        // A flip reverses the turn that the first state has already made.
        let label = label(node).and_then(|(degrees, flip)| {
            let flip = flip != base_flip;
            Some((Angle::cw(sum([degrees, if flip { base } else { -base }])).ok()?, flip))
        });
        let built =
            detect::state(cx, node, table).and_then(|state| build::piece(&state, cx.reader));
        let built = built.map_err(|error| node.blame(error).in_piece(&plan.name))?;
        Ok(StoredState { piece: built.piece, label })
    };
    let table = plan.table.iter().map(|table| table.chosen());
    table.flat_map(move |table| table.states.iter().map(move |&node| state(node, table)))
}
