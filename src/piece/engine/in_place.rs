//! The fast path: a plain piece turns where it is, if its owner need hear nothing of the turn.

use super::effects::Effects;
use super::outline;
use super::prepared::PreparedTurn;
use crate::geometry::Shape;
use crate::grid::{Cell, CellMap, Form, Forms, Frame};
use crate::math::{Angle, Isometry, Point, Step};
use crate::piece::model::Piece;
use crate::piece::turn::Turn;

impl Piece {
    /// Makes it what [`turn`](Self::turn) would give without a warning, or else leaves it alone.
    #[inline]
    pub(crate) fn turn_in_place(&mut self, request: &Turn) -> Option<()> {
        if !self.is_plain(request) {
            None
        } else if self.forms == Forms::only(Form::Corners) {
            self.turn_outline(request)
        } else if self.forms == Forms::only(Form::Cells) {
            self.turn_cells(request)
        } else {
            None
        }
    }

    /// For a piece whose squares have the box `frame`: its origin, and where a right angle takes
    /// them, unless it takes them off the grid.
    #[inline]
    pub(crate) fn right_angle(&self, frame: Frame, request: &Turn) -> Option<(Point, CellMap)> {
        let origin = self.origin.unwrap_or_else(|| self.centre_of(frame));
        self.unit_map(origin, request).map(|map| (origin, map))
    }

    /// Whether it lies on a grid of 1, within the limits, and its quarter turns do too.
    pub(crate) fn plainly_keeps_its_grid(&self) -> bool {
        let corners = self.shape.as_ref().map_or(&[][..], Shape::corners);
        let fits = |&own: &Point| Step::ONE.holds(own) & own.is_within(Step::ONE.reach());
        (self.grid_step() == Step::ONE && corners.iter().all(fits))
            && self.unit_map(self.origin(), &Angle::RIGHT.into()).is_some()
    }

    #[inline]
    fn unit_map(&self, origin: Point, request: &Turn) -> Option<CellMap> {
        let is_usual = self.lattice().is_square() && self.cell_size() == Step::ONE;
        let is_near = origin.is_within(Step::ONE.reach());
        if !(is_usual && is_near && request.angle.is_right() && self.is_plain(request)) {
            return None;
        }
        let isometry = Isometry::new(request.angle, request.flip, self.y_axis(), origin);
        CellMap::on_grid(&isometry, Step::ONE)
    }

    /// Whether the shape is all that turns, and it keeps its form.
    #[inline]
    fn is_plain(&self, request: &Turn) -> bool {
        let keeps_forms = request.forms_for(self) == self.forms && !request.normalize;
        keeps_forms && self.anchors.is_empty() && !self.settings.has_roles()
    }

    #[inline]
    fn turn_outline(&mut self, request: &Turn) -> Option<()> {
        let (turn, mut effects) = (PreparedTurn::new(self, request), Effects::default());
        if turn.traces_cells() {
            return None;
        }
        let (shape, origin) = (outline::turn_corners(&turn, &mut effects).ok()?, turn.origin);
        effects.list.is_empty().then(|| (self.shape, self.origin) = (Some(shape), Some(origin)))
    }

    #[inline]
    fn turn_cells(&mut self, request: &Turn) -> Option<()> {
        if self.lattice().is_square() {
            let (origin, map) = self.right_angle(self.own_tiles()?.frame()?, request)?;
            return self.move_cells(origin, |cell| map.apply(cell));
        }
        let origin = self.origin();
        let is_near = self.cell_size() == Step::ONE && origin.is_within(Step::ONE.reach());
        let map = self.lattice_map(request, origin).ok().filter(|_| is_near)?;
        self.move_cells(origin, |cell| map.apply(cell))
    }

    #[inline]
    fn move_cells(&mut self, origin: Point, map: impl Fn(Cell) -> Cell) -> Option<()> {
        let list = self.tiles.as_mut()?.cells.as_list_mut().filter(|own| own.has_no_values())?;
        list.map_in_place(map);
        self.origin = Some(origin);
        Some(())
    }
}
