//! The places in a text where pieces stand.

use compact_str::{CompactString, ToCompactString, format_compact};

use super::plan::{Container, Section};
use crate::json::{Children, Cursor, Member, Node, Root, Tokens};
use crate::threads;

/// The value of one piece, or of a bare list of them.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) node: Node<'a>,
    /// In a map of names.
    pub(crate) key: Option<Node<'a>>,
    /// Counted from 1.
    pub(crate) position: usize,
    pub(crate) section: &'a Section,
}

impl<'a> Slot<'a> {
    pub(crate) fn member(&self) -> Option<Member<'a>> {
        Some(Member { key: self.key?, value: self.node })
    }

    /// The name of a piece that has none of its own: its key, its `id` or its position.
    #[inline]
    pub(crate) fn name(&self, id: impl FnOnce() -> Option<Node<'a>>) -> CompactString {
        let name = match self.member().map(|member| member.name()).or_else(|| id()?.label()) {
            Some(name) => name.as_ref().into(),
            None => self.position.to_compact_string(),
        };
        match self.section.prefix.as_str() {
            "" => name,
            prefix => format_compact!("{prefix}{name}"),
        }
    }
}

impl Section {
    /// The slots among `children`, which are those of the section's span.
    #[inline]
    pub(crate) fn slots<'a>(
        &'a self,
        mut children: Children<'a>,
    ) -> impl Iterator<Item = Slot<'a>> {
        (self.before + 1..).map_while(move |position| {
            let key = if self.container == Container::Map { children.next() } else { None };
            Some(Slot { node: children.next()?, key, position, section: self })
        })
    }
}

/// A scanned document.
#[derive(Debug)]
pub(crate) struct Scanned {
    pub(crate) tokens: Tokens,
    pub(crate) root: Root,
}

impl Scanned {
    pub(crate) fn root(&self) -> Node<'_> {
        self.tokens.root(self.root)
    }

    /// The tokens of `section`, if the document was too large to keep them.
    pub(crate) fn unfold(&self, section: &Section) -> Option<Tokens> {
        self.tokens.listed(section.span.clone(), false).is_none().then(|| {
            let mut tokens = Tokens::new(self.tokens.source.clone());
            tokens.load_stretch(section.span.clone(), section.container == Container::Map);
            tokens
        })
    }

    /// The slots of `section`, given what [`unfold`](Self::unfold) returned for it.
    pub(crate) fn slots<'a>(
        &'a self,
        section: &'a Section,
        unfolded: Option<&'a Tokens>,
    ) -> impl Iterator<Item = Slot<'a>> {
        let tokens = unfolded.unwrap_or(&self.tokens);
        let children = tokens.listed(section.span.clone(), self.root.is_relaxed);
        section.slots(children.expect("the section is listed in one of the two"))
    }
}

/// All that is read as one: a document, or one line of JSON Lines.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    Document(&'a Scanned, &'a [Section]),
    Line(Slot<'a>),
}

impl<'a> Scope<'a> {
    pub(crate) fn root(self) -> Node<'a> {
        match self {
            Self::Document(scanned, _) => scanned.root(),
            Self::Line(slot) => slot.node,
        }
    }

    /// The sums of what `count` gives for each slot. A section needs no tokens if `by_text` can
    /// take each of its values straight from the text.
    pub(crate) fn tally(
        self,
        by_text: impl Fn(&Section, &mut Cursor) -> Option<[usize; 2]> + Sync,
        count: impl Fn(Slot) -> [usize; 2] + Sync,
    ) -> [usize; 2] {
        let add = |a: [usize; 2], b: [usize; 2]| [a[0] + b[0], a[1] + b[1]];
        let (scanned, sections) = match self {
            Self::Line(slot) => return count(slot),
            Self::Document(scanned, sections) => (scanned, sections),
        };
        let from_text = |section: &Section| {
            let text = &scanned.tokens.source.text()[section.span.clone()];
            let (mut cursor, mut sums) = (Cursor::new(text, 0), [0; 2]);
            while cursor.peek() != 0 {
                if section.container == Container::Map {
                    cursor.string().and_then(|_| cursor.mark(b':'))?;
                }
                sums = add(sums, by_text(section, &mut cursor)?);
                cursor.mark(b',');
            }
            Some(sums)
        };
        let section = |section: &Section| {
            from_text(section).unwrap_or_else(|| {
                let tokens = scanned.unfold(section);
                scanned.slots(section, tokens.as_ref()).map(&count).fold([0; 2], add)
            })
        };
        let shares = threads::share(sections, scanned.tokens.threads, |share| {
            share.iter().map(section).fold([0; 2], add)
        });
        shares.into_iter().fold([0; 2], add)
    }

    /// Goes through the slots in order, until `test` holds for one.
    pub(crate) fn any_slot(self, mut test: impl FnMut(Slot) -> bool) -> bool {
        match self {
            Self::Line(slot) => test(slot),
            Self::Document(scanned, sections) => sections.iter().any(|section| {
                let unfolded = scanned.unfold(section);
                scanned.slots(section, unfolded.as_ref()).any(&mut test)
            }),
        }
    }
}
