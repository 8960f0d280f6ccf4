//! From the drawings of a piece to its outline and its tiles.

use super::fields::Fields;
use super::look::Look;
use super::notes::Fact;
use super::pictures;
use super::points::{self, list, push_polygon};
use super::recognise::Drawing;
use super::scope::{Found, Scope};
use super::survey::noun;
use crate::error::Result;
use crate::escape::quoted;
use crate::format::json::{Node, compact};
use crate::format::keys::Key;
use crate::geometry::{Rings, Shape};
use crate::grid::{Cell, Form, Forms, Tiles, Value, is_empty_symbol};
use crate::math::Point;
use crate::piece::{HEIGHT_KEYS, Piece, Settings, WIDTH_KEYS, filled_tiles};
use crate::warning::{Warning, WarningKind};

/// Checks `rings`, which were read from `node`, and makes them the shape of a nameless piece.
#[inline]
pub(super) fn outlined(rings: Rings, node: Node) -> Result<Found> {
    let (shape, touch) = Shape::checked(rings).map_err(|error| node.blame(error))?;
    let mut found = Found::from(Piece::new("", Forms::only(Form::Corners), Some(shape), None));
    if let Some(at) = touch {
        let message =
            format!("its outline touches itself at {at}, so it was rebuilt around the same region");
        found.warnings.push(Warning::new(WarningKind::Repaired, message));
    }
    Ok(found)
}

/// The width that a piece gives for a flat list.
pub(super) fn width(fields: &Fields) -> Option<usize> {
    WIDTH_KEYS.iter().chain(&["size"]).find_map(|key| count(fields.peek(key)?))
}

fn count(node: Node) -> Option<usize> {
    node.number().filter(|number| number.fract() == 0.0).map(|number| number as usize)
}

/// Reads the shape of one piece or state.
pub(super) struct Drafter<'a, 'f> {
    pub(super) scope: Scope<'a>,
    /// The piece's whole value.
    pub(super) node: Node<'a>,
    pub(super) fields: &'f mut Fields<'a>,
    pub(super) settings: Settings,
    pub(super) width: Option<usize>,
    pub(super) warnings: Vec<Warning>,
}

