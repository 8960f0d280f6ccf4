//! A sheet for the terminal.

use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::canvas::{ANCHOR, Canvas, ORIGIN, TextStyle, draw};
use super::color::Rgb;
use super::strip::Strip;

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
    strips.iter().for_each(|strip| page.strip(strip));
    let has_anchors =
        strips.iter().flat_map(|strip| &strip.panels).any(|panel| !panel.anchors.is_empty());
    let anchor = if has_anchors { format!("   {ANCHOR} anchor") } else { String::new() };
    page.words(&format!("{ORIGIN} origin{anchor}   angles are clockwise"));
    note.into_iter().for_each(|note| page.words(note));
    page.text
}

impl Page {
    fn strip(&mut self, strip: &Strip) {
        let name = cut(&strip.name, self.width);
        self.paint(&name, TextStyle::Mark, strip.color);
        let is_beside = name.width() + GAP + strip.caption.width() <= self.width;
        self.text.push_str(if is_beside { "   " } else { "\n" });
        self.words(&strip.caption);

        let canvases: Vec<Canvas> =
            strip.panels.iter().map(|panel| draw(strip, panel, self.width)).collect();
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
            for y in 0..canvases[0].len() {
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
                        &run.iter().map(|place| place.0).collect::<String>(),
                        run[0].1,
                        strip.color,
                    );
                }
                self.text.push('\n');
            }
            let line: String = labels.iter().map(|label| format!("{label:column$}")).collect();
            let _ = writeln!(self.text, "{}\n", line.trim_end());
        }
    }

    fn paint(&mut self, text: &str, style: TextStyle, [red, green, blue]: Rgb) {
        // The 256-colour cube, because some terminals have no true colour.
        let level = |channel: u8| channel.saturating_sub(35) / 40;
        let _ = match style {
            _ if !self.is_colored || text.trim().is_empty() => write!(self.text, "{text}"),
            TextStyle::Grid => write!(self.text, "\x1b[2m{text}\x1b[0m"),
            TextStyle::Mark => write!(self.text, "\x1b[1m{text}\x1b[0m"),
            TextStyle::Piece => {
                let color = 16 + 36 * level(red) + 6 * level(green) + level(blue);
                write!(self.text, "\x1b[38;5;{color}m{text}\x1b[0m")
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
