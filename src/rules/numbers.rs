//! The notations of places and sizes: `[1, 2]`, `{"x": 1, "y": 2, "w": 3, "h": 4}`, and the like.

use smallvec::{SmallVec, smallvec};

use super::motion::Place;
use crate::error::{Error, Result};
use crate::grid::Lattice;
use crate::json::{Found, Node, Patches, cell_pair};
use crate::limits;
use crate::math::Point;
use crate::math::decimal::sum;

pub(crate) const WIDTH_KEYS: [&str; 4] = ["width", "w", "cols", "columns"];
pub(crate) const HEIGHT_KEYS: [&str; 3] = ["height", "h", "rows"];

type Nodes<'a> = SmallVec<[Node<'a>; 4]>;

/// Where each number of a value stands.
#[derive(Clone, Default)]
pub(crate) struct Numbers<'a> {
    /// x, y and for cube coordinates s. In a cell, x and y may be ranges.
    pub(crate) place: Nodes<'a>,
    /// The width and the height, if it has them.
    pub(crate) size: Nodes<'a>,
}

/// The x and the y of a list or an object, and any s.
fn axes(node: Node, lattice: Lattice) -> Option<Nodes> {
    if node.is_array() && !(2..=lattice.dimensions() + 1).contains(&node.len()) {
        return None;
    } else if cell_pair(node).is_some() {
        return Some(node.coordinates(lattice.dimensions()).collect());
    }
    let named = |[x, y]: [&str; 2]| Some(smallvec![node.follow(x)?.node(), node.follow(y)?.node()]);
    let names: &[_] = if node.is_array() { &[["0", "1"]] } else { &[["x", "y"], ["col", "row"]] };
    names.iter().copied().find_map(named)
}

/// The members of an object that are its width and its height, as far as it has them.
fn sides(node: Node) -> [Option<Node>; 2] {
    let named = |keys: &[&str]| {
        keys.iter().find_map(|key| node.get(key).filter(|value| value.number().is_some()))
    };
    [named(&WIDTH_KEYS), named(&HEIGHT_KEYS)]
}

fn size(node: Node) -> Option<Nodes> {
    match sides(node) {
        [Some(width), Some(height)] => Some(smallvec![width, height]),
        _ if node.number().is_some() => Some(smallvec![node]),
        _ => axes(node, Lattice::Square).filter(|_| node.is_object() || node.len() == 2),
    }
}

/// The first and the last number of a range, or one number twice.
fn range(node: Node) -> Option<[f64; 2]> {
    match node.is_array() {
        true => cell_pair(node).filter(|ends| node.len() == 2 && ends[0] <= ends[1]),
        false => node.number().map(|only| [only; 2]),
    }
}

impl<'a> Numbers<'a> {
    /// A width and a height, or a width alone.
    pub(crate) fn size(found: &Found<'a>) -> Option<Self> {
        let size = match found.only() {
            Some(only) => size(only)?,
            None => found.values.iter().copied().collect::<Option<Nodes>>()?,
        };
        let is_side = |node: &Node| node.number().is_some_and(|side| side >= 0.0);
        (size.len() <= 2 && size.iter().all(is_side)).then(|| Self { size, ..Self::default() })
    }

    /// An x and a y, which are ranges only if `may_be_ranges`.
    pub(crate) fn point(found: &Found<'a>, lattice: Lattice, may_be_ranges: bool) -> Option<Self> {
        let place = match found.only() {
            Some(only) => axes(only, lattice)?,
            None => found.values.iter().copied().collect::<Option<Nodes>>()?,
        };
        let fits = |&node: &Node| range(node).is_some() && (may_be_ranges || node.is_scalar());
        let count = if lattice.is_square() { 2..=2 } else { 2..=3 };
        (count.contains(&place.len()) && place.iter().all(fits))
            .then(|| Self { place, ..Self::default() })
    }

