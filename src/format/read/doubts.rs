//! When the role that a member was given is a guess, and what to say of it.

use super::advice::shape_path;
use super::holding::{Holding, Role, could_be_states};
use super::look::{Look, could_be_a_row};
use super::options::{Lists, Reader};
use super::scope::Scope;
use crate::escape::quoted;
use crate::format::json::{Member, Node};
use crate::format::keys::{self, Key};
use crate::warning::{Warning, WarningKind};

/// What is known of the object whose members are judged.
pub(super) struct Company<'a> {
    reader: &'a Reader,
    pieces: usize,
    usual: Option<Holding>,
    has_name: bool,
    is_root: bool,
    is_group: bool,
}

impl<'a> Company<'a> {
    /// `path` leads to `node`, and `prefix` goes before the names of its pieces.
    pub(super) fn new(
        node: Node,
        members: &[(Holding, Role)],
        path: &str,
        prefix: &str,
        reader: &'a Reader,
    ) -> Self {
        let pieces = members.iter().filter(|each| each.1 == Role::Piece).map(|each| each.0);
        Self {
            reader,
            pieces: pieces.clone().count(),
            usual: usual_look(pieces),
            has_name: node.get("name").is_some_and(Node::is_scalar),
            is_root: path.is_empty(),
            is_group: !prefix.is_empty(),
        }
    }

    pub(super) fn doubt(&self, member: &Member, held: Holding, role: Role) -> Option<Warning> {
        let doubt = match role {
            Role::Piece => self.doubt_piece(member, held),
            Role::Wrapper => self.doubt_wrapper(member),
            Role::Copied => self.could_be_a_piece(member.value, held).then_some(
                "could hold a shape, but is not like the pieces beside it, so it is copied and not turned",
            ),
        }?;
        Some(Warning::new(WarningKind::Guessed, format!("{} {doubt}", quoted(&member.name))))
    }

    fn doubt_piece(&self, member: &Member, held: Holding) -> Option<&'static str> {
        let Holding::Bare(look) = held else { return None };
        let could_be_a_key = match self.pieces {
            1 => self.has_name,
            2 => self.is_root && keys::names_drawing(&member.name),
            _ => false,
        };
        let is_slip = keys::slip(&member.name, keys::drawings()).is_some_and(|key| {
            key.len() > 4 && !key.starts_with(member.name.to_lowercase().as_str())
        });
        if could_be_a_key || is_slip {
            return Some(
                "is read as the name of a piece; if it is the key of a shape, say so with --shape-key",
            );
        }
        // Such as a direction or a scale.
        let is_point = look == Look::Bits && member.value.items().count() == 2;
        let is_odd = |usual| usual != held && (usual != family(held) || is_point);
        self.usual
            .is_some_and(is_odd)
            .then_some("is read as a piece, though it has another form than those beside it")
    }

    fn doubt_wrapper(&self, member: &Member) -> Option<&'static str> {
        let value = member.value;
        if value.is_object() {
            let is_table = matches!(keys::lookup(&member.name), Some((_, Key::States)))
                && value.members().all(|inner| Look::of(inner.value).is_some());
            return is_table.then_some(
                "is read as a map of pieces; if it holds the states of one, make it a list",
            );
        }
        if !self.is_group || self.reader.lists == Some(Lists::Pieces) {
            return None;
        }
        let shapes = could_be_states(value, self.reader).filter(|shapes| shapes.len() > 1)?;
        // A scope of its own, so that trying leaves no note.
        let (settings, notes, verdicts) = &Default::default();
        let scope = Scope { reader: self.reader, settings, notes, text: "", runs: &[], verdicts };
        (scope.turns_in(&shapes) == shapes.len() - 1).then_some(
            "is read as pieces, but they are turns of the first; if they are states, name the key with --shape-key",
        )
    }

    fn could_be_a_piece(&self, value: Node, held: Holding) -> bool {
        match held {
            Holding::Piece | Holding::Container { is_telling: true } => true,
            Holding::Bare(look) => {
                self.pieces > 0 || (look.is_telling() && Look::of(value).is_none())
            }
            _ if self.pieces > 0 => {
                value.first().is_some_and(Node::is_array)
                    || could_be_a_row(value)
                    || shape_path(value, 1).is_some()
                    || value
                        .members()
                        .any(|inner| inner.value.is_array() && keys::names_drawing(&inner.name))
            }
            Holding::Lone => {
                value.members().any(|only| Look::of(only.value).is_some_and(Look::is_telling))
            }
            _ => false,
        }
    }
}

/// Looks that one author would use side by side count as one.
fn family(held: Holding) -> Holding {
    match held {
        Holding::Bare(Look::Pairs | Look::Bits) => Holding::Bare(Look::Matrix),
        Holding::Bare(Look::Words) => Holding::Bare(Look::Rows),
        _ => held,
    }
}

/// The commonest family among the pieces, if there are several.
fn usual_look(pieces: impl Iterator<Item = Holding> + Clone) -> Option<Holding> {
    pieces.clone().nth(1)?;
    let flat = Holding::Bare(Look::Bits);
    if pieces.clone().all(|held| held == flat) {
        return Some(flat);
    }
    let families = [
        Holding::Bare(Look::Points),
        Holding::Bare(Look::Rows),
        Holding::Bare(Look::Matrix),
        Holding::Piece,
    ];
    families
        .into_iter()
        .max_by_key(|&usual| pieces.clone().filter(|&held| family(held) == usual).count())
}
