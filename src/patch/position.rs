//! Where a turned piece goes when its notation has no way to say where it is.

use std::borrow::Cow;

use super::common_box::CommonBox;
use super::fields::{self, Descent};
use crate::error::Result;
use crate::grid::{Cell, CellMap, Form, Frame, LatticeMap};
use crate::json::Patches;
use crate::limits;
use crate::math::{Bounds, Isometry, Point, Step, check_reach};
use crate::piece::{Piece, Snap, Turned};
use crate::read::build;
use crate::read::plan::PiecePlan;
use crate::rules::Motion;
use crate::rules::altitudes::Landing;
use crate::warning::Warning;

/// What stays in place through a turn.
#[derive(Clone, Copy, PartialEq)]
enum Fixed {
    Origin,
    /// A matrix without `at` turns within its box.
    Box,
    /// A list of cells without an origin keeps its least x and y, so that it does not drift.
    LeastCell(Cell),
    /// So does a box with an odd and an even side, whose default origin changes with each turn.
    LeastCorner(Point),
    /// So does the box of pieces that turn together.
    Group(Bounds),
    /// A stored state moves by so much, as its piece did.
    Offset(Point),
}

/// A piece of a file, ready to be turned in its place.
pub(super) struct Position<'p> {
    /// The piece to turn.
    pub(super) source: Cow<'p, Piece>,
    fixed: Fixed,
    /// The origin that the file gives, which a flag may have overruled.
    pivot: Option<Point>,
}

/// A result, where the file will have it.
pub(super) struct Placed {
    pub(super) piece: Piece,
    /// Where the file's own origin now is.
    pub(super) pivot: Option<Point>,
    /// How far it moved to keep its least corner.
    offset: Point,
    motion: Option<Box<Motion>>,
    order: Option<Order>,
    /// The turn before that move, and the grid that the corners snapped to.
    isometry: Isometry,
    grid: Option<Step>,
}

/// Where each cell went.
#[derive(Clone, Copy)]
enum Order {
    /// A right angle, and then a move.
    Squares(CellMap, Cell),
    Lattice(LatticeMap),
}

/// Moves a matrix to where one without `at` is.
pub(super) fn to_own_box(piece: &mut Piece) -> Result<()> {
    let Some(frame) = piece.tiles.as_ref().and_then(|tiles| tiles.frame()) else { return Ok(()) };
    piece.move_cells_to(frame, Cell::default())?;
    // Parity may have left the first column empty.
    if !piece.lattice().is_square() {
        piece.tiles.iter_mut().for_each(|tiles| tiles.pad_to(Frame::around([Cell::default()])));
    }
    Ok(())
}

/// The least corner of the box of `piece`, if turning it again and again about its default origin
/// would make it walk away.
pub(super) fn drifting_corner(piece: &Piece) -> Option<Point> {
    if piece.origin.is_some() || !piece.lattice().is_square() {
        return None;
    }
    let (all, unit) = (piece.outer_box()?, piece.unit());
    let is_uneven = (unit.count(all.width())? + unit.count(all.height())?) % 2 == 1;
    // Snapping moves a box that is off the grid, and it must not move back.
    (is_uneven && (unit.holds(all.min()) || !piece.snaps())).then(|| all.min())
}

/// The move that brings the box `all` back to its least corner after a right angle.
pub(super) fn way_back(all: Bounds, turn: &Isometry) -> Point {
    let turned = Bounds::around([all.min(), all.max()].map(|corner| turn.unsnapped(corner)));
    all.min().minus(turned.expect("there are two").min())
}

impl<'p> Position<'p> {
    /// `plans` are those that may give the origin of `piece`, the one with its shape last.
    #[inline]
    pub(super) fn new(piece: &'p Piece, plans: [&PiecePlan; 2], is_right: bool) -> Self {
        let own = plans.iter().find_map(|plan| plan.origins.first());
        let pivot = own.and_then(|own| build::origin(own.chosen(), piece.cell_size()).ok());
        let least = piece.own_tiles().and_then(|tiles| tiles.cells.frame()).map(|frame| frame.min);
        let group = plans[0].group.filter(|&all| {
            Piece::around(all, &piece.settings).and_then(|own| drifting_corner(&own)).is_some()
        });
        let fixed = match least {
            _ if plans[1].is_a_box() && piece.origin.is_none() => {
                Fixed::LeastCorner(Point::default())
            }
            _ if piece.forms.has_picture() && plans[1].at.is_none() => Fixed::Box,
            _ if is_right && group.is_some() => Fixed::Group(group.expect("it is there")),
            Some(least) if piece.origin.is_none() && piece.forms.has(Form::Cells) => {
                Fixed::LeastCell(least)
            }
            _ => drifting_corner(piece)
                .filter(|_| is_right)
                .map_or(Fixed::Origin, Fixed::LeastCorner),
        };
        let mut source = Cow::Borrowed(piece);
        // The default origin never leaves the grid, and within a box any origin gives the same.
        if fixed == Fixed::Box
            && is_right
            && piece.origin.is_some()
            && piece.shape.is_none()
            && piece.lattice().is_square()
        {
            source.to_mut().origin = None;
        }
        Self { source, fixed, pivot }
    }

