//! With no flag, status 0 means that every piece was turned whole. `overwrite` has the guards of
//! `-o` and `-i`.

use geo::Area;
use polyturn::{Angle, Cells, Job, Options, Piece, Rotation, Shape, Snap, Step, Turn};
use proptest::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::*;

const RAMP: &str = r#"{"origin": [0,0], "corners": [[0,0],[4,0],[0,2]]}"#;
const SPECK: &str = r#"[{"points":[[0,0],[0.2,0],[0,0.25]]}]"#;

/// What `command` writes, which must give no warning.
#[track_caller]
fn output(command: &str, input: &str) -> String {
    let ran = run(&format!("{command} --strict"), input);
    assert_eq!(ran.status, 0, "{command} on {input}: {}", ran.err);
    ran.out
}

#[track_caller]
fn outlines(command: &str, input: &str) -> Vec<Vec<[f64; 2]>> {
    load(&output(command, input)).pieces().iter().map(corners).collect()
}

/// The number of holes in each part.
fn holes(shape: &Shape) -> Vec<usize> {
    let mut counts: Vec<usize> = shape.parts().map(|part| part.holes().len()).collect();
    counts.sort_unstable();
    counts
}

#[test]
fn decimals_are_not_snapped() {
    let wedge = r#"{"origin":[0,0],"corners":[[0,0],[7.07,0],[0,7.07]]}"#;
    assert_eq!(outlines("rotate --cw 90", wedge), [[[0., 0.], [0., 7.07], [-7.07, 0.]]]);
    assert_eq!(outlines("rotate --cw 0", SPECK), [[[0., 0.], [0.2, 0.], [0., 0.25]]]);
    let house = r#"{"type": "Polygon", "coordinates": [[[13.4,52.5],[13.4002,52.5],[13.4,52.5002],[13.4,52.5]]]}"#;
    assert_eq!(
        outlines("rotate --cw 180", house),
        [[[13.4002, 52.5002], [13.4, 52.5002], [13.4002, 52.5]]]
    );
}

