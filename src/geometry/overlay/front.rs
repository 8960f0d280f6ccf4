//! A list in short blocks, so that one search finds a run of neighbours to replace.
//!
//! A `BTreeMap` has no stable cursor, and takes six searches to swap two edges.

/// A longer block is split.
const LONGEST: usize = 128;

/// No block is empty, unless it is the only one.
pub(super) struct Front<T>(Vec<Vec<T>>);

/// A gap between items. It holds until the list changes.
#[derive(Clone, Copy)]
pub(super) struct Place {
    block: usize,
    index: usize,
}

impl<T: Copy> Front<T> {
    pub(super) fn new() -> Self {
        Self(vec![Vec::new()])
    }

    /// The place after the items that are below, which must all come first.
    pub(super) fn find(&self, is_below: impl Fn(&T) -> bool) -> Place {
        let block = self.0[1..].partition_point(|block| is_below(&block[0]));
        Place { block, index: self.0[block].partition_point(is_below) }
    }

    /// The item just below. `find` gives the start of a block only for the first block.
    pub(super) fn below(&self, place: Place) -> Option<T> {
        self.0[place.block][..place.index].last().copied()
    }

    pub(super) fn above(&self, place: Place) -> impl Iterator<Item = &T> {
        self.0[place.block][place.index..].iter().chain(self.0[place.block + 1..].iter().flatten())
    }

    /// Puts `items` where the `count` items above `place` are.
    pub(super) fn replace(&mut self, Place { block, index }: Place, count: usize, items: &[T]) {
        while self.0[block].len() < index + count {
            let next = self.0.remove(block + 1);
            self.0[block].extend(next);
        }
        self.0[block].splice(index..index + count, items.iter().copied());
        let length = self.0[block].len();
        if length > LONGEST {
            let long = std::mem::take(&mut self.0[block]);
            let parts = long.chunks(length.div_ceil(length.div_ceil(LONGEST)));
            self.0.splice(block..=block, parts.map(<[T]>::to_vec));
        } else if length == 0 && self.0.len() > 1 {
            self.0.remove(block);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_holds_what_a_plain_list_does(changes in prop::collection::vec((0..1000_usize, 0..700_usize, 0..400_usize), 1..30)) {
            let (mut front, mut plain) = (Front::new(), Vec::new());
            for (from, removed, added) in changes {
                let (place, index) = (front.find(|&item| item < from), plain.partition_point(|&item| item < from));
                prop_assert_eq!(front.below(place), plain[..index].last().copied());
                prop_assert!(front.above(place).eq(&plain[index..]));
                let count = removed.min(plain.len() - index);
                let items = vec![from; added.saturating_sub(100)];
                front.replace(place, count, &items);
                plain.splice(index..index + count, items);
                prop_assert!(front.above(front.find(|_| false)).eq(&plain));
            }
        }
    }
}
