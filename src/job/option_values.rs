//! How the value of an option is read.

use std::str::FromStr;

use serde::de::DeserializeOwned;

use super::options::{Layout, Options};
use crate::error::{Error, Result};
use crate::escape::{printable, quoted};
use crate::grid::{Directions, Form, Value};
use crate::json::Tokens;
use crate::math::{Angle, Step};
use crate::piece::Orientations;
use crate::read::Format;
use crate::rules::{Rules, Turning};

impl Options {
    pub(super) fn set_angle(&mut self, angle: Angle) -> Result<()> {
        match self.angle.replace(angle) {
            Some(_) => Err(Error::invalid("give only one of cw, ccw, right and left")),
            None => Ok(()),
        }
    }

    pub(super) fn degrees(&mut self, value: &Value) -> Result<f64> {
        Ok(*self.degrees.insert(typed(value, "a number of degrees")?))
    }

    pub(super) fn set_every(&mut self, value: &Value) -> Result<()> {
        self.every = Some(Orientations::every(self.degrees(value)?)?);
        if self.angles.is_empty() { Ok(()) } else { Err(every_and_angles()) }
    }

    pub(super) fn add_angle(&mut self, value: &Value) -> Result<()> {
        if self.every.is_some() && self.angles.is_empty() {
            return Err(every_and_angles());
        }
        let degrees = self.degrees(value)?;
        self.angles.push(degrees);
        self.every = Some(Orientations::at(&self.angles)?);
        Ok(())
    }

    pub(super) fn set_degrees(
        &mut self,
        angle: fn(f64) -> Result<Angle>,
        value: &Value,
    ) -> Result<()> {
        let angle = angle(self.degrees(value)?)?;
        self.set_angle(angle)
    }
}

fn every_and_angles() -> Error {
    Error::invalid("give only one of every and angles")
}

fn expected(what: &str, value: &Value) -> Error {
    Error::invalid(format!("expected {what}, found {}", printable(value.as_json(), 40)))
}

pub(super) fn typed<T: DeserializeOwned>(value: &Value, what: &str) -> Result<T> {
    value.parse().ok_or_else(|| expected(what, value))
}

pub(super) fn switch(value: &Value) -> Result<bool> {
    typed(value, "true or false")
}

pub(super) fn step(value: &Value) -> Result<Step> {
    value
        .parse::<String>()
        .map_or_else(|| Step::new(typed::<f64>(value, "a number")?), |text| text.parse())
}

/// `[x, y]`, or `"x,y"` as a flag has it.
pub(super) fn point(value: &Value) -> Result<[f64; 2]> {
    let listed = |text: String| {
        let (x, y) = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(',')?;
        Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
    };
    let pair: Option<[f64; 2]> = value.parse().map_or_else(|| value.parse(), listed);
    let finite = pair.filter(|pair| pair.iter().all(|number| number.is_finite()));
    finite.ok_or_else(|| expected("two numbers, x and y", value))
}

/// A name or a symbol may be a number, as the name of a piece or the empty value of a matrix is.
pub(super) fn text(value: &Value) -> Result<String> {
    match value.as_json().as_bytes()[0] {
        b'[' | b'{' | b'n' => Err(expected("a string", value)),
        _ => Ok(value.parse().unwrap_or_else(|| value.as_json().to_owned())),
    }
}

/// The entries of a list, or else the one value.
pub(super) fn items(value: &Value) -> Vec<Value> {
    let (tokens, root) = Tokens::of(value);
    match tokens.root(root) {
        list if list.is_array() => list.items().map(|item| item.compact()).collect(),
        _ => vec![value.clone()],
    }
}

pub(super) fn word<T: FromStr<Err = Error>>(value: &Value) -> Result<T> {
    text(value)?.parse()
}

pub(super) fn forms(value: &Value) -> Result<Vec<Form>> {
    let lists = items(value).iter().map(text).collect::<Result<Vec<_>>>()?;
    lists.iter().flat_map(|words| words.split(',')).map(str::parse).collect()
}

pub(super) fn layout(word: &str) -> Result<Layout> {
    match word.parse() {
        _ if word.eq_ignore_ascii_case("same") => Ok(Layout::Same),
        Ok(format @ (Format::Json | Format::JsonLines | Format::GeoJson)) => {
            Ok(Layout::Ours(format))
        }
        _ => Err(Error::invalid(format!("there is no output format {}", quoted(word)))
            .with_help("use one of json, jsonl, geojson, same")),
    }
}

/// `KEY` or `KEY=SET`.
pub(super) fn facing(turning: Turning, text: &str) -> Result<Turning> {
    let (key, set) = text.split_once('=').unwrap_or((text, "compass"));
    Ok(turning.with_facing(key, Directions::from_str(set)?))
}

/// An object, or its text.
pub(super) fn rules(value: &Value) -> Result<Rules> {
    Rules::from_json(&value.parse().unwrap_or_else(|| value.to_string()))
}
