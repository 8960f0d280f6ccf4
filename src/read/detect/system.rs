//! Whether a piece file is meant as a rotation system.

use crate::json::Node;
use crate::kicks::RotationSystem;
use crate::read::keys;
use crate::read::kick_tables::{DEFAULT_TABLE, is_table};
use crate::read::plan::FilePlan;
use crate::read::slots::{Scanned, Scope};

/// It takes `"kicks": "srs"`, and `"kicks": "srz"` beside a `y_axis`. It leaves `"kicks": "none"`.
pub(crate) fn is_system(scanned: &Scanned, plan: &FilePlan) -> bool {
    let (root, is_copied) = (
        scanned.root(),
        plan.header.properties().any(|own| own.0.trim().eq_ignore_ascii_case("kicks")),
    );
    let Some(kicks) = is_copied.then(|| root.get("kicks")).flatten() else { return false };
    let has_axis = || root.get("y_axis").is_some();
    // A slip is only seen in a word of four letters.
    let is_near = |typed: &str, name: &str| {
        keys::is_slip(&format!("the {}", typed.trim()), &format!("the {name}"))
    };
    match kicks.string() {
        Some(typed) => RotationSystem::builtin_names()
            .any(|name| kicks.is_word(name) || (has_axis() && is_near(&typed, name))),
        None => {
            kicks.get(DEFAULT_TABLE).is_some()
                || (has_axis() && kicks.members().any(|member| is_table(member.value)))
                || Scope::Document(scanned, &plan.sections)
                    .any_slot(|slot| slot.node.get("kicks").is_some_and(Node::is_string))
        }
    }
}
