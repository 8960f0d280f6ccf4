//! A box of pixels, each labelled with the part or hole that it belongs to.

use glam::{DVec2, IVec2};

use crate::grid::CellStore;

/// Parts have odd labels, and holes even ones.
pub(super) const OUTSIDE: u32 = 0;

pub(super) fn is_part(label: u32) -> bool {
    label & 1 == 1
}

/// Around a pixel, with the sides at even places.
pub(super) const AROUND: [IVec2; 8] = {
    let at = IVec2::new;
    [at(1, 0), at(1, 1), at(0, 1), at(-1, 1), at(-1, 0), at(-1, -1), at(0, -1), at(1, -1)]
};

/// All that lies beyond the box is outside, and so is its rim.
#[derive(Clone)]
pub(super) struct Regions {
    pub(super) min: IVec2,
    pub(super) size: IVec2,
    pub(super) labels: Vec<u32>,
}

impl Regions {
    /// An empty box from `min` up to but not including `end`.
    pub(super) fn new(min: IVec2, end: IVec2) -> Self {
        let size = end - min;
        Self { min, size, labels: vec![OUTSIDE; size.element_product() as usize] }
    }

    /// The regions of `cells`, counted from the corner of their box.
    pub(super) fn of(cells: &CellStore) -> Self {
        const EMPTY: u32 = u32::MAX - 1;
        const FILLED: u32 = u32::MAX;
        let frame = cells.frame().expect("there are cells");
        let mut regions =
            Self::new(IVec2::NEG_ONE, IVec2::from(frame.size().map(|side| side as i32)) + 1);
        regions.labels.fill(EMPTY);
        for cell in cells.iter().map(|cell| cell - frame.min) {
            regions.set(IVec2::new(cell.x as i32, cell.y as i32), FILLED);
        }
        let (mut count, mut todo) = (0, Vec::new());
        for first in regions.positions() {
            let kind = regions.at(first);
            if kind < EMPTY {
                continue;
            }
            let label = 2 * count + u32::from(is_part(kind));
            count += 1;
            regions.set(first, label);
            todo.push(first);
            while let Some(pixel) = todo.pop() {
                // Parts join by sides, and holes by corners too.
                for &step in AROUND.iter().step_by(if is_part(kind) { 2 } else { 1 }) {
                    if regions.at(pixel + step) == kind {
                        regions.set(pixel + step, label);
                        todo.push(pixel + step);
                    }
                }
            }
        }
        regions
    }

    #[inline]
    pub(super) fn holds(&self, pixel: IVec2) -> bool {
        (pixel - self.min).as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    #[inline]
    pub(super) fn index(&self, pixel: IVec2) -> usize {
        let IVec2 { x, y } = pixel - self.min;
        (y * self.size.x + x) as usize
    }

    #[inline]
    pub(super) fn at(&self, pixel: IVec2) -> u32 {
        if self.holds(pixel) { self.labels[self.index(pixel)] } else { OUTSIDE }
    }

    #[inline]
    pub(super) fn set(&mut self, pixel: IVec2, label: u32) {
        let index = self.index(pixel);
        self.labels[index] = label;
    }

    /// Row by row.
    pub(super) fn positions(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (min, end) = (self.min, self.min + self.size);
        (min.y..end.y).flat_map(move |y| (min.x..end.x).map(move |x| IVec2::new(x, y)))
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = IVec2> {
        self.positions().zip(&self.labels).filter(|each| is_part(*each.1)).map(|each| each.0)
    }

    /// The label that `pixel` would take, if it can be filled or emptied without joining, cutting,
    /// making or removing a region. That is so when Yokoi's connectivity number is 1.
    #[inline]
    pub(super) fn flipped(&self, pixel: IVec2) -> Option<u32> {
        if !(pixel - self.min - 1).as_uvec2().cmplt((self.size - 2).as_uvec2()).all() {
            return None;
        }
        let around = AROUND.map(|step| self.labels[self.index(pixel + step)]);
        let filled = around.iter().rev().fold(0_u8, |bits, &label| bits << 1 | label as u8 & 1);
        let sides = filled & 0b0101_0101;
        if (sides & !(filled.rotate_right(1) & filled.rotate_right(2))).count_ones() != 1 {
            return None;
        }
        let other = if is_part(self.at(pixel)) { !filled } else { sides };
        Some(around[other.trailing_zeros() as usize])
    }

    /// The wanted pixel whose square is nearest to `point`, and how near, if that is under `reach`.
    #[inline]
    pub(super) fn nearest(
        &self,
        point: DVec2,
        reach: f64,
        is_wanted: impl Fn(IVec2) -> bool,
    ) -> Option<(IVec2, f64)> {
        let home = pixel_at(point);
        if is_wanted(home) {
            return Some((home, 0.0));
        }
        let (mut best, mut least) = (None, reach * reach);
        let last_ring = (home - self.min).abs().max_element() + self.size.max_element();
        for ring in 1..=last_ring {
            if f64::from(ring - 1) * f64::from(ring - 1) >= least {
                break;
            }
            for along in -ring..ring {
                let step = IVec2::new(along, -ring);
                for pixel in [step, step.perp(), -step, -step.perp()].map(|step| home + step) {
                    if is_wanted(pixel) && distance_squared(point, pixel) < least {
                        (best, least) = (Some(pixel), distance_squared(point, pixel));
                    }
                }
            }
        }
        best.map(|pixel| (pixel, least.sqrt()))
    }
}

/// `floor` is a library call without SSE 4.1, and this is the inner loop.
#[inline]
pub(super) fn pixel_at(point: DVec2) -> IVec2 {
    let toward_zero = point.as_ivec2();
    toward_zero - IVec2::from(point.cmplt(toward_zero.as_dvec2()))
}

/// From `point` to the square of `pixel`.
#[inline]
pub(super) fn distance_squared(point: DVec2, pixel: IVec2) -> f64 {
    ((point - pixel.as_dvec2() - 0.5).abs() - 0.5).max(DVec2::ZERO).length_squared()
}
