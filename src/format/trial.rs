//! Tries flags on a file, so that a message suggests only those that work.

use std::collections::HashMap;
use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::detect::{self, Context, Survey};
use super::keys;
use super::options::{Lists, Reader};
use super::plan::{Doubt, Guess, Item, Remark, Section};
use super::read;
use super::slots::{Scope, Slot};
use crate::error::{ErrorKind, Result};
use crate::escape::quoted;
use crate::grid::Form;
use crate::json::Node;

/// A trial reads the pieces in this much of a large file, and those around the doubt.
const SAMPLE_BYTES: usize = 256 << 10;
/// Each trial finds the pieces of the whole file again, so a large file gets fewer.
const BUDGET_BYTES: usize = 2 << 20;
const FEWEST_TRIALS: usize = 6;
const MOST_TRIALS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Flag {
    ShapeKey(String),
    PiecesKey(String),
    Skip(String),
    ReadAs(Form),
    Lists(Lists),
}

impl Flag {
    pub(super) fn applied(&self, reader: Reader) -> Reader {
        match self {
            Self::ShapeKey(path) => reader.with_shape_key(path),
            Self::PiecesKey(path) => reader.with_pieces_key(path),
            Self::Skip(key) => reader.with_skip(key),
            Self::ReadAs(form) => reader.with_read_as(*form),
            Self::Lists(lists) => reader.with_lists(*lists),
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShapeKey(path) => write!(f, "--shape-key {}", quoted(path)),
            Self::PiecesKey(path) => write!(f, "--pieces-key {}", quoted(path)),
            Self::Skip(key) => write!(f, "--skip {}", quoted(key)),
            Self::ReadAs(form) => write!(f, "--read-as {}", form.key()),
            Self::Lists(Lists::States) => f.write_str("--lists states"),
            Self::Lists(Lists::Pieces) => f.write_str("--lists pieces"),
        }
    }
}

/// What came of reading the file without an error.
#[derive(Debug, Default)]
struct Outcome {
    pieces: usize,
    /// The pieces that no guess is about.
    sure_pieces: usize,
    guesses: Vec<(usize, Discriminant<Doubt>)>,
}

impl Outcome {
    fn add(&mut self, guess: &Guess) {
        self.guesses.push((guess.at, discriminant(&guess.doubt)));
    }
}

/// Some flags, and the number of the part of the file that is read besides its start.
type Trial = (Vec<Flag>, usize);

/// What has been tried on one file.
#[derive(Debug, Default)]
pub(super) struct Trials {
    /// `None` if the file did not load.
    outcomes: Mutex<HashMap<Trial, Option<Arc<Outcome>>>>,
    shape_key: OnceLock<Option<String>>,
    has_axial_cells: OnceLock<bool>,
}

impl Trials {
    /// Whether the file loads with `flag`, and without `guess`.
    pub(super) fn settles(&self, cx: Context, flag: &Flag, guess: &Guess) -> bool {
        let outcome = self.outcome(cx, std::slice::from_ref(flag), guess.at);
        let same = (guess.at, discriminant(&guess.doubt));
        outcome.is_some_and(|outcome| outcome.pieces > 0 && !outcome.guesses.contains(&same))
    }

    /// Whether some list in the file starts with a cell such as `{"q": 0, "r": 1}`.
    pub(super) fn has_axial_cells(&self, cx: Context) -> bool {
        let (root, is_list) =
            (cx.scope.root(), |list: Node| list.first().is_some_and(Node::is_axial));
        *self.has_axial_cells.get_or_init(|| {
            is_list(root)
                || root.first().is_some_and(is_list)
                || detect::has_member(root, &|member| is_list(member.value))
        })
    }

    pub(super) fn has_sure_piece(&self, cx: Context) -> bool {
        self.outcome(cx, &[], 0).is_none_or(|outcome| outcome.sure_pieces > 0)
    }

    fn outcome(&self, cx: Context, flags: &[Flag], at: usize) -> Option<Arc<Outcome>> {
        let mut known = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (flags.to_vec(), at / SAMPLE_BYTES);
        let most = BUDGET_BYTES / cx.scope.root().span().len();
        if known.len() >= most.clamp(FEWEST_TRIALS, MOST_TRIALS) && !known.contains_key(&key) {
            return None;
        }
        known.entry(key).or_insert_with(|| attempt(cx, flags, at).ok().map(Arc::new)).clone()
    }

    /// The flags that find the likeliest shapes of a file whose keys we do not know, as typed.
    pub(super) fn shape_key(&self, cx: Context) -> Option<&str> {
        let find = || {
            let paths = detect::shape_paths(cx.scope.root(), cx.reader);
            // What is read as a piece already, though in doubt, is no better under a flag.
            let read = self.outcome(cx, &[], 0).unwrap_or_default();
            let unread =
                paths.iter().filter(|path| read.guesses.iter().all(|guess| guess.0 != path.at));
            unread.take(4).find_map(|path| flags_for(cx, &path.keys))
        };
        self.shape_key.get_or_init(find).as_deref()
    }
}

