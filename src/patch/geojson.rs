//! What a GeoJSON file has besides its polygons: points, lines, and each `bbox`.

use super::position::{drifting_corner, way_back};
use crate::error::Result;
use crate::json::{Node, Patches, Tokens, pair};
use crate::math::{Bounds, Isometry, Point, YAxis, check_reach};
use crate::piece::Turn;
use crate::read::detect::Context;
use crate::read::steps;
use crate::rules::ring::PairStyle;
use crate::rules::ring::print_point;

/// The members that lead from a GeoJSON object to the objects inside it.
fn inner(object: Node) -> impl Iterator<Item = Node> {
    let lists = ["features", "geometries"].into_iter().filter_map(move |key| object.get(key));
    lists.flat_map(Node::items).chain(object.get("geometry"))
}

/// A turn about one origin, and the move after it.
#[derive(Clone, Copy)]
pub(super) struct CommonTurn(Isometry, Point);

impl CommonTurn {
    /// What `turn` does to all the polygons, if they have a common origin.
    pub(super) fn of(cx: Context, turn: Turn, y_axis: YAxis) -> Option<Self> {
        let about = |origin| Isometry::new(turn.angle, turn.flip, y_axis, origin);
        if let Some(origin) = cx.reader.origin {
            return Some(Self(about(origin), Point::default()));
        }
        let group = steps::group(cx)?;
        let (about, drifts) = (about(group.origin()), drifting_corner(&group).is_some());
        let all = group.outer_box().filter(|_| drifts && turn.angle.is_right());
        Some(Self(about, all.map_or(Point::default(), |all| way_back(all, &about))))
    }
}

/// Turns the points and lines in `object`. Like anchors, they are not snapped.
pub(super) fn turn_points(patches: &mut Patches, object: Node, motion: &CommonTurn) -> Result<()> {
    if !object.is_type("Polygon") && !object.is_type("MultiPolygon") {
        object.get("coordinates").map_or(Ok(()), |own| turn_positions(patches, own, motion))?;
    }
    inner(object).try_for_each(|inner| turn_points(patches, inner, motion))
}

fn turn_positions(patches: &mut Patches, list: Node, motion: &CommonTurn) -> Result<()> {
    let Some(position) = pair(list).map(Point::from) else {
        return list.items().try_for_each(|item| turn_positions(patches, item, motion));
    };
    [("the point", position), ("the origin", motion.0.origin())]
        .into_iter()
        .try_for_each(|(what, own)| check_reach(what, own, None))
        .map_err(|error| list.locate(error))?;
    let turned = motion.0.unsnapped(position).plus(motion.1).into();
    patches.print(list, list, |printer| print_point(printer, list, turned, PairStyle::POINT))
}

pub(super) fn has_bbox(object: Node) -> bool {
    object.get("bbox").is_some() || inner(object).any(has_bbox)
}

pub(super) fn union(all: impl Iterator<Item = Option<Bounds>>) -> Option<Bounds> {
    Bounds::around(all.flatten().flat_map(|bounds| [bounds.min(), bounds.max()]))
}

/// `text`, which is a GeoJSON object, with each `bbox` computed afresh, and its own bounds.
pub(super) fn refresh(text: String) -> Result<(String, Option<Bounds>)> {
    let ((tokens, root), mut patches) = (Tokens::document(text)?, Patches::default());
    let bounds = bounds(&mut patches, tokens.root(root));
    Ok((patches.applied(tokens.root(root)), bounds))
}

fn bounds(patches: &mut Patches, object: Node) -> Option<Bounds> {
    let own = object.get("coordinates").and_then(positions);
    let all = union(inner(object).map(|inner| bounds(patches, inner)).chain([own]));
    patch_bbox(patches, object, all);
    all
}

fn positions(list: Node) -> Option<Bounds> {
    match pair(list) {
        Some(position) => Bounds::around([Point::from(position)]),
        None => union(list.items().map(positions)),
    }
}

/// Patches the `bbox` of `object`. A range of altitudes in it stays.
pub(super) fn patch_bbox(patches: &mut Patches, object: Node, bounds: Option<Bounds>) {
    let Some((bbox, bounds)) =
        object.get("bbox").filter(|bbox| bbox.is_array() && bbox.len() >= 4).zip(bounds)
    else {
        return;
    };
    let half = bbox.len() / 2;
    let printed = patches.print(bbox, bbox, |printer| {
        printer.list(bbox, bbox.len(), |printer, old, index| {
            let corner = <[f64; 2]>::from(if index < half { bounds.min() } else { bounds.max() });
            match corner.get(index % half) {
                Some(&number) => printer.number(old, number),
                None => old.into_iter().for_each(|old| printer.same(old)),
            }
            Ok(())
        })
    });
    printed.expect("printing numbers cannot fail");
}
