use indexmap::IndexMap;
use polyturn::{Cell, Lattice, Matrix, Options, Piece, Point, Turned};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Failure, Outcome, parse, text};

fn plain(turned: &Turned) -> impl serde::Serialize {
    (turned.piece().to_json(), turned.angle(), turned.is_flipped(), turned.warnings())
}

#[wasm_bindgen]
pub fn turn(piece: &str, options: &str) -> Outcome {
    Ok(text(&plain(&Options::from_json(options)?.turn(&Piece::from_json(piece)?)?)))
}

#[wasm_bindgen]
pub fn orientations(piece: &str, options: &str) -> Outcome {
    let all = Options::from_json(options)?.orientations(&Piece::from_json(piece)?)?;
    Ok(text(&all.iter().map(plain).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn view(piece: &str, what: &str) -> Outcome {
    let piece = Piece::from_json(piece)?;
    Ok(match what {
        "cells" => text(&piece.to_cells()?),
        "matrix" => text(&piece.to_matrix()?.0),
        "polygons" => text(&piece.to_shape()?),
        "triangles" => piece.to_shape().map(|shape| text(&(shape.corners(), shape.triangles())))?,
        "symmetry" => piece.symmetry().map(|own| text(&(own.order(), own.has_mirror())))?,
        "area" => text(&piece.area()),
        "color" => text(&piece.color()),
        _ => text(&piece.origin()),
    })
}

#[wasm_bindgen]
pub fn is_same(piece: &str, other: &str, up_to: &str) -> Outcome<bool> {
    Ok(Piece::from_json(piece)?.is_same(&Piece::from_json(other)?, up_to.parse()?)?)
}

#[wasm_bindgen]
pub fn safe_origins(piece: &str, x: f64, y: f64) -> Outcome {
    Ok(text(&Piece::from_json(piece)?.safe_origins([x, y])))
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
    for (key, value) in changes {
        match value.get() {
            "null" => members.shift_remove(&key),
            _ => members.insert(key, value),
        };
    }
    let piece = Piece::from_json(&text(&members))?;
    Ok(text(&(piece.name(), piece.to_json())))
}

/// Where the options take the entries of `[[0, 1], [2, 3]]`.
#[wasm_bindgen]
pub fn turn_corners(options: &str) -> Outcome<Vec<u8>> {
    Ok(Options::from_json(options)?.turn_matrix(Matrix::from([[0, 1], [2, 3]]))?.into_vec())
}

fn pairs<T>(numbers: &mut [T]) -> Outcome<&mut [[T; 2]]> {
    match numbers.as_chunks_mut() {
        (pairs, []) => Ok(pairs),
        _ => Err(Failure::invalid("a buffer of points needs an even count of numbers")),
    }
}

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
