//! What stands in one slot: a piece, a bare list of states or of pieces, or a map object.

use compact_str::format_compact;

use super::beside::things;
use super::look::is_grid_of_lists;
use super::piece::{add_table, keep_place, piece};
use super::shape_keys::{Table, is_geojson};
use super::survey::Context;
use super::thing;
use crate::error::{Error, Result};
use crate::json::{Cursor, Node};
use crate::piece::StoredState;
use crate::read::digits::Digits;
use crate::read::options::{Format, Lists};
use crate::read::plan::{Container, Doubt, Fact, Guess, Item, PiecePlan, Reading, Remark, Section};
use crate::read::slots::{Scope, Slot};
use crate::read::{build, geojson, tiled};
use crate::rules::Rules;

/// Hands `found` each item of `slot`. Most have one, and a group has several. Errors are named.
#[inline]
pub(crate) fn items<'a>(cx: Context, slot: &Slot<'a>, found: &mut impl FnMut(Result<Item<'a>>)) {
    let node = slot.node;
    if let Some(rules) = &slot.section.rules {
        ruled(cx, (node, slot), rules, found);
    } else if let Some(rules) = &cx.reader.rules {
        // Each line of JSON Lines is a document.
        match thing::file(node, rules) {
            Ok(_) => node.walk(&rules.definition().each, &mut |own| {
                own.nodes().for_each(|thing| ruled(cx, (thing, slot), rules, found))
            }),
            Err(error) => found(Err(error)),
        }
    } else if let Container::Layer(layer) = &slot.section.container {
        found(tiled::object(slot, layer, cx.reader));
    } else if cx.reader.format == Some(Format::GeoJson) || is_geojson(node, cx.reader) {
        geojson::items(slot, cx.reader, found);
    } else if let Some(table) = Table::bare(node, cx.reader) {
        list(cx, slot, table).into_iter().for_each(|plan| found(plan.map(Item::Piece)));
    } else {
        let plan = piece(cx, node, slot);
        if plan.as_ref().is_err_and(Error::is_no_piece)
            && let Some(rules) = rules_of_line(cx)
        {
            return node.walk(&rules.definition().each, &mut |own| {
                ruled(cx, (own.node(), slot), &rules, found)
            });
        }
        found(plan.map(Item::Piece).map_err(|error| {
            let own = thing::own_name(node).and_then(Node::label).map(|name| name.as_ref().into());
            node.blame(error).in_piece(&own.unwrap_or_else(|| slot.name(|| node.best("id"))))
        }));
    }
}

/// The rules for a line of JSON Lines that has things and no piece.
fn rules_of_line(cx: Context) -> Option<Rules> {
    let (Scope::Line(line), true) = (cx.scope, cx.reader.may_find_things()) else { return None };
    Some(things(line.node, cx.reader)?.rules(line.node, cx.reader)?.0)
}

/// Hands `found` the thing at `node`, or each of its faults. A plain value is no thing.
fn ruled<'a>(
    cx: Context,
    (node, slot): (Node<'a>, &Slot<'a>),
    rules: &Rules,
    found: &mut impl FnMut(Result<Item<'a>>),
) {
    if node.is_scalar() {
        return;
    }
    let own = thing::own_name(node).and_then(Node::label).map(|name| name.as_ref().into());
    let name = own.unwrap_or_else(|| slot.name(|| node.best("id")));
    match thing::thing(node, rules, &slot.section.settings, cx.reader) {
        Ok(mut plan) => {
            plan.name = name;
            keep_place(&mut plan, slot);
            found(Ok(Item::Piece(plan)));
        }
        Err(faults) => {
            faults.into_iter().for_each(|error| found(Err(node.blame(error).in_piece(&name))))
        }
    }
}

/// The one piece whose states `table` holds, or each piece of the group that it is.
fn list<'a>(cx: Context, slot: &Slot<'a>, table: Table<'a>) -> Vec<Result<PiecePlan<'a>>> {
    let (name, lists) = (slot.name(|| None), cx.lists(slot, table));
    let mut plans = match lists.chosen() {
        Lists::States => {
            let plan = states(cx, slot, table).map(|plan| PiecePlan { name: name.clone(), ..plan });
            vec![plan.map_err(|error| table.node.blame(error).in_piece(&name))]
        }
        Lists::Pieces => {
            let member = |(shape, number): (Node<'a>, usize)| {
                let own = shape.get("name").and_then(Node::label).map(|own| own.as_ref().into());
                let name = own.unwrap_or_else(|| format_compact!("{name}/{number}"));
                let mut plan =
                    piece(cx, shape, slot).map_err(|error| shape.blame(error).in_piece(&name))?;
                plan.remarks.push(Remark::Fact(Fact::Reading("bare lists as groups of pieces")));
                Ok(PiecePlan { name, ..plan })
            };
            table.shapes().zip(1..).map(member).collect()
        }
    };
    if let (Some(Ok(first)), Some(guess)) = (plans.first_mut(), lists.guess()) {
        first.remarks.push(Remark::Guess(guess.clone()));
    }
    plans
}

