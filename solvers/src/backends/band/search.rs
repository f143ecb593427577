//! The search: sweep, guess, and after a failure go on without that guess.

use super::board::Board;
use super::lanes::Lanes;
use super::{branch, rules};
use crate::{
    Candidate, Counters, Deduction, Ending, Event, Meter, Outcome, Puzzle, Search, SmallSet,
    Solver, ValueSet,
};
use std::ops::ControlFlow;

/// The search, for any kind of vector.
pub(crate) struct Band<L> {
    /// For each guess that stands, the board without that value. A guess fills a cell, so the room
    /// made at the start is enough, and a solve allocates nothing.
    alternatives: Vec<Board<L>>,
    /// What each of those guesses was. It is kept only for an observer.
    guesses: Vec<Candidate>,
}

impl<L: Lanes> Band<L> {
    pub(crate) fn new() -> Self {
        Self { alternatives: Vec::with_capacity(81), guesses: Vec::with_capacity(81) }
    }

    #[inline(always)]
    pub(crate) fn search(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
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
        let mut follows_guess = false;
        loop {
            if let Some(swept) = rules::propagate(board, sweeps) {
                if OBSERVED {
                    report_sweep(board.candidates(), swept.candidates(), search);
                }
                if !swept.is_full() {
                    meter.trial(true)?;
                    let (with_value, without) = branch::split(swept);
                    self.alternatives.push(without);
                    (board, follows_guess) = (with_value, true);
                    if OBSERVED {
                        self.report_guess(swept.candidates(), without.candidates(), search);
                    }
                    continue;
                }
                if rules::is_solution(swept) {
                    report_solution(swept, search)?;
                    if follows_guess
                        && let Some(&alternative) = self.alternatives.last()
                        && let Some(twin) = rules::twin(swept, alternative)
                    {
                        self.backtrack::<OBSERVED>(meter, search)?;
                        if OBSERVED {
                            report_sweep(alternative.candidates(), twin.candidates(), search);
                        }
                        report_solution(twin, search)?;
                    }
                } else if OBSERVED {
                    search.observe(Event::DeadEnd);
                }
            } else if OBSERVED {
                search.observe(Event::DeadEnd);
            }
            (board, follows_guess) = (self.backtrack::<OBSERVED>(meter, search)?, false);
        }
    }

    /// The board without the latest guess. If none stands, the search is over.
    #[inline(always)]
    fn backtrack<const OBSERVED: bool>(
        &mut self,
        meter: &mut Meter<'_>,
        search: &mut Search<'_>,
    ) -> ControlFlow<Ending, Board<L>> {
        let Some(alternative) = self.alternatives.pop() else {
            return ControlFlow::Break(Ending::Exhausted);
        };
        meter.trial(false)?;
        if OBSERVED && let Some(Candidate { cell, value }) = self.guesses.pop() {
            search.observe(Event::Undo);
            search.observe(Event::Exclude { cell, value });
        }
        ControlFlow::Continue(alternative)
    }

    /// The guess is the one candidate that the alternative lacks.
    #[cold]
    fn report_guess(&mut self, before: [u16; 81], alternative: [u16; 81], search: &mut Search<'_>) {
        for guess @ Candidate { cell, value } in lost(before, alternative) {
            self.guesses.push(guess);
            search.observe(Event::Trial { cell, value, is_guess: true });
        }
    }
}

#[inline(always)]
fn report_solution<L: Lanes>(board: Board<L>, search: &mut Search<'_>) -> ControlFlow<Ending> {
    search.found(&if search.wants_grids() { board.grid() } else { [0; 81] })
}

#[cold]
fn report_sweep(before: [u16; 81], after: [u16; 81], search: &mut Search<'_>) {
    for Candidate { cell, value } in lost(before, after) {
        search.observe(Event::Remove { cell, value, rule: Deduction::Sweep });
    }
}

fn lost(before: [u16; 81], after: [u16; 81]) -> impl Iterator<Item = Candidate> {
    (0..81).flat_map(move |cell| {
        let values: ValueSet = SmallSet((before[cell] & !after[cell]).into());
        values.iter().map(move |value| Candidate { cell, value })
    })
}

/// Stands in where the layout or the processor does not suit.
pub(super) struct Unavailable;

impl Solver for Unavailable {
    fn solve(&mut self, _puzzle: &Puzzle, search: Search<'_>) -> Outcome {
        search.finish(Ending::Unsupported, Counters::default())
    }
}
