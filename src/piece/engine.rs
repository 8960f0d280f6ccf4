//! The turn of a whole piece: its outline, its cells and its anchors.

use compact_str::CompactString;

use super::model::Piece;
use super::origin::safe_origins;
use super::turn::{Snap, Turn, Turned};
use crate::convert::{CellMap, Cover, Covered, cover, expand, paint, topology, trace};
use crate::error::Result;
use crate::escape::{counted, printable};
use crate::geometry::{Damage, Shape, Topology};
use crate::grid::{Cells, Form, Forms, Spelling, Tiles, too_many_cells};
use crate::limits;
use crate::math::decimal::{Decimal, difference};
use crate::math::{Isometry, Point, Rotation, Step, check_reach};
use crate::warning::{Warning, WarningKind};

impl Piece {
    /// Turns the piece about its origin and snaps it.
    ///
    /// The result is exact, and always valid: what snapping breaks is repaired, and reported in
    /// [`Turned::warnings`]. At right angles, cells keep every value. Always turn the source piece:
    /// turning a result again adds the errors of two snaps.
    ///
    /// # Errors
    ///
    /// Only past a limit: a coordinate beyond 10⁹ grid steps (10¹⁵ unsnapped), more than
    /// 16,777,216 cells in a cover or a matrix, or more than 1,000,000 corners or crossings to repair.
    ///
    /// ```
    /// use polyturn::{Angle, Piece, Point, Shape};
    ///
    /// let ramp = Piece::from_shape("ramp", Shape::new([[0, 0], [4, 0], [0, 2]])?).with_origin([0, 0])?;
    /// let turned = ramp.turn(Angle::cw(30)?)?;
    /// assert_eq!(turned.piece().to_shape()?.corners(), [[0, 0], [3, 2], [-1, 2]].map(Point::from));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn turn(&self, turn: impl Into<Turn>) -> Result<Turned> {
        self.turn_by(&turn.into())
    }

    fn turn_by(&self, turn: &Turn) -> Result<Turned> {
        let motion = Isometry::new(turn.angle, turn.flip, self.y_axis(), self.origin());
        let mut job =
            Job { source: self, turn, motion: &motion, shift: None, warnings: Vec::new() };
        let forms = turn.forms_for(self);
        let (shape, tiles) = job.run(forms).map_err(|error| error.in_piece(&self.name))?;
        Warning::attribute(&mut job.warnings, &self.name);
        let anchors = if self.anchors.is_empty() { Vec::new() } else { job.anchors() };
        let properties =
            if self.properties.is_empty() { Vec::new() } else { self.properties.clone() };
        let (name, settings, origin) =
            (self.name.clone(), self.settings.clone(), Some(motion.origin()));
        let turned = |properties| {
            let piece = Piece { name, forms, shape, tiles, origin, anchors, settings, properties };
            Turned { piece, warnings: job.warnings, turn: *turn }
        };
        // Without keys to refresh, the result is built where it is returned, and never copied.
        if properties.is_empty() {
            return Ok(turned(properties));
        }
        let mut turned = turned(properties);
        turned.piece.refresh_measures(self);
        Ok(turned)
    }
}

/// One turn of one piece.
struct Job<'a> {
    source: &'a Piece,
    turn: &'a Turn,
    motion: &'a Isometry,
    /// If a right angle moved the whole piece onto the grid: a point before, and the same after.
    shift: Option<(Point, Point)>,
    warnings: Vec<Warning>,
}

