//! The contract between a solver and whoever calls it.

mod assembly;
mod budget;
mod event;
mod outcome;
mod search;

pub use assembly::{Assembly, Unsound};
pub use budget::{Budget, Headway, Meter, Overseer};
pub use event::{Deduction, Event, Item, Literal, Reason};
pub use outcome::{Counters, Ending, Outcome};
pub use search::Search;

use crate::{Layout, Puzzle, RuleKind};

/// A way to solve puzzles.
///
/// One search serves first solution, uniqueness, counting and listing: the solver hands each
/// solution to [`Search::found`] until that says to stop, then calls [`Search::finish`].
///
/// A solver may keep buffers between puzzles, but nothing that it learnt: its counters must depend
/// on the puzzle and the search alone.
pub trait Solver: Send {
    /// Builds the tables that depend on `layout` alone, before puzzles of that layout are solved.
    ///
    /// The harness calls this outside the clock whenever the layout changes. Other callers need
    /// not, so [`Solver::solve`] must also work without it. By default it does nothing.
    fn prepare(&mut self, layout: &Layout) {
        let _ = layout;
    }

    /// Whether it obeys rules of this kind. By default it knows none, and the harness hands it only
    /// plain puzzles.
    fn knows(&self, kind: &RuleKind) -> bool {
        let _ = kind;
        false
    }

    /// Searches for the solutions of `puzzle`, all of whose rules it must [know](Solver::knows).
    fn solve(&mut self, puzzle: &Puzzle, search: Search<'_>) -> Outcome;

    /// Only a solver that an `Engine` has built has one.
    #[doc(hidden)]
    fn assembly(&self) -> Option<&dyn Assembly> {
        None
    }
}
