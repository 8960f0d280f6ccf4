//! Overlap, the fit on a board, and row masks.

use std::hint::black_box;

use geo::Relate;
use geo::coordinate_position::CoordPos::Inside;
use geo::dimensions::Dimensions;
use polyturn::*;
use proptest::prelude::*;

use crate::support::*;

/// Part by part, as geo takes no parts that overlap.
fn overlap_to_geo(one: &Shape, other: &Shape) -> bool {
    let other = to_geo(other);
    to_geo(one).iter().any(|one| {
        other.iter().any(|other| one.relate(other).get(Inside, Inside) != Dimensions::Empty)
    })
}

/// So few places for a corner that most pairs touch somewhere.
fn outlines() -> impl Strategy<Value = Shape> {
    let ring = prop::collection::vec([0..4, 0..4], 3..6);
    let part = ring.prop_filter("it is no outline", |ring| Shape::new(ring.clone()).is_ok());
    (prop::collection::vec(part, 1..3), [0..4, 0..4]).prop_map(|(parts, [dx, dy])| {
        let moved = |ring: Vec<[i32; 2]>| [ring.into_iter().map(move |[x, y]| [x + dx, y + dy])];
        Shape::from_parts(parts.into_iter().map(moved)).unwrap()
    })
}

fn blobs() -> impl Strategy<Value = Piece> {
    prop::collection::btree_set([0..6, 0..6], 1..14)
        .prop_map(|cells| Piece::from_cells("blob", Cells::new(cells).unwrap()))
}

fn outline(shape: &Shape) -> Piece {
    Piece::from_shape("outline", shape.clone())
}

/// In tenths, which binary floats do not hold.
fn shrunk(shape: &Shape) -> Shape {
    let ring = |ring: &[Point]| ring.iter().map(|own| [own.x / 10.0, own.y / 10.0]).collect();
    let rings = |part: Polygon| {
        [part.corners()].into_iter().chain(part.holes()).map(ring).collect::<Vec<Vec<_>>>()
    };
    Shape::from_parts(shape.parts().map(rings)).unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn outlines_overlap_as_geo_says(one in outlines(), other in outlines()) {
        let expected = overlap_to_geo(&one, &other);
        prop_assert_eq!(one.overlaps(&other), expected);
        prop_assert_eq!(shrunk(&other).overlaps(&shrunk(&one)), expected);
        prop_assert!(one.overlaps(&one));
    }

    #[test]
    fn cells_overlap_as_their_outlines_do(one in blobs(), other in blobs()) {
        let shapes = [&one, &other].map(|own| own.to_shape().unwrap());
        let expected = overlap_to_geo(&shapes[0], &shapes[1]);
        prop_assert_eq!(one.overlaps(&other), expected);
        prop_assert_eq!(shapes[0].overlaps(&shapes[1]), expected);
        prop_assert_eq!(one.overlaps(&outline(&shapes[1])), expected);
        let [one, other] = [one, other].map(|own| own.to_cells().unwrap());
        prop_assert_eq!(one.overlaps(&other), expected);
        prop_assert_eq!(one.fits([0, 0], |cell| other.contains(cell)), !expected);
    }

    #[test]
    fn an_outline_fits_where_it_overlaps_no_block(shape in outlines(), board in blobs(), at in [-3..3, -3..3]) {
        let (blocks, tenth) = (board.to_cells().unwrap(), Step::new(0.1).unwrap());
        let placed = outline(&shape).moved(at).unwrap();
        let expected = overlap_to_geo(placed.shape().unwrap(), &board.to_shape().unwrap());
        let small = outline(&shrunk(&shape)).with_cell_size(tenth);
        prop_assert_eq!(small.fits(at, |cell| blocks.contains(cell)).unwrap(), !expected);
        prop_assert_eq!(small.moved_by_cells(at).unwrap().overlaps(&board.with_cell_size(tenth)), expected);
    }
}

