//! The flags that several commands share. Serialized, they are the library's `Options`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueHint};
use polyturn::{Cover, Form, Format, Lattice, Lists, Pivots, Point, Snap, Step, YAxis};
use serde::Serialize;

fn one_of(words: &[&'static str]) -> PossibleValuesParser {
    PossibleValuesParser::new(words.iter().copied())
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

/// The format that a file's name promises.
pub fn format_of(path: Option<&Path>) -> Option<&'static str> {
    match path?.extension()?.to_ascii_lowercase().to_str()? {
        "jsonl" | "ndjson" => Some("jsonl"),
        "geojson" => Some("geojson"),
        "json" => Some("json"),
        _ => None,
    }
}

#[derive(Debug, Args, Serialize)]
#[group(id = "angle", multiple = false)]
#[command(next_help_heading = "Turn")]
pub struct AngleFlags {
    /// Turn clockwise, as seen
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    cw: Option<f64>,
    /// Turn counter-clockwise, as seen
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    ccw: Option<f64>,
    /// The same as --cw 90
    #[arg(long)]
    right: bool,
    /// The same as --ccw 90
    #[arg(long)]
    left: bool,
}

#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Orientations")]
pub struct OrientationFlags {
    /// The angle between orientations [default: 90, or 60 on hexagons and triangles]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    every: Option<f64>,
    /// Add the mirror images
    #[arg(long)]
    flip: bool,
    /// Keep only the first of those that are the same up to translation
    #[arg(long)]
    distinct: bool,
    /// Move each so that it starts at (0,0), and trim its padding
    #[arg(long)]
    normalize: bool,
}

#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Snapping")]
pub struct SnapFlags {
    /// Snap corners to the nearest grid point even if that breaks a piece, trace the covered cells, or neither
    #[arg(long, value_name = "HOW", ignore_case = true,
        value_parser = one_of(Snap::WORDS))]
    snap: Option<String>,
    /// Cover a cell by its centre, by any of its area, or so as to keep the piece whole [default: keep for cells, center for outlines]
    #[arg(long, value_name = "RULE", ignore_case = true,
        value_parser = one_of(Cover::WORDS))]
    cover: Option<String>,
    /// Give each piece these forms instead of its own
    #[arg(long = "as", value_name = "FORMS", value_delimiter = ',', ignore_case = true, value_parser = one_of(Form::WORDS))]
    #[serde(rename = "as")]
    forms: Vec<String>,
}

#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Input")]
pub struct ReadFlags {
    /// The piece file, or tetrominoes, pentominoes or a system's name; - or nothing for standard input
    #[arg(value_hint = ValueHint::FilePath, help_heading = None)]
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// Say what the file means: JSON, or a file of it; `polyturn rules FILE` prints a start
    #[arg(long, value_name = "JSON_OR_FILE", value_hint = ValueHint::FilePath)]
    #[serde(skip)]
    pub rules: Option<String>,
    /// Take only this piece; may be repeated
    #[arg(long = "piece", value_name = "NAME", allow_negative_numbers = true)]
    #[serde(rename = "piece")]
    pieces: Vec<String>,
    /// Turn every piece about this point
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    origin: Option<Point>,
    /// The grid that corners snap to [default: the cell size, or 1 for outlines of whole numbers]
    #[arg(long, value_name = "STEP", allow_hyphen_values = true)]
    grid: Option<Step>,
    /// The side of a cell [default: 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    cell_size: Option<Step>,
    /// Which way y grows [default: down]
    #[arg(long, value_name = "AXIS", ignore_case = true, value_parser = one_of(YAxis::WORDS))]
    y_axis: Option<String>,
    /// Hexagons or triangles, and how they are numbered [default: square]
    #[arg(long, value_name = "LATTICE", ignore_case = true, value_parser = one_of(Lattice::WORDS))]
    lattice: Option<String>,
    /// The one symbol that is empty in a matrix or in rows
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    empty: Option<String>,
    /// The input's format [default: by its name and content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::WORDS))]
    pub from: Option<String>,
    /// What a list of pairs is, where the file does not say
    #[arg(long, value_name = "FORM", ignore_case = true, value_parser = one_of(&Form::WORDS[..3]))]
    read_as: Option<String>,
    /// What a bare list of shapes under one name is
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(Lists::WORDS))]
    lists: Option<String>,
    /// What a pivot beside cells or a matrix counts [default: cells]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(Pivots::WORDS))]
    pivots: Option<String>,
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
    #[serde(flatten)]
    turning: TurningFlags,
}

#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "What turns with a piece")]
struct TurningFlags {
    /// Turn cell values: arrows, lines, compass, or a,b,c,d clockwise; each flag here may be repeated
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    directions: Vec<String>,
    /// Turn the direction under this key [default set: compass]
    #[arg(long, value_name = "KEY[=SET]")]
    facing: Vec<String>,
    /// Move the points under this key
    #[arg(long, value_name = "KEY")]
    carry: Vec<String>,
    /// Shift the list under this key, which has an entry for each side
    #[arg(long, value_name = "KEY")]
    sides: Vec<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct WriteFlags {
    /// The output's format; same is the input's own text [default: by its name, or else as the input's lines]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(&["json", "jsonl", "geojson", "same"]))]
    pub to: Option<String>,
    /// Threads to use on large input [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZero<usize>>,
}
