//! The box that the values beside a shape are held against.

use super::pairs::measures;
use super::words::Words;
use crate::grid::{Cells, Lattice, is_empty_symbol};
use crate::json::{Member, Node};
use crate::math::{Bounds, Point};
use crate::read::build::{self, points};
use crate::read::keys::{self, Key};
use crate::read::plan::{Notation, PiecePlan};
use crate::rules::TypedGrid;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    Grid,
    Cells,
    Outline,
    /// It has no extent, as a tile that is only its sides.
    #[default]
    None,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub(crate) kind: Kind,
    pub(crate) min: Point,
    /// In cells, unless it is an outline.
    pub(crate) size: Point,
    /// Whether it has as few cells as a falling piece, so that a place may be one on a board.
    pub(crate) is_small: bool,
    /// Whether it is only the box around some places, which any shape wins over.
    pub(crate) is_a_guess: bool,
    /// Whether it has only things that stand somewhere, and no shape. Cells must be on a stated board.
    pub(crate) is_a_level: bool,
    /// Whether it is a list of cells that lie too far apart to be one piece.
    pub(crate) is_scattered: bool,
    /// Those of an outline.
    pub(crate) corners: usize,
    /// The pixels of a cell, if a key says.
    pub(crate) tile: Option<f64>,
    pub(crate) lattice: Lattice,
}

/// A number that a key gives as the pixels of a cell.
#[derive(Debug)]
pub(crate) struct TileSize {
    size: f64,
    /// `grid_size` may also be how many cells there are.
    is_sure: bool,
}

impl TileSize {
    /// Those that `holder` states, as `"tileSize": 16` does. Tiles that are not square have none.
    pub(crate) fn all(holder: Node) -> Vec<Self> {
        let sizes = holder.members().take(64).filter_map(|member| {
            let size = member.value.number().filter(|&size| size > 1.0)?;
            let key = Words::of(&member.name());
            let is_sure = ["tilesize", "tilewidth", "cellsize", "gridsize"]
                .contains(&&*member.lower_name())
                || (key.any("tile cell") && key.any("size width"));
            (is_sure || (key.any("grid") && key.any("size"))).then_some(Self { size, is_sure })
        });
        let side = |name: &str| {
            let is_it =
                |own: &Member| own.lower_name().replace('_', "").strip_prefix("tile") == Some(name);
            holder.members().take(64).find(is_it)?.value.number()
        };
        let all: Vec<_> = sizes.collect();
        let is_oblong =
            !all.is_empty() && side("height").is_some_and(|own| Some(own) != side("width"));
        if is_oblong { Vec::new() } else { all }
    }
}

/// A pentomino has so many.
const FEW_CELLS: usize = 5;

impl Frame {
    pub(crate) fn of_grid(grid: &TypedGrid) -> Self {
        let mut filled = 0;
        let has_many = grid.any(|value| {
            filled += usize::from(!is_empty_symbol(value, None, grid.form()));
            filled > FEW_CELLS
        });
        let is_small = !has_many && grid.size.iter().all(|&side| side <= FEW_CELLS);
        Self { kind: Kind::Grid, size: grid.extent(), is_small, ..Self::default() }
    }

    pub(crate) fn of_outline(bounds: Bounds, corners: usize) -> Self {
        let size = Point::new(bounds.width(), bounds.height());
        Self { kind: Kind::Outline, min: bounds.min(), size, corners, ..Self::default() }
    }

