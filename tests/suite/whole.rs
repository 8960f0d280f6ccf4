//! A room, a body or a tile turns whole, with no flag.

use serde_json::{Value, json};

use crate::support::*;

const ROOM: &str = r#"{"width": 4, "height": 3, "grid": [[1,1,1,1],[1,0,0,1],[1,1,2,1]],
    "roof": ["a...", "....", "...b"], "doors": [{"x": 2, "y": 0, "facing": "north"}],
    "tint": [255,128,0,255], "spawn": [40, 40]}"#;

const PLAN: &str = r#"[{"name": "hall", "corners": [[0,0],[4,0],[4,4],[0,4]]},
    {"name": "den", "corners": [[4,0],[8,0],[8,4],[4,4]]}]"#;

/// The last row becomes the first column.
fn turned_right(matrix: &Value) -> Value {
    let rows = matrix.as_array().unwrap();
    let column = |x: usize| rows.iter().rev().map(|row| row[x].clone()).collect::<Value>();
    (0..rows[0].as_array().unwrap().len()).map(column).collect()
}

#[test]
fn a_room_comes_back_whole_in_its_own_layout() {
    let expected = json!({
        "width": 3, "height": 4, "grid": [[1,1,1],[1,0,1],[2,0,1],[1,1,1]],
        "roof": ["..a", "...", "...", "b.."], "doors": [{"x": 2, "y": 2, "facing": "east"}],
        "tint": [255,128,0,255], "spawn": [40, 40],
    });
    assert_eq!(given_back("--right", ROOM), expected);
    let expected = json!({
        "width": 4, "height": 3, "grid": [[1,1,1,1],[1,0,0,1],[1,2,1,1]],
        "roof": ["...a", "....", "b..."], "doors": [{"x": 1, "y": 0, "facing": "north"}],
        "tint": [255,128,0,255], "spawn": [40, 40],
    });
    assert_eq!(given_back("--flip", ROOM), expected);
}

#[test]
fn four_turns_give_the_same_bytes() {
    let turn = |text: String, _| run("rotate --right --to same", text).out;
    assert_eq!((0..4).fold(ROOM.to_owned(), turn), ROOM);
}

#[test]
fn what_is_on_a_piece_turns_in_every_format() {
    let outputs = [
        ("--to json", "/pieces/0"),
        ("--to jsonl", ""),
        ("--to geojson", "/features/0/properties"),
        ("--as cells", "/pieces/0"),
        ("--as rows", "/pieces/0"),
        ("--as corners", "/pieces/0"),
    ];
    // About (0, 0), the cell (x, y) goes to (-1 - y, x). Normalizing adds the three rows to x.
    for (place, x) in [("--origin 0,0", -1), ("--normalize", 2)] {
        for (format, pointer) in outputs {
            let ran = run(&format!("rotate --right {place} {format}"), ROOM);
            let document = parsed(&ran.out);
            let room = document.pointer(pointer).unwrap();
            assert_eq!(
                ["doors", "roof", "width", "height", "tint", "spawn"].map(|key| room[key].clone()),
                [
                    json!([{"x": x, "y": 2, "facing": "east"}]),
                    json!(["..a", "...", "...", "b.."]),
                    json!(3),
                    json!(4),
                    json!([255, 128, 0, 255]),
                    json!([40, 40])
                ],
                "{place} {format}"
            );
        }
    }
}

#[test]
fn one_line_says_what_turned_and_what_stayed() {
    let ran = run("rotate --right --to same", format!("[{ROOM}, {ROOM}]"));
    assert_eq!((ran.status, ran.err.lines().count()), (0, 1), "{}", ran.err);
    let clause = |words| ran.err.split("; ").find(|own| own.contains(words)).unwrap();
    for (key, words) in [("doors", "turning"), ("roof", "turning"), ("spawn", "to stay")] {
        assert!(clause(words).contains(key) && ran.err.matches(key).count() == 1, "{}", ran.err);
    }
    assert!(ran.err.starts_with("note: ") && !ran.err.contains("tint"), "{}", ran.err);
    assert_eq!(run("rotate --right --to same --quiet", ROOM).err, "");
}

#[test]
fn an_ordinary_piece_needs_no_flag() {
    let mut piece = json!({
        "name": "T", "matrix": [[0,1,0],[1,1,1]], "color": [160,0,240], "price": [1,2],
        "spawn": [3,0], "rotation": 0, "tags": ["wet", "old"], "sprite": {"x":0, "y":0, "w":3, "h":2},
    });
    let turned = given_back("--right --strict", &piece.to_string());
    piece["matrix"] = turned_right(&piece["matrix"]);
    assert_eq!(turned, piece);
}

