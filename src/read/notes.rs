//! The one line that says how a file was read, and what of the file is in no piece.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::build::pictures;
use super::detect::{BY_RULES, has_member};
use super::keys;
use super::options::{Doubts, Format};
use super::plan::{Fact, Met, Notation, PiecePlan, Remark};
use super::tiled::TEMPLATE_INSTANCE;
use crate::error::{Error, Result};
use crate::escape::{counted, quoted};
use crate::grid::row_width;
use crate::json::{Node, Root};
use crate::rules::Source;
use crate::warning::{Warning, WarningKind};

/// So many keys are enough for one line.
const MOST_KEYS: usize = 24;

/// The facts of one file, and how often each was noted.
#[derive(Debug, Default)]
pub(crate) struct Notes(Mutex<BTreeMap<Fact, usize>>);

/// Passes facts on to [`Notes`], but each only once, so that threads do not wait for its lock.
pub(crate) struct Noter<'a> {
    notes: &'a Notes,
    known: Vec<Fact>,
}

impl Noter<'_> {
    #[inline]
    pub(crate) fn add(&mut self, fact: Fact) {
        if matches!(fact, Fact::Skipped(_)) || !self.known.contains(&fact) {
            self.known.extend((!matches!(fact, Fact::Skipped(_))).then(|| fact.clone()));
            *self.notes.facts().entry(fact).or_default() += 1;
        }
    }

    pub(crate) fn text(&mut self, root: Root) {
        if root.is_relaxed {
            self.add(Fact::Text("relaxed JSON"));
        }
        if root.has_comments {
            self.add(Fact::Comments);
        }
    }

    #[inline]
    pub(crate) fn remarks(&mut self, remarks: &[Remark]) {
        for remark in remarks {
            if let Remark::Fact(fact) = remark {
                self.add(fact.clone());
            }
        }
    }

    /// Whether `path`, which the user says should turn, meets anything in `holder`.
    fn path(&mut self, holder: Node, path: &str, is_deeper: impl FnOnce() -> bool) {
        if self
            .known
            .iter()
            .any(|fact| matches!(fact, Fact::Turns(own, Met::Something) if own == path))
        {
            return;
        }
        let mut met = Met::Nothing;
        let is_met = holder.search(path, &mut |_| (), &mut |holder, name| {
            let is_near = |key: &str| {
                keys::is_slip(name, &key.to_lowercase()) || keys::is_slip(key, &name.to_lowercase())
            };
            if let Some(near) = holder.members().find(|member| is_near(&member.name())) {
                met = Met::Near(near.name().into_owned());
            }
        });
        self.add(Fact::Turns(
            path.to_owned(),
            if is_met || is_deeper() { Met::Something } else { met },
        ));
    }

    fn paths(&mut self, plan: &PiecePlan, is_stated: bool) {
        let holder = plan.keys_holder();
        for path in plan.settings.turning.iter().flat_map(|turning| turning.paths()) {
            // A facing may be in a cell or in a carried point.
            let last = path.rsplit('.').next().unwrap_or(path);
            let is_inner = plan
                .settings
                .cell_rules()
                .any(|cells| cells.inner.iter().any(|own| own.path == path));
            self.path(holder, path, || is_inner && has_member(holder, &|member| member.is(last)));
        }
        let Some(rules) = plan.rules.as_ref().map(|rules| rules.definition()) else { return };
        self.add(Fact::Things);
        let size = rules.cell_size.as_ref().and_then(Source::path);
        let settings = size.into_iter().chain(rules.origin.as_ref().and_then(Source::path));
        for path in
            rules.fields.iter().map(|rule| &*rule.path).chain(settings).filter(|_| is_stated)
        {
            self.path(holder, path, || false);
        }
    }

    /// `has_rules` says that the user gave some.
    #[inline]
    pub(crate) fn piece(&mut self, plan: &PiecePlan, has_rules: bool) {
        self.add(Fact::Piece);
        self.paths(plan, has_rules);
        self.remarks(&plan.remarks);
        if let Some(table) = &plan.table {
            self.add(Fact::States(table.chosen().key));
        }
        if let Some(first) = &plan.first_state {
            self.piece(first, false);
        }
        for origin in plan.origins.iter().map(|origin| origin.chosen()) {
            if !origin.key.starts_with("origin") {
                let meaning =
                    if origin.is_cell { "the origin, in cell numbers" } else { "the origin" };
                self.add(Fact::Key(Some(origin.key), meaning));
            }
        }
        for shape in plan.shapes.iter().filter(|shape| shape.key != Some(BY_RULES)) {
            if shape.key != Some(shape.form().key()) && shape.key != Some("parts") {
                self.add(Fact::Key(shape.key, shape.form().noun()));
            }
            let notation = shape.notation.chosen();
            if matches!(notation, Notation::Matrix | Notation::Rows { .. }) && is_ragged(shape.node)
            {
                self.add(Fact::Reading("short rows as padded on the right"));
            }
            let has_keys = || shape.node.items().any(|cell| cell.is_object() && cell.len() > 2);
            self.add(Fact::Reading(match notation {
                Notation::Rows { zero_is_filled: true } => "0 as a filled cell",
                Notation::Flat { width: None } => "flat lists as one row",
                Notation::Flat { .. } => "flat lists as rows of their width",
                Notation::Cells if has_keys() => "the other keys of a cell as its value",
                _ => continue,
            }));
        }
    }
}

