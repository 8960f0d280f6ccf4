//! Finds the values that rules name, and reads the notation of each.

use std::collections::HashMap;
use std::ops::Range;

use super::grid::TypedGrid;
use super::numbers::Numbers;
use super::ring;
use super::role::{Role, Rule};
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::geometry::Shape;
use crate::grid::Lattice;
use crate::json::{Found, Node, cell_pair};
use crate::limits;
use crate::math::Point;

/// A value, what it means, and how it is typed.
pub(crate) struct Binding<'a> {
    pub(crate) rule: &'a Rule,
    pub(crate) found: Found<'a>,
    pub(crate) typed: Typed<'a>,
}

pub(crate) enum Typed<'a> {
    Grid(TypedGrid<'a>),
    Size(Numbers<'a>),
    /// With whether it counts cells.
    Place(Numbers<'a>, bool),
    Vector(Numbers<'a>),
    Ring(Shape),
    Angle(f64),
    /// Values or keys that may be directions.
    Words(Vec<Node<'a>>),
    Sides(Vec<Node<'a>>),
}

/// What the piece says about how its values are written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub(crate) lattice: Lattice,
    /// Whether cells that are pairs have their row first.
    pub(crate) is_row_col: bool,
    pub(crate) has_cells: bool,
    /// That of its box, which cuts flat lists.
    pub(crate) size: Option<Point>,
}

/// The bindings of `thing`, or its first fault.
pub(crate) fn bind<'a>(
    thing: Node<'a>,
    rules: impl Iterator<Item = &'a Rule> + Clone,
    style: Style,
) -> Result<Vec<Binding<'a>>> {
    let (bindings, faults) = bind_all(thing, rules, style);
    faults.into_iter().next().map_or(Ok(bindings), Err)
}

/// The bindings of `thing` in the order of their rules, with grids last, and all its faults.
pub(crate) fn bind_all<'a>(
    thing: Node<'a>,
    rules: impl Iterator<Item = &'a Rule> + Clone,
    style: Style,
) -> (Vec<Binding<'a>>, Vec<Error>) {
    let (mut kept, mut all, mut grids, mut faults) = (Kept::default(), vec![], vec![], vec![]);
    for rule in rules.clone().filter(|rule| rule.role == Role::Keep) {
        thing.walk(&rule.path, &mut |found| kept.0.extend(found.nodes().map(Node::span)));
    }
    kept.merge();
    let mut add = |rule, found: Found<'a>, sizes: &[Size], all: &mut Vec<_>| match read(
        rule, &found, style, sizes,
    ) {
        Ok(Some(typed)) => all.push(Binding { rule, found, typed }),
        Ok(None) => {}
        // What is in doubt may fit another role.
        Err(_) if rule.doubt.is_some() => {
            all.push(Binding { rule, found, typed: Typed::Words(Vec::new()) })
        }
        Err(error) => faults.push(found.node().blame(error)),
    };
    for rule in rules.filter(|rule| rule.role != Role::Keep) {
        thing.walk(&rule.path, &mut |found| match rule.role {
            _ if found.nodes().any(|node| kept.holds(node)) => {}
            Role::Grid => grids.push((rule, found)),
            role if role == Role::Carried || are_points(rule, found.node()) => {
                each_place(found, style).for_each(|own| add(rule, own, &[], &mut all))
            }
            _ => add(rule, found, &[], &mut all),
        });
    }

    // A flat list is cut by the size beside it, or else by that of the thing.
    let size = |own: &Binding| match &own.typed {
        Typed::Size(size) | Typed::Place(size, true) if !size.size.is_empty() => Some(size.sides()),
        _ => None,
    };
    let mut beside = HashMap::new();
    for own in all.iter().filter(|_| !grids.is_empty()) {
        let holder = own.found.holder.start();
        // An area under a key of the thing lies in its grids, and a size wins over any other.
        let is_inside =
            holder == thing.start() && own.found.only().is_some_and(|area| area.start() != holder);
        match size(own) {
            Some(size) if own.rule.role == Role::Size => _ = beside.insert(holder, size),
            Some(size) if !is_inside => _ = beside.entry(holder).or_insert(size),
            _ => {}
        }
    }
    let first = all.iter().filter(|own| own.rule.role == Role::Size).find_map(size);
    let drawn = || grids.iter().find_map(|own| Some(TypedGrid::of_rows(own.1.only()?)?.extent()));
    let whole = style.size.or_else(drawn).map(|size| (size.x, Some(size.y)));
    // A size that is not that of the thing's matrix does not make four rows a flat list of 2 × 2.
    let is_matrix = |own: &Found| own.node().first().is_some_and(Node::is_array);
    let matrix = grids
        .iter()
        .find(|own| is_matrix(&own.1))
        .and_then(|own| TypedGrid::of_rows(own.1.only()?));
    let sure = matrix.map(|own| own.extent()).or(style.size);
    let is_at_odds = |size: &Size| {
        let is_other = |own: Point| {
            size.1
                .is_some_and(|height| ![(own.x, own.y), (own.y, own.x)].contains(&(size.0, height)))
        };
        Some(*size) == first && sure.is_some_and(is_other)
    };
    for (rule, found) in grids {
        let sizes =
            [beside.get(&found.holder.start()).copied(), first, whole].into_iter().flatten();
        let may_be_rows = found.node().first().is_some_and(Node::is_string);
        add(
            rule,
            found,
            &sizes.filter(|size| !(may_be_rows && is_at_odds(size))).collect::<Vec<_>>(),
            &mut all,
        );
    }
    all.retain(|own| {
        let is_kept = own.spans().any(|span| kept.meets(span));
        if is_kept && matches!(own.typed, Typed::Grid(_) | Typed::Ring(_)) {
            let (path, role) = (quoted(&own.rule.path), own.rule.role.word());
            let error = own
                .found
                .node()
                .error(format!("a part of {path} is to be kept, but a {role} turns as one"));
            faults.push(error.with_help("keep all of it, or none"));
        }
        !is_kept
    });
    drop_repeats(&mut all, &mut faults);
    (all, faults)
}

