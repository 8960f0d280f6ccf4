//! The cell nearest to a point, by a k-d tree laid out in one slice.

use std::borrow::Cow;
use std::cell::OnceCell;

use glam::DVec2;

use crate::grid::{Cell, CellStore};

/// Those of `cells` that are further than `reach` from all `others`.
pub(crate) fn far_cells(
    cells: &CellStore,
    others: &CellStore,
    reach: f64,
) -> impl Iterator<Item = Cell> {
    let nearest = OnceCell::new();
    let is_far = move |cell: &Cell| {
        // The nearest cell of a region to one outside it is at its rim.
        let is_rim = |own: &Cell| {
            let sides = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(Cell::from);
            sides.into_iter().any(|side| others.palette_index_at(*own + side).is_none())
        };
        let nearest =
            nearest.get_or_init(|| Nearest::new(others.iter().filter(is_rim).collect::<Vec<_>>()));
        let point = cell.numbers().vector();
        let found = nearest.cells.get(nearest.find(point + 0.5));
        found.is_none_or(|other| other.numbers().vector().distance(point) > reach)
    };
    cells.iter().filter(|&cell| others.palette_index_at(cell).is_none()).filter(is_far)
}

pub(super) struct Nearest<'a> {
    cells: Cow<'a, [Cell]>,
    /// Indices of cells. The middle of each stretch splits it, by x and by y in turn.
    tree: Vec<u32>,
}

impl<'a> Nearest<'a> {
    pub(super) fn new(cells: impl Into<Cow<'a, [Cell]>>) -> Self {
        let cells = cells.into();
        let mut tree: Vec<u32> = (0..cells.len() as u32).collect();
        split(&cells, &mut tree, 0);
        Self { cells, tree }
    }

    /// The index of the cell whose centre is nearest to `point`. The first of equals wins.
    pub(super) fn find(&self, point: DVec2) -> usize {
        let mut best = (f64::INFINITY, 0);
        self.search(&self.tree, 0, point - 0.5, DVec2::ZERO, &mut best);
        best.1 as usize
    }

    /// `gap` is how far `point` is, on each axis, from the region that `tree` lies in.
    fn search(
        &self,
        tree: &[u32],
        axis: usize,
        point: DVec2,
        mut gap: DVec2,
        best: &mut (f64, u32),
    ) {
        let middle = tree.len() / 2;
        let Some(&index) = tree.get(middle).filter(|_| gap.length_squared() <= best.0) else {
            return;
        };
        let cell = self.cells[index as usize];
        let offset = point - DVec2::new(cell.x as f64, cell.y as f64);
        if (offset.length_squared(), index) < *best {
            *best = (offset.length_squared(), index);
        }
        let (smaller, larger) = (&tree[..middle], &tree[middle + 1..]);
        let (near, far) = if offset[axis] < 0.0 { (smaller, larger) } else { (larger, smaller) };
        self.search(near, 1 - axis, point, gap, best);
        gap[axis] = offset[axis];
        self.search(far, 1 - axis, point, gap, best);
    }
}

fn split(cells: &[Cell], tree: &mut [u32], axis: usize) {
    if tree.len() > 1 {
        let key = |&index: &u32| <[i64; 2]>::from(cells[index as usize])[axis];
        let (smaller, _, larger) = tree.select_nth_unstable_by_key(tree.len() / 2, key);
        split(cells, smaller, 1 - axis);
        split(cells, larger, 1 - axis);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_cell() {
        let cells: Vec<Cell> =
            (0..400).filter(|n| n * n % 7 == 2).map(|n| Cell::new(n % 20, n / 20)).collect();
        let nearest = Nearest::new(&cells);
        for n in 0..3600 {
            let point = DVec2::new(f64::from(n % 60) / 2.0 - 5.0, f64::from(n / 60) / 2.0 - 5.0);
            let distance = |cell: &Cell| {
                point.distance_squared(DVec2::new(cell.x as f64, cell.y as f64) + 0.5)
            };
            let wanted = cells.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(Some(&cells[nearest.find(point)]), wanted);
        }
    }
}