impl<'a> Drafter<'a, '_> {
    /// A nameless piece with the forms in `drawings`, which is not empty.
    pub(super) fn draft(mut self, drawings: &[Drawing<'a>]) -> Result<Found> {
        let mut forms = Vec::with_capacity(drawings.len());
        for &drawing in drawings {
            let form = self.form_of(drawing)?;
            if drawing.spelling != Some(form.key()) && drawing.key != Key::Parts {
                self.scope.notes.add(Fact::Key(drawing.spelling, noun(form)));
            }
            if forms.iter().any(|(other, _)| *other == form) {
                let error = drawing.node.error(format!("the piece gives its {} twice", form.key()));
                return Err(error.with_help("remove one, or name the one to use with --shape-key"));
            }
            forms.push((form, drawing));
        }
        forms.sort_by_key(|form| form.0 as u8);

        let mut found = match forms[0] {
            (Form::Corners, drawing) => self.outline(drawing)?,
            _ => Piece::new("", Forms::default(), None, None).into(),
        };
        if let Some((_, holes)) =
            self.fields.take_if(Key::Holes, |holes| holes.first().is_some_and(Node::is_array))
        {
            let error = holes.error("\"holes\" needs \"corners\" beside it");
            return Err(error.with_help("under \"parts\", each part lists its own holes"));
        }
        let has_picture = forms.iter().any(|form| matches!(form.0, Form::Matrix | Form::Rows));
        let is_ours = |at: Node| has_picture && (drawings[0].key.is_native() || !at.is_string());
        let at = self.fields.take_fitting(Key::At, is_ours).map(points::cell).transpose()?;
        let mut all_tiles = Vec::with_capacity(forms.len());
        for (index, &(form, Drawing { node, .. })) in
            forms.iter().enumerate().filter(|form| form.1.0 != Form::Corners)
        {
            let tiles = match form {
                Form::Cells => self.cells(node)?,
                _ => self.picture(node, form, at.unwrap_or_default())?,
            };
            let tiles = if index == 0 { filled_tiles(tiles, form) } else { Ok(tiles) };
            all_tiles.push((form, tiles.map_err(|error| node.blame(error))?));
        }
        found.piece.settings = self.settings;
        found.warnings.append(&mut self.warnings);
        found.piece.merge_forms(all_tiles, self.scope.reader.cover, &mut found.warnings)?;
        Ok(found)
    }

    fn form_of(&mut self, Drawing { node, key, .. }: Drawing) -> Result<Form> {
        let picture = || match pictures::is_text(node) && !pictures::is_flat(node, self.width) {
            true => Form::Rows,
            false => Form::Matrix,
        };
        let told = self
            .scope
            .reader
            .read_as
            .map(|form| if form == Form::Rows { Form::Matrix } else { form });
        Ok(match key {
            Key::Corners | Key::Parts => Form::Corners,
            Key::Cells => Form::Cells,
            Key::Rows if node.first().is_none() || pictures::is_text(node) => Form::Rows,
            Key::Matrix | Key::Rows => picture(),
            _ if node.is_object() => Form::Corners,
            _ => match (key, Look::of(node), told) {
                (Key::OtherCorners, _, None) => Form::Corners,
                (_, Some(Look::Rows | Look::Words), _) if key != Key::OtherCorners => picture(),
                (_, _, Some(form)) => form,
                (Key::OtherCells, Some(Look::Points), _) => Form::Cells,
                (Key::OtherCells, Some(Look::Pairs | Look::Matrix), _) => {
                    self.cells_or_matrix(node)
                }
                (Key::Shape, Some(look @ (Look::Pairs | Look::Points)), _) => {
                    self.scope.pairs(look)?
                }
                _ => picture(),
            },
        })
    }

    fn cells_or_matrix(&mut self, node: Node) -> Form {
        if !self.scope.cell_keys_hold_matrices() {
            return Form::Cells;
        }
        if points::cells(node).is_ok() {
            self.guess("its rows are read as a matrix, but could be cells; --read-as settles it");
        }
        Form::Matrix
    }

    fn guess(&mut self, message: &'static str) {
        self.warnings.push(Warning::new(WarningKind::Guessed, message));
    }

    fn outline(&mut self, Drawing { node, key, .. }: Drawing<'a>) -> Result<Found> {
        let mut rings = Rings::default();
        let mut blamed = node;
        if key == Key::Parts {
            node.items().try_for_each(|part| push_part(&mut rings, part, ["corners", "holes"]))?;
        } else if let Some(data) = node.get("data") {
            return nesting_shape(node, data);
        } else {
            let holes =
                self.fields.take_if(Key::Holes, |holes| holes.is_array() || holes.is_null());
            let holes = holes.map(|holes| holes.1).filter(|holes| holes.first().is_some());
            push_polygon(&mut rings, node, holes)?;
            blamed = if holes.is_some() { self.node } else { node };
        }
        outlined(rings, blamed)
    }

    fn cells(&self, node: Node) -> Result<Tiles> {
        if node.first().is_some_and(Node::is_object)
            && node.items().any(|cell| cell.members().nth(2).is_some())
        {
            self.scope.notes.add(Fact::Reading("a key beside x and y as the value of the cell"));
        }
        points::cells(node).map(Tiles::from_cells)
    }

    fn picture(&mut self, node: Node, form: Form, at: Cell) -> Result<Tiles> {
        let picture = if form == Form::Rows {
            pictures::rows(node)?
        } else if pictures::is_flat(node, self.width) {
            let picture = pictures::flat(node, self.width)?;
            self.take_measures(node, picture.height())?;
            picture
        } else {
            pictures::matrix(node)?
        };
        if picture.is_ragged() {
            self.scope.notes.add(Fact::Reading("short rows as padded on the right"));
        }
        let named = self.settings.empty.as_ref();
        let zero_is_filled =
            form == Form::Rows && named.is_none() && self.scope.zero_is_filled(&picture);
        if zero_is_filled {
            self.scope.notes.add(Fact::Reading("0 as a filled cell"));
        }
        let is_empty = |value: &Value| {
            is_empty_symbol(value, named, form) && !(zero_is_filled && value.as_json() == "0")
        };
        Tiles::from_picture(&picture, form, at, self.settings.y_axis(), is_empty)
            .map_err(|error| node.blame(error))
    }

    /// The width and height of a flat list are used up by it, and would be stale after a turn.
    fn take_measures(&mut self, list: Node, rows: usize) -> Result<()> {
        let length = list.items().count();
        if self.width.is_none() {
            self.scope.notes.add(Fact::Reading("flat lists as one row"));
            let is_filled = |value: Node| value.text != "false" && value.number() != Some(0.0);
            let filled: Vec<bool> = list.items().map(is_filled).collect();
            let stretches = filled.chunk_by(|a, b| a == b).count();
            let is_square = length > 3 && length.isqrt().pow(2) == length;
            let has_gap = stretches > 2 + usize::from(!filled[0]);
            let folds = (2..=length.isqrt()).any(|side| length.is_multiple_of(side));
            let height = HEIGHT_KEYS.iter().find_map(|key| count(self.fields.peek(key)?));
            if (is_square && stretches > 1)
                || (folds && has_gap)
                || height.is_some_and(|rows| rows > 1)
            {
                self.guess(
                    "its flat list is read as one row, but could be several; \"width\" settles it",
                );
            }
            return Ok(());
        }
        self.scope.notes.add(Fact::Reading("flat lists as rows of their width"));
        for key in WIDTH_KEYS.iter().chain(&HEIGHT_KEYS) {
            let Some(node) = self.fields.peek(key).filter(|&node| count(node).is_some()) else {
                continue;
            };
            if HEIGHT_KEYS.contains(key) && count(node) != Some(rows) {
                let error =
                    node.error(format!("the {length} values make {rows} rows, not {}", node.text));
                return Err(error.with_help("correct the width or the height"));
            }
            self.fields.take_named(key);
        }
        Ok(())
    }
}

