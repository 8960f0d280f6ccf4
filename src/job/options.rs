//! The command's options as data, and what they mean to the rest of the library.

use std::borrow::Cow;
use std::num::NonZero;

use compact_str::CompactString;

use crate::convert::Cover;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::grid::{Form, Matrix};
use crate::math::decimal::sum;
use crate::math::{Angle, Point, Rotation, Spin, Step};
use crate::patch::Document;
use crate::piece::{Orientations, Piece, Snap, Turn, Turned};
use crate::read::options::Grouping;
use crate::read::{Format, Reader};
use crate::rules::Turning;

/// Options by the names of the command's flags, for a caller that gets them as data.
///
/// Case, `-` and `_` do not count in a name, so `cell-size`, `cell_size` and `cellSize` are one. A
/// flag that may be repeated takes one value or a list, and `null` or `false` sets nothing.
///
/// ```
/// use polyturn::{Options, Piece};
///
/// let options = Options::from_json(r#"{"cw": 30, "cover": "keep"}"#)?;
/// let turned = options.turn(&Piece::from_rows("I", ["#####"])?)?;
/// assert_eq!(turned.piece().area(), 5.0);
/// assert!(Options::from_json(r#"{"cover": "all"}"#).is_err());
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each name as it was given, and where it applies.
    pub(super) given: Vec<(CompactString, &'static [Call])>,
    pub(super) angle: Option<Angle>,
    pub(super) every: Option<Orientations>,
    /// The number after `cw`, `ccw` or `every`.
    pub(super) degrees: Option<f64>,
    pub(super) angles: Vec<f64>,
    pub(super) flip: bool,
    pub(super) flip_y: bool,
    pub(super) upright: bool,
    pub(super) normalize: bool,
    pub(super) distinct: bool,
    pub(super) mend: bool,
    pub(super) snap: Option<Snap>,
    pub(super) cover: Option<Cover>,
    pub(super) forms: Vec<Form>,
    pub(super) origin: Option<Point>,
    pub(super) grouping: Option<Grouping>,
    pub(super) grid: Option<Step>,
    pub(super) reader: Reader,
    pub(super) turning: Turning,
    pub(super) pieces: Vec<String>,
    /// Whether another file may have those that this one lacks.
    pub(super) is_one_of_several: bool,
    #[cfg(feature = "tiled")]
    pub(super) names: crate::tiled::Names,
    pub(super) to: Option<Layout>,
    pub(super) strict: bool,
    pub(super) jobs: Option<NonZero<usize>>,
    pub(super) svg: bool,
    pub(super) color: bool,
    pub(super) width: Option<usize>,
}

/// What `to` names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    Ours(Format),
    Same,
}