    /// Turns about `origin`, unless the position does not depend on one.
    pub(super) fn about(&mut self, origin: Point) {
        if self.fixed != Fixed::Box {
            (self.fixed, self.source.to_mut().origin) = (Fixed::Origin, Some(origin));
        }
    }

    /// Moves with `other`, unless it has no position.
    pub(super) fn follow(&mut self, other: &Placed) {
        if self.fixed == Fixed::Origin {
            self.fixed = Fixed::Offset(other.offset);
        }
    }

    /// Keeps the least x and y of `other`, if it keeps any.
    pub(super) fn like(&mut self, other: &Piece) {
        let least = other.own_tiles().and_then(|tiles| tiles.cells.frame());
        if let (Fixed::LeastCell(own), Some(frame)) = (&mut self.fixed, least) {
            *own = frame.min;
        }
    }

    /// Its cells' box, if it keeps their least x and y on a lattice of squares.
    pub(super) fn loose_frame(&self) -> Option<Frame> {
        let is_loose =
            matches!(self.fixed, Fixed::LeastCell(_)) && self.source.lattice().is_square();
        self.source.own_tiles().filter(|_| is_loose)?.cells.frame()
    }

    /// Goes to its place in the box that it shares with other states.
    pub(super) fn within(&mut self, common: &CommonBox) {
        if let Some(frame) = self.loose_frame() {
            self.fixed = Fixed::LeastCell(common.least(frame));
        }
    }

    /// The same for a stored state, whose own notation says whether it has a position.
    pub(super) fn for_state(&self, state: &PiecePlan) -> Position<'_> {
        let has_picture =
            state.shapes.iter().any(|shape| matches!(shape.form(), Form::Matrix | Form::Rows));
        let fixed = match self.fixed {
            _ if has_picture && state.at.is_none() => Fixed::Box,
            // polyturn's own tables give `at` only where it is not (0, 0), and then the origin too.
            Fixed::Box => Fixed::Origin,
            fixed => fixed,
        };
        Position { source: Cow::Borrowed(&self.source), fixed, pivot: self.pivot }
    }

    /// Moves `turned`, which came from the source, to its place.
    #[inline]
    pub(super) fn place(&self, mut turned: Turned) -> Result<Placed> {
        let (source, turn) = (&*self.source, turned.turn);
        let (mut motion, mut piece) = (turned.motion.take(), turned.into_piece());
        let origin = piece.origin();
        let offset = match (self.fixed, piece.outer_box()) {
            _ if turn.normalize => Point::default(),
            (Fixed::LeastCorner(least), Some(all)) => least.minus(all.min()),
            (Fixed::Group(all), _) => way_back(
                all,
                &Isometry::new(turn.angle, turn.flip, source.y_axis(), source.origin()),
            ),
            (Fixed::Offset(offset), _) => offset,
            _ => Point::default(),
        };
        // Cells beside an outline on a finer grid cannot follow it by less than a cell.
        if offset != Point::default() && (piece.tiles.is_none() || piece.cell_size().holds(offset))
        {
            piece = piece.moved_but_for_keys(offset)?;
        }
        if self.fixed == Fixed::Box
            && !turn.angle.is_right()
            && !turn.normalize
            && source.lattice().is_square()
        {
            let frame = source.tiles.as_ref().and_then(|tiles| tiles.frame());
            piece.tiles.iter_mut().for_each(|tiles| tiles.pad_to(frame));
        }
        match (self.fixed, piece.tiles.as_ref().and_then(|tiles| tiles.cells.frame())) {
            (Fixed::Box, _) => to_own_box(&mut piece)?,
            (Fixed::LeastCell(least), Some(frame)) if !turn.normalize => {
                piece.move_cells_to(frame, least)?
            }
            _ => {}
        }
        motion.iter_mut().for_each(|motion| piece.complete(motion, source, origin));
        let about = |origin| Isometry::new(turn.angle, turn.flip, source.y_axis(), origin);
        let isometry = about(source.origin());
        let grid = match turn.snap {
            Some(Snap::None) => None,
            Some(Snap::Cells) => Some(source.cell_size()),
            Some(Snap::Corners) if piece.is_on_grid() => Some(source.grid_step()),
            _ => source.snaps().then(|| source.grid_step()),
        };
        if !source.lattice().is_square() {
            let lattice = source.lattice();
            let by = lattice.pivot(piece.origin_cell()) - lattice.pivot(source.origin_cell());
            let map = source.lattice_map(&turn, source.origin())?.shifted(by);
            // The pivot of a matrix stays on its cell, even if a flag has named another origin.
            let follow = |pivot: Point| {
                let own = if self.fixed == Fixed::Box && pivot != source.origin() {
                    map
                } else {
                    LatticeMap::shift(lattice, by)
                };
                own.apply(Cell::new(pivot.x as i64, pivot.y as i64)).numbers()
            };
            return Ok(Placed {
                piece,
                pivot: self.pivot.map(follow),
                offset,
                motion,
                order: Some(Order::Lattice(map)),
                isometry,
                grid,
            });
        }
        let pivot = self.pivot.map(|pivot| {
            let pivot = if self.fixed == Fixed::Box { isometry.unsnapped(pivot) } else { pivot };
            pivot.plus(piece.origin().minus(source.origin()))
        });
        let order = match (&source.tiles, &piece.tiles) {
            (Some(old), Some(new)) if turn.angle.is_right() && piece.forms.has(Form::Cells) => {
                let map = CellMap::new(&about(Point::default()), Step::ONE);
                let turned = old.cells.frame().map(|frame| map.frame(frame));
                turned
                    .zip(new.cells.frame())
                    .map(|(turned, new)| Order::Squares(map, new.min - turned.min))
            }
            _ => None,
        };
        Ok(Placed { piece, pivot, offset, motion, order, isometry, grid })
    }
}

