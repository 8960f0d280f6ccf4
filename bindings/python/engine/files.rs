use polyturn::{Job, PieceSet};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Outcome, options, text};
use crate::pieces::Piece;

/// The output, and `[warnings, notes, errors]`.
#[pyfunction]
pub fn run(job: &str, input: &[u8], given: &Bound<'_, PyDict>) -> Outcome<(String, String)> {
    let make = match job {
        "rotate" => Job::rotate,
        "orientations" => Job::orientations,
        "check" => Job::check,
        "rules" => Job::rules,
        _ => Job::show,
    };
    let job = make(options(given)?)?;
    let output = given.py().detach(|| job.run(input))?;
    Ok((output.text, text(&(output.warnings, output.notes, output.errors))))
}

#[pyfunction]
pub fn builtin(name: &str) -> Option<&'static str> {
    PieceSet::builtin_json(name)
}

/// The pieces, and `[warnings, note]`.
#[pyfunction]
pub fn load(input: &[u8], given: &Bound<'_, PyDict>) -> Outcome<(Vec<Piece>, String)> {
    let options = options(given)?;
    let document = given.py().detach(|| options.open(input))?;
    let set = document.set();
    Ok((set.pieces().iter().cloned().map(Piece).collect(), text(&(set.warnings(), set.note()))))
}
