//! Matrices and rows of characters.

use crate::error::Result;
use crate::grid::Picture;
use crate::json::{Holds, Node};
use crate::rules::ring::list;

/// Whether the picture at `node` is drawn with strings.
#[inline]
pub(crate) fn is_text(node: Node) -> bool {
    node.is_string() || (node.is_array() && node.holds() == Holds::STRINGS)
}

/// Calls `each` with every row of a list of strings, or of one string of several lines.
#[inline]
pub(crate) fn text_rows<E>(
    node: Node,
    mut each: impl FnMut(Node, &str) -> Result<(), E>,
) -> Result<(), E> {
    match node.drawing() {
        Some(text) => text.trim_matches(['\n', '\r']).lines().try_for_each(|row| each(node, row)),
        None => node.items().try_for_each(|row| each(row, &row.drawing().unwrap_or_default())),
    }
}

pub(crate) fn rows(node: Node) -> Result<Picture> {
    node.check_characters()?;
    let mut picture = Picture::default();
    text_rows(node, |node, row| picture.push_text_row(row).map_err(|error| node.blame(error)))?;
    Ok(picture)
}

pub(crate) fn matrix(node: Node) -> Result<Picture> {
    let mut picture = Picture::default();
    for row in list(node, "rows")? {
        let pushed = list(row, "values")?.try_for_each(|value| push(&mut picture, value));
        pushed.and_then(|()| picture.end_row()).map_err(|error| node.blame(error))?;
    }
    Ok(picture)
}

/// Without a width, the list is one row.
pub(super) fn flat(node: Node, width: Option<usize>) -> Result<Picture> {
    let count = node.len();
    let width = width.unwrap_or(count);
    if !count.is_multiple_of(width) {
        let error = node.error(format!("{count} values do not make whole rows of {width}"));
        return Err(error.with_help("correct the width, or add the missing values"));
    }
    let mut picture = Picture::default();
    for (value, count) in node.items().zip(1_usize..) {
        if !value.is_scalar() {
            return Err(value
                .expected("a plain value")
                .with_help("make every row a list, or none"));
        }
        let pushed = push(&mut picture, value);
        let ended = pushed
            .and_then(|()| if count.is_multiple_of(width) { picture.end_row() } else { Ok(()) });
        ended.map_err(|error| node.blame(error))?;
    }
    Ok(picture)
}

#[inline]
fn push(picture: &mut Picture, value: Node) -> Result<()> {
    match value.digit() {
        Some(digit) => picture.push_digit(digit),
        None => picture.push(value.symbol()),
    }
}
