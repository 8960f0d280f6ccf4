//! Why a command stopped.

use std::io;
use std::path::Path;

use polyturn::Value;

#[derive(Debug)]
pub enum Failure {
    /// The library refused the input.
    Input(polyturn::Error),
    /// A message and its help.
    Other(String, Option<String>),
    /// Flags that cannot go together.
    Usage(String),
    /// The reason has been given.
    Reported,
    /// Whoever was reading the output has stopped, as `head` does.
    ClosedPipe,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn usage(error: polyturn::Error) -> Self {
        Self::Usage(
            [error.message()].into_iter().chain(error.help()).collect::<Vec<_>>().join("; "),
        )
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::Other(
            format!("cannot read {}: {error}", shown_path(path)),
            Some("check the path, or use - for standard input".to_owned()),
        )
    }

    pub fn writing(place: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write {place}: {error}"), None),
        }
    }
}

impl From<polyturn::Error> for Failure {
    fn from(error: polyturn::Error) -> Self {
        Self::Input(error)
    }
}

/// A user's text, with whatever a terminal would act on spelt out.
pub fn shown(text: &str) -> String {
    let spelt = |character: char| match character {
        ' '..='~' => character.to_string(),
        _ => Value::from(character).as_json().trim_matches('"').to_owned(),
    };
    text.chars().map(spelt).collect()
}

pub fn shown_path(path: &Path) -> String {
    shown(&path.to_string_lossy())
}
