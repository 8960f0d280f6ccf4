//! The keys of a piece that turn with it, as its other code needs them.

use std::sync::Arc;

use compact_str::{CompactString, format_compact};

use super::model::Piece;
use super::parts::{Holder, Part, PartKind, ValueTurn};
use super::turn::Turn;
use super::turning::Turning;
use crate::error::{Error, Result};
use crate::grid::{Cell, Directions, Lattice, Value};
use crate::json::{Node, Tokens, cell_pair};
use crate::math::{Angle, Point};

/// A carried point, for drawing.
pub(crate) struct CarriedPoint {
    /// Its key, or its name in a map.
    pub(crate) name: CompactString,
    /// For a cell number, the centre of the cell.
    pub(crate) point: Point,
    /// In degrees clockwise from up, as seen.
    pub(crate) bearing: Option<f64>,
}

impl Directions {
    /// What `turn` makes of `value`, or `None` if it is not in the set. The type has examples.
    pub fn turn(&self, value: impl Into<Value>, turn: impl Into<Turn>) -> Option<Value> {
        let turn = turn.into();
        self.turned(&value.into(), turn.angle, turn.flip).map(|turned| turned.0)
    }
}

impl Piece {
    /// Says which values and keys turn with the piece. A symbol of its matrix that was empty and is
    /// a direction now fills its cell.
    ///
    /// # Errors
    ///
    /// If a carried value is no point, or a list of sides has the wrong length.
    ///
    /// ```
    /// use polyturn::{Directions, Piece, Turning};
    ///
    /// let lines = Turning::new().with_directions(Directions::builtin("lines")?)?;
    /// let pipe = Piece::from_rows("pipe", ["+-"])?.with_turning(lines)?;
    /// assert_eq!((pipe.area(), pipe.symmetry()?.order()), (2.0, 1));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn with_turning(mut self, turning: Turning) -> Result<Self> {
        let y_axis = self.y_axis();
        if let Some(tiles) = &mut self.tiles {
            **tiles = tiles.with_directions(turning.directions.clone(), y_axis)?;
        }
        self.settings.turning = (turning != Turning::default()).then(|| Arc::new(turning));
        self.each_part(|_, _| ()).map_err(|(_, error)| error.in_piece(&self.name))?;
        Ok(self)
    }

    /// The piece's own keys that turn.
    pub(crate) fn turned_keys(&self) -> impl Iterator<Item = (&str, &Value)> {
        let turning = self.settings.turning.as_deref();
        self.properties().filter(move |(key, _)| turning.is_some_and(|turning| turning.turns(key)))
    }

    /// Calls `each` with every part of those keys, and all parts of the same key. An error comes
    /// with its key.
    pub(crate) fn each_part(
        &self,
        mut each: impl FnMut(&Part, &[Part]),
    ) -> Result<(), (&str, Error)> {
        let Some(turning) = &self.settings.turning else { return Ok(()) };
        for (key, value) in self.turned_keys() {
            let holder = Holder::new(key, value);
            let parts = turning
                .parts(holder.node(), false, self.lattice())
                .map_err(|error| (key, error))?;
            (0..parts.len()).for_each(|index| each(&parts[index], &parts[index + 1..]));
        }
        Ok(())
    }

    /// Calls `each` with every path of its options that leads to something on this piece.
    pub(crate) fn each_found_path(&self, mut each: impl FnMut(&str)) {
        let Some(turning) = &self.settings.turning else { return };
        for (key, value) in self.turned_keys() {
            // An empty list of doors is a list of doors.
            let holder = Holder::new(key, value);
            turning.paths().filter(|path| holder.node().get(path).is_some()).for_each(&mut each);
            turning
                .parts(holder.node(), false, self.lattice())
                .iter()
                .flatten()
                .for_each(|part| each(part.path));
        }
        let values = self.tiles.iter().flat_map(|tiles| tiles.cells.palette().iter().flatten());
        for value in
            values.filter(|value| !turning.facing.is_empty() && value.as_json().starts_with('{'))
        {
            let (tokens, root) = Tokens::of(value);
            turning
                .parts(tokens.root(root), true, self.lattice())
                .iter()
                .flatten()
                .for_each(|part| each(part.path));
        }
    }

    pub(crate) fn carried_points(&self) -> Vec<CarriedPoint> {
        let mut all = Vec::new();
        let _ = self.each_part(|part, later| {
            let PartKind::Point(name) = part.kind else { return };
            let mut inside =
                later.iter().take_while(|other| part.node.span().contains(&other.node.start()));
            let bearing = inside.find_map(|other| match other.kind {
                PartKind::Facing(set) => set.on(self.lattice()).bearing(&other.node.symbol()),
                _ => None,
            });
            let name = name.and_then(Node::string).map_or(part.path.into(), CompactString::from);
            all.push(CarriedPoint { name, point: self.carried_point(part.node), bearing });
        });
        all
    }

    /// The point that the carried `node` stands for.
    fn carried_point(&self, node: Node) -> Point {
        let numbers = cell_pair(node).expect("it was found as a point").into();
        if self.shape.is_some() { numbers } else { self.centre_of(numbers) }
    }

    /// The centre of the cell with these `numbers`, which on squares may be fractions.
    pub(super) fn centre_of(&self, numbers: Point) -> Point {
        match self.lattice() {
            Lattice::Square => self.cell_size().centre_of(numbers),
            lattice => lattice.point(
                lattice.fine(Cell::new(numbers.x as i64, numbers.y as i64)),
                self.cell_size(),
            ),
        }
    }

    /// What a flip and a turn do to its values, if any turn.
    pub(super) fn value_turn(&self, angle: Angle, flip: bool) -> Option<ValueTurn<'_>> {
        let turning = self.settings.turning.as_deref()?;
        let mut values = ValueTurn::new(turning, self.lattice(), angle, flip);
        if !turning.sides.is_empty() {
            // A triangle that pointed up points down after an odd number of steps.
            let (first, is_odd) = (
                self.first_side(),
                Lattice::Triangle.steps(angle).is_ok_and(|steps| steps % 2 == 1),
            );
            values.first_sides = [
                first,
                if self.lattice() == Lattice::Triangle && is_odd { 60.0 - first } else { first },
            ];
        }
        Some(values)
    }

    /// Exchanges the numbers of each carried cell that is a pair, to or from `[row, column]`.
    pub(crate) fn swap_carried_pairs(&mut self) -> Result<()> {
        let has_cells = self.shape.is_none();
        self.move_carried(
            |own, node| if has_cells && node.is_array() { Point::new(own.y, own.x) } else { own },
        )
    }

    /// Moves each carried point, and leaves all else.
    pub(crate) fn move_carried(&mut self, place: impl Fn(Point, Node) -> Point) -> Result<()> {
        let Some(turning) =
            self.settings.turning.as_deref().filter(|turning| !turning.carry.is_empty())
        else {
            return Ok(());
        };
        let lattice = self.lattice();
        let only_points = Turning { carry: turning.carry.clone(), ..Turning::default() };
        for (key, value) in
            self.properties.iter_mut().filter(|property| only_points.turns(&property.0))
        {
            *value = ValueTurn::new(&only_points, lattice, Angle::ZERO, false)
                .property(key, value, &place)?;
        }
        Ok(())
    }

    /// What its turning keys say after a flip and a turn, for comparing: a text for each part that
    /// does not depend on the order of a list of facings, and for a point where it is before them.
    pub(super) fn turned_parts(
        &self,
        angle: Angle,
        flip: bool,
    ) -> Result<Vec<(CompactString, Option<Point>)>> {
        let (mut all, Some(turning)) = (Vec::new(), &self.settings.turning) else {
            return Ok(Vec::new());
        };
        for (key, value) in self.turned_keys() {
            let holder = Holder::new(
                key,
                &self.value_turn(angle, flip).expect("it has turning").property(
                    key,
                    value,
                    |point, _| point,
                )?,
            );
            let parts = turning.parts(holder.node(), false, self.lattice())?;
            let facings: Vec<usize> = parts
                .iter()
                .filter(|part| matches!(part.kind, PartKind::Facing(_)))
                .map(|part| part.node.start())
                .collect();
            let is_facing = |node: Node| facings.binary_search(&node.start()).is_ok();
            for Part { path, node, kind } in &parts {
                all.push(match kind {
                    PartKind::Point(name) => {
                        let numbers: Vec<usize> = node
                            .coordinates(self.lattice().dimensions())
                            .map(Node::start)
                            .collect();
                        let is_other = |value: &Node| !numbers.contains(&value.start());
                        let text = |value: Node| {
                            if is_facing(value) {
                                unordered(value)
                            } else {
                                value.text().to_owned()
                            }
                        };
                        let others = node
                            .items()
                            .chain(node.members().map(|member| member.value))
                            .filter(is_other);
                        let (name, others) =
                            (name.map_or("", Node::text), others.map(text).collect::<Vec<_>>());
                        (
                            format_compact!("{path}\0{name}{others:?}"),
                            Some(self.carried_point(*node)),
                        )
                    }
                    PartKind::Facing(_) => (format_compact!("{path}\0{}", unordered(*node)), None),
                    PartKind::Sides => (format_compact!("{path}\0{}", node.text()), None),
                });
            }
        }
        Ok(all)
    }
}

/// The text of a facing, with its items or members sorted, as `["N","S"]` is `["S","N"]`.
fn unordered(facing: Node) -> String {
    let members = facing.members().map(|member| [member.key.text(), member.value.text()].join(":"));
    let mut all: Vec<String> =
        facing.items().map(|item| item.text().to_owned()).chain(members).collect();
    all.sort();
    if facing.is_scalar() { facing.text().to_owned() } else { all.join(",") }
}
