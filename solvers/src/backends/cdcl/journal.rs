//! All that is not the algorithm: the budget, the counters, and telling an observer.

use super::Lit;
use super::state::State;
use super::trail::{Cause, ClauseId};
use crate::{Ending, Event, Headway, Meter, Outcome, Overseer, Puzzle, Reason, Search};
use std::ops::ControlFlow;

pub(super) struct Journal<'s> {
    pub(super) search: Search<'s>,
    meter: Meter<'s>,
    conflicts: u64,
    /// How much of the trail the observer has been told of.
    reported: usize,
}

impl<'s> Journal<'s> {
    pub(super) fn new(puzzle: &Puzzle, search: Search<'s>) -> Self {
        let meter = Meter::for_puzzle(puzzle, search.budget());
        Self { meter, search, conflicts: 0, reported: 0 }
    }

    /// Counts a decision that is about to be made, or breaks if the budget does not allow it.
    pub(super) fn decision(
        &mut self,
        literal: Lit,
        is_guess: bool,
        state: &State,
    ) -> ControlFlow<Ending> {
        self.meter.trial(is_guess)?;
        self.reported += usize::from(!state.trail.is_true(literal));
        self.search.observe(Event::Decide(literal.describe(&state.cover)));
        ControlFlow::Continue(())
    }

    /// Propagation is not slowed by an observer, which hears of it afterwards from the trail.
    pub(super) fn implications(&mut self, state: &State) {
        if self.search.is_observed() {
            for &literal in &state.trail.literals()[self.reported..] {
                let reason = self.give_reason(state.trail.cause(literal), state);
                self.search.observe(Event::Imply(literal.describe(&state.cover), reason));
            }
            self.reported = state.trail.literals().len();
        }
    }

    pub(super) fn conflict(&mut self, conflict: Cause, state: &State) {
        self.conflicts += 1;
        if self.search.is_observed() {
            let reason = self.give_reason(conflict, state);
            self.search.observe(Event::Conflict(reason));
        }
    }

    pub(super) fn lesson(&mut self, id: ClauseId, glue: u32, State { cover, clauses, .. }: &State) {
        self.search.budget().report(Headway::Glue(glue));
        if self.search.is_observed() {
            for literal in clauses.literals(id).iter().map(|literal| literal.describe(cover)) {
                self.search.observe(Event::Learn { clause: clauses.number(id), literal });
            }
        }
    }

    pub(super) fn restart(&mut self, state: &State) {
        self.implications(state);
        self.search.observe(Event::Restart);
    }

    pub(super) fn backjump(&mut self, level: usize, state: &State) {
        self.reported = state.trail.literals().len();
        self.search.observe(Event::Backjump { level });
    }

    pub(super) fn finish(self, ending: Ending, propagations: u64) -> Outcome {
        let counters = self.meter.counters();
        let decisions = counters.trials().unwrap_or(0);
        let counters =
            counters.with_own("decisions", decisions).with_own("conflicts", self.conflicts);
        self.search.finish(ending, counters.with_own("propagations", propagations))
    }

    /// Reports any literals that must come before the reason that it returns.
    fn give_reason(&mut self, cause: Cause, state: &State) -> Reason {
        match cause {
            Cause::Decision => unreachable!("a decision is reported as one"),
            Cause::Placement(placement) => Reason::Placement(placement.describe(&state.cover)),
            Cause::LastOption(item) => Reason::LastOption(state.cover.items[item as usize]),
            Cause::Clause(clause) => Reason::Clause(state.clauses.number(clause)),
            Cause::Constraint(id) => {
                for &literal in state.constraints().clause(id) {
                    self.search.observe(Event::Because((!literal).describe(&state.cover)));
                }
                Reason::Constraint(state.constraints().number(id))
            }
        }
    }
}
