//! The solvers of one corpus in order of speed, with the evidence on each pair.

use super::ratio::{Paired, Ratio};
use super::stats::{SignedRanks, holm};
use super::{Results, SolverResults};
use crate::verify::Status;
use std::cmp::Ordering;
use std::ops::Range;

/// Past this, only neighbours and the leader are paired, since the work grows with the square.
const MOST_FULLY_PAIRED: usize = 24;

pub(crate) struct Ranking {
    /// Indices into the results' solvers, from the lowest geometric mean time.
    pub(crate) order: Vec<usize>,
    pub(crate) pairs: Vec<Pair>,
}

pub(crate) struct Pair {
    /// `first` comes earlier in the order.
    pub(crate) first: usize,
    pub(crate) second: usize,
    /// The second's time over the first's; absent if they share no instance.
    pub(crate) ratio: Option<Ratio>,
    /// Over puzzles, blind to drift: it describes, and never ranks.
    pub(crate) test: SignedRanks,
    pub(crate) p_holm: f64,
}

impl Ranking {
    pub(super) fn of(results: &Results, corpus: &str, range: &Range<usize>) -> Self {
        let mean_log = |solver: &SolverResults| {
            let attempted = solver.instances[range.clone()]
                .iter()
                .flatten()
                .filter(|r| r.status != Status::Unsupported);
            let logs: Vec<f64> = attempted
                .map(|result| result.time_ns.min(2.0 * results.timeout_ns()).ln())
                .collect();
            (!logs.is_empty() && !solver.is_wrong())
                .then(|| logs.iter().sum::<f64>() / logs.len() as f64)
        };
        let mut scored: Vec<(usize, f64)> = results
            .solvers
            .iter()
            .enumerate()
            .filter_map(|(index, solver)| Some((index, mean_log(solver)?)))
            .collect();
        scored.sort_by(|a, b| a.1.total_cmp(&b.1));
        let order: Vec<usize> = scored.into_iter().map(|(index, _)| index).collect();

        let mut pairs = Vec::new();
        for (place, &first) in order.iter().enumerate() {
            let partners =
                if place == 0 || order.len() <= MOST_FULLY_PAIRED { order.len() } else { 1 };
            for &second in order[place + 1..].iter().take(partners) {
                let [over, under] = [second, first].map(|solver| results.side(solver, range));
                let paired = Paired::of(over, under, results.isomorphs(corpus));
                let ratio = paired.ratio(paired.differences.estimate(0.05));
                pairs.push(Pair {
                    first,
                    second,
                    ratio,
                    test: SignedRanks::of(&paired.by_puzzle),
                    p_holm: 1.0,
                });
            }
        }
        let adjusted = holm(&pairs.iter().map(|pair| pair.test.p).collect::<Vec<_>>());
        pairs.iter_mut().zip(adjusted).for_each(|(pair, p)| pair.p_holm = p);
        Self { order, pairs }
    }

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
    /// The faster solver, if the data can separate them.
    pub(crate) fn winner(&self) -> Option<usize> {
        let side = self.ratio?.side_of(1.0)?;
        Some(if side == Ordering::Greater { self.first } else { self.second })
    }
}
