//! Holds a hand-made table of states against real turns.

use std::fmt;

use super::matcher::{Matcher, Motions};
use super::model::Piece;
use super::orientations::Orientations;
use super::placing::{Placing, start};
use super::turn::{Snap, Turn};
use crate::convert::Cover;
use crate::error::Result;
use crate::escape::counted;
use crate::grid::Run;
use crate::math::{Angle, Point, Spin};
use crate::warning::{Warning, WarningKind};

/// One state of a table in a file.
#[derive(Debug)]
pub(crate) struct StoredState {
    pub(crate) piece: Piece,
    /// The angle from the piece and the flip, if the file states them.
    pub(crate) label: Option<(Angle, bool)>,
}

/// What a stored table of states turned out to be. `Display` gives it in one line.
///
/// ```
/// use polyturn::{Checker, Reader, Spin};
///
/// let json = r#"{"rotations": [[".x.", "xxx", "..."], [".x.", "xx.", ".x."]]}"#;
/// let batch = Reader::new().stream(json.as_bytes()).next().unwrap()?;
/// let report = Checker::new().check(&batch.entries().next().unwrap()?)?;
/// let table = report.states().unwrap();
/// assert_eq!((table.direction(), table.pivot()), (Some(Spin::Ccw), Some([1.5, 1.5].into())));
/// assert_eq!(table.shifts(), [Some([0, 0].into()); 2]);
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct StateTable {
    direction: Option<Spin>,
    pivot: Option<Point>,
    shifts: Vec<Option<Point>>,
    /// The index of the first state that is mirrored, in a table that has mirror images too.
    pub(crate) mirrors_from: Option<usize>,
    /// The degrees from each mirror image to the next, if only their order says which is which.
    mirror_step: Option<f64>,
}

impl StateTable {
    /// The turn from each state to the next. `None` if the table does not tell, as when the piece
    /// is too symmetric or the states give their own angles.
    pub fn direction(&self) -> Option<Spin> {
        self.direction
    }

    /// The one point that all states turn about, if there is one.
    pub fn pivot(&self) -> Option<Point> {
        self.pivot
    }

    /// For each state, how far it lies from the piece turned about its origin. `None` for a state
    /// that is not the turn that it should be.
    pub fn shifts(&self) -> &[Option<Point>] {
        &self.shifts
    }

    /// How many places the mirror images move on when the piece turns by `angle`. The mirror's axis
    /// turns with the piece, which turns each image by twice as much.
    pub(crate) fn mirror_shift(&self, angle: Angle) -> usize {
        let places = self.mirror_step.map_or(0.0, |step| 2.0 * angle.cw_degrees() / step);
        if (places - places.round()).abs() < 1e-9 { places.round() as usize } else { 0 }
    }

    /// Whether every state is the turn that it should be.
    pub(crate) fn is_true(&self) -> bool {
        self.shifts.iter().all(Option::is_some)
    }
}

impl fmt::Display for StateTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.shifts.len(), "state"))?;
        f.write_str(match self.direction {
            Some(Spin::Cw) => ", clockwise",
            Some(Spin::Ccw) => ", counter-clockwise",
            Some(Spin::Half) => ", a half turn apart",
            None => "",
        })?;
        match self.pivot {
            Some(pivot) => write!(f, ", about {pivot}"),
            None if self.shifts.iter().flatten().count() < 2 => Ok(()),
            None => {
                f.write_str(", no fixed pivot; shifted by")?;
                for shift in self.shifts.iter().take(8) {
                    match shift {
                        Some(shift) => write!(f, " {shift}")?,
                        None => f.write_str(" ?")?,
                    }
                }
                f.write_str(if self.shifts.len() > 8 { " …" } else { "" })
            }
        }
    }
}

/// The index of a state, and what is wrong with it.
type Fault = (usize, String);

/// Audits `states`, which is not empty, against `piece`.
pub(super) fn audit(
    piece: &Piece,
    states: &[StoredState],
    warnings: &mut Vec<Warning>,
) -> Result<StateTable> {
    let (table, faults) = match states.iter().map(|state| state.label).collect::<Option<Vec<_>>>() {
        Some(labels) => labelled(piece, states, &labels)?,
        None => {
            let mut best = single_steps(piece, states)?;
            // A short table with a mirror image in it is more likely a slip, unless all of it fits.
            // The turns and mirror images of a T could also be taken for two rounds of turns.
            let is_settled = best.1.is_empty() && states.len() != 2 * piece.lattice().turns();
            let layouts = if is_settled { Vec::new() } else { other_layouts(piece, states.len()) };
            let starts_so = |labels: &&Vec<_>| {
                labelled(piece, &states[..states.len().min(3)], labels)
                    .is_ok_and(|start| start.1.len() < 2)
            };
            for labels in layouts.iter().filter(starts_so) {
                let Ok(mut other) = labelled(piece, states, labels) else { continue };
                let second = other.0.mirrors_from.and_then(|first| labels.get(first + 1));
                other.0.mirror_step = second.map(|label| label.0.cw_degrees());
                if other.1.is_empty() {
                    best = other;
                    break;
                } else if other.1.len() < best.1.len() && states.len() > 4 {
                    best = other;
                }
            }
            best
        }
    };
    let flag = if table.mirrors_from.is_some() { " --flip" } else { "" };
    warnings.extend(faults.iter().map(|(index, problem)| {
        let message = format!(
            "state {} of {} {problem}; `polyturn orientations{flag} -i --mend` writes the table afresh",
            index + 1,
            states.len()
        );
        Warning::new(WarningKind::NotATurn, message)
    }));
    Ok(table)
}

