//! What the caller says about a file.

use std::sync::Arc;

use super::keys::{self, Known};
use crate::convert::Cover;
use crate::error::{Error, Result};
use crate::grid::{Form, Lattice, Value};
use crate::json::{Member, Node};
use crate::math::Grid;
use crate::math::{Point, Step, YAxis};
use crate::piece::Settings;
use crate::rules::{Rules, Turning};
use crate::warning::Warning;

/// What a bare list of shapes under one name is.
///
/// ```
/// use polyturn::{Lists, Reader};
///
/// let json = r#"{"I": [[[1,1,1]], [[1],[1],[1]]]}"#;
/// let count = |lists| Reader::new().with_lists(lists).read(json.as_bytes()).map(|set| set.pieces().len());
/// assert_eq!((count(Lists::States)?, count(Lists::Pieces)?), (1, 2));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lists {
    /// The stored states of one piece. The first is its shape.
    States,
    /// Different pieces, called `name/1`, `name/2` and so on.
    Pieces,
}

/// What a `pivot` beside cells or a matrix counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pivots {
    /// `[1, 1]` is the centre of that cell, the point (1.5, 1.5).
    Cells,
    /// `[1, 1]` is the point (1, 1).
    Points,
}

/// What the pieces of a file that have no origin turn about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grouping {
    /// Each its own centre.
    #[default]
    Apart,
    /// The centre of them all.
    Together,
    /// As `Apart`, but it is a doubt if they seem to belong together.
    Unknown,
}

/// What becomes of a reading that is in doubt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Doubts {
    #[default]
    Refuse,
    /// It is a warning, as it is for a picture.
    Tell,
    /// The result does not depend on it.
    Pass,
}

impl Doubts {
    /// Fails with `doubt`, or adds it to `warnings`, or neither.
    pub(crate) fn meet(
        self,
        doubt: impl FnOnce() -> Error,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        match self {
            Self::Refuse => return Err(doubt()),
            Self::Tell => warnings.push(doubt().allowed()),
            Self::Pass => {}
        }
        Ok(())
    }
}

/// A kind of file, to read or to write. [`Writer`](crate::Writer) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One JSON document.
    #[default]
    Json,
    /// One piece on each line.
    JsonLines,
    /// A GeoJSON feature collection, as in RFC 7946.
    GeoJson,
    /// A Tiled map or tileset. It can only be read.
    Tiled,
}

/// Reads piece files: the native one, other programs' layouts, GeoJSON and Tiled maps.
///
/// Each option is the command line flag of the same name, and wins over what the file says.
///
/// ```
/// use polyturn::{Form, Reader, Step, YAxis};
///
/// let reader = Reader::new()
///     .with_shape_key("body.members")
///     .with_read_as(Form::Cells)
///     .with_y_axis(YAxis::Up)
///     .with_cell_size(Step::new(16)?)
///     .with_grid_step(Step::new(4)?)
///     .with_origin([8, 8]);
/// let set = reader.read(r#"[{"body": {"members": [[0,0],[1,0],[1,1]]}}]"#.as_bytes())?;
/// let piece = &set.pieces()[0];
/// assert_eq!((piece.area(), piece.y_axis()), (768.0, YAxis::Up));
/// assert_eq!((piece.origin(), piece.grid_step().get()), ([8, 8].into(), 4.0));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) settings: Settings,
    pub(crate) rules: Option<Rules>,
    pub(crate) grouping: Grouping,
    pub(crate) origin: Option<Point>,
    pub(crate) format: Option<Format>,
    pub(crate) read_as: Option<Form>,
    pub(crate) lists: Option<Lists>,
    pub(crate) shape_key: Option<String>,
    pub(crate) pieces_key: Option<String>,
    pub(crate) states_key: Option<String>,
    pub(crate) skipped: Vec<String>,
    pub(crate) is_row_col: bool,
    /// The user says that no cell value is a direction.
    pub(crate) has_no_directions: bool,
    pub(crate) pivots: Option<Pivots>,
    pub(crate) cover: Option<Cover>,
    pub(crate) doubts: Doubts,
    /// Zero means one.
    pub(crate) threads: usize,
}

impl Reader {
    /// A reader that goes by what the file says.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which way y grows.
    #[must_use]
    pub fn with_y_axis(mut self, y_axis: YAxis) -> Self {
        self.settings.y_axis = Some(y_axis);
        self
    }

    /// Sets the grid that corners snap to.
    #[must_use]
    pub fn with_grid_step(mut self, step: Step) -> Self {
        self.settings.grid_step = Some(Grid::Step(step));
        self
    }

    /// Sets the side of a cell.
    #[must_use]
    pub fn with_cell_size(mut self, size: Step) -> Self {
        self.settings.cell_size = Some(size);
        self
    }

