//! Where data goes: standard output, or a file that is replaced whole or not at all.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use polyturn::Draft;

use crate::failure::{Failure, Outcome, shown};
use crate::input::file;

/// A stream holds back this much, so that a run that fails on ordinary input prints no half file.
const HELD_BYTES: usize = 4 << 20;

const STANDARD: [&str; 3] = ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

enum Sink {
    Stream { stream: Box<dyn Write>, is_terminal: bool },
    File(Box<Draft>),
}

pub struct Output {
    sink: Sink,
    name: String,
    held: Option<Vec<u8>>,
    /// The cause of a failed write, which the library's error only describes.
    failure: Option<Failure>,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Outcome<Self> {
        let path = file(path);
        let name = path.map_or("standard output".to_owned(), |path| shown(&path.to_string_lossy()));
        let sink = match path.filter(|path| !STANDARD.iter().any(|own| *path == Path::new(own))) {
            None => stream(io::stdout()),
            Some(path) if Draft::can_replace(path) => {
                #[cfg(unix)]
                crate::interrupt::guard_drafts();
                Sink::File(Box::new(Draft::new(path)?))
            }
            Some(device) => {
                let device = File::options().append(true).open(device);
                stream(device.map_err(|error| Failure::writing(&name, &error))?)
            }
        };
        let held = matches!(sink, Sink::Stream { .. }).then(Vec::new);
        Ok(Self { sink, name, held, failure: None })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Stream { is_terminal: true, .. })
    }

    /// Writes all of `text` and ends.
    pub fn deliver(mut self, text: impl Display) -> Outcome {
        let mut buffer = BufWriter::with_capacity(1 << 16, &mut self);
        let written = write!(buffer, "{text}").and_then(|()| buffer.flush());
        drop(buffer);
        written.map_err(|error| Failure::writing(&self.name, &error))?;
        self.commit()
    }

    pub fn put(&mut self, text: &str) -> Outcome {
        self.write_all(text.as_bytes()).map_err(|error| Failure::writing(&self.name, &error))
    }

    /// Stops holding back, for a reader who is waiting for each line.
    pub fn release(&mut self) -> io::Result<()> {
        self.held.take().map_or(Ok(()), |held| self.write_all(&held))
    }

    /// The failed write that lies behind `failure`, if one does.
    pub fn explain(&mut self, failure: Failure) -> Failure {
        self.failure.take().unwrap_or(failure)
    }

    pub fn commit(mut self) -> Outcome {
        let released = self.release();
        let failed = |error| Failure::writing(&self.name, &error);
        match self.sink {
            Sink::Stream { mut stream, .. } => {
                released.and_then(|()| stream.flush()).map_err(failed)
            }
            Sink::File(draft) => {
                #[cfg(unix)]
                crate::interrupt::halt_if_interrupted();
                Ok(draft.commit()?)
            }
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(held) = self.held.as_mut().filter(|held| held.len() + bytes.len() <= HELD_BYTES)
        {
            return held.write(bytes);
        }
        self.release()?;
        let written = match &mut self.sink {
            Sink::Stream { stream, .. } => stream.write_all(bytes).and_then(|()| stream.flush()),
            Sink::File(draft) => draft.write_all(bytes),
        };
        written
            .map(|()| bytes.len())
            .inspect_err(|error| self.failure = Some(Failure::writing(&self.name, error)))
    }

    /// Whatever is not held back has already been passed on.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn stream(stream: impl Write + IsTerminal + 'static) -> Sink {
    Sink::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) }
}
