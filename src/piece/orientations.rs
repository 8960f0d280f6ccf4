//! All the ways a piece can face.

use super::canonical::{CanonicalPiece, Comparison, Fingerprint};
use super::model::Piece;
use super::turn::{Snap, Turn, Turned};
use crate::error::{Error, Result};
use crate::grid::Form;
use crate::limits;
use crate::math::Angle;
use crate::math::decimal::Decimal;
use crate::math::number::Shown;

/// Which orientations of a piece to make. The default is the four quarter turns.
///
/// ```
/// use polyturn::{Orientations, Piece};
///
/// let skew = Piece::from_rows("S", [".##", "##."])?;
/// assert_eq!(skew.orientations(Orientations::new()).count(), 4);
/// assert_eq!(skew.orientations(Orientations::new().with_flips(true)).count(), 8);
/// assert_eq!(skew.orientations(Orientations::new().with_distinct(true)).count(), 2);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Orientations {
    /// Whether `every` holds on any lattice.
    pub(crate) is_stated: bool,
    pub(crate) every: f64,
    turns: usize,
    /// The first `turns` of these take the place of the multiples of `every`.
    angles: Option<[f64; limits::ANGLES]>,
    pub(crate) flips: bool,
    pub(crate) distinct: bool,
    pub(crate) normalize: bool,
    is_ccw: bool,
    pub(crate) mend: Mend,
    pub(crate) turn: Turn,
}

/// Which stored tables are written afresh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mend {
    None,
    Untrue,
    All,
}

impl Orientations {
    /// The four quarter turns, clockwise from 0°, or the six turns of hexagons and triangles.
    pub fn new() -> Self {
        Self {
            is_stated: false,
            every: 90.0,
            turns: 4,
            angles: None,
            flips: false,
            distinct: false,
            normalize: false,
            is_ccw: false,
            mend: Mend::None,
            turn: Turn::default(),
        }
    }