    /// `None` if its shape is at fault.
    pub(super) fn of_piece(plan: &PiecePlan) -> Option<Self> {
        let (drawn, lattice) = (plan.drawn(), plan.settings.lattice());
        let shape = &drawn.shapes[0];
        let frame = match shape.notation.chosen() {
            Notation::Derived(_) => Self::default(),
            Notation::Cells => {
                let cells = points::cells(shape.node, drawn.is_row_col, &drawn.settings).ok()?;
                let all = Bounds::around(cells.iter().map(|cell| cell.numbers()))?;
                let size = size_in_cells(all);
                let is_scattered = are_blocks(plan) && are_scattered(&cells, all);
                let is_small = cells.len() <= FEW_CELLS && !is_scattered;
                Self {
                    kind: Kind::Cells,
                    min: all.min(),
                    size,
                    is_small,
                    is_scattered,
                    ..Self::default()
                }
            }
            notation if plan.has_outline() => {
                let rings = build::rings(shape.node, notation).ok()?;
                Self::of_outline(rings.bounds()?, rings.corner_count())
            }
            _ => {
                let one_row = || TypedGrid::flat(shape.node, (shape.node.len() as f64, None));
                let at = drawn.at.and_then(|at| points::cell(at, drawn.is_row_col).ok());
                Self {
                    min: at.unwrap_or_default().numbers(),
                    ..Self::of_grid(&shape.grid().or_else(one_row)?)
                }
            }
        };
        Some(Self { lattice, ..frame })
    }

    /// With the size of a tile that `holder` states, or else its document, which has the sizes `around`.
    pub(crate) fn with_tile(self, holder: Node, around: &[TileSize]) -> Self {
        let stated = TileSize::all(holder);
        let fits = |own: &&TileSize| self.has_cells() && (own.is_sure || own.size != self.size.x);
        let tile = stated.iter().chain(around).find(fits).map(|own| own.size);
        // 320 by 184 beside 40 by 23 cells says so too.
        let own: Vec<_> = holder.members().take(64).collect();
        let scale = |[width, height]: [f64; 2]| {
            let scale = width / self.size.x;
            (self.kind == Kind::Grid
                && scale >= 8.0
                && scale.fract() == 0.0
                && height == scale * self.size.y)
                .then_some(scale)
        };
        let sizes = measures(&own)
            .into_iter()
            .map(|pair| pair.map(|own| own.value.number().unwrap_or_default()));
        Self { tile: tile.or(sizes.into_iter().find_map(scale)), ..self }
    }

    pub(crate) fn has_cells(&self) -> bool {
        matches!(self.kind, Kind::Grid | Kind::Cells)
    }

    /// Whether it is the box of outlines, with (0, 0) in its middle.
    pub(super) fn is_centred(&self) -> bool {
        self.kind == Kind::Outline && self.min.plus(self.min).plus(self.size) == Point::default()
    }

    pub(super) fn cell_count(&self) -> f64 {
        if self.has_cells() { self.size.x * self.size.y } else { 0.0 }
    }

    /// How far the box from `least` of this `size` reaches out of the frame. Zero if it lies inside.
    pub(super) fn excess(&self, least: Point, size: Point) -> f64 {
        let (before, after) =
            (self.min.minus(least), least.plus(size).minus(self.min.plus(self.size)));
        [before.x, before.y, after.x, after.y].into_iter().fold(0.0, f64::max)
    }
}

/// The size of the box of the cells whose numbers lie in `all`.
pub(super) fn size_in_cells(all: Bounds) -> Point {
    Point::new(all.width() + 1.0, all.height() + 1.0)
}

/// Whether the shape of `plan` is more likely what stands on a level, as `"blocks": [[0,0], [5,2]]` is.
pub(crate) fn has_scattered_blocks(plan: &PiecePlan) -> bool {
    are_blocks(plan) && Frame::of_piece(plan).is_some_and(|own| own.is_scattered)
}

/// Whether its cells stand under a key that levels have too, and with no origin.
fn are_blocks(plan: &PiecePlan) -> bool {
    let key = plan.shapes.first().and_then(|shape| keys::lookup(shape.key?));
    matches!(key, Some((_, Key::OtherCells)))
        && (plan.origins.is_empty() && plan.settings.lattice().is_square())
}

/// It takes `[[1,1], [4,2]]`. It leaves `[[-1,0], [1,0]]`, and `[[0,0], [32,0]]`, which counts pixels.
fn are_scattered(cells: &Cells, all: Bounds) -> bool {
    let (count, Point { x: width, y: height }) = (cells.len() as f64, size_in_cells(all));
    let is_a_pitch = |step: i64| cells.iter().all(|own| own.x % step == 0 && own.y % step == 0);
    (width.max(height) > count.max(3.0) || width * height > 4.0 * count)
        && all.min().x.min(all.min().y) >= 0.0
        && !(8..=100).any(is_a_pitch)
}
