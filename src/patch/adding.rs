//! Adds a piece to a document, as a copy of a neighbour, so that it is typed like one.

use super::document::{Document, misread, parent};
use super::edit;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::json::{Node, Patches, member_start};
use crate::piece::Piece;
use crate::stream::batch::{Content, Planned};

impl Document {
    /// Adds `piece` after the last one, written as that is.
    ///
    /// # Errors
    ///
    /// As [`rename`](Self::rename).
    pub fn push(&mut self, piece: &Piece) -> Result<()> {
        let count = self.set().pieces().len();
        let mut edited = match count.checked_sub(1) {
            Some(last) => self.with_copy(last, piece.name(), None)?,
            None => self.with_first_piece()?,
        };
        self.confirm(&edited, count, [0, 1])?;
        edited.replace(count, piece)?;
        *self = edited;
        Ok(())
    }

    /// Repeats the piece at `index` right after it, with all its keys and its table as they are
    /// typed. The copy is called `name`, unless the file names that piece by its position.
    ///
    /// # Errors
    ///
    /// As [`rename`](Self::rename).
    pub fn duplicate(&mut self, index: usize, name: &str) -> Result<()> {
        let mut edited = self.with_copy(index, name, None)?;
        if self.with_entry(index, edit::is_named)? {
            edited.rename(index + 1, name)?;
        }
        *self = edited;
        Ok(())
    }

    /// Adds `piece` right after the one at `index`: in its group, and written and named as that is.
    /// A piece on another lattice is written with our keys, which need version 2 of the format.
    ///
    /// # Errors
    ///
    /// As [`rename`](Self::rename).
    pub fn insert_after(&mut self, index: usize, piece: &Piece) -> Result<()> {
        let mut edited = self.clone();
        if self.piece(index)?.lattice() == piece.lattice() {
            edited.duplicate(index, piece.name())?;
            let name = edited.piece(index + 1)?.name();
            edited.replace(index + 1, &piece.clone().with_name(name))?;
        } else {
            edited = self.with_version_2()?.with_copy(index, piece.name(), Some(piece))?;
            if edited.piece(index + 1)?.lattice() != piece.lattice() {
                return Err(misread());
            }
        }
        *self = edited;
        Ok(())
    }

    /// With the piece at `index` twice, or with `other` after it.
    fn with_copy(&self, index: usize, name: &str, other: Option<&Piece>) -> Result<Self> {
        let edited = self.edited(index, |patches, entry| {
            let text = other.map(|piece| with_lattice(piece, entry.batch.file().is_none()));
            repeat(patches, entry, name, &text.unwrap_or_else(|| entry.plan.node.copy()))
        })?;
        let edited = self.next(edited.as_bytes().to_vec())?;
        self.confirm(&edited, index + 1, [0, 1])?;
        Ok(edited)
    }

    fn with_version_2(&self) -> Result<Self> {
        self.edited(0, |patches, entry| {
            let root = entry.batch.file().map(|file| file.scanned.root());
            let version = root
                .filter(|root| root.get("pieces").is_some())
                .and_then(|root| root.get("version"));
            version
                .into_iter()
                .filter(|own| own.text() == "1")
                .for_each(|own| patches.number(own, 2.0));
            Ok(())
        })
    }

    /// Puts a piece into an empty list, for [`replace`](Self::replace) to work on.
    fn with_first_piece(&self) -> Result<Self> {
        let mut bytes = Vec::new();
        for batch in self.reader.stream(self.as_bytes()) {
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
}

/// `piece` with our keys and its lattice. Only a line has a version of its own.
fn with_lattice(piece: &Piece, is_line: bool) -> String {
    let line = piece.to_json();
    let keys = line.strip_prefix(r#"{"version": 2, "#).unwrap_or(&line[1..]);
    let version = if is_line { r#""version": 2, "# } else { "" };
    let square = if piece.lattice().is_square() { r#""lattice": "square", "# } else { "" };
    ["{", version, square, keys].concat()
}

/// Adds the piece `new` after `entry`. In a map of names, its key is `name`.
fn repeat(patches: &mut Patches, entry: &Planned, name: &str, new: &str) -> Result<()> {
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
                &(member_start(parent, entry.slot.member(), key) + new),
            );
        }
        (Some((parent, span)), _) => patches.insert(parent, Some(span.end), new),
        (None, Content::Lines { lines, .. }) => {
            let line = lines.around(node.span());
            let text = &lines.source.text()[line.clone()];
            let line_end = if text.ends_with(['\n', '\r']) { "" } else { "\n" };
            patches
                .replace(line.end..line.end, &[line_end, &text.replace(node.text(), new)].concat());
        }
        (None, _) => {
            let [open, close] = if entry.plan.is_geojson() {
                ["{\"type\": \"FeatureCollection\", \"features\": [", "]}"]
            } else {
                ["[", "]"]
            };
            patches.replace(node.span(), &[open, node.text(), ", ", new, close].concat());
        }
    }
    Ok(())
}