/// The flags that read the most pieces with their shape where `keys` lead.
fn flags_for(cx: Context, keys: &[String]) -> Option<String> {
    let container =
        |end: usize| Flag::PiecesKey(if end == 0 { ".".into() } else { keys[..end].join(".") });
    // A piece is an item of the innermost list, or lies inside it.
    let item = keys.iter().rposition(|key| key.parse::<usize>().is_ok());
    // The root is a piece only if it has a name, or nothing else could be.
    let is_named = cx.scope.root().get("name").is_some() || keys.len() == 1;
    let starts =
        item.map_or(usize::from(!is_named), |item| item + 1).min(keys.len() - 1)..keys.len();
    let shape = |start: usize| Flag::ShapeKey(keys[start..].join("."));
    let is_known = keys.last().is_some_and(|key| keys::names_drawing(key));
    let rounds: [Vec<Vec<Flag>>; 3] = [
        keys.len()
            .checked_sub(2)
            .filter(|_| is_known)
            .map(|end| vec![container(end)])
            .into_iter()
            .collect(),
        starts.clone().map(|start| vec![shape(start)]).collect(),
        starts
            .filter(|&start| start > 1)
            .map(|start| vec![shape(start), container(start - 1)])
            .collect(),
    ];
    rounds.into_iter().find_map(|round| {
        let working = round.into_iter().filter_map(|flags| as_typed(cx, flags));
        working.min_by_key(|(pieces, _)| std::cmp::Reverse(*pieces)).map(|best| best.1)
    })
}

/// How many pieces `flags` find, and their text, with each `--read-as` that they need and can have.
fn as_typed(cx: Context, flags: Vec<Flag>) -> Option<(usize, String)> {
    let text = flags.iter().map(Flag::to_string).collect::<Vec<_>>().join(" ");
    match attempt(cx, &flags, 0) {
        Ok(outcome) => (outcome.sure_pieces > 0).then_some((outcome.sure_pieces, text)),
        Err(error) if error.kind() == ErrorKind::Ambiguous => {
            let with = |form| {
                let all = [&flags[..], &[Flag::ReadAs(form)]].concat();
                Some((attempt(cx, &all, 0).ok()?.pieces, Flag::ReadAs(form).to_string()))
            };
            let (counts, forms): (Vec<_>, Vec<_>) =
                [Form::Corners, Form::Cells, Form::Matrix].into_iter().filter_map(with).unzip();
            Some((*counts.first()?, format!("{text} and {}", forms.join(" or "))))
        }
        Err(_) => None,
    }
}

/// Reads the file again with `flags`: all of a small one, or its start and the part around `at`.
fn attempt(cx: Context, flags: &[Flag], at: usize) -> Result<Outcome> {
    let reader = &flags.iter().fold(cx.reader.clone(), |reader, flag| flag.applied(reader));
    let (mut outcome, survey) = (Outcome::default(), &Survey::default());
    match cx.scope {
        // A line is a piece, and has no place that --pieces-key could name.
        Scope::Line(_) if reader.pieces_key.is_some() => {}
        Scope::Line(slot) => read_slot(Context { reader, survey, ..cx }, &slot, &mut outcome)?,
        Scope::Document(scanned, _) => {
            let plan = detect::file(scanned, reader)?;
            plan.remarks.iter().filter_map(Remark::guess).for_each(|guess| outcome.add(guess));
            let cx = Context { reader, survey, scope: Scope::Document(scanned, &plan.sections) };
            let start = plan.sections.first().map_or(0, |first| first.span.start);
            let is_read = |section: &&Section| {
                let parts = section.span.start / SAMPLE_BYTES..=section.span.end / SAMPLE_BYTES;
                section.span.start - start < SAMPLE_BYTES || parts.contains(&(at / SAMPLE_BYTES))
            };
            for section in plan.sections.iter().filter(is_read) {
                let unfolded = scanned.unfold(section);
                let mut slots = scanned.slots(section, unfolded.as_ref());
                slots.try_for_each(|slot| read_slot(cx, &slot, &mut outcome))?;
            }
        }
    }
    Ok(outcome)
}

fn read_slot(cx: Context, slot: &Slot, outcome: &mut Outcome) -> Result<()> {
    let mut items = Vec::new();
    detect::items(cx, slot, &mut |item| items.push(item));
    for item in items {
        if let Item::Piece(mut plan) = item? {
            read::piece(cx, &mut plan)?;
            let guesses = plan.guesses();
            let is_drawn = !guesses.iter().any(|guess| matches!(guess.doubt, Doubt::NotDrawn(_)));
            outcome.pieces += 1;
            outcome.sure_pieces += usize::from(is_drawn);
            guesses.into_iter().for_each(|guess| outcome.add(guess));
        }
    }
    Ok(())
}
