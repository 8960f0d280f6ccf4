//! A map's size and layers, and the motion that a turn gives all that is on it.

use super::block::Block;
use super::element::{Body, Element, LAYERS, PLACE, SIZE, TILE_SIZE};
use super::list::List;
use crate::error::{Clue, Error, Result};
use crate::escape::{counted, quoted};
use crate::limits;
use crate::math::{Angle, Point, YAxis};
use crate::rules::Motion;

pub(crate) struct Map<'a> {
    pub(super) text: &'a str,
    pub(super) root: &'a Element<'a>,
    /// In cells.
    pub(super) size: Point,
    /// In pixels.
    pub(super) cell: Point,
    /// Those in groups too, in the order of the text.
    pub(super) layers: Vec<Layer<'a>>,
}

pub(super) struct Layer<'a> {
    pub(super) element: &'a Element<'a>,
    /// Whether it or a group around it is to stay as it is.
    pub(super) is_skipped: bool,
    pub(super) blocks: Vec<Block<'a>>,
}

/// One turn of a map, in its two units.
pub(super) struct Motions {
    pub(super) cells: Motion,
    pub(super) pixels: Motion,
}

impl<'a> Map<'a> {
    pub(crate) fn new(text: &'a str, root: &'a Element<'a>, skipped: &[String]) -> Result<Self> {
        let size = root.size(SIZE, 0.0, limits::STEPS as f64)?;
        let cell = root.size(TILE_SIZE, 1.0, limits::MAP_CELL_SIDE)?;
        let mut map = Self { text, root, size, cell, layers: Vec::new() };
        map.add_layers(root, skipped, false)?;
        if map.blocks().map(Block::count).sum::<usize>() > limits::MAP_CELLS {
            let most = limits::MAP_CELLS;
            return Err(Error::limit(format!(
                "the layers are past the limit of {most} cells in all"
            )));
        }
        Ok(map)
    }

    fn add_layers(&mut self, group: &'a Element<'a>, names: &[String], skips: bool) -> Result<()> {
        for element in group.children.iter().filter(|own| LAYERS.contains(&&*own.tag)) {
            let is_skipped = skips || names.iter().any(|name| name == element.text("name"));
            let mut layer = Layer { element, is_skipped, blocks: Vec::new() };
            if element.tag == "layer" {
                layer.blocks = self.blocks_of(element).map_err(|error| layer.blame(error))?;
            }
            self.layers.push(layer);
            if element.tag == "group" {
                self.add_layers(element, names, is_skipped)?;
            }
        }
        Ok(())
    }

    fn blocks_of(&self, layer: &'a Element<'a>) -> Result<Vec<Block<'a>>> {
        // TMX has in <data> what JSON has in the layer.
        let (least, mut blocks) = (layer.cell(PLACE)?, Vec::new());
        for data in layer.all("data").chain([layer]) {
            for chunk in data.all("chunk") {
                let body =
                    chunk.body.as_ref().ok_or_else(|| chunk.error("the chunk has no data"))?;
                blocks.push(Block::new(
                    self.text,
                    (chunk, data),
                    body,
                    least.plus(chunk.cell(PLACE)?),
                )?);
            }
            match &data.body {
                Some(Body::Text(_)) if data.child("chunk").is_some() => {}
                Some(body) if self.is_infinite() && self.is_blank(body) => {}
                Some(body) => blocks.push(Block::new(self.text, (layer, data), body, least)?),
                None => {}
            }
        }
        if blocks.iter().map(|own| own.size.x * own.size.y).sum::<f64>() > limits::CELLS as f64 {
            let error = Error::limit(format!("it is past the limit of {} cells", limits::CELLS));
            return Err(error.with_clue(Clue::Span(layer.span.clone())));
        }
        Ok(blocks)
    }

    fn is_blank(&self, body: &Body) -> bool {
        match body {
            Body::Text(span) => List::new(self.text, span.clone(), false).next().is_none(),
            Body::Json(node) => node.is_array() && node.len() == 0,
            Body::Tiles(_) => false,
        }
    }

    fn is_infinite(&self) -> bool {
        self.root.has("infinite")
    }

    fn blocks(&self) -> impl Iterator<Item = &Block<'a>> {
        self.layers.iter().flat_map(|layer| &layer.blocks)
    }

    /// The map keeps its least corner. That of an infinite one is that of all its chunks.
    pub(super) fn motions(&self, angle: Angle, flip: bool) -> Motions {
        let chunks =
            self.blocks().map(|own| (own.least.vector(), own.least.vector() + own.size.vector()));
        let (least, size) = match chunks.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            Some((least, end)) if self.is_infinite() => {
                (least.to_array().into(), (end - least).to_array().into())
            }
            _ => (Point::default(), self.size),
        };
        let in_units = |unit: Point| {
            let times = |a: Point, b: Point| Point::new(a.x * b.x, a.y * b.y);
            let mut motion =
                Motion::new(angle, flip, YAxis::Down, Point::default()).within(times(size, unit));
            let (old, new) = (times(least, unit), times(least, swapped(&motion, unit)));
            motion.move_by(new.minus(motion.vector(old)));
            motion
        };
        Motions { cells: in_units(Point::new(1.0, 1.0)), pixels: in_units(self.cell) }
    }

    /// Whether it has a polygon or a rectangle, which can be read as a piece.
    pub(crate) fn has_shapes(&self) -> bool {
        let is_shape = |object: &Element| {
            let is_other = ["ellipse", "capsule", "point", "polyline", "text"]
                .iter()
                .any(|key| object.has(key))
                || object.field("gid").is_some();
            let has_area = object.pair(SIZE, 0.0).is_ok_and(|size| size.x * size.y != 0.0);
            object.has("polygon") || (has_area && !is_other)
        };
        self.layers.iter().flat_map(|layer| layer.element.all("object")).any(is_shape)
    }

    /// As in `a Tiled map of 8 × 6 cells and 2 layers`.
    pub(crate) fn summary(&self) -> String {
        let layers = counted(self.layers.len(), "layer");
        match self.is_infinite() {
            true => format!("an infinite Tiled map of {layers}"),
            false => format!("a Tiled map of {} × {} cells and {layers}", self.size.x, self.size.y),
        }
    }
}

impl Layer<'_> {
    pub(super) fn name(&self) -> &str {
        self.element.text("name")
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        error.about(&format!("layer {}", quoted(self.name())))
    }
}

/// A size, or any other two numbers that belong to the axes, after `motion`.
pub(super) fn swapped(motion: &Motion, pair: Point) -> Point {
    if motion.swaps_axes() { Point::new(pair.y, pair.x) } else { pair }
}

/// The least corner of a box after `motion`.
pub(super) fn least_after(motion: &Motion, least: Point, size: Point) -> Point {
    motion.rect((least, Some(size))).expect("a map turns by right angles").0
}
