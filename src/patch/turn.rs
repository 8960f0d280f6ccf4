//! Turns one piece of a file where it stands, and each of its stored states.

use super::common_box::CommonBox;
use super::fields;
use super::position::{Placed, Position, check_way_back};
use crate::error::Result;
use crate::fix::Fix;
use crate::grid::Frame;
use crate::json::{Node, Patches};
use crate::math::Angle;
use crate::math::decimal::sum;
use crate::math::number::Shown;
use crate::piece::{Piece, Turn};
use crate::read::plan::{Fact, Notation, PiecePlan, Remark, TablePlan};
use crate::read::{build, detect, steps};
use crate::rules::ring::cannot_hold;
use crate::stream::batch::Planned;
use crate::warning::Warning;

#[inline]
pub(super) fn turn(
    patches: &mut Patches,
    entry: &Planned,
    turn: Turn,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let (plan, piece, mut said) = (&entry.plan, &entry.piece, Vec::new());
    let mut position = Position::new(piece, [plan, plan.drawn()], turn.angle.is_right());
    let table =
        plan.table.as_ref().map(|own| Table::read(entry, own.chosen(), turn)).transpose()?;
    // A shape beside its table moves with it only if it lies where the first state does.
    if let Some((common, first)) = table.as_ref().and_then(|table| table.common.as_ref())
        && position.loose_frame() == Some(*first)
    {
        position.within(common);
    }
    let placed = turned(position, turn, &mut said)?;
    placed.patch_keys(patches, plan, piece, &mut said)?;
    warnings.append(&mut said);
    if is_untouched(piece, &placed, turn) && plan.table.is_none() {
        return Ok(());
    }
    if entry.batch.shared.reader.origin.is_none()
        && plan.group.is_none()
        && plan.remarks.iter().any(|remark| matches!(remark, Remark::Fact(Fact::Skipped(_))))
    {
        let error = plan.node.error("it has points or lines beside its polygons");
        let origin = piece.origin();
        let origin = format!("{},{}", Shown(origin.x), Shown(origin.y));
        return Err(error.with_fixes([Fix::new(
            "all may turn about one point",
            "--origin",
            origin,
        )]));
    }

    if plan.first_state.is_some() {
        fields::measures(patches, plan, placed.piece.box_size());
    } else if !is_untouched(piece, &placed, turn) {
        placed.patch_shapes(patches, [plan, plan], Some(piece))?;
    }
    table.map_or(Ok(()), |table| states(patches, entry, &table, turn, &placed, warnings))
}

#[inline]
fn turned(position: Position, turn: Turn, warnings: &mut Vec<Warning>) -> Result<Placed> {
    let turned = position.source.turn_shape(&turn)?;
    warnings.extend_from_slice(turned.warnings());
    let placed = position.place(turned)?;
    check_way_back(&placed.piece)?;
    Ok(placed)
}

/// Whether the turn was none, and did not even snap a corner.
#[inline]
fn is_untouched(old: &Piece, new: &Placed, turn: Turn) -> bool {
    turn.is_still() && old.shape == new.piece.shape
}

/// The stored states of a piece, ready to be turned.
struct Table<'a> {
    /// Each with whether it turns about the origin of the piece.
    states: Vec<(PiecePlan<'a>, Piece, bool)>,
    /// The box that they share, if any, and that of the first.
    common: Option<(CommonBox, Frame)>,
}

impl<'a> Table<'a> {
    fn read(entry: &Planned<'a>, table: &TablePlan<'a>, turn: Turn) -> Result<Self> {
        let read = |&node: &Node<'a>| {
            let (state, mut piece) = entry
                .batch
                .around(entry.slot, |adviser| {
                    let state = detect::state(adviser.cx, node, table)?;
                    build::piece(&state, adviser.cx.reader).map(|built| (state, built.piece))
                })
                .map_err(|error| node.blame(error))?;
            // A stand-in box turns within itself, as a matrix does.
            let is_outline = piece.shape.is_some() && !state.is_a_box();
            let follows = piece.origin.is_none() && (entry.piece.origin.is_some() || is_outline);
            if follows {
                piece.origin = Some(entry.piece.origin());
            }
            piece.name.clone_from(&entry.piece.name);
            Ok((state, piece, follows))
        };
        let states = table.states.iter().map(read).collect::<Result<Vec<_>>>()?;
        let frames = states
            .iter()
            .map(|(plan, own, _)| Position::new(own, [plan, plan], true).loose_frame());
        let frames = frames.collect::<Option<Vec<_>>>().filter(|_| turn.angle.is_right());
        let common = frames
            .and_then(|all| Some((CommonBox::new(&all, turn, entry.piece.y_axis())?, all[0])));
        Ok(Self { states, common })
    }
}

