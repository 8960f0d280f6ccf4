use polyturn::{Board, Cell, Placement, RotationSystem};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Outcome, parse, text};

#[wasm_bindgen]
extern "C" {
    /// The caller's board. Its method never throws.
    pub type Callback;

    #[wasm_bindgen(method, js_name = isBlocked)]
    fn is_blocked(this: &Callback, x: f64, y: f64) -> bool;
}

#[wasm_bindgen]
pub struct System(RotationSystem);

#[wasm_bindgen]
impl System {
    pub fn names() -> String {
        text(&RotationSystem::builtin_names().collect::<Vec<_>>())
    }

    pub fn builtin(name: &str, y_axis: &str) -> Outcome<Self> {
        Ok(Self(RotationSystem::builtin(name)?.with_y_axis(y_axis.parse()?)))
    }

    pub fn read(input: &[u8], y_axis: &str) -> Outcome<Self> {
        Ok(Self(RotationSystem::read(input)?.with_y_axis(y_axis.parse()?)))
    }

    /// `[name, names of pieces, warnings]`
    pub fn about(&self) -> String {
        let pieces: Vec<&str> = self.0.pieces().iter().map(|piece| piece.name()).collect();
        text(&(self.0.name(), pieces, self.0.warnings()))
    }

    pub fn cells(&self, piece: &str, placement: &str) -> Outcome {
        let placement = parse(placement, "the placement")?;
        Ok(text(&self.0.piece(piece)?.cells(placement).collect::<Vec<_>>()))
    }

    /// The kick, or without `spin` whether the piece fits. `rows` stand in for `callback`.
    pub fn attempt(
        &self,
        piece: &str,
        placement: &str,
        spin: Option<String>,
        rows: Option<String>,
        callback: &Callback,
    ) -> Outcome {
        let (piece, from): (_, Placement) =
            (self.0.piece(piece)?, parse(placement, "the placement")?);
        let rows = rows.map(|rows| parse::<Vec<String>>(&rows, "the board")).transpose()?;
        let board = rows.map(Board::from_rows).transpose()?;
        let blocked = |cell: Cell| match &board {
            Some(board) => board.is_blocked(cell),
            None => callback.is_blocked(cell.x as f64, cell.y as f64),
        };
        Ok(match spin {
            Some(spin) => text(&piece.turn(from, spin.parse()?, blocked)),
            None => text(&piece.fits(from, blocked)),
        })
    }
}
