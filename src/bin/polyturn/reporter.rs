//! Everything that goes to standard error: errors, warnings, notes and progress.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use polyturn::{Error, Location, Warning};
use unicode_width::UnicodeWidthStr;

use crate::failure::{Failure, Outcome};

/// Past this many, warnings are only counted.
const MOST_WARNINGS: usize = 20;

/// Work that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_secs(1);

// anstream removes these when standard error is no terminal, or under NO_COLOR.
const BOLD: &str = "\x1b[1m";
const RED: &str = "\x1b[1;31m";
const YELLOW: &str = "\x1b[1;33m";
const FRAME: &str = "\x1b[1;34m";
const PLAIN: &str = "\x1b[0m";

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: &str) {
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

/// The warnings that were shown in full, and a count of the rest by code.
#[derive(Debug, Default)]
struct Warnings {
    shown: usize,
    rest: BTreeMap<&'static str, usize>,
}

pub struct Reporter {
    is_quiet: bool,
    is_strict: bool,
    file: String,
    warnings: Warnings,
    progress: Option<ProgressBar>,
}

impl Reporter {
    pub fn new(is_quiet: bool, is_strict: bool) -> Self {
        Self {
            is_quiet,
            is_strict,
            file: String::new(),
            warnings: Warnings::default(),
            progress: None,
        }
    }

    /// Names the file that later errors are in. `size` is its length, if it is known.
    pub fn reading(&mut self, file: String, size: Option<u64>) {
        self.file = file;
        if let Some((bar, size)) = self.progress.as_ref().zip(size) {
            bar.set_length(size);
        }
    }

    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// Shows a bar on a terminal if the work from now on lasts long enough.
    pub fn watch_progress(&mut self) {
        if self.is_quiet || !io::stderr().is_terminal() {
            return;
        }
        let bar = self.progress.insert(ProgressBar::hidden()).downgrade();
        let reveal = move || {
            std::thread::sleep(PATIENCE);
            let Some(bar) = bar.upgrade().filter(|bar| !bar.is_finished()) else { return };
            let template = match bar.length() {
                Some(_) => "{spinner} {wide_bar} {bytes}/{total_bytes} {elapsed}",
                None => "{spinner} {bytes} {elapsed}",
            };
            bar.set_style(
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        };
        // Without a thread there is no bar, and the work still gets done.
        let _ = std::thread::Builder::new().spawn(reveal);
    }

    pub fn advance(&self, bytes: usize) {
        self.progress.iter().for_each(|bar| bar.inc(bytes as u64));
    }

    /// Takes the bar away before output is printed where it stood.
    pub fn end_progress(&mut self) {
        self.progress.take().iter().for_each(ProgressBar::finish_and_clear);
    }

    fn print(&self, text: &str) {
        match &self.progress {
            Some(bar) => bar.suspend(|| say(text)),
            None => say(text),
        }
    }

    pub fn note(&self, note: &str) {
        if !self.is_quiet {
            self.print(&format!("{BOLD}note:{PLAIN} {note}"));
        }
    }

    pub fn warn(&mut self, warning: &Warning) {
        self.warn_of("", warning);
    }

    /// The same for one of several files.
    pub fn warn_in_file(&mut self, warning: &Warning) {
        self.warn_of(&format!("{}: ", self.file), warning);
    }

    fn warn_of(&mut self, place: &str, warning: &Warning) {
        let code = warning.kind().code();
        if self.warnings.shown == MOST_WARNINGS {
            *self.warnings.rest.entry(code).or_default() += 1;
            return;
        }
        self.warnings.shown += 1;
        if !self.is_quiet {
            self.print(&format!("{YELLOW}warning[{code}]:{PLAIN} {place}{warning}"));
        }
    }

    pub fn error(&self, error: &Error) {
        let place = match error.location() {
            Some(place) => snippet(&self.file, place),
            None if self.file.is_empty() => String::new(),
            None => format!("\n {FRAME}-->{PLAIN} {}", self.file),
        };
        let code = error.code().map(|code| format!("[{}]", code.code())).unwrap_or_default();
        self.fault(&code, &format!("{BOLD}{error:#}{PLAIN}{place}"), error.help());
    }

    fn fault(&self, code: &str, message: &str, help: Option<&str>) {
        let help = help.map(|help| format!("\n{BOLD}help:{PLAIN} {help}")).unwrap_or_default();
        self.print(&format!("{RED}error{code}:{PLAIN} {message}{help}"));
    }

    /// Says what is left to say, and gives the exit status.
    pub fn conclude(mut self, outcome: Outcome) -> ExitCode {
        self.end_progress();
        if !self.is_quiet && !matches!(outcome, Err(Failure::ClosedPipe)) {
            for (code, count) in &self.warnings.rest {
                say(&format!("{YELLOW}warning[{code}]:{PLAIN} and {count} more"));
            }
        }
        match &outcome {
            Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
            Err(failure) => {
                self.failure(failure);
                ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
            }
        }
    }

    pub fn failure(&self, failure: &Failure) {
        match failure {
            Failure::Input(error) => self.error(error),
            Failure::Other(message, help) => self.fault("", message, help.as_deref()),
            Failure::Usage(message) => self.fault("", message, None),
            Failure::Reported | Failure::ClosedPipe => {}
        }
    }
}

/// The place, the text there, and carets under what is meant.
fn snippet(file: &str, place: &Location) -> String {
    let (line, excerpt, meant) = (place.line().to_string(), place.excerpt(), place.highlight());
    let margin = " ".repeat(line.len());
    let heading = format!("\n{margin}{FRAME}-->{PLAIN} {file}:{line}:{}", place.column());
    if excerpt.is_empty() {
        return heading;
    }
    let indent = " ".repeat(excerpt[..meant.start].width());
    let carets = "^".repeat(excerpt[meant].width().max(1));
    format!(
        "{heading}\n{FRAME}{line} |{PLAIN} {excerpt}\n{margin} {FRAME}|{PLAIN} {indent}{RED}{carets}{PLAIN}"
    )
}

/// `1 piece`, `2 pieces`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
