//! Matrices and rows of characters.

use super::points::list;
use crate::error::Result;
use crate::format::json::{Node, scalar};
use crate::grid::Picture;

/// Whether the picture at `node` is drawn with strings.
pub(super) fn is_text(node: Node) -> bool {
    node.is_string()
        || (node.first().is_some_and(Node::is_string) && node.items().all(Node::is_string))
}

/// Whether `node` is one list of values that a width must cut into rows.
pub(super) fn is_flat(node: Node, width: Option<usize>) -> bool {
    let is_one_character =
        |item: Node| item.string().is_none_or(|text| text.chars().nth(1).is_none());
    node.first().is_some_and(Node::is_scalar)
        && (!is_text(node)
            || (width.is_some_and(|width| width > 1) && node.items().all(is_one_character)))
}

/// A list of strings, or one string of several lines.
pub(super) fn rows(node: Node) -> Result<Picture> {
    let mut picture = Picture::default();
    let mut push =
        |node: Node, row: &str| picture.push_text_row(row).map_err(|error| node.blame(error));
    match node.string() {
        Some(text) => {
            text.trim_matches(['\n', '\r']).lines().try_for_each(|row| push(node, row))?
        }
        None => node.items().try_for_each(|row| push(row, &row.string().unwrap_or_default()))?,
    }
    Ok(picture)
}

pub(super) fn matrix(node: Node) -> Result<Picture> {
    let mut picture = Picture::default();
    for row in list(node, "rows")? {
        let mut values = list(row, "values")?;
        let pushed = values.try_for_each(|value| picture.push(scalar(value)));
        pushed.and_then(|()| picture.end_row()).map_err(|error| node.blame(error))?;
    }
    Ok(picture)
}

/// Without a width, the list is one row.
pub(super) fn flat(node: Node, width: Option<usize>) -> Result<Picture> {
    let count = node.items().count();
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
        let pushed = picture.push(scalar(value));
        let ended = pushed
            .and_then(|()| if count.is_multiple_of(width) { picture.end_row() } else { Ok(()) });
        ended.map_err(|error| node.blame(error))?;
    }
    Ok(picture)
}
