//! A value in a scanned text, and the values inside it.

use std::ops::Range;

use super::cursor::Cursor;
use super::scan::Scanner;
use super::template::Template;
use super::token::{Holds, Kind, STRETCH_BYTES, Stretch, Stretches, Token};
use super::tokens::{Root, Tokens};
use crate::threads;

/// One whole value or key. Nothing is copied, and every value knows its place.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) tokens: &'a Tokens,
    pub(super) token: Token,
    /// The index of the first token inside it, or [`UNLISTED`].
    pub(super) inner: u32,
    /// Whether its document or line is.
    pub(super) is_relaxed: bool,
}

/// For a value inside a folded one, whose insides are measured when they are asked for.
const UNLISTED: u32 = u32::MAX;

/// A key and its value.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub(crate) key: Node<'a>,
    pub(crate) value: Node<'a>,
}

impl Member<'_> {
    pub(crate) fn span(&self) -> Range<usize> {
        self.key.start()..self.value.end()
    }
}

impl Tokens {
    pub(crate) fn root(&self, root: Root) -> Node<'_> {
        let (token, inner) = (self.list[root.index], root.index as u32 + 1);
        Node { tokens: self, token, inner, is_relaxed: root.is_relaxed }
    }

    /// The values and keys in `span`, unless they lie in a folded value.
    pub(crate) fn listed(&self, span: Range<usize>, is_relaxed: bool) -> Option<Children<'_>> {
        let index = self.list.binary_search_by_key(&span.start, |token| token.start as usize);
        let index = index.ok().filter(|&index| self.list[index].kind != Kind::Stretch)?;
        let (next, end) = (Next::Listed(index as u32), span.end as u32);
        Some(Children { tokens: self, next, end, is_relaxed })
    }
}

