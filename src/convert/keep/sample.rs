//! The first picture of the turned piece.

use glam::DVec2;

use super::regions::{Regions, is_part, pixel_at};
use super::slant::Slant;

/// Pixels a cell.
pub(super) const SCALE: f64 = 3.0;

/// Parts are pulled in by this much of a cell. A wall is then 2 pixels thick, and needs √2 to stay
/// joined by sides. Cells that met at a corner are √2 pixels apart, and need 1 to stay apart.
const INSET: f64 = 1.0 / 6.0;

pub(super) fn sample(source: &Regions, slant: &Slant) -> Regions {
    let (min, max) = slant.bounds((source.size - 2).as_dvec2());
    let mut pixels = Regions::new(pixel_at(min * SCALE) - 1, pixel_at(max * SCALE) + 2);
    for (pixel, label) in pixels.positions().zip(&mut pixels.labels) {
        let point = slant.back((pixel.as_dvec2() + 0.5) / SCALE);
        let (low, high) = (pixel_at(point - DVec2::splat(INSET)), pixel_at(point + INSET));
        *label = source.at(low);
        // Empty cells among these four touch, so they have one label.
        for cell in [high, low.with_x(high.x), low.with_y(high.y)] {
            if is_part(*label) {
                *label = source.at(cell);
            }
        }
    }
    pixels
}
