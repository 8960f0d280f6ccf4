//! How well a picture fits the exact turn, and the flips that make it fit better.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};

use super::bits::{Bits, lowest, ones};
use super::fixed::Fixed;
use super::regions::{AROUND, Regions, STRETCH, distance_squared, is_part, pixel_at};
use super::slant::Slant;
use super::stencil::Stencil;

/// How far a centre may lie from the area that it belongs to, in cells.
const FURTHEST: f64 = 1.5;

/// From how many cells away its own region draws a pixel back.
const PULL: f64 = 6.0;

/// Distances of source centres are not told apart beyond this many cells.
const REACH: f64 = 2.0;

/// Added to the cost of a distance past [`FURTHEST`]. No sum of nearer ones comes close to it.
pub(super) const TOO_FAR: i64 = 1 << 24;

/// The cost of a short distance, for each cell of it.
const COST: f64 = 4096.0;

pub(super) struct Fit<'a> {
    pub(super) source: &'a Regions,
    slant: &'a Slant,
    stencil: &'a Stencil,
    /// Pixels a cell.
    scale: f64,
}

impl<'a> Fit<'a> {
    pub(super) fn new(
        source: &'a Regions,
        slant: &'a Slant,
        stencil: &'a Stencil,
        scale: f64,
    ) -> Self {
        Self { source, slant, stencil, scale }
    }

    /// Pixels that have the label which the exact turn has at their centre, and so cost nothing.
    /// It only spares work, so those that are unlikely to flip are left out.
    pub(super) fn settled(&self, pixels: &Regions) -> Bits {
        let mut settled = Bits::new(pixels.labels.len());
        let stride = Fixed::new(self.slant.stride(self.scale));
        let [top, bottom] = pixels.filled_rows();
        for y in (top - 1).max(1)..(bottom + 2).min(pixels.size.y - 1) {
            let mut x = 1;
            while x < pixels.width() - 1 {
                let first = pixels.min + IVec2::new(x as i32, y);
                let (index, all) =
                    (pixels.index(first), lowest(STRETCH.min(pixels.width() - 1 - x)));
                let likely = (pixels.flippable(index) | pixels.parts.window(index)) & all;
                if likely != 0 {
                    let start = Fixed::new(self.centre(first));
                    let bit = |along: usize| {
                        let centre = start + stride * along;
                        let is_exact =
                            self.source.at(centre.cell()) == pixels.labels[index + along];
                        u64::from(is_exact & centre.is_sure()) << along
                    };
                    settled.insert(index, ones(likely).map(bit).fold(0, |all, bit| all | bit));
                }
                x += STRETCH;
            }
        }
        settled
    }

    /// Flips pixels for as long as that lowers the cost.
    pub(super) fn improve(&self, pixels: &mut Regions, settled: &mut Bits) {
        let (mut todo, mut next) = (Vec::new(), 0);
        while let Some(first) = pixels.find(next, |at| pixels.flippable(at) & !settled.window(at)) {
            next = first + 1;
            let mut first = Some(pixels.position(first));
            while let Some(pixel) = first.take().or_else(|| todo.pop()) {
                let Some(label) = pixels.flipped(pixel) else { continue };
                let (index, exact) = (pixels.index(pixel), self.exact(pixel));
                if exact == pixels.labels[index] {
                    settled.set(index, true);
                    continue;
                }
                let miss = if is_part(label) { 0 } else { self.miss(pixels, pixel) };
                if exact == label && self.least_stray(pixel) > miss
                    || -self.stray_change(pixels, pixel, label) > miss
                {
                    pixels.set(pixel, label);
                    settled.set(index, exact == label);
                    for side in ones(!settled.around(index, pixels.width())) {
                        todo.push(pixel + AROUND[side]);
                    }
                }
            }
        }
    }

    /// Moves pixels to a neighbouring place for as long as that lowers the cost. A corner of a thin
    /// wall can only move so: its new place must be filled before the old one can be emptied.
    pub(super) fn slide(&self, pixels: &mut Regions, settled: &mut Bits) {
        let (mut todo, mut next) = (Vec::new(), 0);
        while let Some(first) = pixels.find(next, |at| vacancies(pixels, settled, at)) {
            next = first + 1;
            let mut first = Some(pixels.position(first));
            while let Some(to) = first.take().or_else(|| todo.pop()) {
                if let Some(from) = self.slide_to(pixels, settled, to) {
                    for pixel in [to, from] {
                        settled.set(pixels.index(pixel), self.exact(pixel) == pixels.at(pixel));
                    }
                    AROUND.iter().for_each(|&step| todo.extend([to + step, from + step]));
                }
            }
        }
    }

