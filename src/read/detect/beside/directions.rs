//! The heuristics for values that point somewhere: facings and headings.

use std::sync::LazyLock;

use compact_str::CompactString;

use super::findings::{Finding, SURE};
use super::frame::Kind;
use super::pairs::pairs;
use super::rings::BY_CORNERS;
use super::site::{Scan, Site};
use super::words::{ANGLES, FACINGS, LOOKS, OPENINGS, STARTS, Words};
use crate::fix::Fix;
use crate::grid::Directions;
use crate::json::{Member, Node, cell_pair};
use crate::rules::{Other, Role, TypedGrid};

pub(super) static SETS: LazyLock<[Directions; 3]> = LazyLock::new(|| {
    ["arrows", "lines", "compass"].map(|name| name.parse().expect("it is built in"))
});

static INITIALS: LazyLock<Directions> =
    LazyLock::new(|| Directions::new(["U", "R", "D", "L"]).expect("there are four"));

/// The set of `words`, if each is a direction, and whether they are only left and right, which two
/// sets have. Those go with top and bottom if they `are_sides`.
pub(super) fn set_of(words: &[Node], are_sides: bool) -> Option<(Directions, bool)> {
    static SIDES: LazyLock<[Directions; 3]> = LazyLock::new(|| {
        ["top,right,bottom,left", "Top,Right,Bottom,Left", "TOP,RIGHT,BOTTOM,LEFT"]
            .map(|own| own.parse().expect("it is a list"))
    });
    let has_all =
        |set: &&Directions| words.iter().all(|own| own.is_scalar() && set.contains(&own.symbol()));
    let (compass, sides) = (Some(&SETS[2]).filter(has_all), SIDES.iter().find(has_all));
    let set = if are_sides { sides.or(compass) } else { compass.or(sides) };
    Some((set?.clone(), compass.and(sides).is_some()))
}

pub(super) fn is_compass(word: Node) -> bool {
    !word.is_array() && !word.is_object() && SETS[2].contains(&word.symbol())
}

/// `north` is hardly anything else, but `N` and `left` often are.
pub(super) fn is_plainly_compass(word: Node) -> bool {
    is_compass(word)
        && word.symbol().symbol().len() > 3
        && !["left", "right", "down"]
            .iter()
            .any(|own| word.symbol().symbol().eq_ignore_ascii_case(own))
}

pub(super) fn facing(path: &str, (set, is_either): (Directions, bool), evidence: usize) -> Finding {
    let mut finding = Finding { is_either, ..Finding::new(path, Role::Facing, evidence) };
    let fix = set.name().map(|_| Fix::new("it is a direction", "--facing", path));
    finding.rule.options.directions = vec![set];
    finding.with_fixes(fix)
}

fn says_none(word: Node) -> bool {
    word.is_null()
        || ["", "none", "any", "all", "random", "center"].iter().any(|own| word.is_word(own))
}

