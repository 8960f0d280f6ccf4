//! Loads your own pieces, in whatever layout they are, and lists them.
//!
//! `cargo run --example load_pieces -- data/inventory.json`

use std::fs::File;

use polyturn::Reader;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/inventory.json".into());
    let set = Reader::new().read(File::open(&path)?).map_err(|error| format!("{path}: {error}"))?;
    set.note().into_iter().for_each(|note| eprintln!("note: {note}"));
    set.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    for piece in &set {
        println!("{:?} covers {} and turns about {}", piece.name(), piece.area(), piece.origin());
    }
    Ok(())
}
