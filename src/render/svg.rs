//! A sheet as SVG.
//!
//! The page shows through, and text and lines are a middle grey, so one file suits light and dark.

use std::fmt::Write;

use glam::DVec2;
use unicode_width::UnicodeWidthStr;

use super::panel::Panel;
use super::strip::Strip;

const GREY: &str = "#7b838d";
/// In pixels.
const PAGE_WIDTH: f64 = 1100.0;
const MARGIN: f64 = 20.0;
const GAP: f64 = 18.0;
const STRIP_GAP: f64 = 44.0;
const HEADING: f64 = 28.0;
const LABEL: f64 = 32.0;
const SQUARE: f64 = 26.0;
const LONGEST_SIDE: f64 = 220.0;
/// Generous widths of one column of text, to keep neighbours apart without knowing the font.
const HEADING_COLUMN: f64 = 9.5;
const LABEL_COLUMN: f64 = 6.6;

pub(super) fn render(strips: &[Strip], note: Option<&str>) -> String {
    let mut body = String::new();
    let layouts: Vec<Layout> = strips.iter().map(Layout::of).collect();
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

    let mut width = (column * per_row.min(strips.len()) as f64 - STRIP_GAP).max(legend(
        &mut body,
        strips,
        top + 8.0,
    ));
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

/// Draws a mark at a point.
type Mark = fn(&mut String, DVec2);

/// Explains the marks that the sheet uses, and returns its own width.
fn legend(out: &mut String, strips: &[Strip], y: f64) -> f64 {
    let any = |test: fn(&Panel) -> bool| strips.iter().flat_map(|strip| &strip.panels).any(test);
    let dash =
        |out: &mut String, at: DVec2| dashed(out, &format!("M{}h16", pair(at - DVec2::X * 9.0)));
    let entries: [(bool, Mark, &str); 3] = [
        (true, origin, "origin"),
        (any(|panel| !panel.anchors.is_empty()), anchor, "anchor"),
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
struct Layout {
    square: f64,
    panel: DVec2,
    /// From one panel to the next.
    pitch: DVec2,
    per_row: usize,
    size: DVec2,
}

impl Layout {
    fn of(strip: &Strip) -> Self {
        let squares = DVec2::from(strip.squares().map(|count| count as f64));
        let square = SQUARE.min(LONGEST_SIDE / squares.max_element());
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
        Self { square, panel, pitch, per_row, size }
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
            let ring = |ring: &Vec<DVec2>| {
                ring.iter().map(|&point| pair(at(point))).collect::<Vec<_>>().join(" ")
            };
            rings.iter().map(|each| format!("M{}Z", ring(each))).collect()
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
            "<path d=\"{}\" stroke=\"{GREY}\" stroke-opacity=\"0.25\"/>",
            upright.chain(level).collect::<String>()
        );
        if !panel.unsnapped.is_empty() {
            dashed(out, &path(&panel.unsnapped));
        }
        let color = format!("#{:02x}{:02x}{:02x}", strip.color[0], strip.color[1], strip.color[2]);
        let paint = match panel.is_coarse {
            true => "fill-opacity=\"0.7\"".to_owned(),
            false => format!(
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
        for (value, centre) in panel.values.iter().filter(|_| self.square >= 14.0) {
            text(
                out,
                at(*centre) + DVec2::Y * 4.0,
                " text-anchor=\"middle\" font-weight=\"bold\"",
                value,
            );
        }
        if panel.view.holds(panel.origin) {
            origin(out, at(panel.origin));
        }
        for (name, point) in panel.anchors.iter().filter(|anchor| panel.view.holds(anchor.1)) {
            let point = at(*point);
            anchor(out, point);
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
                &format!("{side} stroke=\"#343a40\" stroke-width=\"3.5\""),
                name,
            );
            text(out, point + offset, &format!("{side} fill=\"#fff\""), name);
        }
        text(out, corner + DVec2::new(0.0, self.panel.y + 18.0), "", &panel.label);
    }
}

fn origin(out: &mut String, at: DVec2) {
    let [x, y] = at.to_array().map(round);
    let _ = writeln!(
        out,
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"#fff\" stroke=\"#343a40\" stroke-width=\"2\"/>"
    );
}

fn anchor(out: &mut String, at: DVec2) {
    let _ = writeln!(
        out,
        "<path d=\"M{}l5,5 -5,5 -5,-5Z\" fill=\"#343a40\" stroke=\"#fff\" stroke-width=\"1.2\"/>",
        pair(at - DVec2::Y * 5.0)
    );
}

fn dashed(out: &mut String, path: &str) {
    let _ = writeln!(
        out,
        "<path d=\"{path}\" fill=\"none\" stroke=\"{GREY}\" stroke-width=\"1.3\" stroke-dasharray=\"4 4\"/>"
    );
}

fn text(out: &mut String, at: DVec2, attributes: &str, words: &str) {
    let _ = writeln!(out, "<text {}{attributes}>{}</text>", place(at), escaped(words));
}

/// `words` has no control character left in it.
fn escaped(words: &str) -> String {
    words
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

fn round(pixels: f64) -> f64 {
    if pixels.is_finite() { (pixels * 10.0).round() / 10.0 + 0.0 } else { 0.0 }
}

fn pair(at: DVec2) -> String {
    format!("{},{}", round(at.x), round(at.y))
}

fn place(at: DVec2) -> String {
    format!("x=\"{}\" y=\"{}\"", round(at.x), round(at.y))
}
