//! One solver's observations on a range of instances, to set against another's.

use super::{InstanceResult, Observation, Observations, Results};

#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub(super) of: &'a Results,
    /// The index there of its first instance.
    pub(super) first: usize,
    pub(super) results: &'a [Option<InstanceResult>],
    /// All of the solver's, not only those of the range.
    pub(super) observations: &'a Observations,
    pub(super) limit: f64,
    /// The extension that its times are from, unless they are from the first sitting.
    pub(super) extension: Option<usize>,
    /// How uncertain the scaling of its times to the first sitting is, as in [`super::link::Shift`].
    pub(super) slack: Option<f64>,
}

impl Side<'_> {
    /// Both sides under the shorter of their time limits, which is the only fair way to pair them.
    pub(super) fn under_one_limit(one: Self, other: Self) -> (Self, Self) {
        let limit = one.limit.min(other.limit);
        (Self { limit, ..one }, Self { limit, ..other })
    }

    pub(super) fn instances(&self) -> std::ops::Range<usize> {
        0..self.results.len()
    }

    /// An observation under the limit, if that is shorter than the run's own. A time that scaling has
    /// put past the run's own limit was still solved.
    fn cut(&self, observation: Observation) -> Observation {
        if self.limit < self.of.cap.cost { observation.within(self.limit) } else { observation }
    }

    /// What an instance shares with its isomorphs.
    pub(super) fn class(&self, index: usize) -> u32 {
        self.of.instance(self.first + index).class
    }

    /// These instances, with the isomorphs of each puzzle side by side.
    pub(super) fn by_puzzle(&self, instances: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut instances: Vec<usize> = instances.collect();
        instances.sort_by_key(|&index| self.class(index));
        instances
    }

    /// Cuts what [`Side::by_puzzle`] gave into the isomorphs of each puzzle.
    pub(super) fn puzzles<'i>(&self, instances: &'i [usize]) -> impl Iterator<Item = &'i [usize]> {
        instances.chunk_by(|&one, &other| self.class(one) == self.class(other))
    }

    /// What was observed on an instance in each round that reached it.
    pub(super) fn by_round(&self, index: usize) -> impl Iterator<Item = Observation> {
        self.observations.on(self.first + index).map(|observation| self.cut(observation))
    }

    /// An instance's capped cost in each round.
    pub(super) fn costs(&self, index: usize) -> impl Iterator<Item = f64> {
        self.by_round(index).filter_map(|observation| observation.capped_cost(self.limit))
    }

    /// What was observed on an instance over all of its rounds.
    pub(super) fn overall(&self, index: usize) -> Option<Observation> {
        Some(self.cut(self.results[index]?.observation()))
    }

    /// An instance's median capped cost, unless it was not attempted, faulty or never reached.
    pub(super) fn median(&self, index: usize) -> Option<f64> {
        self.overall(index)?.capped_cost(self.limit)
    }
}
