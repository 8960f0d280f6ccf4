//! The keys of a piece that turn with it. They are an object to the rules, like any in a file.

use std::sync::Arc;

use compact_str::CompactString;

use super::model::{Piece, Properties};
use super::turn::{Turn, Turned};
use crate::error::Result;
use crate::escape::push_json_string;
use crate::grid::{Cell, CellStore, Directions, Lattice, Value};
use crate::json::{Member, Node, Patches, Tokens};
use crate::math::{Angle, Point};
use crate::rules::{self, Binding, Mark, Motion, Role, Style, Turning, Typed};
use crate::warning::Warning;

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
        self.settings.turning = (turning != Turning::default()).then(|| Arc::new(turning));
        if let Some(tiles) = &mut self.tiles {
            **tiles =
                tiles.with_directions(self.settings.shared_directions(), self.settings.y_axis())?;
        }
        self.check_keys()?;
        Ok(self)
    }

    pub(super) fn check_keys(&self) -> Result<()> {
        self.bound(self.style(), |_, _| Ok(()))
    }

    pub(crate) fn style(&self) -> Style {
        let (has_cells, size) = (self.shape.is_none(), Some(self.box_size()));
        Style { lattice: self.lattice(), is_row_col: false, has_cells, size }
    }

    /// In cells if the piece is made of them, and else in the units of its corners.
    pub(crate) fn box_size(&self) -> Point {
        let size = match self.own_tiles() {
            Some(tiles) => tiles.frame().map(|frame| frame.size().map(|side| side as f64)),
            None => self.bounds().map(|bounds| [bounds.width(), bounds.height()]),
        };
        size.unwrap_or_default().into()
    }

    /// Calls `work` with its own keys as one object, and their bindings.
    fn bound<T>(
        &self,
        style: Style,
        work: impl for<'a> FnOnce(Node<'a>, &[Binding<'a>]) -> Result<T>,
    ) -> Result<T> {
        let mut json = String::from("{");
        for (key, value) in self.properties().filter(|_| self.settings.has_roles()) {
            json.push_str(if json.len() > 1 { "," } else { "" });
            push_json_string(&mut json, key);
            json.extend([":", value.as_json()]);
        }
        let (tokens, root) = Tokens::document(json + "}")?;
        let object = tokens.root(root);
        let done = rules::bind(object, self.settings.key_rules(), style)
            .and_then(|all| work(object, &all));
        done.map_err(|error| error.without_place().in_piece(&self.name))
    }

    /// Whether more turns with it than its size.
    pub(crate) fn has_things_on_it(&self) -> bool {
        let mut cells = self.settings.cell_rules();
        self.settings.key_rules().any(|rule| rule.role != Role::Size)
            || cells.any(|rule| !rule.options.directions.is_empty() || !rule.inner.is_empty())
    }

    /// The piece's own keys that turn.
    pub(crate) fn turned_keys(&self) -> Properties {
        if !self.settings.has_roles() {
            return Vec::new();
        }
        let turning = self.bound(self.style(), |object, bindings| {
            let mut starts: Vec<usize> =
                bindings.iter().map(|own| own.found.node().start()).collect();
            starts.sort_unstable();
            let turns = |(member, (key, _)): &(Member, &(CompactString, Value))| {
                let next = starts.get(starts.partition_point(|&own| own < member.value.start()));
                // An empty list of doors is a list of doors.
                next.is_some_and(|&own| own < member.value.end())
                    || self
                        .settings
                        .key_rules()
                        .any(|rule| rule.role != Role::Keep && rule.starts_at(key))
            };
            Ok(object
                .members()
                .zip(&self.properties)
                .filter(turns)
                .map(|own| own.1.clone())
                .collect())
        });
        turning.unwrap_or_default()
    }

    /// Its further grids, each by its path, with the cells that are not empty.
    pub fn layers(&self) -> Vec<(String, Vec<(Cell, Value)>)> {
        let least = self.own_tiles().and_then(|tiles| tiles.frame()).map(|frame| frame.min);
        let layer = |own: &Binding| {
            let Typed::Grid(grid) = &own.typed else { return None };
            let cells = grid.filled(self.y_axis()).into_iter();
            let cells = cells.map(|(cell, value)| (cell + least.unwrap_or_default(), value));
            let key = own.found.key.and_then(Node::string);
            Some((key.map_or(own.rule.path.clone(), String::from), cells.collect()))
        };
        let all = self.bound(self.style(), |_, all| Ok(all.iter().filter_map(layer).collect()));
        all.unwrap_or_default()
    }

    /// The path of each of its values that may or may not turn with it, and the reason.
    pub fn doubts(&self) -> Vec<(String, String)> {
        let doubt =
            |own: &Binding| Some((own.rule.path.clone(), own.rule.doubt.as_ref()?.message.clone()));
        let all = self.bound(self.style(), |_, all| Ok(all.iter().filter_map(doubt).collect()));
        let mut all: Vec<_> = all.unwrap_or_default();
        all.dedup();
        all
    }

    /// Without its name and its own keys.
    pub(crate) fn bare(&self) -> Self {
        let mut bare = self.clone().with_name("");
        (bare.properties, bare.settings.found) = Default::default();
        bare
    }

    /// All on it that has a place, such as doors and further rings. [`Mark`] has an example.
    pub fn marks(&self) -> Vec<Mark> {
        let still = self.motion(Angle::ZERO, false);
        let marks = self.bound(self.style(), |object, all| Ok(rules::marks(object, all, &still)));
        marks.unwrap_or_default()
    }

    /// What its keys say after a flip and a turn, for comparing. See [`rules::traits`].
    pub(super) fn traits(
        &self,
        angle: Angle,
        flip: bool,
    ) -> Result<Vec<(CompactString, Option<Point>)>> {
        if !self.has_things_on_it() {
            return Ok(Vec::new());
        }
        let (style, motion) = (self.style(), self.motion(angle, flip));
        self.bound(style, |object, _| {
            rules::traits(object, self.settings.key_rules(), style, &motion)
        })
    }

    /// A flip and a turn about its origin, with no snap.
    pub(crate) fn motion(&self, angle: Angle, flip: bool) -> Motion {
        let mut motion = Motion::new(angle, flip, self.y_axis(), self.pivot());
        (motion.cell_size, motion.lattice) = (self.cell_size(), self.lattice());
        (motion.has_cells, motion.is_lenient) = ([self.shape.is_none(); 2], true);
        if !self.lattice().is_square() {
            motion.lattice_map =
                self.lattice_map(&Turn::new(angle).with_flip(flip), self.origin()).ok();
            // A triangle that pointed up points down after an odd number of steps.
            let is_odd = Lattice::Triangle.steps(angle).is_ok_and(|steps| steps % 2 == 1);
            let (first, is_triangle) = (self.first_side(), self.lattice() == Lattice::Triangle);
            motion.first_sides = [first, if is_triangle && is_odd { 60.0 - first } else { first }];
        }
        motion
    }

    /// Completes `motion`, which took `source` to this piece but for a move of its `origin` since.
    pub(crate) fn complete(&self, motion: &mut Motion, source: &Self, origin: Point) {
        let cell = Cell::new(origin.x as i64, origin.y as i64);
        match self.lattice() {
            Lattice::Square => motion.move_by(self.origin().minus(origin)),
            own => motion.move_on_lattice(own.pivot(self.origin_cell()) - own.pivot(cell)),
        }
        motion.sizes = Some([source.box_size(), self.box_size()]);
    }

    /// Turns the values of `cells`, each distinct one once.
    pub(super) fn turn_values(
        &self,
        cells: &mut CellStore,
        motion: &Motion,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        cells.change_values(|value| {
            rules::turn_cell(value, self.settings.cell_rules(), motion, warnings)
        })
    }

    /// Its own keys after `motion`.
    fn keys_after(&self, motion: &Motion, warnings: &mut Vec<Warning>) -> Result<Properties> {
        self.bound(self.style(), |object, all| {
            self.keys_of(rules::turn_object(object, all, motion, warnings)?)
        })
    }

    fn keys_of(&self, object: String) -> Result<Properties> {
        let (tokens, root) = Tokens::document(object)?;
        let values = tokens
            .root(root)
            .members()
            .map(|own| (own.name().as_ref().into(), own.value.compact()));
        Ok(values.collect())
    }

    /// Moves its keys as far as its shape has moved from that of `source`.
    pub(crate) fn move_keys(&mut self, source: &Self) -> Result<()> {
        if source.settings.has_roles() {
            let mut motion = source.motion(Angle::ZERO, false);
            self.complete(&mut motion, source, source.origin());
            self.properties = source.keys_after(&motion, &mut Vec::new())?;
        }
        Ok(())
    }

    /// Makes `[x, y]` of each cell among its keys that is `[row, column]`.
    pub(crate) fn swap_pairs(&mut self) -> Result<()> {
        self.properties = self.bound(self.style(), |object, all| {
            let mut patches = Patches::default();
            for own in all.iter().filter(|own| own.found.only().is_some_and(Node::is_array)) {
                if let Typed::Place(numbers, true) = &own.typed {
                    for pair in [&numbers.place[..2], &numbers.size] {
                        pair.iter()
                            .zip(pair.iter().rev())
                            .for_each(|(old, new)| patches.replace(old.span(), new.text()));
                    }
                }
            }
            self.keys_of(patches.applied(object))
        })?;
        Ok(())
    }
}

impl Turned {
    /// Gives the result the keys of `source`, where its motion takes them.
    pub(super) fn turn_keys(&mut self, source: &Piece) -> Result<()> {
        if let Some(motion) = &self.motion {
            let told = self.warnings.len();
            self.piece.properties = source.keys_after(motion, &mut self.warnings)?;
            Warning::attribute(&mut self.warnings[told..], &source.name);
        }
        Ok(())
    }

    /// Makes the motion follow a move of the piece, whose origin was `origin`.
    pub(super) fn follow(&mut self, source: &Piece, origin: Point) {
        if let Some(motion) = &mut self.motion {
            self.piece.complete(motion, source, origin);
        }
    }
}
