//! The members of a piece in the native file.

use super::object::{Object, push_cell, push_cells, push_list, push_point, push_ring};
use super::turning::push_turning;
use crate::escape::push_json_string;
use crate::geometry::{Polygon, Shape};
use crate::grid::{Cell, CellStore, Form, Lattice, Spelling, Tiles, Value};
use crate::math::Grid;
use crate::math::Step;
use crate::math::number::push_number;
use crate::piece::{Piece, Settings, Turned};
use crate::read::keys;

/// Whether a user's key would be read back as one of a piece's own.
#[inline]
pub(super) fn is_ours(key: &str) -> bool {
    keys::lookup(key).is_some_and(|known| known.1.is_native())
}

impl Object<'_> {
    /// Writes those of `own` that a reader would not get from `inherited` or by default.
    /// `snaps_unasked` says that a step of 1 is the default.
    #[inline]
    pub(super) fn settings(&mut self, own: &Settings, inherited: &Settings, snaps_unasked: bool) {
        if own.y_axis() != inherited.y_axis() {
            push_json_string(self.key("y_axis"), own.y_axis().word());
        }
        if own.cell_size() != inherited.cell_size() {
            push_number(self.key("cell_size"), own.cell_size().get());
        }
        let whole = Grid::Step(Step::ONE);
        let implied = inherited.grid_step.unwrap_or(Grid::Step(own.cell_size()));
        let is_stated_one = own.grid() == Some(whole) && inherited.grid_step.is_none();
        match own.grid().unwrap_or(whole) {
            grid if grid == implied && (snaps_unasked || !is_stated_one) => {}
            Grid::Step(step) => push_number(self.key("grid_step"), step.get()),
            Grid::None => push_json_string(self.key("grid_step"), "none"),
        }
        if let Some(empty) = own.empty.as_ref().filter(|_| own.empty != inherited.empty) {
            self.key("empty").push_str(empty.as_json());
        }
    }

    /// The same for the settings that version 2 adds.
    #[inline]
    pub(super) fn version_2_settings(&mut self, own: &Settings, inherited: &Settings) {
        if own.lattice() != inherited.lattice() {
            push_json_string(self.key("lattice"), &own.lattice().to_string());
        }
        if let Some(turning) = own.turning.as_ref().filter(|_| own.turning != inherited.turning) {
            push_turning(self.key("turning"), turning);
        }
    }

    /// Writes the angle and the flip that made an orientation.
    pub(super) fn label(&mut self, turned: &Turned) {
        push_number(self.key("cw"), turned.angle().cw_degrees());
        self.key("flipped").push_str(if turned.is_flipped() { "true" } else { "false" });
    }

    /// Writes all that a turn changes: the origin, the forms and the anchors. Cells may be
    /// gigabytes of text, so `spill` gets the chance to pass it on after each.
    #[inline]
    pub(super) fn geometry(&mut self, piece: &Piece, spill: &mut impl FnMut(&mut String)) {
        self.origin(piece);
        match (&piece.shape, &piece.tiles) {
            (Some(shape), _) => self.shape(shape),
            // An empty list of cells is refused as a slip, so this says that none is meant.
            (None, Some(tiles)) if tiles.cells.is_empty() => self.shape(&Shape::default()),
            _ => {}
        }
        if let Some(tiles) = &piece.tiles {
            self.tiles(tiles, piece, spill);
        }
        self.anchors(piece);
    }

    #[inline]
    pub(super) fn at(&mut self, least: Cell) {
        if least != Cell::default() {
            push_cell(self.key("at"), least, None);
        }
    }

    #[inline]
    pub(super) fn origin(&mut self, piece: &Piece) {
        match piece.lattice() {
            Lattice::Square => push_point(self.key("origin"), &piece.origin()),
            lattice => push_cell_of(self.key("origin_cell"), lattice, piece.origin_cell(), None),
        }
    }

    #[inline]
    pub(super) fn anchors(&mut self, piece: &Piece) {
        if !piece.anchors.is_empty() {
            let mut anchors = Object::open(self.key("anchors"));
            piece
                .anchors
                .iter()
                .for_each(|(name, point)| push_point(anchors.user_key(name), point));
            anchors.close();
        }
    }

    #[inline]
    fn shape(&mut self, shape: &Shape) {
        let mut parts = shape.parts();
        match (parts.next(), parts.next()) {
            (Some(only), None) => self.polygon(only),
            _ => push_list(self.key("parts"), shape.parts(), |out, part| {
                let mut object = Object::open(out);
                object.polygon(part);
                object.close();
            }),
        }
    }

    #[inline]
    fn polygon(&mut self, polygon: Polygon) {
        push_ring(self.key("corners"), polygon.corners());
        if polygon.holes().len() > 0 {
            push_list(self.key("holes"), polygon.holes(), push_ring);
        }
    }

    fn tiles(&mut self, tiles: &Tiles, piece: &Piece, spill: &mut impl FnMut(&mut String)) {
        let own_empty = piece.empty_beside_zeros();
        let (frame, named_empty) = (
            piece.forms.has_picture().then(|| tiles.frame()).flatten(),
            piece.settings.empty.as_ref().or(own_empty.as_ref()),
        );
        for form in piece.forms().filter(|&form| form != Form::Corners) {
            let out = self.key(form.key());
            // A long list must be passed on before its end.
            if let (Form::Cells, CellStore::List(list)) = (form, &tiles.cells)
                && (list.has_no_values() && list.len() < 4096)
                && piece.lattice() != Lattice::HexCube
            {
                push_cells(out, list.iter());
                continue;
            }
            let spelling = Spelling::new(tiles, form, named_empty);
            if form == Form::Matrix
                && let Some(rows) = frame.and_then(|own| spelling.digit_rows(own, piece.y_axis()))
            {
                push_list(out, rows, |out, row| {
                    push_list(out, row, |out, digit| out.push(char::from(digit & 0x7f)));
                    spill(out);
                });
                continue;
            }
            let rows = frame.into_iter().flat_map(|frame| spelling.rows(frame, piece.y_axis()));
            match form {
                Form::Matrix => push_list(out, rows, |out, row| {
                    push_list(out, row, |out, value| {
                        push_value(out, value);
                        spill(out);
                    })
                }),
                Form::Rows => push_list(out, rows, |out, row| {
                    push_json_string(out, &row.map(Value::symbol).collect::<String>());
                    spill(out);
                }),
                _ => push_list(out, tiles.cells.entries(), |out, (cell, palette_index)| {
                    push_cell_of(out, piece.lattice(), cell, spelling.filled(palette_index));
                    spill(out);
                }),
            }
        }
        frame.into_iter().for_each(|frame| self.at(frame.min));
        if let Some(empty) = &own_empty {
            self.key("empty").push_str(empty.as_json());
        }
    }
}

#[inline]
fn push_value(out: &mut String, value: &Value) {
    match *value.as_json().as_bytes() {
        [digit] => out.push(char::from(digit & 0x7f)),
        _ => out.push_str(value.as_json()),
    }
}

#[inline]
fn push_cell_of(out: &mut String, lattice: Lattice, cell: Cell, value: Option<&Value>) {
    if lattice != Lattice::HexCube {
        return push_cell(out, cell, value);
    }
    let numbers = [cell.x, cell.y, -cell.x - cell.y].map(Value::from);
    push_list(out, numbers.iter().chain(value), push_value);
}
