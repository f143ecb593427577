//! The one policy on what was not solved, which the ratio, the order, the gate and the history share.

use crate::verify::Status;

/// What one measurement says about a solver's speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Observation {
    /// It was solved at this cost.
    Solved(f64),
    /// It was tried and not solved, so it counts at the time limit.
    Capped,
    /// The solver declined it, so it is left out for both solvers of a pair.
    NotAttempted,
    /// The solver was wrong or crashed, so there is no time.
    Faulty,
}

impl Observation {
    pub(crate) fn of(status: Status, cost: f64) -> Self {
        if status.is_solved() {
            Self::Solved(cost)
        } else if status.is_capped() {
            Self::Capped
        } else if status.is_fault() {
            Self::Faulty
        } else {
            Self::NotAttempted
        }
    }

    /// What would have been observed under a time limit that may be shorter.
    pub(crate) fn within(self, limit: f64) -> Self {
        match self {
            Self::Solved(time) if time > limit => Self::Capped,
            other => other,
        }
    }

    /// The cost that it counts as in a ratio, if it counts at all.
    pub(crate) fn capped_cost(self, limit: f64) -> Option<f64> {
        match self {
            Self::Solved(cost) => Some(cost),
            Self::Capped => Some(limit),
            Self::NotAttempted | Self::Faulty => None,
        }
    }

    pub(crate) fn is_solved(self) -> bool {
        matches!(self, Self::Solved(_))
    }

    pub(crate) fn is_capped(self) -> bool {
        self == Self::Capped
    }
}

/// One solver's observations, by instance and then round. A run may have many millions, and with
/// their costs held apart they take 9 bytes each instead of 16.
#[derive(Default)]
pub(crate) struct Observations {
    rounds: usize,
    /// `None` for a round that was never taken.
    kinds: Vec<Option<Kind>>,
    costs: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Solved,
    Capped,
    NotAttempted,
    Faulty,
}

impl Observations {
    pub(crate) fn new(instances: usize, rounds: usize) -> Self {
        Self { rounds, kinds: vec![None; instances * rounds], costs: vec![0.0; instances * rounds] }
    }

    /// Rounds count from 1.
    pub(crate) fn set(&mut self, instance: usize, round: u32, observation: Observation) {
        let slot = instance * self.rounds + round as usize - 1;
        let (kind, cost) = match observation {
            Observation::Solved(cost) => (Kind::Solved, cost),
            Observation::Capped => (Kind::Capped, 0.0),
            Observation::NotAttempted => (Kind::NotAttempted, 0.0),
            Observation::Faulty => (Kind::Faulty, 0.0),
        };
        (self.kinds[slot], self.costs[slot]) = (Some(kind), cost);
    }

    /// What was observed on an instance in each round that reached it.
    pub(crate) fn on(&self, instance: usize) -> impl Iterator<Item = Observation> {
        let slots = instance * self.rounds..(instance + 1) * self.rounds;
        self.kinds[slots.clone()].iter().zip(&self.costs[slots]).map_while(|(kind, &cost)| {
            Some(match (*kind)? {
                Kind::Solved => Observation::Solved(cost),
                Kind::Capped => Observation::Capped,
                Kind::NotAttempted => Observation::NotAttempted,
                Kind::Faulty => Observation::Faulty,
            })
        })
    }

    pub(crate) fn has_any_capped(&self) -> bool {
        self.kinds.contains(&Some(Kind::Capped))
    }
}
