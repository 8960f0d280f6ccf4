//! What kind of document a text is, and where its pieces are.

use super::beside::{Things, has_scattered_blocks, things};
use super::containers::Search;
use super::copied::deeper_shapes;
use super::item::items;
use super::likeness::table_of_copies;
use super::look::{Look, has_member};
use super::members::{DEEPEST, MemberKind, is_single_piece};
use super::piece::no_shape;
use super::roles::{Place, is_lone_table};
use super::shape_keys::{holds_cell_objects, holds_lattice_cells, holds_native_shape, is_geojson};
use super::summary::Members;
use super::survey::{Context, Survey};
use super::thing;
use crate::error::Result;
use crate::grid::Form;
use crate::json::{Member, Node};
use crate::math::YAxis;
use crate::read::options::{Format, Reader};
use crate::read::plan::{
    Container, Doubt, Fact, FilePlan, Guess, Item, PiecePlan, Reading, Remark, Section,
};
use crate::read::slots::{Scanned, Scope, Slot};
use crate::read::{geojson, settings, tiled};

/// An object with more members than this is first taken for a map of names.
const MANY_MEMBERS: usize = 256;

/// The plan of a whole document. An error is not yet located.
///
/// The survey has what was learnt of its pieces on the way, which may have taken a pass over all.
pub(crate) fn file(scanned: &Scanned, reader: &Reader) -> Result<(FilePlan, Survey)> {
    let (mut plan, survey) = match &reader.rules {
        Some(rules) => (thing::file(scanned.root(), rules)?, Survey::default()),
        None => detected(scanned, reader)?,
    };
    plan.header.settings.overrule(&reader.settings);
    Ok((plan, survey))
}

/// The plan of the file's pieces, unless it is better read as things.
fn detected(scanned: &Scanned, reader: &Reader) -> Result<(FilePlan, Survey)> {
    let survey = Survey::default();
    let (pieces, root) = (pieces(scanned, reader, &survey), scanned.root());
    let is_other_format =
        |remark: &Remark| matches!(remark, Remark::Fact(Fact::GeoJson | Fact::Tiled(_)));
    let is_settled = |plan: &FilePlan| {
        plan.remarks.iter().any(is_other_format)
            || plan.sections.first().is_none_or(|first| first.is_stated)
            || is_one_sure_piece(plan, scanned, (reader, &survey))
    };
    let is_misread = |things: &Things| match &pieces {
        Ok(plan) => is_better(things, plan, scanned, (reader, &survey)),
        Err(error) => error.is_no_piece(),
    };
    let found = (reader.may_find_things() && !pieces.as_ref().is_ok_and(is_settled))
        .then(|| things(root, reader));
    // Tiled comes last, as asking a huge map for its keys goes through all its text.
    let is_other = |things: &Things| things.has_a_slip(reader) || tiled::is_file(root);
    let found = found.flatten().filter(|own| is_misread(own) && !is_other(own));
    if let Some(map) = found.as_ref().map(|own| own.first).filter(|&own| tiled::is_whole_map(own)) {
        let error =
            map.error("this Tiled map lies inside another file, and cannot be turned there");
        return Err(error.with_help("save it as a file of its own"));
    }
    let Some((rules, facts)) = found.and_then(|own| own.rules(root, reader)) else {
        return Ok((pieces?, survey));
    };
    let mut plan = thing::file(root, &rules)?;
    plan.remarks.extend(facts.into_iter().map(Remark::Fact));
    Ok((plan, Survey::default()))
}

/// Whether the whole document is a piece beyond doubt, so that no things can be [better](is_better).
fn is_one_sure_piece(
    plan: &FilePlan,
    scanned: &Scanned,
    (reader, survey): (&Reader, &Survey),
) -> bool {
    let (scope, root) = (Scope::Document(scanned, &plan.sections), scanned.root());
    let is_sure = |slot: Slot| {
        let mut is_sure = true;
        items(Context { reader, scope, survey }, &slot, &mut |item| {
            is_sure &= matches!(item, Ok(Item::Piece(piece)) if piece.node.start() == root.start()
                && piece.first_state.is_none() && piece.guesses().is_empty()
                && !has_scattered_blocks(&piece));
        });
        is_sure
    };
    matches!(&plan.sections[..], [only] if only.container == Container::Alone && only.span == root.span())
        && plan.remarks.is_empty()
        && scope.any_slot(is_sure)
}

