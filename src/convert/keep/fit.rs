//! How well a picture fits the exact turn, and the flips that make it fit better.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};

use super::regions::{AROUND, Regions, distance_squared, is_part, pixel_at};
use super::slant::Slant;

/// How far a centre may lie from the area that it belongs to, in cells.
const FURTHEST: f64 = 1.5;

/// From how many cells away its own region draws a pixel back.
const PULL: f64 = 6.0;

/// Distances of source centres are not told apart beyond this many cells.
const REACH: f64 = 2.0;

/// Added to the cost of a distance past [`FURTHEST`]. No sum of nearer ones comes close to it.
pub(super) const TOO_FAR: i64 = 1 << 24;

pub(super) struct Fit<'a> {
    pub(super) source: &'a Regions,
    slant: &'a Slant,
    /// Pixels a cell.
    scale: f64,
}

impl<'a> Fit<'a> {
    pub(super) fn new(source: &'a Regions, slant: &'a Slant, scale: f64) -> Self {
        Self { source, slant, scale }
    }

    /// Flips pixels for as long as that lowers the cost.
    pub(super) fn improve(&self, pixels: &mut Regions) {
        let mut todo = Vec::new();
        for first in pixels.positions() {
            todo.push(first);
            while let Some(pixel) = todo.pop() {
                let Some(label) = pixels.flipped(pixel) else { continue };
                if self.source.at(pixel_at(self.centre(pixel))) == pixels.at(pixel) {
                    continue;
                }
                let gain = -self.stray_change(pixels, pixel, label);
                if gain > 0 && (is_part(label) || gain > self.miss(pixels, pixel)) {
                    pixels.set(pixel, label);
                    todo.extend(AROUND.map(|step| pixel + step));
                }
            }
        }
    }

    /// Moves pixels to a neighbouring place for as long as that lowers the cost. A corner of a thin
    /// wall can only move so: its new place must be filled before the old one can be emptied.
    pub(super) fn slide(&self, pixels: &mut Regions) {
        let mut todo = Vec::new();
        for first in pixels.positions() {
            todo.push(first);
            while let Some(to) = todo.pop() {
                let empty = pixels.at(to);
                let Some(part) = pixels.flipped(to).filter(|&label| is_part(label)) else {
                    continue;
                };
                let cost = self.stray_change(pixels, to, part);
                pixels.set(to, part);
                let beside =
                    AROUND.iter().map(|&step| to + step).filter(|&from| pixels.at(from) == part);
                let moves = beside.filter_map(|from| {
                    let label = pixels.flipped(from)?;
                    let gain = -cost - self.stray_change(pixels, from, label);
                    (gain > 0 && self.miss(pixels, from) < TOO_FAR).then_some((gain, from, label))
                });
                match moves.max_by_key(|each| each.0) {
                    Some((_, from, label)) => {
                        pixels.set(from, label);
                        todo.extend(AROUND.iter().flat_map(|&step| [to + step, from + step]));
                    }
                    None => pixels.set(to, empty),
                }
            }
        }
    }

    /// Wears down each part that its neighbours have pushed too far, and lets it grow again where
    /// there is room. The outermost of many stripes then gets shorter, and stays near.
    pub(super) fn withdraw(&self, pixels: &mut Regions) {
        let far = pixels.filled().filter(|&pixel| is_far(self.source, self.centre(pixel)));
        let parts: BTreeSet<u32> = far.map(|pixel| pixels.at(pixel)).collect();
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
        if !parts.is_empty() {
            self.improve(pixels);
        }
    }

    /// The label that `pixel` can flip to, and what that would add to the cost.
    pub(super) fn flip(&self, pixels: &Regions, pixel: IVec2) -> Option<(u32, i64)> {
        let label = pixels.flipped(pixel)?;
        let miss =
            if is_part(label) { -self.miss(pixels, pixel) } else { self.miss(pixels, pixel) };
        Some((label, self.stray_change(pixels, pixel, label) + miss))
    }

    /// Whether a centre of the result or of the source is too far from the other's area.
    pub(super) fn has_drifted(&self, pixels: &Regions) -> bool {
        pixels.filled().any(|pixel| is_far(self.source, self.centre(pixel)))
            || self.source.filled().any(|cell| is_far(pixels, self.image(cell)))
    }

    /// The centre of `pixel` in the source.
    #[inline]
    fn centre(&self, pixel: IVec2) -> DVec2 {
        self.slant.back((pixel.as_dvec2() + 0.5) / self.scale)
    }

    /// The centre of the source's `cell` in the picture.
    #[inline]
    fn image(&self, cell: IVec2) -> DVec2 {
        self.slant.forward(cell.as_dvec2() + 0.5) * self.scale
    }

    /// A pixel costs more the further it lies from the exact region of its label.
    fn stray_change(&self, pixels: &Regions, pixel: IVec2, label: u32) -> i64 {
        let centre = self.centre(pixel);
        let stray = |label| {
            let nearest = self.source.nearest(centre, PULL, |cell| self.source.at(cell) == label);
            let distance = nearest.map_or(PULL, |nearest| nearest.1);
            let drifts = is_part(label) && distance > FURTHEST && is_far(self.source, centre);
            cost(distance) + if drifts { TOO_FAR } else { 0 }
        };
        stray(label) - stray(pixels.at(pixel))
    }

    /// What it costs that source centres are further from the picture without `pixel` than with
    /// it. Otherwise an arm that has no room in its own place would be worn away from its tip.
    fn miss(&self, pixels: &Regions, pixel: IVec2) -> i64 {
        let is_other = |each: IVec2| each != pixel && is_part(pixels.at(each));
        let (home, reach) = (pixel_at(self.centre(pixel)), REACH * self.scale);
        let mut sum = 0;
        for cell in (-2..=2).flat_map(|y| (-2..=2).map(move |x| home + IVec2::new(x, y))) {
            if !is_part(self.source.at(cell)) {
                continue;
            }
            let centre = self.image(cell);
            let without = pixels.nearest(centre, reach, is_other).map_or(reach, |each| each.1);
            if without > 0.0 {
                let with = distance_squared(centre, pixel).sqrt().min(without);
                let (with, without) = (with / self.scale, without / self.scale);
                // Twice, so that mending a pixel that is too far never pays for it.
                let drift = if without > FURTHEST.max(with) { 2 * TOO_FAR } else { 0 };
                sum += cost(without) - cost(with) + drift;
            }
        }
        sum
    }
}

/// Whether `point` is further than [`FURTHEST`] from every part.
fn is_far(regions: &Regions, point: DVec2) -> bool {
    regions.nearest(point, FURTHEST + 1e-9, |each| is_part(regions.at(each))).is_none()
}

fn cost(distance: f64) -> i64 {
    ((distance + 2.0 * distance * distance) * 4096.0) as i64
}
