//! Sudoku solvers behind one trait, with a validator, generators and text formats.
//!
//! This crate only computes: it opens no file, starts no process and prints nothing.
//!
//! A *grid* is a `[u8]` in row order, with values from 1 and 0 for a blank. Where a puzzle gives a
//! set of values as a `u64`, that is the word of a [`ValueSet`].
//!
//! ```
//! use dokubench_solvers::{Layout, Puzzle, Search, SolverSpec, validate};
//! use std::ops::ControlFlow;
//!
//! let puzzle = Puzzle::parse(&"2x2".parse::<Layout>()?, "1.....2..3.....4")?;
//! let mut solver = "dlx".parse::<SolverSpec>()?.build();
//!
//! let mut check = |grid: &[u8]| {
//!     assert!(validate::check_solution(&puzzle, grid).is_ok());
//!     ControlFlow::Continue(())
//! };
//! let outcome = solver.solve(&puzzle, Search::all().with_visitor(&mut check));
//! assert_eq!(outcome.count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backends;
pub mod cnf;
pub mod constraints;
pub mod features;
pub mod generate;
pub mod portfolio;
#[doc(hidden)]
pub mod recount;

/// The parts of `cp` that you can write yourself. Start at [`Engine`](engine::Engine).
pub mod engine {
    pub use crate::backends::{
        Branch, Brancher, Domains, Engine, Inference, Propagator, Step, Wipeout,
    };
}

pub use backends::{
    Backend, BackendOption, Capabilities, Closure, Family, Inferrer, Rater, ReplayKind, SolverSpec,
    SpecError, Trial, Unrated, explain_sweep, vector_instructions,
};
pub use dokubench_formats as format;
pub use dokubench_model::{
    Automaton, Budget, Candidate, Colour, Constraint, Counters, Deduction, Ending, Event, Frame,
    Headway, House, HouseKind, Item, Layout, LayoutError, Literal, Look, Numbers, Outcome,
    Overseer, Position, PositionSet, Puzzle, PuzzleClass, PuzzleError, Rating, Reason, Rule,
    RuleError, RuleKind, Search, SeededRng, Shape, SmallSet, Solver, State, Technique, Transition,
    Value, ValueSet, validate,
};

#[doc(hidden)]
pub use backends::HandSearch;

use dokubench_model::Meter;

/// The `opt-level` at which the backends were compiled, for a run to record.
#[doc(hidden)]
pub const OPT_LEVEL: &str = env!("OPT_LEVEL");