    /// Every multiple of `degrees` below 360, clockwise.
    ///
    /// # Errors
    ///
    /// If `degrees` is not a positive number, or makes more than 3,600 turns.
    ///
    /// ```
    /// use polyturn::{Orientations, Piece};
    ///
    /// assert_eq!(Piece::from_rows("I", ["###"])?.orientations(Orientations::every(100)?).count(), 4);
    /// assert!(Orientations::every(0.09).is_err());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn every(degrees: impl Into<f64>) -> Result<Self> {
        let every = degrees.into();
        if !(every.is_finite() && every > 0.0) {
            return Err(Error::invalid(format!(
                "the angle between orientations must be positive, not {}",
                Shown(every)
            )));
        }
        let (whole, rest) = Decimal::new(360, 0).divide(&Decimal::of(every));
        match usize::try_from(whole + u8::from(!rest.is_zero())) {
            Ok(turns @ ..=limits::TURNS) => {
                Ok(Self { is_stated: true, every, turns, ..Self::new() })
            }
            _ => Err(Error::limit(format!(
                "a turn every {}° is past the limit of 3,600 turns",
                Shown(every)
            ))),
        }
    }

    /// These turns, in degrees clockwise.
    pub(crate) fn at(degrees: &[f64]) -> Result<Self> {
        let mut angles = [0.0; limits::ANGLES];
        let Some(used) = angles.get_mut(..degrees.len()) else {
            return Err(
                Error::limit("the list is past the limit of 32 angles").with_help("use --every")
            );
        };
        for (own, &degrees) in used.iter_mut().zip(degrees) {
            *own = Angle::cw(degrees)?.cw_degrees();
        }
        if let Some(twice) = (1..used.len()).find(|&index| used[..index].contains(&used[index])) {
            return Err(Error::invalid(format!(
                "the angle {} is listed twice",
                Angle::cw(used[twice])?
            )));
        }
        Ok(Self { is_stated: true, turns: degrees.len(), angles: Some(angles), ..Self::new() })
    }

    /// Adds the same turns of the mirror image, after the others.
    #[must_use]
    pub fn with_flips(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    /// Keeps only the first of those that are the same up to translation, in region, values and
    /// anchors. Unsnapped outlines are compared to a billionth of their size.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Moves each, origin and anchors too, so that its filled part starts at (0, 0), and trims
    /// the padding of a matrix. Cells can only move by whole cells.
    ///
    /// ```
    /// use polyturn::{Orientations, Piece};
    ///
    /// let bar = Piece::from_rows("I", ["....", "####", "....", "...."])?;
    /// let first = bar.orientations(Orientations::new().with_normalize(true)).next().unwrap()?;
    /// assert_eq!(first.piece().origin(), [2, 1].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_normalize(self, normalize: bool) -> Self {
        Self { normalize, ..self }
    }

    /// Snaps, covers and chooses forms as `turn` does. Its angle and flip are not used.
    ///
    /// ```
    /// use polyturn::{Form, Orientations, Piece, Turn};
    ///
    /// let outlines = Orientations::new().with_turn(Turn::default().with_forms([Form::Corners]));
    /// let first = Piece::from_rows("I", ["###"])?.orientations(outlines).next().unwrap()?;
    /// assert_eq!(first.piece().forms().next(), Some(Form::Corners));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_turn(self, turn: Turn) -> Self {
        Self { turn, ..self }
    }

    /// Lets a [`Change`](crate::Change) replace a stored table whose states are not all turns of
    /// the first. A true one stays as it was drawn.
    #[must_use]
    pub fn with_mend(self, mend: bool) -> Self {
        Self { mend: if mend { Mend::Untrue } else { Mend::None }, ..self }
    }

    pub(crate) fn mending_all(self) -> Self {
        Self { mend: Mend::All, ..self }
    }

    /// Goes round the other way, as a stored table may.
    pub(crate) fn counter_clockwise(self, is_ccw: bool) -> Self {
        Self { is_ccw, ..self }
    }

    /// With the angle that suits `piece`, unless one is stated.
    pub(crate) fn for_piece(self, piece: &Piece) -> Self {
        if self.is_stated || piece.lattice().is_square() {
            self
        } else {
            Self { every: 60.0, turns: 6, ..self }
        }
    }

    pub(crate) fn is_right(&self) -> bool {
        self.angles.unwrap_or([self.every; _]).iter().all(|own| own % 90.0 == 0.0)
    }

    pub(crate) fn count(&self) -> usize {
        self.turns * (1 + usize::from(self.flips))
    }

    pub(crate) fn turns(&self) -> impl Iterator<Item = Result<Turn>> {
        (0..self.count()).map(|index| self.nth(index))
    }

    pub(super) fn nth(&self, index: usize) -> Result<Turn> {
        let degrees = match &self.angles {
            Some(all) => all[index % self.turns],
            None => (&Decimal::of(self.every) * &Decimal::new(index % self.turns, 0)).to_f64(),
        };
        let angle = if self.is_ccw { Angle::ccw(degrees) } else { Angle::cw(degrees) };
        Ok(Turn { angle: angle?, flip: index >= self.turns, normalize: false, ..self.turn })
    }

    /// Refuses at once what would take too long to make.
    pub(crate) fn check_size(&self, piece: &Piece, most: u64) -> Result<()> {
        let forms = self.turn.forms_for(piece);
        let cell = piece.cell_size().get();
        let mut each = piece.shape.as_ref().map_or(0, |shape| shape.corners().len()) as f64;
        each += piece.tiles.as_ref().map_or(0, |tiles| tiles.cells.len()) as f64;
        if let Some(shape) = piece
            .shape
            .as_ref()
            .filter(|_| forms.has_cells() || self.turn.snap == Some(Snap::Cells))
        {
            let edges = shape.rings().flat_map(|(ring, _)| ring.windows(2));
            let length: f64 = edges.map(|edge| edge[0].vector().distance(edge[1].vector())).sum();
            each = each.max(piece.area() / (cell * cell)).max(length / cell / 2.0);
        }
        if let Some(bounds) = piece.outer_box().filter(|_| forms.has_picture()) {
            // A thin piece at a slant needs a far larger matrix than it does upright.
            let (width, height) = (bounds.width() / cell, bounds.height() / cell);
            let slanted =
                if self.is_right() { 0.0 } else { (width * width + height * height) / 4.0 };
            each = each.max((width * height).max(slanted));
        }
        // A carried point takes about ten bytes.
        let points = piece.anchors.len()
            + piece.turned_keys().iter().map(|own| own.1.as_json().len() / 10).sum::<usize>();
        if (each.min(limits::CELLS as f64 * 2.0) + points as f64) * self.count() as f64
            <= most as f64
        {
            return Ok(());
        }
        let message = format!(
            "its {} orientations are past the limit of 2^{} cells, corners and anchors in all",
            self.count(),
            most.ilog2()
        );
        Err(Error::limit(message)
            .with_help("use a larger --every or --cell-size")
            .in_piece(&piece.name))
    }
}

