//! The file of a rotation system: a piece file with kick tables.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::escape::{printable, quoted};
use crate::json::{Member, Node, Tokens};
use crate::kicks::{KickPiece, RotationSystem, Table};
use crate::limits;
use crate::math::{Spin, YAxis};
use crate::read::fields::Fields;
use crate::read::file::File;
use crate::read::kick_tables::{DEFAULT_TABLE, count, irreversible, shifts, table};
use crate::read::options::{Format, Reader};
use crate::read::{keys, settings};
use crate::stream::batch::Planned;
use crate::stream::batch::{Batch, Content};
use crate::warning::WarningKind;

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

    /// Reads the file that `batch` is from as a system, if it is meant as one: its `kicks` are
    /// tables, or name a built-in system.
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
        batch.file().filter(|file| file.is_system).map(|file| read(batch, file))
    }
}

fn read(batch: &Batch, file: &Arc<File>) -> Result<RotationSystem> {
    let root = file.scanned.root();
    system(batch, file, root).map_err(|error| root.locate(error))
}

/// Refuses a key of `fields` that is one slip from one of `known`, and has a value that `fits`.
fn refuse_slips(fields: &Fields, known: &'static str, fits: fn(Node) -> bool) -> Result<()> {
    let meant = |member: &Member| {
        (keys::is_slip(&member.name(), known) && fits(member.value)).then_some(known)
    };
    fields.slips(meant).find_map(|remark| Some(remark.guess()?.error())).map_or(Ok(()), Err)
}

fn system(batch: &Batch, file: &Arc<File>, root: Node) -> Result<RotationSystem> {
    let missing = |key: &str, help: &str| {
        root.error(format!("a rotation system needs \"{key}\"")).with_help(help)
    };
    let fields = Fields::new(root.members())?;
    let kicks = fields.peek("kicks").filter(|kicks| kicks.is_object() || kicks.is_string());
    let kicks = kicks.ok_or_else(|| missing("kicks", "it maps names to tables, or names a built-in system; `polyturn systems srs` prints an example"))?;
    let limit = fields.peek("floor_kicks").map(count).transpose()?;
    let (mut by_name, mut notes) = (HashMap::new(), Vec::new());
    let lender =
        kicks.string().map(|name| lender(&name).map_err(|error| kicks.blame(error))).transpose()?;
    if lender.is_none() {
        let y_axis = fields.peek("y_axis").ok_or_else(|| {
            missing("y_axis", "published tables mostly have \"up\", and screens \"down\"")
        })?;
        let y_axis = settings::y_axis(y_axis)?;
        for member in Fields::new(kicks.members())?.members() {
            let (name, own) =
                (member.name().trim().to_owned(), table(member.value, y_axis, limit.is_some())?);
            notes.extend(
                irreversible(&own).into_iter().map(|turns| format!("{turns} in {}", quoted(&name))),
            );
            by_name.insert(name, own);
        }
    }
    let mut tables = lender.unwrap_or(Tables { by_name, ..Tables::default() });
    tables.floor_kicks = limit.unwrap_or(tables.floor_kicks);

    let mut warnings = file.warnings.clone();
    refuse_slips(&fields, "floor_kicks", |limit| count(limit).is_ok())?;
    let (mut pieces, mut names) = (Vec::new(), HashSet::new());
    for index in 0..file.plan.sections.len() {
        let content = Content::Section { file: file.clone(), index, tokens: Default::default() };
        let batch = Batch::new(batch.shared.clone(), content);
        for entry in batch.planned() {
            let entry = entry?;
            let name = entry.piece.name.clone();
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
            let piece = tables.attach(&entry);
            pieces.push(piece.map_err(|error| entry.locate(error.in_piece(&name)))?);
        }
    }
    if pieces.is_empty() {
        return Err(missing("pieces", "list at least one"));
    }
    let text = |key| fields.peek(key).and_then(Node::label).map(String::from);
    let (name, title) =
        (text("name").unwrap_or("custom".into()), text("title").unwrap_or_default());
    let note = (!notes.is_empty())
        .then(|| format!("most kicks are the reverse of those back, but not {}", notes.join(", ")));
    Ok(RotationSystem {
        name,
        title,
        pieces,
        y_axis: YAxis::Down,
        warnings,
        note,
        source: root.compact(),
    })
}

#[derive(Default)]
struct Tables {
    by_name: HashMap<String, Table>,
    /// For borrowed tables, the one that each piece has there.
    namesakes: HashMap<String, String>,
    floor_kicks: u32,
}

/// The tables of the built-in system `name`.
fn lender(name: &str) -> Result<Tables> {
    let (tokens, root) = Tokens::document(RotationSystem::builtin_json(name)?.to_owned())?;
    let own = |key| tokens.root(root).get(key).expect("a built-in system has it");
    let y_axis = settings::y_axis(own("y_axis"))?;
    let by_name = own("kicks")
        .members()
        .map(|each| Ok((each.name().into_owned(), table(each.value, y_axis, true)?)));
    let text = |piece: Node, key| Some(piece.get(key)?.string()?.into_owned());
    Ok(Tables {
        by_name: by_name.collect::<Result<_>>()?,
        namesakes: own("pieces")
            .items()
            .filter_map(|piece| text(piece, "name").zip(text(piece, "kicks")))
            .collect(),
        floor_kicks: tokens.root(root).get("floor_kicks").map_or(Ok(0), count)?,
    })
}

impl Tables {
    fn attach(&self, entry: &Planned) -> Result<KickPiece> {
        let (mut piece, node) = (entry.piece.clone(), entry.slot.node);
        let fields = Fields::new(node.members())?;
        refuse_slips(&fields, "kicks", |name| name.is_string())?;
        refuse_slips(&fields, "shift", |moves| shifts(moves).is_ok())?;

        let named = fields.peek("kicks");
        let name = named
            .map(|name| name.label().ok_or_else(|| name.expected("the name of a table")))
            .transpose()?;
        let namesake = self.namesakes.get(&piece.name().to_uppercase()).map(String::as_str);
        let name = name.as_deref().or(namesake).map_or(DEFAULT_TABLE, str::trim);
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

        piece.shifts = fields.peek("shift").map(shifts).transpose()?.map(Arc::new);
        let states = entry.batch.states(entry.slot, &entry.plan)?;
        let is_drawn = !states.is_empty() && states.iter().all(|state| state.label.is_none());
        if is_drawn && !matches!(states.len(), 1 | 2 | 4) {
            let message = format!(
                "only a table of 1, 2 or 4 states is played as drawn, and it has {}",
                states.len()
            );
            let error = Error::coded(WarningKind::LeftOut, message);
            return Err(
                error.with_help("draw 1, 2 or 4 states, or give only the first as its shape")
            );
        } else if is_drawn {
            let step = if piece.audit(&states)?.direction() == Some(Spin::Ccw) { 3 } else { 1 };
            let drawn = [0, 1, 2, 3].map(|index| &states[index * step % states.len()].piece);
            return KickPiece::new(piece, Some(drawn), table, self.floor_kicks);
        }
        KickPiece::new(piece, None, table, self.floor_kicks)
    }
}
