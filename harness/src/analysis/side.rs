//! One solver's observations on a range of instances, to set against another's.

use super::{InstanceResult, Observation, Observations, Results};

#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub(crate) of: &'a Results,
    /// The index there of its first instance.
    pub(crate) first: usize,
    pub(crate) results: &'a [Option<InstanceResult>],
    /// All of the solver's, not only those of the range.
    pub(crate) observations: &'a Observations,
    pub(crate) limit: f64,
    /// The extension that its times are from, unless they are from the first sitting.
    pub(crate) extension: Option<usize>,
    /// How uncertain the scaling of its times to the first sitting is, as in [`super::extension_scale::Shift`].
    pub(crate) slack: Option<f64>,
}

impl Side<'_> {
    /// Both sides under the shorter of their time limits, which is the only fair way to pair them.
    pub(crate) fn under_one_limit(one: Self, other: Self) -> (Self, Self) {
        let limit = one.limit.min(other.limit);
        (Self { limit, ..one }, Self { limit, ..other })
    }

    pub(crate) fn instances(&self) -> std::ops::Range<usize> {
        0..self.results.len()
    }

    /// An observation under the limit, if that is shorter than the run's own. A time that scaling has
    /// put past the run's own limit was still solved.
    fn cut(&self, observation: Observation) -> Observation {
        if self.limit < self.of.cap.cost { observation.within(self.limit) } else { observation }
    }

    /// What an instance shares with its isomorphs.
    pub(crate) fn class(&self, index: usize) -> u32 {
        self.of.instance(self.first + index).class
    }

    /// These instances, with the isomorphs of each puzzle side by side.
    pub(crate) fn by_puzzle(&self, instances: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut instances: Vec<usize> = instances.collect();
        instances.sort_by_key(|&index| self.class(index));
        instances
    }

    /// Cuts what [`Side::by_puzzle`] gave into the isomorphs of each puzzle.
    pub(crate) fn puzzles<'i>(&self, instances: &'i [usize]) -> impl Iterator<Item = &'i [usize]> {
        instances.chunk_by(|&one, &other| self.class(one) == self.class(other))
    }

    /// What was observed on an instance in each round that reached it.
    pub(crate) fn by_round(&self, index: usize) -> impl Iterator<Item = Observation> {
        self.observations.on(self.first + index).map(|observation| self.cut(observation))
    }

    /// An instance's capped cost in each round.
    pub(crate) fn costs(&self, index: usize) -> impl Iterator<Item = f64> {
        self.by_round(index).filter_map(|observation| observation.capped_cost(self.limit))
    }

    /// What was observed on an instance over all of its rounds.
    pub(crate) fn overall(&self, index: usize) -> Option<Observation> {
        Some(self.cut(self.results[index]?.observation()))
    }

    /// An instance's median capped cost, unless it was not attempted, faulty or never reached.
    pub(crate) fn median(&self, index: usize) -> Option<f64> {
        self.overall(index)?.capped_cost(self.limit)
    }
}
