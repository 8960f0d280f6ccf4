//! What to tell someone whose shapes stand under a key that we do not know.

use super::look::Look;
use crate::error::Error;
use crate::escape::quoted;
use crate::format::json::Node;
use crate::format::keys::{self, Key};

/// The error for an object in which no key holds a shape.
pub(super) fn no_shape(node: Node) -> Error {
    let known = |name: &str| keys::lookup(name).filter(|known| known.1.is_drawing());
    if let Some(member) =
        node.members().find(|member| known(&member.name).is_some_and(|known| known.1.is_native()))
    {
        return member.value.expected(&format!("a shape under {}", quoted(&member.name))).with_help(
            "corners and cells are lists of [x, y]; a matrix is a list of rows; a part has \"corners\"",
        );
    }
    let help = match shape_path(node, 3) {
        Some(path) if matches!(keys::lookup(&path), Some((_, Key::States))) => {
            "if each of its states is a flat list, give the piece a \"width\"".to_owned()
        }
        Some(path) if known(&path).is_some() => {
            "it holds a list of pieces, where one piece should be; move them to one list".to_owned()
        }
        Some(path) => {
            match keys::slip(&path, keys::drawings()) {
                Some(meant) => format!("did you mean \"{meant}\"? If not, name the key with --shape-key {}", quoted(&path)),
                None => format!("if {0} is the shape, say so with --shape-key {0}", quoted(&path)),
            }
        }
        None => "give it \"corners\", \"cells\", \"matrix\" or \"rows\", or name its key with --shape-key".to_owned(),
    };
    node.error("found no shape").with_help(help)
}

/// The same for the root, which may be a map from names to such objects.
pub(super) fn no_pieces(root: Node) -> Error {
    let values = root.members().map(|member| member.value).filter(|value| value.is_object());
    let mut shapes = values.filter_map(|value| Some((value, shape_path(value, 2)?)));
    match (shapes.next(), shapes.next()) {
        (Some((first, path)), Some((_, second))) if path == second => no_shape(first),
        _ => no_shape(root),
    }
}

/// The path to a value inside `node` that looks like a shape.
pub(super) fn shape_path(node: Node, depth: usize) -> Option<String> {
    node.members().find_map(|member| match Look::of_bare(member.value) {
        Some(Look::Words) => None,
        Some(Look::Bits) if member.value.items().nth(2).is_none() => None,
        Some(_) => Some(member.name.into_owned()),
        None if member.value.is_array() => {
            let first = member.value.first()?;
            let own = Look::of_bare(first)
                .filter(|&look| look != Look::Words)
                .map(|_| member.name.into_owned());
            own.or_else(|| shape_path(first, depth.checked_sub(1)?))
        }
        None => {
            Some(format!("{}.{}", member.name, shape_path(member.value, depth.checked_sub(1)?)?))
        }
    })
}
