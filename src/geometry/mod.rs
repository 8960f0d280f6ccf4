//! Outlines: always valid, checked exactly, and mended when snapping breaks them.

/// Gives a type that has `Ord` the three traits that follow from it.
macro_rules! order_by_cmp {
    ($type:ty) => {
        impl PartialOrd for $type {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $type {}
    };
}

mod drawing;
mod flaw;
mod mend;
mod overlap;
mod overlay;
mod predicates;
mod repair;
mod repair_grid;
mod rings;
mod shape;
mod small;
mod sweep;
mod triangles;
pub(crate) mod union_find;

pub(crate) use flaw::too_many_corners;
pub(crate) use overlap::{Edges, ring_edges, share_area};
pub(crate) use predicates::side;
pub(crate) use repair::{Care, Damage, Topology};
pub(crate) use rings::Rings;
pub(crate) use shape::unusable;
pub use shape::{Polygon, Shape};