/// The labels of each table of `count` states that `orientations` writes with `--flip` or `--every`.
fn other_layouts(piece: &Piece, count: usize) -> Vec<Vec<(Angle, bool)>> {
    let every = |turns: usize| Orientations::every(360.0 / turns as f64).ok().filter(|_| turns > 1);
    let all = every(count / 2)
        .map(|which| which.with_flips(true))
        .into_iter()
        .chain(every(count).filter(|_| count != 2 && count != piece.lattice().turns()));
    let labels = |which: Orientations| {
        (0..which.count())
            .flat_map(|index| which.nth(index))
            .map(|turn| (turn.angle, turn.flip))
            .collect()
    };
    let distinct =
        piece.orientations(Orientations::new().with_flips(true).with_distinct(true)).flatten();
    let distinct = (count <= 2 * piece.lattice().turns())
        .then(|| distinct.map(|own| (own.angle(), own.is_flipped())).collect());
    all.map(labels).chain(distinct).filter(|labels: &Vec<_>| labels.len() == count).collect()
}

/// The table, if each state is meant to be the turn and the flip of its label.
fn labelled(
    piece: &Piece,
    states: &[StoredState],
    labels: &[(Angle, bool)],
) -> Result<(StateTable, Vec<Fault>)> {
    let (mut shifts, mut faults) = (Vec::new(), Vec::new());
    for (index, (state, &(angle, flip))) in states.iter().zip(labels).enumerate() {
        shifts.push(labelled_shift(piece, &state.piece, Turn::new(angle).with_flip(flip))?);
        if shifts[index].is_none() {
            faults.push((
                index,
                format!(
                    "is not the piece {}turned {angle} clockwise",
                    if flip { "flipped and " } else { "" }
                ),
            ));
        }
    }
    let unmoved = shifts.iter().flatten().all(|&shift| shift == Point::default());
    let steps = labels.iter().zip(&shifts).map(|(&label, shift)| {
        piece.lattice().steps(label.0).ok().filter(|_| shift.is_some() && !label.1)
    });
    let steps: Vec<Option<usize>> = steps.collect();
    let pivot = match unmoved {
        true => Some(piece.origin()),
        false => placing(piece, states, &steps).pivot.filter(|_| !steps.contains(&None)),
    };
    let mirrors_from = labels.iter().position(|label| label.1 != labels[0].1);
    Ok((StateTable { direction: None, pivot, shifts, mirrors_from, mirror_step: None }, faults))
}

/// The table, if each state is meant to be the least turn of its lattice, or a half turn, on from the last.
fn single_steps(piece: &Piece, states: &[StoredState]) -> Result<(StateTable, Vec<Fault>)> {
    // For each state, which turns of the piece it is.
    let (matcher, lattice) = (Matcher::new(piece), piece.lattice());
    let turns = states
        .iter()
        .map(|state| motions_to(&matcher, &state.piece, 0..lattice.turns()))
        .collect::<Result<Vec<_>>>()?;
    let spins = if states.len() == 2 {
        &[Spin::Cw, Spin::Ccw, Spin::Half][..]
    } else {
        &[Spin::Cw, Spin::Ccw]
    };
    let mut readings: Vec<_> =
        spins.iter().map(|&spin| read_as(piece, states, &turns, spin)).collect();
    let merit = |table: &StateTable| {
        (
            table.shifts.iter().flatten().count(),
            table.pivot.is_some(),
            table.pivot == Some(piece.origin()),
        )
    };
    readings.sort_by_key(|table| std::cmp::Reverse(merit(table)));
    let undecided = merit(&readings[0]) == merit(&readings[1]);
    let mut best = readings.swap_remove(0);

    let mut faults = Vec::new();
    for index in (0..states.len()).filter(|&index| best.shifts[index].is_none()) {
        let state = &states[index].piece;
        faults.push((
            index,
            match turns[index].first() {
                Some(steps) => {
                    format!(
                        "is out of order: it is the first turned {} clockwise",
                        lattice.angle(*steps)
                    )
                }
                None if !motions_to(&matcher, state, lattice.turns()..2 * lattice.turns())?
                    .is_empty() =>
                {
                    "is no turn of the first, but its mirror image".to_owned()
                }
                None if matcher.matches_any(state, 0..lattice.turns(), false)? => {
                    "has the shape of a turn of the first, but not its values".to_owned()
                }
                None => "is no turn of the first".to_owned(),
            },
        ));
    }
    best.direction = best.direction.filter(|_| !undecided);
    Ok((best, faults))
}

