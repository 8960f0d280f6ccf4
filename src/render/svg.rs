//! A sheet as SVG.
//!
//! The page shows through, and text and lines are a middle grey, so one file suits light and dark.

use std::fmt::Write;

use glam::DVec2;
use unicode_width::UnicodeWidthStr;

use super::carried::Carried;
use super::legend::Legend;
use super::marks::{self, DARK, GREY, dashed, escaped, hex, pair, place, ring, round, text};
use super::panel::Panel;
use super::strip::{Strip, carried_names};
use crate::grid::CellShape;

/// In pixels.
const PAGE_WIDTH: f64 = 1100.0;
const MARGIN: f64 = 20.0;
const GAP: f64 = 18.0;
const STRIP_GAP: f64 = 44.0;
const HEADING: f64 = 28.0;
const LABEL: f64 = 32.0;
const SQUARE: f64 = 26.0;
const LONGEST_SIDE: f64 = 220.0;
/// Symbols need more room, and four such panels still fit across the page.
const LONGEST_SIDE_WITH_VALUES: f64 = 260.0;
/// A smaller cell has only its colour.
const SMALLEST_WITH_SYMBOL: f64 = 10.0;
const LINE: f64 = 24.0;
/// Generous widths of one column of text, to keep neighbours apart without knowing the font.
const HEADING_COLUMN: f64 = 9.5;
const LABEL_COLUMN: f64 = 6.6;

pub(super) fn render(strips: &[Strip], note: Option<&str>) -> String {
    let mut body = String::new();
    let legend = Legend::of(strips);
    let layouts: Vec<Layout> = strips.iter().map(|strip| Layout::of(strip, &legend)).collect();
    // Equal columns keep the strips of a sheet in line.
    let column = layouts.iter().map(|layout| layout.size.x).fold(0.0, f64::max) + STRIP_GAP;
    let per_row = (((PAGE_WIDTH + STRIP_GAP) / column) as usize).max(1);
    let mut top = MARGIN;
    for (strips, layouts) in strips.chunks(per_row).zip(layouts.chunks(per_row)) {
        for (index, (strip, layout)) in strips.iter().zip(layouts).enumerate() {
            layout.draw(&mut body, strip, DVec2::new(MARGIN + index as f64 * column, top));
        }
        top += layouts.iter().map(|layout| layout.size.y).fold(0.0, f64::max) + 8.0;
    }

    let mut width = column * per_row.min(strips.len()) as f64 - STRIP_GAP;
    let values = explain_values(&mut body, &legend, top + 8.0, width.max(PAGE_WIDTH / 2.0));
    top += values.y;
    width = width.max(values.x).max(explain_marks(&mut body, strips, top + 8.0));
    if let Some(note) = note {
        top += 22.0;
        text(&mut body, DVec2::new(MARGIN, top + 12.0), "", note);
        width = width.max(note.width() as f64 * LABEL_COLUMN);
    }
    let (width, height) = ((width + 2.0 * MARGIN).ceil(), (top + 16.0 + MARGIN).ceil());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"{GREY}\" stroke-linejoin=\"round\" \
         stroke-linecap=\"round\" role=\"img\">\n<title>Pieces and their orientations</title>\n{body}</svg>\n"
    )
}

/// Lists the values in lines of about `width`, and returns the room that they take.
fn explain_values(out: &mut String, legend: &Legend, y: f64, width: f64) -> DVec2 {
    let (entries, more) = legend.listed();
    let (mut next, mut size) = (DVec2::ZERO, DVec2::ZERO);
    let mut room_for = |length: f64| {
        if next.x > 0.0 && next.x + length > width {
            next = DVec2::new(0.0, next.y + LINE);
        }
        let start = next + DVec2::new(MARGIN, y);
        size = size.max(next + DVec2::new(length, LINE));
        next.x += length + 6.0;
        start
    };
    for entry in entries {
        let words = entry.words.as_ref().map(|words| 12.0 + words.width() as f64 * LABEL_COLUMN);
        let centre = room_for(18.0 + words.unwrap_or(0.0)) + DVec2::X * 7.0;
        let corners = [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]];
        marks::tinted(out, &ring(corners.map(|step| centre + DVec2::from(step))), entry.color);
        marks::symbols(out, entry.mark, [centre], 12.0, DARK);
        if let Some(words) = &entry.words {
            text(out, centre + DVec2::new(14.0, 4.0), "", words);
        }
    }
    if let Some(more) = more {
        text(out, room_for(more.width() as f64 * LABEL_COLUMN) + DVec2::Y * 4.0, "", &more);
    }
    size
}

/// Draws a mark at a point.
type Mark = fn(&mut String, DVec2);

