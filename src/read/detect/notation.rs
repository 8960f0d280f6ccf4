//! How one shape is written.

use super::drawn::is_word_list;
use super::look::{Look, is_number_list, lists_numbers, may_be_packed};
use super::shape_keys::{BY_FLAG, Shape, gives_width, holds_cell_objects, holds_lattice_cells};
use super::survey::Context;
use crate::error::Result;
use crate::grid::{Form, Frame};
use crate::json::{Found, Holds, Node};
use crate::piece::Settings;
use crate::read::build::{pictures, points};
use crate::read::fields::Fields;
use crate::read::keys::Key;
use crate::read::plan::{Doubt, Guess, Notation, Reading};
use crate::rules::{HEIGHT_KEYS, Numbers, WIDTH_KEYS, ring};

/// What the piece says about its shapes.
#[derive(Clone, Copy)]
pub(super) struct Hints<'a> {
    pub(super) settings: &'a Settings,
    pub(super) width: Option<usize>,
    /// For a stored state, the form of the piece's own shape.
    pub(super) form: Option<Form>,
}

/// The width that a piece gives for a flat list.
#[inline]
pub(super) fn width(fields: &Fields) -> Option<usize> {
    let stated = fields.members().any(gives_width).then(|| WIDTH_KEYS.iter().chain(&["size"]))?;
    stated.filter_map(|key| fields.peek(key)).find_map(|node| {
        Numbers::size(&Found::one(node, None, node)).map(|size| size.size[0]).and_then(count)
    })
}

fn count(node: Node) -> Option<usize> {
    node.number().filter(|number| number.fract() == 0.0).map(|number| number as usize)
}

