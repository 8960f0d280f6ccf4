//! The plan of a Tiled JSON map or tileset: the polygons and rectangles of its object layers.

use compact_str::CompactString;

use super::fields::Fields;
use super::options::{Format, Reader};
use super::plan::{
    Container, Doubt, Fact, FilePlan, Guess, Item, Layer, Notation, PiecePlan, Placing, Reading,
    Remark, Section, ShapePlan,
};
use super::slots::Slot;
use crate::error::Result;
use crate::geometry::unusable;
use crate::grid::Value;
use crate::json::{Member, Node};
use crate::limits;
use crate::math::{Angle, Point};
use crate::rules::ring::{finite, list};

/// The keys that make an object something else than a polygon or a rectangle.
const OTHERS: [(&str, &str); 6] = [
    ("ellipse", "ellipse"),
    ("capsule", "capsule"),
    ("point", "point"),
    ("polyline", "polyline"),
    ("text", "text object"),
    ("gid", "tile object"),
];

/// What an object is counted as whose shape is in another file.
pub(crate) const TEMPLATE_INSTANCE: &str = "template instance";

pub(crate) fn is_file(root: Node) -> bool {
    let has = |key| root.get(key).is_some();
    let is_map = root.get("layers").is_some_and(Node::is_array)
        && (root.is_type("map") || has("tiledversion") || has("tilewidth"));
    // A game's own "tiles" may be pieces, even beside a "tilewidth".
    let has_collisions = || {
        root.get("tiles")
            .is_some_and(|all| tiles(all).any(|(_, tile)| tile.get("objectgroup").is_some()))
    };
    is_map
        || is_template(root)
        || (has("tilewidth") && (has_collisions() || (root.is_type("tileset") && has("tilecount"))))
}

/// Whether it is a map that can be turned whole, as it states its size.
pub(crate) fn is_whole_map(root: Node) -> bool {
    let keys = ["layers", "width", "height", "tilewidth", "tileheight"];
    let is_own = |member: Member| keys.into_iter().find(|key| member.name() == *key);
    let found: Vec<_> = root.members().filter_map(is_own).collect();
    keys.iter().all(|key| found.contains(key)) && root.get("layers").is_some_and(Node::is_array)
}

impl Reader {
    /// Whether `text` is worth parsing as a JSON map that no option reads otherwise.
    pub(crate) fn may_be_map(&self, text: &[u8]) -> bool {
        let is_free = self.format == Some(Format::Tiled) || self.may_find_things();
        is_free && self.rules.is_none() && memchr::memmem::find(text, b"tilewidth").is_some()
    }

    /// Under `--from json`, a game's own file may have the keys of a map.
    pub(crate) fn is_map(&self, root: Node) -> bool {
        is_whole_map(root) && (self.format != Some(Format::Json) || root.is_type("map"))
    }
}

/// Whether it is a tileset or a template, which maps depend on.
pub(crate) fn is_part_of_maps(root: Node) -> bool {
    let has = |key| root.get(key).is_some();
    !has("layers") && (is_file(root) || ["tilewidth", "tilecount", "image"].into_iter().all(has))
}

fn is_template(root: Node) -> bool {
    root.is_type("template") && root.get("object").is_some_and(Node::is_object)
}

/// Each tile, with its id. Before Tiled 1.2 they were an object, with the ids as keys.
fn tiles(all: Node<'_>) -> impl Iterator<Item = (Option<Value>, Node<'_>)> {
    let listed = all.items().map(|tile| (tile.get("id").map(Node::compact), tile));
    listed.chain(all.members().map(|own| (Some(Value::from_symbol(&own.name())), own.value)))
}

/// Notes whether `grid`, a map or the grid of a tileset, is drawn at a slant, and says so.
fn note_slant(plan: &mut FilePlan, grid: Node) -> bool {
    let is = |word| grid.get("orientation").is_some_and(|own| own.is_word(word));
    let is_skewed = |key| grid.get(key).is_some_and(|skew| skew.number() != Some(0.0));
    let fact = if is("isometric") {
        "isometric coordinates as they are stored, not as they are drawn"
    } else if is("oblique") && (is_skewed("skewx") || is_skewed("skewy")) {
        "oblique coordinates as they are stored, not as they are drawn"
    } else {
        return false;
    };
    plan.remarks.push(Remark::Fact(Fact::Reading(fact)));
    true
}

