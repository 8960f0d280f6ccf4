//! A whole piece: its forms, its origin and its anchors.

use compact_str::CompactString;

use super::outline::outline;
use super::{pictures, points};
use crate::error::{Error, Result};
use crate::grid::{Cell, CellStore, Cells, Form, Forms, Tiles, Value, is_empty_symbol};
use crate::json::Node;
use crate::math::{Point, Step};
use crate::piece::{Piece, filled_tiles};
use crate::read::fields::Fields;
use crate::read::options::Reader;
use crate::read::plan::{Hull, Notation, OriginPlan, PiecePlan, ShapePlan};
use crate::rules::ring;
use crate::rules::{Style, bind};
use crate::warning::{Warning, WarningKind};

/// A piece, and what building it had to mend.
pub(crate) struct Built {
    pub(crate) piece: Piece,
    pub(crate) warnings: Vec<Warning>,
    /// That its forms differ.
    pub(crate) doubt: Option<Error>,
}

/// The piece that `plan` describes. An error is not yet named or located.
#[inline]
pub(crate) fn piece(plan: &PiecePlan, reader: &Reader) -> Result<Built> {
    let mut built = match &plan.first_state {
        Some(state) => piece(state, reader)?,
        None => forms(plan, reader)?,
    };
    let piece = &mut built.piece;
    piece.name.clone_from(&plan.name);
    piece.properties.clone_from(&plan.properties);
    if !plan.feature_keys.is_empty() {
        piece.feature_keys = Some(plan.feature_keys.as_slice().into());
    }
    let mut stated = None;
    for reading in &plan.origins {
        let point = origin(reading.chosen(), piece.cell_size())?;
        if let Some(other) = stated.replace(point).filter(|&other| other != point) {
            let message = format!("\"origin_cell\" means {point}, but \"origin\" is {other}");
            return Err(reading.chosen().node.error(message).with_help("keep one of the two"));
        }
    }
    piece.origin = stated.or(piece.origin);
    if let Some(origin) = reader.origin.or(plan.implied_origin) {
        piece.origin = Some(Piece::usable("the origin", origin)?);
    }
    if let Some(node) = plan.anchors {
        piece.anchors = anchors(node)?;
    }
    piece.check_lattice()?;
    if piece.settings.turning.is_some() {
        let style = Style { is_row_col: plan.is_row_col, ..piece.style() };
        bind(plan.keys_holder(), plan.settings.key_rules(), style)?;
    }
    if plan.is_row_col && piece.settings.has_roles() {
        piece.swap_pairs()?;
    }
    Ok(built)
}

#[inline]
fn forms(plan: &PiecePlan, reader: &Reader) -> Result<Built> {
    let mut piece = Piece::new("", Forms::default(), None, None);
    piece.settings = plan.settings_of_piece();
    let (mut warnings, mut doubt, mut others) = (Vec::new(), None, &plan.shapes[..]);
    if let [first, rest @ ..] = others
        && first.form() == Form::Corners
    {
        let notation = first.notation.chosen();
        let has_holes =
            matches!(notation, Notation::Ring { holes: Some(holes) } if holes.len() > 0);
        let (shape, touch) = outline(first.node, notation)
            .map_err(|error| if has_holes { plan.node } else { first.node }.blame(error))?;
        if let Some(at) = touch {
            let message = format!(
                "its outline touches itself at {at}, so it was rebuilt around the same region"
            );
            warnings.push(Warning::new(WarningKind::Repaired, message));
        }
        (piece.forms, piece.shape, others) = (Forms::only(Form::Corners), Some(shape), rest);
    }
    if !others.is_empty() {
        let at = plan.at.map(|node| points::cell(node, plan.is_row_col)).transpose()?;
        let mut all = Vec::with_capacity(others.len());
        for shape in others {
            let mut tiles = tiles(shape, plan, at.unwrap_or_default());
            if let Ok(tiles) = &mut tiles {
                tiles.directions = plan.settings.shared_directions();
            }
            if piece.shape.is_none() && all.is_empty() {
                tiles = tiles.and_then(|tiles| filled_tiles(tiles, shape.form()));
            }
            all.push((shape.form(), tiles.map_err(|error| shape.node.blame(error))?));
        }
        let last = others[others.len() - 1].node;
        doubt = piece.merge_forms(all, reader.cover)?.map(|doubt| last.blame(doubt));
    }
    Ok(Built { piece, warnings, doubt })
}

fn tiles(shape: &ShapePlan, plan: &PiecePlan, at: Cell) -> Result<Tiles> {
    let (node, form) = (shape.node, shape.form());
    let (picture, zero_is_filled) = match *shape.notation.chosen() {
        Notation::Rows { zero_is_filled } => (pictures::rows(node)?, zero_is_filled),
        Notation::Flat { width } => (pictures::flat(node, width)?, false),
        Notation::Matrix => (pictures::matrix(node)?, false),
        Notation::Derived(Hull::Cells(ref cells)) => {
            return Cells::new(cells.iter().copied()).map(CellStore::List).map(Tiles::from_cells);
        }
        _ => {
            return points::cells(node, plan.is_row_col, &plan.settings)
                .map(CellStore::List)
                .map(Tiles::from_cells);
        }
    };
    let (settings, sets) = (&plan.settings, plan.settings.directions());
    let is_empty = |value: &Value| {
        is_empty_symbol(value, settings.empty.as_ref(), form)
            && !(zero_is_filled && value.as_json() == "0")
            && !sets.clone().any(|set| set.contains(value))
    };
    Tiles::from_picture(&picture, form, at, settings.y_axis(), is_empty)
}

/// The point that `plan` stands for, among cells of this size.
#[inline]
pub(crate) fn origin(plan: &OriginPlan, size: Step) -> Result<Point> {
    let node = plan.node;
    let usable = |point| Piece::usable("the origin", point).map_err(|error| node.blame(error));
    if !plan.lattice.is_square() {
        return usable(points::lattice_cell(node, plan.is_row_col, plan.lattice)?);
    } else if !plan.is_cell && !plan.is_row_col {
        return usable(ring::point(node)?);
    }
    let numbers = usable(points::cell_numbers(node, plan.is_row_col)?)?;
    if !plan.is_cell {
        return Ok(numbers);
    }
    usable(size.centre_of(numbers))
}

fn anchors(node: Node) -> Result<Vec<(CompactString, Point)>> {
    if !node.is_object() {
        return Err(node.expected("named points").with_help("write them as {\"door\": [4, 1]}"));
    }
    let all = Fields::new(node.members())?;
    let anchors = all.members().map(|anchor| {
        let point = Piece::usable("the anchor", ring::point(anchor.value)?);
        Ok((anchor.name().as_ref().into(), point.map_err(|error| anchor.value.blame(error))?))
    });
    anchors.collect()
}
