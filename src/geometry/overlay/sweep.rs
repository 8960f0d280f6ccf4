//! The Bentley–Ottmann sweep, in O((n + k) log n) for n edges that cross k times.

use std::cmp::Reverse;

use super::ahead::Ahead;
use super::boundary::{Boundary, SideEnd};
use super::collinear;
use super::edge::{Edge, Node, between, cross, dot};
use super::exact_point::ExactPoint;
use super::front::Front;

/// The boundary of what `edges` fill, or `None` if they cross more often than `crossings_left`.
///
/// A crossing is rounded to the nearest grid point, or to an end of its edges if they all pass
/// through the square of side `slack` around that end.
pub(super) fn boundary(
    edges: Vec<Edge>,
    slack: i128,
    crossings_left: &mut usize,
) -> Option<Boundary> {
    let mut sweep = Sweep::new(collinear::summed(edges), slack);
    while let Some(at) = sweep.next_point() {
        sweep.visit(&at);
        *crossings_left = crossings_left.checked_sub(usize::from(!at.is_whole()))?;
    }
    Some(sweep.boundary)
}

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
    /// Ends and crossings that lie ahead.
    ahead: Ahead,
    /// The edges that the sweep is on, from below to above.
    active: Front<(Edge, Region)>,
    /// The active edges that reach the current point, and the edges that leave it, from below to above.
    arriving: Vec<(Edge, Region)>,
    leaving: Vec<Edge>,
    /// The leaving edges, each with its region.
    stacked: Vec<(Edge, Region)>,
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
            ahead: Ahead::default(),
            active: Front::new(),
            arriving: Vec::new(),
            leaving: Vec::new(),
            stacked: Vec::new(),
            side_ends: Vec::new(),
            slack,
        }
    }

    /// Takes the next point, and puts the edges that start there in `leaving`.
    fn next_point(&mut self) -> Option<ExactPoint> {
        let start = self.waiting.last().map(|edge| ExactPoint::from(edge.from));
        let at = self.ahead.take_first(start)?;
        self.leaving.clear();
        while let Some(edge) = self.waiting.pop_if(|edge| at == edge.from.into()) {
            self.ahead.push(edge.to.into());
            self.leaving.push(edge);
        }
        Some(at)
    }

    fn visit(&mut self, at: &ExactPoint) {
        let place = self.active.find(|(edge, _)| at.side_of(edge).is_gt());
        let (below, region) = self.active.below(place).unzip();
        let mut above = None;
        self.arriving.clear();
        for &(edge, region) in self.active.above(place) {
            if at.side_of(&edge).is_ne() {
                above = Some(edge);
                break;
            }
            self.arriving.push((edge, region));
        }
        let arriving = self.arriving.iter().map(|&(edge, _)| edge);
        self.leaving.extend(arriving.filter(|edge| *at != edge.to.into()));
        self.leaving.sort_unstable_by(|a, b| cross(b.direction(), a.direction()).cmp(&0));
        self.foresee(below, self.leaving.first().copied().or(above));
        self.foresee(self.leaving.last().copied(), above);
        self.stack_leaving(at, region.unwrap_or_default());
        self.active.replace(place, self.arriving.len(), &self.stacked);
    }

    /// Plans a visit to where two new neighbours cross.
    fn foresee(&mut self, lower: Option<Edge>, upper: Option<Edge>) {
        if let (Some(lower), Some(upper)) = (lower, upper)
            && lower.will_cross(&upper)
        {
            self.ahead.push(ExactPoint::crossing(&lower, &upper));
        }
    }

    /// Stacks the leaving edges on the region below, and joins the sides that meet here.
    fn stack_leaving(&mut self, at: &ExactPoint, mut region: Region) {
        let is_side = |edge: &Edge, winding| (winding > 0) != (winding - edge.weight > 0);
        self.stacked.clear();
        self.side_ends.clear();
        for &edge in &self.leaving {
            region.winding += edge.weight;
            if is_side(&edge, region.winding) {
                let is_outgoing = region.winding > 0;
                region.side = self.boundary.add_side((!is_outgoing).then_some(region.side));
                self.side_ends.push(SideEnd { side: region.side, is_outgoing });
            }
            self.stacked.push((edge, region));
        }
        for (edge, region) in self.arriving.iter().rev() {
            if is_side(edge, region.winding) {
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
        let edges = self.arriving.iter().map(|&(edge, _)| edge);
        let ends = edges.clone().flat_map(|edge| [edge.from, edge.to]);
        ends.filter(|&end| edges.clone().all(|edge| edge.passes(end, self.slack)))
            .min_by_key(|&end| dot(between(nearest, end), between(nearest, end)))
            .unwrap_or(nearest)
    }
}
