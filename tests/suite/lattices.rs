//! Hexagons and triangles, against published counts, the hexx crate and the plane.

use std::collections::BTreeSet;

use hexx::{DoubledHexMode, Hex, HexOrientation, OffsetHexMode};
use polyturn::*;
use proptest::prelude::*;

use crate::support::*;

fn lattices() -> Vec<Lattice> {
    Lattice::WORDS[1..].iter().map(|word| word.parse().unwrap()).collect()
}

fn on(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Piece {
    Piece::from_cells("p", Cells::new(cells).unwrap()).with_lattice(lattice).unwrap()
}

fn fixed_forms(piece: &Piece) -> Vec<Vec<Cell>> {
    let all = Orientations::new().with_flips(true).with_distinct(true).with_normalize(true);
    piece.orientations(all).map(|turned| cells(turned.unwrap().piece())).collect()
}

#[test]
fn the_counts_of_fixed_pieces_are_those_of_oeis_a001207_and_a001420() {
    let hexes = &[1, 3, 11, 44, 186, 814, 3652][..];
    for (lattice, counts) in [
        (Lattice::Hex, hexes),
        (Lattice::HexEvenQ, &hexes[..5]),
        (Lattice::Triangle, &[2, 3, 6, 14, 36, 94, 250, 675, 1838]),
    ] {
        let gap = |a: Cell, b: Cell| {
            (lattice.centre(a).x - lattice.centre(b).x)
                .hypot(lattice.centre(a).y - lattice.centre(b).y)
        };
        let reach = gap(Cell::new(0, 0), Cell::new(1, 0)) + 1e-9;
        let mut grown = vec![vec![Cell::default()]];
        for &count in counts {
            let (mut fixed, mut free) = (BTreeSet::new(), Vec::new());
            for cells in grown {
                let piece = on(lattice, cells.clone());
                if !fixed.contains(&self::cells(
                    piece.turn(Turn::default().with_normalize(true)).unwrap().piece(),
                )) {
                    let (forms, symmetry) = (fixed_forms(&piece), piece.symmetry().unwrap());
                    assert_eq!(
                        forms.len() as u32 * symmetry.order(),
                        if symmetry.has_mirror() { 6 } else { 12 }
                    );
                    fixed.extend(forms);
                    free.push(cells);
                }
            }
            assert_eq!(fixed.len(), count, "{lattice}");
            let steps = || (0..9).map(|index| Cell::new(index % 3 - 1, index / 3 - 1));
            let larger = |cells: &Vec<Cell>| {
                let near = cells.iter().flat_map(|&cell| {
                    steps().map(move |step| cell + step).filter(move |&new| gap(cell, new) < reach)
                });
                near.filter(|new| !cells.contains(new))
                    .map(|new| [cells.clone(), vec![new]].concat())
                    .collect::<Vec<_>>()
            };
            grown = free.iter().flat_map(larger).collect();
        }
    }
    for (name, free, fixed) in [("tetrahexes", 7, 44), ("hexiamonds", 12, 94)] {
        let set = load(&read(format!("data/{name}.json")));
        assert_eq!(
            (
                set.pieces().len(),
                set.pieces().iter().flat_map(fixed_forms).collect::<BTreeSet<_>>().len()
            ),
            (free, fixed)
        );
    }
}

/// How hexx numbers `hex` on `lattice`.
fn numbered(lattice: Lattice, hex: Hex) -> [i32; 2] {
    match lattice {
        Lattice::HexOddR => hex.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy),
        Lattice::HexEvenR => hex.to_offset_coordinates(OffsetHexMode::Even, HexOrientation::Pointy),
        Lattice::HexOddQ => hex.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Flat),
        Lattice::HexEvenQ => hex.to_offset_coordinates(OffsetHexMode::Even, HexOrientation::Flat),
        Lattice::HexDoubledWidth => hex.to_doubled_coordinates(DoubledHexMode::DoubledWidth),
        Lattice::HexDoubledHeight => hex.to_doubled_coordinates(DoubledHexMode::DoubledHeight),
        _ => hex.to_array(),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn turns_agree_with_hexx(index in 0..9_usize, numbers: [i16; 4], steps in 0..6_u32) {
        let (lattice, [q, r, x, y]) = (lattices()[index], numbers.map(i32::from));
        let (hex, about) = (Hex::new(q, r), Hex::new(x, y));
        let turned = lattice.turn(numbered(lattice, hex), numbered(lattice, about), Angle::cw(60 * steps).unwrap(), YAxis::Down);
        prop_assert_eq!(turned.unwrap(), numbered(lattice, hex.rotate_cw_around(about, steps)).into());
    }

    #[test]
    fn six_turns_are_the_identity_and_each_turns_the_outline(
        index in 0..10_usize, spots in proptest::collection::btree_set((-3..3_i64, -3..3_i64), 1..24), is_up: bool, flip: bool,
    ) {
        let lattice = lattices()[index];
        let spots = spots.into_iter().map(|(x, y)| Cell::new(if lattice.to_string().contains("doubled") { 2 * x + y } else { x }, y));
        let piece = on(lattice, spots).with_y_axis(if is_up { YAxis::Up } else { YAxis::Down });
        let sixth = Turn::new(Angle::cw(60).unwrap());
        prop_assert_eq!(&(0..6).fold(piece.clone(), |own, _| own.turn(sixth).unwrap().into_piece()), &piece);

        let plane = piece.turn(Turn::default().with_forms([Form::Corners])).unwrap().into_piece();
        prop_assert!((plane.area() - piece.area()).abs() < 1e-9);
        let [by_cells, by_corners] = [&piece, &plane].map(|own| own.turn(sixth.with_flip(flip).with_snap(Snap::None)).unwrap().into_piece());
        let outline = by_corners.shape().unwrap();
        prop_assert!(by_cells.cells().all(|(cell, _)| outline.contains(lattice.centre(cell))));
        prop_assert!(by_cells.is_same(&piece, UpTo::Flips).unwrap());
    }
}

