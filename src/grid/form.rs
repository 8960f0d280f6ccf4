//! The ways to write a shape down.

/// A way to write a shape down. A piece may have several.
///
/// ```
/// use polyturn::{Angle, Form, PieceSet, Turn};
///
/// let set = PieceSet::from_json(r#"{"matrix": [[1, 1]]}"#)?;
/// let turn = Turn::new(Angle::ZERO).with_forms([Form::Cells, Form::Rows]);
/// let json = set.turn(turn)?.to_json();
/// assert!(json.contains(r###""cells": [[0,0],[1,0]], "rows": ["##"]"###));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Rings of corner points.
    Corners,
    /// A list of filled cells.
    Cells,
    /// Rows of values, top row first.
    Matrix,
    /// Rows of characters, top row first.
    Rows,
}

impl Form {
    /// In order of rank: the first that a piece has is its shape.
    pub(crate) const ALL: [Self; 4] = [Self::Corners, Self::Cells, Self::Matrix, Self::Rows];

    /// The key that holds this form in a piece file.
    ///
    /// ```
    /// assert_eq!(polyturn::Form::Rows.key(), "rows");
    /// ```
    pub fn key(self) -> &'static str {
        ["corners", "cells", "matrix", "rows"][self as usize]
    }

    /// As a message names it.
    pub(crate) fn noun(self) -> &'static str {
        if self == Self::Matrix { "a matrix" } else { self.key() }
    }
}

/// A set of forms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forms(u8);

impl Forms {
    pub(crate) const fn only(form: Form) -> Self {
        Self(1 << form as u8)
    }

    pub(crate) fn with(self, form: Form) -> Self {
        Self(self.0 | Self::only(form).0)
    }

    pub(crate) fn has(self, form: Form) -> bool {
        self.with(form) == self
    }

    pub(crate) fn has_cells(self) -> bool {
        self.0 > Self::only(Form::Corners).0
    }

    pub(crate) fn has_picture(self) -> bool {
        self.has(Form::Matrix) || self.has(Form::Rows)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Form> + Clone {
        Form::ALL.into_iter().filter(move |&form| self.has(form))
    }
}
