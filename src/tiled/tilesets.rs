//! How large each tile is drawn, and where. Tilesets are only read.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use glam::DVec2;

use super::block::TILE;
use super::element::{Element, PLACE, SIZE, TILE_SIZE};
use super::file::File;
use super::paths::Names;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::json::Encoding;
use crate::limits;
use crate::math::Point;
use crate::warning::{Warning, WarningKind};

/// The art of a tile.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Art {
    pub(super) size: DVec2,
    /// Its image states no size, so it has its tileset's.
    pub(super) is_guessed: bool,
    offset: DVec2,
    /// The point that an object's x and y give, in parts of its size from the top left.
    alignment: DVec2,
    fills_cell: bool,
    keeps_aspect: bool,
}

/// The box that Tiled draws in.
#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub(super) centre: DVec2,
    pub(super) size: DVec2,
}

/// Lengths that differ by less are one, as scaling rounds.
pub(super) const SLACK: f64 = 1e-6;

impl Drawn {
    pub(super) fn overlaps(self, other: Self) -> bool {
        ((self.centre - other.centre).abs() + SLACK).cmplt((self.size + other.size) / 2.0).all()
    }
}

/// Without the noise of scaling or of a slant.
pub(super) fn rounded(vector: DVec2) -> Point {
    ((vector * 1e9).round() / 1e9 + 0.0).to_array().into()
}

impl Art {
    fn plain(size: DVec2) -> Self {
        Self {
            size,
            is_guessed: false,
            offset: DVec2::ZERO,
            alignment: DVec2::Y,
            fills_cell: false,
            keeps_aspect: false,
        }
    }

    /// Scaled to `size`, from the bottom left corner. That stays, when the diagonal flag swaps the sides.
    fn drawn(&self, size: DVec2, is_diagonal: bool) -> Drawn {
        let scale = size / self.size;
        let scale = if self.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale };
        let laid = |own: DVec2| if is_diagonal { DVec2::new(own.y, own.x) } else { own };
        let centre = laid(size) * DVec2::new(0.5, -0.5) + self.offset * scale;
        Drawn { centre, size: laid(self.size * scale) }
    }

    /// On a tile layer, from the centre of its cell.
    pub(super) fn in_cell(&self, cell: DVec2, is_diagonal: bool) -> Drawn {
        let own = self.drawn(if self.fills_cell { cell } else { self.size }, is_diagonal);
        Drawn { centre: own.centre + cell * DVec2::new(-0.5, 0.5), ..own }
    }

    /// As an object of `size`, from its x and y, and before its rotation.
    pub(super) fn as_object(&self, size: DVec2, is_diagonal: bool) -> Drawn {
        let own = self.drawn(size, is_diagonal);
        Drawn { centre: own.centre + (DVec2::Y - self.alignment) * size, ..own }
    }
}

/// The art from each id on, up to the next. The first id is 0.
type Runs = Vec<(u32, Art)>;

/// All those of a map.
pub(super) struct Tilesets(Runs);

