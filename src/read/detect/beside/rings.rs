//! The heuristics for further rings, and for values that go by the corners of an outline.

use super::findings::{Finding, SURE};
use super::frame::Kind;
use super::site::{Scan, Site};
use super::words::{INDICES, LINES, PLACES, RINGS, Words};
use crate::geometry::Shape;
use crate::json::{Node, cell_pair, pair};
use crate::rules::{Other, Role, ring};

/// The ring that `node` is. A flat list of numbers is one only under a key that says so.
pub(crate) fn ring_at(node: Node, words: &Words) -> Option<Shape> {
    let is_flat = ring::is_flat(node);
    // Under "holes" or "parts", an object with further keys is a circle or a box.
    let is_of_corners = words.are_all("corner outline point polygon vertice");
    let has_an_extent =
        |own: Node| ["r", "radius", "w", "width"].iter().any(|key| own.get(key).is_some());
    let is_point = |own: Node| {
        own.len() == 2
            || own.is_object()
                && (own.len() == 3 && own.get("z").is_some()
                    || is_of_corners && !has_an_extent(own))
    };
    let may_be = if is_flat {
        words.end_in(RINGS) || words.end_in("point")
    } else {
        node.is_array() && node.items().all(is_point)
    };
    (may_be && !words.any(LINES) && !words.end_in("normal")).then(|| ring::read(node).ok())?
}

/// It takes `"slices": [[[0,0],[6,0],[2,2]]]` beside an outline around those, and leaves `"uv"`.
pub(super) fn further_ring(site: &mut Site, scan: &mut Scan) {
    if !site.node.is_array() || site.is_a_chain {
        return;
    }
    let is_named = site.words.end_in(RINGS)
        || site.words.end_in("point")
            && (site.path.contains('.') || site.node.len() == scan.frame.corners);
    if scan.frame.kind == Kind::Outline && is_too_short(site) {
        let mut finding = Finding::new(&site.path, Role::Polygon, SURE);
        finding.rule.options.takes_points = true;
        let may_be_numbers = site.node.items().all(|own| numbers_corners(own, scan));
        finding.weak_doubt = may_be_numbers.then_some("may be points, or the numbers of corners");
        return scan.take(site, finding);
    }
    let may_be = scan.frame.kind == Kind::Outline
        || (is_named
            && scan.frame.has_cells()
            && !site.words.end_in("point shape part corner footprint"));
    let Some(all) =
        may_be.then(|| ring_at(site.node, &site.words)).flatten().and_then(|ring| ring.bounds())
    else {
        let is_meant = site.words.end_in("contour hull outline polygon vertice")
            && site.node.len() > 2
            && site.node.items().all(|own| pair(own).is_some());
        if is_meant && scan.frame.kind == Kind::Outline {
            let finding = Finding::new(&site.path_to("*"), Role::Point, 1);
            scan.take(site, finding.in_doubt("is no valid ring", Other::Changes));
        }
        return;
    };
    let excess = scan.frame.excess(all.min(), all.max().minus(all.min()));
    let finding = Finding::new(&site.path, Role::Polygon, SURE);
    match scan.frame.kind {
        Kind::Outline if excess > scan.frame.size.x.max(scan.frame.size.y) => {
            scan.take(site, finding.in_doubt("is a ring far from the outline", Other::Stays));
        }
        Kind::Outline if is_named || site.is_entry => scan.take(site, finding),
        Kind::Outline if site.words.any(PLACES) => {}
        Kind::Outline => scan.take(
            site,
            finding.in_doubt(
                "may be a ring, which a flip runs the other way, or a list of points",
                Other::ChangesInAMirror,
            ),
        ),
        _ if excess == 0.0 => scan.take(site, finding),
        _ => scan.take(
            site,
            finding
                .in_pixels(scan.frame.tile)
                .in_doubt("is a ring that does not fit the box", Other::Changes),
        ),
    }
}

/// It takes `"vertices": [[0,0],[4,0]]`, as an edge or a circle has, and leaves
/// `"springVertices": [[0,2],[1,3]]`, which may be the numbers of corners.
fn is_too_short(site: &Site) -> bool {
    let is_point = |own: Node| own.len() == 2 && pair(own).is_some();
    site.node.len() < 3 && site.words.are_all("polygon vertice") && site.node.items().all(is_point)
}

/// It takes `2` and `[0, 2]` beside four corners, and leaves `[0, 4]` and `[0, 0]`.
fn numbers_corners(node: Node, scan: &Scan) -> bool {
    let corners = 0.0..scan.frame.corners as f64;
    let is_index = |own: Node| {
        own.number().is_some_and(|index| index.fract() == 0.0 && corners.contains(&index))
    };
    let is_one_corner = node.len() == 2 && pair(node).is_some_and(|[from, to]| from == to);
    is_index(node) || (node.is_array() && node.items().all(is_index) && !is_one_corner)
}

pub(super) const BY_CORNERS: &str = "goes by the order of the corners, which a flip reverses";

/// It takes `"triangles": [[0,1,2]]` beside an outline, as a doubt under a flip, and leaves
/// `"walls": [[0,0],[8,0]]` beside four corners.
pub(super) fn corner_numbers(site: &mut Site, scan: &mut Scan) {
    if site.node.is_array()
        && !site.is_entry
        && site.words.end_in(INDICES)
        && site.node.items().all(|own| numbers_corners(own, scan))
    {
        scan.take(site, Finding::unknown(&site.path, BY_CORNERS, Other::ChangesInAMirror));
    }
}

/// It takes `"bulges": [0, 0.5, 0, 0]` beside four corners, as a doubt under a flip, and leaves
/// `"bulges": [1, 1, 1, 1]`.
pub(super) fn edge_values(site: &mut Site, scan: &mut Scan) {
    let node = site.node;
    let is_place = |own: Node| {
        cell_pair(own).is_some() || own.children_with_keys().any(|inner| !inner.1.is_scalar())
    };
    let differ = || node.items().any(|own| Some(own.text()) != node.first().map(Node::text));
    if node.len() == scan.frame.corners && differ() && !node.items().any(is_place) {
        scan.take(site, Finding::unknown(&site.path, BY_CORNERS, Other::ChangesInAMirror));
    }
}
