//! All that a Sudoku solver needs: layouts, puzzles, rules, the validator, and the [`Solver`] trait.
//!
//! A *grid* is a `[u8]` in row order, with values from 1 and 0 for a blank. Where a puzzle gives a
//! set of values as a `u64`, that is the word of a [`ValueSet`].

pub mod cache;
mod constraint;
mod puzzle;
mod random;
mod rules;
mod sets;
mod solver;
pub mod spelling;
mod technique;
pub mod validate;

pub use constraint::{Automaton, Constraint, State, Transition};
pub use puzzle::{
    Alphabet, House, HouseKind, Layout, LayoutError, MAX_HOUSES, Puzzle, PuzzleClass, PuzzleError,
};
pub use random::SeededRng;
pub use rules::{Colour, Frame, Look, Numbers, Rule, RuleError, RuleKind, Shape};
pub use sets::{Candidate, Position, PositionSet, SmallSet, Value, ValueSet};
#[doc(hidden)]
pub use solver::{Assembly, Unsound};
pub use solver::{
    Budget, Counters, Deduction, Ending, Event, Headway, Item, Literal, Meter, Outcome, Overseer,
    Reason, Search, Solver,
};
pub use technique::{Rating, Technique};
