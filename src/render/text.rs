//! A sheet for the terminal.

use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::canvas::{ANCHOR, CARRIED, COVERED, Canvas, FACING, ORIGIN, Scale, TextStyle, draw};
use super::carried::Carried;
use super::color::Rgb;
use super::legend::Legend;
use super::strip::{Strip, carried_names};

const GAP: usize = 3;

struct Page {
    text: String,
    width: usize,
    is_colored: bool,
}

pub(super) fn render(
    strips: &[Strip],
    note: Option<&str>,
    width: usize,
    is_colored: bool,
) -> String {
    let mut page = Page { text: String::new(), width: width.clamp(20, 1000), is_colored };
    let legend = Legend::of(strips);
    strips.iter().for_each(|strip| page.strip(strip, &legend));
    page.legend(&legend);
    let has_anchors =
        strips.iter().flat_map(|strip| &strip.panels).any(|panel| !panel.anchors.is_empty());
    let anchor = if has_anchors { format!("   {ANCHOR} anchor") } else { String::new() };
    let carried = explain_carried(strips, &legend, page.width);
    page.words(&format!("{ORIGIN} origin{anchor}{carried}   angles are clockwise"));
    note.into_iter().for_each(|note| page.words(note));
    page.text
}

/// As in `   □ doors   ╔═╗ beds (⇑ with a facing)`.
fn explain_carried(strips: &[Strip], legend: &Legend, width: usize) -> String {
    let (maps, others): (Vec<_>, Vec<_>) = strips
        .iter()
        .partition(|strip| matches!(Scale::of(strip, legend, width), Scale::Map { .. }));
    let kinds = [
        (CARRIED.to_string(), carried_names(strips, |own| !own.is_a_ring())),
        ("╔═╗".to_owned(), carried_names(others, Carried::is_a_ring)),
        ("[ ]".to_owned(), carried_names(maps, Carried::is_a_ring)),
    ];
    let words: String = kinds
        .into_iter()
        .filter_map(|(mark, names)| Some(format!("   {mark} {}", names?)))
        .collect();
    if words.is_empty() { words } else { format!("{words} ({} with a facing)", FACING[0]) }
}

impl Page {
    fn strip(&mut self, strip: &Strip, legend: &Legend) {
        let name = cut(&strip.name, self.width);
        self.paint(&name, TextStyle::Mark, strip.color);
        let is_beside = name.width() + GAP + strip.caption.width() <= self.width;
        self.text.push_str(if is_beside { "   " } else { "\n" });
        self.words(&strip.caption);
        if strip.values().next().is_some() && Scale::of(strip, legend, self.width) == Scale::Reduced
        {
            self.words("too large to show its values");
        }

        let canvases: Vec<Canvas> =
            strip.panels.iter().map(|panel| draw(strip, panel, legend, self.width)).collect();
        let labels: Vec<String> =
            strip.panels.iter().map(|panel| cut(&panel.label, self.width)).collect();
        let column = canvases
            .iter()
            .map(|canvas| canvas[0].len())
            .chain(labels.iter().map(|label| label.width()))
            .max();
        let column = column.unwrap_or(0) + GAP;
        let per_line = ((self.width + GAP) / column).max(1);
        for (canvases, labels) in canvases.chunks(per_line).zip(labels.chunks(per_line)) {
            let is_stamped = strip.panels[0].tiling.is_some();
            let is_drawn = |&y: &usize| {
                !is_stamped
                    || canvases.iter().any(|canvas| canvas[y].iter().any(|place| place.0 != ' '))
            };
            for y in (0..canvases[0].len()).filter(is_drawn) {
                let padded = canvases.iter().flat_map(|canvas| {
                    canvas[y]
                        .iter()
                        .copied()
                        .chain(std::iter::repeat((' ', TextStyle::Grid)))
                        .take(column)
                });
                let mut line: Vec<(char, TextStyle)> = padded.collect();
                line.truncate(
                    line.iter().rposition(|place| place.0 != ' ').map_or(0, |last| last + 1),
                );
                for run in line.chunk_by(|a, b| a.1 == b.1) {
                    self.paint(
                        &run.iter()
                            .map(|place| place.0)
                            .filter(|&mark| mark != COVERED)
                            .collect::<String>(),
                        run[0].1,
                        strip.color,
                    );
                }
                self.text.push('\n');
            }
            let pad = |label: &String| label.clone() + &" ".repeat(column - label.width());
            let line: String = labels.iter().map(pad).collect();
            let _ = writeln!(self.text, "{}\n", line.trim_end());
        }
    }

    /// Lists the values, and never breaks a line between a mark and its meaning.
    fn legend(&mut self, legend: &Legend) {
        let (entries, more) = legend.listed();
        if entries.is_empty() {
            return;
        }
        self.text.push_str("values");
        let mut used = "values".len();
        for entry in entries {
            let words =
                entry.words.as_ref().map(|words| format!(" {}", cut(words, self.width - 3)));
            let (mark, words) = (entry.mark.to_string(), words.unwrap_or_default());
            let width = mark.width() + words.width();
            let is_beside = used + GAP + width <= self.width;
            self.text.push_str(if is_beside { "   " } else { "\n" });
            used = if is_beside { used + GAP + width } else { width };
            self.paint(&mark, TextStyle::Value(entry.color), entry.color);
            self.text.push_str(&words);
        }
        self.text.push('\n');
        more.into_iter().for_each(|more| self.words(&more));
    }

    fn paint(&mut self, text: &str, style: TextStyle, piece: Rgb) {
        // The 256-colour cube, because some terminals have no true colour.
        let in_cube = |color: Rgb| {
            let [red, green, blue] = color.map(|channel| channel.saturating_sub(35) / 40);
            16 + 36 * red + 6 * green + blue
        };
        let _ = match style {
            _ if !self.is_colored || text.trim().is_empty() => write!(self.text, "{text}"),
            TextStyle::Grid => write!(self.text, "\x1b[2m{text}\x1b[0m"),
            TextStyle::Mark => write!(self.text, "\x1b[1m{text}\x1b[0m"),
            TextStyle::Piece => write!(self.text, "\x1b[38;5;{}m{text}\x1b[0m", in_cube(piece)),
            TextStyle::Value(color) => {
                write!(self.text, "\x1b[1;38;5;{}m{text}\x1b[0m", in_cube(color))
            }
        };
    }

    /// Adds our own words, wrapped at spaces.
    fn words(&mut self, words: &str) {
        let mut line = String::new();
        for word in words.split_inclusive(' ') {
            if line.width() + word.trim_end().width() > self.width && !line.trim().is_empty() {
                let _ =
                    writeln!(self.text, "{}", cut(std::mem::take(&mut line).trim(), self.width));
            }
            line += word;
        }
        let _ = writeln!(self.text, "{}", cut(line.trim(), self.width));
    }
}

/// `text` in at most `width` columns.
fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
