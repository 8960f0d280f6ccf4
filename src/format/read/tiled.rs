//! Tiled JSON maps in: the polygons and rectangles of their object layers.

use super::fields::Fields;
use super::forms::{outlined, rectangle};
use super::notes::{Fact, Notes};
use super::piece::{Members, named};
use super::placing::override_origin;
use super::points::{finite, list, point, push_ring_with};
use super::scope::{Found, Home, Run, Scope, Slot};
use crate::error::Result;
use crate::format::json::{Node, compact, stretches};
use crate::geometry::{Rings, unusable};
use crate::grid::Value;
use crate::limits;
use crate::math::{Angle, Isometry, Point, YAxis};

/// The keys that make an object something else than a polygon or a rectangle.
const OTHERS: [(&str, &str); 6] = [
    ("ellipse", "ellipse"),
    ("capsule", "capsule"),
    ("point", "point"),
    ("polyline", "polyline"),
    ("text", "text object"),
    ("gid", "tile object"),
];

pub(super) fn is_map(node: Node) -> bool {
    node.get("layers").is_some_and(Node::is_array)
        && (node.is_type("map")
            || node.get("tiledversion").is_some()
            || node.get("tilewidth").is_some())
}

/// The numbers under two keys. Tiled leaves out those that are zero.
fn pair(fields: &mut Fields, keys: [&str; 2], node: Node) -> Result<Point> {
    let [x, y] = keys.map(|key| number(fields, key));
    let point = finite(node, [x?, y?])?;
    if point.is_within(limits::ANY_COORDINATE) {
        Ok(point)
    } else {
        Err(node.blame(unusable("the point", point)))
    }
}

fn number(fields: &mut Fields, key: &str) -> Result<f64> {
    fields
        .take_named(key)
        .map_or(Ok(0.0), |node| node.number().ok_or_else(|| node.expected("a number")))
}

/// Adds the runs of objects in `layers`, which lie `offset` from the map's corner.
pub(super) fn find_objects(
    layers: Node,
    offset: Point,
    notes: &Notes,
    runs: &mut Vec<Run>,
) -> Result<()> {
    for layer in list(layers, "layers")? {
        let mut fields = Fields::new(layer.members())?;
        let offset = offset.plus(pair(&mut fields, ["offsetx", "offsety"], layer)?);
        if let Some(inner) = fields.peek("layers") {
            find_objects(inner, offset, notes, runs)?;
        } else if let Some(objects) = fields.peek("objects") {
            let home =
                Home::Layer { name: fields.peek("name").map(|name| compact(name.text)), offset };
            let spans = list(objects, "objects")?.map(Node::span);
            runs.extend(
                stretches(spans).into_iter().map(|stretch| Run::new(stretch, home.clone())),
            );
        } else {
            notes.add(Fact::Skipped(if fields.peek("image").is_some() {
                "image layer"
            } else {
                "tile layer"
            }));
            continue;
        }
        if fields.peek("properties").is_some() {
            notes.add(Fact::Reading("the properties of layers left out"));
        }
    }
    Ok(())
}

/// `None` for an object of another kind.
pub(super) fn read_object(
    scope: Scope,
    slot: &Slot,
    layer: Option<&Value>,
    offset: Point,
) -> Option<Result<Found>> {
    let node = slot.node;
    let name = slot.name(
        &node.members().filter(|member| member.value.text != "\"\"").collect::<Members>(),
        None,
    );
    object(scope, node, layer, offset).transpose().map(|found| named(found, name, node))
}

fn object(scope: Scope, node: Node, layer: Option<&Value>, offset: Point) -> Result<Option<Found>> {
    if !node.is_object() {
        return Err(node.expected("an object"));
    }
    let mut fields = Fields::new(node.members())?;
    let size = pair(&mut fields, ["width", "height"], node)?;
    let polygon = fields.take_named("polygon");
    let has = |key: &str| fields.peek(key).is_some_and(|value| value.text != "false");
    let skipped = match OTHERS.iter().find(|other| has(other.0)) {
        Some(other) => Some(other.1),
        None if polygon.is_some() => None,
        // Its shape is in another file.
        None if has("template") => Some("template instance"),
        None => (size.x == 0.0 || size.y == 0.0).then_some("empty rectangle"),
    };
    if let Some(kind) = skipped {
        scope.notes.add(Fact::Skipped(kind));
        return Ok(None);
    }

    let origin = offset.plus(pair(&mut fields, ["x", "y"], node)?);
    let angle = Angle::cw(number(&mut fields, "rotation")?)?;
    let turn = Isometry::new(angle, false, YAxis::Down, Point::default());
    let placed = |corner: Point| match corner.is_within(limits::ANY_COORDINATE) {
        true => Ok(origin.plus(turn.unsnapped(corner))),
        false => Err(unusable("the corner", corner)),
    };
    let mut rings = Rings::default();
    match polygon {
        Some(ring) if ring.first().is_some_and(Node::is_scalar) => {
            return Err(ring.expected("a list of points"));
        }
        Some(ring) => push_ring_with(&mut rings, ring, false, |corner| placed(point(corner)?))?,
        None => {
            rings.push(rectangle(size).into_iter().map(placed).collect::<Result<Vec<_>>>()?, false)
        }
    }
    let mut found = outlined(rings, polygon.unwrap_or(node))?;
    let piece = &mut found.piece;
    piece.settings = scope.reader.settings.or(scope.settings);
    piece.origin = Some(piece.usable("the origin", origin)?);
    override_origin(scope, piece)?;
    fields.take_named("name");
    piece.properties = fields.properties();
    piece.properties.extend(
        layer.filter(|_| fields.peek("layer").is_none()).map(|name| ("layer".into(), name.clone())),
    );
    Ok(Some(found))
}
