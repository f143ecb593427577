//! A solver of your own, for any layout, that `dokubench` can check and time.

use dokubench_worker::solvers::{Counters, Ending, Outcome, Puzzle, Search, Solver, validate};
use std::ops::ControlFlow;

fn main() -> std::process::ExitCode {
    dokubench_worker::serve(&mut FewestCandidates)
}

struct FewestCandidates;

impl Solver for FewestCandidates {
    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        let (mut grid, mut trials) = (puzzle.givens().to_vec(), 0);
        let flow = match validate::check_givens(puzzle) {
            Ok(()) => fill(puzzle, &mut grid, &mut trials, &mut search),
            Err(_) => ControlFlow::Continue(()),
        };
        let ending = flow.break_value().unwrap_or(Ending::Exhausted);
        search.finish(ending, Counters::default().with_trials(trials))
    }
}

fn fill(
    puzzle: &Puzzle,
    grid: &mut [u8],
    trials: &mut u64,
    search: &mut Search<'_>,
) -> ControlFlow<Ending> {
    // Bit 0 of a set stands for the value 1.
    let mut candidates: Vec<u64> = (0..grid.len()).map(|cell| puzzle.allowed(cell)).collect();
    for house in puzzle.layout().houses() {
        let values = house.cells().iter().filter_map(|&cell| grid[cell].checked_sub(1));
        let held = values.fold(0, |set, bit| set | 1 << bit);
        house.cells().iter().for_each(|&cell| candidates[cell] &= !held);
    }
    let blanks = (0..grid.len()).filter(|&cell| grid[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| candidates[cell].count_ones()) else {
        return search.found(grid);
    };
    for bit in (0..64).filter(|bit| candidates[cell] >> bit & 1 == 1) {
        *trials += 1;
        grid[cell] = bit + 1;
        fill(puzzle, grid, trials, search)?;
    }
    grid[cell] = 0;
    ControlFlow::Continue(())
}
