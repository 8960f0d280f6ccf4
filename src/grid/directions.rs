//! Values that point somewhere, and what a turn makes of them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::lattice::{CellShape, Lattice};
use super::value::Value;
use crate::error::{Error, ErrorKind, Result};
use crate::escape::{counted, quoted};
use crate::math::Angle;
use crate::math::decimal::Decimal;

/// Values that stand for directions, such as `^ > v <`, so that a turn can turn them.
///
/// A set is a ring of values, evenly spaced and clockwise as seen, and a built-in one may have
/// several rings. A flip negates a bearing, and then the turn adds to it. A bearing between two of
/// the ring's takes the nearer, clockwise on a tie. A numeral matches that number or that text.
///
/// ```
/// use polyturn::{Angle, Directions, Turn};
///
/// let lines = Directions::builtin("lines")?;
/// assert_eq!(lines.turn('┌', Angle::RIGHT), Some('┐'.into()));
/// assert_eq!(lines.turn('#', Angle::RIGHT), None);
///
/// let slopes = Directions::new(["ne", "se", "sw", "nw"])?.with_start(45)?;
/// assert_eq!(slopes.turn("ne", Turn::default().with_flip(true)), Some("nw".into()));
/// assert_eq!("0,1,2,3".parse::<Directions>()?.turn(3, Angle::RIGHT), Some(0.into()));
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Directions(Arc<Set>);

impl PartialEq for Directions {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.name(), self.rings()) == (other.name(), other.rings())
    }
}

