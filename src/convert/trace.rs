//! From cells to their outline.

use crate::error::Result;
use crate::geometry::{Shape, too_many_corners};
use crate::grid::{CellStore, Run};
use crate::limits;
use crate::math::Step;

/// The outline of `cells`, with no corner in the middle of a straight side.
pub(crate) fn trace(cells: &CellStore, size: Step) -> Result<Shape> {
    // Equal runs in adjacent rows make one rectangle, so the overlay's work follows the outline.
    let mut rectangles: Vec<[[i64; 2]; 2]> = Vec::new();
    let (mut above, mut current) = (Vec::<(Run, usize)>::new(), Vec::new());
    let mut corners = 0;
    let mut runs = cells.runs().peekable();
    while let Some(&Run { y, .. }) = runs.peek() {
        above.retain(|(run, _)| run.y + 1 == y);
        let mut next = 0;
        while let Some(run) = runs.next_if(|run| run.y == y) {
            next += above[next..].iter().take_while(|(other, _)| other.start < run.start).count();
            let same_start = above.get(next).filter(|(other, _)| other.start == run.start);
            let same_end = above.binary_search_by_key(&run.end, |(other, _)| other.end).is_ok();
            // Each upright side that starts here has two corners.
            corners += 2 * (usize::from(same_start.is_none()) + usize::from(!same_end));
            if corners > limits::CORNERS {
                return Err(too_many_corners());
            }
            let rectangle = match same_start.filter(|(other, _)| other.end == run.end) {
                Some(&(_, rectangle)) => rectangle,
                None => {
                    rectangles.push([[run.start, run.y]; 2]);
                    rectangles.len() - 1
                }
            };
            rectangles[rectangle][1] = [run.end, run.y + 1];
            current.push((run, rectangle));
        }
        std::mem::swap(&mut above, &mut current);
        current.clear();
    }
    Shape::from_rectangles(&rectangles, size)
}
