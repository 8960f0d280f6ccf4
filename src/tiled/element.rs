//! A map or a tileset as a tree, with the names that TMX uses, whichever syntax it is in.

use std::ops::Range;

use compact_str::CompactString;

use crate::error::{Clue, Error, Result};
use crate::escape::quoted;
use crate::grid::Value;
use crate::json::{Node, Patches, member_start};
use crate::limits;
use crate::math::Point;
use crate::math::number::{Shown, push_number};

pub(super) type Keys = [&'static str; 2];

pub(super) const PLACE: Keys = ["x", "y"];
pub(super) const SIZE: Keys = ["width", "height"];
pub(super) const TILE_SIZE: Keys = ["tilewidth", "tileheight"];

/// The tags of the kinds of layer.
pub(super) const LAYERS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

/// An XML element or a JSON object.
pub(crate) struct Element<'a> {
    pub(super) tag: CompactString,
    pub(super) span: Range<usize>,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) children: Vec<Element<'a>>,
    /// The tiles of a layer or a chunk.
    pub(super) body: Option<Body<'a>>,
    pub(super) syntax: Syntax<'a>,
}

pub(super) enum Syntax<'a> {
    Json(Node<'a>),
    /// With the offset after the last attribute.
    Xml(usize),
}

/// An attribute or a member.
pub(super) struct Field<'a> {
    pub(super) key: CompactString,
    pub(super) text: CompactString,
    /// Of the value. In XML, that is inside the quotes.
    pub(super) span: Range<usize>,
    pub(super) node: Option<Node<'a>>,
}

pub(super) enum Body<'a> {
    Json(Node<'a>),
    /// What stands between an element's tags.
    Text(Range<usize>),
    /// Each `<tile>`, and its gid.
    Tiles(Vec<(Range<usize>, u32)>),
}

pub(super) fn error_at(span: Range<usize>, message: impl Into<String>) -> Error {
    Error::invalid(message).with_clue(Clue::Span(span))
}

impl<'a> Element<'a> {
    /// Of two with one key, Tiled takes the last.
    pub(super) fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|field| field.key == key)
    }

    /// Empty if there is none.
    pub(super) fn text(&self, key: &str) -> &str {
        self.field(key).map_or("", |field| &field.text)
    }

    pub(super) fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(super) fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// Whether it has `<point/>`, `"point": true` or `point="1"`, for example.
    pub(super) fn has(&self, key: &'static str) -> bool {
        self.child(key).is_some() || matches!(self.text(key), "true" | "1")
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<f64>> {
        let Some(field) = self.field(key).filter(|field| !field.text.is_empty()) else {
            return Ok(None);
        };
        number(&field.text).map(Some).ok_or_else(|| field.expected("a number up to 1e15"))
    }

    pub(super) fn whole(&self, key: &str, least: f64, most: f64) -> Result<Option<f64>> {
        match (self.number(key)?, self.field(key)) {
            (Some(own), Some(field)) if own.fract() != 0.0 || own < least || own > most => Err(
                field.expected(&format!("a whole number from {} to {}", Shown(least), Shown(most))),
            ),
            (own, _) => Ok(own),
        }
    }

    /// Tiled leaves out a number that has its `default`.
    pub(super) fn pair(&self, [x, y]: Keys, default: f64) -> Result<Point> {
        Ok(Point::new(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    /// A place in cells.
    pub(super) fn cell(&self, keys: Keys) -> Result<Point> {
        let most = limits::STEPS as f64;
        let [x, y] = keys.map(|key| self.whole(key, -most, most));
        Ok(Point::new(x?.unwrap_or(0.0), y?.unwrap_or(0.0)))
    }

    /// Two whole numbers that must be stated.
    pub(super) fn size(&self, keys: Keys, least: f64, most: f64) -> Result<Point> {
        let [x, y] = keys.map(|key| {
            self.whole(key, least, most)?
                .ok_or_else(|| self.error(format!("the {} states no {key}", self.tag)))
        });
        Ok(Point::new(x?, y?))
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        error_at(self.span.clone(), message)
    }

    /// An element takes one edit, so that all that it gains is inserted at once.
    pub(super) fn edit<'e>(&'e self, patches: &'e mut Patches) -> Edit<'e> {
        Edit { element: self, patches, added: Vec::new() }
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|own: &f64| own.abs() <= limits::UNSNAPPED)
}

impl Field<'_> {
    pub(super) fn is_scalar(&self) -> bool {
        self.node.is_none_or(Node::is_scalar)
    }

    pub(super) fn expected(&self, wanted: &str) -> Error {
        let (key, found) = (quoted(&self.key), quoted(&self.text));
        error_at(self.span.clone(), format!("expected {wanted} for {key}, found {found}"))
    }

    /// A JSON number stays one if `text` is one too.
    pub(super) fn set(&self, patches: &mut Patches, text: &str) {
        let typed = match self.node {
            _ if text == self.text => return,
            Some(old) if !old.is_string() && number(text).is_some() => text.to_owned(),
            Some(old) if old.text().contains("\\/") => {
                old.retyped(&Value::from(text), old).replace('/', "\\/")
            }
            Some(old) => old.retyped(&Value::from(text), old),
            None => text.chars().fold(String::new(), |mut typed, character| {
                match character {
                    '&' => typed.push_str("&amp;"),
                    '<' | '"' | '\'' | ..' ' => typed += &format!("&#{};", u32::from(character)),
                    _ => typed.push(character),
                }
                typed
            }),
        };
        patches.replace(self.span.clone(), &typed);
    }
}

/// Sets the fields of one element. Those that it lacks are added when this is dropped.
pub(super) struct Edit<'e> {
    element: &'e Element<'e>,
    patches: &'e mut Patches,
    added: Vec<(&'static str, String)>,
}

impl Edit<'_> {
    /// `text` is a number or a word of Tiled's.
    pub(super) fn text(&mut self, key: &'static str, text: String) -> &mut Self {
        match self.element.field(key) {
            Some(field) => field.set(self.patches, &text),
            None => self.added.push((key, text)),
        }
        self
    }

    pub(super) fn number(&mut self, key: &'static str, old: f64, new: f64) -> &mut Self {
        if old == new {
            return self;
        }
        let mut text = String::new();
        push_number(&mut text, new);
        self.text(key, text)
    }

    pub(super) fn pair(&mut self, [x, y]: Keys, old: Point, new: Point) -> &mut Self {
        self.number(x, old.x, new.x).number(y, old.y, new.y)
    }
}

impl Drop for Edit<'_> {
    fn drop(&mut self) {
        match self.element.syntax {
            _ if self.added.is_empty() => {}
            Syntax::Xml(end) => {
                let added = self.added.iter().map(|(key, text)| format!(" {key}=\"{text}\""));
                self.patches.replace(end..end, &added.collect::<String>());
            }
            Syntax::Json(node) => {
                let last = node.members().last();
                let added = self.added.iter().map(|(key, text)| {
                    let quote = if number(text).is_some() { "" } else { "\"" };
                    format!("{}{quote}{text}{quote}", member_start(node, last, key))
                });
                let text = added.collect::<Vec<_>>().join(&node.comma());
                self.patches.insert(node, last.map(|last| last.value.end()), &text);
            }
        }
    }
}
