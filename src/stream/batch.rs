//! Some pieces of a file, read when they are asked for.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use crate::error::{Error, Result};
use crate::json::{Encoding, Lines, Root, Source, Tokens};
use crate::piece::{Header, Piece, StateTable, StoredState};
use crate::read::advice::Adviser;
use crate::read::as_rules::AsRules;
use crate::read::build::Built;
use crate::read::detect::{self, Context};
use crate::read::file::File;
use crate::read::kick_tables;
use crate::read::notes::{Noter, Notes};
use crate::read::options::{Format, Reader};
use crate::read::pattern::Pattern;
use crate::read::plan::{Container, Doubt, Item, PiecePlan, Section};
use crate::read::reread::{Results, Share, ShareKind};
use crate::read::slots::{Scope, Slot};
use crate::read::steps;
use crate::warning::Warning;

/// The section of every line of JSON Lines.
pub(crate) static LINE: LazyLock<Section> = LazyLock::new(|| Section::new(0..0, Container::Alone));

/// What all batches of a file have in common.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) reader: Reader,
    /// For JSON Lines, which has none of its own.
    pub(crate) header: OnceLock<Header>,
    pub(crate) notes: Notes,
    /// With whether there is a byte order mark. Known from the first batch on.
    pub(crate) encoding: OnceLock<(Encoding, bool)>,
    pub(crate) results: Results,
    /// From one of the first pieces.
    pub(crate) pattern: OnceLock<Pattern>,
}

impl Shared {
    pub(crate) fn new(reader: &Reader) -> Arc<Self> {
        let (header, notes, encoding, results, pattern) = Default::default();
        Arc::new(Self { reader: reader.clone(), header, notes, encoding, results, pattern })
    }
}

/// The tokens are made by the thread that first asks for the entries.
#[derive(Debug)]
pub(crate) enum Content {
    /// The section with this index. A document without pieces has none.
    Section { file: Arc<File>, index: usize, tokens: OnceLock<Option<Tokens>> },
    /// `before` is the number of earlier lines that are not blank, and `number` of earlier batches.
    Lines {
        lines: Lines,
        before: usize,
        number: usize,
        tokens: OnceLock<(Tokens, Vec<Result<Root>>)>,
    },
}

/// About 64 KiB of a file's pieces, not yet parsed. [`Reader::stream`] has an example.
#[derive(Debug)]
pub struct Batch {
    pub(crate) shared: Arc<Shared>,
    pub(crate) content: Content,
    /// It closes when all earlier batches are done.
    gate: Option<Mutex<Receiver<()>>>,
}

impl Batch {
    pub(crate) fn new(shared: Arc<Shared>, content: Content) -> Self {
        Self { shared, content, gate: None }
    }

    /// Makes it try no flags until the result is dropped. A document has only so many trials, so
    /// the threads must take them in order for the help to be the same on every run.
    pub(crate) fn hold_trials(&mut self) -> Sender<()> {
        let (hold, gate) = channel();
        self.gate = self.file().map(|_| Mutex::new(gate));
        hold
    }

    fn wait_for_trials(&self) {
        if let Some(Ok(gate)) = self.gate.as_ref().map(Mutex::lock) {
            gate.recv().unwrap_or_default();
        }
    }

    /// What the file says besides its pieces. It is the same for every batch.
    pub fn header(&self) -> &Header {
        let own = self.file().map(|file| &file.plan.header);
        own.or(self.shared.header.get()).expect("the first lines set it")
    }

    /// [`Format::JsonLines`], or [`Format::Json`] for any one document.
    pub fn format(&self) -> Format {
        if self.file().is_some() { Format::Json } else { Format::JsonLines }
    }

    /// The warnings about the file as a whole. Only the first batch has any.
    pub fn warnings(&self) -> &[Warning] {
        match &self.content {
            Content::Section { file, index: 0, .. } => &file.warnings,
            _ => &[],
        }
    }

