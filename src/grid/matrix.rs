//! A rectangle of values whose size is known only at run time.

use super::transpose::quarter_turn;
use crate::error::{Error, Result};
use crate::math::Spin;

/// A rectangle of values of any type, stored row by row with the top row first.
///
/// ```
/// use polyturn::{Matrix, Spin};
///
/// let tall = Matrix::from([[1, 2, 3], [4, 5, 6]]).turned(Spin::Cw);
/// assert_eq!((tall.width(), tall.height()), (2, 3));
/// assert_eq!(tall.get(1, 0), Some(&1));
/// assert_eq!(tall.rows().next(), Some(&[4, 1][..]));
/// assert_eq!(tall.as_slice(), [4, 1, 5, 2, 6, 3]);
/// assert_eq!(tall.into_vec().len(), 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix<T> {
    /// Zero exactly when there are no values.
    width: usize,
    values: Vec<T>,
}

impl<T> Matrix<T> {
    /// A matrix of `values`, cut into rows of `width`.
    ///
    /// # Errors
    ///
    /// If the values do not make whole rows.
    ///
    /// ```
    /// use polyturn::Matrix;
    ///
    /// assert_eq!(Matrix::new(2, vec![1, 2, 3, 4])?, Matrix::from([[1, 2], [3, 4]]));
    /// assert!(Matrix::new(2, vec![1, 2, 3]).is_err());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn new(width: usize, values: Vec<T>) -> Result<Self> {
        if !values.len().is_multiple_of(width) {
            return Err(Error::invalid(format!(
                "{} values do not make whole rows of {width}",
                values.len()
            )));
        }
        Ok(Self { width: width.min(values.len()), values })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.values.len() / self.width.max(1)
    }

    /// The value in column `x` of row `y`, counted from the top left.
    pub fn get(&self, x: usize, y: usize) -> Option<&T> {
        self.rows().nth(y)?.get(x)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        self.values.chunks_exact(self.width.max(1))
    }

    /// All values, row by row.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values, row by row, without copying.
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }
}

impl<T: Clone> Matrix<T> {
    /// The matrix after a quarter or half turn.
    ///
    /// ```
    /// use polyturn::{Matrix, Spin};
    ///
    /// assert_eq!(Matrix::from([[1, 2]]).turned(Spin::Ccw), Matrix::from([[2], [1]]));
    /// ```
    #[must_use]
    pub fn turned(&self, spin: Spin) -> Self {
        let mut turned = Self::default();
        self.turn_into(spin, &mut turned);
        turned
    }

    /// Like [`turned`](Self::turned), but reuses the memory of `target`.
    ///
    /// ```
    /// use polyturn::{Matrix, Spin};
    ///
    /// let mut target = Matrix::default();
    /// Matrix::from([[1, 2], [3, 4]]).turn_into(Spin::Half, &mut target);
    /// assert_eq!(target, Matrix::from([[4, 3], [2, 1]]));
    /// ```
    pub fn turn_into(&self, spin: Spin, target: &mut Self) {
        match self.values.first().filter(|_| spin != Spin::Half) {
            Some(first) => {
                target.width = self.height();
                target.values.resize(self.values.len(), first.clone());
                quarter_turn(&self.values, self.width, spin == Spin::Cw, &mut target.values);
            }
            None => {
                target.width = self.width;
                target.values.clear();
                target.values.extend(self.values.iter().rev().cloned());
            }
        }
    }

    /// The matrix mirrored left to right.
    ///
    /// ```
    /// use polyturn::Matrix;
    ///
    /// assert_eq!(Matrix::from([[1, 2], [3, 4]]).flipped(), Matrix::from([[2, 1], [4, 3]]));
    /// ```
    #[must_use]
    pub fn flipped(&self) -> Self {
        let mut flipped = self.clone();
        flipped.values.chunks_exact_mut(self.width.max(1)).for_each(<[T]>::reverse);
        flipped
    }
}

impl<T> Default for Matrix<T> {
    fn default() -> Self {
        Self { width: 0, values: Vec::new() }
    }
}

impl<T, const W: usize, const H: usize> From<[[T; W]; H]> for Matrix<T> {
    fn from(rows: [[T; W]; H]) -> Self {
        Self { width: if H == 0 { 0 } else { W }, values: rows.into_iter().flatten().collect() }
    }
}
