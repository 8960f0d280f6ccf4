//! Turning an outline, and mending what snapping broke.

use super::flaw::too_many_corners;
use super::mend::mend;
use super::repair_grid::RepairGrid;
use super::rings::Rings;
use super::shape::Shape;
use super::sweep::{self, find_flaw};
use crate::error::Result;
use crate::limits;
use crate::math::{Point, Rotation};

/// What had to be done to an outline to keep it valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Damage {
    None,
    /// A sliver came out inside out, and was only reversed.
    Reversed,
    Rebuilt,
}

/// What is done about turned corners that make no valid shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Care {
    /// The turn only moves the outline, so it needs no check.
    None,
    /// It is rebuilt around what its rings cover.
    Rebuild,
    /// A few corners move within their grid squares. It is rebuilt only if that fails.
    Mend,
}

/// How many parts and holes a shape has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub(crate) parts: usize,
    pub(crate) holes: usize,
}

impl Shape {
    /// The turned outline.
    #[inline]
    pub(crate) fn turned(&self, rotation: &Rotation, care: Care) -> Result<(Self, Damage)> {
        if self.0.overlaps {
            return self.by_parts(&|part| part.turned(rotation, care));
        }
        let mut points = Vec::new();
        rotation.apply_into(&self.0.points, &mut points)?;
        let flips = rotation.isometry().flips();
        let mut rings = self.with_corners(points, flips);
        if care == Care::None {
            return Ok((Self(rings), Damage::None));
        }
        let is_valid = tidy_and_check(&mut rings);
        if is_valid && rings.is_wound_as(&self.0) {
            return Ok((Self(rings), Damage::None));
        }
        let grid = rotation.grid().map_or_else(|| RepairGrid::finest(&rings), RepairGrid::Step);
        if care == Care::Mend {
            let source = self.with_corners(self.0.points.clone(), flips);
            let square = |&corner| grid.square(rotation.isometry(), corner);
            let squares: Vec<_> = source.points.iter().map(square).collect();
            if let Some(mended) = mend(&source, &squares, &|place| grid.point(place)) {
                return Ok((Self(mended), Damage::None));
            }
        }
        self.repair(rings, is_valid, grid)
    }

    /// What `change` makes of each part by itself, and the worst damage.
    #[cold]
    fn by_parts(&self, change: &dyn Fn(Self) -> Result<(Self, Damage)>) -> Result<(Self, Damage)> {
        let (mut all, mut worst) = (Rings::default(), Damage::None);
        for part in self.0.parts() {
            let (part, damage) = change(Self(part))?;
            all.overlay(&part.0);
            worst = worst.max(damage);
        }
        Ok((Self(all), worst))
    }

    /// Its rings with other `points`. A mirror image runs the other way, to keep the windings.
    #[inline]
    fn with_corners(&self, points: Vec<Point>, is_mirrored: bool) -> Rings {
        let mut rings =
            Rings { points, rings: smallvec::SmallVec::from_slice(&self.0.rings), overlaps: false };
        if is_mirrored {
            for index in 0..rings.rings.len() {
                rings.reverse(index);
                rings.rings[index].winding = self.0.rings[index].winding;
            }
        }
        rings
    }

    /// Whether this outline has fewer corners than `source`, or an area that is over a tenth off.
    #[inline]
    pub(crate) fn distorts(&self, source: &Self) -> bool {
        let area = source.0.rough_area();
        self.0.points.len() < source.0.points.len()
            || 10.0 * (self.0.rough_area() - area).abs() > area
    }

    /// The outline with every corner moved by `offset`, in decimal arithmetic.
    pub(crate) fn moved(&self, offset: Point) -> Result<(Self, Damage)> {
        self.mapped(&|point| point.plus(offset))
    }

    /// The outline with every corner where `place` puts it, which must not mirror it.
    pub(crate) fn mapped(&self, place: &dyn Fn(Point) -> Point) -> Result<(Self, Damage)> {
        if self.0.overlaps {
            return self.by_parts(&|part| part.mapped(place));
        }
        let mut rings =
            self.with_corners(self.0.points.iter().map(|&own| place(own)).collect(), false);
        let is_valid = tidy_and_check(&mut rings);
        if is_valid && rings.is_wound_as(&self.0) {
            return Ok((Self(rings), Damage::None));
        }
        let grid = RepairGrid::finest(&rings);
        self.repair(rings, is_valid, grid)
    }

    /// Makes a valid shape, wound like this one, of this one's displaced corners. If they are
    /// valid as they are, some ring is inside out.
    fn repair(&self, mut rings: Rings, is_valid: bool, grid: RepairGrid) -> Result<(Self, Damage)> {
        if !is_valid {
            return Ok((rebuild(&rings, &self.0, grid)?, Damage::Rebuilt));
        }
        for (index, source) in self.0.rings.iter().enumerate() {
            if rings.rings[index].winding != source.winding {
                rings.reverse(index);
            }
        }
        Ok((Self(rings), Damage::Reversed))
    }

    pub(crate) fn topology(&self) -> Topology {
        let holes = self.0.rings.iter().filter(|ring| ring.is_hole).count();
        Topology { parts: self.0.rings.len() - holes, holes }
    }
}

/// Tidies `rings`, and says whether they are valid.
#[inline]
fn tidy_and_check(rings: &mut Rings) -> bool {
    if rings.tidy_and_prove() {
        true
    } else if sweep::is_small(rings) {
        sweep::is_plainly_valid(rings)
    } else {
        find_flaw(rings).is_none()
    }
}

/// A valid shape that covers what broken `rings` cover, wound like `source`.
fn rebuild(rings: &Rings, source: &Rings, repair_grid: RepairGrid) -> Result<Shape> {
    let mut mended = rings.filter(|ring| rings.corners(ring).len() >= 3);
    // If collapsed rings were the only flaw, the others keep their corners and their order.
    if mended.rings.len() == rings.rings.len() || find_flaw(&mended).is_some() {
        mended = repair_grid.fill(&mended)?;
        debug_assert_eq!(find_flaw(&mended), None);
    }
    if mended.points.len() > limits::CORNERS {
        return Err(too_many_corners());
    }
    mended.wind_like(source);
    Ok(Shape(mended))
}
