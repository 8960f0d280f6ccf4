//! The plan of one piece, or of one of its stored states.

use std::collections::HashSet;

use super::copied::{deeper_shapes, remark_on_rest};
use super::likeness::is_typed_like;
use super::look::{Look, is_grid_of_lists};
use super::notation::{Hints, width};
use super::origin::take_origin;
use super::shape_keys::{Shape, ShapeKeys, Table, gives_width, holds_lattice_cells};
use super::survey::Context;
use super::thing;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::grid::{Cell, Form};
use crate::json::{Member, Node};
use crate::piece::{Properties, Settings};
use crate::read::build::points;
use crate::read::fields::Fields;
use crate::read::keys::{self, Key};
use crate::read::plan::{
    Container, Doubt, Guess, Hull, Notation, PiecePlan, Reading, Remark, ShapePlan, TablePlan,
};
use crate::read::settings::{self, Owner};
use crate::read::slots::Slot;

/// The plan of the piece at `node`, which is the value of `slot` or one shape of a bare list there.
#[inline]
pub(super) fn piece<'a>(cx: Context, node: Node<'a>, slot: &Slot<'a>) -> Result<PiecePlan<'a>> {
    let (reader, has_slot) = (cx.reader, node.start() == slot.node.start());
    let (mut plan, mut fields) = (PiecePlan::new(node), Fields::default());
    fields.load(node, reader)?;
    let mut is_version_2 = slot.section.is_version_2;
    if has_slot && slot.section.container == Container::Alone {
        // A file that needs --shape-key has a "version" of its own, unless it has our settings too.
        let is_ours = reader.shape_key.is_none()
            || (settings::is_version_2(node) && settings::has_version_2_setting(node));
        is_version_2 = fields.take_version(if is_ours { Owner::Us } else { Owner::User })?;
    }
    let name = fields.take(Key::Name, |name| name.label().is_some() || name.is_null());
    plan.around = slot.node;
    plan.settings.clone_from(&slot.section.settings);
    if is_version_2 {
        fields.take_version_2_settings(&mut plan.settings)?;
    }
    let is_native = take_geometry(cx, &mut plan, &mut fields, None)?;
    fields.doubt_version_2_settings(reader, &mut plan.remarks);
    if !node.is_object() {
        doubt_bare(cx, &mut plan, slot);
    }

    remark_on_rest(&mut plan, &fields, reader);
    if !slot.section.is_stated {
        doubt_copied(
            cx,
            &mut plan,
            &fields,
            !is_native && slot.section.container == Container::Alone,
        );
    }
    copy_properties(&mut plan, &fields)?;
    // A shape from deep inside another key must not also be copied, unturned, with that key.
    if let Some(shape) = reader.shape_key.as_ref().and_then(|path| node.follow(path)) {
        let (gone, mut members) = ([shape.node().start()], fields.members());
        plan.properties.retain_mut(|(_, value)| match members.next() {
            Some(member) => member.value.without(&gone).map(|rest| *value = rest).is_some(),
            None => true,
        });
    }
    match name.and_then(Node::label) {
        Some(name) => {
            plan.name = name.as_ref().into();
            if has_slot {
                keep_place(&mut plan, slot);
            }
        }
        None => plan.name = slot.name(|| if has_slot { node.best("id") } else { None }),
    }
    Ok(plan)
}

/// The plan of the state at `node`, which inherits from its `table`.
pub(crate) fn state<'a>(
    cx: Context,
    node: Node<'a>,
    table: &TablePlan<'a>,
) -> Result<PiecePlan<'a>> {
    if let Some(rules) = table.rules.as_ref().filter(|_| node.is_object()) {
        let around = Settings { found: None, ..table.settings.clone() };
        return thing::thing(node, rules, &around, cx.reader).map_err(|mut all| all.swap_remove(0));
    }
    let (mut plan, mut fields) = (PiecePlan::new(node), Fields::default());
    fields.load(node, cx.reader)?;
    plan.around = table.node;
    plan.settings.clone_from(&table.settings);
    take_geometry(cx, &mut plan, &mut fields, Some(table))?;
    copy_properties(&mut plan, &fields)?;
    let is_label =
        |key: &str| ["name", "cw", "flipped"].iter().any(|own| own.eq_ignore_ascii_case(key));
    plan.properties.retain(|property| !is_label(&property.0));
    Ok(plan)
}

