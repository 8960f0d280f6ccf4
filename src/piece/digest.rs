//! A hash of the region that a piece fills, after each turn and flip, wherever it lies.
//!
//! It is a sum over the level and the slanted sides, which alone settle a region. A level side adds
//! (U(from) − U(to)) · V(height), for two hashes U and V of a coordinate. Such terms cancel where
//! two rectangles meet, so cells need no tracing, and no order matters.

use super::model::Piece;
use crate::geometry::side;
use crate::grid::{Cell, CellShape, CellStore, LatticeMap};
use crate::math::decimal::sum;
use crate::math::{Bounds, Point, YAxis};

/// Two different regions have the same one by a chance of about 2⁻⁶⁰.
pub(super) type Digest = i128;

/// U and V of the start of a side, and of its end.
type Ends = [[i64; 2]; 2];

/// For each motion, which of the distances from the left, top, right and bottom become x and y.
/// Motions 0 to 3 are the quarter turns clockwise, and 4 to 7 the same after a flip.
const AXES: [[usize; 2]; 8] = [[0, 1], [3, 0], [2, 3], [1, 2], [2, 1], [3, 2], [0, 3], [1, 0]];

/// The finaliser of SplitMix64.
#[inline]
pub(super) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// U and V of the distances of one point from the four sides of the box, as seen.
#[derive(Clone, Copy)]
struct Hashes([[i64; 2]; 4]);

impl Hashes {
    #[inline(always)]
    fn of(distances: [f64; 4], y_axis: YAxis) -> Self {
        let hash = |side: usize| {
            let first = mix(distances[side].to_bits() ^ 0x9e37_79b9_7f4a_7c15);
            [first as i64 >> 1, mix(first) as i64 >> 1]
        };
        let [left, low, right, high] = [hash(0), hash(1), hash(2), hash(3)];
        Self(if y_axis == YAxis::Down {
            [left, low, right, high]
        } else {
            [left, high, right, low]
        })
    }

    #[inline]
    fn after(&self, motion: usize) -> [i64; 2] {
        [self.0[AXES[motion][0]][0], self.0[AXES[motion][1]][1]]
    }
}

impl Piece {
    /// On hexagons and triangles, a sum over the cells by where they lie from their mean.
    fn lattice_digests<const N: usize>(&self, cells: &CellStore) -> [Digest; N] {
        let (lattice, is_up) = (self.lattice(), self.y_axis() == YAxis::Up);
        // Negating y is a flip and a half turn.
        let maps: [_; N] = std::array::from_fn(|motion| {
            let (steps, flip) = (motion % 6 + 3 * usize::from(is_up), (motion >= 6) != is_up);
            (LatticeMap::turn(lattice, steps, flip, YAxis::Down, Cell::default()), steps as i64)
        });
        let (first, count) = (cells.iter().next().unwrap_or_default(), cells.len() as i64);
        let place = |cell: Cell| lattice.fine(cell) - lattice.pivot(first);
        let total = cells.iter().fold(Cell::default(), |total, cell| total + place(cell));
        let (mut sums, is_triangle) = ([0_i128; N], lattice.shape() == CellShape::Triangle);
        for cell in cells.iter() {
            let from_mean = Cell::new(place(cell).x * count, place(cell).y * count) - total;
            for (sum, (map, steps)) in sums.iter_mut().zip(&maps) {
                // Each step makes a triangle point the other way.
                let points = if is_triangle { (cell.x ^ cell.y ^ steps) as u64 & 1 } else { 0 };
                let Cell { x, y } = map.fine(from_mean);
                *sum += i128::from(mix(mix(mix(points + 1) ^ x as u64) ^ y as u64));
            }
        }
        sums
    }

