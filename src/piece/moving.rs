//! Moves a whole piece: its shape, its origin, its anchors and its carried points.

use super::engine::{Cause, Effect};
use super::model::Piece;
use super::turn::Turned;
use crate::error::{Error, Result};
use crate::geometry::Damage;
use crate::grid::{Cell, Frame, Lattice, LatticeMap};
use crate::math::{Angle, Point, Step, check_reach};

impl Piece {
    /// The piece, with its origin, anchors and carried points, moved by `offset`. On hexagons and
    /// triangles, it moves as the cell `[0, 0]` would to the cell with those numbers.
    ///
    /// # Errors
    ///
    /// If the piece has cells and `offset` is no whole number of them, or it moves past a limit.
    ///
    /// ```
    /// let moved = polyturn::Piece::from_rows("dot", ["#"])?.moved([2, 3])?;
    /// assert_eq!(moved.origin(), [2.5, 3.5].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn moved(&self, offset: impl Into<Point>) -> Result<Self> {
        let mut moved = self.moved_but_for_keys(offset.into())?;
        moved.move_keys(self)?;
        Ok(moved)
    }

    /// As [`moved`](Self::moved), by so many cells of any size: to where [`fits`](Self::fits) tests it.
    ///
    /// # Errors
    ///
    /// If it leaves a lattice of hexagons or triangles, or moves past a limit.
    ///
    /// ```
    /// let tile = polyturn::Piece::from_rows("tile", ["#"])?.with_cell_size(polyturn::Step::new(32)?);
    /// assert_eq!(tile.moved_by_cells([2, 1])?, tile.moved([64, 32])?);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn moved_by_cells(&self, offset: impl Into<Cell>) -> Result<Self> {
        let size = if self.lattice().is_square() { self.cell_size() } else { Step::ONE };
        self.moved(size.point(offset.into().into()))
    }

    pub(crate) fn moved_but_for_keys(&self, offset: Point) -> Result<Self> {
        let named = |error: Error| error.in_piece(&self.name);
        let (offset, size) = (Self::usable("the offset", offset).map_err(named)?, self.cell_size());
        if !self.lattice().is_square() {
            return self.moved_on_lattice(offset).map_err(named);
        }
        let whole = size.count(offset.x).zip(size.count(offset.y)).map(Cell::from);
        let Some(cells) = whole.or(self.tiles.is_none().then(Cell::default)) else {
            return Err(named(
                Error::invalid(format!("its cells cannot move by {offset}"))
                    .with_help(format!("move it by multiples of {size}")),
            ));
        };
        let ends =
            self.outer_box().into_iter().flat_map(|all| [all.min(), all.max()]).chain(self.origin);
        ends.into_iter()
            .try_for_each(|end| {
                check_reach("the moved piece", end.plus(offset), self.tiles.as_ref().map(|_| size))
            })
            .map_err(named)?;
        let mut moved = self.clone();
        moved.shift(cells, offset)?;
        Ok(moved)
    }

    /// The vector of the fine grid that takes the cell `[0, 0]` to the one numbered `offset`.
    pub(super) fn lattice_vector(&self, offset: Point) -> Result<Cell> {
        let lattice = self.lattice();
        let cell = lattice.whole("a move", offset)?;
        if lattice.has_parity() && (cell.x + cell.y) & 1 == 1 {
            return Err(Error::invalid(format!("a move by {cell} leaves the lattice"))
                .with_help("make x + y even"));
        }
        Ok(lattice.vector(cell))
    }

    fn moved_on_lattice(&self, offset: Point) -> Result<Self> {
        let mut moved = self.clone();
        moved.shift_lattice(self.lattice_vector(offset)?);
        let frame = moved.tiles.as_ref().and_then(|tiles| tiles.frame());
        frame
            .iter()
            .flat_map(|own| [own.min, own.max])
            .try_for_each(|end| check_reach("the moved piece", end.numbers(), Some(Step::ONE)))?;
        Ok(moved)
    }

    /// Moves a piece of cells so that the least x and y of its `frame`, which is its box or else the
    /// box of its cells, are those of `target`, as far as its lattice allows. Its own keys stay.
    pub(crate) fn move_cells_to(&mut self, frame: Frame, target: Cell) -> Result<()> {
        match (self.lattice(), &self.tiles) {
            (Lattice::Square, _) if frame.min == target => Ok(()),
            (Lattice::Square, _) | (_, None) => self.shift_cells(target - frame.min),
            (lattice, Some(tiles)) => {
                self.shift_lattice(lattice.vector_to(&tiles.cells, target));
                Ok(())
            }
        }
    }

    /// Moves hexagons or triangles by a vector of the fine grid. Padding is dropped.
    fn shift_lattice(&mut self, by: Cell) {
        let (map, offset) =
            (LatticeMap::shift(self.lattice(), by), self.lattice().point(by, self.cell_size()));
        let moved =
            |numbers: Point| map.apply(Cell::new(numbers.x as i64, numbers.y as i64)).numbers();
        self.tiles.iter_mut().for_each(|tiles| {
            **tiles = tiles.refilled(tiles.cells.rearranged(|cell| map.apply(cell)))
        });
        self.origin = self.origin.map(moved);
        self.anchors.iter_mut().for_each(|anchor| anchor.1 = anchor.1.plus(offset));
    }

    /// Moves the piece by whole cells.
    fn shift_cells(&mut self, by: Cell) -> Result<()> {
        self.shift(by, self.cell_size().point(by.into())).map(drop)
    }

    /// Moves its cells by `cells`, and all that is a point by `offset`.
    fn shift(&mut self, cells: Cell, offset: Point) -> Result<Damage> {
        let mut damage = Damage::None;
        if let Some(shape) = &mut self.shape {
            (*shape, damage) = shape.moved(offset).map_err(|error| error.in_piece(&self.name))?;
        }
        self.tiles.iter_mut().for_each(|tiles| tiles.shift(cells));
        self.origin = self.origin.map(|origin| origin.plus(offset));
        self.anchors.iter_mut().for_each(|anchor| anchor.1 = anchor.1.plus(offset));
        Ok(damage)
    }
}

