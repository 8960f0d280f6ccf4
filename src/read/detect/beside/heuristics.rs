//! The order of the heuristics, and the way through a piece.

use super::directions::{border_initials, compass_words, lone_axis, other_heading, vector_members};
use super::findings::Finding;
use super::grids::{
    flat_layer, layer, other_picture, picture, row_values, size_members, size_value,
};
use super::places::{named_place, place_members, place_pair, places_as_text};
use super::rings::{BY_CORNERS, corner_numbers, edge_values, further_ring};
use super::sides::{
    axis_members, corner_members, side_list, side_members, side_numbers, some_sides,
};
use super::site::{Scan, Site};
use super::symbols::symbols;
use super::words::{FACINGS, LOOKS, NEVER, SHEETS, Words};
use crate::json::{Holds, Node, cell_pair};
use crate::rules::Other;

/// Each may take the whole value, which ends the search.
const HEURISTICS: &[fn(&mut Site, &mut Scan)] = &[
    never_on_a_piece,
    layer,
    corner_numbers,
    side_list,
    border_initials,
    compass_words,
    flat_layer,
    only_for_looks,
    size_value,
    other_heading,
    further_ring,
    other_picture,
    places_as_text,
    named_place,
    place_pair,
    edge_values,
    side_numbers,
    row_values,
];

/// These come next for an object, and may also take only some of its members.
const OF_MEMBERS: &[fn(&mut Site, &mut Scan)] = &[
    vector_members,
    axis_members,
    place_members,
    size_members,
    side_members,
    corner_members,
    some_sides,
    lone_axis,
];

/// Nothing on a piece lies deeper.
const DEEPEST: usize = 8;

/// It takes `"prices": [1, 2]`, to leave it as it is, and passes on `"doors": [1, 2]`.
fn never_on_a_piece(site: &mut Site, scan: &mut Scan) {
    let is_layer = || {
        picture(site.node)
            .is_some_and(|grid| grid.extent() == scan.frame.size && scan.frame.cell_count() >= 12.0)
    };
    let is_list_of_places = || {
        site.node.first().is_some_and(|first| first.is_object() && cell_pair(first).is_some())
            && !site.words.end_in("kick uv")
    };
    let is_a_label = || site.words.end_in("label") && cell_pair(site.node).is_some();
    if site.words.end_in("uv") && site.node.len() == scan.frame.corners {
        scan.take(site, Finding::unknown(&site.path, BY_CORNERS, Other::ChangesInAMirror));
    } else if !site.is_entry
        && site.words.end_in(NEVER)
        && !is_a_label()
        && !is_layer()
        && !is_list_of_places()
    {
        scan.leave(site, false);
    }
}

/// It takes `"sprite": {"x": 0, "y": 0}`, to leave it as it is, and passes on a list of sprites that
/// have their places.
fn only_for_looks(site: &mut Site, scan: &mut Scan) {
    let is_list = site.node.is_array()
        && site.node.holds() == Holds::OBJECTS
        && site.words.end_in("sprite image icon");
    let is_in_an_image = site.words.any(SHEETS) && cell_pair(site.node).is_some();
    if !site.is_entry
        && (site.words.end_in(LOOKS) || is_in_an_image)
        && (scan.frame.is_small || !is_list)
    {
        scan.leave(site, site.node.is_object() && cell_pair(site.node).is_some());
    }
}

/// Whether the members of `object` are things of one kind under their names, as in
/// `{"hero": [1, 2], "imp": [0, 0]}`.
fn is_a_map(object: Node) -> bool {
    let is_place = |own: Node| cell_pair(own).is_some() && own.len() < 16;
    let is_named = |own: &str| {
        ["size", "scale", "pos", "position", "offset", "min", "max"].contains(&&*own.to_lowercase())
    };
    object.len() > 1
        && object.members().all(|own| {
            !is_named(&own.name())
                && (is_place(own.value) || object.len() > 16 && own.value.is_object())
        })
}

pub(super) fn visit(mut site: Site, scan: &mut Scan) {
    let node = site.node;
    if node.is_null()
        || (!node.is_scalar() && node.len() == 0)
        || site.path.bytes().filter(|&byte| byte == b'.').count() > DEEPEST
    {
        return;
    }
    for heuristic in HEURISTICS.iter().chain(if node.is_object() { OF_MEMBERS } else { &[] }) {
        if !scan.taken.contains(&node.start()) {
            heuristic(&mut site, scan);
        }
    }
    if scan.taken.contains(&node.start()) {
        return inside(&site, scan);
    } else if !site.is_keyed && (site.is_listed || !node.is_scalar()) {
        scan.findings.add_misfit(&site.path, false);
    }
    let members = scan.members(&site);
    if members.len() == node.len() && (site.is_keyed || !site.is_root() && is_a_map(node)) {
        members.iter().for_each(|own| visit(site.entry(own.value), scan));
    } else if node.is_object() {
        site.has_a_facing = members.iter().any(|own| {
            Words::of(&own.name()).any(FACINGS)
                || scan.is_flagged(own.value) && own.value.is_string()
        });
        site.is_a_chain = node.is_type("chain") || node.is_type("polyline");
        members.iter().for_each(|own| visit(site.member(own), scan));
    } else if !node.holds().only(Holds::SCALARS)
        || node.first().is_some_and(|own| picture(own).is_some())
    {
        node.items()
            .filter(|own| !scan.taken.contains(&own.start()))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|own| visit(site.entry(own), scan));
    }
}

/// Goes on into a value that was taken whole: the cells of a layer, or the third item of a place.
fn inside(site: &Site, scan: &mut Scan) {
    let node = site.node;
    let is_a_place = site.is_placed && node.len() == 3 && cell_pair(node).is_some();
    if let Some(third) = node.items().nth(2).filter(|own| is_a_place && own.is_string()) {
        let mut facing = Site {
            node: third,
            path: site.path_to("2"),
            words: Words::of("facing"),
            ..site.clone()
        };
        compass_words(&mut facing, scan);
    } else if let Some(grid) = picture(node).filter(|_| scan.findings.is_a_layer(&site.path)) {
        symbols(&grid, scan);
        cells(site, scan);
    }
}

/// Visits the objects in the cells of a grid.
pub(super) fn cells(site: &Site, scan: &mut Scan) {
    for row in site.node.items().filter(|row| row.is_array() && row.holds().any(Holds::OBJECTS)) {
        let row = Site { is_placed: true, ..site.entry(row) };
        row.node.items().filter(|own| own.is_object()).for_each(|own| visit(row.entry(own), scan));
    }
}
