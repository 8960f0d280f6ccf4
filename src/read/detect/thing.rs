//! The plan of a file, and of each thing in it, as rules give them.

use std::sync::Arc;

use compact_str::CompactString;

use super::likeness::{is_typed_like, states_of, table_of_keys};
use crate::error::{Error, ErrorKind, Result};
use crate::escape::quoted;
use crate::grid::{Cell, Form, Value, is_empty_symbol};
use crate::json::{Found, Holds, Member, Node, Patches, Tokens, path};
use crate::math::{Bounds, Grid, Point};
use crate::piece::{Properties, Settings};
use crate::read::fields::Fields;
use crate::read::options::Reader;
use crate::read::plan::{
    Container, FilePlan, Hull, Notation, PiecePlan, Reading, Section, ShapePlan, TablePlan, WHOLE,
};
use crate::read::settings;
use crate::rules::{
    Binding, Layout, Numbers, Role, Roles, Rule, Rules, Source, Style, Typed, TypedGrid, bind_all,
};

/// Stands where a key would, for a shape that a rule names.
pub(crate) const BY_RULES: &str = "--rules";

/// The sections of the things that `rules` name in `root`.
pub(super) fn file(root: Node, rules: &Rules) -> Result<FilePlan> {
    let (each, mut plan, mut things) = (&rules.definition().each, FilePlan::default(), Vec::new());
    let y_axis = root.get("y_axis").and_then(|node| settings::y_axis(node).ok());
    plan.header.settings.y_axis = rules.definition().y_axis.or(y_axis);
    let holders = each.strip_suffix('*').filter(|start| start.is_empty() || start.ends_with('.'));
    let mut found = Vec::new();
    root.walk(holders.map_or(each, |path| path.trim_end_matches('.')), &mut |own| {
        found.extend(own.nodes().map(|node| (own.key, node)))
    });
    let is_plain = |node: Node| {
        node.len() > 0
            && holders.is_some()
            && node.children_with_keys().all(|own| own.1.is_scalar() && !own.1.is_null())
    };
    found.retain(|own| !own.1.is_scalar());
    found.sort_by_key(|own| own.1.start());
    found.dedup_by_key(|own| own.1.start());
    if found.iter().all(|own| is_plain(own.1)) {
        let message = format!("\"each\" is {}, which leads to nothing here", quoted(each));
        let error = root.blame(Error::new(ErrorKind::NotFound, message));
        return Err(error.with_help("give the keys that lead to the things, as in \"rooms.*\""));
    }
    for (index, &(key, node)) in found.iter().enumerate() {
        let settings = plan.header.settings.clone();
        let section = Section {
            rules: Some(rules.clone()),
            settings,
            ..Section::new(node.span(), Container::Alone)
        };
        if holders.is_none() {
            plan.sections.push(Section { before: index, ..section });
            things.push(node.start());
            continue;
        }
        let group = key.and_then(Node::label).unwrap_or_else(|| (index + 1).to_string().into());
        let prefix = if found.len() > 1 { format!("{group}/") } else { String::new() };
        let container = if node.is_array() { Container::List } else { Container::Map };
        plan.sections.extend(Section { container, prefix, ..section }.for_items(node));
        match node.holds().any(Holds::SCALARS) {
            true => things.extend(
                node.children_with_keys().filter(|own| !own.1.is_scalar()).map(|own| own.1.start()),
            ),
            false => things.push(node.start()),
        }
    }
    if let Some(rest) = root.without(&things) {
        plan.header.properties = members(&rest)?;
        plan.header.properties.retain(|own| y_axis.is_none() || own.0 != "y_axis");
    }
    Ok(plan)
}

fn members(value: &Value) -> Result<Properties> {
    let (tokens, root) = Tokens::of(value);
    match tokens.root(root) {
        object if object.is_object() => {
            Ok(Fields::case_sensitive(object.members()).map_err(Error::without_place)?.properties())
        }
        _ => Ok(vec![(WHOLE.into(), value.clone())]),
    }
}

