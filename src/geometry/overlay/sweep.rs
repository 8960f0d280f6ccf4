//! The Bentley–Ottmann sweep, in O((n + k) log n) for n edges that cross k times.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap};

use super::boundary::{Boundary, SideEnd};
use super::edge::{Edge, Node, between, cross, dot};
use super::exact_point::ExactPoint;

/// The boundary of what `edges` fill, or `None` if they cross more often than `crossings_left`.
///
/// A crossing is rounded to the nearest grid point, or to an end of its edges if they all pass
/// through the square of side `slack` around that end.
pub(super) fn boundary(
    edges: Vec<Edge>,
    slack: i128,
    crossings_left: &mut usize,
) -> Option<Boundary> {
    let mut sweep = Sweep::new(edges, slack);
    while let Some(at) = sweep.next_point() {
        sweep.visit(&at);
        *crossings_left = crossings_left.checked_sub(usize::from(!at.is_whole()))?;
    }
    Some(sweep.boundary)
}

/// An edge, from the last point at which it was cut.
#[derive(Clone)]
struct ActiveEdge {
    edge: Edge,
    start: ExactPoint,
}

impl Ord for ActiveEdge {
    /// From below to above. A search key has no direction, and sorts below all that pass through it.
    fn cmp(&self, other: &Self) -> Ordering {
        let is_edge = |active: &Self| active.edge.from != active.edge.to;
        match self.start.cmp(&other.start) {
            Ordering::Equal => cross(other.edge.direction(), self.edge.direction()).cmp(&0),
            Ordering::Greater => self.start.side_of(&other.edge),
            Ordering::Less => other.start.side_of(&self.edge).reverse(),
        }
        .then_with(|| is_edge(self).cmp(&is_edge(other)))
    }
}

order_by_cmp!(ActiveEdge);

/// What lies just above an active edge.
#[derive(Clone, Copy, Default)]
struct Region {
    winding: i32,
    /// If the region is filled, the side of the boundary that is below it. For an edge that is
    /// itself a side, that side.
    side: u32,
}

struct Sweep {
    /// The edges that have not started, the next one last.
    waiting: Vec<Edge>,
    /// The ends and the weight of each edge that makes up for a merged one.
    late: BinaryHeap<Reverse<(Node, Node, i32)>>,
    /// Ends and crossings that lie ahead.
    ahead: BinaryHeap<Reverse<ExactPoint>>,
    active: BTreeMap<ActiveEdge, Region>,
    /// The active edges that reach the current point, and the edges that leave it, from below to above.
    arriving: Vec<(ActiveEdge, Region)>,
    leaving: Vec<Edge>,
    side_ends: Vec<SideEnd>,
    boundary: Boundary,
    slack: i128,
}

impl Sweep {
    fn new(mut waiting: Vec<Edge>, slack: i128) -> Self {
        waiting.sort_unstable_by_key(|edge| Reverse((edge.from, edge.to)));
        Self {
            boundary: Boundary::with_capacity(waiting.len()),
            waiting,
            late: BinaryHeap::new(),
            ahead: BinaryHeap::new(),
            active: BTreeMap::new(),
            arriving: Vec::new(),
            leaving: Vec::new(),
            side_ends: Vec::new(),
            slack,
        }
    }

    /// Takes the next point, and puts the edges that start there in `leaving`.
    fn next_point(&mut self) -> Option<ExactPoint> {
        let start = self.waiting.last().map(|edge| ExactPoint::from(edge.from));
        let at = start.iter().chain(self.ahead.peek().map(|point| &point.0)).min()?.clone();
        while self.ahead.peek().is_some_and(|point| point.0 == at) {
            self.ahead.pop();
        }
        self.leaving.clear();
        while let Some(edge) = self.waiting.pop_if(|edge| at == edge.from.into()) {
            self.ahead.push(Reverse(edge.to.into()));
            self.leaving.push(edge);
        }
        while let Some(&Reverse((from, to, weight))) = self.late.peek()
            && at == from.into()
        {
            self.late.pop();
            self.leaving.push(Edge { from, to, weight });
        }
        Some(at)
    }

