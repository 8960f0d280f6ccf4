//! The engine: exact turns, snapping and repair.

use geo::Validation;
use polyturn::{
    Angle, Cells, Cover, Piece, PieceSet, Point, Rotation, Shape, Snap, Step, Turn, YAxis,
};
use proptest::prelude::*;

use crate::support::*;

fn cw(degrees: f64) -> Angle {
    Angle::cw(degrees).unwrap()
}

fn to_whole_numbers(degrees: f64) -> Rotation {
    Rotation::new(cw(degrees)).with_grid_step(Step::ONE)
}

#[test]
fn all_28_tetromino_states_are_the_ones_that_players_know() {
    let states = [
        ("I", ["..../####", "..#/..#/..#/..#", "././####", ".#/.#/.#/.#"]),
        ("J", ["#../###", ".##/.#./.#.", "./###/..#", ".#/.#/##"]),
        ("L", ["..#/###", ".#./.#./.##", "./###/#..", "##/.#/.#"]),
        ("O", ["##/##"; 4]),
        ("S", [".##/##.", ".#./.##/..#", "./.##/##.", "#./##/.#"]),
        ("T", [".#./###", ".#./.##/.#.", "./###/.#.", ".#/##/.#"]),
        ("Z", ["##./.##", "..#/.##/.#.", "./##./.##", ".#/##/#."]),
    ];
    for quarters in 0..4 {
        let set = PieceSet::tetrominoes().turn(cw(90.0 * quarters as f64)).unwrap();
        assert_eq!(set.warnings(), []);
        for (name, pictures) in states {
            assert_eq!(
                cells(set.get(name).unwrap()),
                drawn(pictures[quarters]),
                "{name} {quarters}"
            );
        }
    }
}

/// Turning the point back by a quarter and the angle on by one asks the same question again.
#[test]
fn near_ties_are_decided_exactly_in_all_four_quadrants() {
    let cases = [
        // In 60-digit arithmetic x is 32241.4999999999974, which f64 cannot tell from a tie.
        (34.0, [0.5, 0.0], [61668.5, 33771.0], [32241.0, 62482.0]),
        // sin 30° is a half.
        (30.0, [0.0, 0.0], [1.0, 0.0], [1.0, 1.0]),
        (30.0, [0.0, 0.0], [-1.0, 0.0], [-1.0, 0.0]),
        // On the diagonal, 45° leaves x at the origin's, which is a tie.
        (45.0, [1e6 + 0.5, 1e6 + 0.5], [-0.5, -0.5], [1e6 + 1.0, 1e6]),
        (0.0, [0.0, 0.0], [0.499_999_999_999_999_94, -0.5], [0.0, 0.0]),
    ];
    for (degrees, origin, mut offset, expected) in cases {
        for quarters in 0..4 {
            let rotation =
                to_whole_numbers(degrees + 90.0 * f64::from(quarters)).with_origin(origin);
            let mut points = [[origin[0] + offset[0], origin[1] + offset[1]]; 5];
            assert_eq!(
                rotation.apply(points[0]).unwrap(),
                expected.into(),
                "{degrees} + {quarters}"
            );
            rotation.apply_in_place(&mut points).unwrap();
            assert_eq!(points, [expected; 5]);
            offset = [offset[1], -offset[0]];
        }
    }
}

#[test]
fn the_last_digit_of_an_angle_breaks_a_tie() {
    let tip = |degrees| to_whole_numbers(degrees).apply([1, 0]).unwrap().y;
    assert_eq!([29.999_999_999_999_996, 30.0, 360_000_000_000_030.0].map(tip), [0.0, 1.0, 1.0]);
    let nudged = |degrees| to_whole_numbers(degrees).apply([0.5, 7.0]).unwrap().x;
    assert_eq!([1e-300, -1e-300].map(nudged), [0.0, 1.0]);
}

#[test]
fn decimal_ties_go_up_and_print_as_typed() {
    let set = load(
        r#"{"grid_step": 0.1, "origin": [0,0], "corners": [[0.15,0.25],[2.15,0.25],[-0.05,2.35]]}"#,
    );
    assert!(set.turn(Angle::ZERO).unwrap().to_json().contains("[[0.2,0.3],[2.2,0.3],[0,2.4]]"));
}

