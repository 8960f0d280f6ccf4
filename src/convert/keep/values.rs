//! Gives each cell of the result a value, and each patch of one value a cell.
//!
//! A patch is the cells of one value and part that touch, so each of two doors is one.

use std::cmp::Reverse;

use glam::IVec2;

use super::regions::{AROUND, Regions, distance_squared};
use super::slant::Slant;
use crate::grid::CellStore;

/// How many pixels a search for a spare one visits, round by round. Near pairs are made first, or
/// each would take the spare pixel of the next, and the last would have to cross the piece.
const SEARCHES: [usize; 6] = [9, 49, 400, 4000, 40_000, usize::MAX];

/// The palette index of each cell of `regions`, which are those of `source`, and of each pixel.
pub(super) fn assign(
    source: &CellStore,
    regions: &Regions,
    slant: &Slant,
    pixels: &Regions,
) -> [Vec<u32>; 2] {
    let (mut before, mut counts) = (vec![0; regions.labels.len()], vec![0; source.palette().len()]);
    for (cell, (_, value)) in regions.filled().zip(source.entries()) {
        before[regions.index(cell)] = value;
        counts[value as usize] += 1;
    }
    let value_at = |cell: IVec2| before[regions.index(cell)];
    let image = |cell: IVec2| slant.forward(cell.as_dvec2() + 0.5);
    let home = |cell: IVec2| nearest_of(pixels, image(cell), regions.at(cell));
    let (patches, firsts) = patches(regions, &before);

    let mut by_patch = Painted::new(pixels, firsts.len(), |pixel| {
        let cell = nearest_of(regions, slant.back(pixel.as_dvec2() + 0.5), pixels.at(pixel));
        patches[regions.index(cell)]
    });
    by_patch.find_room(firsts.iter().copied().zip(0..), home);

    // Where a part has fewer cells than patches, the last of a value comes first, even in another part.
    let first_of = |pixel: IVec2| firsts[by_patch.values[pixels.index(pixel)] as usize];
    let mut result = Painted::new(pixels, counts.len(), |pixel| value_at(first_of(pixel)));
    let all = firsts.iter().map(|&cell| (cell, value_at(cell)));
    result.find_room(all.clone(), home);
    let mut anywhere = pixels.filled();
    for (_, value) in all {
        if result.uses[value as usize] == 0 {
            let spare = anywhere.find(|&pixel| result.is_spare(pixel));
            result.push_along(spare.as_slice(), value);
        }
    }

    // Of the copies of a value that stood once, the nearest stays. The others take a common value.
    let is_common = |value: u32| counts[value as usize] > 1;
    let commonest = (0..counts.len() as u32).max_by_key(|&value| counts[value as usize]);
    if let Some(commonest) = commonest.filter(|&value| is_common(value)) {
        let is_copy = |result: &Painted, pixel: IVec2| {
            result.is_spare(pixel) && !is_common(result.values[pixels.index(pixel)])
        };
        let mut copies: Vec<IVec2> = pixels.filled().filter(|&own| is_copy(&result, own)).collect();
        copies.sort_by_key(|&own| Reverse(distance_squared(image(first_of(own)), own).to_bits()));
        for pixel in copies {
            if is_copy(&result, pixel) {
                let is_fit =
                    |cell| regions.at(cell) == pixels.at(pixel) && is_common(value_at(cell));
                let near = regions.nearest(slant.back(pixel.as_dvec2() + 0.5), 4.0, is_fit);
                result.push_along(&[pixel], near.map_or(commonest, |near| value_at(near.0)));
            }
        }
    }
    [before, result.values]
}

/// The number of each cell's patch, and the first cell of each patch.
fn patches(regions: &Regions, values: &[u32]) -> (Vec<u32>, Vec<IVec2>) {
    let (mut patches, mut firsts, mut todo) =
        (vec![u32::MAX; values.len()], Vec::new(), Vec::new());
    let kind = |cell: IVec2| (regions.at(cell), values[regions.index(cell)]);
    for first in regions.filled() {
        if patches[regions.index(first)] != u32::MAX {
            continue;
        }
        patches[regions.index(first)] = firsts.len() as u32;
        todo.push(first);
        while let Some(cell) = todo.pop() {
            for next in AROUND.map(|step| cell + step) {
                if patches[regions.index(next)] == u32::MAX && kind(next) == kind(first) {
                    patches[regions.index(next)] = firsts.len() as u32;
                    todo.push(next);
                }
            }
        }
        firsts.push(first);
    }
    (patches, firsts)
}

