//! Trying a turn against a board.

use std::sync::Arc;

use super::placement::{Kick, Placement, State};
use super::quad::Quad;
use super::rule::Rule;
use crate::convert::trace;
use crate::error::Result;
use crate::geometry::Shape;
use crate::grid::{Cell, CellStore, Cells, Value};
use crate::math::{Point, Spin, Step, check_reach};
use crate::piece::Piece;

/// A piece of a [`RotationSystem`](crate::RotationSystem), with its four states and its kicks.
///
/// The board is a closure that says whether a cell is blocked. Walls and floor are up to it.
///
/// ```
/// use polyturn::{Cell, Placement, RotationSystem, State};
///
/// let srs = RotationSystem::builtin("srs")?;
/// let bar = srs.piece("I")?;
/// assert_eq!((bar.name(), bar.size(), bar.piece().area()), ("I", [4, 4], 4.0));
///
/// let flat = Placement::new([3, 0], State::Spawn);
/// assert_eq!(bar.cells(flat).next(), Some(Cell::new(3, 1)));
/// assert!(bar.fits(flat, |cell| cell.x > 6) && !bar.fits(flat, |cell| cell.x > 5));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KickPiece {
    pub(super) piece: Piece,
    pub(super) size: [i64; 2],
    /// By state, from the corner of the box, in order of y and then x.
    pub(super) states: [Cells; 4],
    /// The column of its origin, for the condition `center-column`.
    pub(crate) column: i64,
    /// By state, then by spin.
    pub(crate) tests: [[Arc<[Rule]>; 3]; 4],
    /// By state, then by spin, then by [`Condition`](super::Condition).
    pub(super) condition_cells: [[[ConditionCells; 2]; 3]; 4],
    pub(crate) floor_kicks: u32,
    /// The same as `tests`, where they have this quicker form.
    pub(super) quads: [[Option<Box<[Quad]>>; 3]; 4],
}

/// Cells to look at in order. The first that is blocked says whether a test may be tried, and if
/// none is, it may not.
pub(super) type ConditionCells = Box<[(Cell, bool)]>;

/// What became of one test. [`KickPiece::explain`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The piece fits there, so the turn is made.
    Fits,
    /// This is the first of the piece's cells that is blocked.
    Blocked(Cell),
    /// It was not tried, because its condition, named as in a system file, does not hold.
    Unmet(&'static str),
    /// It was not tried, because the piece has no floor kick left.
    Spent,
}

/// One test of a turn. [`KickPiece::explain`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trial {
    /// Where the test would put the piece.
    pub placement: Placement,
    /// What became of it.
    pub outcome: Outcome,
}

#[inline]
fn plus(cell: Cell, offset: Cell) -> Cell {
    Cell::new(cell.x.wrapping_add(offset.x), cell.y.wrapping_add(offset.y))
}

impl KickPiece {
    /// The name, as the system's file has it.
    pub fn name(&self) -> &str {
        self.piece.name()
    }

    /// The spawn piece as the file has it, with keys such as `color`.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The width and height of the box: the whole matrix, or else the box around the cells.
    pub fn size(&self) -> [i64; 2] {
        self.size
    }

