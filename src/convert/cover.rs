//! From a turned outline to the cells that it covers, by exact scan lines.
//!
//! Positions are counted in half cells, so both the edges and the centres of cells are whole.

use std::cmp::Ordering;
use std::ops::Range;

use glam::DVec2;

use crate::error::{Error, Result};
use crate::geometry::Shape;
use crate::grid::{Run, too_many_cells};
use crate::limits;
use crate::math::decimal::{Decimal, difference};
use crate::math::{Floor, Isometry, Point, Step};

/// Which cells an outline covers. Every rule looks at the outline before snapping.
///
/// ```
/// use polyturn::{Angle, Cells, Cover, Piece, Turn};
///
/// let dot = Piece::from_cells("dot", Cells::new([[0, 0]])?);
/// let count = |cover| -> polyturn::Result<usize> {
///     Ok(dot.turn(Turn::new(Angle::cw(45)?).with_cover(cover))?.piece().to_cells()?.len())
/// };
/// assert_eq!((count(Cover::Center)?, count(Cover::Any)?), (1, 5));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cover {
    /// Those whose centre lies inside. A centre on an edge counts if the point just to its left
    /// does, or, on a level edge, the point just toward smaller y.
    Center,
    /// Those that share some area with it. Touching is not enough.
    Any,
    /// Cells with the source's parts, holes and nesting at any angle, and as many as it had if
    /// that takes none further than 1.5 cells from the outline. No value vanishes. A corner piece
    /// is first covered unturned, by `Center`. Which cells are picked may improve between releases.
    ///
    /// ```
    /// use polyturn::{Angle, Cover, Piece, Turn};
    ///
    /// let bar = Piece::from_rows("I", ["#####"])?;
    /// let turned = bar.turn(Turn::new(Angle::cw(30)?).with_cover(Cover::Keep))?;
    /// assert_eq!(turned.piece().to_cells()?.len(), 5);
    /// assert_eq!(turned.piece().to_shape()?.parts().count(), 1);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    Keep,
}

impl Cover {
    /// Whether an outline covers each cell that it overlaps, or else those whose centre it holds.
    pub(crate) fn takes_overlaps(self) -> bool {
        match self {
            Self::Any => true,
            Self::Center | Self::Keep => false,
        }
    }
}

pub(crate) struct Covered {
    pub(crate) runs: Vec<Run>,
    /// For each part of the outline, whether it covers no cell.
    pub(crate) is_lost: Vec<bool>,
}

/// The cells of size `size` that `shape` covers after `turn`. The corners must be within the limit.
pub(crate) fn cover(shape: &Shape, turn: &Isometry, size: Step, rule: Cover) -> Result<Covered> {
    let scanner = Scanner { inverse: turn.inverse(), size };
    let corners: Vec<Corner> =
        shape.corners().iter().map(|&point| Corner::new(point, turn, size)).collect();
    let mut edges = edges(shape, &corners, rule);
    if edges.iter().map(|edge| edge.rows.end.abs_diff(edge.rows.start)).sum::<u64>()
        > limits::ROW_CROSSINGS
    {
        if shape.area() / (size.get() * size.get()) > limits::CELLS as f64 {
            return Err(too_many_cells("the cover").with_help(COARSER));
        }
        let message =
            "the cover is past the limit of 67,108,864 crossings of an edge with a row of cells";
        return Err(Error::limit(message).with_help(COARSER));
    }
    edges.sort_unstable_by_key(|edge| std::cmp::Reverse(edge.rows.start));

    let (mut runs, mut cell_count): (Vec<Run>, u64) = (Vec::new(), 0);
    let (mut active, mut spans): (Vec<Edge<'_>>, Vec<Range<i64>>) = Default::default();
    let mut toggles: Vec<(usize, i64)> = Vec::new();
    let mut is_lost = vec![!rule.takes_overlaps(); shape.topology().parts];
    let mut y = 0;
    while let Some(row) = active.first().map(|_| y).or(edges.last().map(|edge| edge.rows.start)) {
        while let Some(edge) = edges.pop_if(|edge| edge.rows.start == row) {
            active.push(edge);
        }
        toggles.clear();
        spans.clear();
        for edge in &active {
            if edge.centre_rows().contains(&row) {
                toggles.push((edge.part, nearest_cell(scanner.crossing(edge, 2 * row + 1))));
            }
            if rule.takes_overlaps() {
                spans.push(scanner.span(edge, row));
            }
        }
        toggles.sort_unstable();
        for &[(part, start), (_, end)] in toggles.as_chunks().0 {
            is_lost[part] &= start == end;
            spans.push(start..end);
        }
        spans.retain(|span| !span.is_empty());
        spans.sort_unstable_by_key(|span| span.start);
        for span in &spans {
            let last = runs.last_mut().filter(|last| last.y == row && span.start <= last.end);
            cell_count +=
                (span.end - last.as_ref().map_or(span.start, |last| last.end)).max(0) as u64;
            if cell_count > limits::CELLS as u64 {
                return Err(too_many_cells("the cover").with_help(COARSER));
            }
            match last {
                Some(last) => last.end = last.end.max(span.end),
                None => runs.push(Run { y: row, start: span.start, end: span.end }),
            }
        }
        y = row + 1;
        active.retain(|edge| edge.rows.end > y);
    }
    Ok(Covered { runs, is_lost })
}

const COARSER: &str = "use a larger --cell-size, or keep the outline with --as corners";

/// The first cell whose centre lies strictly past a position.
fn nearest_cell(position: Floor) -> i64 {
    (position.floor + 1) >> 1
}

/// A turned corner.
struct Corner {
    source: Point,
    x: Floor,
    y: Floor,
    estimate: DVec2,
    error: f64,
}

impl Corner {
    fn new(source: Point, turn: &Isometry, size: Step) -> Self {
        let [x, y] = turn.halves(source, size);
        let estimate = turn.rotate(source) / size.get() * 2.0;
        Self { source, x, y, estimate, error: turn.error(source, size) * 2.0 }
    }
}

/// A turned edge, from its end of smaller y.
struct Edge<'a> {
    low: &'a Corner,
    high: &'a Corner,
    /// The rows in which it matters.
    rows: Range<i64>,
    /// Which part of the outline it belongs to.
    part: usize,
}

