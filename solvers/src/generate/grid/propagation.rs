//! Random search with naked and hidden singles, and restarts.
//!
//! It is apart from the backends on purpose: they may be tuned, while what a seed generates must
//! never change.

use super::{GenerateError, no_grid_exists, random_value};
use crate::{Layout, Puzzle, SeededRng};
use dokubench_model::values;

/// The guesses allowed in all, times the cells that each of them has to look at.
const WORK_LIMIT: usize = 500_000_000;

/// A random solution of `puzzle`.
pub(in crate::generate) fn complete(
    puzzle: &Puzzle,
    rng: &mut SeededRng,
) -> Result<Vec<u8>, GenerateError> {
    let layout = puzzle.layout();
    let mut start = State {
        candidates: (0..layout.cell_count()).map(|cell| puzzle.allowed(cell)).collect(),
        newly_fixed: (0..layout.cell_count()).filter(|&cell| puzzle.givens()[cell] != 0).collect(),
    };
    start.propagate(layout).ok_or_else(|| no_grid_exists(layout))?;

    let mut guesses_left = WORK_LIMIT / layout.cell_count();
    let mut guesses = layout.cell_count();
    while guesses <= guesses_left {
        let mut stack = vec![start.clone()];
        for _ in 0..guesses {
            let mut state = stack.pop().ok_or_else(|| no_grid_exists(layout))?;
            if state.propagate(layout).is_none() {
                continue;
            }
            let Some(cell) = state.most_constrained() else {
                return Ok(state.candidates.into_iter().map(values::smallest).collect());
            };
            let value = values::only(random_value(state.candidates[cell], rng));
            let mut placed = state.clone();
            placed.restrict(cell, value);
            state.restrict(cell, !value);
            stack.extend([state, placed]);
        }
        guesses_left -= guesses;
        // Slow growth keeps restarts frequent, yet lets a small layout be searched to the end.
        guesses += guesses / 16 + 1;
    }
    Err(GenerateError(format!("gave up looking for a {layout} grid; the layout may have none")))
}

#[derive(Clone)]
struct State {
    candidates: Vec<u64>,
    /// Cells with one candidate left, which their peers have yet to lose.
    newly_fixed: Vec<usize>,
}

impl State {
    /// Keeps only `allowed` in a cell. Returns `None` if that leaves nothing.
    fn restrict(&mut self, cell: usize, allowed: u64) -> Option<()> {
        let narrowed = self.candidates[cell] & allowed;
        if narrowed != self.candidates[cell] && narrowed.is_power_of_two() {
            self.newly_fixed.push(cell);
        }
        self.candidates[cell] = narrowed;
        (narrowed != 0).then_some(())
    }

    /// Applies singles until there are no more. Returns `None` on a contradiction.
    fn propagate(&mut self, layout: &Layout) -> Option<()> {
        while !self.newly_fixed.is_empty() {
            while let Some(cell) = self.newly_fixed.pop() {
                for &peer in layout.peers_of(cell) {
                    self.restrict(usize::from(peer), !self.candidates[cell])?;
                }
            }
            for house in layout.houses() {
                let (once, twice) = house.cells().iter().fold((0, 0), |(once, twice), &cell| {
                    (once | self.candidates[cell], twice | once & self.candidates[cell])
                });
                if once != values::all(layout.side()) {
                    return None;
                }
                for &cell in house.cells() {
                    if self.candidates[cell] & !twice != 0 {
                        self.restrict(cell, !twice)?;
                    }
                }
            }
        }
        Some(())
    }

    fn most_constrained(&self) -> Option<usize> {
        let open =
            (0..self.candidates.len()).filter(|&cell| !self.candidates[cell].is_power_of_two());
        open.min_by_key(|&cell| self.candidates[cell].count_ones())
    }
}
