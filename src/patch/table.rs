//! Adds a table of orientations to one piece of a file, or mends its stored one.

use super::fields;
use super::position::{Placed, Position};
use super::turn::check_width;
use crate::error::{Error, Result};
use crate::escape::{counted, quoted};
use crate::fix::Fix;
use crate::grid::Value;
use crate::json::{
    Member, Nesting, Node, Patches, Tokens, member_start, too_long, without_comments,
};
use crate::limits;
use crate::math::Spin;
use crate::piece::{Mend, Orientations, Piece, StateTable, Turned};
use crate::read::keys::STATES_FLAG;
use crate::read::plan::{Container, Notation, PiecePlan, TablePlan};
use crate::read::{build, detect};
use crate::rules::ring::cannot_hold;
use crate::stream::batch::Planned;
use crate::warning::{Warning, WarningKind};

pub(super) fn table(
    patches: &mut Patches,
    entry: &Planned,
    which: Orientations,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let (plan, own_key) = (&entry.plan, entry.batch.shared.reader.states_key.as_deref());
    if plan.is_geojson() {
        let error = Error::invalid("GeoJSON has no place for a table of orientations");
        return Err(error.with_help("--to geojson writes a feature for each"));
    }
    let position = Position::new(&entry.piece, [plan, plan.drawn()], which.is_right());
    let stored = plan.table.as_ref().map(|table| table.chosen());
    match stored.filter(|table| own_key.is_none() || matches!(table.key, None | Some(STATES_FLAG)))
    {
        Some(table) => replace(patches, entry, table, position, which, warnings),
        None => {
            // A new entry has no `at`, even if the piece has one.
            let state = position.for_state(&first_shape(plan.drawn()));
            let placed =
                make(&position, which, warnings)?.into_iter().map(|turned| state.place(turned));
            let is_played =
                own_key.is_none() && entry.batch.file().is_some_and(|file| file.is_system);
            if is_played
                && (which.flips
                    || !which.is_right()
                    || ![1, 2, 4].contains(&placed.len())
                    || (which.is_stated && which.count() != 4))
            {
                let error = Error::invalid(
                    "a rotation system plays its tables, so they can hold only quarter turns",
                );
                return Err(error.with_help(
                    "leave --flip and --every out, or name another table with --states-key",
                ));
            }
            add(
                patches,
                entry,
                own_key.unwrap_or("rotations"),
                &placed.collect::<Result<Vec<_>>>()?,
            )
        }
    }
}

