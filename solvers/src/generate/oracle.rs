//! The yes-or-no questions that digging asks. Any correct backend gives the same answers.

use crate::{Budget, Ending, Layout, Puzzle, Search, Solver, SolverSpec, ValueSet};

/// A search that goes on for longer is lost in some subtree, which clause learning soon refutes.
const PATIENCE_IN_TRIALS: u64 = 50_000;

pub(super) struct Oracle {
    layout: Layout,
    searcher: Box<dyn Solver>,
}

impl Oracle {
    pub(super) fn new(layout: &Layout) -> Self {
        Self { layout: layout.clone(), searcher: SolverSpec::best_for(layout).build() }
    }

    /// The number of solutions, up to `limit`.
    pub(super) fn count(&mut self, givens: &[u8], limit: u64) -> u64 {
        self.ask(&Puzzle::from_valid(&self.layout, givens), limit)
    }

    /// Whether a puzzle whose only solution is `grid` keeps it that way when it loses the `blanked`
    /// cells. Any new solution differs from `grid` in one of them, so only those are looked for.
    pub(super) fn stays_unique(&mut self, rest: &[u8], blanked: &[usize], grid: &[u8]) -> bool {
        let every_value = ValueSet::all(self.layout.side()).0;
        let allowed = |&given: &u8| if given == 0 { every_value } else { ValueSet::only(given).0 };
        blanked.iter().all(|&cell| {
            let mut marks: Box<[u64]> = rest.iter().map(allowed).collect();
            marks[cell] ^= ValueSet::only(grid[cell]).0;
            let other =
                Puzzle::from_pencilmarks(&self.layout, marks).expect("the marks fit the layout");
            self.ask(&other, 1) == 0
        })
    }

    fn ask(&mut self, puzzle: &Puzzle, limit: u64) -> u64 {
        let patience = Budget::default().with_trials(PATIENCE_IN_TRIALS);
        let outcome = self.searcher.solve(puzzle, Search::up_to(limit).with_budget(patience));
        match outcome.ending() {
            Ending::Exhausted | Ending::Stopped => outcome.count(),
            _ => SolverSpec::clause_learning().build().solve(puzzle, Search::up_to(limit)).count(),
        }
    }
}
