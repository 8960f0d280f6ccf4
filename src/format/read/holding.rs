//! What each member of an object holds: a piece, several, or something to copy.

use super::look::Look;
use super::options::Reader;
use super::recognise::{holds_native_shape, is_piece, table};
use crate::format::json::{Member, Node};
use crate::format::keys::{self, Key};

/// How many wrappers may lie around the pieces.
pub(super) const DEEPEST: usize = 3;

/// Four turns, and their mirror images.
const MOST_STATES: usize = 8;

/// What the value of a member holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Piece,
    /// A shape, or a list of shapes, with no keys to explain it.
    Bare(Look),
    /// A list or map of pieces. `is_telling` is false if they could as well be tables of offsets.
    Container {
        is_telling: bool,
    },
    /// An object whose only member is bare: a map of one name, or a piece with an unknown key.
    Lone,
    Other,
}

impl Holding {
    pub(super) fn of(node: Node, reader: &Reader, depth: usize) -> Self {
        if let Some(look) = Look::of_bare(node) {
            return Self::Bare(look);
        }
        let is_row = |shape: &Node| Look::of(*shape) == Some(Look::Bits);
        let first = table(node, reader, false)
            .and_then(|shapes| shapes.into_iter().find(|shape| !is_row(shape)));
        if let Some(look) = first.and_then(Look::of) {
            return Self::Bare(look);
        }
        if node.is_object() && is_piece(node, reader) && shapes_beside(node, reader) < 2 {
            return Self::Piece;
        }
        let Some(depth) = depth.checked_sub(1) else { return Self::Other };
        if node.is_array() {
            // Programs that count from 1 put a placeholder first.
            let mut inner = node.items().take(2).map(|item| Self::of(item, reader, 0));
            let held = inner.find(|held| held.is_piece());
            return held
                .map_or(Self::Other, |held| Self::Container { is_telling: held.is_telling() });
        }
        let (mut members, mut bare, mut any_telling) = (0, 0, false);
        for member in node.members() {
            let held = Self::of(member.value, reader, depth);
            let is_named_wrapper = is_wrapper(&member, held);
            if is_named_wrapper
                || matches!(held, Self::Piece | Self::Container { is_telling: true })
            {
                return Self::Container { is_telling: true };
            }
            (members, bare) = (members + 1, bare + usize::from(held.is_piece()));
            any_telling |= held.is_telling();
            if bare > 1 && any_telling {
                break;
            }
        }
        match (bare, members) {
            (2.., _) => Self::Container { is_telling: any_telling },
            (1, 1) => Self::Lone,
            _ => Self::Other,
        }
    }

    /// Whether it is one piece or one bare list, on better evidence than a list of words.
    fn is_piece(self) -> bool {
        matches!(self, Self::Piece | Self::Bare(_)) && self != Self::Bare(Look::Words)
    }

    fn is_telling(self) -> bool {
        match self {
            Self::Piece => true,
            Self::Bare(look) => look.is_telling(),
            Self::Container { is_telling } => is_telling,
            Self::Lone | Self::Other => false,
        }
    }
}

/// How many pictures stand under unknown keys in an object that could be a map of names, one of
/// which happens to be "grid" or "shape".
fn shapes_beside(node: Node, reader: &Reader) -> usize {
    let is_picture = |value| Look::of(value).is_some_and(Look::is_telling);
    let count = node.members().try_fold(0, |count, member| match keys::lookup(&member.name) {
        Some((_, key)) => (!key.is_native() && is_picture(member.value)).then_some(count),
        None => member.value.is_array().then(|| count + usize::from(is_picture(member.value))),
    });
    count.filter(|_| reader.shape_key.is_none()).unwrap_or(0)
}

/// Whether `member` has a name that files keep their pieces under, and holds some.
fn is_wrapper(member: &Member, held: Holding) -> bool {
    let value = member.value;
    keys::names_wrapper(&member.name)
        && match held {
            Holding::Container { .. } | Holding::Lone => true,
            Holding::Bare(_) => Look::of(value).is_none(),
            // One of its names may happen to be "grid" or "shape".
            Holding::Piece => {
                value.members().all(|inner| !inner.value.is_scalar())
                    && value.members().nth(1).is_some()
            }
            Holding::Other => {
                (member.is("pieces") && !value.is_scalar())
                    || value.members().any(|inner| Look::of_bare(inner.value).is_some())
            }
        }
}

