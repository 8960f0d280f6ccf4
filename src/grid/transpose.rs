//! The quarter turn of a large matrix, arranged for the cache.

use fearless_simd::{Level, dispatch};

/// The rows of a tile of small values, a power of four. Memory is the limit, so a tile reads and
/// writes whole cache lines, and two tiles fit the second cache.
const TILE: usize = 256;
const TILE_WIDTH: usize = 512;

/// The side of a block of any other values.
const BLOCK: usize = 16;

/// Turns `source`, in rows of `width`, into `target`, which is as long. Neither is empty.
pub(super) fn quarter_turn<T: Clone>(
    source: &[T],
    width: usize,
    clockwise: bool,
    target: &mut [T],
) {
    let height = source.len() / width;
    if size_of::<T>() <= 2 && !std::mem::needs_drop::<T>() && width.min(height) >= TILE {
        return dispatch!(Level::new(), _simd => turn_tiles(source, width, clockwise, target));
    }
    for top in (0..height).step_by(BLOCK) {
        for left in (0..width).step_by(BLOCK) {
            for x in left..width.min(left + BLOCK) {
                for y in top..height.min(top + BLOCK) {
                    let (column, row) =
                        if clockwise { (height - 1 - y, x) } else { (y, width - 1 - x) };
                    target[row * height + column].clone_from(&source[y * width + x]);
                }
            }
        }
    }
}

/// Riffling the quarters of a tile like four decks of cards multiplies each index by four, modulo the
/// last, so log₄ [`TILE`] riffles swap row and column. The compiler makes each a run of SIMD zips,
/// for any element type.
#[inline(always)]
fn turn_tiles<T: Clone>(source: &[T], width: usize, clockwise: bool, target: &mut [T]) {
    let (height, across) = (source.len() / width, width.min(TILE_WIDTH / size_of::<T>().max(1)));
    let (mut tile, mut spare) =
        (source[..TILE * across].to_vec(), source[..TILE * across].to_vec());
    let quarter = tile.len() / 4;
    // The last tile of a side overlaps the one before, so every tile is whole.
    let starts =
        |side: usize, step| (0..side).step_by(step).map(move |start| start.min(side - step));
    for top in starts(height, TILE) {
        for left in starts(width, across) {
            // The first riffle reads the source and the last writes the target, which saves two copies.
            let row = |index| top + if clockwise { TILE - 1 - index } else { index };
            for (index, rows) in tile.chunks_exact_mut(4 * across).enumerate() {
                riffle(|deck| &source[row(index + deck * TILE / 4) * width + left..], rows);
            }
            for _ in 2..TILE.ilog(4) {
                riffle(|deck| &tile[deck * quarter..], &mut spare);
                std::mem::swap(&mut tile, &mut spare);
            }
            for (index, x) in (left..left + across).enumerate() {
                let (column, y) =
                    if clockwise { (height - TILE - top, x) } else { (top, width - 1 - x) };
                let row = &mut target[y * height + column..][..TILE];
                riffle(|deck| &tile[deck * quarter + index * TILE / 4..], row);
            }
        }
    }
}

/// Fills `shuffled` with one value from each of four decks in turn.
#[inline(always)]
fn riffle<'a, T: Clone + 'a>(deck: impl Fn(usize) -> &'a [T], shuffled: &mut [T]) {
    let hands = shuffled.as_chunks_mut().0;
    let count = hands.len();
    let (a, b, c, d) = (&deck(0)[..count], &deck(1)[..count], &deck(2)[..count], &deck(3)[..count]);
    for index in 0..count {
        hands[index] = [a[index].clone(), b[index].clone(), c[index].clone(), d[index].clone()];
    }
}