#[test]
fn a_flip_comes_first_and_keeps_the_winding() {
    let ramp =
        piece(r#"{"origin": [0,0], "corners": [[5,2],[6,2],[5,4]], "anchors": {"a": [1,0.25]}}"#);
    let turned = ramp.turn(Turn::new(Angle::RIGHT).with_flip(true)).unwrap().into_piece();
    assert_eq!(corners(&turned), [[-2.0, -5.0], [-4.0, -5.0], [-2.0, -6.0]]);
    assert_eq!(turned.anchor("a"), Some(Point::new(-0.25, -1.0)));
}

#[test]
fn anchors_move_with_a_piece_that_is_shifted() {
    let slab = piece(
        r#"{"origin": [1.5,1], "corners": [[0,0],[3,0],[3,2],[0,2]], "anchors": {"a": [3,2]}}"#,
    );
    let turned = slab.turn(Angle::RIGHT).unwrap();
    assert_eq!(corners(turned.piece()), [[3.0, 0.0], [3.0, 3.0], [1.0, 3.0], [1.0, 0.0]]);
    assert_eq!(
        (turned.piece().anchor("a"), codes(turned.warnings())),
        (Some([1, 3].into()), vec!["shifted"])
    );
}

#[test]
fn what_snap_corners_breaks_is_repaired_and_reported() {
    let cases = [
        (r#""corners": [[0,0],[6,0],[6,0.4],[3,0.45],[3,2],[0,2]]"#, 6.0, &["repaired"][..]),
        (r#""corners": [[0,0],[9,0],[9,0.4]]"#, 0.0, &["vanished"]),
        (
            r#""corners": [[0,0],[4,0],[4,4],[0,4]], "holes": [[[2,2],[2.2,2],[2,2.2]]]"#,
            16.0,
            &["repaired", "hole-lost"],
        ),
        (
            r#""corners": [[0,0],[6,0],[6,2],[4,2],[4,0.2],[2,0.2],[2,2],[0,2]]"#,
            8.0,
            &["repaired", "split"],
        ),
        // The third corner starts just on one side of the long edge, and snaps to the other.
        (r#""corners": [[0,0],[10,1],[3,0.4]]"#, 1.5, &["repaired"]),
    ];
    for (shape, area, expected) in cases {
        let turned = piece(&format!("{{{shape}}}"))
            .with_grid_step(Step::ONE)
            .turn(Turn::default().with_snap(Snap::Corners))
            .unwrap();
        assert_eq!(codes(turned.warnings()), [&["off-grid"], expected].concat(), "{shape}");
        assert_eq!(turned.piece().area(), area, "{shape}");
    }
}

#[test]
fn a_ring_that_touches_itself_is_repaired_on_input() {
    let set = load(r#"{"corners": [[0,0],[2,0],[2,2],[4,2],[4,4],[2,4],[2,2],[0,2]]}"#);
    assert_eq!((codes(set.warnings()), set.pieces()[0].area()), (vec!["repaired"], 8.0));
}

#[test]
fn validity_is_judged_on_the_decimals_that_were_typed() {
    let with_hole = |x| {
        Shape::from_parts([[
            [[0.0, 0.0], [0.9, 0.0], [0.3, 0.9]],
            [[x, 0.3], [0.4, 0.3], [0.3, 0.1]],
        ]])
    };
    assert!(with_hole(0.1).is_ok());
    assert!(with_hole(0.1_f64.next_down()).is_err());
}

/// The outline of some cells: holes, parts and corners that touch are all common.
fn blob() -> impl Strategy<Value = Shape> {
    prop::collection::btree_set([0..6, 0..6], 1..30)
        .prop_map(|cells| Piece::from_cells("", Cells::new(cells).unwrap()).to_shape().unwrap())
}

fn with_origin(shape: &Shape, halves: [i32; 2]) -> Piece {
    Piece::from_shape("p", shape.clone())
        .with_origin(halves.map(|half| f64::from(half) / 2.0))
        .unwrap()
}

fn any_degrees() -> impl Strategy<Value = f64> {
    prop_oneof![
        (0..24).prop_map(|n| f64::from(15 * n)),
        (0..36_000).prop_map(|n| f64::from(n) / 100.0)
    ]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn four_quarter_turns_are_the_identity(shape in blob(), [x, y] in [-9..9, -9..9], up: bool) {
        let start = with_origin(&shape, [x + y, x - y]).with_y_axis(if up { YAxis::Up } else { YAxis::Down });
        let end = (0..4).fold(start, |piece, _| piece.turn(Angle::RIGHT).unwrap().into_piece());
        prop_assert_eq!(end.to_shape().unwrap(), shape);
    }

    #[test]
    fn a_right_angle_keeps_the_shape_about_any_origin(shape in blob(), origin in [-900..900, -900..900]) {
        let piece = Piece::from_shape("p", shape).with_origin(origin.map(|value| f64::from(value) / 100.0)).unwrap();
        let (before, after) = (corners(&piece), corners(piece.turn(Angle::RIGHT).unwrap().piece()));
        for ([x, y], turned) in before.iter().zip(&after) {
            prop_assert_eq!([turned[0] - after[0][0], turned[1] - after[0][1]], [before[0][1] - y, x - before[0][0]]);
        }
    }

    #[test]
    fn translation_commutes(shape in blob(), [x, y] in [-9..9, -9..9], [dx, dy] in [-999_999..999_999, -99..99], degrees in any_degrees()) {
        let by = |point: &Point| [point.x + f64::from(dx), point.y + f64::from(dy)];
        let rings = shape.parts().map(|part| [part.corners()].into_iter().chain(part.holes()).map(|ring| ring.iter().map(by)));
        let far = with_origin(&Shape::from_parts(rings).unwrap(), [x + 2 * dx, y + 2 * dy]);
        let turn = Turn::new(cw(degrees));
        for turn in [turn, turn.with_snap(Snap::Corners)] {
            let near = with_origin(&shape, [x, y]).turn(turn).map(|near| near.piece().to_shape().unwrap().corners().iter().map(by).collect::<Vec<_>>());
            let far = far.turn(turn).map(|far| corners(far.piece()));
            prop_assert_eq!(far.map_err(|error| code(&error)), near.map_err(|error| code(&error)));
        }
    }

    #[test]
    fn output_is_valid_and_loads_again(shape in blob(), origin in [-9..9, -9..9], degrees in any_degrees(), flip: bool, step in 1..5) {
        let piece = with_origin(&shape, origin).with_grid_step(Step::new(f64::from(step) / 2.0).unwrap());
        let set = PieceSet::from_iter([piece]).turn(Turn::new(cw(degrees)).with_flip(flip).with_snap(Snap::Corners)).unwrap();
        let (turned, again) = (set.pieces()[0].to_shape().unwrap(), load(&set.to_json()));
        prop_assert!(is_valid_to_geo(&turned));
        prop_assert_eq!((again.pieces()[0].to_shape().unwrap(), again.warnings()), (turned, &[][..]));
    }

    #[test]
    fn unsnapped_corners_are_the_textbook_ones(shape in blob(), degrees in any_degrees()) {
        let piece = with_origin(&shape, [0, 0]).with_y_axis(YAxis::Up);
        let turned = piece.turn(Turn::new(Angle::ccw(degrees).unwrap()).with_snap(Snap::None)).unwrap();
        let (sin, cos) = degrees.to_radians().sin_cos();
        for ([x, y], after) in corners(&piece).into_iter().zip(corners(turned.piece())) {
            prop_assert!((after[0] - (x * cos - y * sin)).hypot(after[1] - (x * sin + y * cos)) < 1e-13);
        }
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    /// Rings that only touch are rebuilt, so a shape is valid as given when nothing changed.
    #[test]
    fn validity_agrees_with_geo(rings in prop::collection::vec(prop::collection::vec([0..7, 0..7], 3..6), 1..3)) {
        let line = |ring: &Vec<[i32; 2]>| {
            let mut points: Vec<[f64; 2]> = ring.iter().map(|point| point.map(f64::from)).collect();
            points.dedup();
            geo::LineString::from(points)
        };
        let polygon = geo::Polygon::new(line(&rings[0]), rings[1..].iter().map(line).collect());
        let has_area = |ring: &Vec<[i32; 2]>| geo::Area::unsigned_area(&geo::Polygon::new(line(ring), Vec::new())) > 0.0;
        match Shape::from_parts([rings.clone()]) {
            Ok(shape) => prop_assert!(is_valid_to_geo(&shape)),
            // geo lets a flat triangle pass.
            Err(_) => prop_assert!(!polygon.is_valid() || !rings.iter().all(has_area)),
        }
    }
}

/// Neighbouring `f64` near 10¹⁴ are 1/64 apart, so they cannot hold these after a turn.
#[test]
fn only_a_turn_that_snaps_speaks_of_snapping() {
    let [speck, notched] = ["[[0,0],[0.001,0],[0,0.001]]", "[[0,0],[9,0],[9,9],[4,0.0001],[0,9]]"]
        .map(|corners| piece(&format!(r#"{{"corners": {corners}, "origin": [1e14, 1e14]}}"#)));
    let mut refused = 0;
    for degrees in 1..90 {
        let turn = Turn::new(cw(degrees.into())).with_snap(Snap::None);
        match speck.turn(turn) {
            Ok(turned) => {
                assert_eq!((corners(turned.piece()).len(), turned.warnings()), (3, &[][..]))
            }
            Err(error) => {
                let said = format!("{}; {}", error.message(), error.help().unwrap());
                assert!(said.starts_with("rounding") && !said.contains("--"), "{said}");
                assert_eq!(code(&error), "vanished");
                refused += 1;
            }
        }
        // The tip of the notch can move off the base, so this one stays whole.
        let turned = notched.turn(turn).unwrap();
        assert_eq!((corners(turned.piece()).len(), turned.warnings()), (5, &[][..]));
    }
    assert!(refused > 0);
}

#[test]
fn a_cell_piece_never_meets_the_limit_on_corners() {
    // Each of the 250,001 lone cells has four corners.
    let dots = Cells::new((0..250_001).map(|index| [index % 500 * 2, index / 500 * 2])).unwrap();
    let turned = Piece::from_cells("dots", dots)
        .turn(Turn::new(cw(30.0)).with_cover(Cover::Center))
        .unwrap();
    // A slanted square holds one centre on average.
    assert!((turned.piece().area() / 250_001.0 - 1.0).abs() < 0.01);
    assert!(turned.warnings().iter().all(|warning| !warning.message().contains("outline")));
}

#[test]
fn converting_rows_with_two_empty_characters_is_a_guess() {
    let room = r#"{"rows": ["+--+", "|..|", "+--+"]}"#;
    for command in
        ["rotate --cw 0 --as cells", "rotate --cw 90 --as rows,corners", "rotate --cw 10"]
    {
        // Whether "|" is a line is a doubt of its own.
        let command = &format!("{command} --directions none");
        let Ran { status, out, err: doubted } = run(command, room);
        assert!(
            status == 1 && out.is_empty() && doubted.contains("error[guessed]"),
            "{command}: {doubted}"
        );
        assert!(doubted.contains(r#""-" and ".""#) && doubted.contains("--empty"), "{doubted}");
        assert!(!run(&format!("{command} --empty ."), room).err.contains("guessed"), "{command}");
    }
    let kept = run("rotate --cw 90 --strict --directions none", room);
    assert!(kept.out.contains(r#"["+|+","-.-","-.-","+|+"]"#), "{}", kept.err);
    for sure in [r##"{"rows": [".#.", "#"]}"##, r#"{"matrix": [[0, 1], [null, 1]]}"#] {
        assert_eq!(run("rotate --cw 0 --as cells --strict", sure).status, 0, "{sure}");
    }
}

#[test]
fn slanted_snaps_are_those_of_exact_arithmetic() {
    let table = read("tests/snaps.txt");
    let rows: Vec<&str> =
        table.lines().filter(|row| !row.is_empty() && !row.starts_with('#')).collect();
    assert_eq!(rows.len(), 400);
    for row in rows {
        let numbers: Vec<f64> = row.split(' ').map(|number| number.parse().unwrap()).collect();
        let [degrees, step, origin_x, origin_y, x, y, to_x, to_y] = numbers.try_into().unwrap();
        let rotation = Rotation::new(cw(degrees))
            .with_origin([origin_x, origin_y])
            .with_grid_step(Step::new(step).unwrap());
        assert_eq!(rotation.apply([x, y]).unwrap(), Point::new(to_x, to_y), "{row}");
        // Enough for whole SIMD groups and a remainder.
        let mut buffer = [[x, y]; 37];
        rotation.apply_in_place(&mut buffer).unwrap();
        assert_eq!(buffer, [[to_x, to_y]; 37], "{row}");
    }
}

#[test]
fn an_area_is_the_same_near_zero_and_far_out() {
    let mut seed = 3_u64;
    for size in [9, 1000, 499_999] {
        let mut next = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as i64 % size + 1
        };
        let [a, b, c, d] = [0; 4].map(|_| next());
        // Four right triangles about (0, 0).
        let kite =
            |at: i64| [[a, 0], [0, b], [-c, 0], [0, -d]].map(|[x, y]| [(x + at) as f64, y as f64]);
        for at in [0, 10_000_000] {
            assert_eq!(
                polyturn::Shape::new(kite(at)).unwrap().area(),
                ((a + c) * (b + d)) as f64 / 2.0
            );
        }
    }
}
