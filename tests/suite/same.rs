//! A file comes back as its author typed it, with only the changed values replaced.

use polyturn::{Angle, Document, Form, Lists, Orientations, Piece, Reader, Shape, Turn, UpTo};

use crate::fuzz_checks;
use crate::support::*;

/// Runs `command` with `--to same`, and gives what it wrote.
#[track_caller]
fn same(command: &str, text: &str) -> String {
    let ran = run(&format!("{command} --to same"), text);
    assert_eq!(ran.status, 0, "{command} on {text}: {}", ran.err);
    ran.out
}

macro_rules! cases {
    ($($name:ident: $command:literal, $before:literal => $after:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(same($command, $before), $after);
        }
    )*};
}

cases! {
    comments_stay_when_rows_are_added: "rotate --right", "[\n  [0,1,0], // top\n  [1,1,1] // bottom\n]"
        => "[\n  [1,0], // top\n  [1,1], // bottom\n  [1,0]\n]";
    comments_stay_when_rows_go: "rotate --left", "[[1, 0], // a\n [1, /* b */ 1], // c\n [1, 0],]"
        => "[[0, 1, 0], // a\n [1, /* b */ 1, 1], // c\n ]";
    one_row_a_line_in_a_flat_list: "rotate --right", "{\"w\": 3, \"h\": 2, \"shape\": [\n 0,1,0,\n 1,1,1\n]}"
        => "{\"w\": 2, \"h\": 3, \"shape\": [\n 1,0,\n 1,1,\n 1,0\n]}";
    a_flat_row_stands_up: "rotate --right", r#"{"I": [1, 1, 1], "M": [1]}"# => r#"{"I": [[1], [1], [1]], "M": [1]}"#;
    spellings_of_values_stay: "rotate --right", "{grid: [[1.0, 0x0, 'a']]}" => "{grid: [[1.0], [0x0], ['a']]}";
    escapes_stay_escapes: "rotate --right", r#"{"rows": ["\u00e9x"]}"# => r#"{"rows": ["\u00e9", "x"]}"#;
    a_string_of_lines: "rotate --right", r#"{"T": ".x.\r\nxxx\r\n"}"# => r#"{"T": "x.\r\nxx\r\nx.\r\n"}"#;
    zeros_stay_filled: "rotate --right", r#"{"S": [".00","00"]}"# => r#"{"S": ["0.","00",".0"]}"#;
    y_up_pivot_follows_its_cell: "rotate --right --y-axis up", r#"{"rows": ["ab","c."], "origin_cell": [0,1]}"#
        => r#"{"rows": ["ca",".b"], "origin_cell": [1,1]}"#;
    holes_and_parts: "rotate --cw 180 --origin 0,0", r#"{"parts": [{"corners": [[0,0],[9,0],[0,9]], "holes": [[[1,1],[1,2],[2,1]]]}]}"#
        => r#"{"parts": [{"corners": [[0,0],[-9,0],[0,-9]], "holes": [[[-1,-1],[-1,-2],[-2,-1]]]}]}"#;
    a_nested_shape_key: "rotate --right --shape-key a.b", r#"[{"a": {"b": [[1,1,1]], "c": 1.0}}]"#
        => r#"[{"a": {"b": [[1],[1],[1]], "c": 1.0}}]"#;
    a_slant_keeps_the_keys_of_cells: "rotate --cw 45 --cover any", r#"{"origin": [0.5,0.5], "cells": [{"x":0,"y":0,"v":1,"w":2}]}"#
        => r#"{"origin": [0.5,0.5], "cells": [{"x":0,"y":-1,"v":1,"w":2},{"x":-1,"y":0,"v":1,"w":2},{"x":0,"y":0,"v":1,"w":2},{"x":1,"y":0,"v":1,"w":2},{"x":0,"y":1,"v":1,"w":2}]}"#;
    a_flip_keeps_the_direction_of_states: "rotate --flip", r#"{"rotations": [["x.","xx"],["xx","x."],["xx",".x"],[".x","xx"]]}"#
        => r#"{"rotations": [[".x","xx"],["x.","xx"],["xx","x."],["xx",".x"]]}"#;
    altitudes_follow_their_corners: "rotate --flip --origin 0,0", r#"{"type": "Polygon", "bbox": [0,0,1,4,2,3], "coordinates": [[[0,0,1],[4,0,2],[0,2,3],[0,0,1]]]}"#
        => r#"{"type": "Polygon", "bbox": [-4,0,1,0,2,3], "coordinates": [[[0,0,1],[0,2,3],[-4,0,2],[0,0,1]]]}"#;
    altitudes_stay_with_the_part_that_is_left: "rotate --cw 180 --origin 0,0 --grid 1 --snap corners",
        r#"{"type": "MultiPolygon", "coordinates": [[[[0,0,5],[0.1,0,5],[0,0.1,5],[0,0,5]]], [[[2,2,7],[8,2,8],[2,4,9],[2,2,7]]]]}"#
        => r#"{"type": "MultiPolygon", "coordinates": [[[[-2,-2,7],[-8,-2,8],[-2,-4,9],[-2,-2,7]]]]}"#;
    altitudes_move_on_a_traced_outline: "rotate --cw 180 --snap cells", r#"{"type": "Polygon", "coordinates": [[[0,0,5],[3,0,6],[3,1,7],[0,1,8],[0,0,5]]]}"#
        => r#"{"type": "Polygon", "coordinates": [[[0,0,7],[3,0,8],[3,1,5],[0,1,6],[0,0,7]]]}"#;
    altitudes_move_on_a_symmetric_outline: "rotate --flip --origin 0,0", r#"{"type": "Polygon", "coordinates": [[[0,3,1],[-2,0,2],[2,0,3],[0,3,1]]]}"#
        => r#"{"type": "Polygon", "coordinates": [[[0,3,1],[-2,0,3],[2,0,2],[0,3,1]]]}"#;
    points_turn_together_with_polygons: "rotate --right --together",
        r#"{"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [4,0]}, {"type": "Polygon", "coordinates": [[[0,0],[4,0],[0,2],[0,0]]]}]}"#
        => r#"{"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [1,-1]}, {"type": "Polygon", "coordinates": [[[1,3],[1,-1],[3,3],[1,3]]]}]}"#;
    points_follow_a_group_that_keeps_its_corner: "rotate --right --together",
        r#"{"type": "Feature", "geometry": {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [0,2]}, {"type": "Polygon", "coordinates": [[[0,0],[3,0],[0,2],[0,0]]]}]}}"#
        => r#"{"type": "Feature", "geometry": {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [2,3]}, {"type": "Polygon", "coordinates": [[[0,3],[0,0],[2,3],[0,3]]]}]}}"#;
    a_step_of_one_256th: "rotate --cw 60 --origin 0,0 --grid 0.00390625", r#"{"corners": [[0,0],[2,0],[0,2]]}"#
        => r#"{"corners": [[0,0],[1,1.73046875],[-1.73046875,1]]}"#;
    the_bbox_of_a_collection: "rotate --cw 180 --origin 0,0",
        r#"{"type": "GeometryCollection", "bbox": [0,0,9,9], "geometries": [{"type": "Point", "coordinates": [9,9]}, {"type": "Polygon", "coordinates": [[[0,0],[4,0],[0,2],[0,0]]]}]}"#
        => r#"{"type": "GeometryCollection", "bbox": [-9,-9,0,0], "geometries": [{"type": "Point", "coordinates": [-9,-9]}, {"type": "Polygon", "coordinates": [[[0,0],[-4,0],[0,-2],[0,0]]]}]}"#;

    a_table_is_indented_like_its_shape: "orientations --distinct", "{\r\n\t'rows': [\r\n\t\t'xx' // bar\r\n\t], // shape\r\n\t'hp': 1\r\n}"
        => "{\r\n\t'rows': [\r\n\t\t'xx' // bar\r\n\t], // shape\r\n\t'rotations': [\r\n\t\t[\r\n\t\t\t'xx'\r\n\t\t],\r\n\t\t[\r\n\t\t\t'x',\r\n\t\t\t'x'\r\n\t\t]\r\n\t],\r\n\t'hp': 1\r\n}";
    a_bare_shape_on_its_own_line: "orientations --distinct", "{\n  \"I\": [[1,1,1]]\n}" => "{\n  \"I\": [\n    [[1,1,1]],\n    [[1],[1],[1]]\n  ]\n}";
    anchors_make_entries_objects: "orientations --every 180", r#"{"rows": ["xx"], "anchors": {"a": [0,0]}}"#
        => r#"{"rows": ["xx"], "rotations": [{"rows": ["xx"], "anchors": {"a": [0,0]}}, {"rows": ["xx"], "anchors": {"a": [2,1]}}], "anchors": {"a": [0,0]}}"#;
    two_states_stay_two: "orientations --mend", r#"{"states": {"0": ["xxx"], "R": ["x","x"]}}"# => r#"{"states": {"0": ["xxx"], "R": ["x","x","x"]}}"#;
    a_table_of_cells_keeps_its_pivot: "orientations --mend", r#"{"rotations": [{"cells": [[1,1],[2,1]]}, {"cells": [[1,1],[1,2]]}, {"cells": [[1,1],[0,1]]}, {"cells": [[7,7]]}]}"#
        => r#"{"rotations": [{"cells": [[1,1],[2,1]]}, {"cells": [[1,1],[1,2]]}, {"cells": [[1,1],[0,1]]}, {"cells": [[1,1],[1,0]]}]}"#;
}

