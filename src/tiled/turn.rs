//! The patches that turn a map, and what cannot be turned.

use super::element::{Edit, Element, Keys, PLACE, SIZE, TILE_SIZE, error_at};
use super::map::{Layer, Map, Motions, least_after, swapped};
use super::objects::Objects;
use super::overlaps::{Order, are_reordered};
use super::paths::Names;
use super::properties::Facings;
use super::tile_layers::Survey;
use super::tilesets::Tilesets;
use super::write::Turned;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::fix::Fix;
use crate::grid::Directions;
use crate::json::Patches;
use crate::math::{Angle, Point};
use crate::threads;
use crate::warning::{Warning, WarningKind};

const OFFSET: Keys = ["offsetx", "offsety"];
const PARALLAX: Keys = ["parallaxx", "parallaxy"];
const PARALLAX_ORIGIN: Keys = ["parallaxoriginx", "parallaxoriginy"];
const START: Keys = ["startx", "starty"];

/// Each holds the tiles of a layer.
const MOST_THREADS: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) angle: Angle,
    pub(crate) flip: bool,
    pub(crate) is_upright: bool,
    pub(crate) facing: &'a [(String, Directions)],
    pub(crate) skipped: &'a [String],
    pub(crate) names: &'a Names,
    pub(crate) threads: usize,
}

/// Checks all of `map`, and patches all but its tiles. An error is not yet located.
pub(crate) fn turn<'a>(map: &'a Map<'a>, request: Request<'a>) -> Result<Turned<'a>> {
    let is_still = request.angle == Angle::ZERO && !request.flip;
    if !is_still {
        refuse_whole(map, request)?;
    }
    let mut warnings = Vec::new();
    let tilesets = Tilesets::new(map.root, map.cell, request.names, &mut warnings)?;
    let survey =
        |layer: &Layer| Survey::new(layer, &tilesets, map.cell).map_err(|error| layer.blame(error));
    let surveys = threads::share(&map.layers, request.threads.min(MOST_THREADS), |layers| {
        layers.iter().map(survey).collect::<Result<Vec<_>>>()
    });
    let surveys: Vec<_> =
        surveys.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    for (layer, survey) in map.layers.iter().zip(&surveys) {
        if !layer.is_skipped && survey.has_guess(layer, &tilesets) {
            let message = format!(
                "layer {}: a tileset does not state the size of an image, so its tile size is taken; save it in Tiled",
                quoted(layer.name())
            );
            warnings.push(Warning::new(WarningKind::DrawnDifferently, message));
        }
    }

    let mut turning = Turning {
        map,
        request,
        tilesets,
        motions: map.motions(request.angle, request.flip),
        facings: Facings::new(request.facing),
        patches: Patches::default(),
        warnings,
    };
    let (mut blocks, mut notes) = (Vec::new(), Vec::new());
    if !is_still {
        for (layer, survey) in map.layers.iter().zip(&surveys).filter(|own| !own.0.is_skipped) {
            turning.layer(layer, survey).map_err(|error| layer.blame(error))?;
            blocks.extend(&layer.blocks);
        }
        turning.root(&surveys)?;
        notes = turning.unused_names();
    }
    let Turning { mut patches, mut warnings, facings, motions, .. } = turning;
    request.names.rewrite(map.root, &mut patches)?;
    warnings.extend(facings.warnings);
    blocks.sort_by_key(|block| block.span.start);
    let Request { is_upright, threads, .. } = request;
    Ok(Turned {
        text: map.text,
        patches,
        blocks,
        motion: motions.cells,
        is_upright,
        threads,
        warnings,
        notes,
    })
}