/// The plan of the thing at `node`, or all its faults. `around` are the settings of its document.
pub(super) fn thing<'a>(
    node: Node<'a>,
    rules: &Rules,
    around: &Settings,
    reader: &Reader,
) -> Result<PiecePlan<'a>, Vec<Error>> {
    let mut plan = PiecePlan {
        rules: Some(rules.clone()),
        is_row_col: reader.is_row_col,
        ..PiecePlan::new(node)
    };
    (plan.settings, plan.implied_origin) =
        frame(node, rules, around, reader).map_err(|own| vec![own])?;
    let mut keys = rules.nested(plan.settings.directions(), &reader.skipped);
    // A list that a rule names is no table: it turns as the rule says, or stays.
    let is_free = |list: &Member| !keys.iter().any(|rule| rule.starts_at(&list.name()));
    let lists: Vec<Member> = states_of(node, reader).filter(is_free).collect();
    let is_ruled = |state: Node| {
        let meets = |rule: &Rule| state.search(&rule.path, &mut |_| (), &mut |_, _| ());
        keys.iter().any(|rule| rule.role != Role::Keep && meets(rule))
    };
    let mut table = table_of_keys(node, reader)
        .filter(|table| is_free(table) && table.value.first().is_some_and(is_ruled));
    // A table is turned state by state, so a path such as `*` must not lead into it.
    if let Some(table) = &table {
        keys = keys.iter().cloned().chain([Rule::new(table.name(), Role::Keep)]).collect();
    }
    let style =
        Style { lattice: plan.settings.lattice(), is_row_col: plan.is_row_col, ..Style::default() };
    let (bindings, mut faults) = bind_all(node, keys.iter(), style);
    bindings.iter().for_each(|own| own.check_entries(style, &mut faults));
    faults.extend(repeated_keys(node, &bindings));
    if !faults.is_empty() {
        faults.sort_by_key(Error::start);
        return Err(faults);
    }

    let (main, notation) = shape(&bindings, &plan);
    // The nodes of a binding last only as long as its rule.
    let own = |other: Node| node.adopt(other);
    let notation = match notation {
        Outline::Typed(notation) => notation,
        Outline::Rings(all) => Notation::Derived(Hull::Rings(all.into_iter().map(own).collect())),
    };
    let is_derived = matches!(notation, Notation::Derived(_));
    let at = main.or(bindings.first()).map_or(node, |binding| own(binding.found.node()));
    let cells = main.map(|own| own.rule.clone()).unwrap_or_default();
    let is_in_grid = bindings.iter().any(|own| own.rule.role == Role::Grid);
    drop(bindings);

    if notation.form() == Form::Corners && plan.settings.grid_step.is_none() {
        // A box is only a stand-in, and the size of a cell says nothing of what lies in one.
        let is_box = matches!(notation, Notation::Derived(Hull::Box(_) | Hull::Around(_)));
        plan.settings.grid_step =
            (is_box || plan.settings.cell_size.is_some()).then_some(Grid::None);
    }
    if !is_derived && !cells.path.contains('*') {
        keys = keys.iter().filter(|rule| **rule != cells).cloned().collect();
    }
    // A grid has no position, so its origin moves to stay on the same cells.
    if is_in_grid && is_derived {
        plan.implied_origin = None;
    }
    if let Some(Source::Path(path)) = rules.definition().origin.as_ref().filter(|_| is_in_grid)
        && keys.iter().all(|rule| rule.path != *path)
    {
        keys = keys.iter().cloned().chain([Rule::new(path, Role::Point)]).collect();
    }
    if !keys.is_empty()
        || cells.options != Default::default()
        || !cells.inner.is_empty()
        || cells.doubt.is_some()
    {
        plan.settings.found = Some(Arc::new(Roles { keys, cells }));
    }
    plan.shapes.push(ShapePlan {
        node: at,
        key: Some(BY_RULES),
        notation: Reading::Stated(notation),
    });
    plan.properties = own_keys(node, (!is_derived).then_some(at)).map_err(|own| vec![own])?;
    let is_bare = |list: &Member| list.value.first().is_some_and(|first| is_typed_like(first, at));
    table = table.or(lists.into_iter().find(|list| !is_derived && is_bare(list)));
    if let Some(table) = table {
        let key = reader.meaning(&table).map(|known| known.0);
        let width = plan.shapes[0].grid().map(|grid| grid.size[0]);
        let own = TablePlan::new(&plan, (key, table.value), table.value.items().collect(), width);
        plan.table = Some(Box::new(Reading::Stated(own)));
        plan.properties.retain(|own| own.0 != table.name());
    }
    Ok(plan)
}

