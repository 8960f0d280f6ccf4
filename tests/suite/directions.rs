//! Arrows, pipes, doors and sides turn with their piece.

use polyturn::{Angle, Directions, Piece, Turn, Turning, UpTo, Value};

use crate::support::*;

/// Each symbol of a family, and the ways that it points, as the keys of a number pad lie.
const FAMILIES: &[(&str, &str)] = &[
    ("arrows", "^8 >6 v2 <4"),
    ("arrows", "↑8 ↗9 →6 ↘3 ↓2 ↙1 ←4 ↖7"),
    ("arrows", "▲8 ▶6 ▼2 ◀4"),
    ("lines", r"|28 -46 /19 \37"),
    ("lines", "│28 ─46 └68 ┌26 ┐24 ┘48 ┴468 ├268 ┬246 ┤248"),
    ("lines", "┃28 ━46 ┗68 ┏26 ┓24 ┛48 ┻468 ┣268 ┳246 ┫248"),
    ("lines", "║28 ═46 ╚68 ╔26 ╗24 ╝48 ╩468 ╠268 ╦246 ╣248"),
    ("lines", "╰68 ╭26 ╮24 ╯48"),
    ("lines", "◥9 ◢3 ◣1 ◤7"),
    ("compass", "N8 NE9 E6 SE3 S2 SW1 W4 NW7"),
    ("compass", "n8 ne9 e6 se3 s2 sw1 w4 nw7"),
    ("compass", "North8 Northeast9 East6 Southeast3 South2 Southwest1 West4 Northwest7"),
    ("compass", "UP8 RIGHT6 DOWN2 LEFT4"),
];

fn symmetry(index: usize) -> Turn {
    Turn::new(Angle::cw(90 * index as i32).unwrap()).with_flip(index >= 4)
}

/// The keys of the number pad after the flip and the turns of `symmetry(index)`, in order.
fn moved(keys: &str, index: usize) -> String {
    let replace = |images: &str, key: char| images.as_bytes()[key as usize - '1' as usize] as char;
    let flipped = keys.chars().map(|key| if index >= 4 { replace("321654987", key) } else { key });
    let mut keys: Vec<char> =
        flipped.map(|key| (0..index % 4).fold(key, |key, _| replace("741852963", key))).collect();
    keys.sort_unstable();
    keys.into_iter().collect()
}

#[test]
fn every_built_in_symbol_points_where_it_should_and_composes_as_a_square_does() {
    for (name, family) in FAMILIES {
        let set = Directions::builtin(name).unwrap();
        let symbols: Vec<_> = family
            .split(' ')
            .map(|each| each.split_at(each.find(char::is_numeric).unwrap()))
            .collect();
        for (&(symbol, keys), first) in
            symbols.iter().flat_map(|each| (0..8).map(move |index| (each, index)))
        {
            let image = symbols.iter().find(|other| other.1 == moved(keys, first)).unwrap().0;
            assert_eq!(
                set.turn(symbol, symmetry(first)),
                Some(Value::from(image)),
                "{symbol} {first}"
            );
            for second in 0..8 {
                let quarters = if second >= 4 { second + 8 - first } else { second + first } % 4;
                let both = quarters + 4 * usize::from((first >= 4) != (second >= 4));
                assert_eq!(set.turn(image, symmetry(second)), set.turn(symbol, symmetry(both)));
            }
        }
    }
}

macro_rules! cases {
    ($($name:ident: $command:literal, $before:literal => $after:literal;)*) => {$(
        #[test]
        fn $name() {
            let ran = run(concat!($command, " --to same --strict"), $before);
            assert_eq!(ran.out, $after, "{}", ran.err);
        }
    )*};
}

cases! {
    a_dash_is_no_longer_empty: "rotate --right --directions lines", r#"{"rows": ["--", ".."]}"# => r#"{"rows": [".|", ".|"]}"#;
    zero_can_be_a_direction: "rotate --right --directions 0,1,2,3", r#"{"matrix": [[0, 3, null]]}"# => r#"{"matrix": [[1], [0], [null]]}"#;
    numerals_keep_their_type: "rotate --left --facing r=0,1,2,3", r#"[{"rows": ["x"], "r": "0"}, {"rows": ["x"], "r": 0}]"#
        => r#"[{"rows": ["x"], "r": "3"}, {"rows": ["x"], "r": 3}]"#;
    as_seen_with_y_up: "rotate --right --y-axis up --carry door --facing dir", r#"{"origin_cell": [0,0], "cells": [[0,0],[0,1]], "door": {"x":0,"y":1,"dir":"N"}}"#
        => r#"{"origin_cell": [0,0], "cells": [[0,0],[1,0]], "door": {"x":1,"y":0,"dir":"E"}}"#;
    a_slant_moves_a_carried_cell_with_its_centre: "rotate --cw 45 --carry tip --directions arrows", r#"{"origin_cell": [0,0], "cells": [[0,0,"→"]], "tip": [3,0]}"#
        => r#"{"origin_cell": [0,0], "cells": [[0,0,"↘"]], "tip": [2,2]}"#;
    carried_pairs_may_be_rows_and_columns: "rotate --right --row-col --carry gem", r#"{"rows": ["abc"], "gem": [0, 2]}"# => r#"{"rows": ["a", "b", "c"], "gem": [2, 0]}"#;
    a_dotted_path: "rotate --flip --carry a.b --facing a.b.d", r#"{"rows": ["xy"], "a": {"b": [{"x": 0, "y": 0, "d": "w"}], "c": [0, 0]}}"#
        => r#"{"rows": ["yx"], "a": {"b": [{"x": 1, "y": 0, "d": "e"}], "c": [0, 0]}}"#;
    sides_alone_are_a_piece: "rotate --flip --sides edges", r#"{"bend": {"edges": [1, 2, 3, 4]}}"# => r#"{"bend": {"edges": [1, 4, 3, 2]}}"#;
    a_lone_piece_names_its_own_sides: "orientations --mend", r#"{"version": 2, "turning": {"sides": ["e"]}, "e": [1,0,1,0], "rotations": [{"e": [1,0,1,0]}, {"e": [1,1,1,1]}]}"#
        => r#"{"version": 2, "turning": {"sides": ["e"]}, "e": [1,0,1,0], "rotations": [{"e": [1,0,1,0]}, {"e": [0,1,0,1]}]}"#;
    a_true_bare_table_stays_bare: "orientations --every 180 --facing dir", r#"{"rows": ["x"], "dir": "N", "rotations": [["x"], ["x"]]}"#
        => r#"{"rows": ["x"], "dir": "N", "rotations": [["x"], ["x"]]}"#;
    a_mended_bare_table_gains_the_keys: "orientations --every 180 --facing dir --mend", r#"{"rows": ["x"], "dir": "N", "rotations": [["x"], ["xx"]]}"#
        => r#"{"rows": ["x"], "dir": "N", "rotations": [{"rows": ["x"], "dir": "N"}, {"rows": ["x"], "dir": "S"}]}"#;
}

