//! Parts of a piece as native JSON, to put into a text that is not ours.

use super::geojson::push_geometry;
use super::object::Object;
use super::piece::is_ours;
use crate::error::Result;
use crate::escape::push_json_string;
use crate::grid::Value;
use crate::math::number::push_number;
use crate::piece::{Piece, Settings};

/// The origin, forms and anchors of `piece`, as the members of an object. For GeoJSON, its geometry.
pub(crate) fn geometry_of(piece: &Piece, is_geojson: bool) -> Result<Value> {
    let mut json = String::new();
    let mut object = Object::open(&mut json);
    if is_geojson {
        push_geometry(object.key("geometry"), &piece.to_shape()?);
    } else {
        object.geometry(piece, &mut |_| ());
    }
    object.close();
    Ok(Value::raw(json))
}

/// The settings, anchors and own keys of `piece`, as the members of an object.
pub(crate) fn own_keys_of(piece: &Piece) -> Value {
    let mut json = String::new();
    let mut object = Object::open(&mut json);
    push_json_string(object.key("y_axis"), piece.y_axis().word());
    push_number(object.key("cell_size"), piece.cell_size().get());
    object.settings(
        &piece.settings,
        &Settings { grid_step: None, empty: None, ..piece.settings.clone() },
        piece.snaps_unasked(),
    );
    object.anchors(piece);
    object.properties(&piece.properties, is_ours);
    object.close();
    Value::raw(json)
}

/// The origin of `piece`, as the member of an object.
pub(crate) fn origin_of(piece: &Piece) -> Value {
    let mut json = String::new();
    let mut object = Object::open(&mut json);
    object.origin(piece);
    object.close();
    Value::raw(json)
}
