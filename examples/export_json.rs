//! Exports the distinct orientations of the pentominoes as JSON, as a puzzle solver wants them.
//!
//! `cargo run --example export_json > pentominoes.json`

use polyturn::{Form, Format, Orientations, PieceSet, Turn, Writer};

fn main() -> polyturn::Result<()> {
    let set = PieceSet::pentominoes();
    let as_cells = Turn::default().with_forms([Form::Cells]);
    let which = Orientations::new()
        .with_flips(true)
        .with_distinct(true)
        .with_normalize(true)
        .with_turn(as_cells);

    let mut writer = Writer::new(std::io::stdout(), Format::Json, set.header());
    for piece in &set {
        writer
            .write_orientations(piece, which)?
            .iter()
            .for_each(|warning| eprintln!("warning: {warning}"));
    }
    writer.finish().map(drop)
}
