//! The heuristics for things that have a place: doors, furniture, circles and further rings.

use super::findings::{Finding, SURE};
use super::frame::Kind;
use super::grids::measures;
use super::site::{Scan, Site, pairs};
use super::words::{ELSEWHERE, LINES, NEVER, PLACES, POSITIONS, SIZES, STARTS, Words};
use crate::fix::Fix;
use crate::json::{Found, Holds, Member, Node, cell_pair};
use crate::math::Point;
use crate::rules::{Numbers, Other, Role};

const LONE: &str = "lies in the box of the piece, so it may be on it";

/// A value that reads as a place.
struct Candidate {
    path: String,
    least: Point,
    size: Option<Point>,
    is_whole: bool,
    /// Those of its key.
    words: Words,
    /// Whether it is a bare list of numbers, which may be anything.
    is_bare: bool,
    is_circle: bool,
    /// Whether it is the `position` of something.
    is_its_position: bool,
    /// What `--carry` would name.
    carried: Option<String>,
}

/// `None` if it is not on the piece.
fn judge(place: &Candidate, site: &Site, scan: &Scan) -> Option<Finding> {
    let (frame, words) = (scan.frame, &place.words);
    let in_cells = frame.has_cells() && place.is_whole;
    let one = if in_cells { Point::new(1.0, 1.0) } else { Point::default() };
    let excess = |least| frame.excess(least, place.size.unwrap_or(one));
    let has_size =
        place.size.is_some() && place.path.matches(',').count() + usize::from(place.is_bare) != 1;
    let found = |in_cells: bool, evidence| {
        let role = [[Role::Point, Role::Rect], [Role::Cell, Role::Area]][usize::from(in_cells)]
            [usize::from(has_size)];
        let fix = place
            .carried
            .as_ref()
            .filter(|_| in_cells == frame.has_cells() && (!in_cells || excess(place.least) <= 1.0));
        Finding::new(&place.path, role, evidence)
            .with_fixes(fix.map(|path| Fix::new("it is on the piece", "--carry", path)))
    };
    let doubt = |in_cells, why| Some(found(in_cells, 1).in_doubt(why, Other::Changes));
    let is_a_bound = words.any("min max") && frame.kind == Kind::Outline;
    let is_start = words.any(STARTS) && !site.is_listed;
    let is_own_position = words.are_all("pos position location offset world board screen")
        && !site.path.contains('.');
    let is_pixels = |tile: f64| {
        frame.excess(Point::new(place.least.x / tile, place.least.y / tile), Point::default())
            == 0.0
    };

    if (is_own_position && !site.is_listed)
        || (frame.is_small && (is_start || words.end_in("offset shift test")))
    {
        None
    } else if frame.kind == Kind::None {
        (site.is_listed || words.any(PLACES))
            .then(|| doubt(false, "has places, and the piece has no box to turn them in"))?
    } else if words.any(ELSEWHERE)
        && !site.path.contains("from")
        && !(frame.kind == Kind::Outline && words.any("to"))
    {
        (excess(place.least) == 0.0)
            .then(|| doubt(in_cells, "fits the box, but may be a place in another room"))?
    } else if frame.kind == Kind::Outline {
        let reach = frame.size.x.max(frame.size.y);
        match excess(place.least) {
            _ if place.is_circle => Some(found(false, SURE)),
            out if out > reach || (out > 0.0 && is_start) => None,
            _ if is_a_bound => doubt(
                false,
                "may be a corner of a box, which would then not be the least or greatest",
            )
            .map(|own| own.with_fixes([])),
            _ if place.size.is_some() => {
                Some(found(false, 1).in_doubt(
                    "is a box, whose x and y may be its corner or its centre",
                    Other::Stays,
                ))
            }
            out if out > reach / 10.0 => Some(found(false, usize::from(site.is_listed))),
            _ if words.any(PLACES)
                || (site.is_listed && !place.is_bare)
                || (site.is_listed && (words.any(STARTS) || words.any(POSITIONS))) =>
            {
                Some(found(false, SURE))
            }
            _ if site.is_listed => Some(found(false, 1)),
            _ => Some(found(false, 1).in_doubt(LONE, Other::Stays)),
        }
    } else if excess(place.least) == 0.0 && !place.is_whole {
        doubt(false, "lies in the box, but may number cells or measure from its corner")
    } else if excess(place.least) == 0.0 {
        let is_known = words.any(PLACES)
            || (place.is_its_position && !frame.is_small)
            || (words.end_in("pos position cell") && !words.any(STARTS))
            || (words.any(STARTS) && (site.is_listed || frame.cell_count() >= 20.0));
        match () {
            () if is_known
                || (site.is_listed && !place.is_bare)
                || (site.is_listed && words.end_in(POSITIONS)) =>
            {
                Some(found(true, SURE))
            }
            () if site.is_listed => Some(found(true, 1)),
            () => Some(found(true, 1).in_doubt(LONE, Other::Stays)),
        }
    } else if let Some(tile) = frame.tile.filter(|&tile| is_pixels(tile) && !frame.is_small) {
        doubt(false, "seems to count pixels, from the corner or the centre of each thing")
            .map(|own| Finding { unit: Some(tile), ..own })
    } else if place.is_bare
        && site.is_listed
        && !scan.reader.is_row_col
        && excess(Point::new(place.least.y, place.least.x)) == 0.0
    {
        let mut finding = found(true, 1)
            .in_doubt("does not fit the box, unless its rows come first", Other::Changes);
        finding.fixes.insert(0, Fix::switch("they do", "--row-col"));
        Some(finding)
    } else if site.is_listed
        && (excess(place.least) <= 1.0 || !frame.is_small && (!place.is_bare || words.any(PLACES)))
    {
        doubt(in_cells, "has places outside the box of the piece")
    } else if !site.is_listed && !frame.is_small && words.any(PLACES) {
        doubt(in_cells, "lies outside the box of the piece")
    } else {
        None
    }
}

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
        &[["x", "y"], ["col", "row"], ["column", "row"], ["c", "r"]]
    } else {
        &[["q", "r"], ["x", "y"], ["col", "row"]]
    };
    let sizes = measures(&members);
    let is_a_size =
        |own: &[Member; 2]| sizes.iter().any(|size| size[0].key.start() == own[0].key.start());
    let mut positions: Vec<Vec<Member>> =
        pairs(&numbers, axes).into_iter().filter(|own| !is_a_size(own)).map(Vec::from).collect();
    let is_position =
        |own: &&Member| Words::of(&own.name()).end_in(POSITIONS) && as_point(own.value).is_some();
    positions.extend(
        members.iter().filter(|_| !site.is_root()).filter(is_position).map(|own| vec![*own]),
    );

    let is_pair = |own: &&Member| {
        Words::of(&own.name()).end_in(SIZES) && as_point(own.value).is_some()
            || own.is("size")
                && Numbers::size(&Found::one(own.value, None, own.value))
                    .is_some_and(|size| size.size.len() == 2)
    };
    let plain = sizes
        .iter()
        .find(|size| ["w", "width", "cols", "columns"].iter().any(|key| size[0].is(key)));
    let size = plain
        .map(|own| own.to_vec())
        .or_else(|| members.iter().find(is_pair).map(|own| vec![*own]));
    let is_circle = members
        .iter()
        .any(|own| own.is("radius") || (own.is("r") && scan.frame.kind == Kind::Outline));
    let is_one_of_several = positions.len() > 1;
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
        if words.end_in("flip repeat speed velocity")
            || words.any(NEVER)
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
        let carried = if known_by == 1 && own.len() == 1 {
            Some(site.path_of(&own))
        } else {
            is_carried.then(|| holder_path(site))
        };
        let place = Candidate {
            path: site.path_of(&own),
            least,
            size: extent,
            is_whole: numbers.is_whole(),
            words,
            is_bare: false,
            is_circle,
            is_its_position: known_by == 1,
            carried,
        };
        let mut finding = judge(&place, site, scan);
        let has_a_lone_side = own.len() == known_by
            && members.iter().any(|own| {
                ["w", "h", "width", "height"].iter().any(|key| own.is(key))
                    && own.value.number().is_some_and(|side| side > 1.0)
            });
        let is_a_corner = is_one_of_several
            && !is_plain
            && !site.words.any(LINES)
            && (name.contains(|own: char| own.is_ascii_digit()) || Words::of(&name).any("min max"));
        if let Some(own) = finding.as_mut().filter(|own| {
            own.doubt.is_none() && (is_a_corner || scan.frame.has_cells() && has_a_lone_side)
        }) {
            own.doubt =
                Some(("is a box, but not by its least corner, width and height", Other::Changes));
            own.fixes.clear();
        }
        doubt_pixels(&place, site, scan);
        site.is_placed |= finding.is_some() || scan.is_flagged(own[0].value);
        site.own_size = extent.or(site.own_size);
        scan.take_members(site, (&own, known_by), finding);
    }
}

