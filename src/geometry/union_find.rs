//! The one operation of a union–find forest that is worth sharing.

/// The root of `item`'s tree. Halves the path on the way.
pub(crate) fn root(parents: &mut [u32], mut item: usize) -> usize {
    while parents[item] as usize != item {
        parents[item] = parents[parents[item] as usize];
        item = parents[item] as usize;
    }
    item
}