#[test]
fn bad_input_is_refused_or_warned_of() {
    let cases = [
        ("--directions a,b --directions b,c", r#"{"rows": ["a"]}"#, 2, "two sets"),
        ("--directions arows", r#"{"rows": ["a"]}"#, 2, "arrows, lines and compass"),
        ("--carry door", r#"{"rows": ["a"], "door": "red"}"#, 1, "<stdin>:1:25"),
        ("--sides e", r#"{"rows": ["a"], "e": [1, 2, 3]}"#, 1, "a list of 4 sides"),
        ("--carry dors", r#"{"rows": ["a"], "doors": []}"#, 1, "error[unknown-key]: \"dors\""),
        ("--carry exits", r#"{"rows": ["a"], "doors": []}"#, 0, "warning[unknown-key]: \"exits\""),
        ("--facing d", r#"{"rows": ["a"], "d": "aft"}"#, 0, "[unknown-direction]"),
        ("--facing d=a,b,c", r#"{"rows": ["a"], "d": "a"}"#, 0, "[direction-rounded]"),
        (
            "--jobs 1",
            r#"{"turning": {"carry": ["d"]}, "rows": ["a"], "d": [0, 0]}"#,
            1,
            "\"version\": 2",
        ),
        (
            "--jobs 1",
            r#"{"rows": ["┌"], "dir": "N", "doors": [[0, 0]]}"#,
            0,
            r#""dir", "doors", "lines" as turning with each piece"#,
        ),
        (
            "--jobs 1",
            r#"{"version": 2, "turning": {"directions": [{"values": [1, 2], "mirrored": [3]}]}, "rows": ["a"]}"#,
            1,
            "\"mirrored\" has 1 value",
        ),
    ];
    for (flags, input, status, said) in cases {
        let ran = run(&format!("rotate --right {flags}"), input);
        assert!(ran.status == status && ran.err.contains(said), "{flags} on {input}: {}", ran.err);
    }
}

#[test]
fn a_turning_key_of_the_users_own_stays_theirs() {
    let input = r#"{"rows": [">"], "turning": "slow"}"#;
    let plain = run("rotate --right --strict", input.replace('>', "v")).out;
    assert!(
        plain.starts_with("{\"version\": 1") && plain.contains(r#"["v"], "turning": "slow""#),
        "{plain}"
    );
    let turned = piece(&run("rotate --right --strict --directions arrows", input).out);
    assert_eq!(turned.property("properties").unwrap().as_json(), r#"{"turning":"slow"}"#);
}

#[test]
fn the_setting_survives_every_format() {
    let input = r#"{"corners": [[0,0],[2,0],[0,2]], "dir": "N"}"#;
    for (first, second) in
        [("json", "jsonl"), ("jsonl", "geojson"), ("geojson", "json"), ("jsonl", "json")]
    {
        let once = run(&format!("rotate --right --facing dir --to {first}"), input).out;
        let twice = run(&format!("rotate --right --strict --from {first} --to {second}"), &once);
        let thrice = load(&twice.out).turn(Angle::RIGHT).unwrap();
        assert_eq!(thrice.pieces()[0].property("dir"), Some(&"W".into()), "{once}{}", twice.out);
    }
}

#[test]
fn comparing_sees_turned_values() {
    let turning = Turning::new().with_directions(Directions::builtin("arrows").unwrap()).unwrap();
    let belt =
        |row| Piece::from_rows("belt", [row]).unwrap().with_turning(turning.clone()).unwrap();
    assert_eq!(belt(">").symmetry().unwrap().to_string(), "mirror");
    assert_eq!(belt("><").symmetry().unwrap().to_string(), "2-fold, mirror");
    assert!(belt(">").is_same(&belt("^"), UpTo::Turns).unwrap());
    assert!(!belt("><").is_same(&belt("<>"), UpTo::Flips).unwrap());

    let table = |last| format!(r#"{{"rotations": [[">x"], ["v","x"], ["x<"], ["x","{last}"]]}}"#);
    assert_eq!(run("check --strict --directions arrows", table("^")).status, 0);
    assert!(run("check --directions arrows", table("v")).err.contains("state 4 of 4"));
    assert_eq!(run("check --strict --directions none", table("v")).status, 0);
    assert!(run("check", table("v")).err.contains("error[guessed]"));
}
