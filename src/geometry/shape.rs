//! A valid outline.

use std::borrow::Cow;

use super::flaw::{Flaw, too_many_corners};
use super::overlay;
use super::predicates::double_area;
use super::repair_grid::RepairGrid;
use super::rings::{Ring, Rings};
use super::sweep::find_flaw;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::decimal::Decimal;
use crate::math::{Bounds, Point, Step};

/// An outline: any number of polygons, each with any number of holes.
///
/// Each polygon is valid by the OGC rules: no edges cross, and holes lie inside. Parts may touch or
/// overlap, as those of a physics body do, and then stay as they were given.
/// The check is exact on the decimals given and takes O(n log n). Rings keep the
/// order and winding that they came with. The default shape is empty.
///
/// ```
/// use polyturn::Shape;
///
/// let yard = Shape::from_parts([[
///     [[0, 0], [4, 0], [4, 4], [0, 4]],
///     [[1, 1], [2, 1], [2, 2], [1, 2]],
/// ]])?;
/// assert_eq!(yard.area(), 15.0);
/// assert_eq!(yard.parts().count(), 1);
/// assert_eq!(yard.corners().len(), 8);
/// assert!(Shape::default().is_empty());
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape(pub(super) Rings);

/// One part of a [`Shape`]. No ring repeats its first corner at its end.
///
/// ```
/// let shape = polyturn::Shape::new([[0, 0], [4, 0], [0, 3], [0, 0]])?;
/// let triangle = shape.parts().next().unwrap();
/// assert_eq!((triangle.corners().len(), triangle.holes().count()), (3, 0));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Polygon<'a> {
    points: &'a [Point],
    rings: &'a [Ring],
}

