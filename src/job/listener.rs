//! Where a job's output and messages go.

use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::escape::counted;
use crate::stream::Stream;
use crate::warning::Warning;

/// Takes the output of [`Job::stream`](crate::Job::stream) as a writer, and its messages.
pub trait Listener: Write {
    /// Something that the owner of the file should look at.
    fn warning(&mut self, warning: &Warning);

    /// How the file was read, or a hint. It is safe to print.
    fn note(&mut self, note: &str);

    /// A fault that `check` found.
    fn error(&mut self, error: &Error);

    /// The file has this one of the pieces that the option `piece` names.
    fn found(&mut self, _piece: &str) {}

    /// So many more bytes of the input are done.
    fn progress(&mut self, _bytes: usize) {}

    /// Each line of the output will stand alone, so none need be held back until the end.
    ///
    /// # Errors
    ///
    /// If writing what was held back fails.
    fn release(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// All that [`Job::run`](crate::Job::run) gives.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Output {
    /// What the command would print, as UTF-8 even if the file was UTF-16. It is empty if it
    /// went to a file.
    pub text: String,
    /// In the order that they arose.
    pub warnings: Vec<Warning>,
    /// How the file was read, and hints.
    pub notes: Vec<String>,
    /// The faults that `check` found. The other jobs stop at the first.
    pub errors: Vec<Error>,
    /// The pieces that the option `piece` names and the file has.
    #[serde(skip)]
    pub found: Vec<String>,
}

struct Collector<'a>(&'a mut dyn Write, Output);

impl Output {
    /// The messages of `job`, whose text goes to `sink`.
    pub(super) fn collect(
        sink: &mut dyn Write,
        job: impl FnOnce(&mut dyn Listener) -> Result<()>,
    ) -> Result<Self> {
        let mut collector = Collector(sink, Self::default());
        job(&mut collector)?;
        Ok(collector.1)
    }
}

impl Write for Collector<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Listener for Collector<'_> {
    fn warning(&mut self, warning: &Warning) {
        self.1.warnings.push(warning.clone());
    }

    fn note(&mut self, note: &str) {
        self.1.notes.push(note.to_owned());
    }

    fn error(&mut self, error: &Error) {
        self.1.errors.push(error.clone());
    }

    fn found(&mut self, piece: &str) {
        self.1.found.push(piece.to_owned());
    }
}

/// How many warnings are remembered, to tell whether one has been given.
const REMEMBERED: usize = 20;

/// A listener, and what it has been told.
pub(super) struct Messages<'a> {
    pub(super) listener: &'a mut dyn Listener,
    is_strict: bool,
    first: Vec<Warning>,
    count: usize,
}

impl<'a> Messages<'a> {
    pub(super) fn new(listener: &'a mut dyn Listener, is_strict: bool) -> Self {
        Self { listener, is_strict, first: Vec::new(), count: 0 }
    }

    pub(super) fn warn(&mut self, warnings: &[Warning]) {
        self.first.extend(warnings.iter().take(REMEMBERED - self.first.len()).cloned());
        self.count += warnings.len();
        warnings.iter().for_each(|warning| self.listener.warning(warning));
    }

    pub(super) fn has_given(&self, warning: &Warning) -> bool {
        self.first.contains(warning)
    }

    pub(super) fn note(&mut self, note: &str) {
        self.listener.note(note);
    }

    /// Says what a file that has been read to its end has to say. `hint` ends its note.
    pub(super) fn end_of<R>(&mut self, stream: &Stream<R>, hint: &str) -> Result<Vec<Warning>> {
        let warnings = stream.finish()?;
        self.warn(&warnings);
        stream.note().into_iter().for_each(|note| self.note(&(note + hint)));

        Ok(warnings)
    }

    /// Fails under `strict` if there has been a warning.
    pub(super) fn verdict(&self) -> Result<()> {
        match self.first.first() {
            Some(first) if self.is_strict => {
                let count = counted(self.count, "warning");
                Err(Error::invalid(format!("{count}, and --strict allows none"))
                    .with_help(format!("the first is [{}] {first}", first.kind().code())))
            }
            _ => Ok(()),
        }
    }
}