impl Job<'_> {
    #[inline]
    fn run(&mut self, forms: Forms) -> Result<(Option<Shape>, Option<Box<Tiles>>)> {
        let source = self.source;
        if source.tiles.is_none() && !forms.has_cells() && self.turn.snap != Snap::Cells {
            return Ok((Some(self.shape()?), None));
        }
        let traces_cells = forms.has(Form::Corners) && self.turn.snap == Snap::Cells;
        let tiles = (forms.has_cells() || traces_cells).then(|| self.tiles()).transpose()?;
        let shape = match &tiles {
            Some(tiles) if traces_cells => {
                Some(trace(&tiles.cells, source.cell_size())?.wound_like(source.shape.as_ref()))
            }
            _ => forms.has(Form::Corners).then(|| self.shape()).transpose()?,
        };
        let tiles = tiles.filter(|_| forms.has_cells());
        self.check_spelling(tiles.as_ref(), forms)?;
        Ok((shape, tiles.map(Box::new)))
    }

    fn shape(&mut self) -> Result<Shape> {
        let outline = self.source.outline()?;
        let grid = (self.turn.snap == Snap::Corners).then(|| self.source.grid_step());
        self.check_limits(&[], grid).or_else(|_| self.check_limits(outline.corners(), grid))?;
        let rotation = Rotation::build(
            self.turn.angle,
            self.turn.flip,
            self.source.y_axis(),
            self.motion.origin(),
            grid,
        );
        let right_grid = grid.filter(|_| self.motion.is_right());
        let congruent = right_grid.is_some_and(|step| snaps_as_one(&outline, step));
        let (shape, damage) = outline
            .turned(&rotation, congruent || (grid.is_none() && self.motion.is_identity()))
            // The kernel checks the corners as it goes, but does not know what to call them.
            .or_else(|error| self.check_limits(outline.corners(), grid).and(Err(error)))?;

        // Anchors follow the outline, even if the cells beside it moved.
        self.shift = None;
        match (right_grid, outline.corners().first()) {
            (Some(step), Some(&corner)) if congruent => self.note_shift("the piece", corner, shape.corners()[0], step),
            (Some(step), Some(_)) => self.warn(Warning::new(
                WarningKind::OffGrid,
                format!("its corners lie off the grid of {step}, so snapping changed its shape; use a finer --grid, or --snap none"),
            )),
            _ => {}
        }
        if damage != Damage::None {
            self.note_damage(damage, outline.topology(), shape.topology());
        }
        Ok(shape)
    }

    fn tiles(&mut self) -> Result<Tiles> {
        let (source, size) = (self.source, self.source.cell_size());
        self.check_limits(source.shape.as_ref().map_or(&[], Shape::corners), Some(size))?;
        let map = self.motion.is_right().then(|| CellMap::new(self.motion, size));
        let keeps_cells = |shape: &Shape| {
            self.turn.cover == Cover::Center
                && shape.corners().iter().all(|&corner| size.holds(corner))
        };
        if map.is_some()
            && source.shape.as_ref().is_none_or(keeps_cells)
            && source.bounds().is_some()
        {
            let zero = Point::default();
            // An outline beside the cells has a grid of its own, and may stay where it is.
            let has_own_grid = self.turn.forms_for(source).has(Form::Corners)
                && self.turn.snap != Snap::Cells
                && (self.turn.snap == Snap::None || source.grid_step() != size);
            let what = if has_own_grid { "its cells" } else { "the piece" };
            self.note_shift(what, zero, size.point(self.motion.snap(zero, size)), size);
        }
        if let (Some(tiles), Some(map)) = (source.own_tiles(), map) {
            return Ok(tiles.mapped(|cell| map.apply(cell)));
        }

        let outline = source.outline()?;
        let Covered { runs, lost_parts } = cover(&outline, self.motion, size, self.turn.cover)?;
        if lost_parts > 0 && !runs.is_empty() {
            let lost = counted(lost_parts, "part");
            let message = format!("covering it with cells lost {lost}; --cover any loses none");
            self.warn(Warning::new(WarningKind::Repaired, message));
        }
        self.note_topology("covering it with cells", outline.topology(), topology(&runs));
        let covered = expand(&runs);
        let Some(tiles) = &source.tiles else {
            return Ok(Tiles::from_cells(Cells::from_sorted(
                covered,
                Vec::new(),
                Default::default(),
            )));
        };
        let painted = tiles.refilled(paint(covered, &tiles.cells, self.motion, size));
        Ok(match map {
            Some(map) => painted.padded_like(tiles, |cell| map.apply(cell)),
            None => painted,
        })
    }

    fn anchors(&self) -> Vec<(CompactString, Point)> {
        let turned = |point| match self.shift {
            Some((from, to)) => self.motion.follow(point, from, to),
            None => self.motion.unsnapped(point),
        };
        self.source.anchors.iter().map(|(name, point)| (name.clone(), turned(*point))).collect()
    }

    #[inline]
    fn check_limits(&self, corners: &[Point], grid: Option<Step>) -> Result<()> {
        corners.iter().try_for_each(|&corner| check_reach("the corner", corner, grid))?;
        self.source
            .anchors
            .iter()
            .try_for_each(|anchor| check_reach("the anchor", anchor.1, grid))?;
        // A default origin lies in the piece's box, and the last cell ends one past the limit.
        let in_own_box = self.source.origin.is_none()
            && self.source.shape.is_none()
            && grid == Some(self.source.cell_size());
        if in_own_box { Ok(()) } else { check_reach("the origin", self.motion.origin(), grid) }
    }

    /// Makes sure that the result can be written in `forms`, and says which values cannot.
    fn check_spelling(&mut self, tiles: Option<&Tiles>, forms: Forms) -> Result<()> {
        let Some(tiles) = tiles else {
            if self.source.tiles.as_ref().is_some_and(|tiles| tiles.has_values()) {
                let message =
                    "an outline cannot hold the values of its cells; add cells or matrix to --as";
                self.warn(Warning::new(WarningKind::ValuesLost, message));
            }
            return Ok(());
        };
        if forms.has_picture()
            && tiles.frame().is_some_and(|frame| frame.cell_count() > limits::CELLS as u64)
        {
            return Err(too_many_cells("the matrix")
                .with_help("use --as cells, which lists only the filled ones"));
        }
        for form in forms.iter().filter(|&form| matches!(form, Form::Matrix | Form::Rows)) {
            if let Some(value) =
                Spelling::new(tiles, form, self.source.settings.empty.as_ref()).lost
            {
                let (key, value) = (form.key(), printable(value.as_json(), 40));
                let message = format!(
                    "\"{key}\" cannot hold the value {value}, so such cells are plainly filled; --as cells keeps it"
                );
                self.warn(Warning::new(WarningKind::ValuesLost, message));
            }
        }
        Ok(())
    }

    /// Called with a point of a piece that moves as one, and the grid point that it snapped to.
    fn note_shift(&mut self, what: &str, from: Point, to: Point, step: Step) {
        if self.motion.lands_on(from, to) {
            return;
        }
        self.shift = Some((from, to));
        let (origin, by) = (self.motion.origin(), to.minus(self.motion.unsnapped(from)));
        let message = if step.holds(from) {
            let safe = safe_origins(origin, step);
            format!(
                "turning about {origin} leaves the grid, so {what} moved by {by}; an origin of {safe} keeps it there"
            )
        } else {
            format!(
                "its corners lie off the grid of {step}, so {what} moved by {by}; use a finer --grid, or --snap none"
            )
        };
        self.warn(Warning::new(WarningKind::Shifted, message));
    }

    fn note_damage(&mut self, damage: Damage, before: Topology, after: Topology) {
        let message = match damage {
            Damage::None => return,
            Damage::Reversed => "snapping turned a sliver inside out, so its corners were reversed",
            Damage::Rebuilt if after.parts < before.parts => {
                "snapping merged or collapsed parts, so the outline was rebuilt"
            }
            Damage::Rebuilt => "snapping made edges meet, so the outline was rebuilt",
        };
        if after.parts > 0 {
            self.warn(Warning::new(WarningKind::Repaired, message));
        }
        self.note_topology("snapping", before, after);
    }

    fn note_topology(&mut self, cause: &str, before: Topology, after: Topology) {
        let cure = if cause == "snapping" {
            "a finer --grid"
        } else {
            "--cover any or a smaller --cell-size"
        };
        if after.parts == 0 && before.parts > 0 {
            let message = format!("{cause} left nothing of it; {cure} keeps it");
            return self.warn(Warning::new(WarningKind::Vanished, message));
        }
        if after.parts > before.parts {
            self.warn(Warning::new(
                WarningKind::Split,
                format!("{cause} split it into {} parts", after.parts),
            ));
        }
        if after.holes < before.holes {
            let lost = counted(before.holes - after.holes, "hole");
            self.warn(Warning::new(WarningKind::HoleLost, format!("{cause} lost {lost}")));
        }
    }

    /// Outline and cells often have the same to say.
    fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// Whether all corners lie whole steps apart, so that after a right angle they all snap alike.
fn snaps_as_one(shape: &Shape, step: Step) -> bool {
    let Some((&first, others)) = shape.corners().split_first() else { return true };
    if step.holds(first) {
        return others.iter().all(|&corner| step.holds(corner));
    }
    let step = Decimal::of(step.get());
    let whole = |a: f64, b: f64| difference(a, b).divide(&step).1.is_zero();
    others.iter().all(|corner| whole(corner.x, first.x) && whole(corner.y, first.y))
}
