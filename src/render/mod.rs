//! Pictures of pieces, for the terminal and as SVG.

mod canvas;
mod cells;
mod color;
mod legend;
mod marks;
mod panel;
mod raster;
mod sheet;
mod stamps;
mod strip;
mod svg;
mod text;

pub use sheet::Sheet;
