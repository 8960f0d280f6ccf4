//! The jobs on a whole file, as the command line and other languages ask for them.

mod check;
mod findings;
mod listener;
#[cfg(feature = "tiled")]
mod map;
mod option_names;
mod option_table;
mod option_values;
mod options;
mod pipeline;
mod rules;
mod selection;
mod show;
mod target;
mod transform;
mod turns;

pub use listener::{Listener, Output};
pub use option_table::{Flag, Takes};
pub use options::{Call, Options};
pub use target::Target;

use std::io::{Cursor, Read, Write};
use std::path::Path;

#[cfg(feature = "files")]
use crate::disk::{Draft, Staged};
use crate::error::{Error, Result};
use crate::json::Encoding;
use crate::patch::Change;
use crate::piece::Turn;
use crate::read::options::Grouping;
use crate::read::{Doubts, Format, Reader};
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
    /// If that format cannot hold the forms that the options ask for, or a report or a picture
    /// would replace the input.
    pub fn with_target(self, target: Target, named: Option<Format>) -> Result<Self> {
        let named = named.or(self.named);
        match self.kind {
            Kind::Transform(_) => {
                transform::check_forms(self.options.to.or(named.map(Layout::Ours)), &self.options)?;
            }
            Kind::Check => target.keep_input("a report")?,
            Kind::Show(_) => target.keep_input("a picture")?,
            Kind::Rules => target.keep_input("its rules")?,
        }
        Ok(Self { target, named, ..self })
    }

    /// Takes the formats that no option states from the extensions of its files, such as `.jsonl`
    /// or `.svg`. It does not look at the disk. The job will read the tilesets of a Tiled map from
    /// beside `input`, and make the map's paths lead to them from `output`.
    ///
    /// # Errors
    ///
    /// If the job cannot write what the name of the output promises.
    pub fn with_names(mut self, input: Option<&Path>, output: Option<&Path>) -> Result<Self> {
        self.options.reader = input.into_iter().fold(self.options.reader, Reader::with_name);
        #[cfg(feature = "tiled")]
        {
            self.options.names = crate::tiled::Names::new(input, output);
        }
        let Some(output) = output else { return Ok(self) };
        let target = self.target;
        let is_svg = output.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg"));
        match self.kind {
            Kind::Show(_) if is_svg => {
                Self::show(self.options.with("svg", true)?)?.with_target(target, None)
            }
            Kind::Check => {
                self.options.to = self.options.to.or(Format::of_output(output)?.map(Layout::Ours));
                Self::check(self.options)?.with_target(target, None)
            }
            _ => self.with_target(target, Format::of_output(output)?),
        }
    }

    /// Makes it one of the jobs on several files, so that a piece that the options name need not be
    /// in this one. [`Output::found`] has those that are.
    #[must_use]
    pub fn among_others(mut self) -> Self {
        self.options.is_one_of_several = true;
        self
    }

    /// Whether `input` is JSON that has nothing like a shape in it, as a `package.json` has not, or is a
    /// tileset or template of Tiled's.
    /// Under options that say where the shapes are, the job must also fail on it.
    pub fn finds_nothing_in(&self, input: &[u8]) -> bool {
        let is_told = self.options.reader.rules.is_some()
            || !self.options.reader.may_find_things()
            || self.options.turning != Default::default();
        crate::read::has_no_shapes(input) && (!is_told || self.run(input).is_err())
    }

    /// A job for each turn that this one makes, with its name: `90`, or `f270` after a flip.
    ///
    /// The file `input` may be on hexagons, which have other turns. If it is one piece with no
    /// margin, the option `distinct` leaves out those that repeat.
    ///
    /// # Errors
    ///
    /// If that piece cannot be turned.
    pub fn each_turn(&self, input: Option<&[u8]>) -> Result<Vec<(String, Self)>> {
        let turns = match self.kind {
            Kind::Transform(change) => turns::of(change, &self.options, input)?,
            _ => Vec::new(),
        };
        let job = |turn: Turn| Self { kind: Kind::Transform(turn.into()), ..self.clone() };
        Ok(turns.into_iter().map(|turn| (turns::name(turn), job(turn))).collect())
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
        let mut bytes = Vec::new();
        let output = self.run_into(Cursor::new(input.into()), &mut bytes)?;
        Ok(Output { text: Encoding::text_of(bytes)?, ..output })
    }

    /// Writes the result to `sink`, in the encoding that it is to be saved in, and gives the messages.
    ///
    /// # Errors
    ///
    /// As for [`stream`](Self::stream).
    pub fn run_into(
        &self,
        input: impl Read + Send + 'static,
        sink: &mut dyn Write,
    ) -> Result<Output> {
        Output::collect(sink, |listener| self.stream(input, listener))
    }

    /// Does the job from file to file, as the command does with `-o`. With one path for both and
    /// `"to": "same"`, that is `-i`.
    ///
    /// # Errors
    ///
    /// As for [`stream`](Self::stream) and [`Draft::commit`], and if the output would replace the
    /// input and lack any part of it. The output file is then as it was.
    #[cfg(feature = "files")]
    pub fn run_path(&self, input: impl AsRef<Path>, output: impl AsRef<Path>) -> Result<Output> {
        let (draft, messages) = self.draft(input.as_ref(), output.as_ref())?;
        draft.commit().map(|()| messages)
    }

    /// As [`run_path`](Self::run_path), but leaves the rename to [`Staged::commit_all`].
    ///
    /// # Errors
    ///
    /// As for [`run_path`](Self::run_path).
    #[cfg(feature = "files")]
    pub fn stage_path(
        &self,
        input: impl AsRef<Path>,
        output: impl AsRef<Path>,
    ) -> Result<(Staged, Output)> {
        let (draft, messages) = self.draft(input.as_ref(), output.as_ref())?;
        Ok((draft.stage()?, messages))
    }

    #[cfg(feature = "files")]
    fn draft(&self, input: &Path, output: &Path) -> Result<(Draft, Output)> {
        let job = self.clone().with_names(Some(input), Some(output))?;
        let job = job.with_target(Target::of(Some(input), Some(output))?, None)?;
        // The lock comes before the reading, so that this run sees the edit of the one before.
        let mut draft = Draft::new(output)?;
        let messages = job.run_into(crate::read::open_file(input)?, &mut draft)?;
        Ok((draft, messages))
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
        let mut reader = self.options.file_reader().with_doubts(self.doubts());
        // A table shows each piece by itself, and so does a turn of one piece.
        let turns_all = matches!(self.kind, Kind::Transform(Change::Turn(turn)) if !turn.normalize && !turn.is_still());
        if turns_all && self.options.grouping.is_none() && self.options.pieces.len() != 1 {
            reader.grouping = Grouping::Unknown;
        }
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
