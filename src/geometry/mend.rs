//! Makes snapped rings valid by moving a few corners, each within the grid square that it fell in.
//!
//! The search is over whole numbers. It keeps the set of faults up to date as corners move, so a
//! move costs by the edges near it, and the validity sweep only confirms the end.

use std::collections::BTreeSet;

use glam::DVec2;

use super::rings::Rings;
use super::sweep::find_flaw;
use crate::math::Point;

/// So many moves are tried in every combination. Beyond, faults are mended one after another.
const FEWEST_UP_TO: usize = 3;
const MOST_MOVES_FOR_A_FAULT: usize = 4;
/// The search gives up after about this many tests of two edges.
const WORK: usize = 1 << 19;
const WORK_FOR_A_CORNER: usize = 400;
/// What keeping a pair of edges counts for, so that the work bounds the memory too.
const WORK_FOR_A_PAIR: usize = 32;

type Place = [i64; 2];

/// The grid square that a corner fell in.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub(super) nearest: Place,
    /// The opposite corner. Along an axis on which the corner lies on the grid, it is the same.
    pub(super) opposite: Place,
    /// For each axis, what going to the other side adds to the squared distance.
    pub(super) cost: DVec2,
}

impl Square {
    fn places(self) -> impl Iterator<Item = (f64, Place)> {
        let side = move |axis: usize| {
            let sides = [(0.0, self.nearest[axis]), (self.cost[axis], self.opposite[axis])];
            sides.into_iter().take(1 + usize::from(self.nearest[axis] != self.opposite[axis]))
        };
        side(0).flat_map(move |x| side(1).map(move |y| (x.0 + y.0, [x.1, y.1])))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    /// Two edges meet. An edge has the index of its first corner.
    Edges(usize, usize),
    /// A ring has no area, or is inside out.
    Ring(usize),
}

struct Search<'a> {
    /// The corners before the turn, in their new order, with the windings to keep.
    source: &'a Rings,
    squares: &'a [Square],
    point: &'a dyn Fn(Place) -> Point,
    places: Vec<Place>,
    ring_of: Vec<usize>,
    /// For each edge, those that it could meet.
    near: Vec<Vec<u32>>,
    /// Doubled, for each ring.
    areas: Vec<i128>,
    faults: BTreeSet<Fault>,
    /// The corners that the moves being tried have moved.
    moved: Vec<usize>,
    work_left: usize,
}

/// Valid rings with a corner of each of `squares`, which have the parts, holes and windings of
/// `source` and its area within a factor of 2. `None` if a bounded search finds none.
pub(super) fn mend(
    source: &Rings,
    squares: &[Square],
    point: &dyn Fn(Place) -> Point,
) -> Option<Rings> {
    let rings = source.rings.iter().enumerate();
    let mut search = Search {
        source,
        squares,
        point,
        places: squares.iter().map(|square| square.nearest).collect(),
        ring_of: rings.flat_map(|(index, ring)| ring.range().map(move |_| index)).collect(),
        near: vec![Vec::new(); squares.len()],
        areas: vec![0; source.rings.len()],
        faults: BTreeSet::new(),
        moved: Vec::new(),
        work_left: WORK + WORK_FOR_A_CORNER * squares.len(),
    };
    search.start()?;
    if !(0..=FEWEST_UP_TO).any(|moves| search.reduce(moves, 0)) {
        while let Some(fewer) = search.faults.len().checked_sub(1) {
            (1..=MOST_MOVES_FOR_A_FAULT).find(|&moves| search.reduce(moves, fewer))?;
        }
    }
    search.result()
}

