//! Rotation systems.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use polyturn::{Board, Cell, Outcome, Placement, RotationSystem, Spin, State, YAxis};
use proptest::prelude::*;

use crate::support::*;

const STATES: [State; 4] = [State::Spawn, State::Right, State::Half, State::Left];
const SPINS: [Spin; 3] = [Spin::Cw, Spin::Half, Spin::Ccw];

#[test]
fn every_state_and_test_of_every_system_is_the_published_one() {
    let facts = read("tests/systems.txt");
    let facts: Vec<Vec<&str>> = facts.lines().map(|line| line.split(' ').collect()).collect();
    assert_eq!(RotationSystem::builtin_names().count(), 13);
    for name in RotationSystem::builtin_names() {
        let system = RotationSystem::builtin(name).unwrap();
        assert_eq!((system.name(), system.pieces().len()), (name, 7));
        for (piece, state) in
            system.pieces().iter().flat_map(|piece| STATES.map(|state| (piece, state)))
        {
            let own =
                || facts.iter().filter(|fact| fact[0] == name && fact[1].contains(piece.name()));
            let from = Placement::new([0, 0], state);
            assert_eq!(
                piece.cells(from).collect::<Vec<_>>(),
                drawn(own().next().unwrap()[2 + state as usize])
            );
            for spin in SPINS {
                let mut spent = from;
                spent.floor_kicks = 1;
                let closed = piece.explain(spent, spin, |_| true);
                let tests = closed.iter().enumerate().map(|(index, trial)| {
                    let condition = match condition(piece, from, spin, index) {
                        Some("resting") => "r",
                        Some(_) => "c",
                        None => "",
                    };
                    let floor = if trial.outcome == Outcome::Spent { "f" } else { "" };
                    format!("{},{}{condition}{floor}", trial.placement.at.x, -trial.placement.at.y)
                });
                let turn = format!("{state}>{}", state.turned(spin));
                let expected =
                    own().find(|fact| fact[2] == turn).map_or(&[][..], |fact| &fact[3..]);
                assert_eq!(tests.collect::<Vec<_>>(), expected, "{name} {} {turn}", piece.name());
            }
        }
    }
}

/// The condition of a test, which a board with one block in the right place leaves unmet.
fn condition(
    piece: &polyturn::KickPiece,
    from: Placement,
    spin: Spin,
    test: usize,
) -> Option<&'static str> {
    (0..25).map(|index| Cell::new(index % 5, index / 5)).find_map(|block| {
        let trials = piece.explain(from, spin, |cell| cell == block);
        if let Outcome::Unmet(name) = trials.get(test)?.outcome { Some(name) } else { None }
    })
}

/// `picture` has the piece as `o` before the turn. Returns the test that fitted and the picture after.
fn play(
    system: &str,
    name: &str,
    state: State,
    spin: Spin,
    picture: &str,
) -> Option<(usize, String)> {
    let system = RotationSystem::builtin(system).unwrap();
    let (piece, empty) = (system.piece(name).unwrap(), picture.replace('o', "."));
    let (board, own) = (
        Board::from_rows(empty.split('/')).unwrap(),
        drawn(&picture.replace('#', ".").replace('o', "#")),
    );
    let from =
        Placement::new(own[0] - piece.cells(Placement::new([0, 0], state)).next().unwrap(), state);
    assert_eq!(piece.cells(from).collect::<Vec<_>>(), own);
    let kick = piece.turn(from, spin, |cell| board.is_blocked(cell))?;
    let mut after = empty.into_bytes();
    piece
        .cells(kick.placement)
        .for_each(|cell| after[(cell.y * (board.size()[0] + 1) + cell.x) as usize] = b'o');
    Some((kick.test, String::from_utf8(after).unwrap()))
}

#[test]
fn the_t_spin_triple_takes_the_fifth_test() {
    let before = ["##o..", "#ooo.", "#.###", "#..##", "#.###"].join("/");
    let after = ["##...", "#....", "#o###", "#oo##", "#o###"].join("/");
    assert_eq!(play("srs", "T", State::Spawn, Spin::Cw, &before), Some((4, after)));
}

#[test]
fn the_bar_kicks_off_each_wall_in_srs_and_not_in_ars() {
    let (left, right) = ("o..../o..../o..../o....", "....o/....o/....o/....o");
    assert_eq!(
        play("srs", "I", State::Right, Spin::Cw, left),
        Some((2, "...../...../oooo./.....".into()))
    );
    assert_eq!(
        play("srs", "I", State::Right, Spin::Cw, right),
        Some((1, "...../...../.oooo/.....".into()))
    );
    assert_eq!(
        play("srs", "I", State::Left, Spin::Cw, left),
        Some((1, "...../oooo./...../.....".into()))
    );
    assert_eq!(
        play("srs", "I", State::Left, Spin::Cw, right),
        Some((2, "...../.oooo/...../.....".into()))
    );
    assert_eq!(play("ars", "I", State::Right, Spin::Cw, left), None);
}

#[test]
fn the_centre_column_refuses_a_kick_unless_a_side_block_comes_first() {
    assert_eq!(play("ars", "T", State::Spawn, Spin::Cw, "..#../.ooo./..o.."), None);
    assert_eq!(play("ars", "L", State::Spawn, Spin::Cw, "...../.ooo./.o#.."), None);
    assert_eq!(
        play("ars", "L", State::Spawn, Spin::Cw, ".#.../.ooo./.o#.."),
        Some((1, ".#oo./...o./..#o.".into()))
    );
}

