//! What is exported of a rotation system, or drawn in its file, is what it plays.

use polyturn::{Board, Cell, Placement, RotationSystem, Spin, State};
use proptest::prelude::*;
use serde_json::{Value, from_value};

use crate::support::*;

const STATES: [State; 4] = [State::Spawn, State::Right, State::Half, State::Left];

/// A game that knows only the resolved tables. It gives the test that fits.
fn interpret(
    system: &Value,
    name: &str,
    from: Placement,
    to: State,
    board: &Board,
) -> Option<usize> {
    let piece = &system["pieces"][name];
    let cells = |state: State, by: Cell| -> Vec<Cell> {
        let own: Vec<Cell> = from_value(piece["states"][state.to_string()].clone()).unwrap();
        own.into_iter().map(|cell| cell + from.at + by).collect()
    };
    let first_hit = |cells: Vec<Cell>| cells.into_iter().find(|&cell| board.is_blocked(cell));
    piece["kicks"][format!("{}>{to}", from.state)].as_array()?.iter().position(|test| {
        let holds = match test["if"].as_str() {
            Some("resting") => first_hit(cells(from.state, Cell::new(0, 1))).is_some(),
            Some(_) => first_hit(cells(to, Cell::default()))
                .is_some_and(|cell| piece["center_column"] != cell.x - from.at.x),
            None => true,
        };
        let is_spent = test["floor_kick"] == true
            && system["floor_kicks"].as_u64() <= Some(from.floor_kicks.into());
        holds
            && !is_spent
            && first_hit(cells(to, from_value(test["move"].clone()).unwrap())).is_none()
    })
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn an_interpreter_of_the_resolved_tables_agrees_with_kicks(rows in proptest::collection::vec("[...#]{7}|\\.{5}[.#]{2}", 7), used in 0..2_u32) {
        let board = Board::from_rows(rows).unwrap();
        for system in RotationSystem::builtin_names().map(|name| RotationSystem::builtin(name).unwrap()) {
            let resolved: Value = serde_json::from_str(&system.to_resolved_json()).unwrap();
            for (piece, index) in system.pieces().iter().flat_map(|piece| (0..256).map(move |index| (piece, index))) {
                let mut from = Placement::new([index % 8 - 2, index / 8 % 8 - 2], STATES[index as usize / 64]);
                from.floor_kicks = used;
                for spin in [Spin::Cw, Spin::Half, Spin::Ccw].into_iter().filter(|_| piece.fits(from, |cell| board.is_blocked(cell))) {
                    let test = piece.turn(from, spin, |cell| board.is_blocked(cell)).map(|kick| kick.test);
                    prop_assert_eq!(test, interpret(&resolved, piece.name(), from, from.state.turned(spin), &board));
                }
            }
        }
    }
}

fn states(piece: &str) -> [Vec<Cell>; 4] {
    let system = RotationSystem::read(
        format!(r#"{{"y_axis": "up", "kicks": "srs", "pieces": [{piece}]}}"#).as_bytes(),
    )
    .unwrap();
    STATES.map(|state| system.pieces()[0].cells(Placement::new([0, 0], state)).collect())
}

#[test]
fn drawn_states_are_played_as_drawn_in_either_direction() {
    let bar = states(r#"{"rotations": [["xxx"], ["x","x","x"]], "shift": {"R": [5,5]}}"#);
    assert_eq!(bar, ["###", "#/#/#", "###", "#/#/#"].map(drawn));
    let backward = states(r#"{"rotations": [["x.","xx"], [".x","xx"], ["xx",".x"], ["xx","x."]]}"#);
    assert_eq!(backward, ["#./##", "##/#.", "##/.#", ".#/##"].map(drawn));
}

#[test]
fn an_outline_is_covered_once() {
    assert_eq!(states(r#"{"corners": [[0,0],[2,2],[0,2]]}"#).map(|cells| cells.len()), [3; 4]);
}

#[test]
fn borrowed_kicks_go_by_the_name_of_the_piece() {
    let file = r#"{"kicks": "srs", "pieces": [{"name": "I", "rows": ["xxxx"]}, {"name": "U", "rows": ["x.x"]}]}"#;
    let resolved: Value = serde_json::from_str(&run("systems - --resolved", file).out).unwrap();
    let third = |name: &str| resolved["pieces"][name]["kicks"]["0>R"][2]["move"].to_string();
    assert_eq!([third("I"), third("U")], ["[1,0]", "[-1,-1]"]);
}

#[test]
fn a_placed_piece_has_its_turned_values() {
    let file = r#"{"version": 2, "turning": {"directions": ["arrows"]}, "kicks": "nes", "pieces": [{"rows": ["...", "a#>", "..."]}]}"#;
    let system = RotationSystem::read(file.as_bytes()).unwrap();
    let values = system.pieces()[0].values(Placement::new([4, 0], State::Right));
    let values: Vec<_> = values
        .map(|(cell, value)| (cell.x, cell.y, value.and_then(|own| own.parse::<char>())))
        .collect();
    assert_eq!(values, [(5, 0, Some('a')), (5, 1, None), (5, 2, Some('v'))]);
}

#[test]
fn orientations_of_a_system_keep_to_its_box() {
    let ran = run("orientations nes --piece S --to same", "");
    assert!(ran.out.contains(r###"[["...",".##","##."],[".#.",".##","..#"],["...",".##","##."],[".#.",".##","..#"]]"###), "{}", ran.out);
}

#[test]
fn check_refuses_what_kick_would_and_notes_a_kick_that_does_not_reverse() {
    for kicks in [r#""srz""#, r#"{"JLSTZ": {"cw": [[0,0]]}}"#] {
        assert_eq!(
            run(
                "check",
                format!(r#"{{"y_axis": "up", "kicks": {kicks}, "pieces": [{{"rows": ["x"]}}]}}"#)
            )
            .status,
            1
        );
    }
    let typo = read("data/systems/srs.json").replace(
        r#""2>L, R>0": [[0,0], [2,0], [-1,0], [2,1], [-1,-2]],"#,
        r#""2>L": [[0,0], [2,0]], "R>0": [[0,0], [2,0], [-1,0], [2,1], [-1,-2]],"#,
    );
    assert!(run("check", typo).err.contains(r#"not 2>L and L>2 in "I""#));
    assert_eq!(RotationSystem::builtin("srs").unwrap().note(), None);
}
