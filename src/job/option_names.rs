//! Each option's name, and how its value is read.

use std::str::FromStr;

use compact_str::CompactString;
use serde::de::DeserializeOwned;

use super::options::{Group, Layout, Options};
use crate::error::{Error, Result};
use crate::escape::{printable, quoted};
use crate::fix::Fix;
use crate::grid::{Directions, Form, Value};
use crate::json::Tokens;
use crate::math::{Angle, Step};
use crate::piece::Orientations;
use crate::read::{Format, Reader};
use crate::rules::Rules;
use crate::rules::Turning;

impl Options {
    /// The options that are the members of a JSON object.
    ///
    /// # Errors
    ///
    /// If it is none, or as for [`with`](Self::with).
    pub fn from_json(json: &str) -> Result<Self> {
        let (tokens, root) = Tokens::document(json.to_owned())?;
        let root = tokens.root(root);
        if !root.is_object() {
            return Err(Error::invalid("the options must be an object"));
        }
        root.members()
            .try_fold(Self::new(), |all, each| all.with(&each.name(), each.value.compact()))
    }

    /// Sets one option.
    ///
    /// # Errors
    ///
    /// If there is none of that name, or it cannot have that value.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Result<Self> {
        let letters = name.chars().filter(|letter| !matches!(letter, '-' | '_'));
        let key: CompactString = letters.map(|letter| letter.to_ascii_lowercase()).collect();
        let Some(&(_, group, set)) = OPTIONS.iter().find(|option| option.0 == key) else {
            return Err(Error::invalid(format!("there is no option {}", quoted(name))));
        };
        let value = value.into();
        if !matches!(value.as_json(), "null" | "[]")
            && (value.as_json() != "false" || key == "empty")
        {
            set(&mut self, &value)
                .map_err(|error| error.about(&format!("option {}", quoted(name))))?;
            self.given.push((name.into(), group));
        }
        Ok(self)
    }

    /// Sets the options that `fix` names.
    ///
    /// # Errors
    ///
    /// As for [`with`](Self::with).
    ///
    /// ```
    /// use polyturn::{Job, Options};
    ///
    /// let (options, json) = (Options::new().with("right", true)?, r#"{"orgin": [0,0], "cells": [[0,0]]}"#);
    /// let error = Job::rotate(options.clone())?.run(json).unwrap_err();
    /// assert!(Job::rotate(options.with_fix(&error.fixes()[0])?)?.run(json).is_ok());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn with_fix(self, fix: &Fix) -> Result<Self> {
        fix.flags().try_fold(self, |all, (flag, value)| {
            all.with(flag, value.map_or(true.into(), Value::from))
        })
    }

    fn set_angle(&mut self, angle: Angle) -> Result<()> {
        match self.angle.replace(angle) {
            Some(_) => Err(Error::invalid("give only one of cw, ccw, right and left")),
            None => Ok(()),
        }
    }

    fn degrees(&mut self, value: &Value) -> Result<f64> {
        Ok(*self.degrees.insert(typed(value, "a number of degrees")?))
    }

    fn read<T>(&mut self, with: fn(Reader, T) -> Reader, value: Result<T>) -> Result<()> {
        value.map(|value| self.reader = with(std::mem::take(&mut self.reader), value))
    }

    fn read_key(&mut self, with: fn(Reader, &str) -> Reader, key: Result<String>) -> Result<()> {
        key.map(|key| self.reader = with(std::mem::take(&mut self.reader), &key))
    }

    fn turn_each(
        &mut self,
        value: &Value,
        with: fn(Turning, &str) -> Result<Turning>,
    ) -> Result<()> {
        let turning = std::mem::take(&mut self.turning);
        self.turning = list(value)?.iter().try_fold(turning, |all, each| with(all, each))?;
        Ok(())
    }
}

type Set = fn(&mut Options, &Value) -> Result<()>;

