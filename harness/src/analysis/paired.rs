//! How many times as long one solver takes as another, instance for instance.
//!
//! The ratio is always of times capped at the limit, over the instances that both attempted. That is
//! one quantity, whoever timed out. Leaving out the timeouts instead would reward a solver for failing.
//!
//! It is the geometric mean of the ratios, unless some count is 0 and so has no ratio. Then it is the
//! ratio of the two means.

use super::stats::{Differences, Estimate};
use super::{Bound, Coverage, Observation, Ratio, Side};

/// An interval that includes 1, and whose ends are further apart than this, says nothing.
const WIDEST_USEFUL: f64 = 100.0;

/// The logarithms of `over`'s capped times less those of `under`'s.
pub(crate) struct Paired {
    pub(crate) differences: Differences,
    /// For each puzzle, the difference between the logarithms of the median times.
    pub(crate) by_puzzle: Vec<f64>,
    pub(crate) coverage: Coverage,
    /// The sum of `over`'s median costs, over that of `under`'s.
    pub(crate) total_ratio: f64,
    /// The means of `over` and `under`, if the ratio is theirs. If one of them is 0 there is no ratio,
    /// and the differences only say which count is the larger.
    pub(crate) means: Option<[f64; 2]>,
    bound: Bound,
    pub(crate) is_interleaved: bool,
    /// What to add to the half-width, for times that were not interleaved. If it is absent, there is no interval.
    slack: Option<f64>,
}

/// The instances and rounds that two sides share.
struct Shared<'a> {
    over: Side<'a>,
    under: Side<'a>,
    /// The isomorphs of each puzzle lie side by side.
    instances: Vec<usize>,
    /// How many seeds, or else rounds, and how many rounds each of those had.
    replicates: usize,
    repeats: usize,
}

impl Paired {
    /// A puzzle counts once with all its isomorphs, and a seed once with all its rounds.
    pub(crate) fn of<'a>(over: Side<'a>, under: Side<'a>) -> Self {
        let shared = Shared::by(over, under);
        let is_interleaved = std::ptr::eq(over.of, under.of) && over.extension == under.extension;
        // On the original run's scale an extension had another time limit, so that is no true bound.
        let has_one_scale = is_interleaved || over.extension.or(under.extension).is_none();
        let slack = over.slack.zip(under.slack).map(|(a, b)| a + b);
        let means = shared.means();
        Self {
            differences: shared.differences(means),
            by_puzzle: shared.differences_of_medians(means),
            coverage: shared.coverage(),
            total_ratio: shared.total(shared.over) / shared.total(shared.under),
            means,
            bound: shared.bound(over.of.cap.is_limit && has_one_scale),
            is_interleaved,
            slack: if is_interleaved { Some(0.0) } else { slack },
        }
    }

    /// The logarithm of the ratio, and nothing else. It is 0 for sides that share no instance.
    pub(super) fn log_ratio<'a>(over: Side<'a>, under: Side<'a>) -> f64 {
        let (shared, log) = (Shared::by(over, under), |mean: f64| mean.max(f64::MIN_POSITIVE).ln());
        match shared.means() {
            Some([over, under]) => log(over) - log(under),
            None => shared.differences(None).mean().unwrap_or(0.0),
        }
    }

    /// `None` if neither solver solved any instance that they share, or one counted nothing at all.
    pub(crate) fn ratio(&self, estimate: Option<Estimate>) -> Option<Ratio> {
        let estimate = estimate
            .filter(|_| self.means.is_none_or(|means| !means.contains(&0.0)))
            .filter(|_| self.coverage.hopeless < self.coverage.instances)?;
        let half_width = estimate.half_width.zip(self.slack).map(|(half, slack)| half + slack);
        let ratio = Ratio::of(Estimate { half_width, ..estimate });
        let says_something =
            |&(low, high): &(f64, f64)| low > 1.0 || high < 1.0 || high <= WIDEST_USEFUL * low;
        Some(Ratio { interval: ratio.interval.filter(says_something), bound: self.bound, ..ratio })
    }
}

impl<'a> Shared<'a> {
    fn by(over: Side<'a>, under: Side<'a>) -> Self {
        let [over, under] = Side::under_one_limit([over, under]);
        // An unfinished run has a last round that only some instances reached.
        let reached = |index: usize| over.by_round(index).zip(under.by_round(index)).count();
        let is_timed = |&index: &usize| {
            over.median(index).and(under.median(index)).is_some() && reached(index) > 0
        };
        let instances = over.by_puzzle(over.instances().filter(is_timed));
        let rounds = instances.iter().map(|&index| reached(index)).min().unwrap_or(0);
        let replicates = over.of.seeds().map_or(rounds, |seeds| seeds.min(rounds));
        let repeats = rounds.checked_div(replicates).unwrap_or(0);
        Self { over, under, instances, replicates, repeats }
    }

