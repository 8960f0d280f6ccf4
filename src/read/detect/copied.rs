//! The members that are copied, and which of them may have been meant for us.

use super::look::{Look, has_member};
use super::shape_keys::{BY_FLAG, Table, holds_shape};
use crate::grid::Form;
use crate::json::{Holds, Member, Node, cell_pair};
use crate::read::build::points;
use crate::read::fields::Fields;
use crate::read::keys::{self, Key};
use crate::read::options::Reader;
use crate::read::plan::{Doubt, Fact, Guess, PiecePlan, Reading, Remark};
use crate::read::settings;
use crate::rules::ring;

/// Remarks on the keys of a piece that were not taken.
#[inline]
pub(super) fn remark_on_rest(plan: &mut PiecePlan, fields: &Fields, reader: &Reader) {
    let matters = |key: &&str| slip_matters(key, plan, reader);
    let slips: Vec<_> =
        fields.slips(|member| meant(member, keys::spellings(), reader).filter(matters)).collect();
    plan.remarks.extend(slips);
    for field in fields.left() {
        let (Some(&(spelling, key)), value) = (field.known, field.member.value) else { continue };
        let is_a_count = key == Key::Rows && value.number().is_some();
        let is_a_table =
            key == Key::States && value.members().any(|state| Look::of_bare(state.value).is_some());
        if (key.is_native() && !is_a_count) || is_a_table || holds_shape(key, value, false) {
            plan.remarks.push(Remark::Fact(Fact::Copied(spelling)));
        }
    }
}

/// The one of `known` that the key of `member` is a slip for, if its value would fit there.
///
/// It takes `"orgin": [0, 0]`, and leaves `"ports": 3` and `"rotation": 90`.
#[inline]
pub(super) fn meant(
    member: &Member,
    known: impl Iterator<Item = &'static str>,
    reader: &Reader,
) -> Option<&'static str> {
    let (name, value) = (member.name(), member.value);
    let mut slips = known.filter(|&known| keys::is_slip(&name, known));
    slips.find(|known| {
        !reader.skips(member)
            && keys::lookup(known).is_some_and(|known| fits(known.1, value, reader))
    })
}

/// Whether the piece would turn in another way if it had the key that was `meant`.
///
/// It takes `"orgin"`, and leaves `"game"` for `name`, and `"cellSize"` beside a plain matrix.
pub(crate) fn slip_matters(meant: &str, plan: &PiecePlan, reader: &Reader) -> bool {
    let has_origin = !plan.origins.is_empty() || !plan.drawn().origins.is_empty();
    let has_points = plan.has_outline() || has_origin || plan.anchors.is_some();
    let (flags, form) = (&reader.settings, plan.drawn().shapes[0].form());
    match keys::lookup(meant).map(|known| known.1) {
        Some(Key::Name) => false,
        Some(Key::Origin | Key::OriginCell | Key::Pivot) => !has_origin && reader.origin.is_none(),
        Some(Key::Holes) => plan.has_outline(),
        Some(Key::YAxis) => flags.y_axis.is_none(),
        Some(Key::GridStep) => flags.grid_step.is_none() && plan.has_outline(),
        Some(Key::CellSize) => flags.cell_size.is_none() && has_points,
        Some(Key::Empty) => flags.empty.is_none() && matches!(form, Form::Matrix | Form::Rows),
        Some(key) if key.is_drawing() && !key.is_native() => {
            !matches!(plan.drawn().shapes[0].notation, Reading::Stated(_))
        }
        _ => true,
    }
}

fn fits(key: Key, value: Node, reader: &Reader) -> bool {
    let is_points = |list: Node| {
        list.first().is_some_and(|first| cell_pair(first).is_some())
            || (list.len() > 5 && ring::is_flat(list))
    };
    match key {
        Key::Name => value.label().is_some(),
        Key::Corners | Key::Cells => is_points(value),
        Key::Holes => value.first().is_some_and(is_points),
        Key::Parts => {
            value.first().is_some_and(|part| is_points(part.get("corners").unwrap_or(part)))
        }
        Key::Matrix | Key::Rows => Look::of_bare(value).is_some_and(|look| look != Look::Words),
        Key::At | Key::Origin | Key::OriginCell | Key::Pivot => points::is_point(value),
        Key::Anchors => points::is_point_map(value),
        Key::YAxis => settings::y_axis(value).is_ok(),
        Key::GridStep => value.number().is_some(),
        // One is what a piece has without the key.
        Key::CellSize => value.number().is_some_and(|size| size != 1.0),
        Key::Empty => value.is_scalar(),
        Key::States => Table::bare(value, reader).is_some(),
        _ => Look::of(value).is_some_and(Look::is_telling) || Table::bare(value, reader).is_some(),
    }
}

/// A guess if `member`, which is copied, holds more shapes under the key that `plan` has its own
/// under, as `"children": [{"cells": [[4,1]]}]` does beside `"cells"`.
#[inline]
pub(super) fn deeper_shapes(member: &Member, plan: &PiecePlan, reader: &Reader) -> Option<Guess> {
    let (value, own) = (member.value, plan.drawn().shapes.first()?);
    if (!value.is_object() && value.holds().only(Holds::SCALARS)) || reader.skips(member) {
        return None;
    }
    let name = match own.key? {
        BY_FLAG => reader.shape_key.as_deref()?.rsplit('.').next()?,
        spelling => spelling,
    };
    let key = keys::lookup(name).map(|known| known.1).filter(|key| key.is_drawing());
    let is_shape = |value: Node| {
        let is_drawn = Look::of_bare(value).is_some_and(|look| look != Look::Words);
        let are_names = Look::of(value).is_some_and(|look| look == Look::Words)
            && !matches!(key, Some(Key::Rows | Key::Matrix | Key::OtherMatrix | Key::Shape));
        let fits =
            !are_names && key.is_some_and(|key| holds_shape(key, value, false) && value.len() > 0);
        value.start() != own.node.start() && (is_drawn || fits)
    };
    let doubt = Doubt::DeeperShapes(name.to_owned());
    has_member(value, &|inner| inner.is(name) && is_shape(inner.value))
        .then(|| Guess::about(member, doubt))
}