impl<'a> Node<'a> {
    /// The value as it was typed.
    #[inline]
    pub(crate) fn text(self) -> &'a str {
        &self.tokens.source.text()[self.span()]
    }

    #[inline]
    pub(super) fn bytes(self) -> &'a [u8] {
        &self.tokens.source.text().as_bytes()[self.span()]
    }

    #[inline]
    pub(crate) fn span(self) -> Range<usize> {
        self.token.span()
    }

    #[inline]
    pub(crate) fn start(self) -> usize {
        self.token.start as usize
    }

    #[inline]
    pub(crate) fn end(self) -> usize {
        self.token.end as usize
    }

    #[inline]
    pub(crate) fn is_array(self) -> bool {
        self.token.kind == Kind::Array
    }

    #[inline]
    pub(crate) fn is_object(self) -> bool {
        self.token.kind == Kind::Object
    }

    #[inline]
    pub(crate) fn is_scalar(self) -> bool {
        !self.is_array() && !self.is_object()
    }

    #[inline]
    pub(crate) fn is_string(self) -> bool {
        matches!(self.token.kind, Kind::String | Kind::Escaped)
    }

    #[inline]
    pub(crate) fn is_null(self) -> bool {
        self.token.kind == Kind::Literal && self.bytes() == b"null"
    }

    /// The kinds of its items or of its members' values.
    #[inline]
    pub(crate) fn holds(self) -> Holds {
        self.token.holds
    }

    /// How many items or members it has.
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self.token.count {
            u16::MAX => self.stretches().iter().map(|stretch| stretch.count).sum(),
            count => count.into(),
        }
    }

    /// Whether going through it means going through its text again.
    #[inline]
    pub(crate) fn is_folded(self) -> bool {
        let first = self.tokens.list.get(self.inner as usize);
        self.token.count > 0 && first.is_none_or(|first| first.kind == Kind::Stretch)
    }

    #[inline]
    fn children(self, kind: Kind) -> Children<'a> {
        let (next, end) = if self.token.kind != kind {
            (Next::Listed(self.inner), 0)
        } else if self.is_folded() {
            let key = (kind == Kind::Object).then_some(true);
            (Next::After { at: self.token.start + 1, key }, self.token.end - 1)
        } else {
            (Next::Listed(self.inner), self.token.end)
        };
        Children { tokens: self.tokens, next, end, is_relaxed: self.is_relaxed }
    }

    /// The items of an array. Any other value has none.
    #[inline]
    pub(crate) fn items(self) -> Children<'a> {
        self.children(Kind::Array)
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Self> {
        self.items().next()
    }

    /// The members of an object. Any other value has none.
    #[inline]
    pub(crate) fn members(self) -> impl Iterator<Item = Member<'a>> + Clone {
        self.children(Kind::Object).members()
    }

    /// `other`, a value of the same text, for as long as this one lasts.
    pub(crate) fn adopt(self, other: Node) -> Self {
        debug_assert!(std::ptr::eq(self.tokens, other.tokens));
        Self { token: other.token, inner: other.inner, ..self }
    }

    /// The member of this object whose key starts at `start`.
    pub(crate) fn member_at(self, start: usize) -> Member<'a> {
        let listed = self.tokens.listed(start..self.end(), self.is_relaxed);
        let next = Next::After { at: start as u32, key: Some(true) };
        let children = listed.unwrap_or(Children { next, ..self.children(Kind::Object) });
        children.members().next().expect("a key starts there")
    }

    /// Its items or members, cut into stretches that threads can share.
    pub(crate) fn stretches(self) -> Vec<Stretch> {
        if self.is_folded() && self.inner != UNLISTED {
            let tokens = &self.tokens.list[self.inner as usize..self.token.next as usize];
            let stretch = |token: &Token| Stretch { span: token.span(), count: token.count.into() };
            return tokens.iter().map(stretch).collect();
        }
        let mut stretches = Stretches::default();
        self.items().for_each(|item| stretches.push(item.span()));
        self.members().for_each(|member| stretches.push(member.span()));
        stretches.0
    }

    /// What `judge` makes of each member. If this object is folded, each still has all its tokens,
    /// unless `by_text` can take it straight from the text.
    pub(crate) fn map_members<T: Send + Clone>(
        self,
        by_text: impl Fn(&mut Cursor) -> Option<T> + Sync,
        judge: impl Fn(Member) -> T + Sync,
    ) -> Vec<T> {
        if !self.is_folded() {
            return self.members().map(judge).collect();
        }
        let part = |stretches: &[Stretch]| {
            let (mut tokens, text) = (self.no_tokens(), self.tokens.source.text());
            let mut all = Vec::with_capacity(stretches.iter().map(|stretch| stretch.count).sum());
            for Stretch { span, .. } in stretches {
                let (mut scanner, mut at) = (Scanner::new(text, Vec::new()), span.start);
                while at < span.end {
                    let mut cursor = Cursor::new(text, at);
                    all.push(by_text(&mut cursor).unwrap_or_else(|| {
                        let member = self.list_member(&mut tokens, at);
                        cursor.at = member.value.end();
                        judge(member)
                    }));
                    at = scanner.separator(cursor.at).expect("it has been checked");
                }
            }
            all
        };
        threads::share(&self.stretches(), self.tokens.threads, part).concat()
    }

    /// What `judge` makes of a member from the middle of this object, if it is a large one.
    pub(crate) fn sample<T>(self, judge: impl FnOnce(Member) -> T) -> Option<T> {
        let stretches =
            (self.is_object() && self.span().len() > STRETCH_BYTES).then(|| self.stretches())?;
        let start = stretches.get(stretches.len() / 2)?.span.start;
        Some(judge(self.list_member(&mut self.no_tokens(), start)))
    }

    fn no_tokens(self) -> Tokens {
        Tokens::new(self.tokens.source.clone())
    }

    /// The member whose key starts at `start`, after making `tokens` its own.
    fn list_member(self, tokens: &mut Tokens, start: usize) -> Member<'_> {
        tokens.load_stretch(start..start + 1, true);
        let children = tokens.listed(start..self.end(), self.is_relaxed);
        children.and_then(|own| own.members().next()).expect("it was just listed")
    }

    /// What other values have to fit, to be typed like this list or object.
    pub(crate) fn template(self) -> Option<Template> {
        let index = (self.inner != UNLISTED).then(|| self.inner as usize - 1)?;
        Template::of(self.tokens.source.text(), &self.tokens.list, index)
    }
}

/// Neighbouring values, keys included.
#[derive(Clone)]
pub(crate) struct Children<'a> {
    tokens: &'a Tokens,
    next: Next,
    end: u32,
    is_relaxed: bool,
}

#[derive(Clone, Copy)]
enum Next {
    /// The token with this index.
    Listed(u32),
    /// Whatever follows this offset. In an object, `key` says whether that is a key.
    After { at: u32, key: Option<bool> },
}

impl<'a> Children<'a> {
    #[inline]
    pub(crate) fn members(mut self) -> impl Iterator<Item = Member<'a>> + Clone {
        std::iter::from_fn(
            #[inline(always)]
            move || Some(Member { key: self.next()?, value: self.next()? }),
        )
    }

    #[inline(never)]
    fn measure(&mut self, at: u32, key: Option<bool>) -> Option<Token> {
        let mut scanner = Scanner::new(self.tokens.source.text(), Vec::new());
        let start = scanner.separator(at as usize).filter(|&start| start < self.end as usize)?;
        let token = match key {
            Some(true) => scanner.key::<false>(start)?,
            _ => scanner.value::<false>(start, 0)?,
        };
        self.next = Next::After { at: token.end, key: key.map(|key| !key) };
        Some(token)
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a>> {
        let (token, inner) = match self.next {
            Next::Listed(index) => {
                let token = self.tokens.list.get(index as usize)?;
                if token.start >= self.end {
                    return None;
                }
                self.next = Next::Listed(token.next);
                (*token, index + 1)
            }
            Next::After { at, key } => (self.measure(at, key)?, UNLISTED),
        };
        Some(Node { tokens: self.tokens, token, inner, is_relaxed: self.is_relaxed })
    }
}
