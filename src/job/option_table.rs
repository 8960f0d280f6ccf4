//! Every option, declared once.
//!
//! The command's flags are built from this table. So are the packages' types and the manual's
//! table of flags, by `REGENERATE=1 cargo test --test suite generated`.

use std::mem::take;

use super::option_values::{facing, forms, layout, point, rules, step, switch, text, typed, word};
use super::options::{Call, Options};
use crate::convert::Cover;
use crate::error::Result;
use crate::grid::{Form, Lattice, Value};
use crate::math::{Angle, YAxis};
use crate::piece::Snap;
use crate::read::options::Grouping;
use crate::read::{Format, Lists, Pivots};

/// One of the [`Options`], described for a command line, a form or a generator of types.
#[derive(Debug)]
pub struct Flag {
    /// As the command spells it, without the dashes in front.
    pub name: &'static str,
    /// What the help calls its value. A switch has none.
    pub value_name: Option<&'static str>,
    /// What its value is.
    pub takes: Takes,
    /// One line of help.
    pub help: &'static str,
    /// Where the help lists it. With none, the command sets it by other means.
    pub heading: Option<&'static str>,
    /// The calls that take it.
    pub calls: &'static [Call],
    pub(super) set: fn(&mut Options, &Value) -> Result<()>,
}

impl Flag {
    /// What its value is in `call`: a report has fewer formats than pieces have.
    pub fn takes_in(&self, call: Call) -> Takes {
        match (call, self.name) {
            (Call::Check, "to") => Takes::Word(&["json", "jsonl"]),
            _ => self.takes,
        }
    }
}

/// The kind of value that a [`Flag`] has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Takes {
    /// True or false.
    Switch,
    /// An angle.
    Degrees,
    /// A length above zero.
    Step,
    /// A whole number.
    Count,
    /// `[x, y]`.
    Point,
    /// A name or a path.
    Text,
    /// Text that may look like anything else, such as `-x` or `false`.
    Symbol,
    /// One of these words.
    Word(&'static [&'static str]),
    /// Some of these words, as a list or with commas between them.
    Words(&'static [&'static str]),
    /// One value or a list, which adds to those given before.
    Several(&'static Takes),
    /// [`Rules`](crate::Rules), as an object or as its text.
    Rules,
}

macro_rules! table {
    (|$all:ident, $value:ident| $(under $heading:expr => {$(
        #[doc = $help:literal]
        $name:literal $($value_name:literal)?, $takes:expr, $calls:expr => $set:expr;
    )*})*) => {
        &[$($(Flag {
            name: $name,
            value_name: table!($($value_name)?),
            takes: { use Takes::*; $takes },
            help: $help.trim_ascii(),
            heading: $heading,
            calls: $calls,
            set: |$all, $value| {
                $set;
                Ok(())
            },
        },)*)*]
    };
    () => { None };
    ($value_name:literal) => { Some($value_name) };
}

use Call::{Array, Check, Open, Orientations as Tables, Points, Rotate, Rules, Show, Table, Turn};

const ANGLE: &[Call] = &[Rotate, Show, Turn, Points, Array];
const FLIP: &[Call] = &[Rotate, Tables, Show, Turn, Table, Points, Array];
const MOVE: &[Call] = &[Rotate, Tables, Show, Turn, Table];
const TABLE: &[Call] = &[Tables, Show, Table];
const SNAP: &[Call] = &[Rotate, Tables, Check, Show, Turn, Table];
const COVER: &[Call] = &[Rotate, Tables, Check, Show, Open, Turn, Table];
const PLACE: &[Call] = &[Rotate, Tables, Check, Show, Rules, Open, Turn, Table, Points];
const AXIS: &[Call] = &[Rotate, Tables, Check, Show, Rules, Open, Points];
pub(super) const READ: &[Call] = &[Rotate, Tables, Check, Show, Rules, Open];
const JOBS: &[Call] = &[Rotate, Tables, Check, Show, Rules];
const DATA: &[Call] = &[Rotate, Tables, Check];

