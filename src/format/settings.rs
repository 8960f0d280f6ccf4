//! The version and the settings, on a document or on a piece.

use super::fields::Fields;
use super::json::Node;
use super::keys::Key;
use crate::error::Result;
use crate::math::{Step, YAxis};
use crate::piece::Settings;

/// Whose keys those of an object are, where they could be ours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// A value that does not fit the key is an error.
    Us,
    /// A value that does not fit the key is copied.
    User,
}

impl<'a> Fields<'a> {
    /// Takes `version` if it is one of ours.
    pub(super) fn take_version(&mut self, owner: Owner) -> Result<()> {
        // Any other text, such as "2.1", is a version of the user's own.
        let is_ours = |node: &Node| node.string().is_none_or(|text| text == "1");
        let Some(node) = self.peek("version").filter(is_ours) else { return Ok(()) };
        match node.number() {
            Some(1.0) => drop(self.take_named("version")),
            Some(later) if owner == Owner::Us && later > 1.0 && later.floor() == later => {
                let error = node.expected("version 1, the latest that this release reads");
                return Err(
                    error.with_help("update polyturn; if the number is your own, rename the key")
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes the settings, and puts those that are given into `settings`.
    #[inline]
    pub(super) fn take_settings(&mut self, settings: &mut Settings, owner: Owner) -> Result<()> {
        self.take_setting(&mut settings.y_axis, Key::YAxis, owner, y_axis)?;
        self.take_setting(&mut settings.grid_step, Key::GridStep, owner, step)?;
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

pub(super) fn y_axis(node: Node) -> Result<YAxis> {
    let axis = [YAxis::Down, YAxis::Up].into_iter().find(|axis| node.is_word(axis.word()));
    axis.ok_or_else(|| node.expected("\"down\" or \"up\"").with_help("say which way y grows"))
}

pub(super) fn step(node: Node) -> Result<Step> {
    let size = node
        .number()
        .ok_or_else(|| node.expected("a number").with_help("write a size such as 1 or 0.25"))?;
    Step::new(size).map_err(|error| node.blame(error))
}
