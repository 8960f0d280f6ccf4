//! Passes over a value that is typed like an earlier one, eight bytes at a time.
//!
//! The template of `{"cells":[[1,0],[2,0]],"id":"a"}` takes the same text with other numbers and
//! strings, and with any number of cells but none. All that it takes is strict JSON.

use super::cursor::Cursor;
use super::spelling::plain_end;
use super::token::{Holds, Kind, Token};

/// A larger value is not worth a template.
const MOST_PARTS: usize = 4096;

/// A list of plain values that is as long as this may have any more. A shorter one keeps its
/// length, which tells a point from a row.
const OPEN_LENGTH: usize = 3;

#[derive(Debug)]
pub(crate) struct Template {
    pub(super) kind: Kind,
    /// Each is tried in turn.
    ways: Vec<Vec<Step>>,
}

#[derive(Clone, PartialEq)]
enum Part {
    Byte(u8),
    Digit,
    Hole(Hole),
    /// Any number of times. It starts with a byte.
    Again(Vec<Part>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hole {
    Number,
    /// What stands between two quotes, if it has no escape.
    String,
}

/// Up to eight bytes of text, the first in the lowest bits, and any hole after them.
#[derive(Debug, Default)]
struct Step {
    text: u64,
    /// 6 for each digit, which takes `:` and all that is above it out of the digits' row.
    lift: u64,
    mask: u64,
    length: usize,
    hole: Option<Hole>,
    next: usize,
    /// If the text is not there: the step after its loop, and how many bytes back that starts.
    otherwise: Option<[usize; 2]>,
}

impl Hole {
    #[inline(never)]
    fn end(self, mut cursor: Cursor) -> Option<usize> {
        match self {
            Self::Number => cursor.decimal().map(|_| cursor.at),
            Self::String => Some(plain_end(cursor.text.as_bytes(), cursor.at)),
        }
    }
}

impl Template {
    /// That of the list or object at `index` among the `tokens` of `text`, if it is strict JSON.
    pub(super) fn of(text: &str, tokens: &[Token], index: usize) -> Option<Self> {
        let (own, sample) = (tokens[index], Sample { text, tokens });
        let is_strict = || serde_json::from_str::<serde::de::IgnoredAny>(&text[own.span()]).is_ok();
        if !is_container(own) || own.span().len() > MOST_PARTS || !is_strict() {
            return None;
        }
        // Matrices and cells are mostly of digits, whose places are known in advance.
        let digits = sample.parts(index, true, false).filter(|all| has_digits(all));
        let ways = digits.into_iter().chain(sample.parts(index, false, false)).map(|parts| {
            let mut steps = Vec::new();
            push_steps(&parts, &mut steps);
            steps
        });
        Some(Self { kind: own.kind, ways: ways.collect() })
    }

    /// Where the value that starts `at` ends, if it fits.
    #[inline]
    pub(super) fn end(&self, text: &str, at: usize) -> Option<usize> {
        self.ways.iter().find_map(|steps| walk(steps, text, at))
    }
}

impl Cursor<'_> {
    /// A value that fits `template`.
    #[inline]
    pub(crate) fn like(&mut self, template: &Template) -> Option<()> {
        self.peek();
        template.end(self.text, self.at).map(|end| self.at = end)
    }
}

/// It is short of registers, so what is rare takes a call.
#[inline(never)]
fn walk(steps: &[Step], text: &str, at: usize) -> Option<usize> {
    let (mut cursor, mut index) = (Cursor::new(text, at), 0);
    while let Some(step) = steps.get(index) {
        let difference = cursor.word()? ^ step.text;
        if (difference | difference.wrapping_add(step.lift)) & step.mask != 0 {
            let [after, back] = step.otherwise?;
            (index, cursor.at) = (after, cursor.at - back);
            continue;
        }
        (index, cursor.at) = (step.next, cursor.at + step.length);
        match step.hole {
            Some(Hole::Number) if cursor.small().is_some() => {}
            Some(hole) => cursor.at = hole.end(cursor)?,
            None => {}
        }
    }
    Some(cursor.at)
}

fn push_steps(mut parts: &[Part], steps: &mut Vec<Step>) {
    let fixed = |parts: &[Part]| parts.iter().take_while(|own| is_fixed(own)).count();
    while let Some(first) = parts.first() {
        let start = steps.len();
        if let Part::Again(inner) = first {
            push_steps(inner, steps);
            // The last step is about to lead back, so it cannot be that of an inner loop.
            steps.extend(matches!(inner.last(), Some(Part::Again(_))).then(Step::default));
            let after = steps.len();
            steps[after - 1].next = start;
            for index in 0..fixed(inner).div_ceil(8) {
                steps[start + index].otherwise = Some([after, 8 * index]);
            }
            parts = &parts[1..];
            continue;
        }
        let length = fixed(&parts[..parts.len().min(8)]);
        let hole = if let Some(&Part::Hole(hole)) = parts.get(length) { Some(hole) } else { None };
        let word = |byte: fn(u8) -> u8, digit: u8| {
            let each = |own: &Part| if let Part::Byte(own) = *own { byte(own) } else { digit };
            parts[..length].iter().rev().fold(0, |all, own| all << 8 | u64::from(each(own)))
        };
        let (text, lift, mask) = (word(|own| own, b'0'), word(|_| 0, 6), word(|_| 0xff, 0xf0));
        steps.push(Step { text, lift, mask, length, hole, next: start + 1, otherwise: None });
        parts = &parts[length + usize::from(hole.is_some())..];
    }
}

fn is_fixed(part: &Part) -> bool {
    matches!(part, Part::Byte(_) | Part::Digit)
}

fn has_digits(parts: &[Part]) -> bool {
    parts.iter().any(|part| match part {
        Part::Again(inner) => has_digits(inner),
        _ => *part == Part::Digit,
    })
}

fn is_container(token: Token) -> bool {
    matches!(token.kind, Kind::Array | Kind::Object)
}

struct Sample<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

impl Sample<'_> {
    fn bytes(&self, start: u32, end: u32) -> impl Iterator<Item = Part> {
        self.text[start as usize..end as usize].bytes().map(Part::Byte)
    }

