//! One pass that proves a text is JSON and cuts its list of pieces into stretches.
//!
//! A setting may follow the pieces that it governs, so the whole text must be seen before any piece
//! is read. This pass keeps only offsets, and the stretches can then be read on any thread.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Large enough to hide the cost of handing a stretch to a thread, and small enough for its cache.
const STRETCH_BYTES: usize = 64 << 10;

/// An object with more members than this is a map of names, and is not worth indexing.
const MOST_MEMBERS: usize = 256;

/// Some neighbouring values of a list or members of an object.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) span: Range<usize>,
    /// How many come before it.
    pub(crate) before: usize,
}

/// Gathers the spans of neighbours into stretches.
#[derive(Default)]
pub(crate) struct Stretches {
    pub(crate) all: Vec<Stretch>,
    count: usize,
}

impl Stretches {
    #[inline]
    pub(crate) fn push(&mut self, span: Range<usize>) {
        match self.all.last_mut().filter(|last| last.span.len() < STRETCH_BYTES) {
            Some(last) => last.span.end = span.end,
            None => self.all.push(Stretch { span, before: self.count }),
        }
        self.count += 1;
    }
}

pub(crate) fn stretches(spans: impl Iterator<Item = Range<usize>>) -> Vec<Stretch> {
    let mut stretches = Stretches::default();
    spans.for_each(|span| stretches.push(span));
    stretches.all
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    /// The span of the one value in the text.
    pub(crate) root: Range<usize>,
    /// The items of the root, or of its list under `pieces`.
    pub(crate) list: Option<Vec<Stretch>>,
    /// The root's other keys and values.
    pub(crate) members: Vec<[Range<usize>; 2]>,
}

impl Index {
    pub(crate) fn of(text: &str) -> serde_json::Result<Self> {
        let start = text.len() - text.trim_ascii_start().len();
        let mut index = Self { root: start..text.trim_ascii_end().len(), ..Self::default() };
        let mut parser = serde_json::Deserializer::from_str(text);
        let pass = Pass { text, index: &mut index };
        match text.as_bytes().get(start) {
            Some(b'[') => parser.deserialize_seq(pass)?,
            Some(b'{') => parser.deserialize_map(pass)?,
            _ => drop(parser.deserialize_ignored_any(IgnoredAny)?),
        }
        parser.end().map(|()| index)
    }
}

struct Pass<'a> {
    text: &'a str,
    index: &'a mut Index,
}

impl Pass<'_> {
    fn span(&self, value: &RawValue) -> Range<usize> {
        let start = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        start..start + value.get().len()
    }
}

impl<'de> serde::de::DeserializeSeed<'de> for Pass<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, list: D) -> Result<(), D::Error> {
        list.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Pass<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let mut outcome = Ok(());
        let items = std::iter::from_fn(|| {
            list.next_element::<&RawValue>().map_err(|error| outcome = Err(error)).ok()?
        });
        self.index.list = Some(stretches(items.map(|item| self.span(item))));
        outcome
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let mut is_indexed = true;
        while let Some(key) = object.next_key::<&RawValue>()? {
            let after = self.text[self.span(key).end..].trim_ascii_start();
            let is_list =
                || after.strip_prefix(':').is_some_and(|v| v.trim_ascii_start().starts_with('['));
            if key.get() == "\"pieces\"" && self.index.list.is_none() && is_list() {
                object.next_value_seed(Pass { text: self.text, index: &mut *self.index })?;
                continue;
            }
            let member = [self.span(key), self.span(object.next_value()?)];
            is_indexed &= self.index.members.len() < MOST_MEMBERS;
            if is_indexed {
                self.index.members.push(member);
            }
        }
        if !is_indexed {
            self.index.list = None;
        }
        Ok(())
    }
}
