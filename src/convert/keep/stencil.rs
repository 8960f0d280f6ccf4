//! Which cells of the source can miss a pixel, from a table in place of 25 trials.

use glam::{DVec2, IVec2};

use super::slant::Slant;

/// Entries a cell. With [`ENTRIES`], they reach past 2√2 each way.
const FINE: f64 = 10.0;
const ENTRIES: usize = 64;

/// The 5×5 cells around one, by where the turn takes them. A set of them has a byte for each row.
pub(super) struct Stencil {
    /// For each axis and entry, the cells that lie in earlier entries.
    before: [[u64; ENTRIES]; 2],
}

impl Stencil {
    pub(super) fn new(slant: &Slant) -> Self {
        let mut before = [[0; ENTRIES]; 2];
        for y in 0..5 {
            for x in 0..5 {
                let image = slant.direction(IVec2::new(x - 2, y - 2).as_dvec2());
                for axis in 0..2 {
                    before[axis][entry(image[axis]) + 1] |= 1 << (8 * y + x);
                }
            }
        }
        for sets in &mut before {
            (1..ENTRIES).for_each(|index| sets[index] |= sets[index - 1]);
        }
        Self { before }
    }

    /// All the cells whose image lies from `min` to `max`, counted from the middle one's, and
    /// perhaps some that lie just beyond.
    #[inline]
    pub(super) fn within(&self, min: DVec2, max: DVec2) -> u64 {
        const SLACK: f64 = 1e-6;
        let on = |axis: usize| {
            let before = &self.before[axis];
            before[entry(max[axis] + SLACK) + 1] & !before[entry(min[axis] - SLACK)]
        };
        on(0) & on(1)
    }
}

#[inline]
fn entry(place: f64) -> usize {
    ((place * FINE + (ENTRIES / 2) as f64) as i32).clamp(0, ENTRIES as i32 - 2) as usize
}
