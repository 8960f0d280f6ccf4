//! Gives each cell of the result a value, and each value a cell.

use glam::IVec2;

use super::regions::{AROUND, Regions};
use super::slant::Slant;
use crate::grid::CellStore;

/// The palette index of each cell of `regions`, which are those of `source`, and of each pixel.
pub(super) fn assign(
    source: &CellStore,
    regions: &Regions,
    slant: &Slant,
    pixels: &Regions,
) -> [Vec<u32>; 2] {
    let mut before = vec![0; regions.labels.len()];
    for (cell, (_, value)) in regions.filled().zip(source.entries()) {
        before[regions.index(cell)] = value;
    }
    let mut result = Painted {
        pixels,
        values: vec![0; pixels.labels.len()],
        uses: vec![0; source.palette().len()],
        is_seen: vec![false; pixels.labels.len()],
    };
    for pixel in pixels.filled() {
        let cell = nearest_of(regions, slant.back(pixel.as_dvec2() + 0.5), pixels.at(pixel));
        result.paint(pixel, before[regions.index(cell)]);
    }

    let mut anywhere = pixels.filled();
    for cell in regions.filled() {
        let value = before[regions.index(cell)];
        if result.uses[value as usize] > 0 {
            continue;
        }
        let home = nearest_of(pixels, slant.forward(cell.as_dvec2() + 0.5), regions.at(cell));
        let mut path = result.path_to_spare(home);
        // Its part has fewer cells than values, so the value moves to another.
        if path.is_empty() {
            path.extend(anywhere.find(|&pixel| result.is_spare(pixel)));
        }
        result.push_along(&path, value);
    }
    [before, result.values]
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

impl Painted<'_> {
    fn paint(&mut self, pixel: IVec2, value: u32) {
        self.values[self.pixels.index(pixel)] = value;
        self.uses[value as usize] += 1;
    }

    /// Whether another pixel has the same value.
    fn is_spare(&self, pixel: IVec2) -> bool {
        self.uses[self.values[self.pixels.index(pixel)] as usize] > 1
    }

    /// The shortest way through its part from `home` to a spare pixel, or nothing.
    fn path_to_spare(&mut self, home: IVec2) -> Vec<IVec2> {
        let pixels = self.pixels;
        // A part that had no spare pixel stays marked, so that it is searched once.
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
            if next == reached.len() {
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
