//! The part of the plane that something takes up.

use glam::DVec2;

/// An upright box.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) min: DVec2,
    pub(super) max: DVec2,
}

impl View {
    pub(super) fn around(points: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(super) fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub(super) fn extent(self) -> f64 {
        self.size().max_element()
    }

    pub(super) fn holds(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}
