//! Where a turn took a piece, for all that is on it to follow.

use std::sync::Arc;

use crate::convert::Kept;
use crate::error::Result;
use crate::geometry::{Care, Shape};
use crate::grid::{Cell, Lattice, LatticeMap};
use crate::math::{Angle, Grid, Isometry, Point, Rotation, Step, YAxis, check_reach};

/// The least corner of a box, and its size. Without a size it is one cell, or a point.
pub(crate) type Place = (Point, Option<Point>);

/// A flip and a turn about an origin, and then a move.
#[derive(Clone)]
pub(crate) struct Motion {
    pub(crate) angle: Angle,
    pub(crate) flip: bool,
    y_axis: YAxis,
    isometry: Isometry,
    /// What snapping a piece as one added to a right angle.
    pub(crate) shift: Point,
    /// The move after that.
    offset: Point,
    pub(crate) cell_size: Step,
    /// The grid that was stated for outlines and points.
    pub(crate) grid: Option<Grid>,
    /// Without one, what those that lie on it snap to at a slant.
    pub(crate) slant_step: Option<Step>,
    /// The size of the piece's box, before and after.
    pub(crate) sizes: Option<[Point; 2]>,
    /// Whether the piece is made of cells, before and after.
    pub(crate) has_cells: [bool; 2],
    /// The bearing of the first of a list of sides, before and after.
    pub(crate) first_sides: [f64; 2],
    pub(crate) lattice: Lattice,
    pub(crate) lattice_map: Option<LatticeMap>,
    /// Where `Cover::Keep` put the cells.
    pub(crate) kept: Option<Arc<Kept>>,
    /// Whether a doubt is only a warning, as it is for a picture.
    pub(crate) is_lenient: bool,
}

impl std::fmt::Debug for Motion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Motion").field("isometry", &self.isometry).finish_non_exhaustive()
    }
}

impl Motion {
    pub(crate) fn new(angle: Angle, flip: bool, y_axis: YAxis, origin: Point) -> Self {
        Self {
            angle,
            flip,
            y_axis,
            isometry: Isometry::new(angle, flip, y_axis, origin),
            shift: Point::default(),
            offset: Point::default(),
            cell_size: Step::ONE,
            grid: None,
            slant_step: None,
            sizes: None,
            has_cells: [true; 2],
            first_sides: [0.0; 2],
            lattice: Lattice::Square,
            lattice_map: None,
            kept: None,
            is_lenient: false,
        }
    }

    /// This right angle about (0, 0), moved so that a box of so many cells there stays there.
    pub(crate) fn within(mut self, size: Point) -> Self {
        let (least, turned) = self.turned_box(self.isometry.direction(Point::default()), size);
        self.offset = self.in_units(Point::default().minus(least));
        Self { sizes: Some([size, turned]), ..self }
    }

    pub(crate) fn move_by(&mut self, offset: Point) {
        self.offset = self.offset.plus(offset);
    }

    /// The same by a vector of the fine grid of hexagons or triangles.
    pub(crate) fn move_on_lattice(&mut self, by: Cell) {
        self.lattice_map = self.lattice_map.map(|map| map.shifted(by));
        self.move_by(self.lattice.point(by, self.cell_size));
    }

    pub(super) fn is_still(&self) -> bool {
        self.angle == Angle::ZERO && !self.flip
    }

    /// Whether it keeps upright boxes upright, and cells cells.
    pub(crate) fn is_right(&self) -> bool {
        self.angle.is_right() && self.lattice.is_square()
    }

    pub(crate) fn swaps_axes(&self) -> bool {
        self.is_right() && self.vector(Point::new(1.0, 0.0)).x == 0.0
    }

    pub(crate) fn vector(&self, vector: Point) -> Point {
        self.isometry.direction(vector).plus(Point::default())
    }

    /// The new size of a box. `None` if there is none, as at a slant.
    pub(crate) fn size(&self, size: Point) -> Option<Point> {
        match self.sizes {
            Some([old, new]) if old == size => Some(new),
            _ if self.is_right() => Some(self.turned_box(Point::default(), size).1),
            _ => None,
        }
    }

    /// The box whose least corner went to `corner` at a right angle.
    fn turned_box(&self, corner: Point, size: Point) -> (Point, Point) {
        let Point { x, y } = self.vector(size);
        (corner.plus(Point::new(x.min(0.0), y.min(0.0))), Point::new(x.abs(), y.abs()))
    }

    fn in_units(&self, cells: Point) -> Point {
        Point::new(self.cell_size.times(cells.x), self.cell_size.times(cells.y))
    }

    pub(crate) fn in_cells(&self, point: Point) -> Point {
        let size = self.cell_size;
        [point.x, point.y].map(|own| size.count(own).map_or(own / size.get(), |n| n as f64)).into()
    }

    pub(crate) fn point(&self, point: Point) -> Point {
        self.isometry.unsnapped(point).plus(self.shift.plus(self.offset))
    }

    /// What `points` snap to, if anything.
    pub(super) fn step(&self, points: &[Point]) -> Option<Step> {
        let holds = |step: &Step| points.iter().all(|&point| step.holds(point));
        match self.grid {
            Some(Grid::Step(step)) => Some(step),
            None if !self.angle.is_right() => self.slant_step.filter(holds),
            Some(Grid::None) | None => None,
        }
    }

