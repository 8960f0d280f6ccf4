//! Values that are easy to leave behind, or to take for something else.
//!
//! A right turn takes the cell (x, y) of a grid with h rows to (h - 1 - y, x), and a vector (x, y)
//! to (-y, x).

use serde_json::{Value, json};

use crate::support::*;

/// Five cells wide and four high.
const ROOM: &str = r#""grid": ["xxxxx", "x..Gx", "xS..x", "xxxxx"]"#;

fn room(members: &str) -> String {
    format!("{{{ROOM}, {members}}}")
}

#[track_caller]
fn turns(json: &str, pointer: &str, expected: Value) {
    assert_eq!(given_back("--right", json).pointer(pointer), Some(&expected), "{json}");
}

#[track_caller]
fn stops(turn: &str, json: &str, words: &str) {
    let ran = run(&format!("rotate {turn} --to same"), json);
    assert!(ran.err.contains(words), "{json}: {}{}", ran.out, ran.err);
    assert_eq!((ran.status, &*ran.out), (1, ""));
}

#[test]
fn furniture_has_its_size_under_many_names() {
    let prop = |size: &str| room(&format!(r#""props": [{{"x": 1, "y": 0, {size}}}]"#));
    let size = json!({"width": 2, "height": 3});
    turns(
        &prop(r#""dimensions": {"width": 3, "height": 2}"#),
        "/props/0",
        json!({"x": 2, "y": 1, "dimensions": size}),
    );
    for [width, height] in [
        ["sizeX", "sizeY"],
        ["gridW", "gridH"],
        ["colSpan", "rowSpan"],
        ["widthTiles", "heightTiles"],
    ] {
        let json = prop(&format!(r#""{width}": 3, "{height}": 2"#));
        turns(&json, "/props/0", json!({"x": 2, "y": 1, width: 2, height: 3}));
    }
    stops("--right", &prop(r#""size": 2"#), "is a box");
}

#[test]
fn sides_are_named_in_many_ways() {
    turns(&room(r#""doors": {"top": 1, "left": 0}"#), "/doors", json!({"right": 1, "top": 0}));
    let json = room(r#""doors": {"t": 1, "r": 0, "b": 0, "l": 1}"#);
    turns(&json, "/doors", json!({"t": 1, "r": 1, "b": 0, "l": 0}));
    let doors = |key: &str, [one, other]: [&str; 2]| {
        room(&format!(
            r#""doors": [{{"x": 0, "y": 1, "{key}": "{one}"}}, {{"x": 1, "y": 0, "{key}": "{other}"}}]"#
        ))
    };
    turns(&doors("side", ["left", "left"]), "/doors/0/side", json!("top"));
    turns(&doors("dir", ["left", "left"]), "/doors/0/dir", json!("up"));
    turns(&doors("dir", ["left", "top"]), "/doors/0/dir", json!("top"));
    turns(&doors("side", ["left", "up"]), "/doors/0/side", json!("up"));

    let tile = r#"[{"n": 1, "e": 1, "s": 0, "w": 0, "ne": 1, "se": 0, "sw": 0, "nw": 0}]"#;
    turns(tile, "/0", json!({"n": 0, "e": 1, "s": 1, "w": 0, "ne": 0, "se": 1, "sw": 0, "nw": 0}));
    stops("--flip", tile, "a value for each corner");
}

#[test]
fn a_key_that_names_one_axis_is_in_doubt() {
    stops("--right", &room(r#""verticalWalls": [{"x": 3, "y": 1}]"#), "\"verticalWalls\"");
    for member in [r#""minX": 1"#, r#""dx": 2"#, r#""axis": "x""#] {
        let json = room(&format!(r#""enemies": [{{"x": 1, "y": 1, {member}}}]"#));
        stops("--right", &json, member.split('"').nth(1).unwrap());
    }
    turns(
        &room(r#""enemies": [{"x": 1, "y": 1, "scaleX": 2}]"#),
        "/enemies/0",
        json!({"x": 2, "y": 1, "scaleX": 2}),
    );
}

#[test]
fn a_pair_may_have_its_row_first() {
    // S is the cell (1, 2).
    turns(&room(r#""start": [1, 2]"#), "/start", json!([1, 1]));
    for pair in ["[2, 1]", "[1, 4]"] {
        stops("--right", &room(&format!(r#""start": {pair}"#)), "--row-col");
    }
    stops("--right", &room(r#""doors": [{"i": 0, "j": 2}]"#), "row first");
}

#[test]
fn some_places_are_not_in_the_room() {
    let json = room(r#""props": [{"x": 0, "y": 0, "atlasCoords": [2, 1]}]"#);
    turns(&json, "/props/0", json!({"x": 3, "y": 0, "atlasCoords": [2, 1]}));
    stops(
        "--right",
        &room(r#""exits": [{"x": 2, "y": 0, "spawn": {"x": 0, "y": 1}}]"#),
        "another room",
    );
    let json = room(r#""tileWidth": 32, "tileHeight": 16, "lights": [{"x": 48, "y": 8}]"#);
    stops("--right", &json, "lights");
}

#[test]
fn pairs_as_many_as_the_rows_are_no_layer() {
    let json = r#"{"grid": [".x", "xx", "xx"], "spawns": [[1,2],[0,0],[0,1]]}"#;
    turns(json, "/spawns", json!([[0, 1], [2, 0], [1, 0]]));
}

#[test]
fn numbers_in_text_are_no_picture() {
    for rows in [r#"["1,0,0", "0,0,1"]"#, r#"["1 1 1", "1 0 1"]"#] {
        let json = format!(r#"{{"name": "a", "width": 3, "height": 2, "grid": {rows}}}"#);
        stops("--right", &json, "write the numbers as a list");
        stops("--right --read-as matrix", &json, "write the numbers as a list");
        stops(
            "--right",
            &format!(r#"{{"rows": ["xxx", "x.."], "floor": {rows}}}"#),
            "packed into text",
        );
    }
    let json =
        r#"{"width": 4, "height": 3, "tiles": "AQEBAQEAAAEBAQAB", "doors": [{"x": 2, "y": 2}]}"#;
    stops("--right", json, "packed into text");
}

#[test]
fn cells_may_hold_a_matrix() {
    let json = r#"{"width": 4, "height": 3, "cells": [[1,1,1,1],[1,0,0,1],[1,1,0,1]]}"#;
    turns(json, "", json!({"width": 3, "height": 4, "cells": [[1,1,1],[1,0,1],[0,0,1],[1,1,1]]}));
    let json = r#"{"width": 4, "height": 2, "cells": [1,0,0,0,1,1,0,1]}"#;
    turns(json, "", json!({"width": 2, "height": 4, "cells": [1,1,1,0,0,0,1,0]}));
    let tee = r#"{"cells": [[0,1,0],[1,1,1],[0,0,0]]}"#;
    stops("--right", tee, "--read-as matrix");
    assert_eq!(
        given_back("--right --read-as matrix", tee)["cells"],
        json!([[0, 1, 0], [0, 1, 1], [0, 1, 0]])
    );
}

#[test]
fn a_column_of_tiles_turns() {
    let json = r#"{"width": 1, "height": 5, "tiles": [1,0,2,2,0], "doors": [{"x": 0, "y": 4}]}"#;
    turns(json, "/tiles", json!([0, 2, 2, 0, 1]));
}

#[test]
fn values_that_point_turn_or_are_in_doubt() {
    turns(r#"{"grid": ["⇒⬆", "╱╤"]}"#, "/grid", json!(["╲⇓", "╢➡"]));
    for grid in
        [r#"["►.", "xx"]"#, r#"[["north", null, "a"]]"#, r#"[["wall_n", "wall_s", "floor"]]"#]
    {
        stops("--right", &format!(r#"{{"grid": {grid}}}"#), "seem to point somewhere");
    }
    stops(
        "--right",
        r#"{"cells": [{"x": 0, "y": 0, "kind": "tri_ne"}]}"#,
        "seem to point somewhere",
    );
    turns(
        r#"{"matrix": [["grass_top", "dirt", "┼"]]}"#,
        "/matrix",
        json!([["grass_top"], ["dirt"], ["┼"]]),
    );
}

#[test]
fn what_is_in_each_state_turns_with_it() {
    let json = r#"{"rotations": [
        {"rows": ["xxx", "x.."], "width": 3, "height": 2, "doors": [{"x": 2, "y": 0, "dir": "E"}]},
        {"rows": ["xx", ".x", ".x"], "width": 2, "height": 3, "doors": [{"x": 1, "y": 2, "dir": "S"}]}]}"#;
    let second = json!({"rows": ["..x", "xxx"], "width": 3, "height": 2, "doors": [{"x": 0, "y": 1, "dir": "W"}]});
    turns(json, "/rotations", json!([parsed(json)["rotations"][1], second]));
}

#[test]
fn zones_turn_on_a_room_without_a_name() {
    turns(
        &room(r#""zones": [{"id": "z", "cells": [[1,1],[2,1]]}]"#),
        "/zones/0/cells",
        json!([[2, 1], [2, 2]]),
    );
}

#[test]
fn the_parts_of_a_body_stay_together() {
    const RING: &str = r#""vertices": [[0,0],[6,0],[6,2]]"#;
    let body = |other: &str| format!(r#"{{"fixtures": [{{{RING}}}, {{{other}}}]}}"#);
    for key in ["offset", "position"] {
        turns(
            &body(&format!(r#"{RING}, "{key}": [10, 0]"#)),
            &format!("/fixtures/1/{key}"),
            json!([0, 10]),
        );
    }
    stops("--right", &body(r#""type": "box", "width": 4, "height": 2"#), "the size of a box");
    let ship = format!(
        r#"{{"name": "ship", "shapes": [{{{RING}}}, {{"vertices": [[3,1],[9,0],[9,5]]}}]}}"#
    );
    stops("--right", &ship, "--together");
}

#[test]
fn what_goes_by_the_corners_turns_but_is_in_doubt_under_a_flip() {
    let outline =
        |members: &str| format!(r#"{{"vertices": [[0,0],[6,0],[6,2],[0,2]], {members}}}"#);
    let normals = outline(r#""normals": [[0,-1],[1,0],[0,1],[-1,0]]"#);
    turns(&normals, "/normals", json!([[1, 0], [0, 1], [-1, 0], [0, -1]]));
    stops("--flip", &normals, "normals");
    stops("--flip", &outline(r#""uvs": [[0,0],[1,0],[1,1],[0,1]]"#), "uvs");
    stops("--flip", &outline(r#""doors": [{"wallIndex": 0}]"#), "wallIndex");
}

#[test]
fn a_corner_keeps_its_other_keys() {
    let json = r#"{"origin": [0,0], "corners": [{"x":0,"y":0,"id":"a"}, {"x":4,"y":0,"id":"b"}, {"x":4,"y":2,"id":"c"}]}"#;
    turns(json, "/corners/2", json!({"x": -2, "y": 4, "id": "c"}));
}

#[test]
fn rows_may_be_a_count_in_a_list_of_rooms() {
    let json = r#"[{"rows": 3, "cols": 4, "map": ["xxxx", "x..x", "xx.x"]}]"#;
    turns(json, "/0", json!({"rows": 4, "cols": 3, "map": ["xxx", "x.x", "..x", "xxx"]}));
}

#[test]
fn a_tiled_map_inside_another_file_is_refused() {
    let map = r#"{"type": "map", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "tilelayer", "width": 3, "height": 2, "data": [1,2,3,4,0,1]}]}"#;
    for json in [format!("[{map}]"), format!(r#"{{"cave": {map}}}"#)] {
        stops("--right", &json, "a file of its own");
    }
}