pub(crate) fn file(root: Node) -> Result<FilePlan> {
    if is_template(root) {
        let error = root.error("this is a Tiled template, whose instances in maps depend on it");
        return Err(error.with_help("export a map that uses it with \"Detach templates\""));
    }
    let (mut plan, mut fields) = (FilePlan::default(), Fields::new(root.members())?);
    let [kind, _] = ["type", "version"].map(|key| fields.take_named(key));
    if let Some(layers) = fields.take_named("layers") {
        plan.remarks.push(Remark::Fact(Fact::Tiled("map")));
        let outermost = Layer { is_slanted: note_slant(&mut plan, root), ..Layer::default() };
        list(layers, "layers")?
            .try_for_each(|layer| push_layer(&mut plan, layer, &outermost, ""))?;
    } else if kind.is_some_and(|kind| kind.is_word("tileset")) || fields.peek("tiles").is_some() {
        plan.remarks.push(Remark::Fact(Fact::Tiled("tileset")));
        let size = pair(&mut Fields::new(root.members())?, ["tilewidth", "tileheight"], root)?;
        let mut common = Layer::default();
        if let Some(grid) = fields.peek("grid").filter(|&grid| note_slant(&mut plan, grid)) {
            // Both axes of the diamond are as long as the grid is high.
            let side = pair(&mut Fields::new(grid.members())?, ["width", "height"], grid)?.y;
            let half = if side > 0.0 { side } else { size.y } / 2.0;
            (common.centre, common.is_slanted) = (Some(Point::new(half, half)), true);
        }
        if let Some(all) = fields.take_named("tiles") {
            if all.is_scalar() {
                return Err(all.expected("a list of tiles"));
            }
            tiles(all).try_for_each(|tile| push_tile(&mut plan, tile, size, &common))?;
        }
        if plan.sections.is_empty()
            && !plan.remarks.iter().any(|remark| matches!(remark, Remark::Fact(Fact::Skipped(_))))
        {
            plan.remarks.push(Remark::Fact(Fact::Skipped("image of tiles")));
        }
    } else {
        let error = root.expected("a Tiled map with \"layers\", or a tileset");
        return Err(error.with_help("if Tiled did not save this, leave --from out"));
    }
    plan.header.properties = fields.properties();
    Ok(plan)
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

/// Adds the objects of the layer or group at `node`, which lies in `parent`.
fn push_layer(plan: &mut FilePlan, node: Node, parent: &Layer, prefix: &str) -> Result<()> {
    let mut fields = Fields::new(node.members())?;
    let offset = parent.offset.plus(pair(&mut fields, ["offsetx", "offsety"], node)?);
    let mut layer = Layer { offset, ..parent.clone() };
    if let Some(inner) = fields.peek("layers") {
        list(inner, "layers")?.try_for_each(|inner| push_layer(plan, inner, &layer, prefix))?;
    } else if let Some(objects) = fields.peek("objects") {
        layer.label = layer.label.or(fields.peek("name").map(|name| ("layer", name.compact())));
        let section =
            Section { prefix: prefix.to_owned(), ..Section::new(0..0, Container::Layer(layer)) };
        plan.sections.extend(list(objects, "objects").map(|_| section.for_items(objects))?);
    } else {
        let kind = if fields.peek("image").is_some() { "image layer" } else { "tile layer" };
        plan.remarks.push(Remark::Fact(Fact::Skipped(kind)));
        return Ok(());
    }
    if fields.peek("properties").is_some() {
        plan.remarks.push(Remark::Fact(Fact::LeftOut("the properties of layers")));
    }
    Ok(())
}

/// Adds the collision shapes of one tile. It has the tileset's `size`, or an image of its own.
fn push_tile(
    plan: &mut FilePlan,
    (id, tile): (Option<Value>, Node),
    size: Point,
    common: &Layer,
) -> Result<()> {
    let mut fields = Fields::new(tile.members())?;
    let [_, shapes] = ["id", "objectgroup"].map(|key| fields.take_named(key));
    let Some(shapes) = shapes else {
        plan.remarks.push(Remark::Fact(Fact::Skipped("shapeless tile")));
        return Ok(());
    };
    // A tile may be only a part of its image.
    let own = [
        pair(&mut fields, ["width", "height"], tile)?,
        pair(&mut fields, ["imagewidth", "imageheight"], tile)?,
    ];
    let size = own.into_iter().find(|own| own.x > 0.0).unwrap_or(size);
    if fields.members().next().is_some() {
        plan.remarks.push(Remark::Fact(Fact::LeftOut("the other keys of tiles")));
    }
    let centre = common.centre.or(Some(Point::new(size.x / 2.0, size.y / 2.0)));
    let prefix = id.as_ref().map(|id| format!("{}/", id.symbol())).unwrap_or_default();
    let layer = Layer { label: id.map(|id| ("tile", id)), centre, ..common.clone() };
    push_layer(plan, shapes, &layer, &prefix)
}

pub(crate) fn object<'a>(slot: &Slot<'a>, layer: &Layer, reader: &Reader) -> Result<Item<'a>> {
    let given = |key| {
        slot.node.best(key).filter(|value| value.string().is_none_or(|text| !text.is_empty()))
    };
    let own = given("name").and_then(Node::label).map(|name| CompactString::from(name.as_ref()));
    let name = own.unwrap_or_else(|| slot.name(|| given("id")));
    let mut plan = PiecePlan { name: name.clone(), ..PiecePlan::new(slot.node) };
    plan.settings.clone_from(&reader.settings);
    match place(&mut plan, layer).map_err(|error| slot.node.blame(error).in_piece(&name))? {
        Some(kind) => Ok(Item::Skipped(vec![Remark::Fact(Fact::Skipped(kind))])),
        None => Ok(Item::Piece(plan)),
    }
}

