//! Reading a file in batches, which any thread can turn into pieces.

use std::io::Read;
use std::sync::Arc;

use super::batch::{Batch, Content, Shared};
use super::document::Document;
use super::notes::Fact;
use super::options::{Format, Reader};
use crate::error::Result;
use crate::format::input::{Input, Line};
use crate::format::json::Source;
use crate::piece::{Header, PieceSet};

/// The batches of one file, in order. [`Reader::stream`] has an example.
///
/// There is at least one item, and none after an error.
#[derive(Debug)]
pub struct Stream<R> {
    input: Input<R>,
    shared: Arc<Shared>,
    state: State,
}

#[derive(Debug)]
enum State {
    Fresh,
    /// With the number of pieces so far.
    Lines(usize),
    /// With the index of the next run.
    Document(Arc<Document>, usize),
    Ended,
}

impl Reader {
    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// At the first fault: unreadable input, broken JSON, an invalid piece, a file that can be
    /// read in several ways, or input past a limit.
    pub fn read(&self, input: impl Read) -> Result<PieceSet> {
        let (mut set, mut stream) = (PieceSet::default(), self.stream(input));
        for (index, batch) in stream.by_ref().enumerate() {
            let batch = batch?;
            if index == 0 {
                set.header = batch.header().clone();
            }
            set.warnings.extend_from_slice(batch.warnings());
            for entry in batch.entries() {
                let found = entry?.found;
                set.pieces.push(found.piece);
                set.warnings.extend(found.warnings);
            }
        }
        set.note = stream.note();
        Ok(set)
    }

    /// Reads a file a batch at a time, to go on past faults or to share the work among threads.
    ///
    /// JSON Lines takes the memory of its longest line. A document takes its own size.
    ///
    /// ```
    /// use polyturn::Reader;
    ///
    /// let mut stream = Reader::new().stream(r##"{"dot": ["#"], "void": ["."]}"##.as_bytes());
    /// let batch = stream.next().unwrap()?;
    /// let entries: Vec<_> = batch.entries().collect();
    /// assert_eq!(entries[0].as_ref().unwrap().piece().name(), "dot");
    /// assert_eq!(entries[1].as_ref().unwrap_err().piece(), Some("void"));
    /// assert!(batch.warnings().is_empty() && stream.next().is_none());
    /// assert!(stream.note().unwrap().contains("a map from names to pieces"));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn stream<R: Read>(&self, input: R) -> Stream<R> {
        let header = Header { settings: self.settings.clone(), ..Header::default() };
        let shared = Shared { reader: self.clone(), header, notes: Default::default() };
        Stream { input: Input::new(input), shared: Arc::new(shared), state: State::Fresh }
    }
}

impl<R> Stream<R> {
    /// One line on how the entries so far were read, unless they were in the native layout.
    pub fn note(&self) -> Option<String> {
        self.shared.notes.line()
    }
}

impl<R: Read> Stream<R> {
    fn advance(&mut self) -> Result<Option<Content>> {
        match std::mem::replace(&mut self.state, State::Ended) {
            State::Fresh => {
                let first = self.start();
                if self.input.was_utf16 {
                    self.shared.notes.add(Fact::Text("UTF-16"));
                }
                first.map(Some)
            }
            State::Lines(before) => Ok(self.input.lines()?.map(|block| self.lines(block, before))),
            State::Document(document, run) if run < document.layout.runs.len() => {
                Ok(Some(self.run(document, run)))
            }
            State::Document(..) | State::Ended => Ok(None),
        }
    }

    fn start(&mut self) -> Result<Content> {
        let Shared { reader, notes, .. } = &*self.shared;
        let is_lines = match reader.format {
            Some(format) => format == Format::JsonLines,
            None => self.input.is_json_lines()?,
        };
        if is_lines {
            let block = self.input.lines()?.unwrap_or_else(|| Source::new(String::new(), 1));
            return Ok(self.lines(block, 0));
        }
        let document = Document::new(self.input.document()?, reader, notes)?;
        Ok(self.run(Arc::new(document), 0))
    }

    fn lines(&mut self, block: Source, before: usize) -> Content {
        self.state = State::Lines(before + Line::all(&block).count());
        Content::Lines { block, before }
    }

    fn run(&mut self, document: Arc<Document>, run: usize) -> Content {
        self.state = State::Document(document.clone(), run + 1);
        Content::Run(document, run)
    }
}

impl<R: Read> Iterator for Stream<R> {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Result<Batch>> {
        let content = self.advance().transpose()?;
        Some(content.map(|content| Batch { shared: self.shared.clone(), content }))
    }
}

impl PieceSet {
    /// Reads a piece file in any layout that a [`Reader`] without options does.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`].
    pub fn from_json(json: &str) -> Result<Self> {
        Reader::new().read(json.as_bytes())
    }
}
