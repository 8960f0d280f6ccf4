//! Members that belong together by their names.

use smallvec::SmallVec;

use super::words::{SIZES, Words};
use crate::json::{Found, Member, Node};
use crate::math::Point;
use crate::rules::Numbers;

/// The members that are a pair by their names: `x` and `y`, `startX` and `startY`. Each of `parts`
/// is what differs.
pub(super) fn pairs<'a>(members: &[Member<'a>], parts: &[[&str; 2]]) -> Vec<[Member<'a>; 2]> {
    let names: SmallVec<[_; 8]> = members.iter().take(64).map(Member::lower_name).collect();
    let mut all = Vec::new();
    for (first, name) in members.iter().zip(&names) {
        let twins = parts.iter().flat_map(|&[own, other]| {
            let after = name.strip_prefix(own).map(|rest| [other, rest]);
            after.into_iter().chain(name.strip_suffix(own).map(|rest| [rest, other]))
        });
        let mut found = twins.filter_map(|[start, end]| {
            names.iter().position(|other| other.strip_prefix(start) == Some(end))
        });
        all.extend(found.next().map(|second| [*first, members[second]]));
    }
    all
}

/// The members of `members` that are a width and a height by their names.
pub(crate) fn measures<'a>(members: &[Member<'a>]) -> Vec<[Member<'a>; 2]> {
    const NAMES: [[&str; 2]; 8] = [
        ["colspan", "rowspan"],
        ["col_span", "row_span"],
        ["width", "height"],
        ["width", "depth"],
        ["width", "length"],
        ["cols", "rows"],
        ["columns", "rows"],
        ["w", "h"],
    ];
    let numbers: Vec<_> =
        members.iter().filter(|own| own.value.number().is_some()).copied().collect();
    let is_a_size =
        |pair: &[Member; 2]| Words::of(&pair[0].name()).any("size dim cell count len n num");
    let by_axis = pairs(&numbers, &[["x", "y"]]).into_iter().filter(is_a_size);
    pairs(&numbers, &NAMES).into_iter().chain(by_axis).collect()
}

/// The sizes that `members` state, in pairs or under a key for sizes.
pub(super) fn stated_sizes(members: &[Member]) -> Vec<Point> {
    let number = |own: Member| own.value.number().expect("it is a number");
    let pairs = measures(members).into_iter().map(|pair| Point::from(pair.map(number)));
    let named = members.iter().filter(|own| Words::of(&own.name()).end_in(SIZES));
    let sides = named
        .filter_map(|own| Numbers::size(&Found::one(own.value, None, own.value)))
        .map(|size| size.sides());
    pairs.chain(sides.filter_map(|(x, y)| Some(Point::new(x, y?)))).collect()
}

/// The side of a square board. It takes `"gridSize": 8` and `"size": 16`, and leaves `"tileSize": 8`
/// and `"gridSize": 16`, which are more likely the pixels of a cell.
pub(super) fn stated_side(words: &Words, value: Node) -> Option<f64> {
    let is_pixels = |side: f64| words.any("grid") && side >= 16.0 && side % 8.0 == 0.0;
    let is_named = || words.end_in("size") && words.are_all("board grid level map size");
    value.number().filter(|&side| is_named() && !is_pixels(side))
}
