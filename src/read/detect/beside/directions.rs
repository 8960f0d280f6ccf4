//! The heuristics for values that point somewhere: facings, sides, and arrows in a picture.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::findings::{Finding, SURE, SYMBOLS};
use super::site::{Scan, Site};
use super::words::{ANGLES, FACINGS, OPENINGS, SIDES, Words};
use crate::fix::Fix;
use crate::grid::{Directions, Value};
use crate::json::{Holds, Member, Node, cell_pair};
use crate::rules::{Options, Other, Role, TypedGrid};

static SETS: LazyLock<[Directions; 3]> = LazyLock::new(|| {
    ["arrows", "lines", "compass"].map(|name| name.parse().expect("it is built in"))
});

fn is_compass(word: Node) -> bool {
    !word.is_array() && !word.is_object() && SETS[2].contains(&word.symbol())
}

/// `north` is hardly anything else, but `N` and `left` often are.
fn is_plainly_compass(word: Node) -> bool {
    is_compass(word)
        && word.symbol().symbol().len() > 3
        && !["left", "right", "down"]
            .iter()
            .any(|own| word.symbol().symbol().eq_ignore_ascii_case(own))
}

fn facing(path: &str, set: Directions, evidence: usize) -> Finding {
    let mut finding = Finding::new(path, Role::Facing, evidence);
    finding.rule.options.directions = vec![set];
    finding.with_fixes([Fix::new("it is a direction", "--facing", path)])
}

fn says_none(word: Node) -> bool {
    word.is_null()
        || ["", "none", "any", "all", "random", "center"].iter().any(|own| word.is_word(own))
}

/// It takes `"dir": "E"` and `"exits": ["north", "west"]`, and leaves `"type": "W"`.
pub(super) fn compass_words(site: &mut Site, scan: &mut Scan) {
    let words: Vec<Node> =
        site.node.items().chain(site.node.is_string().then_some(site.node)).collect();
    let is_named = site.words.any(FACINGS)
        || site.words.any(OPENINGS)
        || site.words.any(ANGLES) && site.is_placed;
    let is_upright = |word: &Node| word.is_word("horizontal") || word.is_word("vertical");
    if words.is_empty() || !words.iter().all(|word| word.is_string() || word.is_null()) {
        return;
    } else if is_named && words.iter().all(|&word| says_none(word)) {
        scan.taken.insert(site.node.start());
    } else if words.iter().all(|&word| is_compass(word) || says_none(word)) {
        let is_plain = words.iter().any(|&word| is_plainly_compass(word));
        let finding = facing(&site.path, SETS[2].clone(), SURE);
        // Two letters may be one direction, or two doors.
        let is_two = site.node.is_string()
            && !site.words.any(FACINGS)
            && matches!(&*site.node.symbol().symbol().to_lowercase(), "ne" | "se" | "sw" | "nw")
            && site.key.ends_with('s');
        match () {
            () if is_two => {
                scan.take(site, finding.in_doubt("may be one direction or several", Other::Changes))
            }
            () if is_named => scan.take(site, finding),
            () if is_plain && site.is_placed && !site.has_a_facing => scan.take(
                site,
                finding
                    .in_doubt("is a word of the compass, so it may be a direction", Other::Stays),
            ),
            () if is_plain => scan.leave(site, true),
            () => {}
        }
    } else if site.is_placed && words.iter().all(is_upright) {
        let rings =
            [["vertical", "horizontal"], ["Vertical", "Horizontal"], ["VERTICAL", "HORIZONTAL"]];
        let sets = rings.map(|own| Directions::new([own, own].concat()).expect("there are four"));
        let set = sets.into_iter().find(|set| set.contains(&words[0].symbol()));
        set.into_iter()
            .for_each(|set| scan.take(site, facing(&site.path, set, SURE).with_fixes([])));
    } else if is_named
        && words.iter().all(|word| word.string().is_some_and(|text| names_directions(&text)))
    {
        scan.take(
            site,
            Finding::unknown(&site.path, "names several directions in one string", Other::Changes),
        );
    }
}

