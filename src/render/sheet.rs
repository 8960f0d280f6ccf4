//! A bounded collection of pictures.

use super::panel::Panel;
use super::strip::Strip;
use super::{svg, text};
use crate::error::Result;
use crate::escape::counted;
use crate::math::Angle;
use crate::piece::{Orientations, Piece, Turn, Turned};
use crate::warning::Warning;

const MOST_PIECES: usize = 64;
const MOST_PANELS: usize = 48;
/// Corners in the picture, which bound its size.
const MOST_WEIGHT: usize = 200_000;
/// Cells and corners turned, which bound the time.
const MOST_WORK: usize = 1 << 23;

/// Pieces and their orientations side by side, as SVG or as text for a terminal.
///
/// A sheet is bounded: it draws up to 64 pieces and 48 orientations of each, fewer if they are
/// very detailed, and its [`note`](Self::note) says what was left out. Names and colours are only
/// ever shown as text.
///
/// ```
/// use polyturn::{Orientations, PieceSet, Sheet};
///
/// let mut sheet = Sheet::new();
/// for piece in &PieceSet::tetrominoes() {
///     assert!(sheet.add(piece, Orientations::new())?.is_empty());
/// }
/// assert!(sheet.to_svg().starts_with("<svg"));
/// assert!(sheet.to_text(80).contains("270°"));
/// assert!(sheet.to_ansi(80).contains("\u{1b}["));
/// assert_eq!(sheet.note(), None);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    strips: Vec<Strip>,
    weight: usize,
    work: usize,
    pieces_left_out: usize,
    pieces_cut_short: usize,
}

impl Sheet {
    /// An empty sheet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the orientations of `piece`, and returns the warnings of those that are drawn.
    ///
    /// # Errors
    ///
    /// As [`Piece::orientations`].
    pub fn add(&mut self, piece: &Piece, which: Orientations) -> Result<Vec<Warning>> {
        self.add_all(piece, piece.orientations(which.with_turn(which.turn.lenient())))
    }

    /// Adds `piece` as it is and after `turn`, and returns the warnings of the turn.
    ///
    /// # Errors
    ///
    /// As [`Piece::turn`].
    ///
    /// ```
    /// use polyturn::{Angle, Piece, Sheet};
    ///
    /// let mut sheet = Sheet::new();
    /// sheet.add_turn(&Piece::from_rows("O", ["##", "##"])?, Angle::cw(30)?)?;
    /// assert!(sheet.to_text(80).contains("30°"));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn add_turn(&mut self, piece: &Piece, turn: impl Into<Turn>) -> Result<Vec<Warning>> {
        let turn = turn.into();
        let as_it_is = Turn::default().with_snap(crate::piece::Snap::None);
        let is_still = turn.angle == Angle::ZERO && !turn.flip;
        self.add_all(
            piece,
            [as_it_is, turn].into_iter().skip(is_still.into()).map(|turn| {
                let mut turned = piece.turn(turn.lenient())?;
                turned.shift_as_played(piece).map(|()| turned)
            }),
        )
    }

    fn is_full(&self) -> bool {
        self.weight > MOST_WEIGHT || self.work > MOST_WORK
    }

    fn add_all(
        &mut self,
        piece: &Piece,
        all: impl Iterator<Item = Result<Turned>>,
    ) -> Result<Vec<Warning>> {
        let (mut panels, mut warnings) = (Vec::new(), Vec::new());
        if self.is_full() || self.strips.len() == MOST_PIECES {
            self.pieces_left_out += 1;
            return Ok(warnings);
        }
        for turned in all {
            if self.is_full() || panels.len() == MOST_PANELS {
                self.pieces_cut_short += 1;
                break;
            }
            let turned = turned?;
            let (panel, result) = (Panel::new(piece, &turned), turned.piece());
            self.weight += panel.weight();
            self.work += result.tiles.as_ref().map_or(0, |tiles| tiles.cells.len());
            self.work += result.shape.as_ref().map_or(0, |shape| 8 * shape.corners().len());
            warnings.extend_from_slice(turned.warnings());
            panels.push(panel);
        }
        self.strips.push(Strip::new(piece, panels, self.strips.len()));
        Ok(warnings)
    }

    /// What was left out or simplified, if anything. Each picture ends with it too.
    pub fn note(&self) -> Option<String> {
        let coarse = self
            .strips
            .iter()
            .filter(|strip| strip.panels.iter().any(|panel| panel.is_coarse || panel.is_partial))
            .count();
        let remarks = [
            (self.pieces_left_out, "more piece", "left out"),
            (self.pieces_cut_short, "piece", "with later orientations left out"),
            (coarse, "piece", "with fine detail left out"),
        ];
        let remarks = remarks.into_iter().filter(|remark| remark.0 > 0);
        let remarks: Vec<String> =
            remarks.map(|(count, noun, what)| format!("{} {what}", counted(count, noun))).collect();
        (!remarks.is_empty()).then(|| remarks.join("; "))
    }

    /// A contact sheet whose colours read on light and dark pages.
    pub fn to_svg(&self) -> String {
        svg::render(&self.strips, self.note().as_deref())
    }

    /// Plain text, wrapped to `width` columns. A width under 20 counts as 20.
    pub fn to_text(&self, width: usize) -> String {
        text::render(&self.strips, self.note().as_deref(), width, false)
    }

    /// Like [`to_text`](Self::to_text), in the pieces' colours.
    pub fn to_ansi(&self, width: usize) -> String {
        text::render(&self.strips, self.note().as_deref(), width, true)
    }
}
