//! From hexagons or triangles to their outline.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::geometry::{Shape, too_many_corners};
use crate::grid::{Cell, CellStore, Lattice};
use crate::limits;
use crate::math::{Point, Step};

/// The outline is found on the fine grid, where it is exact, and only then scaled.
pub(crate) fn trace_lattice(cells: &CellStore, lattice: Lattice, size: Step) -> Result<Shape> {
    let mut edges: BTreeSet<[[i64; 2]; 2]> = BTreeSet::new();
    for cell in cells.iter() {
        let corners = lattice.fine_corners(cell);
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            // A neighbour is the cell turned half way round the middle of their edge.
            if cells.palette_index_at(lattice.cell(from + to - lattice.fine(cell))).is_none() {
                edges.insert([from.into(), to.into()]);
            }
        }
        if edges.len() > limits::CORNERS {
            return Err(too_many_corners());
        }
    }
    let mut loops = Vec::new();
    while let Some([first, mut at]) = edges.pop_first() {
        let mut corners = vec![first];
        while at != first {
            let next = *edges
                .range([at, [i64::MIN; 2]]..)
                .next()
                .expect("as many edges leave a corner as reach it");
            edges.remove(&next);
            corners.push(std::mem::replace(&mut at, next[1]));
        }
        loops.push(corners);
    }
    let place = |fine: Point| lattice.point(Cell::new(fine.x as i64, fine.y as i64), size);
    Ok(Shape::from_loops(&loops)?.mapped(&place)?.0)
}