fn make(
    position: &Position,
    which: Orientations,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Turned>> {
    which.for_piece(&position.source).check_size(&position.source, limits::SAME_TABLE_SIZE)?;
    let all = position.source.orientations(which).collect::<Result<Vec<_>>>()?;
    warnings.extend(all.iter().flat_map(|turned| turned.warnings()).cloned());
    Ok(all)
}

/// Adds the table under `key`, after the shape. A bare shape becomes the table.
fn add(patches: &mut Patches, entry: &Planned, key: &str, all: &[Placed]) -> Result<()> {
    let (piece, plan) = (entry.plan.node, entry.plan.drawn());
    let shape = plan.shapes[0].node;
    let holder =
        |node: Node| piece.members().find(|member| member.value.span().contains(&node.start()));
    let Some(mut last) = holder(shape) else {
        // Rules for a bare shape would not fit a list of shapes.
        if plan.rules.is_some()
            || plan.shapes[0].is_derived()
            || entry.piece.settings.key_rules().next().is_some()
        {
            let error =
                piece.error("it is no object, so it has no place for a table of orientations");
            return Err(
                error.with_help("without --to same or -i it is written in polyturn's own layout")
            );
        }
        let is_alone = entry.slot.section.container == Container::Alone
            && piece.start() == entry.slot.node.start();
        let start =
            entry.slot.key.filter(|_| piece.start() == entry.slot.node.start()).unwrap_or(piece);
        let nesting = Nesting::new(shape, (!is_alone).then(|| start.start()), None);
        // The first entry is the shape that was there, so its comments stay.
        let items = all
            .iter()
            .enumerate()
            .map(|(index, placed)| Ok(nesting.indented(&bare(plan, placed, index > 0)?, 1)));
        patches.replace(shape.span(), &nesting.list(&entries(items)?));
        return Ok(());
    };
    let nesting = Nesting::new(shape, Some(last.key.start()), Some(piece));
    let members = entry_members(entry, all);
    let item = |placed| match &members[..] {
        [] => Ok(nesting.indented(&bare(plan, placed, true)?, 1)),
        _ => Ok(nesting.object(&object_members(entry, &members, placed)?, piece)),
    };
    let items = entries(all.iter().map(item))?;
    if let Some(taken) = piece.members().find(|member| member.is(key)) {
        // A list that a rule leads into is not read as a table.
        if Value::from_json(&nesting.list(&items))? == taken.value.compact() {
            return Ok(());
        }
        let error = taken
            .value
            .error(format!("{} holds something else than a table of states", quoted(key)));
        return Err(error.with_help("name another key for the table with --states-key"));
    }
    for member in shape_nodes(plan).filter_map(holder) {
        last = if member.key.start() > last.key.start() { member } else { last };
    }
    patches.insert_member(piece, Some(last), key, &nesting.list(&items));
    Ok(())
}

fn entries(texts: impl Iterator<Item = Result<String>>) -> Result<Vec<String>> {
    let mut size = 0;
    let mut within_limit = |text: String| {
        size += text.len();
        if size > limits::SAME_BYTES { Err(too_long()) } else { Ok(text) }
    };
    texts.map(|text| text.and_then(&mut within_limit)).collect()
}

/// The values that together are the first shape of `plan`.
fn shape_nodes<'a>(plan: &PiecePlan<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let holes = match plan.shapes[0].notation.chosen() {
        Notation::Ring { holes } => holes.filter(|holes| holes.len() > 0),
        _ => None,
    };
    [plan.shapes[0].node].into_iter().chain(holes)
}

/// The first shape of `plan` alone, with its holes and its width.
fn first_shape<'a>(plan: &PiecePlan<'a>) -> PiecePlan<'a> {
    let mut plan = PiecePlan { at: None, ..plan.clone() };
    plan.shapes.truncate(1);
    plan
}

fn bare(plan: &PiecePlan, placed: &Placed, is_copy: bool) -> Result<String> {
    let (mut patches, mut plan) = (Patches::default(), first_shape(plan));
    plan.node = plan.shapes[0].node;
    placed.patch_shapes(&mut patches, [&plan, &plan], None)?;
    let mut text = patches.applied(plan.node);
    // A list of flat rows would be one matrix.
    let is_one_row = placed
        .piece
        .tiles
        .as_ref()
        .and_then(|tiles| tiles.frame())
        .is_some_and(|frame| frame.size()[1] == 1);
    if is_one_row && matches!(plan.shapes[0].notation.chosen(), Notation::Flat { width: None }) {
        text = format!("[{text}]");
    }
    Ok(if is_copy { without_comments(text) } else { text })
}

/// Whether `member` of the piece holds anchors or another thing that turns with it.
fn turns(entry: &Planned, member: &Member) -> bool {
    // Only the rules know which keys give the size of a flat list.
    let is_cut_by_rules = entry.plan.rules.is_some()
        && matches!(entry.plan.shapes[0].notation.chosen(), Notation::Flat { .. });
    entry
        .plan
        .anchors
        .is_some_and(|anchors| anchors.start() == member.value.start() && anchors.len() > 0)
        || ((entry.piece.has_things_on_it()
            || entry.plan.drawn().shapes[0].is_derived()
            || is_cut_by_rules)
            && entry.piece.turned_keys().iter().any(|own| own.0 == member.name()))
}

