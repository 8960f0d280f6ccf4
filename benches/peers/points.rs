//! Turning and snapping bare points.

use std::hint::black_box;

use geo::{AffineTransform, Coord, LineString, MapCoordsInPlace};
use polyturn::{Angle, Rotation, Step};

use crate::timing::{Random, compare};

const PEER: &str = "geo rotate + round";

/// One fused pass with a matrix that was made once: the fastest way that geo offers.
pub fn geo_turn(shape: &mut impl MapCoordsInPlace<f64>, matrix: &AffineTransform) {
    shape.map_coords_in_place(|point| {
        let Coord { x, y } = matrix.apply(point);
        Coord { x: x.round(), y: y.round() }
    });
}

pub fn run() {
    let cases = [
        ("1,000 points at 37°, a point", 1000, 37.0, [1.5, 1.5]),
        ("1,000 points at 90°, all ties, a point", 1000, 90.0, [1.5, 1.0]),
        ("10 million points at 37°, a point", 10_000_000, 37.0, [1.5, 1.5]),
        ("10 million points at 90°, all ties, a point", 10_000_000, 90.0, [1.5, 1.0]),
    ];
    for (job, count, degrees, origin) in cases {
        let mut random = Random(1);
        let mut ours: Vec<[f64; 2]> =
            (0..count).map(|_| [(); 2].map(|()| random.below(2001) as f64 - 1000.0)).collect();
        let mut theirs = LineString::from(ours.clone());
        let rotation = Rotation::new(Angle::cw(degrees).unwrap())
            .with_origin(origin)
            .with_grid_step(Step::ONE);
        let matrix = AffineTransform::rotate(degrees, origin);
        let mut turn = || black_box(&rotation).apply_in_place(black_box(&mut ours)).unwrap();
        compare(job, count, &mut turn, PEER, || {
            geo_turn(black_box(&mut theirs), black_box(&matrix))
        });
        if count > 1000 {
            let bare = || black_box(&mut theirs.0).iter_mut().for_each(|point| *point = -*point);
            compare(job, count, turn, "a bare pass that negates", bare);
        }
    }

    let tee = [[1, 0], [2, 0], [2, 1], [3, 1], [3, 2], [0, 2], [0, 1], [1, 1]]
        .map(|corner| corner.map(f64::from));
    let (mut ours, mut theirs) = (Vec::new(), LineString::new(Vec::new()));
    let rotation = Rotation::new(Angle::RIGHT).with_origin([1.5, 1.5]).with_grid_step(Step::ONE);
    let matrix = AffineTransform::rotate(90.0, [1.5, 1.5]);
    let turn =
        || black_box(&rotation).apply_into(black_box(&tee[..]), black_box(&mut ours)).unwrap();
    let peer = || {
        theirs.0.clear();
        theirs.0.extend(black_box(&tee).map(Coord::from));
        geo_turn(black_box(&mut theirs), black_box(&matrix));
    };
    compare("a T outline at 90° into a reused buffer", 1, turn, PEER, peer);
}
