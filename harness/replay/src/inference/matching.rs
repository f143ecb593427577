//! Gives each empty cell of a house a value of its own, to find the cells that have no value to spare.

use crate::board::{Board, only};
use crate::draw::values_in;

/// For each value, at its own number, the cell that has been given it.
pub(super) struct Matching(Vec<Option<usize>>);

impl Matching {
    /// The error holds some cells that have too few candidates between them for each to have its own.
    pub(super) fn of(board: &Board<'_>, house: usize) -> Result<Self, Vec<usize>> {
        let mut matching = Self(vec![None; board.layout.side() + 1]);
        for &cell in board.cells_in(house).iter().filter(|&&cell| board.is_empty(cell)) {
            let mut tried = 0;
            if !matching.augment(board, cell, &mut tried) {
                let mut crowded = matching.owners(tried);
                crowded.push(cell);
                crowded.sort_unstable();
                return Err(crowded);
            }
        }
        Ok(matching)
    }

    /// Groups of cells that have just as many candidates between them as they are many, and so take
    /// some candidate from another cell of the house.
    pub(super) fn hall_sets(&self, board: &Board<'_>) -> Vec<Vec<usize>> {
        let candidates_of_owner =
            |value: u8| self.0[usize::from(value)].map_or(0, |cell| board.candidates(cell));
        let closure = |&cell: &usize| {
            let (mut values, mut followed) = (board.candidates(cell), 0);
            while let Some(value) = values_in(values & !followed).next() {
                followed |= only(value);
                values |= candidates_of_owner(value);
            }
            values
        };
        let mut sets: Vec<u64> = self.0.iter().flatten().map(closure).collect();
        sets.sort_unstable();
        sets.dedup();
        let takes_from_others = |&values: &u64| {
            let mut others =
                values_in(!values).take_while(|&value| usize::from(value) < self.0.len());
            others.any(|other| candidates_of_owner(other) & values != 0)
        };
        let is_tight = |&values: &u64| self.owners(values).len() == values.count_ones() as usize;
        sets.into_iter()
            .filter(takes_from_others)
            .filter(is_tight)
            .map(|values| self.owners(values))
            .collect()
    }

    /// Finds a value for a cell, moving other cells to other values if it must.
    fn augment(&mut self, board: &Board<'_>, cell: usize, tried: &mut u64) -> bool {
        for value in values_in(board.candidates(cell)) {
            if *tried & only(value) == 0 {
                *tried |= only(value);
                if self.0[usize::from(value)].is_none_or(|owner| self.augment(board, owner, tried))
                {
                    self.0[usize::from(value)] = Some(cell);
                    return true;
                }
            }
        }
        false
    }

    fn owners(&self, values: u64) -> Vec<usize> {
        let mut cells: Vec<usize> =
            values_in(values).filter_map(|value| self.0[usize::from(value)]).collect();
        cells.sort_unstable();
        cells
    }
}
