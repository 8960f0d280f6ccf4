//! Where shapes may be in a file whose keys we do not know.

use super::beside::is_on_a_piece;
use super::look::Look;
use super::shape_keys::{Table, gives_width, holds_cell_objects};
use crate::json::Node;
use crate::read::keys::{self, Key};
use crate::read::options::Reader;

/// How many values are looked at. The first few pieces of a file show its layout.
const MOST_VALUES: usize = 2000;
const MOST_NEIGHBOURS: usize = 64;
const DEEPEST: usize = 8;

/// A way to a value that looks like a shape.
#[derive(Debug, PartialEq)]
pub(crate) struct ShapePath {
    /// The keys from the root to the value. In a list, the number of the item.
    pub(crate) keys: Vec<String>,
    /// The offset of the value.
    pub(crate) at: usize,
    /// Lower is likelier.
    rank: u8,
}

/// The values inside `root` that look like shapes, likeliest first, and each last key once.
pub(crate) fn shape_paths(root: Node, reader: &Reader) -> Vec<ShapePath> {
    let (mut found, mut budget) = (Vec::new(), MOST_VALUES);
    gather(root, reader, &mut Vec::new(), &mut budget, &mut found);
    found.sort_by_key(|path| path.rank);
    found
}

fn gather(
    node: Node,
    reader: &Reader,
    keys: &mut Vec<String>,
    budget: &mut usize,
    found: &mut Vec<ShapePath>,
) {
    let items = node.items().take(2).enumerate().map(|(index, item)| (index.to_string(), item));
    let members = node
        .members()
        .filter(|member| !reader.skips(member))
        .take(MOST_NEIGHBOURS)
        .map(|member| (member.name().into_owned(), member.value));
    for (key, value) in
        items.chain(members).filter(|child| !child.1.is_scalar() || child.1.is_string())
    {
        let Some(left) = budget.checked_sub(1).filter(|_| keys.len() < DEEPEST) else { return };
        *budget = left;
        // "rotations": [[1,1,0,0], [0,1,0,1]] is flat states that lack a width, and no matrix.
        if matches!(keys::lookup(&key), Some((_, Key::States))) && Look::of(value).is_some() {
            continue;
        }
        // Doors and enemies are on a piece, so a flag that made them its shape would leave the rest.
        if is_on_a_piece(&key)
            && Look::of(value.members().next().map_or(value, |own| own.value))
                .is_some_and(|look| look != Look::Matrix && look != Look::Rows)
        {
            continue;
        }
        keys.push(key);
        match rank(value, reader).filter(|_| node.is_object()) {
            Some(_) if found.iter().any(|path| path.keys.last() == keys.last()) => {}
            Some(rank) => found.push(ShapePath { keys: keys.clone(), at: value.start(), rank }),
            None => gather(value, reader, keys, budget, found),
        }
        keys.pop();
    }
}

/// A picture is likelier than points, and those than `"tint": [1, 0, 0, 1]`.
fn rank(value: Node, reader: &Reader) -> Option<u8> {
    let first = || Table::bare(value, reader)?.shapes().find_map(Look::of_bare);
    match Look::of_bare(value).or_else(first) {
        Some(Look::Matrix | Look::Rows) => Some(0),
        Some(Look::Pairs | Look::Points) => Some(1),
        Some(Look::Bits) if value.len() > 2 => Some(2),
        // A cell has no width.
        None if value.first().is_some_and(|first| first.members().any(|own| gives_width(&own))) => {
            None
        }
        None if holds_cell_objects(value, reader) => Some(1),
        _ => None,
    }
}
