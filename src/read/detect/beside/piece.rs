//! The rules for what is on the pieces of a file that each have one main shape.

use std::cell::{LazyCell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::findings::{Findings, Paths, SYMBOLS, Verdict, rules};
use super::frame::{Frame, TileSize};
use super::heuristics::{cells, visit};
use super::site::{Scan, Site};
use super::symbols::{explained, listed_symbols, may_have_symbols, symbols};
use super::words::{FACINGS, OPENINGS, Words};
use crate::grid::{Directions, Value};
use crate::json::{Holds, Member, Node};
use crate::math::YAxis;
use crate::piece::Settings;
use crate::read::build::points::cell_value;
use crate::read::keys::Key;
use crate::read::options::Reader;
use crate::read::plan::{Notation, PiecePlan, Remark};
use crate::rules::{Binding, Options, Other, Role, Roles, Rule, Style, bind_all};

/// What the paths into the cells of the main shape start with.
const CELLS: &str = "its cells";

/// With more, as when each piece has keys of its own, searching a piece beats going through them.
const MOST_VERDICTS: usize = 256;

/// Whether a value could be on a piece under any key, as `"north"` and `"1,0"` could.
#[inline]
pub(crate) fn may_turn(json: &str) -> bool {
    let has = |word: &str| {
        json.as_bytes().windows(word.len()).any(|own| own.eq_ignore_ascii_case(word.as_bytes()))
    };
    json.len() > 10
        || json.starts_with(['[', '{'])
        || (json.starts_with(['"', '\''])
            && ["north", "south", "east", "west", "vertical", ","].into_iter().any(has))
}

/// Whether some value of `plan` could be on it. Most pieces have only a name and a colour.
pub(crate) fn has_candidates(plan: &PiecePlan) -> bool {
    const STEMS: &str = "col conn dim dir door edge entr exit fac head height horiz north open orient port put side size socket top up vert wall width";
    let is_watched = |key: &str| {
        let key = key.to_ascii_lowercase();
        !key.starts_with("colo")
            && (key.len() == 1
                || ["in", "out", "ne", "se", "sw", "nw"].contains(&&*key)
                || key.ends_with(['x', 'y'])
                || STEMS.split(' ').any(|stem| key.contains(stem)))
    };
    let shape = &plan.drawn().shapes[0];
    let has_cell_keys = || {
        shape.node.items().take(64).any(|own| {
            own.is_object() && own.len() > 2 || own.is_array() && own.holds().any(Holds::OBJECTS)
        })
    };
    let has_symbols = || may_have_symbols(shape.node);
    plan.properties.iter().any(|(key, value)| may_turn(value.as_json()) || is_watched(key))
        || (!plan.has_outline() && (has_symbols() || has_cell_keys()))
}

/// What the pieces of one file have on them. Each part is worked out when a piece first needs it.
#[derive(Debug, Default)]
pub(crate) struct Beside {
    tiles: OnceLock<Vec<TileSize>>,
    known: OnceLock<Known>,
}

#[derive(Debug)]
struct Known {
    /// By path.
    verdicts: BTreeMap<String, Verdict>,
    /// The paths that each piece has, by its offset, which saves a second search of it.
    pieces: Vec<(u32, Paths)>,
}

impl Known {
    fn paths(&self, plan: &PiecePlan) -> Option<Paths> {
        let index = self.pieces.binary_search_by_key(&(plan.node.start() as u32), |own| own.0);
        index.ok().map(|index| self.pieces[index].1)
    }
}

/// Searches a piece. Now and then it gives its rules, if all are beyond doubt so far. Pieces that
/// are typed alike and fit those rules then need no search.
pub(crate) type Searcher<'a> = &'a mut dyn FnMut(&PiecePlan) -> Option<Arc<Roles>>;

/// Gives `plan` the rules for what is on it. `each_piece` goes through the pieces of the file
/// `root`, unless `beside` knows them, and says whether it left some out.
pub(crate) fn find_roles(
    (root, reader): (Node, &Reader),
    beside: &Beside,
    plan: &mut PiecePlan,
    each_piece: impl Fn(Searcher) -> bool,
) {
    if plan.rules.is_some() || !has_candidates(plan) {
        return;
    }
    let tiles = beside.tiles.get_or_init(|| TileSize::all(root));
    let own = LazyCell::new(|| {
        let mut own = Findings::default();
        scan_piece(tiles, reader, plan, &mut own);
        own
    });
    // A file is gone through only for a piece that has something, or that is all of it.
    let is_needed = beside.known.get().is_some() || root.start() == plan.node.start();
    if !is_needed && own.paths().next().is_none() {
        return;
    }
    let survey = |may_skip: bool| {
        let (mut all, mut pieces, mut count) = (Findings::default(), Vec::new(), 0_usize);
        let has_skipped = each_piece(&mut |plan| {
            let search = || all.of_piece(|all| scan_piece(tiles, reader, plan, all));
            let paths = has_candidates(plan).then(search)??;
            pieces.push((plan.node.start() as u32, paths));
            count += 1;
            let is_example = may_skip && count > 2 && count.is_power_of_two() && all.are_sure();
            let verdicts = is_example.then(|| all.clone().verdicts())?;
            roles(verdicts.iter().filter(|own| paths.have(own.1)), &plan.settings)
        });
        pieces.sort_by_key(|own| own.0);
        // A doubt is settled by counting all the pieces.
        (!has_skipped || all.are_sure()).then(|| Known { verdicts: all.verdicts(), pieces })
    };
    let known =
        beside.known.get_or_init(|| survey(true).or_else(|| survey(false)).expect("it skips none"));
    let verdicts: Vec<_> = match known.paths(plan).filter(|_| known.verdicts.len() <= MOST_VERDICTS)
    {
        Some(paths) => known.verdicts.iter().filter(|own| paths.have(own.1)).collect(),
        None => own.paths().filter_map(|path| known.verdicts.get_key_value(path)).collect(),
    };
    plan.remarks.extend(verdicts.iter().filter_map(|own| own.1.fact.clone().map(Remark::Fact)));
    if let Some(roles) = roles(verdicts.into_iter(), &plan.settings) {
        plan.set(&|settings| settings.found = Some(roles.clone()));
    }
}

/// What `verdicts` say of a piece that has these `settings`, unless that is nothing.
fn roles<'v>(
    verdicts: impl Iterator<Item = (&'v String, &'v Verdict)>,
    settings: &Settings,
) -> Option<Arc<Roles>> {
    let (mut keys, symbols) = with_symbols(verdicts);
    let in_cells = keys.extract_if(.., |rule| rule.starts_at(CELLS));
    let inner = in_cells.map(|rule| Rule {
        path: rule.path[CELLS.len()..].trim_start_matches(['.', '*']).to_owned(),
        ..rule
    });
    let cells = Rule { inner: inner.collect(), ..symbols };
    let stated: Vec<Directions> = settings.directions().cloned().collect();
    let layers = keys.iter_mut().filter(|rule| rule.role == Role::Grid);
    layers.for_each(|rule| rule.options.directions.extend_from_slice(&stated));
    (!keys.is_empty() || cells != Rule::default())
        .then(|| Arc::new(Roles { keys: Rule::nest(keys).into(), cells }))
}

