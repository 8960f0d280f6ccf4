//! Gives covered cells the values of the source cells that they came from.

use std::cell::LazyCell;

use super::nearest::Nearest;
use crate::grid::{CellStore, Run};
use crate::math::{Isometry, Step};

/// Each of `covered` takes the value of the source cell under its centre, or else of the nearest.
pub(crate) fn paint(covered: &[Run], source: &CellStore, turn: &Isometry, size: Step) -> CellStore {
    let palette = source.palette().clone();
    if palette.len() < 2 || source.is_empty() {
        return CellStore::from_runs(covered, palette, |_| 0);
    }
    let inverse = turn.inverse();
    // A centre on a border is nudged by (−ε, −ε²), as it is for covering.
    let (first, second) = (inverse.signs(0), inverse.signs(1));
    let nudged_down = [0, 1].map(|axis| first[axis].then(second[axis]).is_gt());
    let list = LazyCell::new(|| source.to_list());
    let nearest = LazyCell::new(|| Nearest::new(list.as_slice()));
    CellStore::from_runs(covered, palette, |cell| {
        let (floors, estimate) = inverse.centre(cell.into(), size);
        let under = [0, 1]
            .map(|axis| if nudged_down[axis] { floors[axis].below() } else { floors[axis].floor });
        source.palette_index_at(under.into()).unwrap_or_else(|| {
            let index = nearest.find(estimate);
            list.palette_index(index)
        })
    })
}
