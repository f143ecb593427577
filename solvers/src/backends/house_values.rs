//! Which values each house holds: where every search starts.

use crate::Puzzle;
use dokubench_model::{MAX_HOUSES, values};

/// For each house, the set of values placed in it.
pub(crate) struct HouseValues([u64; MAX_HOUSES]);

impl HouseValues {
    pub(crate) fn empty() -> Self {
        Self([0; MAX_HOUSES])
    }

    /// The values of the givens, or `None` if two givens clash.
    pub(crate) fn of_givens(puzzle: &Puzzle) -> Option<Self> {
        let mut held = Self::empty();
        for (cell, &given) in puzzle.givens().iter().enumerate().filter(|(_, given)| **given != 0) {
            let houses = puzzle.layout().houses_of(cell);
            if held.in_any(houses) & values::only(given) != 0 {
                return None;
            }
            held.insert(houses, values::only(given));
        }
        Some(held)
    }

    /// Each empty cell of `puzzle` in row order, with the values that none of its houses holds.
    pub(crate) fn candidates(&self, puzzle: &Puzzle) -> impl Iterator<Item = (usize, u64)> {
        let empty_cells = (0..puzzle.givens().len()).filter(|&cell| puzzle.givens()[cell] == 0);
        empty_cells.map(|cell| {
            (cell, puzzle.allowed(cell) & !self.in_any(puzzle.layout().houses_of(cell)))
        })
    }

    pub(crate) fn in_house(&self, house: usize) -> u64 {
        self.0[house]
    }

    #[inline(always)]
    pub(crate) fn in_any(&self, houses: &[u8]) -> u64 {
        houses.iter().fold(0, |set, &house| set | self.0[usize::from(house)])
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, houses: &[u8], set: u64) {
        houses.iter().for_each(|&house| self.0[usize::from(house)] |= set);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, houses: &[u8], set: u64) {
        houses.iter().for_each(|&house| self.0[usize::from(house)] &= !set);
    }
}