/// Takes the settings, the shapes, the table, the origin and the anchors. Says whether the shape
/// is under a native key. `parent` is the table that this is a state of.
#[inline]
fn take_geometry<'a>(
    cx: Context,
    plan: &mut PiecePlan<'a>,
    fields: &mut Fields<'a>,
    parent: Option<&TablePlan>,
) -> Result<bool> {
    let (node, reader) = (plan.node, cx.reader);
    fields.take_settings(&mut plan.settings, Owner::Us)?;
    plan.settings.overrule(&reader.settings);
    plan.is_row_col = reader.is_row_col;
    let form = parent.and_then(|table| table.shape.as_ref()).map(ShapePlan::form);
    // Beside rows, ["#", "#", "#"] is an upright bar, whatever the width of the piece.
    let width =
        width(fields).or(parent.filter(|_| form != Some(Form::Rows)).and_then(|table| table.width));
    let mut found = ShapeKeys::default();
    if node.is_object() {
        let has_width = width.is_some() || fields.members().any(gives_width);
        match plan.settings.need_version_2().then(|| reader.with_settings_of(&plan.settings)) {
            // The file's own settings say that entries of sides alone, or of hexagons, are states.
            Some(reader) => found.take(fields, &reader, has_width),
            None => found.take(fields, reader, has_width),
        }
    } else if let Some(key) = parent.and_then(|table| inherited_key(cx, node, table)) {
        found.shapes.push(Shape { key, ..Shape::bare(node) });
    } else {
        let is_told = width.is_some() || reader.read_as.is_some() || form.is_some();
        if Look::of(node).is_none_or(|look| look == Look::Flat && !is_told)
            && form != Some(Form::Cells)
            && !holds_lattice_cells(node, plan.settings.lattice())
        {
            return Err(node.expected("a piece").for_no_piece().with_help(
                "a piece is an object with a shape, or a bare matrix, rows or list of points",
            ));
        }
        found.shapes.push(Shape::bare(node));
    }

    for &shape in &found.shapes {
        let notation =
            cx.notation(shape, fields, Hints { settings: &plan.settings, width, form })?;
        add_shape(plan, ShapePlan { node: shape.node, key: shape.spelling, notation })?;
    }
    if let Some((key, table)) = found.table.filter(|_| parent.is_none()) {
        add_table(cx, plan, Some(key), table, width)?;
    } else if plan.shapes.is_empty() {
        let sides = plan.settings.turning.as_ref().and_then(|turning| turning.first_sides(node));
        let (node, notation) = (
            sides.ok_or_else(|| no_shape(node))?,
            Reading::Stated(Notation::Derived(Hull::Cells(vec![Cell::default()]))),
        );
        plan.shapes.push(ShapePlan { node, key: Some("cells"), notation });
    }

    let is_native = found.is_native();
    if !plan.shapes.is_empty() {
        refuse_stray_holes(fields)?;
        let has_picture =
            plan.shapes.iter().any(|shape| matches!(shape.form(), Form::Matrix | Form::Rows));
        plan.at = fields.take(Key::At, |at| has_picture && (is_native || !at.is_string()));
    }
    take_origin(plan, fields, reader, is_native);
    plan.anchors = fields.take(Key::Anchors, |node| is_native || points::is_point_map(node));
    Ok(is_native)
}

/// The key that says how to read a bare `state`, if that is typed like the shape of its piece.
fn inherited_key(cx: Context, state: Node, table: &TablePlan) -> Option<Key> {
    let shape = table.shape.as_ref().filter(|shape| is_typed_like(state, shape.node))?;
    let form = shape.form();
    let fits = || {
        cx.reader.read_as.is_none_or(|told| told == form)
            && cx.is_valid(state, form, &table.settings)
    };
    match shape.notation.chosen() {
        Notation::Rows { .. } => Some(Key::Rows),
        Notation::Matrix if cx.reader.read_as.is_none_or(|told| told == form) => Some(Key::Matrix),
        Notation::Cells if fits() => Some(Key::Cells),
        Notation::Ring { .. } if fits() => Some(Key::Corners),
        _ => None,
    }
}

