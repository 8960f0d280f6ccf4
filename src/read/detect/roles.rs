//! What each member of a foreign object is to its siblings, and how sure that is.

use super::beside::is_a_label;
use super::look::{Look, could_be_a_row};
use super::members::{MemberKind, is_point, is_slip};
use super::shape_keys::Table;
use super::summary::Summary;
use super::survey::{Context, Survey};
use crate::json::{Member, Node};
use crate::read::keys::{self, Key};
use crate::read::options::{Lists, Reader};
use crate::read::plan::{Container, Doubt, Guess, Reading, Section};
use crate::read::slots::{Scope, Slot};

/// Four turns, and their mirror images.
const MOST_STATES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Piece,
    /// It holds pieces.
    Wrapper,
    Copied,
}

/// Where an object lies.
#[derive(Clone, Default)]
pub(super) struct Place {
    /// The keys that lead to it.
    pub(super) path: Vec<String>,
    /// What goes before the names of its pieces.
    pub(super) prefix: String,
    /// Whether `--pieces-key` names it.
    pub(super) is_stated: bool,
}

impl Place {
    pub(super) fn inside(&self, key: &str) -> Self {
        let path = self.path.iter().cloned().chain([key.to_owned()]).collect();
        Self { path, prefix: self.prefix.clone(), is_stated: false }
    }

    /// As `--pieces-key` spells it.
    pub(super) fn dotted(&self) -> String {
        if self.path.is_empty() { ".".to_owned() } else { self.path.join(".") }
    }
}

/// The members of one object, and the role of each.
pub(super) struct Siblings<'a> {
    node: Node<'a>,
    place: &'a Place,
    reader: &'a Reader,
    members: &'a [Summary],
    roles: Vec<Role>,
    pub(super) pieces: usize,
    pub(super) wrappers: usize,
    /// The commonest kind among the pieces, if there are several.
    usual: Option<MemberKind>,
}

impl<'a> Siblings<'a> {
    pub(super) fn new(
        node: Node<'a>,
        members: &'a [Summary],
        place: &'a Place,
        reader: &'a Reader,
    ) -> Self {
        let roles = match members.iter().any(|member| member.is_wrapper) && !place.is_stated {
            true => roles_by_name(node, members),
            false => roles_by_content(node, members, reader),
        };
        let kinds = members.iter().zip(&roles).filter(|each| *each.1 == Role::Piece);
        let kinds = kinds.map(|each| each.0.kind);
        let wrappers = roles.iter().filter(|&&role| role == Role::Wrapper).count();
        let (pieces, usual) = (kinds.clone().count(), usual_kind(kinds));
        Self { node, place, reader, members, roles, pieces, wrappers, usual }
    }