/// Fills in `plan`, or says what kind of object it is instead.
fn place(plan: &mut PiecePlan, layer: &Layer) -> Result<Option<&'static str>> {
    let node = plan.node;
    if !node.is_object() {
        return Err(node.expected("an object"));
    }
    let mut fields = Fields::new(node.members())?;
    let size = pair(&mut fields, ["width", "height"], node)?;
    let polygon = fields.take_named("polygon");
    let has = |key: &str| fields.peek(key).is_some_and(|value| value.text() != "false");
    let is_instance = has("template");
    match OTHERS.iter().find(|other| has(other.0)) {
        Some(other) => return Ok(Some(other.1)),
        None if polygon.is_some() => {}
        None if is_instance => return Ok(Some(TEMPLATE_INSTANCE)),
        None if size.x == 0.0 || size.y == 0.0 => return Ok(Some("empty rectangle")),
        None => {}
    }

    let position = layer.offset.plus(pair(&mut fields, ["x", "y"], node)?);
    let angle = Angle::cw(number(&mut fields, "rotation")?)?;
    let is_moved = angle != Angle::ZERO || layer.offset != Point::default();
    let doubt = is_instance
        .then_some(Doubt::Template)
        .or((layer.is_slanted && is_moved).then_some(Doubt::Isometric));
    let placing = Placing { size: polygon.is_none().then_some(size), angle, position };
    let notation = Reading::unless(
        Notation::Placed(Box::new(placing)),
        doubt.map(|doubt| Guess::new(None, node, doubt)),
    );
    plan.shapes.push(ShapePlan { node: polygon.unwrap_or(node), key: Some("corners"), notation });
    plan.implied_origin = Some(layer.centre.unwrap_or(position));
    fields.take_named("name");
    plan.properties = fields.properties();
    if let Some((key, value)) = layer.label.as_ref().filter(|label| fields.peek(label.0).is_none())
    {
        plan.properties.push(((*key).into(), value.clone()));
    }
    Ok(None)
}
