//! What on a piece seems to point somewhere, though no option turns it.

use std::sync::LazyLock;

use crate::grid::{Directions, Value};
use crate::json::{Tokens, cell_pair};
use crate::piece::Piece;

const FACINGS: [&str; 5] = ["facing", "dir", "direction", "heading", "faces"];
const POINTS: [&str; 8] =
    ["door", "doors", "exit", "exits", "spawn", "spawns", "entrance", "sockets"];
const SIDES: [&str; 3] = ["sides", "edges", "sockets"];

/// Calls `each` with every flag that `piece` seems to need: its name, and what follows that.
#[inline]
pub(crate) fn unturned(piece: &Piece, mut each: impl FnMut(&'static str, &'static str)) {
    static SETS: LazyLock<[Directions; 3]> = LazyLock::new(|| {
        ["arrows", "lines", "compass"]
            .map(|name| Directions::builtin(name).expect("it is built in"))
    });
    if piece.settings.turning.is_some() {
        return;
    }
    let palette = piece.tiles.as_ref().map_or(&[][..], |tiles| &tiles.cells.palette()[..]);
    // A lone "v" or "/" is as likely a letter or a wall.
    let points = |value: &&Value| {
        !matches!(
            value.as_json().as_bytes(),
            [_] | b"\"v\"" | b"\"/\"" | [b'"', b'#' | b'A'..=b'Z', b'"']
        )
    };
    for value in palette.iter().flatten().take(64).filter(points) {
        let set = SETS[..2].iter().find(|set| set.contains(value));
        set.and_then(Directions::name).into_iter().for_each(|name| each("--directions", name));
    }
    for (key, value) in piece.properties() {
        let find = |keys: &[&'static str]| keys.iter().copied().find(|own| *own == key);
        if let Some(key) = find(&FACINGS).filter(|_| SETS[2].contains(value)) {
            each("--facing", key);
        } else if let Some(key) = find(&POINTS).or(find(&SIDES)) {
            let (tokens, root) = Tokens::of(value);
            let node = tokens.root(root);
            let first = node.first().or(node.members().next().map(|member| member.value));
            if SIDES.contains(&key)
                && node.is_array()
                && node.len() == 4
                && first.is_some_and(|first| first.is_scalar())
            {
                each("--sides", key);
            } else if POINTS.contains(&key)
                && [Some(node), first].into_iter().flatten().any(|node| cell_pair(node).is_some())
            {
                each("--carry", key);
            }
        }
    }
}
