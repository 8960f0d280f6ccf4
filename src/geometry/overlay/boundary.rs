//! The sides of a filled region, and the rings that they make.

use super::edge::{Edge, Node, between, cross};
use crate::geometry::rings::Rings;
use crate::geometry::union_find::root;
use crate::math::Point;

/// Directed sides, each with the filled region on the hand that +y is of +x.
pub(super) struct Boundary {
    corners: Vec<Node>,
    sides: Vec<Side>,
    /// Union–find over the sides. Those around one part of the region share a root.
    parts: Vec<u32>,
    /// Whether no corner had to be rounded. Only then do the sides make valid rings.
    pub(super) is_exact: bool,
}

#[derive(Clone, Copy, Default)]
struct Side {
    first_corner: u32,
    next: u32,
}

/// A side as one of its corners sees it.
#[derive(Clone, Copy)]
pub(super) struct SideEnd {
    pub(super) side: u32,
    pub(super) is_outgoing: bool,
}

/// Marks a side that has been walked, and a corner that is not on the current walk.
const NONE: u32 = u32::MAX;

impl Boundary {
    pub(super) fn with_capacity(count: usize) -> Self {
        let (corners, sides) = (Vec::with_capacity(count), Vec::with_capacity(count));
        Self { corners, sides, parts: Vec::with_capacity(count), is_exact: true }
    }

    /// Adds a side, which may be known to bound the same part as another.
    pub(super) fn add_side(&mut self, same_part_as: Option<u32>) -> u32 {
        let side = self.sides.len() as u32;
        self.sides.push(Side::default());
        self.parts.push(same_part_as.unwrap_or(side));
        side
    }

    /// Joins the sides around `corner`, given in order from +x toward +y.
    ///
    /// Each goes on along the same filled sector, so parts that only touch stay apart.
    pub(super) fn join(&mut self, corner: Node, side_ends: &[SideEnd]) {
        let pairs = side_ends.iter().zip(side_ends.iter().cycle().skip(1));
        for (outgoing, incoming) in pairs.filter(|pair| pair.0.is_outgoing) {
            self.sides[outgoing.side as usize].first_corner = self.corners.len() as u32;
            self.sides[incoming.side as usize].next = outgoing.side;
            let [one, other] =
                [outgoing, incoming].map(|end| root(&mut self.parts, end.side as usize));
            self.parts[one.max(other)] = one.min(other) as u32;
        }
        self.corners.push(corner);
    }

    pub(super) fn edges(&self) -> Vec<Edge> {
        let start = |side: &Side| self.corners[side.first_corner as usize];
        let edge = |side| Edge::new(start(side), start(&self.sides[side.next as usize]));
        self.sides.iter().filter_map(edge).collect()
    }

    pub(super) fn rings(mut self, to_point: impl Fn(Node) -> Point) -> Rings {
        let mut loops = self.loops();
        let reading_order = |ring: &[Node]| [ring[0], ring[1]].map(|[x, y]| [y, x]);
        let mut part_order = vec![0; self.sides.len()];
        loops.sort_unstable_by_key(|each| reading_order(&each.corners));
        for (each, rank) in loops.iter().zip(0_u32..).filter(|each| !each.0.is_hole) {
            part_order[each.part] = rank;
        }
        loops.sort_by_key(|each| (part_order[each.part], each.is_hole));
        let mut rings = Rings::default();
        for each in loops {
            rings.push(each.corners.into_iter().map(&to_point), each.is_hole);
        }
        rings.tidy();
        rings
    }

    /// Walks along the sides. A walk that comes back to a corner, as where a hole touches the
    /// outline, is cut there into two loops.
    fn loops(&mut self) -> Vec<Loop> {
        let (mut loops, mut walk) = (Vec::new(), Vec::new());
        let mut place_in_walk = vec![NONE; self.corners.len()];
        for first in 0..self.sides.len() {
            let mut side = first;
            while self.sides[side].next != NONE {
                let corner = self.sides[side].first_corner as usize;
                place_in_walk[corner] = walk.len() as u32;
                walk.push(corner);
                side = std::mem::replace(&mut self.sides[side].next, NONE) as usize;
                let place = place_in_walk[self.sides[side].first_corner as usize];
                if place != NONE {
                    let closed =
                        walk.drain(place as usize..).inspect(|&each| place_in_walk[each] = NONE);
                    let nodes: Vec<Node> = closed.map(|each| self.corners[each]).collect();
                    loops.push(Loop::new(&nodes, root(&mut self.parts, first)));
                }
            }
        }
        loops
    }
}

struct Loop {
    /// From the one with the smallest y, then x, and none in the middle of a straight side.
    corners: Vec<Node>,
    is_hole: bool,
    part: usize,
}

impl Loop {
    fn new(nodes: &[Node], part: usize) -> Self {
        let at = |index: usize| nodes[index % nodes.len()];
        let turn = |index| {
            cross(
                between(at(index + nodes.len() - 1), at(index)),
                between(at(index), at(index + 1)),
            )
        };
        let first =
            (0..nodes.len()).min_by_key(|&index| [nodes[index][1], nodes[index][0]]).unwrap_or(0);
        let corners = (first..first + nodes.len()).filter(|&index| turn(index) != 0).map(at);
        Self { corners: corners.collect(), is_hole: turn(first) < 0, part }
    }
}
