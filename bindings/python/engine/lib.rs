//! The engine for Python. The package around it has the names and the types that users see.

mod board;
mod convert;
mod files;
mod kicks;
mod pieces;
mod points;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::files::{builtin, load, load_path, run, run_path};
    #[pymodule_export]
    use crate::kicks::System;
    #[pymodule_export]
    use crate::pieces::Piece;
    #[pymodule_export]
    use crate::points::{turn_corners, turn_f32, turn_f64, turn_list};
}
