//! What a file was recognised as. This is only data: `detect` makes it, `build` follows it, and
//! the note and the warnings are read off it.

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;

pub(crate) use super::remarks::{Doubt, Fact, Guess, Met, Reading, Remark};
use crate::grid::{Cell, Form, Lattice, Value};
use crate::json::Node;
use crate::math::{Angle, Bounds, Point};
use crate::piece::{Header, Properties, Settings};
use crate::rules::{Rules, TypedGrid};

/// Where the pieces of a document are.
#[derive(Debug, Default)]
pub(crate) struct FilePlan {
    /// The settings that the document states, and the members that are copied.
    pub(crate) header: Header,
    /// In the order of the text.
    pub(crate) sections: Vec<Section>,
    /// What `--pieces-key` would say, if the pieces were found in one place.
    pub(crate) path: Option<String>,
    /// The offset of the `bbox` of a GeoJSON collection.
    pub(crate) bbox: Option<usize>,
    pub(crate) remarks: Vec<Remark>,
}

/// Up to about 64 KiB of neighbouring pieces.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub(crate) span: Range<usize>,
    /// How many of the same list come before it.
    pub(crate) before: usize,
    pub(crate) container: Container,
    /// Whether a native key or a flag says that the pieces are here.
    pub(crate) is_stated: bool,
    pub(crate) is_version_2: bool,
    /// What goes before each name, when a file has several groups.
    pub(crate) prefix: String,
    /// What its group or the document states, for the pieces that do not.
    pub(crate) settings: Settings,
    /// If it holds things that rules describe.
    pub(crate) rules: Option<Rules>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Container {
    /// The piece is the whole document or line.
    Alone,
    List,
    /// Names and pieces.
    Map,
    /// The objects of a Tiled layer or tile.
    Layer(Layer),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layer {
    /// The key and value that say where each piece came from.
    pub(crate) label: Option<(&'static str, Value)>,
    pub(crate) offset: Point,
    /// The centre of the tile, for collision shapes.
    pub(crate) centre: Option<Point>,
    /// Whether it is isometric or oblique.
    pub(crate) is_slanted: bool,
}

impl Section {
    pub(crate) fn new(span: Range<usize>, container: Container) -> Self {
        let (prefix, settings, rules) = Default::default();
        Self {
            span,
            before: 0,
            container,
            is_stated: false,
            is_version_2: false,
            prefix,
            settings,
            rules,
        }
    }

    /// The sections of the items or members of `list`, each like `self`.
    pub(crate) fn for_items(self, list: Node) -> impl Iterator<Item = Self> {
        list.stretches().into_iter().scan(0, move |count, stretch| {
            let before = std::mem::replace(count, *count + stretch.count);
            Some(Self { span: stretch.span, before, ..self.clone() })
        })
    }
}

/// Where each field of one piece, or of one stored state, is and how it is written.
#[derive(Clone)]
pub(crate) struct PiecePlan<'a> {
    pub(crate) node: Node<'a>,
    /// The same, or for a state its table. It shows how the author types.
    pub(crate) around: Node<'a>,
    pub(crate) name: CompactString,
    /// With the flags and the document taken into account.
    pub(crate) settings: Settings,
    /// If it is a thing that rules describe.
    pub(crate) rules: Option<Rules>,
    /// In order of rank. Empty if the first stored state is the shape.
    pub(crate) shapes: Vec<ShapePlan<'a>>,
    pub(crate) first_state: Option<Box<PiecePlan<'a>>>,
    pub(crate) table: Option<Box<Reading<TablePlan<'a>>>>,
    pub(crate) at: Option<Node<'a>>,
    /// Two, if both `origin` and `origin_cell` are given.
    pub(crate) origins: Vec<Reading<OriginPlan<'a>>>,
    /// The box of all the pieces, if they turn together.
    pub(crate) group: Option<Bounds>,
    /// The origin, if the format implies one.
    pub(crate) implied_origin: Option<Point>,
    pub(crate) anchors: Option<Node<'a>>,
    /// Whether cells that are pairs have their row first.
    pub(crate) is_row_col: bool,
    /// The user's own keys.
    pub(crate) properties: Properties,
    /// GeoJSON properties that were read as ours but are spelt otherwise, each with its place.
    pub(crate) feature_keys: Vec<(usize, CompactString, Value)>,
    pub(crate) remarks: Vec<Remark>,
}

impl<'a> PiecePlan<'a> {
    #[inline]
    pub(crate) fn new(node: Node<'a>) -> Self {
        Self {
            node,
            around: node,
            name: CompactString::default(),
            settings: Settings::default(),
            rules: None,
            shapes: Vec::new(),
            first_state: None,
            table: None,
            at: None,
            origins: Vec::new(),
            group: None,
            implied_origin: None,
            anchors: None,
            is_row_col: false,
            properties: Vec::new(),
            feature_keys: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// Changes the settings of the piece and of all its states.
    pub(crate) fn set(&mut self, change: &impl Fn(&mut Settings)) {
        change(&mut self.settings);
        self.first_state.iter_mut().for_each(|state| state.set(change));
        if let Some(
            Reading::Stated(table) | Reading::Inferred(table) | Reading::Guessed(table, _),
        ) = self.table.as_deref_mut()
        {
            change(&mut table.settings);
        }
    }

    /// The plan that has the shapes: this one, or that of its first state.
    #[inline]
    pub(crate) fn drawn(&self) -> &Self {
        self.first_state.as_deref().unwrap_or(self)
    }

    #[inline]
    pub(crate) fn has_outline(&self) -> bool {
        self.drawn().shapes[0].form() == Form::Corners
    }

    /// Whether a key or a flag says how it is read, or the user's rules if there `are_rules`.
    pub(crate) fn is_stated(&self, are_rules: bool) -> bool {
        matches!(self.drawn().shapes[0].notation, Reading::Stated(_))
            && (self.rules.is_none() || are_rules)
    }

    /// Whether a box stands in for its shape.
    #[inline]
    pub(crate) fn is_a_box(&self) -> bool {
        matches!(self.drawn().shapes[0].notation.chosen(), Notation::Derived(Hull::Box(_)))
    }

    #[inline]
    pub(crate) fn is_geojson(&self) -> bool {
        matches!(self.drawn().shapes[0].notation.chosen(), Notation::Polygons(_))
    }

    #[inline]
    pub(crate) fn cell_list(&self) -> Option<Node<'a>> {
        let is_list = |shape: &&ShapePlan| matches!(shape.notation.chosen(), Notation::Cells);
        self.drawn().shapes.iter().find(is_list).map(|shape| shape.node)
    }

    /// The object that has the user's own keys.
    #[inline]
    pub(crate) fn keys_holder(&self) -> Node<'a> {
        let inner = if self.is_geojson() { self.node.get("properties") } else { None };
        inner.unwrap_or(self.node)
    }

    /// Every doubt about the piece.
    pub(crate) fn guesses(&self) -> Vec<&Guess> {
        let mut all = self.first_state.as_ref().map_or(Vec::new(), |state| state.guesses());
        all.extend(self.shapes.iter().filter_map(|shape| shape.notation.guess()));
        all.extend(self.origins.iter().filter_map(Reading::guess));
        all.extend(self.table.as_ref().and_then(|table| table.guess()));
        all.extend(self.remarks.iter().filter_map(Remark::guess));
        all
    }
}

/// What a thing that is a list stands under, among the keys of a piece.
pub(crate) const WHOLE: &str = "value";

impl PiecePlan<'_> {
    /// The settings for the piece, among whose keys a thing that is a list stands under one.
    pub(crate) fn settings_of_piece(&self) -> Settings {
        let mut settings = self.settings.clone();
        if let Some(roles) =
            settings.found.as_mut().filter(|_| self.rules.is_some() && !self.node.is_object())
        {
            Arc::make_mut(roles).keys = roles.keys.iter().map(|rule| rule.under(WHOLE)).collect();
        }
        settings
    }
}

