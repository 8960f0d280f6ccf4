//! The functions on arrays are called only with NumPy's own, so they never need it to be missing.

use numpy::PyReadwriteArray1;
use polyturn::Matrix;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Outcome, options};

/// A function that turns an array in place, or raises before it has changed any number.
macro_rules! turn_buffer {
    ($name:ident, $number:ty, $apply:ident) => {
        #[pyfunction]
        pub fn $name(
            mut numbers: PyReadwriteArray1<'_, $number>,
            given: &Bound<'_, PyDict>,
        ) -> Outcome<()> {
            let rotation = options(given)?.rotation()?;
            let numbers = numbers.as_slice_mut().map_err(PyErr::from)?;
            Ok(given.py().detach(|| {
                // As bits, NaN is the largest. If the largest turns, all do.
                let largest = numbers.iter().map(|number| number.abs().to_bits()).max();
                let points = numbers.as_chunks_mut::<2>().0;
                if rotation.apply([<$number>::from_bits(largest.unwrap_or(0)); 2]).is_err() {
                    points.iter().try_for_each(|&point| rotation.apply(point).map(drop))?;
                }
                rotation.$apply(points)
            })?)
        }
    };
}

turn_buffer!(turn_f64, f64, apply_in_place);
turn_buffer!(turn_f32, f32, apply_in_place_f32);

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
