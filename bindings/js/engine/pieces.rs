use indexmap::IndexMap;
use polyturn::{Cell, Fix, Lattice, Options, Piece, Point, Turned};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Failure, Outcome, parse, text};

/// The keys that the engine writes in the line of a piece.
const OUR_KEYS: &str = "version name y_axis grid_step cell_size lattice turning empty origin \
    corners holes parts cells matrix rows at anchors";

/// The options that kept values of a piece from turning, which its line cannot say.
#[derive(Default, Deserialize, Serialize)]
struct Kept {
    skip: Vec<String>,
    directions: Vec<String>,
}

impl Kept {
    fn read(&self, line: &str) -> polyturn::Result<Piece> {
        if self.skip.is_empty() && self.directions.is_empty() {
            return Piece::from_json(line);
        }
        let mut options = serde_json::json!(self);
        options["from"] = "jsonl".into();
        match Options::from_json(&text(&options))?.open(line.as_bytes())?.set().pieces() {
            [piece] => Ok(piece.clone()),
            _ => Piece::from_json(line),
        }
    }
}

/// The piece of a line that the engine wrote.
pub fn read(line: &str) -> polyturn::Result<Piece> {
    read_settled(line, Kept::default(), |_| true)
}

/// A line cannot say which of its keys were skipped when it was first read, so each one in doubt
/// that `is_settled` is skipped again.
fn read_settled(
    line: &str,
    mut kept: Kept,
    is_settled: impl Fn(&str) -> bool,
) -> polyturn::Result<Piece> {
    loop {
        let outcome = kept.read(line);
        let fix = outcome.as_ref().err().and_then(|error| error.fixes().first());
        let flags = fix.into_iter().flat_map(Fix::flags);
        let keys = flags.filter(|flag| flag.0 == "--skip").filter_map(|flag| flag.1);
        let is_new = |key: &str| !kept.skip.iter().any(|own| own == key);
        let new: Vec<_> =
            keys.filter(|key| is_settled(key) && is_new(key)).map(str::to_owned).collect();
        if new.is_empty() {
            return outcome;
        }
        kept.skip.extend(new);
    }
}

/// The piece of `line`, in which the values that `kept` names do not turn.
fn read_kept(line: &str, kept: &str) -> Outcome<Piece> {
    let mut kept: Kept = parse(kept, "the options")?;
    // A skipped key such as `origin` was the user's in the file, but is ours in the line.
    kept.skip.retain(|key| !OUR_KEYS.split(' ').any(|own| own.eq_ignore_ascii_case(key)));
    Ok(read_settled(line, kept, |_| true)?)
}

fn plain(turned: &Turned) -> impl Serialize {
    (turned.piece().to_json(), turned.angle(), turned.is_flipped(), turned.warnings())
}

#[wasm_bindgen]
pub fn turn(piece: &str, kept: &str, options: &str) -> Outcome {
    Ok(text(&plain(&Options::from_json(options)?.turn(&read_kept(piece, kept)?)?)))
}

#[wasm_bindgen]
pub fn orientations(piece: &str, kept: &str, options: &str) -> Outcome {
    let all = Options::from_json(options)?.orientations(&read_kept(piece, kept)?)?;
    Ok(text(&all.iter().map(plain).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn view(piece: &str, kept: &str, what: &str) -> Outcome {
    let piece = read_kept(piece, kept)?;
    Ok(match what {
        "cells" => text(&piece.to_cells()?),
        "matrix" => text(&piece.to_matrix()?.0),
        "polygons" => text(&piece.to_shape()?),
        "triangles" => piece.to_shape().map(|shape| text(&(shape.corners(), shape.triangles())))?,
        "symmetry" => piece.symmetry().map(|own| text(&(own.order(), own.has_mirror())))?,
        "area" => text(&piece.area()),
        "snaps" => text(&piece.snaps()),
        "color" => text(&piece.color()),
        _ => text(&piece.origin()),
    })
}

#[wasm_bindgen]
pub fn is_same(
    piece: &str,
    kept: &str,
    other: &str,
    other_kept: &str,
    up_to: &str,
) -> Outcome<bool> {
    Ok(read_kept(piece, kept)?.is_same(&read_kept(other, other_kept)?, up_to.parse()?)?)
}

#[wasm_bindgen]
pub fn moved(piece: &str, kept: &str, offset: &str) -> Outcome {
    Ok(read_kept(piece, kept)?.moved(parse::<Point>(offset, "the offset")?)?.to_json())
}

#[wasm_bindgen]
pub fn overlaps(piece: &str, kept: &str, other: &str, other_kept: &str) -> Outcome<bool> {
    Ok(read_kept(piece, kept)?.overlaps(&read_kept(other, other_kept)?))
}

#[wasm_bindgen]
pub fn safe_origins(piece: &str, x: f64, y: f64) -> Outcome {
    Ok(text(&read(piece)?.safe_origins([x, y])))
}

/// `piece` with the members of `changes`, where `null` removes. The others keep every digit.
#[wasm_bindgen]
pub fn changed(piece: &str, changes: &str) -> Outcome {
    const SHAPE: [&str; 7] = ["corners", "parts", "cells", "matrix", "rows", "holes", "at"];
    const ORIGIN: [&str; 2] = ["origin", "origin_cell"];
    let mut members: IndexMap<String, Box<RawValue>> = parse(piece, "the piece")?;
    let changes: IndexMap<String, Box<RawValue>> = parse(changes, "the changes")?;
    for (triggers, replaced) in [(&SHAPE[..5], &SHAPE[..]), (&ORIGIN, &ORIGIN)] {
        if triggers.iter().any(|&key| changes.contains_key(key)) {
            members.retain(|key, _| !replaced.contains(&key.as_str()));
        }
    }
    for (key, value) in &changes {
        match value.get() {
            "null" => members.shift_remove(key),
            _ => members.insert(key.clone(), value.clone()),
        };
    }
    let piece = read_settled(&text(&members), Kept::default(), |key| !changes.contains_key(key))?;
    Ok(text(&(piece.name(), piece.to_json())))
}

fn pairs<T>(numbers: &mut [T]) -> Outcome<&mut [[T; 2]]> {
    match numbers.as_chunks_mut() {
        (pairs, []) => Ok(pairs),
        _ => Err(Failure::invalid("a buffer of points needs an even count of numbers")),
    }
}

/// With `turn_f32`, the reference that the tests hold the core's points to.
#[wasm_bindgen]
pub fn turn_f64(numbers: &mut [f64], options: &str) -> Outcome<()> {
    Ok(Options::from_json(options)?.rotation()?.apply_in_place(pairs(numbers)?)?)
}

#[wasm_bindgen]
pub fn turn_f32(numbers: &mut [f32], options: &str) -> Outcome<()> {
    Ok(Options::from_json(options)?.rotation()?.apply_in_place_f32(pairs(numbers)?)?)
}

/// `[centre, corners]`
#[wasm_bindgen]
pub fn cell_shape(lattice: &str, cell: &str) -> Outcome {
    let (lattice, cell): (Lattice, Cell) = (lattice.parse()?, parse(cell, "the cell")?);
    Ok(text(&(lattice.centre(cell), lattice.corners(cell).collect::<Vec<Point>>())))
}