/// `--carry` counts cells, which would take a place in pixels far away.
fn doubt_pixels(place: &Candidate, site: &Site, scan: &mut Scan) {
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
        scan.findings.add(&site.path, "", Finding { unit: Some(tile), ..finding });
    }
}

/// It takes `"doors": [[2, 0], [0, 1]]` in the box, and leaves `"levels": [10, 20]`.
pub(super) fn place_pair(site: &mut Site, scan: &mut Scan) {
    let node = site.node;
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
    let Some(numbers) = numbers.filter(|_| {
        node.is_array() && !node.first().is_some_and(Node::is_string) && (is_box || is_pair)
    }) else {
        return;
    };
    let (mut least, size) = numbers.value();
    if scan.reader.is_row_col && scan.frame.has_cells() {
        least = Point::new(least.y, least.x);
    }
    let carried = (!is_box).then(|| holder_path(site));
    let is_circle = site.words.any("circle");
    let place = Candidate {
        path: site.path.clone(),
        least,
        size,
        is_whole: numbers.is_whole(),
        words: site.words.clone(),
        is_bare: true,
        is_circle,
        is_its_position: false,
        carried,
    };
    doubt_pixels(&place, site, scan);
    let as_corners = Candidate {
        size: None,
        path: place.path.clone(),
        words: place.words.clone(),
        carried: None,
        ..place
    };
    match judge(&place, site, scan).or_else(|| judge(&as_corners, site, scan)) {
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
        let numbers: Option<Vec<f64>> = text
            .trim_matches(['(', ')', '[', ']'])
            .split([',', ':', ';'])
            .map(|own| own.trim().parse().ok())
            .collect();
        matches!(numbers.as_deref(), Some(&[x, y]) if scan.frame.excess(Point::new(x, y), Point::default()) == 0.0)
    };
    let texts =
        site.node.members().map(|own| own.name()).chain(site.node.items().filter_map(Node::string));
    let mut texts = texts
        .chain(site.node.string().filter(|_| site.words.any(PLACES) || site.words.any(POSITIONS)))
        .peekable();
    if scan.frame.kind != Kind::None && texts.peek().is_some() && texts.all(|text| is_place(&text))
    {
        scan.take(
            site,
            Finding::unknown(&site.path, "has places that are written as text", Other::Changes),
        );
    }
}
