//! One panel as characters.
//!
//! A character is about twice as tall as it is wide, so a square of the grid takes four columns
//! and two rows. That also gives both its centre and its corners a character of their own.
//! A piece with values that is too large for that gets one row to a cell, like a map.

use glam::DVec2;
use unicode_width::UnicodeWidthChar;

use super::borders::{self, Borders};
use super::color::Rgb;
use super::legend::Legend;
use super::panel::Panel;
use super::raster::{Raster, edges};
use super::strip::Strip;

pub(super) const ORIGIN: char = '●';
pub(super) const ANCHOR: char = '◆';
pub(super) const CARRIED: char = '□';
/// A carried point that faces up, and so on clockwise. Values are often single arrows.
pub(super) const FACING: [char; 8] = ['⇑', '⇗', '⇒', '⇘', '⇓', '⇙', '⇐', '⇖'];
/// The second column of a wide character, for which nothing is printed.
pub(super) const COVERED: char = '\0';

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
const MOST_MAP_ROWS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextStyle {
    Grid,
    Piece,
    Mark,
    Value(Rgb),
}

pub(super) type Canvas = Vec<Vec<(char, TextStyle)>>;

/// How large the panels of a strip are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Full,
    /// So many cells across and down, each of one row and `pitch` columns.
    Map {
        cells: [usize; 2],
        pitch: usize,
    },
    /// Hexagons or triangles, in so many columns and rows.
    Stamps([usize; 2]),
    /// Too small for values.
    Reduced,
}

impl Scale {
    /// The largest that fits in `width` columns.
    pub(super) fn of(strip: &Strip, legend: &Legend, width: usize) -> Self {
        if let Some(tiling) = strip.panels.first().and_then(|panel| panel.tiling.as_ref()) {
            let size = tiling.characters(strip.size);
            let is_whole = strip
                .panels
                .iter()
                .all(|panel| panel.tiling.as_ref().is_some_and(|own| !own.centres.is_empty()));
            return if is_whole && size[0] <= width && size[1] <= MOST_MAP_ROWS {
                Self::Stamps(size)
            } else {
                Self::Reduced
            };
        }
        let [across, down] = strip.squares();
        let fits = across.max(down) <= MOST_SQUARES && across * FULL_SCALE / 2 < width;
        let widest = strip.values().filter_map(|value| legend.entry(value).mark.width()).max();
        let Some(widest) = widest else { return if fits { Self::Full } else { Self::Reduced } };
        // The column between two cells is left for marks.
        let pitch = widest + 1;
        let cells =
            (strip.size / strip.cell - 1e-6).ceil().to_array().map(|count| (count as usize).max(1));
        let is_all_cells =
            strip.panels.iter().all(|panel| !panel.groups.is_empty() || panel.rings.is_empty());
        if fits && strip.unit <= strip.cell {
            Self::Full
        } else if is_all_cells
            && cells[0].saturating_mul(pitch) < width
            && cells[1] <= MOST_MAP_ROWS
        {
            Self::Map { cells, pitch }
        } else {
            Self::Reduced
        }
    }
}

/// Draws `panel` in at most `width` columns.
pub(super) fn draw(strip: &Strip, panel: &Panel, legend: &Legend, width: usize) -> Canvas {
    match Scale::of(strip, legend, width) {
        Scale::Map { cells, pitch } => draw_map(strip, panel, legend, cells, pitch),
        Scale::Stamps(size) => draw_stamps(strip, panel, legend, size),
        scale => draw_outline(strip, panel, legend, width, scale == Scale::Full),
    }
}

fn draw_stamps(
    strip: &Strip,
    panel: &Panel,
    legend: &Legend,
    [columns, rows]: [usize; 2],
) -> Canvas {
    let (mut canvas, tiling) = (
        vec![vec![(' ', TextStyle::Grid); columns]; rows],
        panel.tiling.as_ref().expect("the scale says so"),
    );
    for (mark, [x, y]) in tiling.stamps(panel.view).filter(|(_, [x, y])| *x < columns && *y < rows)
    {
        // A level edge gives way to the slanted ones that end on it.
        if mark != '_' || canvas[y][x].0 == ' ' {
            canvas[y][x] = (mark, TextStyle::Piece);
        }
    }
    let place = |point| {
        let [x, y] = tiling.place(panel.view, point);
        [x.min(columns - 1), y.min(rows - 1)]
    };
    add_values(&mut canvas, strip, panel, legend, place);
    add_marks(&mut canvas, panel, place);
    add_borders(&mut canvas, borders::lines(panel, place));
    canvas
}