/// Keeps the shapes in order of rank.
#[inline]
fn add_shape<'a>(plan: &mut PiecePlan<'a>, shape: ShapePlan<'a>) -> Result<()> {
    let form = shape.form();
    match plan.shapes.binary_search_by_key(&(form as u8), |other| other.form() as u8) {
        Err(index) => plan.shapes.insert(index, shape),
        Ok(_) => {
            let error = shape.node.error(format!("the piece gives its {} twice", form.key()));
            return Err(error.with_help("remove one of the two"));
        }
    }
    Ok(())
}

/// Gives `plan` its table. If it has no shape, the first state is that.
pub(super) fn add_table<'a>(
    cx: Context,
    plan: &mut PiecePlan<'a>,
    key: Option<&'static str>,
    table: Table<'a>,
    width: Option<usize>,
) -> Result<()> {
    let mut table = TablePlan::new(plan, (key, table.node), table.shapes().collect(), width);
    if plan.shapes.is_empty() && plan.first_state.is_none() {
        let first =
            state(cx, table.states[0], &table).map_err(|error| table.states[0].blame(error))?;
        table.settings.clone_from(&first.settings);
        plan.first_state = Some(Box::new(first));
    }
    let is_stated = key.and_then(keys::lookup).is_some_and(|known| known.1 == Key::States);
    // A bare list is judged before it is known to be a table.
    let is_open = key.is_some() && cx.reader.lists.is_none();
    plan.table = Some(Box::new(if is_stated {
        Reading::Stated(table)
    } else {
        let may_be_a_grid = is_open && is_grid_of_lists(table.node);
        let guess = may_be_a_grid.then(|| Guess::new(key, table.node, Doubt::GridOfLists));
        Reading::unless(table, guess)
    }));
    Ok(())
}

#[inline]
fn refuse_stray_holes(fields: &mut Fields) -> Result<()> {
    let Some(holes) = fields.take(Key::Holes, |holes| holes.first().is_some_and(Node::is_array))
    else {
        return Ok(());
    };
    let error = holes.error("\"holes\" needs \"corners\" beside it");
    Err(error.with_help("under \"parts\", each part lists its own holes"))
}

/// A bare value is a guess unless it looks drawn, a flag says what it is, or it is all there is.
#[inline]
fn doubt_bare(cx: Context, plan: &mut PiecePlan, slot: &Slot) {
    let shape = &mut plan.shapes[0];
    let form = shape.form();
    let is_sure = match &shape.notation {
        Reading::Stated(_) => true,
        Reading::Guessed(_, guess) => guess.doubt == Doubt::SeveralRows,
        Reading::Inferred(Notation::Flat { .. }) => true,
        Reading::Inferred(_) => {
            slot.section.container == Container::Alone
                || holds_lattice_cells(shape.node, plan.settings.lattice())
                || cx.looks_drawn(shape.node, form, plan.settings.empty.as_ref())
        }
    };
    if !is_sure {
        let key = slot.member().map(|member| member.name());
        let guess = Guess::new(key.as_deref(), slot.node, Doubt::NotDrawn(form));
        shape.notation = Reading::Guessed(shape.notation.chosen().clone(), Box::new(guess));
    }
}

