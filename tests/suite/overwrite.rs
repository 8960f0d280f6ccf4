//! Writing over the input loses nothing, and can be undone.
#![cfg(unix)]

use serde_json::json;

use crate::support::*;

/// Runs `script` beside a file `f` that holds `text`, and gives what it holds afterwards.
fn on_file(text: &str, script: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    std::fs::write(&path, text).unwrap();
    let ran = shell(folder.path(), script);
    assert_eq!(files(folder.path(), ""), std::slice::from_ref(&path), "{script}");
    (ran, read(path))
}

#[test]
fn output_that_lacks_part_of_the_input_does_not_replace_it() {
    let map =
        json!({"type": "map", "layers": [{"objects": [{"width": 2, "height": 2}]}]}).to_string();
    let mixed = r#"{"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [0,0]},
        {"type": "Polygon", "coordinates": [[[0,0],[4,0],[0,2],[0,0]]]}]}"#;
    let cases = [
        (
            r#"[{"name": "a", "rows": ["xx"]}, {"name": "b", "rows": ["x"]}]"#,
            "--piece a",
            "1 other piece",
        ),
        ("// mine\n{\"rows\": [\"xxx\"]}", "", "its comments"),
        (r#"{"rows": ["xxx"], "rotations": [["xxx"], ["x","x","x"]]}"#, "", "its stored states"),
        (r#"{"matrix": [[1,2,3]]}"#, "--as corners", "the values of its cells"),
        (r#"{"title": "mine", "pieces": [{"rows": ["x"]}]}"#, "--to jsonl", "its own keys"),
        (r#"{"T": [[0,1,0],[1,1,1]], "I": [[1,1,1]]}"#, "", "layout"),
        (&map, "--to json", "would lose"),
        (mixed, "--to json", "1 point"),
        (mixed, "--to geojson", "1 point"),
    ];
    for (text, flags, lost) in cases {
        let (ran, after) = on_file(text, &format!("polyturn rotate f --right -o ./f {flags}"));
        let said = ["error[left-out]", lost, "-i "];
        assert!(said.iter().all(|words| ran.err.contains(words)), "{text} {flags}: {}", ran.err);
        assert_eq!((ran.status, after.as_str()), (1, text));
    }
    let (ran, after) = on_file(mixed, "polyturn rotate f --right -o f --strict");
    let turned = mixed.replace("[[0,0],[4,0],[0,2],[0,0]]", "[[1,3],[1,-1],[3,3],[1,3]]");
    assert_eq!((ran.status, after), (0, turned), "{}", ran.err);
}

#[test]
fn in_place_keeps_the_pieces_that_were_not_picked() {
    let text = r#"[{"name": "a", "rows": ["ab"]}, {"name": "b", "rows": ["cd"]}]"#;
    for flags in ["-i", "--to same -o f"] {
        let (_, after) = on_file(text, &format!("polyturn rotate f --cw 180 --piece a {flags}"));
        assert_eq!(after, text.replace("ab", "ba"));
    }
}

#[test]
fn a_doubt_or_an_input_with_no_piece_replaces_no_file() {
    for (input, code) in [
        (r#"{"pieces": []}"#, "left-out"),
        (r#"{"type": "Point", "coordinates": [0,0]}"#, "left-out"),
        (r#"{"orgin": [0,0], "cells": [[0,0]]}"#, "unknown-key"),
    ] {
        let (ran, after) =
            on_file("old", &format!("echo '{input}' | polyturn rotate --right -o f"));
        assert!(ran.err.contains(&format!("error[{code}]")), "{input}: {}", ran.err);
        assert_eq!((ran.status, after.as_str()), (1, "old"));
    }
}

#[test]
fn four_right_turns_or_a_right_and_a_left_give_the_file_back() {
    let texts = [
        r#"{"points":[[0,0],[3,0],[3,2],[0,2]]}"#,
        r#"{"y_axis": "up", "corners": [[-5,1],[-3,1],[-5,6]], "anchors": {"a": [-4,1]}}"#,
        r#"{"grid_step": 0.5, "corners": [[0,0],[1.5,0],[0,1]]}"#,
        r#"{"corners": [[0.1,0.2],[7.07,0.2],[0.1,3.3]]}"#,
        r#"{"matrix": [[1,2,3],[4,0,0]], "at": [5,-7]}"#,
        r#"{"blocks": [[2,0],[0,0],[1,0],[0,1]]} // hook"#,
        r#"{"grid": [[1,1,1],[1,0,0]], "pivot": [0,1]}"#,
        r#"{"rotations": [["x..","xxx"],["xx","x.","x."],["xxx","..x"],[".x",".x","xx"]]}"#,
        r#"{"type": "Polygon", "bbox": [0,0,3,2], "coordinates": [[[0,0],[3,0],[0,2],[0,0]]]}"#,
    ];
    for text in texts {
        assert_ne!(on_file(text, "polyturn rotate f --right -i").1, text);
        for turns in ["right right right right", "right left", "left right"] {
            let script =
                format!("set -e; for way in {turns}; do polyturn rotate f --$way -i; done");
            let (ran, after) = on_file(text, &script);
            assert_eq!((ran.status, after.as_str()), (0, text), "{turns}: {}", ran.err);
        }
    }
}

#[test]
fn a_true_table_stays_as_it_was_drawn() {
    let texts = [
        // Each state has its own padding and place.
        r#"{"rotations": [["x..","xxx"],["xx.","x..","x.."],["...","xxx","..x"],[".x",".x","xx"]]}"#,
        r#"{"I": {"states": [{"cells": [[0,0],[1,0],[2,0]]}, {"cells": [[7,2],[7,0],[7,1]]}]}}"#,
    ];
    for text in texts {
        let (ran, after) = on_file(text, "polyturn check f --strict && polyturn orientations f -i");
        assert_eq!((ran.status, after.as_str()), (0, text), "{}", ran.err);
    }
}

#[test]
fn any_other_table_is_replaced_only_under_mend() {
    let gate = r####"{"gate":{"states":[["###"],["#.#"]]}}"####;
    let (ran, after) = on_file(gate, "polyturn orientations f -i");
    assert!(ran.err.contains("error[left-out]") && ran.err.contains("use --mend"), "{}", ran.err);
    assert_eq!((ran.status, after.as_str()), (1, gate));
    let (ran, after) = on_file(gate, "polyturn orientations f -i --mend");
    assert_eq!((ran.status, after), (0, gate.replace("#.#", "#\",\"#\",\"#")));
}