/// Explains the marks that the sheet uses, and returns its own width.
fn explain_marks(out: &mut String, strips: &[Strip], y: f64) -> f64 {
    let any = |test: fn(&Panel) -> bool| strips.iter().flat_map(|strip| &strip.panels).any(test);
    let dash =
        |out: &mut String, at: DVec2| dashed(out, &format!("M{}h16", pair(at - DVec2::X * 9.0)));
    let carried =
        |out: &mut String, at: DVec2| marks::carried(out, at - DVec2::X * 2.0, 4.0, Some(90.0));
    let area = |out: &mut String, at: DVec2| {
        let corners = [[-8.0, -5.0], [8.0, -5.0], [8.0, 5.0], [-8.0, 5.0]];
        marks::area(out, corners.map(|step| at + DVec2::from(step)));
    };
    let names = carried_names(strips, |own| !own.is_a_ring());
    let rings = carried_names(strips, Carried::is_a_ring);
    let entries: [(bool, Mark, &str); 5] = [
        (true, marks::origin, "origin"),
        (any(|panel| !panel.anchors.is_empty()), marks::anchor, "anchor"),
        (names.is_some(), carried, names.as_deref().unwrap_or_default()),
        (rings.is_some(), area, rings.as_deref().unwrap_or_default()),
        (any(|panel| !panel.unsnapped.is_empty()), dash, "before snapping"),
    ];
    let mut x = MARGIN;
    for (_, mark, words) in entries.into_iter().filter(|entry| entry.0) {
        mark(out, DVec2::new(x + 6.0, y));
        text(out, DVec2::new(x + 19.0, y + 4.0), "", words);
        x += 42.0 + words.width() as f64 * LABEL_COLUMN;
    }
    let words = "angles are clockwise";
    text(out, DVec2::new(x, y + 4.0), "", words);
    x + words.width() as f64 * LABEL_COLUMN - MARGIN
}

/// The measures of one strip, in pixels.
struct Layout<'a> {
    legend: &'a Legend<'a>,
    square: f64,
    panel: DVec2,
    /// From one panel to the next.
    pitch: DVec2,
    per_row: usize,
    size: DVec2,
}

impl<'a> Layout<'a> {
    fn of(strip: &Strip, legend: &'a Legend) -> Self {
        let squares = DVec2::from(strip.squares().map(|count| count as f64));
        let square = match strip.values().next() {
            None => SQUARE.min(LONGEST_SIDE / squares.max_element()),
            Some(_) => (SQUARE * (strip.unit / strip.cell).max(1.0))
                .min(LONGEST_SIDE_WITH_VALUES / squares.max_element()),
        };
        // A hexagon is nearly two sides wide, and a triangle needs room for a symbol.
        let square = square
            * match strip
                .panels
                .first()
                .and_then(|panel| panel.tiling.as_ref())
                .map(|own| own.shape)
            {
                Some(CellShape::Triangle) => 1.3,
                Some(_) if square == SQUARE => 0.7,
                _ => 1.0,
            };
        let panel = squares * square;
        let label = strip.panels.iter().map(|panel| panel.label.width()).max().unwrap_or(0) as f64
            * LABEL_COLUMN;
        let pitch = DVec2::new(panel.x.max(label).max(3.0 * SQUARE) + GAP, panel.y + LABEL);
        let most = ((PAGE_WIDTH + GAP) / pitch.x) as usize;
        // Rows of four line up quarter turns.
        let per_row = if most >= strip.panels.len() || most < 4 {
            most.min(strip.panels.len())
        } else {
            most - most % 4
        }
        .max(1);
        let rows = strip.panels.len().div_ceil(per_row);
        let heading = strip.name.width() as f64 * HEADING_COLUMN
            + 10.0
            + strip.caption.width() as f64 * LABEL_COLUMN;
        let size = DVec2::new(
            (per_row as f64 * pitch.x - GAP).max(heading),
            HEADING + rows as f64 * pitch.y,
        );
        Self { legend, square, panel, pitch, per_row, size }
    }

    fn draw(&self, out: &mut String, strip: &Strip, corner: DVec2) {
        let _ = writeln!(
            out,
            "<g>\n<text {}><tspan font-size=\"15\" font-weight=\"bold\">{}</tspan><tspan dx=\"10\">{}</tspan></text>",
            place(corner + DVec2::Y * 14.0),
            escaped(&strip.name),
            escaped(&strip.caption)
        );
        for (index, panel) in strip.panels.iter().enumerate() {
            let slot = DVec2::new((index % self.per_row) as f64, (index / self.per_row) as f64);
            self.panel(out, strip, panel, corner + DVec2::Y * HEADING + slot * self.pitch);
        }
        out.push_str("</g>\n");
    }

