//! What the scanner keeps of a value: its kind and its place in the text.

use std::ops::{BitOr, Range};

/// Large enough to hide the cost of handing a stretch to a thread, and small enough for its cache.
pub(super) const STRETCH_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Array,
    Object,
    /// A string without a backslash.
    String,
    Escaped,
    Number,
    /// `true`, `false` or `null`.
    Literal,
    /// A key without quotes.
    Word,
    Stretch,
}

/// The kinds of value that a list or an object has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Holds(u8);

impl Holds {
    pub(crate) const ARRAYS: Self = Self(1);
    pub(crate) const OBJECTS: Self = Self(2);
    pub(crate) const STRINGS: Self = Self(4);
    pub(crate) const NUMBERS: Self = Self(8);
    pub(crate) const SCALARS: Self = Self(4 | 8 | 16);

    #[inline]
    pub(super) fn of(kind: Kind) -> Self {
        Self([1, 2, 4, 4, 8, 16, 0, 0][kind as usize])
    }

    #[inline]
    pub(crate) fn any(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }

    #[inline]
    pub(crate) fn only(self, kinds: Self) -> bool {
        self.0 & !kinds.0 == 0
    }
}

impl BitOr for Holds {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A value or a key. Those inside it follow it in the list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) start: u32,
    pub(super) end: u32,
    /// The index of the first token that is not inside it.
    pub(super) next: u32,
    /// Its items or members, or `u16::MAX` for that many or more.
    pub(super) count: u16,
    pub(super) kind: Kind,
    pub(super) holds: Holds,
}

impl Token {
    #[inline]
    pub(super) fn new(kind: Kind, span: Range<usize>, next: usize) -> Self {
        let (start, end, next) = (span.start as u32, span.end as u32, next as u32);
        Self { start, end, next, count: 0, kind, holds: Holds::default() }
    }

    #[inline]
    pub(super) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Some neighbouring items of a list or members of an object.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) span: Range<usize>,
    pub(crate) count: usize,
}

/// Gathers the spans of neighbours into stretches.
#[derive(Default)]
pub(crate) struct Stretches(pub(crate) Vec<Stretch>);

impl Stretches {
    #[inline]
    pub(crate) fn push(&mut self, span: Range<usize>) {
        match self.0.last_mut() {
            Some(last) if last.span.len() < STRETCH_BYTES => {
                (last.span.end, last.count) = (span.end, last.count + 1);
            }
            _ => self.0.push(Stretch { span, count: 1 }),
        }
    }
}
