//! Tables and turns over layouts, notations and typing styles, against a model of a quarter turn.

use polyturn::Options;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fuzz_round_trips::{ROUND_TRIPS, assert_round_trip, moved, tabled};
use crate::support::*;

/// Rows of 0 for a gap, and 1 or 2 for a tile.
type Picture = Vec<Vec<usize>>;

const NOTATIONS: usize = 12;

fn pictures() -> impl Strategy<Value = Picture> {
    let sizes = prop::sample::select(vec![(3, 1), (1, 3), (3, 2), (2, 3), (3, 3), (4, 3)]);
    let rows =
        |(width, height)| prop::collection::vec(prop::collection::vec(0..3usize, width), height);
    sizes.prop_flat_map(rows).prop_map(|mut rows| {
        // With these two, a list of cells has the box of the picture.
        rows[0][0] = 2;
        *rows.last_mut().unwrap().last_mut().unwrap() = 1;
        rows
    })
}

fn turned(rows: &Picture, quarters: usize) -> Picture {
    (0..quarters).fold(rows.clone(), |rows, _| {
        (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect()
    })
}

/// The key of the shape, and the piece after so many right turns.
fn written(rows: &Picture, notation: usize, quarters: usize) -> (&'static str, Value) {
    let picture = turned(rows, quarters);
    let matrix = |symbols: Value| -> Value {
        picture
            .iter()
            .map(|row| row.iter().map(|&own| symbols[own].clone()).collect::<Value>())
            .collect()
    };
    let text = |symbols: [char; 3]| -> Value {
        picture.iter().map(|row| row.iter().map(|&own| symbols[own]).collect::<String>()).collect()
    };
    let cells = |spell: fn(usize, usize, usize) -> Value| -> Value {
        let all = (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
        let cell = |(x, y): (usize, usize)| {
            let start = (x, y, rows[0].len(), rows.len());
            let end = (0..quarters)
                .fold(start, |(x, y, width, height), _| (height - 1 - y, x, height, width));
            spell(end.0, end.1, rows[y][x])
        };
        all.filter(|&(x, y)| rows[y][x] > 0).map(cell).collect()
    };
    let ring = |spell: fn(i64, i64) -> Value| -> Value {
        let corners = [(1, 1), (1 + rows[0].len() as i64, 1), (1, 2 + rows.len() as i64)];
        let turn = |corner| (0..quarters).fold(corner, |(x, y): (i64, i64), _| (-y, x));
        corners.into_iter().map(turn).map(|(x, y)| spell(x, y)).collect()
    };
    let (key, shape) = match notation {
        0 => ("matrix", matrix(json!([0, 1, 1]))),
        1 => ("matrix", matrix(json!([null, "wall", "door"]))),
        2 => ("matrix", matrix(json!(["..", "R1", "G2"]))),
        3 => ("matrix", matrix(json!([0, 1, {"kind": "door"}]))),
        4 => ("rows", text(['.', '#', '#'])),
        5 => ("rows", text(['.', 'a', 'b'])),
        6 => ("cells", cells(|x, y, _| json!([x, y]))),
        7 => ("cells", cells(|x, y, _| json!([x.to_string(), y.to_string()]))),
        8 => ("cells", cells(|x, y, own| json!([x, y, {"hp": own}]))),
        9 => ("blocks", cells(|x, y, own| json!({"x": x, "y": y, "hp": own, "tag": "t"}))),
        10 => ("corners", ring(|x, y| json!([x, y]))),
        _ => ("corners", ring(|x, y| json!([x.to_string(), y.to_string()]))),
    };
    let mut piece = match notation {
        5 => json!({"width": picture[0].len(), "height": picture.len()}),
        10.. => json!({"origin": [0, 0]}),
        _ => json!({}),
    };
    piece[key] = shape;
    (key, piece)
}

fn laid_out(piece: Value, layout: usize) -> Value {
    match layout {
        0 => piece,
        1 => json!([piece]),
        2 => json!({"pieces": [piece]}),
        _ => json!({"speed": 3, "shapes": {"one": piece}}),
    }
}

fn typed(file: &Value, style: usize) -> String {
    match style {
        0 => file.to_string(),
        1 => format!("{file:#}\n"),
        2 => format!("{file:#}").replace("  ", "\t").replace('\n', "\r\n"),
        _ => format!("// mine\n{}", file.to_string().replace('"', "'").replace(',', ", ")),
    }
}

fn untyped(text: &str) -> Value {
    parsed(&text.replace("// mine", "").replace('\'', "\""))
}

fn plain() -> Options {
    Options::from_json("{}").unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_table_is_read_back_and_turns_with_its_piece(
        rows in pictures(), notation in 0..NOTATIONS, layout in 0..4usize, style in 0..4usize, quarters in 1..4usize,
    ) {
        let with_table = |quarters: usize| {
            let (key, mut piece) = written(&rows, notation, quarters);
            let state = |more| written(&rows, notation, quarters + more).1[key].clone();
            piece["rotations"] = (0..4).map(state).collect();
            laid_out(piece, layout)
        };
        let text = typed(&laid_out(written(&rows, notation, 0).1, layout), style);
        let table = tabled(&plain(), &text, [false; 2]).expect(&text);
        prop_assert_eq!(untyped(&table), with_table(0));
        let result = moved(&plain(), &table, &[(90 * quarters as u32, false)]).expect(&table);
        prop_assert_eq!(untyped(&result), with_table(quarters));
    }

    #[test]
    fn every_round_trip_gives_the_bytes_back(
        rows in pictures(), notation in 0..NOTATIONS, layout in 0..4usize, style in 0..4usize,
        which in prop::option::weighted(0.8, any::<[bool; 2]>()), trip in 0..ROUND_TRIPS.len(),
    ) {
        let mut text = typed(&laid_out(written(&rows, notation, 0).1, layout), style);
        if let Some(which) = which {
            text = tabled(&plain(), &text, which).expect(&text);
        }
        prop_assert_eq!(moved(&plain(), &text, ROUND_TRIPS[trip]), Some(text));
    }
}

#[test]
fn mirror_images_keep_their_places_in_a_table() {
    for rows in [r####"["#..","###"]"####, r####"["###",".#."]"####, r#"["ab.",".cd"]"#] {
        let text = format!(r#"{{"rows":{rows}}}"#);
        let table = |text: &str| tabled(&plain(), text, [true, false]).unwrap();
        for step in [(90, false), (180, false), (0, true), (270, true)] {
            let turn = |text: &str| moved(&plain(), text, &[step]).unwrap();
            assert_eq!(turn(&table(&text)), table(&turn(&text)), "{step:?}");
        }
    }
}

#[test]
fn states_with_no_origin_turn_within_their_common_box() {
    let cases = [
        // A bar in the middle of a box of three.
        ("[[[0,1],[1,1],[2,1]],[[1,0],[1,1],[1,2]]]", "[[[1,0],[1,1],[1,2]],[[2,1],[1,1],[0,1]]]"),
        // Pushed into the top left corner, and into the bottom left.
        ("[[[0,0],[1,0]],[[0,0],[0,1]]]", "[[[0,0],[0,1]],[[1,0],[0,0]]]"),
        ("[[[0,1],[1,1]],[[0,0],[0,1]]]", "[[[0,0],[0,1]],[[1,1],[0,1]]]"),
    ];
    let file = |states: &str| {
        let states = parsed(states);
        json!({"cells": states[0], "rotations": states})
    };
    for (before, after) in cases {
        let text = file(before).to_string();
        assert_eq!(given_back("--right", &text), file(after));
        for trip in ROUND_TRIPS {
            assert_eq!(moved(&plain(), &text, trip).as_ref(), Some(&text));
        }
    }
}

#[test]
fn a_lone_bare_shape_gets_one_table() {
    for shape in ["[[0,1,0],[1,1,1],[0,0,0]]", r####"["#..","###"]"####] {
        for flip in [false, true] {
            let table = tabled(&plain(), shape, [flip, false]).unwrap();
            assert_eq!(load(&table).pieces().len(), 1, "{table}");
        }
    }
}

#[test]
fn a_true_table_of_two_states_stays() {
    let text = r#"{"rotations": [["x.","xx"],["xx","x."]]}"#;
    assert_eq!(tabled(&plain(), text, [false; 2]).unwrap(), text);
}

#[test]
fn the_table_of_a_thing_turns_and_is_audited() {
    let (floor, walls) = (
        vec![vec![1, 1, 0, 1], vec![1, 2, 1, 1], vec![0, 1, 1, 1]],
        vec![vec![2, 0, 0, 0], vec![0; 4], vec![0, 0, 0, 1]],
    );
    let layers =
        |quarters| json!({"floor": turned(&floor, quarters), "walls": turned(&walls, quarters)});
    let file = |quarters: usize, has_table: bool| {
        let mut room = layers(quarters);
        if has_table {
            room["rotations"] = (0..4).map(|more| layers(quarters + more)).collect();
        }
        json!({"rooms": [room]})
    };
    let ruled = |fields| {
        plain().with("rules", json!({"each": "rooms.*", "fields": fields}).to_string()).unwrap()
    };
    for options in
        [plain(), ruled(json!({"floor": "grid", "walls": "grid"})), ruled(json!({"*": "grid"}))]
    {
        let table = tabled(&options, &file(0, false).to_string(), [false; 2]).unwrap();
        assert_eq!(parsed(&table), file(0, true));
        assert_eq!(parsed(&moved(&options, &table, &[(90, false)]).unwrap()), file(1, true));

        let mut stale = file(0, true);
        stale["rooms"][0]["rotations"][2]["walls"] = json!(walls);
        let report = polyturn::Job::check(options).unwrap().run(&*stale.to_string()).unwrap();
        assert_eq!(codes(&report.warnings), ["not-a-turn"]);
    }
}

#[test]
fn every_stored_layout_passes_the_fuzzers_check() {
    for (index, fixture) in Fixture::all().iter().enumerate() {
        let Ok(text) = std::fs::read_to_string(&fixture.path) else { continue };
        for choice in [index, index + 6] {
            assert_round_trip(&plain(), &text, choice);
        }
    }
}
