//! The members of an object, each either taken for its meaning or left to be copied.

use std::collections::HashSet;

use smallvec::SmallVec;

use super::keys::{self, Key, Known};
use super::options::Reader;
use super::plan::{Doubt, Guess, Remark};
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::json::{Member, Node};
use crate::piece::Properties;

pub(crate) struct Field<'a> {
    pub(crate) member: Member<'a>,
    pub(crate) known: Option<Known>,
    pub(crate) is_taken: bool,
}

#[derive(Default)]
pub(crate) struct Fields<'a> {
    all: SmallVec<[Field<'a>; 6]>,
    /// A bit for each [`Key`] that some member has. Most that are asked for are absent.
    present: u32,
}

/// Up to here, comparing every pair of keys beats hashing.
const FEW: usize = 16;

pub(crate) fn repeated(member: &Member) -> Error {
    let error = member.key.error(format!("the key {} is repeated", quoted(&member.name())));
    error.with_help("remove or rename one of the two")
}

impl<'a> Fields<'a> {
    /// Refuses a repeated key, because one of its values would be lost.
    pub(crate) fn new(members: impl IntoIterator<Item = Member<'a>>) -> Result<Self> {
        let mut fields = Self::default();
        fields.fill(members, |member| keys::lookup(&member.name()), false)?;
        Ok(fields)
    }

    /// The same for the members of a piece, whose keys mean what `reader` says.
    #[inline]
    pub(crate) fn load(&mut self, node: Node<'a>, reader: &Reader) -> Result<()> {
        self.fill(node.members(), |member| reader.meaning(member), false)
    }

    /// The same for members of which `Shape` and `SHAPE` are different ones, as in map data.
    pub(crate) fn case_sensitive(members: impl IntoIterator<Item = Member<'a>>) -> Result<Self> {
        let mut fields = Self::default();
        fields.fill(members, |member| keys::lookup(&member.name()), true)?;
        Ok(fields)
    }

    #[inline]
    fn fill(
        &mut self,
        members: impl IntoIterator<Item = Member<'a>>,
        meaning: impl Fn(&Member) -> Option<Known>,
        allows_twins: bool,
    ) -> Result<()> {
        let mut names = None;
        for member in members {
            let mut known = meaning(&member);
            if known.is_none_or(|known| self.has(known.1)) {
                let (name, few) = (member.name(), &self.all[..self.all.len().min(FEW)]);
                if few.iter().any(|field| field.member.name() == name)
                    || (few.len() == FEW && !names.get_or_insert_with(HashSet::new).insert(name))
                {
                    return Err(repeated(&member));
                }
            }
            if let Some(&(spelling, key)) = known {
                let mut others =
                    if self.has(key) { self.all.iter_mut() } else { Default::default() };
                // Of "name" and "NAME", the first is ours and the second is copied.
                match others.find(|field| field.known == known) {
                    Some(twin) => known = Self::settle(twin, &member, spelling, allows_twins)?,
                    None => self.present |= 1 << key as u8,
                }
            }
            self.all.push(Field { member, known, is_taken: false });
        }
        Ok(())
    }

    /// Leaves the meaning to one of two members that spell a key alike. Gives that of `member`.
    fn settle(
        twin: &mut Field,
        member: &Member,
        spelling: &str,
        allows_twins: bool,
    ) -> Result<Option<Known>> {
        let [is_exact, twin_is_exact] = [member, &twin.member].map(|each| each.name() == spelling);
        let is_theirs = twin.known.is_some_and(|known| !known.1.is_native())
            && [member, &twin.member].iter().all(|own| own.value.is_scalar());
        let may_differ =
            allows_twins || is_theirs || (spelling == "name" && (is_exact || twin_is_exact));
        if !may_differ || member.name() == twin.member.name() {
            return Err(repeated(member));
        }
        Ok(if is_exact { twin.known.take() } else { None })
    }

    #[inline]
    pub(crate) fn has(&self, key: Key) -> bool {
        self.present & (1 << key as u8) != 0
    }

    pub(crate) fn all(&self) -> &[Field<'a>] {
        &self.all
    }

    #[inline]
    pub(crate) fn left(&self) -> impl Iterator<Item = &Field<'a>> {
        self.all.iter().filter(|field| !field.is_taken)
    }

    /// Takes the value of the best spelling of `key` that `fits`.
    #[inline]
    pub(crate) fn take_if(
        &mut self,
        key: Key,
        fits: impl Fn(Node<'a>) -> bool,
    ) -> Option<(&'static str, Node<'a>)> {
        if !self.has(key) {
            return None;
        }
        let candidates = self.all.iter_mut().filter(|field| {
            !field.is_taken
                && field.known.is_some_and(|known| known.1 == key)
                && fits(field.member.value)
        });
        // Better spellings come earlier in the one table.
        let field = candidates.min_by_key(|field| field.known.map(std::ptr::from_ref))?;
        field.is_taken = true;
        Some((field.known?.0, field.member.value))
    }

    /// The same for a key of ours. Serializers write `null` for "none", so that counts as absent.
    #[inline]
    pub(crate) fn take(&mut self, key: Key, fits: impl Fn(Node<'a>) -> bool) -> Option<Node<'a>> {
        self.take_if(key, fits).map(|taken| taken.1).filter(|value| !value.is_null())
    }

    /// Makes `key` a key of the user's own, which nothing takes.
    pub(crate) fn disown(&mut self, key: Key) {
        self.present &= !(1 << key as u8);
    }

    #[inline]
    pub(crate) fn peek(&self, name: &str) -> Option<Node<'a>> {
        self.members().find(|member| member.is(name)).map(|member| member.value)
    }

    pub(crate) fn take_named(&mut self, name: &str) -> Option<Node<'a>> {
        let field = self.all.iter_mut().find(|field| !field.is_taken && field.member.is(name))?;
        field.is_taken = true;
        Some(field.member.value)
    }

    /// A remark for each unknown key left that `meant` takes for a key that is absent.
    #[inline]
    pub(crate) fn slips(
        &self,
        meant: impl Fn(&Member) -> Option<&'static str>,
    ) -> impl Iterator<Item = Remark> {
        self.left().filter(|field| field.known.is_none()).filter_map(move |field| {
            let meant = meant(&field.member)?;
            let is_absent = !self.all.iter().any(|field| field.member.is(meant));
            let guess =
                || Guess::new(Some(&field.member.name()), field.member.key, Doubt::Slip(meant));
            is_absent.then(|| Remark::Guess(guess()))
        })
    }

    /// The members that were not taken.
    #[inline]
    pub(crate) fn members(&self) -> impl Iterator<Item = &Member<'a>> {
        self.left().map(|field| &field.member)
    }

    #[inline]
    pub(crate) fn properties(&self) -> Properties {
        self.members()
            .map(|member| (member.name().as_ref().into(), member.value.compact()))
            .collect()
    }
}
