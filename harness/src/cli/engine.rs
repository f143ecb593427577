//! The solver behind the commands that work through puzzle files.

use crate::units;
use dokubench_model::cache::PerLayout;
use dokubench_solvers::{Budget, Ending, Outcome, Puzzle, Search, Solver, SolverSpec};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub(super) struct SolvingArgs {
    /// The solver, as `name` or `name:key=value` [default: the best for the layout]
    #[arg(long, value_name = "SPEC")]
    pub(super) solver: Option<SolverSpec>,
    /// The time allowed for one puzzle, such as 2s or 250ms [default: no limit]
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    pub(super) timeout: Option<Duration>,
}

impl SolvingArgs {
    pub(super) fn engine(&self) -> Engine<'_> {
        Engine { args: self, solvers: PerLayout::default(), deadline: None }
    }
}

/// One thread's solver for each layout.
pub(super) struct Engine<'a> {
    args: &'a SolvingArgs,
    solvers: PerLayout<(SolverSpec, Box<dyn Solver>)>,
    /// That of the latest puzzle.
    deadline: Option<Instant>,
}

impl Engine<'_> {
    #[inline]
    pub(super) fn solve(&mut self, puzzle: &Puzzle, search: Search<'_>) -> Outcome {
        self.solve_within(self.args.timeout, puzzle, search)
    }

    #[inline]
    pub(super) fn solve_within(
        &mut self,
        time: Option<Duration>,
        puzzle: &Puzzle,
        search: Search<'_>,
    ) -> Outcome {
        let layout = puzzle.layout();
        let (_, solver) = self.solvers.get(layout, || {
            let spec = self.args.solver.clone().unwrap_or_else(|| SolverSpec::best_for(layout));
            (spec.clone(), spec.build())
        });
        self.deadline = time.map(|time| Instant::now() + time);
        match self.deadline {
            Some(deadline) => {
                solver.solve(puzzle, search.with_budget(Budget::default().with_deadline(deadline)))
            }
            None => solver.solve(puzzle, search),
        }
    }

    /// The solver of the latest puzzle.
    pub(super) fn spec(&self) -> Option<&SolverSpec> {
        self.solvers.latest().map(|(spec, _)| spec)
    }

    /// The word that stands for the latest search, if it did not finish.
    #[inline]
    pub(super) fn unfinished(&self, outcome: &Outcome) -> Option<&'static str> {
        match outcome.ending() {
            Ending::Exhausted | Ending::Stopped => None,
            Ending::Unsupported => Some("unsupported"),
            _ if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) => {
                Some("timeout")
            }
            _ => Some("gave_up"),
        }
    }
}
