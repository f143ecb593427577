//! `band`: the vectorised backend for classic 9x9 puzzles.
//!
//! Most fast solvers keep track of what changed and revisit only that, which costs a branch that
//! the processor cannot predict at every step. This one applies every rule to the whole grid at
//! once, with no branch at all, and repeats that *sweep* until it stops paying. Then it guesses.
//!
//! Read [`board`] for how the grid lies in vectors, [`rules`] for a sweep, [`branch`] for the
//! choice of a guess, and [`search`] for the search. [`lanes`] says what a vector does, and [`super::vectors`] how.
//!
//! All that handles vectors is `#[inline(always)]` and avoids closures, so that it is compiled
//! inside the one function that may use the processor's vector instructions.

mod board;
mod branch;
pub(super) mod by_row;
pub(super) mod lanes;
mod rules;
pub(super) mod search;

use super::options::Choice;
use super::vectors::Vectors;
use super::{Backend, Capabilities, Family, ReplayKind, Trial};
use search::Unavailable;

pub(super) static BACKEND: Backend = Backend {
    name: "band",
    summary: "whole-grid propagation in vector registers; classic 9x9 only",
    account: "band holds a whole 9x9 grid in vector registers, applies a few rules to every cell \
        at once until little changes, and then guesses in the most promising cell.",
    capabilities: Capabilities {
        family: Family::VectorPropagation,
        is_complete: true,
        takes_variants: false,
        trial: Some(Trial::Branch),
        replay: ReplayKind::Propagation,
    },
    version: 2,
    options: &[Vectors::OPTION],
    build: |settings| settings.choice::<Vectors>().band().unwrap_or_else(|| Box::new(Unavailable)),
};