    fn puzzles(&self) -> impl Iterator<Item = &[usize]> {
        self.over.puzzles(&self.instances)
    }

    /// Each side's mean, with each puzzle weighing the same, if some count is 0.
    fn means(&self) -> Option<[f64; 2]> {
        let sides = [self.over, self.under];
        let rounds = self.replicates * self.repeats;
        let has_zero = |side: &Side<'_>| {
            self.instances.iter().flat_map(|&index| side.costs(index)).any(|cost| cost == 0.0)
        };
        let mean = |side: Side<'_>| {
            let of_puzzle = |puzzle: &[usize]| {
                let costs = puzzle.iter().flat_map(|&index| side.costs(index).take(rounds));
                costs.sum::<f64>() / (puzzle.len() * rounds) as f64
            };
            self.puzzles().map(of_puzzle).sum::<f64>() / self.puzzles().count() as f64
        };
        (!self.over.of.metric.is_time() && sides.iter().any(has_zero)).then(|| sides.map(mean))
    }

    fn differences(&self, means: Option<[f64; 2]>) -> Differences {
        let Self { over, under, replicates, repeats, .. } = *self;
        // Counters do not drift, so for them one round is as good as two that are alike.
        let is_exact = over.of.seeds().is_none() && over.of.metric.is_exact();
        let copies = if replicates == 1 && is_exact { 2 } else { 1 };
        let difference = |a: f64, b: f64| match means {
            None => (a / b).ln(),
            // This is the delta method: these terms have the mean and the variance of the ratio's logarithm.
            Some([of_a, of_b]) if of_a * of_b > 0.0 => (of_a / of_b).ln() + a / of_a - b / of_b,
            // One large count would widen the interval of the counts themselves, and undo a clean sweep.
            Some(_) => f64::from(i8::from(a > b) - i8::from(a < b)),
        };
        let mut differences = Differences::new(replicates * copies);
        for puzzle in self.puzzles() {
            let weight = 1.0 / puzzle.len() as f64 / repeats as f64;
            let mut by_replicate = vec![0.0; replicates];
            for &index in puzzle {
                let costs = over.costs(index).zip(under.costs(index)).take(replicates * repeats);
                for (round, (a, b)) in costs.enumerate() {
                    by_replicate[round % replicates] += weight * difference(a, b);
                }
            }
            differences.add(&by_replicate.repeat(copies));
        }
        differences
    }

    fn differences_of_medians(&self, means: Option<[f64; 2]>) -> Vec<f64> {
        let medians = |&index: &usize| self.over.median(index).zip(self.under.median(index));
        let difference = |(a, b): (f64, f64)| if means.is_some() { a - b } else { (a / b).ln() };
        let of_puzzle = |puzzle: &[usize]| {
            let weight = 1.0 / puzzle.len() as f64;
            puzzle.iter().filter_map(medians).fold(0.0, |sum, pair| sum + weight * difference(pair))
        };
        self.puzzles().map(of_puzzle).collect()
    }

    fn total(&self, side: Side<'_>) -> f64 {
        self.instances.iter().filter_map(|&index| side.median(index)).sum()
    }

    fn bound(&self, is_limit: bool) -> Bound {
        let is_ever_capped = |side: Side<'_>| {
            self.instances.iter().any(|&index| side.by_round(index).any(Observation::is_capped))
        };
        match (is_ever_capped(self.over), is_ever_capped(self.under)) {
            (false, false) => Bound::None,
            _ if !is_limit => Bound::Penalty,
            (true, false) => Bound::AtLeast,
            (false, true) => Bound::AtMost,
            (true, true) => Bound::None,
        }
    }

    fn coverage(&self) -> Coverage {
        let (over, under, shared) = (self.over, self.under, || self.instances.iter().copied());
        let is = |side: Side<'_>, index, observation| side.overall(index) == Some(observation);
        let capped = |side| shared().filter(|&index| is(side, index, Observation::Capped)).count();
        let is_hopeless = |&index: &usize| {
            over.by_round(index).chain(under.by_round(index)).all(Observation::is_capped)
        };
        let declines = |side, index| is(side, index, Observation::NotAttempted);
        let is_declined_by_one = |&index: &usize| declines(over, index) != declines(under, index);
        Coverage {
            instances: self.instances.len(),
            capped_over: capped(over),
            capped_under: capped(under),
            hopeless: shared().filter(is_hopeless).count(),
            not_attempted: over.instances().filter(is_declined_by_one).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Observation::{Capped, NotAttempted, Solved};
    use crate::analysis::scripted::Script;
    use proptest::prelude::*;
    use std::cmp::Ordering;

    const LIMIT: f64 = 100_000.0;

    /// Each side is by instance, then round.
    fn paired(
        over: &[Observation],
        under: &[Observation],
        rounds: usize,
        isomorphs: usize,
    ) -> Paired {
        let mut script = Script::new(2, over.len() / rounds, LIMIT);
        script.isomorphs = isomorphs;
        for round in 0..rounds {
            script.take_round(|solver, index| Some([over, under][solver][index * rounds + round]));
        }
        let results = script.results();
        let side = |solver| Side::new(&results, &results.solvers[solver], &results.corpora[0].1);
        Paired::of(side(0), side(1))
    }

    /// Two rounds that are alike.
    fn ratio(over: &[Observation], under: &[Observation], isomorphs: usize) -> (Ratio, Coverage) {
        let twice =
            |side: &[Observation]| side.iter().flat_map(|&one| [one; 2]).collect::<Vec<_>>();
        let paired = paired(&twice(over), &twice(under), 2, isomorphs);
        (paired.ratio(paired.differences.estimate(0.05)).unwrap(), paired.coverage)
    }

    #[test]
    fn a_timeout_counts_at_the_limit_whoever_has_it() {
        let (one_sided, _) = ratio(&[Solved(20e3), Capped], &[Solved(10e3), Solved(50e3)], 1);
        assert!((one_sided.value - 2.0).abs() < 1e-9 && one_sided.bound == Bound::AtLeast);

        let over = [Solved(40e3), Capped, Solved(1e3), Capped, NotAttempted];
        let under = [Solved(50.0), Solved(50e3), Capped, Capped, Solved(7.0)];
        let (both, coverage) = ratio(&over, &under, 1);
        assert!((both.value - 2.0).abs() < 1e-9 && both.bound == Bound::None);
        assert_eq!((coverage.instances, coverage.hopeless, coverage.not_attempted), (4, 1, 1));
        assert_eq!((coverage.capped_over, coverage.capped_under), (2, 2));
    }

    #[test]
    fn isomorphs_are_no_more_evidence_than_their_puzzle() {
        let (over, under) = ([[Solved(20.0); 8], [Solved(40.0); 8]].concat(), [Solved(10.0); 16]);
        assert_eq!(ratio(&over, &under, 1).0.side_of(1.0), Some(Ordering::Greater));
        assert_eq!(ratio(&over, &under, 8).0.side_of(1.0), None);
    }

    #[test]
    fn one_puzzle_or_two_that_disagree_are_too_little_data() {
        assert_eq!(ratio(&[Solved(90.0)], &[Solved(10.0)], 1).0.interval, None);
        assert_eq!(ratio(&[Solved(900.0), Solved(11.0)], &[Solved(10.0); 2], 1).0.interval, None);
    }

    /// The worked example of docs/method.md.
    #[test]
    fn the_interval_is_the_documented_one() {
        let over = [20e3, 22e3, 60e3, 64e3, 90e3, 1e9].map(|time| Solved(time).within(LIMIT));
        let under = [10e3, 10e3, 20e3, 20e3, 40e3, 40e3].map(Solved);
        let paired = paired(&over, &under, 2, 1);
        let ratio = paired.ratio(paired.differences.estimate(0.05)).unwrap();
        assert_eq!(format!("{ratio} {}", ratio.interval_text().unwrap()), "≥2.49× 1.18–5.26");
    }

    fn any_side() -> impl Strategy<Value = Vec<Observation>> {
        let time = (1..=100_000_u32).prop_map(|time| Solved(time.into()));
        prop::collection::vec(
            prop_oneof![12 => time, 6 => Just(Capped), 1 => Just(NotAttempted)],
            18,
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_worse_observation_never_improves_a_solvers_ratio(
            own in any_side(),
            rival in any_side(),
            place in 0..18_usize,
            delay in 1..200_000_u32,
            rounds in 1..=3_usize,
            isomorphs in 1..=3_usize,
        ) {
            let mut worse = own.clone();
            if let Solved(time) = own[place] {
                worse[place] = Solved(time + f64::from(delay)).within(LIMIT);
            }
            let value = |over: &[Observation], under: &[Observation]| {
                let paired = paired(over, under, rounds, isomorphs);
                paired.ratio(paired.differences.estimate(0.05)).map_or(1.0, |ratio| ratio.value)
            };
            prop_assert!(value(&worse, &rival) >= value(&own, &rival) * (1.0 - 1e-12));
            prop_assert!(value(&rival, &worse) <= value(&rival, &own) * (1.0 + 1e-12));
        }
    }
}
