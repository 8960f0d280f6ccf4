//! From one slot of a file to its piece, or its group of pieces.

use std::collections::HashSet;

use compact_str::{CompactString, format_compact};

use super::advice::{no_shape, shape_path};
use super::fields::Fields;
use super::forms::{self, Drafter};
use super::look::Look;
use super::notes::Fact;
use super::options::Lists;
use super::placing::{place, take_anchors};
use super::recognise::{Drawing, Sketch, holds_shape, table};
use super::scope::{Found, Home, Scope, Slot};
use super::{geojson, path, tiled};
use crate::error::Result;
use crate::format::json::{Member, Node, check_nesting};
use crate::format::keys::{self, Key};
use crate::math::Angle;
use crate::math::decimal::sum;
use crate::piece::{Piece, Settings, StoredState};
use crate::warning::{Warning, WarningKind};

pub(super) type Members<'a> = smallvec::SmallVec<[Member<'a>; 6]>;

impl Slot<'_> {
    /// The name among `members`, or else the key that the piece stands under, its id or its position.
    pub(super) fn name(&self, members: &[Member], id: Option<Node>) -> CompactString {
        let get = |key| {
            members
                .iter()
                .filter(|member| member.is(key))
                .min_by_key(|member| member.name != key)
                .map(|member| member.value)
        };
        if let Some(own) = get("name").and_then(Node::label) {
            return own.as_ref().into();
        }
        let id = id.or_else(|| get("id"));
        match self.key.clone().or_else(|| id?.label()) {
            Some(name) => format_compact!("{}{name}", self.run.prefix),
            None => format_compact!("{}{}", self.run.prefix, self.position),
        }
    }

    /// A `name` of its own would otherwise lose a piece the key and group that a game finds it by.
    fn keep_place(&self, name: &str, piece: &mut Piece) {
        let key = self.key.as_deref().filter(|&key| key != name);
        for (label, value) in [("key", key), ("group", self.run.prefix.strip_suffix('/'))] {
            if let Some(value) = value.filter(|_| piece.property(label).is_none()) {
                piece.properties.insert(0, (label.into(), value.into()));
            }
        }
    }
}

/// Gives `name` to a piece and its warnings, or to the error.
#[inline]
pub(super) fn named(found: Result<Found>, name: CompactString, node: Node) -> Result<Found> {
    let mut found = found.map_err(|error| node.blame(error).in_piece(&name))?;
    Warning::attribute(&mut found.warnings, &name);
    found.states = found.states.map_err(|error| error.in_piece(&name));
    found.piece.name = name;
    Ok(found)
}

impl<'a> Scope<'a> {
    /// The pieces in `slot`: none for something skipped, and several for a group.
    pub(super) fn read(self, slot: &Slot<'a>) -> Vec<Result<Found>> {
        let node = slot.node;
        let depth = if let Home::List(depth) = slot.run.home { depth } else { 0 };
        if let Err(error) = check_nesting(node, depth) {
            return vec![Err(
                error.in_piece(&slot.name(&node.members().collect::<Members>(), None))
            )];
        }
        if let Home::Layer { name, offset } = &slot.run.home {
            return Vec::from_iter(tiled::read_object(self, slot, name.as_ref(), *offset));
        }
        // Going through a large object again for each key would cost more than reading it.
        let members: Members = node.members().collect();
        if members.iter().any(|member| member.is("type")) && geojson::is_feature(node) {
            return Vec::from_iter(geojson::read_feature(self, slot));
        }
        let may_be_table = members.first().is_none_or(|first| keys::names_state(&first.name));
        let Some(shapes) = may_be_table.then(|| table(node, self.reader, false)).flatten() else {
            let name = slot.name(&members, None);
            return vec![named(self.piece_of(node, members, Some(slot)), name, node)];
        };
        let name = slot.name(&[], None);
        let (lists, is_mixed) = self.lists();
        let mut all = match lists {
            Lists::States => {
                self.notes.add(Fact::States(None));
                let found = self.listed_piece(shapes[0]).map(|found| Found {
                    states: self.states(&shapes, &found.piece, None, true),
                    ..found
                });
                vec![named(found, name, node)]
            }
            Lists::Pieces => {
                self.notes.add(Fact::Reading("bare lists as groups of pieces"));
                let member = |(shape, number): (&Node<'a>, usize)| {
                    let own =
                        shape.get("name").and_then(Node::label).map(|own| own.as_ref().into());
                    named(
                        self.listed_piece(*shape),
                        own.unwrap_or_else(|| format_compact!("{name}/{number}")),
                        *shape,
                    )
                };
                shapes.iter().zip(1..).map(member).collect()
            }
        };
        let dissents =
            || self.turns_in(&shapes) != if lists == Lists::States { shapes.len() - 1 } else { 0 };
        if let Some(Ok(first)) = all.first_mut().filter(|_| is_mixed && dissents()) {
            let message = match lists {
                Lists::States => {
                    "its list is read as states, like most in the file, but not all are turns of the first; --lists settles it"
                }
                Lists::Pieces => {
                    "its list is read as different pieces, like most in the file, but some are turns of the first; --lists settles it"
                }
            };
            first.warnings.push(Warning::new(WarningKind::Guessed, message));
            Warning::attribute(&mut first.warnings, &first.piece.name);
        }
        all
    }