/// It takes things that have the first piece of `plan` as one of their parts, and those where that
/// is no piece, or may be only the key of a shape. It leaves any that is that piece.
fn is_better(
    things: &Things,
    plan: &FilePlan,
    scanned: &Scanned,
    (reader, survey): (&Reader, &Survey),
) -> bool {
    let (scope, mut is_better) = (Scope::Document(scanned, &plan.sections), false);
    let is_a_key = |guess: &Guess| {
        matches!(guess.doubt, Doubt::NameOrKey { .. } | Doubt::NotDrawn(Form::Matrix | Form::Rows))
    };
    scope.any_slot(|slot| {
        let thing = things.around(scanned.root(), slot.node);
        let is_a_part =
            thing.span().contains(&slot.node.start()) && thing.start() != slot.node.start();
        // Layers that are all full have one outline, and so pass for a bare list of states.
        let are_layers = things.has_layers && slot.key.is_some() && slot.node.is_array();
        items(Context { reader, scope, survey }, &slot, &mut |item| {
            is_better |= match item {
                Ok(Item::Piece(piece)) => {
                    let mut guesses = piece.guesses();
                    guesses.extend(plan.remarks.iter().filter_map(Remark::guess));
                    let is_in_doubt = guesses.iter().copied().any(is_a_key);
                    let is_inside = is_a_part
                        || (thing.start() < piece.node.start() && thing.end() >= piece.node.end());
                    // A table that copies a picture beside it is that picture's, and no piece by itself.
                    let is_a_copy = || {
                        piece.first_state.is_some()
                            && thing.start() == piece.node.start()
                            && table_of_copies(thing, reader).is_some()
                    };
                    (is_inside && things.is_whole && (piece.table.is_none() || are_layers))
                        || guesses.iter().any(|own| own.doubt == Doubt::GridOfLists)
                        || (is_in_doubt && things.is_drawn)
                        || is_a_copy()
                        || (things.is_a_board && has_scattered_blocks(&piece))
                }
                Ok(Item::Skipped(_)) => false,
                Err(error) => error.is_no_piece() || (things.is_whole && is_a_part),
            }
        });
        true
    });
    is_better
}

fn pieces(scanned: &Scanned, reader: &Reader, survey: &Survey) -> Result<FilePlan> {
    let mut search = Search::new(reader);
    let mut plan = match find(scanned.root(), reader, &mut search)? {
        Some(plan) => plan,
        None => search.plan,
    };
    if !search.copied.is_empty() && reader.pieces_key.is_none() {
        doubt_deeper_shapes(&mut plan, &search.copied, scanned, (reader, survey));
    }
    let is_absent = |key: &&String| !has_member(scanned.root(), &|member| member.name() == **key);
    plan.remarks
        .extend(reader.skipped.iter().filter(is_absent).cloned().map(Remark::NothingSkipped));
    plan.header.settings.overrule(&reader.settings);
    plan.header.has_version_2_pieces |= has_version_2_pieces(&plan, scanned);
    Ok(plan)
}

/// A writer must know this before the first piece, as `version` comes first.
fn has_version_2_pieces(plan: &FilePlan, scanned: &Scanned) -> bool {
    let is_version_2 = match plan.sections.first() {
        Some(only) if only.container == Container::Alone => settings::is_version_2(scanned.root()),
        first => first.is_some_and(|first| first.is_version_2),
    };
    is_version_2
        && !plan.header.settings.need_version_2()
        && Scope::Document(scanned, &plan.sections)
            .any_slot(|slot| settings::has_version_2_setting(slot.node))
}

