//! Every key name that the reader knows. A new spelling is one more line here.

/// What a key of a piece means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Name,
    Corners,
    Holes,
    Parts,
    Cells,
    Matrix,
    Rows,
    At,
    Origin,
    OriginCell,
    Anchors,
    YAxis,
    GridStep,
    CellSize,
    Empty,
    // The keys from here on are other programs'. They count only if their value fits.
    Pivot,
    OtherCorners,
    OtherCells,
    OtherMatrix,
    /// A shape of any form.
    Shape,
    States,
}

/// A spelling in lower case, and its meaning.
pub(crate) type Known = &'static (&'static str, Key);

/// Stands for whichever key the flag names.
pub(crate) const STATES_FLAG: &str = "--states-key";

/// Where two spellings mean the same, the earlier wins.
pub(crate) static KEYS: [(&str, Key); 32] = [
    ("name", Key::Name),
    ("corners", Key::Corners),
    ("holes", Key::Holes),
    ("parts", Key::Parts),
    ("cells", Key::Cells),
    ("matrix", Key::Matrix),
    ("rows", Key::Rows),
    ("at", Key::At),
    ("origin", Key::Origin),
    ("origin_cell", Key::OriginCell),
    ("anchors", Key::Anchors),
    ("y_axis", Key::YAxis),
    ("grid_step", Key::GridStep),
    ("cell_size", Key::CellSize),
    ("empty", Key::Empty),
    ("pivot", Key::Pivot),
    ("center", Key::Pivot),
    ("centre", Key::Pivot),
    ("points", Key::OtherCorners),
    ("vertices", Key::OtherCorners),
    ("polygon", Key::OtherCorners),
    ("outline", Key::OtherCorners),
    ("blocks", Key::OtherCells),
    ("squares", Key::OtherCells),
    ("minos", Key::OtherCells),
    ("grid", Key::OtherMatrix),
    ("pattern", Key::OtherMatrix),
    ("shape", Key::Shape),
    (STATES_FLAG, Key::States),
    ("orientations", Key::States),
    ("rotations", Key::States),
    ("states", Key::States),
];

/// Keys that are taken to hold a file's pieces even when other keys hold shapes too.
const WRAPPERS: &[&str] =
    &["pieces", "shapes", "items", "blocks", "parts", "polygons", "figures", "objects"];

/// The same, as the ends of words such as "pentominoes".
const WRAPPER_ENDINGS: &[&str] = &["minos", "minoes"];

/// Ways to name the four states of a table, clockwise from the first.
pub(crate) const STATE_NAMES: &[[&str; 4]] = &[
    ["0", "1", "2", "3"],
    ["1", "2", "3", "4"],
    ["0", "90", "180", "270"],
    ["0", "r", "2", "l"],
    ["n", "e", "s", "w"],
    ["north", "east", "south", "west"],
    ["up", "right", "down", "left"],
    ["spawn", "right", "reverse", "left"],
    ["spawn", "cw", "flip", "ccw"],
    ["r0", "r90", "r180", "r270"],
    ["rot0", "rot90", "rot180", "rot270"],
    ["rot0", "rot1", "rot2", "rot3"],
];

pub(crate) const SETTING_KEYS: [&str; 4] = ["y_axis", "grid_step", "cell_size", "empty"];

/// The settings that are ours only in version 2.
pub(crate) const VERSION_2_KEYS: [&str; 2] = ["turning", "lattice"];

/// The keys of a document that are ours.
pub(crate) const DOCUMENT_KEYS: &[&str] =
    &["version", "pieces", "y_axis", "grid_step", "cell_size", "empty"];

impl Key {
    pub(crate) fn is_native(self) -> bool {
        (self as u8) < Self::Pivot as u8
    }

    /// Whether its value is a shape in one form.
    pub(crate) fn is_drawing(self) -> bool {
        use Key::*;
        matches!(
            self,
            Corners
                | Parts
                | Cells
                | Matrix
                | Rows
                | OtherCorners
                | OtherCells
                | OtherMatrix
                | Shape
        )
    }
}

