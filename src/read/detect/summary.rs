//! One pass over the members of an object, of which a map of names may have millions.

use std::hash::{BuildHasher, RandomState};

use super::look::Look;
use super::members::{MemberKind, is_point, is_slip, is_wrapper};
use super::shape_keys::holds_shape;
use crate::error::Result;
use crate::json::{Cursor, Holds, Member, Node, Template};
use crate::read::fields::repeated;
use crate::read::keys::{self, Key};
use crate::read::options::Reader;

/// All that the rules need to know of one member.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    /// The offset of its key.
    pub(super) start: u32,
    /// Of its name.
    hash: u32,
    pub(super) kind: MemberKind,
    pub(super) is_wrapper: bool,
    /// Whether it is a bare value that could be something else, to judge by itself alone.
    pub(super) is_odd: bool,
    /// See [`Members::has_known_key`].
    is_known: bool,
}

pub(super) struct Members {
    pub(super) all: Vec<Summary>,
    /// Whether some key could make the object a piece, or a file of another format.
    pub(super) has_known_key: bool,
}

impl Members {
    /// Refuses a repeated name. Only hashes are kept to find one.
    pub(super) fn of(node: Node, reader: &Reader, depth: usize) -> Result<Self> {
        let hasher = RandomState::new();
        let named = |name: &str, start: usize, kind: MemberKind| Summary {
            start: start as u32,
            hash: hasher.hash_one(name) as u32,
            kind,
            is_wrapper: false,
            is_odd: matches!(kind, MemberKind::Bare(_)) && is_slip(name),
            is_known: keys::lookup(name).is_some_and(|known| known.1 != Key::Name)
                || keys::names_another_format(name),
        };
        let usual = node.sample(|member| usual_value(member, reader, depth)).flatten();
        let by_text = |cursor: &mut Cursor| {
            let ((template, kind), start) = (usual.as_ref()?, cursor.at);
            let name = cursor.string().filter(|name| !keys::names_wrapper(name))?;
            cursor.mark(b':')?;
            cursor.like(template).map(|()| named(name, start, *kind))
        };
        let all = node.map_members(by_text, |member| {
            let kind = MemberKind::of(&member, reader, depth);
            let own = named(&member.name(), member.key.start(), kind);
            let is_wrapper = depth > 0 && is_wrapper(&member, kind);
            Summary { is_wrapper, is_odd: own.is_odd || is_point(&member, kind), ..own }
        });
        let has_known_key = reader.shape_key.is_some() || all.iter().any(|member| member.is_known);
        match first_repeat(node, &all) {
            Some(member) => Err(repeated(&member)),
            None => Ok(Self { all, has_known_key }),
        }
    }
}

/// The template of `member`'s value and its kind, if all that fits the one is of the other.
///
/// It takes `[[0,1,0],[1,1,1]]` and `{"points": [[0,0],[4,0],[0,2]], "color": "red"}`. It leaves
/// `[1,1,0]` and `[".#", "##"]`, whose numbers and strings say whether they are shapes.
fn usual_value(member: Member, reader: &Reader, depth: usize) -> Option<(Template, MemberKind)> {
    let (value, settings) = (member.value, &reader.settings);
    let is_shape = |node: Node| {
        matches!(Look::of(node), Some(Look::Matrix | Look::Pairs | Look::Points))
            && node.items().all(|item| item.holds() == Holds::NUMBERS)
    };
    let is_its_shape = |own: Member| {
        is_shape(own.value)
            && reader.meaning(&own).is_some_and(|known| holds_shape(known.1, own.value, false))
    };
    let is_no_picture = |node: Node| !node.is_array() || node.holds() == Holds::NUMBERS;
    let kind = MemberKind::of(&member, reader, depth);
    let is_sure = match kind {
        _ if !reader.skipped.is_empty() || settings.need_version_2() => false,
        MemberKind::Bare(_) => is_shape(value) || (value.is_array() && value.items().all(is_shape)),
        MemberKind::Piece => {
            value.members().any(is_its_shape)
                && value.members().all(|own| is_shape(own.value) || is_no_picture(own.value))
                && !value.members().any(|own| keys::names_state(&own.name()))
        }
        _ => false,
    };
    is_sure.then(|| Some((value.template()?, kind)))?
}