fn reader_of(fixture: &Fixture) -> Reader {
    fixture.flags.chunks(2).fold(Reader::new(), |reader, flag| {
        match (flag[0].as_str(), flag[1].as_str()) {
            ("--shape-key", path) => reader.with_shape_key(path),
            ("--grid", step) => reader.with_grid_step(step.parse().unwrap()),
            ("--empty", symbol) => reader.with_empty(symbol),
            ("--read-as", "cells") => reader.with_read_as(Form::Cells),
            ("--read-as", "corners") => reader.with_read_as(Form::Corners),
            ("--lists", "states") => reader.with_lists(Lists::States),
            ("--lists", "pieces") => reader.with_lists(Lists::Pieces),
            other => panic!("no option for {other:?}"),
        }
    })
}

fn documents() -> impl Iterator<Item = (String, Document)> {
    let layouts = Fixture::all().into_iter().filter(|each| each.path.extension().unwrap() != "tmj");
    layouts.map(|each| {
        let document = reader_of(&each).open(&std::fs::read(&each.path).unwrap()[..]).unwrap();
        (each.path.display().to_string(), document)
    })
}

#[test]
fn every_layout_comes_back_turned() {
    for (name, original) in documents() {
        let mut document = original.clone();
        document.change(Turn::default().with_snap(polyturn::Snap::None)).expect(&name);
        assert_eq!(document.as_bytes(), original.as_bytes(), "{name}");
        for quarters in 1..=4 {
            document.change(Turn::new(Angle::RIGHT).with_snap(polyturn::Snap::None)).expect(&name);
            let turn = Turn::new(Angle::cw(90 * quarters).unwrap()).with_snap(polyturn::Snap::None);
            fuzz_checks::assert_same_pieces(
                document.set(),
                &original.set().turn(turn).unwrap(),
                document.text(),
            );
        }
        // A flat row comes back as a matrix of one row.
        let note = original.set().note().unwrap_or_default();
        if !note.contains("as one row") {
            assert_eq!(document.set().to_json(), original.set().to_json(), "{name}");
        }
    }
}

