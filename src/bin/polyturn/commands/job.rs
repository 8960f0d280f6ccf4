//! `rotate`, `orientations`, `check` and `show`: the library's jobs, between files and a terminal.

use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use polyturn::{Error, Job, Listener, Options, Rules, Target, Value, Warning};

use crate::failure::{Failure, Outcome, shown};
use crate::flags::{Flags, format_of};
use crate::input;
use crate::output::Output;
use crate::overwrite::{keep_input, output_is_input};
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
        (flags.target.output.as_deref(), None)
    };
    let options = options(flags, &data_defaults(to), reporter)?;
    let target = match path {
        _ if output_is_input(path, flags.file.as_deref()) => Target::Input,
        Some(path) if path.is_file() && !path.starts_with("/dev") => Target::OtherFile,
        _ => Target::Nothing,
    };
    let named = format_of(path).and_then(|word| word.parse().ok());
    let job = make(options).and_then(|job| job.with_target(target, named)).map_err(usage)?;
    let mut console = Console::open(path, flags, reporter)?;
    console.run(&job, flags)?;
    console.output.commit()
}

fn file_to_change(flags: &Flags) -> Outcome<&Path> {
    match flags.file.as_deref().filter(|&file| file != Path::new("-")) {
        None => Err(Failure::Usage("-i needs a file; for standard input use --to same".to_owned())),
        Some(_) if flags.text("to").is_some_and(|to| !to.eq_ignore_ascii_case("same")) => Err(
            Failure::Usage("-i keeps the file's own layout; to convert it, use -o FILE".to_owned()),
        ),
        Some(path) if !path.exists() => Err(Failure::Other(
            format!("there is no file {} to change", shown(&path.to_string_lossy())),
            None,
        )),
        Some(path) => Ok(path),
    }
}

pub fn check(flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let path = flags.target.output.as_deref();
    let to = if flags.is_on("json") { Some("json") } else { format_of(path) };
    let job = Job::check(options(flags, &data_defaults(to), reporter)?).map_err(usage)?;
    keep_input(path, flags.file.as_deref(), "a report")?;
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
    let path = flags.target.output.as_deref();
    let is_svg = path
        .and_then(Path::extension)
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let own_width =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    let columns = || std::env::var("COLUMNS").ok()?.parse::<usize>().ok();
    // Making the stream turns escape codes on in a Windows console, or finds that it has none.
    let has_color = path.is_none()
        && AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
    let width = own_width().or_else(columns);
    let defaults = [("width", width.into()), ("svg", is_svg.into()), ("color", has_color.into())];
    let job = Job::show(options(flags, &defaults, reporter)?).map_err(usage)?;
    keep_input(path, flags.file.as_deref(), "a picture")?;
    let mut console = Console::open(path, flags, reporter)?;
    console.run(&job, flags)?;
    console.output.commit()
}

pub fn rules(flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let path = flags.target.output.as_deref();
    let job = Job::rules(options(flags, &[], reporter)?).map_err(usage)?;
    keep_input(path, flags.file.as_deref(), "its rules")?;
    let mut console = Console::open(path, flags, reporter)?;
    console.run(&job, flags)?;
    console.output.commit()
}

/// What was typed wins over `defaults`. A fault in the rules is bad input, and any other is wrong
/// usage.
fn options(flags: &Flags, defaults: &[(&str, Value)], reporter: &mut Reporter) -> Outcome<Options> {
    // JSON Lines is often saved as .json, so that name settles nothing.
    let named = format_of(flags.file.as_deref()).filter(|&format| format == "jsonl");
    let mut options = Options::new();
    for (name, value) in [("from", named.into())].iter().chain(defaults) {
        options = options.with(name, value.clone()).map_err(usage)?;
    }
    let options = flags.set(options).map_err(usage)?;
    Ok(match flags.text("rules") {
        Some(rules) => options.with_rules(load_rules(&rules, reporter)?),
        None => options,
    })
}

fn data_defaults(to: Option<&str>) -> [(&'static str, Value); 2] {
    let cores = std::thread::available_parallelism().ok().map(usize::from);
    [("to", to.into()), ("jobs", cores.into())]
}

fn load_rules(rules: &str, reporter: &mut Reporter) -> Outcome<Rules> {
    if rules.trim_start().starts_with('{') || rules.contains('\n') {
        reporter.reading("--rules".to_owned(), None);
        return Ok(Rules::from_json(rules)?);
    }
    Ok(Rules::read(input::open(Some(Path::new(rules)), reporter)?)?)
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
    fn open(path: Option<&Path>, flags: &Flags, reporter: &'a mut Reporter) -> Outcome<Self> {
        let output = Output::open(path)?;
        // A bar would stand in the way of someone who types the input.
        if flags.file.is_some() || !output.is_terminal() {
            reporter.watch_progress();
        }
        Ok(Self { output, reporter, has_output: false, errors: 0 })
    }

    /// The input is closed when this returns, as Windows needs it to be before a rename.
    fn run(&mut self, job: &Job, flags: &Flags) -> Outcome {
        let input = input::open(flags.file.as_deref(), self.reporter)?;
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
