//! The points of a piece that are not its shape: the origin and the anchors.

use super::fields::Fields;
use super::notes::Fact;
use super::points::{is_point, point};
use super::scope::{Found, Scope};
use crate::error::Result;
use crate::format::json::Node;
use crate::format::keys::Key;
use crate::math::decimal::Decimal;
use crate::math::{Bounds, Point};
use crate::piece::Piece;
use crate::warning::{Warning, WarningKind};

fn usable(piece: &Piece, what: &str, node: Node) -> Result<Point> {
    piece.usable(what, point(node)?).map_err(|error| node.blame(error))
}

/// The centre of the cell whose numbers are at `node`. They may be fractions.
fn centre_of_cell(piece: &Piece, node: Node) -> Result<Point> {
    let (size, half) = (Decimal::of(piece.cell_size().get()), Decimal::new(5, -1));
    let numbers: [f64; 2] = usable(piece, "the origin", node)?.into();
    let centre = numbers.map(|number| (&(&Decimal::of(number) + &half) * &size).to_f64());
    piece.usable("the origin", centre.into()).map_err(|error| node.blame(error))
}

/// Takes the origin from whichever key gives it, or from the reader.
///
/// If `are_ours` is false, a word under `origin` is left to be copied.
pub(super) fn place(
    scope: Scope,
    fields: &mut Fields,
    found: &mut Found,
    are_ours: bool,
) -> Result<()> {
    let piece = &mut found.piece;
    let origin = fields.take_fitting(Key::Origin, |node| are_ours || !node.is_string());
    let mut stated = origin.map(|node| usable(piece, "the origin", node)).transpose()?;
    if let Some(node) = fields.take(Key::OriginCell) {
        let centre = centre_of_cell(piece, node)?;
        if let Some(other) = stated.replace(centre).filter(|&other| other != centre) {
            let error =
                node.error(format!("\"origin_cell\" means {centre}, but \"origin\" is {other}"));
            return Err(error.with_help("keep one of the two"));
        }
    }
    if stated.is_none()
        && let Some((key, node)) = fields.take_if(Key::Pivot, is_point)
    {
        stated = Some(pivot(scope, key, node, found)?);
    }
    let piece = &mut found.piece;
    let is_placed = stated.or(piece.origin).or(scope.reader.origin).is_some();
    for field in fields.left() {
        let node = field.member.value;
        let Some((key, Key::Pivot | Key::Origin)) = field.known else { continue };
        let agrees = |reading: Result<Point>| reading.ok() == stated;
        // "center" has other uses, as a flag or a word.
        let is_meant = !node.is_scalar() || (matches!(key, "pivot" | "origin") && !node.is_null());
        let doubt = match is_point(node) {
            true if agrees(point(node)) || agrees(centre_of_cell(piece, node)) => continue,
            true => "is not the origin that another key gives, and is only copied",
            false if is_placed || !is_meant => continue,
            false => "is not an x and a y, so it is only copied and the default origin is used",
        };
        found.warnings.push(Warning::new(WarningKind::Guessed, format!("\"{key}\" {doubt}")));
    }
    piece.origin = stated.or(piece.origin);
    override_origin(scope, piece)
}

#[inline]
pub(super) fn override_origin(scope: Scope, piece: &mut Piece) -> Result<()> {
    if let Some(origin) = scope.reader.origin {
        piece.origin = Some(piece.usable("the origin", origin)?);
    }
    Ok(())
}

fn pivot(scope: Scope, key: &'static str, node: Node, found: &mut Found) -> Result<Point> {
    let piece = &found.piece;
    let as_point = usable(piece, "the origin", node)?;
    if piece.shape.is_some() {
        scope.notes.add(Fact::Key(Some(key), "the origin"));
        return Ok(as_point);
    }
    scope.notes.add(Fact::Key(Some(key), "the origin, in cell numbers"));
    let origin = centre_of_cell(piece, node)?;
    let is_centre = |frame: Bounds| frame.min().plus(frame.max()) == as_point.plus(as_point);
    if piece.outer_box().is_some_and(is_centre) && scope.reader.origin.is_none() {
        let message = format!(
            "\"{key}\" is read in cell numbers, as the point {origin}, but {as_point} is the centre of its box; call it \"origin\" or \"origin_cell\" to settle it"
        );
        found.warnings.push(Warning::new(WarningKind::Guessed, message));
    }
    Ok(origin)
}

/// If `are_ours` is false, a value that is no map of points is left to be copied.
pub(super) fn take_anchors(fields: &mut Fields, piece: &mut Piece, are_ours: bool) -> Result<()> {
    let fits = |node: Node| {
        are_ours || (node.is_object() && node.members().all(|anchor| is_point(anchor.value)))
    };
    let Some(node) = fields.take_fitting(Key::Anchors, fits) else {
        return Ok(());
    };
    if !node.is_object() {
        return Err(node.expected("named points").with_help("write them as {\"door\": [4, 1]}"));
    }
    let anchors = Fields::new(node.members())?;
    let anchors = anchors.members().map(|anchor| {
        Ok((anchor.name.as_ref().into(), usable(piece, "the anchor", anchor.value)?))
    });
    piece.anchors = anchors.collect::<Result<_>>()?;
    Ok(())
}
