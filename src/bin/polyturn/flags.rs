//! The flags that several commands share, and what they mean to the library.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use polyturn::{
    Angle, Cover, Directions, Form, Format, Lattice, Lists, Orientations, Point, Reader, Snap,
    Step, Turn, Turning, YAxis,
};

use crate::failure::{Failure, Outcome};

/// A parser for one of `words`, in any letter case.
fn one_of<T>(words: &[&'static str]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = polyturn::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words.iter().copied()).try_map(|typed| typed.parse())
}

/// What `--to` names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Ours(Format),
    Same,
}

impl FromStr for Layout {
    type Err = polyturn::Error;

    fn from_str(text: &str) -> polyturn::Result<Self> {
        if text.eq_ignore_ascii_case("same") {
            Ok(Self::Same)
        } else {
            text.parse().map(Self::Ours)
        }
    }
}

pub fn pair<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let (x, y) = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}

fn point(text: &str) -> Result<Point, &'static str> {
    let finite = pair::<f64>(text).filter(|pair| pair.iter().all(|value| value.is_finite()));
    finite.map(Point::from).ok_or("expected two numbers, as in 1.5,2")
}

fn degrees(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('°').parse::<f64>();
    number
        .ok()
        .filter(|degrees| degrees.is_finite())
        .ok_or("expected a number of degrees, such as 90 or 22.5")
}

type Parsed<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The format that a file's name promises.
pub fn format_of(path: Option<&Path>) -> Option<Format> {
    match path?.extension()?.to_ascii_lowercase().to_str()? {
        "jsonl" | "ndjson" => Some(Format::JsonLines),
        "geojson" => Some(Format::GeoJson),
        "json" => Some(Format::Json),
        _ => None,
    }
}

/// A value, and the number of degrees that it was made from.
#[derive(Clone, Copy, Debug)]
struct Typed<T> {
    degrees: f64,
    value: T,
}

impl<T> Typed<T> {
    fn parse(text: &str, make: fn(f64) -> polyturn::Result<T>) -> Parsed<Self> {
        let degrees = degrees(text)?;
        Ok(Self { degrees, value: make(degrees)? })
    }
}

#[derive(Debug, Args)]
#[group(id = "angle", multiple = false)]
#[command(next_help_heading = "Turn")]
pub struct AngleFlags {
    /// Turn clockwise, as seen
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = |text: &str| Typed::parse(text, Angle::cw))]
    cw: Option<Typed<Angle>>,
    /// Turn counter-clockwise, as seen
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = |text: &str| Typed::parse(text, Angle::ccw))]
    ccw: Option<Typed<Angle>>,
    /// The same as --cw 90
    #[arg(long)]
    right: bool,
    /// The same as --ccw 90
    #[arg(long)]
    left: bool,
}

impl AngleFlags {
    pub fn angle(&self) -> Option<Angle> {
        self.cw
            .or(self.ccw)
            .map(|typed| typed.value)
            .or(self.right.then_some(Angle::RIGHT))
            .or(self.left.then_some(Angle::LEFT))
    }

    pub fn typed_degrees(&self) -> Option<f64> {
        self.cw.or(self.ccw).map(|typed| typed.degrees)
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Orientations")]
pub struct OrientationFlags {
    /// The angle between orientations [default: 90, or 60 on hexagons and triangles]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = |text: &str| Typed::parse(text, Orientations::every))]
    every: Option<Typed<Orientations>>,
    /// Add the mirror images
    #[arg(long)]
    pub flip: bool,
    /// Keep only the first of those that are the same up to translation
    #[arg(long)]
    distinct: bool,
    /// Move each so that it starts at (0,0), and trim its padding
    #[arg(long)]
    normalize: bool,
}

impl OrientationFlags {
    pub fn orientations(&self, turn: Turn) -> Orientations {
        let every = self.every.map(|typed| typed.value).unwrap_or_default().with_turn(turn);
        every.with_flips(self.flip).with_distinct(self.distinct).with_normalize(self.normalize)
    }

    pub fn typed_degrees(&self) -> Option<f64> {
        self.every.map(|typed| typed.degrees)
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Snapping")]
pub struct SnapFlags {
    /// Snap corners to the grid, trace the covered cells, or neither
    #[arg(long, value_name = "HOW", default_value = "corners", ignore_case = true,
        value_parser = one_of::<Snap>(Snap::WORDS))]
    pub snap: Snap,
    /// Cover a cell by its centre, by any of its area, or so as to keep the piece whole
    #[arg(long, value_name = "RULE", default_value = "center", ignore_case = true,
        value_parser = one_of::<Cover>(Cover::WORDS))]
    pub cover: Cover,
    /// Give each piece these forms instead of its own
    #[arg(long = "as", value_name = "FORMS", value_delimiter = ',', ignore_case = true, value_parser = one_of::<Form>(Form::WORDS))]
    pub forms: Vec<Form>,
}

