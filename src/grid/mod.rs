//! Cells, their values, and matrices.

pub(crate) mod array;
mod cell;
mod cell_map;
mod cells;
mod dense;
mod directions;
mod distinct;
mod form;
mod frame;
mod indices;
mod matrix;
mod palette;
mod picture;
mod run;
mod spelling;
mod store;
mod tiles;
mod transpose;
mod value;

pub use cell::Cell;
pub(crate) use cell_map::CellMap;
pub use cells::Cells;
pub(crate) use cells::{CellList, too_many_cells};
pub use directions::Directions;
pub(crate) use directions::turned_index;
pub use form::Form;
pub(crate) use form::Forms;
pub(crate) use frame::Frame;
pub use matrix::Matrix;
pub(crate) use picture::{Picture, row_width};
pub(crate) use run::Run;
pub(crate) use spelling::{Spelling, is_empty_symbol};
pub(crate) use store::CellStore;
pub(crate) use tiles::Tiles;
pub use value::Value;
