//! Rules for a file whose things have no one main shape: rooms of layers, bodies of parts, and
//! tiles that are only their sides.

use super::directions::{is_list_of_sides, named_sides, names_sides};
use super::findings::Findings;
use super::frame::{Frame, Kind};
use super::grids::{measures, picture};
use super::heuristics::visit;
use super::piece::with_symbols;
use super::places::ring_at;
use super::site::{Scan, Site, pairs};
use super::words::{
    LAYERS, LINES, LOOKS, NEVER, OPENINGS, PARTS, PHYSICS, PLACES, RINGS, SIDES, SIZES, Words,
};
use crate::json::{Found, Holds, Member, Node, cell_pair, pair};
use crate::math::{Bounds, Point, Step};
use crate::read::detect::look::Look;
use crate::read::detect::members::MemberKind;
use crate::read::keys::{self, Key};
use crate::read::options::Reader;
use crate::read::plan::Fact;
use crate::rules::ring;
use crate::rules::{Definition, Numbers, Role, Rule, Rules, Source, TypedGrid};

/// The first few members or entries of a value show its layout.
const MOST_NEIGHBOURS: usize = 48;
/// How deep in a file its things may be, and how deep in a thing its shapes.
const DEEPEST: usize = 5;
/// How many values the search for the things may look at.
const MOST_VALUES: usize = 20_000;

/// Whole numbers beyond this are more likely pixels than cells.
const LARGEST_BOARD: f64 = 100.0;

/// Something that gives a thing its extent.
#[derive(Clone)]
struct Anchor {
    frame: Frame,
    /// Those of its key.
    words: Words,
    /// How many objects lie between it and the value that was searched.
    depth: usize,
}

impl Anchor {
    fn is_a_shape(&self) -> bool {
        !self.frame.is_a_guess && self.frame.kind != Kind::None
    }
}

struct Search<'r> {
    reader: &'r Reader,
    values_left: usize,
}

/// The things of a file.
pub(crate) struct Things<'a> {
    each: String,
    pub(crate) first: Node<'a>,
    /// Whether its values belong together, so that it is no map of pieces.
    pub(crate) is_whole: bool,
    /// Whether it has one picture, or several too large to be pieces, under keys that are no names.
    pub(crate) is_drawn: bool,
}

/// The size that `object` states, by its members or under a key for sizes.
fn stated_sizes(members: &[Member]) -> Vec<Point> {
    let number = |own: Member| own.value.number().expect("it is a number");
    let pairs = measures(members).into_iter().map(|pair| Point::from(pair.map(number)));
    let named = members.iter().filter(|own| Words::of(&own.name()).end_in(SIZES));
    let sides = named
        .filter_map(|own| Numbers::size(&Found::one(own.value, None, own.value)))
        .map(|size| size.sides());
    pairs.chain(sides.filter_map(|(x, y)| Some(Point::new(x, y?)))).collect()
}

