//! `rotate` and `orientations`: pieces in, pieces out.

use std::cell::RefCell;
use std::io::{self, Write};

use super::listener::Messages;
use super::options::{Layout, Options};
use super::pipeline::{self, Event, Input};
use super::selection::Selection;
use crate::error::{Error, ErrorKind, Result};
use crate::escape::printable;
use crate::format::{Batch, Change, Entry, Format, Stream, Writer};
use crate::grid::Form;
use crate::piece::{Header, Turn};
use crate::warning::{Warning, WarningKind};

/// `turn`, with the forms that the output's layout can hold.
pub(super) fn held_to_layout(turn: Turn, options: &Options) -> Result<Turn> {
    match options.to {
        Some(Layout::Same) if !options.forms.is_empty() => Err(Error::invalid(
            "--as cannot go with --to same or -i, which keep each piece's forms",
        )),
        Some(Layout::Ours(Format::GeoJson))
            if options.forms.iter().any(|&form| form != Form::Corners) =>
        {
            Err(Error::invalid(
                "GeoJSON holds only corners; use --snap cells for the outline of the cells",
            ))
        }
        Some(Layout::Ours(Format::GeoJson)) => Ok(turn.with_forms([Form::Corners])),
        _ => Ok(turn),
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
#[derive(Default)]
struct Done {
    warnings: Vec<Warning>,
    note: Option<String>,
    selection: Selection,
    size: usize,
    error: Option<Error>,
}

impl Task {
    fn work(&self, batch: &Batch, sink: &mut dyn Write) -> Done {
        let mut done =
            Done { selection: self.selection.clone(), size: batch.size(), ..Done::default() };
        let outcome = match self.layout {
            Layout::Ours(format) => {
                self.write(batch, Writer::part(sink, format, &self.header), &mut done)
            }
            Layout::Same => batch
                .rewrite(self.change, |name| done.selection.takes(name), sink)
                .map(|warnings| done.warnings = warnings),
        };
        Done { error: outcome.err(), ..done }
    }

    fn write(&self, batch: &Batch, mut writer: Writer<impl Write>, done: &mut Done) -> Result<()> {
        done.warnings.extend_from_slice(batch.warnings());
        let outcome = batch.entries().try_for_each(|entry| match &entry {
            _ if !done.selection.wants(&entry) => Ok(()),
            Ok(entry) => self.piece(entry, &mut writer, done).map_err(|error| entry.locate(error)),
            Err(error) => Err(error.clone()),
        });
        // The lines before a bad one are good, and a reader of JSON Lines may have them.
        outcome.and(writer.finish().map(drop))
    }

    #[inline]
    fn piece(&self, entry: &Entry, writer: &mut Writer<impl Write>, done: &mut Done) -> Result<()> {
        let piece = entry.piece();
        done.warnings.extend_from_slice(entry.warnings());
        match self.change {
            Change::Turn(turn) => {
                // Borrowed, because a piece is large enough for a move to show in the time.
                let turned = piece.turn(turn);
                let turned = turned.as_ref().map_err(Clone::clone)?;
                done.warnings.extend_from_slice(turned.warnings());
                if done.note.is_none() {
                    done.note = piece.cover_note(&turn);
                }
                writer.write(turned.piece())
            }
            Change::Orientations(which) => {
                done.warnings.extend(writer.write_orientations(piece, which)?);
                if done.note.is_none() {
                    done.note = which.turns().find_map(|turn| piece.cover_note(&turn.ok()?));
                }
                Ok(())
            }
        }
    }
}

/// Lets the writer and the messages beside it go to one listener.
struct Shared<'a, 'b>(&'a RefCell<Messages<'b>>);

impl Write for Shared<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().listener.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().listener.flush()
    }
}

/// `overwrite` is as for [`Job::with_overwrite`](super::Job::with_overwrite).
pub(super) fn run(
    change: Change,
    options: &Options,
    overwrite: Option<bool>,
    mut stream: Stream<Input>,
    mut messages: Messages<'_>,
) -> Result<()> {
    let Some(first) = stream.next().transpose()? else { return Ok(()) };
    let layout = options.to.unwrap_or(Layout::Ours(first.format()));
    // A writer of JSON Lines adds nothing to what it is handed, which suits a file's own text too.
    let format = if let Layout::Ours(format) = layout { format } else { Format::JsonLines };
    if layout == Layout::Ours(Format::JsonLines) && first.header().properties().len() > 0 {
        let keys: Vec<_> =
            first.header().properties().take(10).map(|each| printable(each.0, 40)).collect();
        let keys = keys.join(", ");
        messages.note(&format!(
            "JSON Lines has no place for the document's own keys, so these are left out: {keys}"
        ));
    }
    // Under `strict`, nothing may go out before it is known that there is no warning.
    if first.format() == Format::JsonLines && format == Format::JsonLines && !options.strict {
        messages.listener.release().map_err(Error::writing)?;
    }

    let header = first.header().after(held_to_layout(options.snapping(), options)?);
    let mut selection = Selection::new(&options.pieces);
    let task = Task { change, layout, header, selection: selection.clone() };
    let (messages, mut note) = (RefCell::new(messages), None);
    let mut writer = Writer::new(Shared(&messages), format, &task.header);
    let work = move |batch: &Batch, sink: &mut dyn Write| task.work(batch, sink);
    let stream = pipeline::run(first, stream, options.threads(), work, |event| match event {
        Event::Bytes(bytes) => writer.append(bytes),
        Event::Failed(error) => Err(error),
        Event::Done(done) => {
            messages.borrow_mut().warn(&done.warnings);
            messages.borrow_mut().listener.progress(done.size);
            selection.merge(done.selection);
            note = note.take().or(done.note);
            done.error.map_or(Ok(()), Err)?;
            if overwrite.is_some() && layout == Layout::Same {
                refuse_guesses(&done.warnings)
            } else {
                Ok(())
            }
        }
    })?;

    {
        let mut messages = messages.borrow_mut();
        let is_other = layout != Layout::Same && stream.can_rewrite();
        messages.end_of(&stream, if is_other { "; --to same keeps this layout" } else { "" });
        note.into_iter().for_each(|note| messages.note(&note));
        if let Some(is_conversion) = overwrite.filter(|_| layout != Layout::Same) {
            messages
                .warn(stream.check_overwrite(is_conversion, selection.passed_over())?.as_slice());
        }
        selection.finish()?;
        messages.verdict()?;
    }
    writer.finish().map(drop)
}

fn refuse_guesses(warnings: &[Warning]) -> Result<()> {
    let Some(guess) = warnings.iter().find(|each| each.kind() == WarningKind::Guessed) else {
        return Ok(());
    };
    let message = "the file is left as it was, because reading it takes a guess";
    Err(Error::new(ErrorKind::Ambiguous, message).with_help(guess.to_string()))
}
