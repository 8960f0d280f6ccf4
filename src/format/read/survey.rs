//! Readings that one piece leaves open and the whole file settles.

use super::fields::Fields;
use super::look::Look;
use super::pictures;
use super::points::{self, push_polygon};
use super::recognise::{Drawing, Sketch, table};
use super::scope::Scope;
use crate::error::{Error, ErrorKind, Result};
use crate::format::json::{Node, scalar};
use crate::format::keys::Key;
use crate::geometry::{Rings, Shape};
use crate::grid::{Form, Picture, is_empty_symbol};

impl<'a> Scope<'a> {
    /// Every shape in the file, stored states included.
    fn drawings(self) -> impl Iterator<Item = Drawing<'a>> {
        self.slots().flat_map(move |slot| {
            let mut drawings = Vec::new();
            self.gather(slot.node, true, &mut drawings);
            drawings
        })
    }

    fn gather(self, node: Node<'a>, with_states: bool, drawings: &mut Vec<Drawing<'a>>) {
        let mut states = table(node, self.reader, false);
        if node.is_object() && states.is_none() {
            let sketch = Sketch::take(
                &mut Fields::new(node.members()).unwrap_or_default(),
                self.reader,
                false,
            );
            drawings.extend(sketch.drawings);
            states = sketch.states.map(|states| states.1);
        } else if states.is_none() {
            drawings.push(Drawing::bare(node));
        }
        for state in states.into_iter().flatten().filter(|_| with_states) {
            self.gather(state, false, drawings);
        }
    }

    /// The shapes that only their content explains.
    fn unlabelled(self) -> impl Iterator<Item = (Node<'a>, Look)> {
        let by_content = self.drawings().filter(|drawing| drawing.key == Key::Shape);
        by_content.filter_map(|drawing| Some((drawing.node, Look::of(drawing.node)?)))
    }

    /// The one reading of the file's lists of pairs that is valid for all of them.
    pub(super) fn pairs(self, look: Look) -> Result<Form> {
        let has_wide_rows = *(self.verdicts.has_wide_rows)
            .get_or_init(|| self.unlabelled().any(|(_, look)| look == Look::Matrix));
        if has_wide_rows && look == Look::Pairs {
            return Ok(Form::Matrix);
        }
        let is_open = |look| look == Look::Points || (look == Look::Pairs && !has_wide_rows);
        let open = || self.unlabelled().filter(|shape| is_open(shape.1));
        self.verdicts.pairs.get_or_init(|| self.judge_pairs(open())).clone()
    }

    fn judge_pairs(self, lists: impl Iterator<Item = (Node<'a>, Look)>) -> Result<Form> {
        const ALL: [Form; 3] = [Form::Corners, Form::Cells, Form::Matrix];
        let mut readings = ALL.to_vec();
        let mut blamed = None;
        for (node, look) in lists {
            readings.retain(|&form| self.is_valid(node, look, form));
            if readings.is_empty() {
                blamed = Some(node);
                break;
            }
            blamed = blamed.or(Some(node));
        }
        let message = match readings[..] {
            [only] => return Ok(only),
            [] => "this list of pairs fits no reading that the file's others do: not corners, cells or a matrix".to_owned(),
            _ => {
                let names: Vec<&str> = readings.iter().map(|&form| noun(form)).collect();
                format!("the file's lists of pairs could be {}", names.join(" or "))
            }
        };
        let offered = if readings.is_empty() { &ALL[..] } else { &readings };
        let flags: Vec<String> =
            offered.iter().map(|form| format!("--read-as {}", form.key())).collect();
        let error = Error::new(ErrorKind::Ambiguous, message)
            .with_help(format!("say which with {}", flags.join(" or ")));
        Err(blamed.into_iter().fold(error, |error, node| node.blame(error)))
    }

    fn is_valid(self, node: Node, look: Look, form: Form) -> bool {
        let values = || node.items().flat_map(Node::items);
        let empty = self.reader.settings.empty.as_ref().or(self.settings.empty.as_ref());
        match form {
            Form::Corners => {
                let mut rings = Rings::default();
                push_polygon(&mut rings, node, None).is_ok() && Shape::checked(rings).is_ok()
            }
            Form::Cells => points::cells(node).is_ok(),
            // A fraction is a coordinate, not a kind of tile.
            _ => {
                look == Look::Pairs
                    && values().any(|value| !is_empty_symbol(&scalar(value), empty, form))
                    && values().filter_map(Node::number).all(|number| number.fract() == 0.0)
            }
        }
    }

    /// Whether `picture` is drawn with `0`, as all the file's rows then must be.
    pub(super) fn zero_is_filled(self, picture: &Picture) -> bool {
        let has_no_ink = |picture: &Picture| {
            picture.symbols().iter().all(|symbol| is_empty_symbol(symbol, None, Form::Rows))
        };
        has_no_ink(picture)
            && *self.verdicts.zero_is_filled.get_or_init(|| {
                let mut texts = self.drawings().filter(|drawing| pictures::is_text(drawing.node));
                texts
                    .all(|drawing| pictures::rows(drawing.node).is_ok_and(|rows| has_no_ink(&rows)))
            })
    }

    /// Whether the keys that usually list cells, such as `blocks`, hold matrices in this file.
    pub(super) fn cell_keys_hold_matrices(self) -> bool {
        *self.verdicts.cell_keys_hold_matrices.get_or_init(|| {
            let lists = || {
                self.drawings()
                    .filter(|drawing| drawing.key == Key::OtherCells)
                    .map(|drawing| drawing.node)
            };
            let wide = || lists().filter(|&list| Look::of(list) == Some(Look::Matrix));
            // The cells of a 2×2 square with the value 1 look like a picture, but not among others.
            let are_cells =
                || wide().any(has_cell_values) && lists().all(|list| points::cells(list).is_ok());
            !wide().all(has_cell_values) && !are_cells()
        })
    }
}

/// Whether rows are `[x, y, value]` and not a picture in one colour.
fn has_cell_values(node: Node) -> bool {
    let mut inks = node.items().flat_map(Node::items).filter(|value| value.number() != Some(0.0));
    let first = inks.next().map(|ink| ink.text);
    node.items().all(points::is_cell) && inks.any(|ink| Some(ink.text) != first)
}

/// A form, as a message names it.
pub(super) fn noun(form: Form) -> &'static str {
    if form == Form::Matrix { "a matrix" } else { form.key() }
}
