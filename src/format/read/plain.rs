//! A short cut for the commonest piece: a name, an origin, corners and keys of the user's own.
//!
//! It parses the text once. On anything else, a fault included, it gives up and the general
//! reader starts again, so it has no errors or readings of its own.

use std::fmt;

use compact_str::ToCompactString;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::placing::override_origin;
use super::scope::Scope;
use crate::format::json::compact;
use crate::format::keys;
use crate::geometry::{Rings, Shape};
use crate::grid::{Form, Forms};
use crate::math::Point;
use crate::piece::{Piece, Properties};

/// Longer lists of keys, and longer values, are left to the reader that checks them in full.
const MOST_KEYS: usize = 16;
const LONGEST_VALUE: usize = 200;

/// Makes up a key of a GeoJSON feature or of a document.
const NOT_PLAIN: [&str; 5] = ["version", "geometry", "coordinates", "geometries", "id"];

#[derive(Default)]
struct Plain<'a> {
    name: Option<&'a str>,
    origin: Option<[f64; 2]>,
    corners: Option<Corners>,
    properties: Properties,
    /// Whether some key matters when the piece has no name.
    has_id: bool,
}

struct Corners(Vec<Point>);

/// The piece that `text` starts with, and its length in bytes.
#[inline]
pub(super) fn read(scope: Scope, text: &str, position: usize) -> Option<(Piece, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Plain>();
    let plain = values.next()?.ok().filter(|plain| plain.name.is_some() || !plain.has_id)?;
    let (shape, None) = Shape::checked(Rings::single(plain.corners?.0)).ok()? else { return None };
    let mut piece =
        Piece::new(plain.name.unwrap_or(""), Forms::only(Form::Corners), Some(shape), None);
    if plain.name.is_none() {
        piece.name = position.to_compact_string();
    }
    piece.origin = plain.origin.map(|origin| piece.usable("", origin.into())).transpose().ok()?;
    override_origin(scope, &mut piece).ok()?;
    piece.settings = scope.reader.settings.or(scope.settings);
    piece.properties = plain.properties;
    Some((piece, values.byte_offset()))
}

impl<'de> Deserialize<'de> for Plain<'de> {
    fn deserialize<D: Deserializer<'de>>(object: D) -> Result<Self, D::Error> {
        object.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Plain<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a plain piece")
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(key) = object.next_key::<&str>()? {
            match key {
                "name" if self.name.is_none() => self.name = Some(object.next_value()?),
                "origin" if self.origin.is_none() => self.origin = Some(object.next_value()?),
                "corners" if self.corners.is_none() => self.corners = Some(object.next_value()?),
                _ if self.is_own(key) => {
                    let value = object.next_value::<&RawValue>()?.get();
                    let is_slip = || keys::slip(key, keys::spellings()).is_some();
                    if value.len() > LONGEST_VALUE || (value.starts_with(['[', '{']) && is_slip()) {
                        return Err(A::Error::custom(""));
                    }
                    self.properties.push((key.into(), compact(value)));
                }
                _ => return Err(A::Error::custom("")),
            }
        }
        Ok(self)
    }
}

impl Plain<'_> {
    fn is_own(&mut self, key: &str) -> bool {
        let special = NOT_PLAIN.iter().find(|special| special.eq_ignore_ascii_case(key.trim()));
        self.has_id |= special == Some(&"id");
        special.is_none_or(|&special| special == "id")
            && self.properties.len() < MOST_KEYS
            && self.properties.iter().all(|property| property.0 != key)
            && keys::lookup(key).is_none()
            && keys::slip(key, keys::watched()).is_none()
    }
}

impl<'de> Deserialize<'de> for Corners {
    fn deserialize<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        list.deserialize_seq(Self(Vec::with_capacity(16)))
    }
}

impl<'de> Visitor<'de> for Corners {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("points")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(corner) = list.next_element::<[f64; 2]>()? {
            if self.0.len() == Shape::MOST_POINTS {
                return Err(A::Error::custom(""));
            }
            self.0.push(corner.into());
        }
        Ok(self)
    }
}
