//! The heuristics for layers and sizes.

use super::findings::{Finding, SURE};
use super::frame::{Kind, size_in_cells};
use super::pairs::{measures, stated_side, stated_sizes};
use super::site::{Scan, Site};
use super::words::{LAYERS, LOOKS, NEVER, PARTS, PLACES, POSITIONS, SIZES, STARTS, Words};
use crate::json::{Found, Holds, Member, Node, cell_pair};
use crate::math::{Bounds, Point, YAxis};
use crate::read::detect::look::{Look, is_grid_of_lists, lists_numbers, lists_places};
use crate::rules::{HEIGHT_KEYS, Layout, Numbers, Other, Role, TypedGrid, WIDTH_KEYS};

/// Keys that hardly hold anything but a value for each cell.
const CELLS: &str = "tile cell grid layer data";

/// A matrix or rows. One line of text is none, and nor is a list of places such as `"(2, 0)"`,
/// or of numbers such as `"1,0,1"`.
pub(crate) fn picture(node: Node<'_>) -> Option<TypedGrid<'_>> {
    let is_one_line = node.string().is_some_and(|text| !text.trim().contains('\n'));
    (!is_one_line && !lists_places(node) && !lists_numbers(node))
        .then(|| TypedGrid::of_rows(node))?
}

fn numbers(node: Node) -> impl Iterator<Item = f64> {
    node.items().flat_map(Node::items).filter_map(Node::number)
}

/// It takes `"roof": ["a..", "..b"]` beside a shape of that size, and leaves `"tags": ["wet", "old"]`.
pub(super) fn layer(site: &mut Site, scan: &mut Scan) {
    let size = site.own_size.unwrap_or(scan.frame.size);
    let fits = |node: Node<'_>| picture(node).is_some_and(|grid| grid.extent() == size);
    let Some(grid) =
        picture(site.node).filter(|own| scan.frame.has_cells() && own.extent() == size)
    else {
        return;
    };
    let (is_looks, is_words) = (site.words.end_in(LOOKS), Look::of(site.node) == Some(Look::Words));
    let are_channels = || {
        matches!(grid.size[0], 3 | 4)
            && numbers(site.node).any(|own| own > 99.0 || own.fract() != 0.0)
    };
    let are_places = grid.size[0] == 2
        && grid.layout == Layout::Matrix
        && [PLACES, STARTS, POSITIONS].iter().any(|list| site.words.any(list))
        && !site.words.any(LAYERS);
    let is_list_of_layers = site
        .node
        .items()
        .all(|own| own.is_array() && fits(own) && Look::of(own) != Some(Look::Words));
    // `["right", "right", "down"]` is as wide as a room of 5 × 3, but has no run as "aaabb" does.
    let has_a_run = |row: Node| {
        row.text().as_bytes().windows(3).any(|own| own[0] == own[1] && own[1] == own[2])
    };
    let are_words = (is_words && !grid.is_even && !site.words.any(LAYERS))
        && scan.picture.as_ref().is_some_and(|own| own.is_even)
        && !site.node.items().any(has_a_run);
    if is_list_of_layers || are_places || are_words || (is_looks && (is_words || are_channels())) {
        return;
    }
    let mut finding = Finding::new(
        &site.path,
        Role::Grid,
        if is_words && size.x * size.y < 12.0 && !site.words.end_in("layer") { 1 } else { SURE },
    );
    if !scan.frame.lattice.is_square() {
        finding = Finding::unknown(
            &site.path,
            "is a second layer, which only squares can have",
            Other::Changes,
        );
    }
    scan.take(site, finding);
}

/// It takes `"floor": [5,0,0,2,2,9]` beside 3 × 2 cells, and leaves `"levels": [1,2,4,8,16,32]`.
pub(super) fn flat_layer(site: &mut Site, scan: &mut Scan) {
    let (node, frame) = (site.node, scan.frame);
    let count = frame.cell_count();
    let is_in_one = |text: &str| {
        let is_base64 = text.len().is_multiple_of(4)
            && text.bytes().all(|own| own.is_ascii_alphanumeric() || b"+/=".contains(&own))
            && text.bytes().filter(u8::is_ascii_uppercase).count() > 5;
        ([text.chars().count(), text.split([',', ' ']).count()].contains(&(count as usize))
            && (site.words.any(LAYERS) || !text.contains(char::is_alphabetic)))
            || (is_base64 && site.words.end_in(CELLS))
    };
    if (count >= 9.0 && node.string().is_some_and(|text| is_in_one(&text)))
        || (count >= 4.0 && node.len() as f64 == frame.size.y && lists_numbers(node))
    {
        let why = "has a value for each cell, packed into text";
        return scan.take(site, Finding::unknown(&site.path, why, Other::Changes));
    }
    // Things that have a place of their own are no cells.
    let has_values = node.holds().only(Holds::SCALARS)
        || (site.words.end_in("tile cell grid layer")
            && cell_pair(node.first().unwrap_or(node)).is_none());
    if !node.is_array()
        || node.len() as f64 != count
        || !has_values
        || (site.words.end_in(LOOKS) && count < 9.0)
    {
        return;
    }
    let values: Vec<f64> = node.items().filter_map(Node::number).collect();
    let is_rising = values.len() == node.len() && values.is_sorted_by(|a, b| a < b);
    let evidence = match () {
        () if (frame.size.x == 1.0 || frame.size.y == 1.0) && !site.words.end_in(CELLS) => 0,
        () if site.words.any(LAYERS) || (count >= 9.0 && !is_rising) => SURE,
        () if is_rising && count < 9.0 => 0,
        () => 2,
    };
    scan.take(site, Finding::new(&site.path, Role::Grid, evidence));
}

/// It takes `"attack": [".#.", "###", ".#."]` beside a smaller shape, as a doubt, and leaves
/// `"loot": [[10,20,30],[5,7,9]]`.
pub(super) fn other_picture(site: &mut Site, scan: &mut Scan) {
    let has_lists = site.node.holds() == Holds::ARRAYS
        && site.words.name_a_map()
        && is_grid_of_lists(site.node);
    let is_flat = |grid: &TypedGrid| {
        grid.layout == Layout::Rows
            || site.node.items().all(|row| row.holds().only(Holds::SCALARS))
            || has_lists
    };
    let Some(grid) = picture(site.node).filter(|grid| scan.frame.has_cells() && is_flat(grid))
    else {
        return;
    };
    let ([width, height], size) = (grid.size.map(|side| side as f64), scan.frame.size);
    let is_near = |x: f64, y: f64| (x - size.x).abs() <= 1.0 && (y - size.y).abs() <= 1.0;
    let is_related = width * height >= 12.0
        && (is_near(width, height) || is_near(height, width) || width * size.y == height * size.x);
    let is_drawn = match Look::of(site.node) {
        Some(Look::Rows) => height > 1.0 && grid.is_even,
        Some(Look::Matrix) => {
            height > 1.0
                && grid.is_even
                && !site.words.any(PLACES)
                && numbers(site.node).all(|own| own == 0.0 || own == 1.0)
                && numbers(site.node).next().is_some()
        }
        _ => has_lists,
    };
    if is_drawn || (is_related && width > 2.0 && Look::of(site.node) != Some(Look::Words)) {
        let finding = Finding::new(&site.path, Role::Grid, 1);
        scan.take(
            site,
            finding.in_doubt("is a picture of another size than the shape", Other::Changes),
        );
    }
}

/// It takes `"rowClues": [[2], [1, 1], [4]]` beside three rows, as a doubt, and leaves
/// `"rowScores": [40, 100, 300]` there.
pub(super) fn row_values(site: &mut Site, scan: &mut Scan) {
    let (size, count, words) = (scan.frame.size, site.node.len() as f64, &site.words);
    if scan.frame.kind != Kind::Grid || !site.node.is_array() || site.is_entry {
        return;
    }
    let fits =
        (count == size.y && words.any("row")) || (count == size.x && words.any("col column"));
    if fits && words.any("clue constraint hint sum target total") {
        let why = "has a value for each row or column";
        scan.take(site, Finding::unknown(&site.path, why, Other::Changes));
    }
}

/// What a size of `own` is to the frame: its size, in cells or in pixels, or that of its transpose.
fn size_finding(path: &str, own: Point, scan: &Scan, words: &Words) -> Option<Finding> {
    let (size, scale) = (scan.frame.size, own.x / scan.frame.size.x);
    let is_pixels =
        scan.frame.has_cells() && scale > 1.0 && scale.fract() == 0.0 && own.y == scale * size.y;
    if words.any(LOOKS) || words.any(NEVER) {
        None
    } else if own == size
        || (is_pixels && (scan.frame.tile == Some(scale) || !words.any("tile cell")))
    {
        Some(Finding::new(path, Role::Size, SURE))
    } else if Some(own) == filled_size(scan) {
        Some(Finding::new(path, Role::Size, if own.x == own.y { 0 } else { SURE }))
    } else if scan.frame.kind == Kind::Grid && Point::new(own.y, own.x) == size {
        Some(Finding::new(path, Role::Size, 1).in_doubt(
            "is the size of the shape with rows and columns swapped, so its lists may be columns",
            Other::Changes,
        ))
    } else {
        None
    }
}

/// That of a small picture without its padding.
fn filled_size(scan: &Scan) -> Option<Point> {
    let picture = scan.picture.as_ref().filter(|_| scan.frame.cell_count() <= 25.0)?;
    Bounds::around(picture.filled(YAxis::Down).into_iter().map(|own| own.0.numbers()))
        .map(size_in_cells)
}

/// It takes `"width": 3, "height": 2` beside a shape of that size, and leaves `"height": 30` of a building.
pub(super) fn size_members(site: &mut Site, scan: &mut Scan) {
    let members = scan.members(site);
    let has_a_size = scan.frame.kind != Kind::None;
    for pair in measures(&members).into_iter().filter(|_| has_a_size) {
        let own: Point = pair.map(|own| own.value.number().expect("it is a number")).into();
        if pair.iter().all(|own| scan.is_free(own)) {
            let (path, words) = (site.path_of(&pair), Words::of(&pair[0].name()));
            // A box about its centre swaps its sides wherever it is.
            let is_a_part = site.is_entry && site.words.end_in(PARTS) && words.are_all("w width");
            let is_centred = (words.any("half") && !site.is_root())
                || (is_a_part && scan.frame.kind == Kind::Outline);
            let finding = match is_centred {
                true => Some(Finding::unknown(
                    &path,
                    "is the size of a box on the piece",
                    Other::Changes,
                ))
                .filter(|_| own.x != own.y),
                false => size_finding(&path, own, scan, &words),
            };
            if finding.is_some()
                || site.is_root() && words.end_in("width w col column") && own.x != own.y
            {
                scan.take_members(site, (&pair, 2), finding);
            }
        }
    }
    let is_width = |own: &&Member| {
        WIDTH_KEYS.iter().any(|key| own.is(key)) && own.value.number() == Some(scan.frame.size.x)
    };
    let has_height = members
        .iter()
        .any(|own| HEIGHT_KEYS.iter().any(|key| own.is(key)) && own.value.number().is_some());
    let is_alone = scan.frame.kind == Kind::Grid && site.is_root() && !has_height;
    let width = members.iter().find(is_width).filter(|own| is_alone && scan.is_free(own));
    if let Some(width) = width {
        scan.take_members(
            site,
            (&[*width], 1),
            Some(Finding::new(&width.name(), Role::Size, SURE)),
        );
    }
}

/// It takes `"size": [3, 2]` beside a shape of that size, and leaves `"size": "large"`.
pub(super) fn size_value(site: &mut Site, scan: &mut Scan) {
    if !site.words.end_in(SIZES) {
        return;
    } else if scan.frame.kind == Kind::None {
        // It goes with the sizes of the other pieces, if they have any.
        return scan.take(site, Finding::new(&site.path, Role::Size, 0));
    }
    let (node, size) = (site.node, scan.frame.size);
    let spelt = ["x", "×", " x ", ","].map(|joint| format!("{}{joint}{}", size.x, size.y));
    if size.x != size.y && node.string().is_some_and(|text| spelt.contains(&text.to_lowercase())) {
        return scan.take(
            site,
            Finding::unknown(&site.path, "is the size of the shape, in one string", Other::Changes),
        );
    }
    let is_a_side = scan.frame.kind == Kind::Cells
        && site.path == site.key
        && stated_side(&site.words, node).is_some()
        && stated_sizes(&scan.thing.members().take(64).collect::<Vec<_>>()).is_empty();
    let (width, height) = match Numbers::size(&Found::one(node, None, node)).map(|own| own.sides())
    {
        Some((width, Some(height))) => (width, height),
        Some((side, None)) if is_a_side && scan.frame.is_a_level => (side, side),
        // Its places do not fit it, though those of other levels may.
        Some(_) if is_a_side && scan.frame.is_a_guess => return scan.leave(site, false),
        _ => return,
    };
    // A list may give the rows first, and a turn swaps the two all the same.
    let is_rows_first = node.is_array() && Point::new(height, width) == size;
    let own = if is_rows_first { size } else { Point::new(width, height) };
    match size_finding(&site.path, own, scan, &site.words) {
        Some(finding) => scan.take(site, finding),
        None => scan.leave(site, width != height && !site.words.any("tile cell")),
    }
}
