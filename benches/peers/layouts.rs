//! Files as people have them, and for each the program that anyone might write with serde and geo.
//! It reads typed structs, turns them, writes them back, and checks nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use geo::{MapCoordsInPlace, Polygon, Rotate};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::rings::ring;
use crate::timing::Random;

const PIECES: usize = 200_000;
const ROOMS: usize = 20_000;

pub struct Layout {
    pub name: &'static str,
    pub degrees: &'static str,
    /// Writes the input to a path.
    pub make: fn(&str) -> io::Result<()>,
    /// Turns the file at one path into another.
    pub peer: fn(&str, f64, &str) -> io::Result<()>,
}

const fn layout<F: Turnable>(name: &'static str, degrees: &'static str) -> Layout {
    Layout { name, degrees, make: make::<F>, peer: peer::<F> }
}

pub const LAYOUTS: [Layout; 7] = [
    layout::<Native<Corners<f64>>>("native corners", "37"),
    layout::<IndexMap<String, Body<f64>>>("a name map of points and a pivot", "37"),
    layout::<Native<CellList>>("native lists of five cells", "90"),
    layout::<IndexMap<String, Bits>>("a name map of bare 4×4 matrices", "90"),
    layout::<IndexMap<String, Vec<Bits>>>("a name map of four stored 4×4 states", "90"),
    layout::<Collection<f64>>("GeoJSON polygons", "37"),
    layout::<Level>("rooms with two layers and four doors", "90"),
];

/// What detection finds in the rooms by itself.
pub const ROOM_RULES: &str = r#"{"each": "rooms.*", "fields": {"rows": "grid", "roof": "grid",
    "width,height": "size", "doors.*.x,y": "cell", "doors.*.facing": "facing"}}"#;

trait Turnable: Serialize + DeserializeOwned {
    /// One with whole numbers.
    type Turned: Serialize;
    /// The piece with this index, or a whole file.
    fn sample(random: &mut Random, index: usize) -> Self::Turned;
    fn turned(self, degrees: f64) -> Self::Turned;
}

fn save(value: &impl Serialize, path: &str) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, File::create(path)?);
    serde_json::to_writer(&mut output, value)?;
    output.flush()
}

fn make<F: Turnable>(path: &str) -> io::Result<()> {
    save(&F::sample(&mut Random(5), 0), path)
}

fn peer<F: Turnable>(input: &str, degrees: f64, output: &str) -> io::Result<()> {
    save(&serde_json::from_slice::<F>(&fs::read(input)?)?.turned(degrees), output)
}

fn outline(random: &mut Random, index: usize) -> Vec<[i64; 2]> {
    let corners = ring(random, 4 + index % 7, 20).into_iter();
    corners.map(|corner| corner.map(|value| value as i64 + 9)).collect()
}

fn geo_turn(corners: Vec<[f64; 2]>, degrees: f64, origin: [f64; 2]) -> Vec<[i64; 2]> {
    let count = corners.len();
    let mut polygon = Polygon::new(corners.into(), Vec::new());
    polygon.rotate_around_point_mut(degrees, origin.into());
    polygon.map_coords_in_place(|point| (point.x.round(), point.y.round()).into());
    polygon.exterior().0[..count].iter().map(|point| [point.x as i64, point.y as i64]).collect()
}

#[derive(Deserialize, Serialize)]
struct Native<P> {
    pieces: Vec<P>,
}

impl<P: Turnable> Turnable for Native<P> {
    type Turned = Native<P::Turned>;

    fn sample(random: &mut Random, _: usize) -> Self::Turned {
        Native { pieces: (0..PIECES).map(|index| P::sample(random, index)).collect() }
    }

    fn turned(self, degrees: f64) -> Self::Turned {
        Native { pieces: self.pieces.into_iter().map(|piece| piece.turned(degrees)).collect() }
    }
}

impl<P: Turnable> Turnable for IndexMap<String, P> {
    type Turned = Named<P::Turned>;

