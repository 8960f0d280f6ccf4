//! Files as people have them.

use polyturn::{Form, Lists, PieceSet, Point, Reader, YAxis};

use crate::support::*;

/// `$T` and `$S` stand for those shapes as matrices, and `$U` and `$N` for their right turns.
fn expand(json: &str) -> String {
    let shapes = [
        ("$T", "[[0,1,0],[1,1,1]]"),
        ("$S", "[[0,1,1],[1,1,0]]"),
        ("$U", "[[1,0],[1,1],[1,0]]"),
        ("$N", "[[1,0],[1,1],[0,1]]"),
    ];
    shapes.iter().fold(json.to_owned(), |json, (name, shape)| json.replace(name, shape))
}

fn names(set: &PieceSet) -> String {
    set.pieces().iter().map(|piece| piece.name()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_t_and_s(set: &PieceSet, context: &str) {
    assert_eq!(
        set.pieces().iter().map(cells).collect::<Vec<_>>(),
        [drawn(".#./###"), drawn(".##/##.")],
        "{context}"
    );
}

#[test]
fn every_layout_gives_the_same_two_pieces_and_a_note() {
    let layouts = [
        ("T S", r#"{"T": $T, "S": $S}"#),
        ("1 2", "[$T, $S]"),
        ("1 2", r#"{"speed": 3, "shapes": [$T, $S], "colors": ["red", "blue"]}"#),
        ("T S", r#"{"T": {"Grid": $T}, "S": {" PATTERN ": $S}, "size": [10, 20]}"#),
        ("T S", r#"{"order": ["T", "S"], "defs": {"T": $T, "S": $S}}"#),
        (
            "T S",
            r#"{"defs": {"T": $T, "S": $S}, "kicks": {"0>R": [[0,0],[-1,0]], "R>0": [[0,0],[1,0]]}}"#,
        ),
        (
            "7 8",
            r#"{"game": {"level": 1, "things": [{"id": 7, "shape": $T}, {"id": 8, "shape": $S}]}}"#,
        ),
        ("a/T b/S", r#"{"a": {"T": {"shape": $T}}, "b": {"S": {"shape": $S}}}"#),
        ("four/1 four/2", r#"{"four": [$T, $S]}"#),
        ("T S", r#"{"T": [$T, $U], "S": [$S, $N]}"#),
        ("1 2", "[[$T, $U], [$S, $N]]"),
        ("T S", r#"{"T": {"R": $U, "0": $T}, "S": {"0": $S, "R": $N}}"#),
        (
            "T S",
            r#"{"T": {"rotations": [$T, $U]}, "S": {"states": [{"matrix": $S}, {"matrix": $N}]}}"#,
        ),
        ("T S", r#"{"T": {"shape": [$T, $U]}, "S": {"orientations": {"90": $N, "0": $S}}}"#),
        (
            "T S",
            r#"{"T": {"width": 3, "height": 2, "shape": [0,1,0,1,1,1]}, "S": {"w": 3, "grid": [0,1,1,1,1,0]}}"#,
        ),
        (
            "T S",
            r#"{"T": {"width": 3, "rotations": [[0,1,0,1,1,1]]}, "S": {"cols": 3, "rows": 2, "matrix": [0,1,1,1,1,0]}}"#,
        ),
        ("T S", r#"{"T": [".0..", "000"], "S": [".00", "00"]}"#),
        ("T S", r#"{"T": ["010", "111"], "S": ["011", "110"]}"#),
        ("1 2", r#"[[" T ", "TTT"], [" SS", "SS"]]"#),
        ("T S", r#"{"T": ".X.\nXXX", "S": ".XX\r\nXX.\r\n"}"#),
        ("T S", "{\"T\": [\".e\u{301}.\", \"ééé\"], \"S\": [\"\u{a0}🟩🟩\", \"🟩🟩\"]}"),
        ("T S", r#"{"T": [[false,true],[true,true,true]], "S": [["","s","s"],["s","s",null]]}"#),
        (
            "T S",
            r#"{"T": {"blocks": [[1,0],[0,1],[1,1],[2,1]]}, "S": {"minos": [{"x":1,"y":0},{"X":"2","Y":"0"},{"x":0,"y":1},{"x":1,"y":1}]}}"#,
        ),
        (
            "T S",
            r#"{"T": {"squares": [[0,1,0,0],[1,1,1,0]]}, "S": {"squares": [[0,1,1,0],[1,1,0,0]]}}"#,
        ),
        (
            "T S",
            r#"{"T": {"vertices": [1,0,2,0,2,1,3,1,3,2,0,2,0,1,1,1]}, "S": {"shape": {"type": "simple_polygon", "data": [[1,0],[3,0],[3,1],[2,1],[2,2],[0,2],[0,1],[1,1]]}}}"#,
        ),
        (
            "T S",
            r#"{"T": {"grid": [["","T1",""],["T1","T1","T1"]]}, "S": {"shape": [["0","10","10"],["10","10","0"]]}}"#,
        ),
        (
            "T S",
            r#"{"T": {"shape": [["010","111"],["10","11","10"]]}, "S": {"shape": [["011","110"],["011","110"]]}}"#,
        ),
        (
            "T S",
            r#"{"T": {"rotations": {"rot90": $U, "rot0": $T}}, "S": {"shape": $S, "points": [0,10,20,40,80,99]}}"#,
        ),
        ("T S", r#"{"T": [{"shape": $T}, {"shape": $U}], "S": [{"shape": $S}, {"shape": $N}]}"#),
        ("trominoes/1 tetrominoes/1", r#"{"trominoes": [$T], "tetrominoes": [$S]}"#),
        (
            "1 2",
            r#"[{"shape": $T, "anchors": 2}, {"shape": [{"x":1,"y":0},{"x":1,"y":1},{"x":2,"y":0},{"x":0,"y":1}]}]"#,
        ),
        ("T S", "// pieces\r{ T: [[0,+1,.0],[1,1.,0x1,],], /* } */ 'S': $S, }"),
    ];
    for (expected, json) in layouts {
        let set = load(&expand(json));
        assert_t_and_s(&set, json);
        assert_eq!(
            (names(&set).as_str(), set.warnings(), set.note().is_some()),
            (expected, &[][..], true),
            "{json}"
        );
        assert_t_and_s(&load(&set.to_json()), json);
    }
}

#[test]
fn native_files_get_no_note() {
    for json in [
        r###"{"pieces": [{"matrix": $T}, {"rows": [".##", "##."]}]}"###,
        r#"[{"matrix": $T}, {"matrix": $S}]"#,
        r#"{"version": "1", "pieces": [{"matrix": $T}, {"matrix": $S}]}"#,
        "{\"matrix\": $T}\n\n{\"matrix\": $S}",
    ] {
        let set = load(&expand(json));
        assert_t_and_s(&set, json);
        assert_eq!((set.note(), names(&set).as_str()), (None, "1 2"));
        assert_eq!(set.header().properties().len(), 0);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for clean in [
        "{\n\"pièce\": $T,\n\"S\": $S\n}\n",
        "{\"name\": \"é\", \"matrix\": $T}\n{\"matrix\": $S}\n",
    ]
    .map(expand)
    {
        let expected = load(&clean).to_json();
        for text in [clean.clone(), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")] {
            for text in [format!("\u{feff}{text}"), text] {
                let utf16 =
                    |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
                for bytes in
                    [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
                {
                    assert_eq!(Reader::new().read(&bytes[..]).unwrap().to_json(), expected);
                    assert_eq!(Reader::new().read(Trickle(&bytes)).unwrap().to_json(), expected);
                }
            }
        }
    }
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn pairs_take_the_one_reading_that_fits_the_whole_file() {
    let form = |json: &str| load(&expand(json)).pieces().last().unwrap().forms().next().unwrap();
    assert_eq!(form(r#"{"T": $T, "O": [[1,1],[1,1]]}"#), Form::Matrix);
    assert_eq!(form(r#"{"a": [[0,0]], "b": [[0,0],[1,0],[1,1]]}"#), Form::Cells);
    assert_eq!(form(r#"{"a": [[0,0],[2.5,0],[0,2]], "b": [[0,0],[1,0],[1,1]]}"#), Form::Corners);

    let doubtful = r#"{"a": [[0,0],[1,0],[1,1]]}"#;
    assert!(refusal(doubtful).help().unwrap().contains("--read-as"));
    for (form, area) in [(Form::Corners, 0.5), (Form::Cells, 3.0), (Form::Matrix, 3.0)] {
        let set = Reader::new().with_read_as(form).read(doubtful.as_bytes()).unwrap();
        assert_eq!((set.pieces()[0].forms().next(), set.pieces()[0].area()), (Some(form), area));
    }
}

#[test]
fn a_doubt_is_never_settled_silently() {
    let cases = [
        (r#"{"T": $T, "S": $S, "colors": ["red", "blue"]}"#, "guessed"),
        (r#"{"T": $T, "S": $S, "gravity": [0, 1]}"#, "guessed"),
        (r#"{"T": {"shape": $T}, "S": {"shpae": $S}}"#, "guessed"),
        (r#"{"T": $T, "S": [[0,1,1], 5]}"#, "guessed"),
        (r#"{"T": [$T, $U, $U], "S": [$S, $T]}"#, "guessed"),
        (r#"{"name": "T", "layout": [[true,true]]}"#, "guessed"),
        (r#"{"blocks": [[0,1,0],[1,1,1],[0,0,0]]}"#, "guessed"),
        (r#"{"shape": [0,1,0,1,1,1,0,0,0]}"#, "guessed"),
        (r#"{"matrix": [[0,1,0],[1,1,1],[0,0,0]], "pivot": [1.5, 1.5]}"#, "guessed"),
        (r#"{"matrix": $T, "origin": [0, 0], "pivot": [1, 1]}"#, "guessed"),
        (r#"{"shape": [0,1,0,1,1,1]}"#, "guessed"),
        (r#"{"shape": [1,1,1,1], "height": 2}"#, "guessed"),
        (r#"{"grid": [["..","R1"],["G1","B1"]]}"#, "guessed"),
        (r#"{"grid": $T, "S": $S}"#, "guessed"),
        (r#"{"T": {"shape": $T}, "I": {"shape": [2,2,2,2]}}"#, "guessed"),
        (r#"{"T": $T, "I": [2,2,2,2]}"#, "guessed"),
        (r#"{"T": [".x.", "xxx"], "I": "xxxx"}"#, "guessed"),
        (r#"{"shapes": {"T": $T}, "bonus": {"S": $S}}"#, "guessed"),
        (r#"{"name": "T", "states": {"flat": $T, "tall": $U}}"#, "guessed"),
        (r#"{"shape": $T, "pivot": {"x": 0, "y": 0, "z": 0}}"#, "guessed"),
        (r#"{"shape": $T, "origin": "Japan"}"#, "guessed"),
        (r#"{"shapes": [$T], "more": [$S, $T]}"#, "guessed"),
        (r#"{"T": {"hue": 1, "shapes": [$T, $T]}, "O": {"hue": 2, "shapes": [$S]}}"#, "guessed"),
        (r#"{"corners": [[0,0],[1,0],[0,1]], "rotatons": [$T, $U], "rotation": 9}"#, "unknown-key"),
        (r#"{"matrix": $T, "orgin": [0, 0]}"#, "unknown-key"),
        (r#"{"corners": [[0,0],[1,0],[0,1]], "Anchor": {}}"#, "unknown-key"),
        (r#"{"yAxis": "up", "pieces": [{"matrix": $T}]}"#, "unknown-key"),
    ];
    for (json, expected) in cases {
        assert_eq!(code(&refusal(&expand(json))), expected, "{json}");
    }
    let mixed = expand(r#"{"T": [$T, $U, $U], "S": [$S, $T]}"#);
    let told = Reader::new().with_lists(Lists::Pieces).read(mixed.as_bytes()).unwrap();
    assert_eq!((names(&told).as_str(), told.warnings()), ("T/1 T/2 T/3 S/1 S/2", &[][..]));
}

#[test]
fn flat_rows_stand_alone_and_in_groups() {
    let cases = [
        (r#"{"I": [1,1,1], "D": [1,1], "M": [1]}"#, "I D M", vec![3.0, 2.0, 1.0]),
        (
            r#"{"a": [[1]], "b": [[1,1], [[0,1],[1,1]], $T]}"#,
            "a b/1 b/2 b/3",
            vec![1.0, 2.0, 3.0, 4.0],
        ),
    ];
    for (json, expected, areas) in cases {
        let set = load(&expand(json));
        assert_eq!((names(&set).as_str(), set.warnings()), (expected, &[][..]));
        assert_eq!(set.pieces().iter().map(|piece| piece.area()).collect::<Vec<_>>(), areas);
    }
    assert!(refusal(r#"[{"rotations": [[1,1,0,0],[0,1,0,1]]}]"#).help().unwrap().contains("width"));
}

#[test]
fn cells_with_values_are_cells_even_where_one_list_looks_like_a_picture() {
    let set = load(
        r#"[{"blocks": [[0,0,1],[1,0,1],[0,1,1],[1,1,1]]}, {"blocks": [[0,0,1],[1,0,1],[2,0,1]]}]"#,
    );
    assert_eq!(set.pieces().iter().map(cells).collect::<Vec<_>>(), [drawn("##/##"), drawn("###")]);
}

#[test]
fn a_first_state_that_is_the_shape_brings_its_keys() {
    let tee =
        piece(&expand(r#"{"hp": 1, "rotations": [{"cw": 0, "shape": $T, "hp": 2, "hue": 3}]}"#));
    let keys: Vec<_> = tee.properties().map(|(key, value)| (key, value.as_json())).collect();
    assert_eq!(keys, [("hp", "1"), ("hue", "3")]);
}

#[test]
fn a_piece_may_be_named_like_a_key() {
    for json in [r#"{"T": $T, "grid": $S, "S": $S}"#, r#"{"set": {"T": $T, "grid": $S, "S": $S}}"#]
    {
        let set = load(&expand(json));
        assert_eq!((names(&set).as_str(), set.warnings()), ("T grid S", &[][..]), "{json}");
    }
    assert_eq!(names(&load(r#"{"vertices": [[0,0],[4,0],[0,2]], "faces": [[0,1,2]]}"#)), "1");
}

#[test]
fn each_group_keeps_its_own_settings() {
    let set = load(&expand(
        r#"{"cell_size": 2, "world": {"y_axis": "up", "cell_size": 3, "pieces": [{"name": "a", "grid": $T}]},
            "screen": {"pieces": [{"name": "b", "grid": $T}]}}"#,
    ));
    let expected = [(YAxis::Up, 3.0, "\"world\""), (YAxis::Down, 2.0, "\"screen\"")];
    for set in [load(&set.to_json()), set] {
        let facts = set.pieces().iter().map(|piece| {
            (piece.y_axis(), piece.cell_size().get(), piece.property("group").unwrap().as_json())
        });
        assert_eq!(facts.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn keys_beside_the_data_of_a_shape_are_kept() {
    let plate = piece(
        r#"{"shape": {"type": "polygon", "data": [[0,0],[8,0],[0,8]], "holes": [[[1,1],[3,1],[1,3]]], "wood": "oak"}}"#,
    );
    assert_eq!((plate.area(), plate.property("shape/wood")), (30.0, Some(&"oak".into())));
}

#[test]
fn a_pivot_is_a_point_beside_corners_and_a_cell_beside_cells() {
    let origin = |json: &str| piece(&expand(json)).origin();
    assert_eq!(
        origin(r#"{"points": [[0,0],[4,0],[0,4]], "centre": {"x": 1, "y": 1}}"#),
        Point::new(1.0, 1.0)
    );
    assert_eq!(
        origin(r#"{"grid": $T, "center": [1, 1], "cell_size": 0.1}"#),
        Point::new(0.15, 0.15)
    );
    assert_eq!(piece(&expand(r#"{"grid": $T, "pivot": [1, 1]}"#)).properties().len(), 0);
}

#[test]
fn a_shape_key_reaches_inside_and_leaves_nothing_stale() {
    let json =
        expand(r#"{"units": [{"body": {"tiles": $T, "mass": 2}}, {"body": {"tiles": $S}}]}"#);
    let set = Reader::new().with_shape_key("body.tiles").read(json.as_bytes()).unwrap();
    assert_t_and_s(&set, &json);
    assert_eq!(set.pieces()[0].property("body").unwrap().as_json(), r#"{"mass":2}"#);
    assert_eq!(set.pieces()[1].property("body"), None);
    // Only a matrix that does not look drawn needs the flag.
    let list = r#"{"units": [{"body": {"data": [[true,true]]}}, {"body": {"data": [[true]]}}]}"#;
    assert!(refusal(list).help().unwrap().contains("--shape-key body.data"));
    let map = r#"{"T": {"data": [[true,true]], "hue": 1}, "S": {"data": [[true]], "hue": 2}}"#;
    assert!(refusal(map).help().unwrap().contains("--shape-key data"));
}

/// A long list is cut without being parsed, so whatever is unusual in it is found late.
#[test]
fn one_unusual_piece_in_a_long_list_is_read_like_any_other() {
    let plain = r#"{"corners": [[0,0],[4,0],[0,2]], "note": "}\"{"}"#;
    let file = |unusual: &str| {
        let some = vec![plain; 3000].join(",\n");
        format!("{{\"pieces\": [{some},\n{unusual},\n{some}], \"y_axis\": \"up\"}}")
    };
    for unusual in
        [r#"{"rows": ["0"]}"#, "{matrix: [[1,],],}", "{'matrix': [[1]], 'x': '}'}", "/* { */ [[1]]"]
    {
        let set = load(&file(unusual));
        assert_eq!(
            (set.pieces().len(), set.pieces()[3000].area(), set.pieces()[6000].name()),
            (6001, 1.0, "6001")
        );
        assert!(set.pieces().iter().all(|piece| piece.y_axis() == YAxis::Up));
    }
    for broken in [
        r#"{"corners": [[0,0] [4,0],[0,2]]}"#,
        r#"{"corners": [[0,0],[4,0],[0,2]}"#,
        "{} {}",
        ",",
        "{matrix: [[0]]}",
    ] {
        assert_eq!(refusal(&file(broken)).location().unwrap().line(), 3001, "{broken}");
    }
}
