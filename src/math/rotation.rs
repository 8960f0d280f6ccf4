//! Turning a caller's own points.

use fearless_simd::Level;
use glam::{DAffine2, DMat2};

use super::angle::{Angle, YAxis};
use super::isometry::Isometry;
use super::kernel::{GROUP, Kernel};
use super::point::Point;
use super::step::Step;
use crate::error::{Error, Result};
use crate::limits;

/// Turns bare points about an origin, and snaps them exactly if it is given a grid.
///
/// On a grid, each coordinate becomes `step · floor(q / step + ½)`, where `q` is the turned coordinate in
/// real arithmetic. Build it once and apply it many times. It knows nothing of outlines: to keep
/// a polygon valid, use [`Piece::turn`](crate::Piece::turn).
///
/// ```
/// use polyturn::{Angle, Rotation, Step};
///
/// let rotation = Rotation::new(Angle::cw(30)?).with_origin([1, 1]).with_grid_step(Step::new(0.1)?);
/// let mut points = [[2.0, 1.0], [1.0, 3.0]];
/// rotation.apply_in_place(&mut points)?;
/// assert_eq!(points, [[1.9, 1.5], [0.0, 2.7]]);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rotation {
    angle: Angle,
    y_axis: YAxis,
    turn: Isometry,
    grid: Option<Step>,
    /// Absent when there is no grid, or the origin is past the limit.
    kernel: Option<Kernel>,
    level: Level,
}

impl Rotation {
    /// A turn by `angle` about (0, 0), with y down, that does not snap.
    pub fn new(angle: Angle) -> Self {
        Self::build(angle, false, YAxis::Down, Point::default(), None)
    }