/// Turns every state about the piece's origin, or its own. `new` is the turned piece.
fn states(
    patches: &mut Patches,
    entry: &Planned,
    table: &Table,
    turn: Turn,
    new: &Placed,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let (plan, mut texts) = (&entry.plan, Vec::new());
    for (index, (state, piece, follows)) in table.states.iter().enumerate() {
        let (node, mut own, mut said) = (state.node, Patches::default(), Vec::new());
        let mut position = Position::new(piece, [state, state], turn.angle.is_right());
        if *follows {
            position.follow(new);
        } else if let Some((common, _)) = &table.common {
            position.within(common);
        }
        let placed = turned(position, turn, &mut said)?;
        if !is_untouched(piece, &placed, turn) {
            check_width(state, &placed.piece, &new.piece)?;
            placed.patch_shapes(&mut own, [state, state], Some(piece))?;
            placed.patch_keys(&mut own, state, piece, &mut said)?;
            relabel(&mut own, node, turn, plan)?;
        }
        // The first state has had its say as the piece.
        if index > 0 || plan.first_state.is_none() {
            said.iter_mut().for_each(|warning| warning.prefix(&format!("in state {}", index + 1)));
            warnings.append(&mut said);
        }
        texts.push(own.applied(node));
    }
    // One mirror image has no order, and a plain turn leaves that of the other states.
    let audit = (turn.flip || texts.len() > 3).then(|| entry.audit()).flatten();
    let mirrors_from = audit.as_ref().and_then(|audit| audit.mirrors_from);
    let (own, mirrored) = texts.split_at_mut(mirrors_from.unwrap_or(table.states.len()));
    // A mirror turns the other way.
    if turn.flip {
        own[1..].reverse();
        mirrored.get_mut(1..).into_iter().for_each(<[String]>::reverse);
    }
    let shift = audit.map_or(0, |audit| audit.mirror_shift(turn.angle));
    mirrored.rotate_right(shift.checked_rem(mirrored.len()).unwrap_or(0));
    table
        .states
        .iter()
        .map(|state| state.0.node)
        .zip(texts)
        .filter(|(node, text)| node.text() != text)
        .for_each(|(node, text)| patches.replace(node.span(), &text));
    Ok(())
}

/// Refuses a flat state that has no width of its own, and does not have that of the `piece`.
pub(super) fn check_width(plan: &PiecePlan, state: &Piece, piece: &Piece) -> Result<()> {
    let width = |piece: &Piece| {
        piece.tiles.as_ref().and_then(|tiles| tiles.frame()).map(|frame| frame.size()[0])
    };
    let is_flat = plan
        .shapes
        .iter()
        .any(|shape| matches!(shape.notation.chosen(), Notation::Flat { width: Some(_) }));
    let has_own = plan.node.members().any(|member| detect::gives_width(&member));
    if is_flat && !has_own && width(state) != width(piece) {
        return Err(cannot_hold(plan.node, "states of different widths"));
    }
    Ok(())
}

/// Keeps the `cw` of a state true of the turned piece, whose `plan` is given.
fn relabel(patches: &mut Patches, state: Node, turn: Turn, plan: &PiecePlan) -> Result<()> {
    let Some(((degrees, is_flipped), node)) = steps::label(state).zip(state.get("cw")) else {
        return Ok(());
    };
    let (base, base_flip) =
        plan.first_state.as_ref().and_then(|first| steps::label(first.node)).unwrap_or_default();
    // The piece itself keeps its label. A flip reverses each turn from it, and a mirror's axis turns with it.
    let is_mirror = is_flipped != base_flip;
    let base = if is_mirror { -base } else { base };
    let from_piece = sum([degrees, -base]);
    let axis = if is_mirror { 2.0 * turn.angle.cw_degrees() } else { 0.0 };
    let new = Angle::cw(sum([base, axis, if turn.flip { -from_piece } else { from_piece }]))?;
    if new == Angle::cw(degrees)? {
        return Ok(());
    }
    patches.print(node, state, |printer| {
        printer.number(Some(node), new.cw_degrees());
        Ok(())
    })
}
