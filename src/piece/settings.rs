//! The settings that a piece has, and that a document or a caller can give it.

use std::sync::Arc;

use crate::grid::{Directions, Lattice, Value};
use crate::math::{Grid, Step, YAxis};
use crate::rules::{Roles, Rule, Turning};

/// Each is `None` until somebody states it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) y_axis: Option<YAxis>,
    pub(crate) grid_step: Option<Grid>,
    pub(crate) cell_size: Option<Step>,
    pub(crate) empty: Option<Value>,
    pub(crate) lattice: Option<Lattice>,
    /// Never one that turns nothing.
    pub(crate) turning: Option<Arc<Turning>>,
    /// What rules or detection say turns besides.
    pub(crate) found: Option<Arc<Roles>>,
    /// Whether some outline of the document has decimals, so that none is snapped unasked.
    pub(crate) is_among_decimals: bool,
}

impl Settings {
    /// These settings, and those of `weaker` where these are silent.
    #[inline]
    pub(crate) fn or(&self, weaker: &Self) -> Self {
        Self {
            y_axis: self.y_axis.or(weaker.y_axis),
            grid_step: self.grid_step.or(weaker.grid_step),
            cell_size: self.cell_size.or(weaker.cell_size),
            empty: self.empty.as_ref().or(weaker.empty.as_ref()).cloned(),
            lattice: self.lattice.or(weaker.lattice),
            turning: match (&self.turning, &weaker.turning) {
                (Some(own), Some(weaker)) if !Arc::ptr_eq(own, weaker) => {
                    Some(Arc::new(own.or(weaker)))
                }
                (own, weaker) => own.as_ref().or(weaker.as_ref()).cloned(),
            },
            found: self.found.as_ref().or(weaker.found.as_ref()).cloned(),
            is_among_decimals: self.is_among_decimals || weaker.is_among_decimals,
        }
    }

    #[inline]
    pub(crate) fn has_roles(&self) -> bool {
        self.turning.is_some() || self.found.is_some()
    }

    fn roles(&self) -> impl Iterator<Item = &Roles> + Clone {
        self.turning.iter().map(|own| &own.roles).chain(self.found.as_deref())
    }

    /// The rules for the piece's own keys.
    pub(crate) fn key_rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.roles().flat_map(|own| own.keys.iter())
    }

    /// The rules for the values of its cells.
    pub(crate) fn cell_rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.roles().map(|own| &own.cells)
    }

    /// The sets of the cell values that turn.
    pub(crate) fn directions(&self) -> impl Iterator<Item = &Directions> + Clone {
        self.cell_rules().flat_map(|own| &own.options.directions)
    }

    /// The same, as tiles keep them.
    pub(crate) fn shared_directions(&self) -> Option<Arc<[Directions]>> {
        self.directions().next().map(|_| self.directions().cloned().collect())
    }

    /// Whether only version 2 of the format can say them.
    #[inline]
    pub(crate) fn need_version_2(&self) -> bool {
        self.turning.is_some() || !self.lattice().is_square()
    }

    /// Takes on whatever `stronger` states.
    #[inline]
    pub(crate) fn overrule(&mut self, stronger: &Self) {
        if *stronger != Self::default() {
            *self = stronger.or(self);
        }
    }

    /// Those of a piece that was on hexagons or triangles and is now an ordinary outline. Its six
    /// sides and its compass would not mean the same there, so nothing turns with it any more.
    pub(crate) fn off_lattice(&self) -> Self {
        if self.lattice().is_square() {
            self.clone()
        } else {
            Self { lattice: None, turning: None, found: None, ..self.clone() }
        }
    }

    #[inline]
    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice.unwrap_or_default()
    }

    #[inline]
    pub(crate) fn y_axis(&self) -> YAxis {
        self.y_axis.unwrap_or_default()
    }

    /// The grid that they state: their `grid_step`, or else their `cell_size`.
    #[inline]
    pub(crate) fn grid(&self) -> Option<Grid> {
        self.grid_step.or(self.cell_size.map(Grid::Step))
    }

    #[inline]
    pub(crate) fn grid_step(&self) -> Step {
        match self.grid_step {
            Some(Grid::Step(step)) => step,
            Some(Grid::None) | None => self.cell_size(),
        }
    }

    #[inline]
    pub(crate) fn cell_size(&self) -> Step {
        self.cell_size.unwrap_or_default()
    }
}
