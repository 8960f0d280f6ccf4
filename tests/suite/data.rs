//! The files under `data/`, and the schema.

use polyturn::PieceSet;
use serde_json::{Value, json};

use crate::support::*;

fn is_valid(json: &Value) -> bool {
    jsonschema::validator_for(&serde_json::from_str(PieceSet::SCHEMA).unwrap())
        .unwrap()
        .is_valid(json)
}

#[test]
fn every_file_passes_the_schema_and_a_strict_check_and_so_does_its_output() {
    for path in files("data", "json").iter().filter(|path| !path.ends_with("schema.json")) {
        let text = read(path);
        assert_eq!(run("check --strict", &text).status, 0, "{path:?}");
        for json in
            [&text, &run("orientations --every 45 --as corners,cells,matrix,rows", &text).out]
        {
            assert!(is_valid(&serde_json::from_str(json).unwrap()), "{path:?}");
        }
    }
}

#[test]
fn the_tangram_fills_its_square() {
    let set = load(&read("data/tangram.json"));
    let shapes: Vec<_> =
        set.pieces().iter().flat_map(|piece| to_geo(&piece.to_shape().unwrap())).collect();
    let total: f64 = set.pieces().iter().map(|piece| piece.area()).sum();
    assert_eq!(
        (shapes.len(), total, geo::Area::unsigned_area(&geo::unary_union(&shapes))),
        (7, 64.0, 64.0)
    );
}

#[test]
fn the_schema_and_the_reader_agree_on_every_key() {
    let ring = json!([[1, 1], [2, 1], [1, 2]]);
    let keys = [
        ("y_axis", json!("up"), json!("left")),
        ("grid_step", json!(0.5), json!(0)),
        ("cell_size", json!(2), json!(-1)),
        ("origin", json!([0, 0]), json!([0])),
        ("origin_cell", json!([0, 0]), json!("middle")),
        ("anchors", json!({"a": [0, 0]}), json!({"a": 1})),
        ("holes", json!([ring]), ring.clone()),
        ("corners", ring.clone(), json!([[0, 0], [1, 1]])),
        ("parts", json!([{"corners": ring}]), json!([{"corners": ring, "x": 1}])),
        ("cells", json!([[0, 0, "v"]]), json!([[0.5, 0]])),
        ("matrix", json!([[1]]), json!([[1], 2])),
        ("rows", json!(["#"]), json!(["#", ["#"]])),
        ("at", json!([1, 1]), json!([0.5, 1])),
    ];
    for (key, good, bad) in &keys {
        for (value, is_good) in [(good, true), (bad, false)] {
            let mut piece = match *key {
                "parts" | "cells" | "matrix" | "rows" | "at" => json!({"matrix": [[1]]}),
                _ => json!({"corners": [[0, 0], [9, 0], [0, 9]]}),
            };
            piece[key] = value.clone();
            let file = json!({"pieces": [piece]});
            let is_read = PieceSet::from_json(&file.to_string())
                .is_ok_and(|set| set.pieces()[0].properties().len() == 0);
            assert_eq!((is_valid(&file), is_read), (is_good, is_good), "{file}");
        }
    }
    let schema: Value = serde_json::from_str(PieceSet::SCHEMA).unwrap();
    for key in ["geometry", "piece"]
        .iter()
        .flat_map(|part| schema["$defs"][part]["properties"].as_object().unwrap().keys())
    {
        assert!(
            keys.iter().any(|known| known.0 == key)
                || ["name", "empty", "color", "orientations"].contains(&key.as_str()),
            "{key}"
        );
    }
}
