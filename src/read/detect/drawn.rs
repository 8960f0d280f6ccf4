//! Whether a bare value looks drawn. One that does not may be colours, words or offsets.

use std::collections::HashMap;

use super::look::{Look, inks_agree, is_gap, is_number_list};
use super::survey::Context;
use crate::grid::{Form, Value, is_empty_symbol, row_width};
use crate::json::Node;
use crate::piece::Settings;
use crate::read::build::points;

impl Context<'_> {
    /// Whether `node` looks like a shape in `form`, with no key to say so.
    #[inline]
    pub(super) fn looks_drawn(self, node: Node, form: Form, empty: Option<&Value>) -> bool {
        let has = |value: &Value| {
            let mut rows = node.items().filter_map(Node::string);
            let mut values = node.items().flat_map(Node::items);
            rows.any(|row| row.contains(&*value.symbol()))
                || values.any(|own| own.symbol() == *value)
        };
        let sets = self.reader.settings.directions();
        let mut values = node.items().flat_map(Node::items);
        let has_direction = sets.clone().next().is_some()
            && values.any(|value| sets.clone().any(|set| set.contains(&value.symbol())));
        match form {
            // Whoever names the empty symbol or the directions knows that values with them are pictures.
            Form::Matrix | Form::Rows if has_direction || empty.is_some_and(has) => true,
            Form::Matrix => self.matrix_looks_drawn(node),
            Form::Rows => rows_look_drawn(node),
            // {"I": [[0,0],[1,0]]} is cells, but beside a picture it may be spawn points.
            _ => self.has_only_lists(),
        }
    }

    /// It takes `[[0,2,0],[2,3,2]]` and `[[0,12,0],[12,12,12]]`. It leaves `[[255,0,0],[0,255,0]]`,
    /// `[[0,0],[-1,0]]` and `[[0,0],[1,0],[2,0]]`.
    fn matrix_looks_drawn(self, node: Node) -> bool {
        let values = || node.items().flat_map(Node::items);
        let is_filled = |value: &Node| !is_empty_symbol(&value.symbol(), None, Form::Matrix);
        let is_single = |value: Node| {
            value.span().len() == 1
                || matches!(value.text(), "true" | "false" | "null")
                || value.symbol().symbol().chars().nth(1).is_none()
        };
        if values().all(is_single) {
            return !self.is_offset_table(node);
        }
        let mut inks = values().filter(is_filled).map(Node::symbol);
        let Some(own) = inks.next() else { return true };
        let is_id = own.number().is_none_or(|id| id > 0.0 && id != 255.0 && id.fract() == 0.0);
        is_id && inks.all(|ink| ink == own) && !self.has_plain_matrices()
    }

    /// Different pairs such as `[[0,0],[1,0],[2,0]]`, as a tight matrix has no empty row, or such as
    /// `[[3,0],[4,0]]` beside matrices of 0 and 1.
    #[inline]
    fn is_offset_table(self, node: Node) -> bool {
        if node.items().any(|row| row.len() != 2) {
            return false;
        }
        let Ok(cells) = points::cells(node, false, &Settings::default()) else { return false };
        let mut inks = cells.iter().flat_map(<[i64; 2]>::from).filter(|&number| number != 0);
        let has_several_inks = inks.next().is_some_and(|first| inks.any(|ink| ink != first));
        (cells.len() > 2 && cells.contains([0, 0]))
            || (has_several_inks && self.has_plain_matrices())
    }
}

/// It takes `["IIII"]`, `["#D#", "#.#"]` and `[".AB", "CD."]`. It leaves `["cave", "small"]`,
/// `["v1", "v2"]`, `["T_0", "T_1"]`, `["1.0", "1.1"]` and `["#f00", "#0f0"]`.
fn rows_look_drawn(node: Node) -> bool {
    let rows: Vec<_> = node.items().filter_map(Node::string).collect();
    let characters = || rows.iter().flat_map(|row| row.chars());
    let is_colour = |row: &str| {
        let digits =
            row.strip_prefix('#').or(Some(row).filter(|row| row.len() == 6 && row.contains('0')));
        digits.is_some_and(|digits| {
            matches!(digits.len(), 3 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    };
    let is_bits = characters().all(|character| matches!(character, '0' | '1'));
    let is_decimal = |row: &str| row.contains('0') && row.trim_matches('.').contains('.');
    let has_digit_ink = characters().any(|character| matches!(character, '1'..='9'));
    if node.is_string() {
        return true;
    } else if Look::of(node) == Some(Look::Words)
        || (!is_bits && rows.iter().all(|row| is_colour(row)))
        || rows.iter().any(|row| is_number_list(row) || (has_digit_ink && is_decimal(row)))
    {
        return false;
    } else if inks_agree(characters()) {
        return true;
    }
    let mut letters: HashMap<char, usize> = HashMap::new();
    for letter in
        characters().filter(|&character| character.is_alphanumeric() && !is_gap(character))
    {
        *letters.entry(letter).or_default() += 1;
    }
    let is_most = |count: usize| count * 2 > characters().count();
    let has_edge_gap =
        rows.iter().any(|row| row.starts_with(['.', ' ']) || row.ends_with(['.', ' ']));
    let has_symbol = characters().any(|c| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
    let is_digits = characters().all(|character| character.is_ascii_digit());
    let has_leading_zero = is_digits && rows.iter().any(|row| row.starts_with('0'));
    has_edge_gap
        || (has_symbol && !is_most(letters.values().sum()))
        || (is_even(node) && (has_leading_zero || letters.into_values().any(is_most)))
}

/// Whether rows that a foreign key or the whole document holds are plainly no picture, as
/// `["stripes", "dots"]` and `["0,0", "1,0"]` are. `["AB", "CD"]` may be one.
pub(super) fn is_word_list(node: Node) -> bool {
    let mut rows = node.items().filter_map(Node::string);
    (Look::of(node) == Some(Look::Words) && !is_even(node)) || rows.any(|row| is_number_list(&row))
}

fn is_even(rows: Node) -> bool {
    let mut widths = rows.items().filter_map(Node::string).map(|row| row_width(&row));
    let first = widths.next();
    widths.all(|width| Some(width) == first)
}
