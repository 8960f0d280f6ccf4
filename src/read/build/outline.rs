//! An outline in each of its notations.

use super::points::is_point;
use crate::error::Result;
use crate::escape::quoted;
use crate::geometry::{Rings, Shape, unusable};
use crate::json::Node;
use crate::limits;
use crate::math::{Isometry, Point, YAxis};
use crate::read::fields::Fields;
use crate::read::plan::{Hull, Notation, Placing};
use crate::rules::ring::corner;
use crate::rules::ring::{finite, list, point, push_ring};

/// The checked shape at `node`, and where its rings touched if they had to be rebuilt.
#[inline]
pub(crate) fn outline(node: Node, notation: &Notation) -> Result<(Shape, Option<Point>)> {
    Shape::checked(rings(node, notation)?)
}

#[inline]
pub(crate) fn rings(node: Node, notation: &Notation) -> Result<Rings> {
    let mut rings = Rings::default();
    match notation {
        Notation::Ring { holes } => push_polygon(&mut rings, node, *holes)?,
        Notation::Parts => {
            node.items().try_for_each(|part| push_part(&mut rings, part, ["corners", "holes"]))?
        }
        Notation::Nesting => push_nesting_shape(&mut rings, node)?,
        Notation::Polygons(all) => all.iter().try_for_each(|&one| push_geojson(&mut rings, one))?,
        Notation::Placed(placing) => push_placed(&mut rings, node, placing)?,
        Notation::Derived(Hull::Rings(all)) => {
            all.iter().try_for_each(|&one| push_ring(&mut rings, one, false, corner))?;
        }
        Notation::Derived(Hull::Box(size)) => rings.push(rectangle(*size), false),
        Notation::Derived(Hull::Around(all)) => {
            // Points on a line have no box, so this one is wider on both sides.
            let margin =
                Point::from([all.width(), all.height()].map(|side| f64::from(side == 0.0)));
            let (min, max) = (all.min().minus(margin), all.max().plus(margin));
            rings.push(rectangle(max.minus(min)).map(|own| min.plus(own)), false);
        }
        _ => unreachable!("the other notations are made of cells"),
    }
    Ok(rings)
}

/// Adds an outer ring, and a list of holes if there is one.
#[inline]
fn push_polygon(rings: &mut Rings, outer: Node, holes: Option<Node>) -> Result<()> {
    push_ring(rings, outer, false, point)?;
    let Some(holes) = holes.filter(|holes| !holes.is_null()) else { return Ok(()) };
    if holes.first().is_some_and(is_point) {
        let error = holes.error("\"holes\" is a list of rings, and this is one ring");
        return Err(error.with_help("put one more pair of brackets around it"));
    }
    list(holes, "rings")?.try_for_each(|hole| push_ring(rings, hole, true, point))
}

/// Adds an object with the two `keys` for an outer ring and holes, or one bare ring.
fn push_part(rings: &mut Rings, part: Node, keys: [&str; 2]) -> Result<()> {
    if part.is_array() {
        return push_polygon(rings, part, None);
    }
    let mut fields = Fields::new(part.members())?;
    let [outer, holes] = keys.map(|key| fields.take_named(key));
    let outer = outer.ok_or_else(|| part.expected(&format!("a part with \"{}\"", keys[0])))?;
    if let Some(other) = fields.members().next() {
        let error = other.key.error(format!("a part has no key {}", quoted(&other.name())));
        return Err(error.with_help("move it to the piece, or make each part a piece"));
    }
    push_polygon(rings, outer, holes)
}

/// Its `data` is a rectangle, several polygons, a ring or one polygon.
fn push_nesting_shape(rings: &mut Rings, node: Node) -> Result<()> {
    let data = node.get("data").ok_or_else(|| node.expected("a shape"))?;
    let number = |key| data.get(key).and_then(Node::number);
    if let [Some(x), Some(y), Some(width), Some(height)] =
        ["x_min", "y_min", "width", "height"].map(number)
    {
        let (min, size) = (finite(data, [x, y])?, finite(data, [width, height])?);
        rings.push(rectangle(size).map(|corner| min.plus(corner)), false);
        Ok(())
    } else if data.first().is_some_and(|first| first.get("outer").is_some()) {
        data.items().try_for_each(|part| push_part(rings, part, ["outer", "inner"]))
    } else if data.is_array() {
        push_polygon(rings, data, node.get("holes"))
    } else {
        push_part(rings, data, ["outer", "inner"])
    }
}

fn push_geojson(rings: &mut Rings, polygon: Node) -> Result<()> {
    list(polygon, "rings")?.enumerate().try_for_each(|(index, ring)| match ring.first() {
        Some(first) if first.is_scalar() => Err(ring
            .expected("a ring of positions")
            .with_help("a Polygon is [[[x, y], …]], and a MultiPolygon a list of those")),
        _ => push_ring(rings, ring, index > 0, corner),
    })
}

fn push_placed(rings: &mut Rings, ring: Node, placing: &Placing) -> Result<()> {
    let turn = Isometry::new(placing.angle, false, YAxis::Down, Point::default());
    let placed = |corner: Point| match corner.is_within(limits::ANY_COORDINATE) {
        true => Ok(placing.position.plus(turn.unsnapped(corner))),
        false => Err(unusable("the corner", corner)),
    };
    match placing.size {
        Some(size) => {
            rings.push(rectangle(size).into_iter().map(placed).collect::<Result<Vec<_>>>()?, false);
            Ok(())
        }
        None if ring.first().is_some_and(Node::is_scalar) => Err(ring.expected("a list of points")),
        None => push_ring(rings, ring, false, |corner| placed(point(corner)?)),
    }
}

/// The corners of a rectangle at (0, 0).
fn rectangle(size: Point) -> [Point; 4] {
    [[0.0, 0.0], [size.x, 0.0], [size.x, size.y], [0.0, size.y]].map(Point::from)
}
