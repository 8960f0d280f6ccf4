//! Copies a user's value out of the text.

use super::node::Node;
use crate::error::{Clue, Error, Result};
use crate::escape::push_json_character;
use crate::grid::Value;
use crate::limits;

/// Each character, and whether it belongs to a string.
fn characters(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut in_string, mut escaped) = (false, false);
    text.char_indices().map(move |(index, character)| {
        let was_in_string = in_string;
        in_string ^= character == '"' && !escaped;
        escaped = in_string && character == '\\' && !escaped;
        (index, character, in_string || was_in_string)
    })
}

/// The value as it was typed, without the spaces between its tokens.
#[inline]
pub(crate) fn compact(json: &str) -> Value {
    if json.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Value::raw(json);
    }
    let mut text = String::with_capacity(json.len());
    for (_, character, in_string) in characters(json) {
        if in_string || !character.is_ascii_whitespace() {
            push_json_character(&mut text, character);
        }
    }
    Value::raw(text.as_str())
}

/// The value of a cell, in one spelling, so that `1.0` equals `1` and `"\u0023"` equals `"#"`.
#[inline]
pub(crate) fn scalar(node: Node) -> Value {
    if node.text.len() == 1 {
        return Value::raw(node.text);
    }
    let is_respelt = node.text.contains(['.', 'e', 'E']) || node.text == "-0";
    match node.string() {
        Some(text) if node.text.contains('\\') => Value::from(&*text),
        None if is_respelt && node.text.len() < 17 => {
            let modest = node.number().filter(|number| number.abs() < 1e15);
            let modest = modest.filter(|number| *number == 0.0 || number.abs() > 1e-15);
            modest.map_or_else(|| compact(node.text), Value::from)
        }
        _ => compact(node.text),
    }
}

/// Refuses a value that goes too deep, given that it lies inside `depth` lists and objects.
pub(crate) fn check_nesting(node: Node, mut depth: usize) -> Result<()> {
    let brackets = memchr::memchr2_iter(b'[', b'{', node.text.as_bytes());
    if node.text.len() / 2 + depth <= limits::NESTING || brackets.count() + depth <= limits::NESTING
    {
        return Ok(());
    }
    for (index, character, _) in characters(node.text).filter(|character| !character.2) {
        match character {
            '[' | '{' if depth == limits::NESTING => {
                let at = node.start + index;
                return Err(Error::limit("the nesting is past the limit of 128 levels")
                    .with_help("flatten the value")
                    .with_clue(Clue::Span(at..at + 1)));
            }
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
