//! `check`: every fault of every piece in one run.

use polyturn::{
    Angle, Batch, Checker, ErrorKind, Findings, Format, Report, RotationSystem, Warning,
};

use crate::args::Check;
use crate::failure::{Failure, Outcome, shown};
use crate::flags::{Layout, format_of};
use crate::input::{self, Selection};
use crate::output::Output;
use crate::overwrite;
use crate::pipeline::{self, Event};
use crate::reporter::{Reporter, counted};

pub fn run(args: &Check, reporter: &mut Reporter) -> Outcome {
    let job = &args.job;
    let stated =
        job.write.to.map(|to| if let Layout::Ours(format) = to { format } else { Format::GeoJson });
    let format =
        stated.or(args.json.then_some(Format::Json)).or(format_of(job.target.output.as_deref()));
    if format == Some(Format::GeoJson) {
        return Err(Failure::Usage("check writes a table, json or jsonl".to_owned()));
    }
    overwrite::keep_input(job.target.output.as_deref(), job.read.file.as_deref(), "a report")?;
    let output = Output::open(job.target.output.as_deref())?;
    reporter.watch_progress();
    let threads = job.write.threads();
    let reader = job.read.reader(job.snap.cover)?.with_threads(threads);
    let mut stream = reader.stream(input::open(job.read.file.as_deref(), reporter)?);
    let (checker, selection) =
        (Checker::new().with_turn(job.snap.turn(Angle::ZERO)), Selection::new(&job.read.pieces));
    let mut checking = Checking {
        findings: Findings::new(format),
        selection: selection.clone(),
        is_in_doubt: false,
        reporter,
    };
    match stream.next().expect("a stream has an item") {
        Ok(first) => {
            let system = RotationSystem::detect(&first);
            let work = move |batch: &Batch, _: &mut dyn std::io::Write| {
                examine(batch, &checker, selection.clone())
            };
            stream = pipeline::run(first, stream, threads, work, |event| {
                checking.handle(event);
                Ok(())
            })?;
            system.into_iter().for_each(|system| checking.system(system));
        }
        Err(error) => checking.fault(&error),
    }

    let Checking { mut findings, reporter, selection, .. } = checking;
    reporter.end_progress();
    reporter.end_of(&stream, "");
    findings.add_warnings(&stream.warnings());
    let errors = findings.error_count();
    if errors == 0 {
        selection.finish(reporter.file())?;
    }
    // A report of faults is this command's data, so it is written even when there are some.
    let delivered = output.deliver(&findings);
    if errors > 0 {
        return Err(Failure::Other(
            format!("{} has {}", reporter.file(), counted(errors, "error")),
            None,
        ));
    }
    reporter.verdict().and(delivered)
}

/// What one thread found in a batch.
struct Examined {
    warnings: Vec<Warning>,
    reports: Vec<polyturn::Result<Report>>,
    selection: Selection,
    size: usize,
}

fn examine(batch: &Batch, checker: &Checker, mut selection: Selection) -> Examined {
    let entries = batch.entries().filter(|entry| selection.wants(entry));
    let reports = entries.map(|entry| checker.examine(&entry?)).collect();
    Examined { warnings: batch.warnings().to_vec(), reports, selection, size: batch.size() }
}

struct Checking<'a> {
    findings: Findings,
    selection: Selection,
    /// After an ambiguous piece, every other would raise the same doubt.
    is_in_doubt: bool,
    reporter: &'a mut Reporter,
}

impl Checking<'_> {
    fn handle(&mut self, event: Event<Examined, &[u8]>) {
        let batch = match event {
            Event::Done(batch) if !self.is_in_doubt => batch,
            Event::Failed(error) => return self.fault(&error),
            _ => return,
        };
        self.reporter.warn(&batch.warnings);
        self.findings.add_warnings(&batch.warnings);
        self.selection.merge(batch.selection);
        self.reporter.advance(batch.size);
        for report in batch.reports {
            match report {
                Ok(mut report) => {
                    self.findings.add(&mut report);
                    self.reporter.warn(report.warnings());
                }
                Err(error) if error.kind() == ErrorKind::Ambiguous => {
                    self.is_in_doubt = true;
                    return self.fault(&error);
                }
                Err(error) => self.fault(&error),
            }
        }
    }

    fn fault(&mut self, error: &polyturn::Error) {
        if self.findings.add_error(error) {
            self.reporter.error(error);
        }
    }

    fn system(&mut self, system: polyturn::Result<RotationSystem>) {
        match system {
            Ok(system) => {
                let fresh: Vec<_> = system
                    .warnings()
                    .iter()
                    .filter(|warning| !self.reporter.has_shown(warning))
                    .cloned()
                    .collect();
                self.reporter.warn(&fresh);
                self.findings.add_warnings(&fresh);
                system.note().into_iter().for_each(|note| self.reporter.note(note));
                self.reporter
                    .note(&format!("the rotation system \"{}\" is valid", shown(system.name())));
            }
            Err(error) => self.fault(&error),
        }
    }
}