    fn panel(&self, out: &mut String, strip: &Strip, panel: &Panel, corner: DVec2) {
        let at = |point: DVec2| corner + (point - panel.view.min) / strip.unit * self.square;
        let path = |rings: &[Vec<DVec2>]| -> String {
            rings.iter().map(|each| ring(each.iter().map(|&point| at(point)))).collect()
        };
        let [across, down] = strip.squares();
        let upright = (0..=across).map(|x| {
            format!("M{}v{}", pair(corner + DVec2::X * x as f64 * self.square), round(self.panel.y))
        });
        let level = (0..=down).map(|y| {
            format!("M{}h{}", pair(corner + DVec2::Y * y as f64 * self.square), round(self.panel.x))
        });
        let _ = writeln!(
            out,
            "<path d=\"{}\" stroke=\"{GREY}\" stroke-opacity=\"0.25\"{}/>",
            panel
                .tiling
                .as_ref()
                .map_or_else(|| upright.chain(level).collect(), |tiling| path(&tiling.grid)),
            if panel.tiling.is_some() { " fill=\"none\"" } else { "" }
        );
        if strip.is_mixed {
            for group in &panel.groups {
                let color = group.value.as_ref().map(|value| self.legend.entry(value).color);
                marks::tinted(out, &path(&group.rings), color.unwrap_or(strip.color));
            }
        }
        if !panel.unsnapped.is_empty() {
            dashed(out, &path(&panel.unsnapped));
        }
        let color = hex(strip.color);
        let is_tinted = strip.is_mixed && !panel.groups.is_empty();
        let paint = match (panel.is_coarse, is_tinted) {
            (true, true) => "fill-opacity=\"0\"".to_owned(),
            (true, false) => "fill-opacity=\"0.7\"".to_owned(),
            (false, true) => format!("fill-opacity=\"0\" stroke=\"{color}\" stroke-width=\"1.8\""),
            (false, false) => format!(
                "fill-opacity=\"0.35\" fill-rule=\"evenodd\" stroke=\"{color}\" stroke-width=\"1.8\""
            ),
        };
        let _ = writeln!(out, "<path d=\"{}\" fill=\"{color}\" {paint}/>", path(&panel.rings));
        if panel.rings.iter().map(Vec::len).sum::<usize>() <= 100 && !panel.is_coarse {
            for &point in panel.rings.iter().flatten() {
                let [x, y] = at(point).to_array().map(round);
                let _ = write!(out, "<circle cx=\"{x}\" cy=\"{y}\" r=\"2.4\" fill=\"{color}\"/>");
            }
            out.push('\n');
        }
        self.marks(out, strip, panel, corner, at);
        text(out, corner + DVec2::new(0.0, self.panel.y + 18.0), "", &panel.label);
    }

    /// Draws the origin, the carried things, the anchors and the symbols. A mark that would hide a
    /// symbol is drawn open around it.
    fn marks(
        &self,
        out: &mut String,
        strip: &Strip,
        panel: &Panel,
        corner: DVec2,
        at: impl Fn(DVec2) -> DVec2,
    ) {
        let cell = self.square * strip.cell / strip.unit;
        let valued =
            panel.groups.iter().filter_map(|group| Some((group.value.as_ref()?, &group.centres)));
        let radius_around = |point: DVec2| {
            let mut centres = valued.clone().flat_map(|group| group.1);
            let is_on_value = centres.any(|&centre| centre.distance(point) < 0.4 * strip.cell);
            is_on_value.then_some(0.42 * cell.clamp(SMALLEST_WITH_SYMBOL, SQUARE))
        };
        for own in panel.carried.iter().filter(|own| own.is_a_ring()) {
            marks::area(out, own.ring.iter().map(|&corner| at(corner)));
            if let Some(bearing) = own.bearing {
                marks::head(out, at(own.front(bearing)), bearing);
            }
        }
        if panel.view.holds(panel.origin) {
            match radius_around(panel.origin) {
                Some(radius) => marks::open_origin(out, at(panel.origin), radius),
                None => marks::origin(out, at(panel.origin)),
            }
        }
        for carried in panel.carried.iter().filter(|own| !own.is_a_ring()) {
            let radius = radius_around(carried.point).unwrap_or(4.0);
            marks::carried(out, at(carried.point), radius, carried.bearing);
        }
        if cell >= SMALLEST_WITH_SYMBOL {
            let (size, fill) = (14.0_f64.min(0.7 * cell), if strip.is_mixed { DARK } else { GREY });
            for (value, centres) in valued.clone() {
                let centres = centres.iter().map(|&centre| at(centre));
                marks::symbols(out, self.legend.entry(value).mark, centres, size, fill);
            }
        }
        for (name, point) in panel.anchors.iter().filter(|anchor| panel.view.holds(anchor.1)) {
            match radius_around(*point) {
                Some(radius) => marks::open_anchor(out, at(*point), radius),
                None => marks::anchor(out, at(*point)),
            }
            let point = at(*point);
            // Toward the middle, so that the name stays inside the panel.
            let is_right = point.x > corner.x + self.panel.x / 2.0;
            let from_origin = point - at(panel.origin);
            let would_hide_origin = (1.0..24.0).contains(&from_origin.y);
            let is_below = would_hide_origin || point.y < corner.y + 16.0;
            let offset =
                DVec2::new(if is_right { -7.0 } else { 7.0 }, if is_below { 15.0 } else { -8.0 });
            let side = if is_right { " text-anchor=\"end\"" } else { "" };
            // White on a dark rim reads over any fill.
            text(
                out,
                point + offset,
                &format!("{side} stroke=\"{DARK}\" stroke-width=\"3.5\""),
                name,
            );
            text(out, point + offset, &format!("{side} fill=\"#fff\""), name);
        }
    }
}
