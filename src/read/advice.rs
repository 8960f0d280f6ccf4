//! The guesses of a plan as errors, each with the flags that settle it.

use super::build::points::axial_on_squares;
use super::detect::Context;
use super::options::Lists;
use super::plan::{Doubt, Guess};
use super::trial::{Flag, Trials};
use crate::error::{Clue, Error};
use crate::escape::quoted;
use crate::grid::Form;
use crate::warning::WarningKind;

/// Words an error about one file.
#[derive(Clone, Copy)]
pub(crate) struct Adviser<'a> {
    pub(crate) cx: Context<'a>,
    pub(crate) trials: &'a Trials,
}

impl Guess {
    /// What was chosen, and an edit that settles it. It is not yet located.
    pub(crate) fn error(&self) -> Error {
        let subject = self.key.as_deref().map_or("it".to_owned(), quoted);
        let (reading, edit) = describe(&self.doubt);
        let is_slip = matches!(self.doubt, Doubt::Slip(_));
        let code = if is_slip { WarningKind::UnknownKey } else { WarningKind::Guessed };
        let error = Error::coded(code, format!("{subject} {reading}"));
        error.with_help(edit).with_clue(Clue::Span(self.span.clone()))
    }
}

impl Adviser<'_> {
    /// The error of `guess`, with the flags that make this whole file load.
    pub(crate) fn guess(self, guess: &Guess) -> Error {
        let mut fixes = Vec::new();
        if matches!(guess.doubt, Doubt::NotDrawn(_)) && !self.trials.has_sure_piece(self.cx) {
            fixes.extend_from_slice(self.trials.shape_key(self.cx));
        }
        if fixes.is_empty() {
            let complete = |(case, flag)| {
                Flag::fix(case, &self.trials.complete(self.cx, flag, guess.span.start)?)
            };
            fixes.extend(Flag::settling(guess).into_iter().filter_map(complete));
        }
        let error = guess.error().with_fixes(fixes);
        if error.code() == Some(WarningKind::Guessed) { error.or_rules() } else { error }
    }

    /// Adds the flags that would find a shape to an error which says that there is none.
    pub(crate) fn error(self, error: Error) -> Error {
        if error.is_no_piece()
            && self.cx.reader.settings.lattice().is_square()
            && self.trials.has_axial_cells(self.cx)
        {
            return error.with_fixes(axial_on_squares().fixes().to_vec());
        } else if error.is_no_piece() {
            return error.with_fixes(self.trials.shape_key(self.cx).to_vec());
        }
        error
    }
}

/// What was done with the value, and the edit that settles it.
fn describe(doubt: &Doubt) -> (String, String) {
    let wrap = |form: Form| format!("write it as {{\"{}\": …}}", form.key());
    let (reading, edit): (&str, &str) = match doubt {
        Doubt::NameOrKey { .. } => (
            "is read as the name of a piece, but could be the key of a shape",
            "write its shape as {\"matrix\": …} or {\"rows\": …}",
        ),
        Doubt::OtherForm => (
            "is read as a piece, though it has another form than those beside it",
            "if it is a piece, write it as they are",
        ),
        Doubt::NotDrawn(form) => {
            return (format!("is read as {}, but does not look drawn", form.noun()), wrap(*form));
        }
        Doubt::MapOrStates { .. } => {
            ("is read as a map of pieces", "if it holds the states of one, make it a list")
        }
        Doubt::ListOrStates => (
            "is read as pieces, but they are turns of the first",
            "if they are states, call it \"rotations\"",
        ),
        Doubt::CopiedShape { .. } => (
            "could hold a shape, but is not like the pieces beside it, so it is copied and not turned",
            "if it is a piece too, write it as they are, beside them",
        ),
        Doubt::DeeperShapes(key) => {
            let reading =
                format!("holds more shapes under {}, which are copied and not turned", quoted(key));
            return (reading, "to turn them, list them with the pieces".to_owned());
        }
        Doubt::MixedLists(Lists::States) => (
            "is read as states, like most lists in the file, but not all are turns of the first",
            "put states under \"rotations\"",
        ),
        Doubt::MixedLists(Lists::Pieces) => (
            "is read as different pieces, like most lists in the file, but some are turns of the first",
            "put states under \"rotations\"",
        ),
        Doubt::GridOfLists => (
            "is read as several narrow shapes, but could be one grid with a list in each cell",
            "if it is one grid, give it the role \"grid\" in --rules",
        ),
        Doubt::NoTurns => (
            "is read as stored states, but none is a turn of the first",
            "call it \"matrix\" if it is one, or else \"rotations\"",
        ),
        Doubt::MatrixOrCells => {
            ("is read as a matrix, but could be cells", "call it \"matrix\" or \"cells\"")
        }
        Doubt::SeveralRows => (
            "is read as one row, but could be several",
            "write its rows as a list, or put a \"width\" beside a flat list",
        ),
        Doubt::PivotOrPoint { chosen, other } => {
            let reading = format!(
                "is read in cell numbers, as the point {chosen}, but {other} is the centre of its box"
            );
            return (reading, "call it \"origin\" or \"origin_cell\" to settle it".to_owned());
        }
        Doubt::SecondOrigin => (
            "is not the origin that another key gives, and is only copied",
            "remove one of the two",
        ),
        Doubt::NoPoint => (
            "is not an x and a y, so it is only copied and the default origin is used",
            "if it is the origin, write it as [x, y]",
        ),
        Doubt::Version1 => (
            "is copied as a key of your own, as version 1 has no such setting",
            "if it is the setting, add \"version\": 2 beside \"pieces\", or to a lone piece",
        ),
        Doubt::Slip(meant) => {
            let reading =
                format!("is no key that polyturn knows, but is one slip from \"{meant}\"");
            return (reading, format!("call it \"{meant}\""));
        }
        Doubt::Template => (
            "is a template instance, and is read without the template, which may turn or size it",
            "export the map with \"Detach templates\"",
        ),
        Doubt::Isometric => (
            "has a rotation or an offset on an isometric or oblique map or tile, so Tiled draws it elsewhere than it is read",
            "set its rotation and its layer's offset to 0",
        ),
    };
    (reading.to_owned(), edit.to_owned())
}