/// A width, and a height if it is known.
type Size = (f64, Option<f64>);

/// `None` for a value with nothing in it to turn.
fn read<'a>(
    rule: &Rule,
    found: &Found<'a>,
    style: Style,
    sizes: &[Size],
) -> Result<Option<Typed<'a>>> {
    let (node, lattice) = (found.node(), style.lattice);
    let unfit = |wanted: &str, help: &str| {
        let place = if found.only().is_some() { node } else { found.holder };
        place.expected(&format!("{wanted} under {}", quoted(&rule.path))).with_help(help)
    };
    let only = || found.only().ok_or_else(|| unfit("one value", "take the commas out of the path"));
    let point = |may_be_ranges| {
        Numbers::point(found, lattice, may_be_ranges).ok_or_else(|| {
            let help = match rule.role {
                Role::Carried => "write [x, y] or {\"x\": 1, \"y\": 2}, or a list or map of those",
                _ => {
                    "write [x, y] or {\"x\": 1, \"y\": 2}; for a list of those, end the path in .*"
                }
            };
            unfit(if rule.role == Role::Cell { "a cell" } else { "a point" }, help)
        })
    };
    let upright_box = || {
        Numbers::upright_box(found).ok_or_else(|| {
            unfit("a box", "write x and y, with a width and a height or with neither")
        })
    };
    let place = |mut numbers: Numbers<'a>, is_in_cells: bool| {
        numbers.check_limit(if is_in_cells { limits::STEPS as f64 } else { limits::UNSNAPPED })?;
        let may_have_fractions = rule.role == Role::Carried && lattice.is_square();
        if is_in_cells && !may_have_fractions && !numbers.is_whole() {
            return Err(unfit(
                "the whole numbers of a cell",
                "a place between cells is a \"point\"",
            ));
        } else if is_in_cells && style.is_row_col && found.only().is_some_and(Node::is_array) {
            numbers.place.swap(0, 1);
            numbers.size.reverse();
        }
        Ok(Typed::Place(numbers, is_in_cells))
    };
    Ok(Some(match rule.role {
        Role::Grid | Role::Polygon | Role::Sides
            if node.is_array() && node.len() == 0 && found.only().is_some() =>
        {
            return Ok(None);
        }
        Role::Grid => match TypedGrid::read(only()?, sizes.iter().copied()) {
            Some(grid) => Typed::Grid(grid),
            None if node.is_array() && node.items().all(|row| row.is_array()) => return Ok(None),
            None if node.is_array() && !node.first().is_some_and(Node::is_array) => {
                let help = "a flat list needs a \"size\" whose width times height is its length";
                return Err(unfit("a grid", help));
            }
            None => return Err(unfit("a grid", "write a list of rows, all lists or all strings")),
        },
        Role::Size => {
            // A stored state may give only its width, as its shape has the height.
            let is_width = matches!(found.values[..], [Some(_), None]) && style.size.is_some();
            let found = if is_width { &Found::one(found.holder, None, node) } else { found };
            let size =
                Numbers::size(found).ok_or_else(|| unfit("a size", "write [width, height]"))?;
            size.check_limit(limits::UNSNAPPED)?;
            Typed::Size(size)
        }
        Role::Cell => place(point(true)?, true)?,
        Role::Area => place(upright_box()?, true)?,
        Role::Point => place(point(false)?, false)?,
        Role::Rect => place(upright_box()?, false)?,
        Role::Carried => {
            let sized = upright_box().ok().filter(|_| node.is_object() && lattice.is_square());
            place(sized.map_or_else(|| point(false), Ok)?, style.has_cells)?
        }
        Role::Vector => {
            let vector = point(false)?;
            vector.check_limit(limits::UNSNAPPED)?;
            Typed::Vector(vector)
        }
        Role::Polygon if are_points(rule, node) => place(point(false)?, false)?,
        Role::Polygon => {
            Typed::Ring(ring::read(only()?).map_err(|own| own.about(&quoted(&rule.path)))?)
        }
        Role::Facing if rule.says_nothing() => Typed::Words(Vec::new()),
        Role::Facing => Typed::Words(found.nodes().flat_map(words).collect()),
        Role::Angle => {
            let angle = only()?.number().filter(|angle| angle.abs() <= limits::UNSNAPPED);
            Typed::Angle(angle.ok_or_else(|| unfit("an angle", "write a number"))?)
        }
        Role::Sides => {
            let sides = match found.only() {
                Some(list) => list.is_array().then(|| list.items().collect::<Vec<_>>()),
                None => sides_by_name(found, &rule.path),
            };
            let fits = |all: &Vec<_>| !rule.options.is_for_a_cell || all.len() == lattice.sides();
            Typed::Sides(sides.filter(fits).ok_or_else(|| {
                let count = if rule.options.is_for_a_cell {
                    format!("{} ", lattice.sides())
                } else {
                    String::new()
                };
                unfit(
                    &format!("a list of {count}sides"),
                    "give one entry for each side, clockwise from the top",
                )
            })?)
        }
        Role::Keep => return Ok(None),
    }))
}

