//! What to do to a piece, and what comes of it.

use super::model::Piece;
use super::settings::Settings;
use crate::convert::Cover;
use crate::grid::{Form, Forms};
use crate::math::{Angle, Grid, Spin};
use crate::rules::Motion;
use crate::warning::Warning;

/// What becomes of the corners of a turned outline.
///
/// A [`Turn`] that names none snaps as `Corners` does wherever that gives a valid shape. Elsewhere
/// it moves the fewest corners within their grid squares, so that the piece stays whole.
///
/// ```
/// use polyturn::{Angle, Piece, Shape, Snap, Turn};
///
/// let ramp = Piece::from_shape("ramp", Shape::new([[0, 0], [4, 0], [0, 4]])?).with_origin([0, 0])?;
/// let tip = |snap| -> polyturn::Result<f64> {
///     Ok(ramp.turn(Turn::new(Angle::cw(30)?).with_snap(snap))?.piece().to_shape()?.corners()[1].x)
/// };
/// assert_eq!(tip(Snap::Corners)?, 3.0);
/// assert!((tip(Snap::None)? - 12_f64.sqrt()).abs() < 1e-15);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Snap {
    /// Each goes to the nearest grid point, ties toward +∞, even if that breaks the piece.
    Corners,
    /// The outline becomes that of the cells that it covers.
    Cells,
    /// They stay where the turn put them.
    None,
}

/// How to turn a piece. An [`Angle`] or a [`Spin`] alone converts into one.
///
/// ```
/// use polyturn::{Angle, Form, Piece, Turn};
///
/// let turn = Turn::new(Angle::ZERO).with_flip(true).with_forms([Form::Corners]);
/// let mirrored = Piece::from_rows("J", ["#..", "###"])?.turn(turn)?.into_piece();
/// assert_eq!(mirrored.to_cells()?, Piece::from_rows("L", ["..#", "###"])?.to_cells()?);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turn {
    pub(crate) angle: Angle,
    pub(crate) flip: bool,
    pub(crate) snap: Option<Snap>,
    pub(crate) normalize: bool,
    pub(crate) cover: Option<Cover>,
    /// Empty means the piece's own.
    pub(crate) forms: Forms,
    /// Whether a result that is broken or in doubt is only a warning, as it is for a picture.
    pub(crate) is_lenient: bool,
}

impl Turn {
    /// A turn by `angle` that keeps the piece whole, in its own forms.
    pub fn new(angle: Angle) -> Self {
        Self { angle, ..Self::default() }
    }

    /// Mirrors left to right, across the vertical line through the origin, before turning.
    #[must_use]
    pub fn with_flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// Says what becomes of the corners. [`Snap`] has an example.
    #[must_use]
    pub fn with_snap(self, snap: Snap) -> Self {
        Self { snap: Some(snap), ..self }
    }

    /// Says which cells a turned outline covers, even if that breaks the piece. Unless this is
    /// called, cells turn by [`Cover::Keep`], and an outline is covered by [`Cover::Center`].
    #[must_use]
    pub fn with_cover(self, cover: Cover) -> Self {
        Self { cover: Some(cover), ..self }
    }

    /// Gives the result these forms. With none, it keeps those of the piece.
    #[must_use]
    pub fn with_forms(self, forms: impl IntoIterator<Item = Form>) -> Self {
        Self { forms: forms.into_iter().fold(Forms::default(), Forms::with), ..self }
    }

    /// Moves the result, origin and anchors too, so that its filled part starts at (0, 0), and trims
    /// the padding of a matrix. Cells can only move by whole cells.
    ///
    /// ```
    /// use polyturn::{Angle, Piece, Turn};
    ///
    /// let turned = Piece::from_rows("I", ["...", "###"])?.turn(Turn::new(Angle::LEFT).with_normalize(true))?;
    /// assert_eq!(turned.piece().bounds().map(|bounds| bounds.max()), Some([1, 3].into()));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_normalize(self, normalize: bool) -> Self {
        Self { normalize, ..self }
    }

    /// Whether it moves nothing, unless by snapping.
    pub(crate) fn is_still(&self) -> bool {
        self.angle == Angle::ZERO && !self.flip && !self.normalize
    }

    /// The grid that is stated for the outlines and points on a piece with these `settings`.
    pub(crate) fn grid_of(&self, settings: &Settings) -> Option<Grid> {
        match self.snap {
            Some(Snap::Cells | Snap::None) => Some(Grid::None),
            Some(Snap::Corners) | None => settings.grid_step,
        }
    }

    pub(crate) fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    pub(super) fn forms_for(&self, piece: &Piece) -> Forms {
        if self.forms == Forms::default() { piece.forms } else { self.forms }
    }
}

impl From<Angle> for Turn {
    fn from(angle: Angle) -> Self {
        Self::new(angle)
    }
}

impl From<Spin> for Turn {
    fn from(spin: Spin) -> Self {
        Self::new(spin.into())
    }
}

/// A turned piece, and what the turn had to do to it.
///
/// ```
/// use polyturn::{Angle, Piece};
///
/// let turned = Piece::from_rows("I", ["###"])?.turn(Angle::LEFT)?;
/// assert_eq!((turned.angle(), turned.is_flipped()), (Angle::LEFT, false));
/// assert!(turned.warnings().is_empty());
/// assert_eq!(turned.piece().area(), turned.clone().into_piece().area());
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Turned {
    pub(super) piece: Piece,
    pub(super) warnings: Vec<Warning>,
    pub(crate) turn: Turn,
    /// Only if something turns with the piece.
    pub(crate) motion: Option<Box<Motion>>,
}

impl Turned {
    /// The result.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The result, without the warnings.
    pub fn into_piece(self) -> Piece {
        self.piece
    }

    /// What snapping or covering did beyond moving corners to the grid.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The angle that the piece was turned by.
    pub fn angle(&self) -> Angle {
        self.turn.angle
    }

    /// Whether it was mirrored first.
    pub fn is_flipped(&self) -> bool {
        self.turn.flip
    }
}
