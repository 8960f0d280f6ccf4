//! The points that the sweep has yet to visit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::exact_point::ExactPoint;

/// Only one column of the grid is put in order at a time: one heap of all would outgrow the cache.
#[derive(Default)]
pub(super) struct Ahead {
    /// The column that the sweep is in.
    column: Option<i64>,
    near: BinaryHeap<Reverse<ExactPoint>>,
    far: BTreeMap<i64, Vec<ExactPoint>>,
}

impl Ahead {
    pub(super) fn push(&mut self, point: ExactPoint) {
        if Some(point.column()) == self.column {
            self.near.push(Reverse(point));
        } else {
            self.far.entry(point.column()).or_default().push(point);
        }
    }

    /// Takes the first point with all its copies, or gives `start` if that comes sooner.
    pub(super) fn take_first(&mut self, start: Option<ExactPoint>) -> Option<ExactPoint> {
        if self.near.is_empty() {
            let first = self.far.keys().next().copied();
            let column = start.iter().map(ExactPoint::column).chain(first).min()?;
            self.column = Some(column);
            if first == self.column {
                self.near.extend(self.far.remove(&column).into_iter().flatten().map(Reverse));
            }
        }
        let at = start.iter().chain(self.near.peek().map(|point| &point.0)).min()?.clone();
        while self.near.peek().is_some_and(|point| point.0 == at) {
            self.near.pop();
        }
        Some(at)
    }
}
