//! What may be on a piece stops the turn, and each fix that is offered works.

use serde_json::{Value, json};

use crate::support::*;

/// A right turn takes its cell (x, y) to (2 - y, x).
const ROOM: &str = r#""rows": ["xxxx", "x..x", "xx.x"]"#;

fn room(members: &str) -> String {
    format!("{{{ROOM}, {members}}}")
}

/// The flags of each fix that the doubt about `json` offers, in order.
#[track_caller]
fn fixes(turn: &str, json: &str) -> Vec<String> {
    let ran = run(&format!("rotate {turn} --to same"), json);
    assert!(ran.status == 1 && ran.err.starts_with("error[guessed]"), "{json}: {}", ran.err);
    let help = ran.err.lines().find_map(|line| line.strip_prefix("help: ")).unwrap();
    let (flags, last) = help.rsplit_once("; ").unwrap_or(("", help));
    assert!(last.contains("`polyturn rules FILE`"), "{help}");
    let flags = flags.split("; ").filter_map(|fix| fix.split_once("use "));
    flags.map(|fix| fix.1.replace('"', "")).collect()
}

/// `expected` has every fix in order, with what it leaves at `pointer`.
#[track_caller]
fn offers(turn: &str, json: &str, pointer: &str, expected: &[(&str, Value)]) {
    assert_eq!(fixes(turn, json), expected.iter().map(|own| own.0).collect::<Vec<_>>());
    for (flags, value) in expected {
        let turned = given_back(&format!("{turn} {flags}"), json);
        assert_eq!(turned.pointer(pointer), Some(value), "{flags}");
    }
}

