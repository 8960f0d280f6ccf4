//! The fast path: a piece that fits the file's pattern, and needs only other numbers in its shape.

use super::position::{check_way_back, drifting_corner};
use crate::json::{Cursor, Patches};
use crate::math::number::push_number;
use crate::piece::{Piece, Turn};
use crate::rules::sources;
use crate::stream::pattern::{Digits, Match};
use crate::warning::Warning;

/// Patches `plain`, which lies in `text`, and says whether it could. If not, it has done nothing.
#[inline]
pub(super) fn turn(
    patches: &mut Patches,
    text: &str,
    plain: &Match,
    turn: Turn,
    warnings: &mut Vec<Warning>,
) -> bool {
    let (old, span) = (&plain.piece, plain.shape_span.clone());
    if turn.normalize {
        return false;
    } else if let Some(digits) = &plain.digits {
        return old.origin.is_none()
            && turn.angle.is_right()
            && patches.write(span.clone(), |out| permute(out, &text[span], (digits, old), turn));
    }
    let Some(before) = &old.shape else { return false };
    if turn.angle.is_right() && drifting_corner(old).is_some() {
        return false;
    }
    let Ok(turned) = old.turn(turn.with_forms([])) else { return false };
    let is_done = patches.write(span.clone(), |out| {
        check_way_back(turned.piece()).ok()?;
        let shape = turned.piece().shape.as_ref().filter(|own| {
            own.rings().count() == 1 && own.corners().len() == before.corners().len()
        })?;
        retype(out, &text[span], shape.corners().iter().flat_map(|corner| [corner.x, corner.y]))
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
        let mut cursor = Cursor::new(old, start);
        if cursor.number()? != number {
            out.push_str(&old[copied..start]);
            push_number(out, number);
            copied = cursor.at;
        }
        at = cursor.at;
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
    let Digits { all, width } = digits;
    let size = [*width, all.len() / width];
    let (new_size, source) = sources(size, turn.angle, turn.flip);
    // A blank matrix is for the general reader to judge.
    let is_empty = |&digit: &u8| match &piece.settings.empty {
        Some(empty) => *empty.symbol().as_bytes() == [b'0' + digit] || digit == 0,
        None => digit == 0,
    };
    if new_size != size || all.iter().all(is_empty) {
        return None;
    }
    let mut new = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
    for byte in old.bytes() {
        let byte = match byte.is_ascii_digit() {
            true => new.next().map(|(x, y)| b'0' + all[source(x, y)])?,
            false => byte,
        };
        out.push(char::from(byte & 0x7f));
    }
    Some(())
}
