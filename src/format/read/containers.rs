//! Finds the pieces in an object that is not the native document: a map of names, or a wrapper.

use std::hash::{BuildHasher, RandomState};

use super::advice::{no_pieces, no_shape};
use super::doubts::Company;
use super::fields::{Fields, repeated};
use super::holding::{DEEPEST, Holding, Role, roles};
use super::layout::Layout;
use super::notes::{Fact, Notes};
use super::options::Reader;
use super::scope::{Home, Run};
use crate::error::Result;
use crate::escape::quoted;
use crate::format::json::{Node, stretches};

pub(super) struct Search<'a> {
    pub(super) layout: &'a mut Layout,
    pub(super) reader: &'a Reader,
    pub(super) notes: &'a Notes,
}

impl Search<'_> {
    pub(super) fn run(&mut self, root: Node) -> Result<()> {
        if self.object(root, "", "", DEEPEST)? { Ok(()) } else { Err(no_pieces(root)) }
    }

    /// Takes the pieces in `node`, which lies at `path`, and says whether it found where they are.
    fn object(&mut self, node: Node, path: &str, prefix: &str, depth: usize) -> Result<bool> {
        check_names(node)?;
        let first_run = self.layout.runs.len();
        let holdings: Vec<Holding> =
            node.members().map(|member| Holding::of(member.value, self.reader, depth)).collect();
        let roles = roles(node, &holdings, depth, self.reader);
        let count = |role| roles.iter().filter(|&&each| each == role).count();
        let (pieces, wrappers) = (count(Role::Piece), count(Role::Wrapper));
        if pieces + wrappers == 0 {
            return Ok(false);
        }
        let place = |path: &str| match path.strip_suffix('/') {
            Some(path) => format!(" under {}", quoted(path)),
            None => String::new(),
        };
        let cast: Vec<(Holding, Role)> = holdings.into_iter().zip(roles).collect();
        let company = Company::new(node, &cast, path, prefix, self.reader);
        let (mut copied, mut neighbours) = (Vec::new(), Vec::new());
        let mut members = node.members().zip(cast).peekable();
        while let Some((member, (held, role))) = members.next() {
            self.layout.warnings.extend(company.doubt(&member, held, role));
            let inner_path = || format!("{path}{}/", member.name);
            match role {
                Role::Piece => {
                    let span = member.key.start..member.value.span().end;
                    match neighbours
                        .last_mut()
                        .filter(|last: &&mut std::ops::Range<usize>| last.len() < 1 << 12)
                    {
                        Some(last) => last.end = span.end,
                        None => neighbours.push(span),
                    }
                    if members.peek().is_none_or(|next| next.1.1 != Role::Piece) {
                        let runs = stretches(neighbours.drain(..)).into_iter();
                        self.layout.runs.extend(runs.map(|stretch| Run {
                            prefix: prefix.to_owned(),
                            ..Run::new(stretch, Home::Map)
                        }));
                    }
                }
                Role::Wrapper => {
                    let prefix = if pieces + wrappers > 1 {
                        format!("{prefix}{}/", member.name)
                    } else {
                        prefix.to_owned()
                    };
                    if member.value.is_array() {
                        self.layout.push_list(member.value, &prefix);
                        self.note(format!("a list of pieces{}", place(&inner_path())), &prefix);
                    } else if !self.object(member.value, &inner_path(), &prefix, depth - 1)?
                        && member.value.members().next().is_some()
                    {
                        return Err(no_shape(
                            member.value.members().next().map_or(node, |first| first.value),
                        ));
                    }
                }
                Role::Copied => copied.push(member),
            }
        }
        if pieces > 0 {
            self.note(format!("a map from names to pieces{}", place(path)), prefix);
        }
        let own = self.layout.take_header(Fields::new(copied)?, path)?;
        if prefix.is_empty() {
            self.layout.settings = self.layout.settings.or(&own);
        } else {
            for run in &mut self.layout.runs[first_run..] {
                run.settings = run.settings.or(&own);
            }
        }
        Ok(true)
    }

    fn note(&self, container: String, prefix: &str) {
        let fact = if prefix.is_empty() {
            container.into()
        } else {
            "groups of pieces, named group/piece".into()
        };
        self.notes.add(Fact::Container(fact));
    }
}

/// Refuses a repeated name. Only hashes are kept, because a map may have millions.
fn check_names(node: Node) -> Result<()> {
    let hasher = RandomState::new();
    let mut hashes: Vec<u64> = node.members().map(|member| hasher.hash_one(&member.name)).collect();
    hashes.sort_unstable();
    let twice: Vec<u64> =
        hashes.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    if twice.is_empty() {
        return Ok(());
    }
    let mut seen = std::collections::HashSet::new();
    let mut suspects =
        node.members().filter(|member| twice.binary_search(&hasher.hash_one(&member.name)).is_ok());
    suspects
        .find(|member| !seen.insert(member.name.clone()))
        .map_or(Ok(()), |member| Err(repeated(&member)))
}
