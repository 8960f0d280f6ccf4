//! `show`: pieces and their orientations as a picture.

use super::listener::Messages;
use super::options::Options;
use super::pipeline::Input;
use super::selection::Selection;
use crate::error::{Error, Result};
use crate::patch::Change;
use crate::render::Sheet;
use crate::stream::Stream;

/// What is drawn of each piece.
pub(super) fn change(options: &Options) -> Result<Change> {
    if options.angle.is_none() && !options.flip_y {
        return Ok(options.table(options.snapping()).into());
    }
    if options.every.is_some() || options.distinct || options.normalize {
        return Err(Error::invalid(
            "show with an angle takes none of every, distinct and normalize",
        ));
    }
    Ok(options.required_turn()?.into())
}

pub(super) fn run(
    change: Change,
    options: &Options,
    mut stream: Stream<Input>,
    mut messages: Messages<'_>,
) -> Result<()> {
    let (mut sheet, mut selection) = (Sheet::new(), Selection::new(&options.pieces));
    for batch in &mut stream {
        let batch = batch?;
        messages.warn(batch.warnings());
        for entry in batch.entries().filter(|entry| selection.wants(entry)) {
            let entry = entry?;
            messages.warn(entry.warnings());
            let drawn = match change {
                Change::Turn(turn) => sheet.add_turn(entry.piece(), turn),
                Change::Orientations(which) => sheet.add(entry.piece(), which),
            };
            messages.warn(&drawn.map_err(|error| entry.locate(error))?);
        }
        messages.listener.progress(batch.size());
    }
    messages.end_of(&stream, "")?;
    if let Some(note) = sheet.note() {
        messages.note(&format!("{note}; --piece NAME picks what is drawn"));
    }
    selection.finish(options, &mut messages)?;
    messages.verdict()?;
    let width = options.width.unwrap_or(80);
    let picture = match (options.svg, options.color) {
        (true, _) => sheet.to_svg(),
        (false, true) => sheet.to_ansi(width),
        (false, false) => sheet.to_text(width),
    };
    messages.listener.write_all(picture.as_bytes()).map_err(Error::writing)
}
