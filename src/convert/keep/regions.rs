//! A box of pixels, each labelled with the part or hole that it belongs to.

use glam::{DVec2, IVec2};

use super::bits::{Bits, lowest, ones, ring};
use crate::grid::CellStore;
use crate::math::number::ROUNDER;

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

/// How many pixels have all their neighbours in three words of bits.
pub(super) const STRETCH: usize = 62;

/// All that lies beyond the box is outside, and so is its rim.
#[derive(Clone, Default)]
pub(super) struct Regions {
    pub(super) min: IVec2,
    pub(super) size: IVec2,
    pub(super) labels: Vec<u32>,
    /// Whether each label is a part's.
    pub(super) parts: Bits,
}

impl Regions {
    /// Makes it an empty box from `min` up to but not including `end`.
    pub(super) fn reset(&mut self, min: IVec2, end: IVec2) {
        (self.min, self.size) = (min, end - min);
        self.labels.clear();
        self.labels.resize(self.size.element_product() as usize, OUTSIDE);
        self.parts.reset(self.labels.len());
    }

    /// The regions of `cells`, counted from the corner of their box.
    pub(super) fn of(cells: &CellStore) -> Self {
        const EMPTY: u32 = u32::MAX - 1;
        const FILLED: u32 = u32::MAX;
        let frame = cells.frame().expect("there are cells");
        let mut regions = Self::default();
        regions.reset(IVec2::NEG_ONE, IVec2::from(frame.size().map(|side| side as i32)) + 1);
        regions.labels.fill(EMPTY);
        cells.iter().map(|cell| cell - frame.min).for_each(|cell| {
            regions.set(IVec2::new(cell.x as i32, cell.y as i32), FILLED);
        });
        // A step off one side lands on the other's rim, which is outside too.
        let width = regions.width() as isize;
        let steps = [1, width, -1, -width, width + 1, width - 1, -width - 1, 1 - width];
        let (labels, mut count, mut todo) = (&mut regions.labels[..], 0, Vec::with_capacity(32));
        for first in 0..labels.len() {
            let kind = labels[first];
            if kind < EMPTY {
                continue;
            }
            let label = 2 * count + u32::from(is_part(kind));
            count += 1;
            labels[first] = label;
            todo.push(first);
            while let Some(index) = todo.pop() {
                // Parts join by sides, and holes by corners too.
                for &step in &steps[..if is_part(kind) { 4 } else { 8 }] {
                    let next = index.wrapping_add_signed(step);
                    if labels.get(next) == Some(&kind) {
                        labels[next] = label;
                        todo.push(next);
                    }
                }
            }
        }
        regions
    }

    #[inline]
    pub(super) fn width(&self) -> usize {
        self.size.x as usize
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
    pub(super) fn position(&self, index: usize) -> IVec2 {
        let (index, width) = (index as u32, self.size.x as u32);
        self.min + IVec2::new((index % width) as i32, (index / width) as i32)
    }

    /// Whether `pixel` lies within the rim.
    #[inline]
    pub(super) fn surrounds(&self, pixel: IVec2) -> bool {
        (pixel - self.min - 1).as_uvec2().cmplt((self.size - 2).as_uvec2()).all()
    }

    /// Beyond the box it reads the rim, which takes no branch.
    #[inline(always)]
    pub(super) fn at(&self, pixel: IVec2) -> u32 {
        let x = ((pixel.x - self.min.x) as u32).min(self.size.x as u32 - 1);
        let y = ((pixel.y - self.min.y) as u32).min(self.size.y as u32 - 1);
        self.labels[(y * self.size.x as u32 + x) as usize]
    }

    #[inline]
    pub(super) fn set(&mut self, pixel: IVec2, label: u32) {
        let index = self.index(pixel);
        self.labels[index] = label;
        self.parts.set(index, is_part(label));
    }

    /// Row by row.
    pub(super) fn filled(&self) -> impl Iterator<Item = IVec2> {
        self.parts.ones().map(|index| self.position(index))
    }

    /// The first and the last row that has a filled pixel, counted from the top of the box.
    #[inline]
    pub(super) fn filled_rows(&self) -> [i32; 2] {
        self.parts.extent().map(|index| (index as u32 / self.size.x as u32) as i32)
    }

    /// Which of the pixels [`AROUND`] one within the rim are filled.
    #[inline(always)]
    pub(super) fn filled_around(&self, pixel: IVec2) -> u8 {
        self.parts.around(self.index(pixel), self.width())
    }

    /// The label that `pixel` would take, if it can be filled or emptied without joining, cutting,
    /// making or removing a region. That is so when Yokoi's connectivity number is 1.
    #[inline(always)]
    pub(super) fn flipped(&self, pixel: IVec2) -> Option<u32> {
        if !self.surrounds(pixel) {
            return None;
        }
        let filled = self.filled_around(pixel);
        let sides = filled & 0b0101_0101;
        if !(sides & !(filled.rotate_right(1) & filled.rotate_right(2))).is_power_of_two() {
            return None;
        }
        let other = if self.parts.get(self.index(pixel)) { !filled } else { sides };
        Some(self.labels[self.index(pixel + AROUND[other.trailing_zeros() as usize % 8])])
    }

    /// The same test for a stretch of pixels from `index` on. It takes those of the rim too.
    #[inline(always)]
    pub(super) fn flippable(&self, index: usize) -> u64 {
        flippable(self.parts.rows(index, self.width()))
    }

    /// Which of the pixels [`AROUND`] `pixel` could be emptied once it is filled.
    #[inline]
    pub(super) fn movable_to(&self, pixel: IVec2) -> u8 {
        let rows = |bytes: u64| [bytes, bytes >> 8, bytes >> 16];
        let filled = self.five_by_five(pixel) | 1 << (2 * 8 + 2);
        ring(rows(flippable(rows(filled)) & filled >> (8 + 1)))
    }

    /// The filled ones of the 5×5 pixels about `middle`, with a byte for each row.
    #[inline(always)]
    pub(super) fn five_by_five(&self, middle: IVec2) -> u64 {
        let corner = middle - 2;
        let (from, to) = (corner.max(self.min), (corner + 5).min(self.min + self.size));
        if from.cmpge(to).any() {
            return 0;
        }
        let (first, all) = (self.index(from), lowest((to.x - from.x) as usize));
        let row = |y| self.parts.window(first + y * self.width()) & all;
        let rows = (0..(to.y - from.y) as usize).rev().fold(0, |rows, y| rows << 8 | row(y));
        rows << (8 * (from.y - corner.y) + from.x - corner.x)
    }

    /// The stretches from `from` to the last pixel within the rim, each as its first index and a
    /// bit for each of its pixels.
    #[inline]
    pub(super) fn stretches(&self, from: usize) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (mut index, end) = (from.max(self.width() + 1), self.labels.len() - self.width() - 1);
        std::iter::from_fn(move || {
            let stretch = (index < end).then(|| (index, lowest(STRETCH.min(end - index))));
            index += STRETCH;
            stretch
        })
    }

