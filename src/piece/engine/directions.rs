//! What is on a turned piece: the values of its cells, and its facings, sides and carried points.

use super::anchors;
use super::effects::{Effect, Effects};
use super::prepared::PreparedTurn;
use crate::error::Result;
use crate::grid::{Cell, CellMap, Form, Tiles};
use crate::math::{Point, Step};
use crate::piece::model::Properties;

/// Turns the values of `tiles`, each distinct one once, and gives the piece's own keys.
#[inline]
pub(super) fn turn(
    turn: &PreparedTurn<'_>,
    tiles: Option<&mut Tiles>,
    effects: &mut Effects,
) -> Result<Properties> {
    let source = turn.source;
    let mut properties = source.properties.clone();
    let Some(turning) = &source.settings.turning else { return Ok(properties) };
    let mut values =
        source.value_turn(turn.request.angle, turn.request.flip).expect("it has turning");
    if let Some(tiles) = tiles {
        tiles.cells.change_values(|value| values.cell(value))?;
    }
    for (key, value) in properties.iter_mut().filter(|property| turning.turns(&property.0)) {
        *value = values.property(key, value, |point, _| carry(turn, effects, point))?;
    }
    values.mismatches.into_iter().for_each(|mismatch| effects.add(Effect::Direction(mismatch)));
    Ok(properties)
}

/// Carried `numbers` are a point beside an outline, and else a cell, before the turn and after it.
fn carry(turn: &PreparedTurn<'_>, effects: &Effects, numbers: Point) -> Point {
    let PreparedTurn { source, isometry, .. } = turn;
    let (was_cell, is_cell, size) =
        (source.shape.is_none(), !turn.forms.has(Form::Corners), source.cell_size());
    if let Some(map) = &turn.lattice_map {
        let cell = map.apply(Cell::new(numbers.x as i64, numbers.y as i64)).numbers();
        return if is_cell { cell } else { source.centre_of(cell) };
    } else if was_cell && is_cell && Step::ONE.holds(numbers) {
        let cell = [numbers.x as i64, numbers.y as i64];
        let turned: [i64; 2] = match isometry.is_right() {
            true => CellMap::new(isometry, size).apply(Cell::from(cell)).into(),
            false => match effects.kept.as_ref().and_then(|kept| kept.follow(cell.into())) {
                Some(followed) => followed.into(),
                None => isometry.centre(cell, size).0.map(|floor| floor.floor),
            },
        };
        return turned.map(|number| number as f64).into();
    }
    let point = if was_cell { source.centre_of(numbers) } else { numbers };
    let point = anchors::place(turn, effects.shift, point);
    if is_cell { size.numbers_of(point) } else { point }
}
