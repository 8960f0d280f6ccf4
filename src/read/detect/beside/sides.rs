//! The heuristics for values that belong to the sides of a piece.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::findings::{Finding, SURE};
use super::frame::Kind;
use super::pairs::pairs;
use super::site::{Scan, Site};
use super::words::{FACINGS, NEIGHBOURS, OPENINGS, SIDES, Words};
use crate::fix::Fix;
use crate::json::{Holds, Member, Node, cell_pair};
use crate::rules::{Options, Other, Role};

use super::directions::{facing, is_compass, is_plainly_compass, set_of};

/// Whether a side may be read along the edge, as `"aab"` may, and `"road"` is not.
fn may_be_ordered(side: Node) -> bool {
    let Some(text) = side.string().map(|text| text.to_lowercase()) else { return side.is_array() };
    let letters: BTreeSet<char> = text.chars().collect();
    let is_a_word = letters.len() > 2
        && text.contains(['a', 'e', 'i', 'o', 'u', 'y'])
        && text.contains(|own| ('g'..='z').contains(&own));
    !is_a_word && !text.contains(['_', '-'])
}

/// Whether an object in `side` has a text such as `"aab"`, which no role can reach to reverse.
fn has_ordered_text(side: Node) -> bool {
    let is_ordered = |own: Node| {
        own.string().is_some_and(|text| text.len() > 2 && !text.chars().eq(text.chars().rev()))
            && may_be_ordered(own)
    };
    side.members().any(|own| is_ordered(own.value)) || side.items().any(has_ordered_text)
}

fn sides_finding(path: &str, sides: &[Node], evidence: usize, scan: &Scan) -> Finding {
    let finding = Finding::new(path, Role::Sides, evidence).with_fixes([]);
    let are_alike =
        sides.iter().all(|side| side.span().len() == sides[0].span().len() || side.is_array());
    if sides.len() != scan.frame.lattice.sides() {
        finding.in_doubt(
            "has six sides, and the file does not say where the first one is",
            Other::ChangesInAMirror,
        )
    } else if evidence < SURE {
        let fix = Fix::new("they go clockwise from the top", "--sides", path);
        finding.with_fixes([fix]).in_doubt("may have an entry for each side", Other::Stays)
    } else if sides.iter().any(|&side| has_ordered_text(side)) {
        finding.in_doubt(IN_ORDER, Other::ChangesInAMirror)
    } else if are_alike
        && sides.iter().all(|&side| may_be_ordered(side))
        && sides.iter().any(|side| side.span().len() > 3)
    {
        finding.in_doubt(IN_ORDER, Other::Turns(Options { is_ordered: true, ..Options::default() }))
    } else {
        finding
    }
}

const IN_ORDER: &str = "has sides that may be read in order, which a flip would reverse";

/// Whether `node` has an entry for each side of a tile, none of which is a place.
pub(crate) fn is_list_of_sides(node: Node) -> bool {
    let is_place = |own: Node| {
        own.is_object() && cell_pair(own).is_some()
            || own.is_array() && own.len() == 2 && own.holds() == Holds::NUMBERS
    };
    let has_a_side = |own: Node| {
        is_compass(own) && own.symbol().symbol().len() > 1
            || own.members().any(|inner| is_compass(inner.value))
    };
    node.is_array()
        && matches!(node.len(), 4 | 6)
        && !node.items().any(|own| is_place(own) || has_a_side(own))
}

/// It takes `"edges": ["road", "road", "grass", "grass"]`, and leaves `"edges": 4`. It doubts such
/// a list under `corners`.
pub(super) fn side_list(site: &mut Site, scan: &mut Scan) {
    if !is_list_of_sides(site.node) {
        return;
    }
    let (sides, is_flagged) =
        (site.node.items().take(7).collect::<Vec<_>>(), scan.is_flagged(site.node));
    let is_likely = site.words.end_in(OPENINGS) && site.node.holds().only(Holds::SCALARS)
        || site.words.end_in(NEIGHBOURS);
    if site.words.end_in("corner") && scan.frame.kind != Kind::Outline {
        let why = "has a value for each corner, and does not say which comes first";
        return scan.take(site, Finding::unknown(&site.path, why, Other::Changes));
    }
    let is_by_corners = scan.frame.corners == sides.len() && !is_flagged;
    if is_by_corners || !(is_flagged || is_likely || site.words.end_in(SIDES)) {
        return;
    }
    let finding = sides_finding(
        &site.path,
        &sides,
        if is_flagged || site.words.end_in(SIDES) { SURE } else { 1 },
        scan,
    );
    if is_flagged
        && finding.doubt.as_ref().is_some_and(|doubt| doubt.0 == IN_ORDER)
        && sides.iter().any(|side| {
            side.is_array()
                || !side.symbol().symbol().chars().eq(side.symbol().symbol().chars().rev())
        })
    {
        scan.findings.add(
            &site.path,
            "",
            Finding::unknown(&site.path, IN_ORDER, Other::ChangesInAMirror),
        );
    }
    scan.take(site, finding);
}