fn is_ragged(picture: Node) -> bool {
    let mut first = None;
    let mut is_even =
        |width: usize| if *first.get_or_insert(width) == width { Ok(()) } else { Err(()) };
    if pictures::is_text(picture) {
        pictures::text_rows(picture, |_, row| is_even(row_width(row))).is_err()
    } else {
        picture.items().try_for_each(|row| is_even(row.len())).is_err()
    }
}

impl Notes {
    pub(crate) fn noter(&self) -> Noter<'_> {
        Noter { notes: self, known: Vec::new() }
    }

    fn facts(&self) -> MutexGuard<'_, BTreeMap<Fact, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn line(&self) -> Option<String> {
        let facts = self.facts();
        let is_kept = facts.contains_key(&Fact::Rewritten);
        let skipped = match is_kept {
            true if facts.contains_key(&Fact::PointsTurned) => "turned about --origin",
            true => "left in place",
            false => "skipped",
        };
        let mut told: Vec<String> =
            facts.iter().filter_map(|(fact, &count)| tell(fact, count, is_kept, skipped)).collect();
        for (is_on, meaning) in
            [(true, "as turning with each piece"), (false, "as not on the piece, to stay")]
        {
            let keys = facts.keys().filter_map(|fact| match fact {
                Fact::On(key) if is_on && !key.is_empty() => Some(quoted(key)),
                Fact::Beside(key) if !is_on => Some(quoted(key)),
                _ => None,
            });
            let keys = keys.take(MOST_KEYS).collect::<Vec<_>>().join(", ");
            told.extend((!keys.is_empty()).then(|| format!("{keys} {meaning}")));
        }
        (!told.is_empty()).then(|| format!("read {}", told.join("; ")))
    }

    /// Tiled or GeoJSON, if the file is one of those.
    pub(crate) fn format(&self) -> Option<Format> {
        self.facts().keys().find_map(|fact| match fact {
            Fact::GeoJson => Some(Format::GeoJson),
            Fact::Tiled(_) => Some(Format::Tiled),
            _ => None,
        })
    }

    pub(crate) fn has_piece(&self) -> bool {
        self.facts().contains_key(&Fact::Piece)
    }

    /// What can only be said when all has been read.
    pub(crate) fn finish(&self, doubts: Doubts) -> Result<Vec<Warning>> {
        let facts = self.facts();
        let mut warnings = Vec::new();
        if let Some(&count) = facts.get(&Fact::Skipped(TEMPLATE_INSTANCE)) {
            let count = counted(count, TEMPLATE_INSTANCE);
            let error = Error::coded(
                WarningKind::Guessed,
                format!("it has {count}, whose shape is in another file"),
            );
            doubts.meet(
                || error.with_help("export the map with \"Detach templates\""),
                &mut warnings,
            )?;
        }
        let paths = facts.keys().filter_map(|fact| {
            if let Fact::Turns(path, met) = fact { Some((path, met)) } else { None }
        });
        let mut paths: Vec<_> = paths.collect();
        // The best that each path met comes first.
        paths.dedup_by_key(|own| own.0);
        // "ramp" is no slip for "lamp" if a rule names it too.
        let has_a_rule =
            |key: &str| paths.iter().any(|own| own.0.split(['.', ',']).any(|step| step == key));
        for &(path, met) in &paths {
            let message = format!("{} should turn, but no piece has it", quoted(path));
            match met {
                Met::Something => {}
                Met::Near(key) if !has_a_rule(key) => {
                    let help =
                        format!("if you mean {}, which is one slip away, spell it so", quoted(key));
                    doubts.meet(
                        || Error::coded(WarningKind::UnknownKey, message).with_help(help),
                        &mut warnings,
                    )?;
                }
                Met::Nothing | Met::Near(_) => warnings
                    .push(Warning::new(WarningKind::UnknownKey, message + "; check its spelling")),
            }
        }
        if !facts.contains_key(&Fact::Piece)
            && facts.keys().any(|fact| matches!(fact, Fact::Skipped(_)))
        {
            let message = format!(
                "the file gives no piece, as only polygons and rectangles are read; it has {}",
                lost_parts(&facts).join(", ")
            );
            doubts.meet(|| Error::coded(WarningKind::LeftOut, message), &mut warnings)?;
        }
        Ok(warnings)
    }

    /// What of the file is not in its pieces, when those are written in `format`.
    pub(crate) fn losses(&self, format: Format) -> Vec<String> {
        let facts = self.facts();
        let is_layout = |fact: &Fact| match fact {
            Fact::GeoJson => format != Format::GeoJson,
            Fact::Container(_)
            | Fact::Things
            | Fact::Tiled(_)
            | Fact::Key(..)
            | Fact::Reading(_)
            | Fact::Stale(_) => true,
            _ => false,
        };
        let mut lost = lost_parts(&facts);
        lost.extend(facts.contains_key(&Fact::Comments).then(|| "its comments".to_owned()));
        lost.extend(facts.keys().any(is_layout).then(|| "its own layout".to_owned()));
        lost
    }
}

