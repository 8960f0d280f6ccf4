//! What a value looks like, judged without the key that it stands under.

use std::collections::HashSet;

use crate::grid::{Form, is_empty_symbol};
use crate::json::{Holds, Member, Node};
use crate::math::Point;
use crate::read::build::points::is_cell;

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
    #[inline]
    pub(super) fn of(node: Node) -> Option<Self> {
        if node.is_array() {
            return Self::of_list(node);
        }
        let text = node.string().filter(|text| text.contains('\n') && !is_number_list(text))?;
        is_drawn(text.lines()).then_some(Self::Rows)
    }

    fn of_list(node: Node) -> Option<Self> {
        let holds = node.holds();
        if holds == Holds::ARRAYS {
            Self::of_rows(node)
        } else if holds == Holds::OBJECTS {
            node.items().all(is_cell).then_some(Self::Points)
        } else if holds == Holds::STRINGS {
            // [".#\n##", "#.\n##"] is two shapes.
            if node.first().and_then(Self::of).is_some() {
                return None;
            }
            let is_drawn = !lists_places(node) && is_drawn(node.items().filter_map(Node::string));
            Some(if is_drawn { Self::Rows } else { Self::Words })
        } else if holds.any(Holds::SCALARS) && holds.only(Holds::SCALARS) {
            let has_one = node.items().try_fold(false, |any, item| Some(bit(item)? || any));
            Some(if has_one == Some(true) { Self::Bits } else { Self::Flat })
        } else {
            None
        }
    }

    fn of_rows(node: Node) -> Option<Self> {
        let (mut least, mut most, mut drawings, mut plain_drawings) = (usize::MAX, 0, 0, 0);
        let is_wide = |item: Node| item.string().is_some_and(|text| text.chars().nth(1).is_some());
        for row in node.items() {
            if !row.holds().only(Holds::SCALARS) {
                return None;
            }
            (least, most) = (least.min(row.len()), most.max(row.len()));
            if row.holds() == Holds::STRINGS
                && row.first().is_some_and(is_wide)
                && Self::of_list(row) == Some(Self::Rows)
            {
                drawings += 1;
                plain_drawings += usize::from(is_plainly_drawn(row));
            }
        }
        // [[".#", "##"], ["#.", "##"]] is two shapes, and [["R1", "G2"], ["B1", "R1"]] one matrix.
        let drawings = if least == most { plain_drawings } else { drawings };
        let look = if (least, most) == (2, 2) { Self::Pairs } else { Self::Matrix };
        let is_one_shape =
            drawings * 2 < node.len() || (look == Self::Pairs && are_quoted_numbers(node));
        (most > 0 && is_one_shape).then_some(look)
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

/// It takes `[["-2", "-3"], ["0.5", "4"]]`, and leaves `[["1.1", "111"], ["111", "1.1"]]`, which is
/// two pictures.
fn are_quoted_numbers(pairs: Node) -> bool {
    let values = || pairs.items().flat_map(Node::items);
    let is_even = |pair: Node| {
        pair.items()
            .all(|own| Some(own.span().len()) == pair.first().map(|first| first.span().len()))
    };
    let has_a_leading_zero = |text: &str| {
        text.starts_with('0') && text[1..].starts_with(|own: char| own.is_ascii_digit())
    };
    values().all(|own| {
        own.number().is_some() && !own.string().is_some_and(|text| has_a_leading_zero(&text))
    }) && (values().any(|own| own.number() < Some(0.0)) || !pairs.items().all(is_even))
}

/// Whether `node` may be one grid with one or two values in each cell.
pub(super) fn is_grid_of_lists(node: Node) -> bool {
    let Some(first) = node.first() else { return false };
    let (width, length) = (first.len(), first.first().map_or(0, Node::len));
    let is_cell = |own: Node| {
        (own.is_array() && own.len() == length && own.holds().only(Holds::SCALARS))
            && own.items().filter_map(Node::number).all(|number| number >= 0.0)
    };
    let is_row = |row: Node| row.is_array() && row.len() == width && row.items().all(is_cell);
    let is_narrow = matches!(length, 1 | 2) && width > length && node.len() > 1;
    is_narrow && node.items().take(16).any(is_no_shape) && node.items().all(is_row)
}

/// It takes `[[1],[0],[1]]` and `[[7,1],[5,1],[5,1]]`. It leaves the bar `[[1],[2],[2]]`, the hook
/// `[[1,0],[1,0],[1,1]]`, and pairs that differ, as cells and the corners of a ring do.
fn is_no_shape(lists: Node) -> bool {
    let values: Vec<_> = lists.items().flat_map(Node::items).map(Node::symbol).collect();
    let inks: Vec<_> =
        values.iter().filter(|own| !is_empty_symbol(own, None, Form::Matrix)).collect();
    let (has_several_inks, mut seen) = (inks.iter().any(|own| *own != inks[0]), HashSet::new());
    match values.len() == lists.len() {
        true => (1..values.len()).contains(&inks.len()) || (has_several_inks && values.len() > 4),
        // The first corner of a ring may also be its last.
        false => has_several_inks && !values.chunks(2).skip(1).all(|pair| seen.insert(pair)),
    }
}

/// Whether `text` may be several rows with a mark between them, as `"ooo,xxo"` is.
pub(super) fn may_be_packed(text: &str) -> bool {
    let is_split_by = |mark| {
        let widths: Vec<_> = text.split(mark).map(|row| row.chars().count()).collect();
        widths.len() > 1 && widths[0] > 1 && widths.iter().all(|&width| width == widths[0])
    };
    !text.contains('\n') && [',', ';', '/', '|'].into_iter().any(is_split_by)
}

/// The place that `2,0` and `(2, 0)` name.
pub(super) fn pair_in_text(text: &str) -> Option<Point> {
    let (x, y) = text.trim_matches(['(', ')', '[', ']']).split_once([',', ':', ';'])?;
    Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// Whether `node` starts as `["(2, 0)", "(3, 0)"]` does, which is no picture.
pub(super) fn lists_places(node: Node) -> bool {
    let first = node.first().and_then(Node::string);
    first.is_some_and(|text| text.starts_with(['(', '[']) && pair_in_text(&text).is_some())
}

/// Whether `node` is as `["1,0,1", "0,0,1"]` and `["1 1 1", "1 0 1"]` are, which are no pictures.
pub(super) fn lists_numbers(node: Node) -> bool {
    let is_parted = |row: Node| {
        let is_number = |own: &str| own.trim().parse::<f64>().is_ok_and(f64::is_finite);
        let Some(text) = row.string() else { return false };
        let mark = [',', ';', '|', ' '].into_iter().find(|&mark| text.trim().contains(mark));
        mark.is_some_and(|mark| text.trim().split_terminator(mark).all(is_number))
    };
    node.len() > 1 && node.is_array() && node.items().all(is_parted)
}

fn bit(node: Node) -> Option<bool> {
    match (node.text(), node.number()) {
        ("true", _) | (_, Some(1.0)) => Some(true),
        ("false", _) | (_, Some(0.0)) => Some(false),
        _ => None,
    }
}

/// Tells a picture from one row of a matrix of codes, such as `["R1", "G2"]` or `["10", "0"]`.
pub(super) fn is_plainly_drawn(rows: Node) -> bool {
    let rows: Vec<_> = rows.items().filter_map(Node::string).collect();
    let has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
    let is_even = rows.iter().all(|row| row.chars().count() == rows[0].chars().count());
    has(&['.', ' ', '_', '-'])
        || (rows.iter().all(|row| !row.is_empty())
            && (is_even || !has(&['0']))
            && inks_agree(rows.iter().flat_map(|row| row.chars())))
}

/// Whether `text` lists numbers, as `"0,0/1,0"` and `"0 0 4 0"` do, and draws nothing.
pub(super) fn is_number_list(text: &str) -> bool {
    let has_separator = text.contains([',', ';', '/', '|', ':'])
        || (text.trim().contains(' ') && text.contains('0') && !text.contains('\n'));
    has_separator
        && text.contains(|character: char| character.is_ascii_digit())
        && text
            .chars()
            .all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;/|:-.()[]".contains(c))
}

/// Whether a string or a flat list could be one row in one colour, as `"xxxx"` or `[2,2,2,2]`.
pub(super) fn could_be_a_row(node: Node) -> bool {
    let digits =
        || node.items().map(|item| (item.span().len() == 1).then(|| item.text())).collect();
    // A version such as "1.1.1" is none.
    let text = node.string().filter(|text| !text.contains(|mark: char| mark.is_ascii_digit()));
    text.map(String::from).or_else(digits).is_some_and(|row: String| {
        row.chars().filter(|&mark| !is_gap(mark)).count() > 2 && inks_agree(row.chars())
    })
}

pub(super) fn is_gap(character: char) -> bool {
    matches!(character, '.' | ' ' | '_' | '-' | '0')
}

/// Whether all characters but the gaps are the same one.
pub(super) fn inks_agree(characters: impl Iterator<Item = char>) -> bool {
    let mut inks = characters.filter(|&character| !is_gap(character));
    let first = inks.next();
    inks.all(|ink| Some(ink) == first)
}

/// Tells a picture, `[".#.", "###"]`, from names or colours, `["red", "#00ff00"]`.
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

/// Whether `test` holds for some member at any depth of `node`.
pub(crate) fn has_member(node: Node, test: &impl Fn(&Member) -> bool) -> bool {
    (node.is_object() || !node.holds().only(Holds::SCALARS))
        && (node.items().any(|item| has_member(item, test))
            || node.members().any(|member| test(&member) || has_member(member.value, test)))
}
