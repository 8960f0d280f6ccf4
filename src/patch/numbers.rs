//! The fast path: a piece that fits the file's pattern, and needs only other numbers in its shape.

use smallvec::SmallVec;

use super::position::{check_way_back, drifting_corner};
use crate::json::{Cursor, Patches};
use crate::math::number::push_number;
use crate::piece::{Piece, Turn};
use crate::read::digits::Digits;
use crate::read::pattern::Match;
use crate::rules::sources;
use crate::warning::Warning;

/// Patches `plain`, which lies in `text`, and says whether it could. If not, it has done nothing.
#[inline]
pub(super) fn turn(
    patches: &mut Patches,
    text: &str,
    (plain, old): (&Match, &Piece),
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
    let Some(before) = &old.shape else { return false };
    if turn.angle.is_right() && drifting_corner(old).is_some() {
        return false;
    }
    let Ok(turned) = &old.turn(turn.with_forms([])) else { return false };
    let is_done = patches.write(span.clone(), |out| {
        check_way_back(turned.piece()).ok()?;
        let shape = turned.piece().shape.as_ref().filter(|own| {
            own.rings().count() == 1 && own.corners().len() == before.corners().len()
        })?;
        let corners =
            shape.corners().iter().chain(shape.corners().first().filter(|_| plain.is_closed));
        retype(out, &text[span], corners.flat_map(|corner| [corner.x, corner.y]))
    });
    warnings.extend(turned.warnings().iter().filter(|_| is_done).cloned());
    is_done
}

/// Appends `old` with `numbers` in the place of its own, if there are as many.
#[inline]
fn retype(out: &mut String, old: &str, numbers: impl Iterator<Item = f64>) -> Option<()> {
    let next = |from: usize| {
        old.as_bytes()[from..].iter().position(|byte| matches!(byte, b'-' | b'0'..=b'9'))
    };
    let (mut at, mut copied) = (0, 0);
    for number in numbers {
        let start = at + next(at)?;
        let digits = &old.as_bytes()[start + 1..];
        at = start + 1 + digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
        // Only a number that is not typed as we would, such as 1.0 or -0, must be read to stay so.
        let mut is_same = false;
        if old.as_bytes().get(at) == Some(&b'.') || &old.as_bytes()[start..at] == b"-0" {
            let mut cursor = Cursor::new(old, start);
            (is_same, at) = (cursor.number()? == number, cursor.at);
        }
        if !is_same {
            out.push_str(&old[copied..start]);
            push_number(out, number);
            copied = at;
        }
    }
    next(at).is_none().then(|| out.push_str(&old[copied..]))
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
    let empty = Digits::empty(&piece.settings);
    let is_empty = |&digit: &u8| digit == 0 || Some(digit) == empty;
    if new_size != size || digits.first().iter().all(is_empty) {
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
