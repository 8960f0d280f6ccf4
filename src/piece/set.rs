//! The pieces of one document.

use super::model::{Piece, Properties};
use super::settings::Settings;
use super::turn::Turn;
use crate::error::Result;
use crate::grid::{Form, Value};
use crate::warning::Warning;

/// What a document says besides its pieces: its settings, and the user's own keys.
///
/// ```
/// let set = polyturn::PieceSet::from_json(r#"{"title": "demo", "pieces": []}"#)?;
/// assert_eq!(set.header().property("title"), Some(&"demo".into()));
/// assert_eq!(set.header().properties().len(), 1);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub(crate) settings: Settings,
    pub(crate) properties: Properties,
    /// Whether some piece has a setting of version 2 that the document does not.
    pub(crate) has_version_2_pieces: bool,
}

impl Header {
    /// The header for the pieces after `turn`. The outlines of hexagons lie on no lattice.
    pub(crate) fn after(&self, turn: Turn) -> Self {
        let mut header = self.clone();
        if turn.forms.has(Form::Corners) && !self.settings.lattice().is_square() {
            header.has_version_2_pieces |= self.settings.turning.is_some();
            header.settings = self.settings.off_lattice();
        }
        header
    }

    /// The value of one of the document's own keys.
    pub fn property(&self, key: &str) -> Option<&Value> {
        self.properties().find(|property| property.0 == key).map(|property| property.1)
    }

    /// The document's own keys, in order.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> + Clone {
        self.properties.iter().map(|(key, value)| (key.as_str(), value))
    }
}

/// The pieces of a document, with the document's own keys and all warnings so far.
///
/// ```
/// use polyturn::{Piece, PieceSet};
///
/// let mut set = PieceSet::from_json(r#"{"title": "demo", "shapes": {"I": [[1,1,1,1]]}}"#)?;
/// assert!(set.note().is_some_and(|note| note.contains("\"shapes\"")));
/// assert_eq!(set.header().property("title"), Some(&"demo".into()));
///
/// set.extend([Piece::from_rows("O", ["##", "##"])?]);
/// assert_eq!(set.pieces().len(), 2);
/// assert_eq!(set.get("O").map(Piece::area), Some(4.0));
/// assert!(set.warnings().is_empty());
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PieceSet {
    pub(crate) header: Header,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) note: Option<String>,
}

impl PieceSet {
    /// The pieces, in order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The first piece called `name`.
    pub fn get(&self, name: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.name == name)
    }

    /// What the document says besides its pieces.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The warnings from reading the set, and from each turn since.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// One line on how the file was read, unless it was in the native layout.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Turns every piece. None is ever dropped.
    ///
    /// # Errors
    ///
    /// As [`Piece::turn`], for the first piece at fault.
    ///
    /// ```
    /// use polyturn::{Angle, PieceSet};
    ///
    /// let turned = PieceSet::tetrominoes().turn(Angle::RIGHT)?;
    /// assert_eq!(turned.get("I").and_then(|bar| bar.bounds()).map(|b| b.height()), Some(4.0));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn turn(&self, turn: impl Into<Turn>) -> Result<Self> {
        let turn = turn.into();
        let (mut pieces, mut warnings) =
            (Vec::with_capacity(self.pieces.len()), self.warnings.clone());
        for piece in &self.pieces {
            let turned = piece.turn(turn)?;
            pieces.push(turned.piece);
            warnings.extend(turned.warnings);
        }
        Ok(Self { header: self.header.after(turn), pieces, warnings, note: self.note.clone() })
    }
}

impl Extend<Piece> for PieceSet {
    fn extend<I: IntoIterator<Item = Piece>>(&mut self, pieces: I) {
        self.pieces.extend(pieces);
        // A piece has no way to undo the document's empty symbol or turning, so each states its own.
        let settings = &mut self.header.settings;
        (settings.empty, settings.turning) = (None, None);
        self.header.has_version_2_pieces =
            self.pieces.iter().any(|piece| piece.settings.need_version_2());
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut set = Self::default();
        set.extend(pieces);
        set
    }
}

impl IntoIterator for PieceSet {
    type Item = Piece;
    type IntoIter = std::vec::IntoIter<Piece>;

    fn into_iter(self) -> Self::IntoIter {
        self.pieces.into_iter()
    }
}

impl<'a> IntoIterator for &'a PieceSet {
    type Item = &'a Piece;
    type IntoIter = std::slice::Iter<'a, Piece>;

    fn into_iter(self) -> Self::IntoIter {
        self.pieces.iter()
    }
}
