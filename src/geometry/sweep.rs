//! The validity check: one exact sweep from left to right, in O(n log n).
//!
//! It is the Shamos–Hoey sweep, extended in two ways. An edge that passes through a corner is cut
//! there, so edges may touch. And each edge remembers how often the region above it is filled, and
//! by which part, so misplaced holes and parts show without any point-in-polygon test.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::flaw::Flaw;
use super::predicates::{cross, side};
use super::rings::Rings;
use super::small;
use super::union_find::root;
use crate::math::Point;

/// Each edge of a pile is cut at every corner along it, so piles must stay small.
const MOST_PASSING: usize = 8;

/// The gravest flaw of tidy rings, or `None` if they are valid.
pub(super) fn find_flaw(rings: &Rings) -> Option<Flaw> {
    if let Some(ring) = rings.rings.iter().position(|ring| ring.range().len() < 3) {
        return Some(Flaw::TooFewCorners { ring });
    }
    if is_plainly_valid(rings) { None } else { Sweep::new(rings).run().err() }
}

/// Whether the rings are one small ring. The answer of [`is_plainly_valid`] is then final.
pub(super) fn is_small(rings: &Rings) -> bool {
    rings.rings.len() == 1 && rings.points.len() <= small::MOST_CORNERS
}

pub(super) fn is_plainly_valid(rings: &Rings) -> bool {
    is_small(rings) && rings.rings[0].winding.is_ne() && small::is_simple(&rings.points)
}

/// An edge, or what is left of it, from its smaller end to its larger.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub(super) from: Point,
    pub(super) to: Point,
    /// The index of the edge's first corner, plus one. Zero makes a search key, which sorts lowest.
    pub(super) id: u32,
}

impl Ord for Segment {
    /// From below to above, for segments that the sweep line meets and that have not crossed.
    fn cmp(&self, other: &Self) -> Ordering {
        match self.from.order(&other.from) {
            Ordering::Equal => side(other.from, other.to, self.to),
            Ordering::Greater => side(other.from, other.to, self.from),
            Ordering::Less => side(self.from, self.to, other.from).reverse(),
        }
        .then(self.id.cmp(&other.id))
    }
}

order_by_cmp!(Segment);

/// The region just above a segment.
#[derive(Clone, Copy, Default)]
struct Region {
    /// 0 outside and 1 inside. Anything else is a flaw.
    fills: i32,
    /// The outer ring of the part that fills it.
    part: u32,
}

struct Sweep<'a> {
    rings: &'a Rings,
    ring_of_corner: Vec<u32>,
    part_of_ring: Vec<u32>,
    /// Union–find over rings that touch. A cycle cuts a part's inside in two.
    touching: Vec<u32>,
    active: BTreeMap<Segment, Region>,
    /// The segments that reach the current point, and that leave it, from below to above.
    arriving: Vec<Segment>,
    leaving: Vec<Segment>,
    misplaced: Option<Flaw>,
    touch: Option<Flaw>,
    /// For each ring, a place where it runs along itself.
    retraced: Vec<Option<Point>>,
}

impl<'a> Sweep<'a> {
    fn new(rings: &'a Rings) -> Self {
        let mut ring_of_corner = Vec::with_capacity(rings.points.len());
        let (mut part_of_ring, mut part) = (Vec::new(), 0);
        for (index, ring) in (0..).zip(&rings.rings) {
            ring_of_corner.extend(ring.range().map(|_| index));
            part = if ring.is_hole { part } else { index };
            part_of_ring.push(part);
        }
        Self {
            rings,
            ring_of_corner,
            touching: (0..part_of_ring.len() as u32).collect(),
            retraced: vec![None; part_of_ring.len()],
            part_of_ring,
            active: BTreeMap::new(),
            arriving: Vec::new(),
            leaving: Vec::new(),
            misplaced: None,
            touch: None,
        }
    }

    fn run(mut self) -> Result<(), Flaw> {
        let mut corners: Vec<(Point, u32)> = self.rings.points.iter().copied().zip(0..).collect();
        corners.sort_unstable_by(|a, b| a.0.order(&b.0).then(a.1.cmp(&b.1)));
        for here in corners.chunk_by(|a, b| a.0 == b.0) {
            self.visit(here)?;
        }
        let flat = self.rings.rings.iter().position(|ring| ring.winding.is_eq());
        let misplaced = self.misplaced.map(|flaw| {
            let ring = flaw.ring();
            self.retraced[ring].map_or(flaw, |at| Flaw::CrossingAt { ring, at })
        });
        flat.map(|ring| Flaw::NoArea { ring }).or(misplaced).or(self.touch).map_or(Ok(()), Err)
    }

    /// Moves the sweep past one point, at which all of `corners` lie.
    fn visit(&mut self, corners: &[(Point, u32)]) -> Result<(), Flaw> {
        let at = corners[0].0;
        let search_key = Segment { from: at, to: at, id: 0 };
        let below = self
            .active
            .range(..search_key)
            .next_back()
            .map(|(&segment, &region)| (segment, region));
        let mut above = None;
        self.arriving.clear();
        for (&segment, _) in self.active.range(search_key..) {
            if segment.to != at && side(segment.from, segment.to, at).is_ne() {
                above = Some(segment);
                break;
            }
            self.arriving.push(segment);
        }
        self.leaving.clear();
        for segment in &self.arriving {
            self.active.remove(segment);
            if segment.to != at {
                self.leaving.push(Segment { from: at, ..*segment });
            }
        }
        let passing = self.leaving.len();
        if passing > MOST_PASSING {
            return Err(Flaw::Pile { ring: self.ring_of(self.leaving[0].id), at });
        }
        for index in 1..passing {
            self.check_apart(Some(self.leaving[0]), Some(self.leaving[index]))?;
        }
        for &(_, corner) in corners {
            let (before, after) = self.neighbours(corner as usize);
            for (end, id) in [(before, before as u32 + 1), (after, corner + 1)] {
                let to = self.rings.points[end];
                if at.order(&to).is_lt() {
                    self.leaving.push(Segment { from: at, to, id });
                }
            }
        }
        self.leaving.sort_unstable();
        if corners.len() + passing > 1 {
            self.examine_junction(at)?;
        }
        let (below, region) = below.unzip();
        self.check_apart(below, self.leaving.first().copied().or(above))?;
        self.check_apart(self.leaving.last().copied(), above)?;
        self.insert_leaving(at, region.unwrap_or_default());
        Ok(())
    }