/// The default equals a turn every 90°, which it is on squares.
impl PartialEq for Orientations {
    fn eq(&self, other: &Self) -> bool {
        let facts = |own: &Self| {
            (own.every, own.flips, own.distinct, own.normalize, own.is_ccw, own.mend, own.turn)
        };
        facts(self) == facts(other) && self.angles == other.angles
    }
}

impl Default for Orientations {
    fn default() -> Self {
        Self::new()
    }
}

impl Piece {
    /// The piece's orientations, each turned from the piece itself, made as they are asked for.
    ///
    /// An item is an error as for [`turn`](Self::turn), or if all orientations together would hold
    /// more than 2²⁸ cells and corners. Nothing follows an error. [`Orientations`] has examples.
    pub fn orientations(&self, which: Orientations) -> impl Iterator<Item = Result<Turned>> {
        let which = which.for_piece(self);
        let mut maker = OrientationMaker { source: self, which, seen: Vec::new() };
        let mut failed = false;
        (0..which.count())
            .map_while(move |index| {
                (!failed).then(|| maker.make(index).inspect_err(|_| failed = true).transpose())
            })
            .flatten()
    }

    /// The piece in the forms that `which` asks for, with no corner moved, so that its
    /// orientations can be made again from what is written.
    pub(crate) fn restated(&self, which: Orientations) -> Result<Self> {
        let turn = Turn {
            angle: Angle::ZERO,
            flip: false,
            snap: Some(Snap::None),
            normalize: false,
            ..which.turn
        };
        self.turn(turn).map(Turned::into_piece)
    }
}

/// Makes the orientations of one piece, in order.
struct OrientationMaker<'a> {
    source: &'a Piece,
    which: Orientations,
    /// Only fingerprints are kept, so memory does not grow with the orientations' size.
    seen: Vec<(Fingerprint, Turn)>,
}

impl OrientationMaker<'_> {
    /// `None` for a repeat of an earlier orientation.
    fn make(&mut self, index: usize) -> Result<Option<Turned>> {
        if index == 0 {
            self.which.check_size(self.source, limits::ORIENTATION_SIZE)?;
        }
        let turn = self.which.nth(index)?;
        let context =
            || format!("{}at {}", if turn.flip { "flipped and " } else { "" }, turn.angle);
        let in_context =
            |error: Error| if error.code().is_some() { error.about(&context()) } else { error };
        let mut turned = self.source.turn_shape(&turn).map_err(in_context)?;
        turned.shift_as_played(self.source)?;
        turned.turn_keys(self.source)?;
        if self.which.distinct && self.is_repeat(&turned)? {
            return Ok(None);
        }
        if self.which.normalize || self.which.turn.normalize {
            turned.normalize(self.source)?;
            turned.turn_keys(self.source)?;
            turned.turn.normalize = true;
        }
        turned.warnings.iter_mut().for_each(|warning| warning.prefix(&context()));
        Ok(Some(turned))
    }

    fn is_repeat(&mut self, turned: &Turned) -> Result<bool> {
        let outlines = turned.piece.forms.has(Form::Corners);
        let comparison = Comparison {
            outlines,
            details: true,
            approximate: outlines
                && (turned.turn.snap == Some(Snap::None)
                    || !self.source.snaps()
                    || !self.source.lattice().is_square()),
        };
        let canonical = CanonicalPiece::of(&turned.piece, comparison)?;
        let fingerprint = canonical.fingerprint();
        for (_, earlier) in self.seen.iter().filter(|seen| seen.0.may_match(&fingerprint)) {
            if CanonicalPiece::of(&self.source.turn(*earlier)?.piece, comparison)?
                .matches(&canonical)
            {
                return Ok(true);
            }
        }
        self.seen.push((fingerprint, turned.turn));
        Ok(false)
    }
}
