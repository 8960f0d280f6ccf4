//! Turning an outline, and mending what snapping broke.

use super::flaw::too_many_corners;
use super::repair_grid::RepairGrid;
use super::rings::Rings;
use super::shape::Shape;
use super::sweep::{self, find_flaw};
use crate::error::Result;
use crate::limits;
use crate::math::{Point, Rotation, Step};

/// What had to be done to an outline to keep it valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Damage {
    None,
    /// A sliver came out inside out, and was only reversed.
    Reversed,
    Rebuilt,
}

/// How many parts and holes a shape has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub(crate) parts: usize,
    pub(crate) holes: usize,
}

impl Shape {
    /// The turned outline. `congruent` promises that the turn only moves it, so it needs no check.
    #[inline]
    pub(crate) fn turned(&self, rotation: &Rotation, congruent: bool) -> Result<(Self, Damage)> {
        let mut rings =
            Rings { points: Vec::new(), rings: smallvec::SmallVec::from_slice(&self.0.rings) };
        rotation.apply_into(&self.0.points, &mut rings.points)?;
        if rotation.isometry().flips() {
            for index in 0..rings.rings.len() {
                rings.reverse(index);
                rings.rings[index].winding = self.0.rings[index].winding;
            }
        }
        if congruent {
            Ok((Self(rings), Damage::None))
        } else {
            self.settle(rings, rotation.grid())
        }
    }

    /// The outline with every corner moved by `offset`, in decimal arithmetic.
    pub(crate) fn moved(&self, offset: Point) -> Result<(Self, Damage)> {
        self.mapped(|point| point.plus(offset))
    }

    /// The outline with every corner where `place` puts it, which must not mirror it.
    pub(crate) fn mapped(&self, place: impl Fn(Point) -> Point) -> Result<(Self, Damage)> {
        let mut rings = self.0.clone();
        rings.points.iter_mut().for_each(|point| *point = place(*point));
        self.settle(rings, None)
    }

    /// Makes a valid shape, wound like this one, of this one's displaced corners.
    fn settle(&self, mut rings: Rings, grid: Option<Step>) -> Result<(Self, Damage)> {
        let valid = if rings.tidy_and_prove() {
            true
        } else if sweep::is_small(&rings) {
            sweep::is_plainly_valid(&rings)
        } else {
            find_flaw(&rings).is_none()
        };
        if valid {
            let mut damage = Damage::None;
            for (index, source) in self.0.rings.iter().enumerate() {
                if rings.rings[index].winding != source.winding {
                    rings.reverse(index);
                    damage = Damage::Reversed;
                }
            }
            return Ok((Self(rings), damage));
        }
        let repair_grid = grid.map_or_else(|| RepairGrid::finest(&rings), RepairGrid::Step);
        Ok((rebuild(&rings, &self.0, repair_grid)?, Damage::Rebuilt))
    }

    pub(crate) fn topology(&self) -> Topology {
        let holes = self.0.rings.iter().filter(|ring| ring.is_hole).count();
        Topology { parts: self.0.rings.len() - holes, holes }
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
