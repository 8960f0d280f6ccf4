//! The schema and the reader agree on generated documents, whichever of the two takes them.

use polyturn::PieceSet;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::data::is_valid;
use crate::support::*;

/// Values for each key of the schema, in the native spelling. The first two are right.
const VALUES: &str = r##"{
    "corners": [[[0,0],[9,0],[0,9]], [[0,0],[9.5,0],[0,9],[0,0]], [[0,0],[9,0]], [[0,0],[9,0],[0,9,1]], []],
    "parts": [[], [{"corners": [[0,0],[9,0],[0,9]], "holes": null}], [{"holes": []}], [{}]],
    "cells": [[[0,0]], [[1,-1,0]], [[0,0,"v"]], [[0,0,0,{"a": 1}]], [[0.5,0,0]], [[2e9,0,0]], [[0]], []],
    "matrix": [[[1]], [["a",null],[[1]]], [[]], [[1],2]],
    "rows": [["#"], ["#.",""], [""], ["#",1]],
    "holes": [null, [[[1,1],[2,1],[1,2]]], [], [[[1,1],[2,1]]]],
    "origin": [null, [1,1], [1], [1,1,1], true],
    "origin_cell": [null, [1,1], [1,-1,0], [1], "middle"],
    "at": [null, [2,2], [0.5,1], [1]],
    "anchors": [null, {"a": [1,1]}, {}, {"a": [1]}, {"a": null}],
    "name": ["a", 7, null],
    "color": ["red", [1,2,3], null, {}],
    "orientations": [[], 4, null, [{"mine": 1}]],
    "y_axis": ["up", null, "down", "left", 1],
    "grid_step": [0.5, "none", null, 0, -1, 1e19, []],
    "cell_size": [1, null, "none", 0, 1e-19],
    "empty": ["x", null, 7, [], {}],
    "turning": [{"directions": ["arrows"]}, null, {}, {"directions": [[1]]}, {"carry": [""]}, {"other": 1},
        {"facing": {"f": {"values": ["a","b"], "start": 90}}}, {"facing": {"f": "nowhere"}}, 3],
    "lattice": ["square", null, "hex", "hex-cube", "triangle", "round", 3],
    "version": [1, 2, "1", "2.1", 0.5, 3, null]
}"##;

const SHAPES: [&str; 5] = ["corners", "parts", "cells", "matrix", "rows"];
const SETTINGS: [&str; 6] = ["y_axis", "grid_step", "cell_size", "empty", "turning", "lattice"];

/// The faults that take comparing values to find, which no schema can.
const BEYOND_A_SCHEMA: [&str; 3] = ["no filled cell", "is not inside", "origin_cell"];

/// An object with `count` of `keys`.
fn object(keys: Vec<String>, count: std::ops::Range<usize>) -> impl Strategy<Value = Value> {
    let values = parsed(VALUES);
    let member =
        (select(keys), any::<bool>(), 0..2520_usize).prop_map(move |(key, is_right, at)| {
            let all = values[&key].as_array().unwrap();
            (key.clone(), all[at % if is_right { 2 } else { all.len() }].clone())
        });
    prop::collection::vec(member, count).prop_map(|all| Value::Object(all.into_iter().collect()))
}

fn joined(mut one: Value, other: Value) -> Value {
    one.as_object_mut().unwrap().extend(other.as_object().unwrap().clone());
    one
}

fn document() -> impl Strategy<Value = Value> {
    let schema = parsed(PieceSet::SCHEMA);
    let listed = ["geometry", "piece", "settings"].map(|part| &schema["$defs"][part]["properties"]);
    let listed = listed.into_iter().flat_map(|own| own.as_object().unwrap().keys().cloned());
    let mut others: Vec<String> = listed.filter(|key| !SHAPES.contains(&key.as_str())).collect();
    others.extend(["turning", "lattice", "lattice"].map(String::from));
    let of = |keys: &[&str], count| object(keys.iter().map(|&key| key.into()).collect(), count);
    let parts =
        (of(&SHAPES, 1..2), object(others, 0..3), of(&SETTINGS, 0..2), of(&["version"], 1..2));
    (parts, 0..3).prop_map(|((shape, others, settings, version), kind)| {
        let piece = joined(shape, others);
        match kind {
            0 => json!([piece]),
            1 => joined(piece, version),
            _ => joined(joined(settings, version), json!({"pieces": [piece]})),
        }
    })
}

/// What is wrong with the two verdicts on `document`.
fn disagreement(document: &Value) -> Option<String> {
    match (is_valid(document), PieceSet::from_json(&document.to_string())) {
        (true, Err(error)) => {
            // In version 1, a setting of version 2 is a doubt that a flag settles.
            let is_excused = BEYOND_A_SCHEMA.iter().any(|own| error.message().contains(own))
                || error.help().is_some_and(|help| help.contains("\"version\": 2"));
            (!is_excused).then(|| format!("only the schema takes it: {error}"))
        }
        (false, Ok(set)) if set.note().is_none() => Some("only the reader takes it".into()),
        (_, Ok(set)) => {
            let written = set.to_json();
            let is_good = is_valid(&parsed(&written)) && PieceSet::from_json(&written).is_ok();
            (!is_good).then(|| format!("it is written as {written}"))
        }
        (false, Err(_)) => None,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_schema_and_the_reader_take_the_same_documents(all in prop::collection::vec(document(), 4000)) {
        let valid = all.iter().filter(|document| is_valid(document)).count();
        assert!((1000..3000).contains(&valid), "{valid} are valid");
        let faults = all.iter().filter_map(|own| Some(format!("{own} {}", disagreement(own)?)));
        let faults: Vec<_> = faults.collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
