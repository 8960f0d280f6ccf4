//! What the heuristics found at each path of a file, and the one verdict on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::words::Words;
use crate::escape::quoted;
use crate::fix::Fix;
use crate::read::plan::Fact;
use crate::rules::{Doubt, Options, Other, Role, Rule};

/// So much evidence, over all pieces, says that a value is on them. Less is a doubt.
pub(super) const SURE: usize = 3;

/// What the findings about the symbols of pictures stand under, in the place of a path.
pub(super) const SYMBOLS: &str = "\0";

/// A fix with more flags than this is no help.
const MOST_FLAGS: usize = 12;

/// What one heuristic makes of one value.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) rule: Rule,
    /// Zero if the value fits, but any would.
    pub(super) evidence: usize,
    /// Why no evidence would do, in words that follow its path.
    pub(super) doubt: Option<(&'static str, Other)>,
    /// The flags that turn it, likeliest first.
    pub(super) fixes: Vec<Fix>,
    /// A doubt that one value without it settles for all.
    pub(super) weak_doubt: Option<&'static str>,
    /// Whether its words fit another set too, so that other values settle which.
    pub(super) is_either: bool,
}

impl Finding {
    pub(super) fn new(path: &str, role: Role, evidence: usize) -> Self {
        Self {
            rule: Rule::new(path, role),
            evidence,
            doubt: None,
            fixes: Vec::new(),
            weak_doubt: None,
            is_either: false,
        }
    }

    /// A value that `other` says would change, in a way that no role can say.
    pub(super) fn unknown(path: &str, why: &'static str, other: Other) -> Self {
        Self::new(path, Role::Facing, 1).in_doubt(why, other)
    }

    pub(super) fn in_doubt(self, why: &'static str, other: Other) -> Self {
        Self { doubt: Some((why, other)), ..self }
    }

    /// It counts pixels, of which a cell has `unit`.
    pub(super) fn in_pixels(mut self, unit: Option<f64>) -> Self {
        self.rule.options.unit = unit;
        self
    }

    pub(super) fn with_fixes(self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        Self { fixes: fixes.into_iter().collect(), ..self }
    }

    /// Takes in what another value at the same path gave.
    fn merge(&mut self, mut other: Self) {
        if self.rule.role == other.rule.role && (self.is_either || other.is_either) {
            let settled = if self.is_either { &other } else { &*self };
            let options = settled.rule.options.clone();
            if options.directions.iter().any(|set| {
                ["left", "Left", "LEFT"].into_iter().any(|own| set.contains(&own.into()))
            }) {
                (self.rule.options, other.rule.options) = (options.clone(), options);
            }
        }
        self.is_either &= other.is_either;
        let takes_points = self.rule.options.takes_points || other.rule.options.takes_points;
        (self.rule.options.takes_points, other.rule.options.takes_points) =
            (takes_points, takes_points);
        // A list of things has one rule, and "x,y,w,h" also takes those that have no size.
        let covers = |one: &Rule, other: &Rule| {
            one.path != other.path
                && one.path.starts_with(&other.path)
                && one.options == other.options
        };
        let was_in_doubt = self.doubt.is_some();
        self.evidence += other.evidence;
        match (was_in_doubt, other.doubt.is_some()) {
            (true, false) => {}
            (false, true) => self.fixes.clone_from(&other.fixes),
            _ => self.fixes.retain(|fix| other.fixes.contains(fix)),
        }
        self.doubt = self.doubt.take().or(other.doubt);
        self.weak_doubt = self.weak_doubt.and(other.weak_doubt);
        let are_grids = self.rule.role == Role::Grid && other.rule.role == Role::Grid;
        if are_grids || self.rule == other.rule || covers(&self.rule, &other.rule) {
            return;
        } else if covers(&other.rule, &self.rule) {
            self.rule = other.rule;
            return;
        }
        let why = self.doubt.take().filter(|_| was_in_doubt).map(|doubt| doubt.0);
        self.doubt = Some((why.unwrap_or("is not of one kind on all the pieces"), Other::Changes));
        self.rule = Rule::new(&self.rule.path, Role::Facing);
    }
}

#[derive(Clone, Debug, Default)]
struct Tally {
    /// How many paths came before it.
    order: usize,
    found: Option<Finding>,
    /// What `--skip` would name.
    key: String,
    fits: usize,
    misfits: usize,
    looks_like_a_place: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// By the path of each value.
    tallies: BTreeMap<String, Tally>,
    /// Those of the piece that is being searched, unless it takes a search of its own to know.
    met: Option<Paths>,
}

