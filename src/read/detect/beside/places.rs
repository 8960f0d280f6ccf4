//! The heuristics for things that have a place: doors, furniture, circles and further rings.

use super::findings::{Finding, SURE};
use super::frame::{Frame, Kind};
use super::pairs::{measures, pairs};
use super::place::Place;
use super::rings::ring_at;
use super::site::{Scan, Site};
use super::words::{
    ELSEWHERE, LINES, LOOKS, NEVER, PLACES, POSITIONS, RINGS, SHEETS, SIZES, STARTS, Words,
};
use crate::json::{Found, Holds, Member, Node, cell_pair};
use crate::math::Point;
use crate::read::detect::look::pair_in_text;
use crate::rules::{Numbers, Other, Role};

fn as_point(node: Node<'_>) -> Option<Numbers<'_>> {
    let is_plain = node.is_array() || node.len() == 2;
    Numbers::point(&Found::one(node, None, node), Default::default(), false).filter(|_| is_plain)
}

/// The path of the list or the key that holds the thing at `site`.
fn holder_path(site: &Site) -> String {
    site.path.strip_suffix(".*").filter(|_| site.is_entry).unwrap_or(&site.path).to_owned()
}

/// It takes `"doors": [{"x": 2, "y": 0, "w": 2, "h": 1}]` in the box, and leaves
/// `"spawn": {"x": 4, "y": 0}` beside a tetromino, and the piece's own `x` and `y`.
pub(super) fn place_members<'a>(site: &mut Site<'a>, scan: &mut Scan) {
    let members = scan.members(site);
    let is_number = |own: &Member| {
        own.value.number().is_some()
            || (own.value.is_array() && as_point(own.value).is_some() && own.value.len() == 2)
    };
    let numbers: Vec<_> = members.iter().copied().filter(is_number).collect();
    let axes: &[_] = if scan.frame.lattice.is_square() {
        &[["x", "y"], ["x", "z"], ["col", "row"], ["column", "row"], ["c", "r"], ["i", "j"]]
    } else {
        &[["q", "r"], ["x", "y"], ["col", "row"]]
    };
    let sizes = measures(&members);
    let is_a_size =
        |own: &[Member; 2]| sizes.iter().any(|size| size[0].key.start() == own[0].key.start());
    let mut positions: Vec<Vec<Member>> =
        pairs(&numbers, axes).into_iter().filter(|own| !is_a_size(own)).map(Vec::from).collect();
    let is_position = |own: &&Member| {
        own.value.len() > 1
            && Words::of(&own.name()).end_in(POSITIONS)
            && as_point(own.value).is_some()
    };
    positions.extend(
        members.iter().filter(|_| !site.is_root()).filter(is_position).map(|own| vec![*own]),
    );

    let is_pair = |own: &&Member| {
        let size = || Numbers::size(&Found::one(own.value, None, own.value));
        let words = Words::of(&own.name());
        words.end_in(SIZES) && !words.any(LOOKS) && size().is_some_and(|size| size.size.len() == 2)
    };
    let named = |words: &str| sizes.iter().find(|size| Words::of(&size[0].name()).are_all(words));
    let plain = named("w width col column")
        .or_else(|| named("w width col span size dim x grid tile cell in"));
    let size = plain
        .map(|own| own.to_vec())
        .or_else(|| members.iter().find(is_pair).map(|own| vec![*own]));
    let is_circle = members
        .iter()
        .any(|own| own.is("radius") || (own.is("r") && scan.frame.kind == Kind::Outline));
    let is_one_of_several = positions.len() > 1;
    let has_plain =
        positions.iter().any(|own| own.len() == 1 || axes.iter().any(|axis| own[0].is(axis[0])));
    for mut own in positions {
        let name = own[0].name();
        let is_plain = own.len() == 1
            || axes.iter().any(|axis| own[0].is(axis[0]))
            || is_circle
            || (site.is_entry && !is_one_of_several && Words::of(&name).any(POSITIONS));
        let known_by = own.len();
        if is_plain && site.is_root() {
            continue;
        }
        let words = if is_plain && !Words::of(&name).any(ELSEWHERE) {
            site.words.clone()
        } else {
            Words::of(&format!("{} {name}", site.key))
        };
        if words.end_in("flip speed velocity")
            || words.any(NEVER)
            || Words::of(&name).any(SHEETS)
            || (own.len() == 2
                && (Words::of(&name).any("parallax scale")
                    || Words::of(&name).any("anchor origin") && !site.is_root()
                    || Words::of(&name).any("offset") && site.is_root()))
        {
            continue;
        }
        own.extend(size.iter().flatten().filter(|size| is_plain && scan.is_free(size)));
        let found = Found {
            holder: site.node,
            key: None,
            values: own.iter().map(|own| Some(own.value)).collect(),
        };
        let numbers = if own.len() > known_by {
            Numbers::upright_box(&found)
        } else {
            Numbers::point(&found, scan.frame.lattice, true)
        };
        let Some(numbers) = numbers else { continue };
        let (mut least, extent) = numbers.value();
        if scan.reader.is_row_col && known_by == 1 && own[0].value.is_array() {
            least = Point::new(least.y, least.x);
        }
        let is_carried = known_by == 2 && cell_pair(site.node).is_some() && own[0].name().len() < 7;
        let carried = if own.len() == known_by && (known_by == 1 || !is_plain) {
            Some(site.path_of(&own))
        } else {
            is_carried.then(|| holder_path(site))
        };
        let place = Place {
            path: site.path_of(&own),
            least,
            size: extent,
            is_whole: numbers.is_whole(),
            words,
            is_bare: false,
            is_a_list: known_by == 1 && own[0].value.is_array(),
            is_circle,
            is_its_position: known_by == 1,
            carried,
        };
        let mut finding = match is_plain && extent.is_none() && moves_a_ring(&name, least, &members)
        {
            true => Some(Finding::new(&place.path, Role::Vector, SURE)),
            false => place.judge(site, scan),
        };
        let is_further = has_plain && !is_plain && !site.is_root();
        let why = other_reading(
            (&own, known_by),
            &members,
            (is_further, is_one_of_several && !is_plain),
            site,
            scan,
        );
        if let Some((own, why)) = finding.as_mut().zip(why)
            && own.doubt.is_none()
        {
            own.doubt = Some((why, Other::Changes));
            own.fixes.clear();
        }
        doubt_pixels(&place, site, scan);
        site.is_placed |= finding.is_some() || scan.is_flagged(own[0].value);
        site.own_size = extent.or(site.own_size);
        scan.take_members(site, (&own, known_by), finding);
    }
}

