//! Whether a piece can go where a game wants to put it.

use smallvec::SmallVec;

use super::model::Piece;
use crate::error::{Error, Result};
use crate::geometry::{Edges, Shape, ring_edges, share_area};
use crate::grid::{Cell, LatticeMap};
use crate::limits;
use crate::math::Point;

impl Piece {
    /// Whether the two share any area, as they lie. Touching is not overlapping.
    ///
    /// The test is exact, for outlines, cells or one of each. A piece that has both counts as its
    /// outline. Cells of one size and lattice take linear time, and others that of [`Shape::overlaps`].
    ///
    /// ```
    /// let ell = polyturn::Piece::from_rows("L", ["#.", "##"])?;
    /// assert!(ell.overlaps(&ell.moved([1, 0])?));
    /// assert!(!ell.overlaps(&ell.moved([1, -1])?));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn overlaps(&self, other: &Self) -> bool {
        let grid = |piece: &Self| (piece.lattice(), piece.cell_size());
        match (self.own_tiles(), other.own_tiles()) {
            (Some(own), Some(others)) if grid(self) == grid(other) => {
                Cell::any_shared(own.cells.iter(), others.cells.iter())
            }
            _ => share_area(|| self.edges(), || other.edges()),
        }
    }

    /// Whether it lies on no blocked cell of a board, once it is moved by `offset` cells.
    ///
    /// A piece that is only an outline lies on every cell that it overlaps. Nothing is allocated.
    ///
    /// # Errors
    ///
    /// If `offset` leaves a lattice of hexagons or triangles, or as [`Shape::fits`] for an outline.
    ///
    /// ```
    /// let board = polyturn::Board::from_rows(["..#", "..."])?;
    /// let ell = polyturn::Piece::from_rows("L", ["#.", "##"])?;
    /// assert!(ell.fits([1, 0], |cell| board.is_blocked(cell))?);
    /// assert!(!ell.fits([2, 0], |cell| board.is_blocked(cell))?);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn fits(
        &self,
        offset: impl Into<Cell>,
        mut is_blocked: impl FnMut(Cell) -> bool,
    ) -> Result<bool> {
        let (offset, lattice) = (offset.into(), self.lattice());
        let fits = match (&self.tiles, &self.shape) {
            (Some(tiles), _) if lattice.is_square() => {
                Ok(!tiles.cells.iter().any(|cell| is_blocked(cell + offset)))
            }
            (Some(tiles), _) => self.lattice_vector(offset.numbers()).map(|vector| {
                let shift = LatticeMap::shift(lattice, vector);
                !tiles.cells.iter().any(|cell| is_blocked(shift.apply(cell)))
            }),
            (None, shape) => shape.as_ref().map_or(Ok(true), |shape| {
                shape.fits(self.cell_size(), |cell| is_blocked(cell + offset))
            }),
        };
        fits.map_err(|error| error.in_piece(&self.name))
    }

    /// The cells of [`to_cells`](Self::to_cells) as a bitmask for each row, for a solver.
    ///
    /// Rows run from the least y that is filled to the greatest, and bit 0 is the least x that is
    /// filled. Nothing is allocated, unless the piece is only an outline.
    ///
    /// # Errors
    ///
    /// If the cells span more than 64 columns or 16,777,216 rows, or as [`to_cells`](Self::to_cells).
    ///
    /// ```
    /// let ell = polyturn::Piece::from_rows("L", ["....", ".#..", ".###"])?;
    /// assert!(ell.row_masks()?.eq([0b001, 0b111]));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn row_masks(&self) -> Result<impl ExactSizeIterator<Item = u64>> {
        let tiles = self.all_tiles()?;
        let frame = tiles.cells.frame();
        let (min, [width, height]) = frame.map(|own| (own.min, own.size())).unwrap_or_default();
        if width > 64 || height > limits::CELLS as i64 {
            let message = format!(
                "its cells span {width}×{height}, past the limit of 64×16,777,216 for row masks"
            );
            return Err(Error::limit(message).with_help("use its cells").in_piece(&self.name));
        }
        Ok((0..height as u32).map(move |y| {
            let is_filled =
                |&x: &i64| tiles.cells.palette_index_at(min + Cell::new(x, y.into())).is_some();
            (0..width).filter(is_filled).fold(0, |mask, x| mask | 1 << x)
        }))
    }

    /// Those of the outline, or else of each cell.
    fn edges(&self) -> impl Edges {
        let cells = self.own_tiles().into_iter().flat_map(|tiles| tiles.cells.iter());
        let rings = cells.flat_map(|cell| ring_edges(self.corners_of(cell), true));
        self.shape.iter().flat_map(Shape::edges).chain(rings)
    }

    /// From +x toward +y.
    fn corners_of(&self, cell: Cell) -> SmallVec<[Point; 6]> {
        let (lattice, size) = (self.lattice(), self.cell_size());
        lattice.fine_corners(cell).map(|corner| lattice.point(corner, size)).collect()
    }
}
