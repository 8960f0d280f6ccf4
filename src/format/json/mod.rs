//! From bytes to strict JSON that remembers where each value was typed.

mod compact;
mod decode;
mod extent;
mod index;
mod lenient;
mod node;
mod source;
mod split;

pub(super) use compact::{check_nesting, compact, scalar};
pub(super) use decode::{Encoding, decode};
pub(super) use index::{Index, Stretch, stretches};
pub(super) use node::{Children, Member, Node};
pub(super) use source::Source;