    /// The first index from `from` on that `wanted` has a bit for in its stretch.
    #[inline(always)]
    pub(super) fn find(&self, from: usize, wanted: impl Fn(usize) -> u64) -> Option<usize> {
        self.stretches(from)
            .find_map(|(index, all)| Some(index + ones(wanted(index) & all).next()?))
    }

    /// How far [`nearest`](Self::nearest) is, for a `reach` above 1. A neighbour nearly always is,
    /// and which one is hard to predict, so all eight are measured without a branch.
    #[inline(always)]
    pub(super) fn distance(
        &self,
        point: DVec2,
        reach: f64,
        is_wanted: impl Fn(IVec2) -> bool,
    ) -> Option<f64> {
        let home = pixel_at(point);
        if is_wanted(home) {
            return Some(0.0);
        }
        let (before, after) = (gap(point, home - 1), gap(point, home + 1));
        let squares = [before * before, DVec2::ZERO, after * after];
        let mut least = u64::MAX;
        for step in AROUND {
            let square = squares[(step.x + 1) as usize].x + squares[(step.y + 1) as usize].y;
            least = least.min(square.to_bits() | u64::from(is_wanted(home + step)).wrapping_sub(1));
        }
        if least <= 1.0_f64.to_bits() {
            return Some(f64::from_bits(least).sqrt());
        }
        self.nearest(point, reach, is_wanted).map(|nearest| nearest.1)
    }

    /// The wanted pixel whose square is nearest to `point`, and how near, if that is under `reach`.
    #[inline(never)]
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

/// The test of [`Regions::flipped`] for each bit of the middle row, from its second on.
#[inline(always)]
fn flippable([above, own, below]: [u64; 3]) -> u64 {
    let (right, down, left, up) = (own >> 2, below >> 1, own, above >> 1);
    let (a, b) = (right & !(below >> 2 & down), down & !(below & left));
    let (c, d) = (left & !(above & up), up & !(above >> 2 & right));
    (a ^ b ^ c ^ d) & !(a & b | c & d)
}

/// `floor` is a library call without SSE 4.1, and this is the inner loop.
#[inline]
pub(super) fn pixel_at(point: DVec2) -> IVec2 {
    let floor = |value: f64| {
        let rounded = value + ROUNDER;
        rounded.to_bits() as i32 - i32::from(rounded - ROUNDER > value)
    };
    IVec2::new(floor(point.x), floor(point.y))
}

/// From `point` to the square of `pixel`, on each axis.
#[inline]
fn gap(point: DVec2, pixel: IVec2) -> DVec2 {
    ((point - pixel.as_dvec2() - 0.5).abs() - 0.5).max(DVec2::ZERO)
}

/// From `point` to the square of `pixel`.
#[inline]
pub(super) fn distance_squared(point: DVec2, pixel: IVec2) -> f64 {
    gap(point, pixel).length_squared()
}
