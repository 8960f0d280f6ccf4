//! Turns of plain arrays, indexed `[y][x]` with the top row first. They never allocate.

use std::array::from_fn;

/// Turns an array a quarter clockwise: `dest(H − 1 − y, x) = src(x, y)`.
///
/// The array is indexed `[y][x]` with the top row first, and may have any size and element type.
/// Nothing is allocated. For sizes known only at run time, see [`Matrix`](crate::Matrix).
///
/// ```
/// let bar: [[u8; 4]; 4] = [[0, 0, 0, 0], [1, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]];
/// assert_eq!(polyturn::turn_right(&bar), [[0, 0, 1, 0]; 4]);
/// assert_eq!(polyturn::turn_right(&[['a', 'b', 'c']]), [['a'], ['b'], ['c']]);
/// ```
#[must_use]
pub fn turn_right<T: Clone, const W: usize, const H: usize>(source: &[[T; W]; H]) -> [[T; H]; W] {
    from_fn(|y| from_fn(|x| source[H - 1 - x][y].clone()))
}

/// Turns an array a quarter counter-clockwise: `dest(y, W − 1 − x) = src(x, y)`.
///
/// ```
/// assert_eq!(polyturn::turn_left(&[[1, 2, 3], [4, 5, 6]]), [[3, 6], [2, 5], [1, 4]]);
/// ```
#[must_use]
pub fn turn_left<T: Clone, const W: usize, const H: usize>(source: &[[T; W]; H]) -> [[T; H]; W] {
    from_fn(|y| from_fn(|x| source[x][W - 1 - y].clone()))
}

/// Turns an array by half a turn.
///
/// ```
/// assert_eq!(polyturn::turn_half(&[[1, 2, 3], [4, 5, 6]]), [[6, 5, 4], [3, 2, 1]]);
/// ```
#[must_use]
pub fn turn_half<T: Clone, const W: usize, const H: usize>(source: &[[T; W]; H]) -> [[T; W]; H] {
    from_fn(|y| from_fn(|x| source[H - 1 - y][W - 1 - x].clone()))
}

/// Mirrors an array left to right.
///
/// ```
/// assert_eq!(polyturn::flip(&[[1, 2, 3], [4, 5, 6]]), [[3, 2, 1], [6, 5, 4]]);
/// ```
#[must_use]
pub fn flip<T: Clone, const W: usize, const H: usize>(source: &[[T; W]; H]) -> [[T; W]; H] {
    from_fn(|y| from_fn(|x| source[y][W - 1 - x].clone()))
}
