//! Writes a ring. Most of the output is corners, and most corners are small whole numbers.

use super::object::{push_list, push_point};
use crate::math::Point;

const LARGEST: usize = 999;
const MOST_CORNERS: usize = 32;
/// As in `[-999,-999],`.
const LONGEST_CORNER: usize = 12;

/// For each number from minus [`LARGEST`] up: its text, a comma, and in the last byte their length.
static TEXTS: [[u8; 8]; 2 * LARGEST + 1] = {
    let (mut texts, mut index) = ([[b'-'; 8]; 2 * LARGEST + 1], 0);
    while index < texts.len() {
        let mut size = index.abs_diff(LARGEST);
        let mut end = (index < LARGEST) as usize + 1 + (size > 9) as usize + (size > 99) as usize;
        (texts[index][end], texts[index][7]) = (b',', end as u8 + 1);
        while end > (index < LARGEST) as usize {
            end -= 1;
            texts[index][end] = b'0' + (size % 10) as u8;
            size /= 10;
        }
        index += 1;
    }
    texts
};

pub(super) fn push_ring(out: &mut String, ring: &[Point]) {
    let whole = |value: f64| Some(value as i32).filter(|&own| f64::from(own) == value);
    let pairs = ring.iter().map(|point| Some([whole(point.x)?.into(), whole(point.y)?.into()]));
    if push_small_pairs(out, pairs).is_none() {
        push_list(out, ring, push_point);
    }
}

/// Copies eight bytes for each number and steps over its own, so no branch depends on a digit.
#[inline]
pub(super) fn push_small_pairs(
    out: &mut String,
    pairs: impl Iterator<Item = Option<[i64; 2]>>,
) -> Option<()> {
    let text_of = |whole: i64| TEXTS.get(usize::try_from(whole + LARGEST as i64).ok()?);
    let (mut buffer, mut end) = ([b'['; MOST_CORNERS * LONGEST_CORNER + 16], 1);
    for pair in pairs {
        let [x, y] = pair?;
        let (x, y) = (text_of(x)?, text_of(y)?);
        let room = buffer.get_mut(end..)?.first_chunk_mut::<18>()?;
        let middle = 1 + usize::from(x[7] & 7);
        let close = middle + usize::from(y[7] & 7);
        room[0] = b'[';
        room[1..9].copy_from_slice(x);
        room[middle..middle + 8].copy_from_slice(y);
        (room[close - 1], room[close]) = (b']', b',');
        end += close + 1;
    }
    buffer[end - 1] = b']';
    str::from_utf8(&buffer[..end]).ok().map(|text| out.push_str(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rings_of_any_length_and_size_read_as_serde_json_writes_them() {
        for first in -1050..1050_i32 {
            let ring: Vec<[i32; 2]> =
                (0..3 + first.rem_euclid(70)).map(|index| [first + index, -first]).collect();
            let mut text = String::new();
            push_ring(&mut text, &ring.iter().copied().map(Point::from).collect::<Vec<_>>());
            assert_eq!(text, serde_json::to_string(&ring).unwrap());
        }
    }
}
