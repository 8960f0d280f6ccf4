//! A batch of a file as its own text, with its pieces changed.

use std::io::Write;
use std::sync::OnceLock;

use super::geojson::CommonTurn;
use super::{geojson, in_box, numbers, room, table, turn};
use crate::error::{Error, ErrorKind, Result};
use crate::json::Patches;
use crate::math::{Bounds, YAxis};
use crate::piece::{Orientations, Turn};
use crate::read::detect;
use crate::read::options::Format;
use crate::read::plan::{Fact, PiecePlan};
use crate::stream::batch::{Batch, Content, Planned, Shared};
use crate::stream::walk::Walk;
use crate::warning::Warning;

/// What to do to the pieces of a file where they stand. A [`Turn`] or [`Orientations`] converts
/// into one. [`Document`](crate::Document) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a box would cost it `Copy`, and a job has only one")]
pub enum Change {
    /// Turn each, and its stored states. It keeps its forms.
    Turn(Turn),
    /// Add a table of these orientations to each, unless it has one. See [`Orientations::with_mend`].
    Orientations(Orientations),
}

impl<T: Into<Turn>> From<T> for Change {
    fn from(turn: T) -> Self {
        Self::Turn(turn.into())
    }
}

impl From<Orientations> for Change {
    fn from(which: Orientations) -> Self {
        Self::Orientations(which)
    }
}

impl Change {
    #[inline]
    pub(super) fn patch(
        self,
        patches: &mut Patches,
        entry: &Planned,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        warnings.extend_from_slice(&entry.warnings);
        let done = match self {
            Self::Turn(own) => turn::turn(patches, entry, own.with_forms([]), warnings),
            Self::Orientations(which) => {
                table::table(patches, entry, which.with_turn(which.turn.with_forms([])), warnings)
            }
        };
        done.map_err(|error| entry.locate(error.in_piece(&entry.piece.name)))
    }
}

/// The name of a piece and an offset that lies in it, or `None` for what has no name at hand.
pub(crate) type Candidate<'a> = Option<(&'a str, usize)>;

impl Batch {
    /// Writes this batch's share of the file's own bytes, in which only the values that `change`
    /// changes are replaced. The shares of all batches, in order, are the whole file.
    ///
    /// Only the pieces that `is_wanted` are changed.
    /// It adds the warnings from reading and changing them, up to any fault.
    ///
    /// # Errors
    ///
    /// If a wanted piece is at fault, its notation cannot hold the result, the file is Tiled's, or
    /// `sink` fails. Of JSON Lines, those before the fault have then been written.
    pub(crate) fn rewrite(
        &self,
        change: impl Into<Change>,
        mut is_wanted: impl FnMut(Candidate) -> bool,
        mut sink: impl Write,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let change = change.into();
        let mut write = |text| sink.write_all(&self.encode(text)).map_err(Error::writing);
        match self.rewritten(change, &mut is_wanted, warnings) {
            Ok(text) => write(text),
            Err(error) => {
                // Otherwise the output would depend on where a pipe has cut the lines.
                let good = self.lines_before(&error);
                let text = good.map(|own| own.rewritten(change, &mut is_wanted, &mut Vec::new()));
                text.and_then(Result::ok).map_or(Ok(()), write).and(Err(error))
            }
        }
    }

