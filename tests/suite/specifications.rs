//! What JSON5 and Tiled's formats allow, though few files have it.

use polyturn::Point;

use crate::support::*;

#[test]
fn json5_comes_back_as_it_was_typed() {
    let texts = [
        "{rows: ROWS, hp: +Infinity, odds: [-Infinity, NaN], note: '\\ud800'}",
        "{\u{feff}r\\u006fws:\u{2028}ROWS\u{feff}}",
        "{a: {rows: ROWS}, // next\u{2028}b: {rows: ROWS}\n}",
        "// one\u{2029}and two\n{rows: ROWS}",
        "{rows: ROWS}\n{rows: ROWS}\n// next\u{2028}{rows: ROWS}\n",
        "\u{1e}{rows: ROWS}\n\u{1e}// next\n{rows: ROWS}\n",
    ];
    for text in texts {
        let ran = run("rotate --right --to same", text.replace("ROWS", "['#.',\u{feff}'##']"));
        assert_eq!(ran.out, text.replace("ROWS", "['##',\u{feff}'#.']"), "{}", ran.err);
    }
}

#[test]
fn a_conversion_keeps_what_only_json5_can_say() {
    let written = load("{rows: ['#'], hp: +Infinity, odds: NaN, note: '\\ud800'}").to_json();
    assert!(written.contains(r#""hp": Infinity, "odds": NaN, "note": "\ud800""#), "{written}");
}

#[test]
fn half_a_surrogate_pair_is_refused_in_any_row() {
    let texts = [
        ("", r#"{"rows": ["x\ud800", "xx"]}"#),
        (
            r#" --rules {"fields":{"rows":"grid","ink":"grid"}}"#,
            r#"{"rows": ["xx", "x."], "ink": ["a\udc00", "b."]}"#,
        ),
    ];
    for (rules, text) in texts {
        let ran = run(&format!("rotate --right --to same{rules}"), text);
        assert!(ran.status == 1 && ran.err.contains("half a surrogate pair"), "{}", ran.err);
    }
}

const SQUARE: &str = r#"{"objects": [{"id": 1, "x": 0, "y": 0, "width": 16, "height": 16}]}"#;

#[test]
fn an_old_tileset_has_its_ids_as_keys() {
    let tiles = format!(r#""tiles": {{"3": {{"objectgroup": {SQUARE}}}}}"#);
    let own = piece(&format!(r#"{{"tilewidth": 32, "tileheight": 16, {tiles}}}"#));
    assert_eq!((own.name(), own.origin()), ("3/1", Point::new(16.0, 8.0)));
    assert_eq!(own.property("tile").unwrap().as_json(), "3");
}

#[test]
fn an_isometric_tile_turns_about_the_centre_of_its_diamond() {
    let tileset = format!(
        r#"{{"tilewidth": 32, "tileheight": 64, "tiles": [{{"id": 0, "objectgroup": {SQUARE}}}],
            "grid": {{"orientation": "isometric", "width": 32, "height": 16}}}}"#
    );
    assert_eq!(piece(&tileset).origin(), Point::new(8.0, 8.0));
    assert_eq!(code(&refusal(&tileset.replace("\"x\": 0", "\"rotation\": 90"))), "guessed");
}

#[test]
fn a_rotation_on_a_skewed_map_is_a_guess() {
    let layer = SQUARE.replace("\"x\": 0", "\"rotation\": 90");
    let map = |skew| {
        format!(
            r#"{{"type": "map", "orientation": "oblique", "skewy": {skew}, "layers": [{layer}]}}"#
        )
    };
    assert_eq!(code(&refusal(&map(8))), "guessed");
    assert_eq!(piece(&map(0)).area(), 256.0);
}

#[test]
fn a_long_row_is_the_pattern_of_each_new_one() {
    let text = format!("{{matrix: [[{}1 /* last */ ]]}}", "1,".repeat(299));
    let turned = format!("{{matrix: [[1 /* last */ ]{}]}}", ",[1 ]".repeat(299));
    assert_eq!(run("rotate --right --to same", text).out, turned);
}