/// The four of `members` that name the sides of a square, clockwise from the top.
pub(crate) fn named_sides<'a>(members: &[Member<'a>]) -> Option<[Member<'a>; 4]> {
    const NAMES: [[&str; 4]; 6] = [
        ["north", "east", "south", "west"],
        ["top", "right", "bottom", "left"],
        ["up", "right", "down", "left"],
        ["n", "e", "s", "w"],
        ["t", "r", "b", "l"],
        ["u", "r", "d", "l"],
    ];
    named(members, &NAMES)
}

/// Four `members` whose names differ as one list of `words` does. A short word is the whole name.
fn named<'a>(members: &[Member<'a>], words: &[[&str; 4]]) -> Option<[Member<'a>; 4]> {
    let members = &members[..members.len().min(64)];
    let names: Vec<_> =
        members.iter().filter(|_| members.len() > 3).map(Member::lower_name).collect();
    words.iter().find_map(|words| {
        let is_first = |name: &&Cow<str>| {
            if words[1].len() < 3 { *name == words[0] } else { name.contains(words[0]) }
        };
        names.iter().filter(is_first).find_map(|first| {
            let found = words
                .map(|word| names.iter().position(|own| *own == first.replacen(words[0], word, 1)));
            Some([found[0]?, found[1]?, found[2]?, found[3]?].map(|index| members[index]))
        })
    })
}

/// Whether `value` may say where along a wall something is, which a turn would change.
fn has_an_offset(value: Node) -> bool {
    let is_a_measure = |own: &Member| {
        Words::of(&own.name()).any("offset pos position index at start x y col row")
            && !own.value.is_string()
    };
    let is_placed = cell_pair(value).is_some() && value.is_object()
        || value.first().is_some_and(|first| cell_pair(first).is_some());
    !is_placed
        && (value.number().is_some_and(|own| own > 1.0)
            || value.members().any(|own| is_a_measure(&own))
            || value.items().any(has_an_offset))
}

const SCREEN: &str = "top right bottom left up down";

const ALONG_A_WALL: &str = "may say how far along a wall something is";

/// It takes `"doors": {"north": true, "west": false}`, and leaves `"keys": {"up": "W"}`.
pub(super) fn side_members(site: &mut Site, scan: &mut Scan) {
    let members = scan.members(site);
    let is_named = || [OPENINGS, FACINGS, NEIGHBOURS].iter().any(|list| site.words.any(list));
    let is_place = |own: &Member| {
        cell_pair(own.value).is_some() && own.value.is_object()
            || own.value.first().is_some_and(|first| first.is_object())
    };
    let has_offsets = |all: &[Member]| {
        scan.frame.cell_count() > 1.0
            && all.iter().any(|own| {
                has_an_offset(own.value)
                    || own.value.is_array() && own.value.holds() == Holds::NUMBERS
            })
    };
    if let Some(sides) = named_sides(&members)
        .filter(|all| !all.iter().any(is_place) && !site.words.any("key control input"))
    {
        let (path, values) = (site.path_of(&sides), sides.map(|own| own.value));
        let is_a_box = (sides[0].is("top") || sides[0].is("t"))
            && values.iter().all(|own| own.number().is_some())
            && !is_named()
            && scan.frame.size != Default::default();
        let finding = match () {
            () if is_a_box => {
                Finding::unknown(&path, "may be a box, or a value for each side", Other::Changes)
            }
            () if has_offsets(&sides) => Finding::unknown(&path, ALONG_A_WALL, Other::Changes),
            () => sides_finding(&path, &values, SURE, scan),
        };
        return scan.take_members(site, (&sides, 4), Some(finding));
    }
    let is_whole = !site.is_root() && !members.is_empty() && members.len() == site.node.len();
    let keys = || members.iter().map(|own| own.key).collect::<Vec<_>>();
    let set = is_whole.then(|| set_of(&keys(), site.words.any("side edge wall"))).flatten();
    let are_sides = set.is_some();
    if are_sides && has_offsets(&members) {
        scan.take(site, Finding::unknown(&site.path, ALONG_A_WALL, Other::Changes));
    } else if let Some(set) = set
        && (is_named() || members.iter().any(|own| is_plainly_compass(own.key)))
        && !scan.is_flagged(site.node)
    {
        scan.findings.add(&site.path, &site.key, facing(&site.path, set, SURE));
        site.is_keyed = true;
    } else if !site.is_placed
        && !site.is_root()
        && scan.frame.cell_count() > 1.0
        && members.iter().any(|own| {
            is_compass(own.value)
                && (Words::of(&own.name()).any(OPENINGS) || Words::of(&own.name()).any(FACINGS))
        })
        && has_an_offset(site.node)
    {
        scan.take(site, Finding::unknown(&site.path, ALONG_A_WALL, Other::Changes));
    }
}

