//! A piece's colour. Only its numbers go into a picture, never the user's text.

use crate::piece::Piece;

pub(super) type Rgb = [u8; 3];

/// For pieces that name no colour, in turn.
const PALETTE: [Rgb; 6] =
    [[34, 139, 230], [253, 126, 20], [64, 192, 87], [190, 75, 219], [250, 82, 82], [18, 184, 134]];

/// For values, in turn. The first is grey, as the first value of a room is mostly its wall.
const VALUE_PALETTE: [Rgb; 12] = [
    [73, 80, 87],
    [34, 139, 230],
    [255, 212, 59],
    [240, 62, 62],
    [55, 178, 77],
    [174, 62, 201],
    [253, 126, 20],
    [21, 200, 200],
    [140, 90, 40],
    [247, 131, 200],
    [160, 210, 20],
    [60, 50, 220],
];

/// The range of brightness that shows on both white and black.
const DARKEST: f64 = 70.0;
const LIGHTEST: f64 = 195.0;

pub(super) fn color_of(piece: &Piece, index: usize) -> Rgb {
    piece.color().map_or(PALETTE[index % PALETTE.len()], legible)
}

/// The colour that `value` names, or else the next of the palette.
pub(super) fn color_of_value(value: &str, index: usize) -> Rgb {
    // The parser would take "bed" and "100" for hexadecimal colours.
    let is_bare_hex = value.bytes().all(|byte| byte.is_ascii_hexdigit());
    let named = if is_bare_hex || value.len() >= 100 { None } else { parse(value) };
    legible(named.unwrap_or(VALUE_PALETTE[index % VALUE_PALETTE.len()]))
}

fn parse(text: &str) -> Option<Rgb> {
    let [red, green, blue, _] = csscolorparser::parse(text).ok()?.to_rgba8();
    Some([red, green, blue])
}

impl Piece {
    /// The red, green and blue of the piece's `color` or `colour` key, if that is a CSS colour,
    /// `[r, g, b]` up to 1 or up to 255, or a number such as 0xFF8800.
    ///
    /// ```
    /// let piece = polyturn::Piece::from_rows("L", ["..#", "###"])?.with_property("color", "orange");
    /// assert_eq!(piece.color(), Some([255, 165, 0]));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn color(&self) -> Option<[u8; 3]> {
        let is_color = |key: &str| {
            ["color", "colour"].iter().any(|known| known.eq_ignore_ascii_case(key.trim()))
        };
        let (_, value) =
            self.properties().find(|(key, value)| is_color(key) && value.as_json().len() < 100)?;
        if let Some(text) = value.parse::<String>() {
            return parse(&text);
        }
        // A small number is an index into the game's own palette.
        if let Some([_, red, green, blue]) =
            value.parse::<u32>().filter(|&number| number > 254).map(u32::to_be_bytes)
        {
            return Some([red, green, blue]);
        }
        let channels = *value.parse::<Vec<f64>>()?.first_chunk::<3>()?;
        let scale = if channels.iter().all(|&channel| channel <= 1.0) { 255.0 } else { 1.0 };
        Some(channels.map(|channel| (channel * scale).round() as u8))
    }
}

fn legible(color: Rgb) -> Rgb {
    let [red, green, blue] = color.map(f64::from);
    let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
    color.map(f64::from).map(|channel| match brightness {
        ..DARKEST => 255.0 - (255.0 - channel) * (255.0 - DARKEST) / (255.0 - brightness),
        LIGHTEST.. => channel * LIGHTEST / brightness,
        _ => channel,
    } as u8)
}
