//! `check`, and its audit of stored tables.

use serde_json::{Value, json};

use crate::support::*;

const T: [&str; 4] = [
    r#"[".X.","XXX","..."]"#,
    r#"[".X.",".XX",".X."]"#,
    r#"["...","XXX",".X."]"#,
    r#"[".X.","XX.",".X."]"#,
];

fn report(input: &str) -> Value {
    serde_json::from_str(&run("check --to json", input).out).unwrap()
}

fn table(states: &[&str]) -> Value {
    report(&format!(r#"{{"rotations": [{}]}}"#, states.join(",")))["pieces"][0].take()
}

#[test]
fn a_table_gives_its_direction_and_pivot() {
    for (order, direction) in [([0, 1, 2, 3], "cw"), ([0, 3, 2, 1], "ccw")] {
        let piece = table(&order.map(|state| T[state]));
        assert_eq!(
            (&piece["states"]["direction"], &piece["states"]["pivot"]),
            (&json!(direction), &json!([1.5, 1.5]))
        );
        assert_eq!(piece["warnings"], json!([]));
    }
}

#[test]
fn a_table_without_a_pivot_gives_each_shift() {
    let piece = table(&[T[0], T[1], r#"["XXX",".X.","..."]"#, T[3]]);
    assert_eq!(
        piece["states"],
        json!({"direction": "cw", "pivot": null, "shifts": [[0, 0], [0, 0], [0, -1], [0, 0]]})
    );
}

#[test]
fn wrong_states_are_told_apart() {
    let message =
        |states: &[&str]| table(states)["warnings"][0]["message"].as_str().unwrap().to_owned();
    assert!(message(&[T[0], T[1], T[1], T[3]]).starts_with("state 3 of 4 is out of order"));
    assert_eq!(
        message(&[T[0], r#"["XXXX"]"#]),
        "state 2 of 2 is no turn of the first; `polyturn orientations -i --mend` writes the table afresh"
    );
    assert!(message(&[r#"["X..","XXX"]"#, r#"["..X","XXX"]"#]).contains("mirror image"));
}

#[test]
fn our_own_tables_pass_and_a_wrong_label_does_not() {
    for flags in
        ["", " --flip --distinct --normalize", " --every 30 --as cells", " --every 45 --snap none"]
    {
        let written = run(&format!("orientations data/tetrominoes.json{flags}"), "").out;
        assert!(!run("check", &written).err.contains("not-a-turn"), "{flags}");
    }
    let mislabelled = run("orientations data/tetrominoes.json --piece L", "")
        .out
        .replace("\"cw\": 90", "\"cw\": 180");
    assert_eq!(run("check --strict", mislabelled).status, 1);
}

#[test]
fn every_fault_is_reported_in_one_run() {
    let input = r#"[{"name": "bow", "corners": [[0,0],[2,2],[2,0],[0,2]]},
        {"name": "a", "origin": [1.5,1], "rows": ["XXX","XXX"]}, {"name": "flat", "corners": [[0,0],[1,1],[2,2]]},
        {"name": "a", "corners": [[0,0],[2,0],[2,3],[0,3]]}]"#;
    let found = report(input);
    assert_eq!(
        (&found["ok"], &found["errors"][0]["piece"], &found["errors"][1]["line"]),
        (&json!(false), &json!("bow"), &json!(2))
    );
    assert!(
        found["pieces"][0]["warnings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("(1.5, 1.5) or (2, 1)")
    );
    assert_eq!(
        (&found["pieces"][1]["same_as"], &found["pieces"][1]["warnings"][0]["code"]),
        (&json!("a"), &json!("repeated-name"))
    );
    assert_eq!(run("check", input).status, 1);
}

#[test]
fn states_that_give_their_angles_still_show_their_pivot() {
    let json = r#"{"rotations": [{"cw": 90, "cells": [[0,0],[0,-1],[0,1],[1,0]]}, {"cw": 0, "cells": [[0,0],[-1,0],[1,0],[0,-1]]}]}"#;
    assert!(run("check", json).out.contains("2 states, about (0.5, 0.5)"));
}

#[test]
fn a_kept_table_passes_though_its_piece_covers_little_of_its_area() {
    // The strip lies between two rows of centres, so only the square at its end is covered.
    let piece = r#"{"corners": [[0,0],[2,0],[2,0.6],[40,0.6],[40,1.4],[2,1.4],[2,2],[0,2]]}"#;
    let table = run("orientations --every 30 --snap cells --cover keep", piece).out;
    let ran = run("check --json", &table);
    assert!(ran.out.contains("\"shifts\"") && !ran.out.contains("not-a-turn"), "{}", ran.out);
}

#[test]
fn a_half_turn_is_the_same_shape_though_a_side_is_off_level_by_a_rounding() {
    let pieces = r#"[{"name":"a","corners":[[0,0],[6e-17,4],[-5,1]]},{"corners":[[0,0],[-6e-17,-4],[5,-1]]}]"#;
    assert!(run("check", pieces).out.contains("same shape as a"));
}
