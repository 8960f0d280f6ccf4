//! Keeps a user's `width` and `height` true when they describe the piece's box.

use super::model::Piece;
use crate::grid::Value;

pub(crate) const WIDTH_KEYS: [&str; 4] = ["width", "w", "cols", "columns"];
pub(crate) const HEIGHT_KEYS: [&str; 3] = ["height", "h", "rows"];

/// 0 for a key that names a width, 1 for a height, 2 for both.
fn side_named(key: &str) -> Option<usize> {
    [&WIDTH_KEYS[..], &HEIGHT_KEYS, &["size"]]
        .iter()
        .position(|keys| keys.iter().any(|known| known.eq_ignore_ascii_case(key)))
}

impl Piece {
    /// Rewrites the keys that gave the size of `source` to give the size of this piece.
    ///
    /// One key that happens to match, such as the height of a building, is not enough, except
    /// the width of a matrix.
    pub(super) fn refresh_measures(&mut self, source: &Self) {
        if !self.properties.iter().any(|property| side_named(&property.0).is_some()) {
            return;
        }
        let (old, new) = (source.box_size(), self.box_size());
        let stated = |side| {
            let keys = source
                .properties
                .iter()
                .filter(move |property| side_named(&property.0) == Some(side));
            keys.map(|property| &property.1)
        };
        let true_so_far =
            (0..2).all(|side| stated(side).all(|value| value.symbol().parse() == Ok(old[side])));
        let is_stated = |side| stated(side).next().is_some();
        let enough = is_stated(0) && (is_stated(1) || source.forms.has_picture());
        for ((key, value), (_, was)) in self.properties.iter_mut().zip(&source.properties) {
            // This may run again after a trim, and then starts afresh.
            if side_named(key).is_some() {
                value.clone_from(was);
            }
            match side_named(key) {
                Some(2) if old != new && value.parse() == Some(old) => {
                    *value =
                        Value::raw(format!("[{},{}]", Value::from(new[0]), Value::from(new[1])));
                }
                Some(side @ ..2) if true_so_far && enough && old[side] != new[side] => {
                    let number = Value::from(new[side]);
                    *value = if value.is_string() { number.as_json().into() } else { number };
                }
                _ => {}
            }
        }
    }

    /// In cells if the piece is made of them, and else in the units of its corners.
    pub(super) fn box_size(&self) -> [f64; 2] {
        match self.own_tiles() {
            Some(tiles) => {
                tiles.frame().map_or([0.0; 2], |frame| frame.size().map(|side| side as f64))
            }
            None => self.bounds().map_or([0.0; 2], |bounds| [bounds.width(), bounds.height()]),
        }
    }
}