    /// What the file's bare lists are, and whether the evidence is mixed.
    fn lists(self) -> (Lists, bool) {
        *self.verdicts.lists.get_or_init(|| {
            if let Some(lists) = self.reader.lists {
                return (lists, false);
            }
            let tables = self.slots().filter_map(|slot| table(slot.node, self.reader, false));
            let (turns, others) = tables.fold((0, 0), |(turns, others), shapes| {
                let own = self.turns_in(&shapes);
                (turns + own, others + shapes.len() - 1 - own)
            });
            // On a tie, the reading that leaves nothing out.
            let lists = if turns > others || others == 0 { Lists::States } else { Lists::Pieces };
            (lists, turns > 0 && others > 0)
        })
    }

    /// How many of `shapes` after the first are turns of it.
    pub(super) fn turns_in(self, shapes: &[Node<'a>]) -> usize {
        let Ok(first) = self.listed_piece(shapes[0]) else { return 0 };
        let others = shapes[1..].iter().filter_map(|&shape| self.listed_piece(shape).ok());
        others.filter(|other| first.piece.turns_into(&other.piece)).count()
    }

    fn listed_piece(self, node: Node<'a>) -> Result<Found> {
        self.piece_of(node, node.members().collect(), None)
    }

    /// The nameless piece at `node`, which has a `slot` to itself unless it is in a bare list.
    fn piece_of(self, node: Node<'a>, members: Members<'a>, slot: Option<&Slot>) -> Result<Found> {
        let mut fields = Fields::new(members)?;
        if slot.is_some_and(|slot| slot.run.home == Home::Alone) {
            fields.take_version()?;
        }
        let name = fields.take_if(Key::Name, |name| name.label().is_some() || name.is_null());
        let settings = self.settle(&fields.take_settings(true)?);
        let width = forms::width(&fields);
        let sketch = self.sketch(node, &mut fields, false)?;
        let mut found = match (&sketch.drawings[..], &sketch.states) {
            ([], None) => return Err(no_shape(node)),
            ([], Some((_, states))) => self.state(states[0], &settings, width)?,
            (drawings, _) => Drafter {
                scope: self,
                node,
                fields: &mut fields,
                settings,
                width,
                warnings: Vec::new(),
            }
            .draft(drawings)?,
        };
        place(self, &mut fields, &mut found, sketch.is_native())?;
        take_anchors(&mut fields, &mut found.piece, sketch.is_native())?;
        if let Some((key, states)) = &sketch.states {
            self.notes.add(Fact::States(Some(key)));
            found.states = self.states(states, &found.piece, width, sketch.drawings.is_empty());
            doubt_states(key, &mut found);
        }

        self.copy_the_rest(&fields, &mut found);
        if let Some(path) = &self.reader.shape_key {
            path::remove(node, path, &mut found.piece.properties);
        }
        if let Some((slot, name)) = slot.zip(name.and_then(|name| name.1.label())) {
            slot.keep_place(&name, &mut found.piece);
        }
        Ok(found)
    }

    /// Copies the keys that were not taken, and remarks on those that may have been meant for us.
    fn copy_the_rest(self, fields: &Fields, found: &mut Found) {
        found.warnings.extend(fields.slips_by(|member| {
            // "rotation" and "status" are ordinary keys, unless they hold shapes.
            let value = member.value;
            let holds_shapes = |_: &&str| {
                Look::of(value).is_some_and(Look::is_telling)
                    || table(value, self.reader, false).is_some()
            };
            keys::slip(&member.name, keys::watched())
                .or_else(|| keys::slip(&member.name, keys::spellings()).filter(holds_shapes))
        }));
        for (known, value) in
            fields.left().filter_map(|field| Some((field.known?, field.member.value)))
        {
            let is_a_count = known.1 == Key::Rows && value.number().is_some();
            let is_a_table = known.1 == Key::States && shape_path(value, 1).is_some();
            if (known.1.is_native() && !is_a_count)
                || is_a_table
                || holds_shape(known.1, value, false)
            {
                self.notes.add(Fact::Copied(known.0));
            }
        }
        // Those so far come from inside its shape, or from its first state, and give way to its own.
        let inner = std::mem::replace(&mut found.piece.properties, fields.properties());
        if !inner.is_empty() {
            let own: HashSet<String> =
                fields.members().map(|member| member.name.trim().to_ascii_lowercase()).collect();
            let is_new = |key: &str| !own.contains(&key.to_ascii_lowercase());
            found.piece.properties.extend(inner.into_iter().filter(|property| is_new(&property.0)));
        }
    }

    fn sketch(
        self,
        node: Node<'a>,
        fields: &mut Fields<'a>,
        has_width: bool,
    ) -> Result<Sketch<'a>> {
        if node.is_object() {
            return Ok(Sketch::take(fields, self.reader, has_width));
        }
        let is_told = has_width || self.reader.read_as.is_some();
        match Look::of(node).filter(|&look| look != Look::Flat || is_told) {
            Some(_) => {
                Ok(Sketch { drawings: [Drawing::bare(node)].into_iter().collect(), states: None })
            }
            None => Err(node.expected("a piece").with_help(
                "a piece is an object with a shape, or a bare matrix, rows or list of points",
            )),
        }
    }

