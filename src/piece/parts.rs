//! Finds what turns inside a user's JSON value, and turns it. It knows nothing of shapes.

use std::collections::HashSet;

use super::turning::Turning;
use crate::error::{Error, Result};
use crate::escape::{push_json_string, quoted};
use crate::grid::{Directions, Lattice, Value, turned_index};
use crate::json::{Node, Patches, Root, Tokens, cell_pair};
use crate::limits;
use crate::math::{Angle, Point};

/// A value that an option names by `path`.
pub(crate) struct Part<'a> {
    pub(crate) path: &'a str,
    pub(crate) node: Node<'a>,
    pub(crate) kind: PartKind<'a>,
}

pub(crate) enum PartKind<'a> {
    Facing(&'a Directions),
    /// With its name, if it is in a map.
    Point(Option<Node<'a>>),
    Sides,
}

/// What turning a value had to let pass.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mismatch {
    /// What a message calls the value, whose bearing is now only the nearest.
    Rounded(String),
    Unknown {
        path: String,
        value: Value,
    },
}

/// Calls `each` with the values at `path` in `node`. A list on the way leads into each of its items.
fn at_path<'a>(
    node: Node<'a>,
    path: &str,
    each: &mut impl FnMut(Node<'a>) -> Result<()>,
) -> Result<()> {
    if let Some(value) = node.get(path) {
        return if value.is_null() { Ok(()) } else { each(value) };
    }
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    match node.get(first).or_else(|| node.items().nth(first.parse().ok()?)) {
        Some(inner) if rest.is_empty() => each(inner),
        Some(inner) => at_path(inner, rest, each),
        None => node.items().try_for_each(|item| at_path(item, path, each)),
    }
}

impl Turning {
    /// The first list of sides in the object `holder`.
    pub(crate) fn first_sides<'a>(&self, holder: Node<'a>) -> Option<Node<'a>> {
        let mut first = None;
        for path in self.sides.iter().filter(|_| holder.is_object()) {
            let _ = at_path(holder, path, &mut |node| {
                first = first.or(node.is_array().then_some(node));
                Ok(())
            });
        }
        first
    }

    /// The facings in the object `holder`.
    fn facings<'a>(&'a self, holder: Node<'a>, parts: &mut Vec<Part<'a>>) -> Result<()> {
        self.facing.iter().try_for_each(|(path, set)| {
            at_path(holder, path, &mut |node| {
                parts.push(Part { path, node, kind: PartKind::Facing(set) });
                Ok(())
            })
        })
    }

    /// All that turns in `holder`: some keys of a piece, or the value of a cell, which has only facings.
    pub(crate) fn parts<'a>(
        &'a self,
        holder: Node<'a>,
        is_cell: bool,
        lattice: Lattice,
    ) -> Result<Vec<Part<'a>>> {
        let mut parts = Vec::new();
        self.facings(holder, &mut parts)?;
        for path in self.carry.iter().filter(|_| !is_cell) {
            at_path(holder, path, &mut |node| {
                for (name, node) in points(node, path, lattice)? {
                    parts.push(Part { path, node, kind: PartKind::Point(name) });
                    self.facings(node, &mut parts)?;
                }
                Ok(())
            })?;
        }
        for path in self.sides.iter().filter(|_| !is_cell) {
            at_path(holder, path, &mut |node| {
                let sides = lattice.sides();
                if !node.is_array() || node.len() != sides {
                    let error =
                        node.expected(&format!("a list of {sides} sides under {}", quoted(path)));
                    return Err(error
                        .without_place()
                        .with_help("give one entry for each side, clockwise from the top"));
                }
                parts.push(Part { path, node, kind: PartKind::Sides });
                Ok(())
            })?;
        }
        // "doors.dir" and "dir" beside carried doors name the same value.
        let mut seen = HashSet::new();
        parts.retain(|part| seen.insert(part.node.start()));
        Ok(parts)
    }
}

/// The one point at `node`, or those of the list or map there.
fn points<'a>(
    node: Node<'a>,
    path: &str,
    lattice: Lattice,
) -> Result<Vec<(Option<Node<'a>>, Node<'a>)>> {
    // [1, 2, 3, 4] is no point with more items, but a flat list or something else.
    let pair = |node: Node| {
        cell_pair(node).filter(|_| node.is_object() || node.len() < lattice.dimensions() + 2)
    };
    let mut all: Vec<_> = node.items().map(|item| (None, item)).collect();
    all.extend(node.members().map(|member| (Some(member.key), member.value)));
    if pair(node).is_some() || node.is_scalar() {
        all = vec![(None, node)];
    }
    for &(_, point) in &all {
        let Some(numbers) = pair(point) else {
            let error = if point.is_scalar() { node } else { point }
                .expected(&format!("a point under {}", quoted(path)));
            return Err(error
                .without_place()
                .with_help("write [x, y] or {\"x\": 1, \"y\": 2}, or a list or map of those"));
        };
        if !Point::from(numbers).is_within(limits::STEPS as f64) {
            return Err(Error::limit(format!(
                "a point under {} is past the limit of 10^9",
                quoted(path)
            )));
        } else if !lattice.is_square() {
            lattice.whole("a carried point", numbers.into())?;
        }
    }
    Ok(all)
}

/// The member `key` of a piece, as an object of its own, in which paths can be followed.
pub(crate) struct Holder {
    tokens: (Tokens, Root),
    /// The length of what stands before the value.
    start: usize,
}

