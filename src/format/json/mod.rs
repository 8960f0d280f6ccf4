//! From bytes to tokens that remember where each value was typed. Nothing here knows of pieces.

mod decode;
mod hints;
mod input;
mod node;
mod scan;
mod source;
mod spelling;
mod tokens;
mod value;

pub(super) use decode::Encoding;
pub(super) use input::{Input, Lines};
pub(super) use node::{Children, Member, Node};
pub(super) use scan::{Holds, Stretches};
pub(super) use tokens::{Root, Tokens};

#[cfg(test)]
mod tests;
