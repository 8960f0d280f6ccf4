//! The places in a text where pieces stand, and all that reading one of them needs.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::notes::Notes;
use super::options::{Lists, Reader};
use crate::error::Result;
use crate::format::json::{Children, Node, Stretch};
use crate::grid::{Form, Value};
use crate::math::Point;
use crate::piece::{Piece, Settings, StoredState};
use crate::warning::Warning;

/// Neighbouring pieces of one list or map.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) stretch: Stretch,
    pub(super) home: Home,
    /// What goes before each name, when a file has several groups.
    pub(super) prefix: String,
    /// What its group or the document states, for the pieces that do not.
    pub(super) settings: Settings,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Home {
    /// The piece is the whole document or line.
    Alone,
    /// The items of a list that lies inside so many lists and objects, itself included.
    List(usize),
    /// Keys and values.
    Map,
    /// The objects of a Tiled layer.
    Layer { name: Option<Value>, offset: Point },
}

/// The value of one piece, or of a bare list of them.
pub(super) struct Slot<'a> {
    pub(super) node: Node<'a>,
    pub(super) key: Option<Cow<'a, str>>,
    /// Counted from 1.
    pub(super) position: usize,
    pub(super) run: &'a Run,
}

impl Run {
    pub(super) fn new(stretch: Stretch, home: Home) -> Self {
        Self { stretch, home, prefix: String::new(), settings: Settings::default() }
    }

    pub(super) fn children<'a>(&self, text: &'a str) -> Children<'a> {
        Children::of(text, self.stretch.span.clone())
    }

    /// The slot that `children` has reached.
    pub(super) fn next_slot<'a>(
        &'a self,
        children: &mut Children<'a>,
        position: usize,
    ) -> Option<Slot<'a>> {
        let key = if self.home == Home::Map { children.next()?.string() } else { None };
        Some(Slot { node: children.next()?, key, position, run: self })
    }
}

/// The readings that are decided once for a whole file, when a piece first needs them.
#[derive(Debug, Default)]
pub(super) struct Verdicts {
    pub(super) has_wide_rows: OnceLock<bool>,
    pub(super) pairs: OnceLock<Result<Form>>,
    pub(super) zero_is_filled: OnceLock<bool>,
    pub(super) cell_keys_hold_matrices: OnceLock<bool>,
    /// With whether the evidence was mixed.
    pub(super) lists: OnceLock<(Lists, bool)>,
}

/// One document, or one line of JSON Lines.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) reader: &'a Reader,
    /// The run's.
    pub(super) settings: &'a Settings,
    pub(super) notes: &'a Notes,
    pub(super) text: &'a str,
    pub(super) runs: &'a [Run],
    pub(super) verdicts: &'a Verdicts,
}

impl<'a> Scope<'a> {
    pub(super) fn slots(self) -> impl Iterator<Item = Slot<'a>> {
        self.runs.iter().flat_map(move |run| {
            let mut children = run.children(self.text);
            (run.stretch.before + 1..)
                .map_while(move |position| run.next_slot(&mut children, position))
        })
    }

    /// A flag wins over the piece, and the piece over the document.
    #[inline]
    pub(super) fn settle(&self, own: &Settings) -> Settings {
        self.reader.settings.or(own).or(self.settings)
    }
}

/// A piece as it was read.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) piece: Piece,
    pub(super) warnings: Vec<Warning>,
    /// Only an audit needs the stored states, so only an audit reports a fault in them.
    pub(super) states: Result<Vec<StoredState>>,
}

impl From<Piece> for Found {
    #[inline]
    fn from(piece: Piece) -> Self {
        Self { piece, warnings: Vec::new(), states: Ok(Vec::new()) }
    }
}
