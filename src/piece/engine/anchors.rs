//! The anchors of a turned piece, which are never snapped.

use compact_str::CompactString;

use super::effects::Shift;
use super::prepared::PreparedTurn;
use crate::math::Point;

/// The turned anchors. If the whole piece shifted onto the grid, they shift with it.
#[inline]
pub(super) fn turn(turn: &PreparedTurn<'_>, shift: Option<Shift>) -> Vec<(CompactString, Point)> {
    if turn.source.anchors.is_empty() {
        return Vec::new();
    }
    turn.source
        .anchors
        .iter()
        .map(|(name, point)| (name.clone(), place(turn, shift, *point)))
        .collect()
}

fn place(turn: &PreparedTurn<'_>, shift: Option<Shift>, point: Point) -> Point {
    match shift {
        Some(Shift { from, to }) => turn.isometry.follow(point, from, to),
        None => turn.isometry.unsnapped(point),
    }
}
