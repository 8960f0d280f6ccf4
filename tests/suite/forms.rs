//! Matrices, cells and outlines as one piece.

use std::collections::BTreeSet;

use geo::{Area, BooleanOps, Contains};
use polyturn::{
    Angle, Cell, Cells, Cover, Form, Matrix, Orientations, Piece, Shape, Snap, Spin, Turn, UpTo,
    turn_left, turn_right,
};
use proptest::prelude::*;

use crate::support::*;

fn filled(array: [[bool; 4]; 4]) -> Vec<Cell> {
    (0..16)
        .map(|bit| Cell::new(bit % 4, bit / 4))
        .filter(|cell| array[cell.y as usize][cell.x as usize])
        .collect()
}

#[test]
fn arrays_and_outlines_agree_on_every_4x4_shape() {
    for bits in 1..=u16::MAX {
        let array =
            [0, 4, 8, 12].map(|row| [0, 1, 2, 3].map(|column| bits >> (row + column) & 1 == 1));
        let matrix = Piece::from_matrix("", array).unwrap();
        let outline =
            Piece::from_shape("", matrix.to_shape().unwrap()).with_origin([2, 2]).unwrap();
        assert_eq!(cells(&outline), filled(array));
        for (angle, expected) in
            [(Angle::RIGHT, turn_right(&array)), (Angle::LEFT, turn_left(&array))]
        {
            assert_eq!(cells(outline.turn(angle).unwrap().piece()), filled(expected), "{bits:#x}");
            assert_eq!(cells(matrix.turn(angle).unwrap().piece()), filled(expected), "{bits:#x}");
        }
    }
}

#[test]
fn large_matrices_follow_the_index_formula() {
    fn check<T: Clone + PartialEq>(width: usize, height: usize, value: impl Fn(usize) -> T) {
        let source = Matrix::new(width, (0..width * height).map(value).collect()).unwrap();
        let (right, left) = (source.turned(Spin::Cw), source.turned(Spin::Ccw));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            assert!(
                right.get(height - 1 - y, x) == source.get(x, y)
                    && left.get(y, width - 1 - x) == source.get(x, y)
            );
        }
    }
    for (width, height) in [(256, 256), (259, 600), (1100, 257), (255, 33), (1, 40)] {
        check(width, height, |index| (index % 251) as u8);
        check(width, height, |index| index as u16);
        check(width, height, Box::new);
    }
}

fn count_distinct<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> usize {
    let which = Orientations::new().with_flips(true).with_distinct(true);
    pieces.into_iter().map(|piece| piece.orientations(which).map(Result::unwrap).count()).sum()
}

/// The least of the eight images, moved to (0, 0).
fn canonical(mut cells: Vec<[i32; 2]>) -> Vec<[i32; 2]> {
    let images = (0..8).map(|turn| {
        cells = cells.iter().map(|&[x, y]| if turn == 4 { [y, x] } else { [-y, x] }).collect();
        let [left, top] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap());
        Vec::from_iter(cells.iter().map(|[x, y]| [x - left, y - top]).collect::<BTreeSet<_>>())
    });
    images.min().unwrap()
}

#[test]
fn free_polyominoes_expand_to_the_counts_of_oeis_a001168() {
    let mut free = BTreeSet::from([vec![[0, 0]]]);
    for fixed in [1, 2, 6, 19, 63, 216, 760, 2725] {
        let pieces: Vec<Piece> = free
            .iter()
            .map(|cells| Piece::from_cells("", Cells::new(cells.clone()).unwrap()))
            .collect();
        let outlines: Vec<Piece> =
            pieces.iter().map(|piece| Piece::from_shape("", piece.to_shape().unwrap())).collect();
        assert_eq!((count_distinct(&pieces), count_distinct(&outlines)), (fixed, fixed));
        let grown = free.iter().flat_map(|cells| {
            let around =
                cells.iter().flat_map(|&[x, y]| [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]);
            around
                .filter(|new| !cells.contains(new))
                .map(|new| canonical([&cells[..], &[new]].concat()))
        });
        free = grown.collect();
    }
}

#[test]
fn the_bundled_sets_have_their_known_numbers_of_orientations() {
    for (file, pieces, orientations) in [("polyominoes", 21, 91), ("pentominoes", 12, 63)] {
        let set = load(&read(format!("data/{file}.json")));
        assert_eq!((set.pieces().len(), count_distinct(&set)), (pieces, orientations));
    }
}

