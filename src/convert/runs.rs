//! Cells as stretches of rows.

use crate::geometry::Topology;
use crate::geometry::union_find::root;
use crate::grid::Cell;

/// The cells of row `y` from `start` up to but not including `end`.
///
/// Lists of runs are sorted by row and then by column, and no two runs of a row touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(super) y: i64,
    pub(super) start: i64,
    pub(super) end: i64,
}

/// The runs of sorted cells.
pub(super) fn runs_of(cells: &[Cell]) -> impl Iterator<Item = Run> {
    let stretches = cells.chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x);
    stretches.map(|run| Run { y: run[0].y, start: run[0].x, end: run[0].x + run.len() as i64 })
}

pub(crate) fn expand(runs: &[Run]) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(runs.iter().map(|run| (run.end - run.start) as usize).sum());
    for run in runs {
        cells.extend((run.start..run.end).map(|x| Cell::new(x, run.y)));
    }
    cells
}

/// The parts and holes that the outline of the runs would have, without tracing it.
///
/// Runs that share an edge make a part. Each contact that closes a loop within a part, by an edge
/// or by a corner, makes a hole.
pub(crate) fn topology(runs: &[Run]) -> Topology {
    let mut parents: Vec<u32> = (0..runs.len() as u32).collect();
    let mut topology = Topology { parts: runs.len(), holes: 0 };
    for by_corner in [false, true] {
        let mut first = 0;
        for (index, run) in runs.iter().enumerate() {
            while (runs[first].y + 1, runs[first].end) < (run.y, run.start) {
                first += 1;
            }
            let above = runs[first..]
                .iter()
                .take_while(|other| other.y + 1 == run.y && other.start <= run.end);
            for (other, other_index) in above.zip(first..) {
                if by_corner != (other.end == run.start || other.start == run.end) {
                    continue;
                }
                let [own, others] = [index, other_index].map(|each| root(&mut parents, each));
                if own == others {
                    topology.holes += 1;
                } else if !by_corner {
                    parents[own.max(others)] = own.min(others) as u32;
                    topology.parts -= 1;
                }
            }
        }
    }
    topology
}
