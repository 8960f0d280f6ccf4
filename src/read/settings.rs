//! The version and the settings, on a document or on a piece.

use std::sync::Arc;

use super::fields::Fields;
use super::keys::{Key, VERSION_2_KEYS};
use super::options::Reader;
use super::plan::{Doubt, Guess, Remark};
use super::turning::turning;
use crate::error::Result;
use crate::json::Node;
use crate::math::Grid;
use crate::math::{Step, YAxis};
use crate::piece::Settings;
use crate::rules::Turning;

/// Whose keys those of an object are, where they could be ours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    /// A value that does not fit the key is an error.
    Us,
    /// A value that does not fit the key is copied.
    User,
}

impl<'a> Fields<'a> {
    /// Takes `version` if it is one of ours, and says whether it is 2.
    pub(crate) fn take_version(&mut self, owner: Owner) -> Result<bool> {
        let Some((node, number)) =
            self.peek("version").and_then(|node| Some((node, version(node)?)))
        else {
            return Ok(false);
        };
        if number > 2.0 && owner == Owner::Us {
            let error = node.expected("version 1 or 2, the latest that this release reads");
            return Err(
                error.with_help("update polyturn; if the number is your own, rename the key")
            );
        }
        let is_version_2 = number == 2.0 && owner == Owner::Us;
        if number == 1.0 || is_version_2 {
            self.take_named("version");
        }
        Ok(is_version_2)
    }

    /// Takes the settings that version 2 adds.
    pub(crate) fn take_version_2_settings(&mut self, settings: &mut Settings) -> Result<()> {
        for key in VERSION_2_KEYS {
            if let Some(node) = self.take_named(key) {
                settings.overrule(&version_2_setting(key, node)?);
            }
        }
        Ok(())
    }

    /// In version 1 those keys are the user's own. This doubts each whose value is one of ours,
    /// unless a flag says the same.
    #[inline]
    pub(crate) fn doubt_version_2_settings(&self, reader: &Reader, remarks: &mut Vec<Remark>) {
        for member in self.members().filter(|member| !reader.skips(member)) {
            if let Some(key) = VERSION_2_KEYS.into_iter().find(|key| member.is(key))
                && let Ok(own) = version_2_setting(key, member.value)
                && own.need_version_2()
                && reader.settings.or(&own) != reader.settings
            {
                remarks.push(Remark::Guess(Guess::about(member, Doubt::Version1)));
            }
        }
    }

    /// Takes the settings, and puts those that are given into `settings`.
    #[inline]
    pub(crate) fn take_settings(&mut self, settings: &mut Settings, owner: Owner) -> Result<()> {
        self.take_setting(&mut settings.y_axis, Key::YAxis, owner, y_axis)?;
        self.take_setting(&mut settings.grid_step, Key::GridStep, owner, grid)?;
        self.take_setting(&mut settings.cell_size, Key::CellSize, owner, step)?;
        if let Some((_, empty)) = self.take_if(Key::Empty, Node::is_scalar) {
            settings.empty = Some(empty.symbol());
        }
        Ok(())
    }

    #[inline]
    fn take_setting<T>(
        &mut self,
        setting: &mut Option<T>,
        key: Key,
        owner: Owner,
        read: fn(Node<'a>) -> Result<T>,
    ) -> Result<()> {
        if let Some(node) = self.take(key, |value| owner == Owner::Us || read(value).is_ok()) {
            *setting = Some(read(node)?);
        }
        Ok(())
    }
}

/// The number of a `version`. Any text but a number of ours, such as "2.1", is the user's own.
fn version(node: Node) -> Option<f64> {
    let is_ours = node.string().is_none_or(|text| text == "1");
    node.number().filter(|number| is_ours && number.fract() == 0.0)
}

/// The settings that state only `key`, one of [`VERSION_2_KEYS`].
fn version_2_setting(key: &str, node: Node) -> Result<Settings> {
    let mut settings = Settings::default();
    if key == "lattice" && !node.is_null() {
        let word = node.string().ok_or_else(|| node.expected("the name of a lattice"))?;
        settings.lattice = Some(word.parse().map_err(|error| node.blame(error))?);
    } else if !node.is_null() {
        let own = turning(node)?;
        settings.turning = (own != Turning::default()).then(|| Arc::new(own));
    }
    Ok(settings)
}

pub(crate) fn is_version_2(node: Node) -> bool {
    node.get("version").and_then(version) == Some(2.0)
}

/// Whether the object `node`, taken as version 2, has a setting that only that version can say.
pub(crate) fn has_version_2_setting(node: Node) -> bool {
    let states = |key| version_2_setting(key, node.get(key)?).ok();
    VERSION_2_KEYS.into_iter().filter_map(states).any(|settings| settings.need_version_2())
}

pub(crate) fn y_axis(node: Node) -> Result<YAxis> {
    let axis = [YAxis::Down, YAxis::Up].into_iter().find(|axis| node.is_word(axis.word()));
    axis.ok_or_else(|| node.expected("\"down\" or \"up\"").with_help("say which way y grows"))
}

pub(crate) fn grid(node: Node) -> Result<Grid> {
    if node.is_word("none") { Ok(Grid::None) } else { step(node).map(Grid::Step) }
}

pub(crate) fn step(node: Node) -> Result<Step> {
    let size = node
        .number()
        .ok_or_else(|| node.expected("a number").with_help("write a size such as 1 or 0.25"))?;
    Step::new(size).map_err(|error| node.blame(error))
}