    /// The cells that the piece fills, in order of y and then x.
    #[inline]
    pub fn cells(&self, placement: Placement) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let at = placement.at;
        self.states[placement.state as usize].iter().map(move |cell| plus(at, cell))
    }

    /// The same cells, each with its value, if it has one that says more than "filled".
    pub fn values(
        &self,
        placement: Placement,
    ) -> impl ExactSizeIterator<Item = (Cell, Option<&Value>)> + Clone {
        let state = &self.states[placement.state as usize];
        self.cells(placement).enumerate().map(|(index, cell)| (cell, state.value_at(index)))
    }

    /// The outline of those cells on the board, where each is a square of side 1.
    ///
    /// # Errors
    ///
    /// If the placement lies beyond 10⁹ cells.
    ///
    /// ```
    /// use polyturn::{Placement, RotationSystem, State};
    ///
    /// let tee = RotationSystem::builtin("srs")?.piece("T")?.outline(Placement::new([4, 0], State::Spawn))?;
    /// assert!(tee.contains([5.5, 0.5]) && !tee.contains([5.5, 2.5]));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn outline(&self, placement: Placement) -> Result<Shape> {
        check_reach(
            "the placement",
            Point::new(placement.at.x as f64, placement.at.y as f64),
            Some(Step::ONE),
        )?;
        let mut cells = CellStore::List(self.states[placement.state as usize].clone());
        cells.shift(placement.at);
        trace(&cells, Step::ONE)
    }

    /// Whether none of its cells is blocked.
    #[inline]
    pub fn fits(&self, placement: Placement, blocked: impl FnMut(Cell) -> bool) -> bool {
        !self.cells(placement).any(blocked)
    }

    /// Tries each test for `spin` in order, and takes the first that fits. Nothing is allocated.
    ///
    /// `None` if none fits, or the system does not offer the turn. Whether the piece fits where it
    /// starts is not checked. `blocked` is asked about cells in no set order.
    ///
    /// ```
    /// use polyturn::{Cell, Placement, RotationSystem, Spin, State};
    ///
    /// let srs = RotationSystem::builtin("srs")?;
    /// let by_the_wall = Placement::new([-1, 1], State::Right);
    /// let kick = srs.piece("T")?.turn(by_the_wall, Spin::Cw, |cell| cell.x < 0).unwrap();
    /// assert_eq!((kick.test, kick.placement), (1, Placement::new([0, 1], State::Half)));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[inline]
    pub fn turn(
        &self,
        from: Placement,
        spin: Spin,
        mut blocked: impl FnMut(Cell) -> bool,
    ) -> Option<Kick> {
        let state = from.state.turned(spin);
        let Some(quads) = &self.quads[from.state as usize][spin as usize] else {
            return self.turn_by_rules(from, spin, blocked);
        };
        let moved = |[x, y]: [i8; 2]| plus(from.at, Cell::new(x.into(), y.into()));
        let mut hits = |cell| blocked(moved(cell));
        // Which cell is blocked is hard to predict, so two share a branch.
        let test = quads.iter().position(|&Quad { cells: [a, b, c, d], .. }| {
            !((hits(a) | hits(b)) || (hits(c) | hits(d)))
        })?;
        Some(Kick { placement: Placement { at: moved(quads[test].offset), state, ..from }, test })
    }

    #[inline(never)]
    fn turn_by_rules(
        &self,
        from: Placement,
        spin: Spin,
        mut blocked: impl FnMut(Cell) -> bool,
    ) -> Option<Kick> {
        let state = from.state.turned(spin);
        for (test, rule) in self.tests[from.state as usize][spin as usize].iter().enumerate() {
            let is_guarded = rule.is_floor_kick | rule.condition.is_some();
            if is_guarded && self.refusal(from, spin, rule, &mut blocked).is_some() {
                continue;
            }
            let placement = rule.landing(from, state);
            if self.fits(placement, &mut blocked) {
                return Some(Kick { placement, test });
            }
        }
        None
    }

    /// The tests that [`turn`](Self::turn) goes through, up to the one that fits.
    ///
    /// ```
    /// use polyturn::{Cell, Outcome, Placement, RotationSystem, Spin, State};
    ///
    /// let srs = RotationSystem::builtin("srs")?;
    /// let trials = srs.piece("T")?.explain(Placement::new([-1, 1], State::Right), Spin::Cw, |cell| cell.x < 0);
    /// let outcomes: Vec<_> = trials.iter().map(|trial| trial.outcome).collect();
    /// assert_eq!(outcomes, [Outcome::Blocked(Cell::new(-1, 2)), Outcome::Fits]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn explain(
        &self,
        from: Placement,
        spin: Spin,
        mut blocked: impl FnMut(Cell) -> bool,
    ) -> Vec<Trial> {
        let mut trials = Vec::new();
        for rule in self.tests[from.state as usize][spin as usize].iter() {
            let placement = rule.landing(from, from.state.turned(spin));
            let outcome = self.refusal(from, spin, rule, &mut blocked).unwrap_or_else(|| {
                self.cells(placement)
                    .find(|&cell| blocked(cell))
                    .map_or(Outcome::Fits, Outcome::Blocked)
            });
            trials.push(Trial { placement, outcome });
            if outcome == Outcome::Fits {
                break;
            }
        }
        trials
    }

    /// Why `rule` may not be tried, if it may not.
    #[cold]
    fn refusal(
        &self,
        from: Placement,
        spin: Spin,
        rule: &Rule,
        blocked: &mut impl FnMut(Cell) -> bool,
    ) -> Option<Outcome> {
        if rule.is_floor_kick && from.floor_kicks >= self.floor_kicks {
            return Some(Outcome::Spent);
        }
        let condition = rule.condition?;
        let cells = &self.condition_cells[from.state as usize][spin as usize][condition as usize];
        let holds =
            cells.iter().find(|look| blocked(plus(from.at, look.0))).is_some_and(|look| look.1);
        (!holds).then(|| Outcome::Unmet(condition.word()))
    }
}

impl Rule {
    #[inline]
    fn landing(&self, from: Placement, state: State) -> Placement {
        let floor_kicks = from.floor_kicks.saturating_add(self.is_floor_kick.into());
        Placement { at: plus(from.at, self.offset), state, floor_kicks }
    }
}
