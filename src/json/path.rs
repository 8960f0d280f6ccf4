//! The one walker of paths, such as `rooms.*.doors.*.x,y`.
//!
//! Dots lead into objects and lists, `*` is every member or entry, `.` is the value itself, and
//! commas in the last step name several members. A name that meets a list leads into each entry.

use smallvec::{SmallVec, smallvec};

use super::node::{Member, Node};
use crate::escape::push_json_string;
use crate::grid::Value;

/// What a path leads to.
#[derive(Clone)]
pub(crate) struct Found<'a> {
    /// The list or object that has the values. For `.`, the value itself.
    pub(crate) holder: Node<'a>,
    /// The key of the value, if a `*` stood for it.
    pub(crate) key: Option<Node<'a>>,
    /// One for each name of the last step, of which at least one is there.
    pub(crate) values: SmallVec<[Option<Node<'a>>; 4]>,
}

impl<'a> Found<'a> {
    pub(crate) fn one(holder: Node<'a>, key: Option<Node<'a>>, value: Node<'a>) -> Self {
        Self { holder, key, values: smallvec![Some(value)] }
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.values.iter().flatten().copied()
    }

    /// The first value that is there.
    pub(crate) fn node(&self) -> Node<'a> {
        self.nodes().next().expect("one is there")
    }

    /// The value, unless the last step names several.
    pub(crate) fn only(&self) -> Option<Node<'a>> {
        if let [only] = self.values[..] { only } else { None }
    }
}

/// Where the start of a path leads.
pub(crate) enum Step<'a, 'p> {
    /// To this value, with the rest of the path.
    One(Node<'a>, &'p str),
    /// To each member or entry, with the rest of the path.
    Every(&'p str),
    /// To the members that its commas part.
    Several,
    /// The name is not there.
    Nowhere(&'p str),
}

pub(crate) fn is_end(path: &str) -> bool {
    matches!(path, "" | ".")
}

/// The rest of `path` if it starts with the key `name`, in any letter case.
pub(crate) fn after<'p>(path: &'p str, name: &str) -> Option<&'p str> {
    let (start, rest) = path.split_at_checked(name.len())?;
    let rest = if rest.is_empty() { rest } else { rest.strip_prefix('.')? };
    start.eq_ignore_ascii_case(name).then_some(rest)
}

impl<'a> Node<'a> {
    /// The first step of `path`. A key that is spelt just so, dots and all, wins.
    pub(crate) fn step<'p>(self, path: &'p str) -> Step<'a, 'p> {
        let spelt = |member: Member<'a>| {
            let name = member.name();
            // Most keys differ from the path in their first letter.
            if let (Some(own @ b'!'..=b'~'), Some(wanted)) =
                (name.bytes().next(), path.bytes().next())
                && !own.eq_ignore_ascii_case(&wanted)
            {
                return None;
            }
            let rest = after(path, name.trim()).or_else(|| after(path, &name))?;
            Some((rest, !path.starts_with(&*name), member.value))
        };
        let best = self.members().filter_map(spelt).min_by_key(|each| (each.0.len(), each.1));
        if let Some((rest, _, value)) = best {
            return Step::One(value, rest);
        }
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        let is_index = |name: &str| name.trim().parse::<usize>().is_ok();
        match self.child(first) {
            Some(item) => Step::One(item, rest),
            None if first == "*" => Step::Every(rest),
            None if self.is_array() && !first.split(',').all(is_index) => Step::Every(path),
            None if first.contains(',') && rest.is_empty() => Step::Several,
            None => Step::Nowhere(first),
        }
    }

    fn child(self, name: &str) -> Option<Self> {
        self.best(name.trim()).or_else(|| self.items().nth(name.trim().parse().ok()?))
    }

    /// Its entries, or its members' values with their keys.
    pub(crate) fn children_with_keys(self) -> impl Iterator<Item = (Option<Self>, Self)> {
        let members = self.members().map(|member| (Some(member.key), member.value));
        self.items().map(|item| (None, item)).chain(members)
    }

    /// Calls `each` with all that `path` leads to, but for nulls.
    pub(crate) fn walk(self, path: &str, each: &mut impl FnMut(Found<'a>)) {
        self.search(path, each, &mut |_, _| ());
    }

    /// The same, and tells `missed` of each name that a value lacks. Says whether the path met
    /// anything, if only a null or an empty list.
    pub(crate) fn search(
        self,
        path: &str,
        each: &mut impl FnMut(Found<'a>),
        missed: &mut impl FnMut(Self, &str),
    ) -> bool {
        self.search_from(self, None, path, each, missed)
    }

    fn search_from(
        self,
        holder: Self,
        key: Option<Self>,
        path: &str,
        each: &mut impl FnMut(Found<'a>),
        missed: &mut impl FnMut(Self, &str),
    ) -> bool {
        if self.is_null() {
            return true;
        } else if is_end(path) {
            each(Found::one(holder, key, self));
            return true;
        }
        match self.step(path) {
            Step::One(inner, rest) => inner.search_from(self, None, rest, each, missed),
            Step::Every(rest) => {
                let is_empty = !self.is_scalar() && self.len() == 0;
                self.children_with_keys().fold(is_empty, |is_met, (key, inner)| {
                    inner.search_from(self, key, rest, each, missed) || is_met
                })
            }
            Step::Several => {
                let named = |name| {
                    self.child(name).or_else(|| {
                        missed(self, name);
                        None
                    })
                };
                let mut values: SmallVec<[Option<Self>; 4]> = path.split(',').map(named).collect();
                let is_met = values.iter().any(Option::is_some);
                values.iter_mut().for_each(|value| *value = value.filter(|own| !own.is_null()));
                if values.iter().any(Option::is_some) {
                    each(Found { holder: self, key: None, values });
                }
                is_met
            }
            Step::Nowhere(name) => {
                missed(self, name);
                false
            }
        }
    }

    /// What `path` leads to, if that is just one thing.
    pub(crate) fn follow(self, path: &str) -> Option<Found<'a>> {
        let (mut last, mut count) = (None, 0);
        self.walk(path, &mut |found| (last, count) = (Some(found), count + 1));
        last.filter(|_| count == 1)
    }

    /// This value without those that start at the offsets in `gone`, which is sorted. `None` if
    /// nothing is left of it.
    pub(crate) fn without(self, gone: &[usize]) -> Option<Value> {
        let gone = &gone[gone.partition_point(|&start| start < self.start())..];
        match gone.first() {
            Some(&start) if start == self.start() => return None,
            Some(&start) if start < self.end() => {}
            _ => return Some(self.compact()),
        }
        let mut kept = Vec::new();
        for (key, value) in self.children_with_keys() {
            let mut text = String::new();
            if let Some(key) = key {
                push_json_string(&mut text, &Member { key, value }.name());
                text.push(':');
            }
            kept.extend(value.without(gone).map(|value| text + value.as_json()));
        }
        let [open, close] = if self.is_array() { ['[', ']'] } else { ['{', '}'] };
        (!kept.is_empty()).then(|| Value::raw(format!("{open}{}{close}", kept.join(","))))
    }
}
