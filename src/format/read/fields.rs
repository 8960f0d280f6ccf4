//! The members of an object, each either taken for its meaning or left to be copied.

use std::collections::HashSet;

use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::format::json::{Member, Node, compact, scalar};
use crate::format::keys::{self, Key, Known};
use crate::math::{Step, YAxis};
use crate::piece::{Properties, Settings};
use crate::warning::{Warning, WarningKind};

pub(crate) struct Field<'a> {
    pub(super) member: Member<'a>,
    pub(super) known: Option<Known>,
    pub(super) taken: bool,
}

#[derive(Default)]
pub(crate) struct Fields<'a>(SmallVec<[Field<'a>; 6]>);

/// Up to here, comparing every pair of keys beats hashing.
const FEW: usize = 16;

pub(crate) fn repeated(member: &Member) -> Error {
    let error = member.key.error(format!("the key {} is repeated", quoted(&member.name)));
    error.with_help("remove or rename one of the two")
}

impl<'a> Fields<'a> {
    /// Refuses a repeated key, because one of its values would be lost.
    pub(crate) fn new(members: impl IntoIterator<Item = Member<'a>>) -> Result<Self> {
        let (mut fields, mut names) = (Self::default(), HashSet::new());
        for member in members {
            let (mut known, few) =
                (keys::lookup(&member.name), &fields.0[..fields.0.len().min(FEW)]);
            if few.iter().any(|field| field.member.name == member.name)
                || (few.len() == FEW && !names.insert(member.name.clone()))
            {
                return Err(repeated(&member));
            }
            let twin = known.and_then(|_| fields.0.iter_mut().find(|field| field.known == known));
            match twin {
                // Map data often has both "name" and "NAME".
                Some(twin) if member.name == "name" => twin.known = None,
                Some(twin) if twin.member.name == "name" => known = None,
                Some(_) => return Err(repeated(&member)),
                None => {}
            }
            fields.0.push(Field { member, known, taken: false });
        }
        Ok(fields)
    }

    pub(super) fn left(&self) -> impl Iterator<Item = &Field<'a>> {
        self.0.iter().filter(|field| !field.taken)
    }

    /// Takes the value of the best spelling of `key` that `fits`.
    pub(super) fn take_if(
        &mut self,
        key: Key,
        fits: impl Fn(Node<'a>) -> bool,
    ) -> Option<(&'static str, Node<'a>)> {
        let rank =
            |field: &&mut Field| keys::KEYS.iter().position(|&known| Some(known) == field.known);
        let candidates = self.0.iter_mut().filter(|field| {
            !field.taken
                && field.known.is_some_and(|known| known.1 == key)
                && fits(field.member.value)
        });
        let field = candidates.min_by_key(rank)?;
        field.taken = true;
        Some((field.known?.0, field.member.value))
    }

    /// Takes the value of `key`. Serializers write `null` for "none", so that counts as absent.
    pub(super) fn take(&mut self, key: Key) -> Option<Node<'a>> {
        self.take_fitting(key, |_| true)
    }

    /// The same, for a value that `fits`. Any other is left to be copied.
    pub(super) fn take_fitting(
        &mut self,
        key: Key,
        fits: impl Fn(Node<'a>) -> bool,
    ) -> Option<Node<'a>> {
        self.take_if(key, fits).map(|taken| taken.1).filter(|value| !value.is_null())
    }

    pub(crate) fn peek(&self, name: &str) -> Option<Node<'a>> {
        self.left().find(|field| field.member.is(name)).map(|field| field.member.value)
    }

    pub(crate) fn take_named(&mut self, name: &str) -> Option<Node<'a>> {
        let field = self.0.iter_mut().find(|field| !field.taken && field.member.is(name))?;
        field.taken = true;
        Some(field.member.value)
    }

    /// Takes `version` if it is ours, and refuses a later one.
    pub(crate) fn take_version(&mut self) -> Result<()> {
        // Any other text is a version of the user's own.
        let is_ours = |node: &Node| !node.is_string() || node.text == "\"1\"";
        let Some(node) = self.peek("version").filter(is_ours) else {
            return Ok(());
        };
        match node.number() {
            Some(1.0) => drop(self.take_named("version")),
            Some(later) if later > 1.0 && later.floor() == later => {
                let error = node.expected("version 1, the latest that this release reads");
                return Err(
                    error.with_help("update polyturn; if the number is your own, rename the key")
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes the settings. If `are_ours` is false, a value that is no setting is left to be copied.
    pub(crate) fn take_settings(&mut self, are_ours: bool) -> Result<Settings> {
        fn setting<'a, T>(
            fields: &mut Fields<'a>,
            key: Key,
            are_ours: bool,
            read: fn(Node<'a>) -> Result<T>,
        ) -> Result<Option<T>> {
            fields.take_fitting(key, |value| are_ours || read(value).is_ok()).map(read).transpose()
        }
        Ok(Settings {
            y_axis: setting(self, Key::YAxis, are_ours, y_axis)?,
            grid_step: setting(self, Key::GridStep, are_ours, step)?,
            cell_size: setting(self, Key::CellSize, are_ours, step)?,
            empty: self.take_if(Key::Empty, Node::is_scalar).map(|taken| scalar(taken.1)),
        })
    }

    /// A warning for each key left that is one slip from one of `known` that is absent.
    pub(super) fn slips(
        &self,
        known: impl Iterator<Item = &'static str> + Clone,
    ) -> impl Iterator<Item = Warning> {
        self.slips_by(move |member| keys::slip(&member.name, known.clone()))
    }

    /// The same, for the key that `meant` takes a member for.
    pub(super) fn slips_by(
        &self,
        meant: impl Fn(&Member) -> Option<&'static str>,
    ) -> impl Iterator<Item = Warning> {
        self.left().filter(|field| field.known.is_none()).filter_map(move |field| {
            let meant = meant(&field.member)?;
            let message = format!(
                "{} is copied as a key of your own; did you mean \"{meant}\"?",
                quoted(&field.member.name)
            );
            let is_absent = !self.0.iter().any(|field| field.member.is(meant));
            is_absent.then(|| Warning::new(WarningKind::UnknownKey, message))
        })
    }

    /// The members that were not taken.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Member<'a>> {
        self.left().map(|field| &field.member)
    }

    pub(crate) fn properties(&self) -> Properties {
        self.members()
            .map(|member| (member.name.as_ref().into(), compact(member.value.text)))
            .collect()
    }
}

pub(super) fn y_axis(node: Node) -> Result<YAxis> {
    let word = node.string().unwrap_or_default();
    let axis = [YAxis::Down, YAxis::Up]
        .into_iter()
        .find(|axis| word.trim().eq_ignore_ascii_case(axis.word()));
    axis.ok_or_else(|| node.expected("\"down\" or \"up\"").with_help("say which way y grows"))
}

fn step(node: Node) -> Result<Step> {
    let size = node
        .number()
        .ok_or_else(|| node.expected("a number").with_help("write a size such as 1 or 0.25"))?;
    Step::new(size).map_err(|error| node.blame(error))
}
