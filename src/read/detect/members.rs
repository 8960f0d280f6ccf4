//! What each member of a foreign object holds: a piece, several, or something to copy.

use super::look::Look;
use super::shape_keys::{
    Table, holds_cell_objects, holds_lattice_cells, holds_native_shape, is_geojson, is_piece,
};
use crate::json::{Member, Node};
use crate::read::keys::{self, Key};
use crate::read::options::Reader;
use crate::read::settings;

/// How many wrappers may lie around the pieces.
pub(super) const DEEPEST: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MemberKind {
    /// `{"grid": [[1]], "cost": 2}`
    Piece,
    /// `[[1,1]]`, or a list of such shapes, with no keys to explain it.
    Bare(Look),
    /// A list or map of pieces. `is_telling` is false if they could as well be tables of offsets.
    Container {
        is_telling: bool,
    },
    /// `{"T": [[1,1]]}`: a map of one name, or a piece with an unknown key.
    Lone,
    Other,
    /// Whatever `--skip` names.
    Skipped,
}

impl MemberKind {
    /// `depth` is how many more wrappers may lie inside `member`.
    #[inline]
    pub(super) fn of(member: &Member, reader: &Reader, depth: usize) -> Self {
        if reader.skips(member) {
            Self::Skipped
        } else {
            Self::of_value(member.value, reader, depth)
        }
    }

    fn of_value(node: Node, reader: &Reader, depth: usize) -> Self {
        let is_cells = |node| {
            holds_lattice_cells(node, reader.settings.lattice())
                && !is_piece(node.first().unwrap_or(node), reader)
        };
        if is_cells(node) || node.first().is_some_and(is_cells) {
            return Self::Bare(Look::Points);
        } else if let Some(look) = Look::of_bare(node) {
            return Self::Bare(look);
        }
        let mut shapes = Table::bare(node, reader).into_iter().flat_map(Table::shapes);
        if let Some(Some(look)) =
            shapes.find_map(|shape| Some(Look::of(shape)).filter(|&look| look != Some(Look::Bits)))
        {
            return Self::Bare(look);
        }
        if node.is_object() && is_piece(node, reader) && pictures_beside(node, reader) < 2 {
            return Self::Piece;
        }
        let Some(depth) = depth.checked_sub(1) else { return Self::Other };
        if node.is_array() {
            // Programs that count from 1 put a placeholder first.
            let mut inner = node.items().take(2).map(|item| Self::of_value(item, reader, 0));
            let kind = inner.find(|kind| kind.is_piece());
            return kind
                .map_or(Self::Other, |kind| Self::Container { is_telling: kind.is_telling() });
        }
        let (mut bare, mut any_telling) = (0, false);
        for member in node.members() {
            let kind = Self::of(&member, reader, depth);
            if matches!(kind, Self::Piece | Self::Container { is_telling: true })
                || is_wrapper(&member, kind)
            {
                return Self::Container { is_telling: true };
            }
            bare += usize::from(kind.is_piece());
            any_telling |= kind.is_telling();
            if bare > 1 && any_telling {
                break;
            }
        }
        match bare {
            2.. => Self::Container { is_telling: any_telling },
            1 if node.len() == 1 => Self::Lone,
            _ => Self::Other,
        }
    }

    /// Whether it is one piece or one bare list, on better evidence than a list of words.
    pub(super) fn is_piece(self) -> bool {
        matches!(self, Self::Piece | Self::Bare(_)) && self != Self::Bare(Look::Words)
    }

    pub(super) fn is_telling(self) -> bool {
        match self {
            Self::Piece => true,
            Self::Bare(look) => look.is_telling(),
            Self::Container { is_telling } => is_telling,
            Self::Lone | Self::Other | Self::Skipped => false,
        }
    }
}