/// The frame that `node` would give a thing, if it is a picture, a ring, a circle or a list of sides.
fn anchor(node: Node, words: &Words, sizes: &[Point]) -> Option<Frame> {
    let is_sized = |grid: &TypedGrid| sizes.contains(&grid.extent());
    let is_plain = |row: Node| {
        !row.holds().any(Holds::ARRAYS)
            && !row
                .first()
                .is_some_and(|own| own.is_object() && cell_pair(own).is_some() && own.len() == 2)
    };
    let is_drawn = |grid: &TypedGrid| match Look::of(node) {
        _ if !node.items().all(is_plain)
            || words.end_in(RINGS)
                && !words.end_in("shape footprint")
                && node.items().all(|own| ring_at(own, words).is_some()) =>
        {
            false
        }
        _ if is_sized(grid) => true,
        _ if words.end_in(LOOKS) && grid.size[0] < 5 => false,
        Some(Look::Rows) => grid.size[1] > 1 || words.any(LAYERS),
        Some(Look::Words) => grid.is_even && grid.size[0] * grid.size[1] >= 16 && words.any(LAYERS),
        Some(Look::Pairs) => false,
        _ if words.any(PLACES) && !words.any(LAYERS) => false,
        _ => {
            grid.is_even
                && grid.size[0] > 2
                && (grid.size[1] > 1 || words.end_in("shape grid matrix"))
                && (words.any(LAYERS)
                    || words.end_in("shape footprint matrix mask pattern cell")
                    || node.items().flat_map(Node::items).all(|own| own.digit().is_some()))
                && node
                    .items()
                    .flat_map(Node::items)
                    .filter_map(Node::number)
                    .all(|own| own.fract() == 0.0)
        }
    };
    let flat = |size: &Point| {
        TypedGrid::flat(node, (size.x, Some(size.y))).filter(|_| {
            size.x > 1.0
                && size.y > 1.0
                && node.holds().only(Holds::SCALARS)
                && (node.len() >= 9 || words.any(LAYERS))
        })
    };
    if words.end_in(NEVER) {
        None
    } else if words.end_in(SIDES) && is_list_of_sides(node) {
        Some(Frame::default())
    } else if let Some(grid) =
        picture(node).filter(is_drawn).or_else(|| sizes.iter().find_map(flat))
    {
        Some(Frame::of_grid(&grid))
    } else if let Some(ring) =
        (words.end_in(RINGS) || words.end_in("point")).then(|| ring_at(node, words)).flatten()
    {
        Some(Frame::of_outline(ring.bounds()?, 0))
    } else if words.end_in("exit door opening connection") && names_sides(node) {
        Some(Frame::default())
    } else if node
        .get("radius")
        .or(node.get("r").filter(|_| words.any("circle")))
        .is_some_and(|own| own.number().is_some())
    {
        let named = ["center", "centre", "position", "pos"]
            .iter()
            .find_map(|key| cell_pair(node.get(key)?));
        let centre = pair(node)
            .or(named)
            .or_else(|| Some([node.get("cx")?.number()?, node.get("cy")?.number()?]))?;
        (words.any("circle fixture shape collider") || words.is_empty())
            .then(|| Bounds::around([centre.into()]).map(|own| Frame::of_outline(own, 0)))?
    } else {
        None
    }
}

/// The box around the places in `node`, if it is a list of things that have places.
fn box_of_places(node: Node, words: &Words) -> Option<Frame> {
    let is_listed = node.holds() == Holds::OBJECTS && node.first().and_then(cell_pair).is_some();
    let is_named = (words.end_in(PLACES) || words.end_in(LINES)) && !words.end_in("pivot anchor");
    let points = (is_listed || is_named).then(|| places(node, 2))?;
    let all = Bounds::around(points.iter().copied())?;
    // A wall has two ends, which are points.
    let has_one_each = points.len() <= node.len();
    let are_cells = has_one_each
        && all.magnitude() < LARGEST_BOARD
        && points.iter().all(|&own| Step::ONE.holds(own));
    Some(Frame {
        kind: if are_cells { Kind::Cells } else { Kind::Outline },
        is_a_guess: true,
        ..Frame::of_outline(all, 0)
    })
}

/// The places in `node`, down to this `depth`.
fn places(node: Node, depth: usize) -> Vec<Point> {
    let is_plain = node.is_object() || node.len() == 2;
    let members: Vec<_> =
        node.members().take(MOST_NEIGHBOURS).filter(|own| own.value.number().is_some()).collect();
    let named = || {
        pairs(&members, &[["x", "y"]])
            .first()
            .map(|own| own.map(|own| own.value.number().unwrap_or_default()))
    };
    match cell_pair(node).filter(|_| is_plain && !node.is_axial()).or_else(named) {
        Some(own) => vec![own.into()],
        None if depth == 0 => Vec::new(),
        None => node.children_with_keys().flat_map(|own| places(own.1, depth - 1)).collect(),
    }
}

