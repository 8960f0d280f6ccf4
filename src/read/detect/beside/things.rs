//! Rules for a file whose things have no one main shape: rooms of layers, bodies of parts, and
//! tiles that are only their sides.

use super::anchors::{Anchor, DEEPEST, MOST_NEIGHBOURS, Search};
use super::findings::Findings;
use super::frame::{Frame, Kind, TileSize};
use super::grids::picture;
use super::heuristics::visit;
use super::pairs::stated_sizes;
use super::piece::with_symbols;
use super::sides::named_sides;
use super::site::{Scan, Site};
use super::words::{LAYERS, OPENINGS, PARTS, PHYSICS, SIDES, Words};
use crate::json::{Holds, Member, Node, pair};
use crate::math::{Point, YAxis};
use crate::read::detect::copied::meant;
use crate::read::detect::likeness::{table_of_copies, table_of_keys};
use crate::read::detect::members::MemberKind;
use crate::read::keys::{self, Key};
use crate::read::options::Reader;
use crate::read::plan::Fact;
use crate::rules::ring;
use crate::rules::{Definition, Role, Rule, Rules, Source};

/// The things of a file.
pub(crate) struct Things<'a> {
    each: String,
    pub(crate) first: Node<'a>,
    /// Whether its values belong together, so that it is no map of pieces.
    pub(crate) is_whole: bool,
    /// Whether its pictures or sides stand under keys that are no names of pieces.
    pub(crate) is_drawn: bool,
    /// Whether its shapes are grids of one size, and no table of turns.
    pub(crate) has_layers: bool,
    /// Whether it has only cells, on a board whose size it states.
    pub(crate) is_a_board: bool,
}

impl Search<'_> {
    fn scan(&self, thing: Node, frame: Frame, findings: &mut Findings) {
        let mut scan = Scan::new(thing, frame, (self.reader, &self.reader.settings), findings);
        scan.taken.extend(origin(thing, frame).map(|own| own.value.start()));
        let table =
            table_of_keys(thing, self.reader).or_else(|| table_of_copies(thing, self.reader));
        scan.taken.extend(table.map(|own| own.value.start()));
        if self.reader.settings.y_axis() == YAxis::Down {
            let mut pictures =
                thing.members().take(MOST_NEIGHBOURS).filter_map(|own| picture(own.value));
            scan.picture = pictures.find(|own| own.extent() == frame.size);
        }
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
        // Pieces and their states have names such as "T" and "R".
        let is_a_piece_name =
            |own: &Member| !own.value.is_scalar() && Words::of(&own.name()).is_a_letter();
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
        } else if members.iter().any(is_a_piece_name) || frame.kind == Kind::None {
            return false;
        } else if holders().any(|words| {
            words.end_in(PARTS) && (frame.kind == Kind::Outline || words.end_in("layer"))
        }) || (origin(node, frame).is_some() && all.len() > 1)
            || lie_in_a_ring
        {
            return true;
        }
        let holds_pieces = |own: &Member| {
            matches!(
                MemberKind::of(own, self.reader, 1),
                MemberKind::Piece | MemberKind::Container { is_telling: true }
            )
        };
        if !all.iter().any(Anchor::is_a_shape) {
            let lists = members
                .iter()
                .zip(anchors)
                .filter(|own| !(own.0.value.is_object() && holds_pieces(own.0)));
            let count = lists.flat_map(|own| own.1).filter(|own| own.depth == 1).count();
            return count > usize::from(frame.is_a_guess);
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
                && (!value.holds().any(Holds::OBJECTS) || anchors[0].frame.corners == value.len())
                || anchors[0].frame.kind == Kind::None
                    && anchors[0].depth == 1
                    && anchors[0].words.any(OPENINGS)
        };
        let is_whole = holders.clone().next().is_some() && self.is_whole(node, &anchors);
        if is_whole || is_a_tile || (node.is_object() && holders.clone().any(is_direct)) {
            let all = anchors.concat();
            let are_sides =
                all.iter().all(|own| own.frame.kind == Kind::None && own.words.end_in(SIDES));
            let is_drawn = (are_sides && !all.is_empty())
                || all.iter().all(|own| {
                    !own.words.is_a_letter()
                        && own.frame.kind == Kind::Grid
                        && own.frame.size == all[0].frame.size
                        && (own.words.any(LAYERS) || all.len() == 1 && node.get("name").is_some())
                });
            let (has_layers, frame) = (are_layers(&all), self.frame(node, &all));
            return Some(Things {
                each: path.join("."),
                first: node,
                is_whole,
                is_drawn,
                has_layers,
                // A falling piece may have a gap, and `"size": 3`.
                is_a_board: (frame.kind == Kind::Cells && frame.is_a_level)
                    && (frame.size.x.max(frame.size.y) > 5.0 || all.len() > 1),
            });
        }
        let ((key, first), _) = holders.next()?;
        let step = key.as_deref().filter(|_| holders.next().is_none()).unwrap_or("*");
        let (deeper, any) =
            ([path, &[step.to_owned()]].concat(), [path, &["*".to_owned()]].concat());
        let found = (path.len() < DEEPEST).then(|| self.things(*first, &deeper, &sizes))??;
        // The one body of a file is named by its key, as each of several is.
        let is_the_only_one = found.first.start() == first.start()
            && children.iter().filter(|own| !own.1.is_scalar()).count() == 1;
        Some(if is_the_only_one && first.is_object() {
            Things { each: any.join("."), ..found }
        } else {
            found
        })
    }
}