impl Context<'_> {
    /// Also takes the keys that belong to the notation: `holes`, or a flat list's `width`.
    #[inline]
    pub(super) fn notation<'a>(
        self,
        shape: Shape<'a>,
        fields: &mut Fields<'a>,
        hints: Hints,
    ) -> Result<Reading<Notation<'a>>> {
        let node = shape.node;
        let form = self
            .matrix_under_cells(shape, fields, hints)
            .map_or_else(|| self.form(shape, hints), Ok)?;
        let mut doubt = None;
        let notation = match form.chosen() {
            Form::Corners if shape.key == Key::Parts => Notation::Parts,
            Form::Corners if node.get("data").is_some() => Notation::Nesting,
            // A piece cannot hold the other keys of a corner, but a thing can.
            Form::Corners
                if matches!(shape.key, Key::Corners | Key::OtherCorners)
                    && node.first().is_some_and(|own| own.is_object() && own.len() > 2) =>
            {
                return Err(node
                    .expected("corners that have only an x and a y")
                    .for_no_piece()
                    .with_help("the role \"polygon\" of --rules keeps their other keys"));
            }
            Form::Corners => {
                let holes = fields.take(Key::Holes, |holes| holes.is_array() || holes.is_null());
                Notation::Ring { holes }
            }
            Form::Cells => Notation::Cells,
            Form::Rows => {
                let is_named = shape.key == Key::Rows
                    || (shape.spelling.is_none() && self.reader.read_as.is_none());
                if node.string().is_some_and(|text| is_number_list(&text))
                    || (!is_named && lists_numbers(node))
                {
                    return Err(node.expected("a shape").with_help(
                        "write the numbers as a list, such as [[0,0],[1,0]], not as a string",
                    ));
                }
                let is_foreign = !shape.key.is_native() && shape.spelling != Some(BY_FLAG);
                if is_foreign && !matches!(form, Reading::Stated(_)) && is_word_list(node) {
                    doubt = Some(Doubt::NotDrawn(Form::Rows));
                }
                if self.reader.read_as.is_none()
                    && node.string().is_some_and(|text| may_be_packed(&text))
                {
                    doubt = Some(Doubt::SeveralRows);
                }
                let zero_is_filled = hints.settings.empty.is_none() && self.zero_is_filled(node);
                Notation::Rows { zero_is_filled }
            }
            _ if is_flat(node, hints.width) => {
                doubt = take_measures(node, fields, hints.width)?;
                doubt = doubt.filter(|_| self.reader.read_as.is_none());
                Notation::Flat { width: hints.width }
            }
            _ => Notation::Matrix,
        };
        let guess = doubt.map(|doubt| Box::new(Guess::new(shape.spelling, node, doubt)));
        Ok(match (form, guess) {
            (_, Some(guess)) | (Reading::Guessed(_, guess), _) => Reading::Guessed(notation, guess),
            (Reading::Stated(_), _) => Reading::Stated(notation),
            (Reading::Inferred(_), _) => Reading::Inferred(notation),
        })
    }

    /// It takes `[[1,1,1,1],[1,0,0,1]]`, and eight values beside a size of 4 × 2 that they do not span
    /// as cells. It doubts `[[0,1,0],[1,1,1]]`, which is also two cells with values.
    #[inline]
    fn matrix_under_cells(
        self,
        shape: Shape,
        fields: &Fields,
        hints: Hints,
    ) -> Option<Reading<Form>> {
        let Shape { node, spelling, .. } = shape;
        // What we wrote has an origin.
        let first = node.first().filter(|_| shape.key == Key::Cells && node.len() > 1);
        let first = first.filter(|own| {
            own.len() != 2 && !fields.has(Key::Origin) && hints.settings.lattice().is_square()
        })?;
        let values = || node.items().flat_map(Node::items);
        let is_even = node.items().all(|row| row.is_array() && row.len() == first.len());
        let size =
            || Some([hints.width?, HEIGHT_KEYS.iter().find_map(|key| count(fields.peek(key)?))?]);
        let as_cells = || points::cells(node, false, &Settings::default()).ok();
        let has_its_size = size().is_some_and(|[width, height]| {
            let spans = || Some(Frame::around(as_cells()?.iter())?.size().map(|own| own as usize));
            let fits = if is_even {
                [first.len(), node.len()] == [width, height]
            } else {
                first.is_scalar() && width.checked_mul(height) == Some(node.len())
            };
            fits && spans() != Some([width, height])
        });
        let are_bits =
            is_even && first.len() == 3 && values().all(|own| matches!(own.text(), "0" | "1"));
        if has_its_size || (is_even && first.len() > 3) || (are_bits && as_cells().is_none()) {
            return Some(Reading::Inferred(Form::Matrix));
        }
        let is_drawn = are_bits && values().skip(2).step_by(3).any(|own| own.text() == "0");
        is_drawn.then(|| match self.reader.read_as {
            Some(Form::Matrix | Form::Rows) => Reading::Stated(Form::Matrix),
            Some(_) => Reading::Stated(Form::Cells),
            None => Reading::unless(
                Form::Matrix,
                Some(Guess::new(spelling, node, Doubt::MatrixOrCells)),
            ),
        })
    }

    #[inline]
    fn form(self, shape: Shape, hints: Hints) -> Result<Reading<Form>> {
        use Reading::{Inferred, Stated};
        let Shape { node, key, .. } = shape;
        let picture = || match pictures::is_text(node) && !is_flat(node, hints.width) {
            true => Form::Rows,
            false => Form::Matrix,
        };
        let told =
            self.reader.read_as.map(|form| if form == Form::Rows { Form::Matrix } else { form });
        Ok(match key {
            Key::Corners | Key::Parts => Stated(Form::Corners),
            // `"cells": ["#..", "###"]` and rows of objects are pictures under another name.
            Key::Cells
                if node.holds() == Holds::STRINGS
                    || node
                        .first()
                        .is_some_and(|row| row.is_array() && row.holds() == Holds::OBJECTS) =>
            {
                Inferred(picture())
            }
            Key::Cells => Stated(Form::Cells),
            Key::Rows if node.len() == 0 || pictures::is_text(node) => Stated(Form::Rows),
            Key::Matrix | Key::Rows => Stated(picture()),
            _ if node.is_object() => Inferred(Form::Corners),
            Key::OtherCorners => told.map_or(Inferred(Form::Corners), Stated),
            _ if told.is_none() && holds_lattice_cells(node, hints.settings.lattice()) => {
                Inferred(Form::Cells)
            }
            _ => match (Look::of(node), told) {
                (Some(Look::Rows | Look::Words), Some(Form::Matrix)) => Stated(picture()),
                (Some(Look::Rows | Look::Words), _) => Inferred(picture()),
                (None, None) if holds_cell_objects(node, self.reader) => Inferred(Form::Cells),
                (_, Some(form)) if !node.is_string() => Stated(form),
                (Some(Look::Points), _) if key == Key::OtherCells => Inferred(Form::Cells),
                (Some(Look::Pairs | Look::Matrix), _) if key == Key::OtherCells => {
                    self.cells_or_matrix(shape)
                }
                (Some(Look::Flat), _)
                    if key == Key::Shape && hints.width.is_none() && may_be_a_ring(node) =>
                {
                    let has_decimals =
                        node.items().filter_map(Node::number).any(|own| own.fract() != 0.0);
                    let guess = || Guess::new(shape.spelling, node, Doubt::NotDrawn(Form::Corners));
                    Reading::unless(Form::Corners, (!has_decimals).then(guess))
                }
                (Some(look), _) if key == Key::Shape => {
                    Inferred(self.by_content(node, look, hints)?.unwrap_or_else(picture))
                }
                _ => Inferred(picture()),
            },
        })
    }

    /// The form of a list of numbers or points that no key explains. `None` for a picture.
    #[inline]
    fn by_content(self, node: Node, look: Look, hints: Hints) -> Result<Option<Form>> {
        // The states of "cells": [[0,0],[1,0],[1,1]] are cells too, though they could be corners.
        let own = hints.form.filter(|&form| match form {
            Form::Corners | Form::Cells => self.is_valid(node, form, hints.settings),
            Form::Matrix => look == Look::Pairs,
            _ => false,
        });
        match look {
            Look::Pairs | Look::Points if own.is_none() => self.pairs(look).map(Some),
            _ => Ok(own),
        }
    }

    /// `"blocks": [[0,1,0],[1,1,1],[0,0,0]]` is a picture, or three cells with values.
    fn cells_or_matrix(self, Shape { node, spelling, .. }: Shape) -> Reading<Form> {
        if !self.cell_keys_hold_matrices() {
            return Reading::Inferred(Form::Cells);
        }
        let could_be_cells = points::cells(node, false, &Settings::default()).is_ok();
        let guess = could_be_cells.then(|| Guess::new(spelling, node, Doubt::MatrixOrCells));
        Reading::unless(Form::Matrix, guess)
    }
}

