//! What can be wrong with rings, and how to tell the user.

use super::rings::Rings;
use crate::error::Error;
use crate::math::Point;

/// A reason why rings are not valid by the OGC rules. `ring` counts all rings from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flaw {
    /// Edges meet where they may not, but the region is beyond doubt.
    Touch {
        ring: usize,
        at: Point,
    },
    /// Two edges cross away from their ends.
    Crossing {
        ring: usize,
        edges: [[Point; 2]; 2],
    },
    /// Edges cross at a corner, or along a stretch that they share.
    CrossingAt {
        ring: usize,
        at: Point,
    },
    /// More edges share one stretch than any honest outline needs.
    Pile {
        ring: usize,
        at: Point,
    },
    TooFewCorners {
        ring: usize,
    },
    NoArea {
        ring: usize,
    },
    /// A hole outside its outer ring, or a part on top of another.
    Misplaced {
        ring: usize,
        at: Point,
    },
}

impl Flaw {
    pub(super) fn ring(self) -> usize {
        match self {
            Self::Touch { ring, .. }
            | Self::Crossing { ring, .. }
            | Self::CrossingAt { ring, .. }
            | Self::Pile { ring, .. }
            | Self::TooFewCorners { ring }
            | Self::NoArea { ring }
            | Self::Misplaced { ring, .. } => ring,
        }
    }

    pub(super) fn into_error(self, rings: &Rings) -> Error {
        const IN_ORDER: &str =
            "list the corners in the order in which you would walk around the shape";
        const INSIDE: &str = "a hole lies inside its own outer ring and outside the other holes";
        let (name, is_hole) = (ring_name(rings, self.ring()), rings.rings[self.ring()].is_hole);
        let crossing_help = if is_hole { INSIDE } else { IN_ORDER };
        let within = if rings.rings.len() > 1 { format!(" in {name}") } else { String::new() };
        let first = rings.corners(self.ring()).first().copied();
        let (message, help, point) = match self {
            Self::Crossing { edges: [[a, b], [c, d]], .. } => {
                let at = crossing_point([a, b], [c, d]);
                (
                    format!("edges cross at {at}{within}: {a} to {b}, and {c} to {d}"),
                    crossing_help,
                    Some(a),
                )
            }
            Self::CrossingAt { at, .. } => {
                (format!("edges cross at {at}{within}"), crossing_help, Some(at))
            }
            Self::Touch { at, .. } | Self::Pile { at, .. } => (
                format!("{name} runs over itself or another ring at {at}"),
                "draw each edge once",
                Some(at),
            ),
            Self::TooFewCorners { ring } => (
                format!(
                    "{name} needs at least 3 different corners, and has {}",
                    rings.corners(ring).len()
                ),
                "add corners; if these are cells, put them under \"cells\"",
                None,
            ),
            Self::NoArea { .. } => (
                format!("{name} encloses no area"),
                "move a corner off the line of the others",
                first,
            ),
            Self::Misplaced { at, .. } if is_hole => {
                (format!("{name} is not inside the filled shape at {at}"), INSIDE, Some(at))
            }
            Self::Misplaced { at, .. } => (
                format!("{name} overlaps another part at {at}"),
                "parts may touch but not overlap; a ring inside another belongs under \"holes\"",
                Some(at),
            ),
        };
        let error = Error::shape(message).with_help(help);
        let at = match self {
            Self::Crossing { edges: [one, other], .. } => Some(crossing_point(one, other)),
            _ => point,
        };
        point.into_iter().fold(at.into_iter().fold(error, Error::with_point), Error::at_point)
    }
}

/// `the outline`, `hole 2`, `part 3`, `hole 1 of part 3`.
fn ring_name(rings: &Rings, ring: usize) -> String {
    let so_far = &rings.rings[..=ring];
    let part = so_far.iter().filter(|ring| !ring.is_hole).count();
    let hole = so_far.iter().rev().take_while(|ring| ring.is_hole).count();
    let several = rings.rings.iter().filter(|ring| !ring.is_hole).count() > 1;
    match (hole, several) {
        (0, false) => "the outline".to_owned(),
        (0, true) => format!("part {part}"),
        (_, false) => format!("hole {hole}"),
        (_, true) => format!("hole {hole} of part {part}"),
    }
}

/// Near enough for a message: to a millionth of the first edge.
fn crossing_point([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Point {
    let (along, other) = (b.vector() - a.vector(), d.vector() - c.vector());
    let fraction = (c.vector() - a.vector()).perp_dot(other) / along.perp_dot(other);
    let point =
        a.vector() + along * if fraction.is_finite() { fraction.clamp(0.0, 1.0) } else { 0.0 };
    let places = (6.0 - libm::log10(along.abs().max_element())).clamp(3.0, 330.0) as usize;
    point.to_array().map(|value| format!("{value:.places$}").parse().unwrap_or(value)).into()
}

pub(crate) fn too_many_corners() -> Error {
    Error::limit("the outline is past the limit of 1,000,000 corners")
        .with_help("simplify the outline, or split it into several pieces")
}