/// The keys that each entry needs. None, if a bare shape says it all.
fn entry_members(entry: &Planned, all: &[Placed]) -> Vec<String> {
    let (plan, piece) = (entry.plan.drawn(), &entry.piece);
    let width = |piece: &Piece| {
        piece.tiles.as_ref().and_then(|tiles| tiles.frame()).map(|frame| frame.size()[0])
    };
    let notation = plan.shapes[0].notation.chosen();
    let needs_width = matches!(notation, Notation::Flat { width: Some(_) })
        && all.iter().any(|each| width(&each.piece) != width(piece));
    let holds = |member: &Member, node: Node| member.value.span().contains(&node.start());
    let is_shape = |member: &Member| shape_nodes(plan).any(|node| holds(member, node));
    let is_needed = |member: &Member| {
        turns(entry, member)
            || (needs_width && detect::gives_width(member))
            || (is_shape(member) && !holds(member, plan.shapes[0].node))
    };
    let members = || entry.plan.node.members();
    if !members().any(|member| is_needed(&member))
        && !matches!(notation, Notation::Parts | Notation::Nesting)
    {
        return Vec::new();
    }
    members()
        .filter(|member| is_shape(member) || is_needed(member))
        .map(|member| member.name().into_owned())
        .collect()
}

/// The members called `keys` of the piece, as they would be if it were `placed`.
fn object_members(entry: &Planned, keys: &[String], placed: &Placed) -> Result<Vec<String>> {
    let (mut patches, plan) = (Patches::default(), &entry.plan);
    if plan.first_state.is_some() {
        return Err(cannot_hold(plan.node, "a second table whose entries need keys"));
    }
    placed.patch_shapes(&mut patches, [&first_shape(plan), plan], None)?;
    placed.patch_keys(&mut patches, plan, &entry.piece, &mut Vec::new())?;
    let (tokens, root) =
        Tokens::document(patches.applied(plan.node)).expect("it was printed as JSON");
    let object = tokens.root(root);
    let members = object.members().filter(|member| keys.iter().any(|key| *key == member.name()));
    Ok(members
        .map(|member| member_start(object, Some(member), &member.name()) + &member.value.copy())
        .collect())
}

/// Leaves a true `table` as it was drawn. Any other is written afresh, if `which` allows it, in the
/// direction that most of its states have.
pub(super) fn replace(
    patches: &mut Patches,
    entry: &Planned,
    table: &TablePlan,
    mut position: Position,
    which: Orientations,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let audit = entry.audit();
    let is_true = audit.as_ref().is_some_and(StateTable::is_true);
    let stays = is_true && !which.normalize && which.mend != Mend::All;
    if !stays && which.mend == Mend::None {
        let message = match is_true {
            true => "--normalize would move the states of its stored table",
            false => "its stored states are not all turns of the first, and would be lost",
        };
        return Err(table
            .node
            .blame(Error::coded(WarningKind::LeftOut, message))
            .with_fixes([Fix::switch("they may be replaced", "--mend")]));
    }
    // Only flags that ask for more states can be at odds with a true table.
    if stays && !which.flips && !which.is_stated {
        return Ok(());
    }
    // A table of cells may show the pivot that its file does not state.
    if let Some(pivot) =
        audit.as_ref().and_then(StateTable::pivot).filter(|_| entry.piece.origin.is_none())
    {
        position.about(pivot);
    }
    // After an edit the states are those of the old shape, so the caller says the direction.
    let is_ccw = audit.is_some_and(|audit| audit.direction() == Some(Spin::Ccw));
    let which = if which.mend == Mend::All { which } else { which.counter_clockwise(is_ccw) };
    let mut said = Vec::new();
    let mut all = make(&position, which, &mut said)?;
    let count = table.states.len();
    // Two states are enough for an S.
    let repeats = || {
        make(&position, which.with_distinct(true), &mut Vec::new())
            .is_ok_and(|few| count.is_multiple_of(few.len()))
    };
    if count < all.len()
        && all.len() % count == 0
        && !all.iter().any(Turned::is_flipped)
        && repeats()
    {
        all.truncate(count);
    } else if count != all.len() {
        let message = format!(
            "its table has {}, and {} do not fit that",
            counted(count, "state"),
            counted(all.len(), "orientation")
        );
        return Err(table.node.error(message).with_help(
            "choose as many with --every, --flip or --distinct, or name a new table with --states-key",
        ));
    }
    if stays {
        return Ok(());
    }
    warnings.append(&mut said);
    table
        .states
        .iter()
        .zip(all)
        .try_for_each(|(&node, turned)| state(patches, entry, (table, node), &mut position, turned))
}

