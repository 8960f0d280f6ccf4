//! Looks for the mistakes that leave a piece valid but wrong.

use std::hash::{BuildHasher, RandomState};

use compact_str::CompactString;
use hashbrown::HashTable;

use super::audit::{StateTable, StoredState, audit};
use super::compare::Symmetry;
use super::matcher::Matcher;
use super::model::Piece;
use super::origin::safe_origins;
use super::turn::{Snap, Turn};
use crate::error::Result;
use crate::grid::{Form, Forms};
use crate::math::{Angle, Point};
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
    names: Vec<CompactString>,
    hasher: RandomState,
    /// Each has a hash and an index among the names. Small entries keep a large table in the cache.
    by_name: HashTable<(u64, usize)>,
    by_shape: HashTable<(u64, usize)>,
    turn: Turn,
}

/// What a [`Checker`] found out about one piece. The example there shows it.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) name: CompactString,
    pub(crate) forms: Forms,
    pub(crate) size: [f64; 2],
    pub(crate) area: f64,
    pub(crate) origin: Point,
    /// How many of the warnings are from reading the piece.
    read_count: usize,
    /// The same for all quarter turns of a region, in any form and place.
    digest: u64,
    symmetry: Symmetry,
    same_as: Option<CompactString>,
    states: Option<Box<StateTable>>,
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
    /// let json = r#"{"grid_step": 1, "corners": [[0,0],[0.5,0],[0,3]]}"#;
    /// let batch = Reader::new().stream(json.as_bytes()).next().unwrap()?;
    /// let entry = batch.entries().next().unwrap()?;
    /// assert_eq!(Checker::new().check(&entry)?.warnings().len(), 1);
    /// assert_eq!(Checker::new().with_snap(Snap::None).check(&entry)?.warnings().len(), 0);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_snap(self, snap: Snap) -> Self {
        Self { turn: self.turn.with_snap(snap), ..self }
    }

    /// Snaps and covers as `turn` does. If it has forms, each piece is also tried in those.
    #[must_use]
    pub fn with_turn(self, turn: Turn) -> Self {
        Self { turn: Turn { angle: Angle::ZERO, flip: false, ..turn }, ..self }
    }

    /// Checks the next piece, which comes from no file.
    ///
    /// # Errors
    ///
    /// If the piece is past a limit when it is turned.
    pub fn check_piece(&mut self, piece: &Piece) -> Result<Report> {
        let mut report = self.examine_piece(piece, &[], &[])?;
        self.remember(&mut report);
        Ok(report)
    }

    pub(crate) fn examine_piece(
        &self,
        piece: &Piece,
        states: &[StoredState],
        read: &[Warning],
    ) -> Result<Report> {
        let mut warnings = read.to_vec();
        warnings.extend(grid_warning(piece, self.turn.snap)?);
        if piece
            .settings
            .key_rules()
            .chain(piece.settings.cell_rules())
            .any(|rule| rule.doubt.is_some())
        {
            let doubt = piece.turn(piece.lattice().angle(1)).err();
            doubt.filter(|error| error.code() == Some(WarningKind::Guessed)).map_or(Ok(()), Err)?;
        }
        if piece.has_own_cells {
            let message = "its cells differ a little from its outline, so each turns by itself";
            warnings.push(Warning::new(WarningKind::FormsDiffer, message));
        }
        let table =
            (!states.is_empty()).then(|| audit(piece, states, &mut warnings)).transpose()?;
        Warning::attribute(&mut warnings, &piece.name);
        if self.turn.forms != Forms::default() {
            warnings.extend(piece.turn(self.turn)?.warnings);
        }
        let matcher = Matcher::new(piece);
        let digest = matcher.region_hash();
        let (size, area) = match piece.own_tiles().filter(|_| !piece.lattice().is_square()) {
            Some(tiles) => (
                tiles.cells.frame().map(|frame| frame.size().map(|side| side as f64)),
                tiles.cells.len() as f64,
            ),
            None => (piece.bounds().map(|own| [own.width(), own.height()]), piece.area()),
        };
        Ok(Report {
            name: piece.name.clone(),
            forms: piece.forms,
            size: size.unwrap_or_default(),
            area,
            origin: piece.origin(),
            read_count: read.len(),
            digest,
            symmetry: matcher.symmetry()?,
            same_as: None,
            states: table.map(Box::new),
            warnings,
        })
    }

    /// Holds a piece against the earlier ones, and adds a repeated name or shape to its report.
    pub(crate) fn remember(&mut self, report: &mut Report) {
        let (index, hash) = (self.names.len(), self.hasher.hash_one(&report.name));
        let is_same = |other: &(u64, usize)| other.0 == hash && self.names[other.1] == report.name;
        if self.by_name.entry(hash, is_same, |other| other.0).or_insert((hash, index)).get().1
            != index
        {
            report.warnings.insert(
                report.read_count,
                Warning::new(WarningKind::RepeatedName, "an earlier piece has the same name"),
            );
            Warning::attribute(&mut report.warnings, &report.name);
        }
        let digest = report.digest;
        let first = self
            .by_shape
            .entry(digest, |other| other.0 == digest, |other| other.0)
            .or_insert((digest, index))
            .get()
            .1;
        report.same_as = self.names.get(first).cloned();
        self.names.push(report.name.clone());
    }
}

/// What a quarter turn would do to the piece beyond turning it. Also tries the limits.
fn grid_warning(piece: &Piece, snap: Option<Snap>) -> Result<Option<Warning>> {
    if piece.plainly_keeps_its_grid() {
        return Ok(None);
    }
    let form = if piece.shape.is_some() { Form::Corners } else { Form::Cells };
    let snaps = snap != Some(Snap::None) && piece.snaps();
    let snap = if snaps { Snap::Corners } else { Snap::None };
    let turn = Turn::new(piece.lattice().angle(1)).with_snap(snap).with_forms([form]);
    let turned = piece.turn(turn.lenient())?;
    let (origin, unit) = (piece.origin(), piece.unit());
    Ok(if snaps && !piece.is_on_grid() {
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
        self.states.as_deref()
    }

    /// An origin or corners off the grid, a repeated name, and states that are wrong.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Shape;
    use crate::grid::Cells;

    #[test]
    fn a_piece_plainly_keeps_its_grid_only_if_its_turn_says_nothing() {
        let numbers = [0.0, 0.25, 0.5, -1.5, 3.0, 1e9, 1e9 + 1.0];
        let pairs = || numbers.into_iter().flat_map(|x| numbers.map(|y| [x, y]));
        let outline = |[x, y]: [f64; 2]| Shape::new([[-9.0, -7.0], [x, -8.0], [-8.0, y]]).unwrap();
        let outlines = pairs().map(|own| Piece::from_shape("", outline(own)));
        let cells = Piece::from_cells("", Cells::new([[0, 0], [1, 0]]).unwrap());
        let mut plain = 0;
        for piece in outlines.chain([cells]) {
            for piece in pairs().map(|origin| piece.clone().with_origin(origin).unwrap()) {
                let turned = piece.turn(Angle::RIGHT);
                let is_quiet =
                    piece.is_on_grid() && turned.is_ok_and(|own| own.warnings.is_empty());
                assert_eq!(piece.plainly_keeps_its_grid(), is_quiet, "{piece:?}");
                plain += usize::from(is_quiet);
            }
        }
        // Nine outlines and the cells, about nine whole origins and four of halves.
        assert_eq!(plain, 10 * 13);
    }
}
