//! Some pieces of a file, read when they are asked for.

use std::sync::Arc;

use super::document::Document;
use super::notes::{LENIENT, Notes};
use super::options::{Format, Reader};
use super::plain;
use super::scope::{Found, Home, Run, Scope, Verdicts};
use crate::error::{Error, Result};
use crate::format::input::Line;
use crate::format::json::{Children, Node, Source, Stretch};
use crate::piece::{Checker, Header, Piece, Report, Settings};
use crate::warning::Warning;

/// What all batches of a file have in common.
#[derive(Debug)]
pub(super) struct Shared {
    pub(super) reader: Reader,
    /// For JSON Lines, which has none of its own.
    pub(super) header: Header,
    pub(super) notes: Notes,
}

#[derive(Debug)]
pub(super) enum Content {
    /// The run with this index. A document without pieces has none.
    Run(Arc<Document>, usize),
    Lines {
        block: Source,
        before: usize,
    },
}

/// About 64 KiB of a file's pieces, not yet parsed. [`Reader::stream`] has an example.
#[derive(Debug)]
pub struct Batch {
    pub(super) shared: Arc<Shared>,
    pub(super) content: Content,
}

impl Batch {
    /// What the file says besides its pieces. It is the same for every batch.
    pub fn header(&self) -> &Header {
        match &self.content {
            Content::Run(document, _) => &document.layout.header,
            Content::Lines { .. } => &self.shared.header,
        }
    }

    /// [`Format::JsonLines`], or [`Format::Json`] for any one document.
    pub fn format(&self) -> Format {
        if matches!(self.content, Content::Lines { .. }) { Format::JsonLines } else { Format::Json }
    }

    /// The warnings about the file as a whole. Only the first batch has any.
    pub fn warnings(&self) -> &[Warning] {
        match &self.content {
            Content::Run(document, 0) => &document.layout.warnings,
            _ => &[],
        }
    }

