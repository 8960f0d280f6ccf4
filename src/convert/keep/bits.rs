//! A bit for each pixel of a box, row after row, so that one step can test a word of them.

#[derive(Clone, Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub(super) fn new(count: usize) -> Self {
        let mut bits = Self::default();
        bits.reset(count);
        bits
    }

    /// Clears it, with room for a window from any of `count` places.
    pub(super) fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.resize(count / 64 + 2, 0);
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub(super) fn window(&self, index: usize) -> u64 {
        let (high, low) = (self.0[index / 64 + 1], self.0[index / 64]);
        ((u128::from(high) << 64 | u128::from(low)) >> (index % 64)) as u64
    }

    /// Sets those of the 64 bits from `index` on that `window` has.
    #[inline]
    pub(super) fn insert(&mut self, index: usize, window: u64) {
        let both = u128::from(window) << (index % 64);
        self.0[index / 64 + 1] |= (both >> 64) as u64;
        self.0[index / 64] |= both as u64;
    }

    /// The windows that start above, beside and below `index`, one pixel to its left.
    #[inline(always)]
    pub(super) fn rows(&self, index: usize, width: usize) -> [u64; 3] {
        [self.window(index - width - 1), self.window(index - 1), self.window(index + width - 1)]
    }

    /// The neighbours of `index`, clockwise from the one on its right.
    #[inline(always)]
    pub(super) fn around(&self, index: usize, width: usize) -> u8 {
        ring(self.rows(index, width))
    }

    /// Takes the set bits as the starts and ends of runs in turn, and leaves the runs.
    pub(super) fn fill_runs(&mut self) {
        let mut carry = 0;
        for word in &mut self.0 {
            *word = (0..6).fold(*word, |word, power| word ^ word << (1 << power)) ^ carry;
            carry = (*word >> 63).wrapping_neg();
        }
    }

    /// The first and the last set bit.
    #[inline]
    pub(super) fn extent(&self) -> [usize; 2] {
        let mut words = self.0.iter().enumerate().filter(|each| *each.1 != 0);
        let first = words.next().expect("a bit is set");
        let last = words.next_back().unwrap_or(first);
        [64 * first.0 + first.1.trailing_zeros() as usize, 64 * last.0 + last.1.ilog2() as usize]
    }

    pub(super) fn ones(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
    }
}

/// The outer ones of the lowest three bits of three rows, clockwise from the one on the right.
#[inline(always)]
pub(super) fn ring([above, own, below]: [u64; 3]) -> u8 {
    const REVERSED: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
    (own >> 2 & 1 | (own & 1) << 4) as u8 | REVERSED[below as usize & 7] << 1 | (above as u8) << 5
}

/// The places of the set bits, from the lowest.
#[inline]
pub(super) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The lowest `count` bits, which is at least one, or all 64.
#[inline]
pub(super) fn lowest(count: usize) -> u64 {
    u64::MAX >> (64 - count.min(64))
}
