//! Prints many short texts, most of them numbers, without a call or a branch for each digit.

use super::number::{ROUNDER, push_number, scaled};

/// The digits of each number below 1,000, the first in the lowest byte, and in the highest byte
/// how many there are.
static WHOLES: [u32; 1000] = table(false);
/// The same for so many thousandths, without the zeros at their end.
static FRACTIONS: [u32; 1000] = table(true);

const fn table(is_fraction: bool) -> [u32; 1000] {
    let (mut all, mut number) = ([0; 1000], 0);
    while number < 1000 {
        let digits = 0x30_30_30 | (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16;
        let length = 1 + (number > 9) as u32 + (number > 99) as u32;
        let places = 1 + (number % 100 > 0) as u32 + (number % 10 > 0) as u32;
        all[number as usize] = match is_fraction {
            true => digits | places << 24,
            false => digits >> (24 - 8 * length) | length << 24,
        };
        number += 1;
    }
    all
}

const ROOM: usize = 256;

/// Gathers ASCII, and appends it to a string. Each text is copied as eight bytes, and the next
/// writes over those that were too many.
pub(crate) struct ShortTexts<'a> {
    out: &'a mut String,
    bytes: &'a mut [u8; ROOM + 16],
    end: usize,
}

/// ASCII is checked 16 bytes at a time where it starts on such a line.
#[repr(align(16))]
struct Aligned([u8; ROOM + 16]);

impl ShortTexts<'_> {
    /// Appends to `out` what `push` pushes.
    #[inline(always)]
    pub(crate) fn append<T>(out: &mut String, push: impl FnOnce(&mut ShortTexts) -> T) -> T {
        let mut texts = ShortTexts { out, bytes: &mut Aligned([0; ROOM + 16]).0, end: 0 };
        let outcome = push(&mut texts);
        pass_on(texts.out, texts.bytes, texts.end);
        outcome
    }

    #[inline(always)]
    fn room(&mut self) -> &mut [u8; 16] {
        if self.end >= ROOM {
            pass_on(self.out, self.bytes, std::mem::take(&mut self.end));
        }
        self.bytes[self.end..].first_chunk_mut().expect("there are 16 more")
    }

    /// The first `length` of `bytes`.
    #[inline(always)]
    pub(crate) fn push(&mut self, bytes: [u8; 8], length: usize) {
        self.room()[..8].copy_from_slice(&bytes);
        self.end += length;
    }

    /// Up to 16 bytes.
    #[inline(always)]
    pub(crate) fn push_bytes<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.room()[..N].copy_from_slice(bytes);
        self.end += N;
    }

    /// Takes back the last byte, as that of the comma after the last item of a list.
    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.end -= 1;
    }

    /// As [`push_number`] prints it.
    #[inline(always)]
    pub(crate) fn push_number(&mut self, value: f64) {
        let Some(thousandths) = scaled(value.abs(), 1e3).filter(|&own| own < 1e6) else {
            return self.push_long(value);
        };
        // Its low bits are then the number itself.
        let thousandths = (thousandths + ROUNDER).to_bits() as u32;
        self.push_small(value < 0.0, thousandths as usize / 1000, thousandths as usize % 1000);
    }

    /// The same for a whole number of at most 15 digits.
    #[inline(always)]
    pub(crate) fn push_integer(&mut self, value: i64) {
        match value.unsigned_abs() {
            size @ ..1000 => self.push_small(value < 0, size as usize, 0),
            _ => self.push_long(value as f64),
        }
    }

    #[inline(always)]
    fn push_small(&mut self, is_negative: bool, whole: usize, thousandths: usize) {
        let (room, sign, whole) = (self.room(), usize::from(is_negative), WHOLES[whole]);
        let mut length = sign + (whole >> 24 & 3) as usize;
        room[0] = b'-';
        room[sign..sign + 4].copy_from_slice(&whole.to_le_bytes());
        if thousandths > 0 {
            let fraction = FRACTIONS[thousandths];
            room[length..length + 4].copy_from_slice(&(fraction << 8 | 0x2e).to_le_bytes());
            length += 1 + (fraction >> 24) as usize;
        }
        self.end += length;
    }

    #[inline(always)]
    fn push_long(&mut self, value: f64) {
        pass_on(self.out, self.bytes, std::mem::take(&mut self.end));
        push_number(self.out, value);
    }
}

#[inline(never)]
fn pass_on(out: &mut String, ascii: &[u8], end: usize) {
    let text = str::from_utf8(&ascii[..end.next_multiple_of(16)]);
    out.push_str(&text.expect("only ASCII is pushed")[..end]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_the_standard_library_prints_them() {
        let thousandths = (-1_003_000..1_003_000).step_by(7).map(|own| f64::from(own) / 1000.0);
        let numbers: Vec<f64> = thousandths.chain([0.0, 1e-4, -0.12345, 999.9995, 1e15]).collect();
        let (mut ours, mut theirs) = (String::new(), String::new());
        ShortTexts::append(&mut ours, |texts| {
            for &number in &numbers {
                texts.push_number(number);
                texts.push_bytes(b", ");
                texts.push_integer(number as i64);
                texts.push(*b";unseen.", 1);
                theirs += &format!("{number}, {};", number as i64);
            }
            texts.push_number(-0.0);
        });
        assert!(ours == theirs + "0");
    }
}
