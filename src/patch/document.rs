//! A whole file that is changed piece by piece, and stays its author's text.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::edit::{self, Keep};
use super::rewrite::{Candidate, Change};
use crate::error::{Error, ErrorKind, Result};
use crate::fix::Fix;
use crate::grid::Form;
use crate::json::{Node, Patches};
use crate::math::{Grid, Spin};
use crate::piece::{Orientations, Piece, PieceSet, Snap, Turn, UpTo};
use crate::read::options::{Doubts, Lists, Reader};
use crate::stream::batch::{Batch, Content, Planned};
use crate::warning::{Warning, WarningKind};

/// A piece file that can be changed and saved in its own layout.
///
/// Comments, the order and spelling of keys, indentation, line ends and the encoding stay, and so
/// does every byte of a piece that is not changed. A change that fails leaves the document as it
/// was. Each change reads the text again, so for a large file use a [`Job`](crate::Job).
///
/// ```
/// use polyturn::{Angle, Document, Piece};
///
/// let mut document = Document::from_json("{\n  T: ['.#.', '###'], // mine\n}")?;
/// document.change(Angle::RIGHT)?;
/// document.push(&Piece::from_rows("O", ["##", "##"])?)?;
/// document.rename(0, "tee")?;
/// assert_eq!(document.text(), "{\n  tee: ['#.', '##', '#.'], // mine\n  O: ['##', '##'],\n}");
///
/// document.replace(1, &Piece::from_rows("I", ["####"])?)?;
/// document.remove(0)?;
/// assert_eq!(document.set().pieces()[0].name(), "I");
/// assert_eq!(document.as_bytes(), b"{ // mine\n  I: ['####'],\n}");
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    /// The caller's options.
    options: Reader,
    /// The same, with any that the text has come to need.
    pub(super) reader: Reader,
    bytes: Vec<u8>,
    text: String,
    set: PieceSet,
    /// Its file, and what that held when it was last read or saved.
    pub(super) file: Option<Arc<(PathBuf, Vec<u8>)>>,
}

impl Reader {
    /// Opens a file to change it. These options also hold when it is read again after a change.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn open(&self, mut input: impl Read) -> Result<Document> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes).map_err(Error::reading)?;
        // From here on its pieces are known, whatever an edit makes its text look like.
        let options = self.clone().with_doubts(Doubts::Tell);
        Ok(Document {
            options: options.clone(),
            reader: options,
            ..Document::new(self.clone(), bytes)?
        })
    }
}

impl Document {
    /// Opens a text in any layout that a [`Reader`] without options reads.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`].
    pub fn from_json(json: &str) -> Result<Self> {
        Reader::new().open(json.as_bytes())
    }

    fn new(reader: Reader, bytes: Vec<u8>) -> Result<Self> {
        let set = reader.read(&bytes[..])?;
        let text = reader
            .stream(&bytes[..])
            .map(|batch| Ok(batch?.patched(Patches::default())))
            .collect::<Result<_>>()?;
        Ok(Self { options: reader.clone(), reader, bytes, text, set, file: None })
    }

    /// The document that `bytes` are, after an edit of this one. If the edit has taken away what
    /// told its lists of pairs apart, it is read with the option that does, and its note says so.
    pub(super) fn next(&self, bytes: Vec<u8>) -> Result<Self> {
        let error = match Self::new(self.options.clone(), bytes.clone()) {
            Err(error) if error.kind() == ErrorKind::Ambiguous => error,
            outcome => return Ok(Self { file: self.file.clone(), ..outcome? }),
        };
        let mut forms = self.set.pieces().iter().flat_map(Piece::forms);
        let form = self.reader.read_as.or(forms.find(|&form| form != Form::Rows)).ok_or(error)?;
        let mut document = Self::new(self.options.clone().with_read_as(form), bytes)?;
        document.set.note = Some(format!("reading it will need --read-as {form}"));
        Ok(Self { options: self.options.clone(), file: self.file.clone(), ..document })
    }

    /// The pieces as the text has them now, and what reading it found.
    pub fn set(&self) -> &PieceSet {
        &self.set
    }

