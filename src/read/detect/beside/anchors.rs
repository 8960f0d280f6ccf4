//! The pictures, rings and places that give a thing its extent.

use super::frame::{Frame, Kind, size_in_cells};
use super::grids::picture;
use super::pairs::{pairs, stated_side, stated_sizes};
use super::rings::ring_at;
use super::sides::{is_list_of_sides, named_sides, names_sides};
use super::words::{LAYERS, LINES, LOOKS, NEIGHBOURS, NEVER, PLACES, RINGS, SIDES, Words};
use crate::json::{Holds, Member, Node, cell_pair, pair};
use crate::math::{Bounds, Point, Step};
use crate::read::detect::likeness::table_of_keys;
use crate::read::detect::look::{Look, is_grid_of_lists};
use crate::read::options::Reader;
use crate::rules::TypedGrid;

/// The first few members or entries of a value show its layout.
pub(super) const MOST_NEIGHBOURS: usize = 48;
/// How deep in a file its things may be, and how deep in a thing its shapes.
pub(super) const DEEPEST: usize = 5;
/// How many values the search for the things may look at.
const MOST_VALUES: usize = 20_000;

/// Whole numbers beyond this are more likely pixels than cells.
const LARGEST_BOARD: f64 = 100.0;

/// Something that gives a thing its extent.
#[derive(Clone)]
pub(super) struct Anchor {
    pub(super) frame: Frame,
    /// Those of its key.
    pub(super) words: Words,
    /// How many objects lie between it and the value that was searched.
    pub(super) depth: usize,
}

impl Anchor {
    pub(super) fn is_a_shape(&self) -> bool {
        !self.frame.is_a_guess && self.frame.kind != Kind::None
    }
}

pub(super) struct Search<'r> {
    pub(super) reader: &'r Reader,
    values_left: usize,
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
    let has_a_gap = |row: Node| row.string().is_some_and(|text| text.contains(['.', ' ']));
    let is_drawn = |grid: &TypedGrid| match Look::of(node) {
        _ if is_sized(grid) && grid.size[0] * grid.size[1] >= 16 => true,
        _ if is_grid_of_lists(node) => {
            is_sized(grid) || (words.name_a_map() && grid.size.iter().all(|&side| side > 4))
        }
        _ if !node.items().all(is_plain)
            || words.end_in(RINGS)
                && !words.end_in("shape footprint")
                && node.items().all(|own| ring_at(own, words).is_some()) =>
        {
            false
        }
        _ if is_sized(grid) => true,
        // Colours have up to four channels, or a # and three digits.
        _ if words.end_in(LOOKS)
            && grid.size[0] < 5
            && (grid.size[1] < 5 || !node.items().any(has_a_gap)) =>
        {
            false
        }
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
    } else if let Some(ring) = ((words.end_in(RINGS) && !words.end_in("hole"))
        || words.end_in("point"))
    .then(|| ring_at(node, words))
    .flatten()
    {
        Some(Frame::of_outline(ring.bounds()?, ring.corners().len()))
    } else if words.end_in("exit door opening connection") && names_sides(node) {
        Some(Frame::default())
    } else if let Some(radius) =
        node.get("radius").or(node.get("r").filter(|_| words.any("circle"))).and_then(Node::number)
    {
        let named = ["center", "centre", "position", "pos"]
            .iter()
            .find_map(|key| cell_pair(node.get(key)?));
        let centre = pair(node)
            .or(named)
            .or_else(|| Some([node.get("cx")?.number()?, node.get("cy")?.number()?]))?;
        let corners = [-radius, radius].map(|by| Point::from(centre).plus(Point::new(by, by)));
        (words.any("circle fixture shape collider") || words.is_empty())
            .then(|| Bounds::around(corners).map(|own| Frame::of_outline(own, 0)))?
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

impl<'r> Search<'r> {
    pub(super) fn new(reader: &'r Reader) -> Self {
        Self { reader, values_left: MOST_VALUES }
    }

    pub(super) fn members<'a>(&self, node: Node<'a>) -> Vec<Member<'a>> {
        let table = (node.len() <= MOST_NEIGHBOURS).then(|| table_of_keys(node, self.reader));
        let table = table.flatten().map(|own| own.value.start());
        let is_own = |own: &Member| !self.reader.skips(own) && Some(own.value.start()) != table;
        node.members().take(MOST_NEIGHBOURS).filter(is_own).collect()
    }

    /// The anchors in `node`, which stands under a key with these `words`, in objects of these `sizes`.
    pub(super) fn anchors(
        &mut self,
        node: Node,
        words: &Words,
        sizes: &[Point],
        depth: usize,
    ) -> Vec<Anchor> {
        let is_text = node.is_string() && node.span().len() > 8;
        let is_a_table = words.end_in("orientation rotation state");
        if (node.is_scalar() && !is_text) || is_a_table || depth > DEEPEST || self.values_left == 0
        {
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
            && (words.any(SIDES)
                || depth == 0
                || words.any(NEIGHBOURS)
                || words.any("tile connection connector"))
            && cell_pair(node).is_none()
            && named_sides(&members)
                .is_some_and(|sides| sides.iter().all(|own| !own.value.is_object()));
        if is_a_tile {
            vec![Anchor { depth: depth.max(1), ..found(Frame::default()).remove(0) }]
        } else {
            all
        }
    }

    /// The one frame of `thing`: its first grid, or else the box around its rings.
    pub(super) fn frame(&self, thing: Node, anchors: &[Anchor]) -> Frame {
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
                let own = size_in_cells(all);
                let is_board = |&side: &f64| {
                    let is_inside = all.min().x.min(all.min().y) >= 0.0 && all.magnitude() < side;
                    is_inside && self.reader.settings.lattice().is_square()
                };
                let side = |own: &Member| stated_side(&Words::of(&own.name()), own.value);
                let side = members.iter().filter_map(side).find(is_board);
                let stated = sizes.first().copied().or(side.map(|own| Point::new(own, own)));
                let (min, size) = stated.map_or((all.min(), own), |size| (Point::default(), size));
                let (is_a_guess, is_a_level) = (stated.is_none(), stated.is_some());
                Frame { kind: Kind::Cells, min, size, is_a_guess, is_a_level, ..Frame::default() }
            })
        };
        let sized = of(Kind::Grid).find(|grid| sizes.contains(&grid.size));
        let frame = sized
            .or(of(Kind::Grid).find(|grid| grid.size.y > 1.0))
            .or(of(Kind::Grid).next())
            .or_else(|| {
                let own = Frame::of_outline(outlines()?, 0);
                let stated =
                    sizes.first().map(|&size| Frame { min: Point::default(), size, ..own });
                // In a small box, whole numbers may count cells, which end one short of its size.
                let fits = |stated: &Frame| {
                    stated.excess(own.min, own.size) == 0.0
                        && stated.size.x.max(stated.size.y) >= LARGEST_BOARD
                };
                Some(match stated.filter(fits) {
                    _ if has_rings => of(Kind::Outline).find(|_| anchors.len() == 1).unwrap_or(own),
                    Some(stated) => Frame { is_a_level: true, ..stated },
                    None => Frame { is_a_level: true, is_a_guess: true, ..own },
                })
            })
            .or_else(cells)
            .unwrap_or_default();
        Frame { lattice: self.reader.settings.lattice(), ..frame }
    }
}