/// Whether `node` is a point, or a list of one or two, where `rule` would take a ring too.
fn are_points(rule: &Rule, node: Node) -> bool {
    rule.options.takes_points && node.len() < 3
}

/// One direction, a list of them, or the keys of an object.
fn words(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let keys = node.members().map(|member| member.key);
    node.items().chain(keys).chain(node.is_scalar().then_some(node))
}

/// The members that the last step of `path` names. A side that is null moves like any other.
fn sides_by_name<'a>(found: &Found<'a>, path: &str) -> Option<Vec<Node<'a>>> {
    let names = path.rsplit('.').next()?.split(',');
    found
        .values
        .iter()
        .zip(names)
        .map(|(own, name)| own.or(found.holder.best(name.trim())))
        .collect()
}

/// The one place that `found` is, or those of the list or map there.
fn each_place(found: Found<'_>, style: Style) -> impl Iterator<Item = Found<'_>> {
    // [1, 2, 3, 4] is no point with more items, but a flat list or something else.
    let is_many = |node: &Node| {
        let is_place = cell_pair(*node).is_some()
            && (node.is_object() || node.len() < style.lattice.dimensions() + 2);
        !is_place
            && !node.is_scalar()
            && node.children_with_keys().all(|own| !own.1.is_scalar() || own.1.is_null())
    };
    let many = found.only().filter(is_many);
    let inner = many.into_iter().flat_map(|all| {
        let places = all.children_with_keys().filter(|own| !own.1.is_null());
        places.map(move |(key, place)| Found::one(all, key, place))
    });
    inner.chain(many.is_none().then_some(found))
}

impl<'a> Binding<'a> {
    /// The values that a turn may replace.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        let (some, more, whole): (&[_], &[_], _) = match &self.typed {
            Typed::Size(own) | Typed::Place(own, _) | Typed::Vector(own) => {
                (&own.place, &own.size, None)
            }
            Typed::Words(all) | Typed::Sides(all) => (all, &[], None),
            Typed::Grid(_) | Typed::Ring(_) | Typed::Angle(_) => {
                (&[], &[], Some(self.found.node()))
            }
        };
        some.iter().chain(more).copied().chain(whole)
    }

    /// Adds the faults that the inner rules find in its cells or sides.
    pub(crate) fn check_entries(&self, style: Style, faults: &mut Vec<Error>) {
        let mut check = |entry: Node| {
            let (bindings, own) = bind_all(entry, self.rule.inner.iter(), style);
            faults.extend(own);
            bindings.iter().for_each(|inner| inner.check_entries(style, faults));
        };
        match &self.typed {
            _ if self.rule.inner.is_empty() => {}
            Typed::Sides(sides) => sides.iter().copied().for_each(check),
            Typed::Grid(grid) => grid.values().for_each(&mut check),
            _ => {}
        }
    }

    fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.nodes().map(Node::span)
    }
}

