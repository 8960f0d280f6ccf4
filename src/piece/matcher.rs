//! Tells which turns and flips make one piece into another.

use std::cell::OnceCell;

use super::canonical::{CanonicalPiece, Comparison};
use super::digest::{Digest, mix};
use super::model::Piece;
use crate::error::Result;

/// On squares, motions 0 to 3 are the quarter turns clockwise, and 4 to 7 the same after a flip. Other
/// lattices have six and six.
pub(super) type Motions = std::ops::Range<usize>;

/// A piece that is compared with many. Each costs by its own size, not by that of this one.
pub(super) struct Matcher<'a> {
    pub(super) piece: &'a Piece,
    is_on_grid: bool,
    digests: OnceCell<[Digest; 12]>,
    side_count: OnceCell<usize>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(piece: &'a Piece) -> Self {
        Self {
            piece,
            is_on_grid: piece.is_on_grid(),
            digests: OnceCell::new(),
            side_count: OnceCell::new(),
        }
    }

    fn digests(&self) -> &[Digest; 12] {
        self.digests.get_or_init(|| self.piece.digests())
    }

    /// A hash that is the same for all turns of a region, in any form and place.
    pub(super) fn region_hash(&self) -> u64 {
        let (piece, lattice) = (self.piece, self.piece.lattice());
        let least = self.digests()[..lattice.turns()].iter().min().expect("there are some");
        let hash = mix(*least as u64) ^ (least >> 64) as u64;
        match lattice.is_square() {
            true => hash,
            false => mix(hash ^ lattice.shape() as u64) ^ piece.cell_size().get().to_bits(),
        }
    }

    /// Those of `motions` that make the piece `other`. `details` says that values and anchors count.
    ///
    /// Pieces on their grids are compared exactly, and others with a tolerance.
    pub(super) fn matches(
        &self,
        other: &Piece,
        motions: Motions,
        details: bool,
    ) -> Result<impl Iterator<Item = Result<usize>>> {
        let (piece, is_self) = (self.piece, std::ptr::eq(self.piece, other));
        let comparison = Comparison {
            outlines: piece.shape.is_some()
                || other.shape.is_some()
                || piece.cell_size() != other.cell_size(),
            details: details && (piece.has_details() || other.has_details()),
            approximate: !self.is_on_grid || (!is_self && !other.is_on_grid()),
        };
        let (turns, is_square) =
            (piece.lattice().turns(), piece.lattice().is_square() && other.lattice().is_square());
        let is_alike = is_square
            || (piece.lattice().shape() == other.lattice().shape() && !comparison.outlines);
        let (motions, has_digest) =
            (if is_alike { motions } else { 0..0 }, is_alike && !comparison.approximate);
        let digest =
            has_digest.then(|| if is_self { self.digests()[0] } else { other.digests::<1>()[0] });
        let mut motions = motions
            .filter(move |&motion| digest.is_none_or(|digest| self.digests()[motion] == digest))
            .peekable();
        let is_settled = (has_digest && !comparison.details) || motions.peek().is_none();
        let target = (!is_settled)
            .then(|| CanonicalPiece::of(other, comparison).map(Box::new))
            .transpose()?;
        let may_match = match &target {
            Some(target) if comparison.approximate && !is_self => {
                target.side_count() == self.side_count(comparison)?
            }
            _ => true,
        };
        Ok(motions.filter(move |_| may_match).filter_map(move |motion| {
            let Some(target) = &target else { return Some(Ok(motion)) };
            let turned = CanonicalPiece::turned(piece, motion % turns, motion >= turns, comparison);
            turned.map(|turned| turned.matches(target).then_some(motion)).transpose()
        }))
    }

    pub(super) fn matches_any(
        &self,
        other: &Piece,
        motions: Motions,
        details: bool,
    ) -> Result<bool> {
        Ok(self.matches(other, motions, details)?.next().transpose()?.is_some())
    }

    /// Whether one of `motions` leaves the piece the same, with its values and anchors.
    #[inline]
    pub(super) fn is_same_after(&self, motions: Motions) -> Result<bool> {
        if self.is_on_grid && !self.piece.has_details() {
            return Ok(self.digests()[motions].contains(&self.digests()[0]));
        }
        self.matches_any(self.piece, motions, true)
    }

    fn side_count(&self, comparison: Comparison) -> Result<usize> {
        if let Some(&count) = self.side_count.get() {
            return Ok(count);
        }
        let count = CanonicalPiece::of(self.piece, comparison)?.side_count();
        Ok(*self.side_count.get_or_init(|| count))
    }
}

impl Piece {
    fn has_details(&self) -> bool {
        !self.anchors.is_empty()
            || self.has_things_on_it()
            || self.tiles.as_ref().is_some_and(|tiles| tiles.has_values())
    }
}
