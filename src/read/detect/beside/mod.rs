//! Which values beside a shape are on the piece.

use std::sync::Arc;

use super::survey::Context;
use crate::json::Node;
use crate::math::Point;
use crate::read::build;
use crate::read::plan::PiecePlan;
use crate::rules::{HEIGHT_KEYS, Role, Roles, Rule, WIDTH_KEYS};

/// Gives `plan` the rules for its size.
pub(crate) fn find_roles(
    cx: Context,
    plan: &mut PiecePlan,
    _: &dyn Fn(&mut dyn FnMut(&PiecePlan)),
) {
    let holder = plan.keys_holder();
    let named = |keys: &[&'static str]| {
        keys.iter().find_map(|&key| Some((key, holder.get(key)?.number()?)))
    };
    let (width, height, pair) = (
        named(&WIDTH_KEYS),
        named(&HEIGHT_KEYS),
        holder.get("size").filter(|own| Node::is_array(*own)),
    );
    if plan.rules.is_some() || (width.is_none() && pair.is_none()) {
        return;
    }
    let Ok(built) = build::piece(plan, cx.reader) else { return };
    let (size, mut keys) = (built.piece.box_size(), Vec::new());
    match (width, height) {
        (Some(x), Some(y)) if Point::new(x.1, y.1) == size => {
            keys.push(Rule::new(format!("{},{}", x.0, y.0), Role::Size))
        }
        (Some(x), None) if x.1 == size.x && built.piece.forms.has_picture() => {
            keys.push(Rule::new(x.0, Role::Size))
        }
        _ => {}
    }
    if pair.is_some_and(|own| own.len() == 2 && crate::json::pair(own) == Some(size.into())) {
        keys.push(Rule::new("size", Role::Size));
    }
    if !keys.is_empty() {
        let roles = Arc::new(Roles { keys: keys.into(), ..Roles::default() });
        plan.set(&|settings| settings.found = Some(roles.clone()));
    }
}