    pub(super) fn member(&self, index: usize) -> Member<'a> {
        self.node.member_at(self.members[index].start as usize)
    }

    #[inline]
    pub(super) fn role(&self, index: usize) -> Reading<Role> {
        let (role, summary) = (self.roles[index], self.members[index]);
        let doubt = match role {
            _ if summary.kind == MemberKind::Skipped => return Reading::Stated(role),
            Role::Piece => self.doubt_piece(index),
            Role::Wrapper => self.doubt_wrapper(&self.member(index)),
            Role::Copied => self.doubt_copied(&self.member(index), summary.kind),
        };
        Reading::unless(role, doubt.map(|doubt| Guess::about(&self.member(index), doubt)))
    }

    #[inline]
    fn doubt_piece(&self, index: usize) -> Option<Doubt> {
        let Summary { kind: kind @ MemberKind::Bare(_), is_odd, .. } = self.members[index] else {
            return None;
        };
        // {"name": "T", "layout": [[…]]} and {"grid": [[…]], "mask": [[…]]} may be one piece each.
        let could_be_a_key = match self.pieces {
            1 => {
                self.node.get("name").is_some_and(Node::is_scalar)
                    || (self.wrappers > 0 && keys::names_drawing(&self.member(index).name()))
            }
            2 => self.place.path.is_empty() && keys::names_drawing(&self.member(index).name()),
            _ => false,
        };
        // So may {"shape_cells": [[…]], "star_cells": [[…]]}.
        let has_cells = || {
            matches!((self.pieces, kind), (2 | 3, MemberKind::Bare(Look::Pairs | Look::Points)))
                && self.member(index).lower_name().ends_with("cells")
        };
        if !self.place.is_stated
            && (could_be_a_key || has_cells() || (is_odd && is_slip(&self.member(index).name())))
        {
            return Some(Doubt::NameOrKey { path: self.place.dotted() });
        }
        let usual = self.usual.filter(|&usual| usual != kind)?;
        (usual != family(kind) || (is_odd && is_point(&self.member(index), kind)))
            .then_some(Doubt::OtherForm)
    }

    fn doubt_wrapper(&self, member: &Member) -> Option<Doubt> {
        let (value, name) = (member.value, member.name());
        // "states": {"flat": [[…]], "tall": [[…]]}
        if value.is_object() {
            let is_table = matches!(keys::lookup(&name), Some((_, Key::States)))
                && value.members().all(|inner| Look::of(inner.value).is_some());
            return is_table
                .then(|| Doubt::MapOrStates { path: self.place.inside(&name).dotted() });
        }
        // {"T": {"shapes": [[[…]], [[…]]]}, "O": …}, where the second shape is a turn of the first.
        if self.place.prefix.is_empty() || self.reader.lists == Some(Lists::Pieces) {
            return None;
        }
        let table = could_be_states(value, self.reader)?;
        let section = Section::new(value.span(), Container::List);
        let slot = Slot { node: value, key: None, position: 1, section: &section };
        let cx =
            Context { reader: self.reader, scope: Scope::Line(slot), survey: &Survey::default() };
        let [turns, others] = cx.count_turns(&slot, table);
        (turns > 0 && others == 0).then_some(Doubt::ListOrStates)
    }

    /// Whether a member that is not like the pieces beside it could hold a shape all the same.
    fn doubt_copied(&self, member: &Member, kind: MemberKind) -> Option<Doubt> {
        let value = member.value;
        let could_be_a_piece = match kind {
            MemberKind::Piece | MemberKind::Container { is_telling: true } => true,
            MemberKind::Bare(look) => {
                self.pieces > 0 || (look.is_telling() && Look::of(value).is_none())
            }
            // "S": [[0,1,1], 5], "I": [2,2,2,2] and "S": {"shpae": [[…]]} are broken pieces.
            _ if self.pieces > 0 => {
                value.first().is_some_and(Node::is_array)
                    || could_be_a_row(value)
                    || has_bare_shape(value, 1)
                    || value
                        .members()
                        .any(|inner| inner.value.is_array() && keys::names_drawing(&inner.name()))
            }
            // "bars": {"I": [1,1,1,1]} is a group, and "colors": {"I": [0,1,1,1]} is none.
            MemberKind::Lone | MemberKind::Container { .. } | MemberKind::Other => {
                value.members().any(|own| {
                    let is_a_bar = matches!(
                        own.name().as_bytes(),
                        [b'a'..=b'z'] | [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9']
                    ) && could_be_a_row(own.value)
                        && !is_a_label(&member.name());
                    is_a_bar
                        || (kind == MemberKind::Lone
                            && Look::of(own.value).is_some_and(Look::is_telling))
                })
            }
            _ => false,
        };
        could_be_a_piece
            .then(|| Doubt::CopiedShape { path: self.place.inside(&member.name()).dotted() })
    }
}

/// Usual names such as "shapes" win over all else, and "pieces" over the other usual names.
fn roles_by_name(node: Node, members: &[Summary]) -> Vec<Role> {
    let is_ours =
        |member: &Summary| member.is_wrapper && node.member_at(member.start as usize).is("pieces");
    let has_ours = members.iter().any(is_ours);
    let is_taken = |member: &Summary| if has_ours { is_ours(member) } else { member.is_wrapper };
    members
        .iter()
        .map(|member| if is_taken(member) { Role::Wrapper } else { Role::Copied })
        .collect()
}

