//! The notations of points and rings, read and printed.

use crate::error::{Error, Result};
use crate::geometry::{Rings, Shape, too_many_corners};
use crate::json::{Holds, Node, Printer, pair};
use crate::math::Point;

#[inline]
pub(crate) fn finite(node: Node, pair: [f64; 2]) -> Result<Point> {
    if pair.iter().all(|value| value.is_finite()) { Ok(pair.into()) } else { Err(too_large(node)) }
}

#[cold]
fn too_large(node: Node) -> Error {
    if let Some(nan) = node.not_a_number() {
        return nan.expected("a number").with_help("write the coordinate that is meant");
    }
    let error =
        Error::limit("a number is past the limit of 10^9 grid steps (10^15 when not snapped)");
    node.blame(error.with_help("scale the piece down"))
}

#[inline]
pub(crate) fn point(node: Node) -> Result<Point> {
    match pair(node) {
        Some(pair) if node.len() == 2 => finite(node, pair),
        _ => Err(node
            .expected("a point")
            .with_help("write two numbers, as [x, y] or {\"x\": 1, \"y\": 2}")),
    }
}

/// Calls `each` with every pair of a flat `[x, y, x, y…]`, and the node of its x.
pub(crate) fn flat_pairs(
    list: Node,
    mut each: impl FnMut(Node, [f64; 2]) -> Result<()>,
) -> Result<()> {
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

#[inline]
pub(crate) fn is_flat(list: Node) -> bool {
    list.holds().any(Holds::SCALARS) && list.first().is_some_and(|first| first.number().is_some())
}

#[inline]
pub(crate) fn list<'a>(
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
#[inline]
pub(crate) fn push_ring(
    rings: &mut Rings,
    ring: Node,
    is_hole: bool,
    read: impl Fn(Node) -> Result<Point>,
) -> Result<()> {
    let count = if is_flat(ring) { ring.len() / 2 } else { ring.len() };
    if rings.size() + count.max(1) > Shape::MOST_POINTS {
        return Err(ring.blame(too_many_corners()));
    }
    rings.try_push(count, is_hole, |corners| {
        if is_flat(ring) {
            flat_pairs(ring, |node, pair| finite(node, pair).map(|corner| corners.push(corner)))
        } else {
            list(ring, "points")?.try_for_each(|node| read(node).map(|corner| corners.push(corner)))
        }
    })
}

/// One valid ring, in any notation.
pub(crate) fn read(node: Node) -> Result<Shape> {
    let mut rings = Rings::default();
    push_ring(&mut rings, node, false, corner)?;
    Ok(Shape::checked(rings)?.0)
}

/// A point that may have an altitude, or further keys.
#[inline]
pub(crate) fn corner(node: Node) -> Result<Point> {
    pair(node).map_or_else(|| point(node), |pair| finite(node, pair))
}

/// How a list gives the numbers of a point or a cell.
#[derive(Clone, Copy)]
pub(crate) struct PairStyle {
    /// Whether it starts with y.
    pub(crate) is_row_col: bool,
    /// Three for cube coordinates.
    pub(crate) dimensions: usize,
}

impl PairStyle {
    pub(crate) const POINT: Self = Self { is_row_col: false, dimensions: 2 };

    /// Which coordinate stands at `index`.
    #[inline]
    pub(crate) fn axis(self, index: usize) -> usize {
        index ^ usize::from(self.is_row_col && index < 2)
    }
}

/// A point like `old`. Its other keys or items stay.
#[inline]
pub(crate) fn print_point<'a>(
    printer: &mut Printer<'a>,
    old: Node<'a>,
    new: [f64; 2],
    style: PairStyle,
) -> Result<()> {
    let new = [new[0], new[1], 0.0 - new[0] - new[1]];
    if old.is_array() {
        return printer.list(old, old.len(), |printer, old, index| {
            match index {
                _ if index < style.dimensions => printer.number(old, new[style.axis(index)]),
                _ => old.into_iter().for_each(|old| printer.same(old)),
            }
            Ok(())
        });
    }
    let axis = old.axes(style.dimensions);
    printer.object(old, |printer, member| {
        match axis(&member) {
            Some(axis) => printer.number(Some(member.value), new[axis]),
            None => printer.same(member.value),
        }
        Ok(())
    })
}

/// Prints `corners` as the ring `old` is typed. Each has whatever else its point among `origins`
/// has, or without those, the point in its place.
pub(crate) fn print<'a>(
    printer: &mut Printer<'a>,
    old: Node<'a>,
    corners: &[Point],
    origins: Option<&[Node<'a>]>,
) -> Result<()> {
    let corner = |index: usize| <[f64; 2]>::from(corners[index % corners.len()]);
    if is_flat(old) {
        let numbers = |skip| old.items().skip(skip).take(2).map(Node::number);
        let count = corners.len() + usize::from(numbers(0).eq(numbers(old.len() - 2)));
        return printer.rows(old, 2 * count, [2, 2], |printer, old, index| {
            printer.number(old, corner(index / 2)[index % 2]);
            Ok(())
        });
    }
    let is_closed = old.first().and_then(pair) == old.items().last().and_then(pair);
    let count = corners.len() + usize::from(is_closed);
    if origins.is_none() && count != old.len() && differ(old.items()) {
        return Err(parted(old));
    }
    let (first, is_as_long) = (old.first().map(Node::start), count == old.len());
    printer.list(old, count, |printer, old, index| {
        // The closing point stays with the first.
        let stays =
            |all: &[Node]| index == all.len() && is_as_long && Some(all[0].start()) == first;
        let origins = origins.filter(|all| !stays(all));
        let origin = origins.map(|all| all[index % all.len()]);
        let pattern = origin.or(old).expect("a ring has points");
        printer.instead(old, pattern, |printer| {
            print_point(printer, pattern, corner(index), PairStyle::POINT)
        })
    })
}

/// Whether some of `points` differ in what they have besides x and y.
pub(super) fn differ<'a>(mut points: impl Iterator<Item = Node<'a>>) -> bool {
    let more = |point: Node<'a>| {
        if point.len() <= 2 {
            return Vec::new();
        }
        let numbers: Vec<usize> = point.coordinates(2).map(Node::start).collect();
        let others = point.children_with_keys().filter(|own| !numbers.contains(&own.1.start()));
        others.map(|own| own.1.text()).collect()
    };
    points.next().map(more).is_some_and(|first| points.any(|point| more(point) != first))
}

/// The error for corners that cannot be matched with their altitudes.
pub(super) fn parted(node: Node) -> Error {
    cannot_hold(node, "other corners than those that have altitudes or keys")
}

/// The error for a result that has `more` than the notation has room for.
pub(crate) fn cannot_hold(node: Node, more: &str) -> Error {
    let error = node.error(format!("the result has {more}, which the file's notation cannot hold"));
    error.with_help("without --to same or -i it is written in polyturn's own layout; a finer --grid or --snap none may keep the shape")
}
