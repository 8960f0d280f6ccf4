//! Draws each way to number hexagons and triangles, as SVG on standard output.

use polyturn::{Cell, Lattice, Point};

const COLUMNS: usize = 4;

fn main() -> polyturn::Result<()> {
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 620" font-family="system-ui, sans-serif" font-size="12" text-anchor="middle" fill="gray">"#
    );
    for (index, word) in Lattice::WORDS[1..].iter().enumerate() {
        let lattice: Lattice = word.parse()?;
        let (left, top) = ((index % COLUMNS * 250) as f64, (index / COLUMNS * 205) as f64);
        let side = if lattice == Lattice::Triangle { 70.0 } else { 25.0 };
        let place = |point: Point| {
            (left + 55.0 + side * point.x, top + 65.0 + side * point.y - (side - 25.0) / 2.0)
        };
        let (width, height) = match lattice {
            Lattice::HexDoubledWidth => (6, 3),
            Lattice::HexDoubledHeight => (3, 6),
            Lattice::HexFlat => (3, 2),
            Lattice::Triangle => (4, 2),
            _ => (3, 3),
        };
        println!(
            r#"<text x="{}" y="{}" font-size="15" font-weight="bold">{word}</text>"#,
            left + 110.0,
            top + 14.0
        );
        for cell in (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y))) {
            if word.contains("doubled") && (cell.x + cell.y) % 2 == 1 {
                continue;
            }
            let corners: String =
                lattice.corners(cell).map(place).map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
            let (x, y) = place(lattice.centre(cell));
            let s = if lattice == Lattice::HexCube {
                format!(",{}", -cell.x - cell.y)
            } else {
                String::new()
            };
            println!(
                r#"<polygon points="{corners}" fill="dodgerblue" fill-opacity="0.12" stroke="gray"/>"#
            );
            println!(r#"<text x="{x:.1}" y="{:.1}">{},{}{s}</text>"#, y + 4.0, cell.x, cell.y);
        }
    }
    println!("</svg>");
    Ok(())
}