    /// The text, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file to save, in the encoding that it came in.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The flags that say how its shapes and lists are read now. A change can take away what told
    /// them apart, as when a matrix becomes two wide, and the saved file then needs these.
    pub fn reading(&self) -> impl Iterator<Item = Fix> + use<> {
        let Reader { read_as, lists, pieces_key, .. } = &self.reader;
        let word = |lists| if lists == Lists::States { "states" } else { "pieces" };
        let flags = [
            read_as.map(|form| Fix::new("", "--read-as", form)),
            lists.map(|lists| Fix::new("", "--lists", word(lists))),
            pieces_key.as_ref().map(|path| Fix::new("", "--pieces-key", path)),
        ];
        flags.into_iter().flatten()
    }

    /// Turns every piece, or gives each a table of orientations, as `--to same` does. It returns
    /// the warnings from reading and changing them.
    ///
    /// # Errors
    ///
    /// If a piece is at fault, its notation cannot hold the result, the file is Tiled's, or the
    /// result cannot be read again.
    pub fn change(&mut self, change: impl Into<Change>) -> Result<Vec<Warning>> {
        self.rewrite(change.into(), None)
    }

    /// As [`change`](Self::change), for the piece at `index` alone, even if others have its name.
    ///
    /// # Errors
    ///
    /// The same, and if there is no such piece.
    pub fn change_piece(
        &mut self,
        index: usize,
        change: impl Into<Change>,
    ) -> Result<Vec<Warning>> {
        let span = self.with_entry(index, |entry| {
            let (offset, span) = (entry.batch.source().offset, entry.plan.node.span());
            offset + span.start..offset + span.end
        })?;
        self.rewrite(change.into(), Some(span))
    }

    /// Changes all the pieces, or `only` the one at that span of the text.
    fn rewrite(&mut self, change: Change, only: Option<Range<usize>>) -> Result<Vec<Warning>> {
        let (mut bytes, mut warnings) = (Vec::new(), Vec::new());
        let mut stream = self.reader.stream(&self.bytes[..]);
        for batch in &mut stream {
            let batch = batch?;
            let offset = batch.source().offset;
            let is_wanted = |piece: Candidate| {
                only.as_ref()
                    .is_none_or(|span| piece.is_some_and(|own| span.contains(&(offset + own.1))))
            };
            batch.rewrite(change, is_wanted, &mut bytes, &mut warnings)?;
        }
        warnings.extend(stream.finish()?);
        stream.check_result()?;
        *self = Self { file: self.file.clone(), ..Self::new(stream.reader_for_result(), bytes)? };
        Ok(warnings)
    }

    /// Makes the piece at `index` the same as `piece`: its name, shape, origin, anchors, settings
    /// and own keys. If what turns has changed, a stored table is written afresh, in its direction.
    /// If the keys that turn are as they were, they follow the new shape: a size and a layer grow
    /// with its box, and a door stays on its cell.
    ///
    /// The shape keeps its key and notation if they can hold it beyond doubt, and else gets a
    /// native key. A matrix without `at` has no position, so the new one starts at (0, 0). A bare
    /// shape stays bare if its origin is unchanged, and then has the default one.
    ///
    /// # Errors
    ///
    /// If there is no such piece, the file is Tiled's, or the file would then be read as other pieces.
    pub fn replace(&mut self, index: usize, piece: &Piece) -> Result<()> {
        let mut piece = Cow::Borrowed(piece);
        // The file's decimals already say so.
        if self.piece(index)?.is_among_decimals()
            && (piece.settings.grid_step, piece.settings.cell_size) == (Some(Grid::None), None)
        {
            piece.to_mut().settings.grid_step = None;
        }
        let piece = &*piece;
        let old = self.piece(index)?;
        let is_redrawn = edit::is_redrawn(old, piece);
        let turns_alike = is_redrawn && old.bare() == piece.bare();
        let attempt = |keep| {
            let (mut states, mut spin) = (0, None);
            let edited = self.edited(index, |patches, entry| {
                states = entry.plan.table.as_ref().map_or(0, |table| table.chosen().states.len());
                spin = (states > 0).then(|| entry.audit()?.direction()).flatten();
                edit::replace(patches, entry, piece, keep)
            });
            let mut edited = edited?;
            // Until the table is new too, its states are no turns of the first.
            if states > 0 && !(turns_alike && keep == Keep::Notation) {
                edited = self.next(edited.with_table(index, states, spin)?.bytes)?;
            }
            self.confirm(&edited, index, [1, 1])?;
            let new = edited.piece(index)?;
            let is_sure = keep == Keep::OtherKeys || edited.guesses() <= self.guesses();
            let mut meant = piece.clone();
            meant.settings.found.clone_from(&new.settings.found);
            let meant =
                meant.with_turning(new.settings.turning.as_deref().cloned().unwrap_or_default())?;
            let is_same = new.forms == piece.forms
                && match is_redrawn {
                    true => new.bare().is_same(&meant.bare(), UpTo::Translation)?,
                    false => new.is_same(&meant, UpTo::Translation)?,
                };
            if is_sure && is_same { Ok(edited) } else { Err(misread()) }
        };
        let mut edited = attempt(Keep::Notation).or_else(|_| attempt(Keep::OtherKeys))?;
        edited.rename(index, piece.name())?;
        *self = edited;
        Ok(())
    }

