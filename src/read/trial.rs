//! Tries flags on a file, so that a message suggests only those that work.

use std::collections::HashMap;
use std::mem::discriminant;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::detect::{self, Context, Survey};
use super::keys;
use super::options::{Lists, Pivots, Reader};
use super::plan::{Doubt, Guess, Item, Section};
use super::slots::{Scope, Slot};
use super::steps;
use crate::error::{ErrorKind, Result};
use crate::fix::Fix;
use crate::grid::Form;
use crate::json::Node;

/// A trial reads the pieces in this much of a large file, and those around the doubt.
const SAMPLE_BYTES: usize = 256 << 10;
/// Each trial finds the pieces of the whole file again, so a large file gets fewer.
const BUDGET_BYTES: usize = 2 << 20;
const FEWEST_TRIALS: usize = 8;
/// A fix with more flags than this is no help.
const MOST_FLAGS: usize = 12;
const MOST_TRIALS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flag {
    ShapeKey(String),
    PiecesKey(String),
    Skip(String),
    ReadAs(Form),
    Lists(Lists),
    Pivots(Pivots),
}

impl Flag {
    pub(crate) fn applied(&self, reader: Reader) -> Reader {
        match self {
            Self::ShapeKey(path) => reader.with_shape_key(path),
            Self::PiecesKey(path) => reader.with_pieces_key(path),
            Self::Skip(key) => reader.with_skip(key),
            Self::ReadAs(form) => reader.with_read_as(*form),
            Self::Lists(lists) => reader.with_lists(*lists),
            Self::Pivots(pivots) => reader.with_pivots(*pivots),
        }
    }

    /// `flags` as one fix, unless there are none.
    pub(crate) fn fix(case: &'static str, flags: &[Self]) -> Option<Fix> {
        let each = flags.iter().map(|flag| match flag {
            Self::ShapeKey(path) => Fix::new(case, "--shape-key", path),
            Self::PiecesKey(path) => Fix::new(case, "--pieces-key", path),
            Self::Skip(key) => Fix::new(case, "--skip", key),
            Self::ReadAs(form) => Fix::new(case, "--read-as", form),
            Self::Lists(lists) => Fix::new(case, "--lists", lists),
            Self::Pivots(pivots) => Fix::new(case, "--pivots", pivots),
        });
        each.reduce(Fix::and)
    }

    /// Those that may settle `guess`, likeliest first, each after the case in which it is right.
    pub(crate) fn settling(guess: &Guess) -> Vec<(&'static str, Self)> {
        let key = guess.key.clone().unwrap_or_default();
        let (skip, shape_key) =
            (("it is no shape", Self::Skip(key.clone())), Self::ShapeKey(key.clone()));
        let states = ("it lists states", Self::Lists(Lists::States));
        let pieces = ("it lists pieces", Self::Lists(Lists::Pieces));
        let read_as = |form| ("such values are shapes", Self::ReadAs(form));
        let place = |case, path: &String| (case, Self::PiecesKey(path.clone()));
        match &guess.doubt {
            Doubt::NameOrKey { path } => {
                vec![("it is a key", shape_key), place("it is a name", path)]
            }
            Doubt::OtherForm => vec![skip, states],
            Doubt::NotDrawn(Form::Rows) => vec![skip, read_as(Form::Matrix)],
            Doubt::NotDrawn(form) => vec![skip, read_as(*form), pieces],
            Doubt::MapOrStates { path } => vec![place("the pieces are there", path)],
            Doubt::ListOrStates => vec![pieces, ("it lists states", shape_key)],
            Doubt::CopiedShape { path } => vec![skip, place("the pieces are there", path)],
            Doubt::DeeperShapes(_) => vec![("they are to stay", Self::Skip(key))],
            Doubt::MixedLists(_) => vec![states, pieces],
            Doubt::GridOfLists => vec![pieces, states],
            Doubt::NoTurns => vec![states],
            Doubt::MatrixOrCells => vec![
                ("it is a matrix", Self::ReadAs(Form::Matrix)),
                ("it is cells", Self::ReadAs(Form::Cells)),
            ],
            Doubt::SeveralRows => vec![("it is one row", Self::ReadAs(Form::Matrix))],
            Doubt::PivotOrPoint { .. } => vec![
                ("pivots are points", Self::Pivots(Pivots::Points)),
                ("they number cells", Self::Pivots(Pivots::Cells)),
            ],
            Doubt::SecondOrigin | Doubt::NoPoint | Doubt::Version1 | Doubt::Slip(_) => {
                vec![("it is your own", Self::Skip(key))]
            }
            Doubt::Template | Doubt::Isometric => Vec::new(),
        }
    }
}

