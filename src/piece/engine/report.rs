//! The effects of a turn, in words.

use super::effects::{Cause, Effect, Effects, Moved, OffGrid};
use crate::escape::{counted, printable, quoted};
use crate::fix::Fix;
use crate::piece::origin::safe_origins;

use crate::warning::{Warning, WarningKind};

/// A warning about the piece `name` for each effect.
#[inline]
pub(super) fn warnings(effects: &Effects, name: &str) -> Vec<Warning> {
    if effects.list.is_empty() {
        return Vec::new();
    }
    effects.list.iter().map(|effect| effect.warning(name)).collect()
}

impl Effect {
    pub(crate) fn warning(&self, name: &str) -> Warning {
        let shift = if let Self::Shifted { by, .. } = *self { Some(by.into()) } else { None };
        let (fixes, mut message) = (self.fixes(), self.message());
        if let Some(help) = Fix::prose(&fixes, self.advice()) {
            message = format!("{message}; {help}");
        }
        let mut warning = Warning::new(self.kind(), message).with_shift(shift).with_fixes(fixes);
        Warning::attribute(std::slice::from_mut(&mut warning), name);
        warning
    }

    fn kind(&self) -> WarningKind {
        match self {
            Self::Shifted { .. } => WarningKind::Shifted,
            Self::Deformed { .. } => WarningKind::OffGrid,
            Self::Distorted => WarningKind::Distorted,
            Self::Reversed { .. } | Self::Rebuilt { .. } | Self::PartsLost { .. } => {
                WarningKind::Repaired
            }
            Self::Split { .. } => WarningKind::Split,
            Self::HolesLost { .. } => WarningKind::HoleLost,
            Self::Vanished { .. } => WarningKind::Vanished,
            Self::Drifted => WarningKind::Drifted,
            Self::CountChanged { .. } => WarningKind::CountChanged,
            Self::AllValuesLost | Self::ValueLost { .. } => WarningKind::ValuesLost,
            Self::TwoEmptySymbols(_) | Self::LikeCubes => WarningKind::Guessed,
        }
    }

    /// The same for an error, where a lost part is no repair.
    pub(super) fn code(&self) -> WarningKind {
        match self {
            Self::Rebuilt { .. } | Self::PartsLost { .. } => WarningKind::Vanished,
            _ => self.kind(),
        }
    }

    /// The flags that help whatever the piece is.
    pub(super) fn fixes(&self) -> Vec<Fix> {
        match self {
            Self::Shifted { off_grid: OffGrid::Corners, .. }
            | Self::Deformed { .. }
            | Self::Distorted => {
                vec![Fix::new("", "--snap", "none")]
            }
            Self::Split { cause, .. }
            | Self::HolesLost { cause, .. }
            | Self::Vanished { cause }
                if *cause == (Cause::Covering { would_keep_help: true }) =>
            {
                vec![Fix::new("", "--cover", "keep")]
            }
            Self::PartsLost { .. } | Self::Vanished { cause: Cause::Covering { .. } } => {
                vec![Fix::new("", "--cover", "any")]
            }
            Self::LikeCubes => vec![
                Fix::new("they are hexagons", "--lattice", "hex-cube"),
                Fix::new("they are squares", "--lattice", "square"),
            ],
            Self::TwoEmptySymbols(symbols) => {
                symbols.iter().map(|symbol| Fix::new("", "--empty", symbol.symbol())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What else helps.
    fn advice(&self) -> Option<&'static str> {
        match self {
            Self::Shifted { off_grid: OffGrid::Corners, .. }
            | Self::Deformed { .. }
            | Self::Distorted
            | Self::Vanished { cause: Cause::Snapping } => Some("give a finer --grid"),
            Self::Vanished { cause: Cause::Rounding } => {
                Some("make it larger, or move it and its origin nearer to (0, 0)")
            }
            Self::Vanished { .. } => Some("give a smaller --cell-size"),
            _ => None,
        }
    }

    pub(super) fn message(&self) -> String {
        match self {
            Self::Shifted { what, by, step, off_grid: OffGrid::Origin(origin) } => format!(
                "turning about {origin} leaves the grid, so {} moved by {by}; an origin of {} keeps it there",
                what.words(),
                safe_origins(*origin, *step)
            ),
            Self::Shifted { what, by, step, off_grid: OffGrid::Corners } => {
                format!("its corners lie off the grid of {step}, so {} moved by {by}", what.words())
            }
            Self::Deformed { step } => {
                format!("its corners lie off the grid of {step}, so snapping changed its shape")
            }
            Self::Distorted => {
                "whole numbers are too coarse a grid for it, so snapping changed its shape".into()
            }
            Self::Reversed { cause } => {
                format!(
                    "{} turned a sliver inside out, so its corners were reversed",
                    cause.words()
                )
            }
            Self::Rebuilt { cause, has_fewer_parts: true } => {
                format!("{} merged or collapsed parts, so the outline was rebuilt", cause.words())
            }
            Self::Rebuilt { cause, has_fewer_parts: false } => {
                format!("{} made edges meet, so the outline was rebuilt", cause.words())
            }
            Self::PartsLost { count } => {
                format!("covering it with cells lost {}", counted(*count, "part"))
            }
            Self::Split { cause, parts } => {
                format!("{} split it into {parts} parts", cause.words())
            }
            Self::HolesLost { cause, count } => {
                format!("{} lost {}", cause.words(), counted(*count, "hole"))
            }
            Self::Vanished { cause } => {
                format!("{} left nothing of it", cause.words())
            }
            Self::Drifted => {
                "to stay whole, some of it lies more than 1.5 cells from its exact outline".into()
            }
            Self::CountChanged { from, to } => {
                format!("to stay whole and near its outline, it has {to} cells in place of {from}")
            }
            Self::AllValuesLost => {
                "an outline cannot hold the values of its cells; add cells or matrix to --as".into()
            }
            Self::ValueLost { form, value } => format!(
                "\"{}\" cannot hold the value {}, so such cells are plainly filled; --as cells keeps it",
                form.key(),
                printable(value.as_json(), 40)
            ),
            Self::LikeCubes => "it is read as squares, but its triples all sum to zero".into(),
            Self::TwoEmptySymbols(symbols) => {
                let [one, other] = symbols.each_ref().map(|value| quoted(&value.symbol()));
                format!(
                    "both {one} and {other} in its rows are read as empty, and one may be a wall"
                )
            }
        }
    }
}

impl Cause {
    fn words(self) -> &'static str {
        match self {
            Self::Snapping => "snapping",
            Self::Rounding => "rounding its corners to 64-bit numbers",
            Self::Covering { .. } => "covering it with cells",
        }
    }
}

impl Moved {
    fn words(self) -> &'static str {
        match self {
            Self::Piece => "the piece",
            Self::Cells => "its cells",
        }
    }
}
