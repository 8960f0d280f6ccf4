//! Picks the pieces that were asked for.

use std::collections::BTreeSet;

use super::listener::Messages;
use super::options::Options;
use crate::error::{Error, ErrorKind, Result};
use crate::escape::{printable, quoted};
use crate::stream::Entry;

/// The pieces that `--piece` names, and which of them have been seen.
#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    wanted: Vec<String>,
    found: BTreeSet<String>,
    /// A few names that were passed over, to offer in an error.
    others: Vec<String>,
    passed_over: usize,
}

const MOST_OTHERS: usize = 12;

impl Selection {
    pub(super) fn new(wanted: &[String]) -> Self {
        Self { wanted: wanted.to_vec(), ..Self::default() }
    }

    /// Whether `entry` is wanted. A fault in another piece is passed over with it.
    #[inline]
    pub(super) fn wants(&mut self, entry: &Result<Entry>) -> bool {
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
    pub(super) fn takes(&mut self, name: &str) -> bool {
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

    pub(super) fn takes_all(&self) -> bool {
        self.wanted.is_empty()
    }

    pub(super) fn passed_over(&self) -> usize {
        self.passed_over
    }

    /// Takes in what a copy saw of a later part of the file.
    pub(super) fn merge(&mut self, later: Self) {
        self.passed_over += later.passed_over;
        self.found.extend(later.found);
        self.others.extend(later.others);
        self.others.truncate(MOST_OTHERS + 1);
    }

    /// Fails if a name was never seen, and no other file may have it.
    pub(super) fn finish(&self, options: &Options, messages: &mut Messages) -> Result<()> {
        self.found.iter().for_each(|name| messages.listener.found(name));
        let missing = self.wanted.iter().find(|name| !self.found.contains(*name));
        let Some(missing) = missing.filter(|_| !options.is_one_of_several) else {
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
            .then(|| format!("its pieces are {}{more}", printable(&names.join(", "), 1000)));
        let error =
            Error::new(ErrorKind::NotFound, format!("the file has no piece {}", quoted(missing)));
        Err(help.into_iter().fold(error, Error::with_help))
    }
}
