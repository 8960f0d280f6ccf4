//! The fast path: a piece that fits the file's pattern, and needs only other numbers in its shape.

use std::ops::Range;

use smallvec::SmallVec;

use super::position::{check_way_back, drifting_corner};
use crate::geometry::Shape;
use crate::json::{Cursor, Patches};
use crate::math::{Point, ShortTexts};
use crate::piece::{Piece, Turn};
use crate::read::digits::Digits;
use crate::read::pattern::Match;
use crate::rules::sources;
use crate::warning::Warning;

/// Patches `plain`, which lies in `text`, and says whether it could. If not, it has patched nothing,
/// but `old` may have turned.
#[inline]
pub(super) fn turn(
    patches: &mut Patches,
    text: &str,
    (plain, old): (&Match, &mut Piece),
    turn: Turn,
    warnings: &mut Vec<Warning>,
) -> bool {
    let span = plain.shape_span.clone();
    if turn.normalize {
        return false;
    } else if let Some(digits) = &plain.digits {
        // A flip also changes the order of stored states.
        return old.origin.is_none()
            && turn.angle.is_right()
            && !(turn.flip && plain.has_states())
            && patches.write(span.clone(), |out| permute(out, &text[span], (digits, old), turn));
    }
    let Some(count) = old.shape.as_ref().map(|own| own.corners().len()) else { return false };
    if turn.angle.is_right() && drifting_corner(old).is_some() {
        return false;
    }
    let (turn, turned) = (turn.with_forms([]), &mut None);
    let (new, told) = match old.turn_in_place(&turn) {
        Some(()) => (&*old, &[][..]),
        None => match turned.insert(old.turn(turn)) {
            Ok(turned) => (turned.piece(), turned.warnings()),
            Err(_) => return false,
        },
    };
    let is_done = patches.write(span.clone(), |out| {
        check_way_back(new).ok()?;
        let is_alike = |own: &&Shape| own.rings().count() == 1 && own.corners().len() == count;
        let corners = new.shape.as_ref().filter(is_alike)?.corners();
        let corners = corners.iter().chain(corners.first().filter(|_| plain.is_closed));
        ShortTexts::append(
            out,
            #[inline(always)]
            |texts| retype(texts, text, span, corners),
        )
    });
    warnings.extend(told.iter().filter(|_| is_done).cloned());
    is_done
}

/// Pushes the `span` of `text` with the numbers of `corners` in the place of its own, if there are
/// as many.
#[inline(always)]
fn retype<'a>(
    out: &mut ShortTexts,
    text: &str,
    span: Range<usize>,
    corners: impl Iterator<Item = &'a Point>,
) -> Option<()> {
    let (mut at, bytes) = (span.start, text.as_bytes());
    for corner in corners {
        for number in [corner.x, corner.y] {
            let start = copy_gap(out, bytes, at..span.end);
            let mut cursor = Cursor::new(text, start);
            // One that is not typed as we would, such as 1.0 or -0, stays so if it is the same.
            if start == span.end {
                return None;
            } else if cursor.small().is_none() && cursor.number()? == number {
                bytes[start..cursor.at].iter().for_each(|&byte| out.push_bytes(&[byte]));
            } else {
                out.push_number(number);
            }
            at = cursor.at;
        }
    }
    (copy_gap(out, bytes, at..span.end) == span.end).then_some(())
}

/// Pushes `span` up to its first number, and gives where that starts. It has only the brackets,
/// keys and spaces of pairs, in which no byte lies between `-` and `9`.
#[inline(always)]
fn copy_gap(
    out: &mut ShortTexts,
    text: &[u8],
    Range { start: mut at, end }: Range<usize>,
) -> usize {
    const EACH: u64 = u64::MAX / 255;
    while let Some(&bytes) = text[at..end].first_chunk() {
        let from = |least: u8| u64::from_le_bytes(bytes) + EACH * u64::from(128 - least);
        let length = (from(b'-') & !from(b':') & EACH << 7).trailing_zeros() as usize / 8;
        out.push(bytes, length);
        at += length;
        if length < 8 {
            return at;
        }
    }
    let rest = text[at..end].iter().take_while(|byte| !(b'-'..b':').contains(byte));
    at + rest.map(|&byte| out.push_bytes(&[byte])).count()
}

/// Appends `old` with its `digits` in their places after a right angle, if its rows stay as long.
#[inline]
fn permute(
    out: &mut String,
    old: &str,
    (digits, piece): (&Digits, &Piece),
    turn: Turn,
) -> Option<()> {
    let size = digits.size;
    let (new_size, source) = sources(size, turn.angle, turn.flip);
    // A blank matrix is for the general reader to judge.
    if new_size != size || digits.frame(&piece.settings).is_none() {
        return None;
    }
    let mut new = SmallVec::<[u8; 256]>::from_slice(old.as_bytes());
    let mut places = new.iter_mut().filter(|byte| byte.is_ascii_digit());
    for matrix in digits.each() {
        for y in 0..size[1] {
            for x in 0..size[0] {
                *places.next()? = b'0' + matrix[source(x, y)];
            }
        }
    }
    str::from_utf8(&new).ok().map(|new| out.push_str(new))
}
