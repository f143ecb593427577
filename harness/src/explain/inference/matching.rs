//! Gives each empty cell of a house a value of its own, to find the cells that have no value to spare.

use crate::draw::values_in;
use crate::explain::board::{Board, only};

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

    /// Groups of two or more cells that have just as many candidates between them as they are many.
    pub(super) fn hall_sets(&self, board: &Board<'_>) -> Vec<Vec<usize>> {
        let closure = |&cell: &usize| {
            let mut values = board.candidates(cell);
            loop {
                let cells = self.owners(values);
                let wider = cells.iter().fold(values, |set, &cell| set | board.candidates(cell));
                if wider == values {
                    return (cells.len() > 1 && cells.len() == values.count_ones() as usize)
                        .then_some(cells);
                }
                values = wider;
            }
        };
        self.0.iter().flatten().filter_map(closure).collect()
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
