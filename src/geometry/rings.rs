//! Rings in one buffer, not yet known to be valid.

use std::cmp::Ordering;
use std::ops::Range;

use smallvec::SmallVec;

use super::{predicates, small};
use crate::math::{Bounds, Point, Step};

/// Each outer ring is followed by its holes. One buffer lets a turn be one call of the kernel.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rings {
    pub(super) points: Vec<Point>,
    pub(super) rings: SmallVec<[Ring; 1]>,
    /// Whether its parts share edges or area, so that each is valid only by itself.
    pub(super) overlaps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ring {
    start: u32,
    end: u32,
    pub(super) is_hole: bool,
    /// The sign of its area.
    pub(super) winding: Ordering,
}

impl Ring {
    pub(super) fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether the filled side of each edge is its `Greater` side.
    pub(super) fn fills_left(&self) -> bool {
        self.winding.is_ge() != self.is_hole
    }
}

impl Rings {
    /// Adds the ring of about `count` corners that `fill` appends to the buffer.
    #[inline]
    pub(crate) fn try_push<E>(
        &mut self,
        count: usize,
        is_hole: bool,
        fill: impl FnOnce(&mut Vec<Point>) -> Result<(), E>,
    ) -> Result<(), E> {
        let start = self.points.len();
        self.points.reserve(count);
        fill(&mut self.points)?;
        self.close(start, is_hole);
        Ok(())
    }

    pub(crate) fn push(&mut self, corners: impl IntoIterator<Item = Point>, is_hole: bool) {
        let start = self.points.len();
        self.points.extend(corners);
        self.close(start, is_hole);
    }

    fn close(&mut self, start: usize, is_hole: bool) {
        let (start, end) = (start as u32, self.points.len() as u32);
        self.rings.push(Ring { start, end, is_hole, winding: Ordering::Equal });
    }

    /// The points so far, or the rings if there are more of those.
    pub(crate) fn size(&self) -> usize {
        self.points.len().max(self.rings.len())
    }

    pub(crate) fn corner_count(&self) -> usize {
        let is_closed = self.points.len() > 1 && self.points.first() == self.points.last();
        self.points.len() - usize::from(is_closed)
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.points.iter().copied())
    }

    pub(crate) fn has_decimals(&self) -> bool {
        self.points.iter().any(|&point| !Step::ONE.holds(point))
    }

    pub(super) fn corners(&self, ring: usize) -> &[Point] {
        &self.points[self.rings[ring].range()]
    }

    /// Drops each corner that equals the one before it, and a last one that equals the first.
    /// Then measures the windings, so the points must be finite.
    pub(super) fn tidy(&mut self) {
        let mut end = 0;
        for ring in &mut self.rings {
            let start = end;
            for index in ring.range() {
                let point = self.points[index];
                if end == start || point != self.points[end - 1] {
                    self.points[end] = point;
                    end += 1;
                }
            }
            if end > start + 1 && self.points[end - 1] == self.points[start] {
                end -= 1;
            }
            (ring.start, ring.end) = (start as u32, end as u32);
            ring.winding = predicates::winding(&self.points[start..end]);
        }
        self.points.truncate(end);
    }

    /// Like [`tidy`](Self::tidy), and says whether that also showed the rings to be valid.
    #[inline]
    pub(super) fn tidy_and_prove(&mut self) -> bool {
        if let [ring] = &mut self.rings[..]
            && let Some(winding) = small::clear_winding(&self.points)
        {
            ring.winding = winding;
            return true;
        }
        self.tidy();
        false
    }

    pub(super) fn is_wound_as(&self, other: &Self) -> bool {
        self.rings.iter().map(|ring| ring.winding).eq(other.rings.iter().map(|ring| ring.winding))
    }

    /// The filled area in plain `f64`, which is exact for small whole numbers.
    #[inline]
    pub(super) fn rough_area(&self) -> f64 {
        let doubled = |ring: &Ring| {
            let corners = &self.points[ring.range()];
            let from_first = |corner: Point| corner.vector() - corners[0].vector();
            let edges =
                corners.windows(2).map(|edge| from_first(edge[0]).perp_dot(from_first(edge[1])));
            edges.sum::<f64>().abs() * if ring.is_hole { -1.0 } else { 1.0 }
        };
        self.rings.iter().map(doubled).sum::<f64>() / 2.0
    }

    /// Whether the areas are within a factor of 2.
    pub(super) fn has_about_the_area_of(&self, other: &Self) -> bool {
        let (own, other) = (self.rough_area(), other.rough_area());
        own <= 2.0 * other && other <= 2.0 * own
    }

    /// Runs a ring the other way, from the same first corner.
    pub(super) fn reverse(&mut self, ring: usize) {
        let ring = &mut self.rings[ring];
        if let Some((_, others)) = self.points[ring.range()].split_first_mut() {
            others.reverse();
        }
        ring.winding = ring.winding.reverse();
    }

    /// Winds every outer ring as the first of `source` is wound, and likewise every hole.
    pub(super) fn wind_like(&mut self, source: &Self) {
        let first = |is_hole| {
            source.rings.iter().find(|ring| ring.is_hole == is_hole).map(|ring| ring.winding)
        };
        let outer = first(false).unwrap_or(Ordering::Greater);
        let hole = first(true).unwrap_or(outer.reverse());
        for index in 0..self.rings.len() {
            let ring = self.rings[index];
            if ring.winding != if ring.is_hole { hole } else { outer } {
                self.reverse(index);
            }
        }
    }

    /// Each outer ring with its holes.
    pub(super) fn parts(&self) -> impl Iterator<Item = Self> {
        self.rings.chunk_by(|_, next| next.is_hole).map(|rings| {
            let mut part = Self::default();
            rings.iter().for_each(|ring| part.add(self, ring));
            part
        })
    }

    /// Adds the rings of `part`, which may overlap these.
    pub(super) fn overlay(&mut self, part: &Self) {
        part.rings.iter().for_each(|ring| self.add(part, ring));
        self.overlaps = true;
    }

    fn add(&mut self, other: &Self, ring: &Ring) {
        self.push(other.points[ring.range()].iter().copied(), ring.is_hole);
        self.rings.last_mut().expect("it was just added").winding = ring.winding;
    }

    /// The rings that `keep` accepts. A hole goes when its outer ring does.
    pub(super) fn filter(&self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let (mut kept, mut outer_kept) = (Self::default(), false);
        for (index, ring) in self.rings.iter().enumerate() {
            if !ring.is_hole {
                outer_kept = keep(index);
            }
            if outer_kept && (!ring.is_hole || keep(index)) {
                kept.push(self.corners(index).iter().copied(), ring.is_hole);
            }
        }
        kept.tidy();
        kept
    }
}
