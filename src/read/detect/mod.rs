//! From tokens to a plan. This is the only place that infers, and every rule says how sure it is.
//!
//! `file` finds the pieces, with `containers`, `members` and `roles` for a foreign object. `item` plans
//! what stands in one slot, and `piece` one piece, with a file for each of its fields. A rule may
//! try a reading by building it, but only `read` keeps what is built.

mod beside;
mod containers;
mod copied;
mod drawn;
mod file;
mod item;
mod likeness;
mod look;
mod members;
mod notation;
mod origin;

mod piece;
mod review;
mod roles;
mod shape_keys;
mod shape_paths;
mod shapeless;
mod summary;
mod survey;
mod system;
mod thing;
mod together;

pub(crate) use beside::{
    Searcher, find_roles, has_candidates, is_a_label, may_be_a_ring, may_turn,
};
pub(crate) use copied::slip_matters;
pub(crate) use file::file;
pub(crate) use item::items;
pub(crate) use look::has_member;
pub(crate) use piece::state;
pub(crate) use review::review;
pub(crate) use shape_keys::{gives_width, is_geojson};
pub(crate) use shape_paths::shape_paths;
pub(crate) use shapeless::has_no_shapes;
pub(crate) use survey::{Context, Survey};
pub(crate) use system::is_system;
pub(crate) use thing::BY_RULES;
pub(crate) use together::{MOST_OUTLINES, Outlines};

#[cfg(test)]
mod tests;
