//! Makes the text of one piece of a file say another piece, adding and removing keys as it must.

use std::convert::identity;

use super::fields::{self, Descent};
use super::position::to_own_box;
use crate::error::{Error, Result};
use crate::grid::{Cell, Form, Frame, Lattice, Value};
use crate::json::{Node, Patches, Printer, Tokens};
use crate::math::{Angle, Point, YAxis};
use crate::piece::{Piece, UpTo};
use crate::read::keys::STATE_NAMES;
use crate::read::plan::{Notation, PiecePlan, TablePlan};
use crate::rules::ring::cannot_hold;
use crate::rules::{HEIGHT_KEYS, WIDTH_KEYS};
use crate::stream::batch::Planned;
use crate::write;

/// How much of the old text an edit keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// The shape keeps its key and its notation.
    Notation,
    /// The shape is written under our keys, which say what it is.
    OtherKeys,
}

/// A key to give a value, or to remove.
type KeyEdit = (String, Option<Value>);

/// Patches `entry` to be `new`, apart from its name. A stored table is left as it is, or dropped
/// with the shape's notation.
pub(super) fn replace(
    patches: &mut Patches,
    entry: &Planned,
    new: &Piece,
    keep: Keep,
) -> Result<()> {
    let (plan, old) = (&entry.plan, &entry.piece);
    let (mut own, mut edits) = (Patches::default(), Vec::new());
    let mut new = new.clone();
    // A piece has no way to undo the empty symbol of its document or of a flag.
    new.settings.empty = new.settings.empty.or(old.settings.empty.clone());
    if new.settings.turning.is_some() && new.settings.turning != old.settings.turning {
        let error = Error::invalid("other things turn with the new piece than the file says");
        return Err(error.with_help("open the file with the same options for what turns"));
    }
    if new.lattice() != old.lattice() {
        return Err(Error::invalid("the new piece is on another lattice than the file says")
            .with_help("open the file with that lattice"));
    }
    let has_box = |piece: &Piece| piece.forms.has_picture() && piece.shape.is_none();
    // The file need not state a default origin, nor one that a turn left as it was. A bare shape
    // stays bare rather than keep its old default.
    if plan.origins.is_empty() && plan.drawn().origins.is_empty() {
        let (meant, stated) = (new.origin(), new.origin.take());
        let is_implied = || is_bare(plan) || new.is_same(old, UpTo::Flips).unwrap_or(false);
        if meant != new.origin() && !(meant == old.origin() && is_implied()) {
            new.origin = stated;
        }
    }
    let corner = new
        .tiles
        .as_ref()
        .and_then(|tiles| tiles.frame())
        .map_or(Cell::default(), |frame| frame.min);
    let (is_redrawn, before) = (is_redrawn(old, &new), new.clone());
    if has_box(&new) && has_box(old) && plan.drawn().at.is_none() {
        to_own_box(&mut new)?;
    }
    if is_redrawn {
        follow(&mut own, entry, &before, new.origin().minus(before.origin()))?;
    } else if new.origin() != before.origin() {
        new.move_keys(&before)?;
    }

    if keep == Keep::OtherKeys && is_redrawn && plan.drawn().shapes[0].is_derived() {
        return Err(Error::invalid(
            "its outline only stands for what is on it, so it cannot be redrawn",
        )
        .with_help("change its values in the file"));
    } else if keep == Keep::OtherKeys {
        // `--shape-key` may name a value deep inside another key.
        let inner = plan.shapes.first().and_then(|shape| plan.node.parent_of(shape.node));
        if let Some((parent, span)) = inner.filter(|inner| inner.0.span() != plan.node.span()) {
            own.remove(parent, span);
        }
        edits.extend(shape_keys(plan).map(|key| (key, None)));
        edits.extend(
            members(&write::geometry_of(&new, plan.is_geojson())?)
                .filter(|edit| !edit.0.starts_with("origin")),
        );
    } else if new.forms != old.forms
        || (new.forms.has_picture()
            && plan.drawn().at.is_none()
            && !has_box(&new)
            && corner != Cell::default())
    {
        return Err(cannot_hold(plan.node, "another form"));
    } else {
        fields::shapes(
            &mut own,
            plan.drawn(),
            Some(old),
            &new,
            Descent { order: plan.cell_list().map(|list| (list, &identity as _)), landing: None },
        )?;
        if plan.first_state.is_some() {
            fields::measures(&mut own, plan, new.box_size());
        }
    }
    let holder = [plan, plan.drawn()].into_iter().find(|plan| !plan.origins.is_empty());
    match holder {
        Some(holder) if keep == Keep::Notation => {
            fields::origin(&mut own, holder, new.origin(), &new)?
        }
        _ => {
            edits.extend(plan.origins.iter().map(|origin| (origin.chosen().key.to_owned(), None)));
            edits.extend(new.origin.map(|_| write::origin_of(&new)).iter().flat_map(members));
        }
    }
    let [before, after] =
        [old, &new].map(|piece| members(&write::own_keys_of(piece)).collect::<Vec<_>>());
    edits.extend(
        before
            .iter()
            .filter(|old| after.iter().all(|new| new.0 != old.0))
            .map(|old| (old.0.clone(), None)),
    );
    edits.extend(after.into_iter().filter(|new| !before.contains(new)));
    let mut text = edit_keys(own.applied(plan.node), plan, &edits)?;
    // Lists of objects are states only while all the file's pieces are such lists.
    if keep == Keep::OtherKeys
        && plan.node.first().is_some_and(Node::is_object)
        && plan.table.is_some()
    {
        text = format!("[{}]", vec![text; plan.node.len()].join(", "));
    }
    patches.replace(plan.node.span(), &text);
    Ok(())
}

