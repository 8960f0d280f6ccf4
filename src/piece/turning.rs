//! What turns with a piece besides its shape.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::escape::printable;
use crate::grid::Directions;

/// Which of a piece's values and own keys turn with it. By default none do, as a `V` may be only a
/// letter.
///
/// Each option is the command line flag of the same name, and each call adds to the others. A key
/// may be a dotted path. Symmetry, distinct orientations and the audit of a table all see the
/// turned values.
///
/// ```
/// use polyturn::{Angle, Directions, Reader, Turning};
///
/// let turning = Turning::new()
///     .with_directions(Directions::builtin("arrows")?)?
///     .with_carry("door")
///     .with_facing("dir", Directions::builtin("compass")?)
///     .with_sides("walls");
/// let json = r#"{"rows": [">.", "xx"], "door": {"x": 1, "y": 1, "dir": "S"}, "walls": [1, 0, 0, 0]}"#;
/// let turned = Reader::new().with_turning(turning).read(json.as_bytes())?.turn(Angle::RIGHT)?;
/// assert!(turned.to_json().contains(r#"["xv","x."], "door": {"x":0,"y":1,"dir":"W"}, "walls": [0,1,0,0]"#));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turning {
    pub(crate) directions: Option<Arc<[Directions]>>,
    pub(crate) facing: Vec<(String, Directions)>,
    pub(crate) carry: Vec<String>,
    pub(crate) sides: Vec<String>,
}

impl Turning {
    /// Nothing but the shape turns.
    pub fn new() -> Self {
        Self::default()
    }

    /// Turns the values of cells that are in `set`. These are never empty.
    ///
    /// # Errors
    ///
    /// If a value is in an earlier set too.
    pub fn with_directions(mut self, set: Directions) -> Result<Self> {
        if self.sets().contains(&set) {
            return Ok(self);
        }
        let mut values =
            set.rings().iter().flat_map(|ring| ring.values.iter().chain(&ring.mirrored));
        if let Some(value) =
            values.find(|value| self.sets().iter().any(|other| other.contains(value)))
        {
            let value = printable(value.as_json(), 40);
            let error = Error::invalid(format!("the value {value} is in two sets of directions"));
            return Err(error.with_help("a value can turn in only one way, so take it out of one"));
        }
        self.directions = Some(self.sets().iter().cloned().chain([set]).collect());
        Ok(self)
    }

    /// Turns the value under `key` on the piece, in a cell's object or in a carried point. It may be
    /// one direction of `set`, a list of them, or an object keyed by them.
    #[must_use]
    pub fn with_facing(mut self, key: &str, set: Directions) -> Self {
        self.facing.retain(|facing| facing.0 != key);
        self.facing.push((key.to_owned(), set));
        self
    }

    /// Moves the point under `key`, or each of a list or map of points. Their other keys stay.
    ///
    /// On a piece with an outline they are points, as anchors are. On any other they are cell
    /// numbers, which go where the centre of the cell goes.
    #[must_use]
    pub fn with_carry(mut self, key: &str) -> Self {
        add_once(&mut self.carry, key);
        self
    }

    /// Shifts the list under `key` round, which has an entry for each side, clockwise from the top.
    #[must_use]
    pub fn with_sides(mut self, key: &str) -> Self {
        add_once(&mut self.sides, key);
        self
    }

    pub(crate) fn sets(&self) -> &[Directions] {
        self.directions.as_deref().unwrap_or_default()
    }

    /// Each of the four options from these, or from `weaker` if these do not have it.
    pub(crate) fn or(&self, weaker: &Self) -> Self {
        fn either<T: Clone>(own: &[T], weaker: &[T]) -> Vec<T> {
            if own.is_empty() { weaker } else { own }.to_vec()
        }
        Self {
            directions: self.directions.clone().or(weaker.directions.clone()),
            facing: either(&self.facing, &weaker.facing),
            carry: either(&self.carry, &weaker.carry),
            sides: either(&self.sides, &weaker.sides),
        }
    }

    /// Every key or path that an option names.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.facing
            .iter()
            .map(|facing| &facing.0)
            .chain(&self.carry)
            .chain(&self.sides)
            .map(String::as_str)
    }

    /// Whether something under `key` turns.
    pub(crate) fn turns(&self, key: &str) -> bool {
        self.paths().any(|path| starts_with_key(path, key))
    }

    pub(crate) fn is_facing(&self, key: &str) -> bool {
        self.facing.iter().any(|facing| starts_with_key(&facing.0, key))
    }
}

fn add_once(keys: &mut Vec<String>, key: &str) {
    if !keys.iter().any(|other| other == key) {
        keys.push(key.to_owned());
    }
}

fn starts_with_key(path: &str, key: &str) -> bool {
    [path, path.split('.').next().unwrap_or(path)]
        .iter()
        .any(|own| own.eq_ignore_ascii_case(key.trim()))
}