impl SnapFlags {
    pub fn turn(&self, angle: Angle) -> Turn {
        Turn::new(angle)
            .with_snap(self.snap)
            .with_cover(self.cover)
            .with_forms(self.forms.iter().copied())
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct ReadFlags {
    /// The piece file, or tetrominoes, pentominoes or a system's name; - or nothing for standard input
    #[arg(value_hint = ValueHint::FilePath, help_heading = None)]
    pub file: Option<PathBuf>,
    /// Take only this piece; may be repeated
    #[arg(long = "piece", value_name = "NAME", allow_negative_numbers = true)]
    pub pieces: Vec<String>,
    /// Turn every piece about this point
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    origin: Option<Point>,
    /// The grid that corners snap to [default: the cell size]
    #[arg(long, value_name = "STEP", allow_hyphen_values = true)]
    grid: Option<Step>,
    /// The side of a cell [default: 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    cell_size: Option<Step>,
    /// Which way y grows [default: down]
    #[arg(long, value_name = "AXIS", ignore_case = true, value_parser = one_of::<YAxis>(YAxis::WORDS))]
    y_axis: Option<YAxis>,
    /// Hexagons or triangles, and how they are numbered [default: square]
    #[arg(long, value_name = "LATTICE", ignore_case = true, value_parser = one_of::<Lattice>(Lattice::WORDS))]
    lattice: Option<Lattice>,
    /// The one symbol that is empty in a matrix or in rows
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    empty: Option<String>,
    /// The input's format [default: by its name and content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of::<Format>(Format::WORDS))]
    from: Option<Format>,
    /// What a list of pairs is, where the file does not say
    #[arg(long, value_name = "FORM", ignore_case = true, value_parser = one_of::<Form>(&Form::WORDS[..3]))]
    read_as: Option<Form>,
    /// What a bare list of shapes under one name is
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of::<Lists>(Lists::WORDS))]
    lists: Option<Lists>,
    /// The key that holds a piece's shape; dots lead inside, as in body.cells
    #[arg(long, value_name = "PATH")]
    shape_key: Option<String>,
    /// Where the list or map of pieces is, as in game.set; all else is copied
    #[arg(long, value_name = "PATH")]
    pieces_key: Option<String>,
    /// The key of a piece's table of states [default: rotations]
    #[arg(long, value_name = "NAME")]
    states_key: Option<String>,
    /// A key that holds no piece, and is copied; may be repeated
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    skip: Vec<String>,
    /// Cells and their pivots are [row, column]
    #[arg(long)]
    row_col: bool,
    #[command(flatten)]
    turning: TurningFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "What turns with a piece")]
struct TurningFlags {
    /// Turn cell values: arrows, lines, compass, or a,b,c,d clockwise; each flag here may be repeated
    #[arg(long, value_name = "SET", allow_hyphen_values = true, value_parser = directions)]
    directions: Vec<Directions>,
    /// Turn the direction under this key [default set: compass]
    #[arg(long, value_name = "KEY[=SET]", value_parser = facing)]
    facing: Vec<(String, Directions)>,
    /// Move the points under this key
    #[arg(long, value_name = "KEY")]
    carry: Vec<String>,
    /// Shift the list under this key, which has an entry for each side
    #[arg(long, value_name = "KEY")]
    sides: Vec<String>,
}

fn facing(text: &str) -> Parsed<(String, Directions)> {
    let (key, set) = text.split_once('=').unwrap_or((text, "compass"));
    Ok((key.to_owned(), directions(set)?))
}

fn directions(text: &str) -> Result<Directions, String> {
    text.parse().map_err(|error| in_one_line(&error))
}

fn in_one_line(error: &polyturn::Error) -> String {
    [error.message()].into_iter().chain(error.help()).collect::<Vec<_>>().join("; ")
}

impl TurningFlags {
    fn turning(&self) -> polyturn::Result<Turning> {
        let turning =
            self.directions.iter().cloned().try_fold(Turning::new(), Turning::with_directions)?;
        let turning =
            self.facing.iter().fold(turning, |all, (key, set)| all.with_facing(key, set.clone()));
        let turning = self.carry.iter().fold(turning, |all, key| all.with_carry(key));
        Ok(self.sides.iter().fold(turning, |all, key| all.with_sides(key)))
    }
}

impl ReadFlags {
    pub fn reader(&self, cover: Cover) -> Outcome<Reader> {
        fn with<T>(reader: Reader, value: Option<T>, set: fn(Reader, T) -> Reader) -> Reader {
            value.into_iter().fold(reader, set)
        }
        // JSON Lines is often saved as .json, so that name settles nothing.
        let named = format_of(self.file.as_deref()).filter(|&format| format == Format::JsonLines);
        let reader =
            with(Reader::new().with_cover(cover), self.from.or(named), Reader::with_format);
        let reader = with(reader, self.origin, Reader::with_origin);
        let reader = with(reader, self.grid, Reader::with_grid_step);
        let reader = with(reader, self.cell_size, Reader::with_cell_size);
        let reader = with(reader, self.lattice, Reader::with_lattice);
        let reader = with(reader, self.y_axis, Reader::with_y_axis);
        let reader = with(reader, self.empty.as_deref(), Reader::with_empty);
        let reader = with(reader, self.read_as, Reader::with_read_as);
        let reader = with(reader, self.lists, Reader::with_lists);
        let reader = with(reader, self.shape_key.as_deref(), Reader::with_shape_key);
        let reader = with(reader, self.states_key.as_deref(), Reader::with_states_key);
        let reader = with(reader, self.pieces_key.as_deref(), Reader::with_pieces_key);
        let reader = self.skip.iter().fold(reader, |reader, key| reader.with_skip(key));
        let turning =
            self.turning.turning().map_err(|error| Failure::Usage(in_one_line(&error)))?;
        Ok(reader.with_row_col(self.row_col).with_turning(turning))
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct WriteFlags {
    /// The output's format; same is the input's own text [default: by its name, or else as the input's lines]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of::<Layout>(&["json", "jsonl", "geojson", "same"]))]
    pub to: Option<Layout>,
    /// Threads to use on large input [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZero<usize>>,
}

impl WriteFlags {
    pub fn threads(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }
}