fn refuse_whole(map: &Map, request: Request) -> Result<()> {
    let orientation = map.root.field("orientation").filter(|own| own.text != "orthogonal");
    if let Some(field) = orientation {
        let error = error_at(
            field.span.clone(),
            format!("the map is {}, and only an orthogonal one can be turned", quoted(&field.text)),
        );
        Err(error.with_help("--to json turns the polygons of a JSON map, as they are stored"))
    } else if !request.angle.is_right() {
        let error =
            Error::invalid(format!("a Tiled map cannot turn at a slant, by {}", request.angle));
        Err(error
            .with_help("turn by a right angle; --to json turns the polygons of a JSON map by any"))
    } else if request.is_upright && !can_stay_upright(map, request.angle) {
        let Point { x, y } = map.cell;
        let error = map
            .root
            .error(format!("--upright needs square cells for a quarter turn, not {x} × {y}"));
        Err(error.with_help("leave it out, or use a flip or half a turn"))
    } else {
        Ok(())
    }
}

fn can_stay_upright(map: &Map, angle: Angle) -> bool {
    map.cell.x == map.cell.y || angle == Angle::ZERO || angle == Angle::HALF
}

fn skip(layer: &Layer) -> Fix {
    Fix::new("the layer may stay as it is", "--skip", layer.name())
}

struct Turning<'a> {
    map: &'a Map<'a>,
    request: Request<'a>,
    tilesets: Tilesets,
    motions: Motions,
    facings: Facings<'a>,
    patches: Patches,
    warnings: Vec<Warning>,
}

