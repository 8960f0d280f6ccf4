//! The way of one piece: its plan is built, and then reviewed against what was built.

use super::build::{self, Built};
use super::detect::{self, Context};
use super::plan::{Doubt, FilePlan, Guess, Item, PiecePlan, Remark, TablePlan};
use super::slots::Scope;
use crate::error::Result;
use crate::json::Node;
use crate::math::Angle;
use crate::math::decimal::sum;
use crate::piece::StoredState;
use crate::warning::Warning;

/// So many outlines settle whether those of a document are snapped, so that it can be streamed.
const SURVEYED_OUTLINES: usize = 1000;

/// The piece that `plan` describes. An error is named, but not yet located.
#[inline]
pub(crate) fn piece(cx: Context, plan: &mut PiecePlan) -> Result<Built> {
    complete(cx, plan);
    build(cx, plan)
}

/// Adds to `plan` what only the whole file shows.
#[inline]
pub(crate) fn complete(cx: Context, plan: &mut PiecePlan) {
    if plan.has_outline() && cx.reader.settings.grid().is_none() && has_decimals(cx) {
        plan.set(&|settings| settings.is_among_decimals = true);
    }
    detect::find_roles(cx, plan, &|each| {
        any_piece(cx, |plan| {
            each(plan);
            false
        });
    });
}

/// The same as [`piece`], for a plan that is complete.
#[inline]
pub(crate) fn build(cx: Context, plan: &mut PiecePlan) -> Result<Built> {
    let mut built = build::piece(plan, cx.reader)
        .map_err(|error| plan.node.blame(error).in_piece(&plan.name))?;
    detect::review(cx, plan, &built.piece);
    Warning::attribute(&mut built.warnings, &plan.name);
    Ok(built)
}

/// The guesses about a document as a whole that the turn of some piece depends on.
pub(crate) fn guesses<'a>(cx: Context<'a>, plan: &'a FilePlan) -> impl Iterator<Item = &'a Guess> {
    plan.remarks.iter().filter_map(Remark::guess).filter(move |guess| match guess.doubt {
        Doubt::Slip(meant) => any_piece(cx, |piece| detect::slip_matters(meant, piece, cx.reader)),
        _ => true,
    })
}

/// Whether one of the first outlines of the document has decimals.
fn has_decimals(cx: Context) -> bool {
    let survey = || {
        let (mut count, mut has_decimals) = (0, false);
        any_piece(cx, |plan| {
            if let Some(shape) = plan.drawn().shapes.first().filter(|_| plan.has_outline()) {
                let rings = build::rings(shape.node, shape.notation.chosen());
                (count, has_decimals) = (count + 1, rings.is_ok_and(|own| own.has_decimals()));
            }
            has_decimals || count == SURVEYED_OUTLINES
        });
        has_decimals
    };
    matches!(cx.scope, Scope::Document(..)) && *cx.survey.has_decimals.get_or_init(survey)
}

/// Goes through the plans of the pieces in order, until `test` holds for one.
pub(crate) fn any_piece(cx: Context, mut test: impl FnMut(&PiecePlan) -> bool) -> bool {
    cx.scope.any_slot(|slot| {
        let mut is_found = false;
        detect::items(cx, &slot, &mut |item| {
            is_found = is_found || matches!(item, Ok(Item::Piece(plan)) if test(&plan));
        });
        is_found
    })
}

/// The `cw` and `flipped` of a stored state.
pub(crate) fn label(state: Node) -> Option<(f64, bool)> {
    let degrees = state.get("cw")?.number().filter(|degrees| degrees.is_finite())?;
    Some((degrees, state.get("flipped").is_some_and(|flag| flag.text() == "true")))
}

/// The stored states of the piece that `plan` describes, each read when it is asked for.
pub(crate) fn states<'a>(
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