/// The first of `all`, the members of `node`, whose name an earlier one has.
fn first_repeat<'a>(node: Node<'a>, all: &[Summary]) -> Option<Member<'a>> {
    // Two sets of bits, in which few hashes share a place, leave little to sort.
    let words = all.len().div_ceil(4).next_power_of_two();
    let place = |own: &Summary| (own.hash as usize / 64 % words, 1_u64 << (own.hash % 64));
    let (mut once, mut twice) = (vec![0; words], vec![0; words]);
    for (word, bit) in all.iter().map(place) {
        twice[word] |= once[word] & bit;
        once[word] |= bit;
    }
    let shared = all.iter().filter(|own| twice[place(own).0] & place(own).1 != 0);
    let mut keys: Vec<_> =
        shared.map(|own| u64::from(own.hash) << 32 | u64::from(own.start)).collect();
    keys.sort_unstable();
    let member = |key: u64| node.member_at(key as u32 as usize);
    let repeat = |alike: &[u64]| {
        let is_repeat = |&index: &usize| {
            alike[..index].iter().any(|&key| member(key).name() == member(alike[index]).name())
        };
        (1..alike.len()).find(is_repeat).map(|index| alike[index] as u32)
    };
    let start = keys.chunk_by(|one, other| one >> 32 == other >> 32).filter_map(repeat).min()?;
    Some(member(start.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::Tokens;
    use crate::read::detect::members::DEEPEST;

    /// Each `N` is a number, each `S` a string, and each `R` perhaps one more row.
    const VALUES: [&str; 12] = [
        "[[N,N,1],[N,1,N]R]",
        "[[N,N],[N,9]R]",
        "[N,N,N]",
        "[S,S]",
        "[[S,S],[S,S]]",
        "[[N,N],[[N,1,1]]]",
        "[[[N,N,1]R],[[N,N,1]R]]",
        r#"{"grid":[[N,N,1],[N,1,N]R],"color":S,"pivot":[N,N]}"#,
        r#"{"shape":[N,N,N],"type":S}"#,
        r#"{"grid":[[N,N,1]R],"a":[S,S],"b":[S,S]}"#,
        r#"{"points":[{"x":N,"y":N},{"x":9,"y":N}],"width":S}"#,
        r#"{"up":[[N,N,1]R],"right":[N,N,N]}"#,
    ];

    #[test]
    fn all_that_fits_the_template_of_a_usual_value_is_of_its_kind() {
        let (reader, mut seed, mut fits) = (Reader::new(), 1_u64, 0);
        let mut fill = |character: char| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let all = match character {
                'N' => ["0", "1", "1", "-2.5"],
                'S' => ["\"red\"", "\"#.#\"", "\"###\"", "\"3\""],
                'R' => [",[0,1,1]", "", ",[1,1]", ",[1,1,1,1]"],
                _ => return character.to_string(),
            };
            all[(seed >> 62) as usize].to_owned()
        };
        for value in VALUES.into_iter().cycle().take(4000) {
            let [one, other] = [0; 2].map(|_| value.chars().map(&mut fill).collect::<String>());
            let text = format!("{{\"one\":{one},\"other\":{other}}}        ");
            let (tokens, root) = Tokens::document(text.clone()).unwrap();
            let members: Vec<Member> = tokens.root(root).members().collect();
            if let Some((template, kind)) = usual_value(members[0], &reader, DEEPEST)
                && Cursor::new(&text, members[1].value.start()).like(&template).is_some()
            {
                assert_eq!(MemberKind::of(&members[1], &reader, DEEPEST), kind, "{text}");
                fits += 1;
            }
        }
        assert!(fits > 500, "{fits}");
    }

    #[test]
    fn a_large_map_sees_the_same_names_and_odd_values_with_a_template_as_without() {
        let usual = "[[0,1,0],[1,1,1]]";
        let names = ["shpae", "grid", "shapes", " Type", "\\u0061"].map(|name| (name, usual));
        let odd = names.into_iter().chain([("gravity", "[0,1]"), ("p", "[[0,1],[1,1]]")]);
        let members = odd.map(|(name, value)| format!("\"{name}\":{value}"));
        let members = members.chain((0..7000).map(|index| format!("\"p{index}\" : {usual}")));
        let text = format!("{{{}}}", members.collect::<Vec<_>>().join(" /* next */ ,"));
        let (tokens, root) = Tokens::document(text).unwrap();
        let seen = |reader: &Reader| {
            let root = tokens.root(root);
            let has_template =
                root.sample(|own| usual_value(own, reader, DEEPEST)).flatten().is_some();
            let all = Members::of(root, reader, DEEPEST).unwrap().all.into_iter();
            let all =
                all.map(|own| (own.start, own.kind, own.is_wrapper, own.is_odd, own.is_known));
            (has_template && root.is_folded(), all.collect::<Vec<_>>())
        };
        let plain = seen(&Reader { skipped: vec!["absent".into()], ..Reader::new() });
        assert!(!plain.0 && seen(&Reader::new()) == (true, plain.1));
    }
}
