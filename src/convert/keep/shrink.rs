//! A smaller picture with the same topology.
//!
//! Each end of a run wants its scaled place. But every run and gap stays at least one pixel long,
//! runs that overlap in neighbouring columns still do, and others stay apart and in order. Those
//! relations fix the topology. Where they leave no room, the picture stays larger.

use glam::IVec2;

use super::bits::{lowest, ones};
use super::regions::{OUTSIDE, Regions, is_part};

/// Places are counted in this many parts of a pixel.
pub(super) const UNIT: i64 = 256;

/// Room around the piece for later flips, with the rim.
pub(super) const MARGIN: i32 = 3;

/// So many pixels are painted after each edge, whatever its run's length, since a loop of any
/// length is mispredicted. The next edge paints over the excess, and two margins hold the last's.
const BRUSH: usize = 2 * MARGIN as usize + 1;

/// Where a column passes into the region `label`.
struct Edge {
    column: u32,
    label: u32,
    wanted: i64,
    place: i64,
}

/// Buffers that one shrink leaves to the next.
#[derive(Default)]
pub(super) struct Shrinker {
    transposed: Regions,
    lists: Lists,
}

#[derive(Default)]
struct Lists {
    edges: Vec<Edge>,
    /// For each column, the place of its last end and its last start.
    fronts: Vec<[i64; 2]>,
    /// For each column, the index at which its last run starts in the result.
    runs: Vec<usize>,
}

impl Shrinker {
    pub(super) fn shrink(&mut self, pixels: &mut Regions, ratio: f64) {
        self.lists.shrink_and_transpose(pixels, ratio, &mut self.transposed);
        self.lists.shrink_and_transpose(&self.transposed, ratio, pixels);
    }
}

impl Lists {
    fn shrink_and_transpose(&mut self, pixels: &Regions, ratio: f64, shrunk: &mut Regions) {
        let Self { edges, fronts, runs } = self;
        fronts.clear();
        fronts.resize(pixels.width(), [i64::MIN; 2]);
        edges.clear();
        edges.reserve(4 * pixels.width());
        for_each_edge(pixels, ratio, |column, label, wanted| {
            let place = push(fronts, column, is_part(label), wanted);
            edges.push(Edge { column, label, wanted, place });
        });

        fronts.fill([i64::MIN; 2]);
        let (mut min, mut max) = (IVec2::MAX, IVec2::MIN);
        let position =
            |edge: &Edge| IVec2::new(edge.place as i32, pixels.min.x + edge.column as i32);
        for edge in edges.iter_mut().rev() {
            let up = push(fronts, edge.column, !is_part(edge.label), -edge.wanted);
            // Both obey the rules, and so their rounded mean does.
            edge.place = (edge.place - up + UNIT).div_euclid(2 * UNIT);
            (min, max) = (min.min(position(edge)), max.max(position(edge)));
        }

        shrunk.reset(min - MARGIN, max + 1 + MARGIN);
        runs.clear();
        runs.resize(pixels.width(), 0);
        for edge in edges.iter() {
            let end = shrunk.index(position(edge));
            let start = std::mem::replace(&mut runs[edge.column as usize], end);
            if end - start > BRUSH && shrunk.labels[start] != OUTSIDE {
                let label = shrunk.labels[start];
                shrunk.labels[start..end].fill(label);
            }
            shrunk.labels[end..end + BRUSH].fill(edge.label);
            shrunk.parts.set(end, true);
        }
        shrunk.parts.fill_runs();
    }
}

/// Gives the column, label and wanted place of each edge, from the top down. At one height, runs
/// end before others start.
#[inline]
fn for_each_edge(pixels: &Regions, ratio: f64, mut visit: impl FnMut(u32, u32, i64)) {
    let (width, [top, bottom]) = (pixels.width(), pixels.filled_rows());
    for y in top..bottom + 2 {
        let wanted = (f64::from(pixels.min.y + y) * ratio * UNIT as f64) as i64;
        let row = y as usize * width;
        for (filled, empty) in [(row - width, row), (row, row - width)] {
            let mut first = 0;
            while first < width {
                let edges =
                    pixels.parts.window(filled + first) & !pixels.parts.window(empty + first);
                for column in ones(edges & lowest(width - first)).map(|bit| first + bit) {
                    visit(column as u32, pixels.labels[row + column], wanted);
                }
                first += 64;
            }
        }
    }
}

/// The least place for the next edge of `column` that is no less than it wants and obeys the rules.
#[inline(always)]
pub(super) fn push(fronts: &mut [[i64; 2]], column: u32, is_start: bool, wanted: i64) -> i64 {
    // The rim has no edges, so each has two neighbours.
    let near = &mut fronts[column as usize - 1..][..3];
    let other = usize::from(!is_start);
    let beside = near[0][other].max(near[2][other]) + if is_start { 0 } else { UNIT };
    let place = wanted.max(near[1][other] + UNIT).max(beside);
    near[1][usize::from(is_start)] = place;
    place
}