#[test]
fn every_table_that_is_written_passes_the_audit_and_is_written_again_alike() {
    for (name, mut document) in documents().filter(|each| !each.0.contains("geojson")) {
        let which = Orientations::new().with_turn(Turn::default().with_snap(polyturn::Snap::None));
        let count = document.set().pieces().len();
        if name.contains("groups-by-flag") || name.contains("piece-named-like-a-key") {
            // With a list of states in place of each shape, these would be read as other pieces.
            assert_eq!(code(&document.change(which).unwrap_err()), "guessed");
            assert_eq!(document.text(), read(&name));
            continue;
        } else if let Err(error) = document.change(which) {
            assert!(
                error.message().contains("do not fit") && name.contains("states"),
                "{name}: {error}"
            );
            continue;
        }
        let once = document.text().to_owned();
        if document.set().pieces().len() == count {
            assert_eq!(codes(&document.change(which).expect(&name)), [""; 0], "{name}: {once}");
            assert_eq!(document.text(), once, "{name}");
        } else {
            assert!(name.contains("single-matrix"), "{name}: {once}");
        }
    }
}

#[test]
fn any_piece_can_replace_or_join_those_of_every_layout() {
    let yard =
        Shape::from_parts([[[[0, 0], [9, 0], [9, 9], [0, 9]], [[1, 1], [2, 1], [2, 2], [1, 2]]]])
            .unwrap();
    let yard = Piece::from_shape("yard", yard)
        .with_origin([1, 2])
        .unwrap()
        .with_anchor("gate", [9, 4])
        .unwrap();
    let hook =
        Piece::from_matrix("crook", [[1, 0], [1, 0], [1, 1]]).unwrap().with_property("cost", 3);
    for (name, original) in documents() {
        let count = original.set().pieces().len();
        for new in [&yard, &hook]
            .into_iter()
            .filter(|new| new.name() == "yard" || !name.contains("geojson"))
        {
            let (mut replaced, mut longer) = (original.clone(), original.clone());
            replaced
                .replace(0, new)
                .unwrap_or_else(|error| panic!("{name}, {}: {error}", new.name()));
            longer.push(new).unwrap_or_else(|error| panic!("{name}, {}: {error}", new.name()));
            for (document, index) in [(&replaced, 0), (&longer, count)] {
                let (own, text) = (&document.set().pieces()[index], document.text());
                assert!(own.is_same(new, UpTo::Translation).unwrap(), "{name}: {text}");
                let facts = |piece: &Piece| {
                    (piece.name().to_owned(), piece.origin(), piece.property("cost").cloned())
                };
                assert_eq!(facts(own), facts(new), "{name}: {text}");
            }
            longer.remove(count).unwrap_or_else(|error| panic!("{name}: {error}"));
            fuzz_checks::assert_same_pieces(longer.set(), original.set(), longer.text());
        }
    }
}