    /// The guesses about the file as a whole that are refused. Only the first batch has any.
    pub(crate) fn doubts<T>(&self) -> impl Iterator<Item = Result<T>> + use<'_, T> {
        let doubts = match &self.content {
            Content::Section { file, index: 0, .. } => &file.doubts[..],
            _ => &[],
        };
        doubts.iter().cloned().map(Err)
    }

    /// Whether the file is GeoJSON or has things that rules describe, to go by the first batch.
    pub(crate) fn is_best_given_back(&self) -> bool {
        let reader = &self.shared.reader;
        let is_such = |slot: Slot| {
            let mut is_a_thing = false;
            self.around(slot, |adviser| {
                detect::items(adviser.cx, &slot, &mut |item| {
                    is_a_thing |= matches!(item, Ok(Item::Piece(plan)) if plan.rules.is_some());
                })
            });
            is_a_thing || slot.section.rules.is_some() || detect::is_geojson(slot.node, reader)
        };
        reader.rules.is_some()
            || self.shared.notes.format() == Some(Format::GeoJson)
            || self.slots().next().is_some_and(|slot| slot.is_ok_and(is_such))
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
            Content::Section { file, index, .. } => {
                file.plan.sections.get(*index).map_or(0, |section| section.span.len())
            }
            Content::Lines { lines, .. } => lines.source.text().len(),
        }
    }

    /// The lines before the one that `error` is about, unless this is part of a document.
    pub(crate) fn lines_before(&self, error: &Error) -> Option<Self> {
        let Content::Lines { ref lines, before, number, .. } = self.content else { return None };
        let lines = lines.before(error.location()?.span.start);
        let is_any = !lines.source.text().is_empty();
        let content = Content::Lines { lines, before, number, tokens: OnceLock::new() };
        is_any.then(|| Self::new(self.shared.clone(), content))
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        match &self.content {
            Content::Section { file, .. } => &file.scanned.tokens.source,
            Content::Lines { lines, .. } => &lines.source,
        }
    }

    pub(crate) fn file(&self) -> Option<&Arc<File>> {
        if let Content::Section { file, .. } = &self.content { Some(file) } else { None }
    }

    /// The part of the text that this batch gives back: its section, and what lies before it.
    pub(crate) fn share(&self) -> Share<'_> {
        let (text, span, number, kind) = match &self.content {
            Content::Section { file, index, .. } => {
                let (text, sections) = (file.scanned.tokens.source.text(), &file.plan.sections);
                let start = index.checked_sub(1).map_or(0, |before| sections[before].span.end);
                let end =
                    if index + 1 < sections.len() { sections[*index].span.end } else { text.len() };
                (text, start..end, *index, ShareKind::Section(sections.get(*index)))
            }
            Content::Lines { lines, number, .. } => {
                let text = lines.source.text();
                (text, 0..text.len(), *number, ShareKind::Lines(lines))
            }
        };
        Share { text, span, number, kind }
    }

    pub(crate) fn slots(&self) -> Box<dyn Iterator<Item = Result<Slot<'_>>> + Send + Sync + '_> {
        match &self.content {
            Content::Section { file, index, tokens } => {
                let Some(section) = file.plan.sections.get(*index) else {
                    return Box::new(std::iter::empty());
                };
                let tokens = tokens.get_or_init(|| file.scanned.unfold(section));
                Box::new(file.scanned.slots(section, tokens.as_ref()).map(Ok))
            }
            Content::Lines { lines, before, tokens, .. } => {
                let (tokens, roots) = tokens.get_or_init(|| lines.scan());
                let mut noter = self.shared.notes.noter();
                Box::new(roots.iter().zip(before + 1..).map(move |(root, position)| {
                    let root = *root.as_ref().map_err(Error::clone)?;
                    noter.text(root);
                    Ok(Slot { node: tokens.root(root), key: None, position, section: &LINE })
                }))
            }
        }
    }

    /// Calls `work` with all that is known around `slot`. A line is read by itself.
    #[inline]
    pub(crate) fn around<T>(&self, slot: Slot, work: impl FnOnce(Adviser) -> T) -> T {
        let reader = &self.shared.reader;
        match self.file() {
            Some(file) => work(file.adviser(reader)),
            None => {
                let (survey, trials) = &Default::default();
                work(Adviser { cx: Context { reader, scope: Scope::Line(slot), survey }, trials })
            }
        }
    }

    pub(crate) fn states(&self, slot: Slot, plan: &PiecePlan) -> Result<Vec<StoredState>> {
        self.around(slot, |adviser| steps::states(adviser.cx, plan).collect())
    }

    /// The pieces, each by the general reader.
    pub(crate) fn planned(&self) -> impl Iterator<Item = Result<Planned<'_>>> {
        let mut noter = self.shared.notes.noter();
        self.doubts().chain(self.slots().flat_map(move |slot| {
            let mut all = Vec::new();
            self.read(slot, &mut noter, |_| Ok(false), |piece| all.push(piece));
            all
        }))
    }

    /// Adds how its pieces are read to `all`, and gives the warnings from reading them.
    pub(crate) fn add_rules(&self, all: &mut AsRules) -> Result<Vec<Warning>> {
        let (mut warnings, mut is_placed) = (self.warnings().to_vec(), false);
        all.add_others(self.header().properties().map(|own| own.0));
        for entry in self.planned() {
            let Planned { mut plan, slot, warnings: own, .. } = entry?;
            // Words and colours are no pieces, unless something says so.
            if plan.guesses().iter().any(|guess| matches!(guess.doubt, Doubt::NotDrawn(_))) {
                continue;
            }
            if !std::mem::replace(&mut is_placed, true) {
                let root = self.file().map_or(slot.node, |file| file.scanned.root());
                all.add_place(root, (slot.section, slot.node), &plan);
            }
            plan.implied_origin = self.shared.reader.origin.or(plan.implied_origin);
            all.add(&plan);
            warnings.extend(own);
        }
        Ok(warnings)
    }

    /// Detects, builds and reports on whatever stands in `slot`. No piece is built of a plan that
    /// is beyond doubt and that `is_done` deals with.
    #[inline]
    pub(crate) fn read<'a>(
        &'a self,
        slot: Result<Slot<'a>>,
        noter: &mut Noter,
        mut is_done: impl FnMut(&PiecePlan) -> Result<bool>,
        mut found: impl FnMut(Result<Planned<'a>>),
    ) {
        let slot = match slot {
            Ok(slot) => slot,
            Err(error) => return found(Err(error)),
        };
        self.around(slot, |adviser| {
            detect::items(adviser.cx, &slot, &mut |item| {
                let planned = item.and_then(|item| match item {
                    Item::Piece(plan) => self.piece(adviser, (plan, slot), noter, &mut is_done),
                    Item::Skipped(remarks) => {
                        noter.remarks(&remarks);
                        Ok(None)
                    }
                });
                if planned.as_ref().is_err_and(Error::is_no_piece) {
                    self.wait_for_trials();
                }
                planned
                    .map_err(|error| slot.node.locate(adviser.error(error)))
                    .transpose()
                    .map(&mut found);
            });
        });
    }

    #[inline]
    fn piece<'a>(
        &'a self,
        adviser: Adviser,
        (mut plan, slot): (PiecePlan<'a>, Slot<'a>),
        noter: &mut Noter,
        is_done: &mut impl FnMut(&PiecePlan) -> Result<bool>,
    ) -> Result<Option<Planned<'a>>> {
        let (cx, is_system) = (adviser.cx, self.file().is_some_and(|file| file.is_system));
        steps::complete(cx, &mut plan);
        let learn = |plan: &PiecePlan| {
            let is_alone = self.file().is_some() && slot.section.container == Container::Alone;
            if slot.position <= 4
                && !is_system
                && !is_alone
                && self.shared.pattern.get().is_none()
                && let Some(pattern) = Pattern::of(plan, &slot, cx.reader)
            {
                self.shared.pattern.get_or_init(|| pattern);
            }
        };
        if plan.guesses().is_empty()
            && is_done(&plan).map_err(|error| error.in_piece(&plan.name))?
        {
            noter.piece(&plan, cx.reader.rules.is_some());
            learn(&plan);
            return Ok(None);
        }
        let Built { mut piece, mut warnings, doubt } = steps::build(cx, &mut plan)?;
        // One that is at fault is for `check` and `kick` to refuse.
        let shifts = (is_system && piece.lattice().is_square())
            .then(|| kick_tables::shifts(slot.node.get("shift")?).ok());
        piece.shifts = shifts.flatten().map(Arc::new);
        noter.piece(&plan, cx.reader.rules.is_some());
        self.doubt(adviser, &plan, doubt, &mut warnings)?;
        if warnings.is_empty() {
            learn(&plan);
        }
        Ok(Some(Planned { piece, warnings, plan, slot, batch: self }))
    }

    /// Meets each guess of `plan`, and the doubt that came of building it.
    #[inline]
    fn doubt(
        &self,
        adviser: Adviser,
        plan: &PiecePlan,
        built: Option<Error>,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let doubts = self.shared.reader.doubts;
        for guess in plan.guesses() {
            let is_told = matches!(guess.doubt, Doubt::NotDrawn(_))
                && self.file().is_some_and(|file| file.doubted.contains(&guess.span.start));
            if !is_told {
                self.wait_for_trials();
                doubts.meet(|| adviser.guess(guess).in_piece(&plan.name), warnings)?;
            }
        }
        built.map_or(Ok(()), |doubt| doubts.meet(|| doubt.in_piece(&plan.name), warnings))
    }
}

/// A piece with its plan.
pub(crate) struct Planned<'a> {
    pub(crate) piece: Piece,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) plan: PiecePlan<'a>,
    pub(crate) slot: Slot<'a>,
    pub(crate) batch: &'a Batch,
}

impl Planned<'_> {
    pub(crate) fn locate(&self, error: Error) -> Error {
        self.slot.node.locate(error)
    }

    /// What its stored table is, unless a state is at fault.
    pub(crate) fn audit(&self) -> Option<StateTable> {
        self.piece.audit(&self.batch.states(self.slot, &self.plan).ok()?).ok()
    }
}