    fn sample(random: &mut Random, _: usize) -> Self::Turned {
        Named((0..PIECES).map(|index| (format!("p{index}"), P::sample(random, index))).collect())
    }

    fn turned(self, degrees: f64) -> Self::Turned {
        Named(self.into_iter().map(|(name, piece)| (name, piece.turned(degrees))).collect())
    }
}

/// A map that is only written, and so need not hash its names again.
struct Named<P>(Vec<(String, P)>);

impl<P: Serialize> Serialize for Named<P> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, piece)| (name, piece)))
    }
}

#[derive(Deserialize, Serialize)]
struct Corners<N> {
    name: String,
    origin: [f64; 2],
    corners: Vec<[N; 2]>,
}

impl Turnable for Corners<f64> {
    type Turned = Corners<i64>;

    fn sample(random: &mut Random, index: usize) -> Corners<i64> {
        Corners { name: format!("p{index}"), origin: [9.5, 9.5], corners: outline(random, index) }
    }

    fn turned(self, degrees: f64) -> Corners<i64> {
        let Self { name, origin, corners } = self;
        Corners { name, origin, corners: geo_turn(corners, degrees, origin) }
    }
}

#[derive(Deserialize, Serialize)]
struct Xy<N> {
    x: N,
    y: N,
}

#[derive(Deserialize, Serialize)]
struct Body<N> {
    points: Vec<Xy<N>>,
    pivot: Xy<f64>,
    mass: u32,
}

impl Turnable for Body<f64> {
    type Turned = Body<i64>;

    fn sample(random: &mut Random, index: usize) -> Body<i64> {
        let points = outline(random, index).into_iter().map(|[x, y]| Xy { x, y }).collect();
        Body { points, pivot: Xy { x: 9.5, y: 9.5 }, mass: 3 }
    }

    fn turned(self, degrees: f64) -> Body<i64> {
        let Self { points, pivot, mass } = self;
        let corners = points.into_iter().map(|point| [point.x, point.y]).collect();
        let turned = geo_turn(corners, degrees, [pivot.x, pivot.y]);
        Body { points: turned.into_iter().map(|[x, y]| Xy { x, y }).collect(), pivot, mass }
    }
}

