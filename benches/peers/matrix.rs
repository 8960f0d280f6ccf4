//! Turning a large matrix.

use std::hint::black_box;

use polyturn::{Matrix, Spin};

use crate::timing::{Random, compare};

const SIDE: usize = 4096;

pub fn run() {
    let mut random = Random(3);
    let source =
        Matrix::new(SIDE, (0..SIDE * SIDE).map(|_| random.below(256) as u8).collect()).unwrap();
    let (mut ours, mut theirs) = (source.clone(), vec![0; SIDE * SIDE]);
    let peer = || {
        transpose::transpose(black_box(source.as_slice()), &mut theirs, SIDE, SIDE);
        theirs.chunks_exact_mut(SIDE).for_each(<[u8]>::reverse);
    };
    let turn = || black_box(&source).turn_into(Spin::Cw, &mut ours);
    compare("turn a 4096×4096 byte matrix", 1, turn, "transpose + row reversal", peer);
    assert!(ours.as_slice() == theirs);
}