/// Whether the object at the root is one piece, valid or not, and does not hold several.
pub(super) fn is_single_piece(root: Node, reader: &Reader) -> bool {
    let holding = |member: &Member| Holding::of(member.value, reader, DEEPEST);
    let key_of = |member: &Member| keys::lookup(&member.name).map(|known| known.1);
    if root.members().any(|member| holds_native_shape(&member)) {
        return !root.members().any(|member| {
            member.is("pieces") && matches!(holding(&member), Holding::Container { .. })
        });
    }
    let has_piece_key = root.members().any(|member| {
        matches!(key_of(&member), Some(Key::Origin | Key::OriginCell | Key::Anchors))
            && !holding(&member).is_telling()
    });
    let is_named = root.get("name").is_some_and(Node::is_scalar);
    let holds_others = |member: Member| {
        let (held, key) = (holding(&member), key_of(&member));
        // Under "blocks", a list of shapes is a piece's states only if the piece has a name.
        let is_own_table = key == Some(Key::States) || (key == Some(Key::OtherCells) && is_named);
        let is_own_table = is_own_table && table(member.value, reader, true).is_some();
        let is_own = is_own_table || matches!(key, Some(Key::Shape | Key::Anchors));
        !is_own
            && (is_wrapper(&member, held)
                || matches!(held, Holding::Piece | Holding::Container { is_telling: true }))
    };
    (has_piece_key || (is_piece(root, reader) && shapes_beside(root, reader) == 0))
        && (super::geojson::is_feature(root) || !root.members().any(holds_others))
}

/// What a member is to the object that it is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Piece,
    Wrapper,
    Copied,
}

/// Well-known wrappers come first, then whatever is plainly a piece, then whatever could be one.
pub(super) fn roles(node: Node, holdings: &[Holding], depth: usize, reader: &Reader) -> Vec<Role> {
    let can_wrap = |member: &Member, held| depth > 0 && is_wrapper(member, held);
    let wrappers =
        || node.members().zip(holdings).filter(|(member, held)| can_wrap(member, **held));
    if wrappers().next().is_some() {
        let has_ours = wrappers().any(|(member, _)| member.is("pieces"));
        let is_taken =
            |member: &Member, held| can_wrap(member, held) && (member.is("pieces") || !has_ours);
        let role =
            |(member, &held)| if is_taken(&member, held) { Role::Wrapper } else { Role::Copied };
        return node.members().zip(holdings).map(role).collect();
    }
    let any = |test: fn(Holding) -> bool| holdings.iter().any(|&held| test(held));
    let any_telling = any(Holding::is_telling);
    let has_direct = any(|held| held.is_piece() && held.is_telling());
    let has_container = any(|held| matches!(held, Holding::Container { .. }));
    let any_piece = any(Holding::is_piece);
    let lone_count = holdings.iter().filter(|&&held| held == Holding::Lone).count();
    let role = |&held: &Holding| match held {
        Holding::Container { is_telling } if is_telling || !any_telling => Role::Wrapper,
        Holding::Bare(Look::Words) if !any_piece && !has_container => Role::Piece,
        Holding::Lone if lone_count == 1 && !any_piece && !has_container => Role::Wrapper,
        _ if held.is_piece() && (has_direct || !has_container) => Role::Piece,
        _ => Role::Copied,
    };
    let mut roles: Vec<Role> = holdings.iter().map(role).collect();
    // Several short lists of nameless shapes may be states, which the whole file decides.
    let groups = || node.members().zip(&roles).filter(|each| *each.1 == Role::Wrapper);
    if groups().nth(1).is_some()
        && groups().all(|each| could_be_states(each.0.value, reader).is_some())
    {
        roles
            .iter_mut()
            .filter(|role| **role == Role::Wrapper)
            .for_each(|role| *role = Role::Piece);
    }
    roles
}

/// The shapes of a list that is short enough, and nameless enough, to be the states of one piece.
pub(super) fn could_be_states<'a>(list: Node<'a>, reader: &Reader) -> Option<Vec<Node<'a>>> {
    let is_nameless = |item: Node| item.get("name").or(item.get("id")).is_none();
    let is_short = list.is_array() && list.items().nth(MOST_STATES).is_none();
    (is_short && list.items().all(is_nameless)).then(|| table(list, reader, false))?
}
