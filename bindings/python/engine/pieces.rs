use polyturn::{Board, Cell, Sheet, Turned, YAxis};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::with_board;
use crate::convert::{Outcome, options, text};

#[pyclass(frozen, eq, module = "polyturn._engine")]
#[derive(PartialEq)]
pub struct Piece(pub polyturn::Piece);

/// The piece, its angle, whether it is flipped, and its warnings if it has any.
type Plain = (Piece, f64, bool, Option<String>);

fn plain(turned: Turned) -> Plain {
    let warnings = (!turned.warnings().is_empty()).then(|| text(&turned.warnings()));
    let (degrees, is_flipped) = (turned.angle().cw_degrees(), turned.is_flipped());
    (Piece(turned.into_piece()), degrees, is_flipped, warnings)
}

#[pymethods]
impl Piece {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn turn(&self, given: &Bound<'_, PyDict>) -> Outcome<Plain> {
        let options = options(given)?;
        Ok(plain(given.py().detach(|| options.turn(&self.0))?))
    }

    fn orientations(&self, given: &Bound<'_, PyDict>) -> Outcome<Vec<Plain>> {
        let options = options(given)?;
        Ok(given.py().detach(|| options.orientations(&self.0))?.into_iter().map(plain).collect())
    }

    fn is_same(&self, py: Python<'_>, other: &Self, up_to: &str) -> Outcome<bool> {
        Ok(py.detach(|| self.0.is_same(&other.0, up_to.parse()?))?)
    }

    fn moved(&self, offset: [f64; 2]) -> Outcome<Self> {
        Ok(Self(self.0.moved(offset)?))
    }

    fn moved_by_cells(&self, offset: [i64; 2]) -> Outcome<Self> {
        Ok(Self(self.0.moved_by_cells(offset)?))
    }

    fn is_y_down(&self) -> bool {
        self.0.y_axis() == YAxis::Down
    }

    fn fits(&self, offset: [i64; 2], board: &Bound<'_, PyAny>) -> Outcome<bool> {
        let in_rows = |rows: &Board, cell: Cell| cell.y < 0 || rows.is_blocked(cell);
        Ok(with_board(board, in_rows, |blocked| self.0.fits(offset, blocked))??)
    }

    fn overlaps(&self, py: Python<'_>, other: &Self) -> bool {
        py.detach(|| self.0.overlaps(&other.0))
    }

    fn row_masks(&self, py: Python<'_>) -> Outcome<Vec<u64>> {
        Ok(py.detach(|| self.0.row_masks().map(Vec::from_iter))?)
    }

    fn view(&self, py: Python<'_>, what: &str) -> Outcome<String> {
        let piece = &self.0;
        Ok(py.detach(|| match what {
            "cells" => piece.to_cells().map(|cells| text(&cells)),
            "matrix" => piece.to_matrix().map(|(matrix, _)| text(&matrix)),
            "polygons" => piece.to_shape().map(|shape| text(&shape)),
            "triangles" => {
                piece.to_shape().map(|shape| text(&(shape.corners(), shape.triangles())))
            }
            "symmetry" => piece.symmetry().map(|own| text(&(own.order(), own.has_mirror()))),
            "area" => Ok(text(&piece.area())),
            "snaps" => Ok(text(&piece.snaps())),
            "origin" => Ok(text(&piece.origin())),
            "svg" => {
                let mut sheet = Sheet::new();
                sheet.add_turn(piece, polyturn::Angle::ZERO).map(|_| sheet.to_svg())
            }
            _ => Ok(piece.to_json()),
        })?)
    }
}