#[test]
fn tracing_gives_holes_and_parts_and_no_idle_corners() {
    let outline = |rows: &[&str]| Piece::from_rows("", rows).unwrap().to_shape().unwrap();
    let counts = |shape: Shape| {
        (
            shape.parts().count(),
            shape.parts().map(|part| part.holes().len()).sum(),
            shape.corners().len(),
        )
    };
    assert_eq!(counts(outline(&["###", "###"])), (1, 0, 4));
    assert_eq!(counts(outline(&["#.", ".#"])), (2, 0, 8));
    assert_eq!(counts(outline(&["###", "#.#", "##."])), (1, 1, 10));
    assert_eq!(counts(outline(&["#####", "#...#", "#.#.#", "#...#", "#####"])), (2, 1, 12));
}

#[test]
fn centres_on_an_edge_go_the_way_that_corners_snap() {
    let square = piece(r#"{"corners": [[0.5,0.5],[2.5,0.5],[2.5,1.5],[0.5,1.5]]}"#);
    assert_eq!(cells(&square), drawn("./.##"));
    let any =
        square.turn(Turn::default().with_cover(Cover::Any).with_forms([Form::Cells])).unwrap();
    assert_eq!(cells(any.piece()), drawn("###/###"));
}

#[test]
fn values_and_padding_turn_with_a_matrix() {
    let json = |source: &str, turn: Turn| load(source).turn(turn).unwrap().to_json();
    assert!(
        json(r#"{"rows": ["a_.", "bcd", "..."]}"#, Angle::RIGHT.into())
            .contains(r#"[".ba",".c_",".d."]"#)
    );
    assert!(
        json(r#"[[1,0,"x"],[null,5,0]]"#, Angle::RIGHT.into())
            .contains(r#"[[null,1],[5,0],[0,"x"]], "at": [1,0]"#)
    );
    // At 45°, each corner of a 2×2 block points along an axis from its centre.
    let slanted = json(
        r#"{"origin": [0.5,0.5], "cells": [[0,0,"a"],[1,1,"b"]]}"#,
        Turn::new(Angle::cw(45).unwrap()).with_cover(Cover::Center),
    );
    assert!(slanted.contains(r#"[[0,0,"a"],[0,1,"b"],[0,2,"b"]]"#), "{slanted}");
}

#[test]
fn covering_and_converting_say_what_they_lose() {
    let cases = [
        (r#"{"corners": [[0,0],[0.4,0],[0,0.4]]}"#, Form::Cells, "vanished"),
        (
            r#"{"corners": [[0,0],[3,0],[3,1],[2,1],[2,0.2],[1,0.2],[1,1],[0,1]]}"#,
            Form::Cells,
            "split",
        ),
        (
            r#"{"corners": [[0,0],[3,0],[3,3],[0,3]], "holes": [[[1,1],[1.2,1],[1,1.2]]]}"#,
            Form::Cells,
            "hole-lost",
        ),
        (r#"{"parts": [[[0,0],[4,0],[0,4]], [[6,0],[6.3,0],[6,0.3]]]}"#, Form::Cells, "repaired"),
        (r#"{"cells": [[0,0,"long"]]}"#, Form::Rows, "values-lost"),
        (r#"{"cells": [[0,0,0]]}"#, Form::Matrix, "values-lost"),
        (r#"{"matrix": [[1,2]]}"#, Form::Corners, "values-lost"),
    ];
    for (json, form, expected) in cases {
        let turn = Turn::default().with_forms([form]);
        let turned = piece(json).turn(turn.with_cover(Cover::Center)).unwrap();
        assert_eq!(codes(turned.warnings()), [expected], "{json}");
        let unasked = piece(json).turn(turn);
        match expected {
            "values-lost" => assert_eq!(codes(unasked.unwrap().warnings()), [expected], "{json}"),
            // One of its parts is gone.
            "repaired" => assert_eq!(code(&unasked.unwrap_err()), "vanished", "{json}"),
            _ => assert_eq!(code(&unasked.unwrap_err()), expected, "{json}"),
        }
    }
    assert_eq!(code(&refusal(r#"{"cells": [[0,0]], "matrix": [[1,1]]}"#)), "forms-differ");
}

/// At 45° about (1, 1) the two cells become diamonds around (1.71, 1) and (0.29, 1). The centres
/// (0.5, 0.5) and (0.5, 1.5) lie on the edge of the second, and so do (1.5, 0.5) and (1.5, 1.5) of
/// the first; the nudge to the left puts only those of the second inside.
#[test]
fn a_value_that_the_cover_lost_is_not_blamed_on_the_form() {
    let turn = Turn::new(Angle::cw(45).unwrap()).with_cover(Cover::Center).with_forms([Form::Rows]);
    let turned = piece(r#"{"matrix": [[0,"gold"],[2,0]]}"#).turn(turn).unwrap();
    assert_eq!((cells(turned.piece()), codes(turned.warnings())), (drawn("#/#"), vec!["repaired"]));
}

#[test]
fn traced_cells_keep_the_winding_of_the_outline() {
    for ring in [[[0., 0.], [0., 1.], [2., 1.], [2., 0.]], [[0., 0.], [2., 0.], [2., 1.], [0., 1.]]]
    {
        let slab = Piece::from_shape("slab", polyturn::Shape::new(ring).unwrap());
        let traced = slab.turn(Turn::default().with_snap(polyturn::Snap::Cells)).unwrap();
        assert_eq!(corners(traced.piece()), ring);
    }
}

#[test]
fn cells_far_apart_turn_and_trace() {
    let far = piece(r#"{"origin": [0,0], "cells": [[0,0],[999999999,999999999]]}"#);
    assert_eq!(
        cells(far.turn(Angle::RIGHT).unwrap().piece()),
        [Cell::new(-1, 0), Cell::new(-1_000_000_000, 999_999_999)]
    );
    assert_eq!(far.to_shape().unwrap().parts().count(), 2);
    assert!(
        far.turn(Turn::new(Angle::cw(37).unwrap()).with_cover(Cover::Center)).is_ok()
            && far.to_matrix().is_err()
    );
}

#[test]
fn unsnapped_shapes_are_compared_with_a_tolerance() {
    let square = piece(r#"{"origin": [0.1,0.2], "corners": [[0,0],[3,0],[3,3],[0,3]]}"#);
    let free = |degrees| Turn::new(Angle::cw(degrees).unwrap()).with_snap(Snap::None);
    let [a, b, c] =
        [20.0, 110.0, 20.001].map(|degrees| square.turn(free(degrees)).unwrap().into_piece());
    assert!(a.is_same(&b, UpTo::Translation).unwrap() && !a.is_same(&c, UpTo::Flips).unwrap());
    assert_eq!(
        square
            .orientations(Orientations::every(15).unwrap().with_turn(free(0.0)).with_distinct(true))
            .count(),
        6
    );
}

#[test]
fn values_and_anchors_break_symmetry() {
    let order = |json| piece(json).symmetry().unwrap().to_string();
    assert_eq!(order(r#"{"matrix": [[1,1],[1,1]]}"#), "4-fold, mirror");
    assert_eq!(order(r#"{"matrix": [[1,2],[2,1]]}"#), "2-fold, mirror");
    assert_eq!(order(r#"{"matrix": [[1,1],[1,1]], "anchors": {"door": [2,0.5]}}"#), "none");
}

proptest! {
    #![proptest_config(seeded(150))]

    /// A hundredth of a degree off the whole ones, no tie comes near enough to mislead geo.
    #[test]
    fn covers_agree_with_geo(source in prop::collection::btree_set([0..5, 0..5], 1..16), degrees in 0..360) {
        let piece = Piece::from_cells("", Cells::new(source).unwrap()).with_origin([1.3, 2.1]).unwrap();
        let turn = Turn::new(Angle::cw(f64::from(degrees) + 0.37).unwrap());
        let exact = piece.turn(turn.with_snap(Snap::None).with_forms([Form::Corners])).unwrap();
        let exact = to_geo(&exact.piece().to_shape().unwrap());
        let [centre, any] = [Cover::Center, Cover::Any].map(|rule| piece.turn(turn.with_cover(rule)).unwrap().piece().to_cells().unwrap());
        for (x, y) in (-5..9).flat_map(|y| (-5..9).map(move |x| (x, y))) {
            let square = geo::Rect::new((f64::from(x), f64::from(y)), (f64::from(x + 1), f64::from(y + 1)));
            prop_assert_eq!(centre.contains([x, y]), exact.contains(&square.center()));
            let shared = exact.intersection(&square.to_polygon()).unsigned_area();
            prop_assert_eq!(any.contains([x, y]), shared > 0.0);
        }
    }
}