/// How many pictures stand under unknown keys in an object such as
/// `{"T": [[…]], "grid": [[…]], "S": [[…]]}`, which is a map with a piece called "grid".
fn pictures_beside(node: Node, reader: &Reader) -> usize {
    let is_picture = |value| Look::of(value).is_some_and(Look::is_telling);
    if reader.shape_key.is_some()
        || reader.sides(node).is_some()
        || node.members().any(|member| member.value.is_object())
    {
        return 0;
    }
    let count = node.members().try_fold(0, |count, member| match reader.meaning(&member) {
        Some((_, key)) => (!key.is_native() && is_picture(member.value)).then_some(count),
        None if reader.skips(&member) => Some(count),
        None => member.value.is_array().then(|| count + usize::from(is_picture(member.value))),
    });
    count.unwrap_or(0)
}

/// Whether `member` has a name that files keep their pieces under, and holds some.
#[inline]
pub(super) fn is_wrapper(member: &Member, kind: MemberKind) -> bool {
    let value = member.value;
    keys::names_wrapper(&member.name())
        && match kind {
            MemberKind::Container { .. } | MemberKind::Lone => true,
            MemberKind::Bare(_) => Look::of(value).is_none(),
            // One of its names may happen to be "grid" or "shape".
            MemberKind::Piece => {
                value.len() > 1 && value.members().all(|inner| !inner.value.is_scalar())
            }
            MemberKind::Other => {
                (member.is("pieces") && !value.is_scalar())
                    || value.members().any(|inner| Look::of_bare(inner.value).is_some())
            }
            MemberKind::Skipped => false,
        }
}

/// Whether the object at the root is one piece, valid or not, and does not hold several.
pub(super) fn is_single_piece(root: Node, reader: &Reader) -> bool {
    let kind_of = |member: &Member| MemberKind::of(member, reader, DEEPEST);
    let key_of = |member: &Member| reader.meaning(member).map(|known| known.1);
    if root.members().any(|member| holds_native_shape(&member, reader)) {
        return !root.members().any(|member| {
            member.is("pieces") && matches!(kind_of(&member), MemberKind::Container { .. })
        });
    }
    let has_piece_key = root.members().any(|member| {
        matches!(key_of(&member), Some(Key::Origin | Key::OriginCell | Key::Anchors))
            && !kind_of(&member).is_telling()
    });
    // Only its own `turning` can say that a piece with sides needs no shape.
    let has_piece_key =
        has_piece_key || (settings::is_version_2(root) && settings::has_version_2_setting(root));
    let is_named = root.get("name").is_some_and(Node::is_scalar);
    let shape =
        reader.shape_key.as_deref().and_then(|path| Some(root.follow(path)?.node().start()));
    let holds_others = |member: Member| {
        let (kind, key) = (kind_of(&member), key_of(&member));
        let is_own = match key {
            Some(Key::Shape | Key::Anchors) => true,
            Some(Key::Cells) => holds_cell_objects(member.value, reader),
            // Under "blocks", a list of shapes is a piece's states only if the piece has a name.
            Some(Key::OtherCells) if !is_named => false,
            Some(key @ (Key::States | Key::OtherCells)) => {
                Table::under(key, member.value, reader, true).is_some()
            }
            _ => false,
        };
        let leads_to_the_shape = shape.is_some_and(|start| member.value.span().contains(&start));
        !is_own
            && !leads_to_the_shape
            && (is_wrapper(&member, kind)
                || matches!(kind, MemberKind::Piece | MemberKind::Container { is_telling: true }))
    };
    (has_piece_key || (is_piece(root, reader) && pictures_beside(root, reader) == 0))
        && (is_geojson(root, reader) || !root.members().any(holds_others))
}

/// `"gravity": [0, 1]` is more likely a direction than a row of two cells.
pub(super) fn is_point(member: &Member, kind: MemberKind) -> bool {
    kind == MemberKind::Bare(Look::Bits) && member.value.len() == 2
}

/// It takes `shpae`, and leaves `grip` and `point`, which are words of their own.
#[inline]
pub(super) fn is_slip(name: &str) -> bool {
    // Most names in a large map end in a number, and one slip cannot explain two digits.
    !matches!(name.as_bytes(), [.., b'0'..=b'9', b'0'..=b'9'])
        && keys::slip(name, keys::drawings())
            .is_some_and(|key| key.len() > 4 && !key.starts_with(name.to_lowercase().as_str()))
}