impl Holder {
    pub(crate) fn new(key: &str, value: &Value) -> Self {
        let mut json = String::from("{");
        push_json_string(&mut json, key);
        let start = json.len() + 1;
        Self { tokens: Tokens::of(&Value::raw(format!("{json}:{value}}}"))), start }
    }

    pub(crate) fn node(&self) -> Node<'_> {
        self.tokens.0.root(self.tokens.1)
    }

    pub(crate) fn value_with(&self, patches: Patches) -> Value {
        let json = patches.applied(self.node());
        Value::raw(&json[self.start..json.len() - 1])
    }
}

/// A flip and a turn, as they apply to values.
pub(crate) struct ValueTurn<'a> {
    pub(crate) turning: &'a Turning,
    lattice: Lattice,
    /// The bearing of the first of a list of sides, before the turn and after it.
    pub(crate) first_sides: [f64; 2],
    pub(crate) angle: Angle,
    pub(crate) flip: bool,
    pub(crate) mismatches: Vec<Mismatch>,
}

impl<'a> ValueTurn<'a> {
    pub(crate) fn new(turning: &'a Turning, lattice: Lattice, angle: Angle, flip: bool) -> Self {
        Self { turning, lattice, first_sides: [0.0; 2], angle, flip, mismatches: Vec::new() }
    }

    /// The value of a cell.
    pub(crate) fn cell(&mut self, value: &Value) -> Result<Value> {
        if let Some(set) = self.turning.sets().iter().find(|set| set.contains(value)) {
            return Ok(self.direction(set, "", value));
        } else if self.turning.facing.is_empty() || !value.as_json().starts_with('{') {
            return Ok(value.clone());
        }
        let ((tokens, root), mut patches) = (Tokens::of(value), Patches::default());
        self.patch(&mut patches, tokens.root(root), true, |numbers, _| numbers)?;
        Ok(Value::raw(patches.applied(tokens.root(root))))
    }

    /// The value of the piece's own `key`. `place` moves each carried point, and is told its node.
    pub(crate) fn property(
        &mut self,
        key: &str,
        value: &Value,
        place: impl Fn(Point, Node) -> Point,
    ) -> Result<Value> {
        let (holder, mut patches) = (Holder::new(key, value), Patches::default());
        self.patch(&mut patches, holder.node(), false, place)?;
        Ok(holder.value_with(patches))
    }

    fn patch(
        &mut self,
        patches: &mut Patches,
        holder: Node,
        is_cell: bool,
        place: impl Fn(Point, Node) -> Point,
    ) -> Result<()> {
        for Part { path, node, kind } in self.turning.parts(holder, is_cell, self.lattice)? {
            match kind {
                PartKind::Facing(set) => self.facing(patches, set, path, node),
                PartKind::Point(_) => {
                    let new = place(cell_pair(node).expect("it was found as a point").into(), node);
                    for (old, number) in node.coordinates(self.lattice.dimensions()).zip([
                        new.x,
                        new.y,
                        -new.x - new.y,
                    ]) {
                        patches.print(old, node, |printer| {
                            printer.number(Some(old), number + 0.0);
                            Ok(())
                        })?;
                    }
                }
                PartKind::Sides => {
                    let sides: Vec<Node> = node.items().collect();
                    for (index, side) in sides.iter().enumerate() {
                        let (to, is_rounded) = turned_index(
                            index,
                            sides.len(),
                            self.first_sides,
                            self.angle,
                            self.flip,
                        );
                        patches.replace(sides[to].span(), side.text());
                        self.note(
                            is_rounded
                                .then(|| Mismatch::Rounded(format!("the list {}", quoted(path)))),
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// One direction, a list of them, or an object keyed by them.
    fn facing(&mut self, patches: &mut Patches, set: &Directions, path: &str, node: Node) {
        let keys = node.members().map(|member| member.key);
        let old: Vec<Node> =
            node.items().chain(keys).chain(node.is_scalar().then_some(node)).collect();
        let symbols = old.iter().map(|old| old.symbol());
        let new: Vec<Value> = symbols.map(|value| self.direction(set, path, &value)).collect();
        // Two keys that would become one are better left alone.
        if node.is_object() && new.iter().collect::<HashSet<_>>().len() < new.len() {
            return self
                .note(Some(Mismatch::Unknown { path: path.to_owned(), value: node.compact() }));
        }
        for (old, new) in old.into_iter().zip(new).filter(|(old, new)| old.symbol() != *new) {
            patches.replace(old.span(), new.as_json());
        }
    }

    fn direction(&mut self, set: &Directions, path: &str, value: &Value) -> Value {
        let Some((new, is_rounded)) = set.on(self.lattice).turned(value, self.angle, self.flip)
        else {
            self.note(
                (value.as_json() != "null")
                    .then(|| Mismatch::Unknown { path: path.to_owned(), value: value.clone() }),
            );
            return value.clone();
        };
        self.note(is_rounded.then(|| Mismatch::Rounded(quoted(&value.symbol()))));
        new
    }

    /// One of each kind is enough to point to the cause.
    fn note(&mut self, mismatch: Option<Mismatch>) {
        let is_told = |new: &Mismatch| {
            self.mismatches
                .iter()
                .any(|old| std::mem::discriminant(old) == std::mem::discriminant(new))
        };
        if let Some(mismatch) = mismatch.filter(|new| !is_told(new)) {
            self.mismatches.push(mismatch);
        }
    }
}
