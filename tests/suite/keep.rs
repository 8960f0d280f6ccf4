//! `Cover::Keep`, judged by a flood fill and by distances that share no code with it.

use std::collections::{BTreeMap, BTreeSet};

use polyturn::{Angle, Cell, Cells, Cover, ErrorKind, Piece, Turn, Turned, YAxis};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

type Set = BTreeSet<(i64, i64)>;

const SIDES: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const CORNERS: [(i64, i64); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn set(piece: &Piece) -> Set {
    cells(piece).into_iter().map(Into::into).collect()
}

fn from_set(cells: &Set) -> Piece {
    Piece::from_cells("p", Cells::new(cells.iter().copied()).unwrap())
}

fn keep(degrees: f64) -> Turn {
    Turn::new(Angle::cw(degrees).unwrap()).with_cover(Cover::Keep)
}

/// Which region holds which: a part is written (…), and a hole or the outside […].
fn nesting(cells: &Set) -> String {
    let around = |all: Vec<i64>| all.iter().min().unwrap() - 1..=all.iter().max().unwrap() + 1;
    let (xs, ys) = cells.iter().copied().unzip();
    let (xs, ys) = (around(xs), around(ys));
    let (mut label, mut regions) = (BTreeMap::new(), Vec::new());
    for first in ys.clone().flat_map(|y| xs.clone().map(move |x| (x, y))) {
        if label.contains_key(&first) {
            continue;
        }
        let (is_part, mut todo) = (cells.contains(&first), vec![first]);
        while let Some((x, y)) = todo.pop() {
            let is_own = cells.contains(&(x, y)) == is_part && xs.contains(&x) && ys.contains(&y);
            if is_own && label.insert((x, y), regions.len()).is_none() {
                let steps = SIDES.iter().chain(CORNERS.iter().filter(|_| !is_part));
                todo.extend(steps.map(|(a, b)| (x + a, y + b)));
            }
        }
        regions.push((is_part, label.get(&(first.0, first.1 - 1)).copied(), Vec::<String>::new()));
    }
    loop {
        let (is_part, parent, mut inside) = regions.pop().unwrap();
        inside.sort();
        let text = if is_part {
            format!("({})", inside.concat())
        } else {
            format!("[{}]", inside.concat())
        };
        match parent {
            Some(parent) => regions[parent].2.push(text),
            None => return text,
        }
    }
}

/// The furthest that a centre of `from`, turned with y down, lies from the area of `to`.
fn furthest(from: &Set, origin: [f64; 2], degrees: f64, to: &Set) -> f64 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let distance = |&(x, y): &(i64, i64)| {
        let (a, b) = (x as f64 + 0.5 - origin[0], y as f64 + 0.5 - origin[1]);
        let (x, y) = (origin[0] + a * cos - b * sin, origin[1] + a * sin + b * cos);
        let gap = |at: f64, cell: i64| ((at - cell as f64 - 0.5).abs() - 0.5).max(0.0);
        to.iter().map(|&(i, j)| gap(x, i).hypot(gap(y, j))).fold(f64::MAX, f64::min)
    };
    from.iter().map(distance).fold(0.0, f64::max)
}

fn away(source: &Piece, degrees: f64, turned: &Turned) -> f64 {
    let (before, after, origin) = (set(source), set(turned.piece()), source.origin().into());
    furthest(&before, origin, degrees, &after).max(furthest(&after, origin, -degrees, &before))
}

fn pattern() -> impl Strategy<Value = Set> {
    let square = (1..13_i64, 0.3..0.9).prop_flat_map(|(side, share)| {
        let filled = prop::collection::vec(prop::bool::weighted(share), (side * side) as usize);
        filled.prop_map(move |filled| {
            (0..).zip(filled).filter(|each| each.1).map(|(at, _)| (at % side, at / side)).collect()
        })
    });
    square.prop_filter("it has a cell", |cells: &Set| !cells.is_empty())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn patterns_keep_their_nesting_and_the_warnings_are_true(
        cells in pattern(), tenths in 0..3600, origin in [-90..90, -90..90],
    ) {
        let degrees = f64::from(tenths) / 10.0;
        let source = from_set(&cells).with_origin(origin.map(|at| f64::from(at) / 4.0)).unwrap();
        let turned = source.turn(keep(degrees)).unwrap();
        let (result, said) = (set(turned.piece()), codes(turned.warnings()));
        prop_assert_eq!(nesting(&result), nesting(&cells));
        prop_assert_eq!(result.len() != cells.len(), said.contains(&"count-changed"));
        let away = away(&source, degrees, &turned);
        prop_assert!((away - 1.5).abs() < 1e-6 || (away > 1.5) == said.contains(&"drifted"), "{away}");
    }

    #[test]
    fn a_further_right_angle_is_a_quarter_turn_and_no_value_vanishes(
        cells in pattern(), degrees in 1..90_i32, flip: bool, is_up: bool,
    ) {
        let values = Cells::from_values(cells.iter().copied().zip(1_i32..)).unwrap();
        let y_axis = if is_up { YAxis::Up } else { YAxis::Down };
        let source = Piece::from_cells("p", values).with_y_axis(y_axis);
        let [first, second] = [degrees, degrees + 90]
            .map(|angle| source.turn(keep(angle.into()).with_flip(flip)).unwrap().into_piece());
        let quarter = first.turn(Angle::RIGHT).unwrap().into_piece();
        prop_assert_eq!(quarter.to_cells().unwrap(), second.to_cells().unwrap());
        let kept: BTreeSet<&str> = first.cells().map(|cell| cell.1.map_or("1", |value| value.as_json())).collect();
        prop_assert_eq!(kept.len(), cells.len());
    }
}

