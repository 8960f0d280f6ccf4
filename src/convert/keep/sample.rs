//! The first picture of the turned piece.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::fixed::Fixed;
use super::regions::{Regions, is_part, pixel_at};
use super::slant::Slant;

/// Pixels a cell.
pub(super) const SCALE: f64 = 3.0;

/// Parts are pulled in by this much of a cell. A wall is then 2 pixels thick, and needs √2 to stay
/// joined by sides. Cells that met at a corner are √2 pixels apart, and need 1 to stay apart.
const INSET: f64 = 1.0 / 6.0;

pub(super) fn sample(source: &Regions, slant: &Slant) -> Regions {
    let size = (source.size - 2).as_dvec2();
    let (min, max) = slant.bounds(size);
    let mut pixels = Regions::default();
    pixels.reset(pixel_at(min * SCALE) - 1, pixel_at(max * SCALE) + 2);
    let [stride, down, up] =
        [slant.stride(SCALE), DVec2::splat(-INSET), DVec2::splat(INSET)].map(Fixed::new);
    for y in pixels.min.y + 1..pixels.min.y + pixels.size.y - 1 {
        let start = pixels.min.with_y(y);
        let span = span(slant.centre(start, SCALE), slant.stride(SCALE), size, pixels.size.x);
        for first in span.clone().step_by(64) {
            let (first, count) = (start + IVec2::X * first, (span.end - first).min(64));
            let (index, mut parts) = (pixels.index(first), 0);
            let mut centre = Fixed::new(slant.centre(first, SCALE));
            for (label, along) in pixels.labels[index..][..count as usize].iter_mut().zip(0..) {
                let (low, high) = (centre + down, centre + up);
                *label = if low.is_sure() && high.is_sure() {
                    label_between(source, low.cell(), high.cell())
                } else {
                    label_of(source, slant, first + IVec2::X * along)
                };
                parts |= u64::from(is_part(*label)) << along;
                centre = centre + stride;
            }
            pixels.parts.insert(index, parts);
        }
    }
    pixels
}

/// The label of `pixel` by definition, for where fixed point is in doubt.
#[cold]
pub(super) fn label_of(source: &Regions, slant: &Slant, pixel: IVec2) -> u32 {
    let point = slant.centre(pixel, SCALE);
    label_between(source, pixel_at(point - DVec2::splat(INSET)), pixel_at(point + INSET))
}

/// A part's label if all the cells from `low` to `high` are filled. Filled ones then touch, as
/// empty ones always do, so either kind has one label.
#[inline(always)]
fn label_between(source: &Regions, low: IVec2, high: IVec2) -> u32 {
    let empty_first = |cell| source.at(cell).rotate_right(1);
    let row = |y| empty_first(low.with_y(y)).min(empty_first(high.with_y(y)));
    row(low.y).min(row(high.y)).rotate_left(1)
}

/// Of `count` points from `start` on, those that may lie in a box of `size`.
fn span(start: DVec2, step: DVec2, size: DVec2, count: i32) -> Range<i32> {
    let (one, other) = ((-INSET - start) / step, (size + INSET - start) / step);
    let (from, to) = (one.min(other).max_element(), one.max(other).min_element());
    (from as i32).clamp(0, count)..((to + 1.0) as i32).clamp(0, count)
}