/// It takes `"ne": 1, "se": 0, "sw": 0, "nw": 0`, as a doubt under a flip.
pub(super) fn corner_members(site: &mut Site, scan: &mut Scan) {
    const NAMES: [[&str; 4]; 4] = [
        ["ne", "se", "sw", "nw"],
        ["northeast", "southeast", "southwest", "northwest"],
        ["topright", "bottomright", "bottomleft", "topleft"],
        ["top_right", "bottom_right", "bottom_left", "top_left"],
    ];
    let are_plain = |all: &[Member; 4]| all.iter().all(|own| own.value.is_scalar());
    let corners =
        (site.node.len() > 3 && !site.is_keyed).then(|| named(&scan.members(site), &NAMES));
    if let Some(corners) = corners.flatten().filter(are_plain) {
        let finding = Finding::new(&site.path_of(&corners), Role::Sides, SURE);
        let why = "has a value for each corner, and no role says where a flip takes those";
        scan.take_members(
            site,
            (&corners, 4),
            Some(finding.in_doubt(why, Other::ChangesInAMirror)),
        );
    }
}

/// Whether `node` lists sides by the compass, as `["north", "west"]` and `{"north": true}` do.
pub(crate) fn names_sides(node: Node) -> bool {
    let keys = node.members().filter(|own| own.value.is_scalar()).map(|own| own.key);
    !node.is_scalar()
        && node.len() > 0
        && node.items().chain(keys).filter(|&word| is_compass(word)).count() == node.len()
}

/// It takes `"has_left_exit": true` without the other three, and `"verticalWalls": […]`, as doubts. It
/// leaves `"top_score": 9`.
pub(super) fn some_sides(site: &mut Site, scan: &mut Scan) {
    let is_keyed = site.is_keyed || (!site.is_root() && scan.is_flagged(site.node));
    for own in scan.members(site).into_iter().filter(|_| !is_keyed) {
        let words = Words::of(&own.name());
        let names_a_side = match own.value.is_scalar() {
            true => {
                words.any("north east south west") || (words.any(SCREEN) && words.any(OPENINGS))
            }
            false => {
                own.value.len() > 0
                    && words.any(OPENINGS)
                    && (words.any("north east south west horizontal vertical") || words.any(SCREEN))
            }
        };
        if names_a_side && !own.value.is_null() {
            let why = "names one side or axis, and no role can give its value to another";
            let finding = Finding::unknown(&site.path_of(&[own]), why, Other::Changes);
            scan.take_members(site, (&[own], 1), Some(finding));
        }
    }
}

/// It takes `"posX": "1", "negX": "2"`, as a doubt, and leaves `"posX": 1, "posY": 2`.
pub(super) fn axis_members(site: &mut Site, scan: &mut Scan) {
    let twins = [
        ["posx", "negx"],
        ["px", "nx"],
        ["+x", "-x"],
        ["x+", "x-"],
        ["xpos", "xneg"],
        ["pos_x", "neg_x"],
    ];
    for own in pairs(&scan.members(site), &twins) {
        let why = "names sides by axes, and the file does not say which axis is up";
        if !site.is_root() {
            return scan.take(site, Finding::unknown(&site.path, why, Other::Changes));
        }
        scan.take_members(
            site,
            (&own, 2),
            Some(Finding::unknown(&site.path_of(&own), why, Other::Changes)),
        );
    }
}

/// It takes `"sides": [3]` and `"side": 2` of a thing on the piece, as a doubt, and leaves the
/// piece's own `"sides": 4`.
pub(super) fn side_numbers(site: &mut Site, scan: &mut Scan) {
    let (node, is_outline) = (site.node, scan.frame.kind == Kind::Outline);
    let is_index = |own: Node| own.digit().is_some() && !own.is_string();
    let has = |list| {
        if site.words.end_in("index idx") { site.words.any(list) } else { site.words.end_in(list) }
    };
    let is_named = || has("side edge") || (is_outline && has("wall"));
    let are_numbers = match node.is_array() {
        true => node.items().all(is_index),
        false => is_index(node) && site.is_listed && !site.words.end_in_a_plural(),
    };
    if are_numbers && is_named() {
        let other = if is_outline { Other::ChangesInAMirror } else { Other::Changes };
        scan.take(site, Finding::unknown(&site.path, "may give sides by their numbers", other));
    }
}