impl Search<'_> {
    fn members<'a>(&self, node: Node<'a>) -> Vec<Member<'a>> {
        node.members().take(MOST_NEIGHBOURS).filter(|own| !self.reader.skips(own)).collect()
    }

    /// The anchors in `node`, which stands under a key with these `words`, in objects of these `sizes`.
    fn anchors(&mut self, node: Node, words: &Words, sizes: &[Point], depth: usize) -> Vec<Anchor> {
        let is_text = node.is_string() && node.span().len() > 8;
        if (node.is_scalar() && !is_text) || depth > DEEPEST || self.values_left == 0 {
            return Vec::new();
        }
        self.values_left -= 1;
        let found = |frame| vec![Anchor { frame, words: words.clone(), depth }];
        if let Some(frame) = anchor(node, words, sizes) {
            return found(frame);
        } else if words.end_in(NEVER) || words.end_in(LOOKS) && depth > 1 {
            return Vec::new();
        }
        let members = self.members(node);
        let (sizes, mut all) = ([&stated_sizes(&members), sizes].concat(), Vec::new());
        for item in
            node.items().take(MOST_NEIGHBOURS).filter(|_| !node.holds().only(Holds::SCALARS))
        {
            all.extend(self.anchors(item, words, &sizes, depth));
        }
        for member in &members {
            all.extend(self.anchors(member.value, &Words::of(&member.name()), &sizes, depth + 1));
        }
        if all.iter().all(|own| own.frame.is_a_guess)
            && let Some(frame) = box_of_places(node, words)
        {
            return found(frame);
        }
        let is_a_tile = all.iter().all(|own| own.frame.is_a_guess)
            && (words.any(SIDES) || depth == 0 || words.any("tile connection connector"))
            && named_sides(&members)
                .is_some_and(|sides| sides.iter().all(|own| !own.value.is_object()));
        if is_a_tile {
            vec![Anchor { depth: depth.max(1), ..found(Frame::default()).remove(0) }]
        } else {
            all
        }
    }

    /// The one frame of `thing`: its first grid, or else the box around its rings.
    fn frame(&self, thing: Node, anchors: &[Anchor]) -> Frame {
        let of = |kind| anchors.iter().map(|own| own.frame).filter(move |frame| frame.kind == kind);
        let around = |frames: &mut dyn Iterator<Item = Frame>| {
            Bounds::around(frames.flat_map(|own| [own.min, own.min.plus(own.size)]))
        };
        let members = self.members(thing);
        let inner = members
            .iter()
            .filter(|own| Words::of(&own.name()).end_in("map board level room grid world"))
            .flat_map(|own| stated_sizes(&self.members(own.value)));
        let sizes: Vec<Point> = stated_sizes(&members).into_iter().chain(inner).collect();
        let has_rings = of(Kind::Outline).any(|own| !own.is_a_guess);
        let outlines = || {
            around(
                &mut of(Kind::Outline)
                    .chain(of(Kind::Cells))
                    .filter(|own| !has_rings || !own.is_a_guess),
            )
            .filter(|_| of(Kind::Outline).next().is_some())
        };
        // Without a size, the places themselves are the box.
        let cells = || {
            around(&mut of(Kind::Cells)).map(|all| {
                let (min, size) = sizes.first().map_or(
                    (all.min(), Point::new(all.width() + 1.0, all.height() + 1.0)),
                    |&size| (Point::default(), size),
                );
                Frame {
                    kind: Kind::Cells,
                    min,
                    size,
                    is_a_guess: sizes.is_empty(),
                    ..Frame::default()
                }
            })
        };
        let sized = of(Kind::Grid).find(|grid| sizes.contains(&grid.size));
        let frame = sized
            .or(of(Kind::Grid).next())
            .or_else(|| {
                outlines().map(|all| Frame { is_a_guess: !has_rings, ..Frame::of_outline(all, 0) })
            })
            .or_else(cells)
            .unwrap_or_default();
        Frame { lattice: self.reader.settings.lattice(), ..frame }
    }

    fn scan(&self, thing: Node, frame: Frame, findings: &mut Findings) {
        let mut scan = Scan::new(thing, frame, (self.reader, &self.reader.settings), findings);
        scan.taken.extend(origin(thing, frame).map(|own| own.value.start()));
        visit(Site::root(thing), &mut scan);
    }

    /// Whether the values of `node`, whose members have these `anchors`, make one thing.
    fn is_whole(&self, node: Node, anchors: &[Vec<Anchor>]) -> bool {
        let (all, members) = (anchors.concat(), self.members(node));
        let frame = self.frame(node, &all);
        let holders = || {
            members
                .iter()
                .zip(anchors)
                .filter(|own| !own.1.is_empty())
                .map(|own| Words::of(&own.0.name()))
        };
        let is_a_part = |own: Node| {
            own.get("name").is_none()
                && own.members().any(|own| Words::of(&own.name()).any(PHYSICS))
        };
        let grids = || all.iter().filter(|own| own.frame.kind == Kind::Grid);
        let rings = || all.iter().filter(|own| own.is_a_shape() && own.frame.kind == Kind::Outline);
        let lie_in_a_ring = rings().any(|own| own.depth == 1 && own.frame.size == frame.size)
            && rings().any(|own| own.depth > 1);
        if node.is_array() {
            return frame.kind == Kind::Outline
                && node.first().is_some_and(|own| {
                    is_a_part(own) || own.len() == 1 && own.get("shape").is_some_and(ring::is_flat)
                })
                && node.first().is_some_and(|own| {
                    own.members().all(|inner| !Words::of(&inner.name()).any(PARTS))
                });
        } else if holders().any(|words| words.is_a_letter()) || frame.kind == Kind::None {
            return false;
        } else if holders().any(|words| {
            words.end_in(PARTS) && (frame.kind == Kind::Outline || words.end_in("layer"))
        }) || (origin(node, frame).is_some() && all.len() > 1)
            || lie_in_a_ring
        {
            return true;
        }
        if !all.iter().any(Anchor::is_a_shape) {
            let is_own = |own: &Anchor| own.depth == 1;
            return all.iter().any(is_own)
                && (!frame.is_a_guess || all.iter().filter(|own| is_own(own)).count() > 1);
        }
        let layers = grids().filter(|own| own.frame.size == frame.size);
        let has_layers =
            layers.clone().filter(|own| own.depth == 1 && own.words.end_in(LAYERS)).count() > 1;
        if frame.kind == Kind::Grid
            && 2 * layers.clone().count() <= grids().count()
            && stated_sizes(&members).iter().all(|own| *own != frame.size)
        {
            return false;
        }

        // What stands beside its shapes tells whether it is on them.
        let holds_pieces = |own: &Member| {
            matches!(
                MemberKind::of(own, self.reader, 1),
                MemberKind::Piece | MemberKind::Container { is_telling: true }
            )
        };
        let mut findings = Findings::default();
        let mut scan = Scan::new(node, frame, (self.reader, &self.reader.settings), &mut findings);
        let shapes = members
            .iter()
            .zip(anchors)
            .filter(|own| own.1.iter().any(Anchor::is_a_shape) || holds_pieces(own.0));
        scan.taken.extend(shapes.map(|own| own.0.value.start()));
        visit(Site::root(node), &mut scan);
        let is_alone = all.iter().filter(|own| own.is_a_shape()).count() == 1
            || frame.kind == Kind::Outline && all.iter().all(|own| own.depth == 1);
        let tells = |rule: Rule| match rule.role {
            Role::Size => rule.doubt.is_none() && frame.size.x != frame.size.y,
            _ => {
                rule.doubt.is_none()
                    || is_alone
                    || !frame.is_small && !matches!(rule.role, Role::Facing)
            }
        };
        has_layers
            || !scan.flagged.is_empty()
            || findings.verdicts().into_values().filter_map(|own| own.rule).any(tells)
    }

    /// The things in `node`, which `path` leads to.
    fn things<'a>(
        &mut self,
        node: Node<'a>,
        path: &[String],
        sizes: &[Point],
    ) -> Option<Things<'a>> {
        let members = self.members(node);
        let sizes = [&stated_sizes(&members), sizes].concat();
        let children: Vec<_> = match node.is_array() {
            true => node.items().take(4).map(|item| (None, item)).collect(),
            false => members.iter().map(|own| (Some(own.name()), own.value)).collect(),
        };
        let outer = Words::of(path.iter().rfind(|step| *step != "*").map_or("", String::as_str));
        let anchors: Vec<_> = children
            .iter()
            .map(|(key, value)| {
                self.anchors(
                    *value,
                    &key.as_deref().map_or(outer.clone(), Words::of),
                    &sizes,
                    usize::from(key.is_some()),
                )
            })
            .collect();
        let is_a_tile = node.is_object()
            && anchors.iter().all(Vec::is_empty)
            && !path.is_empty()
            && named_sides(&members).is_some();
        // Places lead to things only where no shape does.
        let has_shapes = anchors.iter().flatten().any(|own| !own.frame.is_a_guess);
        let mut holders = children
            .iter()
            .zip(&anchors)
            .filter(|own| own.1.iter().any(|own| !has_shapes || !own.frame.is_a_guess));
        let is_direct = |((_, value), anchors): (&(_, Node), &Vec<Anchor>)| {
            !value.is_object()
                && !anchors[0].frame.is_a_guess
                && anchors[0].depth == 1
                && !value.holds().any(Holds::OBJECTS)
                || anchors[0].frame.kind == Kind::None
                    && anchors[0].depth == 1
                    && anchors[0].words.any(OPENINGS)
        };
        let is_whole = holders.clone().next().is_some() && self.is_whole(node, &anchors);
        if is_whole || is_a_tile || (node.is_object() && holders.clone().any(is_direct)) {
            let all = anchors.concat();
            let is_drawn = all.iter().all(|own| {
                !own.words.is_a_letter()
                    && own.frame.kind == Kind::Grid
                    && own.frame.size == all[0].frame.size
                    && (own.words.any(LAYERS) || all.len() == 1 && node.get("name").is_some())
            });
            return Some(Things { each: path.join("."), first: node, is_whole, is_drawn });
        }
        let ((key, first), _) = holders.next()?;
        let step = key.as_deref().filter(|_| holders.next().is_none()).unwrap_or("*");
        (path.len() < DEEPEST)
            .then(|| self.things(*first, &[path, &[step.to_owned()]].concat(), &sizes))?
    }
}