#[test]
fn a_lone_point_is_carried_or_skipped() {
    let fixes = [("--carry well", json!([2, 1])), ("--skip well", json!([1, 0]))];
    offers("--right", &room(r#""well": [1, 0]"#), "/well", &fixes);
}

#[test]
fn a_heading_counts_degrees_or_quarter_turns() {
    let door = |key: &str, heading: i32| json!([{"x": 0, "y": 2, key: heading}]);
    let fixes = [
        ("--facing doors.*.rotation=0,90,180,270", door("rotation", 180)),
        ("--skip rotation", door("rotation", 90)),
    ];
    offers("--right", &room(r#""doors": [{"x": 2, "y": 2, "rotation": 90}]"#), "/doors", &fixes);
    let fixes = [("--facing doors.*.dir=0,1,2,3", door("dir", 0)), ("--skip dir", door("dir", 3))];
    offers("--right", &room(r#""doors": [{"x": 2, "y": 2, "dir": 3}]"#), "/doors", &fixes);
}

#[test]
fn pairs_may_have_their_row_first() {
    let fixes = [
        ("--row-col", json!([[3, 1], [3, 2]])),
        ("--carry doors", json!([[-1, 1], [-1, 0]])),
        ("--skip doors", json!([[1, 3], [0, 3]])),
    ];
    offers("--right", &room(r#""doors": [[1, 3], [0, 3]]"#), "/doors", &fixes);
}

#[test]
fn four_values_may_be_sides() {
    let fixes = [("--sides walls", json!([1, 1, 0, 0])), ("--skip walls", json!([1, 0, 0, 1]))];
    offers("--right", &room(r#""walls": [1, 0, 0, 1]"#), "/walls", &fixes);
}

#[test]
fn ascii_may_point_somewhere() {
    let fixes =
        [("--directions arrows", json!(["x", "v"])), ("--directions none", json!(["x", ">"]))];
    offers("--right", r#"{"rows": ["x>"]}"#, "/rows", &fixes);
    let fixes =
        [("--directions lines", json!(["x", "\\"])), ("--directions none", json!(["x", "/"]))];
    offers("--right", r#"{"rows": ["x/"]}"#, "/rows", &fixes);
}

#[test]
fn what_no_flag_can_turn_is_only_skipped() {
    for (turn, key, value) in [
        ("--right", "attack", json!([".#.", "..#", ".#."])),
        ("--right", "items", json!({"2,0": "key"})),
        ("--right", "doors", json!({"north": 2, "west": 1})),
        ("--flip", "sockets", json!(["aab", "abb", "bbb", "aaa"])),
    ] {
        let json = room(&format!("\"{key}\": {value}"));
        offers(turn, &json, &format!("/{key}"), &[(&format!("--skip {key}"), value)]);
    }
}

#[test]
fn a_fix_settles_every_doubt_of_the_file() {
    let (well, lamp) = (room(r#""well": [1, 0]"#), room(r#""lamp": [3, 1]"#));
    let json = format!("[{{{ROOM}}}, {well}, {lamp}]");
    let all = fixes("--right", &json);
    assert_eq!(all.len(), 2);
    for flags in all {
        let turned = given_back(&format!("--right {flags}"), &json);
        for (index, key, before, after) in
            [(1, "well", [1, 0], [2, 1]), (2, "lamp", [3, 1], [1, 3])]
        {
            let is_carried = flags.contains(&format!("--carry {key}"));
            assert_eq!(turned[index][key], json!(if is_carried { after } else { before }));
        }
    }
}

#[test]
fn a_flag_settles_only_its_own_key() {
    let json = room(r#""well": [1, 0], "lamp": [3, 1]"#);
    assert_eq!(fixes("--right --carry well", &json), ["--carry lamp", "--skip lamp"]);
}

#[test]
fn a_doubt_does_not_count_where_the_turn_changes_nothing() {
    let centre = r#"{"rows": ["xxx", "x..", "x.."], "well": [1, 1]}"#;
    assert_eq!(given_back("--right", centre)["well"], json!([1, 1]));
    assert_eq!(given_back("--flip", r#"{"rows": ["^x"]}"#)["rows"], json!(["x^"]));
    let sockets = room(r#""sockets": ["aab", "abb", "bbb", "aaa"]"#);
    assert_eq!(given_back("--right", &sockets)["sockets"], json!(["aaa", "aab", "abb", "bbb"]));
}

#[test]
fn a_doubt_stops_every_format_but_not_a_picture() {
    let json = room(r#""well": [1, 0]"#);
    for format in ["json", "jsonl", "geojson", "same"] {
        let ran = run(&format!("rotate --right --to {format}"), &json);
        assert!(ran.status == 1 && ran.err.contains("error[guessed]"), "{format}: {}", ran.err);
    }
    let ran = run("show --right", &json);
    assert!(ran.status == 0 && ran.err.contains("warning[guessed]"), "{}", ran.err);
    assert!(ran.out.contains("□ well"), "{}", ran.out);
}

#[test]
fn printed_rules_mark_each_doubt_and_then_work() {
    let json = room(r#""doors": [{"x": 2, "y": 2}], "well": [1, 0], "lamp": [3, 1]"#);
    let ran = run("rules", &json);
    assert_eq!(ran.status, 0, "{}", ran.err);
    let lines: Vec<_> = ran.out.lines().map(str::trim).collect();
    let marked = lines.windows(2).filter(|pair| pair[0].starts_with("// in doubt"));
    let keys = marked.map(|pair| pair.iter().map(|line| line.split('"').nth(1).unwrap()).collect());
    assert_eq!(keys.collect::<Vec<Vec<_>>>(), [["well"; 2], ["lamp"; 2]], "{}", ran.out);

    // Arguments are split at spaces, and a comment ends with its line.
    let rules = ran.out.replace(' ', "");
    assert_eq!(
        given_back(&format!("--right --rules {rules}"), &json),
        json!({
            "rows": ["xxx", "x.x", "..x", "xxx"], "doors": [{"x": 0, "y": 2}], "well": [2, 1],
            "lamp": [1, 3],
        })
    );
}

#[test]
fn rules_with_no_doubt_have_no_comment_and_give_the_same_bytes() {
    let json = room(r#""doors": [{"x": 2, "y": 2, "dir": "S"}], "size": [4, 3]"#);
    let rules = run("rules", &json).out.replace(' ', "");
    assert!(rules.contains("doors") && !rules.contains("//"), "{rules}");
    let turned = |flags: &str| run(&format!("rotate --right --to same{flags}"), &json).out;
    assert_eq!(turned(&format!(" --rules {rules}")), turned(""));
}

#[test]
fn a_small_grid_of_lists_is_not_taken_apart() {
    let pairs = "[[[5,1],[6,2],[5,1]], [[7,1],[5,1],[5,1]]]";
    let walls = "[[[1],[1],[0],[0],[1]], [[1],[0],[0],[1],[1]]]";
    let keys = [("maze", walls), ("shapes", walls), ("ground", pairs), ("grid", pairs)];
    let files = keys.map(|(key, grid)| format!(r#"{{"{key}": {grid}}}"#));
    for json in files.iter().map(String::as_str).chain([walls]) {
        let ran = run("rotate --right --to same", json);
        assert!(ran.status == 1 && ran.err.contains("one grid with a list"), "{json}: {}", ran.err);
    }
    let turned = given_back(r#"--right --rules {"fields":{"ground":"grid"}}"#, &files[2]);
    assert_eq!(turned["ground"], json!([[[7, 1], [5, 1]], [[5, 1], [6, 2]], [[5, 1], [5, 1]]]));
    let turned = given_back("--right --lists pieces", walls);
    assert_eq!(turned, json!([[[1, 0, 0, 1, 1]], [[1, 1, 0, 0, 1]]]));
}

#[test]
fn a_goal_on_its_mark_has_its_row_first_under_any_key() {
    let fixes = [
        ("--row-col", json!([1, 0])),
        ("--carry goal", json!([1, 2])),
        ("--skip goal", json!([2, 1])),
    ];
    for key in ["grid", "layout"] {
        let json = json!({key: [[1, 1, 1, 1], [1, 0, 0, 1], [1, 7, 0, 1]], "goal": [2, 1]});
        offers("--right", &json.to_string(), "/goal", &fixes);
    }
}

#[test]
fn the_initials_of_sides_do_not_stay_in_silence() {
    for [one, other] in [["ul", "urd"], ["u", "r"], ["TL", "b"]] {
        let cell = |x, border| json!({"x": x, "y": 0, "id": x, "border": border});
        let json = json!({"cells": [cell(0, one), cell(1, other)]}).to_string();
        assert_eq!(fixes("--right", &json), ["--skip border"]);
    }
}

#[test]
fn printed_rules_show_the_unit_that_they_assume_for_a_heading() {
    let ran = run("rules", room(r#""doors": [{"x": 2, "y": 2, "rotation": 3.14}]"#));
    assert!(ran.out.contains(r#"{"role": "angle", "full": 360}"#), "{}", ran.out);
}

#[test]
fn a_letter_of_the_picture_may_be_no_direction() {
    let fixes = [("--facing exit", json!("s")), ("--skip exit", json!("e"))];
    offers("--right", r#"{"rows": ["xxxx", "x..x", "x.ex"], "exit": "e"}"#, "/exit", &fixes);
    assert_eq!(given_back("--right", &room(r#""exit": "e""#))["exit"], "s");
}

#[test]
fn compass_letters_on_a_tile_may_be_directions() {
    let tile = |x: i32, y: i32, way: &str| json!([{"x": x, "y": y, "paths": [way]}]);
    let fixes = [("--facing tiles.*.paths", tile(2, 1, "S")), ("--skip paths", tile(2, 1, "E"))];
    offers("--right", &room(&format!(r#""tiles": {}"#, tile(1, 0, "E"))), "/tiles", &fixes);
}

#[test]
fn two_lists_of_cells_may_be_the_keys_of_one_item() {
    let items = r#"{"a": {"shape_cells": [[0,0]], "star_cells": [[-1,0],[1,0]]},
        "b": {"shape_cells": [[0,1],[0,0]], "star_cells": []}}"#;
    let ran = run("rotate --right --to same", items);
    assert!(ran.status == 1 && ran.err.contains("the key of a shape"), "{}", ran.err);
}
