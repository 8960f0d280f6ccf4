//! The shape of a turned piece of hexagons or triangles.

use super::prepared::PreparedTurn;
use crate::convert::trace_lattice;
use crate::error::{Error, Result};
use crate::geometry::{Care, Shape};
use crate::grid::{Form, Tiles};
use crate::math::Rotation;

/// Its outline, which is never snapped, or else its cells.
pub(super) fn turn(turn: &PreparedTurn<'_>) -> Result<(Option<Shape>, Option<Box<Tiles>>)> {
    let PreparedTurn { source, request, isometry, lattice_map, forms, .. } = turn;
    let (lattice, tiles) =
        (source.lattice(), source.own_tiles().expect("such a piece has no outline"));
    turn.check_limits(&[], None)?;
    let cells = lattice_map.map(|map| tiles.cells.rearranged(|cell| map.apply(cell)));
    match cells {
        _ if forms.has(Form::Corners) && forms.has_cells() => {
            let error = Error::invalid(format!(
                "an outline is on no lattice, so it cannot stand beside {}",
                lattice.noun()
            ));
            Err(error.with_help("give --as corners alone"))
        }
        Some(cells) if forms.has_cells() => Ok((None, Some(Box::new(tiles.refilled(cells))))),
        Some(cells) => Ok((Some(trace_lattice(&cells, lattice, source.cell_size())?), None)),
        None if forms.has_cells() => {
            Err(lattice.steps(request.angle).expect_err("there is no map"))
        }
        None => {
            let rotation = Rotation::build(
                request.angle,
                request.flip,
                source.y_axis(),
                isometry.origin(),
                None,
            );
            Ok((Some(source.outline()?.turned(&rotation, Care::Mend)?.0), None))
        }
    }
}
