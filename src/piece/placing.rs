//! Where the states of a table lie, and the one point that they turn about.

use super::model::Piece;
use crate::grid::{Cell, Frame, LatticeMap};
use crate::math::{Angle, Bounds, Isometry, Point};

pub(super) struct Placing<'a> {
    pub(super) piece: &'a Piece,
    /// Each with how many of the lattice's least turns it is from the piece, if it is any.
    pub(super) states: Vec<(&'a Piece, Option<usize>)>,
}

/// The least x and y of `piece`: a point on squares, and else the numbers of a cell.
pub(super) fn start(piece: &Piece) -> Point {
    match piece.own_tiles().filter(|_| !piece.lattice().is_square()) {
        Some(tiles) => tiles.cells.frame().map(|frame| frame.min.numbers()),
        None => piece.bounds().map(|bounds| bounds.min()),
    }
    .unwrap_or_default()
}

impl Placing<'_> {
    /// How far each state lies from the piece turned about `origin`.
    pub(super) fn shifts(&self, origin: Point) -> impl Iterator<Item = Option<Point>> {
        self.states.iter().map(move |&(state, steps)| {
            Some(start(state).minus(self.turned_start(steps?, origin)?))
        })
    }

    fn turned_start(&self, steps: usize, origin: Point) -> Option<Point> {
        let (piece, lattice) = (self.piece, self.piece.lattice());
        if lattice.is_square() {
            let (motion, own) = (
                Isometry::new(Angle::quarters(steps), false, piece.y_axis(), origin),
                piece.bounds()?,
            );
            return Some(
                Bounds::around([own.min(), own.max()].map(|corner| motion.unsnapped(corner)))?
                    .min(),
            );
        }
        let map = self.map(steps, lattice.pivot(Cell::new(origin.x as i64, origin.y as i64)));
        Some(
            Frame::around(piece.own_tiles()?.cells.iter().map(|cell| map.apply(cell)))?
                .min
                .numbers(),
        )
    }

    fn map(&self, steps: usize, pivot: Cell) -> LatticeMap {
        LatticeMap::turn(self.piece.lattice(), steps, false, self.piece.y_axis(), pivot)
    }

    pub(super) fn pivot(&self) -> Option<Point> {
        let mut turned = self
            .states
            .iter()
            .filter_map(|&(state, steps)| Some((state, steps.filter(|&steps| steps > 0)?)));
        let pivot = turned.find_map(|(state, steps)| {
            if self.piece.lattice().is_square() {
                self.square_pivot(state, steps)
            } else {
                self.lattice_pivot(state, steps)
            }
        });
        pivot.filter(|&pivot| self.shifts(pivot).flatten().all(|moved| moved == Point::default()))
    }

    /// A turn R and then a move t is a turn about (t + Rt) / 2, or about t / 2 if R is a half turn.
    fn square_pivot(&self, state: &Piece, steps: usize) -> Option<Point> {
        let (zero, y_axis) = (Point::default(), self.piece.y_axis());
        let moved = state.bounds()?.min().minus(self.turned_start(steps, zero)?);
        let turned = Isometry::new(Angle::quarters(steps), false, y_axis, zero).direction(moved);
        let doubled = if steps == 2 { moved } else { moved.plus(turned) };
        Some(Point::new(doubled.x / 2.0, doubled.y / 2.0))
    }

    /// A turn R of 60° either way and then a move t is a turn about Rt.
    fn lattice_pivot(&self, state: &Piece, steps: usize) -> Option<Point> {
        let (lattice, zero) = (self.piece.lattice(), Cell::default());
        let first = |piece: &Piece, map: LatticeMap| {
            piece.own_tiles()?.cells.iter().map(|cell| map.fine(lattice.fine(cell))).min()
        };
        // The pivot of the piece's own origin is a point of its lattice, whatever its parity.
        let own = lattice.pivot(self.piece.origin_cell());
        let moved = first(state, self.map(0, own))? - first(self.piece, self.map(steps, own))?;
        let pivot = own + self.map(steps, zero).fine(moved);
        let cell = if pivot == own { self.piece.origin_cell() } else { lattice.cell(pivot) };
        (matches!(steps, 1 | 5) || pivot == own).then(|| cell.numbers())
    }
}
