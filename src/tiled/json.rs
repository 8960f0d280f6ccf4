//! The elements of a JSON map or tileset.

use super::element::{Body, Element, Field, LAYERS, Syntax};
use crate::error::Result;
use crate::json::Node;

/// The tag of each item of the list under `key`, if Tiled has such a list there.
fn item_tag(parent: &str, key: &str) -> Option<&'static str> {
    Some(match (parent, key) {
        ("map" | "group", "layers") => "layers",
        ("map", "tilesets") => "tileset",
        ("layer", "chunks") => "chunk",
        ("objectgroup", "objects") => "object",
        ("object", "polygon") => "polygon",
        ("object", "polyline") => "polyline",
        _ => return None,
    })
}

fn layer_tag(layer: Node) -> Result<&'static str> {
    let kind = layer.get("type");
    match kind.and_then(Node::string).as_deref() {
        Some("tilelayer") => Ok("layer"),
        Some("objectgroup") => Ok("objectgroup"),
        Some("imagelayer") => Ok("imagelayer"),
        Some("group") => Ok("group"),
        _ => Err(kind
            .unwrap_or(layer)
            .expected("a layer whose type is tilelayer, objectgroup, imagelayer or group")),
    }
}

/// An object under a key has that key as its tag, and so has each in a list that Tiled does not name.
pub(super) fn element<'a>(node: Node<'a>, tag: &str) -> Result<Element<'a>> {
    let (mut fields, mut children, mut body) = (Vec::new(), Vec::new(), None);
    for member in node.members() {
        let (key, value) = (member.name(), member.value);
        if key == "data" && matches!(tag, "layer" | "chunk") {
            body = (!value.is_null()).then_some(Body::Json(value));
            continue;
        }
        match item_tag(tag, &key) {
            Some(_) if !value.is_array() && !value.is_null() && value.text() != "{}" => {
                return Err(value.expected("a list"));
            }
            Some(own) => {
                for item in value.items() {
                    if !item.is_object() {
                        return Err(item.expected("an object"));
                    }
                    children
                        .push(element(item, if own == "layers" { layer_tag(item)? } else { own })?);
                }
            }
            // A program's own key is no layer or tileset, though TMX would call one so.
            None if matches!(tag, "map" | "group")
                && (key == "tileset" || LAYERS.contains(&&*key)) => {}
            None if value.is_object() => children.push(element(value, &key)?),
            None => {
                let own = match &*key {
                    "properties" => "property",
                    "tiles" => "tile",
                    other => other,
                };
                for item in value.items().filter(|item| item.is_object()) {
                    children.push(element(item, own)?);
                }
            }
        }
        let text = match value.label() {
            Some(text) => text.into(),
            None if value.is_null() => "".into(),
            None if value.is_scalar() => value.text().into(),
            None => "…".into(),
        };
        fields.push(Field { key: key.into(), text, span: value.span(), node: Some(value) });
    }
    let (span, syntax) = (node.span(), Syntax::Json(node));
    Ok(Element { tag: tag.into(), span, fields, children, body, syntax })
}