    /// Stacks the leaving segments on the region below, and checks each region that they open.
    fn insert_leaving(&mut self, at: Point, mut region: Region) {
        let leaving = std::mem::take(&mut self.leaving);
        for bundle in leaving.chunk_by(|a, b| side(at, a.to, b.to).is_eq()) {
            let (before, mut closes_own_part) = (region, false);
            let (mut opener, mut closer) = (None, None);
            for segment in bundle {
                let ring = self.ring_of(segment.id);
                let forward = self.edge(segment.id)[1] == segment.to;
                if forward == self.rings.rings[ring].fills_left() {
                    region = Region { fills: region.fills + 1, part: self.part_of_ring[ring] };
                    opener = Some(ring);
                } else {
                    region.fills -= 1;
                    closes_own_part |= self.part_of_ring[ring] == before.part;
                    closer = Some(ring);
                }
            }
            if !closes_own_part && before.fills > 0 {
                region.part = before.part;
            }
            let culprit = match region.fills {
                2.. => opener,
                ..0 => closer,
                0 if before.fills == 1 && !closes_own_part => closer,
                _ => None,
            };
            self.misplaced = self.misplaced.or(culprit.map(|ring| Flaw::Misplaced { ring, at }));
            for pair in bundle.windows(2) {
                let ring = self.ring_of(pair[1].id);
                self.touch.get_or_insert(Flaw::Touch { ring, at });
                if ring == self.ring_of(pair[0].id) {
                    self.retraced[ring].get_or_insert(at);
                }
            }
            self.active.extend(bundle.iter().map(|&segment| (segment, region)));
        }
        self.leaving = leaving;
    }

    /// Looks at a point that the outline passes more than once.
    fn examine_junction(&mut self, at: Point) -> Result<(), Flaw> {
        // Each pass owns two of the edges that meet at the point. Passes cross if theirs alternate.
        let arriving = self.arriving.iter().rev().map(|segment| (segment.from, segment.id));
        let leaving = self.leaving.iter().map(|segment| (segment.to, segment.id));
        let ends: Vec<(Point, u32)> =
            arriving.chain(leaving).map(|(end, id)| (end, self.pass(id, at))).collect();
        let overlap = ends.windows(2).any(|pair| {
            let (one, other) = (pair[0].0, pair[1].0);
            at.order(&one) == at.order(&other) && side(at, one, other).is_eq()
        });
        let mut open: Vec<u32> = Vec::new();
        for &(_, pass) in &ends {
            if open.pop_if(|last| *last == pass).is_none() {
                open.push(pass);
            }
        }
        if let Some(&pass) = open.iter().max().filter(|_| !overlap) {
            return Err(Flaw::CrossingAt { ring: self.ring_of(pass), at });
        }

        let mut passes: Vec<u32> = ends.iter().map(|end| end.1).collect();
        passes.sort_unstable();
        passes.dedup();
        for pair in passes.windows(2) {
            let (one, ring) = (self.ring_of(pair[0]), self.ring_of(pair[1]));
            if self.part_of_ring[one] == self.part_of_ring[ring] && !self.join(one, ring) {
                self.touch.get_or_insert(Flaw::Touch { ring, at });
            }
        }
        Ok(())
    }

    /// Names one pass of the outline through `at` by the edge on which it goes on.
    fn pass(&self, id: u32, at: Point) -> u32 {
        if self.edge(id)[1] == at { self.neighbours(id as usize - 1).1 as u32 + 1 } else { id }
    }

    /// Records that two rings touch. False if they were already connected.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|ring| root(&mut self.touching, ring));
        self.touching[one.max(other)] = one.min(other) as u32;
        one != other
    }

    fn check_apart(&self, one: Option<Segment>, other: Option<Segment>) -> Result<(), Flaw> {
        let (Some(one), Some(other)) = (one, other) else { return Ok(()) };
        let ids = [one.id.max(other.id), one.id.min(other.id)];
        let edges = ids.map(|id| self.edge(id));
        if cross(edges[0], edges[1]) {
            Err(Flaw::Crossing { ring: self.ring_of(ids[0]), edges })
        } else {
            Ok(())
        }
    }

    fn ring_of(&self, id: u32) -> usize {
        self.ring_of_corner[id as usize - 1] as usize
    }

    fn edge(&self, id: u32) -> [Point; 2] {
        let corner = id as usize - 1;
        [corner, self.neighbours(corner).1].map(|index| self.rings.points[index])
    }

    /// The corners before and after `corner` in its ring.
    fn neighbours(&self, corner: usize) -> (usize, usize) {
        let ring = self.rings.rings[self.ring_of_corner[corner] as usize].range();
        let before = if corner == ring.start { ring.end } else { corner } - 1;
        (before, if corner + 1 == ring.end { ring.start } else { corner + 1 })
    }
}
