//! Each role against a picture. A room is painted on a canvas of half cells, and the room that
//! comes back must paint that canvas as paper would turn it.

use polyturn::{Job, Options};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const CELL: i64 = 8;
const COMPASS: [&str; 4] = ["N", "E", "S", "W"];
const ARROWS: [&str; 4] = ["^", ">", "v", "<"];
/// The same directions as steps on the canvas.
const STEPS: [[i64; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/// Marks may stick out of the room by so many dots.
const MARGIN: i64 = 2;

/// Rows of dots from the top, each with the names of what is on it.
#[derive(Clone, Debug, PartialEq)]
struct Canvas(Vec<Vec<Vec<String>>>);

impl Canvas {
    fn mirrored(mut self) -> Self {
        self.0.iter_mut().for_each(|row| row.reverse());
        self
    }

    /// Each column, read from the bottom, becomes a row.
    fn turned_right(self) -> Self {
        let column = |x: usize| self.0.iter().rev().map(|row| row[x].clone()).collect();
        Self((0..self.0[0].len()).map(column).collect())
    }

    fn mark(&mut self, [x, y]: [i64; 2], name: impl ToString) {
        let dot = &mut self.0[(y + MARGIN) as usize][(x + MARGIN) as usize];
        dot.push(name.to_string());
        dot.sort();
    }

    fn fill(&mut self, one: [i64; 2], other: [i64; 2], name: &str) {
        let between = |axis: usize| one[axis].min(other[axis])..=one[axis].max(other[axis]);
        between(0).for_each(|x| between(1).for_each(|y| self.mark([x, y], name)));
    }

    fn beside(&mut self, [x, y]: [i64; 2], [right, down]: [i64; 2], name: impl ToString) {
        self.mark([x + right, y + down], name);
    }
}

fn whole(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not whole"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn step(words: [&str; 4], word: &str) -> Option<[i64; 2]> {
    words.iter().position(|own| *own == word).map(|index| STEPS[index])
}

fn paint(room: &Value, is_up: bool) -> Canvas {
    let [width, height] = ["w", "h"].map(|key| whole(&room[key]));
    let dots = |cells: i64| (2 * (cells + MARGIN) + 1) as usize;
    let mut canvas = Canvas(vec![vec![Vec::new(); dots(width)]; dots(height)]);
    let dot = |x: i64, y: i64| [x, if is_up { 2 * height - y } else { y }];
    let cell = |x: &Value, y: &Value| dot(2 * whole(x) + 1, 2 * whole(y) + 1);
    let point = |x: i64, y: i64| {
        assert_eq!([x % (CELL / 2), y % (CELL / 2)], [0, 0]);
        dot(2 * x / CELL, 2 * y / CELL)
    };
    let middle = [width, height];

    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let (at, [x, y]) = ([2 * x + 1, 2 * y + 1], [x as usize, y as usize]);
        if !room["floor"].is_null() {
            let tile = &room["floor"][y][x];
            canvas.mark(at, format!("floor {}", tile["id"]));
            canvas.beside(at, step(COMPASS, tile["dir"].as_str().unwrap()).unwrap(), "tile");
        }
        canvas.mark(at, format!("flat {}", room["flat"][y * width as usize + x]));
        let belt = &room["belts"][y].as_str().unwrap()[x..=x];
        match step(ARROWS, belt) {
            Some(step) => canvas.beside(at, step, "belt"),
            None => canvas.mark(at, belt),
        }
    }

    let door = cell(&room["door"]["x"], &room["door"]["y"]);
    canvas.mark(door, "door");
    canvas.beside(door, step(COMPASS, room["door"]["dir"].as_str().unwrap()).unwrap(), "opens");
    canvas.mark(cell(&room["row_col"][1], &room["row_col"][0]), "row first");
    let [xs, ys] = ["x", "y"].map(|key| &room["range"][key]);
    canvas.fill(cell(&xs[0], &ys[0]), cell(&xs[1], &ys[1]), "range");
    let [x, y, w, h] = [0, 1, 2, 3].map(|index| whole(&room["zone"][index]));
    canvas.fill(dot(2 * x, 2 * y), dot(2 * (x + w), 2 * (y + h)), "zone");

    canvas.mark(point(whole(&room["light"][0]), whole(&room["light"][1])), "light");
    let [x, y] = [0, 1].map(|index| whole(&room["sprite"][index]));
    canvas.fill(point(x, y), point(x + CELL, y + CELL), "sprite");
    let [x, y, w, h] = ["x", "y", "width", "height"].map(|key| whole(&room["rug"][key]));
    canvas.fill(point(x, y), point(x + w, y + h), "rug");
    for (index, corner) in list(&room["ramp"]).iter().enumerate() {
        canvas.mark(point(whole(&corner[0]), whole(&corner[1])), ["first", "corner"][index.min(1)]);
    }

    let [x, y] = [0, 1].map(|index| whole(&room["wind"][index]));
    canvas.beside(middle, [x, if is_up { -y } else { y }], "wind");
    let bearing = |key: &str, quarter: i64| (whole(&room[key]) / quarter) as usize;
    canvas.beside(middle, STEPS[bearing("bearing", 90)], "bearing");
    // From the east, counter-clockwise.
    canvas.beside(middle, STEPS[[1, 0, 3, 2][bearing("byte", 64)]], "byte");
    for (side, [x, y]) in list(&room["walls"]).iter().zip(STEPS) {
        // Clockwise along a side is its own direction turned right.
        for (letter, along) in side.as_str().unwrap().chars().zip(-1..) {
            canvas.beside(middle, [2 * x - along * y, 2 * y + along * x], letter);
        }
    }
    for (key, step) in ["top", "right", "bottom", "left"].into_iter().zip(STEPS) {
        canvas.beside(middle, step, format!("socket {}", room[key]));
    }
    canvas
}

/// Twice the signed area.
fn winding(ring: &Value) -> i64 {
    let ring = list(ring);
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(a, b)| whole(&a[0]) * whole(&b[1]) - whole(&a[1]) * whole(&b[0])).sum()
}

