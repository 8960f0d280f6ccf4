//! What a piece is made of.

use std::sync::Arc;

use compact_str::CompactString;

use super::settings::Settings;
use crate::error::{Error, Result};
use crate::geometry::{Shape, unusable};
use crate::grid::{
    Cell, CellStore, Cells, Form, Forms, Matrix, Picture, Tiles, Value, is_empty_symbol,
};
use crate::limits;
use crate::math::Grid;
use crate::math::{Point, Step, YAxis};

/// A user's own keys, in order.
pub(crate) type Properties = Vec<(CompactString, Value)>;

/// GeoJSON properties that were read as ours, but that we would spell otherwise, as `"NAME": 7`.
/// Each has its place among the [`Properties`], to go back to when GeoJSON is written.
pub(crate) type FeatureKeys = Option<Arc<[(usize, CompactString, Value)]>>;

/// A named shape with an origin to turn about, anchors, and the user's own keys.
///
/// The shape may be an outline, a list of cells, a matrix or rows of characters, and any of them
/// converts to any other.
///
/// ```
/// use polyturn::{Angle, Form, Piece, Point};
///
/// let hut = Piece::from_rows("hut", ["##", "##"])?.with_anchor("door", [2, 1])?.with_property("cost", 5);
/// let hut = hut.turn(Angle::RIGHT)?.into_piece();
/// assert_eq!(hut.name(), "hut");
/// assert_eq!(hut.forms().collect::<Vec<_>>(), [Form::Rows]);
/// assert_eq!(hut.anchor("door"), Some(Point::new(1.0, 2.0)));
/// assert_eq!(hut.property("cost"), Some(&5.into()));
/// assert_eq!((hut.anchors().len(), hut.properties().len()), (1, 1));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece {
    pub(crate) name: CompactString,
    pub(crate) forms: Forms,
    /// Present exactly when `forms` has corners. It is then the piece's shape.
    pub(crate) shape: Option<Shape>,
    /// Present exactly when `forms` has any other form.
    pub(crate) tiles: Option<Box<Tiles>>,
    /// Whether those differ a little from what the outline covers, and so turn by themselves.
    pub(crate) has_own_cells: bool,
    pub(crate) origin: Option<Point>,
    pub(crate) anchors: Vec<(CompactString, Point)>,
    pub(crate) settings: Settings,
    pub(crate) properties: Properties,
    pub(crate) feature_keys: FeatureKeys,
    /// In the file of a rotation system, how far each state lies from the plain turn.
    pub(crate) shifts: Option<Arc<[Cell; 4]>>,
}

