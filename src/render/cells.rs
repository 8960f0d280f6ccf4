//! Where the cells of a piece are drawn, and what they hold.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::grid::Cell;
use crate::math::Point;
use crate::piece::Piece;

/// The values of more cells than this are left out.
const MOST_CELLS: usize = 4096;

/// `point` with y running down.
pub(super) fn seen(piece: &Piece, point: Point) -> DVec2 {
    DVec2::new(point.x, point.y * piece.y_axis().downward() as f64)
}

pub(super) fn centre(piece: &Piece, cell: Cell) -> DVec2 {
    seen(piece, piece.cell_size().half_point([2 * cell.x + 1, 2 * cell.y + 1]))
}

fn corners(piece: &Piece, cell: Cell) -> Vec<DVec2> {
    let corner =
        |[x, y]: [i64; 2]| piece.cell_size().half_point([2 * (cell.x + x), 2 * (cell.y + y)]);
    [[0, 0], [1, 0], [1, 1], [0, 1]].map(|step| seen(piece, corner(step))).to_vec()
}

/// The cells that hold one value.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// The user's own text, or `None` for cells that have no value.
    pub(super) value: Option<String>,
    pub(super) centres: Vec<DVec2>,
    pub(super) rings: Vec<Vec<DVec2>>,
}

/// The cells by value. There are none if every value only says "filled", and `None` is too many.
pub(super) fn groups(piece: &Piece) -> Option<Vec<Group>> {
    let Some(tiles) = piece.own_tiles().filter(|tiles| tiles.has_values()) else {
        return Some(Vec::new());
    };
    if tiles.cells.len() > MOST_CELLS {
        return None;
    }
    let mut groups = BTreeMap::new();
    for (cell, index) in tiles.cells.entries() {
        let group = groups.entry(index).or_insert_with(|| Group {
            value: tiles.cells.value(index).map(|value| value.symbol().into_owned()),
            centres: Vec::new(),
            rings: Vec::new(),
        });
        group.centres.push(centre(piece, cell));
        group.rings.push(corners(piece, cell));
    }
    Some(groups.into_values().collect())
}
