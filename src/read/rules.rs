//! Rules, as a user writes them.

use std::io::Read;

use super::fields::Fields;
use super::turning::{self, refuse_others};
use super::{keys, settings};
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::grid::Directions;
use crate::json::{Input, Member, Node, Tokens};
use crate::limits;
use crate::math::Step;
use crate::rules::ring::{list, point};
use crate::rules::{Definition, Options, Role, Rule, Rules, Source, Turning};

impl Rules {
    /// The JSON Schema of rules, for an editor to complete against.
    pub const SCHEMA: &'static str = include_str!("../../data/rules.schema.json");

    /// Reads rules from JSON, which may have comments and the other liberties of a piece file.
    ///
    /// # Errors
    ///
    /// At the first fault, with its place in `json`.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::read(json.as_bytes())
    }

    /// The same for a file.
    ///
    /// # Errors
    ///
    /// As [`from_json`](Self::from_json), and if `input` cannot be read.
    pub fn read(input: impl Read) -> Result<Self> {
        let (tokens, root) = Tokens::document(Input::new(input).document()?)?;
        let root = tokens.root(root);
        definition(root).map(Self::from).map_err(|error| root.locate(error))
    }
}

fn definition(root: Node) -> Result<Definition> {
    const EXAMPLE: &str = r#"write them as {"each": "rooms.*", "fields": {"floor": "grid"}}"#;
    let mut own = Fields::new(root.members())?;
    let keys = ["$schema", "each", "y_axis", "grid_step", "cell_size", "origin", "fields"];
    let [_, each, y_axis, grid_step, cell_size, origin, fields] =
        keys.map(|key| own.take_named(key).filter(|value| !value.is_null()));
    refuse_others(&own, &keys[1..])?;
    let fields = fields.filter(|fields| fields.is_object());
    let fields = fields.ok_or_else(|| root.expected("rules with \"fields\"").with_help(EXAMPLE))?;
    if fields.len() > limits::FIELDS {
        let error = Error::limit(format!("rules may have at most {} fields", limits::FIELDS));
        return Err(fields
            .blame(error)
            .with_help("a * in a path stands for every member or entry"));
    }
    let path = |node: Node| node.string().map(String::from).ok_or_else(|| node.expected("a path"));
    Ok(Definition {
        each: each.map(path).transpose()?.unwrap_or_default(),
        y_axis: y_axis.map(settings::y_axis).transpose()?,
        grid_step: grid_step.map(settings::grid).transpose()?,
        cell_size: cell_size.map(cell_size_source).transpose()?,
        origin: origin.map(|node| source(node, point)).transpose()?,
        fields: Fields::case_sensitive(fields.members())?
            .members()
            .map(rule)
            .collect::<Result<_>>()?,
    })
}

/// A number in quotes is a number here as anywhere, and no path.
fn cell_size_source(node: Node) -> Result<Source<Step>> {
    match node.number() {
        Some(_) => settings::step(node).map(Source::Value),
        None => source(node, settings::step),
    }
}

fn source<T>(node: Node, read: fn(Node) -> Result<T>) -> Result<Source<T>> {
    node.string()
        .map_or_else(|| read(node).map(Source::Value), |path| Ok(Source::Path(path.into())))
}

/// `"path": "role"`, or `"path": {"role": …}` with options.
fn rule(member: &Member) -> Result<Rule> {
    let (path, mut own) = (member.name(), Fields::new(member.value.members())?);
    let name = own.take_named("role").unwrap_or(member.value);
    let Some(&(role, _, keys)) = Role::ALL.iter().find(|role| name.is_word(role.1)) else {
        let words = Role::ALL.iter().map(|role| role.1);
        let help = match keys::slip(&name.string().unwrap_or_default(), words.clone()) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => format!("the roles are {}", words.collect::<Vec<_>>().join(", ")),
        };
        return Err(name.expected(&format!("a role for {}", quoted(&path))).with_help(help));
    };
    let mut options = Options::default();
    for &key in keys {
        if let Some(value) = own.take_named(key).filter(|value| !value.is_null()) {
            set_option(&mut options, key, value).map_err(|error| value.blame(error))?;
        }
    }
    refuse_others(&own, &[&["role"], keys].concat())?;
    if role == Role::Facing && options.directions.is_empty() && options.set.is_none() {
        options.set = Some("compass".parse()?);
    }
    Ok(Rule::new(path, role).with(options))
}

fn directions(node: Node) -> Result<Directions> {
    let set = turning::directions(node)?;
    match set.unclear_value() {
        None => Ok(set),
        Some(value) => Err(node
            .error(format!(
                "{} stands twice in the set, and would turn into two values",
                quoted(&value.symbol())
            ))
            .with_help("a value may repeat only if all do, as in a, b, a, b")),
    }
}

fn set_option(options: &mut Options, key: &str, value: Node) -> Result<()> {
    let number = |wanted: &str, fits: fn(f64) -> bool| {
        value
            .number()
            .filter(|&own| own.is_finite() && fits(own))
            .ok_or_else(|| value.expected(wanted))
    };
    let switch = || value.text().parse::<bool>().map_err(|_| value.expected("true or false"));
    match key {
        "directions" if value.is_string() => options.directions = vec![directions(value)?],
        "directions" => {
            let mut sets = list(value, "sets of directions")?.map(|set| {
                directions(set).map_err(|error| {
                    error.with_help(r#"list sets, as in ["arrows", ["a", "b", "c", "d"]]"#)
                })
            });
            // This refuses a value that is in two sets.
            let all = sets.try_fold(Turning::new(), |all, set| all.with_directions(set?))?;
            options.directions = all.sets().to_vec();
        }
        "set" => options.set = Some(directions(value)?),
        "square" => {
            let fits = |side| (0.0..=limits::UNSNAPPED).contains(&side);
            options.square = Some(number("a side from 0 to 10^15", fits)?)
        }
        "full" if value.is_word("radians") => options.full = Some(std::f64::consts::TAU),
        "full" => {
            let fits = |full| (1.0..=limits::UNSNAPPED).contains(&full);
            options.full = Some(number("a whole turn from 1 to 10^15, or \"radians\"", fits)?)
        }
        "start" => {
            options.start =
                number("a bearing from -360 to 360 degrees", |start| start.abs() <= 360.0)?
        }
        "points" => options.takes_points = switch()?,
        "ccw" => options.is_ccw = switch()?,
        "ordered" => options.is_ordered = switch()?,
        _ => return Err(Error::invalid(format!("there is no option {}", quoted(key)))),
    }
    Ok(())
}
