//! Takes the plainest JSON straight from the text, without tokens.
//!
//! Each method gives `None` for anything else than it expects, and the scanner then decides.

use super::spelling::plain_end;
use crate::math::number::POWERS_OF_TEN;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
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
        self.peek();
        let next = self.text.as_bytes().get(self.at..self.at + text.len())?;
        next.iter()
            .zip(text.bytes())
            .all(|(&own, wanted)| own == wanted)
            .then(|| self.at += text.len())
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

    /// A decimal of up to 15 digits, without an exponent.
    #[inline(always)]
    pub(crate) fn number(&mut self) -> Option<f64> {
        let (digits, places) = self.decimal()?;
        // Both operands are exact, so the one rounding is the right one.
        Some(if places == 0 { digits as f64 } else { digits as f64 / POWERS_OF_TEN[places] })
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
        match self.decimal()? {
            (digits, 0) => Some(digits),
            (digits, places) => {
                let scale = 10_i64.pow(places as u32);
                (digits % scale == 0).then(|| digits / scale)
            }
        }
    }

    /// Its digits, and how many of them follow the point.
    #[inline(always)]
    fn decimal(&mut self) -> Option<(i64, usize)> {
        let is_negative = self.peek() == b'-';
        self.at += usize::from(is_negative);
        let (start, first, mut whole) = (self.at, self.byte(), 0);
        let count = self.digits(&mut whole);
        if count == 0 || (count > 1 && first == b'0') {
            return None;
        }
        let signed = |whole: i64| if is_negative { whole.wrapping_neg() } else { whole };
        if self.byte() != b'.' {
            return (count < 16).then(|| (signed(whole), 0));
        }
        self.at += 1;
        let places = self.digits(&mut whole);
        (places > 0 && self.at - start < 17).then(|| (signed(whole), places))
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
