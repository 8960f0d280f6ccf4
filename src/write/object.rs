//! Writes JSON in the house style: spaces between members, and none inside lists of numbers.

use compact_str::CompactString;

use crate::escape::push_json_string;
use crate::grid::{Cell, Value};
use crate::json::Tokens;
use crate::math::number::{ROUNDER, push_integer, push_number};
use crate::math::{Point, ShortTexts};

/// An object that is being written.
pub(crate) struct Object<'a> {
    out: &'a mut String,
    is_empty: bool,
}

impl<'a> Object<'a> {
    #[inline]
    pub(crate) fn open(out: &'a mut String) -> Self {
        out.push('{');
        Self { out, is_empty: true }
    }

    #[inline(always)]
    fn separate(&mut self) {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push_str(", ");
        }
    }

    /// Writes one of our keys, and returns where its value goes.
    #[inline(always)]
    pub(crate) fn key(&mut self, key: &'static str) -> &mut String {
        self.separate();
        self.out.push('"');
        self.out.push_str(key);
        self.out.push_str("\": ");
        self.out
    }

    /// Like [`key`](Self::key), for a user's text.
    pub(crate) fn user_key(&mut self, key: &str) -> &mut String {
        self.separate();
        push_json_string(self.out, key);
        self.out.push_str(": ");
        self.out
    }

    /// Writes a user's keys. Those that `clash` with ours go under `properties`.
    #[inline]
    pub(crate) fn properties(
        &mut self,
        properties: &[(CompactString, Value)],
        clash: impl Fn(&str) -> bool,
    ) {
        let moved = || properties.iter().filter(|property| clash(&property.0));
        let any_moved = moved().next().is_some();
        for (key, value) in properties {
            if !(any_moved && (clash(key) || key == "properties")) {
                self.user_key(key).push_str(value.as_json());
            }
        }
        if !any_moved {
            return;
        }
        let mut inner = Object::open(self.key("properties"));
        if let Some((_, own)) = properties.iter().find(|property| property.0 == "properties") {
            let (tokens, root) = Tokens::of(own);
            let own = tokens.root(root);
            let is_moved = |key: &str| clash(key) && moved().any(|other| other.0 == key);
            if own.is_object() && !own.members().any(|member| is_moved(&member.name())) {
                own.members().for_each(|member| {
                    inner.user_key(&member.name()).push_str(member.value.text())
                });
            } else {
                inner.key("properties").push_str(own.text());
            }
        }
        moved().for_each(|(key, value)| inner.user_key(key).push_str(value.as_json()));
        inner.close();
    }

    #[inline]
    pub(crate) fn close(self) {
        self.out.push('}');
    }
}

#[inline]
pub(crate) fn push_list<T>(
    out: &mut String,
    items: impl IntoIterator<Item = T>,
    mut push: impl FnMut(&mut String, T),
) {
    out.push('[');
    items.into_iter().enumerate().for_each(|(index, item)| {
        if index > 0 {
            out.push(',');
        }
        push(out, item);
    });
    out.push(']');
}

#[inline]
pub(super) fn push_point(out: &mut String, point: &Point) {
    out.push('[');
    push_number(out, point.x);
    out.push(',');
    push_number(out, point.y);
    out.push(']');
}

pub(super) fn push_ring(out: &mut String, ring: &[Point]) {
    // Adding this leaves a small whole number in the low bits.
    let small = |own: f64| (own + ROUNDER).to_bits() as i32;
    let is_whole =
        |own: &Point| (f64::from(small(own.x)) == own.x) & (f64::from(small(own.y)) == own.y);
    if ring.iter().fold(true, |all, own| all & is_whole(own)) {
        push_cells(out, ring.iter().map(|own| Cell::new(small(own.x).into(), small(own.y).into())));
    } else {
        push_pairs(out, ring.iter().map(|&own| own.into()), |texts, own| texts.push_number(own));
    }
}

/// Each of at most 15 digits.
#[inline]
pub(super) fn push_cells(out: &mut String, cells: impl ExactSizeIterator<Item = Cell>) {
    push_pairs(
        out,
        cells.map(Into::into),
        #[inline(always)]
        |texts, own| texts.push_integer(own),
    );
}

/// A list of `[x,y]`, which is most of the output.
#[inline(always)]
fn push_pairs<T>(
    out: &mut String,
    pairs: impl ExactSizeIterator<Item = [T; 2]>,
    push: impl Fn(&mut ShortTexts, T),
) {
    if pairs.len() == 0 {
        return out.push_str("[]");
    }
    ShortTexts::append(
        out,
        #[inline(always)]
        |texts| {
            texts.push_bytes(b"[");
            let mut opening = (*b"[       ", 1);
            for [x, y] in pairs {
                texts.push(opening.0, opening.1);
                push(texts, x);
                texts.push_bytes(b",");
                push(texts, y);
                opening = (*b"],[     ", 3);
            }
            texts.push_bytes(b"]");
            texts.push_bytes(b"]");
        },
    );
}

/// A matrix that is `width` wide, of `height` rows of ASCII digits.
#[inline]
pub(super) fn push_digits(
    out: &mut String,
    [width, height]: [usize; 2],
    digit: impl Fn(usize, usize) -> u8,
) {
    ShortTexts::append(
        out,
        #[inline(always)]
        |texts| {
            texts.push_bytes(b"[");
            for y in 0..height {
                texts.push_bytes(b"[");
                (0..width).for_each(|x| texts.push_bytes(&[digit(x, y), b',']));
                texts.pop();
                texts.push_bytes(b"],");
            }
            texts.pop();
            texts.push_bytes(b"]");
        },
    );
}

#[inline]
pub(crate) fn push_cell(out: &mut String, cell: Cell, value: Option<&Value>) {
    out.push('[');
    push_integer(out, cell.x);
    out.push(',');
    push_integer(out, cell.y);
    if let Some(value) = value {
        out.push(',');
        out.push_str(value.as_json());
    }
    out.push(']');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rings_of_any_length_and_size_read_as_serde_json_writes_them() {
        for first in -1050..1050_i32 {
            let ring: Vec<[i32; 2]> =
                (0..3 + first.rem_euclid(70)).map(|index| [first + index, -first]).collect();
            let mut text = String::new();
            push_ring(&mut text, &ring.iter().copied().map(Point::from).collect::<Vec<_>>());
            assert_eq!(text, serde_json::to_string(&ring).unwrap());
        }
    }
}
