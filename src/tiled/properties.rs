//! Custom properties, and those of them that point somewhere.

use super::element::{Element, Field};
use crate::escape::quoted;
use crate::grid::{Directions, Value};
use crate::json::Patches;
use crate::rules::{Motion, direction};
use crate::warning::{Warning, WarningKind};

pub(super) struct Property<'a> {
    /// With a dot before a member of a class, as in `door.side`.
    name: String,
    pub(super) value: &'a Field<'a>,
    pub(super) is_file: bool,
}

/// The properties of `owner`, with the members of classes and the items of lists.
pub(super) fn of<'a>(owner: &'a Element<'a>) -> Vec<Property<'a>> {
    let mut found = Vec::new();
    owner.all("property").for_each(|property| add_typed(property, "", &mut found));
    // Before Tiled 1.2, JSON had the values in one object and their types in another.
    for (values, types) in
        [("properties", "propertytypes"), ("tileproperties", "tilepropertytypes")]
    {
        owner.all(values).for_each(|own| add_members(own, owner.child(types), "", &mut found));
    }
    found
}

fn joined(outer: &str, name: &str) -> String {
    [outer, if outer.is_empty() || name.is_empty() { "" } else { "." }, name].concat()
}

fn add_typed<'a>(property: &'a Element<'a>, outer: &str, found: &mut Vec<Property<'a>>) {
    let (name, kind) = (joined(outer, property.text("name")), property.text("type"));
    for child in &property.children {
        match &*child.tag {
            "value" if kind != "list" => add_members(child, None, &name, found),
            _ => add_typed(child, &name, found),
        }
    }
    if let Some(value) = property.field("value").filter(|own| own.is_scalar()) {
        found.push(Property { name, value, is_file: kind == "file" });
    }
}

fn add_members<'a>(
    values: &'a Element<'a>,
    types: Option<&Element>,
    outer: &str,
    found: &mut Vec<Property<'a>>,
) {
    for value in values.fields.iter().filter(|own| own.is_scalar()) {
        let is_file = types.is_some_and(|own| own.text(&value.key) == "file");
        found.push(Property { name: joined(outer, &value.key), value, is_file });
    }
    for child in &values.children {
        let types = types.and_then(|own| own.children.iter().find(|own| own.tag == child.tag));
        add_members(child, types, &joined(outer, &child.tag), found);
    }
}

/// Turns the properties that `--facing` names.
pub(super) struct Facings<'a> {
    sets: &'a [(String, Directions)],
    is_found: Vec<bool>,
    pub(super) warnings: Vec<Warning>,
}

impl<'a> Facings<'a> {
    pub(super) fn new(sets: &'a [(String, Directions)]) -> Self {
        Self { sets, is_found: vec![false; sets.len()], warnings: Vec::new() }
    }

    /// The names that no property has had.
    pub(super) fn missing(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().zip(&self.is_found).filter(|own| !own.1).map(|own| &*own.0.0)
    }

    pub(super) fn turn(&mut self, owner: &Element, motion: &Motion, patches: &mut Patches) {
        if self.sets.is_empty() {
            return;
        }
        for Property { name, value, is_file } in of(owner) {
            let index = self.sets.iter().position(|own| own.0 == name);
            let Some(index) = index.filter(|_| !is_file) else { continue };
            self.is_found[index] = true;
            // An enum of flags has its words with commas between them.
            let words = value.text.split(',').map(|word| self.word(word, index, motion));
            value.set(patches, &words.collect::<Vec<_>>().join(","));
        }
    }

    fn word(&mut self, typed: &str, index: usize, motion: &Motion) -> String {
        let ((name, set), word) = (&self.sets[index], typed.trim());
        let new = direction([set].into_iter(), &Value::from(word), motion, &mut self.warnings);
        let is_told = self.warnings.iter().any(|own| own.kind() == WarningKind::UnknownDirection);
        if new.is_none() && !word.is_empty() && !is_told {
            let (word, name) = (quoted(word), quoted(name));
            let message = format!(
                "{word} in the property {name} is no direction that its set can turn, so it stays; --facing NAME=a,b,c,d names another set"
            );
            self.warnings.push(Warning::new(WarningKind::UnknownDirection, message));
        }
        new.map_or(typed.to_owned(), |new| typed.replacen(word, &new.symbol(), 1))
    }
}
