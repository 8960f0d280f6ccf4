//! Whether a file that was given back will be read the same way again.
//!
//! `{"L": [[0,0,1],[1,1,1]]}` is a matrix, but turned it is two wide, and could be cells or corners.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::detect::{self, Context, Survey};
use super::options::{Lists, Reader};
use super::plan::{Container, Item, Remark, Section};
use super::slots::{Scanned, Scope, Slot};
use super::steps;
use super::trial::Flag;
use crate::error::{Error, Result};
use crate::grid::{Form, Forms};
use crate::json::{Lines, Tokens};
use crate::warning::WarningKind;

/// A larger document is judged by its first section alone.
const WHOLE_UP_TO: usize = 1 << 20;

/// The part of a text that one batch gives back.
pub(crate) struct Share<'a> {
    /// The whole document, or the batch's lines.
    pub(crate) text: &'a str,
    pub(crate) span: Range<usize>,
    /// How many batches come before it.
    pub(crate) number: usize,
    pub(crate) kind: ShareKind<'a>,
}

pub(crate) enum ShareKind<'a> {
    Section(Option<&'a Section>),
    Lines(&'a Lines),
}

/// What the batches of one file have given back.
#[derive(Debug, Default)]
pub(crate) struct Results(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The old and the new text of each batch of a small document, or of the first lines. These
    /// are judged together, however a pipe has cut them.
    texts: BTreeMap<usize, [String; 2]>,
    /// As for [`compare`].
    lines: Option<bool>,
    is_in_doubt: bool,
    /// The earliest, with the number of its batch.
    needs: Option<(usize, Needs)>,
}

impl Results {
    /// `is_in_doubt` says that some shape in the `new` text is known only by its content.
    pub(crate) fn add(&self, share: Share, new: &str, is_in_doubt: bool, reader: &Reader) {
        let (old, state) = (&share.text[share.span.clone()], || {
            self.0.lock().unwrap_or_else(PoisonError::into_inner)
        });
        let is_earliest = || state().needs.as_ref().is_none_or(|other| share.number < other.0);
        let (offset, lines) = match share.kind {
            ShareKind::Section(_) => (0, None),
            ShareKind::Lines(lines) => (lines.source.offset, Some(lines.is_sequence)),
        };
        let needs = match share.kind {
            _ if offset + share.text.len() <= WHOLE_UP_TO => {
                let mut state = state();
                state.lines = lines;
                state.texts.insert(share.number, [old.to_owned(), new.to_owned()]);
                state.is_in_doubt |= is_in_doubt;
                return;
            }
            ShareKind::Section(Some(section))
                if is_in_doubt && share.number == 0 && section.span.len() <= WHOLE_UP_TO =>
            {
                let [open, close] =
                    if section.container == Container::Map { ["{", "\n}"] } else { ["[", "\n]"] };
                let [old, new] =
                    [old, new].map(|text| [open, &text[section.span.start..], close].concat());
                compare(&old, &new, &Reader { pieces_key: None, ..reader.clone() }, None)
            }
            ShareKind::Lines(_) if is_in_doubt && is_earliest() => compare(old, new, reader, lines),
            _ => None,
        };
        let mut state = state();
        let all = needs.map(|needs| (share.number, needs)).into_iter().chain(state.needs.take());
        state.needs = all.min_by_key(|own| own.0);
    }

    /// `None` if the result is read as the file was.
    pub(crate) fn needs(&self, reader: &Reader) -> Option<Needs> {
        let state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let later = state.needs.clone().map(|needs| needs.1);
        if !state.is_in_doubt {
            return later;
        }
        let [old, new] = [0, 1]
            .map(|side| state.texts.values().map(|texts| texts[side].as_str()).collect::<String>());
        compare(&old, &new, reader, state.lines).or(later)
    }
}

/// `lines` says whether the texts are lines, and then whether they are those of a sequence.
fn compare(old: &str, new: &str, reader: &Reader, lines: Option<bool>) -> Option<Needs> {
    let before = reading(old, reader, lines).ok().filter(|_| old != new)?;
    // A whole document that was one bare shape is now a plain list of its orientations.
    let is_same = |after: Summary| {
        let is_list = before.is_bare && after.forms.iter().all(|&forms| forms == before.forms[0]);
        (after.forms == before.forms || is_list) && after.guesses <= before.guesses
    };
    let works = |flags: &&Vec<Flag>| {
        let reader = flags.iter().fold(reader.clone(), |reader, flag| flag.applied(reader));
        reading(new, &reader, lines).is_ok_and(is_same)
    };
    let forms = [Form::Matrix, Form::Cells, Form::Corners].map(Flag::ReadAs);
    let mut lists = vec![Flag::Lists(Lists::States), Flag::Lists(Lists::Pieces)];
    lists.extend(before.path.clone().map(Flag::PiecesKey));
    let both = forms
        .iter()
        .flat_map(|form| lists.iter().map(move |lists| vec![form.clone(), lists.clone()]));
    let all: Vec<Vec<Flag>> = [vec![]]
        .into_iter()
        .chain(forms.iter().chain(&lists).map(|flag| vec![flag.clone()]))
        .chain(both)
        .collect();
    match all.iter().find(works) {
        Some(flags) if flags.is_empty() => None,
        flags => Some(Needs {
            flags: flags.cloned().unwrap_or_default(),
            // Layers that are read as pieces the next time still turn alike.
            is_misread: !before.has_things
                && (flags.is_none()
                    || reading(new, reader, lines).is_ok_and(|after| {
                        after.guesses == 0 && !after.forms.contains(&Forms::default())
                    })),
        }),
    }
}

/// What a result needs, to be read as meant.
#[derive(Clone, Debug)]
pub(crate) struct Needs {
    /// None, if no flags do that.
    pub(crate) flags: Vec<Flag>,
    /// Whether it would load without them as something else, or no flags make it load as it was.
    is_misread: bool,
}

impl Needs {
    pub(crate) fn note(&self) -> Result<String> {
        const EDIT: &str = "put each shape under a key such as \"matrix\" or \"rows\"";
        match Flag::fix("", &self.flags) {
            _ if self.is_misread => {
                let message = "the result would be read as other pieces the next time";
                Err(Error::coded(WarningKind::Guessed, message).with_help(EDIT))
            }
            Some(flags) => Ok(format!(
                "the result could be read in another way, so reading it will need {flags}"
            )),
            None => Ok(format!("the result could be read in another way; {EDIT}")),
        }
    }
}

/// How a text is read.
#[derive(Default)]
struct Summary {
    /// Of each piece. None for one that is at fault.
    forms: Vec<Forms>,
    guesses: usize,
    is_bare: bool,
    has_things: bool,
    path: Option<String>,
}

fn reading(text: &str, reader: &Reader, lines: Option<bool>) -> Result<Summary> {
    let mut summary = Summary::default();
    if let Some(is_sequence) = lines {
        let (tokens, roots) = Lines::new(text.to_owned(), is_sequence).scan();
        let section = &Section::new(0..0, Container::Alone);
        for root in roots {
            let slot = Slot { node: tokens.root(root?), key: None, position: 1, section };
            summary.add(
                Context { reader, scope: Scope::Line(slot), survey: &Survey::default() },
                &slot,
            );
        }
        return Ok(summary);
    }
    let (tokens, root) = Tokens::document(text.to_owned())?;
    let scanned = Scanned { tokens, root };
    let (plan, survey) = detect::file(&scanned, reader)?;
    summary.guesses = plan.remarks.iter().filter_map(Remark::guess).count();
    summary.path.clone_from(&plan.path);
    summary.is_bare = scanned.root().is_array()
        && plan.sections.first().is_some_and(|only| only.container == Container::Alone);
    let cx = Context { reader, scope: Scope::Document(&scanned, &plan.sections), survey: &survey };
    cx.scope.any_slot(|slot| {
        summary.add(cx, &slot);
        false
    });
    Ok(summary)
}

impl Summary {
    fn add(&mut self, cx: Context, slot: &Slot) {
        detect::items(cx, slot, &mut |item| match item {
            Ok(Item::Piece(mut plan)) => {
                self.forms.push(
                    steps::piece(cx, &mut plan).map_or(Forms::default(), |built| built.piece.forms),
                );
                self.has_things |= plan.rules.is_some();
                self.guesses += plan.guesses().len();
            }
            Ok(Item::Skipped(_)) => {}
            Err(_) => self.forms.push(Forms::default()),
        });
    }
}