/// The member that gives the origin of a thing of outlines.
fn origin<'a>(thing: Node<'a>, frame: Frame) -> Option<Member<'a>> {
    let is_origin = |own: &Member| {
        matches!(keys::lookup(&own.name()), Some(("origin" | "pivot", Key::Origin | Key::Pivot)))
    };
    let is_point = |own: &Member| own.value.len() == 2 && pair(own.value).is_some();
    thing
        .members()
        .take(MOST_NEIGHBOURS)
        .find(|own| frame.kind == Kind::Outline && is_origin(own) && is_point(own))
}

/// Where the things of the document `root` are, to go by its start.
pub(crate) fn things<'a>(root: Node<'a>, reader: &Reader) -> Option<Things<'a>> {
    Search { reader, values_left: MOST_VALUES }.things(root, &[], &[])
}

impl Things<'_> {
    /// The rules that all the things of `root` give, and what the note says of them.
    pub(crate) fn rules(self, root: Node, reader: &Reader) -> Option<(Rules, Vec<Fact>)> {
        let (mut findings, mut pivot) = (Findings::default(), None);
        let sizes = stated_sizes(&root.members().take(MOST_NEIGHBOURS).collect::<Vec<_>>());
        let outer = Words::of(self.each.rsplit('.').find(|step| *step != "*").unwrap_or_default());
        root.walk(&self.each, &mut |found| {
            let (thing, mut search) = (found.node(), Search { reader, values_left: MOST_VALUES });
            let anchors = search.anchors(
                thing,
                &if thing.is_array() { outer.clone() } else { Words::default() },
                &sizes,
                0,
            );
            let frame = search.frame(thing, &anchors).with_tile([thing, root]);
            pivot = pivot
                .take()
                .or(origin(thing, frame).map(|own| Source::Path(own.name().into_owned())));
            if !thing.is_scalar() {
                search.scan(thing, frame, &mut findings);
            }
        });
        let verdicts = findings.verdicts();
        let (fields, _) = with_symbols(verdicts.iter());
        let turns = fields.iter().any(|rule| rule.role != Role::Size);
        let facts = verdicts.into_values().filter_map(|own| own.fact).collect();
        turns.then(|| {
            (
                Definition { each: self.each, origin: pivot, fields, ..Definition::default() }
                    .into(),
                facts,
            )
        })
    }
}
