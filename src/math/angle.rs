//! Angles, and the frame that gives "clockwise" its meaning.

use std::f64::consts::FRAC_1_SQRT_2;
use std::fmt;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};
use std::str::FromStr;

use approx::AbsDiffEq;
use glam::DVec2;

use super::decimal::Decimal;
use super::number::{self, Shown};
use crate::error::{Error, Result};
use crate::escape::quoted;

/// Which way y grows. x always grows to the right.
///
/// ```
/// use polyturn::{Angle, Point, Rotation, YAxis};
///
/// // Clockwise takes "right" to "below" under both.
/// let turn = Rotation::new(Angle::RIGHT);
/// assert_eq!(turn.with_y_axis(YAxis::Down).apply([1, 0])?, Point::new(0.0, 1.0));
/// assert_eq!(turn.with_y_axis(YAxis::Up).apply([1, 0])?, Point::new(0.0, -1.0));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum YAxis {
    /// As on screens and in arrays.
    #[default]
    Down,
    /// As in mathematics and on maps.
    Up,
}

impl YAxis {
    /// The change in y of one step down, as seen.
    pub(crate) fn downward(self) -> i64 {
        match self {
            Self::Down => 1,
            Self::Up => -1,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Up => "up",
        }
    }
}

/// One of the three turns that keep a square grid, written `cw`, `half` and `ccw`.
///
/// ```
/// use polyturn::{Angle, Spin};
///
/// assert_eq!(Angle::from(Spin::Ccw), Angle::LEFT);
/// assert_eq!("half".parse::<Spin>().ok(), Some(Spin::Half));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spin {
    /// A quarter turn clockwise.
    Cw,
    /// A half turn.
    Half,
    /// A quarter turn counter-clockwise.
    Ccw,
}

impl Spin {
    pub(crate) const ALL: [Self; 3] = [Self::Cw, Self::Half, Self::Ccw];

    /// Quarter turns clockwise.
    #[inline]
    pub(crate) fn quarters(self) -> usize {
        self as usize + 1
    }
}

impl fmt::Display for Spin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["cw", "half", "ccw"][*self as usize])
    }
}

impl FromStr for Spin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spin =
            Self::ALL.into_iter().find(|spin| spin.to_string().eq_ignore_ascii_case(text.trim()));
        spin.ok_or_else(|| {
            Error::invalid(format!("there is no turn {}", quoted(text)))
                .with_help("the turns are cw, ccw and half")
        })
    }
}

/// An angle with a direction as seen, whichever way y grows.
///
/// The degrees mean the decimal that they print as, and whole turns are removed exactly. Angles
/// add, subtract and negate as decimals, so 0.1° and 0.2° make 0.3°.
///
/// ```
/// use polyturn::Angle;
///
/// assert_eq!(Angle::cw(-450)?, Angle::LEFT);
/// assert_eq!(Angle::ccw(0.1)?.cw_degrees(), 359.9);
/// assert_eq!(Angle::cw(30)? + Angle::cw(60)?, -Angle::LEFT);
/// assert_eq!(Angle::HALF.to_string(), "180°");
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Angle {
    /// The nearest number of quarter turns, from 0 to 3.
    pub(super) quarters: u8,
    pub(super) rest: Rest,
}

/// What is left of an angle beside its quarter turns: at most 45° either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rest {
    pub(super) digits: i64,
    pub(super) exponent: i32,
    pub(super) cos_sin: DVec2,
}

impl Rest {
    const NONE: Self = Self { digits: 0, exponent: 0, cos_sin: DVec2::X };

    fn new(mut digits: i64, mut exponent: i32) -> Self {
        if digits == 0 {
            return Self::NONE;
        }
        while digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        // libm gives the same bits on every platform, which the standard library does not.
        let (sin, cos) = match (digits.abs(), exponent) {
            (3, 1) => (0.5, 0.75_f64.sqrt()),
            (45, 0) => (FRAC_1_SQRT_2, FRAC_1_SQRT_2),
            (size, _) => libm::sincos(number::join(size, exponent).to_radians()),
        };
        Self { digits, exponent, cos_sin: DVec2::new(cos, sin.copysign(digits as f64)) }
    }

    fn degrees(self) -> Decimal {
        Decimal::new(self.digits, self.exponent)
    }

