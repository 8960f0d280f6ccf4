//! From bytes to tokens that remember where each value was typed, and from new values to
//! patches that look typed the same way. Nothing here knows of pieces.

mod decode;
mod gap;
mod hints;
mod input;
mod nesting;
mod node;
mod patch;
mod printer;
mod scan;
mod source;
mod spelling;
mod tokens;
mod value;

pub(super) use decode::Encoding;
pub(super) use input::{Input, Lines};
pub(super) use nesting::Nesting;
pub(super) use node::{Children, Member, Node};
pub(super) use patch::{Patches, member_start};
pub(super) use printer::Printer;
pub(super) use scan::{Holds, Stretches};
pub(super) use tokens::{Root, Tokens};

#[cfg(test)]
mod tests;
