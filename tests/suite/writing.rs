//! Nothing that belongs to the user is lost or goes stale on the way out.

use polyturn::Angle;

use crate::support::*;

fn turned(json: &str) -> String {
    load(json).turn(Angle::RIGHT).unwrap().to_json()
}

#[test]
fn other_keys_are_copied_as_they_were_typed_and_in_order() {
    let own = r#""z": 123456789012345678901234567890, "a": {"k":[1.50,"a b"],"k":null}, "points": 100, "rotations": [0,90]"#;
    let json = turned(&format!(
        r#"{{"b": 1, "pieces": [{{"corners": [[0,0],[2,0],[0,2]], {own}}}], "a": 2}}"#
    ));
    assert!(json.contains(own) && json.contains(r#""b": 1, "a": 2, "pieces""#), "{json}");
}

#[test]
fn a_key_that_clashes_with_ours_goes_under_properties() {
    let json = turned(
        r#"{"version": "1.2", "pieces": [{"matrix": [[1]], "holes": 0, "properties": {"x": 1}}]}"#,
    );
    assert!(
        json.contains(r#""properties": {"version": "1.2"}"#)
            && json.contains(r#""properties": {"x": 1, "holes": 0}"#),
        "{json}"
    );
    assert!(turned(r#"{"tee": {"name": "T", "matrix": [[1]]}}"#).contains(r#""key": "tee""#));
}

#[test]
fn measures_of_the_shape_follow_the_turn_and_others_do_not() {
    assert!(
        turned(r#"{"matrix": [[1,1,1]], "width": 3, "height": 1}"#)
            .contains(r#""width": 1, "height": 3"#)
    );
    assert!(turned(r#"{"corners": [[0,0],[3,0],[0,1]], "height": 1}"#).contains(r#""height": 1"#));
    assert!(turned(r#"{"matrix": [[1,1,1]], "height": 1}"#).contains(r#""height": 1"#));
    assert!(turned(r#"{"matrix": [[1,1,1]], "w": "3"}"#).contains(r#""w": "1""#));
    assert!(!turned(r#"{"shape": [1,1,1], "width": 3}"#).contains("width"));
}

#[test]
fn settings_are_written_where_they_differ() {
    let json = turned(
        r#"{"cell_size": 2, "grid_step": 2, "pieces": [{"matrix": [[1]]}, {"matrix": [[1]], "cell_size": 4, "y_axis": "up"}]}"#,
    );
    let steps: Vec<_> = load(&json)
        .pieces()
        .iter()
        .map(|piece| (piece.cell_size().get(), piece.grid_step().get()))
        .collect();
    assert_eq!(
        (steps, json.matches("cell_size").count(), json.matches("y_axis").count()),
        (vec![(2.0, 2.0), (4.0, 2.0)], 2, 2)
    );
}

#[test]
fn rows_drawn_with_zeros_keep_them() {
    assert!(
        turned(r#"{"T": [".0.", "000", "..."]}"#)
            .contains(r#""rows": [".0.",".00",".0."], "empty": ".""#)
    );
}

#[test]
fn a_piece_that_vanished_loads_again_in_its_forms() {
    let json = run(
        "rotate --cw 0 --as cells,rows --cover center",
        r#"{"corners": [[0,0],[0.1,0],[0,0.1]]}"#,
    )
    .out;
    assert!(json.contains(r#""parts": [], "cells": [], "rows": []"#), "{json}");
    assert_eq!(run("rotate --cw 0 --strict", &json).out, json);
}
