//! Which pieces are plain enough to be the pattern of those after them.

use super::learn_thing::room;
use super::part::{Pair, Part};
use super::take::Pattern;
use crate::grid::Forms;
use crate::json::{Cursor, Member, Node};
use crate::math::Point;
use crate::piece::{Piece, Settings};
use crate::read::detect::has_candidates;
use crate::read::digits::Digits;
use crate::read::keys::{self, Key};
use crate::read::options::Reader;
use crate::read::plan::{Container, Fact, Notation, PiecePlan, Remark};
use crate::read::slots::Slot;
use crate::rules::{Rules, WIDTH_KEYS};

impl Pattern {
    /// The pattern of the piece in `slot`, which was read without a warning, if it is plain.
    pub(crate) fn of(plan: &PiecePlan, slot: &Slot, reader: &Reader) -> Option<Self> {
        let drawn = plan.drawn();
        let ([_], None, None) = (&drawn.shapes[..], drawn.at, drawn.anchors) else {
            return None;
        };
        // Rules may take a setting from any key.
        let has_paths = plan
            .rules
            .as_ref()
            .map(Rules::definition)
            .is_some_and(|own| own.cell_size.is_some() || own.origin.is_some());
        let is_plain = plan.node.start() == slot.node.start()
            && plan
                .remarks
                .iter()
                .all(|own| matches!(own, Remark::Fact(Fact::GeoJson | Fact::On(_))))
            && (plan.guesses().is_empty() && !has_paths && plan.implied_origin.is_none())
            && (!reader.is_row_col && slot.section.prefix.is_empty());
        let is_of_rooms = plan.settings.has_roles() || has_candidates(plan);
        let whole = match () {
            () if !is_plain => None,
            () if is_of_rooms => room(plan, slot, reader),
            () if plan.table.is_some() => states(plan, slot),
            () if plan.is_geojson() => feature(plan, reader),
            () => piece(plan, slot, reader),
        }?;
        let blank = Piece {
            settings: Settings { found: None, ..plan.settings.clone() },
            properties: if is_of_rooms { Vec::new() } else { plan.properties.clone() },
            ..Piece::new("", Forms::default(), None, None)
        };
        Some(Self {
            is_named: whole.has_a_name(),
            whole,
            section: slot.section.clone(),
            blank,
            origin: reader.origin.map(|origin| Point::new(origin.x + 0.0, origin.y + 0.0)),
            is_of_rooms,
            is_stated: plan.is_stated(reader.rules.is_some()),
        })
    }
}

/// A bare list of matrices.
fn states(plan: &PiecePlan, slot: &Slot) -> Option<Part> {
    let is_matrix = matches!(plan.drawn().shapes[0].notation.chosen(), Notation::Matrix);
    // Each line settles for itself what its lists are.
    let is_plain = plan.rules.is_none() && slot.section.container != Container::Alone;
    Digits::states(&mut Cursor::new(plan.node.text(), 0))?;
    (is_matrix && is_plain && Digits::suit(&plan.settings)).then_some(Part::States)
}

/// A feature with one polygon, and with no keys of its own but an `id`.
fn feature(plan: &PiecePlan, reader: &Reader) -> Option<Part> {
    let fixed = |member: Member| Some(Part::fixed(member.value));
    let is_named = plan
        .node
        .get("properties")
        .is_some_and(|own| own.get("name").is_some_and(Node::is_string) && own.get("id").is_none());
    let geometry = |member: Member| match &*member.name() {
        "type" if member.value.is_word("Polygon") => fixed(member),
        "coordinates" => Some(Part::Polygon),
        _ => None,
    };
    let whole = Part::object(plan.node, |member| match &*member.name() {
        "type" if member.value.is_word("Feature") => fixed(member),
        "geometry" => Part::object(member.value, geometry),
        "properties" if member.value.len() == 0 => fixed(member),
        "properties" => Part::object(member.value, |own| beside_shape(&own, plan, reader)),
        "id" if is_named => Some(other(&member, plan)),
        _ => None,
    });
    whole.filter(|_| plan.feature_keys.is_empty() && plan.settings.lattice().is_square())
}

/// A bare shape, or an object that has one.
fn piece(plan: &PiecePlan, slot: &Slot, reader: &Reader) -> Option<Part> {
    let (shape, lattice) = (&plan.shapes[0], plan.settings.lattice());
    let key = shape.key.and_then(keys::lookup).map_or(Key::Shape, |known| known.1);
    let is_shape = |node: Node| node.start() == shape.node.start();
    let name = plan.node.get("name");
    let is_plain = (is_shape(plan.node) || plan.node.members().any(|own| is_shape(own.value)))
        && (lattice.is_square() || (key == Key::Cells && lattice.dimensions() == 2 && plan.origins.is_empty()))
        // A number is a name too, and only strings are taken as such.
        && !plan.node.members().any(|own| own.is("name") && own.value.label().is_some() && !own.value.is_string())
        // A name beside a key adds a property, and an id may stand in for a name.
        && if slot.key.is_some() { name.is_none() } else { plan.node.get("id").is_none() || name.is_some_and(Node::is_string) }
        // Each line settles for itself what its lists are.
        && (slot.section.container != Container::Alone || !matches!(key, Key::Shape | Key::OtherCells));
    let own = || match shape.notation.chosen() {
        Notation::Ring { holes: None } => Pair::of(shape.node.first()?).map(Part::Ring),
        Notation::Cells => Pair::of(shape.node.first()?).map(Part::Cells),
        Notation::Matrix if key != Key::OtherCells && shape.node.first()?.len() != 2 => {
            lattice.is_square().then_some(Part::Matrix)
        }
        _ => None,
    };
    match () {
        () if !is_plain => None,
        () if !plan.node.is_object() => own(),
        () => Part::object(plan.node, |member| {
            if is_shape(member.value) { own() } else { beside_shape(&member, plan, reader) }
        }),
    }
}

fn beside_shape(member: &Member, plan: &PiecePlan, reader: &Reader) -> Option<Part> {
    let key = reader.meaning(member).map(|known| known.1);
    match &plan.origins[..] {
        [origin]
            if origin.chosen().node.start() == member.value.start() && !origin.chosen().is_cell =>
        {
            Pair::of(member.value).map(Part::Origin)
        }
        _ if matches!(key, Some(Key::Origin | Key::OriginCell | Key::Pivot)) => None,
        // Whether this is the size of the piece depends on its shape.
        _ if WIDTH_KEYS.iter().chain(&["size"]).any(|key| member.is(key))
            && plan.rules.is_none() =>
        {
            None
        }
        _ => Some(other(member, plan)),
    }
}

fn other(member: &Member, plan: &PiecePlan) -> Part {
    let name = member.name();
    let is_free =
        !keys::may_matter(&name) && Cursor::new(member.value.text(), 0).scalar().is_some();
    match plan.properties.iter().position(|property| property.0 == *name) {
        None if member.is("name") && member.value.is_string() => Part::Name,
        Some(index) if is_free => Part::Free(Some(index)),
        _ => Part::fixed(member.value),
    }
}
