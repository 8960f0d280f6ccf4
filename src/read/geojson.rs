//! The plan of GeoJSON, as RFC 7946 has it. Coordinates are taken as planar.

use std::collections::HashMap;

use compact_str::{CompactString, format_compact};

use super::build::points;
use super::fields::Fields;
use super::keys::{self, Key};
use super::options::Reader;
use super::plan::{
    Container, Fact, FilePlan, Item, Notation, OriginPlan, PiecePlan, Reading, Remark, Section,
    ShapePlan,
};
use super::settings::{self, Owner};
use super::slots::Slot;
use crate::error::Result;
use crate::rules::ring;

use crate::grid::Lattice;
use crate::json::Node;
use crate::math::YAxis;

/// The member of a feature that holds our keys when its properties have others of their names.
pub(crate) const OUR_MEMBER: &str = "polyturn";

/// The geometries that have no area, as a note counts them.
const OTHERS: [(&str, &str); 4] = [
    ("Point", "point"),
    ("MultiPoint", "point set"),
    ("LineString", "line"),
    ("MultiLineString", "line set"),
];

/// Whether `node` is one feature or one geometry.
#[inline]
pub(crate) fn is_feature(node: Node) -> bool {
    let Some(kind) = node.get("type") else { return false };
    let mut geometries = ["Polygon", "MultiPolygon"].into_iter().chain(OTHERS.map(|other| other.0));
    (kind.is_word("Feature") && node.get("geometry").is_some())
        || (node.get("coordinates").is_some() && geometries.any(|name| kind.is_word(name)))
}

/// The key that lists the members of `node`, if it is a collection.
#[inline]
pub(crate) fn collection(node: Node) -> Option<&'static str> {
    let kinds = [("FeatureCollection", "features"), ("GeometryCollection", "geometries")];
    let own = node.get("type")?;
    kinds.into_iter().find(|kind| own.is_word(kind.0)).map(|kind| kind.1)
}

pub(crate) fn file(root: Node) -> Result<FilePlan> {
    let mut plan = FilePlan::default();
    let mut first = root;
    if let Some(key) = collection(root) {
        let mut fields = own_members(root, &mut plan.remarks)?;
        let list = take_list(root, &mut fields, key)?;
        fields.take_settings(&mut plan.header.settings, Owner::User)?;
        plan.header.properties = fields.properties();
        plan.bbox = root.get("bbox").map(Node::start);
        let settings = plan.header.settings.clone();
        let section = Section { settings, ..Section::new(0..0, Container::List) };
        plan.sections.extend(section.for_items(list));
        first = list.first().unwrap_or(list);
    } else {
        plan.sections.push(Section::new(root.span(), Container::Alone));
    }
    // The axis is written on the document, where a reader looks for it.
    let holders = [first.get(OUR_MEMBER), first.get("properties").or(Some(first))];
    let own = holders.into_iter().find_map(|holder| settings::y_axis(holder?.get("y_axis")?).ok());
    // Only a text that has such a member is gone through for one.
    plan.header.has_version_2_pieces =
        root.text().contains(&format!("\"{OUR_MEMBER}\"")) && has_version_2(root);
    plan.header.settings.y_axis.get_or_insert(own.unwrap_or(YAxis::Up));
    Ok(plan)
}

/// Whether the feature `node`, or some feature of the collection, has a setting of version 2.
pub(crate) fn has_version_2(node: Node) -> bool {
    let is_used =
        |ours: Node| settings::is_version_2(ours) && settings::has_version_2_setting(ours);
    node.get(OUR_MEMBER).is_some_and(is_used)
        || node.get("features").is_some_and(|all| all.items().any(has_version_2))
}

/// The members of a GeoJSON object, without the two that only describe it as it was.
fn own_members<'a>(node: Node<'a>, remarks: &mut Vec<Remark>) -> Result<Fields<'a>> {
    let mut fields = Fields::case_sensitive(node.members())?;
    fields.take_named("type");
    if fields.take_named("bbox").is_some() {
        remarks.push(Remark::Fact(Fact::Stale("\"bbox\"")));
    }
    remarks.push(Remark::Fact(Fact::GeoJson));
    Ok(fields)
}

