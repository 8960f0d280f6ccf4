//! The setting `turning` as JSON, and a set of directions as a flag spells it.

use std::str::FromStr;

use super::fields::Fields;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::grid::{Directions, Value};
use crate::json::{Node, Tokens};
use crate::rules::Turning;
use crate::rules::ring::list;

/// A built-in name, JSON as in a file, or values with commas between them.
impl FromStr for Directions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.starts_with(['[', '{']) {
            let (tokens, root) = Tokens::document(text.to_owned())?;
            directions(tokens.root(root))
        } else if text.contains(',') {
            Self::new(text.split(',').map(|value| Value::from_symbol(value.trim())))
        } else {
            Self::builtin(text)
        }
    }
}

pub(crate) fn turning(node: Node) -> Result<Turning> {
    if !node.is_object() {
        return Err(node
            .expected("an object")
            .with_help("write it as {\"directions\": [\"arrows\"], \"carry\": [\"doors\"]}"));
    }
    let mut fields = Fields::new(node.members())?;
    let [sets, facing, carry, sides] =
        ["directions", "facing", "carry", "sides"].map(|key| fields.take_named(key));
    refuse_others(&fields, &["directions", "facing", "carry", "sides"])?;
    let mut turning = Turning::new();
    for set in sets.map(|sets| list(sets, "sets of directions")).transpose()?.into_iter().flatten()
    {
        turning = turning.with_directions(directions(set)?).map_err(|error| set.blame(error))?;
    }
    if let Some(other) = facing.filter(|facing| !facing.is_object()) {
        return Err(other
            .expected("a set for each key")
            .with_help("write it as {\"dir\": \"compass\"}"));
    }
    for member in Fields::case_sensitive(facing.into_iter().flat_map(Node::members))?.members() {
        turning = turning.with_facing(&member.name(), directions(member.value)?);
    }
    let turning = keys(carry)?.iter().fold(turning, |turning, key| turning.with_carry(key));
    Ok(keys(sides)?.iter().fold(turning, |turning, key| turning.with_sides(key)))
}

fn keys(node: Option<Node>) -> Result<Vec<String>> {
    let items = node.map(|node| list(node, "keys")).transpose()?.into_iter().flatten();
    items.map(|key| key.string().map(String::from).ok_or_else(|| key.expected("a key"))).collect()
}

pub(crate) fn directions(node: Node) -> Result<Directions> {
    let values = |node| list(node, "values").map(|values| values.map(Node::symbol));
    let set = || {
        if let Some(name) = node.string() {
            return Directions::builtin(&name);
        } else if node.is_array()
            && node.len() > 1
            && node.items().all(|set| set.get("values").is_some())
        {
            let mut sets = node.items().map(directions);
            let first = sets.next().expect("there are several")?;
            return sets.try_fold(first, |all, set| Ok(all.joined(&set?)));
        } else if !node.is_object() {
            return Directions::new(values(node)?);
        }
        let mut fields = Fields::new(node.members())?;
        let [own, start, mirrored] =
            ["values", "start", "mirrored"].map(|key| fields.take_named(key));
        refuse_others(&fields, &["values", "start", "mirrored"])?;
        let mut set =
            Directions::new(values(own.ok_or_else(|| node.expected("a set with \"values\""))?)?)?;
        if let Some(start) = start {
            set = set.with_start(
                start.number().ok_or_else(|| start.expected("a bearing in degrees"))?,
            )?;
        }
        match mirrored {
            Some(mirrored) => {
                set.with_mirrored(values(mirrored)?).map_err(|error| mirrored.blame(error))
            }
            None => Ok(set),
        }
    };
    set().map_err(|error| node.blame(error))
}

pub(super) fn refuse_others(fields: &Fields, known: &[&str]) -> Result<()> {
    fields.members().next().map_or(Ok(()), |other| {
        let error = other.key.error(format!("there is no key {} here", quoted(&other.name())));
        let known: Vec<String> = known.iter().map(|key| quoted(key)).collect();
        Err(error.with_help(format!("the keys are {}", known.join(", "))))
    })
}
