//! The fast path for a room that fits the file's pattern, at a right angle.

use std::ops::Range;

use super::in_box;
use crate::json::Patches;
use crate::math::number::push_number;
use crate::piece::{Settings, Turn};
use crate::read::pattern::{EvenGrid, Match, Spot};
use crate::rules::{Motion, sources};

/// Patches `room`, which lies in `text`, and says whether it could. If not, it has done nothing.
pub(super) fn turn(
    patches: &mut Patches,
    text: &str,
    (room, settings): (&Match, &Settings),
    turn: Turn,
) -> bool {
    in_box::motion(settings, turn).is_some_and(|motion| {
        let motion = motion.within(room.size);
        patches.write(room.span.clone(), |out| write(out, text, room, &motion))
    })
}

fn write(out: &mut String, text: &str, room: &Match, motion: &Motion) -> Option<()> {
    let (size, mut copied): ([f64; 2], _) = (motion.size(room.size)?.into(), room.span.start);
    // The new cell, between its two numbers.
    let mut cell: Option<[f64; 2]> = None;
    for (index, (span, spot)) in room.spots.iter().enumerate() {
        out.push_str(&text[std::mem::replace(&mut copied, span.end)..span.start]);
        let mut number = |old: f64, new: f64| match old == new {
            true => out.push_str(&text[Range::clone(span)]),
            false => push_number(out, new),
        };
        match *spot {
            Spot::Grid(ref grid) => write_grid(out, grid, motion)?,
            Spot::Side(axis, old) => number(old, size[axis]),
            Spot::Cell(axis, old) => match (cell.take(), room.spots.get(index + 1)) {
                (Some(new), _) => number(old, new[axis]),
                (None, Some(&(_, Spot::Cell(_, other)))) => {
                    let place = if axis == 0 { [old, other] } else { [other, old] };
                    number(old, cell.insert(motion.area((place.into(), None))?.0.into())[axis]);
                }
                (None, _) => return None,
            },
            Spot::Facing(set, ref old) => {
                let (new, is_rounded) = set.turned(old, motion.angle, motion.flip)?;
                (!is_rounded && new.as_json().is_ascii()).then(|| out.push_str(new.as_json()))?;
            }
        }
    }
    out.push_str(&text[copied..room.span.end]);
    Some(())
}

fn write_grid(out: &mut String, grid: &EvenGrid, motion: &Motion) -> Option<()> {
    let ([width, height], source) = sources(grid.size, motion.angle, motion.flip);
    let [outer, inner] = grid.gaps.map(|gaps| gaps.map(str::as_bytes));
    let mut new = Vec::with_capacity(2 * width * height);
    for y in 0..height {
        new.extend(outer[usize::from(y > 0)].iter().chain(inner[0]));
        if grid.numbers.is_empty() {
            new.extend((0..width).map(|x| grid.characters[source(x, y)]));
        }
        for x in (0..width).take_while(|_| !grid.numbers.is_empty()) {
            new.extend(inner[1].iter().take_while(|_| x > 0));
            new.extend(grid.numbers[source(x, y)].bytes());
        }
        new.extend(inner[2]);
    }
    new.extend(outer[2]);
    str::from_utf8(&new).ok().map(|new| out.push_str(new))
}
