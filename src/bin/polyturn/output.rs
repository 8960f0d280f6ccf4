//! Where data goes: standard output, or a file that is replaced whole or not at all.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome, shown};

/// A stream holds back this much, so that a run that fails on ordinary input prints no half file.
const HELD_BYTES: usize = 4 << 20;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

enum Sink {
    Stream {
        stream: Box<dyn Write>,
        is_terminal: bool,
    },
    /// A file beside the path, which takes its place at the end.
    Replacement(NamedTempFile, PathBuf),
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
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".to_owned(), |path| shown(&path.to_string_lossy()));
        let sink = path
            .map_or_else(|| Ok(stream(io::stdout())), sink_for)
            .map_err(|error| Failure::writing(&name, &error))?;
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
        let done = self.release().and_then(|()| match self.sink {
            Sink::Stream { mut stream, .. } => stream.flush(),
            Sink::Replacement(file, path) => {
                file.as_file().sync_all()?;
                #[cfg(unix)]
                crate::interrupt::halt_if_interrupted();
                file.persist(path).map(drop).map_err(|error| error.error)
            }
        });
        done.map_err(|error| Failure::writing(&self.name, &error))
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
            Sink::Replacement(file, _) => file.as_file_mut().write_all(bytes),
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

/// Follows links by hand, so that a link stays a link even when its target does not exist yet.
fn sink_for(path: &Path) -> io::Result<Sink> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|own| path == Path::new(own))
        {
            return Ok(stream(io::stdout()));
        }
        // A descriptor may be a link to a file that the shell holds open, which must stay in place.
        let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
        match fs::symlink_metadata(&path) {
            Ok(about) if about.is_symlink() && !is_descriptor => {
                path = path.parent().unwrap_or(Path::new("")).join(fs::read_link(&path)?);
            }
            Ok(about) if about.is_file() => return replacement(path, Some(&about)),
            Ok(_) => return OpenOptions::new().append(true).open(path).map(stream),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return replacement(path, None);
            }
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn replacement(path: PathBuf, old: Option<&fs::Metadata>) -> io::Result<Sink> {
    if old.is_some() {
        // Renaming would get round a file's being read-only.
        OpenOptions::new().write(true).open(&path)?;
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = || {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".polyturn-").suffix(".tmp").make_in(folder, |path| File::create_new(path))
    };
    #[cfg(unix)]
    let create = || crate::interrupt::removing(create);
    let file = create()?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only a privileged user may give a file away, and for anyone else that is no fault.
            let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(Sink::Replacement(file, path))
}
