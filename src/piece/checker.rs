//! Looks for the mistakes that leave a piece valid but wrong.

use std::collections::{HashMap, HashSet};

use compact_str::CompactString;

use super::audit::{StateTable, StoredState, audit};
use super::canonical::{CanonicalPiece, Comparison};
use super::compare::Symmetry;
use super::model::Piece;
use super::origin::safe_origins;
use super::turn::{Snap, Turn};
use crate::error::Result;
use crate::grid::Form;
use crate::math::Angle;
use crate::warning::{Warning, WarningKind};

/// Checks the pieces of a file one after another, and remembers their names and shapes.
///
/// ```
/// use polyturn::{Checker, Reader};
///
/// let json = r#"{"flat": [[1,1,1]], "tall": [[1],[1],[1]]}"#;
/// let batch = Reader::new().stream(json.as_bytes()).next().unwrap()?;
/// let mut checker = Checker::new();
/// let reports = batch.entries().map(|entry| checker.check(&entry?)).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(reports[1].same_as(), Some("flat"));
/// assert_eq!(reports[1].symmetry().order(), 2);
/// assert!(reports[1].warnings().is_empty() && reports[1].states().is_none());
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Checker {
    names: HashSet<CompactString>,
    shapes: HashMap<[u64; 2], CompactString>,
    snap: Snap,
}

/// What a [`Checker`] found out about one piece. The example there shows it.
#[derive(Clone, Debug)]
pub struct Report {
    symmetry: Symmetry,
    same_as: Option<CompactString>,
    states: Option<StateTable>,
    warnings: Vec<Warning>,
}

impl Checker {
    /// A checker that has seen no piece.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says how the pieces will be snapped. With [`Snap::None`], leaving the grid is no fault.
    ///
    /// ```
    /// use polyturn::{Checker, Reader, Snap};
    ///
    /// let batch = Reader::new().stream(&br#"{"corners": [[0,0],[0.5,0],[0,3]]}"#[..]).next().unwrap()?;
    /// let entry = batch.entries().next().unwrap()?;
    /// assert_eq!(Checker::new().check(&entry)?.warnings().len(), 1);
    /// assert_eq!(Checker::new().with_snap(Snap::None).check(&entry)?.warnings().len(), 0);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_snap(self, snap: Snap) -> Self {
        Self { snap, ..self }
    }

    pub(crate) fn check_piece(&mut self, piece: &Piece, states: &[StoredState]) -> Result<Report> {
        let mut warnings = Vec::new();
        if !self.names.insert(piece.name.clone()) {
            warnings.push(Warning::new(
                WarningKind::RepeatedName,
                "an earlier piece has the same name",
            ));
        }
        warnings.extend(grid_warning(piece, self.snap)?);
        let table =
            (!states.is_empty()).then(|| audit(piece, states, &mut warnings)).transpose()?;
        let digest = digest(piece)?;
        let same_as = self.shapes.get(&digest).cloned();
        self.shapes.entry(digest).or_insert_with(|| piece.name.clone());
        Warning::attribute(&mut warnings, &piece.name);
        Ok(Report { symmetry: piece.symmetry()?, same_as, states: table, warnings })
    }
}

/// What a quarter turn would do to the piece beyond turning it. Also tries the limits.
fn grid_warning(piece: &Piece, snap: Snap) -> Result<Option<Warning>> {
    let form = if piece.shape.is_some() { Form::Corners } else { Form::Cells };
    let snap = if snap == Snap::None { snap } else { Snap::Corners };
    let turned = piece.turn(Turn::new(Angle::RIGHT).with_snap(snap).with_forms([form]))?;
    let (origin, unit) = (piece.origin(), piece.unit());
    Ok(if snap != Snap::None && !piece.is_on_grid() {
        let message = format!(
            "its corners lie off the grid of {unit}, so snapping moves them; use a finer --grid, or --snap none"
        );
        Some(Warning::new(WarningKind::OffGrid, message))
    } else if turned.warnings.iter().any(|warning| warning.kind() == WarningKind::Shifted) {
        let safe = safe_origins(origin, unit);
        let message = format!(
            "quarter turns about {origin} leave the grid; an origin of {safe} keeps them on it"
        );
        Some(Warning::new(WarningKind::Shifted, message))
    } else {
        None
    })
}

/// 128 bits that are the same for all quarter turns of a region, in any form and place.
fn digest(piece: &Piece) -> Result<[u64; 2]> {
    // Cells too ragged to trace can only be the same as other cells.
    let comparison =
        Comparison { outlines: piece.outline().is_ok(), details: false, approximate: false };
    let mut least = [u64::MAX; 2];
    for quarters in 0..4 {
        let canonical = CanonicalPiece::turned(piece, quarters, false, comparison)?;
        least = least.min(canonical.digest());
    }
    Ok(least)
}

impl Report {
    /// The piece's symmetry.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The first earlier piece that fills the same region, up to translation and quarter turns.
    pub fn same_as(&self) -> Option<&str> {
        self.same_as.as_deref()
    }

    /// What the piece's stored table of states is, if it has one.
    pub fn states(&self) -> Option<&StateTable> {
        self.states.as_ref()
    }

    /// An origin or corners off the grid, a repeated name, and states that are wrong.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
