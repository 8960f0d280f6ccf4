//! The effects that make a turn an error, and the flags that avoid them.

use super::effects::{Cause, Effect, Effects};
use crate::convert::Cover;
use crate::error::{Error, Result};
use crate::fix::Fix;
use crate::math::Step;
use crate::math::decimal::Decimal;
use crate::piece::model::Piece;
use crate::piece::turn::{Snap, Turn};

/// The finer grids that are tried, as digits and a power of ten to multiply the step by.
const FINER: [(i32, i32); 7] = [(5, -1), (25, -2), (1, -1), (1, -2), (1, -3), (1, -4), (1, -6)];

/// What another turn of a piece would do to it.
type Trial<'a> = &'a dyn Fn(&Piece, &Turn) -> Result<Effects>;

/// Fails if the piece broke under a rule that `turn` does not name, or its reading is in doubt.
#[inline]
pub(super) fn check(piece: &Piece, turn: &Turn, effects: &Effects, trial: Trial) -> Result<()> {
    let is_refused = |effect: &&Effect| match effect.breakage() {
        Some(Cause::Covering { .. }) => turn.cover.is_none(),
        Some(Cause::Snapping | Cause::Rounding) => turn.snap != Some(Snap::Corners),
        None => matches!(effect, Effect::TwoEmptySymbols(_) | Effect::LikeCubes),
    };
    // That it split says more than that it was rebuilt, and comes later.
    match effects.list.iter().rfind(is_refused) {
        Some(effect) if !turn.is_lenient => Err(refusal(piece, turn, effect, trial)),
        _ => Ok(()),
    }
}

#[cold]
fn refusal(piece: &Piece, turn: &Turn, effect: &Effect, trial: Trial) -> Error {
    let works = |piece: &Piece, turn: Turn| {
        trial(piece, &turn).is_ok_and(|all| all.list.iter().all(|own| own.breakage().is_none()))
    };
    let mut fixes = Vec::new();
    match effect.breakage() {
        Some(Cause::Snapping) => {
            let finer = FINER.into_iter().filter_map(|(digits, exponent)| {
                let step = &Decimal::of(piece.grid_step().get()) * &Decimal::new(digits, exponent);
                Step::new(step.to_f64()).ok()
            });
            let mut finer = finer.filter(|&step| works(&piece.clone().with_grid_step(step), *turn));
            fixes.extend(finer.next().map(|step| Fix::new("", "--grid", step)));
            if works(piece, turn.with_snap(Snap::None)) {
                fixes.push(Fix::new("", "--snap", "none"));
            }
            fixes.push(Fix::new("it may break", "--snap", "corners"));
        }
        Some(Cause::Covering { .. }) => {
            let rules = [(Cover::Keep, "keep"), (Cover::Any, "any")].into_iter();
            let working = rules.filter(|rule| works(piece, turn.with_cover(rule.0)));
            fixes.extend(working.map(|rule| Fix::new("", "--cover", rule.1)));
            fixes.push(Fix::new("it may break", "--cover", "center"));
        }
        Some(Cause::Rounding) | None => fixes = effect.fixes(),
    }
    let error = Error::coded(effect.code(), effect.message()).with_fixes(fixes);
    match effect.breakage() {
        Some(Cause::Covering { .. }) => error.with_help("give a smaller --cell-size"),
        Some(Cause::Rounding) => error.with_help("move it and its origin nearer to (0, 0)"),
        Some(Cause::Snapping) | None => error,
    }
}