/// Those of `motions` that make the piece `state`.
///
/// Tables often number their tiles afresh in each state, so values count only if some turn. Of the
/// anchors and keys, only those that both have are then compared, as a bare state has none.
fn motions_to(matcher: &Matcher, state: &Piece, motions: Motions) -> Result<Vec<usize>> {
    let piece = matcher.piece;
    if !piece.has_things_on_it() {
        return matcher.matches(state, motions, false)?.collect();
    }
    let shared = |own: &Piece, other: &Piece| {
        let mut own = own.clone();
        own.anchors.retain(|anchor| other.anchor(&anchor.0).is_some());
        own.properties.retain(|property| other.property(&property.0).is_some());
        own
    };
    let [piece, state] = [shared(piece, state), shared(state, piece)];
    Matcher::new(&piece).matches(&state, motions, true)?.collect()
}

impl Piece {
    /// What `states`, which is not empty, are to this piece.
    pub(crate) fn audit(&self, states: &[StoredState]) -> Result<StateTable> {
        audit(self, states, &mut Vec::new())
    }

    /// For each of `others`, whether it fills the region of some turn of this piece.
    pub(crate) fn turns_into(
        &self,
        others: impl Iterator<Item = Option<Self>>,
    ) -> impl Iterator<Item = Option<bool>> {
        let matcher = Matcher::new(self);
        others.map(move |other| {
            Some(matcher.matches_any(&other?, 0..self.lattice().turns(), false).unwrap_or(false))
        })
    }
}

/// The table, if each state is meant to be one `spin` on from the last.
fn read_as(piece: &Piece, states: &[StoredState], turns: &[Vec<usize>], spin: Spin) -> StateTable {
    let count = piece.lattice().turns();
    let meant = |index: usize| index * [1, count / 2, count - 1][spin as usize] % count;
    let steps = turns
        .iter()
        .enumerate()
        .map(|(index, is)| is.contains(&meant(index)).then(|| meant(index)));
    StateTable { direction: Some(spin), ..placing(piece, states, &steps.collect::<Vec<_>>()) }
}

/// Where the states lie, given how many steps from the piece each is, if it is any.
fn placing(piece: &Piece, states: &[StoredState], steps: &[Option<usize>]) -> StateTable {
    let placing = Placing {
        piece,
        states: states.iter().map(|state| &state.piece).zip(steps.iter().copied()).collect(),
    };
    StateTable {
        direction: None,
        pivot: placing.pivot(),
        shifts: placing.shifts(piece.origin()).collect(),
        mirrors_from: None,
        mirror_step: None,
    }
}

/// How far `state` lies from `piece` after `turn`, if it is that turn under some way of snapping.
fn labelled_shift(piece: &Piece, state: &Piece, turn: Turn) -> Result<Option<Point>> {
    let turn = turn.with_forms(state.forms().take(1)).lenient();
    let ways = [
        (None, Cover::Center),
        (Some(Snap::None), Cover::Any),
        (Some(Snap::Cells), Cover::Keep),
        (Some(Snap::Corners), Cover::Center),
        (Some(Snap::Cells), Cover::Center),
        (Some(Snap::Cells), Cover::Any),
    ];
    let mut first_error = None;
    for (index, (snap, cover)) in ways.into_iter().enumerate() {
        let is_needless = match cover {
            Cover::Keep => is_too_small_to_be_kept(piece, state),
            // Without an outline, these give the same cells as the first two.
            Cover::Center | Cover::Any => index > 1 && state.shape.is_none(),
        };
        if is_needless {
            continue;
        }
        // A state of whole numbers beside a piece with decimals was snapped to them.
        let is_snapped = snap == Some(Snap::Corners) && !piece.snaps();
        let snapped = is_snapped.then(|| piece.clone().with_grid_step(piece.grid_step()));
        match snapped.as_ref().unwrap_or(piece).turn(Turn { snap, ..turn }.with_cover(cover)) {
            Ok(turned) => {
                if !motions_to(&Matcher::new(turned.piece()), state, 0..1)?.is_empty() {
                    return Ok(Some(start(state).minus(start(turned.piece()))));
                }
            }
            Err(error) if snap.is_none() => first_error = Some(error),
            Err(_) => {}
        }
    }
    first_error.map_or(Ok(None), Err)
}

/// `Cover::Keep` costs by the size of the piece, so a far smaller state is ruled out without it.
fn is_too_small_to_be_kept(piece: &Piece, state: &Piece) -> bool {
    let count = match &piece.tiles {
        Some(tiles) => tiles.cells.len(),
        None => piece.covered(Cover::Keep).map_or(0, |runs| runs.iter().map(Run::len).sum()),
    };
    let side = piece.cell_size().get();
    4.0 * state.area() < count as f64 * side * side
}
