//! `rotate` and `orientations`: pieces in, pieces out.

use std::io::Write;
use std::path::Path;

use polyturn::{
    Angle, Batch, Change, Entry, Form, Format, Header, Turn, Warning, WarningKind, Writer,
};

use crate::args::{self, DataFlags, InPlace};
use crate::failure::{Failure, Outcome, shown};
use crate::flags::{Layout, format_of};
use crate::input::{self, Selection};
use crate::output::Output;
use crate::overwrite::output_is_input;
use crate::pipeline::{self, Event};
use crate::reporter::{Reporter, Warnings};

pub fn rotate(args: &args::Rotate, reporter: &mut Reporter) -> Outcome {
    let target = Target::new(&args.job, &args.place)?;
    let turn = target.turn(&args.job, args.angle.angle().unwrap_or_default())?;
    run(
        &args.job,
        &target,
        turn.with_flip(args.flip).with_normalize(args.normalize).into(),
        reporter,
    )
}

pub fn orientations(args: &args::Orientations, reporter: &mut Reporter) -> Outcome {
    let target = Target::new(&args.job, &args.place)?;
    let which = args.which.orientations(target.turn(&args.job, Angle::ZERO)?);
    run(&args.job, &target, which.into(), reporter)
}

/// Where the output goes, and its layout if the flags say which.
struct Target<'a> {
    path: Option<&'a Path>,
    layout: Option<Layout>,
}

impl<'a> Target<'a> {
    fn new(job: &'a DataFlags, place: &InPlace) -> Outcome<Self> {
        let (path, to) = (job.target.output.as_deref(), job.write.to);
        if !place.in_place {
            return Ok(Self { path, layout: to.or(format_of(path).map(Layout::Ours)) });
        }
        match job.read.file.as_deref().filter(|&file| file != Path::new("-")) {
            None => {
                Err(Failure::Usage("-i needs a file; for standard input use --to same".to_owned()))
            }
            Some(_) if to.is_some_and(|to| to != Layout::Same) => Err(Failure::Usage(
                "-i keeps the file's own layout; to convert it, use -o FILE".to_owned(),
            )),
            Some(path) if !path.exists() => Err(Failure::Other(
                format!("there is no file {} to change", shown(&path.to_string_lossy())),
                None,
            )),
            path => Ok(Self { path, layout: Some(Layout::Same) }),
        }
    }

    fn turn(&self, job: &DataFlags, angle: Angle) -> Outcome<Turn> {
        let (turn, forms) = (job.snap.turn(angle), &job.snap.forms);
        match self.layout {
            Some(Layout::Same) if !forms.is_empty() => Err(Failure::Usage(
                "--as cannot go with --to same or -i, which keep each piece's forms".to_owned(),
            )),
            Some(Layout::Ours(Format::GeoJson))
                if forms.iter().any(|&form| form != Form::Corners) =>
            {
                Err(Failure::Usage(
                    "GeoJSON holds only corners; use --snap cells for the outline of the cells"
                        .to_owned(),
                ))
            }
            Some(Layout::Ours(Format::GeoJson)) => Ok(turn.with_forms([Form::Corners])),
            _ => Ok(turn),
        }
    }
}

/// What any thread needs to work on a batch.
#[derive(Clone)]
struct Task {
    change: Change,
    layout: Layout,
    header: Header,
    selection: Selection,
}

/// What became of a batch.
struct Done {
    warnings: Warnings,
    selection: Selection,
    size: usize,
    /// The first guess in a file that is given back.
    guess: Option<Warning>,
    outcome: polyturn::Result<()>,
}

