//! The mark and the colour of each value, which are the same all over a sheet.

use std::collections::{HashMap, HashSet};

use unicode_width::UnicodeWidthChar;

use super::color::{Rgb, color_of_value};
use super::strip::Strip;
use crate::escape::{is_hostile, printable};

const MOST_LISTED: usize = 52;

pub(super) struct Entry {
    /// One or two columns wide.
    pub(super) mark: char,
    /// The value, unless it is its own mark.
    pub(super) words: Option<String>,
    pub(super) color: Rgb,
    /// Whether a piece holds it beside another value, so that its colour is used.
    is_mixed: bool,
}

pub(super) struct Legend<'a> {
    entries: Vec<Entry>,
    index_of: HashMap<&'a str, usize>,
}

impl<'a> Legend<'a> {
    pub(super) fn of(strips: &'a [Strip]) -> Self {
        let mut taken: HashSet<char> =
            strips.iter().flat_map(Strip::values).filter_map(own_mark).collect();
        let (mut entries, mut index_of) = (Vec::new(), HashMap::new());
        for strip in strips {
            for value in strip.values() {
                let index = *index_of.entry(value).or_insert(entries.len());
                if index == entries.len() {
                    let (mark, words) = match own_mark(value) {
                        Some(mark) => (mark, None),
                        None => (free_letter(value, &mut taken), Some(words_for(value))),
                    };
                    let color = color_of_value(value, index);
                    entries.push(Entry { mark, words, color, is_mixed: false });
                }
                entries[index].is_mixed |= strip.is_mixed;
            }
        }
        Self { entries, index_of }
    }

    pub(super) fn entry(&self, value: &str) -> &Entry {
        &self.entries[self.index_of[value]]
    }

    /// The entries that need explaining, and words for any that there is no room for.
    pub(super) fn listed(&self) -> (Vec<&Entry>, Option<String>) {
        let mut listed: Vec<&Entry> =
            self.entries.iter().filter(|entry| entry.is_mixed || entry.words.is_some()).collect();
        let more = listed.len().saturating_sub(MOST_LISTED);
        // Those that explain themselves are the first to go.
        listed.sort_by_key(|entry| entry.words.is_none());
        listed.truncate(MOST_LISTED);
        (listed, (more > 0).then(|| format!("and {more} more")))
    }
}

/// The value itself, if it is one character that can be seen.
fn own_mark(value: &str) -> Option<char> {
    let mark: char = value.parse().ok()?;
    let is_visible = !is_hostile(mark) && !mark.is_whitespace();
    (is_visible && matches!(mark.width(), Some(1 | 2))).then_some(mark)
}

/// `w` for "wall", and then `W` for "window".
fn free_letter(value: &str, taken: &mut HashSet<char>) -> char {
    let own = value.chars().take(20).filter(char::is_ascii_alphabetic);
    own.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()])
        .chain('a'..='z')
        .chain('A'..='Z')
        .find(|&letter| taken.insert(letter))
        .unwrap_or('?')
}

fn words_for(value: &str) -> String {
    let words = printable(value, 48);
    if words.trim().is_empty() { format!("\"{words}\"") } else { words }
}
