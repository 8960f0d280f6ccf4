//! Things that happened to a piece and that its owner should hear of.

use std::borrow::Cow;
use std::fmt;

use compact_str::CompactString;

use crate::escape::quoted;
use crate::fix::Fix;

/// Something that reading or turning did to a piece, or doubted about it.
///
/// The library never prints: warnings come back as data. `Display` gives the piece and the
/// message, safe to print.
///
/// ```
/// use polyturn::{Angle, Piece, Shape, WarningKind};
///
/// let slab = Shape::new([[0, 0], [3, 0], [3, 2], [0, 2]])?;
/// let turned = Piece::from_shape("slab", slab).with_origin([1.5, 1.0])?.turn(Angle::RIGHT)?;
/// let warning = &turned.warnings()[0];
/// assert_eq!((warning.kind(), warning.piece()), (WarningKind::Shifted, Some("slab")));
/// assert!(warning.message().contains("(1.5, 1.5)"));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    piece: Option<CompactString>,
    message: Cow<'static, str>,
    fixes: Vec<Fix>,
    /// As bits, which can be compared.
    shift: Option<[u64; 2]>,
}

/// What a [`Warning`] is about, and the [`code`](crate::Error::code) of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A right angle about this origin leaves the grid, so the whole piece moved onto it.
    Shifted,
    /// A right angle changed the shape, because its corners were off the grid.
    OffGrid,
    /// An outline was not valid as it stood and was rebuilt or reversed, or it lost one of its parts.
    Repaired,
    /// The piece came apart.
    Split,
    /// A hole closed, or opened to the outside.
    HoleLost,
    /// Nothing is left of the shape. The piece itself is kept.
    Vanished,
    /// The forms of a piece in a file disagree.
    FormsDiffer,
    /// An output form cannot hold the values of the cells.
    ValuesLost,
    /// A key is one slip away from a known one.
    UnknownKey,
    /// The file left a reading in doubt.
    Guessed,
    /// A stored state is no turn of the first, or is out of order.
    NotATurn,
    /// Two pieces of a file have the same name.
    RepeatedName,
    /// Something in the input is in no piece, and would be lost with it.
    LeftOut,
    /// A direction turned to a bearing that its set has no value for, and took the nearest.
    DirectionRounded,
    /// A facing is not in its set, and stays as it is.
    UnknownDirection,
    /// To stay whole under [`Cover::Keep`](crate::Cover::Keep), a piece lies more than 1.5 cells
    /// from its exact outline.
    Drifted,
    /// To stay whole and near its outline, a piece has another number of cells.
    CountChanged,
    /// The step of 1, which nobody stated, dropped a corner or changed the area by over a tenth.
    Distorted,
    /// Tiled may draw a turned map otherwise: overlaps are in another order, or a tileset is unknown.
    DrawnDifferently,
}

impl WarningKind {
    /// The stable code that the command line prints.
    ///
    /// ```
    /// assert_eq!(polyturn::WarningKind::HoleLost.code(), "hole-lost");
    /// ```
    pub fn code(self) -> &'static str {
        match self {
            Self::Shifted => "shifted",
            Self::OffGrid => "off-grid",
            Self::Repaired => "repaired",
            Self::Split => "split",
            Self::HoleLost => "hole-lost",
            Self::Vanished => "vanished",
            Self::FormsDiffer => "forms-differ",
            Self::ValuesLost => "values-lost",
            Self::UnknownKey => "unknown-key",
            Self::Guessed => "guessed",
            Self::NotATurn => "not-a-turn",
            Self::RepeatedName => "repeated-name",
            Self::LeftOut => "left-out",
            Self::DirectionRounded => "direction-rounded",
            Self::UnknownDirection => "unknown-direction",
            Self::Drifted => "drifted",
            Self::CountChanged => "count-changed",
            Self::Distorted => "distorted",
            Self::DrawnDifferently => "drawn-differently",
        }
    }
}

impl Warning {
    /// What the warning is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The piece's name, unescaped, or `None` for a warning about a whole file.
    pub fn piece(&self) -> Option<&str> {
        self.piece.as_deref()
    }

    /// What happened and what to do. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The flags that settle it, likeliest first.
    pub fn fixes(&self) -> &[Fix] {
        &self.fixes
    }

    pub(crate) fn with_fixes(self, fixes: Vec<Fix>) -> Self {
        Self { fixes, ..self }
    }

    /// How far the piece moved, for [`WarningKind::Shifted`] after a turn.
    pub fn shift(&self) -> Option<[f64; 2]> {
        self.shift.map(|bits| bits.map(f64::from_bits))
    }

    pub(crate) fn with_shift(self, shift: Option<[f64; 2]>) -> Self {
        Self { shift: shift.map(|shift| shift.map(f64::to_bits)), ..self }
    }

    pub(crate) fn new(kind: WarningKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, piece: None, message: message.into(), fixes: Vec::new(), shift: None }
    }

    /// Names the piece in each of `warnings`.
    pub(crate) fn attribute(warnings: &mut [Self], name: &str) {
        for warning in warnings {
            warning.piece = Some(name.into());
        }
    }

    pub(crate) fn prefix(&mut self, context: &str) {
        self.message = format!("{context}, {}", self.message).into();
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(piece) = self.piece() {
            write!(f, "piece {}: ", quoted(piece))?;
        }
        f.write_str(&self.message)
    }
}
