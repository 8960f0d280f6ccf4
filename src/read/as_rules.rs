//! What detection found, said as rules.

use super::build;
use super::plan::{Container, Notation, PiecePlan, Section};
use crate::json::{Member, Node, path};
use crate::math::Step;
use crate::rules::{
    Definition, Options, Role, Rule, Rules, Source, Style, Typed, WIDTH_KEYS, bind_all,
};

/// The rules of all the pieces of a file so far.
#[derive(Default)]
pub(crate) struct AsRules {
    /// The steps that lead to the pieces.
    each: Option<Vec<String>>,
    own: Definition,
    /// The keys beside a map's pieces, which are no pieces.
    others: Vec<String>,
}

/// The steps from `from` to `to`, which lies in it.
fn steps(mut from: Node, to: Node) -> Vec<String> {
    let mut steps = Vec::new();
    while from.start() != to.start() {
        let mut inner = from.children_with_keys().enumerate();
        let (index, (key, value)) =
            inner.find(|own| own.1.1.end() > to.start()).expect("it lies inside");
        steps.push(key.map_or(index.to_string(), |key| Member { key, value }.name().into_owned()));
        from = value;
    }
    steps
}

fn path_to(from: Node, to: Node) -> String {
    steps(from, to).join(".")
}

impl AsRules {
    /// Adds where the first piece of a `section` is. It stands at `slot` in `root`.
    pub(crate) fn add_place(
        &mut self,
        root: Node,
        (section, slot): (&Section, Node),
        plan: &PiecePlan,
    ) {
        let mut own = steps(root, slot);
        if section.container != Container::Alone {
            own.pop();
            own.push("*".into());
        }
        own.extend(steps(slot, plan.node).iter().map(|_| "*".into()));
        let each = self.each.get_or_insert_with(|| own.clone());
        each.iter_mut()
            .zip(own)
            .filter(|(step, own)| *step != own)
            .for_each(|(step, _)| *step = "*".into());
    }

    /// Says that the map of the pieces also has these `keys`.
    pub(crate) fn add_others<'k>(&mut self, keys: impl Iterator<Item = &'k str>) {
        self.others = keys.filter_map(|key| key.rsplit('/').next()).map(String::from).collect();
    }

    pub(crate) fn add(&mut self, plan: &PiecePlan) {
        let (own, settings) = (&mut self.own, &plan.drawn().settings);
        let mut rules = match &plan.rules {
            Some(rules) => {
                let fields = std::mem::take(&mut own.fields);
                *own = Definition { fields, ..rules.definition().clone() };
                [rules.definition().fields.clone(), keys(plan)].concat()
            }
            None => fields(plan, own),
        };
        own.y_axis = settings.y_axis.filter(|&axis| axis != Default::default());
        if plan.rules.is_none() {
            own.grid_step = settings.grid().filter(|_| plan.has_outline());
            own.cell_size = settings.cell_size.map(Source::Value).or(own.cell_size.take());
        }
        own.origin = plan
            .implied_origin
            .map(Source::Value)
            .filter(|_| plan.rules.is_none())
            .or(own.origin.take());
        for mut rule in rules.drain(..) {
            let unit = rule.options.unit.take().and_then(|unit| Step::new(unit).ok());
            own.cell_size = own.cell_size.take().or(unit.map(Source::Value));
            rule.role = if rule.says_nothing() { Role::Keep } else { rule.role };
            if own.fields.iter().all(|other| other.path != rule.path) {
                own.fields.push(rule);
            }
        }
    }

    /// The rules, and a second way to say them that can leave out keys beside the pieces.
    pub(crate) fn finish(self) -> Vec<Rules> {
        let Some(each) = self.each else { return Vec::new() };
        if !self.own.each.is_empty() {
            return vec![self.own.into()];
        }
        let mut all = vec![Definition { each: each.join("."), ..self.own.clone() }.into()];
        if let Some((last, each)) = each.split_last() {
            let others = self.others.iter().map(|key| Rule::new(key, Role::Keep));
            let fields =
                self.own.fields.iter().map(|rule| rule.under(last)).chain(others).collect();
            all.push(Definition { each: each.join("."), fields, ..self.own }.into());
        }
        all
    }
}

/// The rules for the keys of `plan`. Its origin goes to `all`.
fn fields(plan: &PiecePlan, all: &mut Definition) -> Vec<Rule> {
    let (mut rules, node) = (shapes(plan.drawn()), plan.node);
    let is_in_box = plan.drawn().shapes[0].grid().is_some() && plan.drawn().at.is_none();
    for origin in plan.origins.iter().map(|origin| origin.chosen()) {
        let (path, size) = (path_to(node, origin.node), plan.settings.cell_size());
        if is_in_box && origin.is_cell {
            let is_whole = build::origin(origin, Step::ONE)
                .is_ok_and(|own| own.x.fract() * own.y.fract() == 0.25);
            let square = Options { square: (!is_whole).then_some(1.0), ..Options::default() };
            rules.push(
                Rule::new(path, if is_whole { Role::Cell } else { Role::Point }).with(square),
            );
        } else if origin.is_cell {
            all.origin = build::origin(origin, size).ok().map(Source::Value);
        } else {
            all.origin = Some(Source::Path(path));
        }
    }
    rules.extend(
        plan.anchors.map(|anchors| Rule::new("*", Role::Point).under(&path_to(node, anchors))),
    );
    rules.extend(keys(plan).iter().map(|rule| rule.under(&path_to(node, plan.keys_holder()))));
    let Some(table) = plan.table.as_deref().map(|table| table.chosen()) else { return rules };
    let each = Rule::new("*", Role::Keep).under(&path_to(node, table.node)).path;
    let bare = plan.drawn().shapes[0].node;
    let states = match table.states[0].is_object() || plan.first_state.is_some() {
        true => rules.iter().map(|rule| rule.under(&each)).collect(),
        false => shapes(&PiecePlan { node: bare, ..plan.clone() })
            .iter()
            .map(|rule| rule.under(&each))
            .collect(),
    };
    if plan.first_state.is_some() { states } else { [rules, states].concat() }
}

