//! The tokens of a text, or of some part of it.

use std::ops::Range;
use std::sync::Arc;

use super::hints::syntax_error;
use super::scan::Scanner;
use super::source::Source;
use super::token::Token;
use crate::error::Result;
use crate::grid::Value;

/// More would only wait for memory.
const MOST_THREADS: usize = 8;

#[derive(Debug)]
pub(crate) struct Tokens {
    pub(crate) source: Arc<Source>,
    /// In the order of the text.
    pub(super) list: Vec<Token>,
    /// How many may share the work on a large list or object.
    pub(crate) threads: usize,
}

/// A whole document or line among some [`Tokens`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub(super) index: usize,
    /// Whether it takes a liberty that strict JSON does not allow.
    pub(crate) is_relaxed: bool,
    pub(crate) has_comments: bool,
}

impl Tokens {
    pub(crate) fn new(source: Arc<Source>) -> Self {
        Self { source, list: Vec::new(), threads: 1 }
    }

    /// Scans a text that should be one value.
    pub(crate) fn document(text: String) -> Result<(Self, Root)> {
        Self::on_threads(text, 1)
    }

    pub(crate) fn on_threads(text: String, threads: usize) -> Result<(Self, Root)> {
        let span = 0..text.len();
        let mut tokens = Self {
            threads: threads.clamp(1, MOST_THREADS),
            ..Self::new(Arc::new(Source::new(text, 1, 0)))
        };
        let root = tokens.push_value(span)?;
        Ok((tokens, root))
    }

    /// Scans a user's value again, to look inside it.
    pub(crate) fn of(value: &Value) -> (Self, Root) {
        Self::document(value.as_json().to_owned()).expect("a value is valid JSON")
    }

    /// Scans a later part of the text, which should be one value. An error is located.
    pub(crate) fn push_value(&mut self, span: Range<usize>) -> Result<Root> {
        let (text, index) = (&self.source.text()[..span.end], self.list.len());
        let mut scanner = Scanner::new(text, std::mem::take(&mut self.list));
        scanner.threads = self.threads;
        scanner.whole(span.start);
        let Scanner { tokens, fault, is_relaxed, has_comments, .. } = scanner;
        self.list = tokens;
        match fault {
            None => Ok(Root { index, is_relaxed, has_comments }),
            Some((fault, at)) => {
                self.list.truncate(index);
                Err(self.source.locate(syntax_error(text, span.start, fault, at)))
            }
        }
    }

    /// Makes these the tokens of some items or members that have been checked before.
    pub(crate) fn load_stretch(&mut self, span: Range<usize>, has_keys: bool) {
        self.list.clear();
        let mut scanner = Scanner::new(self.source.text(), std::mem::take(&mut self.list));
        scanner.stretch(span, has_keys).expect("the stretch was checked with its document");
        self.list = scanner.tokens;
    }
}