/// Some of the first paths of a file, as a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Paths(u32);

impl Paths {
    fn with(self, order: usize) -> Option<Self> {
        Some(Self(self.0 | 1_u32.checked_shl(order.try_into().ok()?)?))
    }

    fn has(self, order: usize) -> bool {
        self.with(order).is_some_and(|more| more.0 == self.0)
    }

    pub(super) fn have(self, verdict: &Verdict) -> bool {
        self.has(verdict.order)
    }
}

/// What is done with the values at one path.
#[derive(Debug)]
pub(crate) struct Verdict {
    /// `None` if they stay.
    pub(crate) rule: Option<Rule>,
    pub(crate) fact: Option<Fact>,
    order: usize,
}

impl Findings {
    /// Runs the `search` of one more piece, and gives the [`paths`](Self::paths) that it would have alone.
    pub(super) fn of_piece(&mut self, search: impl FnOnce(&mut Self)) -> Option<Paths> {
        self.met = Some(Paths::default());
        search(self);
        self.met.take()
    }

    fn tally(&mut self, path: &str, is_met: bool) -> &mut Tally {
        if !self.tallies.contains_key(path) {
            let order = self.tallies.len();
            self.tallies.insert(path.to_owned(), Tally { order, ..Tally::default() });
        }
        let tally = self.tallies.get_mut(path).expect("it was just added");
        if is_met {
            self.met = self.met.and_then(|met| met.with(tally.order));
        }
        tally
    }

    pub(super) fn add(&mut self, path: &str, key: &str, finding: Finding) {
        let tally = self.tally(path, true);
        tally.fits += 1;
        match &mut tally.found {
            Some(found) => found.merge(finding),
            None => (tally.found, tally.key) = (Some(finding), key.to_owned()),
        }
    }

    pub(super) fn add_misfit(&mut self, path: &str, looks_like_a_place: bool) {
        let tally = self.tally(path, looks_like_a_place);
        tally.misfits += 1;
        tally.looks_like_a_place |= looks_like_a_place;
    }

    pub(super) fn is_a_layer(&mut self, path: &str) -> bool {
        let Some(Tally { found: Some(found), order, misfits, .. }) = self.tallies.get(path) else {
            return false;
        };
        let is_a_layer = found.rule.role == Role::Grid && found.doubt.is_none();
        // Unless all pieces agree, this one alone may give the other answer, and so meet other paths.
        self.met = self.met.filter(|met| is_a_layer && *misfits == 0 && met.has(*order));
        is_a_layer
    }

    /// Whether more values that fit could change no verdict.
    pub(super) fn are_sure(&self) -> bool {
        let is_sure = |own: &Finding| {
            own.evidence >= SURE
                && own.doubt.is_none()
                && own.weak_doubt.is_none()
                && !own.is_either
        };
        self.tallies
            .values()
            .all(|own| own.found.as_ref().is_none_or(|found| own.misfits == 0 && is_sure(found)))
    }

    /// The paths at which there is something to turn or to tell.
    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        let all = self.tallies.iter().filter(|own| own.1.fits > 0 || own.1.looks_like_a_place);
        all.map(|own| own.0.as_str())
    }

    pub(crate) fn verdicts(self) -> BTreeMap<String, Verdict> {
        let mut all: Vec<_> = self
            .tallies
            .into_iter()
            .filter_map(|(path, own)| Some((path, own.settled()?)))
            .collect();
        all.sort_by_key(|own| own.1.order);
        let in_doubt = |is_flip: bool| -> Vec<Vec<Fix>> {
            let doubts = all.iter().map(|own| &own.1).filter(|own| own.is_in_doubt(is_flip));
            doubts.take(MOST_FLAGS + 1).map(Tally::fixes).collect()
        };
        let others = [false, true].map(in_doubt);
        all.into_iter().map(|(path, own)| (path.clone(), own.verdict(&path, &others))).collect()
    }
}

