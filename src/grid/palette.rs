//! The distinct values of some cells.

use std::ops::Deref;
use std::sync::Arc;

use super::value::Value;

/// `None` stands for a cell without a value. Most pieces have one entry, which needs no allocation.
#[derive(Clone, Debug)]
pub(crate) enum Palette {
    One(Option<Value>),
    Many(Arc<[Option<Value>]>),
}

impl Default for Palette {
    fn default() -> Self {
        Self::One(None)
    }
}

impl Deref for Palette {
    type Target = [Option<Value>];

    #[inline]
    fn deref(&self) -> &[Option<Value>] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Many(all) => all,
        }
    }
}

impl FromIterator<Option<Value>> for Palette {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Option<Value>>>(entries: I) -> Self {
        let mut entries = entries.into_iter();
        match (entries.next(), entries.next()) {
            (Some(first), Some(second)) => {
                Self::Many([first, second].into_iter().chain(entries).collect())
            }
            (first, _) => Self::One(first.flatten()),
        }
    }
}
