//! The solvers of one corpus in order of speed, with the evidence on each pair.

use super::Results;
use super::ratio::{Coverage, Paired, Ratio};
use super::side::Side;
use super::stats::{Estimate, SignedRanks, holm};
use std::cmp::Ordering;
use std::ops::Range;

/// Past this, only neighbours and the leader are paired, since the work grows with the square.
const MOST_FULLY_PAIRED: usize = 24;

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
    /// Whether the two took turns in one sitting.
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
    pub(super) fn of(results: &Results, range: &Range<usize>) -> Self {
        let order = order(results, range);
        let mut pairs = Vec::new();
        for (place, &first) in order.iter().enumerate() {
            let partners =
                if place == 0 || order.len() <= MOST_FULLY_PAIRED { order.len() } else { 1 };
            let is_comparable = |&&other: &&usize| {
                results.are_comparable(&results.solvers[first], &results.solvers[other])
            };
            for &second in order[place + 1..].iter().filter(is_comparable).take(partners) {
                let [over, under] =
                    [second, first].map(|solver| results.side(&results.solvers[solver], range));
                let paired = Paired::of(over, under);
                pairs.push(Pair::new(results, range, first, second, &paired));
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
    /// The two means as they are shown, with `*` on one that includes unsolved instances.
    pub(crate) fn marked_means(&self) -> Option<[String; 2]> {
        let (means, coverage) = (self.means?, self.coverage);
        let marks =
            [coverage.capped_under, coverage.capped_over].map(|capped| "*".repeat(capped.min(1)));
        Some([0, 1].map(|side| crate::units::amount(means[side]) + &marks[side]))
    }

    fn new(
        results: &Results,
        range: &Range<usize>,
        first: usize,
        second: usize,
        paired: &Paired,
    ) -> Self {
        let estimate = paired.differences.estimate(0.05);
        let (ratio, coverage) = (paired.ratio(estimate), paired.coverage);
        // This counts the instances that the other declined too, which no ratio covers.
        let solved = |solver: usize| {
            let own = results.solvers[solver].instances[range.clone()].iter().flatten();
            own.filter(|result| result.status.is_solved()).count()
        };
        let is_doubted = |solver: usize| results.solvers[solver].clock_doubt.is_some();
        let quicker = |solver, rival| {
            if solved(solver) < solved(rival) {
                Standing::QuickerButSolvesFewer(solver)
            } else if paired.means.is_none()
                && paired.total_ratio != 1.0
                && (paired.total_ratio < 1.0) == (solver == first)
            {
                Standing::QuickerButSlowerInTotal(solver)
            } else {
                Standing::Faster(solver)
            }
        };
        // Whether there is an interval, and if so on which side of a tie it lies.
        let evidence = match (ratio, estimate) {
            (Some(ratio), _) => Some((ratio.interval.map(drop), ratio.side_of(1.0))),
            (None, Some(Estimate { mean, half_width })) if paired.means.is_some() => {
                let is_clear = half_width.is_some_and(|half| mean.abs() > half);
                Some((half_width.map(drop), mean.partial_cmp(&0.0).filter(|_| is_clear)))
            }
            (None, _) => None,
        };
        let standing = match evidence {
            None if coverage.instances == 0 => Standing::NothingShared,
            None => Standing::NothingSolved,
            _ if is_doubted(first) || is_doubted(second) => Standing::ClockInDoubt,
            Some((None, _)) if results.seeds() == Some(1) => Standing::OneSeed,
            Some((None, _)) if results.rounds() < 2 && results.metric.is_time() => {
                Standing::OneRound
            }
            Some((None, _)) => Standing::TooLittleData,
            Some((_, None)) => Standing::Inseparable,
            Some((_, Some(Ordering::Greater))) => quicker(first, second),
            Some(_) => quicker(second, first),
        };
        let test = SignedRanks::of(&paired.by_puzzle);
        Self {
            first,
            second,
            ratio,
            total_ratio: paired.total_ratio,
            means: paired.means.map(|[over, under]| [under, over]),
            coverage,
            standing,
            is_interleaved: paired.is_interleaved,
            test,
            p_holm: 1.0,
        }
    }
}

/// Orders solvers by how many others each beats on the instances that both attempted.
///
/// A mean over each solver's own instances would put first whoever declined the hard ones.
fn order(results: &Results, range: &Range<usize>) -> Vec<usize> {
    struct Entry {
        solver: usize,
        levels: Vec<Option<Level>>,
        wins: usize,
        /// The sum of its log ratios to the others, which breaks a tie.
        lag: f64,
    }
    // Whatever ties is then in the order of the labels, and not in that of the study.
    let mut sound: Vec<usize> =
        (0..results.solvers.len()).filter(|&solver| !results.solvers[solver].is_faulty()).collect();
    sound.sort_by_key(|&solver| &results.solvers[solver].label);
    let mut entries: Vec<Entry> = Vec::new();
    for solver in sound {
        let own = &results.solvers[solver];
        let mut entry =
            Entry { solver, levels: levels(results.side(own, range)), wins: 0, lag: 0.0 };
        for other in entries
            .iter_mut()
            .filter(|other| results.are_comparable(own, &results.solvers[other.solver]))
        {
            let gap = gap(&entry.levels, &other.levels);
            entry.wins += usize::from(gap < 0.0);
            other.wins += usize::from(gap > 0.0);
            entry.lag += gap;
            other.lag -= gap;
        }
        entries.push(entry);
    }
    entries.retain(|entry| entry.levels.iter().any(Option::is_some));
    let is_doubted = |entry: &Entry| results.solvers[entry.solver].clock_doubt.is_some();
    entries.sort_by(|a, b| {
        is_doubted(a).cmp(&is_doubted(b)).then(b.wins.cmp(&a.wins)).then(a.lag.total_cmp(&b.lag))
    });
    entries.into_iter().map(|entry| entry.solver).collect()
}

/// A solver's capped costs on one instance, over the rounds.
#[derive(Clone, Copy)]
struct Level {
    mean_log: f64,
    mean: f32,
    /// The instance's share of its puzzle.
    weight: f32,
}

fn levels(side: Side<'_>) -> Vec<Option<Level>> {
    let mut levels = vec![None; side.instances().len()];
    for puzzle in side.puzzles(&side.by_puzzle(side.instances())) {
        for &index in puzzle.iter().filter(|&&index| side.median(index).is_some()) {
            let rounds = side.costs(index).count() as f64;
            levels[index] = (rounds > 0.0).then(|| Level {
                mean_log: side.costs(index).map(f64::ln).sum::<f64>() / rounds,
                mean: (side.costs(index).sum::<f64>() / rounds) as f32,
                weight: 1.0 / puzzle.len() as f32,
            });
        }
    }
    levels
}

/// The logarithm of the ratio of two solvers, as [`Paired`] defines it.
fn gap(over: &[Option<Level>], under: &[Option<Level>]) -> f64 {
    let mean = |of: fn(Level, Level) -> f64| {
        let shared = over.iter().zip(under).filter_map(|(&a, &b)| a.zip(b));
        let add = |(sum, all): (f64, f64), (a, b): (Level, Level)| {
            (sum + f64::from(a.weight) * of(a, b), all + f64::from(a.weight))
        };
        let (sum, weights) = shared.fold((0.0, 0.0), add);
        sum / weights.max(f64::MIN_POSITIVE)
    };
    let of_logs = mean(|a, b| a.mean_log - b.mean_log);
    let log = |mean: f64| mean.max(f64::MIN_POSITIVE).ln();
    if of_logs.is_finite() {
        of_logs
    } else {
        log(mean(|a, _| a.mean.into())) - log(mean(|_, b| b.mean.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Observation::{self, Capped, Faulty, NotAttempted, Solved};
    use crate::analysis::scripted::Script;

    /// The order of two solvers, and their standing, after two rounds under a limit of a second.
    fn ranked(
        instances: usize,
        observe: impl Fn(usize, usize) -> Observation,
    ) -> (Vec<usize>, Option<Standing>) {
        let mut script = Script::new(2, instances, 1e9);
        (0..2).for_each(|_| script.take_round(|solver, index| Some(observe(solver, index))));
        let results = script.results();
        let ranking = &results.rankings()[0];
        (ranking.order.clone(), ranking.pairs.first().map(|pair| pair.standing))
    }

    #[test]
    fn solving_two_of_ten_quickly_does_not_beat_solving_nine() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..2) => Solved(1e6),
            (1, 0..9) => Solved(2e6),
            _ => Capped,
        };
        assert_eq!(ranked(10, observe), (vec![1, 0], Some(Standing::Faster(1))));
    }

    #[test]
    fn a_quicker_solver_that_solves_fewer_is_not_called_faster() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..50) => Solved(1e3),
            (0, _) => Capped,
            _ => Solved(9e8),
        };
        assert_eq!(ranked(100, observe).1, Some(Standing::QuickerButSolvesFewer(0)));
    }

    #[test]
    fn a_solver_whose_total_is_the_larger_is_not_simply_faster() {
        let observe = |solver, index| {
            Solved(if (solver, index) == (0, 0) { 5e5 } else { [1e3, 4e3][solver] })
        };
        assert_eq!(ranked(100, observe).1, Some(Standing::QuickerButSlowerInTotal(0)));
    }

    #[test]
    fn declining_the_hard_puzzles_wins_nothing() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..5) => Solved(2e3),
            (0, _) => NotAttempted,
            (_, 0..5) => Solved(1e3),
            _ => Solved(1e8),
        };
        assert_eq!(ranked(10, observe), (vec![1, 0], Some(Standing::Faster(1))));
    }

    #[test]
    fn a_solver_that_declines_most_puzzles_is_only_quicker() {
        let observe = |solver, index| match (solver, index) {
            (0, 0..3) => Solved(1e3),
            (0, _) => NotAttempted,
            _ => Solved(2e3),
        };
        assert_eq!(ranked(20, observe).1, Some(Standing::QuickerButSolvesFewer(0)));
    }

    #[test]
    fn a_solver_that_crashes_is_not_ranked() {
        let observe = |solver, index| match (solver, index) {
            (0, 0) => Faulty,
            (0, _) => Solved(1e3),
            _ => Solved(1e6),
        };
        assert_eq!(ranked(10, observe), (vec![1], None));
    }

    #[test]
    fn one_puzzle_or_no_solve_gives_no_verdict() {
        let observe = |solver, _| Solved([1e3, 9e3][solver]);
        assert_eq!(ranked(1, observe).1, Some(Standing::TooLittleData));
        assert_eq!(ranked(5, |_, _| Capped).1, Some(Standing::NothingSolved));
    }
}
