//! What a turn did to a piece besides turning it, as data.

use std::sync::Arc;

use crate::convert::Kept;
use crate::geometry::{Damage, Topology};
use crate::grid::{Form, Value};
use crate::math::{Isometry, Point, Step};

/// One thing that the owner of a piece should hear of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    /// A right angle left it off the grid of `step`, so it moved onto that as a whole.
    Shifted {
        what: Moved,
        by: Point,
        step: Step,
        off_grid: OffGrid,
    },
    /// At a right angle its corners snapped in different directions.
    Deformed {
        step: Step,
    },
    /// The step of 1, which nobody stated, is too coarse for it.
    Distorted,
    /// A sliver came out inside out.
    Reversed {
        cause: Cause,
    },
    /// The outline was no longer valid.
    Rebuilt {
        cause: Cause,
        has_fewer_parts: bool,
    },
    /// So many parts cover the centre of no cell.
    PartsLost {
        count: usize,
    },
    Split {
        cause: Cause,
        parts: usize,
    },
    HolesLost {
        cause: Cause,
        count: usize,
    },
    Vanished {
        cause: Cause,
    },
    Drifted,
    CountChanged {
        from: usize,
        to: usize,
    },
    /// Its cells have values, and the result is only an outline.
    AllValuesLost,
    ValueLost {
        form: Form,
        value: Value,
    },
    /// Both characters of its rows were taken as empty, and the result no longer tells them apart.
    TwoEmptySymbols([Value; 2]),
    /// Its triples all sum to zero, and it turned as hexagons do.
    LikeCubes,
}

impl Effect {
    /// What broke the piece, if this says that it lost a part or a hole, or came apart.
    #[inline]
    pub(super) fn breakage(&self) -> Option<Cause> {
        match *self {
            Self::Rebuilt { cause, has_fewer_parts: true }
            | Self::Split { cause, .. }
            | Self::HolesLost { cause, .. }
            | Self::Vanished { cause } => Some(cause),
            Self::PartsLost { .. } => Some(Cause::Covering { would_keep_help: false }),
            _ => None,
        }
    }
}

/// What moved the edges of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Of corners, to the grid.
    Snapping,
    /// Of corners that are not snapped, to the nearest `f64`.
    Rounding,
    /// With cells.
    Covering { would_keep_help: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moved {
    Piece,
    /// The outline beside them has a grid of its own, and may stay where it is.
    Cells,
}

/// Why a right angle left the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OffGrid {
    Origin(Point),
    /// They were not on it to begin with.
    Corners,
}

/// A point of a piece that moves as a whole, and the grid point where it ended.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub(super) from: Point,
    pub(super) to: Point,
}

/// The effects of one turn, in order.
#[derive(Default)]
pub(super) struct Effects {
    pub(super) list: Vec<Effect>,
    /// The shift that anchors follow.
    pub(super) shift: Option<Shift>,
    /// Under `Cover::Keep`, where the cells went, for carried cells to follow.
    pub(super) kept: Option<Arc<Kept>>,
}

impl Effects {
    /// Outline and cells often meet the same effect, which is then listed once.
    pub(super) fn add(&mut self, effect: Effect) {
        if !self.list.contains(&effect) {
            self.list.push(effect);
        }
    }

    /// Adds nothing if `isometry` alone takes the point where it ended.
    pub(super) fn add_shift(&mut self, what: Moved, shift: Shift, isometry: &Isometry, step: Step) {
        let Shift { from, to } = shift;
        if isometry.lands_on(from, to) {
            return;
        }
        self.shift = Some(shift);
        let off_grid =
            if step.holds(from) { OffGrid::Origin(isometry.origin()) } else { OffGrid::Corners };
        self.add(Effect::Shifted { what, by: to.minus(isometry.unsnapped(from)), step, off_grid });
    }

    pub(super) fn add_damage(
        &mut self,
        cause: Cause,
        damage: Damage,
        before: Topology,
        after: Topology,
    ) {
        match damage {
            Damage::None => {}
            // That it vanished says it all.
            _ if after.parts == 0 => {}
            Damage::Reversed => self.add(Effect::Reversed { cause }),
            Damage::Rebuilt => {
                self.add(Effect::Rebuilt { cause, has_fewer_parts: after.parts < before.parts });
            }
        }
        self.add_topology(cause, before, after);
    }

    pub(super) fn add_topology(&mut self, cause: Cause, before: Topology, after: Topology) {
        if after.parts == 0 && before.parts > 0 {
            return self.add(Effect::Vanished { cause });
        }
        if after.parts > before.parts {
            self.add(Effect::Split { cause, parts: after.parts });
        }
        if after.holes < before.holes {
            self.add(Effect::HolesLost { cause, count: before.holes - after.holes });
        }
    }
}
