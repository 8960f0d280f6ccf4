//! A piece that is typed like the first of its file takes a fast path, which must change nothing.

use polyturn::{Job, Options, Reader};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// Each `N` is a number, each `D` a digit and each `V` a value.
const PIECES: [&str; 11] = [
    r#"{"name":V,"origin":[N,N],"corners":[[N,N],[9,N],[N,9]]}"#,
    r#"{"points": [{"x":N,"y":N}, {"x":9,"y":N}, {"x":9,"y":9}, {"x":N,"y":9}], "pivot": {"x":N,"y":N}, "mass": V}"#,
    r#"{"id":V,"name":V,"cells":[[N,N],[N,7]],"type":V}"#,
    r#"{"blocks":[[D,D],[D,7]],"center":[N,N]}"#,
    r#"{"y_axis":"up","matrix":[[D,D,D],[D,D,D],[D,D,D]],"w":D,"h":3}"#,
    r#"{"grid":[[D,N,D]],"origin":[N,N],"nane":V,"dir":V}"#,
    r#"{"shape":[[D,D,D],[D,D]],"empty":1}"#,
    r#"[[D,D,D], [D,D,D], [D,N,D]]"#,
    r#"[[N,N],[9,N],[N,9],[0,0]]"#,
    r#"[{"x":N,"y":N},{"x":N,"y":7}]"#,
    r#"{"corners":[[0,0],[N,0],[4,N],[N,4],[0,0]],"width":4,"height":4}"#,
];
const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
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
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_fast_path_equals_the_general_reader(
        kind in 0..PIECES.len(), container in 0..3, picks in proptest::collection::vec(0..48_usize, 100), degrees in 0..6, flip: bool,
    ) {
        let mut picks = picks.into_iter().cycle();
        let mut piece = |index: usize| -> String {
            let fill = |character| match (character, picks.next().unwrap()) {
                ('N', pick) => NUMBERS[if index == 0 { pick % 4 } else { pick % 16 }].to_owned(),
                ('D', pick) => (pick % 3).to_string(),
                ('V', pick) => VALUES[if index == 0 { pick % 4 } else { pick % 12 }].to_owned(),
                (other, _) => other.to_string(),
            };
            let key = if container == 1 { format!("\"p{index}\": ") } else { String::new() };
            key + &PIECES[kind].chars().map(fill).collect::<String>()
        };
        let pieces: Vec<String> = (0..4).map(&mut piece).collect();
        // The fast path takes no other spaces than JSON's own.
        let file = |space: &str| {
            let pieces: Vec<String> = pieces.iter().map(|own| format!("{}{space}{}", &own[..own.len() - 1], &own[own.len() - 1..])).collect();
            [format!("[{}]", pieces.join(",")), format!("{{{}}}", pieces.join(",\n")), pieces.join("\n")][container as usize].clone()
        };
        let degrees = [0, 90, 180, 270, 30, 90][degrees as usize];
        let job = rotate(json!({"cw": degrees, "flip": flip, "to": "same"}));
        prop_assert_eq!(outcome(&file(""), &job), outcome(&file("\u{a0}"), &job), "{}", file(""));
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
