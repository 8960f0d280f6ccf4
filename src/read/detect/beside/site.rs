//! One value as a heuristic sees it, and what it may say about it.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use compact_str::CompactString;

use super::findings::{Finding, Findings};
use super::frame::Frame;
use super::words::{ELSEWHERE, LOOKS, Words};
use crate::grid::Directions;
use crate::json::{Member, Node};
use crate::math::{Point, YAxis};
use crate::read::detect::look::has_member;
use crate::read::options::Reader;
use crate::rules::TypedGrid;

/// A value beside a shape, or the piece itself.
#[derive(Clone)]
pub(super) struct Site<'a> {
    pub(super) node: Node<'a>,
    /// With `*` for each list on the way. Empty for the piece itself.
    pub(super) path: String,
    /// The last key on the way, and its words.
    pub(super) key: CompactString,
    pub(super) words: Words,
    /// Whether it is an entry of a list or a map of things, or lies in one.
    pub(super) is_listed: bool,
    /// Whether it is that entry itself.
    pub(super) is_entry: bool,
    /// Whether it belongs to something that has a place on the piece.
    pub(super) is_placed: bool,
    /// Whether a key beside it says which way that faces.
    pub(super) has_a_facing: bool,
    /// Whether a `type` beside it says that its points do not close.
    pub(super) is_a_chain: bool,
    /// Whether its keys are directions, which turn.
    pub(super) is_keyed: bool,
    /// The size of the thing that it belongs to, if that has one.
    pub(super) own_size: Option<Point>,
}

impl<'a> Site<'a> {
    pub(super) fn root(node: Node<'a>) -> Self {
        let (path, key, words, is_listed, is_entry, is_placed, has_a_facing, is_keyed, own_size) =
            Default::default();
        Self {
            node,
            path,
            key,
            words,
            is_listed,
            is_entry,
            is_placed,
            has_a_facing,
            is_a_chain: false,
            is_keyed,
            own_size,
        }
    }

    pub(super) fn is_root(&self) -> bool {
        self.path.is_empty()
    }

    pub(super) fn path_to(&self, step: &str) -> String {
        if self.is_root() { step.to_owned() } else { [&self.path, ".", step].concat() }
    }

    /// The path of several of its `members`, as one value.
    pub(super) fn path_of(&self, members: &[Member]) -> String {
        let mut step = CompactString::default();
        for (index, member) in members.iter().enumerate() {
            step.extend([if index > 0 { "," } else { "" }, &member.name()]);
        }
        self.path_to(&step)
    }

    pub(super) fn member(&self, member: &Member<'a>) -> Self {
        let key = CompactString::from(member.name());
        let (path, words) = (self.path_to(&key), Words::of(&key));
        Self { node: member.value, path, key, words, is_entry: false, is_keyed: false, ..*self }
    }

    pub(super) fn entry(&self, node: Node<'a>) -> Self {
        Self {
            node,
            path: self.path_to("*"),
            key: self.key.clone(),
            words: self.words.clone(),
            is_listed: true,
            is_entry: true,
            is_keyed: false,
            ..*self
        }
    }
}

/// The search of one piece.
pub(super) struct Scan<'s> {
    pub(super) thing: Node<'s>,
    pub(super) frame: Frame,
    pub(super) reader: &'s Reader,
    pub(super) findings: &'s mut Findings,
    /// The offsets of the values that are dealt with.
    pub(super) taken: BTreeSet<usize>,
    /// Those that a flag turns.
    pub(super) flagged: BTreeSet<usize>,
    /// The sets of directions that flags name.
    pub(super) stated: Vec<Directions>,
    /// The symbols that a legend of the piece explains as no directions.
    pub(super) explained: Vec<String>,
    /// The main shape or the first layer, if that is a picture whose rows run down.
    pub(super) picture: Option<TypedGrid<'s>>,
    pub(super) marks: OnceCell<Vec<Point>>,
    pub(super) rows_first: OnceCell<bool>,
}

impl Scan<'_> {
    pub(super) fn is_free(&self, member: &Member) -> bool {
        !self.taken.contains(&member.value.start()) && !self.reader.skips(member)
    }

    /// The cells of the picture whose symbol no other has, as `S` marks a start.
    pub(super) fn marks(&self) -> &[Point] {
        self.marks.get_or_init(|| {
            let mut places = HashMap::new();
            for (cell, value) in self.picture.iter().flat_map(|own| own.filled(YAxis::Down)) {
                places.entry(value).and_modify(|own| *own = None).or_insert(Some(cell));
            }
            let all: BTreeSet<_> = places.into_values().flatten().collect();
            // Where many are, as in a layer of tile numbers, none stands out.
            all.iter().map(|cell| cell.numbers()).filter(|_| all.len() <= 4).collect()
        })
    }

    /// Whether some place of the piece is typed as `{"row": 2, "col": 1}`, with its row first.
    pub(super) fn names_rows_first(&self) -> bool {
        let is_such = |place: Node| {
            let at =
                |key: &str| place.get(key).filter(|own| own.number().is_some()).map(Node::start);
            let is_first =
                |[row, column]: [&str; 2]| at(row).is_some_and(|row| Some(row) < at(column));
            [["r", "c"], ["row", "col"], ["row", "column"]].into_iter().any(is_first)
        };
        let holds_one = |own: &Member| {
            let words = Words::of(&own.name());
            (is_such(own.value) || own.value.first().is_some_and(is_such))
                && !(words.any(LOOKS) || words.any(ELSEWHERE))
        };
        *self.rows_first.get_or_init(|| has_member(self.thing, &holds_one))
    }

    /// The members of `site` that no heuristic has taken.
    pub(super) fn members<'a>(&self, site: &Site<'a>) -> Vec<Member<'a>> {
        site.node.members().filter(|member| self.is_free(member)).collect()
    }

    pub(super) fn is_flagged(&self, node: Node) -> bool {
        let mut inner = node.items().chain(node.members().flat_map(|own| [own.key, own.value]));
        !self.flagged.is_empty()
            && (self.flagged.contains(&node.start())
                || inner.any(|own| self.flagged.contains(&own.start())))
    }

    /// Says what the whole value of `site` is.
    pub(super) fn take(&mut self, site: &Site, finding: Finding) {
        self.taken.insert(site.node.start());
        if !self.is_flagged(site.node) {
            self.findings.add(&site.path, &site.key, finding);
        }
    }

    /// Says that it stays.
    pub(super) fn leave(&mut self, site: &Site, looks_like_a_place: bool) {
        self.taken.insert(site.node.start());
        if !self.is_flagged(site.node) {
            self.findings.add_misfit(&site.path, looks_like_a_place);
        }
    }

    /// Says what some `members` of `site` are together, or that they stay. The first `known_by` of
    /// them are what all such values have.
    pub(super) fn take_members(
        &mut self,
        site: &Site,
        (members, known_by): (&[Member], usize),
        finding: Option<Finding>,
    ) {
        self.taken.extend(members.iter().map(|member| member.value.start()));
        let (path, first) = (site.path_of(&members[..known_by]), members[0].name());
        let is_an_axis = |own: Words| own.is_a_letter() || own.are_all("col column");
        let is_bare = is_an_axis(Words::of(&first)) && !site.key.is_empty();
        match finding {
            _ if members.iter().any(|member| self.is_flagged(member.value)) => {}
            Some(finding) => {
                self.findings.add(&path, if is_bare { &site.key } else { &first }, finding)
            }
            None => self.findings.add_misfit(&path, true),
        }
    }
}
