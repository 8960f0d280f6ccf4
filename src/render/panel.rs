//! One orientation of a piece, reduced to what a picture needs. Here y always runs down.

use glam::DVec2;

use super::carried::Carried;
use super::cells::{self, Group, Tiling};
use super::raster::Raster;
use super::view::View;
use crate::escape::printable;
use crate::geometry::Shape;
use crate::grid::Form;
use crate::math::Point;
use crate::piece::{Piece, Snap, Turned};
use crate::warning::WarningKind;

/// An outline with more corners than this is drawn as dots, so many to a side.
const MOST_CORNERS: usize = 4000;
const COARSE_DOTS: usize = 96;
const MOST_MARKS: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) label: String,
    pub(super) rings: Vec<Vec<DVec2>>,
    /// Whether the rings are runs of dots that stand in for a very detailed outline.
    pub(super) is_coarse: bool,
    /// The outline before snapping, if that moved it.
    pub(super) unsnapped: Vec<Vec<DVec2>>,
    pub(super) origin: DVec2,
    pub(super) anchors: Vec<(String, DVec2)>,
    pub(super) carried: Vec<Carried>,
    /// The cells by value, if they have values.
    pub(super) groups: Vec<Group>,
    pub(super) tiling: Option<Tiling>,
    /// Whether some values or carried things are not drawn, as too many or too far away.
    pub(super) is_partial: bool,
    pub(super) view: View,
}

impl Panel {
    pub(super) fn new(source: &Piece, turned: &Turned) -> Self {
        let piece = turned.piece();
        let seen = |point: Point| cells::seen(piece, point);
        let rings_of = |shape: &Shape, by: DVec2| -> Vec<Vec<DVec2>> {
            shape
                .rings()
                .map(|(ring, _)| ring.iter().map(|&corner| seen(corner) + by).collect())
                .collect()
        };
        let centre = |cell| cells::centre(piece, cell);
        let origin = seen(piece.pivot());
        let frame = View::around(
            piece.outer_box().into_iter().flat_map(|bounds| [bounds.min(), bounds.max()]).map(seen),
        );

        let shape = piece.outline().ok();
        let mut rings =
            shape.as_ref().map(|shape| rings_of(shape, DVec2::ZERO)).unwrap_or_default();
        let is_coarse = shape.as_ref().is_none_or(|shape| shape.corners().len() > MOST_CORNERS);
        if let Some(frame) = frame.filter(|_| is_coarse) {
            let centres =
                piece.own_tiles().into_iter().flat_map(|tiles| tiles.cells.iter().map(centre));
            rings = coarse(frame, &rings, centres.filter(|_| shape.is_none()));
        }

        let moves = |kind| matches!(kind, WarningKind::Shifted | WarningKind::OffGrid);
        let was_moved = !turned.angle().is_right()
            || turned.warnings().iter().any(|warning| moves(warning.kind()));
        let was_moved = was_moved
            || (source.shape.is_some()
                && (piece.shape.is_none() || turned.turn.snap == Some(Snap::Cells)));
        let exact = (was_moved && !is_coarse && source.lattice().is_square())
            .then(|| source.turn(turned.turn.with_snap(Snap::None).with_forms([Form::Corners])));
        let exact = exact
            .and_then(|exact| exact.ok()?.into_piece().shape)
            .filter(|shape| shape.corners().len() <= MOST_CORNERS);
        // Normalizing moved the origin as far as it moved the outline.
        let mut unsnapped =
            exact.map(|shape| rings_of(&shape, origin - seen(source.pivot()))).unwrap_or_default();
        if unsnapped
            .iter()
            .flatten()
            .all(|&corner| rings.iter().flatten().any(|&own| own == corner))
        {
            unsnapped.clear();
        }

        let groups = cells::groups(piece);
        let (carried, are_all) = Carried::on(piece);
        let view = View::around(unsnapped.iter().flatten().copied())
            .into_iter()
            .chain(frame)
            .reduce(View::union);
        let degrees = turned.angle();
        let label = match (turned.is_flipped(), rings.is_empty()) {
            (false, false) => degrees.to_string(),
            (true, false) => format!("flipped, {degrees}"),
            (flipped, true) => {
                format!("{}{degrees}: vanished", if flipped { "flipped, " } else { "" })
            }
        };
        Self {
            label,
            is_coarse,
            origin,
            anchors: piece
                .anchors()
                .take(MOST_MARKS)
                .map(|(name, point)| (printable(name, 12), seen(point)))
                .collect(),
            is_partial: groups.is_none() || !are_all,
            carried,
            tiling: cells::tiling(piece),
            groups: groups.unwrap_or_default(),
            view: view.unwrap_or(View { min: origin, max: origin }),
            rings,
            unsnapped,
        }
    }

    /// The corners that it will take to draw.
    pub(super) fn weight(&self) -> usize {
        let cells = self.groups.iter().flat_map(|group| &group.rings);
        let corners: usize =
            self.rings.iter().chain(&self.unsnapped).chain(cells).map(Vec::len).sum();
        let corners = corners + self.tiling.as_ref().map_or(0, |own| 12 * own.centres.len());
        corners + self.carried.iter().map(|own| 14 + 2 * own.ring.len()).sum::<usize>()
    }
}

fn coarse(
    frame: View,
    rings: &[Vec<DVec2>],
    centres: impl Iterator<Item = DVec2>,
) -> Vec<Vec<DVec2>> {
    let scale = COARSE_DOTS as f64 / frame.extent();
    let place = |point: DVec2| (point - frame.min) * scale;
    let mut raster = Raster::new(
        frame.size().to_array().map(|side| ((side * scale).ceil() as usize).clamp(1, COARSE_DOTS)),
    );
    raster.fill(rings, place);
    raster.show_slivers(rings, place);
    centres.for_each(|centre| raster.mark(place(centre)));
    raster
        .runs()
        .map(|run| run.map(|corner| (frame.min + corner / scale).min(frame.max)).to_vec())
        .collect()
}
