//! Limits, hard shapes, and every input that a fuzzer ever found a fault with.

use polyturn::{Angle, ErrorKind, Orientations, Piece, Reader, Rotation, Shape, Snap, Step, Turn};
use proptest::prelude::*;

use crate::fuzz_checks;
use crate::support::*;

#[test]
fn what_the_fuzzers_found_stays_fixed() {
    let finds = files("tests/fuzz-finds", "");
    assert!(!finds.is_empty());
    for path in finds {
        let check = match path.parent().unwrap().file_name().unwrap().to_str().unwrap() {
            "pieces" => fuzz_checks::pieces,
            "foreign" => fuzz_checks::foreign,
            "geojson" => fuzz_checks::geojson,
            "tiled" => fuzz_checks::tiled,
            "maps" => crate::fuzz_maps::maps,
            "systems" => fuzz_checks::systems,
            "attempts" => fuzz_checks::attempts,
            "same" => fuzz_checks::same,
            "features" => fuzz_checks::features,
            "rules" => crate::fuzz_rules::rules,
            "turn" => fuzz_checks::turn,
            other => panic!("no fuzz target is called {other}"),
        };
        check(&std::fs::read(path).unwrap());
    }
}

#[test]
fn lattices_directions_and_keep_work_together_on_every_sample() {
    for (index, path) in files("tests/v2", "")
        .into_iter()
        .chain(Fixture::all().into_iter().map(|each| each.path))
        .enumerate()
    {
        let text = std::fs::read(path).unwrap();
        for options in [[19, 9, 2], [19, 7, 6], [index % 11, index, index]] {
            fuzz_checks::features(&[&options.map(|byte| byte as u8)[..], &text].concat());
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Among so few points many shapes are symmetric, so that some orientations repeat.
    #[test]
    fn small_outlines_pass_the_fuzzers_check_of_a_turn(turn: [u8; 6], corners in prop::collection::vec(0..4_u8, 6..10)) {
        fuzz_checks::turn(&[&turn[..], &corners].concat());
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let square = |side: &str| {
        format!(r#"{{"origin": [0,0], "corners": [[0,0],[{side},0],[{side},{side}],[0,{side}]]}}"#)
    };
    let nested = |depth: usize| {
        format!(
            r#"{{"corners": [[0,0],[1,0],[0,1]], "x": {}{}}}"#,
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    let zigzag: String = (0..1_000_000).map(|x| format!("[{x},{}],", 1 + x % 2)).collect();
    let cases = [
        ("rotate --cw 1", square("1000000001"), "10^9"),
        ("rotate --cw 1 --grid 0.001", square("1000001"), "10^9"),
        ("rotate --cw 1 --origin 2e9,0", square("1"), "10^9"),
        ("rotate --cw 1 --snap none", square("2e15"), "10^15"),
        ("rotate --cw 0 --as cells", square("4097"), "16,777,216"),
        ("rotate --cw 30 --as rows", square("900000000"), "16,777,216"),
        ("rotate --cw 0 --as matrix", r#"{"cells": [[0,0],[5000,5000]]}"#.into(), "16,777,216"),
        ("orientations --every 1 --as cells", square("1000"), "2^28"),
        ("rotate --cw 1", nested(128), "128"),
        ("rotate --cw 1", nested(100_000), "128"),
        ("rotate --cw 1", format!(r#"{{"corners": [{zigzag}[0,-9]]}}"#), "1,000,000"),
    ];
    for (flags, input, limit) in cases {
        let ran = run(flags, input);
        assert!(
            ran.status == 1 && ran.err.contains("limit") && ran.err.contains(limit),
            "{flags}: {}",
            ran.err
        );
    }
    for (flags, input) in [("rotate --cw 1", square("1000000000")), ("rotate --cw 1", nested(127))]
    {
        assert_eq!(run(flags, input).status, 0);
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Reader::new().read(std::io::repeat(b' ')).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("512 MiB"));
}

#[test]
fn numbers_that_are_not_finite_are_errors() {
    let dot = || Piece::from_rows("dot", ["#"]).unwrap();
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(
            Angle::cw(bad).is_err() && Step::new(bad).is_err() && Orientations::every(bad).is_err()
        );
        assert!(Shape::new([[0.0, 0.0], [1.0, bad], [0.0, 1.0]]).is_err());
        assert!(
            dot().with_origin([bad, 0.0]).is_err() && dot().with_anchor("a", [0.0, bad]).is_err()
        );
        assert!(Reader::new().with_origin([bad, 0.0]).read(&b"[[1]]"[..]).is_err());
        for rotation in [
            Rotation::new(Angle::RIGHT).with_grid_step(Step::ONE),
            Rotation::new(Angle::cw(37).unwrap()),
        ] {
            assert!(
                rotation.apply([bad, 0.0]).is_err()
                    && rotation.with_origin([0.0, bad]).apply([0, 0]).is_err()
            );
            assert!(rotation.apply_into(&[[0.0, bad]; 9], &mut Vec::new()).is_err());
        }
    }
}

#[test]
fn combs_and_thousands_of_holes_come_through_a_slanted_turn() {
    let teeth = (0..2500).flat_map(|tooth| {
        [[1, 0], [90_000, 0], [90_000, 1], [1, 1]].map(|[x, y]| [x, 2 * tooth + y])
    });
    let comb =
        Shape::new([[0, -1], [1, -1]].into_iter().chain(teeth).chain([[1, 5000], [0, 5000]]))
            .unwrap();
    let square =
        |[x, y]: [i32; 2], side| [[x, y], [x + side, y], [x + side, y + side], [x, y + side]];
    let holes = (0..2500).map(|index| square([1 + index % 50 * 2, 1 + index / 50 * 2], 1));
    let sieve = Shape::from_parts([[square([0, 0], 101)].into_iter().chain(holes)]).unwrap();
    for shape in [comb, sieve] {
        let turned = Piece::from_shape("p", shape.clone())
            .turn(Turn::new(Angle::cw(37).unwrap()).with_snap(Snap::Corners))
            .unwrap();
        assert!((turned.piece().area() / shape.area() - 1.0).abs() < 0.1);
        assert_eq!(
            load(&polyturn::PieceSet::from_iter([turned.into_piece()]).to_json()).warnings(),
            []
        );
    }
}
