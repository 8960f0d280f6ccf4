//! What a value looks like, judged without the key that it stands under.

use super::points::is_cell;
use crate::format::json::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// Rows of values that are not all two wide.
    Matrix,
    /// Rows of two values: a narrow matrix, cells or corners.
    Pairs,
    /// Objects with an x and a y: cells or corners.
    Points,
    /// Strings that draw something.
    Rows,
    /// Strings that read as words, though they could be rows of letters.
    Words,
    /// One list of 0 and 1, with some 1.
    Bits,
    /// One list of other values.
    Flat,
}

impl Look {
    /// `None` if `node` could be no shape.
    pub(super) fn of(node: Node) -> Option<Self> {
        if let Some(text) = node.string() {
            return (text.contains('\n') && is_drawn(text.lines())).then_some(Self::Rows);
        }
        let first = node.items().find(|item| !item.is_array() || item.first().is_some())?;
        if first.is_object() {
            node.items().all(|item| item.is_object() && is_cell(item)).then_some(Self::Points)
        } else if first.is_array() {
            Self::of_rows(node)
        } else if node.items().all(Node::is_string) {
            let is_drawn = is_drawn(node.items().filter_map(Node::string));
            Some(if is_drawn { Self::Rows } else { Self::Words })
        } else if node.items().all(|item| bit(item).is_some()) {
            Some(if node.items().any(|item| bit(item) == Some(true)) {
                Self::Bits
            } else {
                Self::Flat
            })
        } else {
            node.items().all(Node::is_scalar).then_some(Self::Flat)
        }
    }

    fn of_rows(node: Node) -> Option<Self> {
        let (mut widths, mut rows, mut drawings, mut plain_drawings) = (None, 0, 0, 0);
        for row in node.items() {
            let width =
                row.items().try_fold(0, |width, item| item.is_scalar().then_some(width + 1));
            let width = width.filter(|_| row.is_array())?;
            let (least, most) = widths.unwrap_or((width, width));
            widths = Some((width.min(least), width.max(most)));
            let is_wide =
                |item: Node| item.string().is_some_and(|text| text.chars().nth(1).is_some());
            rows += 1;
            if row.first().is_some_and(is_wide) && Self::of(row) == Some(Self::Rows) {
                drawings += 1;
                plain_drawings += usize::from(is_plainly_drawn(row));
            }
        }
        // Lists of drawn strings are several shapes, not one matrix of strings.
        let (least, most) = widths?;
        let drawings = if least == most { plain_drawings } else { drawings };
        (drawings * 2 < rows).then_some(if (least, most) == (2, 2) {
            Self::Pairs
        } else {
            Self::Matrix
        })
    }

    /// Whether a value that looks so is hardly ever anything but a shape.
    pub(super) fn is_telling(self) -> bool {
        matches!(self, Self::Matrix | Self::Rows)
    }

    /// The look of a value that is a shape without any help from its key or a width.
    pub(super) fn of_bare(node: Node) -> Option<Self> {
        Self::of(node).filter(|&look| look != Self::Flat)
    }
}

fn bit(node: Node) -> Option<bool> {
    match (node.text, node.number()) {
        ("true", _) | (_, Some(1.0)) => Some(true),
        ("false", _) | (_, Some(0.0)) => Some(false),
        _ => None,
    }
}

/// Tells a picture from one row of a matrix of codes, such as `["R1", "G2"]` or `["10", "0"]`.
fn is_plainly_drawn(rows: Node) -> bool {
    let rows: Vec<_> = rows.items().filter_map(Node::string).collect();
    let has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
    let is_even = rows.iter().all(|row| row.chars().count() == rows[0].chars().count());
    has(&['.', ' ', '_', '-'])
        || (rows.iter().all(|row| !row.is_empty())
            && (is_even || !has(&['0']))
            && inks_agree(rows.iter().flat_map(|row| row.chars())))
}

/// Whether a string or a flat list could be one row of cells in one colour.
pub(super) fn could_be_a_row(node: Node) -> bool {
    let digits = || node.items().map(|item| (item.text.len() == 1).then_some(item.text)).collect();
    // A version such as "1.1.1" is none.
    let text = node.string().filter(|text| !text.contains(|mark: char| mark.is_ascii_digit()));
    text.map(String::from).or_else(digits).is_some_and(|row: String| {
        row.chars().filter(|&mark| !is_gap(mark)).count() > 2 && inks_agree(row.chars())
    })
}

fn is_gap(character: char) -> bool {
    matches!(character, '.' | ' ' | '_' | '-' | '0')
}

fn inks_agree(characters: impl Iterator<Item = char>) -> bool {
    let mut inks = characters.filter(|&character| !is_gap(character));
    let first = inks.next();
    inks.all(|ink| Some(ink) == first)
}

/// Tells a picture from a list of names or colours.
fn is_drawn(rows: impl Iterator<Item = impl AsRef<str>>) -> bool {
    let (mut ink, mut one_ink, mut has_gap, mut has_mark) = (None, true, false, false);
    let (mut width, mut is_even, mut has_word, mut has_dot) = (None, true, false, false);
    for row in rows {
        let row = row.as_ref();
        let is_hex =
            |digits: &str| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        if row.strip_prefix('#').is_some_and(|digits| is_hex(digits) && digits != "000000") {
            return false;
        }
        let (mut count, mut last_two) = (0, [' '; 2]);
        for character in row.chars() {
            if is_gap(character) {
                has_gap = true;
            } else {
                one_ink &= *ink.get_or_insert(character) == character;
                has_mark |= !character.is_alphabetic();
            }
            let [a, b] = last_two;
            has_word |= [a, b, character].iter().all(|c| c.is_alphabetic())
                && a != b
                && b != character
                && a != character;
            (count, last_two) = (count + 1, [b, character]);
        }
        has_dot |= row.starts_with('.') || row.ends_with('.');
        is_even &= *width.get_or_insert(count) == count;
    }
    if ink.is_none() {
        return has_gap;
    }
    one_ink || (is_even && has_dot) || (!has_word && (has_gap || has_mark))
}
