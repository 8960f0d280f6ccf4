//! An edit of a `Document` changes what was edited, and what must follow it.

use polyturn::{Angle, Cells, Document, Options, Piece, Shape};

fn edited(text: &str, edit: impl FnOnce(&mut Document) -> polyturn::Result<()>) -> String {
    let mut document = Document::from_json(text).unwrap();
    edit(&mut document).unwrap();
    document.text().to_owned()
}

/// Draws `rows` from the cell `at` on, in the place of the first piece.
fn draw(document: &mut Document, rows: &[&str], at: [i32; 2]) -> polyturn::Result<()> {
    let old = &document.set().pieces()[0];
    let drawn = Piece::from_rows("", rows)?.with_y_axis(old.y_axis()).moved(at)?;
    document.redraw(0, &drawn.with_origin(old.origin())?)
}

#[test]
fn one_of_two_namesakes_turns() {
    let piece = r#"{"name": "a", "rows": ["xx"]}"#;
    let turned = r#"{"name": "a", "rows": ["x","x"]}"#;
    let bare = |text: &str| text.replace(' ', "");
    for [open, comma, close] in [["[", ",", "]"], ["", "\n", "\n"]] {
        let text = [open, piece, comma, piece, comma, piece, close].concat();
        let new = edited(&text, |own| own.change_piece(1, Angle::RIGHT).map(drop));
        assert_eq!(bare(&new), bare(&[open, piece, comma, turned, comma, piece, close].concat()));
    }
}

#[test]
fn a_name_or_a_colour_leaves_a_table_that_was_placed_by_hand() {
    let text = r#"{"I": {"color": "red", "states": [["..", "xx"], ["x.", "x."], ["..", "xx"], ["x.", "x."]]}}"#;
    let new = edited(text, |own| {
        let piece = own.set().pieces()[0].clone();
        own.replace(0, &piece.with_name("J").with_property("color", "blue"))
    });
    assert_eq!(new, text.replace("red", "blue").replace('I', "J"));
}

#[test]
fn a_table_keeps_its_direction() {
    let text = r#"{"L": {"states": [["x.", "xx"], [".x", "xx"], ["xx", ".x"], ["xx", "x."]]}}"#;
    let new = r#"{"L": {"states": [["x.", ".."], ["..", "x."], ["..", ".x"], [".x", ".."]]}}"#;
    assert_eq!(edited(text, |own| draw(own, &["x.", ".."], [0, 0])), new);
}

#[test]
fn a_table_keeps_corners_that_are_off_its_grid() {
    let text = r#"{"grid_step": 1, "origin": [0,0], "corners": [[0,0],[2,0],[0,2]], "rotations": [[[0,0],[2,0],[0,2]], [[0,0],[0,2],[-2,0]], [[0,0],[-2,0],[0,-2]], [[0,0],[0,-2],[2,0]]]}"#;
    let drawn = Piece::from_shape("", Shape::new([[0.0, 0.0], [2.25, 0.0], [0.0, 2.0]]).unwrap());
    let new = edited(text, |own| own.redraw(0, &drawn.with_origin([0, 0])?));
    assert_eq!(new.matches("2.25").count(), 5, "{new}");
}

#[test]
fn sizes_layers_and_doors_follow_a_growing_box() {
    let text = r#"{"hall": {"rows": ["xx", "xx"], "width": 2, "height": 2, "items": ["k.", ".g"], "doors": [{"x": 1, "y": 0, "dir": "E"}], "hp": 1.50}}"#;
    let new = r#"{"hall": {"rows": ["x..", "xxx", ".xx"], "width": 3, "height": 3, "items": ["...", ".k.", "..g"], "doors": [{"x": 2, "y": 1, "dir": "E"}], "hp": 1.50}}"#;
    let grow = |own: &mut Document| draw(own, &["x..", "xxx", ".xx"], [-1, -1]);
    assert_eq!(edited(text, grow), new);

    let error = draw(&mut Document::from_json(text).unwrap(), &["xx"], [0, 0]).unwrap_err();
    assert_eq!(error.message(), "this layer has a value outside the new box");

    let flat = r#"{"rows": ["xxx", "xx."], "width": 3, "height": 2, "items": [0,2,0, 0,0,3]}"#;
    let new = r#"{"rows": ["xxxx", ".xx."], "width": 4, "height": 2, "items": [0,0,2,0, 0,0,0,3]}"#;
    assert_eq!(edited(flat, |own| draw(own, &["xxxx", ".xx."], [-1, 0])), new);

    let nested = r#"{"hall": {"size": [2, 1], "layers": {"floor": ["xx"], "items": [".k"]}, "door": [1, 0]}}"#;
    let rules = r#"{"rules": {"each": "*", "fields": {"size": "size", "layers.*": "grid", "door": "cell"}}}"#;
    let mut document = Options::from_json(rules).unwrap().open(nested.as_bytes()).unwrap();
    draw(&mut document, &["xxx"], [-1, 0]).unwrap();
    let new = r#"{"hall": {"size": [3, 1], "layers": {"floor": ["xxx"], "items": ["..k"]}, "door": [2, 0]}}"#;
    assert_eq!(document.text(), new);
    let layers = document.set().pieces()[0].layers();
    assert_eq!(layers, [("items".to_owned(), vec![([2, 0].into(), "k".into())])]);
}

#[test]
fn a_value_in_doubt_stops_only_a_drawing_that_would_move_it() {
    let text = r#"{"rows": ["xxx"], "lamp": [2, 0]}"#;
    let mut document = Document::from_json(text).unwrap();
    assert_eq!(document.set().pieces()[0].doubts()[0].0, "lamp");
    let error = draw(&mut document, &["xxxx"], [-1, 0]).unwrap_err();
    assert!(error.fixes().iter().any(|fix| fix.to_string() == "--carry lamp"), "{error}");
    draw(&mut document, &["xxxx"], [0, 0]).unwrap();
    assert_eq!(document.text(), text.replace("xxx", "xxxx"));
}

#[test]
fn a_new_piece_joins_its_neighbour() {
    let text = r#"{"easy": {"a": {"rows": ["xx"]}, "b": {"rows": ["x"]}}, "hard": {"c": {"rows": ["xxx"]}}}"#;
    let new = edited(text, |own| own.duplicate(0, "easy/d"));
    assert_eq!(new, text.replace(r#""b""#, r#""d": {"rows": ["xx"]}, "b""#));

    let dot = Piece::from_cells("dot", Cells::new([[0, 0]]).unwrap());
    let text = r#"[{"blocks": [[0,0],[1,0]]}]"#;
    let new = edited(text, |own| own.insert_after(0, &dot));
    assert_eq!(new, r#"[{"blocks": [[0,0],[1,0]]}, {"blocks": [[0,0]]}]"#);

    let hex =
        Piece::from_json(r#"{"version": 2, "name": "h", "lattice": "hex", "cells": [[0,0]]}"#)
            .unwrap();
    let text = r#"{"version": 1, "pieces": [{"name": "a", "rows": ["x"]}]} // mine"#;
    let new = edited(text, |own| own.insert_after(0, &hex));
    assert!(new.starts_with(r#"{"version": 2"#) && new.ends_with("// mine"), "{new}");
    assert_eq!(Document::from_json(&new).unwrap().set().pieces()[1], hex);
}