    fn rewritten(
        &self,
        change: Change,
        mut is_wanted: impl FnMut(Candidate) -> bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<String> {
        self.refuse_tiled()?;
        self.doubts::<()>().collect::<Result<()>>()?;
        warnings.extend_from_slice(self.warnings());
        let mut patches = Patches::default();
        let is_in_doubt =
            self.patch_pieces(&mut patches, change, &mut is_wanted, warnings, None)?;
        self.patch_outer_bbox(&mut patches, change, &mut is_wanted)?;
        let text = self.patched(patches);
        self.shared.notes.noter().add(Fact::Rewritten);
        self.shared.results.add(self.share(), &text, is_in_doubt, &self.shared.reader);
        Ok(text)
    }

    pub(super) fn refuse_tiled(&self) -> Result<()> {
        if self.shared.notes.format() != Some(Format::Tiled) {
            return Ok(());
        }
        let error = Error::invalid(
            "the shapes of a Tiled file cannot be given back; only a whole map that states its size can, by the rotate command",
        );
        Err(error.with_help("write its pieces to another file, without --to same or -i"))
    }

    /// Says whether some changed shape is known only by its content. `bounds` gets those of each
    /// changed GeoJSON object, by its offset.
    fn patch_pieces(
        &self,
        patches: &mut Patches,
        change: Change,
        is_wanted: &mut impl FnMut(Candidate) -> bool,
        warnings: &mut Vec<Warning>,
        mut bounds: Option<&mut Vec<(usize, Option<Bounds>)>>,
    ) -> Result<bool> {
        let (mut is_in_doubt, mut walk, mut noter) =
            (false, Walk::new(self), self.shared.notes.noter());
        let (mut found, mut common, mut piece, text) =
            (Vec::new(), None, None, self.source().text());
        let has_rules = self.shared.reader.rules.is_some();
        loop {
            if let (Change::Turn(turn), None) = (change, &bounds)
                && let Some(pattern) = walk.pattern()
                && let piece = piece.get_or_insert_with(|| pattern.blank.clone())
                && let Some(plain) = &walk.matching(piece)
            {
                // The pattern of a room does not know its name.
                let is_done = match pattern.is_of_rooms {
                    true => {
                        is_wanted(None) && room::turn(patches, text, (plain, &piece.settings), turn)
                    }
                    false if !is_wanted(Some((piece.name(), plain.shape_span.start))) => {
                        walk.pass(plain.span.end);
                        continue;
                    }
                    false => numbers::turn(patches, text, (plain, piece), turn, warnings),
                };
                if is_done {
                    is_in_doubt |= !pattern.is_stated;
                    walk.pass(plain.span.end);
                    continue;
                }
            }
            let Some(slot) = walk.slot() else { break };
            let (node, mut own) = (slot.as_ref().ok().map(|slot| slot.node), Patches::default());
            let object =
                node.filter(|&node| !has_rules && detect::is_geojson(node, &self.shared.reader));
            let has_bbox =
                object.is_some_and(|object| bounds.is_some() || geojson::has_bbox(object));
            let is_done = |plan: &PiecePlan| match change {
                _ if !is_wanted(Some((&plan.name, plan.node.start()))) => Ok(true),
                Change::Turn(turn) if in_box::turn(patches, plan, turn, warnings)? => {
                    is_in_doubt |= !plan.is_stated(has_rules);
                    Ok(true)
                }
                _ => Ok(false),
            };
            if let (Some(_), Ok(slot), Change::Turn(turn)) = (object, &slot, change)
                // Each of JSON Lines is a document, with a group of its own.
                && (common.is_none() || self.file().is_none())
            {
                let y_axis = self.header().settings.y_axis.unwrap_or(YAxis::Up);
                common = Some(self.around(*slot, |own| CommonTurn::of(own.cx, turn, y_axis)));
            }
            self.read(slot, &mut noter, is_done, |piece| found.push(piece));
            if let Some((object, motion)) = object.zip(common.flatten())
                && is_wanted(None)
            {
                geojson::turn_points(if has_bbox { &mut own } else { patches }, object, &motion)?;
                noter.add(Fact::PointsTurned);
            }
            for entry in found.drain(..) {
                let entry = match entry {
                    Err(error)
                        if error.kind() != ErrorKind::Syntax
                            && error.piece().is_some_and(|name| {
                                !is_wanted(Some((name, error.start().unwrap_or_default())))
                            }) =>
                    {
                        continue;
                    }
                    entry => entry?,
                };
                if is_wanted(Some((&entry.piece.name, entry.plan.node.start()))) {
                    change.patch(if has_bbox { &mut own } else { patches }, &entry, warnings)?;
                    is_in_doubt |= !entry.plan.is_stated(has_rules);
                }
            }
            if let Some(node) = node.filter(|_| !own.is_empty()) {
                let (text, all) = geojson::refresh(own.applied(node))?;
                patches.replace(node.span(), &text);
                bounds.iter_mut().for_each(|bounds| bounds.push((node.start(), all)));
            }
        }
        Ok(is_in_doubt)
    }

    /// The `bbox` of a whole collection depends on every batch, so its own goes through them all.
    fn patch_outer_bbox(
        &self,
        patches: &mut Patches,
        change: Change,
        is_wanted: &mut impl FnMut(Candidate) -> bool,
    ) -> Result<()> {
        let Some(file) = self
            .file()
            .filter(|file| file.plan.bbox.is_some_and(|at| self.share().span.contains(&at)))
        else {
            return Ok(());
        };
        let (mut all, mut has_changed) = (None, false);
        for index in 0..file.plan.sections.len() {
            let content = Content::Section { file: file.clone(), index, tokens: OnceLock::new() };
            let (batch, mut changed) =
                (Self::new(Shared::new(&self.shared.reader), content), Vec::new());
            batch.patch_pieces(
                &mut Patches::default(),
                change,
                is_wanted,
                &mut Vec::new(),
                Some(&mut changed),
            )?;
            has_changed |= !changed.is_empty();
            for slot in batch.slots().flatten() {
                let bounds = match changed.binary_search_by_key(&slot.node.start(), |each| each.0) {
                    Ok(found) => changed[found].1,
                    Err(_) => geojson::refresh(slot.node.text().to_owned())?.1,
                };
                all = geojson::union([all, bounds].into_iter());
            }
        }
        geojson::patch_bbox(patches, file.scanned.root(), all.filter(|_| has_changed));
        Ok(())
    }

    /// This batch's share of the text, with `patches`.
    pub(super) fn patched(&self, mut patches: Patches) -> String {
        let share = self.share();
        let mut text = String::with_capacity(share.span.len() + share.span.len() / 4);
        patches.apply(share.text, share.span, &mut text);
        text
    }

    /// `text` in the file's encoding, after its byte order mark if this is the first batch.
    pub(super) fn encode(&self, mut text: String) -> Vec<u8> {
        let (encoding, has_mark) = self.shared.encoding.get().copied().unwrap_or_default();
        if has_mark && self.share().number == 0 {
            text.insert(0, '\u{feff}');
        }
        encoding.encode(text)
    }
}
