//! Options that are set by name.

use super::option_table::{FLAGS, Flag, READ, Takes};
use super::option_values::items;
use super::options::Options;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::fix::Fix;
use crate::grid::Value;
use crate::json::Tokens;
use crate::rules::Rules;

impl Options {
    /// Every option, in the order of the command's help.
    pub const FLAGS: &'static [Flag] = FLAGS;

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
        let Some(flag) = FLAGS.iter().find(|flag| letters(flag.name).eq(letters(name))) else {
            return Err(Error::invalid(format!("there is no option {}", quoted(name))));
        };
        let value = value.into();
        let is_off = value.as_json() == "false" && flag.takes != Takes::Symbol;
        if is_off || matches!(value.as_json(), "null" | "[]") {
            return Ok(self);
        }
        let outcome = match flag.takes {
            Takes::Several(_) => {
                items(&value).iter().try_for_each(|item| (flag.set)(&mut self, item))
            }
            _ => (flag.set)(&mut self, &value),
        };
        outcome.map_err(|error| error.about(&format!("option {}", quoted(name))))?;
        self.given.push((name.into(), flag.calls));
        Ok(self)
    }

    /// Sets the option `rules`.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.given.push(("rules".into(), READ));
        Self { reader: self.reader.with_rules(rules), ..self }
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
}

/// Whether two spellings are of one option.
#[cfg(feature = "tiled")]
pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// What counts in a name.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !matches!(byte, b'-' | b'_')).map(|byte| byte.to_ascii_lowercase())
}
