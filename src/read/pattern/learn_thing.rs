//! Which rooms are plain enough to be the pattern of those after them.

use std::collections::BTreeMap;

use super::bound::Bound;
use super::part::Part;
use crate::json::{Member, Node};
use crate::read::detect::{is_a_label, may_be_a_ring};
use crate::read::keys::{self, Key};
use crate::read::options::Reader;
use crate::read::plan::{Container, PiecePlan};
use crate::read::slots::Slot;
use crate::rules::{Binding, Layout, Options, Role, Rule, Style, Typed, TypedGrid, bind};

/// An object with a grid that has no position, and with nothing on it that is no [`Bound`].
pub(super) fn room(plan: &PiecePlan, slot: &Slot, reader: &Reader) -> Option<Part> {
    let (shape, settings, is_detected) =
        (plan.shapes.first()?, &plan.settings, plan.rules.is_none());
    let is_plain_rule = |rule: &Rule| {
        let names_an_index =
            rule.path.split(['.', ',']).any(|own| own.trim().parse::<usize>().is_ok());
        rule.inner.is_empty() && rule.doubt.is_none() && !names_an_index
    };
    let key = shape.key.and_then(keys::lookup).map(|known| known.1);
    let is_plain = (plan.node.is_object() && plan.table.is_none() && plan.origins.is_empty())
        && (reader.origin.is_none() && reader.shape_key.is_none() && settings.turning.is_none())
        && settings.key_rules().chain(settings.cell_rules()).all(is_plain_rule)
        && (settings.directions().next().is_none() && settings.lattice().is_square())
        && !matches!(key, Some(Key::Cells | Key::OtherCells))
        // Each line settles for itself what is on it.
        && !(is_detected && slot.section.container == Container::Alone);
    let grid = shape.grid().filter(|_| is_plain)?;
    let style = Style { has_cells: true, size: Some(grid.extent()), ..Style::default() };
    let mut bound = BTreeMap::from([(grid.node.start(), of_grid(&grid)?)]);
    for binding in bind(plan.node, settings.key_rules(), style).ok()? {
        bound.extend(binding.nodes().map(Node::start).zip(of_binding(&binding, is_detected)?));
    }
    let room = Room { bound, is_detected };
    Part::object(plan.node, |member| match () {
        () if member.value.start() == grid.node.start() => room.member(&member),
        () if member.is("name") && member.value.is_string() && !room.has(member.value) => {
            Some(Part::Name)
        }
        () if !keys::may_matter(&member.name()) => room.member(&member),
        () if room.has(member.value) => room.member(&member).filter(|_| !is_detected),
        () => room.member(&member).map(|_| Part::fixed(member.value)),
    })
}

fn of_grid(grid: &TypedGrid) -> Option<Bound> {
    match grid.layout {
        Layout::Rows => grid.node.is_array().then_some(Bound::Rows),
        Layout::Matrix => Some(Bound::Matrix),
        Layout::Flat => None,
    }
}

/// One for each of its nodes.
fn of_binding(Binding { rule, found, typed }: &Binding, is_detected: bool) -> Option<Vec<Bound>> {
    let (options, holder) = (&rule.options, found.holder);
    let are_neighbours = |one: Node, other: Node| {
        let (first, last) = (one.start().min(other.start()), one.start().max(other.start()));
        holder.text()[first - holder.start()..last - holder.start()].matches(',').count() == 1
    };
    Some(match typed {
        Typed::Words(words) if found.only()?.is_string() && words.len() == 1 => {
            let mut sets = options.set.iter().chain(&options.directions);
            vec![Bound::Facing(sets.next()?.clone())]
        }
        _ if *options != Options::default() => return None,
        Typed::Grid(grid) => vec![of_grid(grid)?],
        Typed::Size(own) if own.size.len() == 2 => vec![Bound::Side(0), Bound::Side(1)],
        // Whether a bare pair has its row first depends on what it lies on.
        Typed::Place(own, _) if rule.role == Role::Cell => match own.place[..] {
            [x, y] if are_neighbours(x, y) && !(is_detected && found.node().is_array()) => {
                vec![Bound::Cell(0), Bound::Cell(1)]
            }
            _ => return None,
        },
        _ => return None,
    })
}

struct Room {
    /// By the offset of each value.
    bound: BTreeMap<usize, Bound>,
    /// Whether another value in some place could change what detection makes of it.
    is_detected: bool,
}

impl Room {
    fn has(&self, node: Node) -> bool {
        self.bound.range(node.span()).next().is_some()
    }

    fn member(&self, member: &Member) -> Option<Part> {
        let (key, value) = (member.name(), member.value);
        let is_steady = match self.has(value) {
            true => !is_a_label(&key) && !may_be_a_ring(&key),
            false => {
                value.is_scalar() && (is_a_label(&key) || matches!(value.text(), "true" | "false"))
            }
        };
        (is_steady || !self.is_detected).then(|| self.part(value))?
    }

    fn part(&self, node: Node) -> Option<Part> {
        let is_a_place = |entry: &Node| {
            !entry.is_scalar()
                && self.bound.range(entry.span()).any(|own| matches!(own.1, Bound::Cell(_)))
        };
        match self.bound.get(&node.start()) {
            Some(bound) => Some(Part::Bound(bound.clone())),
            None if node.is_scalar() && !node.is_null() => Some(Part::Free(None)),
            None if !self.has(node) => Some(Part::fixed(node)),
            None if node.is_object() => Part::object(node, |member| self.member(&member)),
            None => match node.first().filter(is_a_place) {
                Some(first) => Some(Part::Each(Box::new(self.part(first)?))),
                None if self.is_detected && !node.items().all(|own| self.has(own)) => None,
                None => {
                    node.items().map(|own| self.part(own)).collect::<Option<_>>().map(Part::List)
                }
            },
        }
    }
}
