//! Numbers values in the order in which they first come.

use std::hash::{BuildHasher, Hash, RandomState};

use hashbrown::HashTable;
use smallvec::SmallVec;

/// Up to here a search beats hashing.
const FEW: usize = 8;

#[derive(Debug)]
pub(super) struct Distinct<T> {
    pub(super) values: SmallVec<[T; 4]>,
    /// The numbers of those after the first few. A map of the values would hold each twice.
    others: Option<Box<(HashTable<u32>, RandomState)>>,
}

impl<T> Default for Distinct<T> {
    fn default() -> Self {
        Self { values: SmallVec::new(), others: None }
    }
}

impl<T: Eq + Hash> Distinct<T> {
    #[inline]
    pub(super) fn index_of(&mut self, value: T) -> u32 {
        let next = self.values.len() as u32;
        let index = match self.values.iter().take(FEW).position(|known| *known == value) {
            Some(index) => return index as u32,
            None if self.values.len() < FEW => next,
            None => {
                let (table, hasher) = &mut **self.others.get_or_insert_default();
                let known = |index: &u32| &self.values[*index as usize];
                let entry = table.entry(
                    hasher.hash_one(&value),
                    |index| *known(index) == value,
                    |index| hasher.hash_one(known(index)),
                );
                *entry.or_insert(next).get()
            }
        };
        self.values.extend((index == next).then_some(value));
        index
    }
}
