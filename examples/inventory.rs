//! A grid inventory that turns an item until it fits, and saves and reloads itself.

use polyturn::{Cell, Orientations, Piece, PieceSet};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Inventory {
    size: Cell,
    /// Each lies where it is in the bag.
    items: Vec<Piece>,
}

impl Inventory {
    fn item_at(&self, cell: Cell) -> Option<&Piece> {
        self.items.iter().find(|item| item.cells().any(|(own, _)| own == cell))
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        cell.x >= self.size.x || cell.y >= self.size.y || self.item_at(cell).is_some()
    }

    /// Puts `item` in the first place where some turn of it fits, and says whether there was one.
    fn add(&mut self, item: &Piece) -> polyturn::Result<bool> {
        for turned in
            item.orientations(Orientations::new().with_distinct(true).with_normalize(true))
        {
            let turned = turned?.into_piece();
            for place in 0..self.size.x * self.size.y {
                let at = Cell::new(place % self.size.x, place / self.size.x);
                if turned.fits(at, |cell| self.is_blocked(cell))? {
                    self.items.push(turned.moved_by_cells(at)?);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bag = Inventory { size: Cell::new(7, 4), items: Vec::new() };
    for item in &PieceSet::from_json(include_str!("../data/inventory.json"))? {
        println!("{}: {}", item.name(), if bag.add(item)? { "packed" } else { "no room" });
    }

    let reloaded: Inventory = serde_json::from_str(&serde_json::to_string(&bag)?)?;
    assert_eq!(reloaded, bag);
    for y in 0..reloaded.size.y {
        let names = (0..reloaded.size.x)
            .map(|x| reloaded.item_at(Cell::new(x, y)).map_or(".", Piece::name));
        println!("{}", names.map(|name| format!("{name:4.3}")).collect::<String>());
    }
    Ok(())
}