    /// Gives the piece at `index` the shape, origin and anchors of `drawn`, and keeps all else. An
    /// origin that is the default, and that `drawn` has not moved, follows the new shape.
    ///
    /// ```
    /// use polyturn::{Document, Piece};
    ///
    /// let mut document = Document::from_json(r#"{"rows": ["xx"], "width": 2, "height": 1}"#)?;
    /// document.redraw(0, &Piece::from_rows("", ["xxx"])?.with_origin(document.set().pieces()[0].origin())?)?;
    /// assert_eq!(document.text(), r#"{"rows": ["xxx"], "width": 3, "height": 1}"#);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`replace`](Self::replace), and if a value that may be on the piece would have to move.
    pub fn redraw(&mut self, index: usize, drawn: &Piece) -> Result<()> {
        let old = self.piece(index)?;
        let mut new = old.clone().with_shape_of(drawn);
        if old.forms != new.forms && old.forms().next() == new.forms().next() {
            let all = Turn::default().with_snap(Snap::None).with_forms(old.forms());
            new = new.bare().turn(all)?.into_piece();
        }
        new.origin = if drawn.origin() == old.origin() { old.origin } else { Some(drawn.origin()) };
        let (name, anchors) = (old.name.clone(), drawn.anchors.clone());
        let (mut settings, properties) = (old.settings.clone(), old.properties.clone());
        settings.lattice = drawn.settings.lattice;
        self.replace(index, &Piece { name, anchors, settings, properties, ..new })
    }

    /// Writes the table of the piece at `index` afresh. It has `count` states, and fewer grow
    /// to four if the piece is no longer that symmetric.
    fn with_table(self, index: usize, count: usize, spin: Option<Spin>) -> Result<Self> {
        let which = match count {
            1 | 2 | 4 | 8 => Orientations::new().with_flips(count == 8),
            _ => Orientations::every(360.0 / count as f64)?,
        };
        let mut which = which.counter_clockwise(spin == Some(Spin::Ccw));
        // Snapping would deform the first state, which is the piece as it was drawn.
        if !self.piece(index)?.is_on_grid() {
            which = which.with_turn(Turn::default().with_snap(Snap::None));
        }
        let write = |patches: &mut Patches, entry: &Planned| {
            Change::Orientations(which.mending_all()).patch(patches, entry, &mut Vec::new())
        };
        let grow = |patches: &mut Patches, entry: &Planned| {
            entry.plan.table.iter().for_each(|table| edit::grow_table(patches, table.chosen()));
            Ok(())
        };
        self.edited(index, write).or_else(|_| self.edited(index, grow)?.edited(index, write))
    }

    /// Renames the piece at `index`: by its `name`, or else by the key that it stands under.
    ///
    /// # Errors
    ///
    /// As [`replace`](Self::replace), and if the name is taken in a map of names.
    pub fn rename(&mut self, index: usize, name: &str) -> Result<()> {
        if self.piece(index)?.name() != name {
            let edited = self.edited(index, |patches, entry| edit::rename(patches, entry, name))?;
            let edited = self.next(edited.bytes)?;
            self.confirm(&edited, index, [1, 1])?;
            *self = edited;
        }
        Ok(())
    }

