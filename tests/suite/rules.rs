//! Rules: their reader and schema, their faults, and those that `polyturn rules` prints.

use polyturn::{Error, ErrorKind, Job, Options, Output, Rules};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::fuzz_rules;
use crate::support::*;

type Make = fn(Options) -> polyturn::Result<Job>;

/// `options` are merged.
fn job(make: Make, options: &[&Value], text: &str) -> Result<Output, Error> {
    let all = options.iter().flat_map(|own| own.as_object().unwrap().clone()).collect();
    make(Options::from_json(&Value::Object(all).to_string())?)?.run(text)
}

fn right(rules: &str, text: &str) -> Result<String, Error> {
    let options = json!({"rules": rules, "cw": 90, "to": "same"});
    job(Job::rotate, &[&options], text).map(|output| output.text)
}

/// The text that `error` points at.
fn blamed(error: &Error) -> &str {
    let place = error.location().unwrap_or_else(|| panic!("{error} has no place"));
    &place.excerpt()[place.highlight()]
}

/// Each `D` is a digit. With the flags that it takes.
const PIECES: [(&str, &str); 14] = [
    (r#"{"matrix": [[1,D,D],[D,D,1]]}"#, "{}"),
    (r#"{"shape": [[1,D,D],[D,1,D],[D,D,D]], "color": "red"}"#, "{}"),
    (r##"{"rows": ["#D.", ".##"]}"##, "{}"),
    (r#"{"cells": [[0,0],[1,0],[D,3]]}"#, "{}"),
    (r#"{"cells": [{"x":0,"y":0},{"x":D,"y":3}], "origin": [D,D]}"#, "{}"),
    (r#"{"cells": [[0,0],[1,0],[D,3]]}"#, r#"{"row_col": true}"#),
    (r#"{"corners": [[0,0],[4,D],[D,5]]}"#, "{}"),
    (r#"{"corners": [[0,0],[4.5,D],[D,5]], "origin": [D,1]}"#, r#"{"y_axis": "up"}"#),
    (r#"{"points": [{"x":0,"y":0},{"x":4,"y":D},{"x":D,"y":5}]}"#, "{}"),
    (r#"{"body": {"mask": [[1,D,D],[D,D,1],[D,1,D]]}}"#, r#"{"shape_key": "body.mask"}"#),
    (r#"{"mask": [[1,D,D],[D,D,1],[D,1,D]], "mass": D}"#, r#"{"shape_key": "mask"}"#),
    (r##"{"rows": ["#>D", "^##"]}"##, r#"{"directions": "arrows"}"#),
    (
        r##"{"rows": ["#D.", "o##"], "doors": [{"x":D,"y":1,"dir":"S"}]}"##,
        r#"{"carry": "doors", "facing": "dir"}"#,
    ),
    (r#"{"matrix": [[1,D,D],[D,1,D],[1,1,1]], "edges": [D,4,5,6]}"#, r#"{"sides": "edges"}"#),
];

fn filled(template: &str, digits: &mut impl Iterator<Item = u8>) -> String {
    let fill = |own| if own == 'D' { char::from(b'0' + digits.next().unwrap()) } else { own };
    template.chars().map(fill).collect()
}

/// `pieces` in one of five layouts, with the path of each.
fn laid_out(pieces: &[String], layout: usize) -> (String, &'static str) {
    let named: Vec<String> =
        pieces.iter().zip(1..).map(|(piece, number)| format!("\"p{number}\": {piece}")).collect();
    match layout {
        0 => (format!("[{}]", pieces.join(", ")), "*"),
        1 => (format!("{{\r\n\t{}\r\n}}", named.join(",\r\n\t")), "*"),
        2 => (
            format!("{{\"title\": \"a\", // mine\n\"pieces\": [{},]}}", pieces.join(",\n")),
            "pieces.*",
        ),
        3 => (pieces.join("\n"), "."),
        _ => (pieces[0].clone(), "."),
    }
}

/// What things may hold, whatever their rules say.
const VALUES: [&str; 26] = [
    "null",
    "0",
    "3",
    "-1.5",
    "1e300",
    "\"N\"",
    "\"2\"",
    "\"a\\nb\"",
    "[]",
    "{}",
    "[[]]",
    "[1,2]",
    "[0,0]",
    "[0.5,-2]",
    "[1,2,3,4]",
    "[0,0,0,0]",
    "[[0,1],[2,3]]",
    "[[1],[]]",
    "[[0,0],[3,0],[0,2]]",
    "[0,0,4,0,0,3]",
    "[\"#.\",\">\"]",
    "[\"..\"]",
    "{\"x\":1,\"y\":[2,3]}",
    "{\"N\":1,\"E\":[1,2]}",
    "{\"x\":1,\"y\":2,\"w\":2,\"h\":1}",
    "[[{\"x\":1,\"y\":0},null]]",
];
const PATHS: [&str; 12] =
    ["a", "b", "c", "a", "b", "a.*", "b.*.*", "a,b", "a.1,0", "c.x,y", "*", "."];
const ROLES: [&str; 12] = [
    "grid", "size", "cell", "area", "point", "rect", "polygon", "vector", "facing", "angle",
    "sides", "keep",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn printed_rules_give_the_same_bytes_as_none(
        (template, flags) in select(&PIECES[..]), layout in 0..5_usize, digits in prop::collection::vec(0..3_u8, 30),
        degrees in select(&[0, 90, 180, 270][..]), flip: bool,
    ) {
        let (mut digits, flags) = (digits.into_iter(), serde_json::from_str::<Value>(flags).unwrap());
        let text = laid_out(&[(); 3].map(|()| filled(template, &mut digits)), layout).0;
        let turn = json!({"cw": degrees, "flip": flip, "to": "same"});
        let plain = job(Job::rotate, &[&flags, &turn], &text).unwrap().text;
        let rules = job(Job::rules, &[&flags], &text).unwrap_or_else(|error| panic!("{error} in {text}")).text;
        let ruled = job(Job::rotate, &[&json!({"rules": rules}), &turn], &text).unwrap().text;
        prop_assert_eq!(ruled, plain, "{} {}", text, rules);
    }

    /// The fast path takes no other spaces than JSON's own.
    #[test]
    fn the_fast_path_equals_the_general_one_under_a_key_or_rules(
        (template, role) in select(&[
            ("[[D,D,D], [D,D,D], [D,D,D]]", "grid"), ("[[D,D,D],[D,D,D]]", "grid"), ("[[D]]", "grid"),
            ("[[0,0],[4,D],[D,5]]", "polygon"), ("[[0,0],[4.D,D],[D,5]]", "polygon"),
        ][..]),
        layout in 0..4_usize, digits in prop::collection::vec(0..3_u8, 70), by_rules: bool, is_up: bool,
        degrees in select(&[0, 90, 180, 270, 30][..]), flip: bool, to in select(&["same", "same", "jsonl"][..]),
    ) {
        let outcome = |space: &str| {
            let (mut digits, piece) = (digits.iter().copied(), format!(r#"{{"own": {template}, "mass": D{space}}}"#));
            let (text, each) = laid_out(&[(); 5].map(|()| filled(&piece, &mut digits)), layout);
            let how = match by_rules {
                true => json!({"rules": {"each": each, "fields": {"own": role}}}),
                false => json!({"shape_key": "own", "read_as": if role == "grid" { "matrix" } else { "corners" }}),
            };
            let turn = json!({"cw": degrees, "flip": flip, "to": to, "y_axis": if is_up { "up" } else { "down" }});
            let output = job(Job::rotate, &[&how, &turn], &text).map_err(|error| error.message().to_owned());
            output.map(|own| (own.text.replace('\u{a0}', ""), codes(&own.warnings)))
        };
        prop_assert_eq!(outcome(""), outcome("\u{a0}"));
    }
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn any_role_on_any_value_passes_the_fuzzers_check(
        fields in prop::collection::btree_map(select(&PATHS[..]), select(&ROLES[..]), 1..3),
        [a, b, c] in prop::array::uniform3(select(&VALUES[..])), padding in 0..128_usize,
        more in select(&["", "", "", r#""origin":"c","#, r#""cell_size":2,"#, r#""grid_step":0.5,"y_axis":"up","#][..]),
    ) {
        let (fields, padding) = (json!(fields), " ".repeat(padding));
        fuzz_rules::rules(format!("{{{more}\"fields\":{fields}}}\n{{\"a\":{a},\"b\":{b},\"c\":{c}}}{padding}").as_bytes());
    }
}

#[test]
fn the_schema_agrees_with_the_reader() {
    let schema: Value = serde_json::from_str(Rules::SCHEMA).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let mut disputed = Vec::new();
    let mut agree = |rules: Value| {
        let read = Rules::from_json(&rules.to_string());
        if validator.is_valid(&rules) != read.is_ok() {
            disputed.push(rules.to_string());
        }
        if let Ok(read) = read {
            assert!(
                validator.is_valid(&serde_json::from_str(&read.to_string()).unwrap()),
                "{read}"
            );
        }
    };
    let numbers =
        [json!(0), json!(-1), json!(0.5), json!(16), json!(400), json!(1e300), json!(true)];
    let sets = [
        json!("arrows"),
        json!("nothing"),
        json!(["a", "b", "c", "d"]),
        json!({"values": ["a", "b"], "start": 45}),
        json!({"value": ["a", "b"]}),
        json!(3),
    ];
    for role in ROLES.into_iter().chain(["door"]) {
        agree(json!({"fields": {"a": role}}));
        let mut with = |key: &str, value: &Value| {
            agree(json!({"fields": {"a": {"role": role, key: value}}}));
        };
        for key in ["square", "full", "start", "ccw", "ordered", "other"] {
            numbers.iter().chain([&json!("radians")]).for_each(|value| with(key, value));
        }
        for set in &sets {
            with("set", set);
            with("directions", &json!([set]));
        }
        with("directions", &sets[0]);
    }
    for key in ["each", "y_axis", "grid_step", "cell_size", "origin", "other"] {
        let others =
            [json!("up"), json!("none"), json!([1, 2]), json!({"x": 1, "y": 2}), json!([1])];
        for value in numbers[..5].iter().chain(&others) {
            agree(json!({key: value, "fields": {}}));
        }
    }
    let many = |count: usize| (0..count).map(|key| (key.to_string(), json!("keep"))).collect();
    [1000, 1001].into_iter().for_each(|count| agree(json!({"fields": Value::Object(many(count))})));
    [json!({}), json!([]), json!({"fields": []}), json!({"fields": {"a": {}}})]
        .into_iter()
        .for_each(&mut agree);
    assert_eq!(disputed, [""; 0]);

    let listed = schema["$defs"]["role"]["anyOf"].as_array().unwrap();
    assert!(listed.iter().map(|role| &role["const"]).eq(ROLES));
    let help = format!("the roles are {}", ROLES.join(", "));
    assert_eq!(Rules::from_json(r#"{"fields": {"a": 1}}"#).unwrap_err().help(), Some(&*help));
}

#[test]
fn a_fault_is_blamed_on_its_own_text() {
    let grid = r#"{"g": [[1,2],[3,4]], "n": 3, "list": [1,5]}"#;
    for (rules, text, at, words) in [
        (r#"{"fields": {"n": {"role": "angle", "full": 1e-320}}}"#, grid, "1e-320", "whole turn"),
        (r#"{"fields": {"list": {"role": "point", "square": 1e308}}}"#, grid, "1e308", "a side"),
        (r#"{"each": "list.*", "fields": {}}"#, grid, grid, "leads to nothing"),
        (r#"{"cell_size": "list.*", "fields": {"g": "grid"}}"#, grid, "5", "several values"),
        (r#"{"fields": {"g": "grid", "g.0.0": "keep"}}"#, grid, "[[1,2],[3,4]]", "turns as one"),
        (r#"{"fields": {"n": "size"}}"#, grid, "3", "a width and a height"),
        (r#"{"fields": {"a.n": "angle"}}"#, r#"{"a": {"n": 1, "n": 2}}"#, "\"n\"", "repeated"),
        (r#"{"fields": {"a": "cell"}}"#, r#"{"a": {"x": 1, "y": 2, "x": 3}}"#, "\"x\"", "repeated"),
    ] {
        let error = right(rules, text).expect_err(rules);
        assert!(error.message().contains(words), "{error}");
        assert_eq!(blamed(&error), at, "{error}");
    }
}

#[test]
fn check_finds_each_fault_inside_cells_and_sides() {
    let fields = json!({"g": "grid", "g.*.*.a": "angle", "s": "sides", "s.*": "angle"});
    let text = r#"{"g": [[{"a": "x"}, {"a": 0}], [null, {"a": "y"}]], "s": [0, "z"]}"#;
    let report = job(Job::check, &[&json!({"rules": {"fields": fields}})], text).unwrap();
    assert_eq!(report.errors.iter().map(blamed).collect::<Vec<_>>(), ["\"x\"", "\"y\"", "\"z\""]);
}

#[test]
fn each_may_name_several_things() {
    let rules = r#"{"each": "b,a", "fields": {"d": "facing"}}"#;
    let line = |[a, b]: [&str; 2]| format!("{{\"a\":{{\"d\":\"{a}\"}},\"b\":{{\"d\":\"{b}\"}}}}\n");
    for count in [1, 2] {
        let turned = right(rules, &line(["N", "S"]).repeat(count)).unwrap();
        assert_eq!(turned, line(["E", "W"]).repeat(count));
    }
}

#[test]
fn a_blank_grid_turns_within_its_box_like_a_drawn_one() {
    let rules = r#"{"origin": "o", "fields": {"g": "grid", "c": "cell"}}"#;
    for mark in ['#', '.'] {
        let text = format!(r#"{{"g": ["{mark}.", "..", ".."], "o": [0,0], "c": [0,0]}}"#);
        let turned = format!(r#"{{"g": ["..{mark}", "..."], "o": [3,0], "c": [2,0]}}"#);
        assert_eq!(right(rules, &text).unwrap(), turned);
    }
}

#[test]
fn an_area_on_a_grid_does_not_cut_it() {
    let rules = r#"{"fields": {"g": "grid", "zone": "area"}}"#;
    let turned = right(rules, r#"{"g": ["abc", "def"], "zone": [0,0,2,1]}"#).unwrap();
    assert_eq!(turned, r#"{"g": ["da", "eb", "fc"], "zone": [1,0,1,2]}"#);
}

#[test]
fn a_cell_size_in_quotes_is_no_path() {
    let read =
        |size: Value| Rules::from_json(&json!({"cell_size": size, "fields": {}}).to_string());
    assert_eq!(read(json!("16")).unwrap(), read(json!(16)).unwrap());
}

#[test]
fn skip_leaves_a_field_of_the_rules() {
    let options = json!({"rules": {"fields": {"*": "facing"}}, "skip": "b", "cw": 90});
    let output = job(Job::rotate, &[&options], r#"{"a": "N", "b": "N"}"#).unwrap();
    assert_eq!(output.text, r#"{"a": "E", "b": "N"}"#);
}

#[test]
fn a_thing_may_have_very_many_rings() {
    let rings: Vec<_> = (0..20_000).map(|x| [[x, 0], [x + 1, 0], [x, 2]]).collect();
    let rules = r#"{"origin": [0, 0], "fields": {"all.*": "polygon"}}"#;
    let turned = right(rules, &json!({"all": rings}).to_string()).unwrap();
    assert!(turned.ends_with("[[0,19999],[0,20000],[-2,19999]]]}"));
}

#[test]
fn a_line_says_that_its_whole_outline_was_among_decimals() {
    let text = r#"[{"corners": [[0,0],[1.5,0],[0,1]]}, {"corners": [[0,0],[3,0],[0,1]]}]"#;
    let turn = |text: &str, degrees: u32| {
        job(Job::rotate, &[&json!({"cw": degrees, "to": "jsonl"})], text).unwrap().text
    };
    let corners = |text: String| load(&text).pieces().iter().map(corners).collect::<Vec<_>>();
    assert_eq!(corners(turn(&turn(text, 0), 30)), corners(turn(text, 30)));
}

#[test]
fn no_fix_leaves_a_sure_piece_unturned() {
    let error =
        refusal(r#"{"T": {"shape": [[1,1,1],[0,1,0]]}, "S": {"shpae": [[0,1,1],[1,1,0]]}}"#);
    assert_eq!(error.kind(), ErrorKind::Ambiguous);
    assert!(!format!("{error:#} {:?}", error.fixes()).contains("--pieces-key"), "{error:#}");
}
