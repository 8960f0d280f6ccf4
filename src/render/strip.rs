//! The orientations of one piece, framed alike so that the eye can compare them.

use glam::DVec2;

use super::carried::Carried;
use super::color::{Rgb, color_of};
use super::panel::Panel;
use super::view::View;
use crate::escape::printable;
use crate::math::YAxis;
use crate::piece::Piece;

const MOST_NAMES: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Strip {
    pub(super) name: String,
    /// The origin and the axis, in words.
    pub(super) caption: String,
    pub(super) color: Rgb,
    /// The side of a square of the grid that is drawn.
    pub(super) unit: f64,
    /// The side of a cell.
    pub(super) cell: f64,
    /// Whether the cells differ in value. If they do not, they take the piece's colour.
    pub(super) is_mixed: bool,
    /// The size of every panel's view. Neither side is zero.
    pub(super) size: DVec2,
    pub(super) panels: Vec<Panel>,
}

impl Strip {
    pub(super) fn new(piece: &Piece, mut panels: Vec<Panel>, index: usize) -> Self {
        let largest = panels.iter().map(|panel| panel.view.extent()).fold(0.0, f64::max);
        let (cell, step) = (piece.cell_size().get(), piece.unit().get());
        let reach = 2.0 * if largest > 0.0 { largest } else { cell };
        // A far origin would shrink the piece to a speck, so it is left outside.
        for panel in &mut panels {
            let marks = panel
                .anchors
                .iter()
                .map(|anchor| anchor.1)
                .chain([panel.origin])
                .map(|mark| View { min: mark, max: mark })
                .chain(panel.carried.iter().map(|carried| carried.bounds));
            let near =
                marks.map(|mark| panel.view.union(mark)).filter(|view| view.extent() <= reach);
            panel.view = near.fold(panel.view, View::union);
        }
        let whole = panels
            .iter()
            .map(|panel| panel.view)
            .reduce(View::union)
            .filter(|whole| whole.extent() <= 1.5 * reach);

        let fits = |unit: &f64| (1.0..=24.0).contains(&(reach / 2.0 / unit));
        let unit = [cell, step].into_iter().find(fits).unwrap_or_else(|| {
            let power = libm::ceil(libm::log10(reach / 2.0 / step / 24.0));
            step * libm::pow(10.0, power.max(-300.0))
        });
        let mut size = DVec2::splat(unit);
        for panel in &mut panels {
            let view = whole.unwrap_or(panel.view);
            panel.view = View {
                min: (view.min / unit + 1e-6).floor() * unit,
                max: (view.max / unit - 1e-6).ceil() * unit,
            };
            size = size.max(panel.view.size());
        }
        let slack = DVec2::splat(unit * 1e-6);
        panels.iter_mut().for_each(|panel| panel.view.max = panel.view.min + size + slack);

        for Panel { tiling, view, carried, is_partial, .. } in &mut panels {
            let room = View { min: view.min - slack, max: view.max };
            let count = carried.len();
            carried.retain(|own| room.holds(own.bounds.min) && room.holds(own.bounds.max));
            *is_partial |= carried.len() < count;
            tiling.iter_mut().for_each(|own| {
                own.grid.retain(|ring| ring.iter().all(|&corner| room.holds(corner)))
            });
        }
        let mut caption = match piece.lattice().is_square() {
            true => format!("origin {}", piece.origin()),
            false => format!("origin cell {}, {}", piece.origin_cell(), piece.lattice()),
        };
        caption += if piece.y_axis() == YAxis::Up { ", y up" } else { "" };
        if unit != 1.0 && piece.lattice().is_square() {
            caption += &format!(
                ", grid {}",
                crate::math::number::Shown(format!("{unit:.4e}").parse().unwrap_or(unit))
            );
        }
        let mut values = panels.iter().flat_map(|panel| &panel.groups).map(|group| &group.value);
        let is_mixed = values.next().is_some_and(|first| values.any(|value| value != first));
        Self {
            cell,
            is_mixed,
            name: printable(piece.name(), 40),
            caption,
            color: color_of(piece, index),
            unit,
            size,
            panels,
        }
    }

    /// The value of each group of cells.
    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        self.panels
            .iter()
            .flat_map(|panel| &panel.groups)
            .filter_map(|group| group.value.as_deref())
    }

    /// The columns and rows of the grid.
    pub(super) fn squares(&self) -> [usize; 2] {
        (self.size / self.unit).round().to_array().map(|count| (count as usize).clamp(1, 200))
    }
}

/// The names of the carried things that pass `test`, as in `doors, spawn`, if there are any.
pub(super) fn carried_names<'a>(
    strips: impl IntoIterator<Item = &'a Strip>,
    test: fn(&Carried) -> bool,
) -> Option<String> {
    let mut names = Vec::new();
    let panels = strips.into_iter().flat_map(|strip| &strip.panels);
    for carried in panels.flat_map(|panel| &panel.carried).filter(|own| test(own)) {
        if !names.contains(&carried.name.as_str()) {
            if names.len() == MOST_NAMES {
                names.push("…");
                break;
            }
            names.push(&carried.name);
        }
    }
    (!names.is_empty()).then(|| names.join(", "))
}
