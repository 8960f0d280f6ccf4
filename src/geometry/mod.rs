//! Outlines: always valid, checked exactly, and mended when snapping breaks them.

mod flaw;
mod overlay;
mod predicates;
mod repair;
mod rings;
mod shape;
mod small;
mod sweep;
pub(crate) mod union_find;

pub(crate) use flaw::too_many_corners;
pub(crate) use overlay::fill_rectangles;
pub(crate) use predicates::side;
pub(crate) use repair::{Damage, Topology};
pub(crate) use rings::Rings;
pub(crate) use shape::unusable;
pub use shape::{Polygon, Shape};
