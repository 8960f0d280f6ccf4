//! Whether outlines that have no origin belong together, as the rooms of a floor plan do.

use std::ops::Range;

use crate::error::{Clue, Error};
use crate::escape::quoted;
use crate::fix::Fix;
use crate::geometry::{Rings, Shape};
use crate::math::Bounds;
use crate::read::build;
use crate::read::keys;
use crate::read::plan::PiecePlan;
use crate::warning::WarningKind;

/// The first outlines of a file show whether they fit together.
pub(crate) const MOST_OUTLINES: usize = 200;

/// The outlines that would each turn about their own centre.
#[derive(Default)]
pub(crate) struct Outlines {
    rings: Rings,
    area: f64,
    pub(crate) count: usize,
    has_names: bool,
    /// The span of the second.
    second: Range<usize>,
}

impl Outlines {
    pub(crate) fn add(&mut self, plan: &PiecePlan) {
        let (drawn, shape) = (plan.drawn(), &plan.drawn().shapes[0]);
        let has_origin =
            !plan.origins.is_empty() || !drawn.origins.is_empty() || plan.implied_origin.is_some();
        // A body has its parts in its own coordinates, wherever those of the next one lie.
        let is_a_body = plan.rules.is_some()
            && !plan.node.members().any(|own| own.value.start() == shape.node.start());
        if plan.has_outline()
            && !is_a_body
            && !has_origin
            && plan.table.is_none()
            && let Ok((own, _)) = build::outline(shape.node, shape.notation.chosen())
        {
            self.has_names |=
                ["name", "id"].iter().any(|key| plan.keys_holder().get(key).is_some());
            (self.area, self.count) = (self.area + own.area(), self.count + 1);
            self.second = if self.count == 2 { shape.node.span() } else { self.second.clone() };
            for part in own.parts() {
                self.rings.push(part.corners().iter().copied(), false);
                part.holes().for_each(|hole| self.rings.push(hole.iter().copied(), true));
            }
        }
    }

    /// It doubts outlines that lie edge to edge, and nameless ones under one `name` such as `sled`.
    /// It leaves those that lie on top of each other under a name such as `shapes`.
    pub(crate) fn doubt(self, name: Option<&str>, is_one_of_several: bool) -> Option<Error> {
        let all: Bounds = self.rings.bounds().filter(|_| self.count > 1)?;
        let name = name.filter(|name| !self.has_names && !keys::names_wrapper(name));
        let is_one_name = name.is_some_and(|name| is_one_of_several || !name.ends_with('s'));
        let lie_edge_to_edge = || {
            let shape = Shape::checked(self.rings).ok()?.0;
            let region = shape.region().ok().filter(|_| shape.has_overlaps())?;
            let has_no_overlap = region.area() > self.area * 0.999;
            Some(has_no_overlap && region.parts().count() < shape.parts().count())
        };
        let have_room = self.area <= all.width() * all.height() * 1.001;
        let subject = name.map_or("its outlines".to_owned(), |name| {
            format!("the outlines under {}", quoted(name))
        });
        let message = match () {
            () if have_room && lie_edge_to_edge() == Some(true) => format!(
                "{subject} lie edge to edge and have no origin, so each would turn away from the others"
            ),
            () if is_one_name => format!(
                "{subject} have no names and no origin, so they may be the parts of one thing"
            ),
            () => return None,
        };
        let fixes = [
            Fix::switch("they are one body or one plan", "--together"),
            Fix::switch("each is a piece", "--apart"),
        ];
        Some(
            Error::coded(WarningKind::Guessed, message)
                .with_fixes(fixes)
                .or_rules()
                .with_clue(Clue::Span(self.second)),
        )
    }
}