/// Of a key that is there twice, a rule would turn one, and a program may read the other.
fn repeated_keys(thing: Node, bindings: &[Binding]) -> Vec<Error> {
    let around = bindings.iter().flat_map(|own| own.found.nodes().chain([own.found.holder]));
    let mut objects: Vec<Node> =
        around.filter(|own| own.is_object() && own.start() != thing.start()).collect();
    objects.sort_by_key(|own| own.start());
    objects.dedup_by_key(|own| own.start());
    objects.iter().filter_map(|own| Fields::case_sensitive(own.members()).err()).collect()
}

/// The keys of `thing` but for its name and its `shape`. Deeper inside, a null keeps its place.
fn own_keys(thing: Node, shape: Option<Node>) -> Result<Properties> {
    let is_shape = |node: Node| shape.is_some_and(|shape| shape.start() == node.start());
    let value = |node: Node| match shape.filter(|shape| node.span().contains(&shape.start())) {
        Some(shape) => {
            let mut patches = Patches::default();
            patches.replace(shape.span(), "null");
            Value::from_json(&patches.applied(node))
        }
        None => Ok(node.compact()),
    };
    if !thing.is_object() {
        return (!is_shape(thing)).then(|| Ok((WHOLE.into(), value(thing)?))).into_iter().collect();
    }
    let (all, name) = (Fields::case_sensitive(thing.members())?, own_name(thing));
    let is_own =
        |node: Node| !is_shape(node) && name.is_none_or(|name| name.start() != node.start());
    let own = all.members().filter(|member| is_own(member.value));
    own.map(|member| Ok((CompactString::from(member.name()), value(member.value)?))).collect()
}

pub(super) fn own_name(thing: Node) -> Option<Node> {
    thing.best("name").filter(|name| name.label().is_some())
}

/// The settings and the origin of `thing`.
fn frame(
    thing: Node,
    rules: &Rules,
    around: &Settings,
    reader: &Reader,
) -> Result<(Settings, Option<Point>)> {
    let (rules, mut own) = (rules.definition(), around.clone());
    let leads_into_each = |rule: &&Rule| matches!(thing.step(&rule.path), path::Step::Every(rest) if *rest == rule.path);
    if let Some(rule) = rules
        .fields
        .iter()
        .filter(|rule| thing.is_array() && !path::is_end(&rule.path))
        .find(leads_into_each)
    {
        let error =
            thing.error(format!("the thing is a list, so it has no key {}", quoted(&rule.path)));
        return Err(error.with_help("if each entry is a thing, end \"each\" in *; if all turn as one, start the path with *."));
    }
    let stated = thing.get("y_axis").and_then(|node| settings::y_axis(node).ok());
    (own.y_axis, own.grid_step) = (rules.y_axis.or(stated).or(own.y_axis), rules.grid_step);
    let step = |found: &Found| settings::step(found.node());
    own.cell_size = setting(
        thing,
        rules.cell_size.as_ref().filter(|_| reader.settings.cell_size.is_none()),
        step,
    )?
    .or(own.cell_size);
    own.overrule(&reader.settings);
    let point = |found: &Found| {
        let numbers = Numbers::point(found, own.lattice(), false);
        numbers
            .map(|own| own.value().0)
            .ok_or_else(|| found.node().expected("a point as the origin"))
    };
    let origin = setting(thing, rules.origin.as_ref().filter(|_| reader.origin.is_none()), point)?;
    Ok((own, reader.origin.or(origin)))
}

