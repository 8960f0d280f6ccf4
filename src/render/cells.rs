//! Where the cells of a piece are drawn, and what they hold.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::grid::{Cell, CellShape};
use crate::math::Point;
use crate::piece::Piece;

/// The values of more cells than this are left out.
const MOST_CELLS: usize = 4096;

/// `point` with y running down.
pub(super) fn seen(piece: &Piece, point: Point) -> DVec2 {
    DVec2::new(point.x, point.y * piece.y_axis().downward() as f64)
}

pub(super) fn centre(piece: &Piece, cell: Cell) -> DVec2 {
    seen(piece, piece.lattice().point(piece.lattice().fine(cell), piece.cell_size()))
}

fn corners(piece: &Piece, cell: Cell) -> Vec<DVec2> {
    let lattice = piece.lattice();
    lattice
        .fine_corners(cell)
        .map(|corner| seen(piece, lattice.point(corner, piece.cell_size())))
        .collect()
}

/// Hexagons or triangles.
#[derive(Clone, Debug)]
pub(super) struct Tiling {
    pub(super) shape: CellShape,
    /// The units of the lattice's fine grid.
    pub(super) units: DVec2,
    /// Of the filled cells, unless there are too many.
    pub(super) centres: Vec<DVec2>,
    /// The cells in and around the piece, filled or not.
    pub(super) grid: Vec<Vec<DVec2>>,
}

pub(super) fn tiling(piece: &Piece) -> Option<Tiling> {
    const MARGIN: i64 = 8;
    let (lattice, cells) =
        (piece.lattice(), &piece.own_tiles().filter(|_| !piece.lattice().is_square())?.cells);
    let (frame, first) = (cells.frame()?, cells.iter().next()?);
    let is_small = frame.cell_count() <= MOST_CELLS as u64 / 4;
    let rows = (frame.min.y - MARGIN..=frame.max.y + MARGIN).take_while(|_| is_small);
    let around = rows.flat_map(|y| {
        (frame.min.x - 2 * MARGIN..=frame.max.x + 2 * MARGIN).map(move |x| Cell::new(x, y))
    });
    let is_cell =
        |cell: &Cell| !lattice.is_doubled() || (cell.x + cell.y - first.x - first.y) & 1 == 0;
    Some(Tiling {
        shape: lattice.shape(),
        units: DVec2::from(lattice.units()) * piece.cell_size().get(),
        centres: cells.iter().take_while(|_| is_small).map(|cell| centre(piece, cell)).collect(),
        grid: around.filter(is_cell).map(|cell| corners(piece, cell)).collect(),
    })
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
