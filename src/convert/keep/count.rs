//! Brings the result to the source's number of cells, if that takes no cell too far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::fit::{Fit, TOO_FAR};
use super::regions::{AROUND, Regions, is_part};

pub(super) fn restore(fit: &Fit<'_>, pixels: &mut Regions) {
    fit.withdraw(pixels);
    let parts = fit.source.labels.iter().max().map_or(0, |&label| label as usize / 2 + 1);
    let mut surplus = vec![0; parts];
    for (regions, sign) in [(fit.source, -1), (&*pixels, 1)] {
        regions.filled().for_each(|pixel| surplus[regions.at(pixel) as usize / 2] += sign);
    }
    let mut trial = pixels.clone();
    // Each part gets its own number if it can, and then the others make up for those that cannot.
    balance(fit, &mut trial, &mut surplus, |label| label as usize / 2);
    let mut total = [surplus.iter().sum()];
    balance(fit, &mut trial, &mut total, |_| 0);
    if total == [0] {
        *pixels = trial;
        fit.slide(pixels);
    }
}

/// Makes the cheapest flips that bring an entry of `surplus` nearer to zero.
fn balance(fit: &Fit<'_>, pixels: &mut Regions, surplus: &mut [i64], entry: impl Fn(u32) -> usize) {
    let offer = |pixels: &Regions, surplus: &[i64], pixel: IVec2| {
        let (own, other) = (pixels.at(pixel), pixels.flipped(pixel)?);
        let (part, change) = if is_part(own) { (own, -1) } else { (other, 1) };
        if surplus[entry(part)] * change >= 0 {
            return None;
        }
        let (_, cost) = fit.flip(pixels, pixel)?;
        (cost < TOO_FAR / 2).then_some(Reverse((
            cost,
            pixel.to_array(),
            other,
            entry(part),
            change,
        )))
    };
    let mut offers: BinaryHeap<_> =
        pixels.positions().filter_map(|pixel| offer(pixels, surplus, pixel)).collect();
    while let Some(old @ Reverse((_, pixel, label, part, change))) = offers.pop() {
        let pixel = IVec2::from(pixel);
        match offer(pixels, surplus, pixel) {
            Some(new) if new == old => {
                pixels.set(pixel, label);
                surplus[part] += change;
                offers
                    .extend(AROUND.iter().filter_map(|&step| offer(pixels, surplus, pixel + step)));
            }
            new => offers.extend(new),
        }
    }
}