    /// Moves the neighbour that gains most to `to`, if any gains, and says where it was.
    #[inline]
    fn slide_to(&self, pixels: &mut Regions, settled: &Bits, to: IVec2) -> Option<IVec2> {
        let empty = Some(pixels.at(to)).filter(|&label| !is_part(label))?;
        let (part, index) = (pixels.flipped(to)?, pixels.index(to));
        let idle = if settled.get(index) { settled.around(index, pixels.width()) } else { 0 };
        let movable = pixels.movable_to(to) & !idle;
        if movable == 0 {
            return None;
        }
        let (cost, mut best) = (self.stray_change(pixels, to, part), None);
        pixels.set(to, part);
        for from in ones(movable).map(|side| to + AROUND[side]) {
            let Some(label) = pixels.flipped(from).filter(|_| pixels.at(from) == part) else {
                continue;
            };
            let gain = -cost - self.stray_change(pixels, from, label);
            let least = best.map_or(1, |(gain, _, _)| gain);
            if gain >= least && self.miss(pixels, from) < TOO_FAR {
                best = Some((gain, from, label));
            }
        }
        let (emptied, label) = best.map_or((to, empty), |(_, from, label)| (from, label));
        pixels.set(emptied, label);
        best.map(|_| emptied)
    }

    /// Wears down each part that its neighbours have pushed too far, and lets it grow again where
    /// there is room. The outermost of many stripes then gets shorter, and stays near.
    pub(super) fn withdraw(&self, pixels: &mut Regions) {
        let far = pixels.filled().filter(|&pixel| is_far(self.source, self.centre(pixel)));
        let parts: BTreeSet<u32> = far.map(|pixel| pixels.at(pixel)).collect();
        if parts.is_empty() {
            return;
        }
        let mut todo: Vec<IVec2> =
            pixels.filled().filter(|&pixel| parts.contains(&pixels.at(pixel))).collect();
        while let Some(pixel) = todo.pop() {
            if parts.contains(&pixels.at(pixel))
                && let Some(label) = pixels.flipped(pixel)
                && self.miss(pixels, pixel) < TOO_FAR
            {
                pixels.set(pixel, label);
                todo.extend(AROUND.map(|step| pixel + step));
            }
        }
        self.improve(pixels, &mut self.settled(pixels));
    }

    /// What it would add to the cost to flip `pixel` to `label`.
    pub(super) fn flip_cost(&self, pixels: &Regions, pixel: IVec2, label: u32) -> i64 {
        let miss = self.miss(pixels, pixel);
        self.stray_change(pixels, pixel, label) + if is_part(label) { -miss } else { miss }
    }

    /// Whether a centre of the result or of the source is too far from the other's area.
    pub(super) fn has_drifted(&self, pixels: &Regions) -> bool {
        pixels.filled().any(|pixel| is_far(self.source, self.centre(pixel)))
            || self.source.filled().any(|cell| is_far(pixels, self.image(cell)))
    }

    /// The label of the source at the centre of `pixel`.
    #[inline(always)]
    fn exact(&self, pixel: IVec2) -> u32 {
        self.source.at(pixel_at(self.centre(pixel)))
    }

    /// The centre of `pixel` in the source.
    #[inline]
    pub(super) fn centre(&self, pixel: IVec2) -> DVec2 {
        self.slant.centre(pixel, self.scale)
    }

    /// The centre of the source's `cell` in the picture.
    #[inline]
    fn image(&self, cell: IVec2) -> DVec2 {
        self.slant.forward(cell.as_dvec2() + 0.5) * self.scale
    }

    /// What it adds to the cost that `pixel` takes `label`.
    #[inline(always)]
    fn stray_change(&self, pixels: &Regions, pixel: IVec2, label: u32) -> i64 {
        let (centre, own) = (self.centre(pixel), pixels.at(pixel));
        let exact = self.source.at(pixel_at(centre));
        // One of the two nearly always costs nothing. Choosing the other takes no branch.
        let (dear, cheap, sign) = if exact == label { (own, label, -1) } else { (label, own, 1) };
        let cheap = if exact == cheap { 0 } else { self.stray(centre, cheap) };
        sign * (self.stray(centre, dear) - cheap)
    }

