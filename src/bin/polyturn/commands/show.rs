//! `show`: pieces and their orientations as a picture.

use anstream::{AutoStream, ColorChoice};
use polyturn::Sheet;

use crate::args::Show;
use crate::failure::Outcome;
use crate::input::{self, Selection};
use crate::output::Output;
use crate::overwrite;
use crate::reporter::Reporter;

pub fn run(args: &Show, reporter: &mut Reporter) -> Outcome {
    let path = args.target.output.as_deref();
    overwrite::keep_input(path, args.read.file.as_deref(), "a picture")?;
    let output = Output::open(path)?;
    reporter.watch_progress();
    let mut stream = args
        .read
        .reader(args.snap.cover)?
        .stream(input::open(args.read.file.as_deref(), reporter)?);
    let (mut sheet, mut selection) = (Sheet::new(), Selection::new(&args.read.pieces));
    let turn = args.snap.turn(args.angle.angle().unwrap_or_default());
    for batch in &mut stream {
        let batch = batch?;
        reporter.warn(batch.warnings());
        for entry in batch.entries().filter(|entry| selection.wants(entry)) {
            let entry = entry?;
            reporter.warn(entry.warnings());
            let drawn = match args.angle.angle() {
                Some(_) => sheet.add_turn(entry.piece(), turn.with_flip(args.which.flip)),
                None => sheet.add(entry.piece(), args.which.orientations(turn)),
            };
            reporter.warn(&drawn.map_err(|error| entry.locate(error))?);
        }
        reporter.advance(batch.size());
    }
    reporter.end_progress();
    reporter.end_of(&stream, "");
    sheet
        .note()
        .into_iter()
        .for_each(|note| reporter.note(&format!("{note}; --piece NAME picks what is drawn")));
    selection.finish(reporter.file())?;
    reporter.verdict()?;

    let is_svg = args.svg
        || path
            .and_then(|path| path.extension())
            .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let columns = || std::env::var("COLUMNS").ok()?.parse().ok();
    let own_width =
        || terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    let width = args.width.or_else(own_width).or_else(columns).unwrap_or(80);
    let picture = if is_svg {
        sheet.to_svg()
    } else if path.is_none() && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never {
        sheet.to_ansi(width)
    } else {
        sheet.to_text(width)
    };
    output.deliver(&picture)
}