impl Turned {
    /// Applies the `shift` of a rotation system. The origin stays, and so does the box of a matrix.
    pub(crate) fn shift_as_played(&mut self, source: &Piece) -> Result<()> {
        let state = (0..4).find(|&quarters| {
            (self.turn.angle, self.turn.flip) == (Angle::quarters(quarters), false)
        });
        let Some(by) = source.shifts.as_ref().zip(state).map(|(shifts, state)| shifts[state])
        else {
            return Ok(());
        };
        let (origin, padding) =
            (self.piece.origin(), self.piece.tiles.as_ref().and_then(|tiles| tiles.padding()));
        self.piece.shift_cells(by)?;
        self.piece.tiles.iter_mut().for_each(|tiles| tiles.pad_to(padding));
        self.follow(source, origin);
        self.piece.origin = Some(origin);
        Ok(())
    }

    /// Moves the result so that its filled part starts at (0, 0), and trims its padding.
    pub(super) fn normalize(&mut self, source: &Piece) -> Result<()> {
        let origin = self.piece.origin();
        self.move_to_zero(source)?;
        self.follow(source, origin);
        Ok(())
    }

    fn move_to_zero(&mut self, source: &Piece) -> Result<()> {
        let piece = &mut self.piece;
        if let Some(frame) = piece
            .tiles
            .as_ref()
            .and_then(|tiles| tiles.frame())
            .filter(|_| !piece.lattice().is_square())
        {
            return piece.move_cells_to(frame, Cell::default());
        }
        let Some(bounds) = piece.bounds() else { return Ok(()) };
        let (size, mut start, mut first) = (piece.cell_size(), bounds.min(), None);
        if let Some(tiles) = &mut piece.tiles {
            let whole = size.count(start.x).zip(size.count(start.y)).map(Cell::from);
            first = whole.or(tiles.cells.frame().map(|frame| frame.min));
            start = first.map_or(start, |cell| size.point(cell.into()));
            tiles.trim();
        }
        let back = Cell::default() - first.unwrap_or_default();
        if piece.shift(back, Point::default().minus(start))? != Damage::None {
            let effect = Effect::Rebuilt { cause: Cause::Rounding, has_fewer_parts: false };
            self.warnings.push(effect.warning(&source.name));
        }

        Ok(())
    }
}