/// Doubts the copied members that hold shapes too. `could_be_a_map` is for a whole document such
/// as `{"blocks": [[0,0]], "T": [[0,1,0],[1,1,1]], "S": [[0,1,1],[1,1,0]]}`.
#[inline]
fn doubt_copied(cx: Context, plan: &mut PiecePlan, fields: &Fields, could_be_a_map: bool) {
    for member in fields.members() {
        let guess = deeper_shapes(member, plan, cx.reader);
        plan.remarks.extend(guess.map(Remark::Guess));
    }
    if could_be_a_map {
        let pictures = || {
            let own = fields.left().filter(|field| field.known.is_none()).map(|field| field.member);
            own.filter(|member| {
                let look =
                    Look::of(member.value).filter(|&look| look.is_telling() || look == Look::Pairs);
                let form = if look == Some(Look::Rows) { Form::Rows } else { Form::Matrix };
                look.is_some()
                    && !cx.reader.skips(member)
                    && cx.looks_drawn(member.value, form, None)
            })
        };
        if let Some(member) = pictures().nth(1).and(pictures().next()) {
            let doubt = Doubt::CopiedShape { path: ".".to_owned() };
            plan.remarks.push(Remark::Guess(Guess::about(&member, doubt)));
        }
    }
}

/// The keys that are left. Those from inside its shape or its first state give way to its own.
#[inline]
fn copy_properties(plan: &mut PiecePlan, fields: &Fields) -> Result<()> {
    plan.properties = fields.properties();
    let inner = match (&plan.first_state, plan.shapes.first()) {
        (Some(state), _) => state.properties.clone(),
        (_, Some(shape)) if matches!(shape.notation.chosen(), Notation::Nesting) => {
            keys_beside_data(shape.node)?
        }
        _ => return Ok(()),
    };
    let own: HashSet<String> =
        plan.properties.iter().map(|property| property.0.trim().to_ascii_lowercase()).collect();
    let is_new = |key: &str| !own.contains(&key.to_ascii_lowercase());
    plan.properties.extend(inner.into_iter().filter(|property| is_new(&property.0)));
    Ok(())
}

fn keys_beside_data(shape: Node) -> Result<Properties> {
    let mut fields = Fields::new(shape.members())?;
    let data = fields.take_named("data");
    if data.is_some_and(|data| {
        data.is_array() && data.first().is_none_or(|first| first.get("outer").is_none())
    }) {
        fields.take_named("holes");
    }
    fields.take_named("type");
    let all = fields.properties().into_iter();
    Ok(all.map(|(key, value)| (format!("shape/{key}").into(), value)).collect())
}

/// A `name` of its own would otherwise lose a piece the key and group that a game finds it by.
#[inline]
pub(super) fn keep_place(plan: &mut PiecePlan, slot: &Slot) {
    let key = slot.member().map(|member| member.name()).filter(|key| *key != plan.name);
    for (label, value) in
        [("key", key.as_deref()), ("group", slot.section.prefix.strip_suffix('/'))]
    {
        if let Some(value) = value
            && plan.properties.iter().all(|property| property.0 != label)
        {
            plan.properties.insert(0, (label.into(), value.into()));
        }
    }
}

/// The error for an object in which no key holds a shape.
#[cold]
pub(super) fn no_shape(node: Node) -> Error {
    let key = |name: &str| keys::lookup(name).map(|known| known.1);
    let is_native = |name: &str| key(name).is_some_and(|key| key.is_drawing() && key.is_native());
    let has_width = node.members().any(|member| gives_width(&member));
    let is_a_count = |member: &Member| has_width && member.is("rows") && member.value.is_scalar();
    if let Some(member) =
        node.members().find(|member| is_native(&member.name()) && !is_a_count(member))
    {
        return member.value.expected(&format!("a shape under {}", quoted(&member.name()))).with_help(
            "corners and cells are lists of [x, y]; a matrix is a list of rows; a part has \"corners\"",
        );
    }
    let hint = node.members().filter(|member| member.value.is_array()).find_map(|member| {
        let name = member.name();
        match key(&name) {
            Some(Key::States) if Look::of(member.value) == Some(Look::Matrix) => {
                Some("if each of its states is a flat list, give the piece a \"width\"".to_owned())
            }
            Some(_) => None,
            None => keys::slip(&name, keys::drawings())
                .map(|meant| format!("call {} \"{meant}\"", quoted(&name))),
        }
    });
    let help =
        "give it \"corners\", \"cells\", \"matrix\" or \"rows\"; or say what turns, with --rules";
    node.error("found no shape").for_no_piece().with_help(hint.as_deref().unwrap_or(help))
}
