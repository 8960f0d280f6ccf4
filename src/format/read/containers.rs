//! Finds the pieces in an object that is not the native document: a map of names, or a wrapper.

use std::hash::{BuildHasher, RandomState};

use super::advice::{no_pieces, no_shape, shape_path};
use super::fields::{Fields, repeated};
use super::layout::{Layout, holds_native_shape};
use super::look::{Look, could_be_a_row};
use super::notes::{Fact, Notes};
use super::options::Reader;
use super::recognise::{is_piece, table};
use super::scope::{Home, Run};
use crate::error::Result;
use crate::escape::quoted;
use crate::format::json::{Member, Node, stretches};
use crate::format::keys::{self, Key, WRAPPERS};
use crate::warning::{Warning, WarningKind};

/// How many wrappers may lie around the pieces.
const DEEPEST: usize = 3;

/// What the value of a member holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Holding {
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
    fn of(node: Node, reader: &Reader, depth: usize) -> Self {
        if let Some(look) = Look::of_bare(node) {
            return Self::Bare(look);
        }
        let first = table(node, reader, false).map(|shapes| shapes[0]);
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
    WRAPPERS.iter().any(|name| member.is(name))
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
enum Role {
    Piece,
    Wrapper,
    Copied,
}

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
        let roles = roles(node, &holdings, depth);
        let count = |role| roles.iter().filter(|&&each| each == role).count();
        let (pieces, wrappers) = (count(Role::Piece), count(Role::Wrapper));
        if pieces + wrappers == 0 {
            return Ok(false);
        }
        let place = |path: &str| match path.strip_suffix('/') {
            Some(path) => format!(" under {}", quoted(path)),
            None => String::new(),
        };
        let usual = usual_look(&holdings, &roles);
        let (mut copied, mut neighbours) = (Vec::new(), Vec::new());
        let mut members = node.members().zip(holdings.iter().zip(&roles)).peekable();
        while let Some((member, (&held, &role))) = members.next() {
            let inner_path = || format!("{path}{}/", member.name);
            match role {
                Role::Piece => {
                    let could_be_a_key = match pieces {
                        1 => node.get("name").is_some_and(Node::is_scalar),
                        2 => path.is_empty() && names_a_drawing(&member),
                        _ => false,
                    };
                    self.doubt_piece(&member, held, usual, could_be_a_key);
                    let span = member.key.start..member.value.span().end;
                    match neighbours
                        .last_mut()
                        .filter(|last: &&mut std::ops::Range<usize>| last.len() < 1 << 12)
                    {
                        Some(last) => last.end = span.end,
                        None => neighbours.push(span),
                    }
                    if members.peek().is_none_or(|next| *next.1.1 != Role::Piece) {
                        let runs = stretches(neighbours.drain(..)).into_iter();
                        self.layout.runs.extend(runs.map(|stretch| Run {
                            prefix: prefix.to_owned(),
                            ..Run::new(stretch, Home::Map)
                        }));
                    }
                }
                Role::Wrapper => {
                    self.doubt_wrapper(&member);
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
                Role::Copied => {
                    self.doubt_copy(&member, held, pieces > 0);
                    copied.push(member);
                }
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

    fn guess(&mut self, member: &Member, doubt: &str) {
        let message = format!("{} {doubt}", quoted(&member.name));
        self.layout.warnings.push(Warning::new(WarningKind::Guessed, message));
    }

    fn doubt_piece(
        &mut self,
        member: &Member,
        held: Holding,
        usual: Option<Holding>,
        could_be_a_key: bool,
    ) {
        let Holding::Bare(look) = held else { return };
        let drawings = keys::KEYS.iter().filter(|known| known.1.is_drawing()).map(|known| known.0);
        let is_point = look == Look::Bits && member.value.items().nth(2).is_none();
        if could_be_a_key
            || keys::slip(&member.name, drawings).is_some_and(|key| {
                key.len() > 4 && !key.starts_with(member.name.to_lowercase().as_str())
            })
        {
            self.guess(member, "is read as the name of a piece; if it is the key of a shape, say so with --shape-key");
        } else if usual.is_some_and(|usual| usual != family(held) || is_point) {
            self.guess(
                member,
                "is read as a piece, though it has another form than those beside it",
            );
        }
    }

    fn doubt_wrapper(&mut self, member: &Member) {
        let is_states = matches!(keys::lookup(&member.name), Some((_, Key::States)));
        if is_states
            && member.value.is_object()
            && member.value.members().all(|inner| Look::of(inner.value).is_some())
        {
            self.guess(
                member,
                "is read as a map of pieces; if it holds the states of one, make it a list",
            );
        }
    }

    fn doubt_copy(&mut self, member: &Member, held: Holding, among_pieces: bool) {
        let value = member.value;
        let could_be_a_piece = match held {
            Holding::Bare(_) => among_pieces,
            Holding::Piece | Holding::Container { is_telling: true } => true,
            Holding::Lone if !among_pieces => {
                value.members().any(|only| Look::of(only.value).is_some_and(Look::is_telling))
            }
            _ => {
                among_pieces
                    && (value.first().is_some_and(Node::is_array)
                        || could_be_a_row(value)
                        || shape_path(value, 1).is_some()
                        || value
                            .members()
                            .any(|inner| inner.value.is_array() && names_a_drawing(&inner)))
            }
        };
        if could_be_a_piece {
            self.guess(member, "could hold a shape, but is not like the pieces beside it, so it is copied and not turned");
        }
    }
}

fn names_a_drawing(member: &Member) -> bool {
    keys::lookup(&member.name).is_some_and(|known| known.1.is_drawing())
}

/// Well-known wrappers come first, then whatever is plainly a piece, then whatever could be one.
fn roles(node: Node, holdings: &[Holding], depth: usize) -> Vec<Role> {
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
    holdings.iter().map(role).collect()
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
fn usual_look(holdings: &[Holding], roles: &[Role]) -> Option<Holding> {
    let pieces = || {
        holdings.iter().zip(roles).filter(|each| *each.1 == Role::Piece).map(|each| family(*each.0))
    };
    let families = [
        Holding::Bare(Look::Points),
        Holding::Bare(Look::Rows),
        Holding::Bare(Look::Matrix),
        Holding::Piece,
    ];
    pieces().nth(1)?;
    families.into_iter().max_by_key(|&family| pieces().filter(|&each| each == family).count())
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