impl Edge<'_> {
    /// The rows whose line of centres it crosses.
    fn centre_rows(&self) -> Range<i64> {
        nearest_cell(self.low.y)..nearest_cell(self.high.y)
    }
}

fn edges<'a>(shape: &Shape, mut corners: &'a [Corner], rule: Cover) -> Vec<Edge<'a>> {
    let mut edges = Vec::with_capacity(corners.len());
    let rings = shape.parts().enumerate().flat_map(|(index, part)| {
        [part.corners()].into_iter().chain(part.holes()).map(move |ring| (index, ring))
    });
    for (part, points) in rings {
        let ring;
        (ring, corners) = corners.split_at(points.len());
        for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let height = |corner: &Corner| (corner.y.floor, corner.y.below());
            let (low, high) = if height(from) <= height(to) { (from, to) } else { (to, from) };
            let mut edge =
                Edge { low, high, rows: low.y.floor >> 1..(high.y.below() >> 1) + 1, part };
            if !rule.takes_overlaps() {
                edge.rows = edge.centre_rows();
            }
            if !edge.rows.is_empty() {
                edges.push(edge);
            }
        }
    }
    edges
}

struct Scanner {
    inverse: Isometry,
    size: Step,
}

impl Scanner {
    /// The cells of `row` through whose inside `edge` runs. One side of an edge is always filled.
    fn span(&self, edge: &Edge<'_>, row: i64) -> Range<i64> {
        let (top, bottom) = (2 * row, 2 * row + 2);
        let enters = if edge.low.y.floor >= top { edge.low.x } else { self.crossing(edge, top) };
        let leaves =
            if edge.high.y.below() < bottom { edge.high.x } else { self.crossing(edge, bottom) };
        enters.floor.min(leaves.floor) >> 1..(enters.below().max(leaves.below()) >> 1) + 1
    }

    /// The x at which `edge` has the height `y`, which lies above its low end and not above its high.
    #[inline]
    fn crossing(&self, edge: &Edge<'_>, y: i64) -> Floor {
        let Edge { low, high, .. } = *edge;
        if low.x == high.x {
            return low.x;
        }
        let (mut least, mut most) =
            (low.x.below().min(high.x.below()), low.x.floor.max(high.x.floor));
        let (along, error) = (high.estimate - low.estimate, low.error.max(high.error));
        // The estimate says nothing about an edge that is level to within its error.
        if along.y > 4.0 * error {
            let x = low.estimate.x + (y as f64 - low.estimate.y) / along.y * along.x;
            let doubt = error * (4.0 + 8.0 * (along.x.abs() + 2.0 * error) / along.y);
            least = least.max((x - doubt).ceil() as i64 - 1);
            most = most.min((x + doubt).floor() as i64);
        }
        Floor::between(least, most, |x| self.compare(edge, [x, y]))
    }

    /// How the edge's x at the height of `point` compares with the x of `point`.
    ///
    /// Turning the point back keeps the edge in plain decimals, and the test linear in cos and sin.
    #[cold]
    fn compare(&self, edge: &Edge<'_>, point: [i64; 2]) -> Ordering {
        let (from, to) = (edge.low.source, edge.high.source);
        let point = point.map(|count| self.size.halves(count));
        let x = self.inverse.exact(&point, 0).minus(&Decimal::of(from.x));
        let y = self.inverse.exact(&point, 1).minus(&Decimal::of(from.y));
        let side = y.cross(&difference(to.x, from.x), &x, &difference(to.y, from.y)).sign();
        if self.inverse.flips() { side.reverse() } else { side }
    }
}
