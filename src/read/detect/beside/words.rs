//! What the words of a key suggest. They only tip the scale where the values fit both readings.

use compact_str::CompactString;

/// The words of a key, in lower case and with spaces between them: `playerStart` and `player_start`
/// are both two.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(CompactString);

impl Words {
    pub(crate) fn of(key: &str) -> Self {
        if key.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Self(key.into());
        }
        let (mut all, mut last) = (CompactString::default(), ' ');
        for next in key.chars() {
            let goes_on = last.is_alphabetic() && (next.is_lowercase() || last.is_uppercase());
            if next.is_alphabetic() {
                all.extend((!goes_on && !all.is_empty()).then_some(' '));
                all.extend(next.to_lowercase());
            }
            last = next;
        }
        Self(all)
    }

    fn each(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// Whether one of them is in `list`, which has spaces between its words. Plurals count.
    pub(crate) fn any(&self, list: &str) -> bool {
        self.each().any(|word| is_in(word, list))
    }

    /// Whether the last is, as it says what the value is: `doorColor` is a colour.
    pub(crate) fn end_in(&self, list: &str) -> bool {
        self.each().next_back().is_some_and(|word| is_in(word, list))
    }

    pub(crate) fn end_in_a_plural(&self) -> bool {
        self.0.ends_with('s') && !self.0.ends_with("ss")
    }

    /// Whether a list of lists under them is likelier a grid than several things.
    pub(crate) fn name_a_map(&self) -> bool {
        self.any(LAYERS) || self.end_in("board level maze")
    }

    pub(crate) fn are_all(&self, list: &str) -> bool {
        !self.is_empty() && self.each().all(|word| is_in(word, list))
    }

    pub(crate) fn count(&self) -> usize {
        self.each().count()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is one letter, as the names of tetrominoes are.
    pub(crate) fn is_a_letter(&self) -> bool {
        self.0.chars().count() == 1
    }
}

/// It looks only at the words of `list` that start with the same letter.
fn is_in(word: &str, list: &str) -> bool {
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let mut starts =
        memchr::memchr_iter(word[0], list).filter(|&at| at == 0 || list[at - 1] <= b' ');
    starts.any(|at| {
        let length = word.iter().zip(&list[at..]).take_while(|(own, other)| own == other).count();
        list.get(at + length).is_none_or(|&next| next <= b' ')
            && matches!(&word[length..], b"" | b"s" | b"es")
    })
}

/// Never on a piece, whatever their values look like.
pub(crate) const NEVER: &str = "amount author categories category chance comment cost count
    credit damage description difficulty filter flag font kick label margin note padding price
    probability rarity recipe repeat reward scale shift sound stat tag text title uv version";

/// Not on a piece, unless they have a value for each of its cells.
pub(crate) const LOOKS: &str = "align animation atlas color colour frame icon id image img
    legend material name palette preview range rgb rgba sprite src texture thumbnail tileset
    tint type weight";

/// A place under one of these is in an image.
pub(crate) const SHEETS: &str = "atlas sheet src texture tileset";

pub(crate) const LAYERS: &str =
    "background ceiling collision data decor decoration floor foreground
    grid ground item layer layout map object overlay roof terrain tile wall";

/// Things that stand on a piece.
pub(crate) const PLACES: &str = "anchor ball boss box centroid checkpoint chest coin connection
    connector crate door doorway enemies enemy entities entity entrance entry exit finish food
    furniture gate goal hardpoint hazard hero item lever mass monster muzzle npc object obstacle
    opening patrol pickup pivot platform player port portal prop socket spawner spike stair
    switch torch torches trap treasure wall waypoint window";

/// In a room it is a place on it. On a falling piece it is a place on the board.
pub(crate) const STARTS: &str = "spawn start end";

/// Where a thing is.
pub(crate) const POSITIONS: &str = "at cell center centre coord coordinate loc location offset
    origin point pos position tile";

/// A place that may be in another room.
pub(crate) const ELSEWHERE: &str =
    "dest destination drop global link target teleport to warp world";

pub(crate) const SIZES: &str = "dim dimension extent size";

pub(crate) const FACINGS: &str = "dir direction face facing heading orientation";

pub(crate) const ANGLES: &str = "angle rot rotate rotation yaw";

/// A compass word under one of these is a side of the piece.
pub(crate) const OPENINGS: &str =
    "connect connection connector door doorway edge entrance entry exit
    in input open opening out output port side socket wall";

pub(crate) const SIDES: &str = "edge side socket";

pub(crate) const RINGS: &str = "boundary collider contour convex corner footprint hitbox hole hull
    outline part poly polygon ring shape vert vertex vertice";

pub(crate) const LINES: &str = "chain line path polyline route segment wall waypoint";

/// Lists of the numbers of corners.
pub(crate) const INDICES: &str =
    "constraint edge face index indice segment spring tri triangle wall";

/// What only the parts of a physics body have.
pub(crate) const PHYSICS: &str = "bounce density elasticity friction restitution sensor";

/// Lists of the parts of one thing.
pub(crate) const PARTS: &str = "collider convex fixture hitbox hull layer";

/// Whether `key` names what stands on a piece, as `exits` does, and so not its shape.
pub(crate) fn is_on_a_piece(key: &str) -> bool {
    let words = Words::of(key);
    (words.end_in(PLACES) || words.end_in(OPENINGS)) && !words.end_in(LAYERS)
}

/// Whether a plain value under `key` is never on a piece, as that of `id` is not.
pub(crate) fn is_a_label(key: &str) -> bool {
    let words = Words::of(key);
    words.end_in(NEVER) || words.end_in(LOOKS)
}

/// Whether places under `key` are a ring once there are enough of them.
pub(crate) fn may_be_a_ring(key: &str) -> bool {
    let words = Words::of(key);
    words.end_in(RINGS) || words.end_in("point")
}

/// What a tile may touch on each side.
pub(crate) const NEIGHBOURS: &str = "adjacency adjacent border constraint neighbor neighbour";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_as_by_going_through_the_list() {
        let lists = [NEVER, LOOKS, PLACES, OPENINGS, RINGS, "s e x y"];
        let stems = lists.iter().flat_map(|list| list.split_ascii_whitespace());
        for stem in stems.flat_map(|own| [own, &own[1..], &own[..own.len() - 1]]) {
            for word in ["", "s", "es", "e", "ss", "é"].map(|end| format!("{stem}{end}")) {
                for list in lists {
                    let is_it = |own| matches!(word.strip_prefix(own), Some("" | "s" | "es"));
                    let is_listed = list.split_ascii_whitespace().any(is_it);
                    assert_eq!(Words::of(&word).any(list), is_listed, "{word}");
                }
            }
        }
    }
}