fn nearest_of(regions: &Regions, point: glam::DVec2, label: u32) -> IVec2 {
    let nearest = regions.nearest(point, f64::MAX, |each| regions.at(each) == label);
    nearest.expect("source and result have the same parts").0
}

struct Painted<'a> {
    pixels: &'a Regions,
    values: Vec<u32>,
    /// How many pixels have each value.
    uses: Vec<u32>,
    is_seen: Vec<bool>,
}

impl<'a> Painted<'a> {
    /// `value` gives each pixel one of `count` values.
    fn new(pixels: &'a Regions, count: usize, value: impl Fn(IVec2) -> u32) -> Self {
        let (mut values, mut uses) = (vec![0; pixels.labels.len()], vec![0; count]);
        for pixel in pixels.filled() {
            values[pixels.index(pixel)] = value(pixel);
            uses[values[pixels.index(pixel)] as usize] += 1;
        }
        Self { pixels, is_seen: vec![false; values.len()], values, uses }
    }

    /// Puts each `wanted` value that no pixel has at the `home` of its cell, if that part has room.
    fn find_room(
        &mut self,
        wanted: impl Iterator<Item = (IVec2, u32)>,
        home: impl Fn(IVec2) -> IVec2,
    ) {
        let missing = wanted.filter(|own| self.uses[own.1 as usize] == 0);
        let mut missing: Vec<_> = missing.map(|(cell, value)| (home(cell), value)).collect();
        for most in SEARCHES {
            self.is_seen.fill(false);
            missing.retain(|&(home, value)| {
                if self.uses[value as usize] == 0 {
                    let path = self.path_to_spare(home, most);
                    self.push_along(&path, value);
                }
                self.uses[value as usize] == 0
            });
        }
    }

    /// Whether another pixel has the same value.
    fn is_spare(&self, pixel: IVec2) -> bool {
        self.uses[self.values[self.pixels.index(pixel)] as usize] > 1
    }

    /// The shortest way through its part from `home` to a spare pixel among the `most` nearest, or nothing.
    fn path_to_spare(&mut self, home: IVec2, most: usize) -> Vec<IVec2> {
        let pixels = self.pixels;
        // Pixels that were searched in vain stay marked, so that a round searches them once.
        if std::mem::replace(&mut self.is_seen[pixels.index(home)], true) {
            return Vec::new();
        }
        let (mut reached, mut next) = (vec![(home, 0)], 0);
        while !self.is_spare(reached[next].0) {
            for side in [0, 2, 4, 6, 1, 3, 5, 7] {
                let pixel = reached[next].0 + AROUND[side];
                if pixels.at(pixel) == pixels.at(home) && !self.is_seen[pixels.index(pixel)] {
                    self.is_seen[pixels.index(pixel)] = true;
                    reached.push((pixel, next));
                }
            }
            next += 1;
            if next == reached.len().min(most) {
                return Vec::new();
            }
        }
        reached.iter().for_each(|&(pixel, _)| self.is_seen[pixels.index(pixel)] = false);
        let back = std::iter::successors(Some(next), |&step| (step > 0).then(|| reached[step].1));
        let mut path: Vec<IVec2> = back.map(|step| reached[step].0).collect();
        path.reverse();
        path
    }

    /// Puts `value` at the start of `path`. Each value on it moves one on, and the last drops off.
    fn push_along(&mut self, path: &[IVec2], mut value: u32) {
        self.uses[value as usize] += 1;
        for &pixel in path {
            value = std::mem::replace(&mut self.values[self.pixels.index(pixel)], value);
        }
        self.uses[value as usize] -= 1;
    }
}
