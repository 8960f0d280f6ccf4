//! `check`: every fault of every piece in one run.

use std::io::{BufWriter, Write};

use super::findings::Findings;
use super::listener::Messages;
use super::options::{Layout, Options};
use super::pipeline::{self, Event, Input};
use super::selection::Selection;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::kicks::RotationSystem;
use crate::piece::{Checker, Report};
use crate::stream::{Batch, Entries, Stream};
use crate::warning::Warning;

pub(super) fn run(
    options: &Options,
    mut stream: Stream<Input>,
    messages: Messages<'_>,
) -> Result<()> {
    let format = if let Some(Layout::Ours(format)) = options.to { Some(format) } else { None };
    let (findings, selection) = (Findings::new(format), Selection::new(&options.pieces));
    let mut checking = Checking { findings, selection, messages };
    if checking.map(options, &mut stream) {
        checking.pieces(options, stream)?;
    }
    let Checking { findings, mut messages, selection } = checking;
    let is_valid = findings.error_count() == 0;
    if is_valid {
        selection.finish(options, &mut messages)?;
    }
    let verdict = if is_valid { messages.verdict() } else { Ok(()) };
    let mut buffer = BufWriter::with_capacity(1 << 16, messages.listener);
    findings.write(&mut buffer).and_then(|()| buffer.flush()).map_err(Error::writing)?;
    verdict
}

/// What one thread found in a batch.
struct Examined {
    warnings: Vec<Warning>,
    reports: Vec<Result<Report>>,
    selection: Selection,
    size: usize,
}

fn examine(batch: &Batch, checker: &Checker, mut selection: Selection) -> Examined {
    let (mut entries, mut reports) =
        (Entries::new(batch, true), Vec::with_capacity((batch.size() / 64).min(1024)));
    while let Some(entry) = entries.advance() {
        if selection.wants(entry) {
            reports.push(entry.as_ref().map_err(Error::clone).and_then(|own| checker.examine(own)));
        }
    }
    Examined { warnings: batch.warnings().to_vec(), reports, selection, size: batch.size() }
}

struct Checking<'a> {
    findings: Findings,
    selection: Selection,
    messages: Messages<'a>,
}

impl Checking<'_> {
    /// Checks a whole Tiled map, if the input is one. Says whether there may be pieces to check.
    #[cfg(feature = "tiled")]
    fn map(&mut self, options: &Options, stream: &mut Stream<Input>) -> bool {
        let outcome = super::map::check(options, stream, &mut |warnings, note| {
            self.messages.warn(warnings);
            self.findings.add_warnings(warnings);
            self.messages.note(note);
        });
        outcome.inspect_err(|error| self.fault(error)).unwrap_or(false)
    }

    #[cfg(not(feature = "tiled"))]
    fn map(&mut self, _: &Options, _: &mut Stream<Input>) -> bool {
        true
    }

    fn pieces(&mut self, options: &Options, mut stream: Stream<Input>) -> Result<()> {
        let (checker, selection) =
            (Checker::new().with_turn(options.snapping()), self.selection.clone());
        match stream.next().expect("a stream has an item") {
            Ok(first) => {
                let system = RotationSystem::detect(&first);
                let work = move |batch: &Batch, _: &mut dyn Write| {
                    examine(batch, &checker, selection.clone())
                };
                stream = pipeline::run(first, stream, options.threads(), work, |event| {
                    self.handle(event);
                    Ok(())
                })?;
                system.into_iter().for_each(|system| self.system(system));
            }
            Err(error) => self.fault(&error),
        }
        match self.messages.end_of(&stream, "") {
            Ok(warnings) => self.findings.add_warnings(&warnings),
            Err(error) => self.fault(&error),
        }
        Ok(())
    }

    fn handle(&mut self, event: Event<Examined, &[u8]>) {
        let batch = match event {
            Event::Done(batch) => batch,
            Event::Failed(error) => return self.fault(&error),
            _ => return,
        };
        self.messages.warn(&batch.warnings);
        self.findings.add_warnings(&batch.warnings);
        self.selection.merge(batch.selection);
        self.messages.listener.progress(batch.size);
        for report in batch.reports {
            match report {
                Ok(mut report) => {
                    self.findings.add(&mut report);
                    self.messages.warn(report.warnings());
                }
                Err(error) => self.fault(&error),
            }
        }
    }

    fn fault(&mut self, error: &Error) {
        if self.findings.add_error(error) {
            self.messages.listener.error(error);
        }
    }

    fn system(&mut self, system: Result<RotationSystem>) {
        match system {
            Ok(system) => {
                let fresh: Vec<_> = system
                    .warnings()
                    .iter()
                    .filter(|warning| !self.messages.has_given(warning))
                    .cloned()
                    .collect();
                self.messages.warn(&fresh);
                self.findings.add_warnings(&fresh);
                system.note().into_iter().for_each(|note| self.messages.note(note));
                self.messages
                    .note(&format!("the rotation system {} is valid", quoted(system.name())));
            }
            Err(error) => self.fault(&error),
        }
    }
}
