//! The file of a rotation system: a piece file with kick tables.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::escape::{printable, quoted};
use crate::format::batch::{Batch, Content};
use crate::format::build::points::{cell, list};
use crate::format::fields::{self, Fields};
use crate::format::file::File;
use crate::format::options::{Format, Reader};
use crate::format::warnings::slip;
use crate::format::{keys, settings};
use crate::grid::Cell;
use crate::json::{Member, Node};
use crate::kicks::{Condition, KickPiece, RotationSystem, Rule, State, Table};
use crate::limits;
use crate::math::{Spin, YAxis};
use crate::piece::Piece;
use crate::warning::Warning;

/// The table of the pieces that name none.
const DEFAULT_TABLE: &str = "default";

impl RotationSystem {
    /// Reads a system file, as leniently as a piece file.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`], and for a missing y axis, an unknown table, state or condition, an
    /// origin whose quarter turns leave the grid, or a repeated name.
    ///
    /// ```
    /// let json = r#"{"y_axis": "down", "pieces": [{"name": "bar", "rows": ["...", "xxx", "..."]}],
    ///                  "kicks": {"default": {"cw, ccw": [[0,0], [1,0], [-1,0]]}}}"#;
    /// assert_eq!(polyturn::RotationSystem::read(json.as_bytes())?.piece("bar")?.size(), [3, 3]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn read(input: impl Read) -> Result<Self> {
        let first = Reader::new().with_format(Format::Json).stream(input).next().transpose()?;
        first
            .as_ref()
            .and_then(|batch| Some(read(batch, batch.file()?)))
            .unwrap_or_else(|| Err(Error::invalid("the input is empty")))
    }

    /// Reads the file that `batch` is from as a system, if it is meant as one: it has `kicks`, and
    /// either a default table or a piece that names its table.
    ///
    /// The errors are those of [`read`](Self::read).
    ///
    /// ```
    /// use polyturn::{Reader, RotationSystem};
    ///
    /// let batch = Reader::new().stream(RotationSystem::builtin_json("nes")?.as_bytes()).next().unwrap()?;
    /// assert_eq!(RotationSystem::detect(&batch).unwrap()?.name(), "nes");
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn detect(batch: &Batch) -> Option<Result<Self>> {
        let file = batch.file()?;
        let tables = file.scanned.root().get("kicks")?;
        let is_copied =
            batch.header().properties().any(|own| own.0.trim().eq_ignore_ascii_case("kicks"));
        let names_table = || {
            let mut entries = batch.planned().flatten();
            entries.any(|entry| entry.slot.node.get("kicks").is_some_and(Node::is_string))
        };
        (is_copied && (tables.get(DEFAULT_TABLE).is_some() || names_table()))
            .then(|| read(batch, file))
    }
}

fn read(batch: &Batch, file: &Arc<File>) -> Result<RotationSystem> {
    let root = file.scanned.root();
    system(batch, file, root).map_err(|error| root.locate(error))
}

