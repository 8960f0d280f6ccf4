//! Goes through the places of a batch, by its pattern where that fits, and else by its tokens.

use super::batch::{Batch, Content, LINE};
use crate::error::Result;
use crate::json::Cursor;
use crate::piece::Piece;
use crate::read::pattern::{Match, Pattern};
use crate::read::plan::Section;
use crate::read::slots::Slot;

pub(crate) struct Walk<'a> {
    batch: &'a Batch,
    section: Option<&'a Section>,
    /// `Some(None)` once it is known that the pattern is of another kind of section.
    pattern: Option<Option<&'a Pattern>>,
    /// How many places have been passed, and where the last one ended.
    count: usize,
    end: usize,
    /// With how many it has given. Tokens are made only when some piece needs them.
    slots: Option<(Slots<'a>, usize)>,
}

type Slots<'a> = Box<dyn Iterator<Item = Result<Slot<'a>>> + Send + Sync + 'a>;

impl<'a> Walk<'a> {
    pub(crate) fn new(batch: &'a Batch) -> Self {
        let section = match &batch.content {
            Content::Section { file, index, .. } => file.plan.sections.get(*index),
            Content::Lines { .. } => Some(&*LINE),
        };
        Self {
            batch,
            section,
            pattern: None,
            count: 0,
            end: section.map_or(0, |own| own.span.start),
            slots: None,
        }
    }

    /// That of the file, once there is one, if it suits this batch.
    #[inline]
    pub(crate) fn pattern(&mut self) -> Option<&'a Pattern> {
        if self.pattern.is_none() {
            let (section, pattern) = (self.section?, self.batch.shared.pattern.get()?);
            self.pattern = Some(pattern.suits(section).then_some(pattern));
        }
        self.pattern?
    }

    /// Reads what is next into `piece`, if it fits the pattern. It is not yet passed.
    #[inline]
    pub(crate) fn matching(&mut self, piece: &mut Piece) -> Option<Match<'a>> {
        let (pattern, section, text) = (self.pattern()?, self.section?, self.batch.source().text());
        if let Content::Lines { lines, before, .. } = &self.batch.content {
            let span = lines.spans.get(self.count)?;
            let found = pattern.read(
                Cursor::new(&text[..span.end], span.start),
                before + self.count + 1,
                piece,
            );
            return found.filter(|found| found.span.end == span.end);
        }
        let mut cursor = Cursor::new(&text[..section.span.end], self.end);
        if self.count > 0 {
            cursor.mark(b',')?;
        }
        pattern.read(cursor, section.before + self.count + 1, piece)
    }

    #[inline]
    pub(crate) fn pass(&mut self, end: usize) {
        (self.count, self.end) = (self.count + 1, end);
    }

    /// Passes the next place, and gives its tokens.
    pub(crate) fn slot(&mut self) -> Option<Result<Slot<'a>>> {
        let is_over = match &self.batch.content {
            Content::Lines { lines, .. } => self.count == lines.spans.len(),
            Content::Section { .. } => {
                let rest = &self.batch.source().text()[self.end..self.section?.span.end];
                rest.bytes().all(|byte| byte == b',' || byte.is_ascii_whitespace())
            }
        };
        if is_over {
            return None;
        }
        let (slots, given) = self.slots.get_or_insert_with(|| (self.batch.slots(), 0));
        let slot = slots.nth(self.count - *given)?;
        *given = self.count + 1;
        self.pass(slot.as_ref().map_or(self.end, |slot| slot.node.end()));
        Some(slot)
    }
}