/// `NSW` and `north-east`.
fn names_directions(text: &str) -> bool {
    let has_letters = text.len() > 1
        && text.len() < 5
        && ["NESW", "nesw", "UDLR", "TBLR"]
            .iter()
            .any(|all| text.chars().all(|own| all.contains(own)));
    has_letters || Words::of(text).any("north east south west top bottom left right")
}

/// It takes `"dir": [1, 0]` as a vector and `"rotation": 15` on a door as a doubt. It leaves the
/// piece's own `"rotation": 0`.
pub(super) fn other_heading(site: &mut Site, scan: &mut Scan) {
    let (node, is_facing) = (site.node, site.words.end_in(FACINGS));
    let is_meant = (is_facing && (site.is_placed || site.words.end_in("facing heading")))
        || (site.is_placed
            && (site.words.any(ANGLES) || site.words.end_in("horizontal vertical"))
            && !site.words.any("fixed speed can allow"));
    let unit = cell_pair(node).filter(|[x, y]| node.len() == 2 && x.abs().max(y.abs()) <= 1.0);
    if unit.is_some() && (is_facing || site.words.end_in("normal")) {
        return scan.take(site, Finding::new(&site.path, Role::Vector, SURE));
    } else if !is_meant
        || !node.is_scalar()
        || says_none(node)
        || (matches!(node.text(), "true" | "false") && !site.words.end_in("horizontal vertical"))
    {
        return;
    }
    let Some(number) = node.number() else {
        return scan.take(
            site,
            Finding::unknown(
                &site.path,
                "seems to be a direction, but is none of the compass",
                Other::Changes,
            ),
        );
    };
    let sets = [
        ("it counts degrees", [0.0, 90.0, 180.0, 270.0]),
        ("it counts quarter turns", [0.0, 1.0, 2.0, 3.0]),
    ];
    let fixes = sets.iter().filter(|set| set.1.contains(&number)).map(|(case, set)| {
        Fix::new(
            case,
            "--facing",
            format!("{}={}", site.path, set.map(|own| own.to_string()).join(",")),
        )
    });
    let finding = Finding::new(&site.path, Role::Angle, 1).with_fixes(fixes);
    scan.take(
        site,
        finding.in_doubt(
            "seems to be a heading, in units that the file does not state",
            Other::Changes,
        ),
    );
}

