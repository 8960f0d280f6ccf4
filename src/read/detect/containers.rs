//! Finds the pieces in an object: a map of names, or wrappers around maps and lists.

use super::copied::meant;
use super::look::is_grid_of_lists;
use super::members::DEEPEST;
use super::piece::no_shape;
use super::roles::{Place, Role, Siblings};
use super::summary::Members;
use crate::error::Result;
use crate::escape::quoted;
use crate::json::path::{self, Step};
use crate::json::{Member, Node, Stretches};
use crate::piece::Settings;
use crate::read::fields::Fields;
use crate::read::keys::SETTING_KEYS;
use crate::read::options::Reader;
use crate::read::plan::{Container, Doubt, Fact, FilePlan, Guess, Remark, Section};
use crate::read::settings::Owner;

pub(super) struct Search<'a> {
    reader: &'a Reader,
    pub(super) plan: FilePlan,
    /// The members that were copied without a doubt, though no flag says so.
    pub(super) copied: Vec<Member<'a>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(reader: &'a Reader) -> Self {
        Self { reader, plan: FilePlan::default(), copied: Vec::new() }
    }

    /// Takes the list under `pieces` of a native document.
    pub(super) fn native(&mut self, root: Node<'a>, list: Node) -> Result<()> {
        let place = Place { is_stated: true, ..Place::default() };
        self.push_list(list, &place);
        let mut fields = Fields::new(root.members())?;
        fields.take_named("pieces");
        self.copied.extend(fields.members());
        self.take_header(fields, &place, 0, true)
    }

    /// Follows `--pieces-key` from `node`, and copies all that lies beside the way.
    pub(super) fn follow(&mut self, node: Node<'a>, path: &str, place: &Place) -> Result<()> {
        let place = &Place { is_stated: true, ..place.clone() };
        if path::is_end(path) {
            return self.take_all(node, place, DEEPEST);
        }
        let (mut fields, first) = (Fields::new(node.members())?, self.plan.sections.len());
        let (only, rest) = match node.step(path) {
            Step::One(inner, rest) => (Some(inner.start()), rest),
            Step::Every(rest) => (None, rest),
            Step::Several | Step::Nowhere(_) => {
                let key = quoted(path.split('.').next().unwrap_or(path));
                let error = node.error(format!("--pieces-key leads to {key}, which is not here"));
                return Err(error
                    .with_help("give the keys that lead to the pieces, with dots between them"));
            }
        };
        let mut beside = Vec::new();
        for (index, (key, value)) in node.children_with_keys().enumerate() {
            let name =
                key.map_or_else(|| index.to_string().into(), |key| Member { key, value }.name());
            let mut inner = place.inside(&name);
            if only.map_or(!value.is_scalar(), |start| start == value.start()) {
                inner.prefix.extend(only.is_none().then(|| format!("{name}/")));
                self.follow(value, rest, &inner)?;
                fields.take_named(name.trim());
            } else if key.is_none() {
                beside.push((inner.path.join("/").into(), value.compact()));
            }
        }
        self.plan.header.properties.extend(beside);
        self.take_header(fields, place, first, false)
    }

    /// Takes the pieces of a list or an object that should have some.
    fn take_all(&mut self, node: Node<'a>, place: &Place, depth: usize) -> Result<()> {
        if node.is_array() {
            self.push_list(node, place);
            self.note("a list of pieces", place);
        } else if node.is_scalar() {
            return Err(node
                .expected("a list or a map of pieces")
                .with_help("correct --pieces-key"));
        } else if !self.object(node, &Members::of(node, self.reader, depth)?, place, depth)?
            && let Some(first) = node.members().next()
        {
            return Err(no_shape(first.value));
        }
        Ok(())
    }

    /// Takes the pieces in the object `node`, and says whether it found where they are.
    pub(super) fn object(
        &mut self,
        node: Node<'a>,
        members: &Members,
        place: &Place,
        depth: usize,
    ) -> Result<bool> {
        let siblings = Siblings::new(node, &members.all, place, self.reader);
        let count = siblings.pieces + siblings.wrappers;
        if count == 0 {
            return Ok(false);
        }
        let (first_section, mut neighbours) = (self.plan.sections.len(), Stretches::default());
        let (mut copied, mut has_our_list) = (Vec::new(), false);
        for (index, summary) in members.all.iter().enumerate() {
            let role = siblings.role(index);
            self.plan.remarks.extend(role.guess().cloned().map(Remark::Guess));
            if *role.chosen() == Role::Piece {
                let end =
                    members.all.get(index + 1).map_or(node.end() - 1, |next| next.start as usize);
                neighbours.push(summary.start as usize..end);
                continue;
            }
            self.push_map(&mut neighbours, place);
            let member = node.member_at(summary.start as usize);
            if *role.chosen() == Role::Copied {
                copied.push(member);
                self.copied.extend(role.guess().is_none().then_some(member));
                continue;
            }
            let mut inner = place.inside(&member.name());
            if count > 1 {
                inner.prefix = format!("{}{}/", place.prefix, member.name());
            }
            has_our_list |= member.is("pieces") && member.value.is_array();
            self.take_all(member.value, &inner, depth - 1)?;
        }
        self.push_map(&mut neighbours, place);
        if siblings.pieces > 0 {
            self.note("a map from names to pieces", place);
        }
        self.take_header(Fields::new(copied)?, place, first_section, has_our_list)?;
        Ok(true)
    }

    fn section(place: &Place, container: Container) -> Section {
        let (is_stated, prefix) = (place.is_stated, place.prefix.clone());
        Section { is_stated, prefix, ..Section::new(0..0, container) }
    }

    pub(super) fn push_list(&mut self, list: Node, place: &Place) {
        self.plan.sections.extend(Self::section(place, Container::List).for_items(list));
        // Pieces that are one column of up to four cells are usual.
        if !place.is_stated
            && self.reader.lists.is_none()
            && list.first().is_some_and(|first| first.len() > 4)
            && is_grid_of_lists(list)
        {
            let key = place.path.last().map(String::as_str);
            self.plan.remarks.push(Remark::Guess(Guess::new(key, list, Doubt::GridOfLists)));
        }
    }

    fn push_map(&mut self, neighbours: &mut Stretches, place: &Place) {
        let sections = neighbours.0.drain(..);
        let section = |span| Section { span, ..Self::section(place, Container::Map) };
        self.plan.sections.extend(sections.map(|stretch| section(stretch.span)));
    }

    fn note(&mut self, container: &str, place: &Place) {
        if place.prefix.is_empty() {
            self.plan.path = Some(place.dotted());
        }
        self.plan.remarks.push(Remark::Fact(Fact::Container(match &place.path[..] {
            _ if !place.prefix.is_empty() => "groups of pieces, named group/piece".to_owned(),
            [] => container.to_owned(),
            path => format!("{container} under {}", quoted(&path.join("/"))),
        })));
    }

    /// Gives the settings among `fields` to the sections from `first` on, and copies the others.
    fn take_header(
        &mut self,
        mut fields: Fields,
        place: &Place,
        first: usize,
        has_our_list: bool,
    ) -> Result<()> {
        let (reader, plan) = (self.reader, &mut self.plan);
        let mut is_version_2 = false;
        if place.path.is_empty() {
            let is_ours = has_our_list && reader.shape_key.is_none() && reader.pieces_key.is_none();
            is_version_2 = fields.take_version(if is_ours { Owner::Us } else { Owner::User })?;
        }
        let mut own = Settings::default();
        fields.take_settings(&mut own, Owner::Us)?;
        if is_version_2 {
            fields.take_version_2_settings(&mut own)?;
        }
        fields.doubt_version_2_settings(reader, &mut plan.remarks);
        for section in &mut plan.sections[first..] {
            section.is_version_2 |= is_version_2;
            section.settings = section.settings.or(&own);
        }
        if place.prefix.is_empty() {
            plan.header.settings = plan.header.settings.or(&own);
        }
        plan.remarks.extend(fields.slips(|member| meant(member, SETTING_KEYS.into_iter(), reader)));
        let path: String = place.path.iter().map(|key| format!("{key}/")).collect();
        let properties = fields.properties().into_iter();
        plan.header
            .properties
            .extend(properties.map(|(key, value)| (format!("{path}{key}").into(), value)));
        Ok(())
    }
}