fn rules(is_up: bool) -> Value {
    json!({"each": "rooms.*", "cell_size": CELL, "y_axis": if is_up { "up" } else { "down" }, "fields": {
        "w,h": "size", "floor": "grid", "floor.*.*.dir": "facing", "flat": "grid",
        "belts": {"role": "grid", "directions": "arrows"},
        "door.x,y": "cell", "door.dir": "facing", "row_col.1,0": "cell", "range": "cell",
        "zone": "area", "light": "point", "sprite": {"role": "point", "square": CELL},
        "rug": "rect", "ramp": "polygon", "wind": "vector", "bearing": "angle",
        "byte": {"role": "angle", "full": 256, "start": 90, "ccw": true},
        "walls": {"role": "sides", "ordered": true}, "top,right,bottom,left": "sides",
        "pins.*": "cell", "pins.icon": "keep",
    }})
}

prop_compose! {
    /// Some have no floor, and some of those only blank grids.
    fn room()(w in 1..5_i64, h in 1..5_i64, kind in 0..3, picks in prop::collection::vec(0..840_i64, 100)) -> Value {
        let mut picks = picks.into_iter().cycle();
        let mut below = |end: i64| picks.next().unwrap() % end;
        let mut rows = |cell: &dyn Fn(usize) -> Value| -> Vec<Vec<Value>> {
            (0..h).map(|_| (0..w).map(|_| cell(below(840) as usize)).collect()).collect()
        };
        let floor = rows(&|pick| json!({"id": pick / 4, "dir": COMPASS[pick % 4]}));
        let flat = rows(&|pick| json!(if kind == 0 { 0 } else { pick % 12 })).concat();
        let belts = rows(&|pick| json!(if kind == 0 { "." } else { ["^", ">", "v", "<", ".", "#"][pick % 6] }));
        let belts: Vec<String> = belts.iter().map(|row| row.iter().filter_map(Value::as_str).collect()).collect();
        let ([x, y], half) = ([below(w), below(h)], CELL / 2);
        let [wide, high] = [1 + below(w - x), 1 + below(h - y)];
        let mut ramp = vec![[x * CELL, y * CELL], [x * CELL + half, y * CELL], [w * CELL, h * CELL]];
        ramp.rotate_left(below(3) as usize);
        json!({
            "w": w, "h": h, "floor": (kind == 2).then_some(floor), "flat": flat, "belts": belts,
            "door": {"x": below(w), "y": below(h), "dir": COMPASS[below(4) as usize]},
            "row_col": [below(h), below(w)], "zone": [x, y, wide, high],
            "range": {"x": [x, x + wide - 1], "y": [y, y + high - 1]},
            "light": [below(2 * w + 1) * half, below(2 * h + 1) * half],
            "sprite": [below(2 * w - 1) * half, below(2 * h - 1) * half],
            "rug": {"x": x * half, "y": y * half, "width": wide * half, "height": high * CELL},
            "ramp": ramp, "wind": [below(5) - 2, below(5) - 2],
            "bearing": 90 * below(4), "byte": 64 * below(4), "walls": ["abc", "def", "ghi", "jkl"],
            "top": 1, "right": "two", "bottom": null, "left": [4], "pins": {"icon": [7, 9]},
        })
    }
}

