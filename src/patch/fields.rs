//! Patches each field of one piece or state that has a place in the text.

use super::cells::{self, CellOrder};
use super::outline;
use crate::error::Result;
use crate::grid::{Form, Value};
use crate::json::{Member, Node, Patches, Tokens};
use crate::math::Point;
use crate::piece::Piece;
use crate::read::build;
use crate::read::plan::{Notation, PiecePlan, ShapePlan};
use crate::rules::altitudes::{self, Landing};
use crate::rules::ring::PairStyle;
use crate::rules::ring::cannot_hold;
use crate::rules::ring::print_point;
use crate::rules::{Binding, Motion, Style, bind};
use crate::rules::{HEIGHT_KEYS, WIDTH_KEYS};
use crate::warning::Warning;

/// How a new piece came from the old one.
#[derive(Clone, Copy, Default)]
pub(super) struct Descent<'a, 'f> {
    pub(super) order: CellOrder<'a, 'f>,
    pub(super) landing: Option<Landing<'f>>,
}

/// Patches the shapes of `plan`, and the keys that say where they are and how large. `old` is the
/// piece that it gave, if it gave one.
#[inline]
pub(super) fn shapes<'a>(
    patches: &mut Patches,
    plan: &PiecePlan<'a>,
    old: Option<&Piece>,
    new: &Piece,
    descent: Descent<'a, '_>,
) -> Result<()> {
    for shape in &plan.shapes {
        let (node, notation) = (shape.node, shape.notation.chosen());
        match (shape.form(), &new.shape, new.tiles.as_deref()) {
            _ if shape.is_derived() => {}
            (Form::Corners, Some(outline), _) => {
                let origins = match (notation, descent.landing) {
                    (Notation::Polygons(all), Some(landing)) => {
                        let rings: Vec<Node> = all.iter().flat_map(|own| own.items()).collect();
                        altitudes::origins(rings.into_iter(), outline, landing)?
                    }
                    _ => None,
                };
                // A symmetric outline may be the same, with its altitudes on other corners.
                if origins.is_some() || old.is_none_or(|old| old.shape != new.shape) {
                    outline::patch(patches, plan, shape, outline, origins.as_deref())?
                }
            }
            (Form::Cells, _, Some(tiles)) => patches.print(node, plan.around, |printer| {
                cells::list(printer, node, new, tiles, descent.order, plan.is_row_col)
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
            print_point(
                printer,
                node,
                at,
                PairStyle { is_row_col: plan.is_row_col, dimensions: node.len() },
            )
        })?;
    }
    measures(patches, plan, new.box_size());
    Ok(())
}

/// The width and height of a flat list, on the object that `plan` describes, unless a rule has them.
pub(super) fn measures(patches: &mut Patches, plan: &PiecePlan, size: Point) {
    let is_flat =
        |shape: &ShapePlan| matches!(shape.notation.chosen(), Notation::Flat { width: Some(_) });
    if plan.rules.is_some() || !plan.drawn().shapes.iter().any(is_flat) {
        return;
    }
    let has_width =
        WIDTH_KEYS.iter().any(|key| plan.node.get(key).and_then(Node::number).is_some());
    for member in plan.node.members().filter(|member| member.value.number().is_some()) {
        let is_width =
            WIDTH_KEYS.iter().any(|key| member.is(key)) || (!has_width && member.is("size"));
        let is_copied =
            || plan.properties.iter().any(|own| own.0 == member.name()) && !member.is("size");
        let is_ruled = || plan.settings.key_rules().any(|rule| rule.starts_at(&member.name()));
        if (is_width || HEIGHT_KEYS.iter().any(|key| member.is(key))) && !is_copied() && !is_ruled()
        {
            patches.number(member.value, if is_width { size.x } else { size.y });
        }
    }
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
            print_point(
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
            print_point(printer, anchor.value, point.into(), PairStyle::POINT)
        })?;
    }
    Ok(())
}

/// Patches all that turns with the piece of `plan`, besides its shape.
#[inline]
pub(super) fn keys(
    patches: &mut Patches,
    plan: &PiecePlan,
    (motion, style): (&Motion, Style),
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let (thing, all) = (plan.keys_holder(), beside_shape(plan, style)?);
    all.iter().try_for_each(|own| own.patch(patches, (motion, thing), warnings))
}

/// The bindings of all that turns with the piece of `plan`, besides its shape.
#[inline]
pub(super) fn beside_shape<'a>(plan: &'a PiecePlan, style: Style) -> Result<Vec<Binding<'a>>> {
    let style = Style { is_row_col: plan.is_row_col, ..style };
    let mut all = bind(plan.keys_holder(), plan.settings.key_rules(), style)?;
    all.retain(|own| {
        !plan.shapes.iter().any(|shape| {
            !shape.is_derived() && shape.node.span().contains(&own.found.node().start())
        })
    });
    Ok(all)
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
