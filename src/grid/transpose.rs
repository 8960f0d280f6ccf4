//! The quarter turn of a large matrix, arranged for the cache.

use fearless_simd::{Level, dispatch};

/// The rows of a tile of small values, a power of two. Memory is the limit, so a tile reads and
/// writes whole cache lines, and two tiles fit the second cache.
const TILE: usize = 128;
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

/// Riffling a tile like a deck of cards doubles each index, modulo the last, so log₂ [`TILE`]
/// riffles swap row and column. The compiler makes each a run of SIMD zips, for any element type.
#[inline(always)]
fn turn_tiles<T: Clone>(source: &[T], width: usize, clockwise: bool, target: &mut [T]) {
    let (height, across) = (source.len() / width, width.min(TILE_WIDTH));
    let (mut tile, mut spare) =
        (source[..TILE * across].to_vec(), source[..TILE * across].to_vec());
    // The last tile of a side overlaps the one before, so every tile is whole.
    let starts =
        |side: usize, step| (0..side).step_by(step).map(move |start| start.min(side - step));
    for left in starts(width, across) {
        for top in starts(height, TILE) {
            for (index, row) in tile.chunks_exact_mut(across).enumerate() {
                let y = top + if clockwise { TILE - 1 - index } else { index };
                row.clone_from_slice(&source[y * width + left..][..across]);
            }
            for _ in 0..TILE.ilog2() {
                riffle(&tile, &mut spare);
                std::mem::swap(&mut tile, &mut spare);
            }
            for (x, row) in (left..).zip(tile.chunks_exact(TILE)) {
                let (column, y) =
                    if clockwise { (height - TILE - top, x) } else { (top, width - 1 - x) };
                target[y * height + column..][..TILE].clone_from_slice(row);
            }
        }
    }
}

#[inline(always)]
fn riffle<T: Clone>(deck: &[T], shuffled: &mut [T]) {
    let (first, second) = deck.split_at(deck.len() / 2);
    for (pair, (a, b)) in shuffled.as_chunks_mut().0.iter_mut().zip(first.iter().zip(second)) {
        *pair = [a.clone(), b.clone()];
    }
}
