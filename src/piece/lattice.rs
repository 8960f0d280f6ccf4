//! Pieces made of hexagons or triangles.

use super::model::Piece;
use super::turn::Turn;
use crate::error::{Clue, Error, Result};
use crate::grid::{Cell, CellShape, Lattice, LatticeMap};
use crate::limits;
use crate::math::{Point, Step, YAxis};

impl Lattice {
    /// Where `turn` takes `cell`, about the centre of the cell `about` or the tip of that triangle.
    /// [`Lattice`] has an example.
    ///
    /// # Errors
    ///
    /// If the angle does not keep the lattice, a cell lies beyond 10⁹, or the two are doubled
    /// coordinates of different parity.
    pub fn turn(
        self,
        cell: impl Into<Cell>,
        about: impl Into<Cell>,
        turn: impl Into<Turn>,
        y_axis: YAxis,
    ) -> Result<Cell> {
        let (cell, about, turn) = (cell.into(), about.into(), turn.into());
        if let Some(far) = [cell, about].into_iter().find(|own| !own.is_within(limits::STEPS)) {
            return Err(Error::limit(format!(
                "the cell {far} is past the limit of 10^9 cells from zero"
            )));
        }
        self.check_parity(about, cell)?;
        Ok(LatticeMap::turn(self, self.steps(turn.angle)?, turn.flip, y_axis, self.pivot(about))
            .apply(cell))
    }

    fn check_parity(self, first: Cell, cell: Cell) -> Result<()> {
        if !self.is_doubled() || (first.x + first.y - cell.x - cell.y) & 1 == 0 {
            return Ok(());
        }
        let error = Error::invalid(format!(
            "{cell} lies between cells, as x + y differs in parity from that of {first}"
        ));
        let help = "doubled coordinates skip every other number; if none is skipped, use an offset lattice such as hex-odd-r";
        Err(error.with_help(help).with_clue(Clue::Point([cell.x as f64, cell.y as f64], 0)))
    }

    /// The cell that `numbers` name. `what` is for the error.
    pub(super) fn whole(self, what: &str, numbers: Point) -> Result<Cell> {
        if Step::ONE.holds(numbers) && numbers.is_within(4.0 * limits::STEPS as f64) {
            return Ok(Cell::new(numbers.x as i64, numbers.y as i64));
        }
        let error =
            Error::invalid(format!("on {} {what} is a cell, and {numbers} is none", self.noun()));
        Err(error.with_help("give the whole numbers of a cell").at_point(numbers))
    }
}

fn cell_of(numbers: Point) -> Cell {
    Cell::new(numbers.x as i64, numbers.y as i64)
}

impl Piece {
    /// Says what shape its cells have. They keep their numbers.
    ///
    /// On hexagons and triangles the [`origin`](Self::origin) is the two numbers of a cell, turns
    /// are multiples of 60°, and a turned matrix is trimmed. Only [`Form::Corners`](crate::Form),
    /// which gives an ordinary outline, takes any angle.
    ///
    /// # Errors
    ///
    /// If the piece has an outline, its origin is no cell, doubled coordinates differ in parity, or a
    /// list of sides has the wrong length.
    ///
    /// ```
    /// use polyturn::{Angle, Cell, Cells, Lattice, Piece};
    ///
    /// let bar = Piece::from_cells("bar", Cells::new([[0, 0], [1, 0], [2, 0]])?).with_lattice(Lattice::Hex)?;
    /// let turned = bar.turn(Angle::cw(60)?)?.piece().to_cells()?;
    /// assert_eq!(turned.as_slice(), [[1, -1], [1, 0], [1, 1]].map(Cell::from));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn with_lattice(mut self, lattice: Lattice) -> Result<Self> {
        self.settings.lattice = Some(lattice);
        self.check_lattice().map_err(|error| error.in_piece(&self.name))?;
        self.check_keys()?;
        Ok(self)
    }

    /// The shape of its cells.
    pub fn lattice(&self) -> Lattice {
        self.settings.lattice()
    }

    /// Refuses what cannot be on its lattice.
    pub(crate) fn check_lattice(&self) -> Result<()> {
        let lattice = self.lattice();
        if lattice.is_square() {
            return Ok(());
        }
        let Some(tiles) = self.own_tiles() else {
            let error = Error::invalid(format!(
                "a piece of {} has cells, a matrix or rows, and no corners",
                lattice.noun()
            ));
            return Err(error.with_help("list its cells under \"cells\"; an outline needs no lattice, and turns by any angle"));
        };
        let origin = self.origin.map(|origin| lattice.whole("the origin", origin)).transpose()?;
        let mut cells = tiles.cells.iter().take_while(|_| lattice.is_doubled());
        match cells.next() {
            Some(first) => {
                cells.chain(origin).try_for_each(|cell| lattice.check_parity(first, cell))
            }
            None => Ok(()),
        }
    }

    /// The cell that a piece on hexagons or triangles turns about.
    pub(crate) fn origin_cell(&self) -> Cell {
        cell_of(self.origin())
    }

    /// The point that it turns about, on any lattice.
    pub(crate) fn pivot(&self) -> Point {
        self.pivot_at(self.origin())
    }

    /// The same, given its `origin`.
    #[inline]
    pub(crate) fn pivot_at(&self, origin: Point) -> Point {
        match self.lattice() {
            Lattice::Square => origin,
            lattice => lattice.point(lattice.pivot(cell_of(origin)), self.cell_size()),
        }
    }

    /// What `turn` does to the cells of a piece on hexagons or triangles, given its `origin`.
    pub(crate) fn lattice_map(&self, turn: &Turn, origin: Point) -> Result<LatticeMap> {
        let lattice = self.lattice();
        Ok(LatticeMap::turn(
            lattice,
            lattice.steps(turn.angle)?,
            turn.flip,
            self.y_axis(),
            lattice.pivot(cell_of(origin)),
        ))
    }

    /// The bearing of the first entry of a list of sides. Triangles face as most of them do.
    pub(super) fn first_side(&self) -> f64 {
        let points_up = |cell: Cell| ((cell.x ^ cell.y) & 1 == 0) == (self.y_axis() == YAxis::Down);
        let cells = || self.tiles.iter().flat_map(|tiles| tiles.cells.iter());
        match self.lattice().shape() {
            CellShape::PointyHexagon => 30.0,
            CellShape::Triangle => {
                let lead = cells().map(|cell| if points_up(cell) { 1 } else { -1 }).sum::<i64>();
                if lead > 0 || (lead == 0 && cells().next().is_some_and(points_up)) {
                    60.0
                } else {
                    0.0
                }
            }
            _ => 0.0,
        }
    }
}
