//! The tests of a four-cell piece, worked out in advance. Most turns in a game are of this kind.

use super::rule::Rule;
use crate::grid::Cell;

/// A longer list is not worth its memory.
const MOST_TESTS: usize = 32;

/// One test, with all its cells counted from the box before the turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quad {
    /// Those that the piece does not already fill come first, being the likeliest to be blocked.
    pub(super) cells: [[i8; 2]; 4],
    pub(super) offset: [i8; 2],
}

/// The tests that take the cells `own` to `target`, if they are few, near and have no condition.
pub(super) fn quads(own: &[Cell], target: &[Cell], rules: &[Rule]) -> Option<Box<[Quad]>> {
    let target = <[Cell; 4]>::try_from(target).ok().filter(|_| rules.len() <= MOST_TESTS)?;
    let near = |cell: Cell| Some([cell.x.try_into().ok()?, cell.y.try_into().ok()?]);
    let quad = |rule: &Rule| {
        let mut cells = target.map(|cell| cell + rule.offset);
        cells.sort_by_key(|cell| own.contains(cell));
        let [a, b, c, d] = cells.map(near);
        let quad = Quad { cells: [a?, b?, c?, d?], offset: near(rule.offset)? };
        (!rule.is_floor_kick && rule.condition.is_none()).then_some(quad)
    };
    rules.iter().map(quad).collect()
}