#[test]
fn a_value_is_judged_once_for_the_file() {
    // Of three pairs, one fits its box by chance.
    let piece = |ratio| json!({"matrix": [[1,1,1],[1,0,0]], "ratio": ratio});
    let pieces = json!([piece([1, 1]), piece([16, 9]), piece([21, 9])]);
    let turned = given_back("--right", &pieces.to_string());
    assert!((0..3).all(|index| turned[index]["ratio"] == pieces[index]["ratio"]), "{turned}");
}

#[test]
fn a_tile_may_be_only_its_edges() {
    let tiles = r#"[{"name": "bend", "edges": ["road", "city", "grass", "river"]}]"#;
    for (turn, edges) in [
        ("--right", ["river", "road", "city", "grass"]),
        ("--left", ["city", "grass", "river", "road"]),
        ("--flip", ["road", "river", "grass", "city"]),
    ] {
        assert_eq!(given_back(turn, tiles), json!([{"name": "bend", "edges": edges}]));
    }
}

#[test]
fn a_room_may_be_only_equal_layers() {
    let room = json!({
        "floor": [[1,1,1],[1,1,0]], "walls": [[2,0,0],[0,0,0]], "roof": [[0,3,0],[0,0,0]],
        "items": [[0,0,4],[0,0,0]], "decor": [[0,0,0],[0,0,0]],
    });
    let layers = room.as_object().unwrap().iter();
    let expected: Value = layers.map(|(key, layer)| (key.clone(), turned_right(layer))).collect();
    assert_eq!(given_back("--right", &room.to_string()), expected);
}

#[test]
fn the_fixtures_of_a_body_turn_about_one_origin() {
    // The second part lies on the first, and both come back as typed.
    let body = |at: fn(i32, i32) -> (i32, i32)| {
        let point = |(x, y)| json!({"x": at(x, y).0, "y": at(x, y).1});
        json!({"cart": {"fixtures": [
            {"density": 1, "vertices": ([(0, 0), (8, 0), (8, 4), (0, 4)].map(point))},
            {"density": 1, "vertices": ([(0, 0), (4, 0), (0, 2)].map(point))},
            {"density": 2, "circle": {"x": at(6, 2).0, "y": at(6, 2).1, "radius": 1}},
        ]}})
    };
    // The centre of their box is (4, 2).
    let (before, after) = (body(|x, y| (x, y)), body(|x, y| (4 - (y - 2), 2 + (x - 4))));
    assert_eq!(given_back("--right", &before.to_string()), after);
}

#[test]
fn a_floor_plan_turns_together_or_apart() {
    let ran = run("rotate --right", PLAN);
    assert!(ran.status == 1 && ran.err.starts_with("error[guessed]"), "{}", ran.err);
    // About (4, 2), and about (2, 2) and (6, 2).
    for (flag, hall, den) in [
        ("--together", [[6, -2], [6, 2], [2, 2], [2, -2]], [[6, 2], [6, 6], [2, 6], [2, 2]]),
        ("--apart", [[4, 0], [4, 4], [0, 4], [0, 0]], [[8, 0], [8, 4], [4, 4], [4, 0]]),
    ] {
        assert!(ran.err.contains(&format!("use {flag}")), "{}", ran.err);
        assert_eq!(
            given_back(&format!("--right {flag}"), PLAN),
            json!([{"name": "hall", "corners": hall}, {"name": "den", "corners": den}])
        );
        let native = parsed(&run(&format!("rotate --right {flag}"), PLAN).out);
        assert_eq!(native["pieces"][1]["corners"], json!(den));
    }
    assert_eq!(run("rotate --right --together --apart", PLAN).status, 2);
}

#[test]
fn outlines_that_lie_on_each_other_are_no_plan() {
    let pieces = PLAN.replace("[[4,0],[8,0],[8,4],[4,4]]", "[[0,0],[2,0],[2,2],[0,2]]");
    assert_eq!(
        given_back("--right", &pieces)[1]["corners"],
        json!([[2, 0], [2, 2], [0, 2], [0, 0]])
    );
}

