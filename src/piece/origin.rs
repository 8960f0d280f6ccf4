//! Where a piece turns about.

use super::model::Piece;
use super::settings::Settings;
use crate::geometry::Shape;
use crate::grid::Frame;
use crate::math::decimal::{self, Decimal};
use crate::math::{Bounds, Point, Step, number};

impl Piece {
    /// The point that the piece turns about.
    ///
    /// The default is the centre of the piece's box: the whole matrix, or else the bounding box.
    /// If that box lies on the grid with one side odd and the other even, the origin moves half a
    /// unit along the shorter side, rightward or downward, so that quarter turns stay on the grid.
    ///
    /// On hexagons and triangles it is the numbers of a cell, whose centre or tip is meant. The default
    /// is the one nearest to the mean of the cells' centres.
    ///
    /// ```
    /// use polyturn::Piece;
    ///
    /// assert_eq!(Piece::from_rows("O", ["##", "##"])?.origin(), [1, 1].into());
    /// assert_eq!(Piece::from_rows("T", [".#.", "###"])?.origin(), [1.5, 1.5].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn origin(&self) -> Point {
        self.origin.unwrap_or_else(|| self.default_origin())
    }

    /// The two origins nearest to `point` about which every right angle keeps the piece on its square grid.
    ///
    /// ```
    /// let slab = polyturn::Piece::from_rows("slab", ["###", "###"])?;
    /// assert_eq!(slab.safe_origins([1.4, 1.2]), [[1.5, 1.5].into(), [1, 1].into()]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn safe_origins(&self, point: impl Into<Point>) -> [Point; 2] {
        nearest_safe(point.into(), self.unit())
    }

    /// A piece that fills the box `all`, to find its default origin. `None` if that has no area.
    pub(crate) fn around(all: Bounds, settings: &Settings) -> Option<Self> {
        let (min, max) = (all.min(), all.max());
        let outline =
            Shape::new([min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]).ok()?;
        Some(Self { settings: settings.off_lattice(), ..Self::from_shape("", outline) })
    }

    fn default_origin(&self) -> Point {
        if let Some(tiles) = self.own_tiles() {
            if !self.lattice().is_square() {
                return self.lattice().middle(&tiles.cells).numbers();
            }
            return tiles.frame().map(|frame| self.centre_of(frame)).unwrap_or_default();
        }
        let Some(bounds) = self.outer_box() else { return Point::default() };
        let (min, max, unit) = (bounds.min(), bounds.max(), self.unit());
        let counts = [min.x, min.y, max.x, max.y].map(|value| unit.count(value));
        let [Some(left), Some(top), Some(right), Some(bottom)] = counts else {
            return Point::new(middle(min.x, max.x), middle(min.y, max.y));
        };
        self.safe_centre([left, top], [right, bottom])
    }

    /// The default origin of squares that have the box `frame`.
    #[inline]
    pub(super) fn centre_of(&self, frame: Frame) -> Point {
        self.safe_centre(frame.min.into(), frame.end().into())
    }

    /// The centre of a box whose corners are counted in units, moved so that it keeps the grid.
    fn safe_centre(&self, [left, top]: [i64; 2], [right, bottom]: [i64; 2]) -> Point {
        let (width, height) = (right - left, bottom - top);
        let nudge = match () {
            () if (width + height) % 2 == 0 => [0, 0],
            () if width < height => [1, 0],
            () => [0, self.y_axis().downward()],
        };
        self.unit().half_point([left + right + nudge[0], top + bottom + nudge[1]])
    }
}

fn middle(a: f64, b: f64) -> f64 {
    if number::is_whole(a) && number::is_whole(b) {
        return decimal::sum([a / 2.0, b / 2.0]);
    }
    (&Decimal::of(a) + &Decimal::of(b)).half().to_f64()
}

/// The two origins nearest to `origin` about which every right angle keeps the grid, as text.
///
/// Those are the grid points and the centres of its squares.
pub(crate) fn safe_origins(origin: Point, step: Step) -> String {
    let [nearest, next] = nearest_safe(origin, step);
    format!("{nearest} or {next}")
}

fn nearest_safe(origin: Point, step: Step) -> [Point; 2] {
    let halves = (origin.vector() / step.get() * 2.0).map(|count| count.clamp(-1e18, 1e18));
    let (x, y) = (halves.x.round() as i64, halves.y.round() as i64);
    let around = [1, 0, -1].into_iter().flat_map(|dy| [1, 0, -1].map(|dx| [x + dx, y + dy]));
    let mut safe: Vec<[i64; 2]> = around.filter(|[x, y]| (x + y) % 2 == 0).collect();
    let distance = |&[x, y]: &[i64; 2]| halves.distance_squared([x as f64, y as f64].into());
    safe.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    [safe[0], safe[1]].map(|halves| step.half_point(halves))
}
