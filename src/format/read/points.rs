//! Points, rings and cells, in each way that people write them.

use crate::error::{Error, Result};
use crate::format::json::{Node, scalar};
use crate::geometry::{Rings, Shape, too_many_corners};
use crate::grid::{Cell, CellList, Cells};
use crate::math::Point;

/// The x and y of `[x, y, …]` or `{"x": …, "y": …}`, the first other value, and whether more follow.
fn split(node: Node<'_>) -> Option<([f64; 2], Option<Node<'_>>, bool)> {
    if node.is_array() {
        let mut items = node.items();
        let pair = [items.next()?.number()?, items.next()?.number()?];
        return Some((pair, items.next(), items.next().is_some()));
    }
    let (mut pair, mut other, mut more) = ([None; 2], None, false);
    for member in node.members() {
        match ["x", "y"].iter().position(|axis| member.is(axis)) {
            Some(axis) if pair[axis].is_none() => pair[axis] = Some(member.value.number()?),
            Some(_) => return None,
            None => more |= other.replace(member.value).is_some(),
        }
    }
    Some(([pair[0]?, pair[1]?], other, more))
}

pub(super) fn is_point(node: Node) -> bool {
    matches!(split(node), Some((_, None, _)))
}

/// Whether `node` is a point, or a cell with a value.
pub(super) fn is_cell(node: Node) -> bool {
    split(node).is_some_and(|(_, value, more)| !more && value.is_none_or(Node::is_scalar))
}

pub(super) fn finite(node: Node, pair: [f64; 2]) -> Result<Point> {
    if pair.iter().all(|value| value.is_finite()) {
        return Ok(pair.into());
    }
    let error =
        Error::limit("a number is past the limit of 10^9 grid steps (10^15 when not snapped)");
    Err(node.blame(error.with_help("scale the piece down")))
}

pub(crate) fn point(node: Node) -> Result<Point> {
    match split(node) {
        Some((pair, None, _)) => finite(node, pair),
        _ => Err(node
            .expected("a point")
            .with_help("write two numbers, as [x, y] or {\"x\": 1, \"y\": 2}")),
    }
}

pub(crate) fn cell(node: Node) -> Result<Cell> {
    whole(node, point(node)?.into())
}

fn whole(node: Node, pair: [f64; 2]) -> Result<Cell> {
    let point = finite(node, pair)?;
    if pair.iter().any(|value| value.fract() != 0.0) {
        let error = node.error(format!("a cell is two whole numbers, and {point} is not"));
        return Err(
            error.with_help("cells are numbered, not measured; points belong under \"corners\"")
        );
    }
    Ok(Cell::new(pair[0] as i64, pair[1] as i64))
}

/// Calls `each` with every pair of a flat `[x, y, x, y…]`, and the node of its x.
fn flat_pairs(list: Node, mut each: impl FnMut(Node, [f64; 2]) -> Result<()>) -> Result<()> {
    let mut items = list.items();
    while let Some(x) = items.next() {
        let y = items.next().ok_or_else(|| {
            x.error("the last x has no y").with_help("a flat list of points has an even length")
        })?;
        let number = |node: Node| node.number().ok_or_else(|| node.expected("a number"));
        each(x, [number(x)?, number(y)?])?;
    }
    Ok(())
}

fn is_flat(list: Node) -> bool {
    list.first().is_some_and(|first| first.number().is_some())
}

pub(super) fn list<'a>(
    node: Node<'a>,
    of: &str,
) -> Result<impl Iterator<Item = Node<'a>> + use<'a>> {
    if node.is_array() {
        Ok(node.items())
    } else {
        Err(node.expected(&format!("a list of {of}")).with_help("put them between [ and ]"))
    }
}

/// Adds a ring whose points `read` reads.
pub(super) fn push_ring_with(
    rings: &mut Rings,
    ring: Node,
    is_hole: bool,
    read: impl Fn(Node) -> Result<Point>,
) -> Result<()> {
    let mut corners = Vec::new();
    let mut add = |corner: Point| {
        corners.push(corner);
        let is_full = rings.size() + corners.len() > Shape::MOST_POINTS;
        if is_full { Err(ring.blame(too_many_corners())) } else { Ok(()) }
    };
    if is_flat(ring) {
        flat_pairs(ring, |node, pair| add(finite(node, pair)?))?;
    } else {
        list(ring, "points")?.try_for_each(|node| add(read(node)?))?;
    }
    rings.push(corners, is_hole);
    if rings.size() > Shape::MOST_POINTS { Err(ring.blame(too_many_corners())) } else { Ok(()) }
}

/// Adds an outer ring, and a list of holes if there is one.
pub(super) fn push_polygon(rings: &mut Rings, outer: Node, holes: Option<Node>) -> Result<()> {
    push_ring_with(rings, outer, false, point)?;
    let Some(holes) = holes else { return Ok(()) };
    if holes.first().is_some_and(is_point) {
        let error = holes.error("\"holes\" is a list of rings, and this is one ring");
        return Err(error.with_help("put one more pair of brackets around it"));
    }
    list(holes, "rings")?.try_for_each(|hole| push_ring_with(rings, hole, true, point))
}

pub(super) fn cells(node: Node) -> Result<Cells> {
    let mut cells = CellList::default();
    let mut add = |node: Node, pair, value: Option<Node>| {
        cells.push(whole(node, pair)?, value.map(scalar)).map_err(|error| node.blame(error))
    };
    if is_flat(node) {
        flat_pairs(node, |node, pair| add(node, pair, None))?;
    } else {
        list(node, "cells")?.try_for_each(|item| match split(item) {
            Some((pair, value, false)) => add(item, pair, value),
            _ => Err(item.expected("a cell").with_help(
                "write [x, y] or [x, y, value]; the rows of a picture belong under \"matrix\" or \"rows\"",
            )),
        })?;
    }
    cells.finish().map_err(|error| node.blame(error))
}
