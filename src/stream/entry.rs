//! The pieces of a batch, as a caller gets them.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use super::batch::{Batch, Planned};
use super::walk::Walk;
use crate::error::{Error, Result};
use crate::json::Tokens;
use crate::piece::{Checker, Orientations, Piece, Report};
use crate::read::digits::Digits;
use crate::read::notes::Noter;
use crate::read::plan::PiecePlan;
use crate::read::slots::Slot;
use crate::warning::Warning;

impl Batch {
    /// The pieces, in order. A piece at fault or in doubt is an error, and the others still follow.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry<'_>>> {
        let mut entries = Entries::new(self, true);
        std::iter::from_fn(move || entries.advance().take())
    }
}

/// Lends the entries of a batch, so that those that fit its pattern can share one piece.
pub(crate) struct Entries<'a> {
    batch: &'a Batch,
    /// Without it, an entry may not know that it has stored states.
    has_tables: bool,
    walk: Walk<'a>,
    noter: Noter<'a>,
    ready: VecDeque<Result<Entry<'a>>>,
    last: Option<Result<Entry<'a>>>,
    /// Whether the pattern gave the last.
    is_plain: bool,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(batch: &'a Batch, has_tables: bool) -> Self {
        let (walk, noter, ready) =
            (Walk::new(batch), batch.shared.notes.noter(), batch.doubts().collect());
        Self { batch, has_tables, walk, noter, ready, last: None, is_plain: false }
    }

    /// `None` after the last.
    #[inline]
    pub(crate) fn advance(&mut self) -> &mut Option<Result<Entry<'a>>> {
        self.advance_past(|_, _| None)
    }

    /// The same, after any that fit the pattern and that `work` deals with. That gets the digits
    /// of a matrix in place of its cells, and must leave the piece alone if it gives `None`.
    #[inline]
    pub(crate) fn advance_past(
        &mut self,
        mut work: impl FnMut(&mut Piece, Option<&Digits>) -> Option<Result<()>>,
    ) -> &mut Option<Result<Entry<'a>>> {
        while self.ready.is_empty() {
            self.is_plain = self.by_pattern(&mut work).is_some();
            if self.is_plain {
                return &mut self.last;
            }
            let Some(slot) = self.walk.slot() else { break };
            let found = |planned: Result<_>| self.ready.push_back(planned.map(Entry::new));
            self.batch.read(slot, &mut self.noter, |_| Ok(false), found);
        }
        self.last = self.ready.pop_front();
        &mut self.last
    }

    #[inline]
    fn by_pattern(
        &mut self,
        work: &mut impl FnMut(&mut Piece, Option<&Digits>) -> Option<Result<()>>,
    ) -> Option<()> {
        let pattern = self.walk.pattern().filter(|own| !own.is_of_rooms)?;
        if !self.is_plain || !matches!(self.last, Some(Ok(_))) {
            let (piece, batch) = (pattern.blank.clone(), self.batch);
            self.last =
                Some(Ok(Entry { piece, warnings: Vec::new(), span: 0..0, table: None, batch }));
        }
        let entry = self.last.as_mut()?.as_mut().ok()?;
        loop {
            let found = self.walk.matching(&mut entry.piece);
            let found = found.as_ref().filter(|own| !(self.has_tables && own.has_states()))?;
            let outcome = work(&mut entry.piece, found.digits.as_ref());
            if outcome.is_none() {
                found.build(&mut entry.piece)?;
            }
            entry.span = found.span.clone();
            self.walk.pass(found.span.end);
            match outcome {
                Some(Ok(())) => continue,
                Some(Err(error)) => self.last = Some(Err(entry.locate(error))),
                None => {}
            }
            return Some(());
        }
    }
}

/// A piece that still knows its place in the file.
///
/// ```
/// use polyturn::{Angle, Reader};
///
/// let json = "[\n{\"corners\": [[0,0],[4e9,0],[0,1]]}]";
/// let batch = Reader::new().stream(json.as_bytes()).next().unwrap()?;
/// let entry = batch.entries().next().unwrap()?;
/// assert!(entry.warnings().is_empty());
///
/// let too_far = entry.piece().turn(Angle::RIGHT).unwrap_err();
/// assert_eq!(entry.locate(too_far).location().map(|place| place.line()), Some(2));
/// assert_eq!(entry.into_piece().name(), "1");
/// # Ok::<(), polyturn::Error>(())
/// ```
pub struct Entry<'a> {
    pub(crate) piece: Piece,
    pub(crate) warnings: Vec<Warning>,
    span: Range<usize>,
    /// What it takes to read its stored states, if it has any.
    table: Option<Box<(Slot<'a>, PiecePlan<'a>)>>,
    batch: &'a Batch,
}

impl<'a> Entry<'a> {
    #[inline]
    fn new(Planned { piece, warnings, plan, slot, batch }: Planned<'a>) -> Self {
        let table = plan.table.is_some().then(|| Box::new((slot, plan)));
        Self { piece, warnings, span: slot.node.span(), table, batch }
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The piece, free of the file.
    pub fn into_piece(self) -> Piece {
        self.piece
    }

    /// What reading the piece did to it.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Whether it has stored states that a table of `which` orientations would not have again.
    pub(crate) fn has_states_beyond(&self, which: Option<Orientations>) -> bool {
        let Some((slot, plan)) = self.table.as_deref() else { return false };
        let (Some(which), Ok(states)) = (which, self.batch.states(*slot, plan)) else {
            return true;
        };
        let labels: Vec<_> = which
            .for_piece(&self.piece)
            .turns()
            .flatten()
            .map(|turn| Some((turn.angle, turn.flip)))
            .collect();
        !states.iter().all(|state| labels.contains(&state.label))
            || !self.piece.audit(&states).is_ok_and(|table| table.is_true())
    }

    /// Gives a later error about this piece, such as one from turning it, its place in the file.
    #[must_use]
    pub fn locate(&self, error: Error) -> Error {
        let mut tokens = Tokens::new(self.batch.source().clone());
        let root = tokens.push_value(self.span.clone()).expect("it has been read");
        tokens.root(root).locate(error)
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry").field("piece", self.piece()).finish_non_exhaustive()
    }
}

impl Checker {
    /// Checks the next piece of the file, and audits its stored states. [`Checker`] has an example.
    ///
    /// # Errors
    ///
    /// If a stored state is not a valid shape, or the piece is past a limit when it is turned.
    pub fn check(&mut self, entry: &Entry<'_>) -> Result<Report> {
        let mut report = self.examine_with(entry, &[])?;
        self.remember(&mut report);
        Ok(report)
    }

    /// All of [`check`](Self::check) that concerns one piece alone, which any thread can do, with
    /// the warnings from reading it.
    pub(crate) fn examine(&self, entry: &Entry<'_>) -> Result<Report> {
        self.examine_with(entry, entry.warnings())
    }

    fn examine_with(&self, entry: &Entry<'_>, read: &[Warning]) -> Result<Report> {
        entry
            .table
            .as_deref()
            .map_or(Ok(Vec::new()), |(slot, plan)| entry.batch.states(*slot, plan))
            .and_then(|states| self.examine_piece(entry.piece(), &states, read))
            .map_err(|error| entry.locate(error))
    }
}
