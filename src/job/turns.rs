//! The turns of a table, for a file of each.

use super::options::Options;
use crate::error::Result;
use crate::math::number::Shown;
use crate::patch::Change;
use crate::piece::{Piece, Turn};
use crate::read::options::Grouping;

pub(super) fn of(change: Change, options: &Options, input: Option<&[u8]>) -> Result<Vec<Turn>> {
    let which = match change {
        Change::Turn(turn) => return Ok(vec![turn]),
        Change::Orientations(which) => which,
    };
    // The one polygon of a map says nothing of the rest.
    #[cfg(feature = "tiled")]
    let input = input.filter(|bytes| !super::map::is_turned_whole(bytes, options));
    // A fault in the file is reported by the job of its first turn.
    let set = input.and_then(|bytes| options.file_reader().read(bytes).ok());
    let pieces: &[Piece] = set.as_ref().map_or(&[], |set| set.pieces());
    let which = pieces.first().map_or(which, |first| which.for_piece(first));
    let is_in_place = options.origin.is_some() || options.grouping == Some(Grouping::Together);
    let turns: Result<Vec<Turn>> = match pieces {
        [only] if which.distinct && !is_in_place && fills_its_box(only) => {
            only.orientations(which).map(|own| Ok(own?.turn)).collect()
        }
        _ => which.turns().collect(),
    };
    Ok(turns?.into_iter().map(|turn| turn.with_normalize(which.normalize)).collect())
}

/// `["#", "."]` and `[".", "#"]` are one piece, but two rooms.
fn fills_its_box(piece: &Piece) -> bool {
    let trimmed = piece.turn(Turn::default().with_normalize(true));
    trimmed.is_ok_and(|own| own.piece().box_size() == piece.box_size())
}

pub(super) fn name(turn: Turn) -> String {
    format!("{}{}", if turn.flip { "f" } else { "" }, Shown(turn.angle.cw_degrees()))
}