/// A warning for each key of `fields` that is one slip from one of `known`.
fn slips(fields: &Fields, known: &[&'static str]) -> Vec<Warning> {
    let remarks = fields.slips(|member| keys::slip(&member.name(), known.iter().copied()));
    remarks.filter_map(|remark| slip(&remark)).collect()
}

fn system(batch: &Batch, file: &Arc<File>, root: Node) -> Result<RotationSystem> {
    let missing = |key: &str, help: &str| {
        root.error(format!("a rotation system needs \"{key}\"")).with_help(help)
    };
    let fields = Fields::new(root.members())?;
    let tables = fields.peek("kicks").filter(|tables| tables.is_object());
    let tables = tables.ok_or_else(|| {
        missing("kicks", "it maps names to tables; `polyturn systems srs` prints an example")
    })?;
    let y_axis = fields.peek("y_axis").ok_or_else(|| {
        missing("y_axis", "published tables mostly have \"up\", and screens \"down\"")
    })?;
    let y_axis = settings::y_axis(y_axis)?;
    let limit = fields.peek("floor_kicks").map(count).transpose()?;
    let tables = Fields::new(tables.members())?;
    let tables = tables.members().map(|each| {
        Ok((each.name().trim().to_owned(), table(each.value, y_axis, limit.is_some())?))
    });
    let tables =
        Tables { by_name: tables.collect::<Result<_>>()?, floor_kicks: limit.unwrap_or(0) };

    let mut warnings = file.warnings.clone();
    warnings.extend(slips(&fields, &["floor_kicks"]));
    let (mut pieces, mut names) = (Vec::new(), HashSet::new());
    for index in 0..file.plan.sections.len() {
        let content = Content::Section { file: file.clone(), index, tokens: Default::default() };
        let batch = Batch { shared: batch.shared.clone(), content };
        for entry in batch.planned() {
            let entry = entry?;
            let (node, name) = (entry.slot.node, entry.piece.name.clone());
            warnings.extend_from_slice(&entry.warnings);
            if !names.insert(name.clone()) {
                let error =
                    Error::invalid("an earlier piece has the same name").with_help("rename one");
                return Err(entry.locate(error.in_piece(&name)));
            }
            if pieces.len() == limits::KICK_PIECES {
                return Err(
                    entry.locate(Error::limit("the system is past the limit of 1,024 pieces"))
                );
            }
            let piece = tables.attach(entry.piece.clone(), node, &mut warnings);
            pieces.push(piece.map_err(|error| entry.locate(error.in_piece(&name)))?);
        }
    }
    if pieces.is_empty() {
        return Err(missing("pieces", "list at least one"));
    }
    let text = |key| fields.peek(key).and_then(Node::label).map(String::from);
    let (name, title) =
        (text("name").unwrap_or("custom".into()), text("title").unwrap_or_default());
    Ok(RotationSystem { name, title, pieces, y_axis: YAxis::Down, warnings })
}

struct Tables {
    by_name: HashMap<String, Table>,
    floor_kicks: u32,
}

impl Tables {
    fn attach(&self, piece: Piece, node: Node, warnings: &mut Vec<Warning>) -> Result<KickPiece> {
        let fields = Fields::new(node.members())?;
        let mut slips = slips(&fields, &["kicks", "shift"]);
        Warning::attribute(&mut slips, piece.name());
        warnings.append(&mut slips);

        let named = fields.peek("kicks");
        let name = named
            .map(|name| name.label().ok_or_else(|| name.expected("the name of a table")))
            .transpose()?;
        let name = name.as_deref().map_or(DEFAULT_TABLE, str::trim);
        let table = self.by_name.get(name).ok_or_else(|| {
            let mut names: Vec<&str> = self.by_name.keys().map(String::as_str).collect();
            names.sort_unstable();
            let error =
                named.unwrap_or(node).error(format!("there is no kick table {}", quoted(name)));
            error.with_help(format!(
                "set the piece's \"kicks\" to one of: {}",
                printable(&names.join(", "), 200)
            ))
        })?;

        let mut shifts = [None; 4];
        if let Some(node) = fields.peek("shift") {
            if !node.is_object() {
                return Err(node
                    .expected("a move for each state")
                    .with_help("write it as {\"2\": [0, -1]}"));
            }
            for member in node.members() {
                let state: State =
                    member.name().parse().map_err(|error| member.key.blame(error))?;
                if shifts[state as usize].replace(offset(member.value, piece.y_axis())?).is_some() {
                    return Err(fields::repeated(&member));
                }
            }
        }
        KickPiece::new(piece, shifts.map(Option::unwrap_or_default), table, self.floor_kicks)
    }
}

pub(super) fn count(node: Node) -> Result<u32> {
    let count = node.number().filter(|&number| f64::from(number as u32) == number);
    count
        .map(|count| count as u32)
        .ok_or_else(|| node.expected("a count").with_help("write 0 or a larger whole number"))
}

/// A cell no further from zero than the limit.
pub(super) fn near_cell(node: Node) -> Result<Cell> {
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
fn table(node: Node, y_axis: YAxis, has_limit: bool) -> Result<Table> {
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
