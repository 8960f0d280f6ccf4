//! A user's own account of what their file means.

use std::sync::Arc;

use super::role::{Role, Rule};
use crate::grid::Directions;
use crate::math::{Grid, Point, Step, YAxis};

/// Says where the things of a file are, and how each of their values turns. Nothing is then
/// guessed, and what no rule names stays. `Display` gives the JSON.
///
/// ```
/// use polyturn::{Angle, Reader, Rules};
///
/// let rules = Rules::from_json(r#"{"each": "*", "fields": {"map": "grid", "door": "cell"}}"#)?;
/// let json = r#"{"hut": {"map": ["xx.", "xxx"], "door": [2, 1]}}"#;
/// let mut document = Reader::new().with_rules(rules).open(json.as_bytes())?;
/// document.change(Angle::RIGHT)?;
/// assert_eq!(document.text(), r#"{"hut": {"map": ["xx", "xx", "x."], "door": [0, 2]}}"#);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    definition: Arc<Definition>,
    nested: Arc<[Rule]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Definition {
    /// The path of the things.
    pub(crate) each: String,
    pub(crate) y_axis: Option<YAxis>,
    pub(crate) grid_step: Option<Grid>,
    pub(crate) cell_size: Option<Source<Step>>,
    pub(crate) origin: Option<Source<Point>>,
    pub(crate) fields: Vec<Rule>,
}

/// Where a setting of a thing comes from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source<T> {
    Value(T),
    /// A path in the thing.
    Path(String),
}

impl<T> Source<T> {
    pub(crate) fn path(&self) -> Option<&str> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }
}

impl From<Definition> for Rules {
    fn from(definition: Definition) -> Self {
        Self {
            nested: Rule::nest(definition.fields.clone()).into(),
            definition: Arc::new(definition),
        }
    }
}

impl Rules {
    pub(crate) fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The rules to bind. The cells of every grid also turn by the `sets` that flags name, and
    /// the `skipped` keys stay.
    pub(crate) fn nested<'a>(
        &self,
        sets: impl Iterator<Item = &'a Directions> + Clone,
        skipped: &[String],
    ) -> Arc<[Rule]> {
        let mut all = self.nested.clone();
        if sets.clone().next().is_some() {
            let grids = Arc::make_mut(&mut all).iter_mut().filter(|rule| rule.role == Role::Grid);
            grids.for_each(|rule| rule.options.directions.extend(sets.clone().cloned()));
        }
        if !skipped.is_empty() {
            let kept = skipped.iter().map(|key| Rule::new(key, Role::Keep));
            all = all.iter().cloned().chain(kept).collect();
        }
        all
    }
}
