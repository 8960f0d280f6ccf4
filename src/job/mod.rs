//! The four jobs on a whole file, as the command line and other languages ask for them.

mod check;
mod findings;
mod listener;
mod option_names;
mod options;
mod pipeline;
mod selection;
mod show;
mod transform;

pub use listener::{Listener, Output};
pub use options::Options;

use std::io::{Cursor, Read};

use crate::error::{Error, Result};
use crate::format::{Change, Format};
use listener::Messages;
use options::{Group, Layout};

/// `rotate`, `orientations`, `check` or `show` with its options, ready for any number of files.
/// The command line is built on it, so the bytes are the same.
///
/// ```
/// use polyturn::{Job, Options};
///
/// let job = Job::rotate(Options::from_json(r#"{"cw": 90, "to": "same"}"#)?)?;
/// assert_eq!(job.run("[[0,1,0],[1,1,1]]")?.text, "[[1,0],[1,1],[1,0]]");
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Job {
    kind: Kind,
    options: Options,
    /// Set if the output replaces the input: whether another format was asked for by name.
    overwrite: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Transform(Change),
    Check,
    Show(Change),
}

impl Job {
    /// Turns every piece.
    ///
    /// # Errors
    ///
    /// For each job, if an option is not one of its own or cannot go with another.
    pub fn rotate(options: Options) -> Result<Self> {
        options.check("rotate", |group| !matches!(group, Group::Table | Group::Picture))?;
        let turn = transform::held_to_layout(options.required_turn()?, &options)?;
        Ok(Self { kind: Kind::Transform(turn.into()), options, overwrite: None })
    }

    /// Adds a table of its orientations to each piece.
    ///
    /// # Errors
    ///
    /// As for [`rotate`](Self::rotate).
    pub fn orientations(options: Options) -> Result<Self> {
        options.check("orientations", |group| !matches!(group, Group::Angle | Group::Picture))?;
        let which = options.table(transform::held_to_layout(options.snapping(), &options)?);
        Ok(Self { kind: Kind::Transform(which.into()), options, overwrite: None })
    }

    /// Reports every fault. A fault in the file is part of the report, and no error of the job.
    ///
    /// # Errors
    ///
    /// As for [`rotate`](Self::rotate).
    pub fn check(options: Options) -> Result<Self> {
        use Group::{Angle, Flip, Normalize, Picture, Table};
        options
            .check("check", |group| !matches!(group, Angle | Flip | Normalize | Table | Picture))?;
        if matches!(options.to, Some(Layout::Same | Layout::Ours(Format::GeoJson))) {
            return Err(Error::invalid("check writes a table, json or jsonl"));
        }
        Ok(Self { kind: Kind::Check, options, overwrite: None })
    }

    /// Draws the pieces, turned if there is an angle, and else in their orientations.
    ///
    /// # Errors
    ///
    /// As for [`rotate`](Self::rotate).
    pub fn show(options: Options) -> Result<Self> {
        options.check("show", |group| group != Group::Data)?;
        Ok(Self { kind: Kind::Show(show::change(&options)?), options, overwrite: None })
    }

    /// Says that the output will replace the input. The job then refuses to rest on a guess, or to
    /// drop most of a Tiled or GeoJSON file unless `is_conversion`, and warns of what else is lost.
    #[must_use]
    pub fn with_overwrite(self, is_conversion: bool) -> Self {
        Self { overwrite: Some(is_conversion), ..self }
    }

    /// Does the job on the bytes of a file.
    ///
    /// # Errors
    ///
    /// If the file or a piece is refused, or under `strict` if there is a warning.
    pub fn run(&self, input: impl Into<Vec<u8>>) -> Result<Output> {
        Output::collect(|listener| self.stream(Cursor::new(input.into()), listener))
    }

    /// Does the job in bounded memory, and tells `listener` of each thing as it happens.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run), and if reading or writing fails. What was written is then
    /// incomplete, except that `check` has written either its whole report or nothing.
    pub fn stream(
        &self,
        input: impl Read + Send + 'static,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        let stream = self.options.file_reader().stream(Box::new(input) as pipeline::Input);
        let mut messages = Messages::new(listener, self.options.strict);
        self.options.radians_note().into_iter().for_each(|note| messages.note(&note));
        match self.kind {
            Kind::Transform(change) => {
                transform::run(change, &self.options, self.overwrite, stream, messages)
            }
            Kind::Check => check::run(&self.options, stream, messages),
            Kind::Show(change) => show::run(change, &self.options, stream, messages),
        }
    }
}
