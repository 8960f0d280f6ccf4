//! The Bentley–Ottmann sweep, in O((n + k) log n) for n edges that cross k times.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap};

use super::boundary::{Boundary, Spoke};
use super::edge::{Edge, Node, between, cross, dot};
use super::spot::Spot;

/// The boundary of what `edges` fill, or `None` if they cross more often than `crossings_left`.
///
/// A crossing is rounded to the nearest lattice point, or to an end of its edges if they all pass
/// through the square of side `slack` around that end.
pub(super) fn boundary(
    edges: Vec<Edge>,
    slack: i128,
    crossings_left: &mut usize,
) -> Option<Boundary> {
    let mut sweep = Sweep::new(edges, slack);
    while let Some(at) = sweep.next_spot() {
        sweep.visit(&at);
        *crossings_left = crossings_left.checked_sub(usize::from(!at.is_whole()))?;
    }
    Some(sweep.boundary)
}

/// An edge, from the last spot at which it was cut.
#[derive(Clone)]
struct Stretch {
    edge: Edge,
    start: Spot,
}

impl Ord for Stretch {
    /// From below to above. A probe has no direction, and sorts below all that pass through it.
    fn cmp(&self, other: &Self) -> Ordering {
        let is_edge = |stretch: &Self| stretch.edge.from != stretch.edge.to;
        match self.start.cmp(&other.start) {
            Ordering::Equal => cross(other.edge.direction(), self.edge.direction()).cmp(&0),
            Ordering::Greater => self.start.side_of(&other.edge),
            Ordering::Less => other.start.side_of(&self.edge).reverse(),
        }
        .then_with(|| is_edge(self).cmp(&is_edge(other)))
    }
}

order_by_cmp!(Stretch);

/// What lies just above a stretch.
#[derive(Clone, Copy, Default)]
struct Region {
    winding: i32,
    /// If the region is filled, the side of the boundary that is below it. For a stretch that is
    /// itself a side, that side.
    side: u32,
}

struct Sweep {
    /// The edges that have not started, the next one last.
    waiting: Vec<Edge>,
    /// The ends and the weight of each edge that makes up for a merged one.
    late: BinaryHeap<Reverse<(Node, Node, i32)>>,
    /// Ends and crossings that lie ahead.
    ahead: BinaryHeap<Reverse<Spot>>,
    active: BTreeMap<Stretch, Region>,
    /// The stretches that reach the current spot, and the edges that leave it, from below to above.
    arriving: Vec<(Stretch, Region)>,
    leaving: Vec<Edge>,
    spokes: Vec<Spoke>,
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
            spokes: Vec::new(),
            slack,
        }
    }

    /// Takes the next spot, and puts the edges that start there in `leaving`.
    fn next_spot(&mut self) -> Option<Spot> {
        let start = self.waiting.last().map(|edge| Spot::from(edge.from));
        let at = start.iter().chain(self.ahead.peek().map(|spot| &spot.0)).min()?.clone();
        while self.ahead.peek().is_some_and(|spot| spot.0 == at) {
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

    fn visit(&mut self, at: &Spot) {
        let probe =
            Stretch { edge: Edge { from: [0; 2], to: [0; 2], weight: 0 }, start: at.clone() };
        let below = self.active.range(..&probe).next_back();
        let (below, region) = below.map(|(stretch, &region)| (stretch.edge, region)).unzip();
        let mut above = None;
        self.arriving.clear();
        for (stretch, &region) in self.active.range(&probe..) {
            if at.side_of(&stretch.edge).is_ne() {
                above = Some(stretch.edge);
                break;
            }
            self.arriving.push((stretch.clone(), region));
        }
        // One of the edges that were to cross here has since been cancelled by its opposite.
        if !at.is_whole() && self.arriving.len() < 2 {
            return;
        }
        for (stretch, _) in &self.arriving {
            self.active.remove(stretch);
            self.leaving.extend(Some(stretch.edge).filter(|edge| *at != edge.to.into()));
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
            self.ahead.push(Reverse(Spot::crossing(&lower, &upper)));
        }
    }

    /// Stacks the leaving edges on the region below, and joins the sides that meet here.
    fn insert_leaving(&mut self, at: &Spot, mut region: Region) {
        let is_side = |edge: &Edge, winding| (winding > 0) != (winding - edge.weight > 0);
        self.spokes.clear();
        for &edge in &self.leaving {
            region.winding += edge.weight;
            if is_side(&edge, region.winding) {
                let is_outgoing = region.winding > 0;
                region.side = self.boundary.add_side((!is_outgoing).then_some(region.side));
                self.spokes.push(Spoke { side: region.side, is_outgoing });
            }
            self.active.insert(Stretch { edge, start: at.clone() }, region);
        }
        for (stretch, region) in self.arriving.iter().rev() {
            if is_side(&stretch.edge, region.winding) {
                self.spokes.push(Spoke { side: region.side, is_outgoing: region.winding <= 0 });
            }
        }
        if !self.spokes.is_empty() {
            self.boundary.is_exact &= at.is_whole();
            self.boundary.join(self.rounded(at), &self.spokes);
        }
    }

    /// Taking an end makes no new corner, which stops one rounding from causing the next.
    fn rounded(&self, at: &Spot) -> Node {
        let nearest = at.nearest();
        if at.is_whole() {
            return nearest;
        }
        let edges = self.arriving.iter().map(|(stretch, _)| stretch.edge);
        let ends = edges.clone().flat_map(|edge| [edge.from, edge.to]);
        ends.filter(|&end| edges.clone().all(|edge| edge.passes(end, self.slack)))
            .min_by_key(|&end| dot(between(nearest, end), between(nearest, end)))
            .unwrap_or(nearest)
    }
}
