//! Points, rings and cells, in each way that people write them.

use crate::error::{Error, Result};
use crate::escape::push_json_string;
use crate::fix::Fix;

use crate::grid::{Cell, CellList, Cells, Lattice, Value};
use crate::json::{Holds, Member, Node, cell_pair, has_pair};
use crate::math::Point;
use crate::piece::Settings;
use crate::rules::ring::{finite, flat_pairs, is_flat, list, point};
use crate::warning::WarningKind;

#[inline]
pub(crate) fn is_point(node: Node) -> bool {
    node.len() == 2 && has_pair(node)
}

/// Whether `node` is an object of named points.
pub(crate) fn is_point_map(node: Node) -> bool {
    node.is_object() && node.members().all(|member| is_point(member.value))
}

/// Whether `node` is a point, or one with a plain value.
#[inline]
pub(crate) fn is_cell(node: Node) -> bool {
    node.len() <= 3 && node.holds().only(Holds::SCALARS) && has_pair(node)
}

/// The numbers of a cell, which may be fractions here. `is_row_col` says that a pair starts with y.
pub(crate) fn cell_numbers(node: Node, is_row_col: bool) -> Result<Point> {
    match cell_pair(node) {
        Some(pair) if node.len() == 2 => finite(node, ordered(pair, is_row_col && node.is_array())),
        _ => point(node),
    }
}

pub(crate) fn cell(node: Node, is_row_col: bool) -> Result<Cell> {
    whole(node, cell_numbers(node, is_row_col)?.into())
}

#[inline]
fn ordered([first, second]: [f64; 2], is_swapped: bool) -> [f64; 2] {
    if is_swapped { [second, first] } else { [first, second] }
}

#[inline]
fn whole(node: Node, [x, y]: [f64; 2]) -> Result<Cell> {
    let cell = Cell::new(x as i64, y as i64);
    if [cell.x as f64, cell.y as f64] == [x, y] {
        return Ok(cell);
    }
    let point = finite(node, [x, y])?;
    if x.fract() == 0.0 && y.fract() == 0.0 {
        return Ok(cell);
    }
    let error = node.error(format!("a cell is two whole numbers, and {point} is not"));
    Err(error.with_help("cells are numbered, not measured; points belong under \"corners\""))
}

/// `is_row_col` says that pairs start with y.
pub(crate) fn cells(node: Node, is_row_col: bool, settings: &Settings) -> Result<Cells> {
    let lattice = settings.lattice();
    let mut cells =
        CellList::with_capacity(if is_flat(node) { node.len() / 2 } else { node.len() });
    let mut add = |node: Node, pair, value| {
        cells.push(whole(node, pair)?, value).map_err(|error| node.blame(error))
    };
    if is_flat(node) && lattice == Lattice::HexCube {
        return Err(node
            .expected("a list of [q, r, s]")
            .with_help("put brackets around each cell"));
    } else if is_flat(node) {
        flat_pairs(node, |node, pair| add(node, ordered(pair, is_row_col), None))?;
    } else {
        list(node, "cells")?.try_for_each(|item| match numbers_on(item, lattice) {
            Some(pair) if item.is_object() || item.len() <= lattice.dimensions() + 1 => {
                check_axes(item, pair, lattice)?;
                add(item, ordered(pair, is_row_col && item.is_array()), cell_value(item, settings))
            }
            _ => Err(item.expected("a cell").with_help(
                "write [x, y] or [x, y, value]; the rows of a picture belong under \"matrix\" or \"rows\"",
            )),
        })?;
    }
    doubt_cubes(node, lattice)?;
    cells.finish().map_err(|error| node.blame(error))
}

/// Read as `[q, r, value]`, cube coordinates would keep their s, and no longer sum to zero.
#[inline]
fn doubt_cubes(cells: Node, lattice: Lattice) -> Result<()> {
    let numbers = |cell: Node| cell.coordinates(3).map(Node::number).collect::<Option<Vec<_>>>();
    let is_cube = |cell: Node| {
        numbers(cell).is_some_and(|all| all.len() == 3 && all.iter().sum::<f64>() == 0.0)
    };
    let has_s = cells.first().is_some_and(|first| first.is_array() || first.get("z").is_some());
    if !matches!(lattice, Lattice::Hex | Lattice::HexFlat)
        || cells.len() < 2
        || !has_s
        || !cells.items().all(is_cube)
    {
        return Ok(());
    }
    let error = Error::coded(
        WarningKind::Guessed,
        "its triples all sum to zero, so the third number may be s, and no value",
    )
    .with_help("if they are values, write each cell as {\"q\": 0, \"r\": 0, \"value\": 0}")
    .with_fixes([Fix::new("they are cube coordinates", "--lattice", "hex-cube")]);
    Err(cells.blame(error))
}

