//! A user's JSON value, to and from any format.

use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Error;
use crate::grid::Value;
use crate::json::{Node, Tokens};

impl Value {
    /// The value that `json` spells, which may have the liberties of a piece file.
    ///
    /// # Errors
    ///
    /// If it is no JSON.
    ///
    /// ```
    /// use polyturn::Value;
    ///
    /// assert_eq!(Value::from_json("{hp: [1, 2]}")?, Value::from_serde(&serde_json::json!({"hp": [1, 2]}))?);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let (tokens, root) = Tokens::document(json.to_owned())?;
        Ok(tokens.root(root).compact())
    }

    /// Any type that serde can write as JSON. [`parse`](Self::parse) is the way back.
    ///
    /// # Errors
    ///
    /// If it cannot, as for a map whose keys are lists.
    pub fn from_serde(value: &impl Serialize) -> Result<Self, Error> {
        Self::from_json(
            &serde_json::to_string(value).map_err(|error| Error::invalid(error.to_string()))?,
        )
    }
}

/// As the value itself, or in a binary format as its JSON text. Only that keeps a number of more
/// digits than `u64`, `i64` or `f64` hold.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_str(self.as_json());
        }
        let (tokens, root) = Tokens::of(self);
        Plain(tokens.root(root)).serialize(serializer)
    }
}

struct Plain<'a>(Node<'a>);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (node, text) = (self.0, self.0.text());
        if node.is_array() {
            serializer.collect_seq(node.items().map(Plain))
        } else if node.is_object() {
            let mut map = serializer.serialize_map(Some(node.len()))?;
            node.members()
                .try_for_each(|member| map.serialize_entry(&member.name(), &Plain(member.value)))?;
            map.end()
        } else if let Some(string) = node.string() {
            serializer.serialize_str(&string)
        } else if let Some(number) = node.number() {
            match (text.parse(), text.parse()) {
                (Ok(whole), _) => serializer.serialize_i64(whole),
                (_, Ok(large)) => serializer.serialize_u64(large),
                _ if text == "NaN" => serializer.serialize_f64(f64::NAN),
                _ => serializer.serialize_f64(number),
            }
        } else if node.is_null() {
            serializer.serialize_none()
        } else {
            serializer.serialize_bool(text == "true")
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = match deserializer.is_human_readable() {
            true => Json::deserialize(deserializer)?.0,
            false => String::deserialize(deserializer)?,
        };
        Self::from_json(&json).map_err(|error| de::Error::custom(error.message()))
    }
}

/// JSON text whose nesting is not yet checked. Keys keep their order.
#[derive(Default)]
struct Json(String);

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

macro_rules! scalars {
    ($($method:ident $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Self, E> {
            Ok(Self(Value::from(value).as_json().to_owned()))
        }
    )*};
}

impl<'de> Visitor<'de> for Json {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    scalars!(visit_bool bool, visit_i64 i64, visit_u64 u64, visit_f64 f64, visit_str &str);

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(Self("null".to_owned()))
    }

    fn visit_none<E: de::Error>(self) -> Result<Self, E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self, D::Error> {
        Self::deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        let mut all = Vec::new();
        while let Some(Self(item)) = items.next_element()? {
            all.push(item);
        }
        Ok(Self(format!("[{}]", all.join(","))))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut all = Vec::new();
        while let Some((Self(key), Self(value))) = members.next_entry()? {
            all.push(format!("{key}:{value}"));
        }
        Ok(Self(format!("{{{}}}", all.join(","))))
    }
}
