//! Bad input gets its cause and its place.

use polyturn::{ErrorKind, Reader};

use crate::support::*;

/// `^` in each input marks the place, and is taken out before it is read.
const CASES: &[(&str, ErrorKind, &str)] = &[
    ("^", ErrorKind::Syntax, "empty"),
    ("{\"pieces\": [\n{\"corners\": [[0,0],[1,^", ErrorKind::Syntax, "ends before"),
    ("{\"corners\": [[0,0] ^[1,0]]}", ErrorKind::Syntax, "expected `,`"),
    ("{ // é\n 'é': 1, corners: [[0,0],^,[1,0]]}", ErrorKind::Syntax, "expected value"),
    ("{\"name\": ^\"open,\n\"rows\": []}", ErrorKind::Syntax, "not closed"),
    ("{\"corners\": [[^NaN,0]]}", ErrorKind::Invalid, "NaN"),
    ("{\"corners\": [[0,0],^[-Infinity,0],[0,4]]}", ErrorKind::Limit, "10^9"),
    ("{\"rows\": [\"##\", ^\"#\\ud800\"]}", ErrorKind::Invalid, "half a surrogate pair"),
    ("{a^\\u0020b: 1}", ErrorKind::Syntax, "expected `:`"),
    ("^{\"type\": \"template\", \"object\": {\"width\": 4}}", ErrorKind::Invalid, "template"),
    ("{\"corners\": [[0,0],[14,14],^[14,0],[0,14]]}", ErrorKind::Shape, "cross at (7, 7)"),
    ("{name: 'é', /* c */\ncorners: ^[[0,0],[1,1],]}", ErrorKind::Shape, "at least 3"),
    (
        "{\"corners\": [[0,0],[4,0],[0,4]], \"holes\": [[^[5,5],[6,5],[5,6]]]}",
        ErrorKind::Shape,
        "hole 1 is not inside",
    ),
    ("{\"corners\": [[0,0],[4,0],^[0,4,1]]}", ErrorKind::Invalid, "expected a point"),
    ("{\"corners\": [[0,0],^[1e999,0],[0,4]]}", ErrorKind::Limit, "10^9"),
    ("{\"vertices\": [0,0,4,0,0,4,^1]}", ErrorKind::Invalid, "no y"),
    ("{\"matrix\": ^[[0,0],[0,0]]}", ErrorKind::Shape, "no filled cell"),
    ("{\"cells\": [[0,0],^[0.5,1]]}", ErrorKind::Invalid, "whole numbers"),
    ("{\"cells\": [[2,3],[0,0],^[2,3]]}", ErrorKind::Shape, "twice"),
    ("{\"cells\": [^[2000000000,0]]}", ErrorKind::Limit, "10^9"),
    ("{\"rows\": [\"##\", ^\"#\\t#\"]}", ErrorKind::Invalid, "invisible"),
    ("{\"width\": 4, \"shape\": ^[1,1,1,1,1,1]}", ErrorKind::Invalid, "whole rows"),
    ("{\"width\": 3, \"height\": ^3, \"shape\": [1,1,1,1,1,1]}", ErrorKind::Invalid, "2 rows"),
    ("{\"cells\": [[0,0]], \"origin\": [0,0], ^\"Origin\": [1,1]}", ErrorKind::Invalid, "repeated"),
    ("{\"T\": [[1]], ^\"T\": [[1]]}", ErrorKind::Invalid, "repeated"),
    (
        r#"{"a": [[1]], "b": [[1]], "c": [[1]], ^"b": [[1]], "c": [[1]], "a": [[1]], "b": [[1]]}"#,
        ErrorKind::Invalid,
        "repeated",
    ),
    ("{\"pieces\": [], ^\"pieces\": []}", ErrorKind::Invalid, "repeated"),
    (
        "{\"cells\": [[0,0]], \"origin\": [0,0], \"origin_cell\": ^[0,0]}",
        ErrorKind::Invalid,
        "(0.5, 0.5)",
    ),
    ("{\"version\": ^3, \"pieces\": []}", ErrorKind::Invalid, "version"),
    ("{\"y_axis\": ^\"left\", \"pieces\": []}", ErrorKind::Invalid, "\"up\""),
    ("{\"grid_step\": ^0.123456789, \"pieces\": []}", ErrorKind::Limit, "8 significant"),
    ("{\"grid_step\": ^1.23456e-18, \"pieces\": []}", ErrorKind::Limit, "22 decimals"),
    ("[{\"cells\": [[0,0]]}, ^7]", ErrorKind::Invalid, "expected a piece"),
    ("{\"pieces\": [^{\"name\": \"a\"}]}", ErrorKind::Invalid, "no shape"),
    ("{\"a\": ^[[0,0],[1,0],[1,1]]}", ErrorKind::Ambiguous, "corners or cells or a matrix"),
    ("[[1]]\n\n  {cells: [^[0.5,0]]}\n", ErrorKind::Invalid, "whole numbers"),
];

#[test]
fn each_fault_is_located_in_utf8_and_utf16() {
    for &(marked, kind, cause) in CASES {
        let before = &marked[..marked.find('^').unwrap()];
        let place = (
            1 + before.matches('\n').count(),
            1 + before.rsplit('\n').next().unwrap().chars().count(),
        );
        let text = marked.replace('^', "");
        let windows: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [text.as_bytes(), &windows] {
            let error = Reader::new().read(bytes).expect_err(marked);
            assert!(error.message().contains(cause) && error.help().is_some(), "{marked}: {error}");
            assert_eq!(
                (error.kind(), error.location().map(|at| (at.line(), at.column()))),
                (kind, Some(place)),
                "{marked}"
            );
        }
    }
}

#[test]
fn the_help_names_what_is_around_the_json() {
    assert!(refusal("```json\n[[1]]\n```").help().unwrap().contains("Markdown"));
    let lines = Reader::new().with_format(polyturn::Format::JsonLines);
    assert!(lines.read(&b"[\n[1]\n]"[..]).unwrap_err().help().unwrap().contains("JSON Lines"));
}

#[test]
fn another_encoding_is_named_and_not_misread() {
    let error =
        Reader::new().read(&b"{\n\"name\": \"caf\xe9\", \"matrix\": [[1]]}"[..]).unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 13: the byte 0xE9 is not UTF-8");
}

#[test]
fn a_place_far_along_one_line_has_its_column_and_a_short_excerpt() {
    let padding = "é".repeat(9000);
    let error = refusal(&format!(r#"{{"x": "{padding}", "cells": [[0.5,0]], "y": "{padding}"}}"#));
    let place = error.location().unwrap();
    assert_eq!((place.column(), &place.excerpt()[place.highlight()]), (9021, "[0.5,0]"));
    assert!(place.excerpt().chars().count() < 110);
}
