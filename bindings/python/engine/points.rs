//! The functions on arrays are called only with NumPy's own, so they never need it to be missing.

use numpy::PyReadwriteArray1;
use polyturn::Matrix;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Outcome, options};

#[pyfunction]
pub fn turn_f64(mut numbers: PyReadwriteArray1<'_, f64>, given: &Bound<'_, PyDict>) -> Outcome<()> {
    let (rotation, numbers) =
        (options(given)?.rotation()?, numbers.as_slice_mut().map_err(PyErr::from)?);
    Ok(given.py().detach(|| rotation.apply_in_place(numbers.as_chunks_mut::<2>().0))?)
}

#[pyfunction]
pub fn turn_f32(mut numbers: PyReadwriteArray1<'_, f32>, given: &Bound<'_, PyDict>) -> Outcome<()> {
    let (rotation, numbers) =
        (options(given)?.rotation()?, numbers.as_slice_mut().map_err(PyErr::from)?);
    Ok(given.py().detach(|| rotation.apply_in_place_f32(numbers.as_chunks_mut::<2>().0))?)
}

#[pyfunction]
pub fn turn_list(mut points: Vec<[f64; 2]>, given: &Bound<'_, PyDict>) -> Outcome<Vec<(f64, f64)>> {
    let rotation = options(given)?.rotation()?;
    given.py().detach(|| rotation.apply_in_place(&mut points))?;
    Ok(points.into_iter().map(Into::into).collect())
}

/// Where the options take the entries of `[[0, 1], [2, 3]]`.
#[pyfunction]
pub fn turn_corners(given: &Bound<'_, PyDict>) -> Outcome<Vec<u8>> {
    Ok(options(given)?.turn_matrix(Matrix::from([[0, 1], [2, 3]]))?.into_vec())
}
