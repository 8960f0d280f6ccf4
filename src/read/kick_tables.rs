//! The kick tables of a system file.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::grid::Cell;
use crate::json::{Member, Node};
use crate::kicks::{Condition, Rule, State, Table};
use crate::limits;
use crate::math::{Spin, YAxis};
use crate::read::build::points::cell;
use crate::read::fields::{self, Fields};
use crate::rules::ring::list;

/// The table of the pieces that name none.
pub(crate) const DEFAULT_TABLE: &str = "default";

pub(crate) fn count(node: Node) -> Result<u32> {
    let count = node.number().filter(|&number| f64::from(number as u32) == number);
    count
        .map(|count| count as u32)
        .ok_or_else(|| node.expected("a count").with_help("write 0 or a larger whole number"))
}

/// A cell no further from zero than the limit.
pub(crate) fn near_cell(node: Node) -> Result<Cell> {
    let cell = cell(node, false)?;
    if cell.is_within(limits::STEPS) {
        Ok(cell)
    } else {
        Err(node.blame(Error::limit("a coordinate is past the limit of 10^9 cells from zero")))
    }
}

/// A move, with y down.
fn offset(node: Node, y_axis: YAxis) -> Result<Cell> {
    near_cell(node).map(|cell| Cell::new(cell.x, cell.y * y_axis.downward()))
}

/// A turn from one state wins over the same turn from every state.
pub(crate) fn table(node: Node, y_axis: YAxis, has_limit: bool) -> Result<Table> {
    if !node.is_object() {
        return Err(node
            .expected("a kick table")
            .with_help("write it as {\"cw\": [[0,0], [1,0]], \"R>0\": [[0,0]]}"));
    }
    // The last row is for every state.
    let mut given: [[Option<Arc<[Rule]>>; 3]; 5] = Default::default();
    for member in node.members() {
        let mut rules = Vec::new();
        for test in list(member.value, "tests")? {
            if rules.len() == limits::KICK_TESTS {
                return Err(test.blame(Error::limit("the turn is past the limit of 1,024 tests")));
            }
            rules.push(rule(test, y_axis, has_limit)?);
        }
        let rules: Arc<[Rule]> = rules.into();
        for turn in member.name().split(',') {
            let (from, spin) = transition(turn, &member)?;
            if given[from.map_or(4, |from| from as usize)][spin as usize]
                .replace(rules.clone())
                .is_some()
            {
                return Err(member
                    .key
                    .error(format!("the turn {} is given twice", quoted(turn.trim())))
                    .with_help("remove one"));
            }
        }
    }
    Ok([0, 1, 2, 3].map(|from| {
        [0, 1, 2]
            .map(|spin| given[from][spin].clone().or(given[4][spin].clone()).unwrap_or_default())
    }))
}

fn transition(text: &str, member: &Member) -> Result<(Option<State>, Spin)> {
    let parsed = match text.split_once('>') {
        None => text.parse().map(|spin| (None, spin)),
        Some((from, to)) => from.trim().trim_end_matches('-').parse().and_then(|from: State| {
            let to: State = to.parse()?;
            let spin = Spin::ALL.into_iter().find(|&spin| from.turned(spin) == to);
            Ok((Some(from), spin.ok_or_else(|| Error::invalid(format!("{from}>{to} is no turn")))?))
        }),
    };
    parsed.map_err(|error| {
        member.key.blame(
            error.with_help(
                "a turn is cw, ccw, half, or two of the states 0, R, 2 and L, as in 0>R",
            ),
        )
    })
}

fn rule(node: Node, y_axis: YAxis, has_limit: bool) -> Result<Rule> {
    let mut fields = Fields::new(node.members())?;
    let Some(moved) = fields.take_named("move") else {
        let help = "a test is [dx, dy], or {\"move\": [dx, dy]} with \"if\" or \"floor_kick\"";
        let offset = offset(node, y_axis).map_err(|error| error.with_help(help))?;
        return Ok(Rule { offset, condition: None, is_floor_kick: false });
    };
    let condition = fields.take_named("if").map(|node| {
        let word =
            node.string().unwrap_or_default().trim().to_lowercase().replace("centre", "center");
        let condition = Condition::ALL.into_iter().find(|condition| condition.word() == word);
        condition.ok_or_else(|| node.expected("\"center-column\" or \"resting\""))
    });
    let is_floor_kick = match fields.take_named("floor_kick") {
        Some(flag) if flag.text() == "true" && !has_limit => {
            return Err(flag
                .error("the system sets no limit on floor kicks")
                .with_help("add \"floor_kicks\": 1 beside \"kicks\""));
        }
        Some(flag) => flag.text().parse().map_err(|_| flag.expected("true or false"))?,
        None => false,
    };
    if let Some(other) = fields.members().next() {
        let error = other.key.error(format!("a test has no key {}", quoted(&other.name())));
        return Err(error.with_help("its keys are \"move\", \"if\" and \"floor_kick\""));
    }
    Ok(Rule { offset: offset(moved, y_axis)?, condition: condition.transpose()?, is_floor_kick })
}

/// Whether `node` has a key that names a turn, as a table does.
pub(crate) fn is_table(node: Node) -> bool {
    node.members()
        .any(|member| member.name().split(',').all(|turn| transition(turn, &member).is_ok()))
}

/// The `shift` of each state, along the piece's own axes.
pub(crate) fn shifts(node: Node) -> Result<[Cell; 4]> {
    if !node.is_object() {
        return Err(node
            .expected("a move for each state")
            .with_help("write it as {\"2\": [0, -1]}"));
    }
    let mut shifts = [None; 4];
    for member in node.members() {
        let state: State = member.name().parse().map_err(|error| member.key.blame(error))?;
        if shifts[state as usize].replace(near_cell(member.value)?).is_some() {
            return Err(fields::repeated(&member));
        }
    }
    Ok(shifts.map(Option::unwrap_or_default))
}

/// The quarter turns whose kicks are not the reverse of those back, if most are.
pub(crate) fn irreversible(table: &Table) -> Vec<String> {
    let (mut reversible, mut others) = (0, Vec::new());
    for (from, to) in State::ALL.map(|from| (from, from.turned(Spin::Cw))) {
        let (there, back) =
            (&table[from as usize][Spin::Cw as usize], &table[to as usize][Spin::Ccw as usize]);
        if there
            .iter()
            .map(|rule| Cell::default() - rule.offset)
            .eq(back.iter().map(|rule| rule.offset))
        {
            reversible += usize::from(there.len() > 1);
        } else {
            others.push(format!("{from}>{to} and {to}>{from}"));
        }
    }
    if reversible > 2 { others } else { Vec::new() }
}
