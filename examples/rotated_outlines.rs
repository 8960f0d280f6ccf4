//! Computes a building's outline and its door at several angles.
//!
//! `cargo run --example rotated_outlines`

use polyturn::{Angle, Piece, Shape, Step};

fn main() -> polyturn::Result<()> {
    let outline = Shape::new([[0, 0], [6, 0], [6, 2], [3, 2], [3, 4], [0, 4]])?;
    let house = Piece::from_shape("house", outline)
        .with_anchor("door", [6, 1])?
        .with_grid_step(Step::new(0.5)?);

    for degrees in [0, 30, 45, 90] {
        // Always turn the source: turning a result again would add up the snaps.
        let turned = house.turn(Angle::cw(degrees)?)?;
        turned.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        let corners: Vec<String> =
            turned.piece().to_shape()?.corners().iter().map(ToString::to_string).collect();
        println!("{degrees:2}°: {}", corners.join(" "));
        turned
            .piece()
            .anchors()
            .for_each(|(name, at)| println!("     {name} at ({:.2}, {:.2})", at.x, at.y));
    }
    Ok(())
}
