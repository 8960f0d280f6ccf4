//! Pictures of pieces, for the terminal and as SVG.

mod borders;
mod canvas;
mod carried;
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
mod view;

pub use sheet::Sheet;
