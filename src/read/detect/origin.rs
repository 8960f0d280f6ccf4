//! Which keys give the origin of a piece.

use crate::json::{Node, cell_pair};
use crate::read::build::{self, points};
use crate::read::fields::Fields;
use crate::read::keys::Key;
use crate::read::options::{Pivots, Reader};
use crate::read::plan::{Doubt, Guess, OriginPlan, PiecePlan, Reading, Remark};

/// Takes `origin` and `origin_cell`, or else a pivot. `plan` has its shapes already.
///
/// Beside a shape that is not native, `"origin": "Japan"` is left to be copied.
#[inline]
pub(super) fn take_origin<'a>(
    plan: &mut PiecePlan<'a>,
    fields: &mut Fields<'a>,
    reader: &Reader,
    is_native: bool,
) {
    let (has_cells, lattice) = (!plan.has_outline(), plan.settings.lattice());
    let origin = |node, key, is_cell| OriginPlan {
        node,
        key,
        is_cell,
        is_row_col: reader.is_row_col && (is_cell || has_cells),
        lattice,
    };
    if let Some(node) = fields.take(Key::Origin, |node| is_native || !node.is_string()) {
        plan.origins.push(Reading::Stated(origin(node, "origin", false)));
    }
    if let Some(node) = fields.take(Key::OriginCell, |_| true) {
        plan.origins.push(Reading::Stated(origin(node, "origin_cell", true)));
    }
    // Beside cells, "pivot": [1, 1] is the centre of that cell.
    let is_pivot = |node: Node| {
        points::is_point(node)
            || (has_cells && node.len() == 2 && cell_pair(node).is_some() && !node.is_axial())
            || (!lattice.is_square() && points::lattice_cell(node, false, lattice).is_ok())
    };
    if plan.origins.is_empty()
        && let Some((key, node)) = fields.take_if(Key::Pivot, is_pivot)
    {
        plan.origins.push(match reader.pivots {
            Some(pivots) => {
                Reading::Stated(origin(node, key, has_cells && pivots == Pivots::Cells))
            }
            None => Reading::Inferred(origin(node, key, has_cells)),
        });
    }
    for field in fields.left() {
        let Some(&(key, Key::Pivot | Key::Origin)) = field.known else { continue };
        let doubt = doubt_other(plan, origin(field.member.value, key, false), reader);
        plan.remarks.extend(doubt.map(|doubt| Remark::Guess(Guess::about(&field.member, doubt))));
    }
}

/// What is wrong with copying `other`, which has the key of an origin.
fn doubt_other(plan: &PiecePlan, other: OriginPlan, reader: &Reader) -> Option<Doubt> {
    let point = |origin: &OriginPlan| build::origin(origin, plan.drawn().settings.cell_size()).ok();
    if points::is_point(other.node) {
        let own = plan.origins.first().and_then(|own| point(own.chosen()));
        let agrees = |is_cell| point(&OriginPlan { is_cell, ..other }) == own;
        return (!agrees(false) && !agrees(true)).then_some(Doubt::SecondOrigin);
    }
    let is_placed =
        !plan.origins.is_empty() || !plan.drawn().origins.is_empty() || reader.origin.is_some();
    // "center" has other uses, as in "center": true.
    let is_meant = !other.node.is_scalar()
        || (matches!(other.key, "pivot" | "origin") && !other.node.is_null());
    (is_meant && !is_placed).then_some(Doubt::NoPoint)
}
