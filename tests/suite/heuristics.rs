//! For each heuristic, a value that it takes and one that it leaves.
//!
//! A right turn takes the cell (x, y) of a grid with h rows to (h - 1 - y, x), and the point (x, y)
//! of an outline about (0, 0) to (-y, x).

use crate::support::*;

/// The members that give a shape, before and after a right turn.
type Shape = [&'static str; 2];

const ROOM: Shape = [r#""rows":["xxxx","x..x","xx.x"]"#, r#""rows":["xxx","x.x","..x","xxx"]"#];
const BLOCK: Shape = [r#""rows":["xxx","xx."]"#, r#""rows":["xx","xx",".x"]"#];
const SQUARE: Shape = [r#""rows":["xxx","x..","x.."]"#, r#""rows":["xxx","..x","..x"]"#];
const TETROMINO: Shape = [r#""matrix":[[0,1,0],[1,1,1]]"#, r#""matrix":[[1,0],[1,1],[1,0]]"#];
const OUTLINE: Shape = [
    r#""origin":[0,0],"corners":[[0,0],[8,0],[8,4],[0,4]]"#,
    r#""origin":[0,0],"corners":[[0,0],[0,8],[-4,8],[-4,0]]"#,
];

#[track_caller]
fn turns(shape: Shape, before: &str, after: &str) {
    let turned = given_back("--right", &format!("{{{},{before}}}", shape[0]));
    assert_eq!(turned, parsed(&format!("{{{},{after}}}", shape[1])), "{before}");
}

/// Under a flip too, which raises doubts of its own.
#[track_caller]
fn stays(shape: Shape, members: &str) {
    turns(shape, members, members);
    let flipped = given_back("--flip", &format!("{{{},{members}}}", shape[0]));
    for (key, value) in parsed(&format!("{{{members}}}")).as_object().unwrap() {
        assert_eq!(&flipped[key], value, "{members}");
    }
}

/// `subject` is how the message starts to name the value.
#[track_caller]
fn is_doubted(turn: &str, shape: Shape, members: &str, subject: &str) {
    let ran = run(&format!("rotate {turn} --to same"), format!("{{{},{members}}}", shape[0]));
    let message = ran.err.lines().find(|line| line.starts_with("error[guessed]"));
    assert!(message.is_some_and(|own| own.contains(subject)), "{members}: {}{}", ran.out, ran.err);
    assert_eq!((ran.status, &*ran.out), (1, ""));
}

#[test]
fn never_on_a_piece() {
    stays(ROOM, r#""prices":[1,2]"#);
    is_doubted("--right", ROOM, r#""doors":[1,2]"#, "\"doors\"");
}

#[test]
fn layer() {
    turns(BLOCK, r#""roof":["a..","..b"]"#, r#""roof":[".a","..","b."]"#);
    turns(BLOCK, r#""light":[[1,2,3],[4,5,6]]"#, r#""light":[[4,1],[5,2],[6,3]]"#);
    turns(
        BLOCK,
        r#""floors":[["a..","..."],["...",".b."]]"#,
        r#""floors":[[".a","..",".."],["..","b.",".."]]"#,
    );
    stays(BLOCK, r#""tags":["wet","old"]"#);
    stays(BLOCK, r#""colors":[[255,0,0],[0,128,255]]"#);
}

#[test]
fn corner_numbers() {
    let triangles = r#""triangles":[[0,1,2]]"#;
    is_doubted("--flip", OUTLINE, triangles, "\"triangles\"");
    turns(OUTLINE, triangles, triangles);
}

#[test]
fn corner_numbers_leaves_points_even_if_one_could_be_a_pair_of_corners() {
    turns(OUTLINE, r#""walls":[[0,0],[8,0]]"#, r#""walls":[[0,0],[0,8]]"#);
}

#[test]
fn side_list() {
    turns(
        SQUARE,
        r#""edges":["road","road","grass","grass"]"#,
        r#""edges":["grass","road","road","grass"]"#,
    );
    stays(SQUARE, r#""edges":4"#);
    is_doubted("--right", SQUARE, r#""tileCorners":["road","road","grass","sea"]"#, "each corner");
}

#[test]
fn compass_words() {
    turns(ROOM, r#""dir":"E""#, r#""dir":"S""#);
    turns(ROOM, r#""exits":["north","west"]"#, r#""exits":["east","north"]"#);
    stays(ROOM, r#""type":"W""#);
}

#[test]
fn flat_layer() {
    // Six values are thin evidence, unless the key speaks for them.
    is_doubted("--right", BLOCK, r#""heat":[5,0,0,2,2,9]"#, "\"heat\"");
    turns(BLOCK, r#""floor":[5,0,0,2,2,9]"#, r#""floor":[2,5,2,0,9,0]"#);
    turns(SQUARE, r#""heat":[5,0,0,2,2,9,1,3,4]"#, r#""heat":[1,2,5,3,2,0,4,9,0]"#);
    stays(BLOCK, r#""levels":[1,2,4,8,16,32]"#);
}

#[test]
fn only_for_looks() {
    stays(ROOM, r#""sprite":{"x":0,"y":0}"#);
    turns(ROOM, r#""sprites":[{"x":0,"y":0}]"#, r#""sprites":[{"x":2,"y":0}]"#);
}

#[test]
fn size_value() {
    turns(BLOCK, r#""size":[3,2]"#, r#""size":[2,3]"#);
    stays(BLOCK, r#""size":"large""#);
}

#[test]
fn other_heading() {
    turns(ROOM, r#""dir":[1,0]"#, r#""dir":[0,1]"#);
    is_doubted("--right", ROOM, r#""doors":[{"x":2,"y":2,"rotation":15}]"#, "doors.*.rotation");
    stays(ROOM, r#""rotation":0"#);
}

#[test]
fn further_ring() {
    turns(OUTLINE, r#""slices":[[[0,0],[6,0],[2,2]]]"#, r#""slices":[[[0,0],[0,6],[-2,2]]]"#);
    stays(OUTLINE, r#""uv":[[0,0],[1,0],[1,1]]"#);
}

#[test]
fn other_picture() {
    is_doubted("--right", BLOCK, r#""attack":[".#.","..#",".#."]"#, "\"attack\"");
    stays(ROOM, r#""loot":[[10,20,30],[5,7,9]]"#);
}

#[test]
fn places_as_text() {
    is_doubted("--right", ROOM, r#""items":{"2,0":"key"}"#, "\"items\"");
    stays(ROOM, r#""items":{"key":2}"#);
}

#[test]
fn named_place() {
    turns(ROOM, r#""spawns":[["rat",1,0]]"#, r#""spawns":[["rat",2,1]]"#);
    stays(ROOM, r#""loot":[["gold",10,50]]"#);
}

#[test]
fn place_pair() {
    turns(ROOM, r#""doors":[[2,0],[0,1]]"#, r#""doors":[[2,2],[1,0]]"#);
    stays(ROOM, r#""levels":[10,20]"#);
    turns(ROOM, r#""exit":[1,2]"#, r#""exit":[0,1]"#);
    is_doubted("--right", ROOM, r#""enemies":[1,2]"#, "\"enemies\"");
}

#[test]
fn edge_values() {
    let bulges = r#""bulges":[0,0.5,0,0]"#;
    is_doubted("--flip", OUTLINE, bulges, "\"bulges\"");
    turns(OUTLINE, bulges, bulges);
    stays(OUTLINE, r#""bulges":[1,1,1,1]"#);
}

#[test]
fn side_numbers() {
    is_doubted("--right", ROOM, r#""doors":[{"x":2,"y":2,"sides":[3]}]"#, "doors.*.sides");
    is_doubted("--right", ROOM, r#""doors":[{"x":2,"y":2,"side":2}]"#, "doors.*.side");
    stays(ROOM, r#""sides":4"#);
}

#[test]
fn vector_members() {
    turns(
        ROOM,
        r#""enemies":[{"x":1,"y":0,"vx":1,"vy":0}]"#,
        r#""enemies":[{"x":2,"y":1,"vx":0,"vy":1}]"#,
    );
    stays(ROOM, r#""vx":9,"vy":0"#);
}

#[test]
fn axis_members() {
    is_doubted("--right", ROOM, r#""faces":{"posX":"1","negX":"2"}"#, "\"faces\"");
    stays(ROOM, r#""posX":10,"posY":20"#);
}

#[test]
fn places_in_pixels() {
    // The room is 48 pixels high, so (x, y) goes to (48 - y, x).
    turns(
        ROOM,
        r#""tileSize":16,"doors":[{"x":24,"y":8}]"#,
        r#""tileSize":16,"doors":[{"x":40,"y":24}]"#,
    );
    is_doubted("--right", ROOM, r#""tileSize":16,"doors":[{"x":32,"y":16}]"#, "doors");
}

#[test]
fn place_members() {
    turns(ROOM, r#""doors":[{"x":2,"y":0,"w":2,"h":1}]"#, r#""doors":[{"x":2,"y":2,"w":1,"h":2}]"#);
    stays(TETROMINO, r#""spawn":{"x":4,"y":0}"#);
    stays(ROOM, r#""x":1,"y":2"#);
}

#[test]
fn size_members() {
    turns(BLOCK, r#""width":3,"height":2"#, r#""width":2,"height":3"#);
    stays(BLOCK, r#""height":30"#);
}

#[test]
fn side_members() {
    turns(ROOM, r#""doors":{"north":true,"west":false}"#, r#""doors":{"east":true,"north":false}"#);
    turns(
        SQUARE,
        r#""top":"sea","right":"road","bottom":"wood","left":"town""#,
        r#""top":"town","right":"sea","bottom":"road","left":"wood""#,
    );
    stays(ROOM, r#""keys":{"up":"W"}"#);
}

#[test]
fn some_sides() {
    is_doubted("--right", ROOM, r#""has_left_exit":true"#, "has_left_exit");
    stays(ROOM, r#""top_score":9"#);
}

#[test]
fn border_initials() {
    for border in ["ul", "u", "TL"] {
        let plots = format!(r#""plots":[{{"x":1,"y":1,"border":"{border}"}}]"#);
        is_doubted("--right", ROOM, &plots, "initials");
    }
    let plots = |x| format!(r#""plots":[{{"x":{x},"y":{x},"border":"red"}}]"#);
    turns(ROOM, &plots(1), &plots(1));
    stays(ROOM, r#""borderColor":"w""#);
}

#[test]
fn row_values() {
    is_doubted("--right", ROOM, r#""rowClues":[[4],[1,1],[2,1]]"#, "rowClues");
    stays(ROOM, r#""rowScores":[40,100,300],"bgCol":[255,0,0,255]"#);
}

#[test]
fn symbols() {
    turns([r#""rows":["┌─┐"]"#, r#""rows":["┐","│","┘"]"#], r#""n":1"#, r#""n":1"#);
    turns([r#""rows":["→x↑"]"#, r#""rows":["↓","x","→"]"#], r#""n":1"#, r#""n":1"#);
    is_doubted("--right", [r#""rows":["x>x"]"#, ""], r#""n":1"#, "its picture");
    stays([r#""rows":["vv-"]"#, r#""rows":["v","v","-"]"#], r#""n":1"#);
    // A legend says that it points nowhere.
    stays([r#""rows":["x>x"]"#, r#""rows":["x",">","x"]"#], r#""legend":{">":"stairs"}"#);
}

#[test]
fn every_heuristic_has_a_test_of_its_name() {
    let source = read("src/read/detect/beside/heuristics.rs");
    let table = source.split_once("const HEURISTICS").unwrap().1.split_once("= &[").unwrap().1;
    let tests = read("tests/suite/heuristics.rs");
    for name in table.split_once("];").unwrap().0.split_whitespace() {
        assert!(tests.contains(&format!("fn {}()", name.trim_end_matches(','))), "{name}");
    }
}

#[test]
fn a_ring_that_crosses_itself_is_not_left_behind() {
    is_doubted("--right", OUTLINE, r#""hull":[[0,0],[2,2],[2,0],[0,2]]"#, "no valid ring");
}

#[test]
fn the_offset_of_a_fixture_turns_however_far_out_it_is() {
    turns(OUTLINE, r#""fixtures":[{"offset":[90,1]}]"#, r#""fixtures":[{"offset":[-1,90]}]"#);
}

#[test]
fn an_arrow_in_a_list_of_cells_turns_as_one_in_a_picture_does() {
    let turned = given_back("--right --origin 0,0", r#"{"cells":[[0,0,">"],[1,0,"→"]]}"#);
    assert_eq!(turned, parsed(r#"{"cells":[[-1,0,">"],[-1,1,"↓"]]}"#));
}

#[test]
fn scattered_blocks_turn_on_their_board() {
    let level = |size: &str, [a, b, start, goal]: [[i32; 2]; 4]| {
        let place = |[x, y]: [i32; 2]| format!(r#"{{"x":{x},"y":{y}}}"#);
        let [a, b, start, goal] = [a, b, start, goal].map(place);
        format!(r#"{{{size},"blocks":[{a},{b}],"start":{start},"goal":{goal}}}"#)
    };
    let (before, after) = ([[1, 1], [4, 2], [0, 5], [5, 5]], [[4, 1], [3, 4], [0, 0], [0, 5]]);
    let sizes = [[r#""gridSize":6"#; 2], [r#""width":8,"height":6"#, r#""width":6,"height":8"#]];
    for [old, new] in sizes {
        assert_eq!(given_back("--right", &level(old, before)), parsed(&level(new, after)));
        let pack = |size, cells| format!(r#"{{"levels":[{0},{0}]}}"#, level(size, cells));
        assert_eq!(given_back("--right", &pack(old, before)), parsed(&pack(new, after)));
    }
    let blocks = [r#""blocks":[[1,1],[4,2]]"#, ""];
    is_doubted("--right", blocks, r#""robot":{"x":0,"y":5}"#, "robot");
    stays([r#""blocks":[{"x":0,"y":0}]"#; 2], r#""gridSize":10,"ghost":{"x":4,"y":0}"#);
}

#[test]
fn one_number_is_a_board_only_where_it_can_be() {
    let level = |size: &str, x: i32, y: i32| {
        format!(r#"{{{size},"enemies":[{{"x":{x},"y":{y}}}],"doors":[{{"x":2,"y":2}}]}}"#)
    };
    for flags in ["--right", "--right --origin 2.5,2.5"] {
        let turned = given_back(flags, &level(r#""size":5"#, 1, 0));
        assert_eq!(turned, parsed(&level(r#""size":5"#, 4, 1)), "{flags}");
    }
    let sizes = [r#""tileSize":9,"width":9,"height":9"#, r#""tileSize":9,"width":12,"height":5"#];
    let pack = format!("[{},{}]", level(sizes[0], 1, 0), level(sizes[1], 1, 0));
    assert_eq!(given_back("--right", &pack)[1]["enemies"], parsed(r#"[{"x":4,"y":1}]"#));
    let pack = format!("[{0},{0},{1}]", level(r#""size":5"#, 1, 0), level(r#""size":5"#, 1, 5));
    assert!(run("rotate --right", pack).err.contains("fits the box of some pieces"));
}

#[test]
fn blocks_in_pixels_or_with_a_pivot_are_a_piece_on_any_board() {
    let pixels = r#"{"size":96,"blocks":[{"x":0,"y":0},{"x":32,"y":0},{"x":32,"y":32}]}"#;
    let turned = r#"[{"x":32,"y":0},{"x":32,"y":32},{"x":0,"y":32}]"#;
    assert_eq!(given_back("--right", pixels)["blocks"], parsed(turned));
    let gap = r#"{"size":9,"pivot":{"x":0,"y":0},"blocks":[{"x":0,"y":0},{"x":2,"y":0}]}"#;
    assert_eq!(given_back("--right", gap)["blocks"], parsed(r#"[{"x":0,"y":0},{"x":0,"y":2}]"#));
}

#[test]
fn the_size_of_a_padded_piece_may_be_that_of_its_cells() {
    let tee = [r#""shape":[[0,1,0],[1,1,1],[0,0,0]]"#, r#""shape":[[0,1,0],[0,1,1],[0,1,0]]"#];
    turns(tee, r#""width":3,"height":2"#, r#""width":2,"height":3"#);
    assert_eq!(run("rotate --cw 45", r#"{"size":[1,1],"shape":["...",".x.","..."]}"#).status, 0);
}

#[test]
fn uneven_words_are_no_layer() {
    let room = [r#""rows":["xxxxx","x...x","xxx.x"]"#, r#""rows":["xxx","x.x","x.x","..x","xxx"]"#];
    stays(room, r#""loot":["sword","arrow","gem"]"#);
    turns(room, r#""zones":["aaabb","aab","aabbb"]"#, r#""zones":["aaa","aaa","bba","b.b","b.b"]"#);
    let uneven = r#"{"rows":["xxxxx","xxx","xxx"],"paint":["rrrgg","rrb","bbb"]}"#;
    assert_eq!(given_back("--right", uneven)["paint"][0], "brr");
}

#[test]
fn a_thing_with_a_length_is_no_single_cell() {
    is_doubted("--right", ROOM, r#""cars":[{"x":1,"y":1,"length":2,"vertical":true}]"#, "is a box");
    let beam = |place| format!(r#""traps":[{{{place},"length":3}}]"#);
    turns(ROOM, &beam(r#""x":1,"y":2,"dir":"east""#), &beam(r#""x":0,"y":1,"dir":"south""#));
}

#[test]
fn the_place_of_a_piece_on_a_map_stays_though_one_is_at_zero() {
    let file =
        r#"[{"shape":[[1,1,1],[1,0,0]],"gridPos":[0,0]},{"shape":[[1,1,1]],"gridPos":[0,5]}]"#;
    assert_eq!(given_back("--right", file)[0]["gridPos"], parsed("[0,0]"));
}

#[test]
fn pairs_beside_a_row_and_a_column_may_have_their_row_first() {
    let guard = |place: &str, patrol: &str| format!(r#""enemies":[{{{place},"patrol":{patrol}}}]"#);
    let before = guard(r#""r":2,"c":1"#, "[[2,0],[1,1]]");
    is_doubted("--right", ROOM, &before, "row first");
    let turned = given_back("--right --row-col", &format!("{{{},{before}}}", ROOM[0]));
    let after = guard(r#""r":1,"c":0"#, "[[0,0],[1,1]]");
    assert_eq!(turned, parsed(&format!("{{{},{after}}}", ROOM[1])));
    let doors = r#""player":{"row":2,"col":1},"doors":[{"pos":[2,0]}],"boxes":[[0,1]]"#;
    let help = run("rotate --right", format!("{{{},{doors}}}", ROOM[0])).err;
    assert!(help.contains("use --row-col;") && help.contains(" --carry boxes;"), "{help}");
    let exit = |place| format!(r#""sprite":{{"row":2,"col":1}},"exit":{place}"#);
    turns(ROOM, &exit("[2,0]"), &exit("[2,2]"));
    // There is no row 3.
    let before = guard(r#""r":2,"c":1"#, "[[2,0],[3,1]]");
    turns(ROOM, &before, &guard(r#""r":1,"c":0"#, "[[2,2],[1,3]]"));
    let before = guard(r#""c":1,"r":2"#, "[[2,0],[1,1]]");
    turns(ROOM, &before, &guard(r#""c":0,"r":1"#, "[[2,2],[1,1]]"));
}

#[test]
fn two_pairs_of_corner_numbers_are_not_taken_for_an_edge() {
    let springs = |pairs: &str| format!(r#""springs":[{{"vertices":{pairs}}}]"#);
    is_doubted("--right", OUTLINE, &springs("[[0,2],[1,3]]"), "numbers of corners");
    let numbers = r#""springs":[[0,1],[1,2],[2,3],[0,2]]"#;
    turns(OUTLINE, numbers, numbers);
    turns(OUTLINE, &springs("[[0,2],[8,3]]"), &springs("[[-2,0],[-3,8]]"));
}

#[test]
fn a_size_that_fits_only_some_pieces_is_not_left_behind() {
    let file = |others: usize| {
        let piece = |width| format!(r#"{{{},"width":{width},"height":4}}"#, OUTLINE[0]);
        format!("[{}{}]", piece(8), format!(",{}", piece(9)).repeat(others))
    };
    assert!(run("rotate --right --apart", file(3)).err.contains("fits the box of some pieces"));
    assert_eq!(run("rotate --right --apart", file(4)).status, 0);
    let squares =
        r#"[{"size":[32,32],"shape":["xx","xx"]},{"size":[32,32],"shape":[".x.","xxx"]}]"#;
    assert_eq!(run("rotate --right", squares).status, 0);
}

#[test]
fn a_group_of_flat_bars_is_not_left_behind() {
    let file = |member| {
        format!(r#"{{{member},"others":{{"T":[[0,1,0],[1,1,1]],"L":[[1,0,0],[1,1,1]]}}}}"#)
    };
    for bars in [r#""bars":{"I":[1,1,1,1]}"#, r#""bars":{"I4":[1,1,1,1],"I3":[1,1,1]}"#] {
        assert!(run("rotate --right", file(bars)).err.contains("could hold a shape"), "{bars}");
    }
    for other in [r#""colors":{"I":[0,1,1,1]}"#, r#""theme":{"ghost":[1,1,1,1]}"#] {
        assert_eq!(run("rotate --right", file(other)).status, 0, "{other}");
    }
}
