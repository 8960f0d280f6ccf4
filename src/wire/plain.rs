//! The types whose wire form any format can hold.

use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::convert::Cover;
use crate::error::Error;
use crate::geometry::Shape;
use crate::grid::{Cell, Form, Lattice, Matrix};
use crate::kicks::{Placement, State};
use crate::math::{Angle, Point, Spin, Step, YAxis};
use crate::piece::{Orientations, Snap, Turn, UpTo};
use crate::read::options::{Format, Lists};

macro_rules! as_words {
    ($($type:ty),*) => {$(through!(
        /// As its word.
        $type: String, ToString::to_string, |word| word.parse()
    );)*};
}

as_words!(Cover, Form, Format, Lattice, Lists, Snap, Spin, State, UpTo, YAxis);

through!(
    /// As `[x, y]`.
    Point: [f64; 2], |&point| point.into(), |pair| Ok(pair.into())
);
through!(
    /// As `[x, y]`.
    Cell: [i64; 2], |&cell| cell.into(), |pair| Ok(pair.into())
);
through!(
    /// As a number.
    Step: f64, |step| step.get(), Step::new
);
through!(
    /// As degrees clockwise, which are negative where only that is exact.
    Angle: f64, |&angle| exact_degrees(angle), Angle::cw
);
through!(
    /// As a list of parts, each a list of its outer ring and its holes.
    Shape: Vec<Vec<Vec<Point>>>,
    |shape| shape.parts().map(|part| [part.corners()].into_iter().chain(part.holes()).map(Vec::from).collect()).collect(),
    Shape::from_parts
);

/// 360 − 10⁻²⁰ is no `f64`, but −10⁻²⁰ is.
fn exact_degrees(angle: Angle) -> f64 {
    let degrees = angle.cw_degrees();
    if Angle::cw(degrees).is_ok_and(|own| own == angle) {
        degrees
    } else {
        -angle.negated().cw_degrees()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Placement", deny_unknown_fields)]
struct PlacementWire {
    at: Cell,
    state: State,
    #[serde(default)]
    floor_kicks: u32,
}

through!(
    /// As its three fields.
    Placement: PlacementWire,
    |&Placement { at, state, floor_kicks }| PlacementWire { at, state, floor_kicks },
    |PlacementWire { at, state, floor_kicks }| Ok(Placement { at, state, floor_kicks })
);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Turn", default, deny_unknown_fields)]
struct TurnWire {
    cw: Angle,
    flip: bool,
    snap: String,
    cover: String,
    forms: Vec<Form>,
    normalize: bool,
}

/// A rule that is not named has no word. An `Option` would not read what binary formats have saved.
fn word(rule: Option<impl ToString>) -> String {
    rule.map(|rule| rule.to_string()).unwrap_or_default()
}

fn named<T: FromStr<Err = Error>>(word: &str) -> Result<Option<T>, Error> {
    (!word.is_empty()).then(|| word.parse()).transpose()
}

through!(
    /// As `cw`, `flip`, `snap`, `cover`, `forms` and `normalize`, each of which may be left out.
    Turn: TurnWire,
    |&Turn { angle, flip, snap, cover, forms, normalize, .. }| TurnWire { cw: angle, flip, snap: word(snap), cover: word(cover), forms: forms.iter().collect(), normalize },
    |own| Ok(Turn { snap: named(&own.snap)?, cover: named(&own.cover)?, ..Turn::new(own.cw) }.with_flip(own.flip).with_forms(own.forms).with_normalize(own.normalize))
);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Orientations", default, deny_unknown_fields)]
struct OrientationsWire {
    every: Option<f64>,
    flips: bool,
    distinct: bool,
    normalize: bool,
    turn: Turn,
}

through!(
    /// As `every`, `flips`, `distinct`, `normalize` and `turn`, each of which may be left out.
    Orientations: OrientationsWire,
    |&Orientations { every, flips, distinct, normalize, turn, is_stated, .. }| OrientationsWire { every: is_stated.then_some(every), flips, distinct, normalize, turn },
    |own| {
        let all = own.every.map_or(Ok(Orientations::new()), Orientations::every)?;
        Ok(all.with_flips(own.flips).with_distinct(own.distinct).with_normalize(own.normalize).with_turn(own.turn))
    }
);

/// As a list of rows.
impl<T: Serialize> Serialize for Matrix<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Matrix<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Vec<T>>::deserialize(deserializer)?;
        let width = rows.first().map_or(0, Vec::len);
        match rows.iter().position(|row| row.len() != width) {
            Some(index) => Err(Error::invalid(format!(
                "row {} is not {width} wide, as the first is",
                index + 1
            ))),
            None => Self::new(width, rows.into_iter().flatten().collect()),
        }
        .map_err(D::Error::custom)
    }
}