#[test]
fn a_stated_step_snaps_decimals() {
    let wedge = r#""origin": [0,0], "corners": [[0,0],[7.07,0],[0,7.07]]"#;
    for (key, flag) in [(r#""grid_step": 2,"#, ""), (r#""cell_size": 2,"#, ""), ("", " --grid 2")] {
        let ran = run(&format!("rotate --cw 90{flag}"), format!("{{{key}{wedge}}}"));
        assert_eq!(corners(&piece(&ran.out)), [[0., 0.], [0., 8.], [-8., 0.]], "{key}{flag}");
        assert!(ran.err.contains("warning[off-grid]"), "{}", ran.err);
    }
}

#[test]
fn whole_numbers_are_snapped_unless_the_file_says_otherwise() {
    // At 30°, (4, 0) goes to (2√3, 2) and (0, 2) to (-1, √3).
    let is_exact = |ring: &[[f64; 2]]| {
        let exact = [0.0, 0.0, 12_f64.sqrt(), 2.0, -1.0, 3_f64.sqrt()];
        ring.len() == 3 && ring.concat().iter().zip(exact).all(|(a, b)| (a - b).abs() < 1e-14)
    };
    let snapped = [[0., 0.], [3., 2.], [-1., 2.]];
    assert_eq!(outlines("rotate --cw 30", RAMP), [snapped]);

    let decimal = r#"{"corners": [[0,0],[0.5,0],[0,1]]}"#;
    let unsnapped = [
        RAMP.replacen('{', r#"{"grid_step": "none", "#, 1),
        format!(r#"{{"grid_step": "none", "pieces": [{RAMP}]}}"#),
        format!("[{RAMP}, {decimal}]"),
    ];
    for json in &unsnapped {
        assert!(is_exact(&outlines("rotate --cw 30", json)[0]), "{json}");
        assert_eq!(
            corners(&piece(&run("rotate --cw 30 --grid 1 --snap corners", json).out)),
            snapped
        );
        let saved = output("rotate --cw 0", json);
        assert!(is_exact(&outlines("rotate --cw 30", &saved)[0]), "{saved}");
    }
    // Each line is read by itself.
    assert_eq!(outlines("rotate --cw 30", &format!("{decimal}\n{RAMP}\n"))[1], snapped);
}

#[test]
fn a_rotation_snaps_only_when_it_is_given_a_step() {
    let turned = |rotation: Rotation| {
        let mut vertices = [[0.25_f32, 0.375]; 9];
        rotation.apply_in_place_f32(&mut vertices).unwrap();
        vertices
    };
    let right = Rotation::new(Angle::RIGHT);
    assert_eq!(turned(right), [[-0.375, 0.25]; 9]);
    assert_eq!(turned(right.with_grid_step(Step::new(0.5).unwrap())), [[-0.5, 0.5]; 9]);
}

#[test]
fn snapping_moves_the_fewest_corners_that_keep_a_piece_whole() {
    // Both ends of the bridge would land on its base, and each has only one other grid point.
    let bridge = piece(
        r#"{"grid_step": 1, "corners": [[0,0],[6,0],[6,2],[4,2],[4,0.2],[2,0.2],[2,2],[0,2]]}"#,
    );
    let expected = [[0, 0], [6, 0], [6, 2], [4, 2], [4, 1], [2, 1], [2, 2], [0, 2]];
    let turned = bridge.turn(Angle::ZERO).unwrap();
    assert_eq!(corners(turned.piece()), expected.map(|corner| corner.map(f64::from)));
    assert_eq!(codes(turned.warnings()), ["off-grid"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn snapping_breaks_nothing(
        cells in prop::collection::btree_set([0..5, 0..5], 1..22), tenths in 0..3600, step in 1..5,
    ) {
        let shape = Piece::from_cells("", Cells::new(cells).unwrap()).to_shape().unwrap();
        let step = f64::from(step) / 2.0;
        let source = Piece::from_shape("p", shape.clone()).with_origin([1.5, 2.0]).unwrap();
        let source = source.with_grid_step(Step::new(step).unwrap());
        let turn = Turn::new(Angle::cw(f64::from(tenths) / 10.0).unwrap());
        let nearest = source.turn(turn.with_snap(Snap::Corners)).unwrap();
        let is_sound = codes(nearest.warnings()).iter().all(|code| ["off-grid", "shifted"].contains(code));

        let turned = source.turn(turn).unwrap_or_else(|error| {
            let fix = &error.fixes()[0];
            assert!(!is_sound && fix.flag() == "--grid", "{error}");
            let finer = source.clone().with_grid_step(fix.value().unwrap().parse().unwrap());
            finer.turn(turn).unwrap()
        });
        let (result, step) = (turned.piece().to_shape().unwrap(), turned.piece().grid_step().get());
        prop_assert_eq!(holes(&result), holes(&shape));
        prop_assert!(result.corners().iter().all(|at| at.x % step == 0.0 && at.y % step == 0.0));
        let winding = |shape: &Shape| to_geo(shape).0[0].signed_area().signum();
        prop_assert!(to_geo(&result).iter().all(|part| geo::Validation::is_valid(part) && part.signed_area().signum() == winding(&shape)));
        if is_sound {
            prop_assert_eq!(result, nearest.piece().to_shape().unwrap());
        } else if !codes(turned.warnings()).contains(&"repaired") {
            prop_assert!(is_valid_to_geo(&result));
            let exact = corners(source.turn(turn.with_snap(Snap::None)).unwrap().piece());
            for at in result.corners() {
                prop_assert!(exact.iter().any(|[x, y]| (at.x - x).abs().max((at.y - y).abs()) < step + 1e-9));
            }
            if step == source.grid_step().get() {
                prop_assert!((0.5..=2.0).contains(&(result.area() / shape.area())));
            }
        }
    }
}

#[test]
fn distorted_tells_of_a_step_that_nobody_stated() {
    let cases = [
        // It becomes (0, 0), (2, 1), (-1, 2), whose area is 2.5 and not 2.
        ("[[0,0],[2,0],[0,2]]", 30, true),
        // It becomes (0, 0), (3, 2), (-1, 2), whose area is still 4.
        ("[[0,0],[4,0],[0,2]]", 30, false),
        // The first two corners both land on (1, 1).
        ("[[1,0],[2,0],[40,40],[-40,40]]", 45, true),
    ];
    for (ring, degrees, is_distorted) in cases {
        let source = piece(&format!(r#"{{"origin": [0,0], "corners": {ring}}}"#));
        let angle = Angle::cw(degrees).unwrap();
        let turned = source.turn(angle).unwrap();
        let said = turned
            .warnings()
            .iter()
            .map(|each| format!("{}: {}", each.kind().code(), each.fixes()[0]));
        assert_eq!(
            Vec::from_iter(said),
            Vec::from_iter(is_distorted.then_some("distorted: --snap none")),
            "{ring}"
        );
        assert_eq!(source.with_grid_step(Step::ONE).turn(angle).unwrap().warnings(), [], "{ring}");
    }
}

#[test]
fn a_bar_of_cells_stays_whole_unless_another_rule_is_named() {
    let bar = r######"{"rows":["#####"]}"######;
    let kept = output("rotate --cw 45", bar);
    assert_eq!(
        (cells(&piece(&kept)).len(), holes(&piece(&kept).to_shape().unwrap())),
        (5, vec![0])
    );
    assert_eq!(kept, output("rotate --cw 45 --cover keep", bar));
    // Only three centres on the diagonal lie in the slanted bar.
    let ran = run("rotate --cw 45 --cover center", bar);
    assert_eq!(cells(&piece(&ran.out)), [[1, -1], [2, 0], [3, 1]].map(Into::into));
    assert!(ran.status == 0 && ran.err.contains("warning[split]"), "{}", ran.err);
}

#[test]
fn each_fix_that_an_error_offers_settles_it() {
    let cases = [
        ("--cw 90", r#"{"orgin":[0,0],"corners":[[0,0],[4,0],[0,2]]}"#, "unknown-key", "--skip"),
        ("--cw 90", r#"{"a": [[0,0],[1,0],[1,1]]}"#, "guessed", "--read-as"),
        ("--cw 90", r#"{"name": "T", "blob": [[0,10,0],[20,10,30]]}"#, "guessed", "--shape-key"),
        ("--cw 90", r#"[{"loop": [[0,0],[4,0],[0,2]]}]"#, "", "--shape-key"),
        ("--cw 90", r#"{"T": [[1,1,1]], "my \"colors\"": ["red", "blue"]}"#, "guessed", "--skip"),
        ("--cw 90", r#"{"rows": ["xxx","x..","x.."], "pivot": [1.5,1.5]}"#, "guessed", "--pivots"),
        ("--cw 0 --as cells", r#"{"rows": ["+--+", "|..|", "+--+"]}"#, "guessed", "--empty"),
        ("--cw 0 --grid 1", SPECK, "vanished", "--grid"),
        ("--cw 0 --as cells", SPECK, "vanished", "--cover"),
        ("--cw 45 --as cells", r#"{"corners": [[0,0],[5,0],[5,1],[0,1]]}"#, "split", "--cover"),
        (
            "--cw 0 --grid 4",
            r#"{"corners": [[0,0],[4,0],[4,4],[0,4]], "holes": [[[1,1],[1,1.5],[1.5,1]]]}"#,
            "hole-lost",
            "--grid",
        ),
    ];
    for (flags, json, expected, first) in cases {
        let words: Vec<&str> = flags.split(' ').collect();
        let options = words.chunks(2).fold(Options::new(), |options, flag| {
            let value =
                serde_json::from_str::<f64>(flag[1]).map_or(flag[1].into(), polyturn::Value::from);
            options.with(flag[0], value).unwrap()
        });
        let error = Job::rotate(options.clone()).unwrap().run(json).expect_err(json);
        let found = error.code().map_or("", |kind| kind.code());
        assert_eq!((found, error.fixes()[0].flag()), (expected, first), "{json}");

        let ran = run(&format!("rotate {flags}"), json);
        let start =
            if expected.is_empty() { "error:".into() } else { format!("error[{expected}]:") };
        assert!(
            ran.status == 1 && ran.out.is_empty() && ran.err.starts_with(&start),
            "{}",
            ran.err
        );
        for fix in error.fixes() {
            assert!(ran.err.contains(&format!("use {fix}")), "{fix}: {}", ran.err);
            let done = Job::rotate(options.clone().with_fix(fix).unwrap()).unwrap().run(json);
            let said =
                codes(&done.unwrap_or_else(|error| panic!("{fix} on {json}: {error}")).warnings);
            let names_the_rule = ["--snap corners", "--cover center"].contains(&&*fix.to_string());
            assert_eq!(said.contains(&expected), names_the_rule, "{fix} on {json}");
        }
    }
}

#[test]
fn check_gives_fixes_as_data_and_show_only_warns() {
    let slip = r#"{"orgin": [0,0], "corners": [[0,0],[4,0],[0,2]]}"#;
    let ran = run("check --json", slip);
    let error = &serde_json::from_str::<Value>(&ran.out).unwrap()["errors"][0];
    assert_eq!(
        (ran.status, &error["code"], &error["fixes"][0]["flag"], &error["fixes"][0]["value"]),
        (1, &json!("unknown-key"), &json!("--skip"), &json!("orgin"))
    );
    let ran = run("show", slip);
    assert!(ran.status == 0 && ran.err.contains("warning[unknown-key]"), "{}", ran.err);
}

#[test]
fn pivots_says_what_a_pivot_counts() {
    let hook = r#"{"rows": ["xxx","x..","x.."], "pivot": [1.5,1.5]}"#;
    for (unit, origin) in [("points", [1.5, 1.5]), ("cells", [2.0, 2.0])] {
        let turned = piece(&output(&format!("rotate --right --pivots {unit}"), hook));
        assert_eq!(turned.origin(), origin.into());
    }
}

#[test]
fn geojson_comes_back_with_its_points_and_lines() {
    let collection = |point: Value, line: Value, ring: Value| {
        let feature = |kind, coordinates| json!({"type": "Feature", "properties": {"a": 1}, "geometry": {"type": kind, "coordinates": coordinates}});
        let features = [
            feature("Point", point),
            feature("LineString", line),
            feature("Polygon", json!([ring])),
        ];
        json!({"type": "FeatureCollection", "features": features}).to_string()
    };
    let (point, line) = (json!([9, 1]), json!([[1, 2], [3, 4.5]]));
    let site = collection(point.clone(), line.clone(), json!([[0, 0], [4, 0], [0, 2], [0, 0]]));
    // With y up, a right turn about (0, 0) takes (x, y) to (y, -x).
    assert_eq!(
        output("rotate --right --origin 0,0", &site),
        collection(
            json!([1, -9]),
            json!([[2, -1], [4.5, -3]]),
            json!([[0, 0], [0, -4], [2, 0], [0, 0]])
        )
    );
    // The polygon turns about its own centre, (2, 1), which is no pivot for the others.
    assert_eq!(
        output("rotate --right", &site),
        collection(point, line, json!([[1, 3], [1, -1], [3, 3], [1, 3]]))
    );
    assert!(output("rotate --right --to json", &site).starts_with(r#"{"version": 1"#));
}

#[test]
fn corners_and_cells_that_were_written_together_at_a_slant_load_and_turn_each_by_itself() {
    for set in ["tetrominoes", "buildings", "tangram"] {
        for degrees in [10, 30, 37, 45] {
            for cover in ["center", "any", "keep"] {
                let flags =
                    format!("--cw {degrees} --snap corners --cover {cover} --as corners,cells");
                let both = run(&format!("rotate data/{set}.json {flags}"), "").out;
                let again = run("rotate --right --origin 0,0", &both);
                assert_eq!(again.status, 0, "{set} {flags}: {}", again.err);
                let forms = |json: &str, key: &str| {
                    let file: Value = serde_json::from_str(json).unwrap();
                    let points = |piece: &Value| {
                        Vec::<Vec<Value>>::deserialize(&piece[key]).unwrap_or_default()
                    };
                    let pair = |point: Vec<Value>| [0, 1].map(|axis| point[axis].as_f64().unwrap());
                    let pieces = file["pieces"].as_array().unwrap().iter();
                    pieces
                        .map(|piece| points(piece).into_iter().map(pair).collect())
                        .collect::<Vec<Vec<_>>>()
                };
                // A corner goes to (-y, x), and so a cell goes to (-y - 1, x).
                for (key, side) in [("corners", 0.0), ("cells", 1.0)] {
                    for (before, after) in forms(&both, key).iter().zip(forms(&again.out, key)) {
                        assert_eq!(before.len(), after.len(), "{set} {flags}: {key}");
                        assert!(
                            before.iter().all(|[x, y]| after.contains(&[-y - side, *x])),
                            "{set} {flags}: {key}"
                        );
                    }
                }
            }
        }
    }
    let apart = r#"{"corners": [[0,0],[2,0],[2,1],[0,1]], "cells": [[0,0],[1,0],[9,0]]}"#;
    assert_eq!(code(&refusal(apart)), "forms-differ");
}
