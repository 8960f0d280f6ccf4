//! What is on a piece follows it into another box, as when a row is drawn above it.

use super::bind::{Binding, Typed};
use super::grid::Token;
use super::motion::Motion;
use super::role::Other;
use crate::error::Result;
use crate::grid::Cell;
use crate::json::{Node, Patches};
use crate::math::YAxis;

impl<'a> Binding<'a> {
    /// Patches the value for a `motion` that only moves and changes the size of the box. The new box
    /// starts at the column and row `start` of the old.
    pub(crate) fn reframe(
        &self,
        patches: &mut Patches,
        (motion, thing): (&Motion, Node<'a>),
        start: [i64; 2],
    ) -> Result<()> {
        match (&self.typed, motion.sizes) {
            (Typed::Grid(grid), Some([old, new])) if grid.extent() == old => {
                let doubt =
                    self.rule.doubt.iter().find(|own| !matches!(own.other, Other::Turns(_)));
                doubt.map_or(Ok(()), |doubt| doubt.raise(motion, &mut Vec::new()))?;
                let is_outside = |(cell, _): &(Cell, _)| {
                    let [x, y] = [cell.x - start[0], cell.y - start[1]].map(|own| own as f64);
                    !(0.0..new.x).contains(&x) || !(0.0..new.y).contains(&y)
                };
                if grid.filled(YAxis::Down).iter().any(is_outside) {
                    let error = grid.node.error("this layer has a value outside the new box");
                    return Err(error.with_help("keep the box as large, or empty that cell first"));
                }
                let along = |axis: usize, new: usize| {
                    usize::try_from(new as i64 + start[axis])
                        .ok()
                        .filter(|&old| old < grid.size[axis])
                };
                let source = |x, y| Some(along(1, y)? * grid.size[0] + along(0, x)?);
                grid.arrange(
                    patches,
                    thing,
                    ([new.x as usize, new.y as usize], source),
                    |out, token| {
                        match token {
                            Token::Value(node) => out.push_str(node.text()),
                            Token::Character(character) => out.push_str(character),
                        }
                        Ok(())
                    },
                )
            }
            (Typed::Size(_) | Typed::Place(..) | Typed::Ring(_), _) => {
                self.patch(patches, (motion, thing), &mut Vec::new())
            }
            _ => Ok(()),
        }
    }
}
