//! The rings on a piece as characters.

use std::collections::BTreeMap;

use glam::DVec2;

use super::panel::Panel;

/// By column and row.
pub(super) type Borders = BTreeMap<[usize; 2], char>;

/// By the lines that meet: 1 left, 2 right, 4 up and 8 down. Those of the piece itself are single.
const DOUBLE: [char; 16] =
    ['•', '═', '═', '═', '║', '╝', '╚', '╩', '║', '╗', '╔', '╦', '║', '╣', '╠', '╬'];

/// Level and upright edges are double lines, and slanted ones are dots.
pub(super) fn lines(panel: &Panel, place: impl Fn(DVec2) -> [usize; 2]) -> Borders {
    let mut lines = BTreeMap::<[usize; 2], usize>::new();
    for edge in panel.carried.iter().flat_map(|own| own.edges()) {
        let [from, to] = edge.map(&place);
        let ([left, top], [right, bottom]) = (from.min(to), from.max(to));
        let mut add = |x, y, line| *lines.entry([x, y]).or_default() |= line;
        add(left, top, 0);
        if top == bottom {
            for x in left..right {
                add(x, top, 2);
                add(x + 1, top, 1);
            }
        } else if left == right {
            for y in top..bottom {
                add(left, y, 8);
                add(left, y + 1, 4);
            }
        } else {
            let steps = (right - left).max(top.abs_diff(bottom));
            let [from, to] = [from, to].map(|end| DVec2::from(end.map(|own| own as f64)));
            for step in 0..=steps {
                let point = from.lerp(to, step as f64 / steps as f64).round();
                add(point.x as usize, point.y as usize, 0);
            }
        }
    }
    lines.into_iter().map(|(at, meeting)| (at, DOUBLE[meeting])).collect()
}

/// A map has no room between its rows, so each row of a ring stands in brackets.
pub(super) fn brackets(panel: &Panel, cell: f64, pitch: usize, rows: usize) -> Borders {
    let mut brackets = BTreeMap::new();
    for own in panel.carried.iter().filter(|own| own.is_a_ring()) {
        let middle = ((own.point.y - panel.view.min.y) / cell) as usize;
        for y in 0..rows {
            // A ring may be too low to reach the centre of any row.
            let is_low = y == middle && own.bounds.size().y < cell;
            let level =
                if is_low { own.point.y } else { panel.view.min.y + (y as f64 + 0.5) * cell };
            for run in own.crossings(DVec2::new(panel.view.min.x, level), DVec2::X).chunks_exact(2)
            {
                let start = (run[0] / cell + 1e-6) as usize;
                let end = ((run[1] / cell - 1e-6).ceil() as usize).max(start + 1);
                for (x, bracket) in [(start, '['), (end, ']')] {
                    let there = brackets.entry([x * pitch, y]).or_insert(bracket);
                    *there = if *there == bracket { bracket } else { '║' };
                }
            }
        }
    }
    brackets
}
