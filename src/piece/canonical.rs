//! A piece with its position, winding and order of corners taken away, for comparing.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use approx::abs_diff_eq;
use compact_str::CompactString;
use glam::DVec2;

use super::digest::mix;
use super::model::Piece;
use crate::error::Result;
use crate::geometry::{Shape, side};
use crate::grid::{Cell, CellMap, CellStore, LatticeMap, Tiles};
use crate::math::{Bounds, Isometry, Point, Step, YAxis};

/// What a comparison takes in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    /// Compare outlines, even of pieces that are made of cells.
    pub(super) outlines: bool,
    /// Compare values and anchors too.
    pub(super) details: bool,
    /// Allow for rounding in the corners.
    pub(super) approximate: bool,
}

/// A piece as seen, with y down, moved so that it starts at (0, 0).
#[derive(Debug, Default)]
pub(super) struct CanonicalPiece {
    /// Whole straight sides with the filled side always the same, in order of [`rank`].
    sides: Vec<[DVec2; 2]>,
    cells: CellStore,
    /// With all else that turns with the piece, in order of name.
    anchors: Vec<(CompactString, DVec2)>,
    /// The longer side of its box.
    size: f64,
    /// How far rounding may have moved a point.
    rounding: f64,
    /// The same for corners: zero when they are exact.
    tolerance: f64,
}

impl CanonicalPiece {
    /// `piece` as it lies.
    pub(super) fn of(piece: &Piece, comparison: Comparison) -> Result<Self> {
        Self::turned(piece, 0, false, comparison)
    }

    /// `piece` after an optional flip and so many of its lattice's smallest turns clockwise.
    pub(super) fn turned(
        piece: &Piece,
        steps: usize,
        flip: bool,
        comparison: Comparison,
    ) -> Result<Self> {
        // Negating y is a flip and a half turn.
        let (lattice, up) = (piece.lattice(), piece.y_axis() == YAxis::Up);
        let (angle, seen_steps) =
            (lattice.angle(steps), steps + usize::from(up) * lattice.turns() / 2);
        let view =
            Isometry::new(lattice.angle(seen_steps), flip != up, YAxis::Down, Point::default());
        let Some(bounds) = piece.bounds() else { return Ok(Self::default()) };
        let lattice_cells = piece.own_tiles().filter(|_| !lattice.is_square()).map(|tiles| {
            let first = tiles.cells.iter().next().unwrap_or_default();
            let map = LatticeMap::turn(
                lattice,
                seen_steps,
                flip != up,
                YAxis::Down,
                lattice.pivot(first),
            );
            // The fine grid is the same for all numberings of one lattice.
            let place = |cell| map.fine(lattice.fine(cell));
            let least = tiles.cells.iter().map(place).min().unwrap_or_default();
            let least = lattice.pivot(lattice.cell(least));
            let cells = tiles.cells.rearranged(|cell| place(cell) - least);
            let [pivot, moved] = [lattice.pivot(first), least - lattice.pivot(first)]
                .map(|fine| lattice.point(fine, piece.cell_size()));
            (cells, view.direction(pivot).plus(moved))
        });
        let seen =
            Bounds::around([bounds.min(), bounds.max()].map(|corner| view.direction(corner)));
        let start = lattice_cells.as_ref().map_or(seen.unwrap_or(bounds).min(), |own| own.1);
        let place = |point: Point| view.direction(point).minus(start).vector();

        let magnitude = bounds.magnitude().max(piece.origin().magnitude());
        let size = bounds.width().max(bounds.height());
        let rounding = 1e-9 * size + 1e-14 * magnitude;
        let mut canonical = Self {
            size,
            rounding,
            tolerance: if comparison.approximate { rounding } else { 0.0 },
            ..Self::default()
        };
        if comparison.outlines {
            canonical.sides = sides(&*piece.outline()?, place, view.flips(), canonical.tolerance);
        }
        let wanted =
            |tiles: &&Tiles| !comparison.outlines || (comparison.details && tiles.has_values());
        if let Some(tiles) = piece.tiles.as_deref().filter(wanted) {
            let mut cells = lattice_cells.map(|own| own.0).unwrap_or_else(|| {
                let mut cells = tiles.cells.mapped(&CellMap::new(&view, Step::ONE));
                cells.shift(
                    cells.frame().map_or(Cell::default(), |frame| Cell::default() - frame.min),
                );
                cells
            });
            cells.set_palette(
                tiles
                    .meanings()
                    .map(|meaning| meaning.filter(|_| comparison.details).cloned())
                    .collect(),
            );
            if comparison.details && piece.settings.has_roles() {
                piece.turn_values(&mut cells, &piece.motion(angle, flip), &mut Vec::new())?;
            }
            canonical.cells = cells;
        }
        if comparison.details {
            canonical.anchors =
                piece.anchors.iter().map(|(name, point)| (name.clone(), place(*point))).collect();
            let parts = piece.traits(angle, flip)?.into_iter();
            canonical
                .anchors
                .extend(parts.map(|(text, point)| (text, point.map_or(DVec2::ZERO, place))));
            canonical
                .anchors
                .sort_by(|a, b| a.0.cmp(&b.0).then(a.1.dot(SKEW).total_cmp(&b.1.dot(SKEW))));
        }
        Ok(canonical)
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        let (tolerance, rounding) =
            (self.tolerance.max(other.tolerance), self.rounding.max(other.rounding));
        let has_twin = |side: &[DVec2; 2]| {
            let first =
                other.sides.partition_point(|twin| rank(twin) < rank(side) - 8.0 * tolerance);
            let near = other.sides[first..]
                .iter()
                .take_while(|twin| rank(twin) <= rank(side) + 8.0 * tolerance);
            near.into_iter().any(|twin| {
                side.iter().zip(twin).all(|(own, twin)| own.abs_diff_eq(*twin, tolerance))
            })
        };
        let same_anchor = |(a, b): (&(CompactString, DVec2), &(CompactString, DVec2))| {
            a.0 == b.0 && a.1.abs_diff_eq(b.1, rounding + 1e-14 * a.1.abs().max_element())
        };
        (self.sides.len(), self.anchors.len()) == (other.sides.len(), other.anchors.len())
            && self.anchors.iter().zip(&other.anchors).all(same_anchor)
            && self.cells == other.cells
            && self.sides.iter().all(has_twin)
    }