#[derive(Clone)]
pub(crate) struct ShapePlan<'a> {
    pub(crate) node: Node<'a>,
    /// The key in lower case, or the flag that names it. `None` for a bare value.
    pub(crate) key: Option<&'static str>,
    pub(crate) notation: Reading<Notation<'a>>,
}

impl<'a> ShapePlan<'a> {
    /// Its tokens, if it is a picture whose rows are known.
    pub(crate) fn grid(&self) -> Option<TypedGrid<'a>> {
        match *self.notation.chosen() {
            Notation::Matrix | Notation::Rows { .. } => TypedGrid::of_rows(self.node),
            Notation::Flat { width } => TypedGrid::flat(self.node, (width? as f64, None)),
            _ => None,
        }
    }

    pub(crate) fn is_derived(&self) -> bool {
        matches!(self.notation.chosen(), Notation::Derived(_))
    }

    #[inline]
    pub(crate) fn form(&self) -> Form {
        self.notation.chosen().form()
    }
}

#[derive(Clone)]
pub(crate) enum Notation<'a> {
    /// `[[0,0],[4,0],[0,2]]`, and a list of inner rings from another key.
    Ring { holes: Option<Node<'a>> },
    /// `[{"corners": …, "holes": …}, …]`
    Parts,
    /// `{"type": …, "data": …}`, as in nesting benchmarks.
    Nesting,
    /// The coordinates of each polygon of a GeoJSON geometry.
    Polygons(Vec<Node<'a>>),
    /// A Tiled polygon, or a rectangle if there is a size, turned and then moved.
    Placed(Box<Placing>),
    /// `[[0,0],[1,0,"gem"]]`
    Cells,
    /// No text of its own: it stands for a thing that has no one shape.
    Derived(Hull<'a>),
    /// `[[0,1],[1,1]]`
    Matrix,
    /// `[0,1,1,1]`, which is one row unless there is a width.
    Flat { width: Option<usize> },
    /// `[".#", "##"]`, or one string of several lines.
    Rows { zero_is_filled: bool },
}

/// What a thing without one shape turns as.
#[derive(Clone)]
pub(crate) enum Hull<'a> {
    /// A box of this size at (0, 0), which it turns within.
    Box(Point),
    /// The box around its points.
    Around(Bounds),
    Rings(Vec<Node<'a>>),
    /// Just one, if it has no place at all, as a tile that is only a list of sides.
    Cells(Vec<Cell>),
}

#[derive(Clone)]
pub(crate) struct Placing {
    pub(crate) size: Option<Point>,
    pub(crate) angle: Angle,
    pub(crate) position: Point,
}

impl Notation<'_> {
    #[inline]
    pub(crate) fn form(&self) -> Form {
        match self {
            Self::Cells | Self::Derived(Hull::Cells(_)) => Form::Cells,
            Self::Matrix | Self::Flat { .. } => Form::Matrix,
            Self::Rows { .. } => Form::Rows,
            _ => Form::Corners,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OriginPlan<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) key: &'static str,
    /// Whether it numbers a cell, whose centre is meant, and is no point.
    pub(crate) is_cell: bool,
    pub(crate) is_row_col: bool,
    pub(crate) lattice: Lattice,
}

/// A stored table. Its states get their plans only when they are needed.
#[derive(Clone)]
pub(crate) struct TablePlan<'a> {
    /// The list or object.
    pub(crate) node: Node<'a>,
    /// As for a shape.
    pub(crate) key: Option<&'static str>,
    /// In the order of their turns.
    pub(crate) states: Vec<Node<'a>>,
    /// What the states inherit.
    pub(crate) settings: Settings,
    pub(crate) rules: Option<Rules>,
    pub(crate) width: Option<usize>,
    /// The piece's own shape, if it has one beside the table.
    pub(crate) shape: Option<ShapePlan<'a>>,
}

impl<'a> TablePlan<'a> {
    /// The table at `node` of the `piece`, which has its settings and shapes already.
    pub(crate) fn new(
        piece: &PiecePlan<'a>,
        (key, node): (Option<&'static str>, Node<'a>),
        states: Vec<Node<'a>>,
        width: Option<usize>,
    ) -> Self {
        let (settings, rules) = (piece.settings.clone(), piece.rules.clone());
        Self { node, key, states, settings, rules, width, shape: piece.shapes.first().cloned() }
    }
}

/// What stands in one place of a section.
#[expect(clippy::large_enum_variant, reason = "nearly all are pieces, which a box would slow")]
pub(crate) enum Item<'a> {
    Piece(PiecePlan<'a>),
    /// Something without an area, such as a GeoJSON point.
    Skipped(Vec<Remark>),
}
