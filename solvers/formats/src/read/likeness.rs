//! What one grid of values is to another: its answer, an attempt at one, or a map of its rules.

use super::symbol;

/// An answer may differ from one given in this many: a slip leaves it an answer, a wrong one.
const GIVENS_FOR_EACH_SLIP: usize = 8;

/// A grid with this many blanks or fewer was meant to be finished.
const MOST_FORGOTTEN_CELLS: usize = 3;

pub(super) fn is_finished(cells: &[u8]) -> bool {
    cells.iter().filter(|&&cell| cell == 0).nth(MOST_FORGOTTEN_CELLS).is_none()
}

/// Whether `grid` is full and keeps nearly all of `givens`.
#[inline]
pub(crate) fn is_answer(givens: &[u8], grid: &[u8]) -> bool {
    !grid.contains(&0) && extends(givens, grid)
}

/// Whether `grid` has fewer blanks than `givens`, and keeps nearly all of them.
pub(super) fn extends(givens: &[u8], grid: &[u8]) -> bool {
    let filled = |cells: &[u8]| cells.iter().filter(|&&cell| cell != 0).count();
    let slips = givens.iter().zip(grid).filter(|&(&given, &cell)| given != 0 && given != cell);
    (givens.len() == grid.len() && filled(grid) > filled(givens))
        && GIVENS_FOR_EACH_SLIP * slips.count() <= filled(givens)
}

/// Whether `grid` repeats so many values that it is no puzzle and no attempt at `puzzle`.
pub(crate) fn is_map_for(grid: &[u8], puzzle: &[u8]) -> bool {
    let Some(side) = symbol::side_of_puzzle(grid.len()).filter(|side| side * side == grid.len())
    else {
        return false;
    };
    let is_crowded = |cells: &[u8]| {
        let filled = || (0..cells.len()).filter(|&cell| cells[cell] != 0);
        let repeats_from = |cell: usize, first: usize, step: usize| {
            usize::from(cells[first..cell].iter().step_by(step).any(|&other| other == cells[cell]))
        };
        let in_lines = |cell| {
            repeats_from(cell, cell - cell % side, 1) + repeats_from(cell, cell % side, side)
        };
        let repeats: usize = filled().map(in_lines).sum();
        repeats >= side && 2 * repeats >= filled().count()
    };
    (puzzle.len() == grid.len() && puzzle.contains(&0))
        && (is_crowded(grid) && !is_crowded(puzzle) && !extends(puzzle, grid))
}