/// It takes `"dir": "E"` and `"exits": ["north", "west"]`, and leaves `"type": "W"`.
pub(super) fn compass_words(site: &mut Site, scan: &mut Scan) {
    let words: Vec<Node> =
        site.node.items().chain(site.node.is_string().then_some(site.node)).collect();
    if words.is_empty() || !words.iter().all(|word| word.is_string() || word.is_null()) {
        return;
    }
    let is_named = site.words.any(FACINGS)
        || site.words.any(OPENINGS)
        || site.words.any(ANGLES) && site.is_placed;
    let is_upright = |word: &Node| word.is_word("horizontal") || word.is_word("vertical");
    let said: Vec<Node> = words.iter().copied().filter(|&word| !says_none(word)).collect();
    if is_named && said.is_empty() {
        scan.taken.insert(site.node.start());
    } else if let Some(set) = set_of(&said, site.words.any("side edge wall")) {
        let is_plain = words.iter().any(|&word| is_plainly_compass(word));
        let is_a_route = site.node.is_array() && !site.words.end_in(LOOKS);
        let finding = facing(&site.path, set, SURE);
        // Two letters may be one direction, or two doors.
        let is_two = site.node.is_string()
            && !site.words.any(FACINGS)
            && matches!(&*site.node.symbol().symbol().to_lowercase(), "ne" | "se" | "sw" | "nw")
            && site.key.ends_with('s');
        match () {
            () if is_two => {
                scan.take(site, finding.in_doubt("may be one direction or several", Other::Changes))
            }
            () if is_named && is_a_symbol(site, scan) => scan.take(
                site,
                finding.in_doubt("may be a direction, or a symbol of the picture", Other::Stays),
            ),
            () if is_named => scan.take(site, finding),
            () if (is_plain || is_a_route) && site.is_placed && !site.has_a_facing => scan.take(
                site,
                finding
                    .in_doubt("is a word of the compass, so it may be a direction", Other::Stays),
            ),
            // `["N", "E"]` on a tile that is only its sides is a road between two of them.
            () if words.len() > 1 && scan.frame.kind == Kind::None => scan.take(site, finding),
            () if is_plain => scan.leave(site, true),
            () => {}
        }
    } else if site.words.end_in(FACINGS)
        && words.iter().all(|word| INITIALS.contains(&word.symbol()))
    {
        scan.take(site, facing(&site.path, (INITIALS.clone(), false), SURE));
    } else if site.is_placed && words.iter().all(is_upright) {
        let rings =
            [["vertical", "horizontal"], ["Vertical", "Horizontal"], ["VERTICAL", "HORIZONTAL"]];
        let sets = rings.map(|own| Directions::new([own, own].concat()).expect("there are four"));
        let set = sets.into_iter().find(|set| set.contains(&words[0].symbol()));
        set.into_iter().for_each(|set| scan.take(site, facing(&site.path, (set, false), SURE)));
    } else if is_named
        && words.iter().all(|word| word.string().is_some_and(|text| names_directions(&text)))
    {
        scan.take(
            site,
            Finding::unknown(&site.path, "names several directions in one string", Other::Changes),
        );
    }
}

/// It takes `"wall": "w"` beside rows that are drawn with `w`, and leaves the `"side": "w"` of a door.
fn is_a_symbol(site: &Site, scan: &Scan) -> bool {
    let is_drawn = |grid: TypedGrid| grid.any(|own| *own == site.node.symbol());
    !site.path.contains('.') && !site.words.any(FACINGS) && scan.picture.is_some_and(is_drawn)
}

/// `NSW`, `ul` and `t`.
fn are_initials(text: &str) -> bool {
    let is_of = |all: &&str| text.chars().all(|own| all.contains(own));
    (1..5).contains(&text.len())
        && ["NESW", "nesw", "UDLR", "udlr", "TBLR", "tblr"].iter().any(is_of)
}

/// `NSW` and `north-east`.
fn names_directions(text: &str) -> bool {
    (text.len() > 1 && are_initials(text))
        || Words::of(text).any("north east south west top bottom left right")
}

/// It takes `"border": "ul"` on a cell, as a doubt, and leaves `"border": "red"`.
pub(super) fn border_initials(site: &mut Site, scan: &mut Scan) {
    let is_spelt = || site.node.string().is_some_and(|text| are_initials(&text));
    if site.is_placed && site.words.end_in("border") && is_spelt() {
        scan.take(
            site,
            Finding::unknown(&site.path, "names sides by their initials", Other::Changes),
        );
    }
}

