//! Whether a file plainly holds no piece, as the settings among a folder of rooms do not.

use super::look::{Look, inks_agree};
use crate::json::{Encoding, Holds, Member, Node, Tokens, cell_pair};
use crate::read::{keys, tiled};

/// It takes `{"files": ["**/*"], "window": [800, 600]}`, and leaves any file that is no JSON, or that
/// has something like a shape, even one that cannot be read. A Tiled tileset or template counts as none.
pub(crate) fn has_no_shapes(bytes: &[u8]) -> bool {
    let Ok(text) = Encoding::text_of(bytes.to_vec()) else { return false };
    let text = text.trim_start_matches('\u{feff}');
    let is_plain = |json: &str| {
        Tokens::document(json.to_owned()).map(|(tokens, root)| {
            let root = tokens.root(root);
            tiled::is_part_of_maps(root) || !(tiled::is_whole_map(root) || has_a_shape(root))
        })
    };
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    is_plain(text).unwrap_or_else(|_| lines.all(|line| is_plain(line).unwrap_or(false)))
}

fn has_a_shape(node: Node) -> bool {
    let rows = || node.items().filter_map(Node::string);
    let is_even = || {
        rows().all(|row| Some(row.chars().count()) == rows().next().map(|own| own.chars().count()))
    };
    let looks_like_one = match Look::of(node) {
        Some(Look::Rows) => {
            node.is_string()
                || (node.len() > 1 && is_even())
                || inks_agree(rows().collect::<String>().chars())
        }
        Some(Look::Words) => node.len() > 3 && is_even(),
        Some(Look::Flat) => node.len() > 3,
        Some(Look::Bits) => node.len() > 2,
        Some(Look::Pairs | Look::Matrix) => {
            !node.items().all(|row| row.holds() == Holds::STRINGS) || node.len() > 1
        }
        Some(Look::Points) => true,
        None => node.is_object() && cell_pair(node).is_some(),
    };
    looks_like_one
        || node.members().any(names_a_shape)
        || node.children_with_keys().any(|own| has_a_shape(own.1))
}

fn names_a_shape(member: Member) -> bool {
    const SIDES: [&str; 8] =
        ["edges", "sides", "sockets", "exits", "doors", "north", "left", "tilesets"];
    let is_a_list = member.value.is_array() && member.value.len() > 0;
    SIDES.iter().any(|key| member.is(key))
        || (is_a_list
            && (keys::names_drawing(&member.name()) || member.is("pieces") || member.is("shapes")))
}
