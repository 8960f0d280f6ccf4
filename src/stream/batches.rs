//! Reading a file in batches, which any thread can turn into pieces.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::batch::{Batch, Content, Shared};
use crate::error::{Error, Result};
use crate::json::{Encoding, Input, Lines, Node};
use crate::limits;
use crate::piece::{Header, PieceSet};
use crate::read::file::File;
use crate::read::open_file;
use crate::read::options::{Format, Reader};
use crate::read::plan::Fact;
use crate::read::{geojson, settings};
use crate::warning::Warning;

/// The batches of one file, in order. [`Reader::stream`] has an example.
///
/// There is at least one item, and none after an error.
#[derive(Debug)]
pub struct Stream<R> {
    input: Input<R>,
    shared: Arc<Shared>,
    state: State,
    /// Whether the header must hold for the last line too.
    looks_ahead: bool,
    /// The lines that were read for that.
    ahead: VecDeque<Result<Lines>>,
}

#[derive(Debug)]
enum State {
    Fresh,
    /// With the numbers of lines and of batches so far.
    Lines(usize, usize),
    /// With the index of the next section.
    Document(Arc<File>, usize),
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
                let entry = entry?;
                set.pieces.push(entry.piece);
                set.warnings.extend(entry.warnings);
            }
        }
        set.warnings.extend(stream.finish()?);
        set.note = stream.note();
        set.header.has_version_2_pieces =
            set.pieces.iter().any(|piece| piece.settings.need_version_2());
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
        let (input, shared) = (Input::new(input), Shared::new(self));
        Stream { input, shared, state: State::Fresh, looks_ahead: false, ahead: VecDeque::new() }
    }
}

impl<R> Stream<R> {
    /// One line on how the entries so far were read, unless they were in the native layout.
    pub fn note(&self) -> Option<String> {
        self.shared.notes.line()
    }

    /// The warnings that only the whole file shows. Call it after the entries of the last batch.
    ///
    /// # Errors
    ///
    /// If all that the file has was skipped, or some of it cannot be read without another file.
    pub fn finish(&self) -> Result<Vec<Warning>> {
        self.shared.notes.finish(self.shared.reader.doubts)
    }

    /// A note on the flags that it will take to read what the batches have given back.
    ///
    /// # Errors
    ///
    /// If that would be read as something else, with no sign of doubt.
    pub(crate) fn check_result(&self) -> Result<Option<String>> {
        self.shared.results.needs(&self.shared.reader).map(|needs| needs.note()).transpose()
    }

    /// Makes the first batch of JSON Lines wait until it is known whether any line needs version 2,
    /// which one document must say at its start.
    pub(crate) fn look_ahead(&mut self) {
        self.looks_ahead = true;
    }

    pub(crate) fn has_piece(&self) -> bool {
        self.shared.notes.has_piece()
    }

    /// Whether [`Batch::rewrite`] can give the file back, as it can all but Tiled's. Ask after the
    /// first batch.
    pub(crate) fn can_rewrite(&self) -> bool {
        self.shared.notes.format() != Some(Format::Tiled)
    }

    /// The reader for what the batches have given back, with any options that it needs.
    pub(crate) fn reader_for_result(&self) -> Reader {
        let (reader, needs) = (&self.shared.reader, self.shared.results.needs(&self.shared.reader));
        needs
            .iter()
            .flat_map(|needs| &needs.flags)
            .fold(reader.clone(), |reader, flag| flag.applied(reader))
    }

    /// What a [`Writer`](crate::Writer) of `format` leaves out of this file, besides pieces and
    /// their tables. Ask after the entries of the last batch.
    pub(crate) fn losses(&self, format: Format) -> Vec<String> {
        self.shared.notes.losses(format)
    }
}

impl<R: Read> Stream<R> {
    fn advance(&mut self) -> Result<Option<Content>> {
        match std::mem::replace(&mut self.state, State::Ended) {
            State::Fresh => self.start().map(Some),
            State::Lines(before, number) => {
                let next = self.ahead.pop_front().or_else(|| self.input.lines().transpose());
                Ok(next.transpose()?.map(|lines| self.lines(lines, before, number)))
            }
            State::Document(file, index) if index < file.plan.sections.len() => {
                Ok(Some(self.section(file, index)))
            }
            State::Document(..) | State::Ended => Ok(None),
        }
    }