/// Drops each binding of a value that another has too. It is a fault unless both say the same.
fn drop_repeats(all: &mut Vec<Binding>, faults: &mut Vec<Error>) {
    let mut nodes: Vec<(Node, usize)> = all
        .iter()
        .enumerate()
        .flat_map(|(index, own)| own.nodes().map(move |node| (node, index)))
        .collect();
    nodes.sort_by_key(|(node, index)| (node.start(), *index));
    let (mut is_repeat, mut last) = (vec![false; all.len()], None::<(Node, usize)>);
    for (node, index) in nodes {
        match last.filter(|last| node.start() < last.0.end()) {
            Some((_, other)) if !std::mem::replace(&mut is_repeat[index], true) => {
                let (one, other) = (&all[other], &all[index]);
                let says = |own: &Binding| (own.rule.role, own.rule.options.clone());
                if one.rule == other.rule
                    || says(one) != says(other)
                    || !one.spans().eq(other.spans())
                {
                    let help = match one.rule == other.rule {
                        true => "name each member once",
                        false if one.rule.path == other.rule.path => {
                            "give it one role, by a flag or by the rules"
                        }
                        false => "narrow one path; the cells of a grid are PATH.*.*",
                    };
                    let [one, other] = [one, other].map(|own| quoted(&own.rule.path));
                    let error =
                        node.error(format!("a value is under two rules, {one} and {other}"));
                    faults.push(error.with_help(help));
                }
            }
            Some(_) => {}
            None => last = Some((node, index)),
        }
    }
    let mut is_repeat = is_repeat.into_iter();
    all.retain(|_| is_repeat.next() == Some(false));
}

/// The spans that `keep` names.
#[derive(Default)]
struct Kept(Vec<Range<usize>>);

impl Kept {
    /// Sorts them, and drops those that lie in another.
    fn merge(&mut self) {
        self.0.sort_by_key(|span| span.start);
        self.0.dedup_by(|inner, outer| inner.start < outer.end);
    }

    fn holds(&self, node: Node) -> bool {
        self.meets(node.start()..node.start() + 1)
    }

    fn meets(&self, span: Range<usize>) -> bool {
        let next = self.0.get(self.0.partition_point(|kept| kept.end <= span.start));
        next.is_some_and(|kept| kept.start < span.end)
    }
}