impl Piece {
    /// A piece with an outline.
    ///
    /// ```
    /// use polyturn::{Piece, Shape};
    ///
    /// let ramp = Piece::from_shape("ramp", Shape::new([[0, 0], [4, 0], [0, 2]])?);
    /// assert_eq!(ramp.area(), 4.0);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_shape(name: &str, shape: Shape) -> Self {
        Self::new(name, Forms::only(Form::Corners), Some(shape), None)
    }

    /// A piece made of cells.
    ///
    /// ```
    /// use polyturn::{Cells, Piece};
    ///
    /// assert_eq!(Piece::from_cells("domino", Cells::new([[0, 0], [1, 0]])?).area(), 2.0);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_cells(name: &str, cells: Cells) -> Self {
        Self::new(
            name,
            Forms::only(Form::Cells),
            None,
            Some(Tiles::from_cells(CellStore::List(cells))),
        )
    }

    /// A piece from a matrix, top row first. Its values and its padding turn with it.
    ///
    /// `0`, `false`, `None`, `""` and the characters `.`, space, `_`, `-` and `0` are empty.
    ///
    /// # Errors
    ///
    /// If no cell is filled, or there are more than 16,777,216.
    ///
    /// ```
    /// let tee = polyturn::Piece::from_matrix("T", [[0, 1, 0], [1, 1, 1], [0, 0, 0]])?;
    /// assert_eq!(tee.origin(), [1.5, 1.5].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_matrix<T: Into<Value>>(name: &str, matrix: impl Into<Matrix<T>>) -> Result<Self> {
        let matrix = matrix.into();
        let width = matrix.width();
        Self::from_picture(name, Form::Matrix, |picture| {
            Picture::check_size(width, matrix.height())?;
            matrix.into_vec().into_iter().zip(1_usize..).try_for_each(|(value, count)| {
                picture.push(value.into())?;
                if count.is_multiple_of(width) { picture.end_row() } else { Ok(()) }
            })
        })
    }

    /// A piece drawn as rows of characters, top row first. Short rows are padded on the right.
    ///
    /// `.`, space, `_`, `-` and `0` are empty.
    ///
    /// # Errors
    ///
    /// If no cell is filled, there are more than 16,777,216, or a row holds a control character.
    ///
    /// ```
    /// assert_eq!(polyturn::Piece::from_rows("S", [".##", "##"])?.area(), 4.0);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_rows(name: &str, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Self::from_picture(name, Form::Rows, |picture| {
            rows.into_iter().try_for_each(|row| picture.push_text_row(row.as_ref()))
        })
    }

    fn from_picture(
        name: &str,
        form: Form,
        draw: impl FnOnce(&mut Picture) -> Result<()>,
    ) -> Result<Self> {
        let mut picture = Picture::default();
        let is_empty = |value: &Value| is_empty_symbol(value, None, form);
        let tiles = draw(&mut picture)
            .and_then(|()| {
                Tiles::from_picture(&picture, form, Cell::default(), YAxis::Down, is_empty)
            })
            .and_then(|tiles| filled_tiles(tiles, form))
            .map_err(|error| error.in_piece(name))?;
        Ok(Self::new(name, Forms::only(form), None, Some(tiles)))
    }

    #[inline]
    pub(crate) fn new(
        name: &str,
        forms: Forms,
        shape: Option<Shape>,
        tiles: Option<Tiles>,
    ) -> Self {
        Self {
            name: name.into(),
            forms,
            shape,
            tiles: tiles.map(Box::new),
            has_own_cells: false,
            origin: None,
            anchors: Vec::new(),
            settings: Settings::default(),
            properties: Vec::new(),
            feature_keys: None,
            shifts: None,
        }
    }

    /// Turns about `origin`, a point and not a cell number: the centre of cell `[1, 1]` is (1.5, 1.5).
    /// Only on hexagons and triangles is it the numbers of a cell.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite or is past every limit.
    ///
    /// ```
    /// let dot = polyturn::Piece::from_rows("dot", ["#"])?.with_origin([0, 0])?;
    /// assert_eq!(dot.turn(polyturn::Angle::HALF)?.piece().to_cells()?.as_slice(), [[-1, -1].into()]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn with_origin(mut self, origin: impl Into<Point>) -> Result<Self> {
        let origin = Self::usable("the origin", origin.into());
        self.origin = Some(origin.map_err(|error| error.in_piece(&self.name))?);
        self.check_lattice().map_err(|error| error.in_piece(&self.name))?;
        Ok(self)
    }

    /// Adds or moves a named point, such as a door, that turns with the piece and is not snapped.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite or is past every limit.
    pub fn with_anchor(mut self, name: &str, point: impl Into<Point>) -> Result<Self> {
        let point = Self::usable("the anchor", point.into());
        let point = point.map_err(|error| error.in_piece(&self.name))?;
        set(&mut self.anchors, name, point);
        Ok(self)
    }

    #[inline]
    pub(crate) fn usable(what: &str, point: Point) -> Result<Point> {
        if point.is_within(limits::ANY_COORDINATE) {
            Ok(Point::new(point.x + 0.0, point.y + 0.0))
        } else {
            Err(unusable(what, point))
        }
    }

    /// Adds or replaces one of the user's own keys.
    #[must_use]
    pub fn with_property(mut self, key: &str, value: impl Into<Value>) -> Self {
        set(&mut self.properties, key, value.into());
        self
    }

    /// Says which way y grows. Corners and cells keep their numbers; a matrix keeps its picture.
    ///
    /// ```
    /// use polyturn::{Piece, YAxis};
    ///
    /// let piece = Piece::from_rows("top", ["#", "."])?.with_y_axis(YAxis::Up);
    /// assert_eq!(piece.y_axis(), YAxis::Up);
    /// assert_eq!(piece.to_cells()?.as_slice(), [[0, 1].into()]);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_y_axis(mut self, y_axis: YAxis) -> Self {
        let is_picture = !self.forms.has(Form::Corners) && !self.forms.has(Form::Cells);
        if is_picture && y_axis != self.y_axis() {
            self.tiles = self.tiles.map(|tiles| Box::new(tiles.mirrored_in_y()));
        }
        self.settings.y_axis = Some(y_axis);
        self
    }

    /// Sets the grid that corners snap to. The default is a stated cell size. With neither, an
    /// outline of whole numbers snaps to whole numbers, and any other is not snapped.
    ///
    /// ```
    /// use polyturn::{Piece, Step};
    ///
    /// let piece = Piece::from_rows("dot", ["#"])?.with_grid_step(Step::new(0.5)?);
    /// assert_eq!((piece.grid_step().get(), piece.cell_size().get()), (0.5, 1.0));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_grid_step(mut self, step: Step) -> Self {
        self.settings.grid_step = Some(Grid::Step(step));
        self
    }

    /// Sets the side of a cell, in the units of corners, origin and anchors. The default is 1.
    ///
    /// Cells that stand beside an outline are computed afresh by the next turn.
    ///
    /// ```
    /// let tile = polyturn::Piece::from_rows("tile", ["#"])?.with_cell_size(polyturn::Step::new(32)?);
    /// assert_eq!(tile.origin(), [16, 16].into());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_cell_size(mut self, size: Step) -> Self {
        self.settings.cell_size = Some(size);
        self
    }

    /// The name, as the user wrote it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The forms in which the piece is written. The first is its shape.
    pub fn forms(&self) -> impl Iterator<Item = Form> + Clone + use<> {
        self.forms.iter()
    }

    /// Which way y grows.
    pub fn y_axis(&self) -> YAxis {
        self.settings.y_axis()
    }

    /// The grid that corners snap to, if they do: see [`snaps`](Self::snaps).
    pub fn grid_step(&self) -> Step {
        self.settings.grid_step()
    }

    /// Whether a turn snaps its corners, unless that says otherwise.
    ///
    /// ```
    /// use polyturn::{Piece, Shape, Step};
    ///
    /// let fin = Piece::from_shape("fin", Shape::new([[0.0, 0.0], [7.07, 0.0], [0.0, 2.0]])?);
    /// assert!(!fin.snaps() && fin.with_grid_step(Step::ONE).snaps());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[inline]
    pub fn snaps(&self) -> bool {
        match self.settings.grid() {
            Some(grid) => grid != Grid::None,
            None => self.snaps_unasked(),
        }
    }

    /// Whether it is snapped to whole numbers where no grid is stated.
    #[inline]
    pub(crate) fn snaps_unasked(&self) -> bool {
        !self.settings.is_among_decimals && self.is_whole()
    }

    /// Whether no corner has decimals.
    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        let is_whole = |shape: &Shape| shape.corners().iter().all(|&own| Step::ONE.holds(own));
        self.shape.as_ref().is_none_or(is_whole)
    }

    /// Whether it states no grid, and decimals in its document keep it from being snapped.
    pub(crate) fn is_among_decimals(&self) -> bool {
        self.settings.is_among_decimals && self.settings.grid().is_none()
    }

    /// The side of a cell.
    pub fn cell_size(&self) -> Step {
        self.settings.cell_size()
    }

    /// The anchor called `name`.
    pub fn anchor(&self, name: &str) -> Option<Point> {
        self.anchors().find(|anchor| anchor.0 == name).map(|anchor| anchor.1)
    }

    /// The anchors, in order.
    pub fn anchors(&self) -> impl ExactSizeIterator<Item = (&str, Point)> + Clone {
        self.anchors.iter().map(|(name, point)| (name.as_str(), *point))
    }

    /// The value of one of the user's own keys.
    pub fn property(&self, key: &str) -> Option<&Value> {
        self.properties().find(|property| property.0 == key).map(|property| property.1)
    }

    /// The user's own keys, in order.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> + Clone {
        self.properties.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// The cells, if they are the piece's shape.
    pub(crate) fn own_tiles(&self) -> Option<&Tiles> {
        self.tiles.as_deref().filter(|_| self.shape.is_none())
    }

    /// The step of the grid that the shape is meant to lie on.
    pub(crate) fn unit(&self) -> Step {
        if self.shape.is_some() { self.grid_step() } else { self.cell_size() }
    }

    /// The empty symbol of rows that are drawn with `0`. Unless it is named, whether `0` is filled
    /// depends on the other rows of a file.
    pub(crate) fn empty_beside_zeros(&self) -> Option<Value> {
        let is_rows = self.forms.has(Form::Rows) && !self.forms.has(Form::Matrix);
        let tiles = self.tiles.as_ref().filter(|tiles| is_rows && tiles.is_drawn_with_zeros())?;
        self.settings
            .empty
            .is_none()
            .then(|| tiles.row_blank().cloned().unwrap_or_else(|| ".".into()))
    }

    pub(crate) fn is_on_grid(&self) -> bool {
        let step = self.grid_step();
        self.shape
            .as_ref()
            .is_none_or(|shape| shape.corners().iter().all(|&corner| step.holds(corner)))
    }
}

fn set<T>(entries: &mut Vec<(CompactString, T)>, key: &str, value: T) {
    match entries.iter_mut().find(|entry| entry.0 == key) {
        Some(entry) => entry.1 = value,
        None => entries.push((key.into(), value)),
    }
}

/// Refuses tiles that would be a piece's shape and have no cell.
pub(crate) fn filled_tiles(tiles: Tiles, form: Form) -> Result<Tiles> {
    match form {
        _ if !tiles.cells.is_empty() => Ok(tiles),
        Form::Cells => Err(Error::shape("the list has no cell").with_help("add a cell, such as [0, 0]")),
        _ => Err(Error::shape("the matrix has no filled cell").with_help(
            "0, false, null, \"\", \".\", \" \", \"_\" and \"-\" are empty; --empty SYMBOL names another",
        )),
    }
}