fn rotate(text: &str, is_up: bool, quarters: u32, flip: bool) -> String {
    let options = json!({"rules": rules(is_up), "cw": 90 * quarters, "flip": flip, "to": "same"});
    let job = Job::rotate(Options::from_json(&options.to_string()).unwrap()).unwrap();
    let output = job.run(text).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(codes(&output.warnings), [""; 0], "{text}");
    output.text
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_role_turns_as_its_picture_does(room in room(), is_up: bool, quarters in 0..4_u32, flip: bool) {
        let text = rotate(&json!({"rooms": [room]}).to_string(), is_up, quarters, flip);
        let new = &serde_json::from_str::<Value>(&text).unwrap()["rooms"][0];
        let canvas = paint(&room, is_up);
        let canvas = if flip { canvas.mirrored() } else { canvas };
        let canvas = (0..quarters).fold(canvas, |canvas, _| canvas.turned_right());
        prop_assert!(paint(new, is_up) == canvas, "{room}\n{new}");
        prop_assert_eq!(winding(&new["ramp"]), winding(&room["ramp"]));
        prop_assert_eq!(&new["pins"], &room["pins"]);
    }

    #[test]
    fn four_right_turns_and_two_flips_give_the_file_back(one in room(), other in room(), is_up: bool, is_pretty: bool) {
        // In a flat list of one column, a value on each line is also a row on each line.
        let is_pretty = is_pretty && [&one, &other].iter().all(|own| own["w"] != 1 && own["h"] != 1);
        let file = json!({"title": "cellar", "rooms": {"one": one, "other": other}});
        let text = if is_pretty { format!("// mine\n{file:#}\n") } else { file.to_string() };
        let repeated = |times, quarters, flip| (0..times).fold(text.clone(), |text, _| rotate(&text, is_up, quarters, flip));
        prop_assert_eq!(&repeated(4, 1, false), &text);
        prop_assert_eq!(&repeated(2, 0, true), &text);
    }

    /// With no box, the rings and points of a thing turn about the middle of them all.
    #[test]
    fn things_without_a_box_come_back_too(fields in 1..32_usize, n in prop::collection::vec(1..6_i64, 6), is_up: bool) {
        let all = [
            ("ramp", json!([[0, 0], [n[0], 0], [0, n[1]]])),
            ("light", json!([n[2], n[3]])),
            ("rug", json!({"x": n[4], "y": 1, "width": n[5], "height": n[0]})),
            ("door", json!({"x": n[1], "y": n[2], "dir": "N"})),
            ("zone", json!([n[3], n[4], n[5], 1])),
        ];
        let own = all.into_iter().enumerate().filter(|own| fields >> own.0 & 1 == 1);
        let text = Value::Object(own.map(|(_, (key, value))| (key.to_owned(), value)).collect()).to_string();
        let rules = json!({"y_axis": if is_up { "up" } else { "down" }, "fields": {
            "ramp": "polygon", "light": "point", "rug": "rect", "door": "cell", "zone": "area",
        }});
        for (times, degrees, flip) in [(4, 90, false), (2, 0, true)] {
            let options = json!({"rules": rules, "cw": degrees, "flip": flip, "to": "same"});
            let job = Job::rotate(Options::from_json(&options.to_string()).unwrap()).unwrap();
            prop_assert_eq!(&(0..times).fold(text.clone(), |text, _| job.run(text).unwrap().text), &text);
        }
    }
}