/// What came of reading the file without an error.
#[derive(Debug, Default)]
struct Outcome {
    pieces: usize,
    /// The pieces that no guess is about.
    sure_pieces: usize,
    /// The offsets of those without any doubt, whose shape is under a key that says so.
    named: Vec<usize>,
    guesses: Vec<Guess>,
    /// Where the pieces are, in the order of the text.
    spans: Vec<Range<usize>>,
    /// Whether a matrix has pairs such as `[100, -50]`, which are likelier points.
    has_points_as_rows: bool,
}

/// Some flags, and the number of the part of the file that is read besides its start.
type Trial = (Vec<Flag>, usize);

/// What has been tried on one file.
#[derive(Debug, Default)]
pub(crate) struct Trials {
    /// `None` if the file did not load.
    outcomes: Mutex<HashMap<Trial, Option<Arc<Outcome>>>>,
    shape_key: OnceLock<Vec<Fix>>,
    has_axial_cells: OnceLock<bool>,
}

impl Trials {
    /// `first`, and those that settle the file's other guesses, if it then loads without any.
    /// `at` is the offset of the guess that it is meant for.
    pub(crate) fn complete(&self, cx: Context, first: Flag, at: usize) -> Option<Vec<Flag>> {
        if let Flag::PiecesKey(path) = &first
            && let Some(place) = cx.scope.root().follow(path)
            && let Some(plain) = self.outcome(cx, &[], at)
            && plain.named.iter().any(|start| !place.node().span().contains(start))
        {
            // It would leave those pieces unturned.
            return None;
        }
        let mut flags = vec![first];
        while flags.len() <= MOST_FLAGS {
            let outcome = self.outcome(cx, &flags, at).filter(|outcome| outcome.pieces > 0)?;
            if outcome.guesses.is_empty() {
                return Some(flags);
            } else if outcome.guesses.iter().any(|guess| guess.span.start == at) {
                return None;
            }
            let count = flags.len();
            for guess in outcome.guesses.iter().take(MOST_FLAGS) {
                let (_, next) = Flag::settling(guess).into_iter().next()?;
                let is_given = |own: &Flag| match own {
                    Flag::Skip(_) => *own == next,
                    _ => discriminant(own) == discriminant(&next),
                };
                if !flags.iter().any(is_given) {
                    flags.push(next);
                }
            }
            if flags.len() == count {
                return None;
            }
        }
        None
    }

    /// Whether some list in the file starts with a cell such as `{"q": 0, "r": 1}`.
    pub(crate) fn has_axial_cells(&self, cx: Context) -> bool {
        let (root, is_list) =
            (cx.scope.root(), |list: Node| list.first().is_some_and(Node::is_axial));
        *self.has_axial_cells.get_or_init(|| {
            is_list(root)
                || root.first().is_some_and(is_list)
                || detect::has_member(root, &|member| is_list(member.value))
        })
    }

