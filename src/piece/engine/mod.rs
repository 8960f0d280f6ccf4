//! The turn of a whole piece, with a file for each step.
//!
//! A step reads the source piece and never changes it. It returns its share of the result, and adds
//! what the owner should hear of to the [`Effects`]. Only `report` puts those into words.

mod anchors;
mod cells;
mod effects;
mod in_place;
mod lattice;
mod outline;
mod prepared;
mod refusal;
mod report;
mod values;

pub(super) use effects::{Cause, Effect};

use super::model::Piece;
use super::turn::{Turn, Turned};
use crate::error::{Error, Result};
use crate::geometry::Shape;
use crate::grid::Tiles;
use crate::warning::Warning;
use effects::Effects;
use prepared::PreparedTurn;

impl Piece {
    /// Turns the piece about its origin and snaps it.
    ///
    /// The result is valid, and has the piece's parts and holes unless the [`Turn`] names a rule
    /// that breaks them. Where it is not exact, [`Turned::warnings`] say so. At right angles, cells
    /// keep every value. Always turn the source piece: turning a result again adds the errors of
    /// two snaps.
    ///
    /// # Errors
    ///
    /// If the grid is too coarse to keep the piece whole, the result depends on a guess, or the
    /// angle does not keep hexagons or triangles. Also past a limit: a coordinate beyond 10⁹ grid
    /// steps (10¹⁵ unsnapped), more than 16,777,216 cells in a cover or a matrix, or more than
    /// 1,000,000 corners or crossings to repair.
    ///
    /// ```
    /// use polyturn::{Angle, Piece, Point, Shape};
    ///
    /// let ramp = Piece::from_shape("ramp", Shape::new([[0, 0], [4, 0], [0, 2]])?).with_origin([0, 0])?;
    /// let turned = ramp.turn(Angle::cw(30)?)?;
    /// assert_eq!(turned.piece().to_shape()?.corners(), [[0, 0], [3, 2], [-1, 2]].map(Point::from));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn turn(&self, turn: impl Into<Turn>) -> Result<Turned> {
        let mut turned = self.turn_shape(&turn.into());
        if let Ok(turned) = &mut turned {
            turned.turn_keys(self)?;
        }
        turned
    }

    /// All of a turn but the piece's own keys, which can then follow its motion.
    pub(crate) fn turn_shape(&self, request: &Turn) -> Result<Turned> {
        let turn = PreparedTurn::new(self, request);
        let mut effects = Effects::default();
        let named = |error: Error| error.in_piece(&self.name);

        let (shape, cells) = forms(&turn, &mut effects).map_err(named)?;
        let anchors = anchors::turn(&turn, effects.shift);
        let mut tiles = if turn.forms.has_cells() { cells } else { None };
        let (motion, mut told) =
            (self.settings.has_roles().then(|| turn.motion(&mut effects)), Vec::new());
        if let Some((tiles, motion)) = tiles.as_mut().zip(motion.as_ref()) {
            self.turn_values(&mut tiles.cells, motion, &mut told).map_err(named)?;
            Warning::attribute(&mut told, &self.name);
        }
        values::check(&turn, tiles.as_deref(), &mut effects).map_err(named)?;
        refusal::check(self, request, &effects, &effects_of).map_err(named)?;
        let mut warnings = report::warnings(&effects, &self.name);
        warnings.append(&mut told);

        let is_outline = shape.is_some();
        let is_cell = !is_outline && !self.lattice().is_square();
        let origin = if is_cell { turn.origin } else { turn.isometry.origin() };
        let piece = Piece {
            name: self.name.clone(),
            forms: turn.forms,
            has_own_cells: self.has_own_cells && is_outline && tiles.is_some(),
            shape,
            tiles,
            origin: Some(origin),
            anchors,
            settings: if is_outline { self.settings.off_lattice() } else { self.settings.clone() },
            properties: self.properties.clone(),
            feature_keys: self.feature_keys.clone(),
            shifts: None,
        };
        let mut turned = Turned { piece, warnings, turn: *request, motion };
        turned.follow(self, origin);
        if request.normalize {
            turned.normalize(self)?;
        }
        Ok(turned)
    }
}

/// The outline and the cells of the result.
#[inline]
fn forms(
    turn: &PreparedTurn<'_>,
    effects: &mut Effects,
) -> Result<(Option<Shape>, Option<Box<Tiles>>)> {
    if !turn.source.lattice().is_square() {
        return lattice::turn(turn);
    }
    // Cells come first, because `Snap::Cells` draws the outline around them.
    let cells = cells::turn(turn, effects)?;
    Ok((outline::turn(turn, cells.as_deref(), effects)?, cells))
}

fn effects_of(piece: &Piece, request: &Turn) -> Result<Effects> {
    let mut effects = Effects::default();
    forms(&PreparedTurn::new(piece, request), &mut effects)?;
    Ok(effects)
}