/// For each length and first letter, the entries of [`KEYS`] that have them, as bits.
static CANDIDATES: [[u32; 32]; 16] = {
    let (mut bits, mut index) = ([[0; 32]; 16], 0);
    while index < KEYS.len() {
        let name = KEYS[index].0.as_bytes();
        bits[name.len()][name[0] as usize % 32] |= 1 << index;
        index += 1;
    }
    bits
};

/// What `name` means, in any letter case and with any spaces around it.
#[inline]
pub(crate) fn lookup(name: &str) -> Option<Known> {
    let name = trimmed(name);
    let mut bits = CANDIDATES.get(name.len())?[usize::from(*name.as_bytes().first()?) % 32];
    while bits != 0 {
        let known = &KEYS[bits.trailing_zeros() as usize];
        if known.0.eq_ignore_ascii_case(name) {
            return Some(known);
        }
        bits &= bits - 1;
    }
    None
}

#[inline]
fn trimmed(name: &str) -> &str {
    if let [b'!'..=b'~', .., b'!'..=b'~'] = name.as_bytes() { name } else { name.trim() }
}

pub(crate) fn names_wrapper(name: &str) -> bool {
    let name = trimmed(name).as_bytes();
    let ends_with = |end: &&str| {
        let start = name.len().checked_sub(end.len());
        start.is_some_and(|start| name[start..].eq_ignore_ascii_case(end.as_bytes()))
    };
    WRAPPERS.iter().any(|known| known.len() == name.len() && ends_with(known))
        || WRAPPER_ENDINGS.iter().any(ends_with)
}

/// Whether GeoJSON or Tiled is known by the key `name`.
pub(crate) fn names_another_format(name: &str) -> bool {
    ["type", "layers", "tiles"].iter().any(|known| known.eq_ignore_ascii_case(trimmed(name)))
}

/// Every spelling, whoever's it is.
pub(crate) fn spellings() -> impl Iterator<Item = &'static str> + Clone {
    KEYS.iter().map(|known| known.0)
}

/// The spellings whose value is a shape.
pub(crate) fn drawings() -> impl Iterator<Item = &'static str> {
    KEYS.iter().filter(|known| known.1.is_drawing()).map(|known| known.0)
}

pub(crate) fn names_drawing(name: &str) -> bool {
    lookup(name).is_some_and(|known| known.1.is_drawing())
}

pub(crate) fn names_state(name: &str) -> bool {
    let name = trimmed(name);
    STATE_NAMES.as_flattened().iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether we know the key `name`, or nearly, so that its value may matter to a reading.
pub(crate) fn may_matter(name: &str) -> bool {
    lookup(name).is_some()
        || slip(name, spellings()).is_some()
        || ["type", "version"]
            .iter()
            .chain(&VERSION_2_KEYS)
            .any(|key| key.eq_ignore_ascii_case(name.trim()))
}

/// The one of `known` that `name` is a slip for.
#[inline]
pub(crate) fn slip(
    name: &str,
    mut known: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    known.find(|known| is_slip(name, known))
}

/// Whether `name` is one letter added, dropped, changed or swapped away from `known`.
#[inline]
pub(crate) fn is_slip(name: &str, known: &str) -> bool {
    let (typed, known) = (trimmed(name).as_bytes(), known.as_bytes());
    // Almost every short word is one slip from some other.
    if typed.len() < 4 || typed.len().abs_diff(known.len()) > 1 {
        return false;
    }
    let same = |pair: &(&u8, &u8)| pair.0.to_ascii_lowercase() == *pair.1;
    let head = typed.iter().zip(known).take_while(same).count();
    let (typed, known) = (&typed[head..], &known[head..]);
    let tail = typed.iter().rev().zip(known.iter().rev()).take_while(same).count();
    match (&typed[..typed.len() - tail], &known[..known.len() - tail]) {
        ([_], [] | [_]) | ([], [_]) => true,
        ([a, b], [c, d]) => same(&(a, d)) && same(&(b, c)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slip_is_found_and_two_are_not() {
        for typed in ["orgin", "origen", "orrigin", "oirgin", "Origins", "rigin"] {
            assert_eq!(slip(typed, spellings()), Some("origin"), "{typed}");
        }
        assert_eq!(slip("cellSize", spellings()), Some("cell_size"));
        for typed in ["orgn", "original", "color", "row", "origin"] {
            assert_eq!(slip(typed, spellings()), None, "{typed}");
        }
    }
}
