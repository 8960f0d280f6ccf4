//! Opens the input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use polyturn::{PieceSet, Target};

use crate::failure::{Failure, Outcome, shown};
use crate::reporter::Reporter;

pub type Input = Box<dyn Read + Send>;

/// The file that an argument names, which `-` does not.
pub fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// What writing to `output` would do to `input`.
pub fn target(input: Option<&Path>, output: Option<&Path>) -> Outcome<Target> {
    Ok(Target::of(file(input), file(output))?)
}

/// Opens `path` or standard input, and tells `reporter` what to call it.
pub fn open(path: Option<&Path>, reporter: &mut Reporter) -> Outcome<Input> {
    let Some(path) = file(path) else {
        reporter.reading("<stdin>".to_owned(), None);
        if io::stdin().is_terminal() && path.is_none() {
            reporter.note("reading standard input; name a file, or end with Ctrl-D");
        }
        return Ok(Box::new(io::stdin()));
    };
    let name = shown(&path.to_string_lossy());
    if let Some(json) = PieceSet::builtin_json(&name).filter(|_| !path.exists()) {
        reporter.reading(name, None);
        return Ok(Box::new(json.as_bytes()));
    }
    // Asked first, because Windows says only "Access is denied" on opening a folder.
    let opened = path.metadata().and_then(|about| match about.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => Ok((File::open(path)?, about.is_file().then_some(about.len()))),
    });
    let (file, size) = opened.map_err(|error| Failure::reading(path, &error))?;
    reporter.reading(name, size);
    Ok(Box::new(file))
}
