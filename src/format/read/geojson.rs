//! GeoJSON in, as RFC 7946 has it. Coordinates are taken as planar.

use super::fields::Fields;
use super::forms::outlined;
use super::notes::{Fact, Notes};
use super::piece::{Members, named};
use super::placing::{override_origin, take_anchors};
use super::points::{finite, is_point, list, point, push_ring_with};
use super::scope::{Found, Scope, Slot};
use crate::error::Result;
use crate::format::json::{Node, compact};
use crate::format::keys::Key;
use crate::geometry::Rings;
use crate::math::YAxis;

/// The geometries that have no area, as a note counts them.
const OTHERS: [(&str, &str); 4] = [
    ("Point", "point"),
    ("MultiPoint", "point set"),
    ("LineString", "line"),
    ("MultiLineString", "line set"),
];

/// Whether `node` is one feature or one geometry.
pub(super) fn is_feature(node: Node) -> bool {
    let mut geometries = ["Polygon", "MultiPolygon"].into_iter().chain(OTHERS.map(|other| other.0));
    node.get("type").is_some()
        && ((node.is_type("Feature") && node.get("geometry").is_some())
            || (node.get("coordinates").is_some() && geometries.any(|name| node.is_type(name))))
}

/// The key that lists the members of `node`, if it is a collection.
pub(super) fn collection_key(node: Node) -> Option<&'static str> {
    let kinds = [("FeatureCollection", "features"), ("GeometryCollection", "geometries")];
    kinds.into_iter().find(|kind| node.is_type(kind.0)).map(|kind| kind.1)
}

/// The members of a GeoJSON object, without the two that only describe it as it was.
pub(super) fn own_members<'a>(node: Node<'a>, notes: &Notes) -> Result<Fields<'a>> {
    let mut fields = Fields::new(node.members())?;
    fields.take_named("type");
    if fields.take_named("bbox").is_some() {
        notes.add(Fact::Reading("\"bbox\" left out"));
    }
    notes.add(Fact::Container("GeoJSON, as planar".into()));
    Ok(fields)
}

/// `None` for a feature without a polygon.
pub(super) fn read_feature(scope: Scope, slot: &Slot) -> Option<Result<Found>> {
    let properties = slot.node.get("properties").unwrap_or(slot.node);
    let name = slot.name(&properties.members().collect::<Members>(), slot.node.get("id"));
    feature(scope, slot.node).transpose().map(|found| named(found, name, slot.node))
}

fn feature(scope: Scope, node: Node) -> Result<Option<Found>> {
    let mut members = own_members(node, scope.notes)?;
    let geometry = members.take_named("geometry").unwrap_or(node);
    members.take_named("coordinates");
    let mut rings = Rings::default();
    if !push_geometry(scope, &mut rings, geometry, geometry.start != node.start)? {
        return Ok(None);
    }
    let mut found = outlined(rings, geometry)?;

    let properties = members.take_named("properties").filter(|properties| !properties.is_null());
    if let Some(other) = properties.filter(|properties| !properties.is_object()) {
        return Err(other.expected("an object of properties"));
    }
    let mut fields = Fields::new(properties.into_iter().flat_map(Node::members))?;
    fields.take_if(Key::Name, |name| name.label().is_some() || name.is_null());
    let piece = &mut found.piece;
    piece.settings = scope.settle(&fields.take_settings(false)?);
    piece.settings.y_axis.get_or_insert(YAxis::Up);
    if let Some((_, origin)) = fields.take_if(Key::Origin, is_point) {
        piece.origin = Some(piece.usable("the origin", point(origin)?)?);
    }
    override_origin(scope, piece)?;
    take_anchors(&mut fields, piece, false)?;
    piece.properties = fields.properties();
    let taken: std::collections::HashMap<&str, &str> =
        fields.members().map(|member| (&*member.name, member.value.text)).collect();
    for member in members.members().filter(|member| !(member.is("name") && properties.is_none())) {
        let prefix = match taken.get(&*member.name) {
            Some(&same) if same == member.value.text => continue,
            Some(_) => "feature/",
            None => "",
        };
        let key = format!("{prefix}{}", member.name);
        piece.properties.push((key.into(), compact(member.value.text)));
    }
    Ok(Some(found))
}

/// Adds the polygons of `geometry`, and says whether it is of a kind that has any.
///
/// `is_inner` says that it is not itself the piece, whose keys are copied.
fn push_geometry(scope: Scope, rings: &mut Rings, geometry: Node, is_inner: bool) -> Result<bool> {
    let skipped = OTHERS.iter().find(|other| geometry.is_type(other.0)).map(|other| other.1);
    if let Some(kind) = skipped.or(geometry.is_null().then_some("unlocated feature")) {
        scope.notes.add(Fact::Skipped(kind));
        return Ok(false);
    }
    let mut members = own_members(geometry, scope.notes)?;
    if let Some(inner) = members.take_named("geometries") {
        return list(inner, "geometries")?
            .try_fold(false, |any, each| Ok(push_geometry(scope, rings, each, true)? || any));
    }
    let position = |node: Node| {
        let mut numbers = node.items().map(Node::number);
        let (Some(Some(x)), Some(Some(y))) = (numbers.next(), numbers.next()) else {
            return point(node);
        };
        if numbers.next().is_some() {
            scope.notes.add(Fact::Reading("altitudes ignored"));
        }
        finite(node, [x, y])
    };
    let mut push_polygon = |polygon: Node| {
        list(polygon, "rings")?.enumerate().try_for_each(|(index, ring)| match ring.first() {
            Some(first) if first.is_scalar() => Err(ring
                .expected("a ring of positions")
                .with_help("a Polygon is [[[x, y], …]], and a MultiPolygon a list of those")),
            _ => push_ring_with(rings, ring, index > 0, position),
        })
    };
    let coordinates = members.take_named("coordinates");
    if is_inner && members.members().next().is_some() {
        scope.notes.add(Fact::Reading("the other keys of geometries left out"));
    }
    match coordinates {
        Some(polygon) if geometry.is_type("Polygon") => push_polygon(polygon)?,
        Some(all) if geometry.is_type("MultiPolygon") => {
            list(all, "polygons")?.try_for_each(push_polygon)?
        }
        _ => {
            return Err(geometry
                .expected("a GeoJSON geometry")
                .with_help("give it a \"type\" such as Polygon, and \"coordinates\""));
        }
    }
    Ok(true)
}