/// A row is the help, the name, the value's name and kind, the calls that take it, and its effect.
pub(super) const FLAGS: &[Flag] = table! { |all, value|
    under Some("Turn") => {
        /// Turn clockwise, as seen
        "cw" "DEG", Degrees, ANGLE => all.set_degrees(Angle::cw, value)?;
        /// Turn counter-clockwise, as seen
        "ccw" "DEG", Degrees, ANGLE => all.set_degrees(Angle::ccw, value)?;
        /// Turn 90 degrees clockwise
        "right", Switch, ANGLE => switch(value).and_then(|_| all.set_angle(Angle::RIGHT))?;
        /// Turn 90 degrees counter-clockwise
        "left", Switch, ANGLE => switch(value).and_then(|_| all.set_angle(Angle::LEFT))?;
        /// Mirror left to right first; in a table, add the mirror images
        "flip", Switch, FLIP => all.flip = switch(value)?;
        /// Mirror top to bottom first
        "flip-y", Switch, ANGLE => all.flip_y = switch(value)?;
        /// In a Tiled map, move tiles, tile objects and text, but do not turn their art
        "upright", Switch, &[Rotate, Tables] => all.upright = switch(value)?;
        /// Move each result so that it starts at (0,0), and trim its padding
        "normalize", Switch, MOVE => all.normalize = switch(value)?;
    }
    under Some("Orientations") => {
        /// The angle between orientations [default: 90, or 60 on hexagons and triangles]
        "every" "DEG", Degrees, TABLE => all.set_every(value)?;
        /// Make only these turns, clockwise, with commas between them
        "angles" "DEG", Several(&Degrees), TABLE => all.add_angle(value)?;
        /// Keep only the first of those that are the same up to translation
        "distinct", Switch, TABLE => all.distinct = switch(value)?;
        /// In the input's own text, replace a stored table whose states are not all turns of the first
        "mend", Switch, &[Tables] => all.mend = switch(value)?;
    }
    under Some("Snapping") => {
        /// Snap corners to the nearest grid point even if that breaks a piece, trace the covered cells, or neither
        "snap" "HOW", Word(Snap::WORDS), SNAP => all.snap = Some(word(value)?);
        /// Cover a cell by its centre, by any of its area, or so as to keep the piece whole [default: keep for cells, center for outlines]
        "cover" "RULE", Word(Cover::WORDS), COVER => all.cover = Some(word(value)?);
        /// Give each piece these forms instead of its own
        "as" "FORMS", Words(Form::WORDS), SNAP => all.forms = forms(value)?;
    }
    under Some("The pieces, their origin and their grid") => {
        /// Take only this piece
        "piece" "NAME", Several(&Text), JOBS => all.pieces.push(text(value)?);
        /// Turn about this point
        "origin" "X,Y", Point, PLACE => all.origin = Some(point(value)?.into());
        /// Turn all the pieces about their common centre, as one body or one plan
        "together", Switch, READ => switch(value).and_then(|_| all.set_grouping(Grouping::Together))?;
        /// Turn each piece about its own centre, even if they seem to belong together
        "apart", Switch, READ => switch(value).and_then(|_| all.set_grouping(Grouping::Apart))?;
        /// The grid that corners snap to [default: the cell size, or 1 for outlines of whole numbers]
        "grid" "STEP", Step, PLACE => all.grid = Some(step(value)?);
        /// The side of a cell [default: 1]
        "cell-size" "N", Step, READ => all.reader.settings.cell_size = Some(step(value)?);
        /// Which way y grows [default: down]
        "y-axis" "AXIS", Word(YAxis::WORDS), AXIS
            => all.reader.settings.y_axis = Some(word(value)?);
        /// Hexagons or triangles, and how they are numbered [default: square]
        "lattice" "LATTICE", Word(Lattice::WORDS), READ
            => all.reader.settings.lattice = Some(word(value)?);
    }
    under Some("Reading your own file") => {
        /// Say what the file means; `polyturn rules FILE` prints a start
        "rules" "JSON_OR_FILE", Rules, READ => all.reader.rules = Some(rules(value)?);
        /// The one symbol that is empty in a matrix or in rows
        "empty" "SYMBOL", Symbol, READ
            => all.reader = take(&mut all.reader).with_empty(&text(value)?);
        /// The input's format [default: by its name and content]
        "from" "FORMAT", Word(Format::WORDS), READ => all.reader.format = Some(word(value)?);
        /// What a list of pairs is, where the file does not say
        "read-as" "FORM", Word(&["corners", "cells", "matrix"]), READ
            => all.reader.read_as = Some(word(value)?);
        /// What a bare list of shapes under one name is
        "lists" "KIND", Word(Lists::WORDS), READ => all.reader.lists = Some(word(value)?);
        /// What a pivot beside cells or a matrix counts [default: cells]
        "pivots" "KIND", Word(Pivots::WORDS), READ => all.reader.pivots = Some(word(value)?);
        /// The key that holds a piece's shape; dots lead inside, as in body.cells
        "shape-key" "PATH", Text, READ => all.reader.shape_key = Some(text(value)?);
        /// Where the list or map of pieces is, as in game.set; all else is copied
        "pieces-key" "PATH", Text, READ => all.reader.pieces_key = Some(text(value)?);
        /// The key of a piece's table of states [default: rotations]
        "states-key" "NAME", Text, READ => all.reader.states_key = Some(text(value)?);
        /// A key that holds no piece, or a layer of a Tiled map, which is copied
        "skip" "KEY", Several(&Symbol), READ => all.reader.skipped.push(text(value)?);
        /// Cells and their pivots are [row, column]
        "row-col", Switch, READ => all.reader.is_row_col = switch(value)?;
    }
    under Some("What turns with a piece") => {
        /// Turn cell values: arrows, lines, compass, a,b,c,d clockwise, or none
        "directions" "SET", Several(&Symbol), READ => match text(value)? {
            set if set.eq_ignore_ascii_case("none") => all.reader.has_no_directions = true,
            set => all.turning = take(&mut all.turning).with_directions(set.parse()?)?,
        };
        /// Turn the direction under this key, or in this property of a Tiled map [default set: compass]
        "facing" "KEY[=SET]", Several(&Text), READ
            => all.turning = facing(take(&mut all.turning), &text(value)?)?;
        /// Move the points under this key
        "carry" "KEY", Several(&Text), READ
            => all.turning = take(&mut all.turning).with_carry(&text(value)?);
        /// Shift the list under this key, which has an entry for each side
        "sides" "KEY", Several(&Text), READ
            => all.turning = take(&mut all.turning).with_sides(&text(value)?);
    }
    under Some("Output") => {
        /// The output's format; for pieces, same is the input's own text [default: by its name, or else as the input's lines]
        "to" "FORMAT", Word(&["json", "jsonl", "geojson", "same"]), DATA
            => all.to = Some(layout(&text(value)?)?);
        /// Threads to use on large input; the output is the same [default: the command uses every core]
        "jobs" "N", Count, DATA => all.jobs = Some(typed(value, "a number of threads")?);
        /// Write SVG, as an output name that ends in .svg does
        "svg", Switch, &[Show] => all.svg = switch(value)?;
        /// Wrap to this many columns [default: the terminal's, or 80]
        "width" "COLUMNS", Count, &[Show] => all.width = Some(typed(value, "a number of columns")?);
    }
    under None => {
        /// Fail on any warning
        "strict", Switch, JOBS => all.strict = switch(value)?;
        /// Colour text with a terminal's escape codes
        "color", Switch, &[Show] => all.color = switch(value)?;
    }
};