    /// One stored state, which inherits from its piece.
    fn state(self, node: Node<'a>, settings: &Settings, width: Option<usize>) -> Result<Found> {
        let mut fields = Fields::new(node.members())?;
        let settings = self.reader.settings.or(&fields.take_settings(true)?).or(settings);
        let width = forms::width(&fields).or(width);
        let sketch = self.sketch(node, &mut fields, width.is_some())?;
        if sketch.drawings.is_empty() {
            return Err(no_shape(node));
        }
        let drafter = Drafter {
            scope: self,
            node,
            fields: &mut fields,
            settings,
            width,
            warnings: Vec::new(),
        };
        let mut found = drafter.draft(&sketch.drawings).map_err(|error| node.blame(error))?;
        place(self, &mut fields, &mut found, sketch.is_native())?;
        take_anchors(&mut fields, &mut found.piece, sketch.is_native())?;
        let is_label =
            |key: &str| ["name", "cw", "flipped"].iter().any(|own| own.eq_ignore_ascii_case(key));
        found
            .piece
            .properties
            .extend(fields.properties().into_iter().filter(|own| !is_label(&own.0)));
        Ok(found)
    }

    /// `first_is_shape` says that the piece has no shape but its first state.
    fn states(
        self,
        nodes: &[Node<'a>],
        piece: &Piece,
        width: Option<usize>,
        first_is_shape: bool,
    ) -> Result<Vec<StoredState>> {
        let label = |node: Node| {
            let degrees = node.get("cw")?.number().filter(|degrees| degrees.is_finite())?;
            Some((degrees, node.get("flipped").is_some_and(|flag| flag.text == "true")))
        };
        let (base, base_flip) = label(nodes[0]).filter(|_| first_is_shape).unwrap_or_default();
        let state = |&node: &Node<'a>| {
            // A flip reverses the turn that the first state has already made.
            let label = label(node).and_then(|(degrees, flip)| {
                let flip = flip != base_flip;
                Some((Angle::cw(sum([degrees, if flip { base } else { -base }])).ok()?, flip))
            });
            Ok(StoredState { piece: self.state(node, &piece.settings, width)?.piece, label })
        };
        nodes.iter().map(state).collect()
    }
}

/// Under a key for one shape, a list is taken for states, and all but its first are left out.
fn doubt_states(key: &str, found: &mut Found) {
    let Ok([_, others @ ..]) = found.states.as_deref() else { return };
    if keys::names_drawing(key)
        && !others.is_empty()
        && !others.iter().any(|state| found.piece.turns_into(&state.piece))
    {
        let message = format!(
            "\"{key}\" is read as stored states, but none is a turn of the first; if it is one matrix, call it \"matrix\""
        );
        found.warnings.push(Warning::new(WarningKind::Guessed, message));
    }
}
