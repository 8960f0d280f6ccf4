//! The cover of cells that are too ragged to trace. Each run is turned as a rectangle of its own.

use super::cover::{Cover, Covered, cover};
use super::runs::parts;
use crate::error::Result;
use crate::geometry::{Shape, Topology};
use crate::grid::{CellStore, Run, too_many_cells};
use crate::limits;
use crate::math::{Isometry, Step};

/// So many rectangles are covered at a time.
const BATCH: usize = 4096;

/// What [`cover`] gives for the outline of `cells`, and the topology of that outline.
pub(crate) fn cover_cells(
    cells: &CellStore,
    turn: &Isometry,
    size: Step,
    rule: Cover,
) -> Result<(Covered, Topology)> {
    let source: Vec<Run> = cells.runs().collect();
    let (topology, part_of) = parts(&source);
    let (mut runs, mut is_kept, mut merge_at) = (Vec::new(), vec![false; source.len()], BATCH);
    for (batch, part_of) in source.chunks(BATCH).zip(part_of.chunks(BATCH)) {
        let rectangles = batch.iter().map(|run| [[run.start, run.y], [run.end, run.y + 1]]);
        let covered = cover(&Shape::of_each_rectangle(rectangles, size), turn, size, rule)?;
        part_of
            .iter()
            .zip(covered.is_lost)
            .for_each(|(&part, is_lost)| is_kept[part as usize] |= !is_lost);
        runs.extend(covered.runs);
        if runs.len() > merge_at {
            merge(&mut runs)?;
            merge_at = 2 * runs.len();
        }
    }
    merge(&mut runs)?;
    let firsts = (0..source.len()).filter(|&index| part_of[index] as usize == index);
    Ok((Covered { runs, is_lost: firsts.map(|first| !is_kept[first]).collect() }, topology))
}

/// Sorts `runs`, and joins those that touch.
fn merge(runs: &mut Vec<Run>) -> Result<()> {
    runs.sort_unstable();
    runs.dedup_by(|next, last| {
        let touches = next.y == last.y && next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    if runs.iter().map(Run::len).sum::<usize>() > limits::CELLS {
        Err(too_many_cells("the cover"))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::convert::trace;
    use crate::grid::Cells;
    use crate::math::{Angle, Point, YAxis};

    proptest! {
        #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn rectangles_cover_what_their_outline_does(
            cells in proptest::collection::btree_set((0..7, 0..7), 1..40), steps in 0..48, is_any: bool, flip: bool,
        ) {
            let cells = CellStore::List(Cells::new(cells).unwrap());
            let turn = Isometry::new(Angle::cw(7.5 * f64::from(steps)).unwrap(), flip, YAxis::Down, Point::new(1.5, 1.0));
            let (rule, outline) = (if is_any { Cover::Any } else { Cover::Center }, trace(&cells, Step::ONE).unwrap());
            let facts = |covered: Covered| (covered.runs, covered.is_lost.iter().filter(|&&lost| lost).count());
            let (covered, topology) = cover_cells(&cells, &turn, Step::ONE, rule).unwrap();
            prop_assert_eq!(facts(covered), facts(cover(&outline, &turn, Step::ONE, rule).unwrap()));
            prop_assert_eq!(topology, outline.topology());
        }
    }
}