#[test]
fn an_edit_keeps_the_notation_and_a_failed_one_the_text() {
    let text = "{\n  \"a\": {\"blocks\": [[2,0],[0,0],[1,0]], \"hp\": 1.0}, // first\n  \"b\": {\"rotations\": [[\"xx\"], [\"x\",\"x\"]]}\n}";
    let mut document = Document::from_json(text).unwrap();
    assert!(document.rename(0, "b").is_err() && document.remove(2).is_err());
    assert_eq!(document.text(), text);
    let cells = polyturn::Cells::new([[0, 0], [2, 0], [0, 1]]).unwrap();
    let hp = document.set().pieces()[0].property("hp").unwrap().clone();
    document.replace(0, &Piece::from_cells("a", cells).with_property("hp", hp)).unwrap();
    document.replace(1, &Piece::from_rows("b", ["xxx"]).unwrap()).unwrap();
    assert_eq!(
        document.text(),
        text.replace("[1,0]]", "[0,1]]").replace("xx", "xxx").replace("\"x\"]", "\"x\",\"x\"]")
    );
    document.replace(1, &Piece::from_rows("b", ["x.", "xx"]).unwrap()).unwrap();
    assert!(
        document.text().contains(r#"[["x.","xx"], ["xx","x."], ["xx",".x"], [".x","xx"]]"#),
        "{}",
        document.text()
    );
}

#[test]
fn a_reshaped_piece_states_the_origin_that_is_no_longer_its_default() {
    let mut document = Document::from_json(r#"{"a": {"cells": [[0,0]]}}"#).unwrap();
    let longer = Piece::from_cells("a", polyturn::Cells::new([[0, 0], [1, 0], [2, 0]]).unwrap());
    document.replace(0, &longer.with_origin([0.5, 0.5]).unwrap()).unwrap();
    assert_eq!(document.set().pieces()[0].origin(), [0.5, 0.5].into());
}

#[test]
fn a_result_that_will_need_a_flag_says_which() {
    let line = "[[0,0,1],[1,1,1]]\n";
    for (text, flag) in [
        ("{\"L\": [[1,0,0],[0,1,1],[0,0,0]], \"M\": [[1,1,1]]}", None),
        ("{\"L\": [[0,1,1],[1,0,1]]}", Some("--read-as matrix")),
        (&line.repeat(2).replace("0,0,1],[1,1", "0,1,1],[1,0"), Some("--read-as matrix")),
    ] {
        let ran = run("rotate --right --to same", text);
        assert_eq!(
            ran.err.contains("reading it will need").then(|| ran.err.contains("--read-as matrix")),
            flag.map(|_| true),
            "{}",
            ran.err
        );
        assert_eq!(run("rotate --right", &ran.out).status, i32::from(flag.is_some()));
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_changed_whole_stays_as_it_was() {
    let many = r#"{"corners": [[0,0],[4,0],[0,2]]}"#.to_owned() + "\n";
    let cases = [
        (
            many.repeat(9000) + r#"{"corners": [[0,0],[0.2,0],[0,0.2]]}"#,
            "polyturn rotate f --right -i --grid 1 --snap corners",
            "cannot hold",
        ),
        (
            many.repeat(9000) + "{\"corners\": 3}",
            "polyturn orientations f -i -j 3",
            "expected a shape",
        ),
        (
            many.repeat(9000),
            "trap '' XFSZ; ulimit -f 100; polyturn rotate f --right -i",
            "cannot write",
        ),
        (
            r#"{"a": [[1,1,1]], "b": ["red", "blue"], "c": [[9,99,1]]}"#.into(),
            "polyturn rotate f --right -i -q",
            "--skip",
        ),
        (
            r#"{"rotations": [["x.","xx"],["xx","x."]]}"#.into(),
            "polyturn orientations f -i --flip",
            "do not fit",
        ),
    ];
    for (text, script, said) in cases {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("f"), &text).unwrap();
        let ran = shell(folder.path(), script);
        assert!(ran.status == 1 && ran.err.contains(said), "{script}: {}", ran.err);
        assert_eq!((read(folder.path().join("f")), files(folder.path(), "").len()), (text, 1));
    }
}

#[test]
fn a_large_file_comes_back_alike_on_any_number_of_threads() {
    let file = |rows: &str| {
        let members: Vec<String> =
            (0..20_000).map(|index| format!(" \"p{index}\": {rows} /* {index} */")).collect();
        format!("\u{feff}{{\"title\": 1.0,\r\n{},\r\n \"end\": true}}", members.join(",\r\n"))
    };
    for jobs in [1, 3] {
        assert!(
            same(&format!("rotate --right -j {jobs}"), &file("[[1,1,1]]")) == file("[[1],[1],[1]]")
        );
    }
}

#[test]
fn check_takes_every_table_that_is_added_also_after_a_flip() {
    let text = r#"{"L": {"rows": ["x.","x.","xx"]}, "S": {"rows": [".xx","xx."]}}"#;
    for flags in ["--flip", "--flip --distinct", "--every 180 --flip", "--every 45"] {
        let table = same(&format!("orientations {flags}"), text);
        assert_eq!(run("check --strict", &table).status, 0, "{flags}: {table}");
        if flags != "--every 45" {
            let flipped = same("rotate --flip", &table);
            assert_eq!(run("check --strict", &flipped).status, 0, "{flags}: {flipped}");
        }
    }
}

#[test]
fn a_corner_that_would_need_a_made_up_altitude_is_refused() {
    let ramp = r#"{"type": "Polygon", "coordinates": [[[0,0,1],[6,0,2],[0,6,3],[0,0,1]]]}"#;
    let ran = run("rotate --right --snap cells --to same", ramp);
    assert!(ran.status == 1 && ran.err.contains("altitudes"), "{}", ran.err);
}

#[test]
fn each_digit_of_a_step_past_five_lowers_the_reach() {
    // 10⁶ steps of 0.12345678 are 123456.78.
    let status =
        |flag, json: &str| run(&format!("rotate --flip --origin 0,0 {flag} 0.12345678"), json);
    assert_eq!(status("--grid", r#"{"corners": [[0,0],[123456.78,0],[0,9]]}"#).status, 0);
    for ran in [
        status("--grid", r#"{"corners": [[0,0],[123456.79,0],[0,9]]}"#),
        status("--cell-size", r#"{"cells": [[1000001,0]]}"#),
    ] {
        assert!(ran.status == 1 && ran.err.contains("10^6 grid steps"), "{}", ran.err);
    }
}
