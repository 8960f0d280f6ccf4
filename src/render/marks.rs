//! The marks and the words of an SVG sheet.

use std::fmt::Write;

use glam::DVec2;

use super::carried::ahead;
use super::color::Rgb;

pub(super) const GREY: &str = "#7b838d";
pub(super) const DARK: &str = "#343a40";
const RED: &str = "#d6336c";

pub(super) fn origin(out: &mut String, at: DVec2) {
    let [x, y] = at.to_array().map(round);
    let _ = writeln!(
        out,
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"#fff\" stroke=\"{DARK}\" stroke-width=\"2\"/>"
    );
}

pub(super) fn anchor(out: &mut String, at: DVec2) {
    let _ = writeln!(
        out,
        "<path d=\"M{}l5,5 -5,5 -5,-5Z\" fill=\"{DARK}\" stroke=\"#fff\" stroke-width=\"1.2\"/>",
        pair(at - DVec2::Y * 5.0)
    );
}

/// The origin as a ring, through which a value shows.
pub(super) fn open_origin(out: &mut String, at: DVec2, radius: f64) {
    let (across, radius) = (round(2.0 * radius), round(radius));
    let half = |across: f64| format!("a{radius},{radius} 0 0 0 {across},0");
    let path = format!("M{}{}{}", pair(at - DVec2::X * radius), half(across), half(-across));
    rimmed(out, &path, "none", DARK);
}

/// An anchor as an outline, through which a value shows.
pub(super) fn open_anchor(out: &mut String, at: DVec2, radius: f64) {
    let corners = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|way| at + way * radius * 1.3);
    rimmed(out, &ring(corners), "none", DARK);
}

/// A frame around a carried point, with a head on the side that it faces.
pub(super) fn carried(out: &mut String, at: DVec2, radius: f64, bearing: Option<f64>) {
    let way = ahead(bearing.unwrap_or(0.0));
    let aside = way.perp();
    let corners = [way + aside, aside - way, -way - aside, way - aside];
    rimmed(out, &ring(corners.map(|step| at + step * radius)), "none", RED);
    if let Some(bearing) = bearing {
        head(out, at + way * radius, bearing);
    }
}

/// An arrowhead whose base is `at`.
pub(super) fn head(out: &mut String, at: DVec2, bearing: f64) {
    let way = ahead(bearing);
    let corners = [way.perp() * 4.0, way * 6.0, way.perp() * -4.0];
    rimmed(out, &ring(corners.map(|step| at + step)), RED, RED);
}

/// A carried ring, through which the piece shows.
pub(super) fn area(out: &mut String, corners: impl IntoIterator<Item = DVec2>) {
    let _ = writeln!(
        out,
        "<path d=\"{}\" fill=\"{RED}\" fill-opacity=\"0.16\" stroke=\"{RED}\" stroke-width=\"1.6\"/>",
        ring(corners)
    );
}

/// A line with a white rim, which reads over any fill.
fn rimmed(out: &mut String, path: &str, fill: &str, stroke: &str) {
    for (stroke, width) in [("#fff", 3.4), (stroke, 1.6)] {
        let _ = writeln!(
            out,
            "<path d=\"{path}\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width}\"/>"
        );
    }
}

pub(super) fn dashed(out: &mut String, path: &str) {
    let _ = writeln!(
        out,
        "<path d=\"{path}\" fill=\"none\" stroke=\"{GREY}\" stroke-width=\"1.3\" stroke-dasharray=\"4 4\"/>"
    );
}

/// Cells in a pale tint of `color`. It is opaque, so dark symbols read on a dark page too.
pub(super) fn tinted(out: &mut String, path: &str, color: Rgb) {
    let tint = hex(color.map(|channel| 255 - (255 - channel) / 2));
    let _ = writeln!(
        out,
        "<path d=\"{path}\" fill=\"{tint}\" stroke=\"#fff\" stroke-opacity=\"0.4\" stroke-width=\"0.6\"/>"
    );
}

/// `mark` at each of `centres`, `size` pixels high.
pub(super) fn symbols(
    out: &mut String,
    mark: char,
    centres: impl IntoIterator<Item = DVec2>,
    size: f64,
    fill: &str,
) {
    let _ = writeln!(
        out,
        "<g text-anchor=\"middle\" font-weight=\"bold\" font-size=\"{}\" fill=\"{fill}\">",
        round(size)
    );
    for centre in centres {
        text(out, centre + DVec2::Y * size * 0.35, "", mark.encode_utf8(&mut [0; 4]));
    }
    out.push_str("</g>\n");
}

pub(super) fn text(out: &mut String, at: DVec2, attributes: &str, words: &str) {
    let _ = writeln!(out, "<text {}{attributes}>{}</text>", place(at), escaped(words));
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The path around `corners`.
pub(super) fn ring(corners: impl IntoIterator<Item = DVec2>) -> String {
    format!("M{}Z", corners.into_iter().map(pair).collect::<Vec<_>>().join(" "))
}

/// `words` has no control character left in it.
pub(super) fn escaped(words: &str) -> String {
    words
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

pub(super) fn round(pixels: f64) -> f64 {
    if pixels.is_finite() { (pixels * 10.0).round() / 10.0 + 0.0 } else { 0.0 }
}

pub(super) fn pair(at: DVec2) -> String {
    format!("{},{}", round(at.x), round(at.y))
}

pub(super) fn place(at: DVec2) -> String {
    format!("x=\"{}\" y=\"{}\"", round(at.x), round(at.y))
}
