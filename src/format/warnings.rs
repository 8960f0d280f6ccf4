//! The guesses and slips of a plan as warnings, each with what settles it.

use super::build::points::axial_on_squares;
use super::detect::{Context, NO_SHAPE};
use super::options::Lists;
use super::plan::{Doubt, Guess, Remark};
use super::trial::{Flag, Trials};
use crate::error::Error;
use crate::escape::quoted;
use crate::grid::Form;
use crate::warning::{Warning, WarningKind};

/// Words a warning or an error about one file.
#[derive(Clone, Copy)]
pub(super) struct Adviser<'a> {
    pub(super) cx: Context<'a>,
    pub(super) trials: &'a Trials,
}

pub(super) fn slip(remark: &Remark) -> Option<Warning> {
    let message = match remark {
        Remark::Slip { key, meant } => {
            format!("{} is copied as a key of your own; did you mean \"{meant}\"?", quoted(key))
        }
        Remark::NothingSkipped(key) => {
            format!("--skip names {}, but no key is spelt exactly so", quoted(key))
        }
        _ => return None,
    };
    Some(Warning::new(WarningKind::UnknownKey, message))
}

impl Adviser<'_> {
    /// Says what was chosen, then the flags that work on this file, then an edit that settles it.
    pub(super) fn guess(self, guess: &Guess) -> Warning {
        let subject = guess.key.as_deref().map_or("it".to_owned(), quoted);
        let (reading, edit) = describe(&guess.doubt);
        let mut message = format!("{subject} {reading}");
        let likeliest = match guess.doubt {
            Doubt::NotDrawn(_) if !self.trials.has_sure_piece(self.cx) => {
                self.trials.shape_key(self.cx)
            }
            _ => None,
        };
        if let Some(flags) = likeliest {
            message += &format!("; the likeliest shapes are read with {flags}");
        } else {
            let working = flags(guess)
                .into_iter()
                .filter(|(_, flag)| self.trials.settles(self.cx, flag, guess));
            // Two flags that each say where things are would be taken to go together.
            let most = if matches!(guess.doubt, Doubt::NameOrKey { .. }) { 1 } else { usize::MAX };
            for (case, flag) in working.take(most) {
                message += &format!("; if {case}, use {flag}");
            }
        }
        Warning::new(
            WarningKind::Guessed,
            message + if edit.is_empty() { "" } else { "; " } + &edit,
        )
    }

    /// Adds the flags that would find a shape to an error which says that there is none.
    pub(super) fn error(self, error: Error) -> Error {
        let is_missed =
            error.message() == NO_SHAPE || error.message().starts_with("expected a piece");
        if is_missed
            && self.cx.reader.settings.lattice().is_square()
            && self.trials.has_axial_cells(self.cx)
        {
            return error.with_help(axial_on_squares().help().unwrap_or_default());
        }
        match (error.message() == NO_SHAPE).then(|| self.trials.shape_key(self.cx)).flatten() {
            Some(flags) => {
                let help = format!("the likeliest shapes are read with {flags}");
                let hint = error
                    .help()
                    .filter(|own| own.ends_with('?'))
                    .map(|own| format!("{own} If not, "));
                error.clone().with_help(hint.unwrap_or_default() + &help)
            }
            None => error,
        }
    }
}

/// What was done with the value, and the edit that settles it.
fn describe(doubt: &Doubt) -> (String, String) {
    let wrap = |form: Form| format!("or write it as {{\"{}\": …}}", form.key());
    let (reading, edit): (&str, &str) = match doubt {
        Doubt::NameOrKey { .. } => (
            "is read as the name of a piece, but could be the key of a shape",
            "or write its shape as {\"matrix\": …} or {\"rows\": …}",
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
            "or put states under \"rotations\"",
        ),
        Doubt::MixedLists(Lists::Pieces) => (
            "is read as different pieces, like most lists in the file, but some are turns of the first",
            "or put states under \"rotations\"",
        ),
        Doubt::NoTurns => (
            "is read as stored states, but none is a turn of the first",
            "call it \"matrix\" if it is one, or else \"rotations\"",
        ),
        Doubt::MatrixOrCells => {
            ("is read as a matrix, but could be cells", "or call it \"matrix\" or \"cells\"")
        }
        Doubt::SeveralRows => {
            ("is read as one row, but could be several", "a \"width\" beside it settles that")
        }
        Doubt::PivotOrPoint { chosen, other } => {
            let reading = format!(
                "is read in cell numbers, as the point {chosen}, but {other} is the centre of its box"
            );
            return (reading, "call it \"origin\" or \"origin_cell\" to settle it".to_owned());
        }
        Doubt::SecondOrigin => (
            "is not the origin that another key gives, and is only copied",
            "or remove one of the two",
        ),
        Doubt::NoPoint => (
            "is not an x and a y, so it is only copied and the default origin is used",
            "if it is the origin, write it as [x, y]",
        ),
        Doubt::Version1 => (
            "is copied as a key of your own, as version 1 has no such setting",
            "if it is the setting, add \"version\": 2 beside \"pieces\", or to a lone piece",
        ),
        Doubt::Template => (
            "is a template instance, and is read without the template, which may turn or size it",
            "export the map with \"Detach templates\"",
        ),
        Doubt::Isometric => (
            "has a rotation or an offset on an isometric map, so Tiled draws it elsewhere than it is read",
            "set its rotation and its layer's offset to 0",
        ),
    };
    (reading.to_owned(), edit.to_owned())
}

/// The flags that may settle `guess`, each after the case in which it is the right one.
fn flags(guess: &Guess) -> Vec<(&'static str, Flag)> {
    let key = guess.key.clone().unwrap_or_default();
    let (skip, shape_key) =
        (("it is no shape", Flag::Skip(key.clone())), Flag::ShapeKey(key.clone()));
    let states = ("it lists states", Flag::Lists(Lists::States));
    let pieces = ("it lists pieces", Flag::Lists(Lists::Pieces));
    let read_as = |form| ("such values are shapes", Flag::ReadAs(form));
    let place = |case, path: &String| (case, Flag::PiecesKey(path.clone()));
    match &guess.doubt {
        Doubt::NameOrKey { path } => vec![("it is a key", shape_key), place("it is a name", path)],
        Doubt::OtherForm => vec![skip, states],
        Doubt::NotDrawn(Form::Rows) => vec![skip, read_as(Form::Matrix)],
        Doubt::NotDrawn(form) => vec![skip, read_as(*form), pieces],
        Doubt::MapOrStates { path } => vec![place("the pieces are there", path)],
        Doubt::ListOrStates => vec![pieces, ("it lists states", shape_key)],
        Doubt::CopiedShape { path } => vec![skip, place("the pieces are there", path)],
        Doubt::DeeperShapes(_) => vec![("that is meant", Flag::Skip(key))],
        Doubt::MixedLists(_) => vec![states, pieces],
        Doubt::MatrixOrCells => {
            vec![
                ("it is a matrix", Flag::ReadAs(Form::Matrix)),
                ("it is cells", Flag::ReadAs(Form::Cells)),
            ]
        }
        Doubt::SecondOrigin | Doubt::NoPoint | Doubt::Version1 => {
            vec![("it is your own", Flag::Skip(key))]
        }
        _ => Vec::new(),
    }
}