impl Tally {
    /// With a doubt where the pieces disagree or evidence is thin, and without a finding if it stays.
    fn settled(mut self) -> Option<Self> {
        let is_mixed = self.misfits > 0;
        // A `size` that is that of one piece in four is no chance, though a `stackSize` may be.
        let is_its_size = self.found.as_ref().is_some_and(|own| own.rule.role == Role::Size)
            && (self.looks_like_a_place && Words::of(&self.key).are_all("size width w"));
        let fits = if is_its_size { 4 * self.fits } else { self.fits };
        self.found.take_if(|found| found.evidence == 0 || fits <= self.misfits);
        match &mut self.found {
            Some(found) if is_mixed => {
                if found.rule.role != Role::Size {
                    found.rule = Rule::new(&found.rule.path, Role::Facing);
                }
                found.doubt = Some(("fits the box of some pieces, but not of all", Other::Changes));
            }
            Some(found) if found.doubt.is_none() && found.weak_doubt.is_some() => {
                found.doubt = found.weak_doubt.map(|why| (why, Other::Changes));
            }
            Some(found) if found.evidence < SURE && found.doubt.is_none() => {
                found.doubt = Some(("fits the box of the piece, so it may be on it", Other::Stays));
            }
            Some(_) => {}
            None if self.looks_like_a_place => {}
            None => return None,
        }
        Some(self)
    }

    fn is_in_doubt(&self, is_flip: bool) -> bool {
        match self.found.as_ref().and_then(|found| found.doubt.as_ref()) {
            Some((_, Other::ChangesInAMirror | Other::Turns(Options { is_ordered: true, .. }))) => {
                is_flip
            }
            doubt => doubt.is_some(),
        }
    }

    /// Those that turn it, and then the one that leaves it.
    fn fixes(&self) -> Vec<Fix> {
        let own = self.found.iter().flat_map(|found| found.fixes.iter().cloned());
        own.chain(
            (!self.key.is_empty()).then(|| Fix::new("it is to stay as it is", "--skip", &self.key)),
        )
        .collect()
    }

    /// `others` has the fixes of every doubt of the file, for a turn and for a flip.
    fn verdict(self, path: &str, others: &[Vec<Vec<Fix>>; 2]) -> Verdict {
        let (order, fixes, name) = (self.order, self.fixes(), name(path));
        let Some(Finding { mut rule, doubt, .. }) = self.found else {
            // Other values under its first key may turn, so the note names it in full.
            let name = path.trim_start_matches(['*', '.']).replace(".*", "");
            return Verdict {
                rule: None,
                fact: Some(Fact::Beside(name.trim_end_matches(".x,y").to_owned())),
                order,
            };
        };
        let Some((why, other)) = doubt else {
            return Verdict {
                fact: (rule.role != Role::Size).then_some(Fact::On(name)),
                rule: Some(rule),
                order,
            };
        };
        // A flag is offered only with those that the rest of the file needs: one that turns with
        // their likeliest, and one that leaves with their like.
        let complete = |others: &Vec<Vec<Fix>>| {
            let with_rest = |(index, fix): (usize, &Fix)| {
                let leaves = index + 1 == fixes.len();
                let rest = others.iter().filter_map(|own| match leaves {
                    true => own.last(),
                    false => own.iter().find(|own| own.flag() == fix.flag()).or(own.first()),
                });
                let mut all = Vec::new();
                for other in rest.filter(|other| !fixes.contains(other)) {
                    all.extend((!all.contains(other)).then(|| other.clone()));
                }
                all.into_iter().fold(fix.clone(), Fix::and)
            };
            let own = if others.len() <= MOST_FLAGS { &fixes[..] } else { &[] };
            own.iter().enumerate().map(with_rest).collect()
        };
        let subject =
            if path.starts_with(SYMBOLS) { "its picture".to_owned() } else { quoted(path) };
        let (message, fixes) = (format!("{subject} {why}"), others.each_ref().map(complete));
        // Where it does not matter, these doubts leave the rule to turn the value.
        let turns = matches!(other, Other::Turns(_) | Other::ChangesInAMirror)
            && !rule.says_nothing()
            && !path.starts_with(SYMBOLS);
        rule.doubt = Some(Arc::new(Doubt { message, other, fixes }));
        Verdict { rule: Some(rule), fact: turns.then_some(Fact::On(name)), order }
    }
}

/// The key that a note gives for `path`: `doors` for `doors.*.x,y`.
fn name(path: &str) -> String {
    if let Some(set) = path.strip_prefix(SYMBOLS) {
        return set.to_owned();
    }
    let own = path.trim_start_matches(['*', '.']);
    own.split(".*").next().unwrap_or(own).to_owned()
}

/// The rules of `verdicts`, in the order of the text.
pub(crate) fn rules<'v>(verdicts: impl Iterator<Item = &'v Verdict>) -> Vec<Rule> {
    let mut all: Vec<_> = verdicts.collect();
    all.sort_by_key(|own| own.order);
    all.into_iter().filter_map(|own| own.rule.clone()).collect()
}