impl Search<'_> {
    /// Finds the edges that are near each other, and the faults of the nearest grid points.
    fn start(&mut self) -> Option<()> {
        let span = |edge: usize, axis: usize| {
            let [from, to] = [edge, self.next(edge)].map(|corner| self.squares[corner]);
            let ends = [from.nearest, from.opposite, to.nearest, to.opposite].map(|end| end[axis]);
            ends.into_iter().fold([ends[0]; 2], |[low, high], end| [low.min(end), high.max(end)])
        };
        let mut boxes: Vec<_> =
            (0..self.places.len()).map(|edge| (span(edge, 0), span(edge, 1), edge)).collect();
        boxes.sort_unstable();
        for (index, &([_, right], [top, bottom], edge)) in boxes.iter().enumerate() {
            for &(_, [other_top, other_bottom], other) in
                boxes[index + 1..].iter().take_while(|other| other.0[0] <= right)
            {
                let is_near = other_top <= bottom && top <= other_bottom;
                let work = if is_near { WORK_FOR_A_PAIR } else { 1 };
                self.work_left = self.work_left.checked_sub(work)?;
                if is_near {
                    self.near[edge].push(other as u32);
                    self.near[other].push(edge as u32);
                }
            }
        }
        for edge in 0..self.places.len() {
            self.areas[self.ring_of[edge]] += self.edge_area(edge);
            self.test_edge(edge);
        }
        (0..self.areas.len()).for_each(|ring| self.test_ring(ring));
        Some(())
    }

    /// Whether up to so many `moves` leave at most `goal` faults. If so, they have been made.
    fn reduce(&mut self, moves: usize, goal: usize) -> bool {
        if self.faults.len() <= goal && (!self.faults.is_empty() || self.result().is_some()) {
            return true;
        } else if moves == 0 || self.work_left == 0 {
            return false;
        }
        let mut choices = Vec::new();
        for corner in self.suspects().into_iter().filter(|corner| !self.moved.contains(corner)) {
            let others = self.squares[corner].places().filter(|own| own.1 != self.places[corner]);
            choices.extend(others.map(|(cost, place)| (cost, corner, place)));
        }
        self.spend(choices.len());
        choices.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, corner, place) in choices {
            let before = self.places[corner];
            self.put(corner, place);
            self.moved.push(corner);
            let is_done = self.reduce(moves - 1, goal);
            self.moved.pop();
            if is_done {
                return true;
            }
            self.put(corner, before);
            if self.work_left == 0 {
                break;
            }
        }
        false
    }

    /// The corners of one fault, of which some must move. A fault that a move made comes first.
    fn suspects(&self) -> Vec<usize> {
        let edges = self.moved.iter().rev().flat_map(|&corner| [self.previous(corner), corner]);
        let mut made = edges
            .flat_map(|edge| self.near[edge].iter().map(move |&other| pair(edge, other as usize)));
        let fault = made.find(|fault| self.faults.contains(fault));
        let mut corners: Vec<usize> = match fault.or(self.faults.first().copied()) {
            Some(Fault::Edges(one, other)) => vec![one, self.next(one), other, self.next(other)],
            Some(Fault::Ring(ring)) => self.source.rings[ring].range().collect(),
            // Only the area, or where a ring lies, is wrong.
            None => (0..self.places.len()).collect(),
        };
        corners.sort_unstable();
        corners.dedup();
        corners
    }

    fn put(&mut self, corner: usize, place: Place) {
        let (ring, before) = (self.ring_of[corner], self.previous(corner));
        self.areas[ring] -= self.edge_area(before) + self.edge_area(corner);
        self.places[corner] = place;
        self.areas[ring] += self.edge_area(before) + self.edge_area(corner);
        self.test_ring(ring);
        // If an edge shrinks to nothing, those beside it become neighbours.
        let earlier = self.long_edge(before, Self::previous);
        [earlier, before, corner].into_iter().for_each(|edge| self.test_edge(edge));
    }

    fn test_ring(&mut self, ring: usize) {
        let is_wrong = self.areas[ring].cmp(&0) != self.source.rings[ring].winding;
        self.note(Fault::Ring(ring), is_wrong);
    }

    fn test_edge(&mut self, edge: usize) {
        self.spend(self.near[edge].len());
        for index in 0..self.near[edge].len() {
            let other = self.near[edge][index] as usize;
            let meet = self.meet(edge, other);
            self.note(pair(edge, other), meet);
        }
    }

    fn note(&mut self, fault: Fault, is_there: bool) {
        if is_there {
            self.faults.insert(fault);
        } else {
            self.faults.remove(&fault);
        }
    }

    /// Whether two edges have more in common than a corner that they may share.
    fn meet(&mut self, one: usize, other: usize) -> bool {
        let ([a, b], [c, d]) = (self.ends(one), self.ends(other));
        if a == b || c == d {
            return false;
        }
        let sides = [side(a, b, c), side(a, b, d), side(c, d, a), side(c, d, b)];
        if sides[0] * sides[1] > 0 || sides[2] * sides[3] > 0 {
            return false;
        }
        if sides == [0; 4] {
            let order = a.min(b).max(c.min(d)).cmp(&a.max(b).min(c.max(d)));
            if order.is_ne() {
                return order.is_lt();
            }
        } else if !sides.contains(&0) {
            return true;
        }
        // They touch at one point.
        if self.ring_of[one] == self.ring_of[other] {
            self.long_edge(one, Self::next) != other && self.long_edge(other, Self::next) != one
        } else {
            let corners = |edge| [edge, self.next(edge)].map(|corner| self.source.points[corner]);
            !corners(one).iter().any(|corner| corners(other).contains(corner))
        }
    }

    /// The first edge from `edge` on, going by `step`, that has a length.
    fn long_edge(&mut self, edge: usize, step: fn(&Self, usize) -> usize) -> usize {
        let mut other = step(self, edge);
        while other != edge && self.ends(other)[0] == self.ends(other)[1] && self.work_left > 0 {
            self.spend(1);
            other = step(self, other);
        }
        other
    }

    /// The rings as they are now, if they are all that [`mend`] promises.
    fn result(&mut self) -> Option<Rings> {
        self.spend(16 * self.places.len());
        let mut rings = self.source.clone();
        rings.points = self.places.iter().map(|&place| (self.point)(place)).collect();
        rings.tidy();
        let is_alike = rings.is_wound_as(self.source) && rings.has_about_the_area_of(self.source);
        (is_alike && find_flaw(&rings).is_none()).then_some(rings)
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    fn ends(&self, edge: usize) -> [Place; 2] {
        [self.places[edge], self.places[self.next(edge)]]
    }

    fn edge_area(&self, edge: usize) -> i128 {
        let [from, to] = self.ends(edge);
        cross([0, 0], from, to)
    }

    fn next(&self, corner: usize) -> usize {
        let ring = self.source.rings[self.ring_of[corner]].range();
        if corner + 1 == ring.end { ring.start } else { corner + 1 }
    }

    fn previous(&self, corner: usize) -> usize {
        let ring = self.source.rings[self.ring_of[corner]].range();
        if corner == ring.start { ring.end - 1 } else { corner - 1 }
    }
}

fn pair(one: usize, other: usize) -> Fault {
    Fault::Edges(one.min(other), one.max(other))
}

fn cross(a: Place, b: Place, c: Place) -> i128 {
    let from_a = |to: Place| [0, 1].map(|axis| i128::from(to[axis] - a[axis]));
    let (b, c) = (from_a(b), from_a(c));
    b[0] * c[1] - b[1] * c[0]
}

fn side(a: Place, b: Place, c: Place) -> i128 {
    cross(a, b, c).signum()
}
