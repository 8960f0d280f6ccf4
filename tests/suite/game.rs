//! What a game needs around a turn: saving, drawing, picking, and errors as data.

use std::fmt::Debug;

use approx::assert_abs_diff_eq;
use geo::{Area, Intersects};
use polyturn::*;
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::*;

fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 3] {
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ]
}

#[track_caller]
fn survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    copies(&value).iter().for_each(|copy| assert_eq!(*copy, value));
}

#[test]
fn plain_values_survive_json_ron_and_postcard() {
    let angles = [
        Angle::LEFT,
        Angle::cw(37.5).unwrap(),
        Angle::ccw(1e-20).unwrap(),
        Angle::ccw(0.1 + 0.2).unwrap(),
    ];
    survives((Point::new(0.1, -2.0), Cell::new(i64::MIN, 3), Step::new(0.25).unwrap(), angles));
    survives((Spin::Half, State::Left, YAxis::Up, Placement::new([1, -2], State::Right)));
    survives(Matrix::from([[1_u8, 2, 3], [4, 5, 6]]));
    survives(
        Cells::from_values([
            ([0, 0], Value::from("a")),
            (
                [1, 0],
                Value::from_json(r#"{"z":null,"a":[1.5,true,18446744073709551615]}"#).unwrap(),
            ),
        ])
        .unwrap(),
    );
    let turn = Turn::new(angles[2])
        .with_flip(true)
        .with_snap(Snap::Cells)
        .with_cover(Cover::Any)
        .with_forms([Form::Rows]);
    survives((
        turn,
        Orientations::every(22.5).unwrap().with_distinct(true).with_turn(turn),
        Orientations::new(),
    ));
    survives(
        Turning::new()
            .with_facing("d", "a,b".parse().unwrap())
            .with_directions("arrows".parse().unwrap())
            .unwrap(),
    );
}

#[test]
fn pieces_sets_and_systems_survive_too() {
    for path in [files("data", "json"), files("tests/v2", "json")]
        .concat()
        .iter()
        .filter(|path| !path.to_string_lossy().ends_with("schema.json"))
    {
        let set = load(&read(path));
        copies(&set).iter().for_each(|copy| assert_eq!(copy.to_json(), set.to_json(), "{path:?}"));
        survives(set.pieces().to_vec());
        survives(set.pieces()[0].to_shape().unwrap());
    }
    let own = RotationSystem::read(read("data/systems/pentomino-example.json").as_bytes()).unwrap();
    for system in [own, RotationSystem::builtin("ars").unwrap().with_y_axis(YAxis::Up)] {
        let facts = |system: &RotationSystem| {
            (
                system.to_resolved_json(),
                system.pieces()[0].cells(Placement::default()).collect::<Vec<_>>(),
            )
        };
        copies(&system).iter().for_each(|copy| assert_eq!(facts(copy), facts(&system)));
    }
    let tee = serde_json::to_string(&piece(
        r#"{"y_axis": "up", "pieces": [{"name": "T", "cells": [[0,0]]}]}"#,
    ))
    .unwrap();
    assert_eq!(tee, r#"{"name":"T","y_axis":"up","origin":[0.5,0.5],"cells":[[0,0]]}"#);
}

#[test]
fn what_is_not_valid_does_not_load() {
    fn error<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    assert!(error::<Shape>("[[[[0,0],[4,4],[4,0],[0,4]]]]").contains("cross at (2, 2)"));
    assert!(
        error::<Piece>(r#"{"corners": [[0,0],[4,4],[4,0],[0,4]]}"#).contains("cross at (2, 2)")
    );
    assert!(error::<Cells>("[[0,0],[0,0]]").contains("twice"));
    assert!(error::<Matrix<u8>>("[[1,2],[3],[4]]").contains("row 2"));
    assert!(
        error::<Step>("0").contains("positive") && error::<State>("\"X\"").contains("no state")
    );
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn triangles_fill_any_repaired_shape_exactly(
        cells in proptest::collection::btree_set((0..7, 0..7), 1..45), degrees in 0..90, step in 0..3_usize, probe in (-4..20, -4..20),
    ) {
        let piece = Piece::from_cells("p", Cells::new(cells).unwrap()).with_grid_step(Step::new([0.25, 0.5, 1.0][step]).unwrap());
        let turn = Turn::new(Angle::cw(degrees * (degrees % 3)).unwrap()).with_forms([Form::Corners]);
        let shape = piece.turn(turn).unwrap().piece().to_shape().unwrap();
        let triangle = |indices: [u32; 3]| {
            let [a, b, c] = indices.map(|index| geo::Coord::from(<[f64; 2]>::from(shape.corners()[index as usize])));
            geo::Polygon::new(vec![a, b, c].into(), Vec::new())
        };
        let triangles: Vec<_> = shape.triangles().into_iter().map(triangle).collect();
        prop_assert_eq!(triangles.iter().map(Area::signed_area).sum::<f64>(), to_geo(&shape).unsigned_area());
        let probe = geo::Point::new(f64::from(probe.0) / 2.0, f64::from(probe.1) / 2.0);
        prop_assert_eq!(shape.contains(probe.x_y()), to_geo(&shape).intersects(&probe));
        prop_assert_eq!(shape.contains(probe.x_y()), triangles.iter().any(|own| own.intersects(&probe)));
    }
}

#[test]
fn triangles_leave_a_row_of_holes_free_at_any_slant() {
    let wall =
        Piece::from_rows("p", ["#######", "#######", "#.#.#.#", "#######", "#######"]).unwrap();
    for degrees in 0..90 {
        let turn = Turn::new(Angle::cw(degrees).unwrap()).with_snap(Snap::None);
        let shape =
            wall.turn(turn.with_forms([Form::Corners])).unwrap().piece().to_shape().unwrap();
        let area = |indices: [u32; 3]| {
            let [a, b, c] = indices.map(|index| shape.corners()[index as usize]);
            ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)).abs() / 2.0
        };
        assert_abs_diff_eq!(
            shape.triangles().into_iter().map(area).sum::<f64>(),
            32.0,
            epsilon = 1e-9
        );
    }
}

#[test]
fn errors_and_warnings_are_data() {
    let lines = "{\"cells\": [[0,0]]}\n".repeat(9000) + r#"{"corners": [[0,0],[4,4],[4,0],[0,4]]}"#;
    let error = refusal(&lines);
    assert_eq!(
        (&lines[error.location().unwrap().span()], error.point()),
        ("[4,0]", Some([2.0, 2.0]))
    );
    let full =
        Writer::new(&mut [0_u8; 4][..], Format::Json, &Header::default()).finish().unwrap_err();
    assert_eq!(full.io_kind(), Some(std::io::ErrorKind::WriteZero));
    let slab = piece(r#"{"origin": [1.5, 1], "corners": [[0,0],[3,0],[3,2],[0,2]]}"#);
    assert_eq!(slab.turn(Angle::RIGHT).unwrap().warnings()[0].shift(), Some([0.5, 0.5]));
    assert_eq!(codes(Checker::new().check_piece(&slab).unwrap().warnings()), ["shifted"]);
}

#[test]
fn a_piece_moves_whole_and_shapes_compare_roughly() {
    let ramp = piece(r#"{"corners": [[0,0],[1,0],[0,1]], "anchors": {"a": [0.2, 0]}}"#)
        .moved([0.1, 0.0])
        .unwrap();
    assert_eq!(ramp.anchor("a"), Some([0.3, 0.0].into()));
    assert_abs_diff_eq!(
        *ramp.shape().unwrap(),
        Shape::new([[0, 0], [1, 0], [0, 1]]).unwrap(),
        epsilon = 0.11
    );
    approx::assert_abs_diff_ne!(
        ramp.shape().unwrap().corners()[0],
        Point::default(),
        epsilon = 0.09
    );
    let dot = Piece::from_rows("dot", ["#"]).unwrap();
    assert_eq!(
        [[0.5, 0.0], [2e9, 0.0]].map(|by| dot.moved(by).unwrap_err().kind()),
        [ErrorKind::Invalid, ErrorKind::Limit]
    );
}