impl Turning<'_> {
    fn layer(&mut self, layer: &Layer, survey: &Survey) -> Result<()> {
        let element = layer.element;
        if element.tag == "imagelayer" {
            return Err(element
                .error("Tiled cannot turn an image layer")
                .with_fixes([skip(layer)]));
        }
        self.objects(layer)?;
        self.facings.turn(element, &self.motions.pixels, &mut self.patches);
        let shift = self.shift(layer, survey)?;

        let (cells, at) = (&self.motions.cells, element.pair(PLACE, 0.0)?);
        for chunk in layer.blocks.iter().filter(|own| own.element.tag == "chunk") {
            let least = least_after(cells, chunk.least, chunk.size);
            let mut edit = chunk.element.edit(&mut self.patches);
            edit.pair(PLACE, chunk.least.minus(at), least.minus(at));
            edit.pair(SIZE, chunk.size, swapped(cells, chunk.size));
        }
        let (mut edit, size) = (element.edit(&mut self.patches), element.pair(SIZE, 0.0)?);
        if layer.blocks.iter().any(|own| own.element.tag == "layer") {
            edit.pair(PLACE, at, least_after(cells, at, size));
        } else if !layer.blocks.is_empty() && element.field(START[0]).is_some() {
            let start = element.cell(START)?;
            edit.pair(START, start, least_after(cells, start.plus(at), size).minus(at));
        }
        let offset = element.pair(OFFSET, 0.0)?;
        edit.pair(OFFSET, offset, cells.vector(offset).plus(shift));
        swap(&mut edit, element, [(SIZE, 0.0), (PARALLAX, 1.0)], &self.motions)
    }

    fn shift(&self, layer: &Layer, survey: &Survey) -> Result<Point> {
        if self.request.is_upright {
            return Ok(Point::default());
        }
        survey.shift(&self.tilesets, self.map.cell, &self.motions.pixels).ok_or_else(|| {
            let error = layer.element.error(
                "its tiles are not all of one size and offset, so Tiled would draw some in the wrong place",
            );
            let advice = "put each size of tile on a layer of its own";
            match can_stay_upright(self.map, self.request.angle) {
                true => error.with_fixes([Fix::switch("the art need not turn", "--upright")]).with_help(advice),
                false => error.with_fixes([skip(layer)]).with_help(format!("{advice}, as --upright needs square cells")),
            }
        })
    }

    fn objects(&mut self, layer: &Layer) -> Result<()> {
        let (motion, is_upright) = (&self.motions.pixels, self.request.is_upright);
        let (objects, mut sprites) =
            (Objects { motion, tilesets: &self.tilesets, is_upright }, Vec::new());
        for object in layer.element.all("object") {
            if !object.text("template").is_empty() {
                let template = quoted(object.text("template"));
                return Err(object
                    .error(format!("an object is an instance of the template {template}, which cannot turn with it"))
                    .with_fixes([skip(layer)])
                    .with_help("detach the objects from their templates in Tiled"));
            }
            sprites.extend(objects.turn(object, &mut self.patches)?);
            self.facings.turn(object, motion, &mut self.patches);
        }
        // Upright art is meant to be drawn by its new depth.
        if !is_upright && layer.element.text("draworder") != "index" && are_reordered(&sprites) {
            self.warn_of_overlaps(layer, "objects", "; the draw order \"index\" keeps it");
        }
        Ok(())
    }

    fn root(&mut self, surveys: &[Survey]) -> Result<()> {
        let root = self.map.root;
        let old = Order::named(root.text("renderorder"));
        let new = if self.request.is_upright { old } else { self.order(old, surveys) };
        self.facings.turn(root, &self.motions.pixels, &mut self.patches);
        let mut edit = root.edit(&mut self.patches);
        if new != old {
            edit.text("renderorder", new.word());
        }
        // The origin is a point of the map, even where it is left out as (0, 0).
        let has_parallax = |layer: &Layer| {
            !layer.is_skipped
                && layer.element.pair(PARALLAX, 1.0).is_ok_and(|own| own != Point::new(1.0, 1.0))
        };
        let origin = root.pair(PARALLAX_ORIGIN, 0.0)?;
        if origin != Point::default() || self.map.layers.iter().any(has_parallax) {
            edit.pair(PARALLAX_ORIGIN, origin, self.motions.pixels.point(origin));
        }
        swap(&mut edit, root, [(SIZE, 0.0), (TILE_SIZE, 0.0)], &self.motions)
    }

    /// The order that draws the most overlaps as `old` did.
    fn order(&mut self, old: Order, surveys: &[Survey]) -> Order {
        let (map, still) = (self.map, self.map.motions(Angle::ZERO, false).cells);
        let motion = self.motions.cells.clone();
        let changes = |(layer, survey): (&Layer, &Survey), new| {
            let motion = if layer.is_skipped { &still } else { &motion };
            survey.overlaps.iter().filter(|&&step| !old.is_kept(step, motion, new)).count()
        };
        let layers = || map.layers.iter().zip(surveys);
        let total = |&new: &Order| layers().map(|own| changes(own, new)).sum::<usize>();
        let new = old.all().into_iter().min_by_key(total).expect("there are four");
        for (layer, _) in layers().filter(|&own| changes(own, new) > 0) {
            self.warn_of_overlaps(layer, "tiles", ", as Tiled draws row by row");
        }
        new
    }

    fn warn_of_overlaps(&mut self, layer: &Layer, things: &str, end: &str) {
        let name = quoted(layer.name());
        let message =
            format!("layer {name}: where {things} overlap, another may now be on top{end}");
        self.warnings.push(Warning::new(WarningKind::DrawnDifferently, message));
    }

    /// A note for each name in an option that the map does not have, as it may be a slip.
    fn unused_names(&self) -> Vec<String> {
        let is_unused = |name: &&String| self.map.layers.iter().all(|own| own.name() != *name);
        let layers = self.request.skipped.iter().filter(is_unused);
        let layers = layers.map(|name| format!("the map has no layer {} to skip", quoted(name)));
        let facings = self.facings.missing();
        layers
            .chain(facings.map(|name| format!("the map has no property {} to turn", quoted(name))))
            .collect()
    }
}

/// Each of `pairs` has its default with it.
fn swap(
    edit: &mut Edit,
    element: &Element,
    pairs: [(Keys, f64); 2],
    motions: &Motions,
) -> Result<()> {
    for (keys, default) in pairs {
        let old = element.pair(keys, default)?;
        edit.pair(keys, old, swapped(&motions.cells, old));
    }
    Ok(())
}