impl Tilesets {
    /// A tile that nothing is known of is taken to be as large as a `cell`.
    pub(super) fn new(
        map: &Element,
        cell: Point,
        names: &Names,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let (plain, mut files) = (Art::plain(cell.vector()), HashMap::new());
        let mut sets = BTreeMap::from([(0, Rc::new(vec![(0, plain)]))]);
        for set in map.all("tileset") {
            let first = set.whole("firstgid", 0.0, TILE.into())?.unwrap_or(1.0) as u32;
            let source = set.text("source");
            let runs = if source.is_empty() {
                Ok(Rc::new(runs(set, plain)?))
            } else {
                names.beside_input(source).map_err(|cause| cause.to_string()).and_then(|path| {
                    let load = |path: &std::path::PathBuf| load(path, plain).map(Rc::new);
                    files.entry(path).or_insert_with_key(load).clone()
                })
            };
            let runs = runs.unwrap_or_else(|cause| {
                let message = format!(
                    "the tileset {} cannot be read ({cause}), so its tiles are taken to be as large as a cell, with no offset",
                    quoted(source)
                );
                warnings.push(Warning::new(WarningKind::DrawnDifferently, message));
                sets[&0].clone()
            });
            sets.insert(first.max(1), runs);
        }
        let (mut all, ends) = (Runs::new(), sets.keys().skip(1).copied().chain([TILE + 1]));
        for ((first, runs), end) in sets.iter().zip(ends) {
            all.extend(runs.iter().map(|run| (first + run.0, run.1)).take_while(|run| run.0 < end));
            if all.len() > limits::MAP_ARTS {
                let most = limits::MAP_ARTS;
                return Err(Error::limit(format!(
                    "the tilesets are past the limit of {most} images"
                )));
            }
        }
        all.dedup_by(|later, first| later.1 == first.1);
        Ok(Self(all))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// A number below [`len`](Self::len), which neighbouring tiles with equal art share.
    #[inline]
    pub(super) fn index(&self, gid: u32) -> usize {
        self.0.partition_point(|run| run.0 <= gid & TILE) - 1
    }

    pub(super) fn art(&self, index: usize) -> &Art {
        &self.0[index].1
    }
}

/// The error shows none of the file, as a map may name any.
fn load(path: &Path, plain: Art) -> Result<Runs, String> {
    let bytes = read(path).map_err(|cause| cause.to_string())?;
    let parse = || {
        let text = Encoding::text_of(bytes)?;
        let file = File::new(text.trim_start_matches('\u{feff}').to_owned(), 1)?;
        let root = file.root("tileset")?;
        root.size(TILE_SIZE, 0.0, limits::MAP_CELL_SIDE)?;
        runs(&root, plain)
    };
    parse().map_err(|_: Error| "it is no valid tileset".to_owned())
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for its other end.
    let about = path.metadata()?;
    if !about.is_file() {
        return Err(io::Error::other("it is no regular file"));
    } else if about.len() > limits::TILESET_BYTES {
        return Err(io::Error::other("it is past the limit of 64 MiB"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(about.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn runs(set: &Element, plain: Art) -> Result<Runs> {
    let stated = |element: &Element, keys| -> Result<Option<DVec2>> {
        Ok(Some(element.pair(keys, 0.0)?.vector()).filter(|size| size.min_element() >= 1.0))
    };
    let common = Art {
        size: stated(set, TILE_SIZE)?.unwrap_or(plain.size),
        is_guessed: false,
        offset: set
            .child("tileoffset")
            .map_or(Ok(Point::default()), |own| own.pair(PLACE, 0.0))?
            .vector(),
        alignment: alignment(set.text("objectalignment")),
        fills_cell: set.text("tilerendersize") == "grid",
        keeps_aspect: set.text("fillmode") == "preserve-aspect-fit",
    };
    // Before Tiled 1.2, JSON had the tiles as an object with their ids as keys.
    let keyed = set.all("tiles").flat_map(|all| &all.children).map(|tile| (&*tile.tag, tile));
    let mut arts = BTreeMap::from([(0, common)]);
    for (id, tile) in set.all("tile").map(|tile| (tile.text("id"), tile)).chain(keyed) {
        let image = match tile.child("image") {
            Some(image) => stated(image, SIZE)?,
            None if tile.text("image").is_empty() => continue,
            None => stated(tile, ["imagewidth", "imageheight"])?,
        };
        // A tile's own size is that of the part of its image that it shows.
        let size = stated(tile, SIZE)?.or(image);
        if let Ok(id @ ..=TILE) = id.trim().parse::<u32>() {
            arts.insert(
                id,
                Art { size: size.unwrap_or(common.size), is_guessed: size.is_none(), ..common },
            );
            arts.entry(id + 1).or_insert(common);
        }
    }
    Ok(arts.into_iter().collect())
}

fn alignment(word: &str) -> DVec2 {
    const WORDS: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let index = WORDS.iter().position(|own| *own == word);
    index.map_or(DVec2::Y, |index| DVec2::new((index % 3) as f64, (index / 3) as f64) / 2.0)
}
