//! Gives covered cells the values of the source cells that they came from.

use std::cell::LazyCell;

use super::nearest::Nearest;
use crate::grid::{Cell, Cells};
use crate::math::{Isometry, Step};

/// Each of `covered` takes the value of the source cell under its centre, or else of the nearest.
pub(crate) fn paint(covered: Vec<Cell>, source: &Cells, turn: &Isometry, size: Step) -> Cells {
    if source.palette().len() < 2 || source.is_empty() {
        return Cells::from_sorted(covered, Vec::new(), source.palette().clone());
    }
    let inverse = turn.inverse();
    // A centre on a border is nudged by (−ε, −ε²), as it is for covering.
    let (first, second) = (inverse.signs(0), inverse.signs(1));
    let nudged_down = [0, 1].map(|axis| first[axis].then(second[axis]).is_gt());
    let nearest = LazyCell::new(|| Nearest::new(source.as_slice()));
    let palette_indices = covered.iter().map(|&cell| {
        let (floors, estimate) = inverse.centre(cell.into(), size);
        let under = [0, 1]
            .map(|axis| if nudged_down[axis] { floors[axis].below() } else { floors[axis].floor });
        source
            .palette_index(source.index_of(under.into()).unwrap_or_else(|| nearest.find(estimate)))
    });
    let palette_indices = palette_indices.collect();
    Cells::from_sorted(covered, palette_indices, source.palette().clone())
}
