//! A smaller picture with the same topology.
//!
//! Each end of a run wants its scaled place. But every run and gap stays at least one pixel long,
//! runs that overlap in neighbouring columns still do, and others stay apart and in order. Those
//! relations fix the topology. Where they leave no room, the picture stays larger.

use glam::IVec2;

use super::regions::{Regions, is_part};

/// Places are counted in this many parts of a pixel.
const UNIT: i64 = 256;

/// Room around the piece for later flips, with the rim.
const MARGIN: i32 = 3;

/// Where a column passes into the region `label`.
struct Edge {
    column: i32,
    label: u32,
    wanted: i64,
}

pub(super) fn shrink(pixels: &Regions, ratio: f64) -> Regions {
    shrink_and_transpose(&shrink_and_transpose(pixels, ratio), ratio)
}

fn shrink_and_transpose(pixels: &Regions, ratio: f64) -> Regions {
    let edges = edges(pixels, ratio);
    let columns = pixels.size.x as usize;
    let starts = |edge: &Edge| is_part(edge.label);
    let down = push(edges.iter().map(|edge| (edge.column, starts(edge), edge.wanted)), columns);
    let up =
        push(edges.iter().rev().map(|edge| (edge.column, !starts(edge), -edge.wanted)), columns);
    // Both obey the rules, and so their rounded mean does.
    let mean = |(down, up): (&i64, &i64)| (down - up + UNIT).div_euclid(2 * UNIT) as i32;
    let places: Vec<i32> = down.iter().zip(up.iter().rev()).map(mean).collect();

    let positions = edges
        .iter()
        .zip(&places)
        .map(|(edge, &place)| IVec2::new(place, pixels.min.x + edge.column));
    let (min, max) = positions
        .clone()
        .fold((IVec2::MAX, IVec2::MIN), |(min, max), each| (min.min(each), max.max(each)));
    let mut shrunk = Regions::new(min - MARGIN, max + 1 + MARGIN);
    let mut previous = vec![None; columns];
    for (edge, position) in edges.iter().zip(positions) {
        let end = shrunk.index(position);
        if let Some((start, label)) = previous[edge.column as usize].replace((end, edge.label)) {
            shrunk.labels[start..end].fill(label);
        }
    }
    shrunk
}

/// From the top down. At one height, runs end before others start.
fn edges(pixels: &Regions, ratio: f64) -> Vec<Edge> {
    let rows = pixels.labels.chunks(pixels.size.x as usize);
    let mut edges = Vec::new();
    for ((above, row), y) in rows.clone().zip(rows.skip(1)).zip(pixels.min.y + 1..) {
        let wanted = (f64::from(y) * ratio * UNIT as f64) as i64;
        let first = edges.len();
        let changes = above.iter().zip(row).zip(0..).filter(|((above, label), _)| above != label);
        edges.extend(changes.map(|((_, &label), column)| Edge { column, label, wanted }));
        edges[first..].sort_by_key(|edge| is_part(edge.label));
    }
    edges
}

/// The least place for each edge, as (column, whether a run starts, wanted place), that is no less
/// than it wants and obeys the rules.
fn push(edges: impl Iterator<Item = (i32, bool, i64)>, columns: usize) -> Vec<i64> {
    let (mut starts, mut ends) = (vec![i64::MIN; columns], vec![i64::MIN; columns]);
    let place = |(column, is_start, wanted): (i32, bool, i64)| {
        // The rim has no edges, so each has two neighbours.
        let (left, own, right) = (column as usize - 1, column as usize, column as usize + 1);
        if is_start {
            starts[own] = wanted.max(ends[own] + UNIT).max(ends[left]).max(ends[right]);
            starts[own]
        } else {
            ends[own] = wanted.max(starts[own].max(starts[left]).max(starts[right]) + UNIT);
            ends[own]
        }
    };
    edges.map(place).collect()
}
