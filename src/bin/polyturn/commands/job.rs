//! `rotate`, `orientations`, `check` and `show`: the library's jobs, between files and a terminal.

use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use polyturn::{Error, Job, Listener, Options, Warning};

use crate::failure::{Failure, Outcome, shown};
use crate::flags::Flags;
use crate::input;
use crate::options::{check_in_place, data_defaults, options};
use crate::output::Output;
use crate::reporter::{Reporter, counted};

/// `rotate` or `orientations`, as `make` says.
pub fn transform(
    make: fn(Options) -> polyturn::Result<Job>,
    flags: &Flags,
    reporter: &mut Reporter,
) -> Outcome {
    let (path, to) = if flags.is_on("in-place") {
        (Some(file_to_change(flags)?), Some("same"))
    } else {
        (flags.output.as_deref(), None)
    };
    let job = make(options(flags, &data_defaults(to), reporter)?).map_err(Failure::usage)?;
    deliver(job, path, flags, reporter)
}

fn file_to_change(flags: &Flags) -> Outcome<&Path> {
    check_in_place(flags)?;
    match input::file(flags.file()) {
        None => Err(Failure::Usage("-i needs a file; for standard input use --to same".to_owned())),
        Some(path) if !path.exists() => Err(Failure::Other(
            format!("there is no file {} to change", shown(&path.to_string_lossy())),
            None,
        )),
        Some(path) => Ok(path),
    }
}

pub fn check(flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let path = flags.output.as_deref();
    let to = flags.is_on("json").then_some("json");
    let job = Job::check(options(flags, &data_defaults(to), reporter)?).map_err(Failure::usage)?;
    let job = between(job, path, flags)?;
    let mut console = Console::open(path, flags, reporter)?;
    let mut outcome = console.run(&job, flags);
    // A report of faults is this command's data, so it is kept even when there are some.
    if outcome.is_ok() || (console.has_output && matches!(outcome, Err(Failure::Input(_)))) {
        outcome = outcome.and(console.output.commit());
    }
    match console.errors {
        0 => outcome,
        count => Err(Failure::Other(
            format!("{} has {}", reporter.file(), counted(count, "error")),
            None,
        )),
    }
}

pub fn show(flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let path = flags.output.as_deref();
    let own_width =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    let columns = || std::env::var("COLUMNS").ok()?.parse::<usize>().ok();
    // Making the stream turns escape codes on in a Windows console, or finds that it has none.
    let has_color = path.is_none()
        && AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
    let width = own_width().or_else(columns);
    let defaults = [("width", width.into()), ("color", has_color.into())];
    let job = Job::show(options(flags, &defaults, reporter)?).map_err(Failure::usage)?;
    deliver(job, path, flags, reporter)
}

pub fn rules(flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let path = flags.output.as_deref();
    let job = Job::rules(options(flags, &[], reporter)?).map_err(Failure::usage)?;
    deliver(job, path, flags, reporter)
}

fn deliver(job: Job, path: Option<&Path>, flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let job = between(job, path, flags)?;
    let mut console = Console::open(path, flags, reporter)?;
    console.run(&job, flags)?;
    console.output.commit()
}

/// Tells `job` of its files, so that it can refuse to lose anything.
fn between(job: Job, output: Option<&Path>, flags: &Flags) -> Outcome<Job> {
    let job = job.with_names(flags.file(), output).map_err(Failure::usage)?;
    if let Some(rules) = flags.text("rules").filter(|rules| Path::new(rules).is_file()) {
        input::target(Some(rules.as_ref()), output)?.keep_input("the result")?;
    }
    Ok(job.with_target(input::target(flags.file(), output)?, None)?)
}

/// Where a job's output and messages go.
struct Console<'a> {
    output: Output,
    reporter: &'a mut Reporter,
    has_output: bool,
    errors: usize,
}

impl<'a> Console<'a> {
    fn open(path: Option<&Path>, flags: &Flags, reporter: &'a mut Reporter) -> Outcome<Self> {
        let output = Output::open(path)?;
        // A bar would stand in the way of someone who types the input.
        if flags.file().is_some() || !output.is_terminal() {
            reporter.watch_progress();
        }
        Ok(Self { output, reporter, has_output: false, errors: 0 })
    }

    /// The input is closed when this returns, as Windows needs it to be before a rename.
    fn run(&mut self, job: &Job, flags: &Flags) -> Outcome {
        let input = input::open(flags.file(), self.reporter)?;
        let outcome = job.stream(input, self);
        self.reporter.end_progress();
        outcome.map_err(|error| self.output.explain(error.into()))
    }
}

impl Write for Console<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_output, true) && self.output.is_terminal() {
            self.reporter.end_progress();
        }
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Listener for Console<'_> {
    fn warning(&mut self, warning: &Warning) {
        self.reporter.warn(warning);
    }

    fn note(&mut self, note: &str) {
        self.reporter.note(note);
    }

    fn error(&mut self, error: &Error) {
        self.errors += 1;
        self.reporter.error(error);
    }

    fn progress(&mut self, bytes: usize) {
        self.reporter.advance(bytes);
    }

    fn release(&mut self) -> io::Result<()> {
        self.output.release()
    }
}
