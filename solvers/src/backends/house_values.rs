//! Which values each house holds: where every search starts.

use crate::{Puzzle, ValueSet};
use dokubench_model::MAX_HOUSES;

/// For each house, the set of values placed in it.
pub(crate) struct HouseValues([ValueSet; MAX_HOUSES]);

impl HouseValues {
    pub(crate) fn empty() -> Self {
        Self([ValueSet::EMPTY; MAX_HOUSES])
    }

    /// The values of the givens, or `None` if two givens clash.
    pub(crate) fn of_givens(puzzle: &Puzzle) -> Option<Self> {
        let mut held = Self::empty();
        for (cell, &given) in puzzle.givens().iter().enumerate().filter(|(_, given)| **given != 0) {
            let houses = puzzle.layout().houses_of(cell);
            if held.in_any(houses).contains(given) {
                return None;
            }
            held.insert(houses, ValueSet::only(given));
        }
        Some(held)
    }

    /// Each empty cell of `puzzle` in row order, with the values that none of its houses holds.
    pub(crate) fn candidates(&self, puzzle: &Puzzle) -> impl Iterator<Item = (usize, ValueSet)> {
        let empty_cells = (0..puzzle.givens().len()).filter(|&cell| puzzle.givens()[cell] == 0);
        let held_around = |cell| self.in_any(puzzle.layout().houses_of(cell));
        empty_cells.map(move |cell| (cell, puzzle.candidates(cell) - held_around(cell)))
    }

    pub(crate) fn in_house(&self, house: usize) -> ValueSet {
        self.0[house]
    }

    #[inline(always)]
    pub(crate) fn in_any(&self, houses: &[u8]) -> ValueSet {
        houses.iter().map(|&house| self.0[usize::from(house)]).collect()
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, houses: &[u8], set: ValueSet) {
        houses.iter().for_each(|&house| self.0[usize::from(house)] |= set);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, houses: &[u8], set: ValueSet) {
        houses.iter().for_each(|&house| self.0[usize::from(house)] -= set);
    }
}
