//! A piece that is typed like the first of its file takes a fast path, which must change nothing.

use polyturn::{Job, Options, Reader};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// Each `N` is a number, each `D` a digit and each `V` a value.
const PIECES: [&str; 20] = [
    r#"{"name":V,"origin":[N,N],"corners":[[N,N],[9,N],[N,9]]}"#,
    r#"{"points": [{"x":N,"y":N}, {"x":9,"y":N}, {"x":9,"y":9}, {"x":N,"y":9}], "pivot": {"x":N,"y":N}, "mass": V}"#,
    r#"{"id":V,"name":V,"cells":[[N,N],[N,7]],"type":V}"#,
    r#"{"blocks":[[D,D],[D,7]],"center":[N,N]}"#,
    r#"{"y_axis":"up","matrix":[[D,D,D],[D,D,D],[D,D,D]],"w":D,"h":3}"#,
    r#"{"grid":[[D,N,D]],"origin":[N,N],"nane":V,"dir":V}"#,
    r#"{"shape":[[D,D,D],[D,D]],"empty":1}"#,
    r#"{"matrix":[[D,7,D],[D,D,N]],"empty":"1"}"#,
    r#"{"matrix":[[D,D,D,1]],"empty":-1}"#,
    r#"[[D,D,D], [D,D,D], [D,N,D]]"#,
    r#"[[N,N],[9,N],[N,9],[0,0]]"#,
    r#"[{"x":N,"y":N},{"x":N,"y":7}]"#,
    r#"{"corners":[[0,0],[N,0],[4,N],[N,4],[0,0]],"width":4,"height":4}"#,
    r#"{"corners":[[N,0],[9,N],[N,9],[D,0]]}"#,
    r#"{"type":"Feature","properties":{"name":V,"origin":[N,N],"mass":V},"geometry":{"type":"Polygon","coordinates":[[[0,0],[9,N],[N,9],[0,0]]]}}"#,
    r#"{"type":"Feature","id":V,"geometry":{"coordinates":[[[D,0], [9,N], [9,9], [N,9], [D,0]]],"type":"Polygon"},"properties":{"name":V}}"#,
    r#"{"type":"Feature","properties":null,"geometry":{"type":"Polygon","coordinates":[[[0,0],[N,0],[4,N],[N,4],[0,0]]]}}"#,
    r#"{"type":"Feature","properties":{"id":V,"NAME":V,"y_axis":"down"},"geometry":{"type":"Polygon","coordinates":[[[0,0],[9,N],[N,9],[0,0]]]}}"#,
    r#"{"name":V,"cells":[[N,N],[N,7],[5,D]]}"#,
    r#"{"cells":[{"x":D,"y":N},{"x":N,"y":7}],"origin":[N,N]}"#,
];
const NUMBERS: [&str; 24] = [
    "0",
    "1",
    "2",
    "3",
    "0",
    "1",
    "2",
    "-12",
    "1.5",
    "0",
    "1",
    "2",
    "4",
    "-1",
    "-0",
    "1.0",
    "0.25",
    "1e0",
    "\"2\"",
    "12",
    "1234567890123456",
    "999",
    "-1000",
    "1000000001",
];
const VALUES: [&str; 12] = [
    "\"a\"", "\"b c\"", "\"N\"", "3", "\"é\"", "\"\\n\"", "true", "null", "[1]", "1.50",
    "\"west\"", "7",
];

/// All that a caller can see of reading `text` and of giving it back.
fn outcome(text: &str, job: &Job) -> String {
    let mut seen = String::new();
    for batch in Reader::new().stream(text.as_bytes()).flatten() {
        for entry in batch.entries() {
            seen += &match entry {
                Ok(entry) => format!("{:?} {:?}\n", entry.piece(), entry.warnings()),
                Err(error) => format!("{error:#}\n"),
            };
        }
    }
    let plain = |note: String| note.replace("relaxed JSON; ", "");
    let is_only_relaxed =
        |note: &str| ["read relaxed JSON", "read --to same keeps this layout"].contains(&note);
    seen + &match job.run(text) {
        Ok(output) => {
            let notes = output.notes.into_iter().map(plain).filter(|note| !is_only_relaxed(note));
            format!(
                "{:?} {:?} {}",
                output.warnings,
                notes.collect::<Vec<_>>(),
                output.text.replace('\u{a0}', "")
            )
        }
        Err(error) => format!("{error:#}"),
    }
}