/// What takes [`Options`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Call {
    /// [`Job::rotate`](crate::Job::rotate).
    Rotate,
    /// [`Job::orientations`](crate::Job::orientations).
    Orientations,
    /// [`Job::check`](crate::Job::check).
    Check,
    /// [`Job::show`](crate::Job::show).
    Show,
    /// [`Job::rules`](crate::Job::rules).
    Rules,
    /// [`Options::open`].
    Open,
    /// [`Options::turn`].
    Turn,
    /// [`Options::orientations`].
    Table,
    /// [`Options::rotation`].
    Points,
    /// [`Options::turn_matrix`].
    Array,
}

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens a file by these options.
    ///
    /// # Errors
    ///
    /// Here and below, if an option does not apply, and else as the call that it stands for.
    pub fn open(&self, input: &[u8]) -> Result<Document> {
        self.check("reading", Call::Open)?;
        self.file_reader().open(input)
    }

    /// [`Reader::open_path`] by these options.
    ///
    /// # Errors
    ///
    /// See [`open`](Self::open).
    #[cfg(feature = "files")]
    pub fn open_path(&self, path: impl AsRef<std::path::Path>) -> Result<Document> {
        self.check("reading", Call::Open)?;
        self.file_reader().open_path(path)
    }

    /// [`Piece::turn`] by these options.
    ///
    /// # Errors
    ///
    /// See [`open`](Self::open).
    pub fn turn(&self, piece: &Piece) -> Result<Turned> {
        let turn = self.to_turn()?;
        self.placed(piece)?.turn(turn)
    }

    /// The turn that these options name, for [`Document::change`].
    ///
    /// # Errors
    ///
    /// See [`open`](Self::open).
    pub fn to_turn(&self) -> Result<Turn> {
        self.check("the turn of a piece", Call::Turn)?;
        self.required_turn()
    }

    /// [`Piece::orientations`] by these options.
    ///
    /// # Errors
    ///
    /// See [`open`](Self::open).
    pub fn orientations(&self, piece: &Piece) -> Result<Vec<Turned>> {
        self.check("a table of orientations", Call::Table)?;
        self.placed(piece)?.orientations(self.table(self.snapping())).collect()
    }

    /// A turn of plain points, which snaps only if there is a `grid`.
    ///
    /// # Errors
    ///
    /// See [`open`](Self::open).
    pub fn rotation(&self) -> Result<Rotation> {
        self.check("the turn of points", Call::Points)?;
        let Turn { angle, flip, .. } = self.required_turn()?;
        Ok(Rotation::new(angle)
            .with_flip(flip)
            .with_y_axis(self.reader.settings.y_axis.unwrap_or_default())
            .with_origin(self.origin.unwrap_or_default())
            .with_grid_step(self.grid))
    }

    /// [`Matrix::flipped`] and [`Matrix::turned`] by these options.
    ///
    /// # Errors
    ///
    /// See [`open`](Self::open), and if the angle is no right angle.
    pub fn turn_matrix<T: Clone>(&self, matrix: Matrix<T>) -> Result<Matrix<T>> {
        self.check("the turn of an array", Call::Array)?;
        let Turn { angle, flip, .. } = self.required_turn()?;
        if !angle.is_right() {
            let error = Error::invalid("an array turns only by right angles");
            return Err(error.with_help("make a piece of it to turn it by any angle"));
        }
        let matrix = if flip { matrix.flipped() } else { matrix };
        let spin = [Spin::Cw, Spin::Half, Spin::Ccw].into_iter().find(|&spin| angle == spin.into());
        Ok(spin.map(|spin| matrix.turned(spin)).unwrap_or(matrix))
    }

    pub(super) fn check(&self, what: &str, call: Call) -> Result<()> {
        match self.given.iter().find(|given| !given.1.contains(&call)) {
            Some((name, _)) => {
                Err(Error::invalid(format!("{what} takes no option {}", quoted(name))))
            }
            None if self.reader.rules.is_some()
                && (self.reader.shape_key.is_some() || self.reader.pieces_key.is_some()) =>
            {
                Err(Error::invalid(
                    "rules say where the shapes are, so leave shape-key and pieces-key out",
                ))
            }
            None => Ok(()),
        }
    }

    fn placed<'a>(&self, piece: &'a Piece) -> Result<Cow<'a, Piece>> {
        let mut piece = Cow::Borrowed(piece);
        if let Some(origin) = self.origin {
            piece = Cow::Owned(piece.into_owned().with_origin(origin)?);
        }
        if let Some(step) = self.grid {
            piece = Cow::Owned(piece.into_owned().with_grid_step(step));
        }
        Ok(piece)
    }

    pub(super) fn set_grouping(&mut self, grouping: Grouping) -> Result<()> {
        match self.grouping.replace(grouping) {
            Some(other) if other != grouping => {
                Err(Error::invalid("give only one of together and apart"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn file_reader(&self) -> Reader {
        let mut reader = self.reader.clone().with_turning(self.turning.clone());
        reader.grouping = self.grouping.unwrap_or_default();
        let reader = self.cover.into_iter().fold(reader, Reader::with_cover);
        let reader = self.origin.into_iter().fold(reader, Reader::with_origin);
        self.grid.into_iter().fold(reader, Reader::with_grid_step).with_threads(self.threads())
    }

    pub(super) fn threads(&self) -> usize {
        self.jobs.map_or(1, usize::from)
    }

    /// How to snap, with no motion.
    pub(super) fn snapping(&self) -> Turn {
        Turn { snap: self.snap, cover: self.cover, ..Turn::default() }
            .with_forms(self.forms.iter().copied())
    }

    pub(super) fn required_turn(&self) -> Result<Turn> {
        if self.angle.is_none() && !self.flip && !self.flip_y {
            return Err(
                Error::invalid("no turn is given").with_help("give cw, ccw, right, left or flip")
            );
        }
        // A mirror from top to bottom is one from left to right, and half a turn.
        let angle = self.angle.unwrap_or_default();
        let angle = if self.flip_y { Angle::cw(sum([angle.cw_degrees(), 180.0]))? } else { angle };
        Ok(Turn { angle, ..self.snapping() }
            .with_flip(self.flip != self.flip_y)
            .with_normalize(self.normalize))
    }

    pub(super) fn table(&self, snapping: Turn) -> Orientations {
        let every = self.every.unwrap_or_default().with_turn(snapping).with_mend(self.mend);
        every.with_flips(self.flip).with_distinct(self.distinct).with_normalize(self.normalize)
    }

    /// A note if the angle is a usual one in radians, to two decimals or more: 1.57, 1.5708 or -3.14.
    pub(super) fn radians_note(&self) -> Option<String> {
        const USUAL: [f64; 9] = [30.0, 45.0, 60.0, 90.0, 120.0, 135.0, 180.0, 270.0, 360.0];
        let typed = self.degrees?;
        let meant = USUAL.iter().find(|usual| (usual.to_radians() - typed.abs()).abs() < 0.005)?;
        let meant = meant.copysign(typed);
        Some(format!(
            "angles are in degrees, and {typed} looks like radians; did you mean {meant}?"
        ))
    }
}
