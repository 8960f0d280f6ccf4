//! SRS turns, on the peer's own boards and on the same boards as bits.

use std::hint::black_box;

use falling_tetromino_engine::{Orientation, Piece, PieceRotator, SuperRot, Tetromino};
use polyturn::{Cell, Placement, RotationSystem, Spin, State, YAxis};

use crate::timing::{Random, compare};

type Board = Vec<([Option<u8>; 10], bool)>;

const STATES: [State; 4] = [State::Spawn, State::Right, State::Half, State::Left];

#[inline]
fn is_blocked(board: &Board, cell: Cell) -> bool {
    !(0..10).contains(&cell.x)
        || cell.y < 0
        || board.get(cell.y as usize).is_some_and(|row| row.0[cell.x as usize].is_some())
}

/// A bit for each blocked cell. Left of the board and below it, numbers wrap round to set bits.
type Rows = [u32; 32];

fn rows_of(board: &Board) -> Rows {
    std::array::from_fn(|y| {
        let is_set = |x| y > 25 || is_blocked(board, Cell::new(x, y as i64));
        (0..32).map(|x| u32::from(is_set(x)) << x).sum()
    })
}

#[inline]
fn is_set(rows: &Rows, cell: Cell) -> bool {
    rows[cell.y as usize % 32].wrapping_shr(cell.x as u32) & 1 == 1
}

pub fn run() {
    let srs = RotationSystem::builtin("srs").unwrap().with_y_axis(YAxis::Up);
    let mut random = Random(4);
    for (job, percent) in
        [("an SRS turn on an empty board", 0), ("an SRS turn on a board 35% full", 35)]
    {
        let mut row = || ([(); 10].map(|()| (random.below(100) < percent).then_some(1)), false);
        let boards: Vec<Board> = (0..16).map(|_| (0..20).map(|_| row()).collect()).collect();
        let masks: Vec<Rows> = boards.iter().map(rows_of).collect();
        let (mut ours, mut masked, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
        while ours.len() < 4096 {
            let (index, tetromino) = (random.below(16), Tetromino::VARIANTS[random.below(7)]);
            let (board, rows) = (&boards[index], &masks[index]);
            let (piece, state) = (srs.piece(&format!("{tetromino:?}")).unwrap(), random.below(4));
            let from = Placement::new(
                [random.below(12) as i64 - 2, random.below(16) as i64 - 2],
                STATES[state],
            );
            if !piece.fits(from, |cell| is_blocked(board, cell)) {
                continue;
            }
            let corner = |placement| {
                piece
                    .cells(placement)
                    .fold((99, 99), |(x, y), cell| (x.min(cell.x as isize), y.min(cell.y as isize)))
            };
            let twin = Piece {
                tetromino,
                orientation: Orientation::VARIANTS[state],
                position: corner(from),
            };
            let (spin, turns) = [(Spin::Cw, 1), (Spin::Ccw, -1)][random.below(2)];
            let kick = piece.turn(from, spin, |cell| is_blocked(board, cell));
            // The peer's table has a wrong third test for 2>R.
            if (from.state, spin) != (State::Half, Spin::Ccw) {
                let answer = SuperRot.rotate(&twin, board, turns).map(|piece| piece.position);
                assert_eq!(kick.map(|kick| corner(kick.placement)), answer);
            }
            assert_eq!(piece.turn(from, spin, |cell| is_set(rows, cell)), kick);
            ours.push((board, piece, from, spin));
            masked.push((rows, piece, from, spin));
            theirs.push((board, twin, turns));
        }
        let turn = || {
            for &(board, piece, from, spin) in black_box(&ours) {
                black_box(piece.turn(from, spin, |cell| is_blocked(board, cell)));
            }
        };
        let peer = || {
            for (board, piece, turns) in black_box(&theirs) {
                black_box(SuperRot.rotate(piece, board, *turns));
            }
        };
        compare(job, ours.len(), turn, "falling-tetromino-engine", peer);
        let turn = || {
            for &(rows, piece, from, spin) in black_box(&masked) {
                black_box(piece.turn(from, spin, |cell| is_set(rows, cell)));
            }
        };
        let job = format!("{job}, held as row bitmasks");
        compare(&job, ours.len(), turn, "falling-tetromino-engine", peer);
    }
}
