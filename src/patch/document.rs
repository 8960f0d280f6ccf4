//! A whole file that is changed piece by piece, and stays its author's text.

use std::borrow::Cow;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use super::edit::{self, Keep};
use super::rewrite::Change;
use crate::error::{Error, ErrorKind, Result};
use crate::escape::quoted;
use crate::grid::Form;
use crate::json::{Node, Patches, member_start};
use crate::math::Grid;
use crate::piece::{Orientations, Piece, PieceSet, UpTo};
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
    reader: Reader,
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
    fn next(&self, bytes: Vec<u8>) -> Result<Self> {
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

    /// Turns every piece, or gives each a table of orientations, as `--to same` does. It returns
    /// the warnings from reading and changing them.
    ///
    /// # Errors
    ///
    /// If a piece is at fault, its notation cannot hold the result, the file is Tiled's, or the
    /// result cannot be read again.
    pub fn change(&mut self, change: impl Into<Change>) -> Result<Vec<Warning>> {
        let (change, mut bytes, mut warnings) = (change.into(), Vec::new(), Vec::new());
        let mut stream = self.reader.stream(&self.bytes[..]);
        for batch in &mut stream {
            batch?.rewrite(change, |_| true, &mut bytes, &mut warnings)?;
        }
        warnings.extend(stream.finish()?);
        stream.check_result()?;
        *self = Self { file: self.file.clone(), ..Self::new(stream.reader_for_result(), bytes)? };
        Ok(warnings)
    }

    /// Makes the piece at `index` the same as `piece`: its name, shape, origin, anchors, settings
    /// and own keys. A stored table is written afresh.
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
        let attempt = |keep| {
            let mut states = 0;
            let edited = self.edited(index, |patches, entry| {
                states = entry.plan.table.as_ref().map_or(0, |table| table.chosen().states.len());
                edit::replace(patches, entry, piece, keep)
            });
            let mut edited = edited?;
            // Until the table is new too, its states are no turns of the first.
            if states > 0 {
                edited = self.next(edited.with_table(index, states)?.bytes)?;
            }
            self.confirm(&edited, index, [1, 1])?;
            let new = edited.piece(index)?;
            let is_sure = keep == Keep::OtherKeys || edited.guesses() <= self.guesses();
            let mut meant = piece.clone();
            meant.settings.found.clone_from(&new.settings.found);
            let meant =
                meant.with_turning(new.settings.turning.as_deref().cloned().unwrap_or_default())?;
            let is_same = new.forms == piece.forms && new.is_same(&meant, UpTo::Translation)?;
            if is_sure && is_same { Ok(edited) } else { Err(misread()) }
        };
        let mut edited = attempt(Keep::Notation).or_else(|_| attempt(Keep::OtherKeys))?;
        edited.rename(index, piece.name())?;
        *self = edited;
        Ok(())
    }

    /// Writes the table of the piece at `index` afresh. It has `count` states, and fewer grow
    /// to four if the piece is no longer that symmetric.
    fn with_table(self, index: usize, count: usize) -> Result<Self> {
        let which = match count {
            1 | 2 | 4 | 8 => Orientations::new().with_flips(count == 8),
            _ => Orientations::every(360.0 / count as f64)?,
        };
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

    /// Adds `piece` after the last one, written as that is.
    ///
    /// # Errors
    ///
    /// As [`rename`](Self::rename).
    pub fn push(&mut self, piece: &Piece) -> Result<()> {
        let count = self.set.pieces().len();
        let mut edited = match count.checked_sub(1) {
            Some(last) => {
                self.edited(last, |patches, entry| repeat(patches, entry, piece.name()))?
            }
            None => self.with_first_piece()?,
        };
        edited = self.next(edited.bytes)?;
        self.confirm(&edited, count, [0, 1])?;
        edited.replace(count, piece)?;
        *self = edited;
        Ok(())
    }

    /// Puts a piece into an empty list, for [`replace`](Self::replace) to work on.
    fn with_first_piece(&self) -> Result<Self> {
        let mut bytes = Vec::new();
        for batch in self.reader.stream(&self.bytes[..]) {
            let (batch, mut patches) = (batch?, Patches::default());
            batch.refuse_tiled()?;
            let root = batch.file().map(|file| file.scanned.root());
            let list = root.map(|root| root.get("pieces").or(root.get("features")).unwrap_or(root));
            let dot = match root.and_then(|root| root.get("features")) {
                Some(_) => {
                    r#"{"type": "Feature", "properties": {}, "geometry": {"type": "Polygon", "coordinates": [[[0,0],[1,0],[0,1],[0,0]]]}}"#
                }
                None => r#"{"cells": [[0,0]]}"#,
            };
            match list.filter(|list| list.is_array()) {
                Some(list) => patches.insert(list, list.items().last().map(Node::end), dot),
                None => return Err(Error::invalid("the file has no list to add a piece to")),
            }
            bytes.extend(batch.encode(batch.patched(patches)));
        }
        self.next(bytes)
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
                (None, Content::Lines { lines, .. }) => {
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

    fn piece(&self, index: usize) -> Result<&Piece> {
        let missing =
            || Error::new(ErrorKind::NotFound, format!("there is no piece at index {index}"));
        self.set.pieces().get(index).ok_or_else(missing)
    }

    /// The document after `patch` has worked on the piece at `index`. Its bare lists are read as
    /// they were, whatever they now look like.
    fn edited(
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
    fn confirm(&self, edited: &Self, index: usize, [old, new]: [usize; 2]) -> Result<()> {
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

fn misread() -> Error {
    Error::new(ErrorKind::Ambiguous, "after this change the file would be read as other pieces")
        .with_help(
            "put its shapes under keys such as \"matrix\", or save it in polyturn's own layout",
        )
}

/// The list or map that `entry` is in, and its span there.
fn parent<'a>(entry: &Planned<'a>) -> Option<(Node<'a>, std::ops::Range<usize>)> {
    entry
        .batch
        .file()
        .map_or(entry.slot.node, |file| file.scanned.root())
        .parent_of(entry.plan.node)
}

/// Adds a copy of `entry` after it. In a map of names, its key is `name`.
fn repeat(patches: &mut Patches, entry: &Planned, name: &str) -> Result<()> {
    let (node, section) = (entry.plan.node, entry.slot.section);
    match (parent(entry), &entry.batch.content) {
        (Some((parent, span)), _) if parent.is_object() => {
            let key = name.strip_prefix(&section.prefix).unwrap_or(name);
            if parent.members().any(|member| member.name() == key) {
                return Err(Error::invalid(format!("the name {} is taken", quoted(key))));
            }
            patches.insert(
                parent,
                Some(span.end),
                &(member_start(parent, entry.slot.member(), key) + &node.copy()),
            );
        }
        (Some((parent, span)), _) => patches.insert(parent, Some(span.end), &node.copy()),
        (None, Content::Lines { lines, .. }) => {
            let line = lines.around(node.span());
            let text = &lines.source.text()[line.clone()];
            let line_end = if text.ends_with(['\n', '\r']) { "" } else { "\n" };
            patches.replace(
                line.end..line.end,
                &[line_end, &text.replace(node.text(), &node.copy())].concat(),
            );
        }
        (None, _) => {
            let [open, close] = if entry.plan.is_geojson() {
                ["{\"type\": \"FeatureCollection\", \"features\": [", "]}"]
            } else {
                ["[", "]"]
            };
            patches.replace(node.span(), &[open, node.text(), ", ", &node.copy(), close].concat());
        }
    }
    Ok(())
}