    /// A pixel costs more the further its `centre` lies from the exact region of its label.
    pub(super) fn stray(&self, centre: DVec2, label: u32) -> i64 {
        let distance = self.source.distance(centre, PULL, |cell| self.source.at(cell) == label);
        let distance = distance.unwrap_or(PULL);
        let drifts = distance > FURTHEST && is_part(label) && is_far(self.source, centre);
        cost(distance) + if drifts { TOO_FAR } else { 0 }
    }

    /// No label but the exact one costs less at `pixel`, since it lies outside that cell.
    #[inline]
    fn least_stray(&self, pixel: IVec2) -> i64 {
        let centre = self.centre(pixel);
        let inset = 0.5 - (centre - pixel_at(centre).as_dvec2() - 0.5).abs().max_element();
        (inset * COST) as i64 - 1
    }

    /// What it costs that source centres are further from the picture without `pixel` than with
    /// it. Otherwise an arm that has no room in its own place would be worn away from its tip.
    pub(super) fn miss(&self, pixels: &Regions, pixel: IVec2) -> i64 {
        let (home, filled) = (pixel_at(self.centre(pixel)), pixels.filled_around(pixel));
        // A filled side is at least as near as `pixel` to all that lies beyond it.
        let reach = |side: u8| REACH * f64::from(!filled >> side & 1);
        let (side, middle) = (1.0 / self.scale, self.slant.forward(home.as_dvec2() + 0.5));
        let corner = pixel.as_dvec2() * side - middle;
        let (min, max) = (
            corner - DVec2::new(reach(4), reach(6)),
            corner + side + DVec2::new(reach(0), reach(2)),
        );
        let cells = self.source.five_by_five(home) & self.stencil.within(min, max);
        let cell = |place: usize| home + IVec2::new(place as i32 % 8, place as i32 / 8) - 2;
        // Most lie under another pixel. They are sifted out without a branch.
        let if_bare = |place| {
            let over = pixel_at(self.image(cell(place)));
            u64::from((over == pixel) | !is_part(pixels.at(over))) << place
        };
        let bare = ones(cells).map(if_bare).fold(0, |all, bit| all | bit);
        ones(bare).map(|place| self.miss_of(pixels, pixel, cell(place))).sum()
    }

    /// The share of one filled `cell` of the source in [`miss`](Self::miss).
    #[inline]
    pub(super) fn miss_of(&self, pixels: &Regions, pixel: IVec2, cell: IVec2) -> i64 {
        let is_other = |each: IVec2| (each != pixel) & is_part(pixels.at(each));
        let (centre, reach) = (self.image(cell), REACH * self.scale);
        let without = pixels.distance(centre, reach, is_other).unwrap_or(reach);
        let with = distance_squared(centre, pixel).sqrt().min(without);
        let (with, without) = (with / self.scale, without / self.scale);
        // Twice, so that mending a pixel that is too far never pays for it.
        let drift = if without > FURTHEST.max(with) { 2 * TOO_FAR } else { 0 };
        cost(without) - cost(with) + drift
    }
}

/// In the stretch from `index` on, the empty pixels that a neighbour might gain by moving to. A
/// move between two settled pixels gains nothing.
#[inline(always)]
fn vacancies(pixels: &Regions, settled: &Bits, index: usize) -> u64 {
    let [filled, settled] =
        [pixels.parts.rows(index, pixels.width()), settled.rows(index, pixels.width())];
    let astray = (0..3).fold(0, |all, row| all | filled[row] & !settled[row]);
    let may_gain = !settled[1] >> 1 | astray | astray >> 1 | astray >> 2;
    pixels.flippable(index) & !filled[1] >> 1 & may_gain
}

/// Whether `point` is further than [`FURTHEST`] from every part.
#[inline]
pub(super) fn is_far(regions: &Regions, point: DVec2) -> bool {
    let home = pixel_at(point);
    // No neighbour is further than √2.
    let has_neighbour = regions.surrounds(home) && regions.filled_around(home) != 0;
    !has_neighbour
        && regions.nearest(point, FURTHEST + 1e-9, |each| is_part(regions.at(each))).is_none()
}

fn cost(distance: f64) -> i64 {
    ((distance + 2.0 * distance * distance) * COST) as i64
}