    pub(crate) fn has_sure_piece(&self, cx: Context) -> bool {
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

    /// The flags that find the likeliest shapes of a file whose keys we do not know.
    pub(crate) fn shape_key(&self, cx: Context) -> &[Fix] {
        let find = || {
            let paths = detect::shape_paths(cx.scope.root(), cx.reader);
            // What is read as a piece already, though in doubt, is no better under a flag.
            let read = self.outcome(cx, &[], 0).unwrap_or_default();
            let unread = paths
                .iter()
                .filter(|path| read.guesses.iter().all(|guess| guess.span.start != path.at));
            unread.take(4).find_map(|path| flags_for(cx, &path.keys)).unwrap_or_default()
        };
        self.shape_key.get_or_init(find)
    }
}

/// The flags that read the most pieces with their shape where `keys` lead.
fn flags_for(cx: Context, keys: &[String]) -> Option<Vec<Fix>> {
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
        let working = round.into_iter().filter_map(|flags| fixes(cx, flags));
        working.min_by_key(|(pieces, _)| std::cmp::Reverse(*pieces)).map(|best| best.1)
    })
}

/// How many pieces `flags` find, and a fix for each `--read-as` that they need and can have.
fn fixes(cx: Context, flags: Vec<Flag>) -> Option<(usize, Vec<Fix>)> {
    let fix = |flags: &[Flag]| {
        let is_right = |own: &Outcome| {
            own.guesses.is_empty() && !own.has_points_as_rows && !misses_shapes(cx, flags, own)
        };
        let outcome = attempt(cx, flags, 0).ok().filter(is_right)?;
        Some((outcome.pieces, Flag::fix("", flags)?)).filter(|found| found.0 > 0)
    };
    let found: Vec<_> = match attempt(cx, &flags, 0) {
        Err(error) if error.kind() == ErrorKind::Ambiguous => {
            [Form::Corners, Form::Cells, Form::Matrix]
                .into_iter()
                .filter_map(|form| fix(&[&flags[..], &[Flag::ReadAs(form)]].concat()))
                .collect()
        }
        _ => fix(&flags).into_iter().collect(),
    };
    Some((found.first()?.0, found.into_iter().map(|found| found.1).collect()))
}

/// Whether the key that `flags` take for the shape also holds lists outside the pieces that they find.
fn misses_shapes(cx: Context, flags: &[Flag], outcome: &Outcome) -> bool {
    let (Some(Flag::ShapeKey(path)), Scope::Document(..)) = (flags.first(), cx.scope) else {
        return false;
    };
    let key = path.rsplit('.').next().unwrap_or(path);
    let is_outside = |at: usize| {
        let next = outcome.spans.partition_point(|span| span.end <= at);
        at < SAMPLE_BYTES && !outcome.spans.get(next).is_some_and(|span| span.contains(&at))
    };
    detect::has_member(cx.scope.root(), &|own| {
        own.name() == key && own.value.is_array() && is_outside(own.value.start())
    })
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
            let (plan, ref survey) = detect::file(scanned, reader)?;
            let cx = Context { reader, survey, scope: Scope::Document(scanned, &plan.sections) };
            outcome.guesses.extend(steps::guesses(cx, &plan).cloned());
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
            steps::piece(cx, &mut plan)?;
            let guesses = plan.guesses();
            let is_drawn = !guesses.iter().any(|guess| matches!(guess.doubt, Doubt::NotDrawn(_)));
            if guesses.is_empty() && plan.drawn().shapes[0].key.is_some() {
                outcome.named.push(plan.node.start());
            }
            let shape = &plan.drawn().shapes[0];
            let is_point = |row: Node| {
                row.len() == 2
                    && row.items().any(|own| own.number().is_some() && own.digit().is_none())
            };
            outcome.has_points_as_rows |=
                shape.form() == Form::Matrix && shape.node.items().any(is_point);
            outcome.spans.push(plan.node.span());
            outcome.pieces += 1;
            outcome.sure_pieces += usize::from(is_drawn);
            outcome.guesses.extend(guesses.into_iter().cloned());
        }
    }
    Ok(())
}