#[derive(Debug)]
struct Set {
    name: Option<&'static str>,
    rings: Vec<Ring>,
    /// Where each symbol first stands.
    places: HashMap<String, Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ring {
    pub(crate) values: Vec<Value>,
    /// The bearing of the first, in degrees clockwise from up.
    pub(crate) start: f64,
    /// The mirror image of each value. Empty if they have no handedness.
    pub(crate) mirrored: Vec<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Place {
    ring: usize,
    index: usize,
    is_mirrored: bool,
}

/// The rings of the built-in sets: the start of each, and its values.
const ARROWS: [(f64, &str); 3] = [(0.0, "^ > v <"), (0.0, "↑ ↗ → ↘ ↓ ↙ ← ↖"), (0.0, "▲ ▶ ▼ ◀")];
const LINES: [(f64, &str); 12] = [
    (0.0, r"| / - \ | / - \"),
    (0.0, "│ ─ │ ─"),
    (45.0, "└ ┌ ┐ ┘"),
    (0.0, "┴ ├ ┬ ┤"),
    (0.0, "┃ ━ ┃ ━"),
    (45.0, "┗ ┏ ┓ ┛"),
    (0.0, "┻ ┣ ┳ ┫"),
    (0.0, "║ ═ ║ ═"),
    (45.0, "╚ ╔ ╗ ╝"),
    (0.0, "╩ ╠ ╦ ╣"),
    (45.0, "╰ ╭ ╮ ╯"),
    (45.0, "◥ ◢ ◣ ◤"),
];
/// Those that only the sets of symbols have.
const MORE_ARROWS: [(f64, &str); 4] =
    [(0.0, "⇑ ⇗ ⇒ ⇘ ⇓ ⇙ ⇐ ⇖"), (0.0, "⬆ ⬈ ➡ ⬊ ⬇ ⬋ ⬅ ⬉"), (0.0, "△ ▷ ▽ ◁"), (0.0, "↕ ↔ ↕ ↔")];
const MORE_LINES: [(f64, &str); 6] = [
    (45.0, "╱ ╲ ╱ ╲"),
    (0.0, "╧ ╟ ╤ ╢"),
    (0.0, "╨ ╞ ╥ ╡"),
    (0.0, "╫ ╪ ╫ ╪"),
    (0.0, "╵ ╶ ╷ ╴"),
    (0.0, "▀ ▐ ▄ ▌"),
];
const COMPASS: [(f64, &str); 3] = [
    (0.0, "n ne e se s sw w nw"),
    (0.0, "north northeast east southeast south southwest west northwest"),
    (0.0, "up right down left"),
];

static BUILTIN: LazyLock<[Directions; 5]> = LazyLock::new(|| {
    [
        ("arrows", &ARROWS[..]),
        ("lines", &LINES),
        ("compass", &COMPASS),
        ("arrow-symbols", &[&ARROWS[1..], &MORE_ARROWS].concat()),
        ("line-symbols", &[&LINES[1..], &MORE_LINES].concat()),
    ]
    .map(|(name, rings)| Directions::of_words(name, rings))
});

/// The compass of hexagons with a point at the top, and of those with a side there.
static HEX_COMPASS: LazyLock<[Directions; 2]> = LazyLock::new(|| {
    let pointy = [
        (30.0, "ne e se sw w nw"),
        (30.0, "northeast east southeast southwest west northwest"),
        COMPASS[2],
    ];
    let flat = [
        (0.0, "n ne se s sw nw"),
        (0.0, "north northeast southeast south southwest northwest"),
        COMPASS[2],
    ];
    [pointy, flat].map(|rings| Directions::of_words("compass", &rings))
});

impl Directions {
    /// One ring, whose first value points up. A value may repeat, as in `["|", "-", "|", "-"]`.
    ///
    /// # Errors
    ///
    /// If there are fewer than two values.
    pub fn new(values: impl IntoIterator<Item = impl Into<Value>>) -> Result<Self> {
        let values: Vec<Value> = values.into_iter().map(Into::into).collect();
        if values.len() < 2 {
            let error = Error::invalid("a set of directions needs at least two values");
            return Err(error.with_help("list them clockwise from the top, as in N,E,S,W"));
        }
        Ok(Self::of_rings(None, vec![Ring { values, start: 0.0, mirrored: Vec::new() }]))
    }

    /// `arrows`, `lines` or `compass`, in any letter case. `arrow-symbols` and `line-symbols` are
    /// the first two without their ASCII characters, and with rarer ones such as `⇒` and `╟`.
    ///
    /// # Errors
    ///
    /// For any other name.
    pub fn builtin(name: &str) -> Result<Self> {
        let is_named =
            |set: &&Self| set.name().is_some_and(|own| own.eq_ignore_ascii_case(name.trim()));
        BUILTIN.iter().find(is_named).cloned().ok_or_else(|| {
            Error::new(ErrorKind::NotFound, format!("there is no built-in set of directions {}", quoted(name)))
                .with_help("the built-in ones are arrows, lines and compass; a set of your own is a list of its values")
        })
    }

    /// Says where the first value points, in degrees clockwise from up. Only flips depend on it.
    ///
    /// # Errors
    ///
    /// If `degrees` is not finite, or this is a built-in set.
    pub fn with_start(self, degrees: impl Into<f64>) -> Result<Self> {
        let start = Angle::cw(degrees)?.cw_degrees();
        Ok(Self::of_rings(None, vec![Ring { start, ..self.own_ring()? }]))
    }

    /// Gives the mirror image of each value, for values with a handedness.
    ///
    /// # Errors
    ///
    /// If there are not as many as values, or this is a built-in set.
    ///
    /// ```
    /// use polyturn::{Directions, Turn};
    ///
    /// let letters = Directions::new(["p", "d"])?.with_mirrored(["q", "b"])?;
    /// assert_eq!(letters.turn("b", Turn::default().with_flip(true)), Some("d".into()));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn with_mirrored(self, values: impl IntoIterator<Item = impl Into<Value>>) -> Result<Self> {
        let ring =
            Ring { mirrored: values.into_iter().map(Into::into).collect(), ..self.own_ring()? };
        if ring.mirrored.len() != ring.values.len() {
            let (own, mirrored) = (ring.values.len(), counted(ring.mirrored.len(), "value"));
            let error = Error::invalid(format!("\"mirrored\" has {mirrored}, and the set {own}"));
            return Err(error.with_help("give the mirror image of each value, in the same order"));
        }
        Ok(Self::of_rings(None, vec![ring]))
    }

    fn own_ring(&self) -> Result<Ring> {
        match self.name() {
            Some(name) => Err(Error::invalid(format!("the built-in set {name} cannot be changed"))),
            None => Ok(self.0.rings[0].clone()),
        }
    }

    /// Words of the compass come in upper, title and lower case.
    fn of_words(name: &'static str, rings: &[(f64, &str)]) -> Self {
        let title = |word: &str| word[..1].to_uppercase() + &word[1..];
        let cases: &[&dyn Fn(&str) -> String] = if name == "compass" {
            &[&str::to_uppercase, &title, &str::to_owned]
        } else {
            &[&str::to_owned]
        };
        let ring = |&(start, words): &(f64, &str), case: &dyn Fn(&str) -> String| Ring {
            values: words.split(' ').map(|word| case(word).into()).collect(),
            start,
            mirrored: Vec::new(),
        };
        Self::of_rings(
            Some(name),
            rings.iter().flat_map(|each| cases.iter().map(move |case| ring(each, case))).collect(),
        )
    }

    fn of_rings(name: Option<&'static str>, rings: Vec<Ring>) -> Self {
        let mut places = HashMap::new();
        for (ring, each) in rings.iter().enumerate() {
            for (is_mirrored, values) in [(false, &each.values), (true, &each.mirrored)] {
                for (index, value) in values.iter().enumerate() {
                    places.entry(value.symbol().into_owned()).or_insert(Place {
                        ring,
                        index,
                        is_mirrored,
                    });
                }
            }
        }
        Self(Arc::new(Set { name, rings, places }))
    }

    /// A value that stands before two different ones, as the `a` of `a, b, a, c` does.
    pub(crate) fn unclear_value(&self) -> Option<&Value> {
        let mut next = HashMap::new();
        let lists = self.rings().iter().map(|ring| &ring.values);
        let mut steps = lists.flat_map(|all| all.iter().zip(all.iter().cycle().skip(1)));
        steps
            .find(|(own, after)| {
                *next.entry(own.symbol()).or_insert(after.symbol()) != after.symbol()
            })
            .map(|step| step.0)
            .filter(|_| self.name().is_none())
    }

    /// A set with the rings of both.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        let new = other.rings().iter().filter(|ring| !self.rings().contains(ring));
        match new.clone().next() {
            Some(_) => Self::of_rings(None, self.rings().iter().chain(new).cloned().collect()),
            None => self.clone(),
        }
    }

    /// The set as a piece on `lattice` means it: on hexagons, `compass` names the six sides.
    pub(crate) fn on(&self, lattice: Lattice) -> &Self {
        match lattice.shape() {
            CellShape::PointyHexagon if self.name() == Some("compass") => &HEX_COMPASS[0],
            CellShape::FlatHexagon if self.name() == Some("compass") => &HEX_COMPASS[1],
            _ => self,
        }
    }

    pub(crate) fn name(&self) -> Option<&'static str> {
        self.0.name
    }

