//! Where the states of a table go, if they are lists of cells with no origin.

use crate::grid::{Cell, CellMap, Frame};
use crate::math::{Isometry, Point, Step, YAxis};
use crate::piece::Turn;

/// The box around all the states, which keeps its least x and y through a right angle.
pub(super) struct CommonBox {
    all: Frame,
    map: CellMap,
    /// If the states are all pushed into one corner: whether that has the greatest x, and y.
    corner: Option<[bool; 2]>,
}

impl CommonBox {
    pub(super) fn new(states: &[Frame], turn: Turn, y_axis: YAxis) -> Option<Self> {
        let all = states.iter().copied().reduce(Frame::union)?;
        let shares = |edge: fn(Frame) -> i64| states.iter().all(|&own| edge(own) == edge(all));
        let side = |least, greatest| (shares(least) || shares(greatest)).then(|| !shares(least));
        let (x, y) =
            (side(|own| own.min.x, |own| own.max.x), side(|own| own.min.y, |own| own.max.y));
        let motion = Isometry::new(turn.angle, turn.flip, y_axis, Point::default());
        Some(Self { all, map: CellMap::new(&motion, Step::ONE), corner: x.zip(y).map(Into::into) })
    }

    /// The least x and y that a state in `frame` has after the turn.
    pub(super) fn least(&self, frame: Frame) -> Cell {
        let turned = self.map.frame(frame);
        let Some([is_right, is_last]) = self.corner else {
            return self.all.min + (turned.min - self.map.frame(self.all).min);
        };
        let pushed = frame.max - (turned.max - turned.min);
        Cell::new(
            if is_right { pushed.x } else { frame.min.x },
            if is_last { pushed.y } else { frame.min.y },
        )
    }
}
