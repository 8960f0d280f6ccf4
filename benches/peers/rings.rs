//! Turning whole outlines, and validating them.

use std::f64::consts::TAU;
use std::hint::black_box;

use geo::{AffineTransform, Polygon, Validation};
use polyturn::{Angle, Piece, Shape};

use crate::points::geo_turn;
use crate::timing::{Random, compare, report, time};

/// A star-shaped ring of whole corners.
pub fn ring(random: &mut Random, corners: usize, radius: usize) -> Vec<[f64; 2]> {
    let corner = |index: usize| {
        let (sin, cos) = (TAU * index as f64 / corners as f64).sin_cos();
        let reach = (radius / 2 + random.below(radius / 2)) as f64;
        [(reach * cos).round() + 0.0, (reach * sin).round() + 0.0]
    };
    (0..corners).map(corner).collect()
}

pub fn run() {
    let mut random = Random(2);
    let rings: Vec<_> = (0..1300).map(|index| ring(&mut random, 8 + index % 13, 60)).collect();
    let piece = |ring: &Vec<_>| {
        Piece::from_shape("p", Shape::new(ring.clone()).unwrap()).with_origin([0.5, 0.5]).unwrap()
    };
    let pieces: Vec<Piece> = rings.iter().map(piece).collect();
    let polygons: Vec<Polygon> =
        rings.iter().map(|ring| Polygon::new(ring.clone().into(), Vec::new())).collect();
    let (angle, matrix) = (Angle::cw(37).unwrap(), AffineTransform::rotate(37.0, [0.5, 0.5]));
    let ours = || {
        pieces.iter().for_each(|piece| assert!(black_box(&piece.turn(black_box(angle))).is_ok()))
    };
    let theirs = || {
        for polygon in &polygons {
            let mut turned = polygon.clone();
            geo_turn(&mut turned, black_box(&matrix));
            black_box(turned.is_valid());
        }
    };
    compare(
        "turn, snap and validate a ring of 8 to 20 corners",
        rings.len(),
        ours,
        "geo rotate + round + is_valid",
        theirs,
    );

    let teeth = (0..24_999)
        .flat_map(|tooth| [[1, 0], [1000, 0], [1000, 1], [1, 1]].map(|[x, y]| [x, 2 * tooth + y]));
    let comb: Vec<[f64; 2]> = [[0, -1], [1, -1]]
        .into_iter()
        .chain(teeth)
        .chain([[1, 49_999], [0, 49_999]])
        .map(|corner| corner.map(f64::from))
        .collect();
    let ours = time(5, || assert!(Shape::new(black_box(&comb).iter().copied()).is_ok()));
    let theirs = time(1, || assert!(Polygon::new(comb.clone().into(), Vec::new()).is_valid()));
    report("validate a comb of 100,000 corners", ours, "geo is_valid", theirs);
}