    /// Those of the value at `index`. With `wants_digits`, each list of lists or objects that has
    /// only numbers of one digit takes no others, and `is_of_digits` holds inside it.
    fn parts(&self, index: usize, wants_digits: bool, is_of_digits: bool) -> Option<Vec<Part>> {
        let own = self.tokens[index];
        match own.kind {
            Kind::Number if is_of_digits => return Some(vec![Part::Digit]),
            Kind::Number => return Some(vec![Part::Hole(Hole::Number)]),
            Kind::String | Kind::Escaped => {
                return Some(vec![Part::Byte(b'"'), Part::Hole(Hole::String), Part::Byte(b'"')]);
            }
            Kind::Array | Kind::Object => {}
            _ => return Some(self.bytes(own.start, own.end).collect()),
        }
        let (is_flat, inside) = (own.holds.only(Holds::SCALARS), index + 1..own.next as usize);
        let is_short = |token: &Token| token.kind != Kind::Number || token.span().len() == 1;
        let is_of_digits = is_of_digits
            || (wants_digits && own.kind == Kind::Array && !is_flat)
                && self.tokens[inside.clone()].iter().all(is_short);
        // Each value, with the text before it.
        let (mut values, mut child, mut at) = (Vec::new(), inside.start, own.start);
        while child < inside.end {
            child += usize::from(own.kind == Kind::Object);
            let (value, parts) =
                (self.tokens[child], self.parts(child, wants_digits, is_of_digits));
            values.push([self.bytes(at, value.start).collect(), parts?]);
            (child, at) = (value.next as usize, value.end);
        }
        let is_even = own.kind == Kind::Array
            && values.len() >= if is_flat { OPEN_LENGTH } else { 2 }
            && values[1..].iter().all(|each| each[0] == values[1][0] && each[1] == values[0][1]);
        let repeats = is_even && !(is_flat && is_of_digits);
        let least = if is_flat { OPEN_LENGTH } else { 1 };
        let mut parts = values[..if repeats { least } else { values.len() }].concat().concat();
        if repeats {
            // `[[1,2` `],[3,4` `]]` takes a step less for each item than `[[1,2]` `,[3,4]` `]`.
            let [joint, item] = &values[1];
            let open = item.iter().rposition(|own| !is_fixed(own)).map_or(item.len(), |at| at + 1);
            let (head, tail) = item.split_at(open);
            parts.truncate(parts.len() - tail.len());
            parts.push(Part::Again([tail, &joint[..], head].concat()));
            parts.extend_from_slice(tail);
        }
        parts.extend(self.bytes(at, own.end));
        (size(&parts) <= MOST_PARTS).then_some(parts)
    }
}

fn size(parts: &[Part]) -> usize {
    parts.iter().map(|part| if let Part::Again(inner) = part { size(inner) } else { 1 }).sum()
}
