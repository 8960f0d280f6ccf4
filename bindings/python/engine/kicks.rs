use polyturn::{Board, Placement, RotationSystem};
use pyo3::prelude::*;

use crate::board::with_board;
use crate::convert::{Outcome, text};

#[pyclass(frozen, module = "polyturn._engine")]
pub struct System(RotationSystem);

/// `at`, `state` and `floor_kicks`. Within 32 bits, no sum of coordinates can overflow.
type Plain = ([i32; 2], String, u32);

fn placement((at, state, floor_kicks): Plain) -> Outcome<Placement> {
    let mut placement = Placement::new(at, state.parse()?);
    placement.floor_kicks = floor_kicks;
    Ok(placement)
}

#[pymethods]
impl System {
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        RotationSystem::builtin_names().collect()
    }

    #[staticmethod]
    fn builtin(name: &str, y_axis: &str) -> Outcome<Self> {
        Ok(Self(RotationSystem::builtin(name)?.with_y_axis(y_axis.parse()?)))
    }

    #[staticmethod]
    fn read(input: &[u8], y_axis: &str) -> Outcome<Self> {
        Ok(Self(RotationSystem::read(input)?.with_y_axis(y_axis.parse()?)))
    }

    /// Its name, the names of its pieces, and its warnings.
    fn about(&self) -> (&str, Vec<&str>, String) {
        let pieces = self.0.pieces().iter().map(|piece| piece.name()).collect();
        (self.0.name(), pieces, text(&self.0.warnings()))
    }

    fn cells(&self, piece: &str, at: Plain) -> Outcome<Vec<(i64, i64)>> {
        Ok(self.0.piece(piece)?.cells(placement(at)?).map(Into::into).collect())
    }

    /// The kick, or without `spin` whether the piece fits.
    fn attempt(
        &self,
        piece: &str,
        from: Plain,
        spin: Option<&str>,
        board: &Bound<'_, PyAny>,
    ) -> Outcome<String> {
        let (piece, from) = (self.0.piece(piece)?, placement(from)?);
        let spin = spin.map(str::parse).transpose()?;
        with_board(board, Board::is_blocked, |blocked| match spin {
            Some(spin) => text(&piece.turn(from, spin, blocked)),
            None => text(&piece.fits(from, blocked)),
        })
    }
}
