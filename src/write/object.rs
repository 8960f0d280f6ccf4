//! Writes JSON in the house style: spaces between members, and none inside lists of numbers.

use compact_str::CompactString;

use crate::escape::push_json_string;
use crate::grid::{Cell, Value};
use crate::json::Tokens;
use crate::math::Point;
use crate::math::number::{push_integer, push_number};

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
