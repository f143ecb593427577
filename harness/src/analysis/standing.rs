//! The solvers of one corpus in order of speed, with the evidence on each pair.

use super::stats::SignedRanks;
use super::{Coverage, Ratio};

pub(crate) struct Ranking {
    /// Indices into the results' solvers, from the quickest. A faulty solver is left out, and one
    /// whose clock is in doubt comes last.
    pub(crate) order: Vec<usize>,
    pub(crate) pairs: Vec<Pair>,
}

pub(crate) struct Pair {
    /// `first` comes earlier in the order.
    pub(crate) first: usize,
    pub(crate) second: usize,
    /// The second's time over the first's.
    pub(crate) ratio: Option<Ratio>,
    /// The same for their totals, which a few hard instances can decide.
    pub(crate) total_ratio: f64,
    /// The first's mean and the second's, if some count is 0, and so the ratio is of those.
    pub(crate) means: Option<[f64; 2]>,
    pub(crate) coverage: Coverage,
    pub(crate) standing: Standing,
    /// Whether the two took turns.
    pub(crate) is_interleaved: bool,
    /// This test is over puzzles and blind to drift, so it describes, and never ranks.
    pub(crate) test: SignedRanks,
    pub(crate) p_holm: f64,
}

/// What the data say of two solvers. A number is the index of one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Faster(usize),
    /// Its capped times are shorter, but it solves fewer instances, so neither is simply faster.
    QuickerButSolvesFewer(usize),
    /// It is quicker on the typical instance, but its total is the larger.
    QuickerButSlowerInTotal(usize),
    Inseparable,
    TooLittleData,
    OneRound,
    OneSeed,
    ClockInDoubt,
    NothingSolved,
    NothingShared,
}

impl Ranking {
    /// Each solver with the next in the order.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.chunk_by(|a, b| a.first == b.first).map(|pairs| &pairs[0])
    }

    /// A solver against the first in the order.
    pub(crate) fn against_leader(&self, solver: usize) -> Option<&Pair> {
        self.pairs.iter().find(|pair| pair.first == self.order[0] && pair.second == solver)
    }
}

impl Pair {
    /// The two means as they are shown, with `*` on one that includes unsolved instances.
    pub(crate) fn marked_means(&self) -> Option<[String; 2]> {
        let (means, coverage) = (self.means?, self.coverage);
        let marks =
            [coverage.capped_under, coverage.capped_over].map(|capped| "*".repeat(capped.min(1)));
        Some([0, 1].map(|side| crate::units::amount(means[side]) + &marks[side]))
    }
}