/// Whether the place under `key` is added to a ring among `members`, whose corners turn as points.
/// One that lies in the ring is more likely its centre.
fn moves_a_ring(key: &str, place: Point, members: &[Member]) -> bool {
    let ring = members.iter().filter(|own| own.value.len() > 2).find_map(|own| {
        let words = Words::of(&own.name());
        (words.end_in(RINGS) || words.end_in("point"))
            .then(|| ring_at(own.value, &words)?.bounds())?
    });
    let words = Words::of(key);
    ring.filter(|_| !words.any("center centre origin")).is_some_and(|all| {
        let is_outside = Frame::of_outline(all, 0).excess(place, Point::default()) > 0.0;
        words.any("offset") || is_outside || place == Point::default()
    })
}

/// Why the members `own`, which are some of `all`, may not be the place that they seem.
fn other_reading(
    (own, known_by): (&[Member], usize),
    all: &[Member],
    (is_further, is_one_of_several): (bool, bool),
    site: &Site,
    scan: &Scan,
) -> Option<&'static str> {
    let number = |key| all.iter().find(|own| own.is(key)).and_then(|own| own.value.number());
    let (name, words) = (own[0].name(), Words::of(&own[0].name()));
    // A car that is "vertical" starts at its least corner, where one that faces "east" may not.
    let is_an_axis = |own: &Member| {
        ["horizontal", "vertical"].into_iter().any(|word| own.is(word) || own.value.is_word(word))
    };
    let has_a_lone_side = || {
        // The sides of the piece itself are not those of a place on it.
        (own.len() == known_by && !site.is_root())
            && ["w", "h", "width", "height", "size"]
                .into_iter()
                .chain(all.iter().any(is_an_axis).then_some("length"))
                .filter_map(number)
                .any(|side| side > 1.0)
    };
    let is_numbered = || name.contains(|own: char| own.is_ascii_digit()) || words.any("min max");
    let leads_away = || all.iter().any(|own| Words::of(&own.name()).any(ELSEWHERE));
    if (is_one_of_several && is_numbered() && !site.words.any(LINES))
        || (scan.frame.has_cells() && has_a_lone_side())
    {
        Some("is a box, but not by its least corner, width and height")
    } else if is_further && (leads_away() || !(words.any(STARTS) || words.any(PLACES))) {
        Some("is a second pair beside a place, so it may be an offset or a place in another room")
    } else if own[0].is("i") {
        Some("may give the row first, or the column")
    } else if own[0].is("x") && number("y") == Some(0.0) && number("z").is_some_and(|z| z > 0.0) {
        Some("has a z and a y of 0, so its floor may be x and z")
    } else {
        None
    }
}