impl Shape {
    /// One polygon without holes, wound either way.
    ///
    /// A repeated corner is dropped. A ring that only touches itself is rebuilt as valid rings
    /// around the same region.
    ///
    /// # Errors
    ///
    /// If edges cross, there are fewer than 3 or more than 1,000,000 corners, there is no area, or
    /// a coordinate is not finite or is past every limit.
    ///
    /// ```
    /// use polyturn::Shape;
    ///
    /// assert_eq!(Shape::new([[0, 0], [4, 0], [0, 3]])?.area(), 6.0);
    /// assert!(Shape::new([[0, 0], [2, 2], [2, 0], [0, 2]]).is_err());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn new(corners: impl IntoIterator<Item = impl Into<Point>>) -> Result<Self> {
        Self::from_parts([[corners]])
    }

    /// Any number of polygons, each given as its outer ring and then its holes.
    ///
    /// Rings of one part that share a stretch of edge are rebuilt as valid rings around the same region.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and if a hole is outside its outer ring.
    ///
    /// ```
    /// use polyturn::Shape;
    ///
    /// let (left, right) = ([[0, 0], [1, 0], [0, 1]], [[5, 0], [6, 0], [5, 1]]);
    /// assert_eq!(Shape::from_parts([[left], [right]])?.parts().count(), 2);
    /// assert!(Shape::from_parts([[left, right]]).is_err());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_parts(
        parts: impl IntoIterator<
            Item = impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Point>>>,
        >,
    ) -> Result<Self> {
        let mut rings = Rings::default();
        for (index, ring) in parts.into_iter().flat_map(|part| part.into_iter().enumerate()) {
            rings.push(ring.into_iter().map(Into::into).take(Self::MOST_POINTS + 1), index > 0);
            if rings.size() > Self::MOST_POINTS {
                return Err(too_many_corners());
            }
        }
        Ok(Self::checked(rings)?.0)
    }

    /// The union of upright rectangles, each given as its smallest and largest corner in steps.
    pub(crate) fn from_rectangles(rectangles: &[[[i64; 2]; 2]], step: Step) -> Result<Self> {
        let contours = rectangles
            .iter()
            .map(|&[min, max]| [min, [max[0], min[1]], max, [min[0], max[1]]].into_iter());
        overlay::fill(contours, |corner| step.point(corner)).map(Self)
    }

    /// The region inside `loops` of whole numbers, which may touch themselves and each other.
    pub(crate) fn from_loops(loops: &[Vec<[i64; 2]>]) -> Result<Self> {
        overlay::fill(loops.iter().map(|corners| corners.iter().copied()), |corner| {
            Step::ONE.point(corner)
        })
        .map(Self)
    }

    /// A part for each of `rectangles`. They may share edges, so this is only fit to be covered.
    pub(crate) fn of_each_rectangle(
        rectangles: impl Iterator<Item = [[i64; 2]; 2]>,
        step: Step,
    ) -> Self {
        let mut rings = Rings::default();
        for [min, max] in rectangles {
            rings.push(
                [min, [max[0], min[1]], max, [min[0], max[1]]].map(|corner| step.point(corner)),
                false,
            );
        }
        Self(rings)
    }

    /// The corner limit, with room for the repeated corners that are dropped before counting.
    pub(crate) const MOST_POINTS: usize = 2 * limits::CORNERS;

    /// The shape, and where its rings touched if they had to be rebuilt.
    pub(crate) fn checked(mut rings: Rings) -> Result<(Self, Option<Point>)> {
        for point in &mut rings.points {
            if !point.is_within(limits::ANY_COORDINATE) {
                return Err(unusable("the corner", *point));
            }
            *point = Point::new(point.x + 0.0, point.y + 0.0);
        }
        if rings.tidy_and_prove() {
            return Ok((Self(rings), None));
        }
        if rings.points.len() > limits::CORNERS {
            return Err(too_many_corners());
        }
        match find_flaw(&rings) {
            None => Ok((Self(rings), None)),
            Some(_) if rings.parts().nth(1).is_some() => {
                let (mut all, mut touch) = (Rings::default(), None);
                for (part, number) in rings.parts().zip(1..) {
                    let (part, at) = Self::checked(part)
                        .map_err(|own| own.about(&format!("in part {number}")))?;
                    all.overlay(&part.0);
                    touch = touch.or(at);
                }
                Ok((Self(all), touch))
            }
            Some(touch @ Flaw::Touch { at, .. }) => {
                // Touching makes no new corners, so a grid that holds every digit loses nothing.
                let mut mended = RepairGrid::with_digits(&rings, 18).fill(&rings)?;
                if mended.rings.is_empty() || find_flaw(&mended).is_some() {
                    return Err(touch.into_error(&rings));
                }
                mended.wind_like(&rings);
                Ok((Self(mended), Some(at)))
            }
            Some(flaw) => Err(flaw.into_error(&rings)),
        }
    }

    /// The same region without overlaps.
    pub(crate) fn region(&self) -> Result<Cow<'_, Self>> {
        match self.0.overlaps {
            true => RepairGrid::finest(&self.0).fill(&self.0).map(Self).map(Cow::Owned),
            false => Ok(Cow::Borrowed(self)),
        }
    }

    /// Whether some parts share edges or area.
    pub(crate) fn has_overlaps(&self) -> bool {
        self.0.overlaps
    }

    /// The polygons, in order.
    pub fn parts(&self) -> impl Iterator<Item = Polygon<'_>> + Clone {
        let parts = self.0.rings.chunk_by(|_, next| next.is_hole);
        parts.map(|rings| Polygon { points: &self.0.points, rings })
    }

    /// The corners of every ring, one ring after another. For a plain polygon, its outline.
    pub fn corners(&self) -> &[Point] {
        &self.0.points
    }

    /// Whether there are no parts, as after snapping collapsed them all.
    pub fn is_empty(&self) -> bool {
        self.0.rings.is_empty()
    }

    /// The filled area: the `f64` nearest to its exact decimal value.
    ///
    /// ```
    /// assert_eq!(polyturn::Shape::new([[0.0, 0.0], [0.1, 0.0], [0.0, 0.2]])?.area(), 0.01);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn area(&self) -> f64 {
        if let Ok(Cow::Owned(region)) = self.region() {
            return region.area();
        }
        // Products of small whole numbers stay below 2⁴², and so sums of a thousand are exact.
        let is_small = |&own: &Point| Step::ONE.holds(own) & own.is_within(500_000.0);
        if self.0.points.len() <= 1000 && self.0.points.iter().all(is_small) {
            return self.0.rough_area() + 0.0;
        }
        let doubled = self.0.rings.iter().fold(Decimal::ZERO, |sum, ring| {
            let area = double_area(&self.0.points[ring.range()]);
            if ring.fills_left() { &sum + &area } else { &sum - &area }
        });
        doubled.half().to_f64()
    }

    /// The box around the shape, unless it is empty. [`Bounds`] has an example.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.0.points.iter().copied())
    }

    /// Each ring, and whether the filled side is the one that +y is of +x.
    pub(crate) fn rings(&self) -> impl Iterator<Item = (&[Point], bool)> + Clone {
        self.0.rings.iter().map(|ring| (&self.0.points[ring.range()], ring.fills_left()))
    }

    /// With the winding of `source`. Without one, outer rings run from +x toward +y, and holes the
    /// other way.
    pub(crate) fn wound_like(mut self, source: Option<&Self>) -> Self {
        self.0.wind_like(source.map_or(&Rings::default(), |source| &source.0));
        self
    }
}

/// The error for a point that no grid admits. `what` names it.
pub(crate) fn unusable(what: &str, point: Point) -> Error {
    if !point.is_within(f64::MAX) {
        return Error::invalid(format!("{what} {point} is not a pair of finite numbers"));
    }
    Error::limit(format!(
        "{what} {point} is past the limit of 10^9 grid steps (10^15 when not snapped)"
    ))
    .with_help("move the piece nearer to (0, 0), or scale it down")
    .at_point(point)
}

impl<'a> Polygon<'a> {
    /// The outer ring.
    pub fn corners(&self) -> &'a [Point] {
        &self.points[self.rings[0].range()]
    }

    /// The inner rings.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = &'a [Point]> + Clone + use<'a> {
        let points = self.points;
        self.rings[1..].iter().map(move |ring| &points[ring.range()])
    }
}