    /// A place, and its size unless it has none.
    pub(crate) fn upright_box(found: &Found<'a>) -> Option<Self> {
        let mut parts: Nodes = found.nodes().collect();
        match found.only() {
            Some(list) if list.is_array() => parts = list.items().take(5).collect(),
            Some(object) => {
                parts = axes(object, Lattice::Square)?;
                let [width, height] = sides(object);
                let is_pair = |size: &Node| !size.is_scalar() && width.or(height).is_none();
                parts.extend(
                    width.into_iter().chain(height).chain(object.get("size").filter(is_pair)),
                );
            }
            // A size without a place is none, and so is an x and a height.
            None if !found.values.iter().take(parts.len()).all(Option::is_some) => return None,
            None => {}
        }
        let mut all = Nodes::new();
        for part in parts {
            match all.len() {
                _ if part.is_scalar() => all.push(part),
                0 => all.extend(axes(part, Lattice::Square)?),
                _ => all.extend(size(part)?),
            }
        }
        let own = Self { size: all.drain(all.len().min(2)..).collect(), place: all };
        let is_side = |node: &Node| node.number().is_some_and(|side| side >= 0.0);
        let is_whole = own.place.len() == 2 && matches!(own.size.len(), 0 | 2);
        (is_whole
            && own.place.iter().all(|node| node.number().is_some())
            && own.size.iter().all(is_side))
        .then_some(own)
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.place.iter().chain(&self.size).copied()
    }

    pub(super) fn check_limit(&self, most: f64) -> Result<()> {
        let is_far = |node: &Node| range(*node).iter().flatten().any(|number| number.abs() > most);
        self.nodes().find(is_far).map_or(Ok(()), |far| {
            let power = if most < limits::UNSNAPPED { 9 } else { 15 };
            Err(far.blame(Error::limit(format!("a number is past the limit of 10^{power}"))))
        })
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.nodes().filter_map(range).flatten().all(|number| number.fract() == 0.0)
    }

    /// The width, and the height if it has one.
    pub(crate) fn sides(&self) -> (f64, Option<f64>) {
        let mut sides = self.size.iter().filter_map(|node| node.number());
        (sides.next().expect("it is a size"), sides.next())
    }

    pub(crate) fn value(&self) -> Place {
        let [x, y] = [0, 1].map(|axis| range(self.place[axis]).expect("it was read as one"));
        let size = match self.size[..] {
            [_, _] => Some(self.sides()).map(|(x, y)| Point::new(x, y.expect("there are two"))),
            _ if self.place.iter().all(|node| node.is_scalar()) => None,
            _ => Some([x, y].map(|[from, to]| sum([to, -from, 1.0])).into()),
        };
        (Point::new(x[0], y[0]), size)
    }

    /// Writes a new place. A range goes to the other axis if the motion `swaps_axes`.
    pub(super) fn write(&self, patches: &mut Patches, new: Place, swaps_axes: bool) -> Result<()> {
        let (Point { x, y }, size) = new;
        let sides = size.map_or([1.0; 2], <[f64; 2]>::from);
        for (axis, (&old, least)) in self.place.iter().zip([x, y, -x - y]).enumerate() {
            let like = if axis < 2 { self.place[axis ^ usize::from(swaps_axes)] } else { old };
            patches.print(old, old, |printer| match like.is_array() {
                true => printer.instead(Some(old), like, |printer| {
                    printer.list(like, 2, |printer, end, index| {
                        printer.number(end, [least, sum([least, sides[axis], -1.0])][index] + 0.0);
                        Ok(())
                    })
                }),
                false => {
                    let pattern = if old.is_array() { like } else { old };
                    printer
                        .instead(Some(old), pattern, |own| own.number(Some(pattern), least + 0.0));
                    Ok(())
                }
            })?;
        }
        self.size.iter().zip(sides).for_each(|(&old, side)| patches.number(old, side));
        Ok(())
    }
}
