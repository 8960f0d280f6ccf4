//! What every step of a turn needs to know.

use super::effects::{Effects, Shift};
use crate::convert::Cover;
use crate::error::Result;
use crate::grid::{Form, Forms, LatticeMap};
use crate::limits;
use crate::math::Grid;
use crate::math::{Isometry, Point, Step, check_reach};
use crate::piece::model::Piece;
use crate::piece::turn::{Snap, Turn};
use crate::rules::Motion;

/// A [`Turn`] as it applies to one piece.
pub(super) struct PreparedTurn<'a> {
    pub(super) source: &'a Piece,
    pub(super) request: &'a Turn,
    /// That of the piece, which it may take a search to find.
    pub(super) origin: Point,
    /// The flip and the turn, about the piece's origin and under its y axis.
    pub(super) isometry: Isometry,
    /// On hexagons and triangles, what the turn does to the cells, if it keeps them cells.
    pub(super) lattice_map: Option<LatticeMap>,
    /// The forms of the result.
    pub(super) forms: Forms,
}

impl<'a> PreparedTurn<'a> {
    #[inline]
    pub(super) fn new(source: &'a Piece, request: &'a Turn) -> Self {
        let (origin, is_square) = (source.origin(), source.lattice().is_square());
        let pivot = source.pivot_at(origin);
        let isometry = Isometry::new(request.angle, request.flip, source.y_axis(), pivot);
        let lattice_map = if is_square { None } else { source.lattice_map(request, origin).ok() };
        Self { source, request, origin, isometry, lattice_map, forms: request.forms_for(source) }
    }

    /// The grid that the corners snap to.
    #[inline]
    pub(super) fn grid(&self) -> Option<Step> {
        let source = self.source;
        let snaps = match self.request.snap {
            Some(Snap::Cells | Snap::None) => false,
            // The flag wins over the file's "none", but states no step.
            Some(Snap::Corners) if source.settings.grid_step == Some(Grid::None) => {
                source.settings.cell_size.is_some() || source.snaps_unasked()
            }
            Some(Snap::Corners) | None => source.snaps(),
        };
        snaps.then(|| source.grid_step())
    }

    /// Where the turn, which had these `effects`, takes what is on the piece.
    pub(super) fn motion(&self, effects: &mut Effects) -> Box<Motion> {
        let (source, request) = (self.source, self.request);
        let mut motion = source.motion(request.angle, request.flip);
        motion.has_cells[1] = !self.forms.has(Form::Corners);
        motion.kept = effects.kept.take();
        if let Some(Shift { from, to }) = effects.shift {
            motion.shift = to.minus(self.isometry.unsnapped(from));
        }
        (motion.grid, motion.is_lenient) = (request.grid_of(&source.settings), request.is_lenient);
        if self.grid().is_some() {
            motion.slant_step = if source.shape.is_some() { self.grid() } else { Some(Step::ONE) };
        }
        Box::new(motion)
    }

    /// The rule for its cells. At a right angle, `Keep` is `Center` with congruent quarter turns.
    pub(super) fn cover(&self) -> Cover {
        let has_own_cells = self.source.shape.is_none() || self.source.has_own_cells;
        let default =
            if has_own_cells || self.isometry.is_right() { Cover::Keep } else { Cover::Center };
        self.request.cover.unwrap_or(default)
    }

    /// Whether the result has an outline that is drawn around its cells.
    #[inline]
    pub(super) fn traces_cells(&self) -> bool {
        self.request.snap == Some(Snap::Cells) && self.forms.has(Form::Corners)
    }

    /// Refuses `corners`, anchors and an origin that lie too far out for `grid`.
    #[inline]
    pub(super) fn check_limits(&self, corners: &[Point], grid: Option<Step>) -> Result<()> {
        let source = self.source;
        corners.iter().try_for_each(|&corner| check_reach("the corner", corner, grid))?;
        source.anchors.iter().try_for_each(|anchor| check_reach("the anchor", anchor.1, grid))?;
        // Cells were held to the limit as they were read, but a size with many digits lowers it.
        let size = source.cell_size();
        if let Some(tiles) = source.own_tiles().filter(|_| size.most() < limits::STEPS) {
            let mut ends = tiles.frame().into_iter().flat_map(|frame| [frame.min, frame.max]);
            ends.try_for_each(|end| {
                check_reach("the cell at", size.point(end.into()), Some(size))
            })?;
        }
        // A default origin lies in the piece's box, and the last cell ends one past the limit.
        let in_own_box =
            source.origin.is_none() && source.shape.is_none() && grid == Some(source.cell_size());
        if in_own_box { Ok(()) } else { check_reach("the origin", self.isometry.origin(), grid) }
    }
}
