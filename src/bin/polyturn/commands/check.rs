//! `check`: every fault of every piece in one run.

use polyturn::{Angle, Checker, Entry, ErrorKind, Format, RotationSystem};

use super::findings::Findings;
use crate::args::Check;
use crate::failure::{Failure, Outcome, shown};
use crate::flags::{Layout, SnapFlags, format_of};
use crate::input::{self, Selection};
use crate::output::Output;
use crate::overwrite;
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
    let mut stream =
        job.read.reader(job.snap.cover)?.stream(input::open(job.read.file.as_deref(), reporter)?);
    let mut checking = Checking {
        findings: Findings::new(format),
        checker: Checker::new().with_snap(job.snap.snap),
        reporter,
    };
    let (mut selection, mut system) = (Selection::new(&job.read.pieces), None);
    'file: for (index, batch) in stream.by_ref().enumerate() {
        let Some(batch) = batch.map_err(|error| checking.fault(&error)).ok() else { break };
        checking.reporter.warn(batch.warnings());
        checking.findings.file_warnings(batch.warnings());
        if index == 0 {
            system = RotationSystem::detect(&batch);
        }
        for entry in batch.entries().filter(|entry| selection.wants(entry)) {
            if let Err(error) = entry.and_then(|entry| checking.piece(&entry, &job.snap)) {
                checking.fault(&error);
                // Every other piece would raise the same doubt.
                if error.kind() == ErrorKind::Ambiguous {
                    break 'file;
                }
            }
        }
        checking.reporter.advance(batch.size());
    }
    if let Some(system) = system {
        checking.system(system);
    }

    let Checking { mut findings, reporter, .. } = checking;
    reporter.end_progress();
    reporter.end_of(&stream, "");
    findings.file_warnings(&stream.warnings());
    let errors = findings.error_count();
    if errors == 0 {
        selection.finish(reporter.file())?;
    }
    // A report of faults is this command's data, so it is written even when there are some.
    let delivered = output.deliver(&findings.render(reporter.warning_count()));
    if errors > 0 {
        return Err(Failure::Other(
            format!("{} has {}", reporter.file(), counted(errors, "error")),
            None,
        ));
    }
    reporter.verdict().and(delivered)
}

struct Checking<'a> {
    findings: Findings,
    checker: Checker,
    reporter: &'a mut Reporter,
}

impl Checking<'_> {
    fn piece(&mut self, entry: &Entry, flags: &SnapFlags) -> polyturn::Result<()> {
        let report = self.checker.check(entry)?;
        let mut warnings = [entry.warnings(), report.warnings()].concat();
        if !flags.forms.is_empty() {
            let converted =
                entry.piece().turn(flags.turn(Angle::ZERO)).map_err(|error| entry.locate(error))?;
            warnings.extend_from_slice(converted.warnings());
        }
        self.reporter.warn(&warnings);
        self.findings.piece(entry.piece(), &report, &warnings);
        Ok(())
    }

    fn fault(&mut self, error: &polyturn::Error) {
        if self.findings.error(error) {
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
                self.findings.file_warnings(&fresh);
                self.reporter
                    .note(&format!("the rotation system \"{}\" is valid", shown(system.name())));
            }
            Err(error) => self.fault(&error),
        }
    }
}