#[test]
fn a_drawn_matrix_under_any_key_needs_no_flag() {
    for layout in [
        r#"{"name": "T", "layout": $T}"#,
        r#"[{"data": $T}, {"name": "no data"}]"#,
        r#"{"T": {"data": $T, "hue": 1}, "S": {"data": $T, "hue": 2}}"#,
        r#"{"units": [{"body": {"tiles": $T, "mass": 2}}, {"body": {"tiles": $T}}]}"#,
        r#"{"tags": ["cave", "small"], "rooms": [{"body": {"map": $T}}]}"#,
        r#"{"a": [{"b": {"c": [{"ring": $T}]}}]}"#,
    ] {
        let [before, after] =
            ["[[0,1,0],[1,1,1]]", "[[1,0],[1,1],[1,0]]"].map(|own| layout.replace("$T", own));
        assert_eq!(given_back("--right --strict", &before), parsed(&after));
    }
}

#[test]
fn a_grid_with_a_list_in_each_cell_turns_as_one() {
    let small = json!([[[5, 1], [6, 2], [5, 1]], [[7, 1], [5, 1], [5, 1]]]);
    for key in ["ground", "grid", "tiles"] {
        let turned =
            given_back("--right", &json!({"width": 3, "height": 2, key: small}).to_string());
        assert_eq!(turned, json!({"width": 2, "height": 3, key: turned_right(&small)}));
    }
    // One this large needs no size beside it.
    let row = |y: usize| (0..6).map(|x| json!([if x % 2 == y % 3 { "#" } else { " " }])).collect();
    let maze: Value = (0..5).map(row).collect::<Vec<Value>>().into();
    assert_eq!(
        given_back("--right", &json!({"maze": maze}).to_string())["maze"],
        turned_right(&maze)
    );
}

