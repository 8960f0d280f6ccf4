//! `rotate` and `orientations`: pieces in, pieces out.

use std::io::{self, Write};

use polyturn::{Angle, Batch, Entry, Form, Format, Orientations, Stream, Turn, Writer};

use crate::args::{self, DataFlags};
use crate::failure::{Failure, Outcome, shown};
use crate::flags::format_of;
use crate::input::{self, Input, Selection};
use crate::output::Output;
use crate::overwrite::output_is_input;
use crate::pipeline::{self, Event};
use crate::reporter::{Reporter, Warnings};

#[derive(Clone, Copy)]
enum Action {
    Turn(Turn),
    Tabulate(Orientations),
}

pub fn rotate(args: &args::Rotate, reporter: &mut Reporter) -> Outcome {
    let turn = turn(&args.job, args.angle.angle().unwrap_or_default())?;
    run(&args.job, Action::Turn(turn.with_flip(args.flip)), reporter)
}

pub fn orientations(args: &args::Orientations, reporter: &mut Reporter) -> Outcome {
    run(
        &args.job,
        Action::Tabulate(args.which.orientations(turn(&args.job, Angle::ZERO)?)),
        reporter,
    )
}

fn stated_format(job: &DataFlags) -> Option<Format> {
    job.write.to.or(format_of(job.target.output.as_deref()))
}

fn turn(job: &DataFlags, angle: Angle) -> Outcome<Turn> {
    let turn = job.snap.turn(angle);
    if stated_format(job) != Some(Format::GeoJson) {
        Ok(turn)
    } else if job.snap.forms.iter().all(|&form| form == Form::Corners) {
        Ok(turn.with_forms([Form::Corners]))
    } else {
        Err(Failure::Usage(
            "GeoJSON holds only corners; use --snap cells for the outline of the cells".to_owned(),
        ))
    }
}

/// What any thread needs to work on a batch.
#[derive(Clone)]
struct Task {
    action: Action,
    format: Format,
    selection: Selection,
}

/// What became of a batch.
struct Done {
    warnings: Warnings,
    selection: Selection,
    size: usize,
    outcome: polyturn::Result<()>,
}

impl Task {
    fn work(&self, batch: &Batch, sink: &mut dyn Write) -> Done {
        let (mut warnings, mut selection) = (Warnings::default(), self.selection.clone());
        warnings.add(batch.warnings());
        let mut writer = Writer::part(sink, self.format, batch.header());
        let outcome = batch.entries().try_for_each(|entry| match &entry {
            _ if !selection.wants(&entry) => Ok(()),
            Ok(entry) => {
                self.piece(entry, &mut writer, &mut warnings).map_err(|error| entry.locate(error))
            }
            Err(error) => Err(error.clone()),
        });
        // The lines before a bad one are good, and a reader of JSON Lines may have them.
        let outcome = outcome.and(writer.finish().map(drop));
        Done { warnings, selection, size: batch.size(), outcome }
    }

    #[inline]
    fn piece(
        &self,
        entry: &Entry,
        writer: &mut Writer<impl Write>,
        warnings: &mut Warnings,
    ) -> polyturn::Result<()> {
        warnings.add(entry.warnings());
        match self.action {
            Action::Turn(turn) => {
                // Borrowed, because a piece is large enough for a move to show in the time.
                let turned = entry.piece().turn(turn);
                let turned = turned.as_ref().map_err(Clone::clone)?;
                warnings.add(turned.warnings());
                writer.write(turned.piece())
            }
            Action::Tabulate(which) => {
                writer.write_orientations(entry.piece(), which).map(|all| warnings.add(&all))
            }
        }
    }
}

fn run(job: &DataFlags, action: Action, reporter: &mut Reporter) -> Outcome {
    let mut output = Output::open(job.target.output.as_deref())?;
    if !output.is_terminal() {
        reporter.watch_progress();
    }
    let mut stream =
        job.read.reader(job.snap.cover).stream(input::open(job.read.file.as_deref(), reporter)?);
    let Some(first) = stream.next().transpose()? else { return output.commit() };
    let format = stated_format(job).unwrap_or(first.format());
    if format == Format::JsonLines && first.header().properties().len() > 0 {
        let keys: Vec<&str> =
            first.header().properties().take(10).map(|property| property.0).collect();
        reporter.note(&format!(
            "JSON Lines has no place for the document's own keys, so these are left out: {}",
            shown(&keys.join(", "))
        ));
    }
    // Under --strict, nothing may go out before it is known that there is no warning.
    if first.format() == Format::JsonLines && format == Format::JsonLines && !reporter.is_strict() {
        output.release().map_err(|error| Failure::writing("the output", &error))?;
    }

    let task = Task { action, format, selection: Selection::new(&job.read.pieces) };
    let threads = job.write.jobs.map(usize::from);
    let is_overwrite = output_is_input(job.target.output.as_deref(), job.read.file.as_deref());
    let mut run = Collector {
        writer: Writer::new(&mut output, format, first.header()),
        selection: task.selection.clone(),
        reporter,
    };
    run.all(task, first, stream, threads)
        .and_then(|stream| {
            if is_overwrite {
                let loss =
                    stream.check_overwrite(job.write.to.is_some(), run.selection.passed_over())?;
                run.reporter.warn(loss.as_slice());
            }
            run.finish()
        })
        .map_err(|failure| output.explain(failure))?;
    output.commit()
}

/// The end of the pipeline, where results are taken in order.
struct Collector<'a> {
    writer: Writer<&'a mut Output>,
    selection: Selection,
    reporter: &'a mut Reporter,
}

impl Collector<'_> {
    fn all(
        &mut self,
        task: Task,
        first: Batch,
        mut stream: Stream<Input>,
        threads: Option<usize>,
    ) -> Outcome<Stream<Input>> {
        self.inline(&task, &first)?;
        // Most files are one batch, and never pay for starting threads.
        while let Some(batch) = stream.next().transpose()? {
            let threads = threads
                .or_else(|| std::thread::available_parallelism().ok().map(usize::from))
                .unwrap_or(1);
            if threads > 1 {
                stream = pipeline::run(
                    batch,
                    stream,
                    threads,
                    move |batch, sink| task.work(batch, sink),
                    |event| self.handle(event),
                )?;
                break;
            }
            self.inline(&task, &batch)?;
        }
        self.reporter.end_of(&stream);
        Ok(stream)
    }

    fn inline(&mut self, task: &Task, batch: &Batch) -> Outcome {
        let done = task.work(batch, self);
        self.handle(Event::Done(done))
    }

    fn handle(&mut self, event: Event<Done>) -> Outcome {
        match event {
            Event::Bytes(bytes) => Ok(self.writer.append(&bytes)?),
            Event::Done(done) => {
                self.reporter.warn_all(done.warnings);
                self.reporter.advance(done.size);
                self.selection.merge(done.selection);
                Ok(done.outcome?)
            }
        }
    }

    fn finish(self) -> Outcome {
        self.selection.finish(self.reporter.file())?;
        self.reporter.verdict()?;
        self.writer.finish().map(drop).map_err(Failure::from)
    }
}

impl Write for Collector<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.append(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