/// The rules of `verdicts`, with the symbols that turn given to each layer, and a rule for those alone.
pub(super) fn with_symbols<'v>(
    verdicts: impl Iterator<Item = (&'v String, &'v Verdict)>,
) -> (Vec<Rule>, Rule) {
    let (symbols, others): (Vec<_>, Vec<_>) = verdicts.partition(|own| own.0.starts_with(SYMBOLS));
    let mut all = Rule::default();
    for rule in rules(symbols.into_iter().map(|own| own.1)) {
        all.options.directions.extend(rule.options.directions);
        all.doubt = match (all.doubt, rule.doubt) {
            (_, Some(second)) if second.other == Other::Changes => Some(second),
            (Some(mut first), Some(second)) => {
                if let (Other::Turns(first), Other::Turns(second)) =
                    (&mut Arc::make_mut(&mut first).other, &second.other)
                {
                    first.directions.extend_from_slice(&second.directions);
                }
                Some(first)
            }
            (first, second) => first.or(second),
        };
    }
    let mut keys = rules(others.into_iter().map(|own| own.1));
    for layer in keys.iter_mut().filter(|rule| rule.role == Role::Grid && rule.doubt.is_none()) {
        (layer.options, layer.doubt) = (Options::clone(&all.options), all.doubt.clone());
    }
    (keys, all)
}

