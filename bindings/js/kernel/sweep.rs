//! Maps and rounds points, with x and y in the two lanes of a vector. The loops take eight at a
//! time, so that they are unrolled.

use std::arch::wasm32::*;
use std::cell::Cell;

use wasm_bindgen::prelude::wasm_bindgen;

/// `ROOM` in kernel.ts has two numbers for each.
const POINTS: usize = 1024;

thread_local! {
    static ROOM: [Cell<v128>; POINTS] = const { [const { Cell::new(f64x2(0.0, 0.0)) }; POINTS] };
}

/// Where in the module's memory the caller puts the points, and finds the results.
#[wasm_bindgen]
pub fn room() -> usize {
    ROOM.with(|room| room.as_ptr() as usize)
}

/// At least the largest |x| or |y| of the first `count` points, and not finite unless they all are.
#[wasm_bindgen]
pub fn extent(count: usize) -> f64 {
    ROOM.with(|room| {
        // Without its sign, the bits of a float are in the order of its size, with NaN last.
        let larger = |most, point: &Cell<v128>| u32x4_max(most, u64x2_shl(point.get(), 1));
        let (eights, rest) = room[..count.min(POINTS)].as_chunks::<8>();
        let most = eights.iter().flatten().chain(rest).fold(u32x4_splat(0), larger);
        f64::from_bits(u64x2_extract_lane::<0>(most).max(u64x2_extract_lane::<1>(most)) >> 1)
    })
}

/// Rounds `(a x + b y + e, c x + d y + f)` for the points from `start` to `end`. It stops at the
/// first that is within `doubt` of a tie, or past half the `reach`, and gives its index.
#[wasm_bindgen]
#[allow(clippy::too_many_arguments, reason = "a list would be allocated and copied")]
pub fn sweep(
    start: usize,
    end: usize,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    e: f64,
    f: f64,
    doubt: f64,
    reach: f64,
) -> usize {
    // A point that is too far out overflows, which is cheaper than comparing it.
    let scale = f64x2_splat(f64::MAX / (reach / 2.0));
    let (along, across) = (f64x2_div(f64x2(a, d), scale), f64x2_div(f64x2(b, c), scale));
    // This moves all that is near a tie to just above a whole number.
    let offset = f64x2_add(f64x2(e, f), f64x2_splat(0.5 + doubt));
    let band = f64x2_splat(2.0 * doubt);
    let round = |place: &Cell<v128>| {
        let point = f64x2_mul(place.get(), scale);
        let swapped = i64x2_shuffle::<1, 0>(point, point);
        let raised =
            f64x2_add(f64x2_add(f64x2_mul(along, point), offset), f64x2_mul(across, swapped));
        let whole = f64x2_floor(raised);
        let is_sure = i64x2_bitmask(f64x2_gt(f64x2_sub(raised, whole), band)) == 0b11;
        if is_sure {
            place.set(whole);
        }
        is_sure
    };
    ROOM.with(|room| {
        let (eights, rest) = room.get(start..end).unwrap_or_default().as_chunks::<8>();
        let first = eights.iter().flatten().chain(rest).position(|place| !round(place));
        first.map_or(end, |index| start + index)
    })
}