/// Whatever is plainly a piece comes first, then whatever could be one.
fn roles_by_content(node: Node, members: &[Summary], reader: &Reader) -> Vec<Role> {
    let any = |test: fn(MemberKind) -> bool| members.iter().any(|member| test(member.kind));
    let (any_telling, any_piece) = (any(MemberKind::is_telling), any(MemberKind::is_piece));
    let has_direct = any(|kind| kind.is_piece() && kind.is_telling());
    let has_container = any(|kind| matches!(kind, MemberKind::Container { .. }));
    let lone_count = members.iter().filter(|member| member.kind == MemberKind::Lone).count();
    let role = |member: &Summary| match member.kind {
        MemberKind::Container { is_telling } if is_telling || !any_telling => Role::Wrapper,
        MemberKind::Bare(Look::Words) if !any_piece && !has_container => Role::Piece,
        MemberKind::Lone if lone_count == 1 && !any_piece && !has_container => Role::Wrapper,
        kind if kind.is_piece() && (has_direct || !has_container) => Role::Piece,
        _ => Role::Copied,
    };
    let mut roles: Vec<Role> = members.iter().map(role).collect();
    // {"T": [{"shape": …}, {"shape": …}], "S": […]} may hold states, which the whole file decides.
    let groups = || members.iter().zip(&roles).filter(|each| *each.1 == Role::Wrapper);
    let value = |member: &Summary| node.member_at(member.start as usize).value;
    if groups().nth(1).is_some()
        && groups().all(|each| could_be_states(value(each.0), reader).is_some())
    {
        roles
            .iter_mut()
            .filter(|role| **role == Role::Wrapper)
            .for_each(|role| *role = Role::Piece);
    }
    roles
}

/// Whether a whole document is what `orientations` makes of one bare shape: its turns, in order.
pub(super) fn is_lone_table(root: Node, reader: &Reader) -> bool {
    let section = Section::new(root.span(), Container::Alone);
    let slot = Slot { node: root, key: None, position: 1, section: &section };
    let cx = Context { reader, scope: Scope::Line(slot), survey: &Survey::default() };
    let is_bare = root.len() > 1 && root.first().is_some_and(|first| !first.is_object());
    is_bare
        && reader.lists != Some(Lists::Pieces)
        && could_be_states(root, reader).is_some_and(|table| cx.is_true(&slot, table))
}

/// A list that is short enough, and nameless enough, to be the states of one piece.
fn could_be_states<'a>(list: Node<'a>, reader: &Reader) -> Option<Table<'a>> {
    let is_nameless = |item: Node| item.get("name").or(item.get("id")).is_none();
    let is_short = list.is_array() && list.len() <= MOST_STATES;
    (is_short && list.items().all(is_nameless)).then(|| Table::bare(list, reader))?
}

/// Whether some member of `node`, or of what lies `depth` below, looks like a shape.
fn has_bare_shape(node: Node, depth: usize) -> bool {
    node.members().any(|Member { value, .. }| match Look::of_bare(value) {
        Some(look) => look != Look::Words && (look != Look::Bits || value.len() > 2),
        None => {
            let first = value.first();
            first.and_then(Look::of_bare).is_some_and(|look| look != Look::Words)
                || (depth > 0 && has_bare_shape(first.unwrap_or(value), depth - 1))
        }
    })
}

/// Looks that one author would use side by side count as one.
fn family(kind: MemberKind) -> MemberKind {
    match kind {
        MemberKind::Bare(Look::Pairs | Look::Bits) => MemberKind::Bare(Look::Matrix),
        MemberKind::Bare(Look::Words) => MemberKind::Bare(Look::Rows),
        _ => kind,
    }
}

fn usual_kind(pieces: impl Iterator<Item = MemberKind> + Clone) -> Option<MemberKind> {
    pieces.clone().nth(1)?;
    let flat = MemberKind::Bare(Look::Bits);
    if pieces.clone().all(|kind| kind == flat) {
        return Some(flat);
    }
    let bare = [Look::Points, Look::Rows, Look::Matrix].map(MemberKind::Bare);
    let families = bare.into_iter().chain([MemberKind::Piece]);
    families.max_by_key(|&usual| pieces.clone().filter(|&kind| family(kind) == usual).count())
}
