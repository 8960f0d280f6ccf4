//! Readings that one piece leaves open and the whole file settles.

use std::sync::OnceLock;

use super::beside::Beside;
use super::look::{Look, is_gap};
use super::shape_keys::{Shape, ShapeKeys, Table, gives_width};
use crate::error::{Error, Result};
use crate::fix::Fix;
use crate::grid::{Form, is_empty_symbol};
use crate::json::Node;
use crate::math::Bounds;
use crate::piece::Settings;
use crate::read::build::{self, pictures, points};
use crate::read::fields::Fields;
use crate::read::keys::Key;
use crate::read::options::{Lists, Reader};
use crate::read::plan::Notation;
use crate::read::slots::Scope;
use crate::warning::WarningKind;

/// Each answer is worked out once, when a piece first needs it.
#[derive(Debug, Default)]
pub(crate) struct Survey {
    has_wide_rows: OnceLock<bool>,
    has_only_lists: OnceLock<bool>,
    has_plain_matrices: OnceLock<bool>,
    pairs: OnceLock<Result<Form>>,
    zero_is_filled: OnceLock<bool>,
    cell_keys_hold_matrices: OnceLock<bool>,
    pub(crate) has_decimals: OnceLock<bool>,
    pub(crate) beside: Beside,
    /// The box around all the pieces.
    pub(crate) bounds: OnceLock<Option<Bounds>>,
    /// With whether the evidence was mixed.
    pub(super) lists: OnceLock<(Lists, bool)>,
}

/// All that a rule may look at besides the value that it judges.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) reader: &'a Reader,
    pub(crate) scope: Scope<'a>,
    pub(crate) survey: &'a Survey,
}