fn shapes(plan: &PiecePlan) -> Vec<Rule> {
    let mut rules = Vec::new();
    for shape in plan.shapes.iter().filter(|shape| plan.node.span().contains(&shape.node.start())) {
        let at = path_to(plan.node, shape.node);
        let mut add = |path: &str, role| rules.push(Rule::new(path, role).under(&at));
        let mut cells = None;
        match shape.notation.chosen() {
            Notation::Ring { .. } => add("", Role::Polygon),
            Notation::Parts if shape.node.first().is_some_and(Node::is_array) => {
                add("*", Role::Polygon)
            }
            Notation::Parts => {
                ["*.corners", "*.holes.*"].into_iter().for_each(|path| add(path, Role::Polygon))
            }
            Notation::Nesting => add("data", Role::Polygon),
            Notation::Polygons(_) if shape.node.is_type("Polygon") => {
                add("coordinates.*", Role::Polygon)
            }
            Notation::Polygons(_) => add("coordinates.*.*", Role::Polygon),
            Notation::Cells => {
                add(if plan.is_row_col { "*.1,0" } else { "*" }, Role::Cell);
                cells = Some("*");
            }
            Notation::Matrix | Notation::Rows { .. } | Notation::Flat { .. } => {
                let directions = plan.settings.directions().cloned().collect();
                let doubt = plan.settings.cell_rules().find_map(|own| own.doubt.clone());
                let grid =
                    Rule::new(&at, Role::Grid).with(Options { directions, ..Options::default() });
                rules.push(Rule { doubt, ..grid });
                cells = Some(if matches!(shape.notation.chosen(), Notation::Matrix) {
                    "*.*"
                } else {
                    "*"
                });
            }
            Notation::Placed(_) | Notation::Derived(_) => {}
        }
        if let Notation::Ring { holes: Some(holes) } = shape.notation.chosen()
            && plan.node.span().contains(&holes.start())
        {
            rules.push(Rule::new("*", Role::Polygon).under(&path_to(plan.node, *holes)));
        }
        let inner = plan.settings.cell_rules().flat_map(|own| &own.inner);
        let inner =
            cells.into_iter().flat_map(|cells| inner.clone().map(move |rule| rule.under(cells)));
        rules.extend(inner.map(|rule| rule.under(&at)).filter(|rule| meets(plan.node, rule)));
    }
    rules
}

fn meets(thing: Node, rule: &Rule) -> bool {
    thing.search(&rule.path, &mut |_| (), &mut |_, _| ())
}

/// The rules for the other keys, with the short forms spelt out.
fn keys(plan: &PiecePlan) -> Vec<Rule> {
    let (holder, has_cells) = (plan.keys_holder(), !plan.has_outline());
    let mut rules = Vec::new();
    for rule in plan.settings.key_rules().filter(|rule| meets(holder, rule)) {
        let style = Style { has_cells, lattice: plan.settings.lattice(), ..Style::default() };
        let bindings = bind_all(holder, [rule].into_iter(), style).0;
        let mut rule = rule.clone();
        if rule.role == Role::Carried {
            let is_one = holder.follow(&rule.path).is_some_and(|own| {
                bindings.iter().any(|first| first.found.node().start() == own.node().start())
            });
            let has_size = bindings.iter().any(
                |own| matches!(&own.typed, Typed::Place(numbers, _) if !numbers.size.is_empty()),
            );
            let role = [[Role::Point, Role::Rect], [Role::Cell, Role::Area]]
                [usize::from(has_cells)][usize::from(has_size)];
            rule = Rule { role, path: if is_one { "" } else { "*" }.into(), ..rule.clone() }
                .under(&rule.path);
        }
        if plan.is_row_col
            && rule.role == Role::Cell
            && bindings.iter().any(|own| own.found.only().is_some_and(Node::is_array))
        {
            rule = Rule { path: "1,0".into(), ..rule.clone() }.under(&rule.path);
        }
        let cells = rule.inner.iter().map(|inner| inner.under("*.*").under(&rule.path));
        rules.extend([rule.clone()].into_iter().chain(cells));
    }
    let is_flat =
        matches!(plan.drawn().shapes[0].notation.chosen(), Notation::Flat { width: Some(_) });
    if is_flat && rules.iter().all(|rule| rule.role != Role::Size) {
        let width = WIDTH_KEYS.into_iter().chain(["size"]).find(|key| holder.get(key).is_some());
        rules.extend(width.map(|key| Rule::new(key, Role::Size)));
    }
    rules.retain(|rule| !path::is_end(&rule.path));
    rules
}
