//! GeoJSON out, as RFC 7946 has it: closed rings, with outer ones counter-clockwise.

use std::borrow::Cow;

use super::object::{Object, push_list, push_point};
use super::piece::is_ours;
use crate::error::Result;
use crate::escape::push_json_string;
use crate::geometry::Polygon;
use crate::piece::{Piece, Settings, Turned};

/// Members that RFC 7946 defines, or forbids, on a feature collection.
pub(super) const RESERVED: [&str; 8] =
    ["type", "features", "bbox", "geometry", "geometries", "coordinates", "properties", "y_axis"];

/// `label` is given for one of several orientations.
pub(super) fn push_feature(out: &mut String, piece: &Piece, label: Option<&Turned>) -> Result<()> {
    let shape = piece.to_shape()?.wound_like(None);
    let mut feature = Object::open(out);
    feature.key("type").push_str("\"Feature\"");

    // An id names one feature, so the orientations of a piece cannot share it.
    let id = piece.property("feature/id").or(piece.property("id")).filter(|_| label.is_none());
    let id = id.filter(|id| id.is_string() || id.number().is_some());
    id.into_iter().for_each(|id| feature.key("id").push_str(id.as_json()));
    let mut properties = Object::open(feature.key("properties"));
    push_json_string(properties.key("name"), piece.name());
    label.into_iter().for_each(|turned| properties.label(turned));
    push_point(properties.key("origin"), &piece.origin());
    push_json_string(properties.key("y_axis"), piece.y_axis().word());
    properties.settings(
        &piece.settings,
        &Settings { y_axis: piece.settings.y_axis, ..Settings::default() },
    );
    properties.anchors(piece);
    let mut own = Cow::Borrowed(&piece.properties[..]);
    if id.is_some() && piece.property("feature/id").is_some() {
        own.to_mut().retain(|property| property.0 != "feature/id");
    }
    properties.properties(&own, |key| {
        is_ours(key) || (label.is_some() && matches!(key, "cw" | "flipped"))
    });
    properties.close();

    let mut geometry = Object::open(feature.key("geometry"));
    let mut parts = shape.parts();
    if let (Some(only), None) = (parts.next(), parts.next()) {
        geometry.key("type").push_str("\"Polygon\"");
        push_polygon(geometry.key("coordinates"), only);
    } else {
        geometry.key("type").push_str("\"MultiPolygon\"");
        push_list(geometry.key("coordinates"), shape.parts(), push_polygon);
    }
    geometry.close();
    feature.close();
    Ok(())
}

fn push_polygon(out: &mut String, polygon: Polygon) {
    push_list(out, [polygon.corners()].into_iter().chain(polygon.holes()), |out, ring| {
        push_list(out, ring.iter().chain(ring.first()), push_point);
    });
}