impl Context<'_> {
    /// Whether `test` holds for some shape of the file, stored states included.
    fn any_shape(self, mut test: impl FnMut(Shape, &Settings) -> bool) -> bool {
        self.scope.any_slot(|slot| {
            self.any_inside(slot.node, true, &mut |shape| test(shape, &slot.section.settings))
        })
    }

    fn any_inside(
        self,
        node: Node,
        with_states: bool,
        test: &mut impl FnMut(Shape) -> bool,
    ) -> bool {
        let (mut fields, mut found) = (Fields::default(), ShapeKeys::default());
        match Table::bare(node, self.reader) {
            Some(table) => found.table = Some(("", table)),
            None if !node.is_object() => found.shapes.push(Shape::bare(node)),
            // A repeated key is reported with its piece.
            None if fields.load(node, self.reader).is_err() => {}
            None => {
                let has_width = fields.members().any(gives_width);
                found.take(&mut fields, self.reader, has_width);
            }
        }
        let mut states = found.table.iter().flat_map(|table| table.1.shapes());
        found.shapes.iter().any(|&shape| test(shape))
            || (with_states && states.any(|state| self.any_inside(state, false, test)))
    }

    /// Whether some shape that only its content explains is a matrix that is not two wide.
    pub(super) fn has_wide_rows(self) -> bool {
        *self.survey.has_wide_rows.get_or_init(|| {
            self.any_shape(|shape, _| {
                shape.key == Key::Shape && Look::of(shape.node) == Some(Look::Matrix)
            })
        })
    }

    /// Whether every shape is a list of pairs or points.
    pub(super) fn has_only_lists(self) -> bool {
        *self.survey.has_only_lists.get_or_init(|| {
            !self.any_shape(|shape, _| {
                !matches!(Look::of(shape.node), Some(Look::Pairs | Look::Points))
            })
        })
    }

    /// Whether several matrices are drawn with 1, so that pieces do not have a number each.
    pub(super) fn has_plain_matrices(self) -> bool {
        *self.survey.has_plain_matrices.get_or_init(|| {
            let mut count = 0;
            self.any_shape(|shape, _| {
                let mut values = shape.node.items().flat_map(Node::items);
                let is_plain = shape.node.first().is_some_and(Node::is_array)
                    && values.all(|value| matches!(value.text(), "0" | "1"));
                count += usize::from(is_plain);
                count > 1
            })
        })
    }

    /// What the file's lists of pairs are: a matrix beside wider ones, or else the one reading that
    /// is valid for all of them. `[[0,0]]` can only be cells, and `[[0,0],[1,0],[1,1]]` anything.
    pub(super) fn pairs(self, look: Look) -> Result<Form> {
        if look == Look::Pairs && self.has_wide_rows() {
            return Ok(Form::Matrix);
        }
        self.survey.pairs.get_or_init(|| self.judge_pairs()).clone()
    }

    fn judge_pairs(self) -> Result<Form> {
        let (mut forms, mut blamed) = (vec![Form::Corners, Form::Cells, Form::Matrix], None);
        let is_open = |look| look == Look::Points || (look == Look::Pairs && !self.has_wide_rows());
        self.any_shape(|Shape { node, key, .. }, settings| {
            if key == Key::Shape && Look::of(node).is_some_and(is_open) {
                forms.retain(|&form| self.is_valid(node, form, settings));
                if blamed.is_none() || forms.is_empty() {
                    blamed = Some(node.blame(Error::invalid("")));
                }
            }
            forms.is_empty()
        });
        let error = match forms[..] {
            [only] => return Ok(only),
            _ if self.reader.is_row_col && forms.contains(&Form::Cells) => return Ok(Form::Cells),
            [] => {
                let message = "this list of pairs fits no reading that the file's others do: not corners, cells or a matrix";
                Error::coded(WarningKind::Guessed, message).with_help(
                    "write each shape as {\"corners\": …}, {\"cells\": …} or {\"matrix\": …}",
                )
            }
            _ => {
                let nouns: Vec<_> = forms.iter().map(|form| form.noun()).collect();
                let message = format!("the file's lists of pairs could be {}", nouns.join(" or "));
                let fixes = forms.iter().map(|form| Fix::new("", "--read-as", form.key()));
                Error::coded(WarningKind::Guessed, message).with_fixes(fixes)
            }
        };
        Err(blamed
            .as_ref()
            .and_then(Error::clue)
            .cloned()
            .into_iter()
            .fold(error, Error::with_clue))
    }

    /// Whether a list of pairs or points makes a shape in `form`.
    pub(super) fn is_valid(self, node: Node, form: Form, settings: &Settings) -> bool {
        let values = || node.items().flat_map(Node::items);
        let empty = self.reader.settings.empty.as_ref().or(settings.empty.as_ref());
        match form {
            Form::Corners if !self.reader.settings.or(settings).lattice().is_square() => false,
            Form::Corners => build::outline(node, &Notation::Ring { holes: None }).is_ok(),
            Form::Cells => points::cells(node, false, &Settings::default()).is_ok(),
            // A fraction is a coordinate, not a kind of tile.
            _ => {
                values().any(|value| !is_empty_symbol(&value.symbol(), empty, Form::Matrix))
                    && values().filter_map(Node::number).all(|number| number.fract() == 0.0)
            }
        }
    }

    /// Whether `rows` are drawn with `0`, as in `[".0.", "000"]`. All the file's rows then must be.
    #[inline]
    pub(super) fn zero_is_filled(self, rows: Node) -> bool {
        let has_ink = |rows: Node| {
            let is_ink = |character: char| !is_gap(character) && !character.is_whitespace();
            pictures::text_rows(rows, |_, row| if row.contains(is_ink) { Err(()) } else { Ok(()) })
                .is_err()
        };
        !has_ink(rows)
            && *self.survey.zero_is_filled.get_or_init(|| {
                !self.any_shape(|shape, _| pictures::is_text(shape.node) && has_ink(shape.node))
            })
    }

    /// Whether the keys that usually list cells hold matrices, as in `"blocks": [[0,1,0],[1,1,1]]`.
    pub(super) fn cell_keys_hold_matrices(self) -> bool {
        *self.survey.cell_keys_hold_matrices.get_or_init(|| {
            let any = |test: &dyn Fn(Node) -> bool| {
                self.any_shape(|shape, _| shape.key == Key::OtherCells && test(shape.node))
            };
            let is_wide = |list: Node| Look::of(list) == Some(Look::Matrix);
            // The cells of a 2×2 square with the value 1 look like a picture, but not among others.
            any(&|list| is_wide(list) && !has_cell_values(list))
                && (!any(&|list| is_wide(list) && has_cell_values(list))
                    || any(&|list| points::cells(list, false, &Settings::default()).is_err()))
        })
    }
}

/// Whether rows are `[x, y, value]` and not a picture in one colour.
fn has_cell_values(node: Node) -> bool {
    let mut inks = node.items().flat_map(Node::items).filter(|value| value.number() != Some(0.0));
    let first = inks.next().map(Node::text);
    node.items().all(points::is_cell) && inks.any(|ink| Some(ink.text()) != first)
}
