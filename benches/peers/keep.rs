//! What it costs to keep a piece whole. No other tool does, so the peer is our plain rule.

use std::hint::black_box;

use polyturn::{Angle, Cover, Matrix, Piece, PieceSet, Turn};

use crate::timing::{Random, compare};

/// Rooms along a side. The maze then has 100,352 cells of wall.
const ROOMS: usize = 223;

pub fn run() {
    let pentominoes = PieceSet::pentominoes();
    for (job, pieces) in
        [("a pentomino", pentominoes.pieces()), ("a maze of 100,000 cells", &[maze()])]
    {
        let by = |cover| {
            let turn = Turn::new(Angle::cw(37).unwrap()).with_cover(cover);
            move || pieces.iter().for_each(|piece| drop(black_box(piece.turn(turn).unwrap())))
        };
        let job = format!("{job} by 37°, `--cover keep`");
        compare(&job, pieces.len(), by(Cover::Keep), "`--cover center`", by(Cover::Center));
    }
}

/// Walls and corridors one cell wide, dug depth first.
fn maze() -> Piece {
    let side = 2 * ROOMS + 1;
    let (mut walls, mut random) = (vec![1_u8; side * side], Random(5));
    let mut path = vec![side + 1];
    while let Some(&at) = path.last() {
        walls[at] = 0;
        let (x, y) = (at % side, at / side);
        let ways = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        let inside = ways.into_iter().filter(|&(x, y)| x < side && y < side);
        let new: Vec<usize> =
            inside.map(|(x, y)| y * side + x).filter(|&to| walls[to] == 1).collect();
        if new.is_empty() {
            path.pop();
        } else {
            let to = new[random.below(new.len())];
            walls[at.midpoint(to)] = 0;
            path.push(to);
        }
    }
    Piece::from_matrix("maze", Matrix::new(side, walls).unwrap()).unwrap()
}
