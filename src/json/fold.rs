//! A list or object of very many values is *folded*: it keeps a token for each 64 KiB stretch
//! instead, so memory stays flat. A stretch gets its tokens from the thread that reads its pieces.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::scan::Scanner;
use super::template::Template;
use super::token::{Kind, STRETCH_BYTES, Stretch, Stretches, Token};

/// Fewer bytes are not worth a thread.
const LEAST_SHARE: usize = 4 * STRETCH_BYTES;

/// A thread starts only where children go on for so many bytes, and tries so many places.
const PROBE: usize = 4096;
const MOST_PROBES: usize = 64;

/// A folded list or object, as far as it has been checked.
struct Rest<'t> {
    parent: Token,
    /// That of one of its values, as most of the others are typed alike.
    template: Option<&'t Template>,
    stretches: Stretches,
    /// The offset of the next child, or of the closing bracket.
    at: usize,
}

impl Scanner<'_> {
    /// Checks the rest of the container at `index`, and leaves only stretches inside it.
    #[inline(never)]
    pub(super) fn fold(
        &mut self,
        own: &mut Token,
        index: usize,
        at: usize,
        depth: usize,
    ) -> Option<usize> {
        let has_keys = own.kind == Kind::Object;
        let (mut stretches, mut child, mut last) = (Stretches::default(), index + 1, index);
        while let Some(first) = self.tokens.get(child) {
            last = child + usize::from(has_keys);
            let value = self.tokens[last];
            stretches.push(first.start as usize..value.end as usize);
            child = value.next as usize;
        }
        let template = Template::of(self.text, &self.tokens, last);
        self.tokens.truncate(index + 1);
        let (joint, mut rest) = (
            stretches.0.last().map_or(at, |last| last.span.end)..at,
            Rest { parent: *own, template: template.as_ref(), stretches, at },
        );
        if self.threads > 1 {
            self.share_rest(&mut rest, joint, depth)?;
        }
        self.go_through(&mut rest, depth, |_| false)?;
        let Rest { parent, stretches, at, .. } = rest;
        *own = parent;
        for Stretch { span, count } in stretches.0 {
            let token = Token::new(Kind::Stretch, span, self.tokens.len() + 1);
            self.tokens.push(Token { count: count as u16, ..token });
        }
        Some(at)
    }

    /// Checks children up to the closing bracket, or up to one at whose offset it `stops`.
    fn go_through(
        &mut self,
        rest: &mut Rest,
        depth: usize,
        stops: impl Fn(usize) -> bool,
    ) -> Option<()> {
        let has_keys = rest.parent.kind == Kind::Object;
        let close = if has_keys { b'}' } else { b']' };
        while self.byte(rest.at) != close && !stops(rest.at) {
            let at = if has_keys { self.after_key::<false>(rest.at)? } else { rest.at };
            let alike = |own: &Template| Some(Token::new(own.kind, at..own.end(self.text, at)?, 0));
            let alike = rest.template.and_then(alike);
            let value = alike.or_else(|| self.value::<false>(at, depth + 1))?;
            rest.stretches.push(rest.at..value.end as usize);
            rest.at = self.after_child(&mut rest.parent, value, close)?;
        }
        Some(())
    }

    /// Does some of the same on several threads. Each starts where the text looks as it does at the
    /// `joint` between two children, and its work counts only if the one before it ends just there.
    fn share_rest(&mut self, rest: &mut Rest, joint: Range<usize>, depth: usize) -> Option<()> {
        let (text, share) = (self.text, (self.text.len() - rest.at) / self.threads);
        let pattern =
            text.as_bytes().get(joint.start - 1..=joint.end).filter(|_| share > LEAST_SHARE);
        let (is_over, parent) = (&AtomicBool::new(false), Token { count: 0, ..rest.parent });
        let template = rest.template;
        let check = move |at: usize, end: usize| {
            let mut scanner = Scanner::new(text, Vec::new());
            let mut own = Rest { parent, template, stretches: Stretches::default(), at };
            scanner
                .go_through(&mut own, depth, |at| at >= end || is_over.load(Ordering::Relaxed))?;
            Some((scanner, own))
        };
        // Between two doors of a room the text looks the same, but there the list soon ends.
        let goes_on = |&at: &usize| check(at, at + PROBE).is_some_and(|own| own.1.at >= at + PROBE);
        let guess = |from: usize| {
            let near = &text.as_bytes()[from..from + STRETCH_BYTES];
            let found = memchr::memmem::find_iter(near, pattern.filter(|own| own.is_ascii())?);
            found.map(|at| from + at + joint.len() + 1).take(MOST_PROBES).find(goes_on)
        };
        let starts: Vec<usize> = pattern
            .iter()
            .flat_map(|_| 1..self.threads)
            .filter_map(|index| guess(rest.at + index * share))
            .collect();
        std::thread::scope(|scope| {
            let ends = starts.iter().skip(1).copied().chain([usize::MAX]);
            let helpers = starts.iter().zip(ends).map(|(&at, end)| {
                (at, std::thread::Builder::new().spawn_scoped(scope, move || check(at, end)))
            });
            let outcome =
                helpers.collect::<Vec<_>>().into_iter().try_for_each(|(start, helper)| {
                    self.go_through(rest, depth, |at| at >= start)?;
                    // A fault is found again by this thread, which knows that it is the first.
                    if rest.at == start
                        && let Some((scanner, own)) =
                            helper.ok().and_then(|helper| helper.join().ok()?)
                    {
                        (self.is_relaxed, self.has_comments) = (
                            self.is_relaxed | scanner.is_relaxed,
                            self.has_comments | scanner.has_comments,
                        );
                        (rest.parent.count, rest.parent.holds) = (
                            rest.parent.count.saturating_add(own.parent.count),
                            rest.parent.holds | own.parent.holds,
                        );
                        rest.stretches.0.extend(own.stretches.0);
                        rest.at = own.at;
                    }
                    Some(())
                });
            is_over.store(true, Ordering::Relaxed);
            outcome
        })
    }
}