/// The first shape of a bare list is the piece, and the list is its table.
fn states<'a>(cx: Context, slot: &Slot<'a>, table: Table<'a>) -> Result<PiecePlan<'a>> {
    let node = table.shapes().next().expect("a table has a shape");
    let mut first = piece(cx, node, slot)?;
    let mut plan = PiecePlan::new(table.node);
    (plan.settings, plan.properties) =
        (first.settings.clone(), std::mem::take(&mut first.properties));
    plan.first_state = Some(Box::new(first));
    add_table(cx, &mut plan, None, table, None)?;
    Ok(plan)
}

impl Context<'_> {
    /// Bare lists hold states if most shapes in them, over the whole file, are turns of their first.
    fn lists(self, slot: &Slot, table: Table) -> Reading<Lists> {
        if let Some(lists) = self.reader.lists {
            return Reading::Stated(lists);
        }
        let &(lists, is_mixed) = self.survey.lists.get_or_init(|| {
            let count = |slot: Slot| {
                Table::bare(slot.node, self.reader)
                    .map_or([0; 2], |table| self.count_turns(&slot, table))
            };
            let by_text = |section: &Section, cursor: &mut Cursor| {
                Some([self.turns_of_digits(section, cursor)?, 0])
            };
            let [turns, others] = self.scope.tally(by_text, count);
            // On a tie, the reading that leaves nothing out.
            let lists = if turns > others || others == 0 { Lists::States } else { Lists::Pieces };
            (lists, turns > 0 && others > 0)
        });
        let dissents =
            || is_mixed && self.count_turns(slot, table)[usize::from(lists == Lists::States)] > 0;
        let doubt = match is_grid_of_lists(table.node) {
            true => Some(Doubt::GridOfLists),
            false => dissents().then_some(Doubt::MixedLists(lists)),
        };
        Reading::unless(lists, doubt.map(|doubt| Guess::new(None, table.node, doubt)))
    }

    /// How many shapes follow the first in the list at `cursor`, if it is plainly a true table.
    fn turns_of_digits(self, section: &Section, cursor: &mut Cursor) -> Option<usize> {
        let reader = self.reader;
        let is_plain = (reader.read_as.is_none() && reader.origin.is_none())
            && (Digits::suit(&reader.settings) && Digits::suit(&section.settings));
        is_plain.then(|| Digits::states(cursor))?.map(|states| states.each().len() - 1)
    }

    /// How many shapes of `table` after the first are turns of it, and how many are not.
    pub(super) fn count_turns<'a>(self, slot: &Slot<'a>, table: Table<'a>) -> [usize; 2] {
        if let Some(turns) =
            self.turns_of_digits(slot.section, &mut Cursor::new(table.node.text(), 0))
        {
            return [turns, 0];
        }
        let mut pieces = table.shapes().map(|shape| {
            let built = piece(self, shape, slot).and_then(|plan| build::piece(&plan, self.reader));
            built.ok().map(|built| built.piece)
        });
        let mut counts = [0, 0];
        match pieces.next().flatten() {
            Some(first) => first
                .turns_into(pieces)
                .for_each(|is_turn| counts[usize::from(is_turn != Some(true))] += 1),
            None => counts[1] = table.shapes().count() - 1,
        }
        // Mirror images are no turns, but `orientations --flip` lists them.
        if counts[0] > 0 && counts[1] > 0 && table.node.len() > 4 && self.is_true(slot, table) {
            return [counts[0] + counts[1], 0];
        }
        counts
    }

    /// Whether `check` would find no fault with `table` as the states of its first shape.
    pub(super) fn is_true<'a>(self, slot: &Slot<'a>, table: Table<'a>) -> bool {
        let states = table.shapes().map(|shape| {
            let built = build::piece(&piece(self, shape, slot)?, self.reader)?;
            Ok(StoredState { piece: built.piece, label: None })
        });
        let states = states.collect::<Result<Vec<_>>>();
        states.and_then(|all| all[0].piece.audit(&all)).is_ok_and(|table| table.is_true())
    }
}