    pub(super) fn negated(self) -> Self {
        Self { digits: -self.digits, cos_sin: self.cos_sin.with_y(-self.cos_sin.y), ..self }
    }
}

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self::quarters(0);
    /// 90° clockwise.
    pub const RIGHT: Self = Self::quarters(1);
    /// 180°.
    pub const HALF: Self = Self::quarters(2);
    /// 90° counter-clockwise.
    pub const LEFT: Self = Self::quarters(3);

    /// `degrees` clockwise.
    ///
    /// # Errors
    ///
    /// If `degrees` is infinite or NaN.
    ///
    /// ```
    /// use polyturn::Angle;
    ///
    /// assert_eq!(Angle::cw(90)?, Angle::RIGHT);
    /// assert!(Angle::cw(f64::NAN).is_err());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn cw(degrees: impl Into<f64>) -> Result<Self> {
        let degrees = degrees.into();
        if !degrees.is_finite() {
            return Err(Error::invalid("an angle must be a finite number of degrees"));
        }
        Ok(Self::exact(&Decimal::of(degrees)))
    }

    /// `degrees` counter-clockwise.
    ///
    /// # Errors
    ///
    /// If `degrees` is infinite or NaN.
    ///
    /// ```
    /// use polyturn::Angle;
    ///
    /// assert_eq!(Angle::ccw(30)?, Angle::cw(330)?);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn ccw(degrees: impl Into<f64>) -> Result<Self> {
        Self::cw(-degrees.into())
    }

    /// The degrees clockwise, from 0 to 360.
    pub fn cw_degrees(self) -> f64 {
        let quarters = if self.quarters == 0 && self.rest.digits < 0 { 4 } else { self.quarters };
        (&Decimal::new(i32::from(quarters) * 90, 0) + &self.rest.degrees()).to_f64()
    }

    /// `radians` clockwise, as an `f32` or an `f64`.
    ///
    /// No float is exactly π/2. So one that is a whole number of degrees but for the rounding of its
    /// type, as each multiple of `FRAC_PI_2` is, means exactly that.
    ///
    /// # Errors
    ///
    /// If `radians` is infinite or NaN.
    ///
    /// ```
    /// use polyturn::Angle;
    ///
    /// assert_eq!(Angle::from_cw_radians(3.0 * std::f32::consts::FRAC_PI_2)?, Angle::LEFT);
    /// assert_eq!(Angle::from_ccw_radians(std::f64::consts::FRAC_PI_6)?, Angle::ccw(30)?);
    /// assert_eq!(Angle::HALF.cw_radians(), std::f64::consts::PI);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_cw_radians<F: Into<f64> + AbsDiffEq<Epsilon = F>>(radians: F) -> Result<Self> {
        let degrees = radians.into().to_degrees();
        let rounding = 2.0 * F::default_epsilon().into() * degrees.abs();
        let mut whole = [90.0, 1.0].into_iter().map(|unit| (degrees / unit).round() * unit);
        Self::cw(whole.find(|whole| (whole - degrees).abs() <= rounding).unwrap_or(degrees))
    }

    /// `radians` counter-clockwise.
    ///
    /// # Errors
    ///
    /// As [`from_cw_radians`](Self::from_cw_radians), which has an example.
    pub fn from_ccw_radians<F: Into<f64> + AbsDiffEq<Epsilon = F>>(radians: F) -> Result<Self> {
        Self::from_cw_radians(radians).map(Neg::neg)
    }

    /// The radians clockwise, from 0 to 2π.
    pub fn cw_radians(self) -> f64 {
        self.cw_degrees().to_radians()
    }

    pub(crate) const fn quarters(count: usize) -> Self {
        Self { quarters: (count % 4) as u8, rest: Rest::NONE }
    }

    /// So many turns of 60°.
    pub(crate) fn sixths(count: usize) -> Self {
        let (quarters, rest) = [(0, 0), (1, -30), (1, 30), (2, 0), (3, -30), (3, 30)][count % 6];
        Self { quarters, rest: Rest::new(rest, 0) }
    }

    fn exact(degrees: &Decimal) -> Self {
        let eighth = Decimal::new(45, 0);
        let (quarters, rest) = (degrees + &eighth).divide(&Decimal::new(90, 0));
        // The rest is no larger than the angle and has no more decimals, so its digits fit.
        let (digits, exponent) = (&rest - &eighth).small().unwrap_or((0, 0));
        let quarters = (quarters % 4_i32).rem_euclid(4) as u8;
        Self { quarters, rest: Rest::new(digits, exponent) }
    }

    #[inline]
    pub(crate) fn is_right(self) -> bool {
        self.rest.digits == 0
    }

    /// The angle from +x toward +y. This is the one place where the y axis becomes a sign.
    #[inline]
    pub(super) fn toward_y(self, y_axis: YAxis) -> Self {
        match y_axis {
            YAxis::Down => self,
            YAxis::Up => self.negated(),
        }
    }

    pub(crate) fn negated(self) -> Self {
        Self { quarters: (4 - self.quarters) % 4, rest: self.rest.negated() }
    }

    /// The cosine and sine, with quarter turns applied exactly.
    #[inline]
    pub(super) fn cos_sin(self) -> DVec2 {
        let unit = self.rest.cos_sin;
        let unit = if self.quarters % 2 == 1 { unit.perp() } else { unit };
        if self.quarters >= 2 { -unit } else { unit }
    }
}

impl Default for Angle {
    fn default() -> Self {
        Self::ZERO
    }
}

/// A sum with more than 18 digits is rounded as an `f64` is.
impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let rest = &self.rest.degrees() + &other.rest.degrees();
        let sum =
            Self::exact(&if rest.small().is_some() { rest } else { Decimal::of(rest.to_f64()) });
        Self { quarters: (self.quarters + other.quarters + sum.quarters) % 4, ..sum }
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.negated())
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        // Not `negated`, which spells 45° in a second way that compares unequal.
        Self::ZERO - self
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<Spin> for Angle {
    fn from(spin: Spin) -> Self {
        Self::quarters(spin.quarters())
    }
}

impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}°", Shown(self.cw_degrees()))
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Angle({self} clockwise)")
    }
}
