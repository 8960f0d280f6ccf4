//! One attempt of `kick`, drawn test by test.

use std::ops::RangeInclusive;

use polyturn::{Board, Cell, KickPiece, Outcome, Placement, RotationSystem, Spin};

use crate::args::Attempt;
use crate::failure::{self, shown};

/// How much of the board is drawn around the piece.
const AROUND: i64 = 3;
const MOST_CELLS: i64 = 40;

pub fn explain(system: &RotationSystem, attempt: &Attempt) -> failure::Outcome<String> {
    let rows = attempt
        .board
        .as_deref()
        .unwrap_or_default()
        .trim_matches(['/', '\n'])
        .split(['/', ',', '\n']);
    let board = Board::from_rows(rows.map(|row| row.trim_end_matches('\r')))?;
    let piece = system.piece(attempt.piece.as_deref().unwrap_or_default())?;
    let mut from =
        Placement::new(attempt.at.unwrap_or_default(), attempt.state.unwrap_or_default());
    from.floor_kicks = attempt.floor_kicks.unwrap_or(0);
    let spin = attempt.turn.unwrap_or(Spin::Cw);
    let trials = piece.explain(from, spin, |cell| board.is_blocked(cell));

    let (name, to) = (shown(piece.name()), from.state.turned(spin));
    let mut text = format!(
        "{name} turns {spin} from state {} to {to} under {}\n\n",
        from.state,
        shown(system.name())
    );
    let overlap = if piece.fits(from, |cell| board.is_blocked(cell)) {
        ""
    } else {
        ", where it does not fit"
    };
    text += &format!("start at {}{overlap}\n{}", from.at, draw(&board, piece, from));
    for (index, trial) in trials.iter().enumerate() {
        let verdict = match trial.outcome {
            Outcome::Fits => "fits".to_owned(),
            Outcome::Blocked(cell) => format!("blocked by {} at {cell}", obstacle(&board, cell)),
            Outcome::Unmet(condition) => {
                format!("not tried, because \"{condition}\" does not hold")
            }
            _ => "not tried, because no floor kick is left".to_owned(),
        };
        text += &format!("\ntest {index}, move {}: {verdict}\n", trial.placement.at - from.at);
        if matches!(trial.outcome, Outcome::Fits | Outcome::Blocked(_)) {
            text += &draw(&board, piece, trial.placement);
        }
    }
    text += &match trials.last() {
        Some(last) if last.outcome == Outcome::Fits => {
            format!("\nturned by test {}: state {to} at {}\n", trials.len() - 1, last.placement.at)
        }
        Some(_) => "\nnot turned: no test fits\n".to_owned(),
        None => "\nnot turned: the system does not offer this turn\n".to_owned(),
    };
    Ok(text + "[] piece   ## block   XX collision   moves have y down\n")
}

fn obstacle(board: &Board, cell: Cell) -> &'static str {
    let [width, height] = board.size();
    match cell {
        _ if !(0..width).contains(&cell.x) => "the wall",
        _ if cell.y >= height => "the floor",
        _ => "a block",
    }
}

/// The board's part of an axis, cut to what is near the piece and grown to hold it.
fn window(
    board: RangeInclusive<i64>,
    piece: impl Iterator<Item = i64> + Clone,
    around: i64,
) -> RangeInclusive<i64> {
    let (first, last) = (piece.clone().min().unwrap_or(0), piece.max().unwrap_or(0));
    let start = (*board.start()).clamp(first - around, first);
    start..=(*board.end()).clamp(last, last + around).min(start + MOST_CELLS)
}

fn draw(board: &Board, piece: &KickPiece, placement: Placement) -> String {
    let ([width, height], cells) = (board.size(), piece.cells(placement).collect::<Vec<_>>());
    let columns = window(-1..=width, cells.iter().map(|cell| cell.x), 4 * AROUND);
    let symbol = |cell: Cell| match (cells.binary_search(&cell).is_ok(), board.is_blocked(cell)) {
        (true, true) => "XX",
        (true, false) => "[]",
        _ if cell.y > height || cell.x < -1 || cell.x > width => "  ",
        _ if cell.x == -1 => {
            if cell.y == height {
                " └"
            } else {
                " │"
            }
        }
        _ if cell.x == width => {
            if cell.y == height {
                "┘"
            } else {
                "│ "
            }
        }
        _ if cell.y == height => "──",
        (false, true) => "##",
        (false, false) => {
            if cell.y < 0 {
                "  "
            } else {
                " ."
            }
        }
    };
    let row = |y| {
        format!("  {}", columns.clone().map(|x| symbol(Cell::new(x, y))).collect::<String>())
            .trim_end()
            .to_owned()
            + "\n"
    };
    window(0..=height, cells.iter().map(|cell| cell.y), AROUND).map(row).collect()
}