/// Writes `turned` in the place of the state at `node`.
fn state(
    patches: &mut Patches,
    entry: &Planned,
    (table, node): (&TablePlan, Node),
    position: &mut Position,
    turned: Turned,
) -> Result<()> {
    let (plan, old) = entry.batch.around(entry.slot, |adviser| {
        let plan = detect::state(adviser.cx, node, table).map_err(|error| node.blame(error))?;
        let old = build::piece(&plan, adviser.cx.reader).ok().map(|built| built.piece);
        Ok::<_, Error>((plan, old))
    })?;
    let (degrees, is_flipped) = (turned.angle().cw_degrees(), turned.is_flipped());
    let forms = plan.shapes.iter().map(|shape| shape.form());
    let turned = if forms.clone().eq(turned.piece().forms()) {
        turned
    } else {
        position.source.turn(turned.turn.with_forms(forms))?
    };
    position.like(old.as_ref().unwrap_or(&entry.piece));
    let placed = position.for_state(&plan).place(turned)?;
    if add_turning_keys(patches, entry, node, &placed)? {
        return Ok(());
    }
    check_width(&plan, &placed.piece, &entry.piece)?;
    let is_right = |old: &Piece| {
        old.shape == placed.piece.shape
            && old.tiles.as_ref().map(|own| &own.cells)
                == placed.piece.tiles.as_ref().map(|new| &new.cells)
    };
    if plan.shapes.len() > 1
        || old.as_ref().is_none_or(|old| old.forms.has_picture() || !is_right(old))
    {
        placed.patch_shapes(patches, [&plan, &entry.plan], old.as_ref())?;
    }
    fields::origin(patches, &plan, placed.pivot.unwrap_or(placed.piece.origin()), &placed.piece)?;
    fields::anchors(patches, &plan, &placed.piece)?;
    let labels = [("cw", degrees.into()), ("flipped", is_flipped.into())];
    for (key, value) in &labels {
        node.get(key).map_or(Ok(()), |old| fields::value(patches, old, value, node))?;
    }
    let mut turned = Patches::default();
    placed.patch_keys(&mut turned, &entry.plan, &entry.piece, &mut Vec::new())?;
    let ((tokens, root), keys) =
        (Tokens::document(turned.applied(entry.plan.node))?, entry.piece.turned_keys());
    for new in tokens.root(root).members().filter(|own| keys.iter().any(|key| key.0 == own.name()))
    {
        let is_free = |old: &Node| {
            plan.shapes
                .iter()
                .all(|shape| shape.is_derived() || !old.span().contains(&shape.node.start()))
        };
        if let Some(old) = node.get(new.name().trim()).filter(is_free) {
            fields::value(patches, old, &new.value.compact(), node)?;
        }
    }
    Ok(())
}

/// Gives the stored state at `node` those keys that turn with the piece and that it lacks. A bare
/// one becomes an object, and is then done, which is what this says.
fn add_turning_keys(
    patches: &mut Patches,
    entry: &Planned,
    node: Node,
    placed: &Placed,
) -> Result<bool> {
    let (piece, plan) = (entry.plan.node, &entry.plan);
    let missing = piece
        .members()
        .filter(|member| turns(entry, member) && node.get(member.name().trim()).is_none());
    let missing: Vec<String> = missing.map(|member| member.name().into_owned()).collect();
    if missing.is_empty() || plan.first_state.is_some() {
        return Ok(false);
    } else if node.is_object() && node.get("data").is_none() {
        let end = node.members().last().map(|last| last.value.end());
        object_members(entry, &missing, placed)?
            .iter()
            .for_each(|member| patches.insert(node, end, member));
        return Ok(false);
    } else if node.has_comments() {
        return Err(cannot_hold(node, "keys beside a bare state that has comments"));
    }
    let members =
        object_members(entry, &entry_members(entry, std::slice::from_ref(placed)), placed)?;
    let key =
        piece.members().find(|member| member.value.span().contains(&plan.shapes[0].node.start()));
    let nesting =
        Nesting::new(plan.shapes[0].node, key.map(|member| member.key.start()), Some(piece));
    patches.replace(node.span(), &nesting.object(&members, piece));
    Ok(true)
}
