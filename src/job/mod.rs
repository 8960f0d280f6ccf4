//! The jobs on a whole file, as the command line and other languages ask for them.

mod check;
mod findings;
mod listener;
mod option_names;
mod option_table;
mod option_values;
mod options;
mod pipeline;
mod rules;
mod selection;
mod show;
mod transform;

pub use listener::{Listener, Output};
pub use option_table::{Flag, Takes};
pub use options::{Call, Options};
pub use transform::Target;

use std::io::{Cursor, Read};

use crate::error::{Error, Result};
use crate::patch::Change;
use crate::read::{Doubts, Format};
use listener::Messages;
use options::Layout;

/// `rotate`, `orientations`, `check`, `show` or `rules` with its options, ready for any number of files.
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
    target: Target,
    /// The format that the name of the output promises.
    named: Option<Format>,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Transform(Change),
    Check,
    Show(Change),
    Rules,
}

impl Job {
    fn new(kind: Kind, options: Options) -> Self {
        Self { kind, options, target: Target::Nothing, named: None }
    }

    /// Turns every piece.
    ///
    /// # Errors
    ///
    /// For each job, if an option is not one of its own or cannot go with another.
    pub fn rotate(options: Options) -> Result<Self> {
        options.check("rotate", Call::Rotate)?;
        transform::check_forms(options.to, &options)?;
        Ok(Self::new(Kind::Transform(options.required_turn()?.into()), options))
    }

    /// Adds a table of its orientations to each piece.
    ///
    /// # Errors
    ///
    /// As for [`rotate`](Self::rotate).
    pub fn orientations(options: Options) -> Result<Self> {
        options.check("orientations", Call::Orientations)?;
        transform::check_forms(options.to, &options)?;
        Ok(Self::new(Kind::Transform(options.table(options.snapping()).into()), options))
    }

    /// Reports every fault. A fault in the file is part of the report, and no error of the job.
    ///
    /// # Errors
    ///
    /// As for [`rotate`](Self::rotate).
    pub fn check(options: Options) -> Result<Self> {
        options.check("check", Call::Check)?;
        if matches!(options.to, Some(Layout::Same | Layout::Ours(Format::GeoJson))) {
            return Err(Error::invalid("check writes a table, json or jsonl"));
        }
        Ok(Self::new(Kind::Check, options))
    }

    /// Draws the pieces, turned if there is an angle, and else in their orientations.
    ///
    /// # Errors
    ///
    /// As for [`rotate`](Self::rotate).
    pub fn show(options: Options) -> Result<Self> {
        options.check("show", Call::Show)?;
        Ok(Self::new(Kind::Show(show::change(&options)?), options))
    }

    /// Prints [`Rules`](crate::Rules) that give the same result as no rules do.
    ///
    /// # Errors
    ///
    /// As for [`rotate`](Self::rotate).
    pub fn rules(options: Options) -> Result<Self> {
        options.check("rules", Call::Rules)?;
        Ok(Self::new(Kind::Rules, options))
    }

    /// Says what the output will replace, so that the job can refuse to lose anything, and which
    /// format its name promises.
    ///
    /// # Errors
    ///
    /// If that format cannot hold the forms that the options ask for.
    pub fn with_target(self, target: Target, named: Option<Format>) -> Result<Self> {
        transform::check_forms(self.options.to.or(named.map(Layout::Ours)), &self.options)?;
        Ok(Self { target, named, ..self })
    }

    fn doubts(&self) -> Doubts {
        let gives_back = self.options.to == Some(Layout::Same) && self.options.grid.is_none();
        match self.kind {
            Kind::Show(_) | Kind::Rules => Doubts::Tell,
            Kind::Transform(Change::Turn(turn)) if gives_back && turn.is_still() => Doubts::Pass,
            Kind::Transform(_) | Kind::Check => Doubts::Refuse,
        }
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
        let reader = self.options.file_reader().with_doubts(self.doubts());
        let stream = |input| reader.stream(Box::new(input) as pipeline::Input);
        let mut messages = Messages::new(listener, self.options.strict);
        self.options.radians_note().into_iter().for_each(|note| messages.note(&note));
        match self.kind {
            Kind::Transform(change) => transform::run(
                change,
                &self.options,
                self.target,
                self.named,
                stream(input),
                messages,
            ),
            Kind::Rules => rules::run(&self.options, input, messages),
            Kind::Check => check::run(&self.options, stream(input), messages),
            Kind::Show(change) => show::run(change, &self.options, stream(input), messages),
        }
    }
}