    pub(crate) fn snapped(&self, point: Point) -> Result<Point> {
        let Some(step) = self.step(&[point]) else { return Ok(self.point(point)) };
        check_reach("the point", point, Some(step))?;
        Ok(step.point(self.isometry.rotate_and_snap(point, step)).plus(self.offset))
    }

    pub(crate) fn outline(&self, shape: &Shape) -> Result<Shape> {
        let step = self.step(shape.corners());
        let rotation =
            Rotation::build(self.angle, self.flip, self.y_axis, self.isometry.origin(), step);
        let turned = shape.turned(&rotation, Care::Mend)?.0;
        let by = if step.is_some() { self.offset } else { self.shift.plus(self.offset) };
        Ok(if by == Point::default() { turned } else { turned.moved(by)?.0 })
    }

    /// A place in the units of points. `None` for a box at a slant.
    pub(crate) fn rect(&self, (least, size): Place) -> Option<Place> {
        let Some(size) = size else { return Some((self.point(least), None)) };
        let (least, size) = self.turned_box(self.point(least), size);
        self.angle.is_right().then_some((least, Some(size)))
    }

    /// A place in pixels, of which a cell has `unit`. Whole pixels stay whole.
    pub(crate) fn pixels(&self, (least, size): Place, unit: f64) -> Option<Place> {
        let (zero, own) = (self.in_cells(self.point(Point::default())), self.vector(least));
        let new = own.plus(Point::new(zero.x * unit, zero.y * unit));
        match size {
            None if Step::ONE.holds(least) => {
                Some((Point::new(new.x.round(), new.y.round()), None))
            }
            None => Some((new, None)),
            Some(size) => {
                let (least, size) = self.turned_box(new, size);
                self.angle.is_right().then_some((least, Some(size)))
            }
        }
    }

    /// The least corner of a square that stays upright around its centre.
    pub(crate) fn square(&self, least: Point, side: f64) -> Point {
        let half = Point::new(side / 2.0, side / 2.0);
        self.point(least.plus(half)).minus(half)
    }

    /// A place in cell numbers. `None` for several cells at a slant.
    pub(crate) fn area(&self, (least, size): Place) -> Option<Place> {
        let (one, by) = (Point::new(1.0, 1.0), self.in_cells(self.offset));
        if self.is_right() && (size.is_some() || Step::ONE.holds(least)) {
            let zero = self.isometry.rotate_and_snap(Point::default(), self.cell_size);
            let corner = self.vector(least).plus(Cell::from(zero).numbers()).plus(by);
            let (least, turned) = self.turned_box(corner, size.unwrap_or(one));
            return Some((least, size.and(Some(turned))));
        }
        let cell = Cell::new(least.x as i64, least.y as i64);
        let least = match self.lattice_map {
            _ if size.is_some_and(|size| size != one) => return None,
            Some(map) => map.apply(cell).numbers(),
            None if !self.lattice.is_square() => return None,
            None if !Step::ONE.holds(least) => {
                self.cell_size.numbers_of(self.point(self.centre(least)))
            }
            None => {
                let under_centre = || self.isometry.centre(cell.into(), self.cell_size).0;
                let kept = self.kept.as_ref().and_then(|kept| kept.follow(cell));
                kept.unwrap_or_else(|| under_centre().map(|own| own.floor).into())
                    .numbers()
                    .plus(by)
            }
        };
        Some((least, size))
    }

    /// An area beside cells and a rect beside an outline, before the turn and after it.
    pub(crate) fn carried(&self, (least, size): Place) -> Option<Place> {
        match (self.has_cells, size) {
            ([true, true], _) => self.area((least, size)),
            ([false, false], _) => self.rect((least, size)),
            ([true, false], None) => Some(match self.lattice_map {
                Some(_) => (self.centre(self.area((least, None))?.0), None),
                None => (self.point(self.centre(least)), None),
            }),
            ([true, false], Some(size)) => {
                self.rect((self.in_units(least), Some(self.in_units(size))))
            }
            ([false, true], None) => Some((self.cell_size.numbers_of(self.point(least)), None)),
            ([false, true], Some(_)) => self
                .rect((least, size))
                .map(|(least, size)| (self.in_cells(least), size.map(|own| self.in_cells(own)))),
        }
    }

    /// The centre of the cell with these `numbers`, which on squares may be fractions.
    pub(super) fn centre(&self, numbers: Point) -> Point {
        let cell = Cell::new(numbers.x as i64, numbers.y as i64);
        match self.lattice {
            Lattice::Square => self.cell_size.centre_of(numbers),
            lattice => lattice.point(lattice.fine(cell), self.cell_size),
        }
    }

    /// The corners of a place before the turn, as points. A cell has its centre.
    pub(super) fn corners(&self, (least, size): Place, is_in_cells: bool) -> Vec<Point> {
        let Some(size) = size else {
            return vec![if is_in_cells { self.centre(least) } else { least }];
        };
        let end = least.plus(size);
        let corners = [least, Point::new(end.x, least.y), end, Point::new(least.x, end.y)];
        corners.map(|corner| if is_in_cells { self.in_units(corner) } else { corner }).into()
    }
}
