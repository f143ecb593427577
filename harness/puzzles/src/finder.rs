//! How `solve` looks for solutions: with one backend, and with the portfolio if that takes long.

use super::engine::{Engine, Solving};
use dokubench_solvers::portfolio::{self, Cores};
use dokubench_solvers::{Budget, Ending, Outcome, Puzzle, Search, SolverSpec};
use std::ops::ControlFlow;
use std::time::Duration;

/// The best backend for the puzzle has this many trials to itself before the portfolio takes over. Trials, unlike
/// time, are the same in every run. Below side 25 it nearly always wins, and from there on local search often does.
fn head_start_in_trials(side: usize) -> u64 {
    if side < 25 { 50_000 } else { 100 }
}

/// A variant's trials may take any time, and it has no local search to turn to.
const HEAD_START_OF_A_VARIANT: Duration = Duration::from_secs(1);

/// One thread's way to find solutions.
pub struct Finder<'a> {
    /// What it tries first.
    pub engine: Engine<'a>,
    /// False if the user has named a solver, or wants more than one solution.
    has_portfolio: bool,
    cores: &'a Cores,
    timeout: Option<Duration>,
    limit: u64,
}

/// How a search went.
pub struct Found {
    /// That of the last solver to be tried.
    pub outcome: Outcome,
    /// The solver, if it was not the engine's.
    pub finisher: Option<SolverSpec>,
}

impl<'a> Finder<'a> {
    /// One that stops at `limit` solutions, and shares `cores` with the other threads.
    pub fn new(solving: &'a Solving, limit: u64, cores: &'a Cores) -> Self {
        let has_portfolio = limit == 1 && solving.solver.is_none();
        Self { engine: solving.engine(), has_portfolio, cores, timeout: solving.timeout, limit }
    }

    /// Shows each solution to `visit`. `on_round` is told how many cores each round of the portfolio has.
    #[inline]
    pub fn find(
        &mut self,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
        on_round: &mut dyn FnMut(usize),
    ) -> Found {
        let limit = self.limit;
        // `band` needs no help, and is so quick that reading the clock would show.
        let is_classic = puzzle.layout().is_classic();
        // Nor does the best backend for a small variant, which `cdcl` seldom beats.
        let is_small_variant = puzzle.is_variant() && puzzle.layout().side() <= 9;
        if is_classic || is_small_variant || !self.has_portfolio {
            let outcome = self
                .engine
                .solve(puzzle, Search::up_to(limit).with_budget(budget).with_visitor(visit));
            return Found { outcome, finisher: None };
        }
        self.cores.share(|| {
            let budget = budget.with_timeout(self.timeout);
            let head_start = match puzzle.is_variant() {
                true => budget.with_timeout(Some(HEAD_START_OF_A_VARIANT)),
                false => budget.with_trials(head_start_in_trials(puzzle.layout().side())),
            };
            let outcome = self
                .engine
                .solve(puzzle, Search::up_to(limit).with_budget(head_start).with_visitor(visit));
            if outcome.ending() != Ending::GaveUp || budget.is_overdue() {
                return Found { outcome, finisher: None };
            }
            let attempt = portfolio::solve(puzzle, self.cores, budget, on_round);
            if let Some(grid) = &attempt.solution {
                let _ = visit(grid);
            }
            Found { outcome: attempt.outcome, finisher: Some(attempt.spec) }
        })
    }
}