fn draw_map(
    strip: &Strip,
    panel: &Panel,
    legend: &Legend,
    [across, down]: [usize; 2],
    pitch: usize,
) -> Canvas {
    let mut canvas = vec![vec![(' ', TextStyle::Grid); across * pitch + 1]; down];
    let in_characters = |point: DVec2| {
        let [x, y] = ((point - panel.view.min) / strip.cell + 1e-6).to_array();
        let is_inside = (0.25..0.75).contains(&x.fract());
        let column = if is_inside { x as usize * pitch + 1 } else { x.round() as usize * pitch };
        [column.min(across * pitch), (y as usize).min(down - 1)]
    };
    for &centre in panel.groups.iter().flat_map(|group| &group.centres) {
        let [x, y] = in_characters(centre);
        canvas[y][x] = ('░', TextStyle::Piece);
    }
    add_values(&mut canvas, strip, panel, legend, in_characters);
    add_marks(&mut canvas, panel, in_characters);
    add_borders(&mut canvas, borders::brackets(panel, strip.cell, pitch, down));
    canvas
}

fn draw_outline(
    strip: &Strip,
    panel: &Panel,
    legend: &Legend,
    width: usize,
    is_full_scale: bool,
) -> Canvas {
    let [across, down] = strip.squares();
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

    let on_canvas = |point: DVec2| {
        let [x, y] = in_characters(point);
        [x.min(columns - 1), y.min(rows - 1)]
    };
    if is_full_scale {
        add_values(&mut canvas, strip, panel, legend, on_canvas);
    }
    add_marks(&mut canvas, panel, on_canvas);
    add_borders(&mut canvas, borders::lines(panel, on_canvas));
    canvas
}

fn add_values(
    canvas: &mut Canvas,
    strip: &Strip,
    panel: &Panel,
    legend: &Legend,
    place: impl Fn(DVec2) -> [usize; 2],
) {
    for group in &panel.groups {
        let Some(entry) = group.value.as_deref().map(|value| legend.entry(value)) else { continue };
        let style = TextStyle::Value(if strip.is_mixed { entry.color } else { strip.color });
        let columns = &[entry.mark, COVERED][..entry.mark.width().expect("a mark is printable")];
        for &centre in group.centres.iter().filter(|&&centre| panel.view.holds(centre)) {
            let [x, y] = place(centre);
            if let Some(places) = canvas[y].get_mut(x..x + columns.len()) {
                places.iter_mut().zip(columns).for_each(|(place, &mark)| *place = (mark, style));
            }
        }
    }
}

/// Adds the origin, the anchors, the carried points and the facings of rings. None hides a value:
/// it stands beside it.
fn add_marks(canvas: &mut Canvas, panel: &Panel, place: impl Fn(DVec2) -> [usize; 2]) {
    let anchors = panel.anchors.iter().map(|anchor| (ANCHOR, anchor.1));
    let carried = panel.carried.iter().filter(|own| !own.is_a_ring() || own.bearing.is_some());
    let carried = carried.map(|carried| {
        let eighth = |bearing: f64| (bearing / 45.0).round().rem_euclid(8.0) as usize;
        (carried.bearing.map_or(CARRIED, |bearing| FACING[eighth(bearing)]), carried.point)
    });
    let marks = [(ORIGIN, panel.origin)].into_iter().chain(anchors).chain(carried);
    for (mark, point) in marks.filter(|mark| panel.view.holds(mark.1)) {
        let [x, y] = place(point);
        let row = &mut canvas[y];
        // An anchor on the origin, or on another anchor, would add nothing.
        if mark == ANCHOR && row[x].1 == TextStyle::Mark {
            continue;
        }
        let is_free =
            |&x: &usize| matches!(row.get(x), Some((_, TextStyle::Grid | TextStyle::Piece)));
        let mut near = [0, -1, 1, 2].into_iter().filter_map(|step| x.checked_add_signed(step));
        if let Some(x) = near.find(is_free) {
            row[x] = (mark, TextStyle::Mark);
        }
    }
}

/// They cover the fill and the outline of the piece, but no value or mark.
fn add_borders(canvas: &mut Canvas, borders: Borders) {
    for ([x, y], character) in borders {
        if let Some(place @ (_, TextStyle::Grid | TextStyle::Piece)) = canvas[y].get_mut(x) {
            *place = (character, TextStyle::Mark);
        }
    }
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