/// It takes `"dir": [1, 0]` as a vector and `"rotation": 15` on a door as a doubt. It leaves the
/// piece's own `"rotation": 0`.
pub(super) fn other_heading(site: &mut Site, scan: &mut Scan) {
    let (node, is_facing) = (site.node, site.words.end_in(FACINGS));
    let is_meant = (is_facing
        && (site.is_placed
            || site.words.end_in("facing heading")
            || site.words.any(STARTS) && !scan.frame.is_small))
        || (site.is_placed
            && (site.words.any(ANGLES) || site.words.end_in("horizontal vertical axis"))
            && !site.words.any("fixed speed can allow"));
    let unit = cell_pair(node).filter(|[x, y]| node.len() == 2 && x.abs().max(y.abs()) <= 1.0);
    let is_a_vector = site.is_placed
        && (is_facing || site.words.end_in("vel velocity"))
        && node.len() == 2
        && cell_pair(node).is_some();
    if is_a_vector || (unit.is_some() && (is_facing || site.words.end_in("normal"))) {
        let finding = Finding::new(&site.path, Role::Vector, SURE);
        let is_of_an_edge = site.is_entry && scan.frame.kind == Kind::Outline && !site.is_placed;
        return scan.take(
            site,
            if is_of_an_edge {
                finding.in_doubt(BY_CORNERS, Other::ChangesInAMirror)
            } else {
                finding
            },
        );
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
    let mut finding = Finding::new(&site.path, Role::Angle, 1).with_fixes(fixes);
    // Printed rules then show which unit they assume.
    finding.rule.options.full = Some(360.0);
    scan.take(
        site,
        finding.in_doubt(
            "seems to be a heading, in units that the file does not state",
            Other::Changes,
        ),
    );
}

/// It takes `"vx": 1, "vy": 0` and `"dx"` and `"dy"` beside a place, and leaves a piece's own.
pub(super) fn vector_members(site: &mut Site, scan: &mut Scan) {
    let numbers: Vec<_> =
        scan.members(site).into_iter().filter(|own| own.value.number().is_some()).collect();
    let is_a_vector = |own: &[Member; 2]| {
        let name: CompactString = own[0].lower_name().split(['x', '_']).collect();
        ["d", "v", "dir", "direction", "vel", "velocity"].contains(&&*name)
    };
    let (vectors, places): (Vec<_>, Vec<_>) =
        pairs(&numbers, &[["x", "y"]]).into_iter().partition(is_a_vector);
    let is_an_offset = |own: &&[Member; 2]| Words::of(&own[0].name()).any("offset");
    for own in places
        .iter()
        .filter(is_an_offset)
        .filter(|_| !site.is_root() && scan.frame.has_cells())
        .collect::<Vec<_>>()
    {
        let finding = Finding::new(&site.path_of(own), Role::Vector, 1);
        scan.take_members(
            site,
            (own, 2),
            Some(finding.in_doubt("may be an offset that turns", Other::Stays)),
        );
    }
    for own in vectors.iter().filter(|_| !site.is_root() && !places.is_empty()) {
        scan.take_members(
            site,
            (own, 2),
            Some(Finding::new(&site.path_of(own), Role::Vector, SURE)),
        );
    }
}

/// It takes `"minX": 1` and `"dx": 2` beside a place, as a doubt. It leaves `"scaleX": 2`, and any that
/// has a twin for the other axis.
pub(super) fn lone_axis(site: &mut Site, scan: &mut Scan) {
    if !site.is_placed || site.is_root() {
        return;
    }
    let numbers: Vec<_> =
        scan.members(site).into_iter().filter(|own| own.value.number().is_some()).collect();
    let twins = pairs(&numbers, &[["x", "y"]]).concat();
    for own in
        numbers.iter().filter(|own| twins.iter().all(|twin| twin.key.start() != own.key.start()))
    {
        let words = Words::of(&own.name());
        let is_along = words.any("dx dy vx vy")
            || (words.any("x y") && words.any("min max start end from to vel velocity speed dir"));
        if is_along && words.count() < 3 {
            let why = "goes along one axis, which a turn would make the other";
            let finding = Finding::unknown(&site.path_of(&[*own]), why, Other::Changes);
            scan.take_members(site, (&[*own], 1), Some(finding));
        }
    }
}
