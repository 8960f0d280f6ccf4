//! Whether a list is a table of the shape or thing beside it, by how its first entry is typed.

use std::collections::BTreeSet;

use super::look::{has_member, is_gap};
use crate::json::{Holds, Member, Node};
use crate::read::keys::Key;
use crate::read::options::Reader;

/// Whether `state` is typed as `shape` is, whatever either would look like alone.
///
/// Beside `["oxo", "xxx"]` it takes `["xo", "xx", "xo"]`, and leaves `["idle", "run"]`.
pub(super) fn is_typed_like(state: Node, shape: Node) -> bool {
    let inks = |rows: Node| {
        let text: String = rows.items().chain([rows]).filter_map(Node::string).collect();
        text.chars().filter(|&own| !is_gap(own) && !own.is_control()).collect::<BTreeSet<char>>()
    };
    let is_text =
        |node: Node| node.is_string() || node.is_array() && node.holds() == Holds::STRINGS;
    if is_text(shape) {
        return is_text(state)
            && state.is_array() == shape.is_array()
            && inks(state) == inks(shape);
    }
    match state.first().zip(shape.first()) {
        Some((own, other)) if other.is_object() => {
            other.members().take(2).all(|member| own.get(member.name().trim()).is_some())
        }
        Some((own, other)) if other.is_array() => own.is_array() && depth(own) == depth(other),
        Some(_) => state.len() == shape.len() && state.holds() == shape.holds(),
        None => false,
    }
}

/// How many lists stand around the first value of `node`.
fn depth(node: Node) -> usize {
    std::iter::successors(Some(node), |own| own.first()).count()
}

/// The member of `thing` that has a key for states, and lists objects with some of its own keys.
///
/// Beside `"floor"` it takes `"rotations": [{"floor": […]}]`, and leaves `"states": [{"hp": 3}]`.
pub(super) fn table_of_keys<'a>(thing: Node<'a>, reader: &Reader) -> Option<Member<'a>> {
    states_of(thing, reader).find(|table| {
        let is_own = |member: Member| thing.get(member.name().trim()).is_some();
        table.value.first().is_some_and(|first| {
            first.is_object() && first.len() > 0 && first.members().all(is_own)
        })
    })
}

/// The lists of `thing` under keys for states. The one that a flag names comes first.
pub(super) fn states_of<'a>(thing: Node<'a>, reader: &Reader) -> impl Iterator<Item = Member<'a>> {
    let spelling = |member: &Member| reader.meaning(member).filter(|known| known.1 == Key::States);
    let lists = thing.members().filter(|member| member.value.is_array());
    let mut all: Vec<_> = lists.filter_map(|own| Some((spelling(&own)?.0, own))).collect();
    all.sort_by_key(|own| own.0);
    all.into_iter().map(|own| own.1)
}

/// The member of `thing` that has a key for states, and starts with a copy of a list in it.
pub(super) fn table_of_copies<'a>(thing: Node<'a>, reader: &Reader) -> Option<Member<'a>> {
    states_of(thing, reader).find(|table| {
        let Some(first) = table.value.first().filter(|first| first.is_array()) else {
            return false;
        };
        has_member(thing, &|own| {
            own.value.len() == first.len() && own.value.compact() == first.compact()
        })
    })
}