#[rustfmt::skip]
const OPTIONS: &[(&str, Group, Set)] = &[
    ("cw", Group::Angle, |all, value| { let angle = Angle::cw(all.degrees(value)?)?; all.set_angle(angle) }),
    ("ccw", Group::Angle, |all, value| { let angle = Angle::ccw(all.degrees(value)?)?; all.set_angle(angle) }),
    ("right", Group::Angle, |all, value| switch(value).and_then(|_| all.set_angle(Angle::RIGHT))),
    ("left", Group::Angle, |all, value| switch(value).and_then(|_| all.set_angle(Angle::LEFT))),
    ("flip", Group::Flip, |all, value| switch(value).map(|on| all.flip = on)),
    ("normalize", Group::Normalize, |all, value| switch(value).map(|on| all.normalize = on)),
    ("every", Group::Table, |all, value| Orientations::every(all.degrees(value)?).map(|every| all.every = Some(every))),
    ("distinct", Group::Table, |all, value| switch(value).map(|on| all.distinct = on)),
    ("mend", Group::Table, |all, value| switch(value).map(|on| all.mend = on)),
    ("snap", Group::Snap, |all, value| word(value).map(|snap| all.snap = Some(snap))),
    ("as", Group::Snap, |all, value| forms(value).map(|forms| all.forms = forms)),
    ("cover", Group::Cover, |all, value| word(value).map(|cover| all.cover = Some(cover))),
    ("origin", Group::Place, |all, value| point(value).map(|point| all.origin = Some(point.into()))),
    ("grid", Group::Place, |all, value| step(value).map(|step| all.grid = Some(step))),
    ("yaxis", Group::Axis, |all, value| word(value).map(|axis| all.y_axis = Some(axis))),
    ("cellsize", Group::Read, |all, value| all.read(Reader::with_cell_size, step(value))),
    ("lattice", Group::Read, |all, value| all.read(Reader::with_lattice, word(value))),
    ("empty", Group::Read, |all, value| all.read_key(Reader::with_empty, text(value))),
    ("from", Group::Read, |all, value| all.read(Reader::with_format, word(value))),
    ("readas", Group::Read, |all, value| all.read(Reader::with_read_as, word(value))),
    ("lists", Group::Read, |all, value| all.read(Reader::with_lists, word(value))),
    ("pivots", Group::Read, |all, value| all.read(Reader::with_pivots, word(value))),
    ("shapekey", Group::Read, |all, value| all.read_key(Reader::with_shape_key, text(value))),
    ("pieceskey", Group::Read, |all, value| all.read_key(Reader::with_pieces_key, text(value))),
    ("stateskey", Group::Read, |all, value| all.read_key(Reader::with_states_key, text(value))),
    ("skip", Group::Read, |all, value| list(value)?.into_iter().try_for_each(|key| all.read_key(Reader::with_skip, Ok(key)))),
    ("rowcol", Group::Read, |all, value| all.read(Reader::with_row_col, switch(value))),
    ("directions", Group::Read, |all, value| all.turn_each(value, |turning, set| turning.with_directions(set.parse()?))),
    ("facing", Group::Read, |all, value| all.turn_each(value, facing)),
    ("carry", Group::Read, |all, value| all.turn_each(value, |turning, key| Ok(turning.with_carry(key)))),
    ("sides", Group::Read, |all, value| all.turn_each(value, |turning, key| Ok(turning.with_sides(key)))),
    ("rules", Group::Read, |all, value| all.read(Reader::with_rules, rules(value))),
    ("piece", Group::File, |all, value| list(value).map(|names| all.pieces = names)),
    ("strict", Group::File, |all, value| switch(value).map(|on| all.strict = on)),
    ("to", Group::Data, |all, value| layout(&text(value)?).map(|layout| all.to = Some(layout))),
    ("jobs", Group::Data, |all, value| typed(value, "a number of threads").map(|jobs| all.jobs = Some(jobs))),
    ("svg", Group::Picture, |all, value| switch(value).map(|on| all.svg = on)),
    ("color", Group::Picture, |all, value| switch(value).map(|on| all.color = on)),
    ("width", Group::Picture, |all, value| typed(value, "a number of columns").map(|width| all.width = Some(width))),
];

fn expected(what: &str, value: &Value) -> Error {
    Error::invalid(format!("expected {what}, found {}", printable(value.as_json(), 40)))
}

fn typed<T: DeserializeOwned>(value: &Value, what: &str) -> Result<T> {
    value.parse().ok_or_else(|| expected(what, value))
}

fn switch(value: &Value) -> Result<bool> {
    typed(value, "true or false")
}

fn step(value: &Value) -> Result<Step> {
    value
        .parse::<String>()
        .map_or_else(|| Step::new(typed::<f64>(value, "a number")?), |text| text.parse())
}

/// `[x, y]`, or `"x,y"` as a flag has it.
fn point(value: &Value) -> Result<[f64; 2]> {
    let listed = value.parse::<String>().map(|text| Value::from_json(&format!("[{text}]")));
    listed.and_then(|list| list.ok()?.parse()).map_or_else(|| typed(value, "[x, y]"), Ok)
}

/// A name or a symbol may be a number, as the name of a piece or the empty value of a matrix is.
fn text(value: &Value) -> Result<String> {
    match value.as_json().as_bytes()[0] {
        b'[' | b'{' | b'n' => Err(expected("a string", value)),
        _ => Ok(value.parse().unwrap_or_else(|| value.as_json().to_owned())),
    }
}

fn list(value: &Value) -> Result<Vec<String>> {
    let (tokens, root) = Tokens::of(value);
    match tokens.root(root) {
        list if list.is_array() => list.items().map(|item| text(&item.compact())).collect(),
        _ => Ok(vec![text(value)?]),
    }
}

fn word<T: FromStr<Err = Error>>(value: &Value) -> Result<T> {
    text(value)?.parse()
}

fn forms(value: &Value) -> Result<Vec<Form>> {
    list(value)?.iter().flat_map(|words| words.split(',')).map(str::parse).collect()
}

fn layout(word: &str) -> Result<Layout> {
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
fn facing(turning: Turning, text: &str) -> Result<Turning> {
    let (key, set) = text.split_once('=').unwrap_or((text, "compass"));
    Ok(turning.with_facing(key, Directions::from_str(set)?))
}

/// An object, or its text.
fn rules(value: &Value) -> Result<Rules> {
    Rules::from_json(&value.parse().unwrap_or_else(|| value.to_string()))
}
