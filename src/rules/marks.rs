//! What the bindings of a piece say, to draw them and to compare them.

use compact_str::{CompactString, format_compact};

use super::apply::turn_object;
use super::bind::{Binding, Style, Typed, bind};
use super::motion::Motion;
use super::role::Rule;
use crate::error::Result;
use crate::json::{Node, Tokens};
use crate::math::Point;

/// Something that has a place on a piece.
///
/// ```
/// let json = r#"{"rows": ["xx"], "doors": [{"x": 1, "y": 0, "dir": "E"}]}"#;
/// let door = &polyturn::Piece::from_json(json)?.marks()[0];
/// assert_eq!((&*door.name, door.corners[0], door.bearing), ("doors", [1.5, 0.5].into(), Some(90.0)));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Its path, or its name in a map.
    pub name: String,
    /// One for a point or the centre of a cell, and else those of its ring.
    pub corners: Vec<Point>,
    /// Where it faces, in degrees clockwise from up, as seen.
    pub bearing: Option<f64>,
    /// Whether it may as well be no place at all.
    pub is_in_doubt: bool,
}

impl<'a> Binding<'a> {
    /// Empty if it has no place.
    fn corners(&self, motion: &Motion) -> Vec<Point> {
        match &self.typed {
            Typed::Place(numbers, is_in_cells) => {
                let (least, size) = numbers.value();
                let square = self.rule.options.square.map(|side| Point::new(side, side));
                let all = motion.corners((least, size.or(square)), *is_in_cells).into_iter();
                let scale =
                    self.rule.options.unit.map_or(1.0, |unit| motion.cell_size.get() / unit);
                all.map(|own| Point::new(own.x * scale, own.y * scale)).collect()
            }
            Typed::Ring(shape) => shape.corners().to_vec(),
            _ => Vec::new(),
        }
    }

    /// The object or list that says more about this place, as `{"x": 1, "y": 0, "lock": "iron"}`.
    fn owner(&self, thing: Node) -> Option<Node<'a>> {
        let (found, is_ring) = (&self.found, matches!(self.typed, Typed::Ring(_)));
        let has_more = |own: &Node| !is_ring && own.len() > self.nodes().count();
        let is_own = found.holder.is_object() && found.key.is_none();
        let holder = Some(found.holder).filter(|own| is_own && own.start() != thing.start());
        found.only().filter(has_more).or(holder)
    }
}

/// The places among the `bindings` of `thing`, before `motion`.
pub(crate) fn marks(thing: Node, bindings: &[Binding], motion: &Motion) -> Vec<Mark> {
    let bearing = |own: &Binding| {
        let (node, options) = (own.found.node(), &own.rule.options);
        let mut sets = options.set.iter().chain(&options.directions);
        let bearing = match own.typed {
            Typed::Words(_) => {
                sets.find_map(|set| set.on(motion.lattice).bearing(&node.symbol()))?
            }
            Typed::Angle(angle) => {
                let degrees = angle * 360.0 / options.full.unwrap_or(360.0);
                options.start + if options.is_ccw { -degrees } else { degrees }
            }
            _ => return None,
        };
        Some((node.start(), bearing))
    };
    let mut bearings: Vec<_> = bindings.iter().filter_map(bearing).collect();
    bearings.sort_by_key(|own| own.0);
    let mark = |own: &Binding| {
        let corners = Some(own.corners(motion)).filter(|all| !all.is_empty())?;
        let bearing = own.owner(thing).and_then(|owner| {
            let next = bearings.get(bearings.partition_point(|own| own.0 < owner.start()))?;
            (next.0 < owner.end()).then_some(next.1)
        });
        let path = own.rule.path.split(".*").next().unwrap_or_default();
        let name = own.found.key.and_then(Node::string).map_or(path.into(), String::from);
        Some(Mark { name, corners, bearing, is_in_doubt: own.rule.doubt.is_some() })
    };
    bindings.iter().filter_map(mark).collect()
}

/// What `thing` says after `motion`: a text for each value, which does not depend on the order of a
/// list of places or facings, and for a place a point where it was before.
pub(crate) fn traits<'a>(
    thing: Node<'a>,
    rules: impl Iterator<Item = &'a Rule> + Clone,
    style: Style,
    motion: &Motion,
) -> Result<Vec<(CompactString, Option<Point>)>> {
    let is_placed = |own: &Binding| matches!(own.typed, Typed::Place(..) | Typed::Ring(_));
    let before = bind(thing, rules.clone(), style)?;
    let turning =
        before.iter().filter(|own| !is_placed(own) && !matches!(own.typed, Typed::Size(_)));
    let (tokens, root) = Tokens::document(turn_object(thing, turning, motion, &mut Vec::new())?)?;
    let (thing, rules) = (tokens.root(root), rules.collect::<Vec<_>>());
    let bindings = bind(thing, rules.iter().copied(), style)?;

    let starts = |test: &dyn Fn(&Binding) -> bool| {
        let all = bindings.iter().filter(|own| test(own));
        let mut starts: Vec<usize> = all.flat_map(Binding::nodes).map(Node::start).collect();
        starts.sort_unstable();
        starts
    };
    let (places, facings) =
        (starts(&is_placed), starts(&|own| matches!(own.typed, Typed::Words(_))));
    let has_some = |all: &[usize], node: Node| {
        all.get(all.partition_point(|&start| start < node.start()))
            .is_some_and(|&own| own < node.end())
    };
    let text = |node: Node| {
        if has_some(&facings, node) { unordered(node) } else { node.compact().to_string() }
    };

    let mut all = Vec::new();
    for own in bindings.iter().filter(|own| !matches!(own.typed, Typed::Size(_))) {
        let (path, corners) = (&own.rule.path, own.corners(motion));
        if corners.is_empty() {
            let values: Vec<_> = own.found.nodes().map(text).collect();
            all.push((format_compact!("{path}\0{values:?}"), None));
            continue;
        }
        let others =
            own.owner(thing).into_iter().flat_map(Node::children_with_keys).map(|own| own.1);
        let others: Vec<_> = others.filter(|&node| !has_some(&places, node)).map(text).collect();
        let label = format_compact!("{path}\0{}{others:?}", own.found.key.map_or("", Node::text));
        // The middle of each edge tells rings with the same corners apart.
        let edges =
            corners.iter().zip(corners.iter().cycle().skip(1)).filter(|_| corners.len() > 1);
        let middles = edges.map(|(a, b)| Point::new((a.x + b.x) / 2.0, (a.y + b.y) / 2.0));
        all.extend(corners.iter().copied().chain(middles).map(|own| (label.clone(), Some(own))));
    }
    Ok(all)
}

/// The text of a facing, with its items or members sorted, as `["N","S"]` is `["S","N"]`.
fn unordered(facing: Node) -> String {
    let text =
        |(key, value): (Option<Node>, Node)| [key.map_or("", Node::text), value.text()].join(":");
    let mut all: Vec<String> = facing.children_with_keys().map(text).collect();
    all.sort();
    if facing.is_scalar() { facing.text().to_owned() } else { all.join(",") }
}