    /// A summary that is cheap to keep.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        let slope = |side: &[DVec2; 2]| (side[1] - side[0]).dot(SKEW).abs();
        let anchors: f64 = self.anchors.iter().map(|anchor| anchor.1.dot(SKEW)).sum();
        let sum =
            anchors + if self.tolerance > 0.0 { self.sides.iter().map(slope).sum() } else { 0.0 };
        let points = (self.anchors.len() + self.sides.len()) as f64;
        // That sum is the same for every turn of a round shape. A fine zigzag over the sides is not.
        let period = self.size / 1000.0;
        let zigzag =
            |side: &[DVec2; 2]| (rank(side) / period - libm::round(rank(side) / period)).abs();
        let sides = self.sides.iter().filter(|_| self.tolerance > 0.0);
        Fingerprint {
            hash: self.digest(),
            sums: [sum, sides.map(zigzag).sum::<f64>() * period],
            slack: 32.0 * points * (self.rounding + 1e-14 * sum.abs()),
        }
    }

    pub(super) fn side_count(&self) -> usize {
        self.sides.len()
    }

    /// A hash of all that two matching pieces have bit for bit in common.
    pub(super) fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.sides.len().hash(&mut hasher);
        for [from, to] in self.sides.iter().filter(|_| self.tolerance == 0.0) {
            u64::hash_slice(&[from.x, from.y, to.x, to.y].map(f64::to_bits), &mut hasher);
        }
        let values: Vec<u64> = self
            .cells
            .palette()
            .iter()
            .map(|value| BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
            .collect();
        let cell_hash = |(cell, index): (Cell, u32)| {
            mix(mix(values[index as usize] ^ cell.x as u64) ^ cell.y as u64)
        };
        self.cells.entries().map(cell_hash).fold(hasher.finish(), u64::wrapping_add)
    }
}

/// Pieces that match have fingerprints that [`may_match`](Self::may_match).
#[derive(Clone, Copy, Debug)]
pub(super) struct Fingerprint {
    hash: u64,
    /// They change with the direction that the piece faces, and little with rounding.
    sums: [f64; 2],
    slack: f64,
}

impl Fingerprint {
    pub(super) fn may_match(&self, other: &Self) -> bool {
        self.hash == other.hash
            && abs_diff_eq!(self.sums[..], other.sums[..], epsilon = self.slack.max(other.slack))
    }
}

/// A direction along which the corners of real shapes do not line up.
const SKEW: DVec2 = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

/// Orders sides so that rounding moves a side only a little way in the order.
fn rank(side: &[DVec2; 2]) -> f64 {
    (side[0] + side[1] * 0.5).dot(SKEW)
}

fn sides(
    shape: &Shape,
    place: impl Fn(Point) -> DVec2,
    mirrored: bool,
    tolerance: f64,
) -> Vec<[DVec2; 2]> {
    let mut sides = Vec::with_capacity(shape.corners().len());
    for (ring, fills_left) in shape.rings() {
        let is_corner = |&index: &usize| {
            let [before, at, after] =
                [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
            if tolerance == 0.0 {
                return side(before, at, after).is_ne();
            }
            let (arriving, leaving) = (at.vector() - before.vector(), after.vector() - at.vector());
            arriving.dot(leaving) < 0.0
                || arriving.perp_dot(leaving).abs() > tolerance * (arriving + leaving).length()
        };
        let corners: Vec<DVec2> =
            (0..ring.len()).filter(is_corner).map(|index| place(ring[index])).collect();
        // A curve drawn more finely than the tolerance has no corners, and must still be compared.
        let corners = if corners.len() < 3 {
            ring.iter().map(|&point| place(point)).collect()
        } else {
            corners
        };
        let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.extend(
            pairs.map(|(&from, &to)| if fills_left == mirrored { [to, from] } else { [from, to] }),
        );
    }
    let key = |side: &[DVec2; 2]| [rank(side), side[0].x, side[0].y, side[1].x, side[1].y];
    sides.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
    sides
}
