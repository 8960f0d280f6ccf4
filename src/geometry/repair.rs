//! Turning an outline, and mending what snapping broke.

use std::cmp::Ordering;

use super::flaw::too_many_corners;
use super::overlay;
use super::rings::Rings;
use super::shape::Shape;
use super::sweep::{self, find_flaw};
use crate::error::Result;
use crate::limits;
use crate::math::decimal::Decimal;
use crate::math::{Bounds, Point, Rotation, Step, number};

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
        let mut rings = self.0.clone();
        rings.points.iter_mut().for_each(|point| *point = point.plus(offset));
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
        let lattice = grid.map_or_else(|| Lattice::finest(&rings), Lattice::Grid);
        Ok((rebuild(&rings, &self.0, lattice)?, Damage::Rebuilt))
    }

    pub(crate) fn topology(&self) -> Topology {
        let holes = self.0.rings.iter().filter(|ring| ring.is_hole).count();
        Topology { parts: self.0.rings.len() - holes, holes }
    }
}

/// The whole-number grid on which rings are rebuilt.
#[derive(Clone, Copy)]
pub(super) enum Lattice {
    Grid(Step),
    /// Multiples of this power of ten.
    Decimals(i32),
}

impl Lattice {
    /// The finest lattice whose points near the rings are all exact as `f64`.
    fn finest(rings: &Rings) -> Self {
        Self::with_digits(rings, 15)
    }

    /// A lattice on which the largest coordinate has `digits` digits.
    pub(super) fn with_digits(rings: &Rings, digits: i32) -> Self {
        let largest =
            Bounds::around(rings.points.iter().copied()).map_or(0.0, |bounds| bounds.magnitude());
        let (mantissa, exponent) = number::split(largest);
        Self::Decimals(mantissa.checked_ilog10().unwrap_or(0) as i32 + 1 + exponent - digits)
    }

    fn count(self, value: f64) -> i64 {
        match self {
            Self::Grid(step) => number::nearest_whole(value / step.get()) as i64,
            Self::Decimals(exponent) => {
                let unit = Decimal::new(1, exponent);
                i64::try_from((&Decimal::of(value) + &unit.half()).divide(&unit).0).unwrap_or(0)
            }
        }
    }

    fn point(self, counts: [i64; 2]) -> Point {
        match self {
            Self::Grid(step) => step.point(counts),
            Self::Decimals(exponent) => counts.map(|count| number::join(count, exponent)).into(),
        }
    }

    /// The region that the outer rings fill and the holes do not.
    pub(super) fn fill(self, rings: &Rings) -> Result<Rings> {
        let contours = rings.rings.iter().map(|ring| {
            let (range, forward) = (ring.range(), ring.fills_left());
            range.clone().map(move |index| {
                let point =
                    rings.points[if forward { index } else { range.start + range.end - 1 - index }];
                [self.count(point.x), self.count(point.y)]
            })
        });
        overlay::fill(contours, |counts| self.point(counts))
    }
}

/// A valid shape that covers what broken `rings` cover, wound like `source`.
fn rebuild(rings: &Rings, source: &Rings, lattice: Lattice) -> Result<Shape> {
    let mut mended = rings.filter(|ring| rings.corners(ring).len() >= 3);
    // If collapsed rings were the only flaw, the others keep their corners and their order.
    if mended.rings.len() == rings.rings.len() || find_flaw(&mended).is_some() {
        mended = lattice.fill(&mended)?;
        debug_assert_eq!(find_flaw(&mended), None);
    }
    if mended.points.len() > limits::CORNERS {
        return Err(too_many_corners());
    }
    wind_like(&mut mended, source);
    Ok(Shape(mended))
}

pub(super) fn wind_like(rings: &mut Rings, source: &Rings) {
    let first =
        |is_hole| source.rings.iter().find(|ring| ring.is_hole == is_hole).map(|ring| ring.winding);
    let outer = first(false).unwrap_or(Ordering::Greater);
    rings.wind(outer, first(true).unwrap_or(outer.reverse()));
}
