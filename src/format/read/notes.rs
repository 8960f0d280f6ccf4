//! The one line that says how a file was read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use crate::escape::counted;

/// Something about the reading that the native layout would not have needed.
///
/// Facts are told in this order, whichever thread found them first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    Text(&'static str),
    Container(Cow<'static, str>),
    /// A key, or none for a bare value, and what it was read as.
    Key(Option<&'static str>, &'static str),
    Reading(&'static str),
    /// The key of a stored table, or none for a bare list.
    States(Option<&'static str>),
    /// A key whose value was copied although it has the name or the look of one of ours.
    Copied(&'static str),
    /// One more thing of this kind was left out.
    Skipped(&'static str),
}

pub(super) const LENIENT: Fact = Fact::Text("relaxed JSON");

#[derive(Debug, Default)]
pub(super) struct Notes(Mutex<BTreeMap<Fact, usize>>);

impl Notes {
    pub(super) fn add(&self, fact: Fact) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(fact).or_default() += 1;
    }

    pub(super) fn line(&self) -> Option<String> {
        let mut line = String::new();
        for (fact, &count) in &*self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            line.push_str(if line.is_empty() { "" } else { "; " });
            let _ = match fact {
                Fact::Text(text) | Fact::Reading(text) => write!(line, "{text}"),
                Fact::Container(text) => write!(line, "{text}"),
                Fact::Key(Some(flag), meaning) if flag.starts_with("--") => {
                    write!(line, "{flag} as {meaning}")
                }
                Fact::Key(Some(key), meaning) => write!(line, "\"{key}\" as {meaning}"),
                Fact::Key(None, meaning) => write!(line, "bare values as {meaning}"),
                Fact::States(Some(key)) => {
                    write!(line, "\"{key}\" as stored states, left out of the output")
                }
                Fact::States(None) => write!(
                    line,
                    "bare lists as stored states, all but the first left out of the output"
                ),
                Fact::Copied(key) => write!(line, "\"{key}\" copied as it is, not turned"),
                Fact::Skipped(kind) => write!(line, "{} skipped", counted(count, kind)),
            };
        }
        (!line.is_empty()).then(|| format!("read {line}"))
    }
}