#[test]
fn a_piece_that_fills_a_hole_only_touches_it() {
    let ring = Piece::from_rows("ring", ["###", "#.#", "###"]).unwrap();
    let small = Piece::from_rows("small", ["##", "##"]).unwrap();
    let small = small.with_cell_size(Step::new(0.5).unwrap());
    for ring in [outline(&ring.to_shape().unwrap()), ring] {
        assert!(!ring.overlaps(&small.moved([1, 1]).unwrap()));
        assert!(ring.overlaps(&small.moved([1.5, 1.0]).unwrap()));
        assert!(!ring.overlaps(&outline(&Shape::default())));
    }
}

#[test]
fn a_pinwheel_overlaps_where_no_edge_starts_or_crosses() {
    // The two share the square from (0, 0) to (2, 2), and each of its sides is the end of an edge.
    let one = Shape::new([[-1, 0], [2, 0], [3, 2], [0, 2]]).unwrap();
    let other = Shape::new([[2, -1], [2, 2], [0, 3], [0, 0]]).unwrap();
    assert!(one.overlaps(&other));
}

#[test]
fn fits_tests_the_cells_that_a_move_gives_on_every_lattice() {
    for lattice in [Lattice::Square, Lattice::HexOddR, Lattice::HexEvenQ, Lattice::Triangle] {
        let piece = Piece::from_cells("p", Cells::new([[0, 0], [1, 0], [1, 1]]).unwrap());
        let piece = piece.with_lattice(lattice).unwrap().with_cell_size(Step::new(8).unwrap());
        for at in [[1, 1], [-3, 1], [2, 1]] {
            let mut asked = Vec::new();
            let fits = piece.fits(at, |cell| {
                asked.push(cell);
                false
            });
            asked.sort();
            let moved = piece.moved_by_cells(at).map(|moved| cells(&moved));
            assert_eq!(fits.ok().map(|_| asked), moved.ok(), "{lattice} {at:?}");
        }
        let traced = outline(&piece.to_shape().unwrap());
        assert!(traced.overlaps(&piece) && !traced.overlaps(&piece.moved([32, 0]).unwrap()));
        assert!(piece.moved_by_cells([i64::MAX, i64::MIN]).is_err());
    }
}

#[test]
fn masks_and_fits_have_limits() {
    let masks = |cells: [[i32; 2]; 2]| {
        let piece = Piece::from_cells("p", Cells::new(cells).unwrap());
        piece.row_masks().map(Vec::from_iter).map_err(|error| error.kind())
    };
    assert_eq!(masks([[-3, 7], [60, 5]]), Ok(vec![1 << 63, 0, 1]));
    assert_eq!(masks([[-3, 7], [61, 5]]), Err(ErrorKind::Limit));
    assert_eq!(masks([[0, 0], [0, 1 << 24]]), Err(ErrorKind::Limit));
    let vast = outline(&Shape::new([[-1e9, -1e9], [1e9, 0.0], [0.0, 1e9]]).unwrap());
    assert_eq!(vast.fits([0, 0], |_| false).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn placing_64_cells_allocates_nothing() {
    let matrix = Matrix::new(8, (1..=64).collect::<Vec<i32>>()).unwrap();
    let dense = Piece::from_matrix("dense", matrix).unwrap();
    let listed = Piece::from_cells("listed", dense.to_cells().unwrap());
    let hexagons = listed.clone().with_lattice(Lattice::HexOddR).unwrap();
    let ramp = outline(&Shape::new([[7.9, 8.1], [8.1, 7.9], [9.0, 9.0]]).unwrap());
    let beside = dense.moved([8, 0]).unwrap();
    let counted = allocation_counter::measure(|| {
        for piece in [&dense, &listed] {
            assert!(piece.overlaps(&dense) && !piece.overlaps(&beside) && !piece.overlaps(&ramp));
        }
        for piece in [&dense, &listed, &hexagons] {
            assert!(piece.fits([2, 2], |cell| cell.x < 0).unwrap());
            assert!(piece.row_masks().unwrap().eq([0xff; 8]));
        }
        assert!(ramp.overlaps(&ramp) && ramp.fits([0, 0], |cell| cell == Cell::new(7, 7)).unwrap());
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(allocation_counter::measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}