#[test]
fn narrow_pieces_of_one_size_are_no_grid() {
    let pieces = r#"{"hooks": [[[1,0],[1,0],[1,1]], [[0,2],[2,2],[2,0]]]}"#;
    let expected = json!({"hooks": [[[1, 1, 1], [1, 0, 0]], [[2, 2, 0], [0, 2, 2]]]});
    assert_eq!(given_back("--right", pieces), expected);
    let bars = |size: [usize; 2]| {
        let all: Vec<_> = (1..6).map(|id| vec![vec![id; size[0]]; size[1]]).collect();
        json!({"bars": all})
    };
    assert_eq!(given_back("--right", &bars([1, 5]).to_string()), bars([5, 1]));
    let pairs = given_back("--right", r#"{"pairs": [[[1],[2]], [[3],[2]]]}"#);
    assert_eq!(pairs, json!({"pairs": [[[2, 1]], [[2, 3]]]}));
}

#[test]
fn closed_rings_and_narrow_layers_are_no_grid_of_lists() {
    let body = |place: fn(i32, i32) -> [i32; 2]| {
        let ring = |left| [(0, 0), (2, 0), (2, 3), (0, 3), (0, 0)].map(|(x, y)| place(left + x, y));
        json!({"origin": [0, 0], "polygons": ([0, 2, 4, 6, 8].map(ring))})
    };
    assert_eq!(given_back("--right", &body(|x, y| [x, y]).to_string()), body(|x, y| [-y, x]));
    let layer = json!([[1, 2, 1], [1, 0, 1], [1, 0, 1], [1, 0, 1], [1, 1, 1]]);
    let room = json!({"width": 3, "height": 5, "layers": [layer, layer]}).to_string();
    let layer = turned_right(&layer);
    assert_eq!(
        given_back("--right", &room),
        json!({"width": 5, "height": 3, "layers": [layer, layer]})
    );
}

#[test]
fn a_place_beside_the_size_of_its_room_is_a_cell() {
    let room =
        r#"{"width": 4, "height": 2, "tiles": [1,1,1,1, 1,0,0,1], "playerX": 3, "playerY": 1}"#;
    let turned = given_back("--right", room);
    assert_eq!((&turned["playerX"], &turned["playerY"]), (&json!(0), &json!(3)));
}

#[test]
fn a_circle_of_two_vertices_turns_with_the_rings_beside_it() {
    let body = |ring: Value, circle: Value| {
        let shapes = [&ring, &ring, &circle].map(|own| json!({"vertices": own}));
        json!({"origin": {"x": 0, "y": 0}, "polygons": [ring], "shapes": shapes})
    };
    let old = body(json!([[0, 0], [8, 0], [0, 8]]), json!([[2, 1], [3, 1]])).to_string();
    let new = body(json!([[0, 0], [0, 8], [-8, 0]]), json!([[-1, 2], [-1, 3]]));
    assert_eq!(given_back("--right", &old), new);
    // The rings keep their winding, and the circle its centre first.
    let mirrored = body(json!([[0, 0], [0, 8], [-8, 0]]), json!([[-2, 1], [-3, 1]]));
    assert_eq!(given_back("--flip", &old), mirrored);
    let rules = run("rules", &old).out.replace([' ', '\n'], "");
    assert_eq!(given_back(&format!("--flip --rules {rules}"), &old), mirrored);
}

#[test]
fn a_position_may_have_a_size_beside_it() {
    let things = json!([{"pos": [1, 1]}, {"pos": [2, 1], "size": [2, 1]}]);
    for key in ["rows", "map"] {
        let room = json!({key: ["xxxxx", "x...x", "x..xx", "xxxxx"], "entities": things});
        let expected = json!([{"pos": [2, 1]}, {"pos": [2, 2], "size": [1, 2]}]);
        assert_eq!(given_back("--right", &room.to_string())["entities"], expected);
    }
}

#[test]
fn a_centred_hull_with_a_size_stays_centred() {
    let ship = r#"{"size": {"width": 26, "height": 40}, "hull": [[-13,-20],[13,-20],[-13,20]]}"#;
    let hull = json!([[20, -13], [20, 13], [-20, -13]]);
    assert_eq!(
        given_back("--right", ship),
        json!({"size": {"width": 40, "height": 26}, "hull": hull})
    );
}

#[test]
fn words_and_tables_that_only_resemble_sides_or_grids_stay() {
    let offsets = json!([[[0, 0], [-1, 0], [2, 0], [-1, 0]], [[-1, 0], [0, 0], [0, 0], [0, 1]]]);
    let beside = json!({"borderColor": "w", "border": "img/top.png", "offsets": offsets});
    for (key, value) in beside.as_object().unwrap() {
        let piece = json!({"shape": [[0, 1, 0], [1, 1, 1]], key: value});
        assert_eq!(given_back("--right", &piece.to_string())[key], *value);
    }
}

#[test]
fn layers_that_are_all_full_are_no_stored_states() {
    let layers = [
        json!([[1, 2, 1, 1], [1, 3, 3, 1], [1, 1, 1, 1]]),
        json!([[4, 4, 4, 4], [5, 5, 4, 4], [4, 4, 4, 4]]),
    ];
    for key in ["layers", "floors"] {
        let room = json!({"width": 4, "height": 3, key: layers, "doors": [{"x": 1, "y": 0}]});
        let new = layers.each_ref().map(turned_right);
        let expected = json!({"width": 3, "height": 4, key: new, "doors": [{"x": 2, "y": 1}]});
        assert_eq!(given_back("--right", &room.to_string()), expected);
    }
}

#[test]
fn tables_of_states_under_tiles_are_no_layers() {
    let tee = [
        [".x.", "xxx", "..."],
        [".x.", ".xx", ".x."],
        ["...", "xxx", ".x."],
        [".x.", "xx.", ".x."],
    ];
    let turned = [1, 2, 3, 0].map(|index| tee[index]);
    let file = json!({"tiles": [tee, tee]}).to_string();
    assert_eq!(given_back("--right", &file), json!({"tiles": [turned, turned]}));
}

#[test]
fn a_flip_keeps_the_order_of_a_chain() {
    let body = |sign: i32| {
        let chain = [[0, 0], [4, 1], [8, 0], [9, 3]].map(|[x, y]| json!({"x": sign * x, "y": y}));
        let fixtures =
            json!([{"type": "chain", "vertices": chain}, {"type": "edge", "vertices": chain[..2]}]);
        json!({"origin": {"x": 0, "y": 0}, "fixtures": fixtures})
    };
    assert_eq!(given_back("--flip", &body(1).to_string()), body(-1));
}

#[test]
fn a_door_has_a_side_whatever_the_picture_draws() {
    let room = r#"{"rows": ["xxxx", "xSEx", "xxxx"], "doors": [{"side": "E"}]}"#;
    assert_eq!(given_back("--right", room)["doors"], json!([{"side": "S"}]));
}

#[test]
fn a_door_may_have_three_exits() {
    let room = r#"{"rows": ["xxxx", "x..x", "xxxx"], "doors": [{"x": 1, "y": 0, "exits": ["N", "E", "S"]}]}"#;
    let expected = json!([{"x": 2, "y": 1, "exits": ["E", "S", "W"]}]);
    assert_eq!(given_back("--right", room)["doors"], expected);
}
