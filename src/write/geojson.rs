//! GeoJSON out, as RFC 7946 has it: closed rings, with outer ones counter-clockwise.

use std::borrow::Cow;

use compact_str::CompactString;

use super::object::{Object, push_list, push_point};
use super::piece::is_ours;
use crate::error::Result;
use crate::escape::push_json_string;
use crate::geometry::{Polygon, Shape};
use crate::grid::Value;
use crate::json::Tokens;
use crate::piece::{Piece, Settings, Turned};
use crate::read::geojson::OUR_MEMBER;

/// Members that RFC 7946 defines, or forbids, on a feature collection.
pub(super) const RESERVED: [&str; 8] =
    ["type", "features", "bbox", "geometry", "geometries", "coordinates", "properties", "y_axis"];

/// `label` is given for one of several orientations.
pub(super) fn push_feature(out: &mut String, piece: &Piece, label: Option<&Turned>) -> Result<()> {
    let shape = piece.outline()?;
    let mut feature = Object::open(out);
    feature.key("type").push_str("\"Feature\"");

    // An id names one feature, so the orientations of a piece cannot share it.
    let id = piece.property("feature/id").or(piece.property("id")).filter(|_| label.is_none());
    let id = id.filter(|id| id.is_string() || id.number().is_some());
    id.into_iter().for_each(|id| feature.key("id").push_str(id.as_json()));
    let mut own = Cow::Borrowed(&piece.properties[..]);
    for (place, key, value) in piece.feature_keys.iter().flat_map(|keys| keys.iter().rev()) {
        own.to_mut().insert(*place.min(&piece.properties.len()), (key.clone(), value.clone()));
    }
    if id.is_some() && piece.property("feature/id").is_some() {
        own.to_mut().retain(|property| property.0 != "feature/id");
    }
    push_properties(&mut feature, piece, label, &own);

    push_geometry(feature.key("geometry"), &shape);
    feature.close();
    Ok(())
}

pub(super) fn push_geometry(out: &mut String, shape: &Shape) {
    let (mut geometry, shape) = (Object::open(out), shape.clone().wound_like(None));
    let mut parts = shape.parts();
    if let (Some(only), None) = (parts.next(), parts.next()) {
        geometry.key("type").push_str("\"Polygon\"");
        push_polygon(geometry.key("coordinates"), only);
    } else if shape.has_overlaps() {
        // The polygons of a MultiPolygon may not.
        geometry.key("type").push_str("\"GeometryCollection\"");
        push_list(geometry.key("geometries"), shape.parts(), |out, part| {
            out.push_str("{\"type\": \"Polygon\", \"coordinates\": ");
            push_polygon(out, part);
            out.push('}');
        });
    } else {
        geometry.key("type").push_str("\"MultiPolygon\"");
        push_list(geometry.key("coordinates"), shape.parts(), push_polygon);
    }
    geometry.close();
}

/// Writes our keys and then the user's `own`. One of ours whose name is taken goes beside them.
fn push_properties(
    feature: &mut Object,
    piece: &Piece,
    label: Option<&Turned>,
    own: &[(CompactString, Value)],
) {
    let push_ours = |object: &mut Object| {
        push_json_string(object.key("name"), piece.name());
        label.into_iter().for_each(|turned| object.label(turned));
        push_point(object.key("origin"), &piece.origin());
        push_json_string(object.key("y_axis"), piece.y_axis().word());
        let inherited = Settings { y_axis: piece.settings.y_axis, ..Settings::default() };
        object.settings(&piece.settings, &inherited, piece.snaps_unasked());
        object.anchors(piece);
    };
    let mut moved = Vec::new();
    let mut properties = Object::open(feature.key("properties"));
    if own.iter().any(|(key, _)| is_ours(key) || key == "cw" || key == "flipped") {
        let mut json = String::new();
        let mut ours = Object::open(&mut json);
        push_ours(&mut ours);
        ours.close();
        let (tokens, root) = Tokens::of(&Value::raw(json));
        for member in tokens.root(root).members() {
            if own.iter().any(|property| property.0 == member.name()) {
                moved.push((member.name().into(), Value::raw(member.value.text())));
            } else {
                properties.user_key(&member.name()).push_str(member.value.text());
            }
        }
    } else {
        push_ours(&mut properties);
    }
    properties.properties(own, |_| false);
    properties.close();
    if !moved.is_empty() || piece.settings.need_version_2() {
        let mut ours = Object::open(feature.key(OUR_MEMBER));
        if piece.settings.need_version_2() {
            ours.key("version").push('2');
            ours.version_2_settings(&piece.settings, &Settings::default());
        }
        ours.properties(&moved, |_| false);
        ours.close();
    }
}

fn push_polygon(out: &mut String, polygon: Polygon) {
    push_list(out, [polygon.corners()].into_iter().chain(polygon.holes()), |out, ring| {
        push_list(out, ring.iter().chain(ring.first()), push_point);
    });
}
