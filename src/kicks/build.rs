//! Makes a piece's states, and the cells that its conditions look at, from its shape and its table.

use std::sync::Arc;

use super::placement::State;
use super::quad::quads;
use super::rule::{Condition, Table};
use super::turning::{ConditionCells, KickPiece};
use crate::error::{Error, Result};
use crate::grid::{Cell, Cells, Form, Frame};
use crate::limits;
use crate::math::{Angle, Spin, YAxis};
use crate::piece::{Piece, Turn, safe_origins};

impl KickPiece {
    /// A piece for a board with y down, as `table` is too. `drawn` are its four states, if the file
    /// draws them.
    pub(crate) fn new(
        piece: Piece,
        drawn: Option<[&Piece; 4]>,
        table: &Table,
        floor_kicks: u32,
    ) -> Result<Self> {
        if !piece.lattice().is_square() {
            let error = Error::invalid(format!(
                "a rotation system turns squares, not {}",
                piece.lattice().noun()
            ));
            return Err(error
                .with_help("leave the lattice out; `polyturn orientations` lists the six turns"));
        }
        let (unit, origin) = (piece.cell_size(), piece.origin());
        let too_many =
            || Error::limit("a piece of a rotation system is past the limit of 4,096 cells");
        if piece.area() / (unit.get() * unit.get()) > limits::KICK_CELLS as f64 {
            return Err(too_many());
        }
        let halves = [origin.x, origin.y].map(|value| unit.count(value * 2.0));
        let half_x = halves[0].filter(|x| halves[1].is_some_and(|y| (x + y) % 2 == 0));
        if half_x.is_none() && drawn.is_none() {
            let error = Error::invalid(format!("quarter turns about {origin} leave the grid"));
            return Err(error.with_help(format!("use an origin of {}", safe_origins(origin, unit))));
        }
        let frame = piece.all_tiles()?.frame().ok_or_else(|| Error::shape("it covers no cell"))?;
        let seen = |state: &Piece, frame: Frame| {
            Ok::<_, Error>(state.to_cells()?.mapped(|cell| match state.y_axis() {
                YAxis::Down => cell - frame.min,
                YAxis::Up => Cell::new(cell.x - frame.min.x, frame.max.y - cell.y),
            }))
        };
        // Covering an outline afresh for each state could give each other cells.
        let mut covered = piece.turn(Turn::default().with_forms([Form::Cells]))?.into_piece();
        covered.shifts.clone_from(&piece.shifts);
        let mut states: [Cells; 4] = Default::default();
        for (quarters, state) in states.iter_mut().enumerate() {
            *state = match drawn.map(|all| all[quarters]) {
                Some(own) if own.area() / (unit.get() * unit.get()) > limits::KICK_CELLS as f64 => {
                    return Err(too_many());
                }
                // A matrix without `at` is a box of its own.
                Some(own) => seen(
                    own,
                    own.tiles
                        .as_ref()
                        .and_then(|tiles| tiles.padding())
                        .filter(|own| own.min == Cell::default())
                        .unwrap_or(frame),
                )?,
                None => {
                    let mut turned = covered.turn(Angle::quarters(quarters))?;
                    turned.shift_as_played(&covered)?;
                    seen(turned.piece(), frame)?
                }
            };
        }
        if states.iter().any(|state| state.len() > limits::KICK_CELLS) {
            return Err(too_many());
        }

        let uses = |from: State, spin: Spin, condition| {
            table[from as usize][spin as usize].iter().any(|rule| rule.condition == Some(condition))
        };
        let column = halves[0].unwrap_or(0).div_euclid(2) - frame.min.x;
        let cells_for = |from: State, spin: Spin, condition| -> ConditionCells {
            let (own, target) =
                (states[from as usize].as_slice(), states[from.turned(spin) as usize].as_slice());
            match condition {
                _ if !uses(from, spin, condition) => ConditionCells::default(),
                Condition::CenterColumn => {
                    target.iter().map(|&cell| (cell, cell.x != column)).collect()
                }
                Condition::Resting => {
                    let below = own.iter().map(|&cell| cell + Cell::new(0, 1));
                    below
                        .filter(|cell| own.binary_search(cell).is_err())
                        .map(|cell| (cell, true))
                        .collect()
                }
            }
        };
        let condition_cells = State::ALL.map(|from| {
            Spin::ALL.map(|spin| Condition::ALL.map(|each| cells_for(from, spin, each)))
        });
        if halves[0].is_none_or(|half| half % 2 == 0)
            && condition_cells
                .iter()
                .flatten()
                .any(|by_condition| !by_condition[Condition::CenterColumn as usize].is_empty())
        {
            let error = Error::invalid(format!(
                "its table uses \"center-column\", but {origin} is in no column's centre"
            ));
            return Err(error.with_help("give the piece a box of odd width, or another table"));
        }
        let (size, tests, quads) = (frame.size(), table.clone(), Default::default());
        let mut piece =
            Self { piece, size, states, column, tests, condition_cells, floor_kicks, quads };
        piece.make_quads();
        Ok(piece)
    }

    fn make_quads(&mut self) {
        let cells = |state: State| self.states[state as usize].as_slice();
        self.quads = State::ALL.map(|from| {
            Spin::ALL.map(|spin| {
                quads(
                    cells(from),
                    cells(from.turned(spin)),
                    &self.tests[from as usize][spin as usize],
                )
            })
        });
    }

    /// The same pictures under the other y axis.
    pub(super) fn mirror_y(&mut self) {
        let last_row = self.size[1] - 1;
        for state in &mut self.states {
            *state = state.mapped(|cell| Cell::new(cell.x, last_row - cell.y));
        }
        for look in self.condition_cells.iter_mut().flatten().flatten().flatten() {
            look.0.y = last_row - look.0.y;
        }
        for rules in self.tests.iter_mut().flatten() {
            Arc::make_mut(rules).iter_mut().for_each(|rule| rule.offset.y = -rule.offset.y);
        }
        self.make_quads();
    }
}
