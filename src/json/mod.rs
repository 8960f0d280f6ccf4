//! From bytes to tokens that remember where each value was typed, and from new values to
//! patches that look typed the same way. Nothing here knows of pieces.

mod cursor;
mod decode;
mod fold;
mod gap;
mod hints;
mod house_style;
mod input;
mod nesting;
mod node;
mod pair;
mod patch;
pub(crate) mod path;
mod printer;
mod scan;
mod source;
mod spelling;
mod template;
mod token;
mod tokens;
mod value;

pub(crate) use cursor::Cursor;
pub(crate) use decode::Encoding;
pub(crate) use house_style::to_text;
pub(crate) use input::{Input, Lines};
pub(crate) use nesting::Nesting;
pub(crate) use node::{Children, Member, Node};
pub(crate) use pair::{cell_pair, has_pair, pair};
pub(crate) use patch::{Patches, member_start, without_comments};
pub(crate) use path::Found;
pub(crate) use printer::{Printer, too_long};
pub(crate) use source::Source;
pub(crate) use template::Template;
pub(crate) use token::{Holds, Stretches};
pub(crate) use tokens::{Root, Tokens};

#[cfg(test)]
mod tests;
