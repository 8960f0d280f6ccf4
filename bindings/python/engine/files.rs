use std::path::PathBuf;

use polyturn::{Document, Job, PieceSet};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Outcome, options, text};
use crate::pieces::Piece;

fn make(job: &str, given: &Bound<'_, PyDict>) -> Outcome<Job> {
    let make = match job {
        "rotate" => Job::rotate,
        "orientations" => Job::orientations,
        "check" => Job::check,
        "rules" => Job::rules,
        _ => Job::show,
    };
    Ok(make(options(given)?)?)
}

/// `[warnings, notes]`
#[pyfunction]
pub fn run_path(
    job: &str,
    input: PathBuf,
    output: PathBuf,
    given: &Bound<'_, PyDict>,
) -> Outcome<String> {
    let job = make(job, given)?;
    let output = given.py().detach(|| job.run_path(input, output))?;
    Ok(text(&(output.warnings, output.notes)))
}

/// The output, and `[warnings, notes, errors]`. `path` is where the input was read, if anywhere.
#[pyfunction]
pub fn run(
    job: &str,
    input: &[u8],
    path: Option<PathBuf>,
    given: &Bound<'_, PyDict>,
) -> Outcome<(String, String)> {
    let job = make(job, given)?.with_names(path.as_deref(), None)?;
    let output = given.py().detach(|| job.run(input))?;
    Ok((output.text, text(&(output.warnings, output.notes, output.errors))))
}

#[pyfunction]
pub fn builtin(name: &str) -> Option<&'static str> {
    PieceSet::builtin_json(name)
}

#[pyfunction]
pub fn load(input: &[u8], given: &Bound<'_, PyDict>) -> Outcome<(Vec<Piece>, String)> {
    let options = options(given)?;
    Ok(pieces(&given.py().detach(|| options.open(input))?))
}

#[pyfunction]
pub fn load_path(path: PathBuf, given: &Bound<'_, PyDict>) -> Outcome<(Vec<Piece>, String)> {
    let options = options(given)?;
    Ok(pieces(&given.py().detach(|| options.open_path(path))?))
}

/// The pieces, and `[warnings, note]`.
fn pieces(document: &Document) -> (Vec<Piece>, String) {
    let set = document.set();
    (set.pieces().iter().cloned().map(Piece).collect(), text(&(set.warnings(), set.note())))
}