fn lost_parts(facts: &BTreeMap<Fact, usize>) -> Vec<String> {
    let part = |(fact, &count): (&Fact, &usize)| match *fact {
        Fact::LeftOut(part) => Some(part.to_owned()),
        Fact::Skipped(kind) => Some(counted(count, kind)),
        _ => None,
    };
    facts.iter().filter_map(part).collect()
}

/// `is_kept` says that the file is given back in its own layout, so nothing is left out.
fn tell(fact: &Fact, count: usize, is_kept: bool, skipped: &str) -> Option<String> {
    let left_out = |words| if is_kept { "" } else { words };
    Some(match fact {
        Fact::LeftOut(_) | Fact::Stale(_) if is_kept => return None,
        Fact::Text(text) | Fact::Reading(text) => (*text).to_owned(),
        Fact::Container(text) => text.clone(),
        Fact::GeoJson => "GeoJSON, as planar".to_owned(),
        Fact::Tiled(kind) => format!("a Tiled {kind}"),
        Fact::Key(Some(flag), meaning) if flag.starts_with("--") => format!("{flag} as {meaning}"),
        Fact::Key(Some(key), meaning) => format!("\"{key}\" as {meaning}"),
        Fact::Key(None, meaning) => format!("bare values as {meaning}"),
        Fact::States(key) => match key {
            Some(flag) if flag.starts_with("--") => {
                format!("{flag} as stored states{}", left_out(", left out of the output"))
            }
            Some(key) => {
                format!("\"{key}\" as stored states{}", left_out(", left out of the output"))
            }
            None => format!(
                "bare lists as stored states{}",
                left_out(", all but the first left out of the output")
            ),
        },
        Fact::Copied(key) => format!("\"{key}\" copied as it is, not turned"),
        Fact::LeftOut("altitudes") => "altitudes ignored".to_owned(),
        Fact::LeftOut(part) | Fact::Stale(part) => format!("{part} left out"),
        Fact::Skipped(kind) => format!("{} {skipped}", counted(count, kind)),
        Fact::On(_)
        | Fact::Beside(_)
        | Fact::Things
        | Fact::Turns(..)
        | Fact::Comments
        | Fact::Piece
        | Fact::Rewritten
        | Fact::PointsTurned => {
            return None;
        }
    })
}
