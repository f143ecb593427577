//! `band`: the vectorised backend for classic 9x9 puzzles.
//!
//! Most fast solvers keep track of what changed and revisit only that, which costs a branch that
//! the processor cannot predict at every step. This one applies every rule to the whole grid at
//! once, with no branch at all, and repeats that *sweep* until it stops paying. Then it guesses.
//!
//! Read [`board`] for how the grid lies in vectors, [`rules`] for a sweep, [`branch`] for the
//! choice of a guess, and this file for the search. [`lanes`] has the vectors themselves.
//!
//! All that handles vectors is `#[inline(always)]` and avoids closures, so that it is compiled
//! inside the one function that may use the processor's vector instructions.

mod board;
mod branch;
mod lanes;
mod rules;

pub use lanes::vector_instructions;

use super::{Backend, BackendOption, Capabilities, Family, ReplayKind, Takes, Trial};
use crate::{Counters, Ending, Event, Outcome, Puzzle, Rule, Search, Solver};
use board::Board;
use dokubench_model::Meter;
use dokubench_model::values;
use lanes::Lanes;
use std::ops::ControlFlow;

pub(super) static BACKEND: Backend = Backend {
    name: "band",
    summary: "whole-grid propagation in vector registers; classic 9x9 only",
    account: "band holds a whole 9x9 grid in vector registers, applies a few rules to every cell \
        at once until little changes, and then guesses in the most promising cell.",
    capabilities: Capabilities {
        family: Family::VectorPropagation,
        is_complete: true,
        trial: Some(Trial::Branch),
        replay: ReplayKind::Sweeps,
    },
    version: 1,
    options: &[BackendOption {
        name: "vectors",
        summary: "the instructions to use; all take the same steps",
        choices: &["auto", "avx512", "avx2", "portable"],
        meanings: &[],
        takes: Takes::Name,
    }],
    build: |spec| lanes::solver(spec.choice("vectors")).unwrap_or_else(|| Box::new(Unavailable)),
};

/// The search, for any kind of vector.
struct Band<L> {
    /// For each guess that stands, the board without that value. A guess fills a cell, so the room
    /// made at the start is enough, and a solve allocates nothing.
    alternatives: Vec<Board<L>>,
    /// What each of those guesses was. It is kept only for an observer.
    guesses: Vec<(usize, u8)>,
}

impl<L: Lanes> Band<L> {
    fn new() -> Self {
        Self { alternatives: Vec::with_capacity(81), guesses: Vec::with_capacity(81) }
    }

    #[inline(always)]
    fn search(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        if !puzzle.layout().is_classic() {
            return Unavailable.solve(puzzle, search);
        }
        self.alternatives.clear();
        self.guesses.clear();
        let (mut meter, mut sweeps) = (Meter::new(search.budget()), 0);
        // Compiled apart: keeping the board from before a sweep, only to report it, costs a tenth.
        let flow = if search.is_observed() {
            self.explore::<true>(Board::of(puzzle), &mut meter, &mut sweeps, &mut search)
        } else {
            self.explore::<false>(Board::of(puzzle), &mut meter, &mut sweeps, &mut search)
        };
        search.finish(Ending::of(flow), meter.counters().with_own("sweeps", sweeps))
    }

    #[inline(always)]
    fn explore<const OBSERVED: bool>(
        &mut self,
        mut board: Board<L>,
        meter: &mut Meter<'_>,
        sweeps: &mut u64,
        search: &mut Search<'_>,
    ) -> ControlFlow<Ending> {
        loop {
            if let Some(swept) = rules::propagate(board, sweeps) {
                if OBSERVED {
                    report_sweep(board.candidates(), swept.candidates(), search);
                }
                if !swept.is_full() {
                    meter.trial(true)?;
                    let (with_value, without) = branch::split(swept);
                    self.alternatives.push(without);
                    board = with_value;
                    if OBSERVED {
                        self.report_guess(swept.candidates(), without.candidates(), search);
                    }
                    continue;
                }
                if rules::is_solution(swept) {
                    let grid = if search.wants_grids() { swept.grid() } else { [0; 81] };
                    search.found(&grid)?;
                } else if OBSERVED {
                    search.observe(Event::DeadEnd);
                }
            } else if OBSERVED {
                search.observe(Event::DeadEnd);
            }
            let Some(alternative) = self.alternatives.pop() else {
                return ControlFlow::Continue(());
            };
            meter.trial(false)?;
            board = alternative;
            if OBSERVED && let Some((cell, value)) = self.guesses.pop() {
                search.observe(Event::Undo);
                search.observe(Event::Exclude { cell, value });
            }
        }
    }

    /// The guess is the one candidate that the alternative lacks.
    #[cold]
    fn report_guess(&mut self, before: [u16; 81], alternative: [u16; 81], search: &mut Search<'_>) {
        for cell in (0..81).filter(|&cell| before[cell] != alternative[cell]) {
            let value = (before[cell] ^ alternative[cell]).trailing_zeros() as u8 + 1;
            self.guesses.push((cell, value));
            search.observe(Event::Trial { cell, value, is_guess: true });
        }
    }
}

#[cold]
fn report_sweep(before: [u16; 81], after: [u16; 81], search: &mut Search<'_>) {
    for cell in 0..81 {
        for value in values::rising((before[cell] & !after[cell]).into()) {
            search.observe(Event::Remove { cell, value, rule: Rule::Sweep });
        }
    }
}

/// Stands in where the layout or the processor does not suit.
struct Unavailable;

impl Solver for Unavailable {
    fn solve(&mut self, _puzzle: &Puzzle, search: Search<'_>) -> Outcome {
        search.finish(Ending::Unsupported, Counters::default())
    }
}
