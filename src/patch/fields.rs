//! Patches each field of one piece or state that has a place in the text.

use std::borrow::Cow;

use super::cells::{self, CellOrder};
use super::outline::{self, cannot_hold};
use crate::error::Result;
use crate::grid::{Form, Value};
use crate::json::{Member, Node, Patches, Tokens};
use crate::math::Point;
use crate::piece::{HEIGHT_KEYS, Piece, WIDTH_KEYS};
use crate::read::build;
use crate::read::plan::{Notation, PairStyle, PiecePlan};

/// How a new piece came from the old one.
#[derive(Clone, Copy, Default)]
pub(super) struct Motion<'a, 'f> {
    pub(super) order: CellOrder<'a, 'f>,
    pub(super) is_flipped: bool,
}

/// Patches the shapes of `plan`, and the keys that say where they are and how large. `old` is the
/// piece that it gave, if it gave one.
#[inline]
pub(super) fn shapes<'a>(
    patches: &mut Patches,
    plan: &PiecePlan<'a>,
    old: Option<&Piece>,
    new: &Piece,
    motion: Motion<'a, '_>,
) -> Result<()> {
    for shape in &plan.shapes {
        let (node, notation) = (shape.node, shape.notation.chosen());
        match (shape.form(), &new.shape, new.tiles.as_deref()) {
            (Form::Corners, Some(_), _) if old.is_some_and(|old| old.shape == new.shape) => {}
            (Form::Corners, Some(outline), _) => {
                outline::patch(patches, plan, shape, outline, motion.is_flipped)?
            }
            (Form::Cells, _, Some(tiles)) if matches!(notation, Notation::OneCell) => {
                if tiles.cells.len() != 1 {
                    return Err(cannot_hold(node, "other cells than one"));
                }
            }
            (Form::Cells, _, Some(tiles)) => patches.print(node, plan.around, |printer| {
                cells::list(printer, node, new, tiles, motion.order, plan.is_row_col)
            })?,
            (Form::Matrix | Form::Rows, _, Some(tiles)) => {
                if old.is_none_or(|old| old.tiles != new.tiles || old.y_axis() != new.y_axis()) {
                    patches.print(node, plan.around, |printer| {
                        cells::picture(printer, node, notation, new, tiles)
                    })?;
                }
            }
            _ => return Err(cannot_hold(node, "another form")),
        }
    }
    if let Some(node) = plan.at
        && let Some(frame) = new.tiles.as_ref().and_then(|tiles| tiles.frame())
    {
        let at = [frame.min.x as f64, frame.min.y as f64];
        patches.print(node, plan.node, |printer| {
            outline::point(
                printer,
                node,
                at,
                PairStyle { is_row_col: plan.is_row_col, dimensions: node.len() },
            )
        })?;
    }
    measures(patches, plan, new)
}

/// The width and height of a flat list, on the object that `plan` describes.
pub(super) fn measures(patches: &mut Patches, plan: &PiecePlan, new: &Piece) -> Result<()> {
    let is_flat = plan
        .drawn()
        .shapes
        .iter()
        .any(|shape| matches!(shape.notation.chosen(), Notation::Flat { width: Some(_) }));
    let Some(size) = new
        .tiles
        .as_ref()
        .filter(|_| is_flat)
        .and_then(|tiles| tiles.frame())
        .map(|frame| frame.size())
    else {
        return Ok(());
    };
    let has_width =
        WIDTH_KEYS.iter().any(|key| plan.node.get(key).and_then(Node::number).is_some());
    for member in plan.node.members().filter(|member| member.value.number().is_some()) {
        let is_width =
            WIDTH_KEYS.iter().any(|key| member.is(key)) || (!has_width && member.is("size"));
        let is_copied = || new.property(&member.name()).is_some() && !member.is("size");
        if (is_width || HEIGHT_KEYS.iter().any(|key| member.is(key))) && !is_copied() {
            patches.print(member.value, plan.node, |printer| {
                printer.number(Some(member.value), size[usize::from(!is_width)] as f64);
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// Patches the keys of `plan` that give its origin, if `origin` is not what they say.
#[inline]
pub(super) fn origin(
    patches: &mut Patches,
    plan: &PiecePlan,
    origin: Point,
    new: &Piece,
) -> Result<()> {
    for old in plan.origins.iter().map(|reading| reading.chosen()) {
        let size = new.cell_size();
        if build::origin(old, size).is_ok_and(|own| own == origin) {
            continue;
        }
        let numbers =
            if old.is_cell && old.lattice.is_square() { size.numbers_of(origin) } else { origin }
                .into();
        patches.print(old.node, plan.node, |printer| {
            outline::point(
                printer,
                old.node,
                numbers,
                PairStyle { is_row_col: old.is_row_col, dimensions: old.node.len() },
            )
        })?;
    }
    Ok(())
}

/// Patches the anchors of `plan` that `new` has too.
#[inline]
pub(super) fn anchors(patches: &mut Patches, plan: &PiecePlan, new: &Piece) -> Result<()> {
    let all = plan.anchors.into_iter().flat_map(Node::members);
    for (anchor, (_, point)) in all.zip(new.anchors()).filter(|(old, new)| old.name() == new.0) {
        patches.print(anchor.value, plan.node, |printer| {
            outline::point(printer, anchor.value, point.into(), PairStyle::POINT)
        })?;
    }
    Ok(())
}

/// `piece` with its own keys as the file of `plan` would have them.
#[inline]
pub(super) fn as_typed<'p>(plan: &PiecePlan, piece: &'p Piece) -> Result<Cow<'p, Piece>> {
    let mut piece = Cow::Borrowed(piece);
    if plan.drawn().is_row_col && piece.settings.turning.is_some() {
        piece.to_mut().swap_carried_pairs()?;
    }
    Ok(piece)
}

/// Patches the user's own keys of `plan` whose values differ from `old` to `new`.
#[inline]
pub(super) fn properties(
    patches: &mut Patches,
    plan: &PiecePlan,
    old: &Piece,
    new: &Piece,
) -> Result<()> {
    let (holder, old, new) = (plan.keys_holder(), as_typed(plan, old)?, as_typed(plan, new)?);
    for ((key, before), (_, after)) in old.properties().zip(new.properties()) {
        if before != after
            && let Some(member) = holder.members().find(|member| member.name() == key)
        {
            value(patches, member.value, after, holder)?;
        }
    }
    Ok(())
}

/// Patches `old` to say `new`. In an object only the members that `new` has are touched, as the
/// shape that `--shape-key` names may be one of the others.
pub(super) fn value<'a>(
    patches: &mut Patches,
    old: Node<'a>,
    new: &Value,
    example: Node<'a>,
) -> Result<()> {
    if old.is_object() && new.as_json().starts_with('{') {
        let (tokens, root) = Tokens::of(new);
        let (mut others, members) = (old.members(), tokens.root(root).members());
        let pair = |own: Member| {
            Some((others.find(|other| other.name() == own.name())?.value, own.value.compact()))
        };
        if let Some(pairs) = members.map(pair).collect::<Option<Vec<_>>>() {
            return pairs.iter().try_for_each(|(old, new)| value(patches, *old, new, example));
        }
    }
    patches.print(old, example, |printer| {
        printer.value(Some(old), new);
        Ok(())
    })
}