fn rotate(options: serde_json::Value) -> Job {
    Job::rotate(Options::from_json(&options.to_string()).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn the_fast_path_equals_the_general_reader(
        kind in 0..PIECES.len(), container in 0..4, lattice in 0..12_usize, to in 0..4_usize, option in 0..24_usize, picks in proptest::collection::vec(0..144_usize, 100), degrees in 0..6, flip: bool,
    ) {
        // The last three make pieces so large that covering them would take seconds.
        let numbers = NUMBERS.len() - if degrees == 4 || option == 5 { 3 } else { 0 };
        let mut picks = picks.into_iter().cycle();
        let mut piece = |index: usize| -> String {
            let fill = |character| match (character, picks.next().unwrap()) {
                ('N', pick) => NUMBERS[if index == 0 { pick % 4 } else { pick % numbers }].to_owned(),
                ('D', pick) => (pick % 3).to_string(),
                ('V', pick) => VALUES[if index == 0 { pick % 4 } else { pick % 12 }].to_owned(),
                (other, _) => other.to_string(),
            };
            let key = if container == 1 { format!("\"p{index}\": ") } else { String::new() };
            key + &PIECES[kind].chars().map(fill).collect::<String>()
        };
        let pieces: Vec<String> = (0..4).map(&mut piece).collect();
        // The fast path takes no other spaces than JSON's own.
        let collection = |pieces: &[String]| match PIECES[kind].contains("Feature") {
            true => format!(r#"{{"type":"FeatureCollection","bbox":[0,0,9,9],"features":[{}]}}"#, pieces.join(",")),
            false => format!(r#"{{"pieces":[{}]}}"#, pieces.join(",")),
        };
        let file = |space: &str| {
            let pieces: Vec<String> = pieces.iter().map(|own| format!("{}{space}{}", &own[..own.len() - 1], &own[own.len() - 1..])).collect();
            [format!("[{}]", pieces.join(",")), format!("{{{}}}", pieces.join(",\n")), pieces.join("\n"), collection(&pieces)][container as usize].clone()
        };
        let degrees = [0, 90, 180, 270, 30, 90][degrees as usize];
        let lattices = ["hex", "hex-odd-q", "hex-cube", "hex-doubled-width", "triangle"];
        let mut options = json!({"cw": degrees, "flip": flip, "to": (["same", "same", "jsonl", "json"][to])});
        if let Some(&lattice) = lattices.get(lattice).filter(|_| PIECES[kind].contains("cells")) {
            (options["lattice"], options["cw"]) = (lattice.into(), (degrees / 90 * 60).into());
        }
        let more = [("y-axis", "up"), ("origin", "0.5,1"), ("origin", if degrees == 30 { "9,0" } else { "1e9,0" }), ("grid", "0.001"), ("cell-size", "2"), ("snap", "cells"), ("snap", "none"), ("cover", "any"), ("empty", "2")];
        more.get(option).into_iter().for_each(|&(key, value)| options[key] = value.into());
        options["normalize"] = (option == more.len()).into();
        let job = rotate(options.clone());
        prop_assert_eq!(outcome(&file(""), &job), outcome(&file("\u{a0}"), &job), "{} {}", file(""), options);
    }
}

type Matrix = Vec<Vec<u8>>;

fn right(matrix: &Matrix) -> Matrix {
    (0..matrix[0].len()).map(|x| matrix.iter().rev().map(|row| row[x]).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn tables_of_digits_equal_those_of_the_general_reader(
        tables in proptest::collection::vec((proptest::collection::vec(0..5_u8, 16), 0..12_usize), 5),
        side in 1..5_usize, count in 1..6_usize, container in 0..3_usize, degrees in 0..5_usize, flip: bool, option in 0..10_usize, same: bool,
    ) {
        let table = |(digits, step): &(Vec<u8>, usize)| {
            let first: Matrix = digits.chunks(4).take(side).map(|row| row[..side].iter().map(|own| own.saturating_sub(2)).collect()).collect();
            // Most tables are true. Some skip a turn, and some are upside down instead.
            let next = |last: &Matrix| Some(match step {
                0 => last.iter().rev().cloned().collect(),
                1 => right(&right(last)),
                2..6 => right(&right(&right(last))),
                _ => right(last),
            });
            format!("{:?}", std::iter::successors(Some(first), next).take(count).collect::<Vec<_>>())
        };
        let file = |space: &str| {
            let all: Vec<String> = tables.iter().map(|own| table(own).replacen('[', &format!("[{space}"), 1)).collect();
            let named: Vec<String> = all.iter().zip(0..).map(|(own, index)| format!("\"p{index}\": {own}")).collect();
            [format!("[{}]", all.join(",")), format!("{{{}}}", named.join(",")), all.join("\n")][container].clone()
        };
        let mut options = json!({"cw": ([0, 90, 180, 270, 30][degrees]), "flip": flip, "to": if same { "same" } else { "jsonl" }});
        let more = [("y-axis", "up"), ("empty", "1"), ("lists", "states"), ("lists", "pieces"), ("origin", "1,1"), ("snap", "cells")];
        more.get(option).into_iter().for_each(|&(key, value)| options[key] = value.into());
        // An error shows its line, which has the space.
        let [fast, plain] = ["", "\u{a0}"].map(|space| {
            let seen = outcome(&file(space), &rotate(options.clone()));
            seen.lines().filter(|line| !line.contains(['|']) && !line.contains("-->")).collect::<String>()
        });
        prop_assert_eq!(fast, plain, "{} {}", file(""), options);
    }

    #[test]
    fn rows_of_bytes_turn_as_other_rows_do(
        rows in proptest::collection::vec("[#.a,]{5}", 1..6), width in 1..6_usize, quarters in 0..4, flip: bool, is_single_quoted: bool,
    ) {
        let rows: Vec<&str> = rows.iter().map(|row| &row[..width]).collect();
        let text = format!("{{\"rows\": {rows:?}}}").replace('"', if is_single_quoted { "'" } else { "\"" });
        let job = rotate(json!({"cw": 90 * quarters, "flip": flip, "to": "same"}));
        let turned = |text: String| job.run(text).map(|output| output.text.replace('é', "#")).ok();
        prop_assert_eq!(turned(text.clone()), turned(text.replace('#', "é")));
    }

    #[test]
    fn a_matrix_of_digits_is_written_as_one_of_longer_numbers_is(
        digits in proptest::collection::vec(0..3_u8, 20), width in 1..6_usize, degrees in 0..5_usize, flip: bool, is_up: bool, normalize: bool,
    ) {
        let rows: Vec<Vec<u8>> = digits.chunks(5).map(|row| row[..width].iter().map(|own| own * 4).collect()).collect();
        let text = format!("{{\"matrix\": {rows:?}}}");
        let y_axis = if is_up { "up" } else { "down" };
        let job = rotate(json!({"cw": ([0, 90, 180, 270, 30][degrees]), "flip": flip, "y-axis": y_axis, "normalize": normalize}));
        let turned = |text: String| job.run(text).map(|output| output.text.replace("88", "8")).ok();
        prop_assert_eq!(turned(text.clone()), turned(text.replace('8', "88")));
    }

    /// Detection keeps the first 32 paths of a file for each piece, and searches it again for any other.
    #[test]
    fn a_piece_has_the_same_paths_as_in_a_search_of_its_own(
        rooms in proptest::collection::vec(proptest::collection::vec(0..6_usize, 4), 1..5), flip: bool,
    ) {
        let members = [
            [r#""roof":["a...","....","..b."]"#, r#""roof":["┌...","....","..b."]"#, r#""roof":["a.",".b"]"#, r#""roof":3"#],
            [r#""doors":[{"x":1,"y":0,"facing":"north"}]"#, r#""doors":[{"x":3,"y":2}]"#, r#""doors":[]"#, r#""doors":[{"x":9,"y":9}]"#],
            [r#""width":4,"height":3"#, r#""size":[4,3]"#, r#""exit":[1,2]"#, r#""spawn":[7,7]"#],
            [r#""dir":"north""#, r#""dir":"none""#, r#""edges":["a","b","c","d"]"#, r#""sprite":{"x":0,"y":0}"#],
        ];
        let room = |picks: &Vec<usize>| {
            let own: String = members.iter().zip(picks).filter_map(|(all, &pick)| Some(format!(",{}", all.get(pick)?))).collect();
            format!(r#",{{"rows":["xxxx","x..x","xx.x"]{own}}}"#)
        };
        let [few, many] = [0, 32].map(|count| {
            let notes: String = (0..count).map(|index| format!(r#","note{index}":[true]"#)).collect();
            let text = format!("{{\"pieces\":[{{\"rows\":[\"x\"]{notes}}}\n{}]}}", rooms.iter().map(room).collect::<String>());
            let output = rotate(json!({"cw": 90, "flip": flip, "to": "same"})).run(text);
            output.map(|own| (own.text.replace(&notes, ""), own.notes)).map_err(|error| error.to_string())
        });
        prop_assert_eq!(few, many);
    }
}

#[test]
fn threads_find_the_same_pieces_and_the_same_first_fault() {
    let members: Vec<String> = (0..30_000)
        .map(|index| {
            format!(r#""p{index}":{{"cells":[[{index},0]],"note":{{"a":{{}},"b":"}},\"x"}}}}"#)
        })
        .collect();
    let whole = format!("{{{}}}", members.join(","));
    let read = |text: &str, threads: usize| {
        rotate(json!({"cw": 0, "jobs": threads}))
            .run(text)
            .map(|output| output.text)
            .map_err(|error| error.to_string())
    };
    let broken = whole.replace("[29000,0]", "[29000 0]").replace("[20000,0]", "[20000,,0]");
    for text in [whole.replace("[25000,0]", "[25000,0,]"), broken, whole.replace("p29999", "p7")] {
        assert!(read(&text, 1) == read(&text, 3));
    }
}

#[test]
fn a_value_that_only_a_later_piece_has_is_still_found() {
    // Under most keys, such as "in", only the value makes detection look.
    let cases = [
        ("dir", "\"none\"", "\"north\"", Some("\"east\"")),
        ("in", "\"none\"", "\"north\"", Some("\"east\"")),
        ("out", "0", "\"West\"", Some("\"North\"")),
        ("zone", "\"plain\"", "\"north\"", Some("\"north\"")),
        ("in", "0", "\"top and left\"", None),
        ("well", "0", "[1,0]", None),
    ];
    let shapes = [
        r#""matrix":[[1,1,1],[1,0,0]]"#,
        r#""cells":[[0,0],[1,0]]"#,
        r#""corners":[[0,0],[4,0],[0,2]]"#,
    ];
    let layouts = [("[", ",", "]", "same"), ("[", ",", "]", "json"), ("", "\n", "", "jsonl")];
    for (key, first, later, turned) in cases {
        for (shape, (open, joint, close, to)) in
            shapes.iter().flat_map(|shape| layouts.map(|own| (shape, own)))
        {
            let file = |space| {
                let piece = |value| format!(r#"{{"name":"p",{shape},"{key}":{value}{space}}}"#);
                let pieces = [first, first, first, first, first, later].map(piece);
                format!("{open}{}{close}", pieces.join(joint))
            };
            let job = rotate(json!({"cw": 90, "to": to}));
            assert_eq!(outcome(&file(""), &job), outcome(&file("\u{a0}"), &job), "{}", file(""));
            if let Some(turned) = turned {
                let text = job.run(file("")).unwrap().text.replace(' ', "");
                assert!(text.contains(&format!("\"{key}\":{turned}")), "{text}");
            }
        }
    }
}
