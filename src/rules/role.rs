//! Roles, which say how a value moves, and the rules that give them.

use std::sync::Arc;

use crate::fix::Fix;
use crate::grid::Directions;
use crate::json::path;

macro_rules! roles {
    ($($(#[$doc:meta])* $variant:ident $word:literal $options:tt,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Role {
            $($(#[$doc])* $variant,)*
            /// What `--carry` names: an area beside cells, and a rect beside an outline, or a list
            /// or map of those. It is never snapped.
            Carried,
        }

        impl Role {
            /// Those that rules can name, each with its word and the keys of its options.
            pub(crate) const ALL: &[(Self, &str, &[&str])] = &[$((Self::$variant, $word, &$options)),*];
        }
    };
}

roles! {
    /// A matrix, rows, or a flat list that a size cuts.
    #[default]
    Grid "grid" ["directions"],
    Size "size" [],
    /// Cell numbers, each of which may be a range.
    Cell "cell" [],
    /// The least cell and the size of a box of cells.
    Area "area" [],
    Point "point" ["square"],
    Rect "rect" [],
    Polygon "polygon" ["points"],
    /// It turns, but does not move.
    Vector "vector" [],
    Facing "facing" ["set", "directions"],
    Angle "angle" ["full", "start", "ccw"],
    /// An entry for each side, clockwise from the top.
    Sides "sides" ["ordered"],
    /// Left alone, whatever another rule says.
    Keep "keep" [],
}

impl Role {
    pub(crate) fn word(self) -> &'static str {
        Self::ALL.iter().find(|own| own.0 == self).map_or("point", |own| own.1)
    }
}

/// What some roles need to know besides.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    /// The values of a grid or a facing that turn. All others stay in silence.
    pub(crate) directions: Vec<Directions>,
    /// The set that each value of a facing should be in.
    pub(crate) set: Option<Directions>,
    /// The side of the square whose least corner a point is.
    pub(crate) square: Option<f64>,
    /// Whether a list that is too short for a polygon is so many points.
    pub(crate) takes_points: bool,
    /// The pixels of a cell, if detection found that a place counts those. Rules say `cell_size`.
    pub(crate) unit: Option<f64>,
    /// What an angle calls a whole turn, unless 360.
    pub(crate) full: Option<f64>,
    /// The bearing of an angle of zero, in degrees.
    pub(crate) start: f64,
    pub(crate) is_ccw: bool,
    /// Whether each side is read clockwise, so that a flip reverses it.
    pub(crate) is_ordered: bool,
    /// Whether there must be as many sides as a cell has.
    pub(crate) is_for_a_cell: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rule {
    pub(crate) path: String,
    pub(crate) role: Role,
    pub(crate) options: Options,
    /// The rules for each cell of a grid or entry of sides. Their paths start there.
    pub(crate) inner: Vec<Rule>,
    pub(crate) doubt: Option<Arc<Doubt>>,
}

/// Why detection is not sure of a rule.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Doubt {
    pub(crate) message: String,
    pub(crate) other: Other,

    /// The flags that settle the whole file for a turn, and for a flip.
    pub(crate) fixes: [Vec<Fix>; 2],
}

/// What else a value could do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Other {
    Stays,
    /// It has the same role with these options.
    Turns(Options),
    /// Something that no role can say, at any turn or flip.
    Changes,
    /// The same under a flip, or where the rule has to round.
    ChangesInAMirror,
}

impl Rule {
    pub(crate) fn new(path: impl Into<String>, role: Role) -> Self {
        Self { path: path.into(), role, ..Self::default() }
    }

    pub(crate) fn with(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Whether it only marks a value that is in doubt.
    pub(crate) fn says_nothing(&self) -> bool {
        self.role == Role::Facing && self.options == Options::default()
    }

    /// The same rule for a thing that stands at `path`.
    pub(crate) fn under(&self, path: &str) -> Self {
        let path = match (path::is_end(path), path::is_end(&self.path)) {
            (true, _) => self.path.clone(),
            (false, true) => path.to_owned(),
            (false, false) => format!("{path}.{}", self.path),
        };
        Self { path, ..self.clone() }
    }

    /// Whether its path starts with the key `name`.
    pub(crate) fn starts_at(&self, name: &str) -> bool {
        let names = self.path.split(',').filter(|_| !self.path.contains('.'));
        names.chain([&*self.path]).any(|own| path::after(own, name.trim()).is_some())
    }

    /// Moves the rules that lead into the entries of a grid or of sides, as `tiles.*.*.dir` does,
    /// to the rule for that.
    pub(crate) fn nest(all: Vec<Self>) -> Vec<Self> {
        let has_entries = |&index: &usize| matches!(all[index].role, Role::Grid | Role::Sides);
        let outers: Vec<usize> = (0..all.len()).filter(has_entries).collect();
        let mut all: Vec<Option<Self>> = all.into_iter().map(Some).collect();
        for index in 0..all.len() {
            let inside = |&outer: &usize| {
                let path = all[outer].as_ref()?.path_in_entries(&all[index].as_ref()?.path)?;
                Some((outer, path.to_owned()))
            };
            if let Some((outer, path)) = outers.iter().find_map(inside) {
                let inner = all[index].take().map(|own| Self { path, ..own });
                all[outer].as_mut().expect("it was just seen").inner.extend(inner);
            }
        }
        let nested = |rule: Self| Self { inner: Self::nest(rule.inner), ..rule };
        all.into_iter().flatten().map(nested).collect()
    }

    /// Whether one number under it is the side of a square, as under `gridSize` and not `width`.
    pub(crate) fn may_be_a_side(&self) -> bool {
        self.path.to_lowercase().ends_with("size")
    }

    fn path_in_entries<'p>(&self, other: &'p str) -> Option<&'p str> {
        let rest = if path::is_end(&self.path) { other } else { path::after(other, &self.path)? };
        let is_deeper = !path::is_end(rest) && self.path != other;
        let entry = if self.path.contains(',') { None } else { path::after(rest, "*") };
        match self.role {
            Role::Grid if is_deeper => entry.map(|row| path::after(row, "*").unwrap_or(row)),
            Role::Sides if is_deeper => entry,
            _ => None,
        }
    }
}

/// The rules of a piece that has a main shape.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Roles {
    /// For its own keys.
    pub(crate) keys: Arc<[Rule]>,
    /// For the values of its cells: the directions, and the inner rules.
    pub(crate) cells: Rule,
}
