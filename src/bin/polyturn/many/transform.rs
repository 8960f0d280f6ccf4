//! `rotate` and `orientations` on many files: all are written, or none.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use polyturn::{Draft, Job, Options, Staged, Target};

use super::inputs::{Input, Inputs};
use super::names::{Pattern, refuse_clashes};
use super::tally::Tally;
use crate::failure::{Failure, Outcome, shown_path};
use crate::flags::Flags;
use crate::options::{check_in_place, options};
use crate::output::Output;
use crate::reporter::{Reporter, counted};

/// What any thread needs to work on a file.
struct Task<'a> {
    job: Job,
    /// `None` for `-i`.
    pattern: Option<Pattern>,
    flags: &'a Flags,
    /// The folders that were made for results.
    made: Mutex<Vec<PathBuf>>,
}

/// What became of one input.
#[derive(Default)]
struct Done {
    has_no_piece: bool,
    messages: Vec<polyturn::Output>,
    /// The name of each result, and whether it differs from what is there.
    results: Vec<(PathBuf, bool)>,
    staged: Vec<Staged>,
}

/// `make` says which of the two commands it is.
pub fn transform(
    make: fn(Options) -> polyturn::Result<Job>,
    flags: &Flags,
    reporter: &mut Reporter,
) -> Outcome {
    let pattern = flags.text("save-as").as_deref().map(Pattern::new).transpose()?;
    if pattern.is_none() && !flags.is_on("in-place") {
        let message = "several files, a folder and --dry-run need -i to change each file, or --save-as PATTERN to name the results";
        return Err(Failure::Usage(message.to_owned()));
    }
    check_in_place(flags)?;
    let to = (pattern.is_none() || !flags.has("as")).then_some("same");
    let options = options(flags, &[("to", to.into())], reporter)?;
    let inputs = Inputs::of(flags)?;
    let job = options
        .with("jobs", inputs.threads_for_each(flags))
        .and_then(make)
        .map_err(Failure::usage)?
        .among_others();
    let example = pattern.as_ref().map(|own| own.path(Path::new("a.json"), "0"));
    job.clone().with_names(None, example.as_deref()).map_err(Failure::usage)?;
    let task = Task { job, pattern, flags, made: Mutex::default() };
    let outcome = task.run(&inputs, reporter);
    if outcome.is_err() {
        let mut made = task.made.into_inner().unwrap_or_else(PoisonError::into_inner);
        made.sort();
        // One that has a file in it by now stays.
        made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    outcome
}

impl Task<'_> {
    fn run(&self, inputs: &Inputs, reporter: &mut Reporter) -> Outcome {
        let rules = self.flags.text("rules").map(PathBuf::from).filter(|own| own.is_file());
        let mut read: Vec<&Path> = inputs.files.iter().map(|own| &*own.path).collect();
        read.extend(rules.as_deref().filter(|_| self.pattern.is_some()));
        let turns = self.jobs(None)?;
        let planned = inputs.files.iter().enumerate().flat_map(|(index, file)| {
            turns.iter().map(move |turn| (index, self.path(file, &turn.0)))
        });
        refuse_clashes(&read, planned)?;

        #[cfg(unix)]
        crate::interrupt::guard_drafts();
        let outcomes = inputs.each(self.flags, reporter, |file| self.work(file));
        #[cfg(unix)]
        crate::interrupt::halt_if_interrupted();
        let (mut tally, mut results, mut staged) = (Tally::default(), Vec::new(), Vec::new());
        for (index, (file, outcome)) in inputs.files.iter().zip(outcomes).enumerate() {
            match outcome {
                Ok(done) if done.has_no_piece => tally.without_a_piece += 1,
                Ok(done) => {
                    tally.add(file, &done.messages, None, reporter);
                    results.extend(done.results.into_iter().map(|own| (index, own)));
                    staged.extend(done.staged);
                }
                Err(failure) => tally.add(file, &[], Some(&failure), reporter),
            }
        }
        tally.verdict(self.flags, ", so none was written", reporter)?;
        if turns.len() > 1 {
            // A file on hexagons has other turns than were planned.
            refuse_clashes(&read, results.iter().map(|(index, own)| (*index, own.0.clone())))?;
        }

        let changed: Vec<_> =
            results.iter().filter(|own| own.1.1).map(|own| shown_path(&own.1.0) + "\n").collect();
        let verb = if self.flags.is_on("dry-run") {
            Output::open(None)?.deliver(changed.concat())?;
            "would write"
        } else {
            commit(staged, reporter)?;
            "wrote"
        };
        let mut done = format!(
            "{verb} {} from {}",
            counted(changed.len(), "file"),
            counted(tally.read, "input")
        );
        if results.len() > changed.len() {
            done += &format!("; {} already up to date", results.len() - changed.len());
        }
        tally.sum_up(done, inputs, reporter);
        Ok(())
    }

    /// The job of each result of a file, and the name of its turn.
    fn jobs(&self, bytes: Option<&[u8]>) -> Outcome<Vec<(String, Job)>> {
        Ok(match self.pattern.as_ref().is_some_and(Pattern::has_turn) {
            true => self.job.each_turn(bytes)?,
            false => vec![(String::new(), self.job.clone())],
        })
    }

    fn path(&self, file: &Input, turn: &str) -> PathBuf {
        self.pattern.as_ref().map_or_else(|| file.path.clone(), |own| own.path(&file.path, turn))
    }

    fn work(&self, file: &Input) -> Outcome<Done> {
        let (mut bytes, mut done, mut seen) = (file.read()?, Done::default(), Vec::new());
        if file.is_found && self.job.finds_nothing_in(&bytes) {
            return Ok(Done { has_no_piece: true, ..done });
        }
        for (turn, job) in self.jobs(Some(&bytes))? {
            let path = self.path(file, &turn);
            let target = Target::of(Some(&file.path), Some(&path))?;
            let mut draft = None;
            if target == Target::Input && !self.flags.is_on("dry-run") {
                // It is read again under its lock, so that this run sees the edit of the one before.
                draft = Some(Draft::new(&path)?);
                bytes = file.read()?;
            }
            // A file that holds no piece is an error, wherever its result would go.
            let target = if target == Target::Input { target } else { Target::OtherFile };
            let job = job.with_names(Some(&file.path), Some(&path))?.with_target(target, None)?;
            let mut text = Vec::new();
            let messages = job.run_into(Cursor::new(bytes.clone()), &mut text)?;
            let is_wanted =
                (!self.flags.has("piece") || !messages.found.is_empty()) && !seen.contains(&text);
            done.messages.push(messages);
            if !is_wanted {
                continue;
            }
            let has_that_size =
                path.metadata().is_ok_and(|old| old.is_file() && old.len() == text.len() as u64);
            let is_new = !(has_that_size && fs::read(&path).is_ok_and(|old| old == text));
            if is_new && !self.flags.is_on("dry-run") {
                done.staged.push(self.stage(draft, &path, &text)?);
            }
            done.results.push((path, is_new));
            seen.extend(self.flags.is_on("distinct").then_some(text));
        }
        Ok(done)
    }

    fn stage(&self, draft: Option<Draft>, path: &Path, text: &[u8]) -> Outcome<Staged> {
        let failed = |error| Failure::writing(&shown_path(path), &error);
        let folders =
            path.ancestors().skip(1).take_while(|own| !own.as_os_str().is_empty() && !own.exists());
        let missing: Vec<_> = folders.map(Path::to_owned).collect();
        if let Some(innermost) = missing.first().cloned() {
            self.made.lock().unwrap_or_else(PoisonError::into_inner).extend(missing);
            fs::create_dir_all(innermost).map_err(failed)?;
        }
        let mut draft = draft.map_or_else(|| Draft::new(path), Ok)?;
        draft.write_all(text).map_err(failed)?;
        Ok(draft.stage()?)
    }
}

/// A fault or a signal among the renames is reported here, with the files that have changed.
fn commit(staged: Vec<Staged>, reporter: &Reporter) -> Outcome {
    #[cfg(unix)]
    let _reporting = crate::interrupt::REPORTING.lock();
    Staged::commit_all(staged).map_err(|error| {
        reporter.error(&error);
        Failure::Reported
    })
}
