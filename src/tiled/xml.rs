//! The elements of a TMX map or a TSX tileset.

use std::ops::Range;

use roxmltree::{Document, Node, ParsingOptions};

use super::element::{Body, Element, Field, Syntax, error_at};
use crate::error::{Clue, Error, ErrorKind, Result};
use crate::escape::printable;
use crate::limits;

pub(super) fn root(text: &str) -> Result<Element<'static>> {
    // Old maps name a DTD, which is never fetched.
    let find = |word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes());
    if let Some(at) = find("<!DOCTYPE").and_then(|_| find("<!ENTITY")) {
        return Err(error_at(at..at + 8, "a map cannot declare XML entities")
            .with_help("open it in Tiled and save it, which writes them out"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|error| broken(text, &error))?;
    element(document.root_element(), 0)
}

fn broken(text: &str, error: &roxmltree::Error) -> Error {
    let (place, said) = (error.pos(), error.to_string());
    let cause = said.replace(&format!(" at {place}"), "");
    // An error that names no place is one of a text that ends too soon.
    let at = if cause == said {
        text.len()
    } else {
        let line: usize =
            text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
        let column = text[line..].char_indices().nth(place.col as usize - 1);
        column.map_or(text.len(), |own| line + own.0)
    };
    Error::new(ErrorKind::Syntax, format!("the XML is broken: {}", printable(&cause, 200)))
        .with_clue(Clue::Span(at..at))
}

fn element(node: Node, depth: usize) -> Result<Element<'static>> {
    let (tag, span) = (node.tag_name().name(), node.range());
    if depth == limits::NESTING {
        let error = Error::limit(format!("elements are nested past the limit of {depth}"));
        return Err(error.with_clue(Clue::Span(span)));
    }
    let fields = node.attributes().filter(|own| own.namespace().is_none()).map(|own| Field {
        key: own.name().into(),
        text: own.value().into(),
        span: own.range_value(),
        node: None,
    });
    let (mut children, mut tiles) = (Vec::new(), Vec::new());
    let holds_tiles = matches!(tag, "data" | "chunk");
    for child in node.children().filter(Node::is_element) {
        match child.tag_name().name() {
            "tile" if holds_tiles => tiles.push((child.range(), gid(child)?)),
            "properties" => children.extend(element(child, depth + 1)?.children),
            _ => children.push(element(child, depth + 1)?),
        }
    }
    let text = node.document().input_text();
    let end = node.attributes().next_back().map_or_else(
        || span.start + text[span.clone()].find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0),
        |last| last.range().end,
    );
    let body = match holds_tiles {
        false => None,
        true if tiles.is_empty() => Some(Body::Text(inside(text, end..span.end))),
        true => Some(Body::Tiles(tiles)),
    };
    let (fields, syntax) = (fields.collect(), Syntax::Xml(end));
    Ok(Element { tag: tag.into(), span, fields, children, body, syntax })
}

/// The content of an element, of which `rest` is all that follows its attributes.
fn inside(text: &str, rest: Range<usize>) -> Range<usize> {
    let own = &text[rest.clone()];
    match (own.find('>'), own.rfind('<')) {
        (Some(start), Some(end)) if start < end => rest.start + start + 1..rest.start + end,
        _ => rest.end..rest.end,
    }
}

fn gid(tile: Node) -> Result<u32> {
    let (gid, count) = (tile.attribute("gid"), tile.attributes().len());
    let is_plain = count == usize::from(gid.is_some()) && tile.first_element_child().is_none();
    let own = gid.map_or(Some(0), |own| own.trim().parse().ok()).filter(|_| is_plain);
    own.ok_or_else(|| {
        error_at(tile.range(), "expected a <tile> with only a gid, from 0 to 4294967295")
    })
}