/// Whether `new` has the keys that turn with `old`, as they were, and is as much made of cells.
pub(super) fn is_redrawn(old: &Piece, new: &Piece) -> bool {
    old.shape.is_some() == new.shape.is_some()
        && old.turned_keys().iter().all(|(key, value)| new.property(key) == Some(value))
}

/// Patches what is on `entry` to fit `new`, which the file will have further on by `offset`.
fn follow(patches: &mut Patches, entry: &Planned, new: &Piece, offset: Point) -> Result<()> {
    let old = &entry.piece;
    let frame = |piece: &Piece| piece.own_tiles().and_then(|tiles| tiles.frame());
    // The first row is the top one under either axis.
    let top_left = |frame: Frame| match old.y_axis() {
        YAxis::Down => [frame.min.x, frame.min.y],
        YAxis::Up => [frame.min.x, -frame.max.y],
    };
    let corners = frame(old).map(top_left).zip(frame(new).map(top_left));
    let start = corners.map_or([0; 2], |(old, new)| [new[0] - old[0], new[1] - old[1]]);
    let mut motion = old.motion(Angle::ZERO, false);
    (motion.sizes, motion.is_lenient) = (Some([old.box_size(), new.box_size()]), false);
    match old.lattice() {
        Lattice::Square => motion.move_by(offset),
        lattice => {
            let moved = new.origin_cell() + Cell::new(offset.x as i64, offset.y as i64);
            motion.move_on_lattice(lattice.pivot(moved) - lattice.pivot(new.origin_cell()));
        }
    }
    if old.box_size() == new.box_size() && start == [0; 2] && offset == Point::default() {
        return Ok(());
    }
    let thing = entry.plan.keys_holder();
    let all = fields::beside_shape(&entry.plan, old.style())?;
    all.iter().try_for_each(|own| own.reframe(patches, (&motion, thing), start))
}

/// Whether the file names `entry`, by its own name or by the key that it stands under.
pub(super) fn is_named(entry: &Planned) -> bool {
    entry.slot.key.is_some()
        || entry.plan.keys_holder().best("name").is_some_and(|name| name.label().is_some())
}

/// Patches `entry` to be called `name`: by its own name, or else by the key that it stands under.
pub(super) fn rename(patches: &mut Patches, entry: &Planned, name: &str) -> Result<()> {
    let (plan, slot) = (&entry.plan, entry.slot);
    let own = plan.keys_holder().best("name").filter(|name| name.label().is_some());
    let key = slot
        .key
        .filter(|_| plan.node.start() == slot.node.start())
        .zip(name.strip_prefix(&slot.section.prefix));
    match own.map(|own| (own, name)).or(key) {
        Some((old, name)) => patches.print(old, plan.node, |printer: &mut Printer| {
            printer.string(Some(old), name);
            Ok(())
        }),
        None => {
            let text = edit_keys(
                plan.node.text().to_owned(),
                plan,
                &[("name".to_owned(), Some(name.into()))],
            )?;
            patches.replace(plan.node.span(), &text);
            Ok(())
        }
    }
}