/// Whether a side may be read along the edge, as `"aab"` may, and `"road"` is not.
fn may_be_ordered(side: Node) -> bool {
    let Some(text) = side.string().map(|text| text.to_lowercase()) else { return side.is_array() };
    let letters: BTreeSet<char> = text.chars().collect();
    let is_a_word = letters.len() > 2
        && text.contains(['a', 'e', 'i', 'o', 'u', 'y'])
        && text.contains(|own| ('g'..='z').contains(&own));
    !is_a_word && !text.contains(['_', '-'])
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

/// It takes `"edges": ["road", "road", "grass", "grass"]`, and leaves `"edges": 4`.
pub(super) fn side_list(site: &mut Site, scan: &mut Scan) {
    let (sides, is_flagged) =
        (site.node.items().take(7).collect::<Vec<_>>(), scan.is_flagged(site.node));
    let is_likely = site.words.end_in(OPENINGS) && site.node.holds().only(Holds::SCALARS)
        || site.words.end_in("border neighbor neighbour");
    let is_by_corners = scan.frame.corners == sides.len() && !is_flagged;
    if !is_list_of_sides(site.node)
        || is_by_corners
        || !(is_flagged || is_likely || site.words.end_in(SIDES))
    {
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
    const NAMES: [[&str; 4]; 4] = [
        ["north", "east", "south", "west"],
        ["top", "right", "bottom", "left"],
        ["up", "right", "down", "left"],
        ["n", "e", "s", "w"],
    ];
    let members = &members[..members.len().min(64)];
    let names: Vec<String> = members.iter().map(|own| own.name().to_lowercase()).collect();
    NAMES.iter().find_map(|words| {
        let is_first = |name: &&String| {
            if words[0].len() == 1 { *name == words[0] } else { name.contains(words[0]) }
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

const ALONG_A_WALL: &str = "may say how far along a wall something is";

/// It takes `"doors": {"north": true, "west": false}`, and leaves `"keys": {"up": "W"}`.
pub(super) fn side_members(site: &mut Site, scan: &mut Scan) {
    let members = scan.members(site);
    let is_named = site.words.any(OPENINGS)
        || site.words.any(FACINGS)
        || site.words.any("border neighbor neighbour");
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
        let is_a_box = sides[0].is("top")
            && values.iter().all(|own| own.number().is_some())
            && !is_named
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
    let are_sides = !site.is_root()
        && !members.is_empty()
        && members.len() == site.node.len()
        && members.iter().all(|own| is_compass(own.key));
    if are_sides && has_offsets(&members) {
        scan.take(site, Finding::unknown(&site.path, ALONG_A_WALL, Other::Changes));
    } else if are_sides
        && (is_named || members.iter().any(|own| is_plainly_compass(own.key)))
        && !scan.is_flagged(site.node)
    {
        scan.findings.add(&site.path, &site.key, facing(&site.path, SETS[2].clone(), SURE));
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

/// The symbols that a legend in `node` explains, as `{">": "stairs"}` does, without a direction.
pub(super) fn explained(node: Node, depth: usize, all: &mut Vec<String>) {
    for Member { key, value } in node.members().take(256) {
        let (symbol, words) = (key.string().unwrap_or_default(), || Words::of(value.text()));
        if symbol.len() == 1 && "<>^|/\\".contains(&*symbol) {
            let points = words().any("left right north east south west horizontal vertical h v arrow belt conveyor slope mirror");
            all.extend(
                (!points && (words().any("stair ladder") || !words().any("up down")))
                    .then(|| symbol.into_owned()),
            );
        } else if depth > 0 {
            explained(value, depth - 1, all);
        }
    }
}

/// It takes `"┌─┐"`, and `"#>#"` as a doubt. It leaves `"vv-"`, which may be letters and gaps.
/// What it finds holds for every picture of a piece.
pub(super) fn symbols(grid: &TypedGrid, scan: &mut Scan) {
    let text = grid.node.text();
    let may_point = !text.is_ascii() || text.contains(['<', '>', '^', '|', '/', '\\']);
    if !may_point || scan.reader.has_no_directions {
        return;
    }
    let mut symbols = BTreeSet::new();
    grid.any(|value| {
        symbols.extend(
            SETS[..2].iter().any(|set| set.contains(value)).then(|| value.symbol().into_owned()),
        );
        false
    });
    symbols.retain(|own| !scan.stated.iter().any(|set| set.contains(&Value::from(&**own))));
    for (set, unsure) in SETS.iter().zip(["<>^", "|/\\"]) {
        let name = set.name().expect("it is built in");
        if symbols.iter().any(|own| !own.is_ascii() && set.contains(&Value::from(&**own))) {
            let mut finding = Finding::new("", Role::Grid, SURE);
            finding.rule.options.directions = vec![
                format!("{}-symbols", name.trim_end_matches('s')).parse().expect("it is built in"),
            ];
            scan.findings.add(&format!("{SYMBOLS}{name}"), "", finding);
        }
        if scan.stated.is_empty()
            && symbols.iter().any(|own| unsure.contains(&**own) && !scan.explained.contains(own))
        {
            let fixes = [
                Fix::new("they point somewhere", "--directions", name),
                Fix::new("they are only symbols", "--directions", "none"),
            ];
            let other =
                Other::Turns(Options { directions: vec![set.clone()], ..Options::default() });
            let why = if name == "arrows" {
                "has <, > or ^, which may be arrows"
            } else {
                "has | or a slash, which may be lines"
            };
            scan.findings.add(
                &format!("{SYMBOLS}{unsure}"),
                "",
                Finding::new("", Role::Grid, 1).with_fixes(fixes).in_doubt(why, other),
            );
        }
    }
}

/// Whether `node` lists sides by the compass, as `["north", "west"]` and `{"north": true}` do.
pub(crate) fn names_sides(node: Node) -> bool {
    let keys = node.members().filter(|own| own.value.is_scalar()).map(|own| own.key);
    !node.is_scalar()
        && node.len() > 0
        && node.items().chain(keys).filter(|&word| is_compass(word)).count() == node.len()
}
