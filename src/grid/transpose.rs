//! The quarter turn of a large matrix, arranged for the cache.

/// Turns `source`, in rows of `width`, into `target`, which is as long. Neither is empty.
pub(super) fn quarter_turn<T: Clone>(
    source: &[T],
    width: usize,
    clockwise: bool,
    target: &mut [T],
) {
    let height = source.len() / width;
    for (y, row) in source.chunks_exact(width).enumerate() {
        for (x, value) in row.iter().enumerate() {
            let (x, y) = if clockwise { (height - 1 - y, x) } else { (y, width - 1 - x) };
            target[y * height + x].clone_from(value);
        }
    }
}
