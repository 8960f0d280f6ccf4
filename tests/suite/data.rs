//! The files under `data/`, and the schema.

use std::sync::LazyLock;

use polyturn::{Lattice, PieceSet};
use serde_json::{Value, json};

use crate::support::*;

pub fn is_valid(json: &Value) -> bool {
    static VALIDATOR: LazyLock<jsonschema::Validator> = LazyLock::new(|| {
        jsonschema::validator_for(&serde_json::from_str(PieceSet::SCHEMA).unwrap()).unwrap()
    });
    VALIDATOR.is_valid(json)
}

#[test]
fn every_file_passes_the_schema_and_a_strict_check_and_so_does_its_output() {
    for path in
        files("data", "json").iter().filter(|path| !path.to_string_lossy().ends_with("schema.json"))
    {
        let text = read(path);
        assert_eq!(run("check --strict", &text).status, 0, "{path:?}");
        let turns = match load(&text).pieces()[0].lattice() {
            Lattice::Square => {
                "orientations --every 45 --cover center --as corners,cells,matrix,rows"
            }
            _ => "orientations --flip --as cells,matrix,rows",
        };
        for json in [&text, &run(turns, &text).out] {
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
    for key in ["geometry", "piece", "settings"]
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

#[test]
fn the_schema_accepts_every_kind_of_native_document() {
    let documents = [
        json!({"pieces": []}),
        json!({"version": "1", "y_axis": null, "grid_step": null, "pieces": [{"rows": ["#"]}]}),
        json!([]),
        json!([{"name": 7, "matrix": [[1]]}, {"name": null, "cells": [[0, 0]]}]),
        json!({"version": 1, "y_axis": "up", "corners": [[0, 0], [4, 0], [0, 2]]}),
        json!({"matrix": [[1]], "origin": null, "at": null, "anchors": null, "pieces": 3}),
        json!({"matrix": [[1]], "orientations": [{"mine": 1}, 2]}),
        json!([[0, 1, 0], [1, 1, 1]]),
        json!([["a", null, "b"]]),
        json!({"parts": []}),
        json!({"parts": [], "cells": [], "matrix": [], "rows": []}),
    ];
    for document in documents {
        assert!(is_valid(&document), "{document}");
        let written = load(&document.to_string()).to_json();
        assert!(is_valid(&serde_json::from_str(&written).unwrap()), "{written}");
    }
    // No schema can see that forms disagree.
    let stale = json!({"cells": [[0, 0]], "matrix": []});
    assert_eq!((is_valid(&stale), code(&refusal(&stale.to_string()))), (true, "forms-differ"));
}

#[test]
fn the_schema_accepts_what_is_written_for_any_layout_and_for_a_piece_that_vanished() {
    let assert_valid = |ran: Ran| {
        assert!(ran.status == 0 && !ran.out.is_empty(), "{}", ran.err);
        for document in serde_json::Deserializer::from_str(&ran.out).into_iter() {
            assert!(is_valid(&document.unwrap()), "{}", ran.out);
        }
    };
    Fixture::all().iter().for_each(|fixture| assert_valid(fixture.run("orientations")));
    let speck = r#"{"grid_step": 1, "corners": [[0,0],[0.2,0],[0,0.2]]}"#;
    for forms in ["corners", "cells", "matrix", "rows", "corners,cells,matrix,rows"] {
        for command in [
            "rotate --cw 30 --snap corners",
            "rotate --cw 30 --snap none --to jsonl",
            "orientations --snap corners",
        ] {
            assert_valid(run(&format!("{command} --cover center --as {forms}"), speck));
        }
    }
}

#[test]
fn neither_the_schema_nor_the_reader_accepts_an_empty_shape() {
    let pieces = [
        json!({"name": "nothing"}),
        json!({"corners": []}),
        json!({"cells": []}),
        json!({"matrix": []}),
        json!({"matrix": [[]]}),
        json!({"rows": []}),
        json!({"rows": [""]}),
        json!({"cells": [], "matrix": [[1]]}),
        json!({"matrix": [], "rows": ["#"]}),
    ];
    let in_each_place = |piece: Value| [json!({"pieces": [piece]}), json!([piece]), piece];
    for document in pieces.into_iter().flat_map(in_each_place).chain([json!([[]])]) {
        assert!(!is_valid(&document), "{document}");
        assert!(PieceSet::from_json(&document.to_string()).is_err(), "{document}");
    }
}
