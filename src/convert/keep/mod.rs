//! Cells at a slant, with the parts, holes and nesting that they had.
//!
//! The turned piece is sampled so finely that nothing can touch or break, and then brought down to
//! one pixel a cell by steps of which none can change its topology:
//!
//! 1. `sample` draws it at three pixels a cell.
//! 2. `shrink` moves the ends of runs closer, but never past one that they meet.
//! 3. `fit` flips single pixels that join and cut nothing, toward the exact outline.
//! 4. `count` does the same toward the number of cells, and `values` hands those out.
//!
//! A picture also has a bit for each pixel, by which a step finds the few that it can change.
//! `tests` holds each step to one that tries them all.
//!
//! Distances use only +, −, ×, ÷ and √, which IEEE 754 fixes, and are compared as whole costs.

mod bits;
mod count;
mod fit;
mod fixed;
mod regions;
mod sample;
mod shrink;
mod slant;
mod stencil;
#[cfg(test)]
mod tests;
mod values;

use glam::{DVec2, IVec2};

use crate::error::{Error, Result};
use crate::fix::Fix;
use crate::grid::{Cell, CellMap, CellStore, Run};
use crate::limits;
use crate::math::{Isometry, Step};
use fit::Fit;
use regions::{Regions, is_part};
use shrink::Shrinker;
use slant::Slant;
use stencil::Stencil;

/// Pixels a cell, after each shrink. In one step, crowded runs would push each other far away.
const SCALES: [f64; 6] = [2.0, 1.5, 1.3, 1.15, 1.05, 1.0];

/// Where those leave a cell too far out, these often do not.
const FINER_SCALES: [f64; 10] = [2.4, 1.9, 1.6, 1.4, 1.27, 1.18, 1.12, 1.07, 1.03, 1.0];
const MOST_CELLS_TO_TRY_AGAIN: usize = 10_000;

/// A piece turned by the angle's rest, and the quarter turns that remain.
pub(crate) struct Kept {
    source: Regions,
    pixels: Regions,
    slant: Slant,
    quarters: CellMap,
    /// The palette index of each source cell and each pixel, if there are several.
    values: Option<[Vec<u32>; 2]>,
    /// Whether some centre is further than 1.5 cells from where it should be.
    pub(crate) has_drifted: bool,
}

/// The cells of `source`, which has some, after `turn`.
pub(crate) fn keep(source: &CellStore, turn: &Isometry, size: Step) -> Result<(CellStore, Kept)> {
    let frame = source.frame().expect("the source has cells");
    let (rest, quarter_turns) = turn.split();
    let slant = Slant::new(&rest, frame.min, size);
    let (min, max) = slant.bounds(DVec2::from(frame.size().map(|side| side as f64)));
    if (max - min).element_product() > limits::KEEP_BOX as f64 {
        let message = "its turned box is past the limit of 4,194,304 cells for keeping it whole";
        let fixes = ["center", "any"].map(|rule| Fix::new("", "--cover", rule));
        return Err(Error::limit(message).with_fixes(fixes).with_help("split the piece"));
    }

    let regions = Regions::of(source);
    let stencil = Stencil::new(&slant);
    // About an origin such as (1.5, 1), quarter turns move the cells by a further half.
    let quarters = CellMap::new(&quarter_turns, size);
    let exact = slant.seen_after(&quarter_turns, &quarters, size);
    let attempt = |scales: &[f64]| {
        let mut pixels = draw(&regions, &slant, &stencil, scales);
        count::restore(&Fit::new(&regions, &slant, &stencil, 1.0), &mut pixels);
        (Fit::new(&regions, &exact, &stencil, 1.0).has_drifted(&pixels), pixels)
    };
    let (mut has_drifted, mut pixels) = attempt(&SCALES);
    if has_drifted
        && source.len() <= MOST_CELLS_TO_TRY_AGAIN
        && let (false, again) = attempt(&FINER_SCALES)
        && again.filled().count() == source.len()
    {
        (has_drifted, pixels) = (false, again);
    }
    let values =
        (source.palette().len() > 1).then(|| values::assign(source, &regions, &slant, &pixels));
    let kept = Kept { source: regions, pixels, slant, quarters, values, has_drifted };
    Ok((kept.cells(source), kept))
}

/// Steps 1 to 3.
fn draw(source: &Regions, slant: &Slant, stencil: &Stencil, scales: &[f64]) -> Regions {
    let (mut pixels, mut scale) = (sample::sample(source, slant), sample::SCALE);
    let mut shrinker = Shrinker::default();
    for &next in scales {
        shrinker.shrink(&mut pixels, next / scale);
        let fit = Fit::new(source, slant, stencil, next);
        let mut settled = fit.settled(&pixels);
        fit.improve(&mut pixels, &mut settled);
        // Finer pictures have room to move by single flips.
        if next < 1.2 {
            fit.slide(&mut pixels, &mut settled);
            fit.improve(&mut pixels, &mut settled);
        }
        scale = next;
    }
    drop(shrinker);
    // A copy leaves behind the room that the finest picture took.
    pixels.clone()
}

impl Kept {
    fn cells(&self, source: &CellStore) -> CellStore {
        let mut runs: Vec<Run> = Vec::new();
        for Cell { x, y } in self.pixels.filled().map(|pixel| self.slant.result_cell(pixel)) {
            match runs.last_mut() {
                Some(run) if (run.y, run.end) == (y, x) => run.end += 1,
                _ => runs.push(Run { y, start: x, end: x + 1 }),
            }
        }
        let value = |cell| match &self.values {
            Some([_, values]) => values[self.pixels.index(self.slant.pixel(cell))],
            None => 0,
        };
        CellStore::from_runs(&runs, source.palette().clone(), value).mapped(&self.quarters)
    }

    /// The nearest cell of the result that is what `cell` was: with the same value, and in the same
    /// part or hole. So a door stays in its wall, and a chest in its room.
    pub(crate) fn follow(&self, cell: Cell) -> Option<Cell> {
        let from = self.slant.source_position(cell).filter(|&from| self.source.holds(from))?;
        let (label, point) = (self.source.at(from), self.slant.forward(from.as_dvec2() + 0.5));
        let is_alike = |pixel: IVec2| self.pixels.at(pixel) == label;
        let with_value =
            self.values.as_ref().filter(|_| is_part(label)).and_then(|[before, after]| {
                let value = before[self.source.index(from)];
                let has_value = |pixel| {
                    is_part(self.pixels.at(pixel)) && after[self.pixels.index(pixel)] == value
                };
                let nearest =
                    self.pixels.nearest(point, f64::MAX, |own| is_alike(own) && has_value(own));
                // A part that shrank may have passed the value to another.
                nearest.or_else(|| self.pixels.nearest(point, f64::MAX, has_value))
            });
        let (pixel, _) = with_value.or_else(|| self.pixels.nearest(point, f64::MAX, is_alike))?;
        Some(self.quarters.apply(self.slant.result_cell(pixel)))
    }
}
