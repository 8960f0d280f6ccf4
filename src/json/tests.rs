//! Holds the scanner to serde_json, and its short cuts to its plain way.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::cursor::Cursor;
use super::node::Node;
use super::scan::MOST_TOKENS;
use super::tokens::Tokens;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn any_json() -> impl Strategy<Value = Value> {
    let text = || proptest::collection::vec(any::<char>(), 0..5).prop_map(String::from_iter);
    let scalar = prop_oneof![
        any::<Option<bool>>().prop_map(|flag| json!(flag)),
        (-120..120).prop_map(|number| json!(number)),
        (any::<i64>(), 0..19)
            .prop_map(|(digits, places)| json!(digits as f64 / 10_f64.powi(places))),
        (any::<i32>(), 0..6)
            .prop_map(|(digits, places)| json!(f64::from(digits) / 10_f64.powi(places))),
        any::<f64>().prop_map(|number| json!(number)),
        text().prop_map(Value::String),
        // The scanner has short cuts for these two.
        (0..20_usize, text()).prop_map(|(plain, end)| json!("#".repeat(plain) + &end)),
        (-12..12, -12..12).prop_map(|(x, y)| json!({"x": x, "y": y})),
    ];
    scalar.prop_recursive(4, 40, 5, move |inner| {
        let members = proptest::collection::vec((text(), inner.clone()), 0..5);
        prop_oneof![
            proptest::collection::vec(inner, 0..5).prop_map(Value::Array),
            members.prop_map(|members| Value::Object(members.into_iter().collect())),
        ]
    })
}

fn assert_same(node: Node, value: &Value) {
    match value {
        Value::Array(items) => {
            assert_eq!((node.len(), node.items().count()), (items.len(), items.len()));
            node.items().zip(items).for_each(|(node, value)| assert_same(node, value));
        }
        Value::Object(members) => {
            assert_eq!((node.len(), node.members().count()), (members.len(), members.len()));
            node.members().for_each(|member| assert_same(member.value, &members[&*member.name()]));
        }
        Value::Number(number) => assert_eq!(node.number(), number.as_f64()),
        Value::String(text) => assert_eq!(node.string().as_deref(), Some(text.as_str())),
        literal => assert_eq!(node.text(), literal.to_string()),
    }
}

/// Each edit is a place, and the character that is put there or a number past those for a cut.
fn damaged(text: &str, edits: Vec<(usize, usize)>) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for (at, kind) in edits {
        let at = at % (text.len() + 1);
        match "[]{},:\"'\\/*0.-+eux \n\t".chars().nth(kind) {
            Some(character) => text.insert(at, character),
            None => drop(text.drain(at..text.len().min(at + 1))),
        }
    }
    String::from_iter(text)
}

/// How much of `text` the template of `sample` takes.
fn taken(sample: &str, text: &str) -> Option<usize> {
    let (tokens, root) = Tokens::document(sample.to_owned()).unwrap();
    tokens.root(root).template()?.end(&format!("{text}        "), 0)
}

