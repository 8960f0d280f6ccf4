//! Pictures.

use polyturn::{Angle, Cover, Orientations, Piece, PieceSet, Sheet, Snap, Turn, YAxis};
use unicode_width::UnicodeWidthStr;

use crate::support::*;

fn sheet_of(set: &PieceSet) -> Sheet {
    let mut sheet = Sheet::new();
    set.pieces().iter().for_each(|piece| drop(sheet.add(piece, Orientations::new()).unwrap()));
    sheet
}

#[test]
fn each_set_looks_as_it_did_at_right_angles_and_at_30_and_45() {
    for name in [
        "tetrominoes",
        "tetrominoes-4x4",
        "pentominoes",
        "polyominoes",
        "tangram",
        "inventory",
        "buildings",
    ] {
        let (set, mut sheet) = (load(&read(format!("data/{name}.json"))), Sheet::new());
        let piece = &set.pieces()[if name == "polyominoes" { 3 } else { 1 }];
        sheet.add(piece, Orientations::new()).unwrap();
        for degrees in [30, 45] {
            // Which cells `Cover::Keep` picks may improve, so these name the rules that cannot.
            let turn = Turn::new(Angle::cw(degrees).unwrap());
            sheet.add_turn(piece, turn.with_snap(Snap::Corners).with_cover(Cover::Center)).unwrap();
        }
        insta::assert_snapshot!(format!("{name}-text"), sheet.to_text(100));
        insta::assert_snapshot!(format!("{name}-svg"), sheet.to_svg());
    }
}

#[test]
fn the_manual_shows_what_the_tool_draws() {
    let command = "show data/buildings.json --every 30 --piece cloister --svg";
    assert!(read("docs/buildings.svg") == run(command, "").out, "run `polyturn {command}`");
    assert!(
        read("docs/tetrominoes.svg") == sheet_of(&PieceSet::tetrominoes()).to_svg(),
        "run `polyturn show data/tetrominoes.json -o docs/tetrominoes.svg`"
    );
}

#[test]
fn the_origin_is_marked_on_a_corner_or_a_centre() {
    let first_rows = |origin: [f64; 2]| {
        let mut sheet = Sheet::new();
        sheet
            .add_turn(
                &Piece::from_rows("dot", ["#"]).unwrap().with_origin(origin).unwrap(),
                Angle::ZERO,
            )
            .unwrap();
        sheet.to_text(80).lines().skip(1).take(3).collect::<Vec<_>>().join("/")
    };
    assert_eq!(first_rows([0.5, 0.5]), "┌───┐/│░●░│/└───┘");
    assert_eq!(first_rows([1.0, 0.0]), "┌───●/│░░░│/└───┘");
}

#[test]
fn the_same_picture_is_drawn_under_both_axes() {
    let [down, up] = [YAxis::Down, YAxis::Up].map(|axis| {
        let sheet = sheet_of(&PieceSet::from_iter([Piece::from_rows("J", ["#..", "###", "..."])
            .unwrap()
            .with_y_axis(axis)]));
        let dots: std::collections::BTreeSet<String> = sheet
            .to_svg()
            .split('<')
            .filter(|tag| tag.starts_with("circle"))
            .map(|tag| tag.trim().to_owned())
            .collect();
        (sheet.to_text(80).replace(", y up", ""), dots)
    });
    assert_eq!(down, up);
}

#[test]
fn the_true_outline_is_dashed_only_where_snapping_moved_it() {
    let dashes = |flags: &str| {
        run(&format!("show data/tetrominoes.json --svg --piece L {flags}"), "")
            .out
            .contains("dasharray")
    };
    assert_eq!(
        ["--cw 90", "--cw 30 --snap none", "--cw 30", "--cw 90 --origin 1.5,1"].map(dashes),
        [false, false, true, true]
    );
}

#[test]
fn text_fits_its_width() {
    for (width, name) in
        [20, 37, 80].into_iter().flat_map(|width| [(width, "buildings"), (width, "rooms")])
    {
        let text = sheet_of(&load(&read(format!("data/{name}.json")))).to_text(width);
        assert!(text.lines().all(|line| line.width() <= width), "{text}");
    }
}

