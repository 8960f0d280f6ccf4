//! `rotate` and `orientations`: pieces in, pieces out.

use std::cell::RefCell;
use std::io::{self, Write};

use super::listener::Messages;
use super::options::{Layout, Options};
use super::pipeline::{self, Event, Input};
use super::selection::Selection;
use super::target::Target;
use crate::error::{Error, Result};
use crate::escape::{counted, printable};
use crate::fix::Fix;
use crate::grid::{Form, Forms};
use crate::patch::Change;
use crate::piece::{Header, Orientations, Piece};
use crate::read::Format;
use crate::read::digits::Digits;
use crate::rules::sources;
use crate::stream::{Batch, Entries, Entry, Stream};
use crate::warning::{Warning, WarningKind};
use crate::write::Writer;

/// Refuses forms that `layout` cannot hold.
pub(super) fn check_forms(layout: Option<Layout>, options: &Options) -> Result<()> {
    match layout {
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
        _ => Ok(()),
    }
}

/// The layout of the output, if no option names one. `named` is the format of the output's name.
fn default_layout(change: Change, named: Option<Format>, first: &Batch) -> Layout {
    let is_plain_turn = matches!(change, Change::Turn(turn) if turn.forms == Forms::default());
    if is_plain_turn && named != Some(Format::JsonLines) && first.is_best_given_back() {
        Layout::Same
    } else {
        Layout::Ours(named.unwrap_or(first.format()))
    }
}

/// What any thread needs to work on a batch.
#[derive(Clone)]
struct Task {
    change: Change,
    layout: Layout,
    header: Header,
    selection: Selection,
    target: Target,
}