    /// Names the one symbol that is empty in a matrix or in rows.
    ///
    /// ```
    /// let set = polyturn::Reader::new().with_empty("x").read(r#"{"rows": ["x.0"]}"#.as_bytes())?;
    /// assert_eq!(set.pieces()[0].area(), 2.0);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_empty(mut self, symbol: &str) -> Self {
        self.settings.empty = Some(Value::from_symbol(symbol));
        self
    }

    /// Says what shape the cells have, and how they are numbered.
    #[must_use]
    pub fn with_lattice(mut self, lattice: Lattice) -> Self {
        self.settings.lattice = Some(lattice);
        self
    }

    pub(crate) fn with_settings_of(&self, settings: &Settings) -> Self {
        Self { settings: settings.clone(), ..self.clone() }
    }

    /// Says what turns with the pieces. [`Turning`] has an example.
    #[must_use]
    pub fn with_turning(mut self, turning: Turning) -> Self {
        self.settings.turning = (turning != Turning::default()).then(|| Arc::new(turning));
        self
    }

    /// Reads the file by `rules`, and guesses nothing. [`Rules`] has an example.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// This reader with `rules` in the place of all the options that rules can say.
    pub(crate) fn for_rules(&self, rules: Rules) -> Self {
        let Settings { lattice, empty, .. } = self.settings.clone();
        Self {
            settings: Settings { lattice, empty, ..Settings::default() },
            ..Self::new().with_rules(rules)
        }
    }

    /// Says that all the pieces turn about their common default origin, as the rooms of a plan do.
    #[must_use]
    pub fn with_together(self, is_together: bool) -> Self {
        Self { grouping: if is_together { Grouping::Together } else { Grouping::Apart }, ..self }
    }

    /// Gives every piece this origin. One that is not finite is an error when a piece is read.
    #[must_use]
    pub fn with_origin(self, origin: impl Into<Point>) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// Says what kind of file the input is, whatever it looks like. One line alone does not show
    /// that it is JSON Lines, and a game's own file may have keys that Tiled or GeoJSON has.
    ///
    /// ```
    /// use polyturn::{Format, Reader};
    ///
    /// let mut batches = Reader::new().with_format(Format::JsonLines).stream(&b"[[1]]"[..]);
    /// assert_eq!(batches.next().unwrap()?.format(), Format::JsonLines);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says what lists of numbers are, under any key but the native ones.
    #[must_use]
    pub fn with_read_as(self, form: Form) -> Self {
        Self { read_as: Some(form), ..self }
    }

    /// Says what a bare list of shapes is. [`Lists`] has an example.
    #[must_use]
    pub fn with_lists(self, lists: Lists) -> Self {
        Self { lists: Some(lists), ..self }
    }

    /// Says what a `pivot` beside cells or a matrix counts.
    #[must_use]
    pub fn with_pivots(self, pivots: Pivots) -> Self {
        Self { pivots: Some(pivots), ..self }
    }

    /// Whether no flag says where the pieces or their shapes are.
    pub(crate) fn may_find_things(&self) -> bool {
        let is_told = self.shape_key.is_some()
            || self.pieces_key.is_some()
            || self.read_as.is_some()
            || self.lists.is_some();
        !is_told && matches!(self.format, None | Some(Format::Json | Format::JsonLines))
    }

    pub(crate) fn with_doubts(self, doubts: Doubts) -> Self {
        Self { doubts, ..self }
    }

    /// Names the key of a piece that holds its shape. Dots lead into objects and lists.
    #[must_use]
    pub fn with_shape_key(self, path: &str) -> Self {
        Self { shape_key: Some(path.to_owned()), ..self }
    }

    /// Says where the list or map of pieces is. Dots lead into objects and lists, and `.` alone is
    /// the whole document. All else is copied.
    ///
    /// ```
    /// let json = r#"{"shapes": {"old": [[1]]}, "game": {"set": {"new": [[1,1,1]]}}}"#;
    /// let set = polyturn::Reader::new().with_pieces_key("game.set").read(json.as_bytes())?;
    /// assert!(set.get("new").is_some() && set.header().property("shapes").is_some());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_pieces_key(self, path: &str) -> Self {
        Self { pieces_key: Some(path.to_owned()), ..self }
    }

    /// Names the key of a piece's table of states, to read it, and for [`Change`](crate::Change) to
    /// write it.
    #[must_use]
    pub fn with_states_key(self, key: &str) -> Self {
        Self { states_key: Some(key.to_owned()), ..self }
    }

    /// Says that a member with exactly this key is no piece, and is copied. Each call adds a key.
    ///
    /// ```
    /// let json = r#"{"T": [[0,1,0],[1,1,1]], "colors": [[255,0,0],[0,255,0]]}"#;
    /// let set = polyturn::Reader::new().with_skip("colors").read(json.as_bytes())?;
    /// assert_eq!((set.pieces().len(), set.warnings().len()), (1, 0));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_skip(mut self, key: &str) -> Self {
        self.skipped.push(key.to_owned());
        self
    }

    /// Says that cells, and the pivots of pieces made of cells, are `[row, column]` where they are
    /// pairs.
    ///
    /// ```
    /// let set = polyturn::Reader::new().with_row_col(true).read(&br#"{"cells": [[0,5]]}"#[..])?;
    /// assert_eq!(set.pieces()[0].to_cells()?.as_slice(), [[5, 0].into()]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_row_col(self, is_row_col: bool) -> Self {
        Self { is_row_col, ..self }
    }

    /// Lets so many threads go through a large document before its first batch.
    pub(crate) fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Says which cells a piece should list beside its outline, to tell whether its forms differ.
    #[must_use]
    pub fn with_cover(self, cover: Cover) -> Self {
        Self { cover: Some(cover), ..self }
    }

    #[inline]
    pub(crate) fn skips(&self, member: &Member) -> bool {
        self.skipped.iter().any(|key| *key == member.name())
    }

    /// The list of sides that makes the object `node` a piece, even if it has no shape.
    #[inline]
    pub(crate) fn sides<'a>(&self, node: Node<'a>) -> Option<Node<'a>> {
        self.settings.turning.as_ref()?.first_sides(node)
    }

    /// What the key of `member` means to this reader.
    #[inline]
    pub(crate) fn meaning(&self, member: &Member) -> Option<Known> {
        match &self.states_key {
            _ if self.skips(member) => None,
            Some(key) if member.is(key) => keys::lookup(keys::STATES_FLAG),
            _ => keys::lookup(&member.name()),
        }
    }
}