/// It takes two grids of 4 × 3, and square ones under `layers`. It leaves square ones under `bar`,
/// which may be its turns.
fn are_layers(anchors: &[Anchor]) -> bool {
    let mut shapes = anchors.iter().filter(|own| own.is_a_shape()).peekable();
    let size = shapes.peek().map(|first| first.frame.size).unwrap_or_default();
    shapes.all(|own| {
        (own.frame.kind, own.frame.size) == (Kind::Grid, size)
            && (size.x != size.y || own.words.any(LAYERS))
    })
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
    Search::new(reader).things(root, &[], &[])
}

impl<'a> Things<'a> {
    /// Whether the first is a piece whose shape is under a misspelt key, such as `"cornrs"`.
    pub(crate) fn has_a_slip(&self, reader: &Reader) -> bool {
        let native = || ["corners", "cells", "matrix", "rows"].into_iter();
        self.first
            .members()
            .take(MOST_NEIGHBOURS)
            .any(|own| meant(&own, native(), reader).is_some())
    }

    /// The thing that `node` of the document `root` lies in, or else the first.
    pub(crate) fn around(&self, root: Node<'a>, node: Node) -> Node<'a> {
        let mut thing = self.first;
        if thing.end() <= node.start() {
            root.walk(&self.each, &mut |found| {
                if found.node().span().contains(&node.start()) {
                    thing = found.node();
                }
            });
        }
        thing
    }

    /// The rules that all the things of `root` give, and what the note says of them.
    pub(crate) fn rules(self, root: Node, reader: &Reader) -> Option<(Rules, Vec<Fact>)> {
        let (mut findings, mut pivot, mut are_centred) = (Findings::default(), None, true);
        let sizes = stated_sizes(&root.members().take(MOST_NEIGHBOURS).collect::<Vec<_>>());
        let outer = Words::of(self.each.rsplit('.').find(|step| *step != "*").unwrap_or_default());
        let tiles = TileSize::all(root);
        root.walk(&self.each, &mut |found| {
            let (thing, mut search) = (found.node(), Search::new(reader));
            let anchors = search.anchors(
                thing,
                &if thing.is_array() { outer.clone() } else { Words::default() },
                &sizes,
                0,
            );
            let frame = search.frame(thing, &anchors).with_tile(thing, &tiles);
            pivot = pivot
                .take()
                .or(origin(thing, frame).map(|own| Source::Path(own.name().into_owned())));
            if !thing.is_scalar() {
                are_centred &= frame.is_centred();
                search.scan(thing, frame, &mut findings);
            }
        });
        let verdicts = findings.verdicts();
        let (fields, _) = with_symbols(verdicts.iter());
        let turns = fields.iter().any(|rule| rule.role != Role::Size);
        // A size would otherwise be a box that starts at (0, 0).
        if are_centred && fields.iter().any(|rule| rule.role == Role::Size) {
            pivot.get_or_insert(Source::Value(Point::default()));
        }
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