    /// The digests after the first `N` motions. Squares have eight, and the rest are zero.
    pub(super) fn digests<const N: usize>(&self) -> [Digest; N] {
        if let Some(tiles) = self.own_tiles().filter(|_| !self.lattice().is_square()) {
            return self.lattice_digests(&tiles.cells);
        }
        let (mut sums, y_axis) = ([0_i128; N], self.y_axis());
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        // A flip turns an outline round, and so does a y axis that runs up.
        let is_reversed = |motion: usize| (motion >= 4) != (y_axis == YAxis::Up);
        if let Some((cells, frame)) =
            self.own_tiles().and_then(|tiles| Some((&tiles.cells, tiles.cells.frame()?)))
        {
            let (size, min, end) = (self.cell_size(), frame.min, frame.end());
            let corner = |x: i64, y: i64| {
                Hashes::of(
                    [x - min.x, y - min.y, end.x - x, end.y - y]
                        .map(|count| size.times(count as f64)),
                    y_axis,
                )
            };
            for run in cells.runs() {
                let (one, other) = (corner(run.start, run.y), corner(run.end, run.y + 1));
                for (motion, sum) in sums.iter_mut().take(AXES.len()).enumerate() {
                    let ([u0, v0], [u1, v1]) = (one.after(motion), other.after(motion));
                    let area = product(u1 - u0, v1 - v0);
                    *sum = sum.wrapping_add(if is_reversed(motion) == (motion % 2 == 1) {
                        area
                    } else {
                        -area
                    });
                }
            }
        }
        let Some((shape, bounds)) =
            self.shape.as_ref().and_then(|shape| Some((shape, shape.bounds()?)))
        else {
            return sums;
        };
        let is_whole = self.is_whole();
        for (ring, fills_left) in shape.rings() {
            let neighbour =
                |index: usize| ring[if index < ring.len() { index } else { index - ring.len() }];
            let is_corner = |&index: &usize| {
                side(neighbour(index + ring.len() - 1), ring[index], neighbour(index + 1)).is_ne()
            };
            let mut corners = (0..ring.len())
                .filter(is_corner)
                .map(|index| Hashes::of(distances(ring[index], bounds, is_whole), y_axis));
            let first = corners.next().expect("a ring has an area");
            let mut last = first;
            for next in corners.chain([first]) {
                // A flip runs each side the other way.
                let [from, to] =
                    if fills_left == is_reversed(0) { [&next, &last] } else { [&last, &next] };
                let ends = |motion: usize| match motion < 4 {
                    true => [from.after(motion), to.after(motion)],
                    false => [to.after(motion), from.after(motion)],
                };
                let is_level = |[[u0, v0], [u1, v1]]: Ends| u0 == u1 || v0 == v1;
                let level = |[[u0, v0], [u1, _]]: Ends| product(u0 - u1, v0);
                let slanted = |[[u0, v0], [u1, v1]]: Ends| {
                    product(u0.wrapping_mul(v1 | 1), (u1 ^ v0).rotate_left(17))
                };
                // Distances such as 5 and 5 + 6e-17 are the same from only one side of the box.
                if !is_level(ends(0)) && !is_level(ends(2)) {
                    add(&mut sums, ends, slanted);
                } else {
                    add(
                        &mut sums,
                        ends,
                        |own| if is_level(own) { level(own) } else { slanted(own) },
                    );
                }
                last = next;
            }
        }
        sums
    }
}

/// Adds the `term` of one side to the sum of each motion of squares.
#[inline(always)]
fn add(sums: &mut [Digest], ends: impl Fn(usize) -> Ends, term: impl Fn(Ends) -> Digest) {
    // Spelt out, so that each motion finds its axes without a table.
    let terms = [ends(0), ends(1), ends(2), ends(3), ends(4), ends(5), ends(6), ends(7)];
    sums.iter_mut().zip(terms).for_each(|(sum, own)| *sum = sum.wrapping_add(term(own)));
}

#[inline]
fn distances(point: Point, bounds: Bounds, is_whole: bool) -> [f64; 4] {
    let (min, max) = (bounds.min(), bounds.max());
    let less = |a: f64, b: f64| if is_whole { a - b } else { sum([a, -b]) };
    [less(point.x, min.x), less(point.y, min.y), less(max.x, point.x), less(max.y, point.y)]
}
