//! Rings as dots.

use glam::DVec2;

/// A rectangle of dots that are on or off.
pub(super) struct Raster {
    pub(super) size: [usize; 2],
    dots: Vec<bool>,
}

impl Raster {
    pub(super) fn new(size: [usize; 2]) -> Self {
        Self { size, dots: vec![false; size[0] * size[1]] }
    }

    pub(super) fn get(&self, x: usize, y: usize) -> bool {
        x < self.size[0] && y < self.size[1] && self.dots[y * self.size[0] + x]
    }

    /// Turns on the dot that holds `point`, or the nearest.
    pub(super) fn mark(&mut self, point: DVec2) {
        let [x, y] = [0, 1].map(|axis| (point[axis] as usize).min(self.size[axis] - 1));
        self.dots[y * self.size[0] + x] = true;
    }

    /// Turns on the dots whose centres lie inside `rings`, after `place` has put them in dots.
    pub(super) fn fill(&mut self, rings: &[Vec<DVec2>], place: impl Fn(DVec2) -> DVec2) {
        let [width, height] = self.size;
        // Each crossing flips every dot to its right.
        let mut flips = vec![false; (width + 1) * height];
        for [from, to] in edges(rings).map(|edge| edge.map(&place)) {
            let row = |y: f64| ((y - 0.5).ceil() as usize).min(height);
            for y in row(from.y.min(to.y))..row(from.y.max(to.y)) {
                let x = from.x + (to.x - from.x) * (y as f64 + 0.5 - from.y) / (to.y - from.y);
                flips[y * (width + 1) + ((x - 0.5).ceil() as usize).min(width)] ^= true;
            }
        }
        for (dots, flips) in self.dots.chunks_mut(width).zip(flips.chunks(width + 1)) {
            let mut is_inside = false;
            for (dot, flip) in dots.iter_mut().zip(flips) {
                is_inside ^= flip;
                *dot |= is_inside;
            }
        }
    }

    /// Draws the stretches of edge that are too thin for [`fill`](Self::fill) to have shown.
    pub(super) fn show_slivers(&mut self, rings: &[Vec<DVec2>], place: impl Fn(DVec2) -> DVec2) {
        let filled = Self { size: self.size, dots: self.dots.clone() };
        for [from, to] in edges(rings).map(|edge| edge.map(&place)) {
            let steps =
                ((to - from).abs().max_element() as usize).min(self.size[0] + self.size[1]) + 1;
            for point in (0..steps).map(|step| from.lerp(to, step as f64 / steps as f64)) {
                let near = |value: f64| {
                    (value as usize).saturating_sub(1)..=(value as usize).saturating_add(1)
                };
                if !near(point.y).any(|y| near(point.x).any(|x| filled.get(x, y))) {
                    self.mark(point);
                }
            }
        }
    }

    /// One rectangle for each run of dots in a row.
    pub(super) fn runs(&self) -> impl Iterator<Item = [DVec2; 4]> {
        self.dots.chunks(self.size[0]).zip(0..).flat_map(|(row, y)| {
            let runs = row.chunk_by(|a, b| a == b).scan(0, |x, run| {
                *x += run.len() as i32;
                Some((run[0], *x - run.len() as i32, *x))
            });
            runs.filter(|run| run.0).map(move |(_, start, end)| {
                [[start, y], [end, y], [end, y + 1], [start, y + 1]]
                    .map(|corner| corner.map(f64::from).into())
            })
        })
    }
}

pub(super) fn edges(rings: &[Vec<DVec2>]) -> impl Iterator<Item = [DVec2; 2]> {
    rings.iter().flat_map(|ring| {
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    })
}
