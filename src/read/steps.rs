//! The way of one piece: its plan is built, and then reviewed against what was built.

use super::build::{self, Built};
use super::detect::{self, Context, MOST_OUTLINES, Outlines, Searcher};
use super::options::Grouping;
use super::pattern::Pattern;
use super::plan::{Container, Doubt, FilePlan, Guess, Item, PiecePlan, Remark, Section, TablePlan};
use super::slots::{Scope, Slot};
use crate::error::{Error, Result};
use crate::json::{Cursor, Node};
use crate::math::decimal::sum;
use crate::math::{Angle, Bounds};
use crate::piece::{Piece, StoredState};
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
    if cx.reader.grouping == Grouping::Together && cx.reader.origin.is_none() {
        plan.group = *cx.survey.bounds.get_or_init(|| bounds_of_all(cx));
        plan.implied_origin =
            plan.group.and_then(|all| Some(Piece::around(all, &plan.settings)?.origin()));
    }
    let survey = |search: Searcher| search_pieces(cx, search);
    detect::find_roles((cx.scope.root(), cx.reader), &cx.survey.beside, plan, survey);
}

/// Has `search` go through all but the rooms that fit the pattern of one whose rules it has given.
/// Says whether there were any of those.
fn search_pieces(cx: Context, search: Searcher) -> bool {
    let (mut pattern, mut has_skipped) = (None::<Pattern>, false);
    let fits = |pattern: &Pattern, slot: Slot| {
        pattern.take_room(slot.section, &mut Cursor::new(slot.node.text(), 0)).is_some()
    };
    // Most files have no other rooms, which the threads can find out with no tokens.
    let all_fit = |pattern: &Pattern| {
        let by_text = |section: &Section, cursor: &mut Cursor| {
            pattern.take_room(section, cursor).map(|()| [1, 0])
        };
        cx.scope.tally(by_text, |slot| if fits(pattern, slot) { [1, 0] } else { [0, 1] })[1] == 0
    };
    cx.scope.any_slot(|slot| {
        if let Some(pattern) = pattern.as_ref().filter(|own| fits(own, slot)) {
            return !std::mem::replace(&mut has_skipped, true) && all_fit(pattern);
        }
        detect::items(cx, &slot, &mut |item| {
            if let Ok(Item::Piece(mut plan)) = item
                && let Some(roles) = search(&plan)
            {
                plan.settings.found = Some(roles);
                pattern = Pattern::of(&plan, &slot, cx.reader).or(pattern.take());
            }
        });
        false
    });
    has_skipped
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

/// A stand-in for all the pieces, if they turn together about their default origin.
pub(crate) fn group(cx: Context) -> Option<Piece> {
    let mut group = None;
    if cx.reader.grouping == Grouping::Together {
        any_piece(cx, |plan| {
            let mut plan = plan.clone();
            complete(cx, &mut plan);
            group = plan.group.and_then(|all| Piece::around(all, &plan.settings));
            true
        });
    }
    group
}

fn bounds_of_all(cx: Context) -> Option<Bounds> {
    let mut all: Option<Bounds> = None;
    any_piece(cx, |plan| {
        let own = build::piece(plan, cx.reader).ok().and_then(|built| built.piece.outer_box());
        all = Bounds::around(all.iter().chain(&own).flat_map(|each| [each.min(), each.max()]));
        false
    });
    all
}

/// The doubt about outlines that may belong together, which is not yet located.
pub(crate) fn doubt_grouping(cx: Context, plan: &FilePlan) -> Option<Error> {
    if cx.reader.grouping != Grouping::Unknown || cx.reader.origin.is_some() {
        return None;
    }
    // A lone piece is not measured, since the area of many overlapping parts is costly.
    let mut pieces = 0;
    let is_second = |_: &PiecePlan| {
        pieces += 1;
        pieces == 2
    };
    if !any_piece(cx, is_second) {
        return None;
    }
    // The outlines under each name, which is that of a group, of a bare list or of the file's list.
    let (mut groups, mut count) = (Vec::<(String, Outlines)>::new(), 0);
    // The name that stands beside the first list.
    let mut owner = None;
    cx.scope.any_slot(|slot| {
        detect::items(cx, &slot, &mut |item| {
            let Ok(Item::Piece(own)) = item else { return };
            let list =
                (own.node.start() != slot.node.start()).then(|| slot.name(|| None).to_string());
            let is_listed = slot.section.container == Container::List && !own.is_geojson();
            let group = slot
                .section
                .prefix
                .strip_suffix('/')
                .or(plan.path.as_deref().and_then(|path| path.rsplit('.').next()));
            let name = list.or(group.filter(|_| is_listed).map(String::from)).unwrap_or_default();
            if count == 0 && is_listed && !slot.section.is_stated {
                let around = |node| Some(cx.scope.root().parent_of(node)?.0);
                owner =
                    around(slot.node).and_then(around).and_then(|own| own.get("name")?.string());
            }
            if groups.last().is_none_or(|last| last.0 != name) {
                groups.push((name, Outlines::default()));
            }
            groups.last_mut().expect("there is one").1.add(&own);
        });
        count += 1;
        count == MOST_OUTLINES
    });
    let is_one_of_several = groups.len() > 1;
    groups.into_iter().find_map(|(name, all)| {
        match owner.as_deref().filter(|_| !is_one_of_several) {
            Some(owner) => all.doubt(Some(owner), true),
            None => all.doubt(Some(&*name).filter(|own| !own.is_empty()), is_one_of_several),
        }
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
