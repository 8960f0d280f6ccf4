//! A JSON value that belongs to the user.

use std::borrow::Cow;
use std::fmt;

use compact_str::{CompactString, ToCompactString};
use serde::de::DeserializeOwned;

use crate::escape::push_json_string;
use crate::math::number::push_number;

/// The value of a cell or of a user's key: any JSON, kept as compact text.
///
/// Keeping the text means that a 30-digit id comes out as it went in. Values are equal when their
/// texts are. `Display` gives the JSON.
///
/// ```
/// use polyturn::Value;
///
/// assert_eq!(Value::from("red").as_json(), r#""red""#);
/// assert_eq!(Value::from(7).parse::<u8>(), Some(7));
/// assert_eq!(Value::from(true).parse::<String>(), None);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value(CompactString);

impl Value {
    /// The value as JSON, on one line.
    pub fn as_json(&self) -> &str {
        &self.0
    }

    /// The value as any type that serde can read from it, or `None` if it is not one.
    pub fn parse<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&self.0).ok()
    }

    /// `json` must be valid and compact.
    #[inline]
    pub(crate) fn raw(json: impl Into<CompactString>) -> Self {
        Self(json.into())
    }

    #[inline]
    pub(super) fn digit(digit: u8) -> Self {
        Self::raw(&"0123456789"[digit.into()..=digit.into()])
    }

    pub(super) const fn fixed(json: &'static str) -> Self {
        Self(CompactString::const_new(json))
    }

    /// The value that a character of a row, or a symbol on the command line, stands for.
    pub(crate) fn from_symbol(symbol: &str) -> Self {
        let is_number =
            symbol.parse::<i64>().is_ok_and(|number| number.to_compact_string() == symbol);
        if is_number { Self::raw(symbol) } else { Self::from(symbol) }
    }

    /// The text of a string, or else the JSON. So `7` and `"7"` are one symbol.
    pub(crate) fn symbol(&self) -> Cow<'_, str> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) if text.contains('\\') => self.parse().map_or(text.into(), Cow::Owned),
            Some(text) => text.into(),
            None => self.as_json().into(),
        }
    }

    pub(crate) fn is_string(&self) -> bool {
        self.0.starts_with('"')
    }

    pub(crate) fn number(&self) -> Option<f64> {
        self.0
            .starts_with(|first: char| first == '-' || first.is_ascii_digit())
            .then(|| self.0.parse().ok())?
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        let mut json = String::new();
        push_json_string(&mut json, text);
        Self::raw(json.as_str())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::from(text.as_str())
    }
}

impl From<char> for Value {
    fn from(character: char) -> Self {
        Self::from(&*character.encode_utf8(&mut [0; 4]))
    }
}

/// NaN and the infinities become `null`.
impl From<f64> for Value {
    fn from(number: f64) -> Self {
        if !number.is_finite() {
            return Self::raw("null");
        }
        let mut json = String::new();
        push_number(&mut json, number);
        Self::raw(json.as_str())
    }
}

/// `None` becomes `null`.
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::raw("null"), Into::into)
    }
}

macro_rules! convert_literals {
    ($($literal:ty),*) => {$(
        impl From<$literal> for Value {
            fn from(literal: $literal) -> Self {
                Self(literal.to_compact_string())
            }
        }
    )*};
}

convert_literals!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Value({self})")
    }
}
