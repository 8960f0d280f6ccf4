//! GeoJSON in and out, and Tiled maps in.

use polyturn::{Format, PieceSet, Writer, YAxis};
use serde_json::json;

use crate::support::*;

fn geojson(set: &PieceSet) -> serde_json::Value {
    let mut writer = Writer::new(Vec::new(), Format::GeoJson, set.header());
    set.pieces().iter().for_each(|piece| writer.write(piece).unwrap());
    serde_json::from_slice(&writer.finish().unwrap()).unwrap()
}

#[test]
fn geojson_keeps_properties_and_notes_what_it_skips() {
    let set = load(
        r#"{"type": "FeatureCollection", "bbox": [0,0,4,2], "name": "lots", "features": [
        {"type": "Feature", "id": 9, "properties": {"NAME": "Lot", "name": "lot", "origin": "survey"},
         "geometry": {"type": "Polygon", "coordinates": [[[0,0,7],[4,0,7],[0,2,7],[0,0,7]]]}},
        {"type": "Feature", "properties": null, "geometry": {"type": "Point", "coordinates": [1,1]}}]}"#,
    );
    assert_eq!((set.pieces().len(), set.pieces()[0].y_axis()), (1, YAxis::Up));
    assert!(
        ["altitudes ignored", "1 point skipped", "bbox"]
            .iter()
            .all(|fact| set.note().unwrap().contains(fact))
    );
    let expected = json!({"version": 1, "y_axis": "up", "name": "lots", "pieces": [{"name": "lot", "origin": [2, 1],
        "corners": [[0, 0], [4, 0], [0, 2]], "id": 9, "properties": {"NAME": "Lot", "origin": "survey"}}]});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&set.to_json()).unwrap(), expected);
}

#[test]
fn geojson_out_is_closed_and_wound_as_rfc_7946_says_and_reads_back() {
    let set = load(
        r#"[{"corners": [[0,0],[0,9],[9,0]], "holes": [[[1,1],[2,1],[1,2]]], "anchors": {"a": [1,2]}}, {"cells": [[0,0],[1,1]]}, {"parts": []}]"#,
    );
    let written = geojson(&set);
    let geometry = |index: usize| &written["features"][index]["geometry"];
    assert_eq!(
        geometry(0)["coordinates"],
        json!([[[0, 0], [9, 0], [0, 9], [0, 0]], [[1, 1], [1, 2], [2, 1], [1, 1]]])
    );
    assert_eq!(
        (&geometry(1)["type"], &geometry(2)["coordinates"]),
        (&json!("MultiPolygon"), &json!([]))
    );
    let again = load(&written.to_string());
    assert_eq!(
        (again.pieces()[0].y_axis(), again.pieces()[0].anchor("a")),
        (YAxis::Down, Some([1, 2].into()))
    );
    assert_eq!(geojson(&again), written);
}

#[test]
fn a_feature_keeps_its_id() {
    let triangle =
        json!({"type": "Polygon", "coordinates": [[[0, 0], [4, 0], [0, 2], [0, 0]]], "crs": 1});
    for (properties, inner_id) in [(json!({}), 7), (json!({"id": 3}), 3)] {
        let feature =
            json!({"type": "Feature", "id": 7, "properties": properties, "geometry": triangle});
        let set = load(&feature.to_string());
        assert!(set.note().unwrap().contains("other keys of geometries left out"));
        let written = geojson(&set);
        let feature = &written["features"][0];
        assert_eq!((&feature["id"], &feature["properties"]["id"]), (&json!(7), &json!(inner_id)));
        assert_eq!(geojson(&load(&written.to_string())), written);
    }
}

#[test]
fn tiled_objects_are_placed_by_their_groups_and_their_rotation() {
    let set = load(
        r#"{"type": "map", "version": 2, "layers": [{"type": "tilelayer", "data": [0]},
        {"type": "group", "offsetx": 100, "layers": [{"type": "objectgroup", "name": "walls", "offsety": 0.1, "objects": [
            {"id": 1, "name": "ramp", "x": 40, "y": 0.2, "rotation": 90, "polygon": [{"x":0,"y":0},{"x":10,"y":0},{"x":0,"y":4}]},
            {"id": 2, "name": "", "x": 0, "y": -0.1, "width": 3, "height": 2},
            {"id": 3, "ellipse": true, "width": 3, "height": 2}, {"id": 4, "gid": 7, "width": 3, "height": 2},
            {"id": 5, "point": true}, {"id": 6, "point": true}]}]}]}"#,
    );
    let (ramp, slab) = (set.get("ramp").unwrap(), set.get("2").unwrap());
    assert_eq!(
        (ramp.origin(), corners(ramp)),
        ([140.0, 0.3].into(), vec![[140.0, 0.3], [140.0, 10.3], [136.0, 0.3]])
    );
    assert_eq!(corners(slab), [[100.0, 0.0], [103.0, 0.0], [103.0, 2.0], [100.0, 2.0]]);
    assert_eq!((slab.property("layer"), slab.property("width")), (Some(&"walls".into()), None));
    let skipped = ["1 ellipse", "2 points", "1 tile layer", "1 tile object"];
    assert!(skipped.iter().all(|kind| set.note().unwrap().contains(kind)), "{:?}", set.note());
}