#[test]
fn a_ring_has_a_hole_and_turns_about_it() {
    let ring = on(Lattice::Hex, Hex::ZERO.ring(1).map(|hex| hex.to_array().into()));
    let outline = ring.to_shape().unwrap();
    let part = outline.parts().next().unwrap();
    assert_eq!(
        (part.corners().len(), part.holes().map(<[Point]>::len).collect::<Vec<_>>()),
        (18, vec![6])
    );
    assert_eq!(
        (ring.origin(), ring.symmetry().unwrap().to_string().as_str()),
        ([0, 0].into(), "6-fold, mirror")
    );
}

macro_rules! cases {
    ($($name:ident: $command:literal, $before:literal => $after:literal;)*) => {$(
        #[test]
        fn $name() {
            let ran = run(concat!($command, " --to same --strict"), $before);
            assert_eq!(ran.out, $after, "{}", ran.err);
        }
    )*};
}

cases! {
    cubes_keep_their_order_and_their_s: "rotate --cw 60 --lattice hex-cube", r#"{"blocks": [[1,0,-1,"a"],[0,0,0]], "pivot": [0,0,0]}"#
        => r#"{"blocks": [[0,1,-1,"a"],[0,0,0]], "pivot": [0,0,0]}"#;
    bare_axial_objects: "rotate --cw 60 --lattice hex", r#"{"bar": [{"q":0,"r":0,"s":0,"k":1},{"q":1,"r":0,"s":-1,"k":2}]}"#
        => r#"{"bar": [{"q":0,"r":0,"s":0,"k":1},{"q":0,"r":1,"s":-1,"k":2}]}"#;
    parity_leaves_a_column_empty: "rotate --cw 60 --lattice triangle", r#"{"rows": ["x"]}"# => r#"{"rows": [".x"]}"#;
    a_pivot_and_a_door_stay_on_their_cells: "rotate --cw 60 --lattice hex-odd-r --carry door --facing dir", r#"{"rows": ["abc"], "pivot": [2,0], "door": {"x":1,"y":0,"dir":"E"}}"#
        => r#"{"rows": ["a.","b.",".c"], "pivot": [1,2], "door": {"x":0,"y":1,"dir":"SE"}}"#;
    the_sides_of_a_pointy_hexagon_flip: "rotate --flip --lattice hex --sides e", r#"{"e": [1,2,3,4,5,6]}"# => r#"{"e": [6,5,4,3,2,1]}"#;
    the_sides_of_a_flat_hexagon_flip: "rotate --flip --lattice hex-flat --sides e", r#"{"e": [1,2,3,4,5,6]}"# => r#"{"e": [1,6,5,4,3,2]}"#;
    the_sides_of_a_triangle_follow_it: "rotate --cw 60 --lattice triangle --sides e", r#"{"e": [1,2,3]}"# => r#"{"e": [3,1,2]}"#;
}