/// A thing that lacks the value has the default.
fn setting<T: Copy>(
    thing: Node,
    source: Option<&Source<T>>,
    read: impl Fn(&Found) -> Result<T>,
) -> Result<Option<T>> {
    match source {
        Some(Source::Path(path)) => {
            let mut all = Vec::new();
            thing.walk(path, &mut |found| all.push(found));
            match all.get(1) {
                Some(second) => Err(second.node().error(format!(
                    "{} leads to several values, and a thing has one",
                    quoted(path)
                ))),
                None => all.first().map(read).transpose(),
            }
        }
        Some(Source::Value(value)) => Ok(Some(*value)),
        None => Ok(None),
    }
}

enum Outline<'a> {
    Typed(Notation<'static>),
    Rings(Vec<Node<'a>>),
}

/// The shape that stands for a thing with these `bindings`, and the one that it is, if any.
fn shape<'a, 'b>(
    bindings: &'b [Binding<'a>],
    plan: &PiecePlan,
) -> (Option<&'b Binding<'a>>, Outline<'a>) {
    let (unit, derived) =
        (plan.settings.cell_size(), |hull| (None, Outline::Typed(Notation::Derived(hull))));
    let in_units = |cells: Point| Point::new(unit.times(cells.x), unit.times(cells.y));
    let grids = bindings.iter().filter_map(|own| {
        if let Typed::Grid(grid) = &own.typed { Some((own, grid)) } else { None }
    });
    if let Some((_, first)) = grids.clone().next() {
        let is_drawn = |grid: &TypedGrid| {
            grid.any(|value| {
                !is_empty_symbol(value, plan.settings.empty.as_ref(), grid.form())
                    || plan.settings.directions().any(|set| set.contains(value))
            })
        };
        let Some((own, grid)) =
            grids.clone().find(|own| own.1.size == first.size && is_drawn(own.1))
        else {
            return derived(Hull::Box(in_units(first.extent())));
        };
        return (
            Some(own),
            Outline::Typed(match grid.layout {
                Layout::Matrix => Notation::Matrix,
                Layout::Flat => Notation::Flat { width: Some(grid.size[0]) },
                Layout::Rows => Notation::Rows { zero_is_filled: false },
            }),
        );
    }

    let places = |in_cells: bool| {
        bindings.iter().filter_map(move |own| match &own.typed {
            Typed::Place(numbers, is) if *is == in_cells => Some(numbers.value()),
            _ => None,
        })
    };
    let size = bindings.iter().find_map(|own| match &own.typed {
        Typed::Size(size) => {
            let (width, height) = size.sides();
            let height = height.or(own.rule.may_be_a_side().then_some(width))?;
            (width * height > 0.0).then(|| Point::new(width, height))
        }
        _ => None,
    });
    let is_ring =
        |own: &&Binding| own.rule.role == Role::Polygon && !matches!(own.typed, Typed::Place(..));
    let rings: Vec<_> = bindings.iter().filter(is_ring).collect();
    let is_bare = |ring: Node| ring.items().all(|corner| corner.len() <= 2);
    let ends = |(least, size): (Point, Option<Point>), less: f64| {
        [least, size.map_or(least, |size| least.plus(size).minus(Point::new(less, less)))]
    };
    let (has_cells, points) = (
        places(true).next().is_some(),
        Bounds::around(places(false).flat_map(|own| ends(own, 0.0))),
    );
    match (size, &rings[..], points) {
        (Some(size), ..) if plan.settings.lattice().is_square() => {
            derived(Hull::Box(if has_cells { in_units(size) } else { size }))
        }
        (_, [only], _) if is_bare(only.found.node()) => {
            (Some(*only), Outline::Typed(Notation::Ring { holes: None }))
        }
        (_, [_, ..], _) => {
            (None, Outline::Rings(rings.iter().map(|own| own.found.node()).collect()))
        }
        (_, _, Some(points)) if !has_cells => derived(Hull::Around(points)),
        _ => {
            let cells = places(true)
                .map(|own| ends(own, 1.0))
                .flat_map(|[a, b]| [a, b, Point::new(a.x, b.y), Point::new(b.x, a.y)])
                .map(|own| Cell::new(own.x as i64, own.y as i64));
            let mut cells: Vec<Cell> = cells.chain((!has_cells).then(Cell::default)).collect();
            cells.sort_unstable();
            cells.dedup();
            derived(Hull::Cells(cells))
        }
    }
}
