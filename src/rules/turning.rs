//! The flags and the setting `turning`, which are short forms of rules.

use std::sync::Arc;

use super::role::{Options, Role, Roles, Rule};
use crate::error::{Error, Result};
use crate::escape::printable;
use crate::grid::Directions;
use crate::json::Node;

/// Says which of a piece's values and own keys turn with it.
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
    /// What the others stand for.
    pub(crate) roles: Roles,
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
        Ok(self.with_roles())
    }

    /// Turns the value under `key` on the piece, in a cell's object or in a carried point. It may be
    /// one direction of `set`, a list of them, or an object keyed by them. A key may have several sets.
    #[must_use]
    pub fn with_facing(mut self, key: &str, set: Directions) -> Self {
        match self.facing.iter_mut().find(|facing| facing.0 == key) {
            Some(facing) => facing.1 = facing.1.joined(&set),
            None => self.facing.push((key.to_owned(), set)),
        }
        self.with_roles()
    }

    /// Moves the point under `key`, or each of a list or map of points. Their other keys stay.
    ///
    /// On a piece with an outline they are points, as anchors are. On any other they are cell
    /// numbers, which go where the centre of the cell goes.
    #[must_use]
    pub fn with_carry(mut self, key: &str) -> Self {
        add_once(&mut self.carry, key);
        self.with_roles()
    }

    /// Shifts the list under `key` round, which has an entry for each side, clockwise from the top.
    #[must_use]
    pub fn with_sides(mut self, key: &str) -> Self {
        add_once(&mut self.sides, key);
        self.with_roles()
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
            roles: Roles::default(),
        }
        .with_roles()
    }

    fn with_roles(self) -> Self {
        let facing = |(path, set): &(String, Directions)| {
            Rule::new(path, Role::Facing)
                .with(Options { set: Some(set.clone()), ..Options::default() })
        };
        let sides = |path| {
            Rule::new(path, Role::Sides).with(Options { is_for_a_cell: true, ..Options::default() })
        };
        let inner: Vec<Rule> =
            self.facing.iter().map(facing).chain(self.sides.iter().map(sides)).collect();
        let mut keys = inner.clone();
        for path in &self.carry {
            keys.push(Rule::new(path, Role::Carried));
            // The first leads into one point or a list, and the second into a map.
            for holder in [path.clone(), format!("{path}.*")] {
                keys.extend(inner.iter().map(|rule| rule.under(&holder)));
            }
        }
        let options = Options { directions: self.sets().to_vec(), ..Options::default() };
        let cells = Rule { options, inner, ..Rule::default() };
        Self { roles: Roles { keys: keys.into(), cells }, ..self }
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

    /// The first list of sides in the object `holder`.
    pub(crate) fn first_sides<'a>(&self, holder: Node<'a>) -> Option<Node<'a>> {
        let mut first = None;
        for path in self.sides.iter().filter(|_| holder.is_object()) {
            holder.walk(path, &mut |found| {
                first = first
                    .or(Some(found.node()).filter(|own| own.is_array() || found.only().is_none()));
            });
        }
        first
    }
}

fn add_once(keys: &mut Vec<String>, key: &str) {
    if !keys.iter().any(|other| other == key) {
        keys.push(key.to_owned());
    }
}
