//! `rotate`, `orientations`, `check` and `show`: the library's jobs, between files and a terminal.

use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use polyturn::{Error, Job, Listener, Options, Rules, Target, Warning};
use serde::Serialize;

use crate::args::{self, Check, DataFlags, InPlace, Show};
use crate::failure::{Failure, Outcome, shown};
use crate::flags::{ReadFlags, format_of};
use crate::input;
use crate::output::Output;
use crate::overwrite::{keep_input, output_is_input};
use crate::reporter::{Reporter, counted};

/// `rotate` or `orientations`, as `make` says.
pub fn transform(
    make: fn(Options) -> polyturn::Result<Job>,
    flags: &impl Serialize,
    (data, place): (&DataFlags, &InPlace),
    reporter: &mut Reporter,
) -> Outcome {
    let (path, to) = if place.in_place {
        (Some(file_to_change(data)?), Some("same"))
    } else {
        (data.target.output.as_deref(), data.write.to.as_deref())
    };
    let options =
        options(flags, &data.read, reporter)?.and_then(|options| with_data(options, data, to));
    let target = match path {
        _ if output_is_input(path, data.read.file.as_deref()) => Target::Input,
        Some(path) if path.is_file() && !path.starts_with("/dev") => Target::OtherFile,
        _ => Target::Nothing,
    };
    let named = format_of(path).and_then(|word| word.parse().ok());
    let job =
        options.and_then(make).and_then(|job| job.with_target(target, named)).map_err(usage)?;
    let mut console = Console::open(path, &data.read, reporter)?;
    console.run(&job, &data.read)?;
    console.output.commit()
}

fn file_to_change(data: &DataFlags) -> Outcome<&Path> {
    match data.read.file.as_deref().filter(|&file| file != Path::new("-")) {
        None => Err(Failure::Usage("-i needs a file; for standard input use --to same".to_owned())),
        Some(_) if data.write.to.as_ref().is_some_and(|to| !to.eq_ignore_ascii_case("same")) => {
            Err(Failure::Usage(
                "-i keeps the file's own layout; to convert it, use -o FILE".to_owned(),
            ))
        }
        Some(path) if !path.exists() => Err(Failure::Other(
            format!("there is no file {} to change", shown(&path.to_string_lossy())),
            None,
        )),
        Some(path) => Ok(path),
    }
}

pub fn check(flags: &Check, reporter: &mut Reporter) -> Outcome {
    let (data, path) = (&flags.job, flags.job.target.output.as_deref());
    let to = data.write.to.as_deref().or(flags.json.then_some("json")).or(format_of(path));
    let options =
        options(flags, &data.read, reporter)?.and_then(|options| with_data(options, data, to));
    let job = options.and_then(Job::check).map_err(usage)?;
    keep_input(path, data.read.file.as_deref(), "a report")?;
    let mut console = Console::open(path, &data.read, reporter)?;
    let mut outcome = console.run(&job, &data.read);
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

pub fn show(flags: &Show, reporter: &mut Reporter) -> Outcome {
    let path = flags.target.output.as_deref();
    let is_svg = path
        .and_then(Path::extension)
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let own_width =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    let columns = || std::env::var("COLUMNS").ok()?.parse().ok();
    // Making the stream turns escape codes on in a Windows console, or finds that it has none.
    let has_color = path.is_none()
        && AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
    let job = options(flags, &flags.read, reporter)?.and_then(|options| {
        let options = options.with("width", flags.width.or_else(own_width).or_else(columns))?;
        Job::show(options.with("svg", is_svg)?.with("color", has_color)?)
    });
    let job = job.map_err(usage)?;
    keep_input(path, flags.read.file.as_deref(), "a picture")?;
    let mut console = Console::open(path, &flags.read, reporter)?;
    console.run(&job, &flags.read)?;
    console.output.commit()
}

pub fn rules(flags: &args::Rules, reporter: &mut Reporter) -> Outcome {
    let path = flags.target.output.as_deref();
    let job = options(flags, &flags.read, reporter)?.and_then(Job::rules).map_err(usage)?;
    keep_input(path, flags.read.file.as_deref(), "its rules")?;
    let mut console = Console::open(path, &flags.read, reporter)?;
    console.run(&job, &flags.read)?;
    console.output.commit()
}

/// The flags have the names of the library's options. A fault in the rules is bad input, and any
/// other is wrong usage.
fn options(
    flags: &impl Serialize,
    read: &ReadFlags,
    reporter: &mut Reporter,
) -> Outcome<polyturn::Result<Options>> {
    let rules = read.rules.as_deref().map(|rules| load_rules(rules, reporter)).transpose()?;
    // JSON Lines is often saved as .json, so that name settles nothing.
    let named = format_of(read.file.as_deref()).filter(|&format| format == "jsonl");
    let options = Options::from_json(&serde_json::to_string(flags).expect("flags are plain data"));
    Ok(options.and_then(|options| {
        let options = rules.into_iter().fold(options, Options::with_rules);
        options.with("from", read.from.as_deref().or(named))?.with("strict", reporter.is_strict())
    }))
}

fn load_rules(rules: &str, reporter: &mut Reporter) -> Outcome<Rules> {
    if rules.trim_start().starts_with('{') || rules.contains('\n') {
        reporter.reading("--rules".to_owned(), None);
        return Ok(Rules::from_json(rules)?);
    }
    Ok(Rules::read(input::open(Some(Path::new(rules)), reporter)?)?)
}

fn with_data(options: Options, data: &DataFlags, to: Option<&str>) -> polyturn::Result<Options> {
    let jobs = data.write.jobs.or_else(|| std::thread::available_parallelism().ok());
    options.with("to", to)?.with("jobs", jobs.map(usize::from))
}

fn usage(error: Error) -> Failure {
    Failure::Usage([error.message()].into_iter().chain(error.help()).collect::<Vec<_>>().join("; "))
}

/// Where a job's output and messages go.
struct Console<'a> {
    output: Output,
    reporter: &'a mut Reporter,
    has_output: bool,
    errors: usize,
}

impl<'a> Console<'a> {
    fn open(path: Option<&Path>, read: &ReadFlags, reporter: &'a mut Reporter) -> Outcome<Self> {
        let output = Output::open(path)?;
        // A bar would stand in the way of someone who types the input.
        if read.file.is_some() || !output.is_terminal() {
            reporter.watch_progress();
        }
        Ok(Self { output, reporter, has_output: false, errors: 0 })
    }

    /// The input is closed when this returns, as Windows needs it to be before a rename.
    fn run(&mut self, job: &Job, read: &ReadFlags) -> Outcome {
        let input = input::open(read.file.as_deref(), self.reporter)?;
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
