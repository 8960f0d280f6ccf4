//! Turns, flips and moves of a lattice, in whole numbers.

use super::cell::Cell;
use super::frame::Frame;
use super::lattice::{CellShape, Lattice};
use super::store::CellStore;
use crate::math::YAxis;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LatticeMap {
    lattice: Lattice,
    /// Twice where each axis of the fine grid goes.
    axes: [[i64; 2]; 2],
    /// The fine point `from` goes to `to`.
    from: Cell,
    to: Cell,
}

impl LatticeMap {
    /// An optional flip, and then so many `steps` clockwise as seen, about the fine point `pivot`.
    pub(crate) fn turn(
        lattice: Lattice,
        steps: usize,
        flip: bool,
        y_axis: YAxis,
        pivot: Cell,
    ) -> Self {
        let [x, y] = lattice.doubled_turn();
        let steps = if y_axis == YAxis::Down { steps } else { lattice.turns() - steps };
        let step = |[a, b]: [i64; 2]| [(a * x[0] + b * y[0]) / 2, (a * x[1] + b * y[1]) / 2];
        let axes =
            (0..steps).fold([[if flip { -2 } else { 2 }, 0], [0, 2]], |axes, _| axes.map(step));
        Self { lattice, axes, from: pivot, to: pivot }
    }

    /// A move by a vector of the fine grid.
    pub(crate) fn shift(lattice: Lattice, by: Cell) -> Self {
        Self { lattice, axes: [[2, 0], [0, 2]], from: Cell::default(), to: by }
    }

    /// This, and then a move by a vector of the fine grid.
    pub(crate) fn shifted(self, by: Cell) -> Self {
        Self { to: self.to + by, ..self }
    }

    #[inline]
    pub(crate) fn fine(&self, point: Cell) -> Cell {
        let (relative, [x, y]) = (point - self.from, self.axes); // translate to the origin
        let turned = [0, 1].map(|axis| (relative.x * x[axis] + relative.y * y[axis]) >> 1); // apply the matrix
        self.to + turned.into() // translate back
    }

    #[inline]
    pub(crate) fn apply(&self, cell: Cell) -> Cell {
        self.lattice.cell(self.fine(self.lattice.fine(cell)))
    }
}

impl Lattice {
    /// The vector of the fine grid that takes the cell (0, 0) to `cell`.
    pub(crate) fn vector(self, cell: Cell) -> Cell {
        self.fine(cell) - self.fine(Cell::default())
    }

    /// The fine vector that brings the least x and y of `cells` to `target`. Where parity forbids
    /// that, x is the other of its pair, as 1 is for 0.
    pub(crate) fn vector_to(self, cells: &CellStore, target: Cell) -> Cell {
        // Half the rows of an offset lattice slide in the first move, and the second makes up for that.
        (0..2).fold(Cell::default(), |by, _| {
            let moved = LatticeMap::shift(self, by);
            let least = Frame::around(cells.iter().map(|cell| moved.apply(cell)))
                .map_or(target, |all| all.min);
            let rest = target - least;
            let is_forbidden = self.has_parity() && (rest.x + rest.y) & 1 == 1;
            by + self.vector(if is_forbidden {
                Cell::new(target.x ^ 1, target.y) - least
            } else {
                rest
            })
        })
    }

    /// The cell whose pivot is nearest to the mean of the centres of `cells`. The first of equals wins.
    pub(crate) fn middle(self, cells: &CellStore) -> Cell {
        let (Some(first), count) = (cells.iter().next(), cells.len() as i64) else {
            return Cell::default();
        };
        let add = |sum: Cell, cell: Cell| sum + self.fine(cell);
        let sum = match cells {
            CellStore::List(list) => list.iter().fold(Cell::default(), add),
            CellStore::Dense(_) => cells.iter().fold(Cell::default(), add),
        };
        let weights = if self.shape() == CellShape::FlatHexagon { [1, 3] } else { [3, 1] };
        let distance = |cell: &Cell| {
            let pivot = self.pivot(*cell);
            let [x, y] = [pivot.x * count - sum.x, pivot.y * count - sum.y].map(i128::from);
            weights[0] * x * x + weights[1] * y * y
        };
        let mean = Cell::new(sum.x.div_euclid(count), sum.y.div_euclid(count));
        let near = self.cell(mean);
        if !self.has_parity() {
            // The mean lies between two lines of hexagons, and between two of each.
            let is_flat = self.shape() == CellShape::FlatHexagon;
            let (across, along) = if is_flat { ([3, 0], [0, 1]) } else { ([0, 3], [1, 0]) };
            let far = self.cell(mean + across.into());
            let around = [near, near + along.into(), far, far + along.into()];
            let best = around.into_iter().map(|cell| (distance(&cell), cell)).min();
            return best.expect("there are four").1;
        }
        let around = (-3..4).flat_map(|y| (-3..4).map(move |x| near + Cell::new(x, y)));
        let is_cell =
            |cell: &Cell| !self.is_doubled() || (cell.x + cell.y - first.x - first.y) & 1 == 0;
        around.filter(is_cell).min_by_key(distance).expect("some are cells")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cells;

    #[test]
    fn the_middle_hexagon_is_the_nearest_of_all() {
        use Lattice::*;
        let block = |side: i64| {
            (-side..side).flat_map(move |y| (-side..side).map(move |x| Cell::new(x, y)))
        };
        for lattice in [Hex, HexFlat, HexOddR, HexEvenR, HexOddQ, HexEvenQ] {
            for bits in (1..1_u32 << 16).step_by(211) {
                let cells: Vec<Cell> = block(2)
                    .zip(0..)
                    .filter(|own| bits >> own.1 & 1 == 1)
                    .map(|own| own.0)
                    .collect();
                // The sum of the squared distances is least at the point nearest to the mean.
                let [x, y] = lattice.units().map(|unit| (4.0 * unit * unit).round() as i64);
                let spread = |about: &Cell| {
                    let gaps = cells.iter().map(|&cell| lattice.fine(cell) - lattice.fine(*about));
                    gaps.map(|gap| x * gap.x * gap.x + y * gap.y * gap.y).sum::<i64>()
                };
                let store = CellStore::List(Cells::new(cells.iter().copied()).unwrap());
                assert_eq!(
                    Some(lattice.middle(&store)),
                    block(4).min_by_key(spread),
                    "{lattice:?} {cells:?}"
                );
            }
        }
    }
}
