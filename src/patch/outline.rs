//! Outlines, in the notation that they came in.

use std::cell::Cell;

use crate::error::{Error, Result};
use crate::escape::counted;
use crate::geometry::{Polygon, Shape};
use crate::json::{Node, Patches, Printer};
use crate::math::{Bounds, Point};
use crate::read::plan::{Notation, PiecePlan, ShapePlan};
use crate::rules::ring::{self, cannot_hold};

/// Prints rings like the old ones.
#[derive(Clone, Copy)]
struct Rings<'a, 'o> {
    /// The pattern for a ring where there was none.
    first: Option<Node<'a>>,
    /// The old point of each corner that is not yet printed, if their altitudes differ.
    origins: &'o Cell<Option<&'o [Node<'a>]>>,
}

impl<'a> Rings<'a, '_> {
    fn ring(
        self,
        printer: &mut Printer<'a>,
        old: Option<Node<'a>>,
        corners: &[Point],
    ) -> Result<()> {
        let Some(old) = old else {
            let pattern = self
                .first
                .ok_or_else(|| Error::invalid("the file has no ring to write one like"))?;
            return printer.copy(|printer| self.ring(printer, Some(pattern), corners));
        };
        let (own, rest) = self.origins.get().map(|all| all.split_at(corners.len())).unzip();
        self.origins.set(rest);
        ring::print(printer, old, corners, own)
    }

    fn list<'p>(
        self,
        printer: &mut Printer<'a>,
        old: Node<'a>,
        rings: impl Iterator<Item = &'p [Point]>,
    ) -> Result<()> {
        let rings: Vec<&[Point]> = rings.collect();
        printer.list(old, rings.len(), |printer, old, index| self.ring(printer, old, rings[index]))
    }

    /// A bare ring, or an object with the two `keys` for an outer ring and holes.
    fn part(
        self,
        printer: &mut Printer<'a>,
        old: Node<'a>,
        keys: [&str; 2],
        part: Polygon,
    ) -> Result<()> {
        if part.holes().len() > 0 && !old.get(keys[1]).is_some_and(Node::is_array) {
            return Err(cannot_hold(old, "a hole"));
        } else if old.is_array() {
            return self.ring(printer, Some(old), part.corners());
        }
        printer.object(old, |printer, member| match member.value {
            ring if member.is(keys[0]) => self.ring(printer, Some(ring), part.corners()),
            holes if holes.is_array() => self.list(printer, holes, part.holes()),
            other => {
                printer.same(other);
                Ok(())
            }
        })
    }

    fn parts(
        self,
        printer: &mut Printer<'a>,
        old: Node<'a>,
        keys: [&str; 2],
        shape: &Shape,
    ) -> Result<()> {
        let parts: Vec<Polygon> = shape.parts().collect();
        let holed = old.items().find(|part| part.get(keys[1]).is_some_and(Node::is_array));
        printer.list(old, parts.len(), |printer, own, index| {
            let fits = |own: &Node| {
                parts[index].holes().len() == 0 || own.get(keys[1]).is_some_and(Node::is_array)
            };
            let pattern =
                own.filter(fits).or(holed).or(own).ok_or_else(|| cannot_hold(old, "an outline"))?;
            printer.instead(own, pattern, |printer| self.part(printer, pattern, keys, parts[index]))
        })
    }

    /// The rings of a GeoJSON polygon.
    fn polygon(self, printer: &mut Printer<'a>, old: Node<'a>, part: Polygon) -> Result<()> {
        self.list(printer, old, [part.corners()].into_iter().chain(part.holes()))
    }
}

/// The one polygon of `shape`, for a notation that has room for no other number.
fn only_part<'s>(node: Node, shape: &'s Shape) -> Result<Polygon<'s>> {
    let mut parts = shape.parts();
    match (parts.next(), parts.next()) {
        (Some(only), None) => Ok(only),
        _ => Err(cannot_hold(node, &counted(shape.parts().count(), "part"))),
    }
}