/// It takes `["rat", 1, 1]` among `spawns`, and leaves `["gold", 10, 50]`, which is outside the box.
pub(super) fn named_place(site: &mut Site, scan: &mut Scan) {
    let items: Vec<Node> = site.node.items().take(4).collect();
    let (true, [name, x, y]) = (site.is_entry, &items[..]) else { return };
    let (true, Some(x), Some(y)) = (name.is_string(), x.number(), y.number()) else { return };
    let place = Place {
        path: site.path_to("1,2"),
        least: Point::new(x, y),
        size: None,
        is_whole: x.fract() == 0.0 && y.fract() == 0.0,
        words: site.words.clone(),
        is_bare: true,
        is_a_list: true,
        is_circle: false,
        is_its_position: false,
        carried: None,
    };
    let is_named = site.words.any(PLACES) || site.words.any(STARTS);
    if let Some(finding) = place.judge(site, scan) {
        let why = "has numbers that fit the box, so they may be places";
        scan.take(site, Finding { weak_doubt: (!is_named).then_some(why), ..finding });
    }
}

/// `--carry` counts cells, which would take a place in pixels far away.
fn doubt_pixels(place: &Place, site: &Site, scan: &mut Scan) {
    let is_carried =
        scan.is_flagged(site.node) && scan.frame.excess(place.least, Point::default()) > 1.0;
    let in_cells = |tile: f64| Point::new(place.least.x / tile, place.least.y / tile);
    if let Some(tile) = scan
        .frame
        .tile
        .filter(|&tile| is_carried && scan.frame.excess(in_cells(tile), Point::default()) == 0.0)
    {
        let finding = Finding::unknown(
            &site.path,
            "seems to count pixels, and --carry counts cells",
            Other::Changes,
        );
        scan.findings.add(&site.path, "", finding.in_pixels(Some(tile)));
    }
}

/// It takes `"doors": [[2, 0], [0, 1]]` in the box, and leaves `"levels": [10, 20]`.
pub(super) fn place_pair(site: &mut Site, scan: &mut Scan) {
    let node = site.node;
    if !node.is_array() || node.first().is_some_and(Node::is_string) {
        return;
    }
    let is_box = node.len() == 4
        && node.holds() == Holds::NUMBERS
        && (site.is_entry || site.words.any("aabb area bbox bound box rect region zone"));
    let found = Found::one(node, None, node);
    let numbers = if is_box {
        Numbers::upright_box(&found)
    } else {
        Numbers::point(&found, scan.frame.lattice, false)
    };
    let is_listed = |third: Node| site.is_entry && (third.is_string() || site.words.any(PLACES));
    let is_pair = node.len() <= scan.frame.lattice.dimensions()
        || node.items().nth(2).is_some_and(is_listed)
        || scan.frame.kind == Kind::Outline && site.words.any("circle");
    let Some(numbers) = numbers.filter(|_| is_box || is_pair) else {
        return;
    };
    let (mut least, size) = numbers.value();
    if scan.reader.is_row_col && scan.frame.has_cells() {
        least = Point::new(least.y, least.x);
    }
    let carried = (!is_box).then(|| holder_path(site));
    let is_circle = site.words.any("circle");
    let place = Place {
        path: site.path.clone(),
        least,
        size,
        is_whole: numbers.is_whole(),
        words: site.words.clone(),
        is_bare: true,
        is_a_list: true,
        is_circle,
        is_its_position: false,
        carried,
    };
    doubt_pixels(&place, site, scan);
    let as_corners = Place { size: None, carried: None, ..place.clone() };
    match place.judge(site, scan).or_else(|| as_corners.judge(site, scan)) {
        Some(finding) if is_box => scan.take(
            site,
            finding.in_doubt("may be x, y, width and height, or two corners", Other::Changes),
        ),
        Some(finding) => scan.take(site, finding),
        None => {
            return scan.leave(
                site,
                site.words.any(STARTS) || site.words.any(PLACES) || site.words.any(POSITIONS),
            );
        }
    }
    site.is_placed = true;
}

/// It takes `"items": {"2,0": "key"}`, as a doubt, and leaves `"items": {"key": 2}`.
pub(super) fn places_as_text(site: &mut Site, scan: &mut Scan) {
    let is_place = |text: &str| {
        pair_in_text(text).is_some_and(|own| scan.frame.excess(own, Point::default()) == 0.0)
    };
    let is_named = site.words.any(PLACES)
        || site.words.any(POSITIONS)
        || (site.words.any(STARTS) && !scan.frame.is_small);
    // An entry may have more after its place, as `["(2, 0)", "key"]` does.
    let most = if site.is_entry { 1 } else { usize::MAX };
    let texts = site
        .node
        .members()
        .map(|own| own.name())
        .chain(site.node.items().take(most).filter_map(Node::string));
    let mut texts = texts.chain(site.node.string().filter(|_| is_named)).peekable();
    if scan.frame.kind != Kind::None && texts.peek().is_some() && texts.all(|text| is_place(&text))
    {
        scan.take(
            site,
            Finding::unknown(&site.path, "has places that are written as text", Other::Changes),
        );
    }
}
