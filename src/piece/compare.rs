//! Whether two pieces are the same, and in which ways a piece is the same as itself.

use std::fmt;

use super::canonical::{CanonicalPiece, Comparison};
use super::model::Piece;
use crate::error::Result;

/// What may be done to a piece to make it match another. See [`Piece::is_same`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UpTo {
    /// Moving it.
    Translation,
    /// Moving it, and quarter turns.
    Turns,
    /// Moving it, quarter turns, and mirroring.
    Flips,
}

/// Which of the eight turns and flips of a square grid leave a piece the same.
///
/// ```
/// let skew = polyturn::Piece::from_rows("S", [".##", "##."])?.symmetry()?;
/// assert_eq!((skew.order(), skew.has_mirror()), (2, false));
/// assert_eq!(skew.to_string(), "2-fold");
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    order: u32,
    mirror: bool,
}

impl Symmetry {
    /// How many of the four quarter turns leave the piece the same: 1, 2 or 4.
    pub fn order(self) -> u32 {
        self.order
    }

    /// Whether its mirror image is one of its turns.
    pub fn has_mirror(self) -> bool {
        self.mirror
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.order, self.mirror) {
            (1, false) => "none".to_owned(),
            (1, true) => "mirror".to_owned(),
            (order, false) => format!("{order}-fold"),
            (order, true) => format!("{order}-fold, mirror"),
        })
    }
}

impl Piece {
    /// Whether the two fill the same region as seen, with the same values and anchors.
    ///
    /// Names, origins, forms and padding do not count. Pieces on their grids are compared exactly.
    /// If either has a corner off its grid, points may differ by a billionth of the piece's size.
    ///
    /// # Errors
    ///
    /// If cells must be traced to be compared, and make more than 1,000,000 corners.
    ///
    /// ```
    /// use polyturn::{Piece, UpTo};
    ///
    /// let (s, z) = (Piece::from_rows("S", [".##", "##."])?, Piece::from_rows("Z", ["##.", ".##"])?);
    /// assert!(!s.is_same(&z, UpTo::Turns)? && s.is_same(&z, UpTo::Flips)?);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn is_same(&self, other: &Self, up_to: UpTo) -> Result<bool> {
        let comparison = Comparison::between(self, other);
        let target = CanonicalPiece::of(other, comparison)?;
        let count = match up_to {
            UpTo::Translation => 1,
            UpTo::Turns => 4,
            UpTo::Flips => 8,
        };
        self.matches_any(&target, 0..count, comparison)
    }

    /// The turns and flips that leave the piece the same, in the sense of
    /// [`is_same`](Self::is_same). [`Symmetry`] has an example.
    ///
    /// # Errors
    ///
    /// As [`is_same`](Self::is_same).
    pub fn symmetry(&self) -> Result<Symmetry> {
        let comparison = Comparison::between(self, self);
        let own = CanonicalPiece::of(self, comparison)?;
        let order = if self.matches_any(&own, 1..2, comparison)? {
            4
        } else {
            1 + u32::from(self.matches_any(&own, 2..3, comparison)?)
        };
        Ok(Symmetry { order, mirror: self.matches_any(&own, 4..8, comparison)? })
    }

    /// Motions 0 to 3 are the quarter turns, and 4 to 7 the same after a flip.
    pub(super) fn matches_any(
        &self,
        target: &CanonicalPiece,
        motions: std::ops::Range<usize>,
        comparison: Comparison,
    ) -> Result<bool> {
        for motion in motions {
            if CanonicalPiece::turned(self, motion % 4, motion >= 4, comparison)?.matches(target) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