    fn visit(&mut self, at: &ExactPoint) {
        let search_key =
            ActiveEdge { edge: Edge { from: [0; 2], to: [0; 2], weight: 0 }, start: at.clone() };
        let below = self.active.range(..&search_key).next_back();
        let (below, region) = below.map(|(active, &region)| (active.edge, region)).unzip();
        let mut above = None;
        self.arriving.clear();
        for (active, &region) in self.active.range(&search_key..) {
            if at.side_of(&active.edge).is_ne() {
                above = Some(active.edge);
                break;
            }
            self.arriving.push((active.clone(), region));
        }
        // One of the edges that were to cross here has since been cancelled by its opposite.
        if !at.is_whole() && self.arriving.len() < 2 {
            return;
        }
        for (active, _) in &self.arriving {
            self.active.remove(active);
            self.leaving.extend(Some(active.edge).filter(|edge| *at != edge.to.into()));
        }
        self.merge_leaving();
        self.foresee(below, self.leaving.first().copied().or(above));
        self.foresee(self.leaving.last().copied(), above);
        self.insert_leaving(at, region.unwrap_or_default());
    }

    /// Sorts the leaving edges, and folds those of one direction into the longest.
    fn merge_leaving(&mut self) {
        let turn = |a: &Edge, b: &Edge| cross(b.direction(), a.direction()).cmp(&0);
        self.leaving.sort_unstable_by(|a, b| turn(a, b).then((b.to, a.from).cmp(&(a.to, b.from))));
        self.leaving.dedup_by(|shorter, longest| {
            let overlaps = turn(shorter, longest).is_eq();
            if overlaps {
                longest.weight += shorter.weight;
            }
            if overlaps && shorter.to != longest.to {
                self.late.push(Reverse((shorter.to, longest.to, -shorter.weight)));
            }
            overlaps
        });
        self.leaving.retain(|edge| edge.weight != 0);
    }

    /// Plans a visit to where two new neighbours cross.
    fn foresee(&mut self, lower: Option<Edge>, upper: Option<Edge>) {
        if let (Some(lower), Some(upper)) = (lower, upper)
            && lower.will_cross(&upper)
        {
            self.ahead.push(Reverse(ExactPoint::crossing(&lower, &upper)));
        }
    }

    /// Stacks the leaving edges on the region below, and joins the sides that meet here.
    fn insert_leaving(&mut self, at: &ExactPoint, mut region: Region) {
        let is_side = |edge: &Edge, winding| (winding > 0) != (winding - edge.weight > 0);
        self.side_ends.clear();
        for &edge in &self.leaving {
            region.winding += edge.weight;
            if is_side(&edge, region.winding) {
                let is_outgoing = region.winding > 0;
                region.side = self.boundary.add_side((!is_outgoing).then_some(region.side));
                self.side_ends.push(SideEnd { side: region.side, is_outgoing });
            }
            self.active.insert(ActiveEdge { edge, start: at.clone() }, region);
        }
        for (active, region) in self.arriving.iter().rev() {
            if is_side(&active.edge, region.winding) {
                self.side_ends
                    .push(SideEnd { side: region.side, is_outgoing: region.winding <= 0 });
            }
        }
        if !self.side_ends.is_empty() {
            self.boundary.is_exact &= at.is_whole();
            self.boundary.join(self.rounded(at), &self.side_ends);
        }
    }

    /// Taking an end makes no new corner, which stops one rounding from causing the next.
    fn rounded(&self, at: &ExactPoint) -> Node {
        let nearest = at.nearest();
        if at.is_whole() {
            return nearest;
        }
        let edges = self.arriving.iter().map(|(active, _)| active.edge);
        let ends = edges.clone().flat_map(|edge| [edge.from, edge.to]);
        ends.filter(|&end| edges.clone().all(|edge| edge.passes(end, self.slack)))
            .min_by_key(|&end| dot(between(nearest, end), between(nearest, end)))
            .unwrap_or(nearest)
    }
}