    fn is_lines(&mut self) -> Result<bool> {
        match self.shared.reader.format {
            Some(Format::GeoJson) | None => self.input.is_json_lines(),
            Some(format) => Ok(format == Format::JsonLines),
        }
    }

    /// The input, if it is one document. Ask before the first batch.
    pub(crate) fn document(&mut self) -> Result<Option<&mut Input<R>>> {
        Ok((!self.is_lines()?).then_some(&mut self.input))
    }

    fn start(&mut self) -> Result<Content> {
        let shared = self.shared.clone();
        let content = if !self.is_lines()? {
            let file = File::open(self.input.document()?, &shared.reader, &shared.notes)?;
            self.section(Arc::new(file), 0)
        } else if shared.reader.pieces_key.is_some() {
            let error = Error::invalid("--pieces-key needs one document, and this is JSON Lines");
            return Err(
                error.with_help("each line is a piece; --shape-key names the key of its shape")
            );
        } else {
            let lines = self.input.lines()?.unwrap_or_else(|| Lines::new(String::new(), false));
            let settings = shared.reader.settings.clone();
            let has_version_2_pieces = has_version_2(&lines)
                || (self.looks_ahead && !settings.need_version_2() && self.has_version_2_ahead());
            shared.header.get_or_init(|| Header {
                settings,
                has_version_2_pieces,
                ..Header::default()
            });
            self.lines(lines, 0, 0)
        };
        shared.encoding.get_or_init(|| (self.input.encoding, self.input.has_mark));
        if self.input.encoding != Encoding::Utf8 {
            shared.notes.noter().add(Fact::Text("UTF-16"));
        }
        Ok(content)
    }

    /// Reads on until a line needs version 2, or for as long as a document may be.
    fn has_version_2_ahead(&mut self) -> bool {
        while let Some(next) = self.input.lines().transpose() {
            let is_found = next.as_ref().is_ok_and(has_version_2);
            let goes_on = next.as_ref().is_ok_and(|own| own.source.offset < limits::DOCUMENT_BYTES);
            self.ahead.push_back(next);
            if is_found || !goes_on {
                return is_found;
            }
        }
        false
    }

    fn lines(&mut self, lines: Lines, before: usize, number: usize) -> Content {
        self.state = State::Lines(before + lines.spans.len(), number + 1);
        if lines.has_comments {
            self.shared.notes.noter().add(Fact::Comments);
        }
        Content::Lines { lines, before, number, tokens: OnceLock::new() }
    }

    fn section(&mut self, file: Arc<File>, index: usize) -> Content {
        self.state = State::Document(file.clone(), index + 1);
        Content::Section { file, index, tokens: OnceLock::new() }
    }
}

/// Whether one of `lines` has a setting of version 2.
fn has_version_2(lines: &Lines) -> bool {
    let is_used = |line: Node| {
        (settings::is_version_2(line) && settings::has_version_2_setting(line))
            || geojson::has_version_2(line)
    };
    // Most lines need no scan: they have no such key, and no escape that could spell it.
    let text = lines.source.text().as_bytes();
    let may_be_key = |at: usize| {
        text[at] == b'\\'
            || text.get(at..at + 7).is_some_and(|own| own.eq_ignore_ascii_case(b"version"))
    };
    if !memchr::memchr3_iter(b'v', b'V', b'\\', text).any(may_be_key) {
        return false;
    }
    let (tokens, roots) = lines.scan();
    roots.into_iter().flatten().any(|root| is_used(tokens.root(root)))
}

impl<R: Read> Iterator for Stream<R> {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Result<Batch>> {
        let content = self.advance().transpose()?;
        Some(content.map(|content| Batch::new(self.shared.clone(), content)))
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

    /// Reads the file at `path`, as [`from_json`](Self::from_json) does a text.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as [`Reader::read`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Reader::new().with_name(path.as_ref()).read(open_file(path.as_ref())?)
    }
}
