//! Turns a plain 4×4 array, with no JSON and no allocation.
//!
//! `cargo run --example array_4x4`

fn main() {
    let mut piece: [[u8; 4]; 4] = [[0, 0, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0]];
    for _ in 0..4 {
        for row in piece {
            println!("{}", row.map(|cell| if cell == 0 { " ." } else { "[]" }).concat());
        }
        println!();
        piece = polyturn::turn_right(&piece);
    }
}
