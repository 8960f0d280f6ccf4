//! Whether two pieces are the same, and in which ways a piece is the same as itself.

use std::fmt;

use super::matcher::Matcher;
use super::model::Piece;
use crate::error::Result;

/// What may be done to a piece to make it match another. See [`Piece::is_same`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UpTo {
    /// Moving it.
    Translation,
    /// Moving it, and the turns of its lattice.
    Turns,
    /// Moving it, those turns, and mirroring.
    Flips,
}

/// Which of the turns and flips of its lattice leave a piece the same.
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
    /// How many of the four quarter turns leave the piece the same: 1, 2 or 4. Of the six turns
    /// of hexagons or triangles: 1, 2, 3 or 6.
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
        match (self.order, self.mirror) {
            (1, false) => f.pad("none"),
            (1, true) => f.pad("mirror"),
            (order, mirror) => {
                f.pad(&format!("{order}-fold{}", if mirror { ", mirror" } else { "" }))
            }
        }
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
        let count = match up_to {
            UpTo::Translation => 1,
            UpTo::Turns => self.lattice().turns(),
            UpTo::Flips => 2 * self.lattice().turns(),
        };
        Matcher::new(self).matches_any(other, 0..count, true)
    }

    /// The turns and flips that leave the piece the same, in the sense of
    /// [`is_same`](Self::is_same). [`Symmetry`] has an example.
    ///
    /// # Errors
    ///
    /// As [`is_same`](Self::is_same).
    pub fn symmetry(&self) -> Result<Symmetry> {
        Matcher::new(self).symmetry()
    }
}

impl Matcher<'_> {
    pub(super) fn symmetry(&self) -> Result<Symmetry> {
        let is_own = |motions| self.is_same_after(motions);
        let turns = self.piece.lattice().turns();
        // The least turn that leaves a piece the same divides a whole one.
        let mut divisors = (1..turns).filter(|&steps| turns.is_multiple_of(steps));
        let least = divisors
            .find_map(|steps| is_own(steps..steps + 1).map(|is| is.then_some(steps)).transpose())
            .transpose()?;
        Ok(Symmetry {
            order: least.map_or(1, |steps| (turns / steps) as u32),
            mirror: is_own(turns..2 * turns)?,
        })
    }
}