/// It takes `[0, 0, 20, 2, 18, 10]`, and leaves `[1, 2, 2, 0, 3, 3]`, which is a row of digits.
fn may_be_a_ring(list: Node) -> bool {
    list.items().any(|own| own.digit().is_none()) && ring::read(list).is_ok()
}

/// Whether `node` is one list of values that a width must cut into rows.
#[inline]
fn is_flat(node: Node, width: Option<usize>) -> bool {
    let is_one_character =
        |item: Node| item.string().is_none_or(|text| text.chars().nth(1).is_none());
    node.first().is_some_and(Node::is_scalar)
        && (!pictures::is_text(node)
            || (width.is_some_and(|width| width > 1) && node.items().all(is_one_character)))
}

/// The width and height of a flat list are used up by it, and would be stale after a turn.
fn take_measures(list: Node, fields: &mut Fields, width: Option<usize>) -> Result<Option<Doubt>> {
    let length = list.len();
    let Some(width) = width else {
        let height = HEIGHT_KEYS.iter().find_map(|key| count(fields.peek(key)?));
        let is_in_doubt = height.is_some_and(|rows| rows > 1) || could_be_several_rows(list);
        return Ok(is_in_doubt.then_some(Doubt::SeveralRows));
    };
    for key in WIDTH_KEYS.iter().chain(&HEIGHT_KEYS) {
        let Some(node) = fields.peek(key).filter(|&node| count(node).is_some()) else { continue };
        let rows = length.is_multiple_of(width).then(|| length / width);
        if let Some(rows) =
            rows.filter(|&rows| HEIGHT_KEYS.contains(key) && count(node) != Some(rows))
        {
            let message = format!("the {length} values make {rows} rows, not {}", node.compact());
            return Err(node.error(message).with_help("correct the width or the height"));
        }
        fields.take_named(key);
    }
    Ok(None)
}

/// It takes `[0,1,0,1,1,1]` and `[1,1,0,0]`, and leaves `[1,1,1,1]`.
fn could_be_several_rows(list: Node) -> bool {
    let is_filled = |value: Node| value.text() != "false" && value.number() != Some(0.0);
    let filled: Vec<bool> = list.items().map(is_filled).collect();
    let (length, stretches) = (filled.len(), filled.chunk_by(|a, b| a == b).count());
    let is_square = length > 3 && length.isqrt().pow(2) == length;
    let has_gap = stretches > 2 + usize::from(!filled[0]);
    let folds = (2..=length.isqrt()).any(|side| length.is_multiple_of(side));
    (is_square && stretches > 1) || (folds && has_gap)
}