/// What became of a batch.
#[derive(Default)]
struct Done {
    warnings: Vec<Warning>,
    /// Whether a stored table that the output would replace is not in it.
    lacks_table: bool,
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
            Layout::Same => batch.rewrite(
                self.change,
                |piece| piece.map_or(self.selection.takes_all(), |own| done.selection.takes(own.0)),
                sink,
                &mut done.warnings,
            ),
        };
        Done { error: outcome.err(), ..done }
    }

    fn write(&self, batch: &Batch, mut writer: Writer<impl Write>, done: &mut Done) -> Result<()> {
        done.warnings.extend_from_slice(batch.warnings());
        let (mut entries, mut outcome) =
            (Entries::new(batch, self.target == Target::Input), Ok(()));
        while outcome.is_ok()
            && let Some(entry) =
                entries.advance_past(|piece, digits| self.plain(piece, digits, &mut writer))
        {
            outcome = match &*entry {
                _ if !done.selection.wants(entry) => Ok(()),
                Ok(entry) => {
                    self.piece(entry, &mut writer, done).map_err(|error| entry.locate(error))
                }
                Err(error) => Err(error.clone()),
            };
        }
        // The lines before a bad one are good, and a reader of JSON Lines may have them.
        outcome.and(writer.finish().map(drop))
    }

    /// The fast path, for a piece that fits its file's pattern and turns without a warning.
    #[inline]
    fn plain(
        &self,
        piece: &mut Piece,
        digits: Option<&Digits>,
        writer: &mut Writer<impl Write>,
    ) -> Option<Result<()>> {
        let (Change::Turn(turn), true) = (&self.change, self.selection.takes_all()) else {
            return None;
        };
        let Some(digits) = digits else {
            return piece.turn_in_place(turn).map(|()| writer.write(piece));
        };
        let frame = digits.frame(&piece.settings)?;
        let (origin, map) = piece.right_angle(frame, turn)?;
        let ((size, source), old) = (sources(digits.size, turn.angle, turn.flip), digits.first());
        piece.origin = Some(origin);
        Some(writer.write_digits(piece, map.frame(frame).min, size, |x, y| old[source(x, y)]))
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
                done.lacks_table |= self.target == Target::Input && entry.has_states_beyond(None);
                writer.write(turned.piece())
            }
            Change::Orientations(which) => {
                done.warnings.extend(writer.write_orientations(piece, which)?);
                done.lacks_table |=
                    self.target == Target::Input && entry.has_states_beyond(Some(which));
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

/// `target` and `named` are as for [`Job::with_target`](super::Job::with_target).
pub(super) fn run(
    mut change: Change,
    options: &Options,
    target: Target,
    named: Option<Format>,
    mut stream: Stream<Input>,
    mut messages: Messages<'_>,
) -> Result<()> {
    #[cfg(feature = "tiled")]
    if let Some(file) = super::map::take(options, named, &mut stream)? {
        return super::map::rotate(&file, change, options, messages);
    }
    #[cfg(not(feature = "tiled"))]
    refuse_whole_map(options, &mut stream)?;
    if options.upright && !options.is_one_of_several {
        let error = Error::invalid("--upright is for a Tiled map that is turned whole");
        return Err(error.with_help("leave it out; --directions none keeps the values of cells"));
    }
    if options.to.or(named.map(Layout::Ours)) == Some(Layout::Ours(Format::Json)) {
        stream.look_ahead();
    }
    let Some(first) = stream.next().transpose()? else { return Ok(()) };
    let layout = options.to.unwrap_or_else(|| default_layout(change, named, &first));
    if layout == Layout::Same
        && matches!(change, Change::Orientations(_))
        && !options.angles.is_empty()
    {
        let error = Error::invalid(
            "a table in the file's own layout does not say its angles, so they must be evenly spaced",
        );
        return Err(error
            .with_help("use --every, or --to json, or --save-as with {turn} for a file of each"));
    }
    let mut lost = Vec::new();
    // A writer of JSON Lines adds nothing to what it is handed, which suits a file's own text too.
    let format = if let Layout::Ours(format) = layout { format } else { Format::JsonLines };
    if layout == Layout::Ours(Format::JsonLines) && first.header().properties().len() > 0 {
        let keys: Vec<_> =
            first.header().properties().take(10).map(|each| printable(each.0, 40)).collect();
        let keys = keys.join(", ");
        lost.push("its own keys".to_owned());
        messages.note(&format!(
            "JSON Lines has no place for the document's own keys, so these are left out: {keys}"
        ));
    }
    // Under `strict`, nothing may go out before it is known that there is no warning.
    if first.format() == Format::JsonLines && format == Format::JsonLines && !options.strict {
        messages.listener.release().map_err(Error::writing)?;
    }

    let (Change::Turn(turn) | Change::Orientations(Orientations { turn, .. })) = &mut change;
    if format == Format::GeoJson {
        *turn = turn.with_forms([Form::Corners]);
    }
    let header = first.header().after(*turn);
    let mut selection = Selection::new(&options.pieces);
    let task = Task { change, layout, header, selection: selection.clone(), target };
    let (messages, mut lacks_table, mut lacks_values) = (RefCell::new(messages), false, false);
    let mut writer = Writer::new(Shared(&messages), format, &task.header);
    let work = move |batch: &Batch, sink: &mut dyn Write| task.work(batch, sink);
    let stream = pipeline::run(first, stream, options.threads(), work, |event| match event {
        Event::Bytes(bytes) => writer.append(bytes),
        Event::Failed(error) => Err(error),
        Event::Done(done) => {
            messages.borrow_mut().warn(&done.warnings);
            messages.borrow_mut().listener.progress(done.size);
            selection.merge(done.selection);
            lacks_table |= done.lacks_table;
            lacks_values |= done.warnings.iter().any(|each| each.kind() == WarningKind::ValuesLost);
            done.error.map_or(Ok(()), Err)
        }
    })?;

    {
        let mut messages = messages.borrow_mut();
        let could_keep = layout != Layout::Same && stream.can_rewrite();
        messages.end_of(&stream, if could_keep { "; --to same keeps this layout" } else { "" })?;
        stream.check_result()?.into_iter().for_each(|note| messages.note(&note));
        selection.finish(options, &mut messages)?;
        if target != Target::Nothing && !stream.has_piece() {
            return Err(Error::no_piece());
        } else if target == Target::Input && layout != Layout::Same {
            lost.extend(stream.losses(format));
            let others = selection.passed_over();
            lost.extend((others > 0).then(|| counted(others, "other piece")));
            lost.extend(lacks_table.then(|| "its stored states".to_owned()));
            lost.extend(lacks_values.then(|| "the values of its cells".to_owned()));
            refuse_losses(&lost, could_keep && options.forms.is_empty())?;
        }
        messages.verdict()?;
    }
    writer.finish().map(drop)
}

/// `could_keep` says that the file's own layout would do.
fn refuse_losses(lost: &[String], could_keep: bool) -> Result<()> {
    if lost.is_empty() {
        return Ok(());
    }
    let message = format!("writing over the input would lose {}", lost.join(", "));
    let error = Error::coded(WarningKind::LeftOut, message);
    Err(match could_keep {
        true => error
            .with_fixes([Fix::new("", "--to", "same")])
            .with_help("put -i in place of -o and its file"),
        false => error
            .with_help("name another file after -o; -i keeps a file whole, but converts nothing"),
    })
}

/// Giving a map back with only its polygons turned would pass for a turn of the whole.
#[cfg(not(feature = "tiled"))]
fn refuse_whole_map(options: &Options, stream: &mut Stream<Input>) -> Result<()> {
    if options.to != Some(Layout::Same) {
        return Ok(());
    }
    let Some(input) = stream.document()? else { return Ok(()) };
    let (reader, text) = (&options.reader, input.peek()?);
    let is_map = |(tokens, root): (crate::json::Tokens, _)| reader.is_map(tokens.root(root));
    let parse = || crate::json::Tokens::document(String::from_utf8_lossy(text).into_owned());
    if reader.may_be_map(text) && parse().is_ok_and(is_map) {
        return Err(Error::invalid("this build of polyturn cannot turn a whole Tiled map")
            .with_help("use the polyturn command; --to json turns the map's polygons as pieces"));
    }
    Ok(())
}
