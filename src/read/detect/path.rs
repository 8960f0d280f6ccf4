//! The dotted paths that `--shape-key` and `--pieces-key` give.

use crate::escape::push_json_string;
use crate::grid::Value;
use crate::json::Node;
use crate::piece::Properties;
use crate::read::fields::Fields;

/// The member or item of `node` that one `segment` of a path names.
pub(super) fn step<'a>(node: Node<'a>, segment: &str) -> Option<Node<'a>> {
    node.get(segment).or_else(|| node.items().nth(segment.parse().ok()?))
}

/// A key that has dots itself wins over the path.
pub(super) fn follow<'a>(node: Node<'a>, path: &str) -> Option<Node<'a>> {
    node.get(path).or_else(|| path.split('.').try_fold(node, step))
}

/// The value at `path`. Its key is taken only if it is the piece's own, so that the values beside
/// a deeper one can still be copied.
pub(super) fn take<'a>(fields: &mut Fields<'a>, path: &str) -> Option<Node<'a>> {
    fields.take_named(path).or_else(|| {
        let (first, rest) = path.split_once('.')?;
        follow(fields.peek(first)?, rest)
    })
}

/// A shape from deep inside another key of `node` must not also be copied, unturned, with that key.
pub(super) fn remove(node: Node, path: &str, properties: &mut Properties) {
    let Some((first, rest)) = path.split_once('.') else { return };
    let Some(holder) = node.get(first) else { return };
    properties.retain_mut(|(key, value)| {
        !key.trim().eq_ignore_ascii_case(first)
            || without(holder, rest).map(|left| *value = left).is_some()
    });
}

/// `node` without the value at `path`, unless nothing is left of it.
fn without(node: Node, path: &str) -> Option<Value> {
    if node.is_scalar() {
        return Some(node.compact());
    }
    let (first, rest) =
        path.split_once('.').map_or((path, None), |(first, rest)| (first, Some(rest)));
    let items =
        node.items().enumerate().map(|(index, item)| (None, first.parse() == Ok(index), item));
    let members =
        node.members().map(|member| (Some(member.name()), member.is(first), member.value));
    let mut kept = Vec::new();
    for (key, is_on_path, value) in items.chain(members) {
        let value = if is_on_path {
            rest.and_then(|rest| without(value, rest))
        } else {
            Some(value.compact())
        };
        let mut text = String::new();
        if let Some(key) = key {
            push_json_string(&mut text, &key);
            text.push(':');
        }
        kept.extend(value.map(|value| text + value.as_json()));
    }
    let [open, close] = if node.is_array() { ['[', ']'] } else { ['{', '}'] };
    (!kept.is_empty()).then(|| Value::raw(format!("{open}{}{close}", kept.join(","))))
}
