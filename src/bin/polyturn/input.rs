//! Opens the input, and picks the pieces that were asked for.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use polyturn::{Entry, ErrorKind, PieceSet};

use crate::failure::{Failure, Outcome, shown};
use crate::reporter::Reporter;

pub type Input = Box<dyn Read + Send>;

/// Opens `path` or standard input, and tells `reporter` what to call it.
pub fn open(path: Option<&Path>, reporter: &mut Reporter) -> Outcome<Input> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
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
    let opened = File::open(path).and_then(|file| match file.metadata()? {
        about if about.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        about => Ok((file, about.is_file().then_some(about.len()))),
    });
    let (file, size) = opened.map_err(|error| {
        Failure::Other(
            format!("cannot read {name}: {error}"),
            Some("check the path, or use - for standard input".to_owned()),
        )
    })?;
    reporter.reading(name, size);
    Ok(Box::new(file))
}

/// The pieces that `--piece` names, and which of them have been seen.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    wanted: Vec<String>,
    found: BTreeSet<String>,
    /// A few names that were passed over, to offer in an error.
    others: Vec<String>,
    passed_over: usize,
}

const MOST_OTHERS: usize = 12;

impl Selection {
    pub fn new(wanted: &[String]) -> Self {
        Self { wanted: wanted.to_vec(), ..Self::default() }
    }

    /// Whether `entry` is wanted. A fault in another piece is passed over with it.
    #[inline]
    pub fn wants(&mut self, entry: &polyturn::Result<Entry>) -> bool {
        self.wanted.is_empty()
            || match entry {
                Ok(entry) => self.takes(entry.piece().name()),
                Err(error) => {
                    error.piece().is_none_or(|name| self.takes(name))
                        || error.kind() == ErrorKind::Syntax
                }
            }
    }

    #[inline]
    pub fn takes(&mut self, name: &str) -> bool {
        if self.wanted.is_empty() {
            return true;
        }
        let is_wanted = self.wanted.iter().any(|wanted| wanted == name);
        self.passed_over += usize::from(!is_wanted);
        if is_wanted {
            self.found.insert(name.to_owned());
        } else if self.others.len() <= MOST_OTHERS {
            self.others.push(name.chars().take(40).collect());
        }
        is_wanted
    }

    pub fn passed_over(&self) -> usize {
        self.passed_over
    }

    /// Takes in what a copy saw of a later part of the file.
    pub fn merge(&mut self, later: Self) {
        self.passed_over += later.passed_over;
        self.found.extend(later.found);
        self.others.extend(later.others);
        self.others.truncate(MOST_OTHERS + 1);
    }

    /// Fails if a name was never seen.
    pub fn finish(&self, file: &str) -> Outcome {
        let Some(missing) = self.wanted.iter().find(|name| !self.found.contains(*name)) else {
            return Ok(());
        };
        let names: Vec<&str> = self
            .found
            .iter()
            .chain(self.others.iter().take(MOST_OTHERS))
            .map(String::as_str)
            .collect();
        let more = if self.others.len() > MOST_OTHERS {
            ", and more that `polyturn check` lists"
        } else {
            ""
        };
        let help = (!names.is_empty())
            .then(|| format!("its pieces are {}{more}", shown(&names.join(", "))));
        Err(Failure::Other(format!("{file} has no piece \"{}\"", shown(missing)), help))
    }
}
