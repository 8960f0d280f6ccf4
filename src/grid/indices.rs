//! A number for each cell of a box, in a byte each for as long as they fit one.

use smallvec::SmallVec;

use super::cell_map::CellMap;
use super::transpose::quarter_turn;

#[derive(Clone, Debug)]
pub(super) enum Indices {
    /// A box of 5×5 needs no allocation.
    Narrow(SmallVec<[u8; 32]>),
    Wide(Vec<u32>),
}

impl Default for Indices {
    fn default() -> Self {
        Self::Narrow(SmallVec::new())
    }
}

impl Indices {
    /// `count` zeros, with room for numbers up to `largest`.
    #[inline]
    pub(super) fn zeros(count: usize, largest: usize) -> Self {
        if largest <= u8::MAX.into() {
            Self::Narrow(SmallVec::from_elem(0, count))
        } else {
            Self::Wide(vec![0; count])
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Narrow(all) => all.len(),
            Self::Wide(all) => all.len(),
        }
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> u32 {
        match self {
            Self::Narrow(all) => all[at].into(),
            Self::Wide(all) => all[at],
        }
    }

    #[inline]
    pub(super) fn set(&mut self, at: usize, number: u32) {
        match self {
            Self::Narrow(all) => all[at] = number as u8,
            Self::Wide(all) => all[at] = number,
        }
    }

    /// Sets those from `start` on.
    #[inline]
    pub(super) fn set_all(&mut self, start: usize, numbers: impl Iterator<Item = u32>) {
        match self {
            Self::Narrow(all) => {
                all[start..].iter_mut().zip(numbers).for_each(|(own, new)| *own = new as u8)
            }
            Self::Wide(all) => {
                all[start..].iter_mut().zip(numbers).for_each(|(own, new)| *own = new)
            }
        }
    }

    #[inline]
    pub(super) fn push(&mut self, number: u32) {
        match (&mut *self, u8::try_from(number)) {
            (Self::Narrow(all), Ok(number)) => all.push(number),
            (Self::Narrow(all), Err(_)) => {
                *self = Self::Wide(all.iter().map(|&own| own.into()).chain([number]).collect())
            }
            (Self::Wide(all), _) => all.push(number),
        }
    }

    /// These rows of `width` after the turn or flip of `map`.
    #[inline]
    pub(super) fn mapped(&self, width: usize, map: &CellMap) -> Self {
        let mut mapped = self.clone();
        match (self, &mut mapped) {
            (Self::Narrow(source), Self::Narrow(target)) => rearrange(source, width, map, target),
            (Self::Wide(source), Self::Wide(target)) => rearrange(source, width, map, target),
            _ => unreachable!("a copy is of the same kind"),
        }
        mapped
    }
}

/// `target` starts as a copy of `source`.
fn rearrange<T: Copy>(source: &[T], width: usize, map: &CellMap, target: &mut [T]) {
    let (x_image, y_image) = (map.x_image, map.y_image);
    let mut new_width = width;
    if x_image.x == 0 {
        quarter_turn(source, width, x_image.y > 0, target);
        new_width = source.len() / width;
    } else if y_image.y < 0 {
        target.reverse();
    }
    if x_image.x * y_image.y < x_image.y * y_image.x {
        target.chunks_exact_mut(new_width).for_each(<[T]>::reverse);
    }
}