/// Repeats the last state of `table` until it has four.
pub(super) fn grow_table(patches: &mut Patches, table: &TablePlan) {
    let (node, last) = (table.node, table.states[table.states.len() - 1]);
    if node.is_array() {
        return (node.len()..4).for_each(|_| patches.insert(node, Some(last.end()), &last.copy()));
    }
    let has_all =
        |names: &&[&str; 4]| node.members().all(|member| names.iter().any(|name| member.is(name)));
    for name in STATE_NAMES
        .iter()
        .find(has_all)
        .into_iter()
        .flatten()
        .filter(|name| node.get(name).is_none())
    {
        let is_upper = node.members().any(|member| member.name().starts_with(char::is_uppercase));
        let name =
            if is_upper && name.len() == 1 { name.to_uppercase() } else { (*name).to_owned() };
        patches.insert_member(node, node.members().last(), &name, &last.copy());
    }
}

/// The keys of the piece that `plan` describes which hold its shape or depend on its notation.
fn shape_keys<'a>(plan: &'a PiecePlan) -> impl Iterator<Item = String> + 'a {
    let is_flat = plan
        .drawn()
        .shapes
        .iter()
        .any(|shape| matches!(shape.notation.chosen(), Notation::Flat { .. }));
    let nodes = plan
        .shapes
        .iter()
        .filter(|shape| !shape.is_derived())
        .map(|shape| shape.node)
        .chain(plan.at)
        .chain(plan.table.iter().map(|table| table.chosen().node));
    let starts: Vec<usize> = nodes.map(Node::start).collect();
    let bare = is_bare(plan).then(|| bare_key(plan).to_owned());
    let members = plan.node.members().filter(move |member| {
        let is_measure = || WIDTH_KEYS.iter().chain(&HEIGHT_KEYS).any(|key| member.is(key));
        starts.contains(&member.value.start())
            || (member.is("holes") && member.value.is_array())
            || (is_flat && is_measure())
    });
    members.map(|member| member.name().into_owned()).chain(bare).filter(|_| !plan.is_geojson())
}

fn is_bare(plan: &PiecePlan) -> bool {
    !plan.node.is_object() || plan.table.as_ref().is_some_and(|table| table.chosen().key.is_none())
}

/// The key that a bare value gets when it needs others beside it.
fn bare_key(plan: &PiecePlan) -> &'static str {
    plan.shapes.first().map_or("rotations", |shape| Form::key(shape.form()))
}

fn members(object: &Value) -> impl Iterator<Item = KeyEdit> + use<> {
    let (tokens, root) = Tokens::of(object);
    let all = tokens
        .root(root)
        .members()
        .map(|member| (member.name().into_owned(), Some(member.value.compact())));
    all.collect::<Vec<_>>().into_iter()
}

/// `text`, which is the piece that `plan` describes, with `edits` made one after another.
fn edit_keys(mut text: String, plan: &PiecePlan, edits: &[KeyEdit]) -> Result<String> {
    if edits.is_empty() {
        return Ok(text);
    } else if plan.is_geojson() && plan.node.get("geometry").is_none() {
        text = format!("{{\"type\": \"Feature\", \"geometry\": {text}}}");
    } else if is_bare(plan) {
        text = format!("{{\"{}\": {text}}}", bare_key(plan));
    }
    let is_replaced = |key: &str| edits.iter().any(|edit| edit.0 == key && edit.1.is_some());
    for (key, value) in edits.iter().filter(|edit| edit.1.is_some() || !is_replaced(&edit.0)) {
        let is_inner = plan.is_geojson() && key != "geometry";
        if is_inner {
            text = edit_key(text, None, "properties", |old| {
                old.is_none_or(|old| !old.is_object()).then(|| Some(Value::raw("{}")))
            })?;
        }
        text = edit_key(text, is_inner.then_some("properties"), key, |_| Some(value.clone()))?;
    }
    Ok(text)
}

/// Edits the member `key` of the object `text`, or of its member `inside`. `change` is given the
/// old value, and gives none to leave it.
fn edit_key(
    text: String,
    inside: Option<&str>,
    key: &str,
    change: impl Fn(Option<Node>) -> Option<Option<Value>>,
) -> Result<String> {
    let ((tokens, root), mut patches) = (Tokens::document(text)?, Patches::default());
    let whole = tokens.root(root);
    let object = inside.and_then(|key| whole.get(key)).unwrap_or(whole);
    let exact = object.members().find(|member| member.name() == key);
    let old = exact
        .or_else(|| object.members().find(|member| member.is(key) && key == key.to_lowercase()));
    match (old, change(old.map(|member| member.value))) {
        (Some(old), Some(Some(value))) => patches.print(old.value, whole, |printer| {
            printer.value(Some(old.value), &value);
            Ok(())
        })?,
        (Some(old), Some(None)) => patches.remove(object, old.span()),
        (None, Some(Some(value))) => {
            patches.insert_member(object, object.members().last(), key, value.as_json())
        }
        _ => {}
    }
    Ok(patches.applied(whole))
}