impl Task {
    fn work(&self, batch: &Batch, sink: &mut dyn Write) -> Done {
        let (mut warnings, mut selection) = (Warnings::default(), self.selection.clone());
        let Layout::Ours(format) = self.layout else {
            let all = batch.rewrite(self.change, |name| selection.takes(name), sink);
            let guess =
                all.iter().flatten().find(|each| each.kind() == WarningKind::Guessed).cloned();
            let outcome = all.map(|all| warnings.add(&all));
            return Done { warnings, selection, size: batch.size(), guess, outcome };
        };
        warnings.add(batch.warnings());
        let mut writer = Writer::part(sink, format, &self.header);
        let outcome = batch.entries().try_for_each(|entry| match &entry {
            _ if !selection.wants(&entry) => Ok(()),
            Ok(entry) => {
                self.piece(entry, &mut writer, &mut warnings).map_err(|error| entry.locate(error))
            }
            Err(error) => Err(error.clone()),
        });
        // The lines before a bad one are good, and a reader of JSON Lines may have them.
        let outcome = outcome.and(writer.finish().map(drop));
        Done { warnings, selection, size: batch.size(), guess: None, outcome }
    }

    #[inline]
    fn piece(
        &self,
        entry: &Entry,
        writer: &mut Writer<impl Write>,
        warnings: &mut Warnings,
    ) -> polyturn::Result<()> {
        warnings.add(entry.warnings());
        match self.change {
            Change::Turn(turn) => {
                // Borrowed, because a piece is large enough for a move to show in the time.
                let turned = entry.piece().turn(turn);
                let turned = turned.as_ref().map_err(Clone::clone)?;
                warnings.add(turned.warnings());
                writer.write(turned.piece())
            }
            Change::Orientations(which) => {
                writer.write_orientations(entry.piece(), which).map(|all| warnings.add(&all))
            }
            other => unreachable!("no command makes {other:?}"),
        }
    }
}

fn run(job: &DataFlags, target: &Target, change: Change, reporter: &mut Reporter) -> Outcome {
    let (mut output, threads) = (Output::open(target.path)?, job.write.threads());
    if !output.is_terminal() {
        reporter.watch_progress();
    }
    let mut stream = job
        .read
        .reader(job.snap.cover)?
        .with_threads(threads)
        .stream(input::open(job.read.file.as_deref(), reporter)?);
    let Some(first) = stream.next().transpose()? else { return output.commit() };
    let layout = target.layout.unwrap_or(Layout::Ours(first.format()));
    // A writer of JSON Lines adds nothing to what it is handed, which suits a file's own text too.
    let format = if let Layout::Ours(format) = layout { format } else { Format::JsonLines };
    if layout == Layout::Ours(Format::JsonLines) && first.header().properties().len() > 0 {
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

    let header = first.header().after(target.turn(job, Angle::ZERO)?);
    let task = Task { change, layout, header, selection: Selection::new(&job.read.pieces) };
    let is_overwrite = output_is_input(target.path, job.read.file.as_deref());
    let mut run = Collector {
        writer: Writer::new(&mut output, format, &task.header),
        selection: task.selection.clone(),
        refuses_guesses: is_overwrite && layout == Layout::Same,
        reporter,
    };
    pipeline::run(
        first,
        stream,
        threads,
        move |batch, sink| task.work(batch, sink),
        |event| run.handle(event),
    )
    .and_then(|stream| {
        let is_other = layout != Layout::Same && stream.can_rewrite();
        let hint = if is_other { "; --to same keeps this layout" } else { "" };
        run.reporter.end_of(&stream, hint);
        if is_overwrite && layout != Layout::Same {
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
    /// Whether the input is being written over, which must not rest on a guess.
    refuses_guesses: bool,
    reporter: &'a mut Reporter,
}

impl Collector<'_> {
    fn handle(&mut self, event: Event<Done, &[u8]>) -> Outcome {
        match event {
            Event::Bytes(bytes) => Ok(self.writer.append(bytes)?),
            Event::Failed(error) => Err(error.into()),
            Event::Done(done) => {
                self.reporter.warn_all(done.warnings);
                self.reporter.advance(done.size);
                self.selection.merge(done.selection);
                done.outcome?;
                match done.guess.filter(|_| self.refuses_guesses) {
                    Some(guess) => Err(Failure::Other(
                        format!(
                            "{} is left as it was, because reading it takes a guess",
                            self.reporter.file()
                        ),
                        Some(guess.to_string()),
                    )),
                    None => Ok(()),
                }
            }
        }
    }

    fn finish(self) -> Outcome {
        self.selection.finish(self.reporter.file())?;
        self.reporter.verdict()?;
        self.writer.finish().map(drop).map_err(Failure::from)
    }
}