#[test]
fn a_template_takes_other_numbers_strings_and_lengths() {
    let sample =
        r#"{"id": "a", "at": [1, 2], "cells": [[1,0], [2,0]], "row": [0,1,1], "on": true}"#;
    let fits = |old: &str, new: &str| {
        let text = sample.replace(old, new);
        taken(sample, &text) == Some(text.len())
    };
    assert!(fits("\"a\"", "\"é b\"") && fits("[1, 2]", "[-1000.25, 0]"));
    assert!(fits(", [2,0]", "") && fits("[2,0]", "[2,0], [-12,7]") && fits("1,1]", "1,1,5,5]"));
    assert!(!fits("[1, 2]", "[1, 2, 3]") && !fits("[0,1,1]", "[0,1]") && !fits("[2,0]", "[2,0,1]"));
    assert!(!fits("[1,0], [2,0]", "") && !fits("true", "null") && !fits("\"at\"", "\"to\""));
    assert!(!fits("[2,0]", "[2,:]") && !fits("[2,0]", "[02,0]") && !fits("\"a\"", "\"a\\\""));
    assert_eq!(taken("[1, 2,]", "[1, 2,]"), None);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_template_takes_its_own_value_and_only_strict_json(
        inner in any_json(), counts in [1..4_usize, 1..4_usize], is_pretty: bool,
        edits in proptest::collection::vec((any::<usize>(), 0..26_usize), 1..3),
    ) {
        let value = json!(vec![vec![inner; counts[0]]; counts[1]]);
        let sample = if is_pretty { format!("{value:#}") } else { value.to_string() };
        let is_long = |word: &str| word.len() > 15;
        let is_plain = !sample.contains(['\\', 'e']) && !sample.split(|own: char| !own.is_ascii_digit()).any(is_long);
        if is_plain && sample.len() < 200 {
            prop_assert_eq!(taken(&sample, &sample), Some(sample.len()), "{}", sample);
        }
        let text = damaged(&sample, edits);
        if let Some(end) = taken(&sample, &text) {
            prop_assert!(serde_json::from_str::<serde::de::IgnoredAny>(&text[..end]).is_ok(), "{}", text);
        }
    }

    #[test]
    fn the_cursor_reads_a_number_as_serde_json_does(typed in "-?[0-9]{0,5}(\\.[0-9]{0,2})?") {
        let text = format!("{typed}]        ");
        let mut cursor = Cursor::new(&text, 0);
        let ours = cursor.number().filter(|_| cursor.at == typed.len());
        prop_assert_eq!(ours, serde_json::from_str::<f64>(&typed).ok());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn values_read_as_serde_json_reads_them(value in any_json(), is_pretty: bool) {
        let text = if is_pretty { format!("{value:#}") } else { value.to_string() };
        let (tokens, root) = Tokens::document(text).unwrap();
        assert!(!root.is_relaxed);
        assert_same(tokens.root(root), &value);
        assert_eq!(tokens.root(root).compact().parse(), Some(value));
    }

    #[test]
    fn a_damaged_text_is_strict_exactly_when_serde_json_takes_it(
        value in any_json(),
        edits in proptest::collection::vec((any::<usize>(), 0..24_usize), 1..4),
    ) {
        let text = damaged(&value.to_string(), edits);
        let theirs = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        let ours = Tokens::document(text.clone());
        assert_eq!(ours.as_ref().is_ok_and(|(_, root)| !root.is_relaxed), theirs, "{text}");
        if let Ok((tokens, root)) = ours {
            assert!(tokens.root(root).compact().parse::<serde::de::IgnoredAny>().is_some(), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_folded_value_reads_as_a_listed_one(values in proptest::collection::vec(any_json(), 3)) {
        let values = values.iter().cycle().take(MOST_TOKENS / 2 + 9).cloned();
        let object = Value::Object(values.enumerate().map(|(index, value)| (index.to_string(), value)).collect());
        let (tokens, root) = Tokens::document(format!("[{object:#}]")).unwrap();
        let node = tokens.root(root).first().unwrap();
        assert!(node.is_folded());
        assert_same(node, &object);
        let seen = node.map_members(|_| None, |member| {
            assert_same(member.value, &object[&*member.name()]);
            assert_eq!(node.member_at(member.key.start()).span(), member.span());
        });
        assert_eq!(seen.len(), node.len());
    }
}

#[test]
fn threads_check_a_list_as_one_does() {
    // Between its doors, the text of a room looks as it does between two rooms.
    let room = |index: usize| json!({"doors": vec![json!({"x": index}); index % 7], "id": "},{"});
    let rooms = Value::Array((0..30_000).map(room).collect());
    let text = rooms.to_string();
    let broken = text.replace("\"x\":15000", "\"x\":,5000").replace("\"x\":29000", "\"x\":,9000");
    for threads in 1..4 {
        let (tokens, root) = Tokens::on_threads(text.clone(), threads).unwrap();
        assert_same(tokens.root(root), &rooms);
        let counts = tokens.root(root).stretches().into_iter().map(|stretch| stretch.count);
        assert_eq!(counts.sum::<usize>(), 30_000);
        let error = Tokens::on_threads(broken.clone(), threads).unwrap_err();
        assert_eq!(Some(error.location().unwrap().span.start), broken.find(",5000"));
    }
}

#[test]
fn each_liberty_has_its_strict_spelling() {
    let cases = [
        ("[+1, .5, 2., 3.e2, -0x1F]", "[1,0.5,2,3e2,-31]"),
        ("{true_color: 1, 0: 2, -1.5: 3, é$: 4,}", r#"{"true_color":1,"0":2,"-1.5":3,"é$":4}"#),
        ("['it\\'s \"', '\\x41\\u00e9\\ud83d\\ude00', 'a\\\nb']", r#"["it's \"","Aé😀","ab"]"#),
        ("// one\r[1, /* ] */\u{a0}2] // two", "[1,2]"),
        ("[+Infinity, -Infinity, NaN, -NaN]", "[Infinity,-Infinity,NaN,NaN]"),
        ("[1,\u{feff}2\u{2028},\u{b}3]", "[1,2,3]"),
        ("{\\u0061b\\u0063: 1, e\u{301}\u{203f}: 2}", "{\"abc\":1,\"e\u{301}\u{203f}\":2}"),
        (
            "[1, // a\u{2028}2, // b\u{2029} {// c\u{2028}d: // e\u{2028}true}]",
            r#"[1,2,{"d":true}]"#,
        ),
        ("[1, // one\u{2028}or two\u{2028}é\n3]", "[1,3]"),
        ("['\"\\uD800\\x41']", r#"["\"\ud800A"]"#),
    ];
    for (typed, strict) in cases {
        let (tokens, root) = Tokens::document(typed.to_owned()).unwrap();
        assert_eq!((tokens.root(root).compact().as_json(), root.is_relaxed), (strict, true));
    }
}
