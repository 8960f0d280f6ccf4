//! Giving a piece another name or shape, and telling whether it has changed.

use super::model::Piece;
use super::settings::Settings;

impl Piece {
    /// Gives the piece another name.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Gives the piece the shape of `other`, in its forms and on its lattice. Its name, origin, anchors, settings and own
    /// keys stay, and a default origin follows the new shape.
    ///
    /// ```
    /// use polyturn::Piece;
    ///
    /// let bar = Piece::from_rows("bar", ["##"])?.with_property("cost", 2);
    /// let longer = bar.clone().with_shape_of(&Piece::from_rows("", ["###"])?);
    /// assert_eq!((longer.name(), longer.area()), ("bar", 3.0));
    /// assert_ne!(longer, bar);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    #[must_use]
    pub fn with_shape_of(self, other: &Self) -> Self {
        let Self { forms, shape, mut tiles, has_own_cells, .. } =
            other.clone().with_y_axis(self.y_axis());
        let directions = self.settings.shared_directions();
        tiles.iter_mut().for_each(|tiles| tiles.directions.clone_from(&directions));
        let origin = self.origin.filter(|_| other.lattice() == self.lattice());
        let settings = Settings { lattice: other.settings.lattice, ..self.settings };
        Self { forms, shape, tiles, has_own_cells, origin, settings, ..self }
    }
}

/// Pieces are equal if they say the same in every respect, whether by default or not. To compare
/// shapes wherever they lie, use [`Piece::is_same`].
impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        let settings = |piece: &Self| {
            (
                piece.y_axis(),
                piece.snaps().then(|| piece.grid_step()),
                piece.cell_size(),
                piece.lattice(),
                piece.settings.turning.clone(),
            )
        };
        let matrix = |piece: &Self| {
            piece.tiles.as_ref().filter(|_| piece.forms.has_picture()).map(|tiles| tiles.frame())
        };
        (&self.name, self.forms, &self.shape, self.origin(), &self.anchors, &self.properties)
            == (
                &other.name,
                other.forms,
                &other.shape,
                other.origin(),
                &other.anchors,
                &other.properties,
            )
            && (settings(self), matrix(self)) == (settings(other), matrix(other))
            && self.cells().eq(other.cells())
    }
}
