//! The fast path: a piece that fits the file's pattern, and needs only other numbers in its shape.

use super::position::drifting_corner;
use crate::grid::{Form, Spelling};
use crate::json::{Cursor, Patches};
use crate::math::number::push_number;
use crate::piece::Turn;
use crate::stream::pattern::Match;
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
    let is_in_place = (old.shape.is_some()
        && !(turn.angle.is_right() && drifting_corner(old).is_some()))
        || (old.forms.has(Form::Matrix) && old.origin.is_none() && turn.angle.is_right());
    let turned = (is_in_place && !turn.normalize).then(|| old.turn(turn.with_forms([])));
    let Some(Ok(turned)) = &turned else { return false };
    let new = turned.piece();
    let is_done = new.properties == old.properties
        && patches.write(span.clone(), |out| match (&new.shape, &old.tiles, &new.tiles) {
            (Some(shape), ..)
                if shape.rings().count() == 1
                    && old.shape.as_ref()?.corners().len() == shape.corners().len() =>
            {
                retype(
                    out,
                    &text[span],
                    shape.corners().iter().flat_map(|corner| [corner.x, corner.y]),
                )
            }
            (None, Some(before), Some(tiles)) => {
                let frame = tiles
                    .frame()
                    .filter(|own| Some(own.size()) == before.frame().map(|old| old.size()))?;
                let spelling = Spelling::new(tiles, Form::Matrix, new.settings.empty.as_ref());
                let values = spelling.rows(frame, new.y_axis()).flatten();
                retype_digits(out, &text[span], values.map(|value| value.as_json().as_bytes()[0]))
            }
            _ => None,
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

/// The same for a matrix in which each value is one digit.
#[inline]
fn retype_digits(out: &mut String, old: &str, mut digits: impl Iterator<Item = u8>) -> Option<()> {
    for byte in old.bytes() {
        let byte = if byte.is_ascii_digit() { digits.next()? } else { byte };
        out.push(char::from(byte & 0x7f));
    }
    Some(())
}
