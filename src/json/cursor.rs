//! Takes the plainest JSON straight from the text, without tokens.
//!
//! Each method gives `None` for anything else than it expects, and the scanner then decides.

use super::spelling::plain_end;
use crate::math::number::{POWERS_OF_TEN, is_whole};

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(crate) at: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    #[inline(always)]
    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    /// The next byte that is no space.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> u8 {
        while self.byte() <= b' ' && matches!(self.byte(), b' ' | b'\n' | b'\r' | b'\t') {
            self.at += 1;
        }
        self.byte()
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, mark: u8) -> Option<()> {
        (self.byte() == mark || self.peek() == mark).then(|| self.at += 1)
    }

    /// Exactly these bytes.
    #[inline(always)]
    pub(crate) fn exact(&mut self, text: &str) -> Option<()> {
        let is_next = |own: &Self| {
            let Some(next) = own.text.as_bytes().get(own.at..own.at + text.len()) else {
                return false;
            };
            // Most keys are this short, and their two ends then save a call.
            match text.len() {
                4..=8 => have_same_ends::<4>(next, text.as_bytes()),
                9..=16 => have_same_ends::<8>(next, text.as_bytes()),
                _ => next == text.as_bytes(),
            }
        };
        if !is_next(self) {
            self.peek();
            is_next(self).then_some(())?;
        }
        self.at += text.len();
        Some(())
    }

    /// A list that has items, each of which `item` takes.
    #[inline(always)]
    pub(crate) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.mark(b'[')?;
        loop {
            item(self)?;
            if self.mark(b',').is_none() {
                return self.mark(b']');
            }
        }
    }

    /// The same for one whose items are all spaced alike. Gives the text before the first, between
    /// two and after the last.
    #[inline(always)]
    pub(crate) fn even_list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<[&'a str; 3]> {
        let (mut gaps, mut end) = ([None; 2], self.at);
        self.list(|cursor| {
            cursor.peek();
            let (gap, index) = (&cursor.text[end..cursor.at], usize::from(gaps[0].is_some()));
            let known: &str = gaps[index].get_or_insert(gap);
            known.bytes().eq(gap.bytes()).then(|| item(cursor))??;
            end = cursor.at;
            Some(())
        })?;
        Some([gaps[0]?, gaps[1]?, &self.text[end..self.at]])
    }

    /// The first digit of a number. Any other that follows is left for the next method to refuse.
    #[inline(always)]
    pub(crate) fn digit(&mut self) -> Option<u8> {
        let digit = self.peek().wrapping_sub(b'0');
        self.at += 1;
        (digit < 10).then_some(digit)
    }

    /// The next eight bytes, the first in the lowest bits.
    #[inline(always)]
    pub(super) fn word(&self) -> Option<u64> {
        // An offset fits 32 bits, and so one comparison will do.
        let at = self.at as u32 as usize;
        Some(u64::from_le_bytes(self.text.as_bytes().get(at..at.wrapping_add(8))?.try_into().ok()?))
    }

    /// A whole number of up to three digits that starts right here, as most do, other than `-0`.
    /// Their signs and lengths are hard to predict, so it branches on neither.
    #[inline(always)]
    pub(crate) fn small(&mut self) -> Option<i32> {
        let word = self.word()?;
        let sign = u32::from(word as u8 == b'-');
        let digits = (word >> (8 * sign)) as u32 ^ 0x3030_3030;
        let others = (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080;
        let bits = others.trailing_zeros() & !7;
        let is_whole = digits.wrapping_shr(bits) as u8 != b'.' ^ 0x30;
        // A zero may only stand alone.
        let is_plain = (digits & 0xff) + u32::from(bits + sign == 8) > 0;
        if !(is_whole && is_plain && (8..32).contains(&bits)) {
            return None;
        }
        self.at += (sign + bits / 8) as usize;
        let pairs = (digits << (32 - bits)).wrapping_mul(1 + (10 << 8)) >> 8 & 0x00ff_00ff;
        let size = pairs.wrapping_mul(1 + (100 << 16)) >> 16;
        Some((size ^ sign.wrapping_neg()).wrapping_add(sign) as i32)
    }

    /// A decimal of up to 15 digits, without an exponent.
    #[inline(always)]
    pub(crate) fn number(&mut self) -> Option<f64> {
        if self.word().is_none_or(|word| word as u8 <= b' ') {
            self.peek();
        }
        if let Some(small) = self.small() {
            return Some(small.into());
        }
        let (digits, [count, places]) = self.decimal()?;
        // Both operands are exact, so the one rounding is the right one.
        (count + places < 16).then(|| digits as f64 / POWERS_OF_TEN[places])
    }

    /// One that is whole, such as `3` or `3.0`.
    #[inline(always)]
    pub(crate) fn whole(&mut self) -> Option<i64> {
        // Those of cells are mostly one digit.
        if let Some(&[digit @ b'0'..=b'9', b',' | b']']) =
            self.text.as_bytes().get(self.at..self.at + 2)
        {
            self.at += 1;
            return Some((digit - b'0').into());
        }
        self.number().filter(|&own| is_whole(own)).map(|own| own as i64)
    }

    /// Its digits, which may have overflowed, and how many stand before and after the point.
    #[inline(always)]
    pub(super) fn decimal(&mut self) -> Option<(i64, [usize; 2])> {
        let is_negative = self.byte() == b'-';
        self.at += usize::from(is_negative);
        let (first, mut digits, mut places) = (self.byte(), 0, 0);
        let count = self.digits(&mut digits);
        if self.byte() == b'.' {
            self.at += 1;
            places = Some(self.digits(&mut digits)).filter(|&places| places > 0)?;
        }
        let is_plain = count == 1 || ((2..16).contains(&count) && first != b'0');
        is_plain
            .then(|| (if is_negative { digits.wrapping_neg() } else { digits }, [count, places]))
    }

    #[inline(always)]
    fn digits(&mut self, whole: &mut i64) -> usize {
        let start = self.at;
        while let digit @ 0..10 = self.byte().wrapping_sub(b'0') {
            (*whole, self.at) = (whole.wrapping_mul(10).wrapping_add(digit.into()), self.at + 1);
        }
        self.at - start
    }

    /// The text of a string without escapes.
    #[inline(always)]
    pub(crate) fn string(&mut self) -> Option<&'a str> {
        self.mark(b'"')?;
        let start = self.at;
        self.at = plain_end(self.text.as_bytes(), start) + 1;
        (self.text.as_bytes().get(self.at - 1) == Some(&b'"'))
            .then(|| &self.text[start..self.at - 1])
    }

    /// The JSON of a number, `true`, `false` or a string of printable ASCII.
    #[inline]
    pub(crate) fn scalar(&mut self) -> Option<&'a str> {
        let (first, start) = (self.peek(), self.at);
        match first {
            b'"' => self.string().filter(|text| text.bytes().all(|byte| byte < 0x7f)).map(drop),
            b't' => self.exact("true"),
            b'f' => self.exact("false"),
            _ => self.number().map(drop),
        }?;
        Some(&self.text[start..self.at])
    }
}

#[inline(always)]
fn have_same_ends<const N: usize>(one: &[u8], other: &[u8]) -> bool {
    one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
}