    /// How many bytes of the file, as UTF-8, the batch stands for. It suits a progress bar.
    ///
    /// ```
    /// let batch = polyturn::Reader::new().stream(&b"[[1]]\n[[1]]\n"[..]).next().unwrap()?;
    /// assert_eq!(batch.size(), 12);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Run(document, run) => {
                document.layout.runs.get(*run).map_or(0, |run| run.stretch.span.len())
            }
            Content::Lines { block, .. } => block.text().len(),
        }
    }

    /// The pieces, in order. A piece at fault is an error, and the others still follow.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry<'_>>> {
        let (mut from_run, mut from_lines) = match &self.content {
            Content::Run(document, run) => {
                (document.layout.runs.get(*run).map(|run| self.run_entries(document, run)), None)
            }
            Content::Lines { block, before } => (None, Some(self.line_entries(block, *before))),
        };
        std::iter::from_fn(move || match &mut from_run {
            Some(entries) => entries.next(),
            None => from_lines.as_mut()?.next(),
        })
    }

    pub(super) fn document(&self) -> Option<&Arc<Document>> {
        if let Content::Run(document, _) = &self.content { Some(document) } else { None }
    }

    fn run_entries<'a>(
        &'a self,
        document: &'a Document,
        run: &'a Run,
    ) -> impl Iterator<Item = Result<Entry<'a>>> {
        let Document { layout, verdicts, .. } = document;
        let Shared { reader, notes, .. } = &*self.shared;
        let mut source = &document.source;
        let mut scope = Scope {
            reader,
            notes,
            verdicts,
            settings: &run.settings,
            text: source.text(),
            runs: &layout.runs,
        };
        let may_be_plain = matches!(run.home, Home::List(_) | Home::Alone)
            && run.prefix.is_empty()
            && reader.shape_key.is_none();
        let (mut children, mut position) = (run.children(source.text()), run.stretch.before);
        let (mut group, mut is_proved) = (Group::default(), false);
        std::iter::from_fn(move || {
            loop {
                if let Some(entry) = group.next(source) {
                    return Some(entry);
                }
                position += 1;
                let ahead = Some(children.ahead()).filter(|ahead| !ahead.is_empty())?;
                if may_be_plain && let Some((piece, length)) = plain::read(scope, ahead, position) {
                    return Some(Ok(Entry {
                        found: piece.into(),
                        source,
                        node: children.take_bytes(length),
                    }));
                }
                if !std::mem::replace(&mut is_proved, true) {
                    let rest = std::mem::replace(&mut children, Children::of("", 0..0)).span();
                    (source, scope.runs) = match document.proved(notes) {
                        Ok(proved) => proved,
                        Err(error) => return Some(Err(error)),
                    };
                    scope.text = source.text();
                    children = Children::of(
                        scope.text,
                        if std::ptr::eq(source, &document.source) {
                            rest
                        } else {
                            source.strict_span(rest)
                        },
                    );
                }
                let slot = run.next_slot(&mut children, position)?;
                group = Group::new(scope.read(&slot), source, slot.node);
            }
        })
    }

    fn line_entries<'a>(
        &'a self,
        block: &'a Source,
        before: usize,
    ) -> impl Iterator<Item = Result<Entry<'a>>> {
        let Shared { reader, notes, .. } = &*self.shared;
        let (settings, verdicts) = (Settings::default(), Verdicts::default());
        let (mut lines, mut group) = (Line::all(block).zip(before..), Group::default());
        std::iter::from_fn(move || {
            loop {
                if let Some(entry) = group.next(block) {
                    return Some(entry);
                }
                let (line, before) = lines.next()?;
                let scope = Scope {
                    reader,
                    notes,
                    verdicts: &verdicts,
                    settings: &settings,
                    text: "",
                    runs: &[],
                };
                let node = block.node(line.span.clone());
                match reader
                    .shape_key
                    .is_none()
                    .then(|| plain::read(scope, node.text, before + 1))
                    .flatten()
                {
                    Some((piece, length)) if length == node.text.len() => {
                        return Some(Ok(Entry { found: piece.into(), source: block, node }));
                    }
                    _ => {}
                }
                let (source, span) = match line.parse(block) {
                    Ok(parsed) => parsed,
                    Err(error) => return Some(Err(error)),
                };
                if source.is_lenient() {
                    notes.add(LENIENT);
                }
                let runs = [Run::new(Stretch { span, before }, Home::Alone)];
                let scope = Scope {
                    verdicts: &Verdicts::default(),
                    text: source.text(),
                    runs: &runs,
                    ..scope
                };
                group = Group::new(
                    scope.slots().flat_map(|slot| scope.read(&slot)).collect(),
                    &source,
                    node,
                );
            }
        })
    }
}

/// The pieces of one slot that are still to be handed out.
#[derive(Default)]
struct Group<'a> {
    pieces: std::vec::IntoIter<Result<Found>>,
    node: Option<Node<'a>>,
}

impl<'a> Group<'a> {
    /// `source` is the text that the pieces were read from.
    fn new(pieces: Vec<Result<Found>>, source: &Source, node: Node<'a>) -> Self {
        let locate = |error| source.locate(error);
        let located = pieces.into_iter().map(|found| {
            found
                .map(|found| Found { states: found.states.map_err(locate), ..found })
                .map_err(locate)
        });
        Self { pieces: located.collect::<Vec<_>>().into_iter(), node: Some(node) }
    }

    #[inline]
    fn next(&mut self, source: &'a Source) -> Option<Result<Entry<'a>>> {
        let (found, node) = (self.pieces.next()?, self.node?);
        Some(found.map(|found| Entry { found, source, node }))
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
    pub(super) found: Found,
    source: &'a Source,
    pub(super) node: Node<'a>,
}

impl Entry<'_> {
    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.found.piece
    }

    /// The piece, free of the file.
    pub fn into_piece(self) -> Piece {
        self.found.piece
    }

    /// What reading the piece did to it, or doubted about it.
    pub fn warnings(&self) -> &[Warning] {
        &self.found.warnings
    }

    /// Gives a later error about this piece, such as one from turning it, its place in the file.
    #[must_use]
    pub fn locate(&self, error: Error) -> Error {
        if error.location().is_some() { error } else { self.source.locate(self.node.blame(error)) }
    }
}

impl std::fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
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
        let states = entry.found.states.as_ref().map_err(Error::clone)?;
        self.check_piece(entry.piece(), states).map_err(|error| entry.locate(error))
    }
}
