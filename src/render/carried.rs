//! What is on a piece: points such as doors, and rings such as furniture.

use glam::DVec2;

use super::cells;
use super::raster::edges;
use super::view::View;
use crate::escape::printable;
use crate::piece::Piece;

const MOST_CARRIED: usize = 256;
/// Of all the rings together.
const MOST_CORNERS: usize = 4000;

#[derive(Clone, Debug)]
pub(super) struct Carried {
    pub(super) name: String,
    /// Where it is, or the middle of its box.
    pub(super) point: DVec2,
    /// Empty for a point.
    pub(super) ring: Vec<DVec2>,
    pub(super) bounds: View,
    /// Degrees clockwise from up.
    pub(super) bearing: Option<f64>,
}

impl Carried {
    /// Those of `piece` that there is room for, and whether they are all.
    pub(super) fn on(piece: &Piece) -> (Vec<Self>, bool) {
        let (marks, mut corners_left) = (piece.marks(), MOST_CORNERS);
        let carried = marks.iter().filter_map(|mark| {
            corners_left = corners_left.checked_sub(mark.corners.len())?;
            let mut ring: Vec<_> =
                mark.corners.iter().map(|&corner| cells::seen(piece, corner)).collect();
            let bounds = View::around(ring.iter().copied())?;
            if bounds.extent() == 0.0 {
                ring.clear();
            }
            let (name, point) = (printable(&mark.name, 12), bounds.min.midpoint(bounds.max));
            Some(Self { name, point, ring, bounds, bearing: mark.bearing })
        });
        let carried: Vec<_> = carried.take(MOST_CARRIED).collect();
        let are_all = carried.len() == marks.len();
        (carried, are_all)
    }

    pub(super) fn is_a_ring(&self) -> bool {
        !self.ring.is_empty()
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        edges(std::slice::from_ref(&self.ring))
    }

    /// Where the line through `start` along `way` crosses its ring, in lengths of `way`, in order.
    pub(super) fn crossings(&self, start: DVec2, way: DVec2) -> Vec<f64> {
        let crossings = self.edges().filter_map(|[from, to]| {
            let [before, after] = [from, to].map(|end| way.perp_dot(end - start));
            let point = || from.lerp(to, before / (before - after));
            ((before < 0.0) != (after < 0.0)).then(|| (point() - start).dot(way))
        });
        let mut crossings: Vec<_> = crossings.collect();
        crossings.sort_by(f64::total_cmp);
        crossings
    }

    /// The point of its ring that lies straight ahead of its middle.
    pub(super) fn front(&self, bearing: f64) -> DVec2 {
        let way = ahead(bearing);
        self.point + way * self.crossings(self.point, way).pop().unwrap_or(0.0)
    }
}

/// One step toward `bearing`.
pub(super) fn ahead(bearing: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(bearing.to_radians());
    DVec2::new(sine, -cosine)
}