/// The first two coordinates of `cell`.
#[inline]
pub(crate) fn numbers_on(cell: Node, lattice: Lattice) -> Option<[f64; 2]> {
    if lattice != Lattice::HexCube {
        return cell_pair(cell);
    }
    let mut all = cell.coordinates(3).map(Node::number);
    cell_pair(cell).and(Some([all.next()??, all.next()??]))
}

/// Whether the other keys of `cell` together are its value. A lone one is the value itself, unless
/// it is a facing, which needs its key to be found.
#[inline]
pub(crate) fn has_object_value(cell: Node, settings: &Settings) -> bool {
    let is_ruled = |member: Member| {
        settings.cell_rules().flat_map(|own| &own.inner).any(|rule| rule.starts_at(&member.name()))
    };
    let others = cell.len() - coordinate_count(cell, settings);
    cell.is_object() && (others > 1 || (others == 1 && cell.members().any(is_ruled)))
}

/// How many of the items or members of `cell` are its coordinates.
#[inline]
pub(crate) fn coordinate_count(cell: Node, settings: &Settings) -> usize {
    match settings.lattice() {
        Lattice::Square => 2,
        lattice => cell.coordinates(lattice.dimensions()).count(),
    }
}

/// Refuses the coordinates of hexagons on squares, and three that do not sum to zero.
#[inline]
fn check_axes(cell: Node, [q, r]: [f64; 2], lattice: Lattice) -> Result<()> {
    if lattice.is_square() {
        return if cell.is_axial() { Err(cell.blame(axial_on_squares())) } else { Ok(()) };
    }
    match cell.coordinates(lattice.dimensions()).nth(2) {
        None if lattice == Lattice::HexCube && cell.is_array() => {
            Err(cell.expected("[q, r, s]").with_help("for [q, r], use --lattice hex"))
        }
        Some(s) if s.number() != Some(-q - r) => Err(cell
            .error("cube coordinates must sum to zero")
            .with_help(format!("here s is {}; for [q, r, value], use --lattice hex", 0.0 - q - r))),
        _ => Ok(()),
    }
}

#[cold]
pub(crate) fn axial_on_squares() -> Error {
    Error::invalid("cells with \"q\" and \"r\" are hexagons, and the lattice is square").with_fixes(
        [
            Fix::new("a point is at the top", "--lattice", "hex"),
            Fix::new("a side is", "--lattice", "hex-flat"),
        ],
    )
}

/// The numbers of a cell of hexagons or triangles. Cube coordinates may leave s out here.
pub(crate) fn lattice_cell(node: Node, is_row_col: bool, lattice: Lattice) -> Result<Point> {
    match numbers_on(node, lattice)
        .filter(|_| node.len() == 3 && node.coordinates(lattice.dimensions()).count() == 3)
    {
        Some(pair) => check_axes(node, pair, lattice)
            .and(finite(node, ordered(pair, is_row_col && node.is_array()))),
        None => cell_numbers(node, is_row_col),
    }
}

/// The item after the coordinates of a cell, or what its other keys say.
#[inline]
pub(crate) fn cell_value(cell: Node, settings: &Settings) -> Option<Value> {
    let count = if cell.len() > 2 { coordinate_count(cell, settings) } else { 2 };
    if cell.len() <= count || cell.is_array() {
        return (cell.len() > count).then(|| cell.items().nth(count).map(Node::symbol))?;
    }
    let axis = cell.axes(settings.lattice().dimensions());
    let mut others = cell.members().filter(|member| axis(member).is_none());
    if !has_object_value(cell, settings) {
        return others.next().map(|only| only.value.symbol());
    }
    let mut json = String::new();
    for member in others {
        json.push(if json.is_empty() { '{' } else { ',' });
        push_json_string(&mut json, &member.name());
        json.push(':');
        json.push_str(member.value.compact().as_json());
    }
    Some(Value::raw(json + "}"))
}
