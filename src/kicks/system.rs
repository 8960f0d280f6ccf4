//! A named set of pieces and their kicks.

use super::turning::KickPiece;
use crate::error::{Error, ErrorKind, Result};
use crate::escape::{printable, quoted};
use crate::grid::Value;
use crate::math::YAxis;
use crate::warning::Warning;

/// Pieces, and the tests that a game tries when one turns next to something.
///
/// Whatever axis its file uses, a system starts out for a board with y down.
///
/// ```
/// use polyturn::RotationSystem;
///
/// let ars = RotationSystem::builtin("ars")?;
/// assert_eq!((ars.name(), ars.pieces().len()), ("ars", 7));
/// assert!(ars.title().starts_with("Arika") && ars.warnings().is_empty());
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RotationSystem {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) pieces: Vec<KickPiece>,
    pub(crate) y_axis: YAxis,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) note: Option<String>,
    /// Its file, or its name if it is built in.
    pub(crate) source: Value,
}

impl RotationSystem {
    /// The short name, or `custom` if the file gives none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A line that describes the system. It may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The pieces, in the file's order. There is at least one.
    pub fn pieces(&self) -> &[KickPiece] {
        &self.pieces
    }

    /// The piece called `name`, or else the first that is in another letter case.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn piece(&self, name: &str) -> Result<&KickPiece> {
        let exact = self.pieces.iter().find(|piece| piece.name() == name);
        exact
            .or_else(|| {
                self.pieces.iter().find(|piece| piece.name().eq_ignore_ascii_case(name.trim()))
            })
            .ok_or_else(|| {
                let names: Vec<&str> = self.pieces.iter().take(100).map(KickPiece::name).collect();
                Error::new(ErrorKind::NotFound, format!("the system has no piece {}", quoted(name)))
                    .with_help(format!("its pieces are {}", printable(&names.join(", "), 200)))
            })
    }

    /// What reading the file doubted.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// One line on kicks that are not the reverse of those back, in a table where most are.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The same system for a board whose y grows this way. The same picture gives the same result.
    ///
    /// ```
    /// use polyturn::{Cell, Placement, RotationSystem, YAxis};
    ///
    /// let srs = RotationSystem::builtin("srs")?.with_y_axis(YAxis::Up);
    /// assert_eq!(srs.piece("T")?.cells(Placement::default()).last(), Some(Cell::new(1, 2)));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_y_axis(mut self, y_axis: YAxis) -> Self {
        if std::mem::replace(&mut self.y_axis, y_axis) != y_axis {
            self.pieces.iter_mut().for_each(KickPiece::mirror_y);
        }
        self
    }
}
