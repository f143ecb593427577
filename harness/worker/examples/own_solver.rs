//! A solver of your own, for any layout, that `dokubench` can check and time.

use dokubench_worker::solvers::{
    Ending, Meter, Outcome, Puzzle, Search, Solver, ValueSet, validate,
};
use std::ops::ControlFlow;

fn main() -> std::process::ExitCode {
    dokubench_worker::serve(&mut FewestCandidates)
}

struct FewestCandidates;

impl Solver for FewestCandidates {
    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        // The meter counts trials, and says when the budget for them is spent.
        let mut meter = Meter::new(search.budget());
        let flow = match validate::check_givens(puzzle) {
            Ok(()) => fill(puzzle, &mut puzzle.givens().to_vec(), &mut meter, &mut search),
            Err(_) => ControlFlow::Continue(()),
        };
        search.finish(Ending::of(flow), meter.counters())
    }
}

fn fill(
    puzzle: &Puzzle,
    grid: &mut [u8],
    meter: &mut Meter<'_>,
    search: &mut Search<'_>,
) -> ControlFlow<Ending> {
    let blanks = (0..grid.len()).filter(|&cell| grid[cell] == 0);
    let choices = blanks.map(|cell| (cell, candidates(puzzle, grid, cell)));
    let Some((cell, mut untried)) = choices.min_by_key(|(_, values)| values.len()) else {
        return search.found(grid);
    };
    while let Some(value) = untried.first() {
        untried = untried.without(value);
        let is_guess = !untried.is_empty();
        meter.trial(is_guess)?;
        grid[cell] = value;
        fill(puzzle, grid, meter, search)?;
    }
    grid[cell] = 0;
    ControlFlow::Continue(())
}

/// The values that the puzzle allows in a cell, and that none of its peers holds.
fn candidates(puzzle: &Puzzle, grid: &[u8], cell: usize) -> ValueSet {
    let peers = puzzle.layout().peers_of(cell).iter();
    let held: ValueSet = peers.map(|&peer| grid[peer]).filter(|&value| value != 0).collect();
    puzzle.candidates(cell) - held
}