fn take_list<'a>(node: Node, fields: &mut Fields<'a>, key: &str) -> Result<Node<'a>> {
    let list = fields.take_named(key).filter(|list| list.is_array());
    list.ok_or_else(|| node.error(format!("the collection has no list of \"{key}\"")))
}

/// Hands `found` the feature or geometry in `slot`, or each one of the collection there.
pub(crate) fn items<'a>(
    slot: &Slot<'a>,
    reader: &Reader,
    found: &mut impl FnMut(Result<Item<'a>>),
) {
    let name = slot.name(|| slot.node.get("id"));
    items_of(slot.node, name, slot, reader, found);
}

/// `name` is for a feature that has none of its own.
fn items_of<'a>(
    node: Node<'a>,
    name: CompactString,
    slot: &Slot,
    reader: &Reader,
    found: &mut impl FnMut(Result<Item<'a>>),
) {
    let Some(key) = collection(node) else {
        let name = own_name(node).unwrap_or(name);
        return match feature(node, slot, reader) {
            Ok(Item::Piece(plan)) => found(Ok(Item::Piece(PiecePlan { name, ..plan }))),
            other => found(other.map_err(|error| node.blame(error).in_piece(&name))),
        };
    };
    let mut remarks = Vec::new();
    let list = own_members(node, &mut remarks).and_then(|mut fields| {
        let list = take_list(node, &mut fields, key);
        if fields.members().next().is_some() {
            remarks.push(Remark::Fact(Fact::LeftOut("the other keys of inner collections")));
        }
        list
    });
    match list {
        Ok(list) => {
            found(Ok(Item::Skipped(remarks)));
            for (member, number) in list.items().zip(1..) {
                let id = member.get("id").and_then(Node::label).map(|id| id.as_ref().into());
                items_of(
                    member,
                    id.unwrap_or(format_compact!("{name}/{number}")),
                    slot,
                    reader,
                    found,
                );
            }
        }
        Err(error) => found(Err(error.in_piece(&name))),
    }
}

fn own_name(feature: Node) -> Option<CompactString> {
    let holders = [feature.get(OUR_MEMBER), feature.get("properties").or(Some(feature))];
    let name = holders.into_iter().find_map(|holder| holder?.best("name")?.label())?;
    Some(name.as_ref().into())
}

fn feature<'a>(node: Node<'a>, slot: &Slot, reader: &Reader) -> Result<Item<'a>> {
    if !is_feature(node) {
        let error = node.expected("a GeoJSON feature or geometry");
        return Err(error.with_help("if this is no GeoJSON, leave --from out"));
    }
    let mut plan = PiecePlan::new(node);
    let mut members = own_members(node, &mut plan.remarks)?;
    let geometry = members.take_named("geometry").unwrap_or(node);
    members.take_named("coordinates");
    let mut polygons = Vec::new();
    if !find_polygons(geometry, geometry.start() != node.start(), &mut polygons, &mut plan.remarks)?
    {
        return Ok(Item::Skipped(plan.remarks));
    }
    let notation = Reading::Stated(Notation::Polygons(polygons));
    plan.shapes.push(ShapePlan { node: geometry, key: Some("corners"), notation });

    let properties = members.take_named("properties").filter(|properties| !properties.is_null());
    if let Some(other) = properties.filter(|properties| !properties.is_object()) {
        return Err(other.expected("an object of properties"));
    }
    let mut fields = Fields::case_sensitive(properties.into_iter().flat_map(Node::members))?;
    plan.settings.clone_from(&slot.section.settings);
    if members.peek(OUR_MEMBER).is_some_and(Node::is_object) {
        let mut ours =
            Fields::new(members.take_named(OUR_MEMBER).into_iter().flat_map(Node::members))?;
        ours.all().iter().filter_map(|field| field.known).for_each(|known| fields.disown(known.1));
        if ours.take_version(Owner::Us)? {
            ours.take_version_2_settings(&mut plan.settings)?;
        }
        take_ours(&mut plan, &mut ours)?;
    }
    take_ours(&mut plan, &mut fields)?;
    plan.settings.overrule(&reader.settings);
    plan.settings.y_axis.get_or_insert(YAxis::Up);
    copy_properties(&mut plan, &fields, &members, properties.is_some());
    Ok(Item::Piece(plan))
}