#[test]
fn tables_of_six_and_twelve_are_audited() {
    for (lattice, flags) in
        lattices().into_iter().flat_map(|lattice| [(lattice, ""), (lattice, " --flip")])
    {
        let text = format!(
            r#"{{"version": 2, "lattice": "{lattice}", "pieces": [{{"rows": ["x.x.x", ".x..."]}}]}}"#
        );
        let table = run(&format!("orientations --to same --strict{flags}"), &text).out;
        assert_eq!(run("check --strict", &table).status, 0, "{table}");
        assert_eq!(run(&format!("orientations --to same{flags}"), &table).out, table);
        assert_eq!(
            run("check --strict", run(&format!("orientations{flags}"), &text).out).status,
            0
        );
    }
    let table = |last| {
        format!(
            r#"{{"rotations": [{{"cells": [[2,2],[3,2]]}}, {{"cells": [[2,2],[3,1]]}}, {{"cells": [[2,2],{last}]}}]}}"#
        )
    };
    assert!(
        run("check --lattice hex --origin 0,0", table("[2,1]"))
            .out
            .contains("counter-clockwise, about (2, 2)")
    );
    assert!(
        run("check --lattice hex", table("[3,2]")).err.contains("state 3 of 3 is out of order")
    );
}

#[test]
fn bad_input_says_where_and_what_to_do() {
    let cases = [
        ("--cw 60 --lattice hex-cube", r#"{"cells": [[0,0,0],[1,0,0]]}"#, ":1:20", "sum to zero"),
        ("--cw 60 --lattice hex-doubled-width", r#"{"cells": [[0,0],[1,0]]}"#, ":1:18", "parity"),
        ("--right --lattice triangle", r#"{"cells": [[0,0]]}"#, ":1:1", "multiples of 60°"),
        ("--cw 60 --lattice hex", r#"{"corners": [[0,0],[1,0],[0,1]]}"#, ":1:1", "no corners"),
        ("--cw 60 --lattice hex", r#"{"cells": [[0,0]], "pivot": [0.5,0]}"#, ":1:29", "is a cell"),
        ("--cw 60", r#"{"cells": [{"q":0,"r":0}]}"#, ":1:12", "--lattice hex"),
        ("--cw 60", r#"{"a": [{"q":0,"r":0}], "b": [{"q":0,"r":1}]}"#, ":1:", "--lattice hex"),
        ("--cw 60 --strict", r#"{"shape": [[0,0,0],[1,-1,0]]}"#, "[guessed]", "--lattice hex-cube"),
    ];
    for (flags, input, place, said) in cases {
        let ran = run(&format!("rotate {flags}"), input);
        assert!(
            ran.status == 1 && ran.err.contains(place) && ran.err.contains(said),
            "{flags} on {input}: {}",
            ran.err
        );
    }
    let system =
        br#"{"version": 2, "lattice": "hex", "kicks": "srs", "pieces": [{"cells": [[0,0]]}]}"#;
    assert!(RotationSystem::read(&system[..]).unwrap_err().message().contains("turns squares"));
}

#[test]
fn an_outline_of_hexagons_is_an_ordinary_piece() {
    for to in ["json", "jsonl", "geojson"] {
        let out = run(
            &format!("rotate data/tetrahexes.json --cw 45 --as corners --strict --to {to}"),
            "",
        )
        .out;
        assert!(!out.contains("lattice") && !out.contains("\"version\": 2"), "{out}");
        assert!(
            load(&out)
                .pieces()
                .iter()
                .all(|piece| (piece.area() - 6.0 * 3_f64.sqrt()).abs() < 1e-9)
        );
    }
}
