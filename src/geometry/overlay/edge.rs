//! An edge between grid points.

/// A grid point. Arrays order by x and then y, as the sweep does.
pub(super) type Node = [i64; 2];

/// An edge from its smaller end to its larger. "Above" is the side that +y is of +x.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: Node,
    pub(super) to: Node,
    /// How much the winding number grows from below the edge to above it.
    pub(super) weight: i32,
}

impl Edge {
    /// One side of a contour, unless it has no length.
    pub(super) fn new(from: Node, to: Node) -> Option<Self> {
        (from != to).then(|| Self {
            from: from.min(to),
            to: from.max(to),
            weight: if from < to { 1 } else { -1 },
        })
    }

    #[inline]
    pub(super) fn direction(&self) -> [i64; 2] {
        between(self.from, self.to)
    }

    /// Positive if `node` is above the edge's line, and in proportion to its distance.
    #[inline]
    pub(super) fn height(&self, node: Node) -> i128 {
        cross(self.direction(), between(self.from, node))
    }

    /// Whether this edge goes from below `upper` to above it, at a point that is an end of neither.
    pub(super) fn will_cross(&self, upper: &Self) -> bool {
        upper.height(self.from) < 0
            && upper.height(self.to) > 0
            && self.height(upper.from) > 0
            && self.height(upper.to) < 0
    }

    /// Whether the edge goes through the upright square of `side` around `node`, between its ends.
    pub(super) fn passes(&self, node: Node, side: i128) -> bool {
        let along = self.direction();
        2 * self.height(node).abs() <= side * self.span()
            && (0..=dot(along, along)).contains(&dot(along, between(self.from, node)))
    }

    /// The most that [`height`](Self::height) changes across one grid square.
    #[inline]
    pub(super) fn span(&self) -> i128 {
        self.direction().map(|part| i128::from(part.abs())).iter().sum()
    }
}

#[inline]
pub(super) fn between(from: Node, to: Node) -> [i64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

#[inline]
pub(super) fn cross(a: [i64; 2], b: [i64; 2]) -> i128 {
    i128::from(a[0]) * i128::from(b[1]) - i128::from(a[1]) * i128::from(b[0])
}

pub(super) fn dot(a: [i64; 2], b: [i64; 2]) -> i128 {
    i128::from(a[0]) * i128::from(b[0]) + i128::from(a[1]) * i128::from(b[1])
}
