//! Hexagons and triangles as characters.

use glam::DVec2;

use super::cells::Tiling;
use super::view::View;
use crate::grid::CellShape;

/// Each is drawn with its `*`, which is filled too, at the place of the cell's centre.
const POINTY: &[&str] = &[r" / \ ", r"|░*░|", r" \ / "];
const FLAT: &[&str] = &[r" ___ ", r"/░*░\", r"\___/"];
const UP: &[&str] = &[r"  /\  ", r" /*░\ ", r"/____\"];
const DOWN: &[&str] = &[r" ____ ", r"\░*░░/", r" \░░/ ", r"  \/  "];

impl Tiling {
    /// The characters across and down to a unit of the fine grid.
    fn pitch(&self) -> DVec2 {
        match self.shape {
            CellShape::PointyHexagon => DVec2::new(2.0, 2.0 / 3.0),
            CellShape::FlatHexagon => DVec2::new(4.0 / 3.0, 1.0),
            _ => DVec2::new(3.0, 1.0),
        }
    }

    /// The columns and rows that a view of this `size` takes.
    pub(super) fn characters(&self, size: DVec2) -> [usize; 2] {
        (size / self.units * self.pitch())
            .ceil()
            .to_array()
            .map(|count| (count as usize).saturating_add(2))
    }

    /// The column and the row of `point`.
    pub(super) fn place(&self, view: View, point: DVec2) -> [usize; 2] {
        let [point, min] = [point, view.min].map(|own| own / self.units * self.pitch());
        // The points of a triangle lie between characters, and take the one before.
        let before = if self.shape == CellShape::Triangle { 1.0 } else { 0.0 };
        ((point + 0.01).round() - (min + 0.01).floor() + 1.0 - before)
            .to_array()
            .map(|count| count as usize)
    }

    /// Every character of the filled cells, with its column and its row.
    pub(super) fn stamps(&self, view: View) -> impl Iterator<Item = (char, [usize; 2])> {
        self.centres.iter().flat_map(move |&centre| {
            let stamp = match self.shape {
                CellShape::PointyHexagon => POINTY,
                CellShape::FlatHexagon => FLAT,
                _ if (centre.y / self.units.y).round().rem_euclid(3.0) == 2.0 => UP,
                _ => DOWN,
            };
            let [x, y] = self.place(view, centre);
            let marks = stamp.iter().zip(0..).flat_map(|(row, down)| {
                row.chars().zip(0..).map(move |(mark, across)| (mark, across, down))
            });
            marks.filter(|own| own.0 != ' ').filter_map(move |(mark, across, down)| {
                Some((
                    if mark == '*' { '░' } else { mark },
                    [(x + across).checked_sub(2)?, (y + down).checked_sub(1)?],
                ))
            })
        })
    }
}