/// Adds an object with the two `keys` for an outer ring and holes, or one bare ring.
fn push_part(rings: &mut Rings, part: Node, keys: [&str; 2]) -> Result<()> {
    if part.is_array() {
        return push_polygon(rings, part, None);
    }
    let mut fields = Fields::new(part.members())?;
    let [outer, holes] = keys.map(|key| fields.take_named(key));
    let outer = outer.ok_or_else(|| part.expected(&format!("a part with \"{}\"", keys[0])))?;
    if let Some(other) = fields.members().next() {
        let error = other.key.error(format!("a part has no key {}", quoted(&other.name)));
        return Err(error.with_help("move it to the piece, or make each part a piece"));
    }
    push_polygon(rings, outer, holes.filter(|holes| !holes.is_null()))
}

/// A nesting benchmark's shape, whose `data` is a ring, a rectangle, a polygon or several.
fn nesting_shape(node: Node, data: Node) -> Result<Found> {
    let (mut rings, mut beside) = (Rings::default(), Fields::new(node.members())?);
    let number = |key| data.get(key).and_then(Node::number);
    if let [Some(x), Some(y), Some(width), Some(height)] =
        ["x_min", "y_min", "width", "height"].map(number)
    {
        let (min, size) = (points::finite(data, [x, y])?, points::finite(data, [width, height])?);
        rings.push(rectangle(size).map(|corner| min.plus(corner)), false);
    } else if data.first().is_some_and(|first| first.get("outer").is_some()) {
        list(data, "polygons")?
            .try_for_each(|part| push_part(&mut rings, part, ["outer", "inner"]))?;
    } else if data.is_array() {
        push_polygon(&mut rings, data, beside.take(Key::Holes))?;
    } else {
        push_part(&mut rings, data, ["outer", "inner"])?;
    }
    let mut found = outlined(rings, node)?;
    let others = beside.members().filter(|member| !member.is("data") && !member.is("type"));
    found.piece.properties = others
        .map(|member| (format!("shape/{}", member.name).into(), compact(member.value.text)))
        .collect();
    Ok(found)
}

/// The corners of a rectangle at (0, 0).
pub(super) fn rectangle(size: Point) -> [Point; 4] {
    [[0.0, 0.0], [size.x, 0.0], [size.x, size.y], [0.0, size.y]].map(Point::from)
}