/// The rules, in order. `None` if the plan is that of `search`.
fn find<'a>(
    root: Node<'a>,
    reader: &'a Reader,
    search: &mut Search<'a>,
) -> Result<Option<FilePlan>> {
    let place = Place::default();
    let members = || Members::of(root, reader, DEEPEST);
    // Asking a huge map for each key in turn would go through its text each time.
    let known = (root.is_object() && root.len() > MANY_MEMBERS).then(members).transpose()?;
    let may_be_other = known.as_ref().is_none_or(|members| members.has_known_key);

    if let Some(path) = &reader.pieces_key {
        search.follow(root, path, &place)?;
    } else if reader.format == Some(Format::Tiled) {
        return tiled::file(root).map(Some);
    } else if reader.format == Some(Format::GeoJson) && !root.is_array() {
        return geojson::file(root).map(Some);
    } else if let Some(list) = known.is_none().then(|| native_list(root, reader)).flatten() {
        search.native(root, list)?;
    } else if may_be_other && is_geojson(root, reader) && !is_plain_json(root, reader) {
        return geojson::file(root).map(Some);
    } else if may_be_other && tiled::is_file(root) && !is_plain_json(root, reader) {
        return tiled::file(root).map(Some);
    } else if root.is_array()
        && Look::of(root).is_none()
        && !is_lone_table(root, reader)
        && !(holds_lattice_cells(root, reader.settings.lattice())
            && holds_cell_objects(root, reader))
    {
        search.push_list(root, &place);
    } else if !root.is_object() || (may_be_other && is_single_piece(root, reader)) {
        return Ok(Some(single_piece(root)));
    } else if !search.object(root, &known.map_or_else(members, Ok)?, &place, DEEPEST)? {
        return Err(no_shape(root));
    }
    Ok(None)
}

/// The list under `pieces`, unless the object has a shape of its own.
fn native_list<'a>(root: Node<'a>, reader: &Reader) -> Option<Node<'a>> {
    let is_ours = |member: &Member| member.name() == "pieces" && member.value.is_array();
    let is_rival = |member: Member| {
        holds_native_shape(&member, reader) || (member.is("pieces") && !is_ours(&member))
    };
    let list = root.members().find(|member| is_ours(member) && !reader.skips(member))?;
    (!root.members().any(is_rival)).then_some(list.value)
}

/// Under `--from json`, pieces of the file's own win over keys that GeoJSON or Tiled has too.
fn is_plain_json(root: Node, reader: &Reader) -> bool {
    let theirs = [
        "features",
        "geometries",
        "geometry",
        "coordinates",
        "properties",
        "crs",
        "layers",
        "tilesets",
        "tiles",
    ];
    let holds_pieces = |member: Member| {
        let kind = MemberKind::of(&member, reader, DEEPEST);
        !theirs.iter().any(|key| member.is(key)) && (kind.is_telling() || kind == MemberKind::Lone)
    };
    reader.format == Some(Format::Json)
        && !geojson::is_feature(root)
        && root.members().any(holds_pieces)
}

fn single_piece(root: Node) -> FilePlan {
    let mut plan = FilePlan::default();
    plan.sections.push(Section::new(root.span(), Container::Alone));
    // The axis is written on the document, where a reader looks for it.
    let own = root.get("y_axis").and_then(|node| settings::y_axis(node).ok());
    plan.header.settings.y_axis = own.or(Some(YAxis::Down));
    plan
}

/// Doubts the `copied` members that hold more shapes under the same key as the first piece does.
fn doubt_deeper_shapes(
    plan: &mut FilePlan,
    copied: &[Member],
    scanned: &Scanned,
    (reader, survey): (&Reader, &Survey),
) {
    let scope = Scope::Document(scanned, &plan.sections);
    scope.any_slot(|slot| {
        let mut first = None;
        if slot.node.is_object() {
            items(Context { reader, scope, survey }, &slot, &mut |item| {
                first.get_or_insert(item);
            });
        }
        // A native document may have whatever it likes beside its pieces.
        let is_native = |piece: &PiecePlan| {
            piece.shapes.first().is_some_and(|shape| matches!(shape.notation, Reading::Stated(_)))
        };
        if let Some(Ok(Item::Piece(piece))) = first
            && !(slot.section.is_stated && is_native(&piece))
        {
            let guesses = copied.iter().filter_map(|member| deeper_shapes(member, &piece, reader));
            plan.remarks.extend(guesses.map(Remark::Guess));
        }
        true
    });
}