impl<'s> Scan<'s> {
    /// The search of `thing`, which has these `settings`.
    pub(super) fn new(
        thing: Node<'s>,
        frame: Frame,
        (reader, settings): (&'s Reader, &Settings),
        findings: &'s mut Findings,
    ) -> Self {
        let stated = settings.turning.iter().flat_map(|turning| turning.sets()).cloned().collect();
        let mut scan = Self {
            thing,
            frame,
            reader,
            findings,
            taken: BTreeSet::new(),
            flagged: BTreeSet::new(),
            stated,
            explained: Vec::new(),
            picture: None,
            marks: OnceCell::new(),
            rows_first: OnceCell::new(),
        };
        explained(thing, 2, &mut scan.explained);
        scan.flag(thing, settings);
        scan
    }

    /// Marks the values of `object` that a flag or `turning` names.
    fn flag(&mut self, object: Node, settings: &Settings) {
        let (lattice, has_cells) = (settings.lattice(), self.frame.has_cells());
        let flags = settings.turning.iter().flat_map(|turning| turning.roles.keys.iter());
        let bound = bind_all(object, flags, Style { lattice, has_cells, ..Style::default() }).0;
        self.flagged.extend(bound.iter().flat_map(Binding::nodes).map(Node::start));
    }
}

fn scan_piece(tiles: &[TileSize], reader: &Reader, plan: &PiecePlan, findings: &mut Findings) {
    let (holder, drawn) = (plan.keys_holder(), plan.drawn());
    let Some(frame) = Frame::of_piece(plan) else { return };
    let frame = frame.with_tile(holder, tiles);
    let mut scan = Scan::new(holder, frame, (reader, &plan.settings), findings);

    // The width of a flat list is no key of the piece, but still its size.
    let copied: BTreeSet<&str> = plan.properties.iter().map(|own| &*own.0).collect();
    let is_copied =
        |member: &Member| member.value.number().is_some() || copied.contains(&*member.name());
    let is_ours = |member: &Member| {
        reader.meaning(member).is_some_and(|known| {
            matches!(
                known.1,
                Key::Origin | Key::Pivot | Key::States | Key::CellSize | Key::GridStep
            )
        })
    };
    // A first state that is the piece has the keys that all the states have.
    let state = plan.first_state.as_ref().map(|own| own.node).filter(|own| own.is_object());
    state.into_iter().for_each(|own| scan.flag(own, &plan.settings));
    let members = holder.members().chain(state.into_iter().flat_map(Node::members));
    let ours =
        members.filter(|member| !is_copied(member) || is_ours(member)).map(|member| member.value);
    let table = plan.table.iter().map(|table| table.chosen().node);
    scan.taken.extend(
        ours.chain(drawn.shapes.iter().filter(|own| !own.is_derived()).map(|own| own.node))
            .chain(table)
            .map(Node::start),
    );
    scan.picture = drawn.shapes[0].grid().filter(|_| plan.settings.y_axis() == YAxis::Down);
    let is_feature = plan.is_geojson() && holder.start() == plan.node.start();
    for object in (holder.is_object() && !is_feature).then_some(holder).into_iter().chain(state) {
        visit(Site::root(object), &mut scan);
    }

    let shape = &drawn.shapes[0];
    let site = Site { path: CELLS.to_owned(), is_placed: true, ..Site::root(shape.node) };
    let inner = plan.settings.cell_rules().flat_map(|own| &own.inner);
    let objects = shape
        .node
        .items()
        .chain(shape.node.items().flat_map(Node::items))
        .filter(|own| own.is_object());
    for cell in objects.filter(|_| inner.clone().next().is_some()) {
        scan.flagged.extend(
            bind_all(cell, inner.clone(), Style { lattice: frame.lattice, ..Style::default() })
                .0
                .iter()
                .flat_map(Binding::nodes)
                .map(Node::start),
        );
    }
    if let Some(grid) = shape.grid() {
        symbols(&grid, &mut scan);
        cells(&site, &mut scan);
    } else if matches!(shape.notation.chosen(), Notation::Cells) {
        // A key that says that it is a direction has its own heuristic.
        let is_told = |own: Member| {
            scan.is_flagged(own.value)
                || [FACINGS, OPENINGS].iter().any(|list| Words::of(&own.name()).any(list))
        };
        let plain = shape.node.items().filter(|cell| !cell.members().any(is_told));
        let values: BTreeSet<_> = plain
            .filter_map(|own| cell_value(own, &drawn.settings))
            .filter(Value::is_string)
            .map(|own| own.symbol().into_owned())
            .collect();
        listed_symbols(values, &mut scan);
        for cell in shape.node.items() {
            scan.taken.extend(cell.coordinates(frame.lattice.dimensions()).map(Node::start));
            let value = cell.items().nth(frame.lattice.dimensions()).unwrap_or(cell);
            value.is_object().then(|| visit(site.entry(value), &mut scan));
        }
    }
}
