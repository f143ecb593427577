//! Random search with naked and hidden singles, and restarts.
//!
//! It is apart from the backends on purpose: they may be tuned, while what a seed generates must
//! never change.

use crate::generate::GenerateError;
use crate::{Layout, Puzzle, SeededRng, ValueSet};

/// The guesses allowed in all, times the cells that each of them has to look at.
const WORK_LIMIT: usize = 500_000_000;

/// A random solution of `puzzle`.
pub(in crate::generate) fn complete(
    puzzle: &Puzzle,
    rng: &mut SeededRng,
) -> Result<Vec<u8>, GenerateError> {
    let layout = puzzle.layout();
    let mut start = State {
        candidates: (0..layout.cell_count()).map(|cell| puzzle.candidates(cell)).collect(),
        newly_fixed: (0..layout.cell_count()).filter(|&cell| puzzle.givens()[cell] != 0).collect(),
    };
    start.propagate(layout).ok_or_else(|| GenerateError::no_grid_exists(layout))?;

    let mut guesses_left = WORK_LIMIT / layout.cell_count();
    let mut guesses = layout.cell_count();
    while guesses <= guesses_left {
        let mut stack = vec![start.clone()];
        for _ in 0..guesses {
            let mut state = stack.pop().ok_or_else(|| GenerateError::no_grid_exists(layout))?;
            if state.propagate(layout).is_none() {
                continue;
            }
            let Some(cell) = state.most_constrained() else {
                return Ok(state.candidates.into_iter().map(ValueSet::in_grid).collect());
            };
            let value = ValueSet::only(rng.pick(state.candidates[cell]));
            let mut placed = state.clone();
            placed.remove(cell, state.candidates[cell] - value);
            state.remove(cell, value);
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
    candidates: Vec<ValueSet>,
    /// Cells with one candidate left, which their peers have yet to lose.
    newly_fixed: Vec<usize>,
}

impl State {
    /// Takes some values from a cell. Returns `None` if that leaves nothing.
    fn remove(&mut self, cell: usize, values: ValueSet) -> Option<()> {
        let narrowed = self.candidates[cell] - values;
        if narrowed != self.candidates[cell] && narrowed.len() == 1 {
            self.newly_fixed.push(cell);
        }
        self.candidates[cell] = narrowed;
        (!narrowed.is_empty()).then_some(())
    }

    /// Applies singles until there are no more. Returns `None` on a contradiction.
    fn propagate(&mut self, layout: &Layout) -> Option<()> {
        while !self.newly_fixed.is_empty() {
            while let Some(cell) = self.newly_fixed.pop() {
                for &peer in layout.peers_of(cell) {
                    self.remove(peer, self.candidates[cell])?;
                }
            }
            for house in layout.houses() {
                let (mut once, mut twice) = (ValueSet::EMPTY, ValueSet::EMPTY);
                for &cell in house.cells() {
                    twice |= once & self.candidates[cell];
                    once |= self.candidates[cell];
                }
                if once != ValueSet::all(layout.side()) {
                    return None;
                }
                for &cell in house.cells() {
                    if !(self.candidates[cell] - twice).is_empty() {
                        self.remove(cell, twice)?;
                    }
                }
            }
        }
        Some(())
    }

    fn most_constrained(&self) -> Option<usize> {
        let open = (0..self.candidates.len()).filter(|&cell| self.candidates[cell].len() != 1);
        open.min_by_key(|&cell| self.candidates[cell].len())
    }
}