    pub(crate) fn rings(&self) -> &[Ring] {
        &self.0.rings
    }

    pub(crate) fn contains(&self, value: &Value) -> bool {
        self.0.places.contains_key(&*value.symbol())
    }

    /// Where `value` points, in degrees clockwise from up.
    pub(crate) fn bearing(&self, value: &Value) -> Option<f64> {
        let place = self.0.places.get(&*value.symbol())?;
        let ring = &self.0.rings[place.ring];
        let bearing = ring.start + 360.0 * place.index as f64 / ring.values.len() as f64;
        Some(if place.is_mirrored { -bearing } else { bearing }.rem_euclid(360.0))
    }

    /// What `value` becomes, and whether its bearing had to be rounded.
    pub(crate) fn turned(&self, value: &Value, angle: Angle, flip: bool) -> Option<(Value, bool)> {
        let place = self.0.places.get(&*value.symbol())?;
        let ring = &self.0.rings[place.ring];
        let count = ring.values.len();
        let (new, is_rounded) = if ring.mirrored.is_empty() {
            let (index, is_rounded) =
                turned_index(place.index, count, [ring.start; 2], angle, flip);
            (&ring.values[index], is_rounded)
        } else {
            // Mirror images go round the other way.
            let (steps, is_rounded) = turned_index(0, count, [0.0; 2], angle, false);
            match place.is_mirrored != flip {
                true => (&ring.mirrored[(place.index + count - steps) % count], is_rounded),
                false => (&ring.values[(place.index + steps) % count], is_rounded),
            }
        };
        let new = match (value.is_string(), new.is_string()) {
            (true, false) => Value::from(&*new.symbol()),
            (false, true) => Value::from_symbol(&new.symbol()),
            _ => new.clone(),
        };
        Some((new, is_rounded))
    }
}

/// Where the direction at `index` of `count` goes, whose first has one bearing before and one after, and
/// whether that is only the nearest.
pub(crate) fn turned_index(
    index: usize,
    count: usize,
    [start, new_start]: [f64; 2],
    angle: Angle,
    flip: bool,
) -> (usize, bool) {
    // The bearing start + i·step becomes −start − i·step + angle: −i steps on from angle − 2·start.
    let (degrees, back) =
        (angle.cw_degrees(), if flip { new_start + start } else { new_start - start });
    let (steps, is_rounded) = if degrees.fract() == 0.0 && back.fract() == 0.0 {
        let scaled = (degrees - back) as i64 * count as i64;
        ((scaled + 180).div_euclid(360), scaled % 360 != 0)
    } else {
        let scaled = &(&Decimal::of(degrees) - &Decimal::of(back)) * &Decimal::new(count, 0);
        let (full, half) = (Decimal::new(360, 0), Decimal::new(180, 0));
        let steps =
            i64::try_from((&scaled + &half).divide(&full).0).expect("it is within two turns");
        (steps, !scaled.divide(&full).1.is_zero())
    };
    let from = if flip { -(index as i64) } else { index as i64 };
    ((from + steps).rem_euclid(count as i64) as usize, is_rounded)
}
