//! One panel as characters.
//!
//! A character is about twice as tall as it is wide, so a square of the grid takes four columns
//! and two rows. That also gives both its centre and its corners a character of their own.

use glam::DVec2;
use unicode_width::UnicodeWidthChar;

use super::panel::Panel;
use super::raster::{Raster, edges};
use super::strip::Strip;

pub(super) const ORIGIN: char = '●';
pub(super) const ANCHOR: char = '◆';

/// Braille has two dots across and four down, which makes the dots square.
const DOTS: DVec2 = DVec2::new(2.0, 4.0);
/// The bit of each dot, by row and then by column.
const BRAILLE: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// By the lines that meet: 1 left, 2 right, 4 up and 8 down.
const LINES: [char; 16] =
    [' ', '─', '─', '─', '│', '┘', '└', '┴', '│', '┐', '┌', '┬', '│', '┤', '├', '┼'];

/// Dots to a square at full scale, and to the longer side of a scaled panel.
const FULL_SCALE: usize = 8;
const SCALED_SIDE: usize = 72;
const MOST_SQUARES: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextStyle {
    Grid,
    Piece,
    Mark,
}

pub(super) type Canvas = Vec<Vec<(char, TextStyle)>>;

/// Draws `panel` in at most `width` columns.
pub(super) fn draw(strip: &Strip, panel: &Panel, width: usize) -> Canvas {
    let [across, down] = strip.squares();
    let is_full_scale = across.max(down) <= MOST_SQUARES && across * FULL_SCALE / 2 < width;
    let per_square = match is_full_scale {
        true => FULL_SCALE as f64,
        false => (SCALED_SIDE as f64 / across.max(down) as f64)
            .min(FULL_SCALE as f64 / 2.0)
            .min(2.0 * (width - 1) as f64 / across as f64),
    };
    // The corner of the view lies in the middle of the first character.
    let in_dots = |point: DVec2| (point - panel.view.min) / strip.unit * per_square + DOTS / 2.0;
    let in_characters =
        |point: DVec2| (in_dots(point) / DOTS).to_array().map(|value| value as usize);
    let [columns, rows] = [across as f64 / DOTS.x, down as f64 / DOTS.y]
        .map(|side| (side * per_square + 0.5) as usize + 1);
    let mut canvas = vec![vec![(' ', TextStyle::Grid); columns]; rows];
    if is_full_scale {
        canvas
            .iter_mut()
            .step_by(2)
            .for_each(|row| row.iter_mut().step_by(4).for_each(|place| place.0 = '·'));
    }

    let mut raster = Raster::new([columns * 2, rows * 4]);
    raster.fill(&panel.rings, in_dots);
    let is_on_grid =
        |point: DVec2| (point / strip.unit).abs_diff_eq((point / strip.unit).round(), 1e-6);
    let is_boxy = edges(&panel.rings)
        .all(|[from, to]| is_on_grid(from) && (from.x == to.x || from.y == to.y));
    let mut lines = vec![vec![0_usize; columns]; rows];
    if is_full_scale && is_boxy {
        edges(&panel.rings).for_each(|edge| trace(&mut lines, edge.map(in_characters)));
    } else {
        raster.show_slivers(&panel.rings, in_dots);
    }
    for (y, x) in (0..rows).flat_map(|y| (0..columns).map(move |x| (y, x))) {
        let dots = (0..8)
            .filter(|dot| raster.get(2 * x + dot % 2, 4 * y + dot / 2))
            .map(|dot| BRAILLE[dot / 2][dot % 2]);
        let character = match (lines[y][x], dots.sum::<u32>()) {
            (0, 0) => continue,
            (0, _) if is_full_scale && is_boxy => '░',
            (0, dots) => char::from_u32(0x2800 + dots).unwrap_or('#'),
            (meeting, _) => LINES[meeting],
        };
        canvas[y][x] = (character, TextStyle::Piece);
    }

    let values = panel.values.iter().filter(|_| is_full_scale).filter_map(|(text, centre)| {
        Some((text.chars().next().filter(|character| character.width() == Some(1))?, *centre))
    });
    let marks = values
        .chain(panel.anchors.iter().map(|anchor| (ANCHOR, anchor.1)))
        .chain([(ORIGIN, panel.origin)]);
    for (character, point) in marks.filter(|mark| panel.view.holds(mark.1)) {
        let [x, y] = in_characters(point);
        canvas[y.min(rows - 1)][x.min(columns - 1)] = (character, TextStyle::Mark);
    }
    canvas
}

/// Adds an upright or level edge to the lines that meet in each character.
fn trace(lines: &mut [Vec<usize>], [from, to]: [[usize; 2]; 2]) {
    let mut add = |x: usize, y: usize, line| {
        if let Some(meeting) = lines.get_mut(y).and_then(|row| row.get_mut(x)) {
            *meeting |= line;
        }
    };
    let ([left, top], [right, bottom]) = (from.min(to), from.max(to));
    for x in left..right.min(4 * MOST_SQUARES) {
        add(x, top, 2);
        add(x + 1, top, 1);
    }
    for y in top..bottom.min(2 * MOST_SQUARES) {
        add(left, y, 8);
        add(left, y + 1, 4);
    }
}
