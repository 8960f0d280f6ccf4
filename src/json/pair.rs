//! Two numbers, in each way that people write a point or a cell.

use super::node::{Member, Node};
use super::token::Holds;

/// Which coordinate the key of `member` names.
#[inline]
fn axis(member: &Member) -> Option<usize> {
    if member.is("x") { Some(0) } else { member.is("y").then_some(1) }
}

/// The same for cube coordinates `{"x": 1, "y": -3, "z": 2}`, where z counts the rows, as r does.
fn cube_axis(member: &Member) -> Option<usize> {
    ["x", "z", "y"].iter().position(|name| member.is(name))
}

/// The same for `{"row": 1, "col": 2}`.
fn grid_axis(member: &Member) -> Option<usize> {
    if member.is("col") || member.is("column") { Some(0) } else { member.is("row").then_some(1) }
}

/// The same for `{"q": 1, "r": 2, "s": -3}`.
fn hex_axis(member: &Member) -> Option<usize> {
    ["q", "r", "s"].iter().position(|name| member.is(name))
}

/// The first two items of a list, or the members that `axis` names.
#[inline(always)]
fn numbers(node: Node, axis: impl Fn(&Member) -> Option<usize>) -> Option<[f64; 2]> {
    if node.is_array() {
        let mut items = node.items();
        return Some([items.next()?.number()?, items.next()?.number()?]);
    }
    let mut pair = [None; 3];
    for member in node.members() {
        if let Some(axis) = axis(&member)
            && pair[axis].replace(member.value.number()?).is_some()
        {
            return None;
        }
    }
    Some([pair[0]?, pair[1]?])
}

/// The x and y of `[x, y, …]` or `{"x": …, "y": …, …}`.
#[inline]
pub(crate) fn pair(node: Node) -> Option<[f64; 2]> {
    let mut members = node.members();
    if node.len() == 2
        && let Some((x, y)) = members.next().zip(members.next())
        && x.key.bytes() == b"\"x\""
        && y.key.bytes() == b"\"y\""
    {
        return Some([x.value.number()?, y.value.number()?]);
    }
    numbers(node, axis)
}

/// Whether `node` has a [`pair`]. Most show that without their numbers being read.
#[inline]
pub(crate) fn has_pair(node: Node) -> bool {
    let is_plain = node.len() == 2 && node.holds() == Holds::NUMBERS;
    let mut members = node.members();
    let mut is_next = |name: u8| matches!(members.next().map(|own| own.key.bytes()), Some(&[b'"', own, _]) if own == name);
    (is_plain && (node.is_array() || (is_next(b'x') && is_next(b'y')))) || pair(node).is_some()
}

/// As [`pair`], or else those of `{"row": …, "col": …, …}` or `{"q": …, "r": …, …}`.
#[inline]
pub(crate) fn cell_pair(node: Node) -> Option<[f64; 2]> {
    if !node.is_object() {
        return numbers(node, axis);
    }
    pair(node).or_else(|| numbers(node, grid_axis)).or_else(|| numbers(node, hex_axis))
}

impl<'a> Node<'a> {
    /// Tells which coordinate a member of this point or cell is, if any.
    #[inline]
    pub(crate) fn axes(self, dimensions: usize) -> fn(&Member) -> Option<usize> {
        match () {
            () if dimensions == 3 && self.get("z").is_some() && pair(self).is_some() => cube_axis,
            () if pair(self).is_some() => axis,
            () if numbers(self, grid_axis).is_some() => grid_axis,
            () => hex_axis,
        }
    }

    /// Whether this cell has a `q` and an `r` for its coordinates.
    #[inline]
    pub(crate) fn is_axial(self) -> bool {
        self.is_object()
            && pair(self).is_none()
            && numbers(self, grid_axis).is_none()
            && numbers(self, hex_axis).is_some()
    }

    /// The x and then the y of this point or cell, and any s. A list has so many `dimensions`.
    pub(crate) fn coordinates(self, dimensions: usize) -> impl Iterator<Item = Node<'a>> {
        let axis = self.axes(dimensions);
        let named = (0..3)
            .filter_map(move |wanted| self.members().find(|member| axis(member) == Some(wanted)));
        self.items().take(dimensions).chain(named.map(|member| member.value))
    }
}