/// `count` cells that hang together, in a box of 4×4.
fn blob(random: &mut Random, count: usize) -> Vec<[i64; 2]> {
    let mut cells = vec![[1, 1]];
    while cells.len() < count {
        let mut cell = cells[random.below(cells.len())];
        let step = &mut cell[random.below(2)];
        *step = (*step + [-1, 1][random.below(2)]).clamp(0, 3);
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}

#[derive(Deserialize, Serialize)]
struct CellList {
    name: String,
    cells: Vec<[i64; 2]>,
}

impl Turnable for CellList {
    type Turned = Self;

    fn sample(random: &mut Random, index: usize) -> Self {
        Self { name: format!("p{index}"), cells: blob(random, 5) }
    }

    fn turned(mut self, _: f64) -> Self {
        self.cells.iter_mut().for_each(|cell| *cell = [3 - cell[1], cell[0]]);
        self
    }
}

#[derive(Deserialize, Serialize)]
struct Bits(Vec<Vec<u8>>);

impl Bits {
    fn right(&self) -> Self {
        Self(
            (0..self.0[0].len()).map(|x| self.0.iter().rev().map(|row| row[x]).collect()).collect(),
        )
    }
}

impl Turnable for Bits {
    type Turned = Self;

    fn sample(random: &mut Random, _: usize) -> Self {
        let cells = blob(random, 4);
        Self((0..4).map(|y| (0..4).map(|x| cells.contains(&[x, y]).into()).collect()).collect())
    }

    fn turned(self, _: f64) -> Self {
        self.right()
    }
}

impl Turnable for Vec<Bits> {
    type Turned = Self;

    fn sample(random: &mut Random, index: usize) -> Self {
        let first = Bits::sample(random, index);
        std::iter::successors(Some(first), |last| Some(last.right())).take(4).collect()
    }

    fn turned(self, _: f64) -> Self {
        self.iter().map(Bits::right).collect()
    }
}

#[derive(Deserialize, Serialize)]
struct Collection<N> {
    r#type: String,
    features: Vec<Feature<N>>,
}

#[derive(Deserialize, Serialize)]
struct Feature<N> {
    r#type: String,
    properties: Label,
    geometry: Geometry<N>,
}

#[derive(Deserialize, Serialize)]
struct Label {
    name: String,
    origin: [f64; 2],
}

#[derive(Deserialize, Serialize)]
struct Geometry<N> {
    r#type: String,
    coordinates: Vec<Vec<[N; 2]>>,
}

impl Turnable for Collection<f64> {
    type Turned = Collection<i64>;

    fn sample(random: &mut Random, _: usize) -> Collection<i64> {
        let feature = |index| {
            let mut ring = outline(random, index);
            ring.push(ring[0]);
            Feature {
                r#type: "Feature".into(),
                properties: Label { name: format!("p{index}"), origin: [9.5, 9.5] },
                geometry: Geometry { r#type: "Polygon".into(), coordinates: vec![ring] },
            }
        };
        Collection {
            r#type: "FeatureCollection".into(),
            features: (0..PIECES).map(feature).collect(),
        }
    }

    fn turned(self, degrees: f64) -> Collection<i64> {
        let feature = |Feature { r#type, properties, geometry }: Feature<f64>| {
            let turn = |ring| geo_turn(ring, -degrees, properties.origin);
            let coordinates = geometry.coordinates.into_iter().map(turn).collect();
            Feature {
                r#type,
                properties,
                geometry: Geometry { r#type: geometry.r#type, coordinates },
            }
        };
        Collection {
            r#type: self.r#type,
            features: self.features.into_iter().map(feature).collect(),
        }
    }
}

#[derive(Deserialize, Serialize)]
struct Level {
    rooms: Vec<Room>,
}

#[derive(Deserialize, Serialize)]
pub struct Room {
    width: usize,
    height: usize,
    rows: Vec<String>,
    roof: Vec<String>,
    doors: Vec<Door>,
}

#[derive(Deserialize, Serialize)]
struct Door {
    x: usize,
    y: usize,
    facing: String,
}

const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

impl Room {
    /// About 1 kB, with two layers and four doors.
    pub fn new(random: &mut Random) -> Self {
        let (width, height) = (20, 16);
        let mut layer = |symbols: &[u8]| {
            let mut row =
                || (0..width).map(|_| char::from(symbols[random.below(symbols.len())])).collect();
            (0..height).map(|_| row()).collect()
        };
        let (rows, roof) = (layer(b"##.,"), layer(b"....a"));
        let (x, y) = (random.below(width), random.below(height));
        let places = [(x, 0), (width - 1, y), (x, height - 1), (0, y)].into_iter().zip(COMPASS);
        let doors = places.map(|((x, y), facing)| Door { x, y, facing: facing.into() }).collect();
        Self { width, height, rows, roof, doors }
    }

    fn right(self) -> Self {
        let Self { width, height, rows, roof, doors } = self;
        let layer = |rows: Vec<String>| {
            let column = |x| rows.iter().rev().map(|row| char::from(row.as_bytes()[x])).collect();
            (0..width).map(column).collect()
        };
        let door = |Door { x, y, facing }| {
            let index = COMPASS.iter().position(|own| *own == facing).unwrap();
            Door { x: height - 1 - y, y: x, facing: COMPASS[(index + 1) % 4].into() }
        };
        let doors = doors.into_iter().map(door).collect();
        Self { width: height, height: width, rows: layer(rows), roof: layer(roof), doors }
    }
}

impl Turnable for Level {
    type Turned = Self;

    fn sample(random: &mut Random, _: usize) -> Self {
        Self { rooms: (0..ROOMS).map(|_| Room::new(random)).collect() }
    }

    fn turned(self, _: f64) -> Self {
        Self { rooms: self.rooms.into_iter().map(Room::right).collect() }
    }
}
