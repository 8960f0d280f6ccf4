//! A rotation system as tables that need no further rules.

use crate::escape::push_json_string;
use crate::grid::Value;
use crate::kicks::{Condition, KickPiece, Placement, RotationSystem, Rule, State};
use crate::math::number::push_integer;
use crate::math::{Spin, YAxis};
use crate::write::{Object, push_cell, push_list};

impl RotationSystem {
    /// Every state and every test as JSON, with y down, as `polyturn systems --resolved` prints it.
    pub fn to_resolved_json(&self) -> String {
        let (system, mut json) =
            (self.clone().with_y_axis(YAxis::Down), String::from("{\"name\": "));
        push_json_string(&mut json, system.name());
        if system.pieces.iter().flat_map(rules).any(|rule| rule.is_floor_kick) {
            json += &format!(", \"floor_kicks\": {}", system.pieces[0].floor_kicks);
        }
        for (index, piece) in system.pieces.iter().enumerate() {
            json += if index == 0 { ", \"pieces\": {\n  " } else { ",\n  " };
            push_json_string(&mut json, piece.name());
            json += ": ";
            push_piece(&mut json, piece);
        }
        json + "\n}}\n"
    }
}

fn rules(piece: &KickPiece) -> impl Iterator<Item = &Rule> {
    piece.tests.iter().flatten().flat_map(|rules| rules.iter())
}

fn push_piece(out: &mut String, piece: &KickPiece) {
    let mut object = Object::open(out);
    push_cell(object.key("size"), piece.size().into(), None);
    if rules(piece).any(|rule| rule.condition == Some(Condition::CenterColumn)) {
        push_integer(object.key("center_column"), piece.column);
    }
    let cells = |state| piece.values(Placement::new([0, 0], state));
    let mut states = Object::open(object.key("states"));
    for state in State::ALL {
        push_list(states.key(state.word()), cells(state), |out, (cell, _)| {
            push_cell(out, cell, None)
        });
    }
    states.close();
    // One letter for a whole piece says no more than its name.
    let first = cells(State::Spawn).next().and_then(|first| first.1);
    if State::ALL.into_iter().flat_map(cells).any(|own| own.1 != first) {
        let mut values = Object::open(object.key("values"));
        for state in State::ALL {
            push_list(values.key(state.word()), cells(state), |out, (_, value)| {
                out.push_str(value.map_or("null", Value::as_json))
            });
        }
        values.close();
    }
    let mut kicks = Object::open(object.key("kicks"));
    for (from, spin) in State::ALL.into_iter().flat_map(|from| Spin::ALL.map(|spin| (from, spin))) {
        let rules = &piece.tests[from as usize][spin as usize];
        if !rules.is_empty() {
            push_list(
                kicks.user_key(&format!("{from}>{}", from.turned(spin))),
                rules.iter(),
                push_test,
            );
        }
    }
    kicks.close();
    object.close();
}

fn push_test(out: &mut String, rule: &Rule) {
    let mut test = Object::open(out);
    push_cell(test.key("move"), rule.offset, None);
    rule.condition
        .into_iter()
        .for_each(|condition| push_json_string(test.key("if"), condition.word()));
    if rule.is_floor_kick {
        test.key("floor_kick").push_str("true");
    }
    test.close();
}
