//! Which runs of cells hang together.

use crate::geometry::Topology;
use crate::geometry::union_find::root;
use crate::grid::Run;

/// The parts and holes that the outline of the runs would have, without tracing it.
///
/// Runs that share an edge make a part. Each contact that closes a loop within a part, by an edge
/// or by a corner, makes a hole.
pub(crate) fn topology(runs: &[Run]) -> Topology {
    parts(runs).0
}

/// The same, and for each run the first run of its part.
pub(super) fn parts(runs: &[Run]) -> (Topology, Vec<u32>) {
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
    (0..runs.len()).for_each(|index| parents[index] = root(&mut parents, index) as u32);
    (topology, parents)
}
