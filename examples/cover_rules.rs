//! Draws two pieces at a slant under each cover rule, as SVG on standard output.

use polyturn::{Angle, Cover, Form, Piece, Point, Snap, Turn};

const CELL: f64 = 16.0;

fn main() -> polyturn::Result<()> {
    let room = ["########", "#......#", "#......#", "#......#", "#......#", "########"];
    let pieces =
        [(Piece::from_rows("I", ["#####"])?, 80.0), (Piece::from_rows("room", room)?, 250.0)];
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 370" font-family="system-ui, sans-serif" font-size="13" text-anchor="middle" fill="gray">"#
    );
    for (cover, middle) in [(Cover::Center, 110.0), (Cover::Any, 330.0), (Cover::Keep, 550.0)] {
        println!(r#"<text x="{middle}" y="18" font-size="15" font-weight="bold">{cover}</text>"#);
        for (piece, level) in &pieces {
            let (turn, origin) = (Turn::new(Angle::cw(40)?).with_cover(cover), piece.origin());
            let place = |point: Point| {
                (middle + CELL * (point.x - origin.x), level + CELL * (point.y - origin.y))
            };
            let turned = piece.turn(turn)?.into_piece();
            for (cell, _) in turned.cells() {
                let (x, y) = place(Point::new(cell.x as f64, cell.y as f64));
                println!(
                    r#"<rect x="{x}" y="{y}" width="15" height="15" fill="dodgerblue" fill-opacity="0.7"/>"#
                );
            }
            let exact = piece.turn(turn.with_snap(Snap::None).with_forms([Form::Corners]))?;
            for part in exact.piece().to_shape()?.parts() {
                for ring in [part.corners()].into_iter().chain(part.holes()) {
                    let points = ring.iter().map(|&point| place(point));
                    let points: String = points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
                    println!(
                        r#"<polygon points="{points}" fill="none" stroke="orangered" stroke-dasharray="3 2"/>"#
                    );
                }
            }
            let (count, parts) = (turned.cells().count(), turned.to_shape()?.parts().count());
            let below = level + CELL * (piece.area().sqrt() + 1.5);
            let whole = if parts == 1 { "whole".to_owned() } else { format!("in {parts} parts") };
            println!(r#"<text x="{middle}" y="{below:.0}">{count} cells, {whole}</text>"#);
        }
    }
    println!("</svg>");
    Ok(())
}
