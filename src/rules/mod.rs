//! What turns with a piece besides its shape.
//!
//! A [`Rule`] gives the values at a path a [`Role`]. `bind` finds those values in a text and reads
//! their notation, and `apply` patches each by the one [`Motion`] of its piece. Flags, a user's
//! [`Rules`] and detection all make rules, and nothing here can tell them apart.

pub(crate) mod altitudes;
mod apply;
mod bind;
mod doubt;
mod file;
mod grid;
mod marks;
mod motion;
mod numbers;
mod reframe;
pub(crate) mod ring;
mod role;
mod turning;

#[cfg(feature = "tiled")]
pub(crate) use apply::direction;
pub(crate) use apply::{turn_cell, turn_object};
pub(crate) use bind::{Binding, Style, Typed, bind, bind_all};
pub use file::Rules;
pub(crate) use file::{Definition, Source};
pub(crate) use grid::{Layout, TypedGrid, print_rows, sources};
pub use marks::Mark;
pub(crate) use marks::{marks, traits};
pub(crate) use motion::Motion;
pub(crate) use numbers::{HEIGHT_KEYS, Numbers, WIDTH_KEYS};
pub(crate) use role::{Doubt, Options, Other, Role, Roles, Rule};
pub use turning::Turning;
