//! A piece seen in another form, and its measures.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::model::Piece;
use crate::convert::{Cover, cover, trace, trace_lattice};
use crate::error::Result;
use crate::geometry::Shape;
use crate::grid::{
    Cell, CellStore, Cells, Form, Frame, Lattice, Matrix, Picture, Run, Spelling, Tiles, Value,
};
use crate::math::decimal::Decimal;
use crate::math::{Angle, Bounds, Isometry, Point, Step, check_reach};

impl Piece {
    /// The outline, if the piece has that form. [`to_shape`](Self::to_shape) traces any other.
    pub fn shape(&self) -> Option<&Shape> {
        self.shape.as_ref()
    }

    /// What [`to_cells`](Self::to_cells) gives, without a copy. A piece that is only an outline has none.
    ///
    /// ```
    /// let sword = polyturn::Piece::from_rows("sword", ["h##"])?;
    /// let values: Vec<_> = sword.cells().map(|(_, value)| value.map(|own| own.as_json())).collect();
    /// assert_eq!(values, [Some("\"h\""), None, None]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Option<&Value>)> {
        self.tiles.iter().flat_map(|tiles| {
            let meanings: SmallVec<[_; 4]> = tiles.meanings().collect();
            tiles.cells.entries().map(move |(cell, index)| (cell, meanings[index as usize]))
        })
    }

    /// The outline. Cells are traced: holes, several parts and all, with no corner in the middle
    /// of a straight side.
    ///
    /// # Errors
    ///
    /// If the outline would have more than 1,000,000 corners.
    ///
    /// ```
    /// let ring = polyturn::Piece::from_rows("ring", ["###", "#.#", "###"])?.to_shape()?;
    /// assert_eq!(ring.parts().next().map(|part| part.holes().len()), Some(1));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn to_shape(&self) -> Result<Shape> {
        self.outline().map(Cow::into_owned)
    }

    #[inline]
    pub(crate) fn outline(&self) -> Result<Cow<'_, Shape>> {
        match (&self.shape, &self.tiles) {
            (Some(shape), _) => Ok(Cow::Borrowed(shape)),
            (None, tiles) => {
                let traced = tiles.as_ref().map(|tiles| match self.lattice() {
                    Lattice::Square => trace(&tiles.cells, self.cell_size()),
                    lattice => trace_lattice(&tiles.cells, lattice, self.cell_size()),
                });
                Ok(Cow::Owned(
                    traced
                        .transpose()
                        .map_err(|error| error.in_piece(&self.name))?
                        .unwrap_or_default(),
                ))
            }
        }
    }

    /// The filled cells, with any values that say more than "filled". For a piece that only has an
    /// outline, the cells whose centre it covers.
    ///
    /// # Errors
    ///
    /// If an outline covers more than 16,777,216 cells or lies beyond 10⁹ cells.
    ///
    /// ```
    /// use polyturn::{Cells, Piece, Shape};
    ///
    /// let slab = Piece::from_shape("slab", Shape::new([[0, 0], [2, 0], [2, 1], [0, 1]])?);
    /// assert_eq!(slab.to_cells()?, Cells::new([[0, 0], [1, 0]])?);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn to_cells(&self) -> Result<Cells> {
        Ok(match self.all_tiles()?.meaningful_cells() {
            CellStore::List(list) => list,
            dense => dense.to_list().into_owned(),
        })
    }

    /// The matrix, top row first, and the cell of its box with the smallest x and y.
    ///
    /// A matrix keeps its values and padding. Any other piece gets a tight one of 1 and 0, in
    /// which values stand for 1 where they can.
    ///
    /// # Errors
    ///
    /// As [`to_cells`](Self::to_cells), and if the box holds more than 16,777,216 cells.
    ///
    /// ```
    /// use polyturn::{Cell, Cells, Matrix, Piece, Value};
    ///
    /// let (matrix, at) = Piece::from_cells("p", Cells::new([[5, 5], [6, 6]])?).to_matrix()?;
    /// assert_eq!(matrix, Matrix::from([[1, 0], [0, 1]].map(|row| row.map(Value::from))));
    /// assert_eq!(at, Cell::new(5, 5));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn to_matrix(&self) -> Result<(Matrix<Value>, Cell)> {
        let tiles = self.all_tiles()?;
        let Some(frame) = tiles.frame() else { return Ok(Default::default()) };
        let [width, height] = frame.size().map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        Picture::check_size(width, height).map_err(|error| error.in_piece(&self.name))?;
        let spelling = Spelling::new(&tiles, Form::Matrix, self.settings.empty.as_ref());
        let values = spelling.rows(frame, self.y_axis()).flatten().cloned().collect();
        Ok((Matrix::new(width, values)?, frame.min))
    }

    pub(crate) fn all_tiles(&self) -> Result<Cow<'_, Tiles>> {
        if let Some(tiles) = &self.tiles {
            return Ok(Cow::Borrowed(tiles));
        }
        let cells = self.covered(Cover::Center).map_err(|error| error.in_piece(&self.name))?;
        Ok(Cow::Owned(Tiles::from_cells(CellStore::plain(&cells))))
    }

    /// The cells that the outline covers as it lies.
    pub(super) fn covered(&self, rule: Cover) -> Result<Vec<Run>> {
        let shape = self.outline()?;
        let size = self.cell_size();
        shape
            .corners()
            .iter()
            .try_for_each(|&corner| check_reach("the corner", corner, Some(size)))?;
        Ok(cover(&*shape.region()?, &self.unmoved(), size, rule)?.runs)
    }

    pub(super) fn unmoved(&self) -> Isometry {
        Isometry::new(Angle::ZERO, false, self.y_axis(), Point::default())
    }

    /// The filled area, in the units of the corners. [`from_shape`](Self::from_shape) has an example.
    pub fn area(&self) -> f64 {
        match self.own_tiles() {
            Some(tiles) if !self.lattice().is_square() => {
                tiles.cells.len() as f64
                    * self.lattice().cell_area()
                    * self.cell_size().get()
                    * self.cell_size().get()
            }
            Some(tiles) if self.cell_size() == Step::ONE => tiles.cells.len() as f64,
            Some(tiles) => {
                let side = Decimal::of(self.cell_size().get());
                (&(&side * &side) * &Decimal::new(tiles.cells.len(), 0)).to_f64()
            }
            None => self.shape.as_ref().map_or(0.0, Shape::area),
        }
    }

    /// The box around the filled part, without padding. `None` if the piece has vanished.
    ///
    /// ```
    /// let bounds = polyturn::Piece::from_rows("I", ["....", "####"])?.bounds().unwrap();
    /// assert_eq!((bounds.min(), bounds.max()), ([0, 1].into(), [4, 2].into()));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn bounds(&self) -> Option<Bounds> {
        match self.own_tiles() {
            Some(tiles) if !self.lattice().is_square() => {
                let fine = Frame::around(
                    tiles.cells.iter().flat_map(|cell| self.lattice().fine_corners(cell)),
                )?;
                Bounds::around(
                    [fine.min, fine.max]
                        .map(|corner| self.lattice().point(corner, self.cell_size())),
                )
            }
            Some(tiles) => tiles.cells.frame().map(|frame| self.bounds_of(frame)),
            None => self.shape.as_ref()?.bounds(),
        }
    }

    /// The piece's box: the whole matrix, padding included, or else its bounds.
    pub(crate) fn outer_box(&self) -> Option<Bounds> {
        let padding = self.tiles.as_ref().and_then(|tiles| tiles.padding());
        padding
            .filter(|_| self.lattice().is_square())
            .map(|frame| self.bounds_of(frame))
            .or_else(|| self.bounds())
    }

    fn bounds_of(&self, frame: Frame) -> Bounds {
        let [min, max] = [frame.min, frame.end()].map(|cell| self.cell_size().point(cell.into()));
        Bounds::new(min, max)
    }
}
