//! Which of two things that overlap is drawn on top, before and after a turn.

use glam::{DVec2, IVec2};

use super::tilesets::{Drawn, SLACK};
use crate::math::Point;
use crate::rules::Motion;

/// A search takes at most so many steps for each thing, and then assumes the worst.
const STEPS_EACH: usize = 64;
const SPARE_STEPS: usize = 1 << 24;

/// A `renderorder`: the way along a row, and the way from row to row.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Order {
    is_leftward: bool,
    is_upward: bool,
}

impl Order {
    pub(super) fn named(word: &str) -> Self {
        Self { is_leftward: word.starts_with("left"), is_upward: word.ends_with("up") }
    }

    pub(super) fn word(self) -> String {
        let across = if self.is_leftward { "left" } else { "right" };
        format!("{across}-{}", if self.is_upward { "up" } else { "down" })
    }

    /// This one and then the others, the nearest first.
    pub(super) fn all(self) -> [Self; 4] {
        [(false, false), (true, false), (false, true), (true, true)].map(|(across, down)| Self {
            is_leftward: self.is_leftward != across,
            is_upward: self.is_upward != down,
        })
    }

    /// Whether two tiles with `step` between them lie under `new`, after `motion`, as they did under this.
    pub(super) fn is_kept(self, step: IVec2, motion: &Motion, new: Self) -> bool {
        let step = Point::new(step.x.into(), step.y.into());
        self.comes_later(step) == new.comes_later(motion.vector(step))
    }

    fn comes_later(self, step: Point) -> bool {
        if step.y == 0.0 {
            (step.x < 0.0) == self.is_leftward
        } else {
            (step.y < 0.0) == self.is_upward
        }
    }
}

/// How many cells apart two tiles that are drawn in these boxes may be, and still overlap.
pub(super) fn reach(boxes: impl Iterator<Item = Drawn>, cell: DVec2) -> IVec2 {
    let ends = boxes.map(|own| (own.centre - own.size / 2.0, own.centre + own.size / 2.0));
    let (least, most) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    ((most - least - SLACK) / cell).as_ivec2()
}

/// The ways from a tile to a later one that it overlaps, by their signs. Each of `tiles` is a row, a
/// column and what `drawn` takes.
pub(super) fn steps(
    mut tiles: Vec<(i32, i32, u32)>,
    drawn: impl Fn(u32) -> Drawn,
    (cell, reach): (DVec2, IVec2),
) -> Vec<IVec2> {
    let all = [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(-1, 1)];
    let possible: Vec<_> = all.into_iter().filter(|step| step.abs().cmple(reach).all()).collect();
    let placed = |(y, x, kind): (i32, i32, u32)| {
        let own = drawn(kind);
        Drawn { centre: own.centre + IVec2::new(x, y).as_dvec2() * cell, ..own }
    };
    tiles.sort_unstable();
    let (mut found, mut steps_left) = (Vec::new(), STEPS_EACH * tiles.len() + SPARE_STEPS);
    for (index, &tile @ (y, x, _)) in tiles.iter().enumerate() {
        let (left, mut rest) = (x.saturating_sub(reach.x), &tiles[index + 1..]);
        while let Some(&other) = rest.first().filter(|own| own.0 <= y.saturating_add(reach.y)) {
            steps_left -= 1;
            if steps_left == 0 || found.len() == possible.len() {
                return possible;
            } else if other.1 < left || other.1 > x.saturating_add(reach.x) {
                let next = (other.0 + i32::from(other.1 >= left), left, 0);
                rest = &rest[rest.partition_point(|own| *own < next)..];
                continue;
            }
            let step = IVec2::new(other.1.cmp(&x) as i32, other.0.cmp(&y) as i32);
            if possible.contains(&step)
                && !found.contains(&step)
                && placed(tile).overlaps(placed(other))
            {
                found.push(step);
            }
            rest = &rest[1..];
        }
    }
    found
}

/// An object that hides what is under it.
pub(super) struct Sprite {
    pub(super) bounds: Drawn,
    /// Its y before and after.
    pub(super) depths: [f64; 2],
}

/// Whether two that overlap change places, when they are drawn by their y and then in their order.
pub(super) fn are_reordered(sprites: &[Sprite]) -> bool {
    let side = |own: &Sprite, sign: f64| own.bounds.centre.x + sign * own.bounds.size.x / 2.0;
    let mut by_left: Vec<_> = sprites.iter().enumerate().collect();
    by_left.sort_by(|a, b| side(a.1, -1.0).total_cmp(&side(b.1, -1.0)));
    let pairs = by_left.iter().enumerate().flat_map(|(at, a)| {
        let near = by_left[at + 1..].iter().take_while(move |b| side(b.1, -1.0) < side(a.1, 1.0));
        near.map(move |b| (a, b))
    });
    pairs.enumerate().any(|(count, (a, b))| {
        let is_under = |time: usize| (a.1.depths[time], a.0) < (b.1.depths[time], b.0);
        count > STEPS_EACH * sprites.len() + SPARE_STEPS
            || (is_under(0) != is_under(1) && a.1.bounds.overlaps(b.1.bounds))
    })
}