/// Puts `shape` in the place of the outline that `old` plans. `origins` has the old point of
/// each corner, where that matters.
#[inline]
pub(super) fn patch<'a>(
    patches: &mut Patches,
    plan: &PiecePlan<'a>,
    old: &ShapePlan<'a>,
    shape: &Shape,
    origins: Option<&[Node<'a>]>,
) -> Result<()> {
    let (node, example) = (old.node, plan.around);
    let origins = &Cell::new(origins);
    let with = |first: Option<Node<'a>>| Rings { first, origins };
    let ring_and_holes = |patches: &mut Patches, ring: Node<'a>, holes: Option<Node<'a>>| {
        let (part, rings) = (only_part(ring, shape)?, with(Some(ring)));
        match holes.filter(|holes| holes.is_array()) {
            Some(holes) => {
                patches.print(holes, example, |printer| rings.list(printer, holes, part.holes()))?
            }
            None if part.holes().len() > 0 => return Err(cannot_hold(ring, "a hole")),
            None => {}
        }
        patches.print(ring, example, |printer| rings.ring(printer, Some(ring), part.corners()))
    };
    let outer = |part: Node<'a>, key| part.get(key).or(Some(part));
    match old.notation.chosen() {
        Notation::Ring { holes } => ring_and_holes(patches, node, *holes),
        Notation::Parts => {
            let rings = with(node.first().and_then(|part| outer(part, "corners")));
            patches.print(node, example, |printer| {
                rings.parts(printer, node, ["corners", "holes"], shape)
            })
        }
        Notation::Nesting => {
            let (data, keys) =
                (node.get("data").expect("it was built from that"), ["outer", "inner"]);
            let rings = with(data.first().unwrap_or(data).get("outer"));
            match rings.first {
                None if data.is_array() => ring_and_holes(patches, data, node.get("holes")),
                None => patches.print(data, example, |printer| rectangle(printer, data, shape)),
                Some(_) if data.is_array() => {
                    patches.print(data, example, |printer| rings.parts(printer, data, keys, shape))
                }
                Some(_) => patches.print(data, example, |printer| {
                    rings.part(printer, data, keys, only_part(data, shape)?)
                }),
            }
        }
        Notation::Polygons(polygons) => {
            let (rings, parts) = (
                with(polygons.first().and_then(|first| first.first())),
                shape.parts().collect::<Vec<_>>(),
            );
            if let Some(all) = node.get("coordinates").filter(|_| node.is_type("MultiPolygon")) {
                return patches.print(all, example, |printer| {
                    printer.list(all, parts.len(), |printer, old, index| {
                        rings.polygon(
                            printer,
                            old.ok_or_else(|| cannot_hold(all, "an outline"))?,
                            parts[index],
                        )
                    })
                });
            } else if parts.len() != polygons.len() {
                return Err(cannot_hold(node, &counted(parts.len(), "part")));
            }
            let mut pairs = polygons.iter().zip(parts);
            pairs.try_for_each(|(&old, part)| {
                patches.print(old, example, |printer| rings.polygon(printer, old, part))
            })
        }
        _ => unreachable!("a Tiled file is refused first, and the other notations are cells"),
    }
}

/// `{"x_min": …, "y_min": …, "width": …, "height": …}`
fn rectangle<'a>(printer: &mut Printer<'a>, old: Node<'a>, shape: &Shape) -> Result<()> {
    let is_upright = |all: &Bounds| {
        let is_extreme = |corner: &Point| {
            [all.min().x, all.max().x].contains(&corner.x)
                && [all.min().y, all.max().y].contains(&corner.y)
        };
        shape.corners().len() == 4 && shape.corners().iter().all(is_extreme)
    };
    let all = shape
        .bounds()
        .filter(is_upright)
        .ok_or_else(|| cannot_hold(old, "other sides than an upright rectangle"))?;
    let numbers = [
        ("x_min", all.min().x),
        ("y_min", all.min().y),
        ("width", all.width()),
        ("height", all.height()),
    ];
    printer.object(old, |printer, member| {
        match numbers.iter().find(|number| member.is(number.0)) {
            Some(&(_, number)) => printer.number(Some(member.value), number),
            None => printer.same(member.value),
        }
        Ok(())
    })
}
