//! Finds the old point that each new corner came from, so that its altitude or keys follow it.
//!
//! A repair or a trace may drop rings, reorder them and start them elsewhere, so points are matched
//! by where the turn takes them.

use std::collections::HashMap;

use super::ring::{differ, parted};
use crate::error::Result;
use crate::geometry::Shape;
use crate::json::{Node, pair};
use crate::math::{Point, Step};

/// Where a turn puts the corners of an outline.
#[derive(Clone, Copy)]
pub(crate) struct Landing<'f> {
    /// Before any snap.
    pub(crate) place: &'f dyn Fn(Point) -> Point,
    /// The grid that they then snap to, by less than a step.
    pub(crate) grid: Option<Step>,
    pub(crate) is_flipped: bool,
}

struct OldRing<'a> {
    /// Each point, and where it lands.
    points: Vec<(Node<'a>, Point)>,
    /// Whether all have one altitude, so that none is lost with a corner.
    is_level: bool,
    is_taken: bool,
}

impl<'a> OldRing<'a> {
    fn new(ring: Node<'a>, landing: Landing) -> Self {
        let landed = |node| Some((node, (landing.place)(pair(node)?.into())));
        let mut points: Vec<_> = ring.items().filter_map(landed).collect();
        if points.len() > 1 && points[0].1 == points[points.len() - 1].1 {
            points.pop();
        }
        Self { points, is_level: !differ(ring.items()), is_taken: false }
    }

    /// The points from `start` on that land within `reach` of `corners`, and the widest gap.
    fn walk(
        &self,
        corners: &[Point],
        (start, is_backward): (usize, bool),
        reach: f64,
    ) -> Option<(f64, Vec<Node<'a>>)> {
        let count = self.points.len();
        let mut spare = count.checked_sub(corners.len()).filter(|_| !self.is_taken)?;
        let (mut widest, mut found) = (0.0_f64, Vec::new());
        if spare > 0 && !self.is_level {
            return None;
        }
        for step in 0..count {
            let Some(corner) = corners.get(found.len()) else { break };
            let index = if is_backward { start + count - step } else { start + step };
            let (node, place) = self.points[index % count];
            let gap = (place.vector() - corner.vector()).abs().max_element();
            if gap < reach {
                widest = widest.max(gap);
                found.push(node);
            } else {
                spare = spare.checked_sub(1)?;
            }
        }
        Some((widest, found))
    }
}

/// For each corner of `new`, its point in the `old` rings. `None` if any would do.
pub(crate) fn origins<'a>(
    old: impl Iterator<Item = Node<'a>> + Clone,
    new: &Shape,
    landing: Landing,
) -> Result<Option<Vec<Node<'a>>>> {
    let Some(first) = old.clone().next().filter(|_| differ(old.clone().flat_map(Node::items)))
    else {
        return Ok(None);
    };
    let mut rings: Vec<OldRing> = old.map(|ring| OldRing::new(ring, landing)).collect();
    // Rounding grows with the origin, and (0, 0) lands about as far out as that lies.
    let size = new.bounds().map_or(0.0, |all| all.magnitude());
    let rounding = 1e-13 * (size + (landing.place)(Point::default()).magnitude());
    let reach = landing.grid.map_or(0.0, Step::get).max(rounding);
    let square = |point: Point| (point.vector() / reach).floor().to_array().map(|own| own as i64);

    let (mut all, mut next, mut by_square) = (Vec::new(), 0, None);
    for (corners, _) in new.rings() {
        let in_order = (0, landing.is_flipped);
        let plain = rings.get(next).and_then(|ring| ring.walk(corners, in_order, reach));
        let mut best = plain.map(|(gap, found)| (gap, next, found));
        // No point lands nearer than one that snaps to the corner.
        if best.as_ref().is_none_or(|best| best.0 > reach / 2.0) {
            let by_square = by_square.get_or_insert_with(|| {
                let mut all = HashMap::<_, Vec<_>>::new();
                for (index, ring) in rings.iter().enumerate() {
                    for (start, point) in ring.points.iter().enumerate() {
                        all.entry(square(point.1)).or_default().push((index, start));
                    }
                }
                all
            });
            let [x, y] = square(corners[0]);
            let around = (-1..=1).flat_map(|down| (-1..=1).map(move |right| [x + right, y + down]));
            for &(index, start) in around.filter_map(|own| by_square.get(&own)).flatten() {
                for is_backward in [landing.is_flipped, !landing.is_flipped] {
                    if let Some((gap, found)) =
                        rings[index].walk(corners, (start, is_backward), reach)
                        && best.as_ref().is_none_or(|best| gap < best.0)
                    {
                        best = Some((gap, index, found));
                    }
                }
            }
        }
        let (_, index, found) = best.ok_or_else(|| parted(first))?;
        (rings[index].is_taken, next) = (true, index + 1);
        all.extend(found);
    }
    Ok(Some(all))
}