#[test]
fn a_floor_kick_needs_a_floor_and_is_used_up() {
    assert_eq!(
        play("ars-tgm3", "I", State::Spawn, Spin::Cw, "..../..../..../oooo"),
        Some((2, "..o./..o./..o./..o.".into()))
    );
    assert_eq!(play("ars-tgm3", "I", State::Spawn, Spin::Cw, "..../..../oooo/...."), None);
    let system = RotationSystem::builtin("ars-tgm3").unwrap();
    let kick = |from| system.piece("I").unwrap().turn(from, Spin::Cw, |cell| cell.y > 1);
    let mut again = Placement::default();
    again.floor_kicks = kick(again).unwrap().placement.floor_kicks;
    assert_eq!((again.floor_kicks, kick(again)), (1, None));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_turn_takes_the_test_that_explain_finds(system in 0..13_usize, a: u64, b: u64) {
        let system = RotationSystem::builtin(RotationSystem::builtin_names().nth(system).unwrap()).unwrap();
        let blocked = |cell: Cell| (a & b) >> (cell.x * 8 + cell.y).rem_euclid(64) & 1 == 1;
        for piece in system.pieces() {
            for (state, spin) in STATES.into_iter().flat_map(|state| SPINS.map(|spin| (state, spin))) {
                let from = Placement::new([0, 0], state);
                let trials = piece.explain(from, spin, blocked);
                let fits = trials.iter().position(|trial| trial.outcome == Outcome::Fits);
                let kick = piece.turn(from, spin, blocked).map(|kick| (kick.test, kick.placement));
                prop_assert_eq!(kick, fits.map(|test| (test, trials[test].placement)));
            }
        }
    }

    #[test]
    fn the_same_picture_gives_the_same_result_under_both_axes(system in 0..13_usize, a: u64, b: u64) {
        let down = RotationSystem::builtin(RotationSystem::builtin_names().nth(system).unwrap()).unwrap();
        let up = down.clone().with_y_axis(YAxis::Up);
        let blocked = |cell: Cell| (a & b) >> (cell.x * 8 + cell.y).rem_euclid(64) & 1 == 1;
        let mirror = |cell: Cell| Cell::new(cell.x, -1 - cell.y);
        for (one, other) in down.pieces().iter().zip(up.pieces()) {
            for (state, spin) in STATES.into_iter().flat_map(|state| SPINS.map(|spin| (state, spin))) {
                let seen = one.turn(Placement::new([0, 0], state), spin, blocked);
                let seen = seen.map(|kick| (kick.test, one.cells(kick.placement).collect::<std::collections::BTreeSet<_>>()));
                let flipped = other.turn(Placement::new([0, -one.size()[1]], state), spin, |cell| blocked(mirror(cell)));
                prop_assert_eq!(seen, flipped.map(|kick| (kick.test, other.cells(kick.placement).map(mirror).collect())));
            }
        }
    }
}

#[test]
fn a_bad_system_is_refused_at_its_place() {
    let good = r#"{"y_axis": "up", "pieces": [{"name": "v", "rows": ["X.","XX"], "kicks": "t", "shift": {"R": [1,0]}}], "kicks": {"t": {"0>R": [[0,0]]}}}"#;
    assert_eq!(
        (run("check --strict", good).status, RotationSystem::read(good.as_bytes()).unwrap().name()),
        (0, "custom")
    );
    let faults = [
        (r#""kicks": "t""#, r#""kicks": "u""#, "\"u\"", "no kick table"),
        ("0>R", "0>Q", "\"0>Q\"", "no state"),
        (r#"{"R":"#, r#"{"X":"#, "\"X\"", "no state"),
        ("0>R", "0>R, 0>R", "\"0>R, 0>R\"", "twice"),
        (r#""name""#, r#""origin": [1,0.5], "name""#, "{\"origin\"", "leave the grid"),
        ("[[0,0]]", "[[0,1e18]]", "[0,1e18]", "limit"),
        ("[[0,0]]", r#"[{"move": [0,1], "if": "wet"}]"#, "\"wet\"", "resting"),
        ("[[0,0]]", r#"[{"move": [0,1], "floor_kick": true}]"#, "true", "no limit"),
        ("[[0,0]]", r#"[{"move": [0,1], "if": "center-column"}]"#, "{\"name\"", "column"),
        (r#""y_axis": "up", "#, "", "{\"pieces\"", "y_axis"),
    ];
    for (from, to, place, cause) in faults {
        let bad = good.replace(from, to);
        let error = RotationSystem::read(bad.as_bytes()).expect_err(&bad);
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(error.location().unwrap().column(), 1 + bad.find(place).unwrap(), "{error}");
        assert_eq!(run("check", &bad).status, 1);
    }
}

const ATTEMPT: &str = r#"{"board": ["....", "....", "....", "...."], "piece": "T", "state": "R", "at": [-1, 1], "turn": "cw"}"#;

#[test]
fn a_bad_attempt_is_refused_at_its_line() {
    let faults = [
        ("\"....\"]", "\"...\"]", "row 4"),
        ("\"T\"", "\"Q\"", "no piece"),
        ("-1", "9e18", "limit"),
        ("cw", "up", "no turn"),
        ("state", "stat", "did you mean"),
    ];
    for (from, to, cause) in faults {
        let ran = run("kick --system srs", format!("{ATTEMPT}\n{}\n", ATTEMPT.replace(from, to)));
        assert!(
            ran.status == 1
                && ran.out.lines().count() == 1
                && ran.err.contains(cause)
                && ran.err.contains(":2:"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn kick_answers_each_line_before_the_next_is_written() {
    let mut child = Command::new(POLYTURN)
        .args(["kick", "--system", "srs"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_mut().unwrap(), "{ATTEMPT}").unwrap();
        let expected = r#"{"turned": true, "state": "2", "at": [0,1], "kick": 1, "cells": [[0,2],[1,2],[2,2],[1,3]], "floor_kicks": 0}"#;
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    assert!(child.wait().unwrap().success());
}