/// Takes those of our keys whose values fit.
fn take_ours<'a>(plan: &mut PiecePlan<'a>, fields: &mut Fields<'a>) -> Result<()> {
    fields.take(Key::Name, |name| name.label().is_some() || name.is_null());
    fields.take_settings(&mut plan.settings, Owner::User)?;
    if let Some(node) = fields.take(Key::Origin, points::is_point) {
        let origin = OriginPlan {
            node,
            key: "origin",
            is_cell: false,
            is_row_col: false,
            lattice: Lattice::Square,
        };
        plan.origins.push(Reading::Stated(origin));
    }
    plan.anchors = fields.take(Key::Anchors, points::is_point_map).or(plan.anchors);
    Ok(())
}

/// The properties that are left, and then the feature's other `members`, such as its `id`.
fn copy_properties(plan: &mut PiecePlan, fields: &Fields, members: &Fields, has_properties: bool) {
    for field in fields.all() {
        let (name, value) = (field.member.name(), field.member.value);
        // We would write "NAME": "a" as "name": "a", "name": 12 as a text, and "cell_size": 1 not at all.
        let is_respelt = || match keys::lookup(&name) {
            Some(&(spelling, _)) if spelling != name => true,
            Some((_, Key::Name)) => !value.is_string(),
            Some((_, Key::CellSize | Key::GridStep)) => {
                value.is_string() || value.number() == Some(1.0)
            }
            _ => false,
        };
        if !field.is_taken {
            plan.properties.push((name.as_ref().into(), value.compact()));
        } else if is_respelt() {
            plan.feature_keys.push((plan.properties.len(), name.as_ref().into(), value.compact()));
        }
    }
    let mut others =
        members.members().filter(|member| has_properties || !member.is("name")).peekable();
    let taken: HashMap<_, _> = match others.peek() {
        Some(_) => fields.members().map(|member| (member.name(), member.value.text())).collect(),
        None => return,
    };
    for member in others {
        let prefix = match taken.get(&member.name()) {
            Some(&same) if same == member.value.text() => continue,
            Some(_) => "feature/",
            None => "",
        };
        plan.properties
            .push((format_compact!("{prefix}{}", member.name()), member.value.compact()));
    }
}

/// Adds the polygons of `geometry`, and says whether it is of a kind that has any.
///
/// `is_inner` says that it is not itself the piece, whose keys are copied.
fn find_polygons<'a>(
    geometry: Node<'a>,
    is_inner: bool,
    polygons: &mut Vec<Node<'a>>,
    remarks: &mut Vec<Remark>,
) -> Result<bool> {
    let kind = geometry.get("type");
    let is = |name| kind.is_some_and(|kind| kind.is_word(name));
    let skipped = OTHERS.iter().find(|other| is(other.0)).map(|other| other.1);
    if let Some(kind) = skipped.or(geometry.is_null().then_some("unlocated feature")) {
        remarks.push(Remark::Fact(Fact::Skipped(kind)));
        return Ok(false);
    }
    let mut members = own_members(geometry, remarks)?;
    let [inner, coordinates] = ["geometries", "coordinates"].map(|key| members.take_named(key));
    if is_inner && members.members().next().is_some() {
        remarks.push(Remark::Fact(Fact::LeftOut("the other keys of geometries")));
    }
    let first = polygons.len();
    match (inner, coordinates) {
        (Some(inner), _) => {
            let mut each = ring::list(inner, "geometries")?;
            return each.try_fold(false, |any, one| {
                Ok(find_polygons(one, true, polygons, remarks)? || any)
            });
        }
        (_, Some(polygon)) if is("Polygon") => polygons.push(polygon),
        (_, Some(all)) if is("MultiPolygon") => polygons.extend(ring::list(all, "polygons")?),
        _ => {
            return Err(geometry
                .expected("a GeoJSON geometry")
                .with_help("give it a \"type\" such as Polygon, and \"coordinates\""));
        }
    }
    let rings = polygons[first..].iter().flat_map(|polygon| polygon.items());
    if rings.flat_map(Node::items).any(|position| position.len() > 2) {
        remarks.push(Remark::Fact(Fact::LeftOut("altitudes")));
    }
    Ok(true)
}
