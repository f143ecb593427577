//! Which measurements are not worth taking, since they would only time out again.
//!
//! Skipping turns two timeouts into timeouts for good. If they were bad luck, that would set a solver
//! apart from its equal, so an instance is skipped only where luck has little say.

use crate::verify::Status;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// An instance is skipped once it has timed out in each of this many first rounds.
const TRIES: u32 = 2;
/// Under a shorter limit a timeout costs too little to be worth avoiding.
const LEAST_COSTLY_LIMIT: Duration = Duration::from_millis(100);

pub(crate) struct Skips {
    limit: Duration,
    /// Whether solvers race in pairs, of which one skips only what the other does too.
    is_race: bool,
    /// For a solver and an instance, the timeouts in the first rounds.
    timeouts: HashMap<(usize, usize), u32>,
    /// The instances that some solver solved in those rounds with less than half the limit to spare.
    near_the_limit: HashSet<usize>,
}

/// The little of a measurement that decides later ones.
#[derive(Clone, Copy)]
pub(crate) struct Taken {
    pub(crate) solver: usize,
    pub(crate) instance: usize,
    pub(crate) round: u32,
    pub(crate) status: Status,
    pub(crate) time_ns: Option<u64>,
}

impl Skips {
    pub(crate) fn new(limit: Duration, is_race: bool) -> Self {
        Self { limit, is_race, timeouts: HashMap::new(), near_the_limit: HashSet::new() }
    }

    pub(crate) fn note(&mut self, Taken { solver, instance, round, status, time_ns }: Taken) {
        if self.limit < LEAST_COSTLY_LIMIT || round > TRIES {
            return;
        }
        if status == Status::Timeout {
            *self.timeouts.entry((solver, instance)).or_default() += 1;
        } else if time_ns.map(Duration::from_nanos) > Some(self.limit / 2) {
            self.near_the_limit.insert(instance);
        }
    }

    pub(crate) fn includes(&self, solver: usize, instance: usize) -> bool {
        let is_hopeless = |solver| self.timeouts.get(&(solver, instance)) == Some(&TRIES);
        let is_no_matter_of_luck = || {
            if self.is_race {
                is_hopeless(solver ^ 1)
            } else {
                !self.near_the_limit.contains(&instance)
            }
        };
        is_hopeless(solver) && is_no_matter_of_luck()
    }
}
