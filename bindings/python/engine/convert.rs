//! Options on their way in, and values and errors on their way out.

use polyturn::{Options, Value};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use serde::Serialize;

/// The library's error, which `?` makes into `polyturn.Error`.
pub struct Failure(PyErr);

pub type Outcome<T> = Result<T, Failure>;

impl From<polyturn::Error> for Failure {
    fn from(error: polyturn::Error) -> Self {
        Self(Python::attach(|py| {
            let make = || py.import("polyturn._values")?.call_method1("error", (text(&error),));
            make().map_or_else(|failed| failed, PyErr::from_value)
        }))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

pub fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

pub fn options(given: &Bound<'_, PyDict>) -> Outcome<Options> {
    given.iter().try_fold(Options::new(), |all, (name, value)| {
        let name = name.extract::<String>()?;
        let value = match name.as_str() {
            "rules" => value.py().import("polyturn._values")?.call_method1("rules", (value,))?,
            _ => value,
        };
        Ok(all.with(&name, plain(&value)?)?)
    })
}

/// Scalars are converted here, because `json.dumps` takes longer than a turn does.
fn plain(value: &Bound<'_, PyAny>) -> Outcome<Value> {
    if let Ok(switch) = value.cast::<PyBool>() {
        return Ok(switch.is_true().into());
    } else if value.is_instance_of::<pyo3::types::PyInt>()
        && let Ok(whole) = value.extract::<i64>()
    {
        return Ok(whole.into());
    } else if let Ok(number) = value.cast::<pyo3::types::PyFloat>()
        && number.value().is_finite()
    {
        return Ok(number.value().into());
    } else if let Ok(word) = value.cast::<pyo3::types::PyString>() {
        return Ok(word.to_str()?.into());
    }
    let json = value.py().import("polyturn._values")?.call_method1("dumps", (value,))?;
    Ok(Value::from_json(&json.extract::<String>()?)?)
}
