//! The spacing of a grid.

use std::fmt;
use std::str::FromStr;

use super::decimal::{Decimal, sum};
use super::number::{self, POWERS_OF_TEN, Shown};
use super::point::Point;
use crate::error::{Error, Result};
use crate::limits;

/// The spacing of a grid, or the size of a cell: a positive decimal of at most 8 significant digits.
///
/// Coordinates reach 10⁹ steps from zero, and a tenth as far for each digit past 5. So every grid
/// point within the limits prints as its exact decimal.
///
/// ```
/// use polyturn::Step;
///
/// assert_eq!("0.25".parse::<Step>()?.get(), 0.25);
/// assert_eq!(Step::default(), Step::ONE);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    value: f64,
    /// The step is exactly `numerator / denominator`, and the denominator is a power of ten.
    pub(super) numerator: f64,
    pub(super) denominator: f64,
    /// How many steps from zero a coordinate may lie.
    most: f64,
}

impl Step {
    /// Whole numbers.
    pub const ONE: Self =
        Self { value: 1.0, numerator: 1.0, denominator: 1.0, most: limits::STEPS as f64 };

    /// A step of `size`.
    ///
    /// # Errors
    ///
    /// If `size` is not from 10⁻¹⁸ to 10¹⁸, or has more than 8 significant digits or 22 decimals.
    ///
    /// ```
    /// use polyturn::Step;
    ///
    /// assert_eq!(Step::new(32)?.get(), 32.0);
    /// assert!(Step::new(0).is_err() && Step::new(1.0 / 3.0).is_err());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn new(size: impl Into<f64>) -> Result<Self> {
        let value = size.into();
        let shown = Shown(value);
        if value.is_nan() || value <= 0.0 {
            return Err(Error::invalid(format!("a step must be a positive number, not {shown}")));
        }
        if !(limits::SMALLEST_STEP..=limits::LARGEST_STEP).contains(&value) {
            return Err(Error::limit(format!(
                "the step {shown} is past the limit of 1e-18 to 1e18"
            )));
        }
        let (digits, exponent) = number::split(value);
        let mut mantissa = digits;
        while mantissa % 10 == 0 {
            mantissa /= 10;
        }
        let length = mantissa.ilog10() + 1;
        if length > limits::STEP_DIGITS || -exponent > limits::STEP_DECIMALS {
            let limit =
                if length > limits::STEP_DIGITS { "8 significant digits" } else { "22 decimals" };
            let message = format!("the step {shown} is past the limit of {limit}");
            return Err(Error::limit(message).with_help("round it, or scale the pieces"));
        }
        let most =
            (limits::STEPS / 10_i64.pow(length.saturating_sub(limits::FREE_STEP_DIGITS))) as f64;
        Ok(if exponent < 0 {
            let denominator = POWERS_OF_TEN[exponent.unsigned_abs() as usize];
            Self { value, numerator: digits as f64, denominator, most }
        } else {
            Self { value, numerator: value, denominator: 1.0, most }
        })
    }

    /// The size as a number.
    #[inline]
    pub fn get(self) -> f64 {
        self.value
    }

    /// `count` steps. `count * step` would print 0.30000000000000004.
    #[inline]
    pub(crate) fn times(self, count: f64) -> f64 {
        // Most steps are 1, and a division takes as long as turning a cell.
        if self.value == 1.0 { count } else { count * self.numerator / self.denominator }
    }

    pub(crate) fn point(self, [x, y]: [i64; 2]) -> Point {
        Point::new(self.times(x as f64), self.times(y as f64))
    }

    /// `count` half steps, exactly.
    pub(crate) fn halves(self, count: i64) -> Decimal {
        &Decimal::of(self.value) * &Decimal::new(i128::from(count) * 5, -1)
    }

    /// The point that lies so many half steps from zero.
    pub(crate) fn half_point(self, counts: [i64; 2]) -> Point {
        counts.map(|count| self.times(count as f64 * 0.5)).into()
    }

    /// How many steps `value` is, if it lies on the grid.
    #[inline]
    pub(crate) fn count(self, value: f64) -> Option<i64> {
        let count =
            number::nearest_whole(if self.value == 1.0 { value } else { value / self.value });
        (count.abs() < 10.0 * self.most && self.times(count) == value).then_some(count as i64)
    }

    #[inline]
    pub(crate) fn holds(self, point: Point) -> bool {
        if self.value == 1.0 {
            return number::is_whole(point.x) & number::is_whole(point.y);
        }
        self.count(point.x).is_some() && self.count(point.y).is_some()
    }

    /// The largest coordinate within the limit.
    #[inline]
    pub(crate) fn reach(self) -> f64 {
        self.times(self.most)
    }

    /// The same in steps.
    pub(crate) fn most(self) -> i64 {
        self.most as i64
    }
}

/// What `grid_step` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grid {
    Step(Step),
    /// Corners are not snapped.
    None,
}

impl Default for Step {
    fn default() -> Self {
        Self::ONE
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let size = text.trim().parse::<f64>();
        Self::new(size.map_err(|_| Error::invalid("a step must be a number, such as 1 or 0.25"))?)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shown(self.value).fmt(f)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step({self})")
    }
}

/// Cells of this size.
impl Step {
    /// The centre of the cell with these `numbers`, which may be fractions.
    pub(crate) fn centre_of(self, numbers: Point) -> Point {
        if Self::ONE.holds(numbers) && numbers.is_within(self.most) {
            return self.half_point([numbers.x, numbers.y].map(|count| 2 * count as i64 + 1));
        }
        let (size, half) = (Decimal::of(self.get()), Decimal::new(5, -1));
        [numbers.x, numbers.y]
            .map(|number| (&(&Decimal::of(number) + &half) * &size).to_f64())
            .into()
    }

    /// The numbers of the cell whose centre is `point`.
    pub(crate) fn numbers_of(self, point: Point) -> Point {
        let number = |value: f64| match self.count(2.0 * value) {
            Some(halves) => (halves - 1) as f64 / 2.0,
            None => sum([value / self.get(), -0.5]),
        };
        Point::new(number(point.x), number(point.y))
    }
}
