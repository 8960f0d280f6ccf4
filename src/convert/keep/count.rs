//! Brings the result to the source's number of cells, if that takes no cell too far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::bits::ones;
use super::fit::{Fit, TOO_FAR};
use super::regions::{AROUND, Regions, is_part};

pub(super) fn restore(fit: &Fit<'_>, pixels: &mut Regions) {
    fit.withdraw(pixels);
    let parts = fit.source.labels.iter().max().map_or(0, |&label| label as usize / 2 + 1);
    let mut surplus = vec![0; parts];
    for (regions, sign) in [(fit.source, -1), (&*pixels, 1)] {
        regions.parts.ones().for_each(|index| surplus[regions.labels[index] as usize / 2] += sign);
    }
    let mut trial = pixels.clone();
    // Each part gets its own number if it can, and then the others make up for those that cannot.
    balance(fit, &mut trial, &mut surplus, |label| label as usize / 2);
    let mut total = [surplus.iter().sum()];
    balance(fit, &mut trial, &mut total, |_| 0);
    if total == [0] {
        *pixels = trial;
        fit.slide(pixels, &mut fit.settled(pixels));
    }
}

/// A flip as one number, which compares without a branch: by cost, x, y and label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer(u128);

impl Offer {
    /// The 25 centres that a pixel can mend keep a cost within 31 bits.
    fn new(cost: i64, pixel: IVec2, label: u32) -> Self {
        let [cost, x, y] = [cost as i32, pixel.x, pixel.y].map(|own| (own ^ i32::MIN) as u32);
        Self([cost, x, y, label].into_iter().fold(0, |all, own| all << 32 | u128::from(own)))
    }

    fn pixel(self) -> IVec2 {
        IVec2::new((self.0 >> 64) as i32, (self.0 >> 32) as i32) ^ i32::MIN
    }

    fn label(self) -> u32 {
        self.0 as u32
    }
}

/// Makes the cheapest flips that bring an entry of `surplus` nearer to zero.
fn balance(fit: &Fit<'_>, pixels: &mut Regions, surplus: &mut [i64], entry: impl Fn(u32) -> usize) {
    let mut left: u64 = surplus.iter().map(|own| own.unsigned_abs()).sum();
    if left == 0 {
        return;
    }
    // The entry that a flip to `label` changes, and by how much.
    let change = |pixels: &Regions, pixel: IVec2, label: u32| {
        if is_part(label) { (entry(label), 1) } else { (entry(pixels.at(pixel)), -1) }
    };
    let offer = |pixels: &Regions, surplus: &[i64], pixel: IVec2| {
        let label = pixels.flipped(pixel)?;
        let (part, change) = change(pixels, pixel, label);
        let cost = (surplus[part] * change < 0).then(|| fit.flip_cost(pixels, pixel, label))?;
        (cost < TOO_FAR / 2).then(|| Reverse(Offer::new(cost, pixel, label)))
    };
    let flippable = |(index, all)| ones(pixels.flippable(index) & all).map(move |bit| index + bit);
    let all = pixels.stretches(0).flat_map(flippable).map(|index| pixels.position(index));
    let mut offers: BinaryHeap<_> = all.filter_map(|pixel| offer(pixels, surplus, pixel)).collect();
    while left > 0
        && let Some(Reverse(old)) = offers.pop()
    {
        let pixel = old.pixel();
        match offer(pixels, surplus, pixel) {
            Some(Reverse(new)) if new == old => {
                let (part, change) = change(pixels, pixel, new.label());
                pixels.set(pixel, new.label());
                surplus[part] += change;
                left -= 1;
                offers
                    .extend(AROUND.iter().filter_map(|&step| offer(pixels, surplus, pixel + step)));
            }
            new => offers.extend(new),
        }
    }
}
