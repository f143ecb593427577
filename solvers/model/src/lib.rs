//! All that a Sudoku solver needs: layouts, puzzles, the validator, and the [`Solver`] trait.
//!
//! A *grid* is a `[u8]` in row order, with values from 1 and 0 for a blank. A set of values is a
//! `u64` in which bit 0 stands for the value 1.

pub mod cache;
mod puzzle;
mod random;
mod solver;
pub mod spelling;
mod technique;
pub mod validate;

pub use puzzle::{
    Alphabet, House, HouseKind, Layout, LayoutError, MAX_HOUSES, Puzzle, PuzzleClass, PuzzleError,
    values,
};
pub use random::SeededRng;
pub use solver::{
    Budget, Constraint, Counters, Ending, Event, Literal, Meter, Outcome, Reason, Rule, Search,
    Solver,
};
pub use technique::{Rating, Technique};
