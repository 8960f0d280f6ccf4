//! Nothing is guessed or lost in silence, and every flag that a message names works.

use polyturn::{Cell, Format, PieceSet, Reader, Writer};
use serde_json::json;

use crate::support::*;

const T: &str = "[[0,1,0],[1,1,1]]";

/// The fixes of the error that `json` gives, as they are typed.
fn suggestions(json: &str) -> Vec<String> {
    refusal(json).fixes().iter().map(ToString::to_string).collect()
}

#[test]
fn the_first_flag_that_is_named_settles_the_doubt() {
    let triangle = r#"[{"x":0,"y":0},{"x":4,"y":0},{"x":0,"y":2}]"#;
    let cases = [
        (r#"{"T": $T, "S": $T, "colors": [[255,0,0],[0,255,0]]}"#, "--skip colors"),
        (r#"{"T": $T, "S": $T, "gravity": [0, 1]}"#, "--skip gravity"),
        (r#"{"shapes": {"T": $T}, "bonus": {"S": $T}}"#, "--skip bonus"),
        (r#"[{"cells": [[0,0]], "children": [{"cells": [[1,1]]}]}]"#, "--skip children"),
        (r#"{"name": "T", "layout": [[true,true]]}"#, "--shape-key layout"),
        (r#"{"blocks": [[0,1,0],[1,1,1],[0,0,0]]}"#, "--read-as matrix"),
        (r#"{"shape": [0,1,0,1,1,1]}"#, "--read-as matrix"),
        (r#"{"a": [[10,20,0],[0,30,10]], "b": [[20,20,10]]}"#, "--read-as matrix"),
        (
            r#"{"tags": ["cave", "small"], "rooms": [{"body": {"map": [[true,true]]}}]}"#,
            "--shape-key body.map",
        ),
        (
            r#"{"pieces": [{"tint": [1,0,0,1], "data": [[[true,true]], [[true],[true]]]}]}"#,
            "--shape-key data",
        ),
        (
            r#"{"a": {"body": {"data": [[true,true]], "m": 1}}, "b": {"body": {"data": [[true,true]], "m": 1}}}"#,
            "--shape-key body.data",
        ),
        (r#"[{"rim": $R}]"#, "--shape-key rim --read-as corners"),
        (
            r#"{"a": [{"b": {"c": [{"ring": [[true,true]]}]}}]}"#,
            "--shape-key ring --pieces-key a.0.b.c",
        ),
        (r#"{"a": {"b": {"c": {"d": {"e": [{"grid": $T}]}}}}}"#, "--pieces-key a.b.c.d.e"),
    ];
    for (json, first) in cases {
        let json = json.replace("$T", T).replace("$R", triangle);
        let ran = run("rotate --right --strict", &json);
        let named = suggestions(&json);
        assert_eq!(
            (ran.status, named.first().map(String::as_str)),
            (1, Some(first)),
            "{json}: {}",
            ran.err
        );
        for flags in named {
            assert!(ran.err.contains(&format!("use {flags}")), "{flags}: {}", ran.err);
            assert_eq!(run(&format!("rotate --right {flags}"), &json).status, 0, "{json}: {flags}");
        }
    }
}

#[test]
fn a_flag_that_would_not_work_is_not_named() {
    for json in [
        r#"[{"data": "0,0/1,0"}]"#,
        r#"[{"data": [[true,true]]}, {"name": "no data"}]"#,
        r#"{"a": [[0,0]], "b": [[2.5,1],[2.5,1]]}"#,
    ] {
        let ran = run("rotate --right --strict", json);
        assert_eq!((ran.status, suggestions(json)), (1, vec![]), "{}", ran.err);
        assert!(!ran.err.contains("--read-as") && !ran.err.contains("use --"), "{}", ran.err);
    }
    let ran = run("rotate --right --shape-key data", r#"[{"data": "0,0/1,0"}]"#);
    assert!(ran.status == 1 && ran.err.contains("not as a string"), "{}", ran.err);
}

#[test]
fn pieces_key_copies_all_that_lies_beside_the_way() {
    let json = format!(r#"{{"version": 4, "cell_size": 2, "a": [7, {{"set": [{T}], "b": {T}}}]}}"#);
    let set = Reader::new().with_pieces_key("a.1.set").read(json.as_bytes()).unwrap();
    let keys: Vec<_> =
        set.header().properties().map(|(key, value)| (key, value.as_json())).collect();
    assert_eq!(keys, [("a/1/b", T), ("a/0", "7"), ("version", "4")]);
    assert_eq!((set.pieces()[0].area(), set.warnings()), (16.0, &[][..]));
    assert!(
        Reader::new()
            .with_pieces_key("a.2")
            .read(json.as_bytes())
            .unwrap_err()
            .location()
            .is_some()
    );
}

#[test]
fn version_is_ours_only_beside_our_keys() {
    for ours in [r#"{"version": 9, "pieces": []}"#, r#"{"version": 9, "matrix": [[1]]}"#] {
        assert!(refusal(ours).message().contains("version"), "{ours}");
    }
    for own in [r#"{"version": 9, "shapes": [$T]}"#, r#"{"version": 9, "pieces": {"T": $T}}"#] {
        assert_eq!(load(&own.replace("$T", T)).header().property("version"), Some(&9.into()));
    }
}

#[test]
fn rows_come_first_in_pairs_but_not_in_objects_or_corners() {
    let read = |json: &str| {
        Reader::new().with_row_col(true).read(json.as_bytes()).unwrap().pieces()[0].clone()
    };
    let pairs = read(r#"{"blocks": [[0,2],[1,2]], "pivot": [1,2]}"#);
    assert_eq!(
        (cells(&pairs), pairs.origin()),
        (vec![Cell::new(2, 0), Cell::new(2, 1)], [2.5, 1.5].into())
    );
    assert_eq!(cells(&read(r#"{"cells": [{"x": 0, "y": 2}]}"#)), [Cell::new(0, 2)]);
    assert_eq!(read(r#"{"corners": [[0,0],[4,0],[0,2]], "pivot": [1,0]}"#).origin(), [1, 0].into());
}

#[test]
fn other_formats_are_named_with_the_json_that_is_wanted() {
    let cases = [
        ("# pieces\nhook:\n  shape: [[1,0],[1,1]]\n", "YAML"),
        ("- [1, 0]\n- [1, 1]\n", "YAML"),
        ("[[pieces]]\nname = \"hook\"\n", "TOML"),
        ("hook = [[1,0],[1,1]]\n", "TOML"),
        ("1;0;0\r\n1;1;1\r\n", "CSV"),
        (".#.\n###\n", "text grid"),
        ("010\n111\n", "text grid"),
    ];
    for (text, format) in cases {
        let error = refusal(text);
        assert!(
            error.message().contains(format) && error.help().unwrap().contains('['),
            "{text}: {error}"
        );
    }
    let error = refusal(r##"{"rows": ["#"], "sprite": "art\pieces\L.png"}"##);
    assert_eq!(error.location().map(|place| place.column()), Some(31));
}

fn to_geojson(set: &PieceSet) -> String {
    let mut writer = Writer::new(Vec::new(), Format::GeoJson, set.header());
    set.pieces().iter().for_each(|piece| writer.write(piece).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn square(x: i32) -> serde_json::Value {
    json!({"type": "Polygon", "coordinates": [[[x, 0], [x + 2, 0], [x + 2, 2], [x, 2], [x, 0]]]})
}

#[test]
fn geojson_properties_come_back_as_they_were_and_ours_step_aside() {
    let cases = [
        (
            r#""a": 1, "NAME": "Lot", "Shape": 1, "SHAPE": 2, "holes": 18"#,
            r#""name": "Lot", "origin": [1,1], "y_axis": "up", "#,
            "",
        ),
        (
            r#""name": 12, "origin": "Spain""#,
            r#""y_axis": "up", "#,
            r#", "polyturn": {"name": "12", "origin": [1,1]}"#,
        ),
    ];
    for (own, ours, aside) in cases {
        let written = to_geojson(&load(&format!(
            r#"{{"type": "Feature", "properties": {{{own}}}, "geometry": {}}}"#,
            square(0)
        )));
        assert!(
            written.contains(&format!(r#""properties": {{{ours}{own}}}{aside}, "geometry""#)),
            "{written}"
        );
        assert_eq!(to_geojson(&load(&written)), written);
    }
}

#[test]
fn collections_may_nest_overlap_and_come_as_a_sequence() {
    let collection = |members| json!({"type": "GeometryCollection", "geometries": members});
    let facts = |json: &str| -> Vec<_> {
        load(json)
            .pieces()
            .iter()
            .map(|piece| (piece.name().to_owned(), piece.area(), piece.origin().x))
            .collect()
    };
    let nested = collection(json!([square(0), collection(json!([square(4), square(8)]))]));
    assert_eq!(
        facts(&nested.to_string()),
        [("1".into(), 4.0, 1.0), ("2/1".into(), 4.0, 5.0), ("2/2".into(), 4.0, 9.0)]
    );
    let feature = |x| json!({"type": "Feature", "id": "a", "geometry": collection(json!([square(0), square(x)]))});
    assert_eq!(facts(&feature(4).to_string()), [("a".into(), 8.0, 3.0)]);
    // Two squares of side 2, one unit apart, cover 3 by 2.
    assert_eq!(facts(&feature(1).to_string()), [("a".into(), 6.0, 1.5)]);
    assert_eq!(
        facts(&format!("\u{1e}{:#}\n\u{1e}{}\n", square(0), square(4))),
        [("1".into(), 4.0, 1.0), ("2".into(), 4.0, 5.0)]
    );
    assert_eq!(run("rotate --right --from geojson", format!("{{\"matrix\": {T}}}")).status, 1);
}

#[test]
fn a_tileset_gives_its_collision_shapes_about_the_centre_of_each_tile() {
    let shapes = json!({"objects": [{"id": 1, "x": 0, "y": 8, "width": 16, "height": 8}]});
    let tiles = json!([{"id": 0, "objectgroup": shapes}, {"id": 1}, {"id": 5, "imagewidth": 32, "imageheight": 20, "objectgroup": shapes}]);
    let set = load(&json!({"tilewidth": 16, "tileheight": 16, "tiles": tiles}).to_string());
    let facts: Vec<_> = set.pieces().iter().map(|piece| (piece.name(), piece.origin())).collect();
    assert_eq!(facts, [("0/1", [8, 8].into()), ("5/1", [16, 10].into())]);
    let in_a_map =
        json!({"type": "map", "layers": [{"data": [1]}], "tilesets": [{"tiles": tiles}]});
    assert_eq!(code(&refusal(&in_a_map.to_string())), "left-out");
}

/// A file too large to keep its tokens is read another way than a small one.
#[test]
fn a_large_file_reads_as_its_small_parts_do() {
    let kinds = [
        r#"{"corners": [[0,0],[4,0],[0,2]], "origin": [0.5, 1], "tag": {"a": [1, "}"]}}"#,
        "{grid: [[0,1,0],[1,1,1],], /* ] */ pivot: [1, 1]}",
        r##"{"rotations": [["#.", "xx"], ["x#", "x."]]}"##,
        r#"{"blocks": [{"x": 0, "y": 0, "v": 2}]}"#,
    ];
    let members = |range: std::ops::Range<usize>| {
        range
            .map(|index| format!("\"p{index}\": {}", kinds[index * index % 7 % 4]))
            .collect::<Vec<_>>()
            .join(",\n")
    };
    let lines = |range| -> Vec<String> {
        let json =
            load(&format!("{{\"title\": 1, {}, \"y_axis\": \"up\"}}", members(range))).to_json();
        json.lines()
            .filter(|line| line.starts_with("  "))
            .map(|line| line.trim_end_matches(',').to_owned())
            .collect()
    };
    let parts: Vec<String> = (0..60).flat_map(|part| lines(part * 100..part * 100 + 100)).collect();
    assert_eq!(lines(0..6000), parts);
}
