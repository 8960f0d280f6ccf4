//! The objects of a layer, each turned as its kind needs.

use glam::DVec2;

use super::block::{DIAGONAL, MIRRORED, TILE};
use super::element::{Element, PLACE, SIZE, number};
use super::map::swapped;
use super::overlaps::Sprite;
use super::tilesets::{Drawn, Tilesets, rounded};
use crate::error::Result;
use crate::json::Patches;
use crate::math::decimal::sum;
use crate::math::number::push_number;
use crate::math::{Angle, Point, YAxis};
use crate::rules::Motion;

pub(super) struct Objects<'a> {
    pub(super) motion: &'a Motion,
    pub(super) tilesets: &'a Tilesets,
    pub(super) is_upright: bool,
}

#[derive(Clone, Copy)]
struct Pose {
    at: Point,
    size: Point,
    /// Clockwise about `at`.
    rotation: f64,
}

impl Pose {
    /// Where a vector of the object's own points in the map.
    fn vector(&self, own: DVec2) -> Result<Point> {
        let motion = Motion::new(Angle::cw(self.rotation)?, false, YAxis::Down, Point::default());
        let vector = motion.vector(own.to_array().into());
        Ok(if motion.is_right() { vector } else { rounded(vector.vector()) })
    }
}

impl Objects<'_> {
    /// Patches `object`, and gives it back if it is a tile or text that can be seen.
    pub(super) fn turn(&self, object: &Element, patches: &mut Patches) -> Result<Option<Sprite>> {
        let (at, size) = (object.pair(PLACE, 0.0)?, object.pair(SIZE, 0.0)?);
        let old = Pose { at, size, rotation: object.number("rotation")?.unwrap_or(0.0) };
        let gid = object.whole("gid", 0.0, u32::MAX.into())?.unwrap_or(0.0) as u32;
        let whole = Drawn { centre: size.vector() / 2.0, size: size.vector() };
        let art = match gid & TILE {
            0 => object.has("text").then_some(whole),
            _ => Some(self.tile(gid, size)),
        };
        let rotation = if self.motion.flip { -old.rotation } else { old.rotation };
        let new = match art {
            Some(art) if self.is_upright => {
                let centre = old.vector(art.centre)?;
                Pose { at: self.motion.point(at.plus(centre)).minus(centre), ..old }
            }
            Some(art) => self.by_rotation(old, art.centre.x)?,
            None if object.has("polygon") || object.has("polyline") => {
                self.turn_points(object, patches)?;
                Pose { at: self.motion.point(at), size, rotation }
            }
            None if object.has("point") && old.rotation == 0.0 => {
                Pose { at: self.motion.point(at), ..old }
            }
            None if object.has("point") => self.by_rotation(old, 0.0)?,
            None if old.rotation % 90.0 != 0.0 => self.by_rotation(old, whole.centre.x)?,
            None => {
                // The box turns about its own corner, and another of its corners is then the first.
                let turned = self.motion.vector(size).vector();
                let pose = Pose { at, size: swapped(self.motion, size), rotation };
                let corner = pose.vector((turned - pose.size.vector()) / 2.0)?;
                Pose { at: self.motion.point(at).plus(corner), ..pose }
            }
        };
        let is_mirrored = self.motion.flip && !self.is_upright && gid & TILE != 0;
        object
            .edit(patches)
            .number("gid", gid.into(), (gid ^ if is_mirrored { MIRRORED } else { 0 }).into())
            .pair(PLACE, at, new.at)
            .pair(SIZE, size, new.size)
            .number("rotation", old.rotation, new.rotation);

        let Some(art) = art.filter(|_| !matches!(object.text("visible"), "0" | "false")) else {
            return Ok(None);
        };
        let extent = |axis: DVec2| old.vector(art.size * axis).map(|own| own.vector().abs());
        let centre = at.plus(old.vector(art.centre)?).vector();
        let bounds = Drawn { centre, size: extent(DVec2::X)? + extent(DVec2::Y)? };
        Ok(Some(Sprite { bounds, depths: [at.y, new.at.y] }))
    }

    /// An object with no size has that of its tile.
    fn tile(&self, gid: u32, size: Point) -> Drawn {
        let art = self.tilesets.art(self.tilesets.index(gid));
        let size = DVec2::select(size.vector().cmpeq(DVec2::ZERO), art.size, size.vector());
        let own = art.as_object(size, gid & DIAGONAL != 0);
        Drawn { centre: rounded(own.centre).vector(), ..own }
    }

    /// A flip mirrors the object in its own `middle`, which lies so far to the right of its x.
    fn by_rotation(&self, old: Pose, middle: f64) -> Result<Pose> {
        let (at, rotation) = match self.motion.flip {
            true => (old.at.plus(old.vector(DVec2::X * 2.0 * middle)?), -old.rotation),
            false => (old.at, old.rotation),
        };
        let new = Angle::cw(sum([rotation, self.motion.angle.cw_degrees()]))?;
        let rotation =
            if new == Angle::cw(old.rotation)? { old.rotation } else { new.cw_degrees() };
        Ok(Pose { at: self.motion.point(at), rotation, ..old })
    }

    /// A mirrored polygon keeps its first point and its winding.
    fn turned(&self, points: &[Point], is_closed: bool) -> Vec<Point> {
        let mut turned: Vec<_> = points.iter().map(|&point| self.motion.vector(point)).collect();
        if let [_, rest @ ..] = &mut turned[..]
            && is_closed
            && self.motion.flip
        {
            rest.reverse();
        }
        turned
    }

    fn turn_points(&self, object: &Element, patches: &mut Patches) -> Result<()> {
        for (tag, is_closed) in [("polygon", true), ("polyline", false)] {
            // TMX has one element with all the points, and JSON one for each.
            if let Some(field) = object.child(tag).and_then(|own| own.field("points")) {
                let point = |pair: &str| {
                    pair.split_once(',').and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)))
                };
                let old: Option<Vec<_>> = field.text.split_whitespace().map(point).collect();
                let old = old.ok_or_else(|| field.expected("points such as 0,0 8,4"))?;
                let (new, mut text) = (self.turned(&old, is_closed), String::new());
                for point in &new {
                    push_number(&mut text, point.x);
                    text.push(',');
                    push_number(&mut text, point.y);
                    text.push(' ');
                }
                field.set(patches, if new == old { &field.text } else { text.trim_end() });
            } else {
                let old = object.all(tag).map(|own| {
                    match PLACE.iter().all(|key| own.field(key).is_some()) {
                        true => own.pair(PLACE, 0.0),
                        false => Err(own.error("a point needs an \"x\" and a \"y\"")),
                    }
                });
                let old = old.collect::<Result<Vec<_>>>()?;
                for ((element, &old), new) in
                    object.all(tag).zip(&old).zip(self.turned(&old, is_closed))
                {
                    element.edit(patches).pair(PLACE, old, new);
                }
            }
        }
        Ok(())
    }
}