    /// Turns about `origin`, which is never snapped. The grid stays anchored at (0, 0).
    ///
    /// ```
    /// use polyturn::{Angle, Rotation};
    ///
    /// assert_eq!(Rotation::new(Angle::HALF).with_origin([1.5, 0.0]).apply([0, 1])?, [3, -1].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_origin(self, origin: impl Into<Point>) -> Self {
        Self::build(self.angle, self.turn.flips(), self.y_axis, origin.into(), self.grid)
    }

    /// Says which way y grows, and so which way is clockwise. [`YAxis`] has an example.
    #[must_use]
    pub fn with_y_axis(self, y_axis: YAxis) -> Self {
        Self::build(self.angle, self.turn.flips(), y_axis, self.turn.origin, self.grid)
    }

    /// Mirrors left to right across the origin before turning.
    ///
    /// ```
    /// use polyturn::{Angle, Rotation};
    ///
    /// assert_eq!(Rotation::new(Angle::RIGHT).with_flip(true).apply([5, 2])?, [-2, -5].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_flip(self, flip: bool) -> Self {
        Self::build(self.angle, flip, self.y_axis, self.turn.origin, self.grid)
    }

    /// Snaps to multiples of `step`, or not at all for `None`.
    ///
    /// Unsnapped, a right angle gives the `f64` nearest to the exact decimal, and other angles are
    /// right to a few units in the last place of the larger of the point and the origin.
    ///
    /// ```
    /// use polyturn::{Angle, Rotation};
    ///
    /// let rotation = Rotation::new(Angle::RIGHT).with_origin([0.3, 0.3]);
    /// assert_eq!(rotation.apply([0.1, 0.2])?, [0.4, 0.1].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_grid_step(self, step: impl Into<Option<Step>>) -> Self {
        Self::build(self.angle, self.turn.flips(), self.y_axis, self.turn.origin, step.into())
    }

    #[inline(always)]
    pub(crate) fn build(
        angle: Angle,
        flip: bool,
        y_axis: YAxis,
        origin: Point,
        grid: Option<Step>,
    ) -> Self {
        let turn = Isometry::new(angle, flip, y_axis, origin);
        let kernel =
            grid.filter(|step| origin.is_within(step.reach())).map(|step| Kernel::new(&turn, step));
        Self { angle, y_axis, turn, grid, kernel, level: Level::new() }
    }

    /// The turn that undoes this one, as for finding what a click hit. It does not snap.
    ///
    /// ```
    /// use polyturn::{Angle, Rotation};
    ///
    /// let rotation = Rotation::new(Angle::RIGHT).with_origin([1, 1]).with_flip(true);
    /// assert_eq!(rotation.inverse().apply(rotation.apply([3.0, 0.1])?)?, [3.0, 0.1].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn inverse(&self) -> Self {
        // A flip and a turn make a reflection, which undoes itself.
        let flip = self.turn.flips();
        let angle = if flip { self.angle } else { -self.angle };
        Self::build(angle, flip, self.y_axis, self.turn.origin, None)
    }

    /// The flip and the turn, without the origin. At a right angle its entries are exactly 0 and ±1.
    pub fn to_mat2(&self) -> DMat2 {
        self.turn.matrix
    }

    /// The whole motion but for snapping, for a sprite that must line up with its outline.
    ///
    /// ```
    /// use polyturn::{Angle, Rotation, glam::dvec2};
    ///
    /// let rotation = Rotation::new(Angle::RIGHT).with_origin([1, 1]);
    /// assert_eq!(rotation.to_affine2().transform_point2(dvec2(3.0, 1.0)), dvec2(1.0, 3.0));
    /// assert_eq!(rotation.to_mat2() * dvec2(2.0, 0.0), dvec2(0.0, 2.0));
    /// ```
    pub fn to_affine2(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(self.turn.matrix, self.turn.rotate(Point::default()))
    }

    /// Turns one point.
    ///
    /// # Errors
    ///
    /// If the point or the origin is NaN or lies beyond 10⁹ grid steps (10¹⁵ without a grid).
    ///
    /// ```
    /// use polyturn::{Angle, Rotation, Step};
    ///
    /// // sin 30° is exactly a half, and ties go toward +∞.
    /// let rotation = Rotation::new(Angle::cw(30)?).with_grid_step(Step::ONE);
    /// assert_eq!(rotation.apply([1, 0])?, [1, 1].into());
    /// assert!(rotation.apply([2e9, 0.0]).is_err());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn apply(&self, point: impl Into<Point>) -> Result<Point> {
        self.scalar(point.into())
    }

    fn scalar(&self, point: Point) -> Result<Point> {
        check_reach("the origin", self.turn.origin, self.grid)?;
        check_reach("the point", point, self.grid)?;
        Ok(match self.grid {
            Some(step) => step.point(self.turn.rotate_and_snap(point, step)),
            None => self.turn.unsnapped(point),
        })
    }

    /// Turns a buffer of points, with SIMD if there is a grid. The results are those of [`apply`](Self::apply), bit
    /// for bit.
    ///
    /// Any type that converts from and to `[f64; 2]` will do: [`Point`], arrays, tuples, glam's
    /// `DVec2`, geo's `Coord`.
    ///
    /// # Errors
    ///
    /// As [`apply`](Self::apply). The points before the one at fault are turned, and the others
    /// are left as they were.
    ///
    /// ```
    /// use polyturn::{Angle, Rotation};
    ///
    /// let mut points = [(1.0, 0.0), (f64::INFINITY, 0.0), (2.0, 0.0)];
    /// assert!(Rotation::new(Angle::RIGHT).apply_in_place(&mut points).is_err());
    /// assert_eq!((points[0], points[2]), ((0.0, 1.0), (2.0, 0.0)));
    /// ```
    #[inline]
    pub fn apply_in_place<P>(&self, points: &mut [P]) -> Result<()>
    where
        P: Copy + From<[f64; 2]> + Into<[f64; 2]>,
    {
        let done = self.kernel.as_ref().map_or(0, |kernel| kernel.run(self.level, None, points));
        if done == points.len() { Ok(()) } else { self.finish(&mut points[done..]) }
    }

    /// Like [`apply_in_place`](Self::apply_in_place), but leaves `points` alone and replaces the
    /// contents of `target`. It allocates only if `target` is too small.
    ///
    /// # Errors
    ///
    /// As [`apply_in_place`](Self::apply_in_place).
    ///
    /// ```
    /// let mut outline = Vec::new();
    /// polyturn::Rotation::new(polyturn::Angle::HALF).apply_into(&[[1.0, 2.0]], &mut outline)?;
    /// assert_eq!(outline, [[-1.0, -2.0]]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[inline]
    pub fn apply_into<P>(&self, points: &[P], target: &mut Vec<P>) -> Result<()>
    where
        P: Copy + From<[f64; 2]> + Into<[f64; 2]>,
    {
        if target.len() != points.len() {
            target.clear();
            target.extend_from_slice(points);
        }
        let done =
            self.kernel.as_ref().map_or(0, |kernel| kernel.run(self.level, Some(points), target));
        if done == points.len() {
            return Ok(());
        }
        target[done..].copy_from_slice(&points[done..]);
        self.finish(&mut target[done..])
    }

    /// Like [`apply_in_place`](Self::apply_in_place), for `[f32; 2]`, glam's `Vec2` and the like.
    /// Each number means the decimal that it prints as.
    ///
    /// # Errors
    ///
    /// As [`apply_in_place`](Self::apply_in_place).
    ///
    /// ```
    /// let mut vertices = [[2.0_f32, 0.0], [0.4, 1.5]];
    /// polyturn::Rotation::new(polyturn::Angle::RIGHT).apply_in_place_f32(&mut vertices)?;
    /// assert_eq!(vertices, [[0.0, 2.0], [-1.5, 0.4]]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn apply_in_place_f32<P>(&self, points: &mut [P]) -> Result<()>
    where
        P: Copy + From<[f32; 2]> + Into<[f32; 2]>,
    {
        let mut wide = [Point::default(); 64];
        points.chunks_mut(wide.len()).try_for_each(|points| {
            let wide = &mut wide[..points.len()];
            wide.iter_mut()
                .zip(&*points)
                .for_each(|(wide, &point)| *wide = Point::from(point.into()));
            let outcome = self.apply_in_place(wide);
            points.iter_mut().zip(&*wide).for_each(|(point, &wide)| *point = P::from(wide.into()));
            outcome
        })
    }

    /// Takes each group that the kernel stops at by the scalar path, and starts the kernel again.
    #[cold]
    fn finish<P>(&self, mut points: &mut [P]) -> Result<()>
    where
        P: Copy + From<[f64; 2]> + Into<[f64; 2]>,
    {
        while !points.is_empty() {
            let (doubtful, rest) = points.split_at_mut(GROUP.min(points.len()));
            for point in doubtful {
                *point = P::from(self.scalar(Point::from((*point).into()))?.into());
            }
            let done = self.kernel.as_ref().map_or(0, |kernel| kernel.run(self.level, None, rest));
            points = &mut rest[done..];
        }
        Ok(())
    }

    pub(crate) fn isometry(&self) -> &Isometry {
        &self.turn
    }

    pub(crate) fn grid(&self) -> Option<Step> {
        self.grid
    }
}

/// Refuses a point that lies past the limit for `grid`. `what` names it in the message.
#[inline]
pub(crate) fn check_reach(what: &str, point: Point, grid: Option<Step>) -> Result<()> {
    if point.is_within(grid.map_or(limits::UNSNAPPED, Step::reach)) {
        Ok(())
    } else {
        Err(out_of_reach(what, point, grid))
    }
}

#[cold]
fn out_of_reach(what: &str, point: Point, grid: Option<Step>) -> Error {
    if !point.is_within(f64::MAX) {
        return Error::invalid(format!("{what} {point} is not a pair of finite numbers"));
    }
    let (limit, help) = match grid {
        Some(step) => (
            format!("10^{} grid steps of {step}", step.most().ilog10()),
            "move the piece nearer to (0, 0), or use a larger step",
        ),
        None => ("10^15".to_owned(), "move the piece nearer to (0, 0), or scale it down"),
    };
    Error::limit(format!("{what} {point} is past the limit of {limit}"))
        .with_help(help)
        .at_point(point)
}
