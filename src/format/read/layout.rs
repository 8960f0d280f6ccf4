//! Finds where in a document its pieces are.

use super::containers::Search;
use super::fields::{self, Fields};
use super::holding::is_single_piece;
use super::look::Look;
use super::notes::{Fact, Notes};
use super::options::Reader;
use super::points::is_cell;
use super::recognise::holds_native_shape;
use super::scope::{Home, Run};
use super::{geojson, tiled};
use crate::error::Result;
use crate::format::json::{Index, Member, Node, Source, Stretch, check_nesting, stretches};
use crate::format::keys::DOCUMENT_KEYS;
use crate::math::{Point, YAxis};
use crate::piece::{Header, Settings};
use crate::warning::Warning;

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// What the document states, for the pieces that do not.
    pub(super) settings: Settings,
    /// The header to write.
    pub(super) header: Header,
    pub(super) runs: Vec<Run>,
    pub(super) warnings: Vec<Warning>,
}

impl Layout {
    pub(super) fn of(
        source: &Source,
        index: Index,
        reader: &Reader,
        notes: &Notes,
    ) -> Result<Self> {
        let mut layout = Self::default();
        let root = source.node(index.root.clone());
        let members = members(source.text(), &index);
        // The index has already cut the native list, so the text need not be gone through again.
        match index.list.as_ref().filter(|_| is_native(source.text(), &index)) {
            Some(list) => {
                members.clone().try_for_each(|member| check_nesting(member.value, 1))?;
                layout.settings = layout.take_header(Fields::new(members)?, "")?;
                let home = Home::List(1 + usize::from(root.is_object()));
                layout.runs =
                    list.iter().cloned().map(|stretch| Run::new(stretch, home.clone())).collect();
            }
            None => {
                check_nesting(root, 0)?;
                layout.find(root, reader, notes)?;
            }
        }
        layout.header.settings = reader.settings.or(&layout.settings).or(&layout.header.settings);
        for run in &mut layout.runs {
            run.settings = run.settings.or(&layout.settings);
        }
        Ok(layout)
    }

    fn find(&mut self, root: Node, reader: &Reader, notes: &Notes) -> Result<()> {
        if let Some(key) = geojson::collection_key(root) {
            let mut fields = geojson::own_members(root, notes)?;
            let list = fields.take_named(key).filter(|list| list.is_array());
            let list =
                list.ok_or_else(|| root.error(format!("the collection has no list of \"{key}\"")))?;
            self.settings = fields.take_settings(false)?;
            self.header.properties = fields.properties();
            self.push_list(list, "");
            self.show_axis_of(list.first().unwrap_or(list), YAxis::Up);
        } else if tiled::is_map(root) {
            let mut fields = Fields::new(root.members())?;
            let [layers, ..] = ["layers", "type", "version"].map(|key| fields.take_named(key));
            notes.add(Fact::Container("a Tiled map".into()));
            if fields.peek("orientation").is_some_and(|kind| kind.text == "\"isometric\"") {
                notes.add(Fact::Reading(
                    "isometric coordinates as they are stored, not as they are drawn",
                ));
            }
            self.header.properties = fields.properties();
            tiled::find_objects(layers.unwrap_or(root), Point::default(), notes, &mut self.runs)?;
        } else if root.is_array() && Look::of(root).is_none() {
            self.push_list(root, "");
        } else if root.is_object() && !is_single_piece(root, reader) {
            Search { layout: self, reader, notes }.run(root)?;
        } else {
            self.runs.push(Run::new(Stretch { span: root.span(), before: 0 }, Home::Alone));
            self.show_axis_of(
                root,
                if geojson::is_feature(root) { YAxis::Up } else { YAxis::Down },
            );
        }
        Ok(())
    }

    /// Writes the axis of the first piece on the document, where a reader looks for it.
    fn show_axis_of(&mut self, piece: Node, default: YAxis) {
        let holder = piece.get("properties").filter(|_| default == YAxis::Up).unwrap_or(piece);
        let own = holder.get("y_axis").and_then(|node| fields::y_axis(node).ok());
        self.header.settings.y_axis = own.or(Some(default));
    }

    pub(super) fn push_list(&mut self, list: Node, prefix: &str) {
        let runs = stretches(list.items().map(Node::span)).into_iter();
        self.runs.extend(
            runs.map(|stretch| Run {
                prefix: prefix.to_owned(),
                ..Run::new(stretch, Home::List(0))
            }),
        );
    }

    /// Takes the settings from the keys beside the pieces, and copies the others after `path`.
    pub(super) fn take_header(&mut self, mut fields: Fields, path: &str) -> Result<Settings> {
        if path.is_empty() {
            fields.take_version()?;
        }
        let own = fields.take_settings(true)?;
        self.warnings.extend(fields.slips(DOCUMENT_KEYS[2..].iter().copied()));
        let properties = fields.properties().into_iter();
        self.header
            .properties
            .extend(properties.map(|(key, value)| (format!("{path}{key}").into(), value)));
        Ok(own)
    }
}

fn members<'a>(text: &'a str, index: &Index) -> impl Iterator<Item = Member<'a>> + Clone {
    index
        .members
        .iter()
        .map(|[key, value]| Member::new(Node::at(text, key.clone()), Node::at(text, value.clone())))
}

/// Whether the list that `index` has cut is known to be the document's pieces.
pub(super) fn is_native(text: &str, index: &Index) -> bool {
    let root = Node::at(text, index.root.clone());
    if root.is_array() {
        root.first().is_some_and(|first| first.is_object() && !is_cell(first))
    } else {
        !members(text, index).any(|member| member.is("pieces") || holds_native_shape(&member))
    }
}