#[test]
fn a_users_text_stays_text() {
    let hostile = r#""</text><script>&\"\u001b[2J\u009b\u202e\uffff""#;
    let json = format!(
        r#"{{"name": {hostile}, "color": {hostile}, "anchors": {{{hostile}: [0,0]}}, "origin": [0.5,0], "cells": [[0,0,{hostile}]]}}"#
    );
    let svg = sheet_of(&load(&json)).to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    assert!(
        document
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.starts_with("</text><script>&\"")))
    );
    let broken = json.replace("[[0,0,", "[[0.5,0,").replace("\\u009b", "\u{9b}");
    for (command, input) in [
        ("show", &json),
        ("check", &json),
        ("rotate --cw 90", &json),
        ("check", &broken),
        ("show --piece x", &json),
    ] {
        let ran = run(command, input);
        assert!(
            !(ran.out + &ran.err).contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !ran.err.is_empty(),
            "{command}"
        );
    }
}

#[test]
fn huge_input_gives_a_bounded_picture_and_says_so() {
    let many: PieceSet =
        std::iter::repeat_n(Piece::from_rows("dot", ["#"]).unwrap(), 1000).collect();
    assert_eq!(sheet_of(&many).note().unwrap(), "936 more pieces left out");
    let rows = (0..100).map(|y| [&"#.".repeat(50), &".#".repeat(50)][y % 2].clone());
    let detailed = sheet_of(&PieceSet::from_iter([Piece::from_rows("checks", rows).unwrap()]));
    assert!(detailed.note().unwrap().contains("fine detail"));
    let wide = sheet_of(&load(r#"{"cells": [[0,0],[999999999,5]]}"#));
    assert!(wide.to_svg().len() < 10_000 && wide.to_text(80).lines().count() < 100);
}

/// The piece in `json`, as it is and after a turn of `degrees`.
fn turned(json: &str, degrees: i32) -> Sheet {
    let mut sheet = Sheet::new();
    sheet.add_turn(&load(json).pieces()[0], Angle::cw(degrees).unwrap()).unwrap();
    sheet
}

/// The words of an SVG picture, in order.
fn words_of(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

#[test]
fn every_cell_of_a_house_shows_its_symbol_at_any_angle() {
    let wall = "#".repeat(12);
    let rows = [vec![&*wall], vec!["#ffffffffff#"; 6], vec!["#####DD#####"]].concat();
    let json = serde_json::json!({"name": "", "rows": rows}).to_string();
    let text = turned(&json, 0).to_text(80).replace([' ', '●'], "");
    assert_eq!(text.lines().skip(1).take(8).collect::<Vec<_>>(), rows);

    for degrees in [90, 30] {
        let (rows, sheet) =
            (run(&format!("rotate --cw {degrees}"), &json).out, turned(&json, degrees));
        for (symbol, before) in [("#", 34), ("D", 2)] {
            let after = rows.matches(symbol).count();
            let in_svg = words_of(&sheet.to_svg()).iter().filter(|words| *words == symbol).count();
            // The legend has one more.
            assert_eq!(
                [sheet.to_text(80).matches(symbol).count(), in_svg],
                [before + after + 1; 2]
            );
        }
    }
}

#[test]
fn a_longer_value_gets_a_letter_of_its_own_and_a_legend() {
    let sheet = turned(r#"{"matrix": [["wall", "window", "w", 12]]}"#, 0);
    let text = sheet.to_text(80);
    assert!(text.contains("│░W░░░i░░░w░░░a░│"), "{text}");
    assert!(text.contains("values   W wall   i window   a 12   w\n"), "{text}");
    assert!(words_of(&sheet.to_svg()).join(" ").contains("W wall i window a 12 w"));
}

#[test]
fn a_mark_does_not_hide_the_value_under_it() {
    let sheet = turned(r#"{"rows": [">"], "anchors": {"feed": [0.5, 0.5]}}"#, 0);
    assert!(sheet.to_text(80).contains("│●>◆│"));
    let svg = sheet.to_svg();
    let picture = &svg[..svg.rfind("</g>").unwrap()];
    assert!(
        picture.contains(">&gt;<") && !picture.contains("r=\"4\"") && !picture.contains("l5,5")
    );
}

#[test]
fn wide_symbols_keep_the_columns_in_line() {
    let text = turned(r#"{"rows": ["🌲a", "b🌲"]}"#, 0).to_text(80);
    assert_eq!(text.matches('🌲').count(), 3);
    assert!(text.lines().skip(1).take(5).all(|line| line.width() == 9), "{text}");
}

#[test]
fn values_that_are_not_drawn_are_said_to_be_left_out() {
    let field = |side: usize| {
        turned(&serde_json::json!({"rows": vec!["ab".repeat(side / 2); side]}).to_string(), 0)
    };
    assert!(field(60).to_text(80).contains("too large to show its values"));
    assert_eq!(field(60).to_text(130).matches("a b").count(), 30 * 60);
    assert_eq!(field(70).note().unwrap(), "1 piece with fine detail left out");
}

#[test]
fn a_carried_point_shows_where_it_faces() {
    let room = r#"{"version": 2, "turning": {"carry": ["door"], "facing": {"dir": "compass"}}, "rows": ["xx"], "door": {"x": 1, "y": 0, "dir": "E"}}"#;
    let text = turned(room, 90).to_text(80);
    assert!(text.contains('⇒') && text.contains('⇓'), "{text}");
}

const BEDROOM: &str = r#"{"matrix": [[1,1,1],[1,1,1]], "origin": [0, 0],
    "doors": [{"x": 0, "y": 1}], "furniture": [{"x": 1, "y": 0, "w": 2, "h": 1, "facing": "south"}]}"#;

/// The first `count` rows of the picture of `json`.
fn rows_of(json: &str, count: usize) -> Vec<String> {
    turned(json, 0).to_text(80).lines().skip(1).take(count).map(str::to_owned).collect()
}

#[test]
fn furniture_is_framed_with_its_facing_in_the_middle() {
    assert_eq!(
        rows_of(BEDROOM, 5),
        ["●───╔═══════╗", "│░░░║░░░⇓░░░║", "│░░░╚═══════╝", "│░□░░░░░░░░░│", "└───────────┘"]
    );
    let text = turned(BEDROOM, 90).to_text(100);
    assert!(text.contains('⇐') && text.contains("□ doors   ╔═╗ furniture"), "{text}");
}

#[test]
fn on_a_map_an_area_stands_in_brackets() {
    let json = r#"{"rows": ["abcdefghij", "klmnopqrst", "abcdefghij"], "origin": [0, 0],
        "furniture": [{"x": 1, "y": 1, "w": 2, "h": 2}, {"x": 3, "y": 2, "w": 1, "h": 1}]}"#;
    assert_eq!(
        rows_of(json, 3),
        ["●a b c d e f g h i j", " k[l m]n o p q r s t", " a[b c║d]e f g h i j"]
    );
    assert!(turned(json, 0).to_text(80).contains("[ ] furniture"));
}

/// The corners of the red paths in the first panel, in squares of the grid from its corner.
fn red_paths(json: &str) -> Vec<Vec<[f64; 2]>> {
    let svg = turned(json, 0).to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let panel = document.descendants().find(|node| node.has_tag_name("g")).unwrap();
    let pair = |text: &str| {
        <[&str; 2]>::from(text.split_once(',').unwrap()).map(|own| own.parse::<f64>().unwrap())
    };
    let grid = panel.children().find_map(|node| node.attribute("d")).unwrap();
    let [first, second] =
        [1, 2].map(|line| pair(grid.split(['M', 'v']).nth(2 * line - 1).unwrap()));
    let in_squares =
        |at: [f64; 2]| [0, 1].map(|axis| (at[axis] - first[axis]) / (second[0] - first[0]));
    let red = panel.children().filter(|node| {
        ["fill", "stroke"].iter().all(|&key| node.attribute(key) == Some("#d6336c"))
    });
    red.map(|node| {
        node.attribute("d")
            .unwrap()
            .trim_matches(['M', 'Z'])
            .split(' ')
            .map(pair)
            .map(in_squares)
            .collect()
    })
    .collect()
}

#[test]
fn an_area_is_drawn_whole_with_a_head_on_the_side_that_it_faces() {
    let [area, head] = red_paths(BEDROOM).try_into().unwrap();
    assert_eq!(area, [[1.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0]]);
    assert!(head[0][1] == 1.0 && head[1][0] == 2.0 && head[1][1] > 1.0, "{head:?}");
}

#[test]
fn a_further_ring_is_drawn_even_outside_the_outline() {
    let json = r#"{"corners": [[0,0],[4,0],[4,2],[0,2]], "hitbox": [[1,1],[6,1],[1,3]]}"#;
    assert_eq!(red_paths(json), [[[1.0, 1.0], [6.0, 1.0], [1.0, 3.0]]]);
    let rows = rows_of(json, 7);
    assert!(rows[2].chars().count() == 6 * 4 + 1 && rows[4].contains('•'), "{rows:#?}");
}

#[test]
fn what_lies_too_far_to_draw_is_said_to_be_left_out() {
    let json =
        r#"{"version": 2, "turning": {"carry": ["door"]}, "rows": ["xx"], "door": [900, 0]}"#;
    assert_eq!(turned(json, 0).note().unwrap(), "1 piece with fine detail left out");
}
