//! The turn in small numbers: cells are counted from a corner of the piece, before and after.

use glam::{DMat2, DVec2, IVec2};

use crate::grid::{Cell, CellMap};
use crate::math::decimal::Decimal;
use crate::math::{Isometry, Point, Step};

#[derive(Clone, Copy)]
pub(super) struct Slant {
    matrix: DMat2,
    offset: DVec2,
    /// The cells that are counted from.
    before: Cell,
    after: Cell,
}

impl Slant {
    pub(super) fn new(turn: &Isometry, corner: Cell, size: Step) -> Self {
        let image = |x, y| turn.direction(Point::new(x, y)).vector();
        let matrix = DMat2::from_cols(image(1.0, 0.0), image(0.0, 1.0));
        let [(x, right), (y, down)] =
            <[f64; 2]>::from(turn.origin()).map(|own| in_cells(own, size));
        let (pivot, within) = (Cell::new(x, y), DVec2::new(right, down));
        let turned = matrix * ((corner - pivot).numbers().vector() - within) + within;
        let whole = turned.floor();
        let after = pivot + Cell::new(whole.x as i64, whole.y as i64);
        Self { matrix, offset: turned - whole, before: corner, after }
    }

    /// Where the exact turn lies beside the result, once `map` has stood in for `turn`.
    pub(super) fn seen_after(self, turn: &Isometry, map: &CellMap, size: Step) -> Self {
        let Cell { x, y } = map.apply(self.after);
        let error = DVec2::new(x as f64, y as f64) + 0.5 - turn.centre(self.after.into(), size).1;
        let back = turn.inverse().direction(error.to_array().into()).vector();
        Self { offset: self.offset - back, ..self }
    }

    #[inline]
    pub(super) fn forward(&self, point: DVec2) -> DVec2 {
        self.matrix * point + self.offset
    }

    #[inline]
    pub(super) fn back(&self, point: DVec2) -> DVec2 {
        self.matrix.transpose() * (point - self.offset)
    }

    pub(super) fn direction(&self, vector: DVec2) -> DVec2 {
        self.matrix * vector
    }

    /// The centre of `pixel` in the source, at `scale` pixels a cell.
    #[inline]
    pub(super) fn centre(&self, pixel: IVec2, scale: f64) -> DVec2 {
        self.back((pixel.as_dvec2() + 0.5) / scale)
    }

    /// How far that moves from one pixel to the next in its row.
    #[inline]
    pub(super) fn stride(&self, scale: f64) -> DVec2 {
        self.matrix.row(0) / scale
    }

    /// The least and greatest corner of the box around a turned box of `size`.
    pub(super) fn bounds(&self, size: DVec2) -> (DVec2, DVec2) {
        let corners = [size.with_x(0.0), size.with_y(0.0), size].map(|each| self.forward(each));
        corners
            .iter()
            .fold((self.offset, self.offset), |(min, max), &each| (min.min(each), max.max(each)))
    }

    pub(super) fn source_position(&self, cell: Cell) -> Option<IVec2> {
        let Cell { x, y } = cell - self.before;
        Some(IVec2::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    pub(super) fn result_cell(&self, pixel: IVec2) -> Cell {
        self.after + Cell::new(pixel.x.into(), pixel.y.into())
    }

    pub(super) fn pixel(&self, result_cell: Cell) -> IVec2 {
        let Cell { x, y } = result_cell - self.after;
        IVec2::new(x as i32, y as i32)
    }
}

/// The whole cells in `length`, and the fraction left. Both depend on the exact ratio alone, so
/// 0.3 with cells of 0.1 is the same as 3 with cells of 1.
fn in_cells(length: f64, size: Step) -> (i64, f64) {
    const PARTS: i64 = 1 << 52;
    let size = Decimal::of(size.get());
    let (whole, rest) = Decimal::of(length).divide(&size);
    let parts = (&rest * &Decimal::new(PARTS, 0)).divide(&size).0;
    let [whole, parts] =
        [whole, parts].map(|own| i64::try_from(own).expect("it is within the limits"));
    (whole, parts as f64 / PARTS as f64)
}