/// One of each set of polyominoes that turns and flips make alike.
fn free(cells: &Set) -> Set {
    let image = |way: i64| {
        let sign = |bit: i64| if way & bit == 0 { 1 } else { -1 };
        let moved = cells.iter().map(|&(x, y)| if way < 4 { (x, y) } else { (y, x) });
        let moved: Set = moved.map(|(x, y)| (sign(1) * x, sign(2) * y)).collect();
        let first = *moved.first().unwrap();
        moved.iter().map(|(x, y)| (x - first.0, y - first.1)).collect::<Set>()
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn every_polyomino_of_up_to_8_cells_stays_one_at_each_multiple_of_15_degrees() {
    let mut level = BTreeSet::from([Set::from([(0, 0)])]);
    // OEIS A000105.
    for count in [1, 1, 2, 5, 12, 35, 108, 369] {
        assert_eq!(level.len(), count);
        for cells in &level {
            let (source, before) = (from_set(cells), nesting(cells));
            for degrees in (15..360).step_by(15).map(f64::from) {
                let turned = source.turn(keep(degrees)).unwrap();
                let result = set(turned.piece());
                assert_eq!(result.len(), cells.len(), "{cells:?} at {degrees}");
                assert!(turned.warnings().is_empty(), "{cells:?} at {degrees}");
                // The rest are quarter turns of these, as the property above shows.
                if degrees < 90.0 {
                    assert_eq!(nesting(&result), before, "{cells:?} at {degrees}");
                    assert!(away(&source, degrees, &turned) <= 1.0, "{cells:?} at {degrees}");
                }
            }
        }
        let grown = |cells: &Set| {
            let beside = cells.iter().flat_map(|(x, y)| SIDES.map(|(a, b)| (x + a, y + b)));
            let new = beside.filter(|cell| !cells.contains(cell));
            new.map(|cell| free(&(cells | &Set::from([cell])))).collect::<Vec<_>>()
        };
        level = level.iter().filter(|_| count < 369).flat_map(grown).collect();
    }
}

#[test]
fn crowded_patterns_keep_their_nesting_and_say_that_they_drifted() {
    type Pattern = fn(&(i64, i64)) -> bool;
    let patterns: [Pattern; 3] = [
        |(x, y)| (x + y) % 2 == 0,
        |(x, y)| x % 2 == 0 || y % 2 == 0,
        |(x, y)| x.abs().max(y.abs()) % 2 == 0,
    ];
    for is_filled in patterns {
        let square = (-24..=24).flat_map(|y| (-24..=24).map(move |x| (x, y)));
        let cells: Set = square.filter(is_filled).collect();
        let turned = from_set(&cells).turn(keep(40.0)).unwrap();
        assert_eq!(nesting(&set(turned.piece())), nesting(&cells));
        assert!(codes(turned.warnings()).contains(&"drifted"));
    }
}

#[test]
fn a_small_crowded_pattern_stays_near_on_a_second_try() {
    let square = (0..10).flat_map(|y| (0..10).map(move |x| (x, y)));
    let cells: Set = square.filter(|(x, y)| (x + y) % 2 == 0).collect();
    let source = from_set(&cells);
    let turned = source.turn(keep(20.0)).unwrap();
    assert_eq!((set(turned.piece()).len(), nesting(&set(turned.piece()))), (50, nesting(&cells)));
    assert!(away(&source, 20.0, &turned) <= 1.5 && turned.warnings().is_empty());
}

#[test]
fn a_door_stays_in_its_wall_and_a_chest_in_its_room() {
    let room = r########"{"rows": ["#######", "#.....#", "#.....D", "#.....#", "#######"], "door": [6, 2], "chest": [1, 1]}"########;
    for degrees in (5..90).step_by(10) {
        let out = run(
            &format!("rotate --cw {degrees} --cover keep --as cells --carry door --carry chest"),
            room,
        )
        .out;
        let turned = &serde_json::from_str::<Value>(&out).unwrap()["pieces"][0];
        let door = json!([turned["door"][0], turned["door"][1], "D"]);
        assert!(turned["cells"].as_array().unwrap().contains(&door), "{out}");
        let mut walls = set(&load(&out).pieces()[0]);
        let chest = Cell::from([0, 1].map(|axis| turned["chest"][axis].as_i64().unwrap()));
        assert_eq!(nesting(&walls), "[([])]");
        assert!(walls.insert(chest.into()), "{out}");
        let is_walled = |(a, b): (i64, i64)| {
            (1..9).any(|k| walls.contains(&(chest.x + k * a, chest.y + k * b)))
        };
        assert!(SIDES.into_iter().all(is_walled), "{out}");
    }
}

#[test]
fn a_corner_piece_is_covered_before_it_turns() {
    // Below the line x + y = 4 lie 3 + 2 + 1 centres, and 4 on it, which count toward smaller x.
    let ramp = piece(r#"{"corners": [[0,0],[4,0],[0,4]]}"#);
    for degrees in [0.0, 30.0, 90.0, 180.0, 270.0] {
        let turned = ramp.turn(keep(degrees).with_forms([polyturn::Form::Cells])).unwrap();
        assert_eq!((cells(turned.piece()).len(), turned.warnings().len()), (10, 0), "{degrees}");
    }
}

#[test]
fn a_warning_points_to_it_only_where_it_helps() {
    let split = |json: &str| run("rotate --cw 45 --as cells --cover center", json).err;
    assert!(split(r#"{"rows": ["xxxxx"]}"#).contains("--cover keep"));
    let sliver = split(r#"{"origin": [0, 0], "corners": [[0,0],[0.3,0],[0,0.3]]}"#);
    assert!(sliver.contains("vanished") && !sliver.contains("--cover keep"), "{sliver}");
}

#[test]
fn check_takes_a_table_that_it_made() {
    let table = run("orientations --every 30 --cover keep --strict pentominoes", "");
    let checked = run("check --strict", &table.out);
    assert_eq!((table.status, checked.status), (0, 0), "{}", checked.err);
}

#[test]
fn a_box_past_the_limit_is_refused() {
    let far_apart = from_set(&Set::from([(0, 0), (900_000_000, 900_000_000)]));
    assert_eq!(far_apart.turn(keep(30.0)).unwrap_err().kind(), ErrorKind::Limit);
    assert!(far_apart.turn(keep(90.0)).is_ok());
}

#[test]
fn with_no_rule_named_the_quarter_turns_of_an_outline_are_congruent() {
    // Four centres lie on the long edge, and `center` counts them only where the piece is to their left.
    let table = |turn: Turn| {
        let ramp = piece(r#"{"corners": [[0,0],[4,0],[0,4]]}"#);
        let which =
            polyturn::Orientations::new().with_turn(turn.with_forms([polyturn::Form::Cells]));
        ramp.orientations(which).map(|turned| set(turned.unwrap().piece())).collect::<Vec<_>>()
    };
    let corner = |picture| drawn(picture).into_iter().map(Into::into).collect::<Set>();
    let congruent =
        ["####/###/##/#", "####/.###/..##/...#", "...#/..##/.###/####", "#/##/###/####"];
    assert_eq!(table(Turn::default()), congruent.map(corner));
    let by_centres = table(Turn::default().with_cover(Cover::Center));
    assert_eq!(by_centres.iter().map(Set::len).collect::<Vec<_>>(), [10, 6, 6, 10]);
}

#[test]
fn doors_stay_on_their_value_and_single_values_stay_single() {
    let rows = ["#+######", "#,,,,,,#", "#,@,,,,+", "#,,,,$,#", "#,,,,,,#", "####+###"];
    let room = json!({"rows": rows, "doors": [[1, 0], [7, 2], [4, 5]]}).to_string();
    for degrees in (3..90).step_by(3) {
        let turned = given_back(&format!("--cw {degrees} --carry doors"), &room);
        let rows: Vec<String> = serde_json::from_value(turned["rows"].clone()).unwrap();
        let doors: Vec<[usize; 2]> = serde_json::from_value(turned["doors"].clone()).unwrap();
        assert!(doors.iter().all(|&[x, y]| &rows[y][x..=x] == "+"), "{turned}");
        assert_eq!(doors.iter().collect::<BTreeSet<_>>().len(), 3, "{turned}");
        assert_eq!(['@', '$'].map(|own| rows.concat().matches(own).count()), [1, 1], "{turned}");
    }
}

#[test]
fn the_cell_size_changes_no_cell() {
    for (degrees, x, y) in
        (1..6).flat_map(|a| (-3..4).flat_map(move |x| (0..6).map(move |y| (15 * a, x, y))))
    {
        let [whole, tenth] = ["e0", "e-1"].map(|unit| {
            let json = format!(r#"{{"cell_size": 1{unit}, "origin": [{x}{unit}, {y}{unit}], "cells": [[0,0],[0,1]]}}"#);
            set(piece(&json).turn(keep(degrees.into())).unwrap().piece())
        });
        assert_eq!(whole, tenth, "{degrees}° about {x}, {y}");
    }
}