impl Placed {
    /// Patches the shapes that `plan` names. `source` is the plan of the piece that was turned.
    #[inline]
    pub(super) fn patch_shapes<'a>(
        &self,
        patches: &mut Patches,
        [plan, source]: [&PiecePlan<'a>; 2],
        old: Option<&Piece>,
    ) -> Result<()> {
        let map = self.order.map(|order| {
            move |cell| match order {
                Order::Squares(map, by) => map.apply(cell) + by,
                Order::Lattice(map) => map.apply(cell),
            }
        });
        let order = source.cell_list().zip(map.as_ref().map(|map| map as &dyn Fn(Cell) -> Cell));
        let by = || self.piece.origin().minus(self.isometry.origin());
        let place = &|corner| self.isometry.unsnapped(corner).plus(by());
        let landing = Some(Landing { place, grid: self.grid, is_flipped: self.isometry.flips() });
        fields::shapes(patches, plan, old, &self.piece, Descent { order, landing })
    }

    /// Patches all else that `plan` names. `old` is the piece that it gave.
    #[inline]
    pub(super) fn patch_keys(
        &self,
        patches: &mut Patches,
        plan: &PiecePlan,
        old: &Piece,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        if let Some(pivot) = self.pivot {
            fields::origin(patches, plan, pivot, &self.piece)?;
        }
        fields::anchors(patches, plan, &self.piece)?;
        let Some(mut motion) = self.motion.clone() else { return Ok(()) };
        // A size is the box itself, which a slant does not keep upright.
        if plan.is_a_box() {
            motion.sizes = None;
        }
        let told = warnings.len();
        fields::keys(patches, plan, (&motion, old.style()), warnings)?;
        Warning::attribute(&mut warnings[told..], old.name());
        Ok(())
    }
}

/// Refuses a turned piece that lies too far out to be turned back.
#[inline]
pub(super) fn check_way_back(piece: &Piece) -> Result<()> {
    let (step, corners) = (piece.grid_step(), piece.shape.iter().flat_map(|shape| shape.corners()));
    let reach = step.reach().min(limits::UNSNAPPED);
    corners.filter(|corner| !corner.is_within(reach)).try_for_each(|&corner| {
        check_reach("the turned corner", corner, piece.snaps().then_some(step))
    })
}
