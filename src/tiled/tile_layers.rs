//! What a layer's tiles need to be drawn in the right place and order, once their cells have moved.

use glam::{DVec2, IVec2};

use super::block::{DIAGONAL, TILE};
use super::map::{Layer, swapped};
use super::overlaps;
use super::tilesets::{Drawn, SLACK, Tilesets, rounded};
use crate::error::Result;
use crate::math::Point;
use crate::rules::Motion;

/// The tiles of one layer.
pub(super) struct Survey {
    /// Each index of their art, doubled, and one more if it lies on its side.
    kinds: Vec<u32>,
    /// The ways in which two of them overlap.
    pub(super) overlaps: Vec<IVec2>,
}

#[inline]
fn kind(tilesets: &Tilesets, gid: u32) -> u32 {
    2 * tilesets.index(gid) as u32 + u32::from(gid & DIAGONAL != 0)
}

fn drawn(tilesets: &Tilesets, kind: u32, cell: Point) -> Drawn {
    tilesets.art(kind as usize / 2).in_cell(cell.vector(), kind % 2 == 1)
}

impl Survey {
    /// Reads every tile, so that a fault is found before anything is written. None is kept, as a
    /// large map's would take more memory than its text.
    pub(super) fn new(layer: &Layer, tilesets: &Tilesets, cell: Point) -> Result<Self> {
        let (mut is_used, mut kinds) = (vec![false; 2 * tilesets.len()], Vec::new());
        for block in &layer.blocks {
            for &gid in block.gids()?.as_slice() {
                let kind = kind(tilesets, gid);
                // One branch, which is seldom taken, is faster than one on whether a cell is empty.
                if !is_used[kind as usize] & (gid & TILE != 0) {
                    is_used[kind as usize] = true;
                    kinds.push(kind);
                }
            }
        }
        let drawn = |kind| drawn(tilesets, kind, cell);
        let reach = overlaps::reach(kinds.iter().copied().map(drawn), cell.vector());
        if reach == IVec2::ZERO {
            return Ok(Self { kinds, overlaps: Vec::new() });
        }
        let mut tiles = Vec::new();
        for block in &layer.blocks {
            for (row, y) in block.gids()?.rows().zip(block.least.y as i32..) {
                let filled = row.iter().zip(block.least.x as i32..).filter(|own| own.0 & TILE != 0);
                tiles.extend(filled.map(|(&gid, x)| (y, x, kind(tilesets, gid))));
            }
        }
        Ok(Self { overlaps: overlaps::steps(tiles, drawn, (cell.vector(), reach)), kinds })
    }

    /// Whether a tile or a tile object of `layer` has art of an unknown size.
    pub(super) fn has_guess(&self, layer: &Layer, tilesets: &Tilesets) -> bool {
        let gids = layer.element.all("object").filter_map(|own| own.number("gid").ok()?);
        let objects = gids.map(|gid| kind(tilesets, gid as u32));
        self.kinds
            .iter()
            .copied()
            .chain(objects)
            .any(|kind| tilesets.art(kind as usize / 2).is_guessed)
    }

    /// The offset that puts every tile right, if there is one. Tiled stands a tile on the bottom left
    /// corner of its cell, however it is turned.
    pub(super) fn shift(&self, tilesets: &Tilesets, cell: Point, motion: &Motion) -> Option<Point> {
        let turned = |own: DVec2| motion.vector(own.to_array().into()).vector();
        let mut shifts = self.kinds.iter().map(|&kind| {
            let old = drawn(tilesets, kind, cell);
            let new = drawn(tilesets, kind ^ u32::from(motion.swaps_axes()), swapped(motion, cell));
            let has_its_size = turned(old.size).abs().abs_diff_eq(new.size, SLACK);
            has_its_size.then(|| rounded(turned(old.centre) - new.centre))
        });
        let first = shifts.next().unwrap_or(Some(Point::default()));
        first.filter(|_| shifts.all(|shift| shift == first))
    }
}