    /// Removes the piece at `index`. Comments around it stay.
    ///
    /// # Errors
    ///
    /// As [`replace`](Self::replace), and if the piece is all that the file has.
    pub fn remove(&mut self, index: usize) -> Result<()> {
        let edited = self.edited(index, |patches, entry| {
            match (parent(entry), &entry.batch.content) {
                (Some((parent, span)), _) => patches.remove(parent, span),
                (None, Content::Lines { lines, .. }) if self.set.pieces().len() > 1 => {
                    patches.replace(lines.around(entry.slot.node.span()), "")
                }
                (None, _) => {
                    return Err(Error::invalid(
                        "the piece is the whole file, so it cannot be removed",
                    ));
                }
            }
            Ok(())
        });
        let edited = self.next(edited?.bytes)?;
        self.confirm(&edited, index, [1, 0])?;
        *self = edited;
        Ok(())
    }

    pub(super) fn piece(&self, index: usize) -> Result<&Piece> {
        let missing =
            || Error::new(ErrorKind::NotFound, format!("there is no piece at index {index}"));
        self.set.pieces().get(index).ok_or_else(missing)
    }

    /// What `look` finds in the piece at `index`, with its plan.
    pub(super) fn with_entry<T>(&self, index: usize, look: impl Fn(&Planned) -> T) -> Result<T> {
        self.piece(index)?;
        let mut count = 0;
        for batch in self.reader.stream(&self.bytes[..]) {
            for entry in batch?.planned() {
                if count == index {
                    return Ok(look(&entry?));
                }
                count += 1;
            }
        }
        Err(misread())
    }

    /// The document after `patch` has worked on the piece at `index`. Its bare lists are read as
    /// they were, whatever they now look like.
    pub(super) fn edited(
        &self,
        index: usize,
        mut patch: impl FnMut(&mut Patches, &Planned) -> Result<()>,
    ) -> Result<Self> {
        self.piece(index)?;
        let (mut bytes, mut count, mut options) = (Vec::new(), 0, self.options.clone());
        for batch in self.reader.stream(&self.bytes[..]) {
            let (batch, mut patches): (Batch, _) = (batch?, Patches::default());
            batch.refuse_tiled()?;
            for entry in batch.planned() {
                let entry = entry?;
                if count == index {
                    patch(&mut patches, &entry)
                        .map_err(|error| entry.locate(error.in_piece(&entry.piece.name)))?;
                    if entry.plan.table.as_ref().is_some_and(|table| table.chosen().key.is_none()) {
                        options = options.with_lists(Lists::States);
                    }
                }
                count += 1;
            }
            bytes.extend(batch.encode(batch.patched(patches)));
        }
        Self { options, ..self.clone() }.next(bytes)
    }

    /// Fails unless `edited` has this document's pieces, but `new` in the place of `old` at `index`.
    pub(super) fn confirm(
        &self,
        edited: &Self,
        index: usize,
        [old, new]: [usize; 2],
    ) -> Result<()> {
        let others = |document: &Self, count: usize| {
            let all = document.set.pieces().iter().enumerate();
            let others = all.filter(|each| !(index..index + count).contains(&each.0));
            others.map(|(_, piece)| (piece.forms, piece.bounds())).collect::<Vec<_>>()
        };
        let has_all = edited.set.pieces().len() + old == self.set.pieces().len() + new;
        if has_all && others(edited, new) == others(self, old) { Ok(()) } else { Err(misread()) }
    }

    fn guesses(&self) -> usize {
        self.set.warnings().iter().filter(|each| each.kind() == WarningKind::Guessed).count()
    }
}

pub(super) fn misread() -> Error {
    Error::new(ErrorKind::Ambiguous, "after this change the file would be read as other pieces")
        .with_help(
            "put its shapes under keys such as \"matrix\", or save it in polyturn's own layout",
        )
}

/// The list or map that `entry` is in, and its span there.
pub(super) fn parent<'a>(entry: &Planned<'a>) -> Option<(Node<'a>, Range<usize>)> {
    entry
        .batch
        .file()
        .map_or(entry.slot.node, |file| file.scanned.root())
        .parent_of(entry.plan.node)
}
