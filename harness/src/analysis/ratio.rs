//! How many times as long one solver takes as another, instance for instance.
//!
//! The ratio is always of times capped at the limit, over the instances that both attempted. That is
//! one quantity, whoever timed out. Leaving out the timeouts instead would reward a solver for failing.
//!
//! It is the geometric mean of the ratios, unless some count is 0 and so has no ratio. Then it is the
//! ratio of the two means.

use super::Observation;
use super::side::Side;
use super::stats::{Differences, Estimate};
use crate::units;
use std::cmp::Ordering;
use std::fmt;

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
    /// What to add to the half-width, for times from different sittings. If it is absent, there is no interval.
    slack: Option<f64>,
}

/// Which instances a ratio covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coverage {
    /// How many both solvers attempted.
    pub(crate) instances: usize,
    /// How many of those each did not solve.
    pub(crate) capped_over: usize,
    pub(crate) capped_under: usize,
    /// How many of those neither solved in any round. They pull the ratio towards 1.
    pub(crate) hopeless: usize,
    /// How many are left out because one solver declined them, and the other did not.
    pub(crate) not_attempted: usize,
}

/// What the ratio says of the times that the solvers would take with no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Either no time was capped, or some were on both sides.
    None,
    AtLeast,
    AtMost,
    /// Some cost was capped at a penalty, so the ratio bounds nothing.
    Penalty,
}

impl Bound {
    pub(crate) fn sign(self) -> &'static str {
        ["", "≥", "≤", "*"][self as usize]
    }
}

/// How many times as much one solver costs as another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    pub(crate) value: f64,
    /// Absent if there is too little data for one.
    pub(crate) interval: Option<(f64, f64)>,
    pub(crate) bound: Bound,
}

impl Paired {
    /// A puzzle counts once with all its isomorphs, and a seed once with all its rounds.
    pub(crate) fn of<'a>(over: Side<'a>, under: Side<'a>) -> Self {
        let (over, under) = Side::under_one_limit(over, under);
        // An unfinished run has a last round that only some instances reached.
        let reached = |index: usize| over.by_round(index).zip(under.by_round(index)).count();
        let is_timed = |&index: &usize| {
            over.median(index).is_some() && under.median(index).is_some() && reached(index) > 0
        };
        let shared: Vec<usize> = over.by_puzzle(over.instances().filter(is_timed));
        let rounds = shared.iter().map(|&index| reached(index)).min().unwrap_or(0);

        let replicates = over.of.seeds().map_or(rounds, |seeds| seeds.min(rounds));
        let repeats = rounds.checked_div(replicates).unwrap_or(0);
        // Counters do not drift, so for them one round is as good as two that are alike.
        let copies = if rounds == 1 && over.of.seeds().is_none() && over.of.metric.is_exact() {
            2
        } else {
            1
        };

        let has_zero =
            |side: &Side<'_>| shared.iter().any(|&index| side.costs(index).any(|cost| cost == 0.0));
        let means = (!over.of.metric.is_time() && (has_zero(&over) || has_zero(&under)))
            .then(|| [over, under].map(|side| mean_cost(side, &shared, replicates * repeats)));
        let difference = |a: f64, b: f64| match means {
            None => (a / b).ln(),
            // This is the delta method: these terms have the mean and the variance of the ratio's logarithm.
            Some([of_a, of_b]) if of_a * of_b > 0.0 => (of_a / of_b).ln() + a / of_a - b / of_b,
            // One large count would widen the interval of the counts themselves, and undo a clean sweep.
            Some(_) => f64::from(i8::from(a > b) - i8::from(a < b)),
        };
        let (mut differences, mut by_puzzle) = (Differences::new(replicates * copies), Vec::new());
        let mut by_replicate = vec![0.0; replicates];
        for puzzle in over.puzzles(&shared) {
            let (weight, mut of_medians) = (1.0 / puzzle.len() as f64, 0.0);
            by_replicate.fill(0.0);
            for &index in puzzle {
                let costs = over.costs(index).zip(under.costs(index)).take(replicates * repeats);
                for (round, (a, b)) in costs.enumerate() {
                    by_replicate[round % replicates] += weight / repeats as f64 * difference(a, b);
                }
                if let Some((a, b)) = over.median(index).zip(under.median(index)) {
                    of_medians += weight * if means.is_some() { a - b } else { (a / b).ln() };
                }
            }
            differences.add(&by_replicate.repeat(copies));
            by_puzzle.push(of_medians);
        }
        let total =
            |side: Side<'_>| shared.iter().filter_map(|&index| side.median(index)).sum::<f64>();

        let is_ever_capped = |side: &Side<'_>| {
            shared.iter().any(|&index| side.by_round(index).any(Observation::is_capped))
        };
        let is_interleaved = std::ptr::eq(over.of, under.of) && over.extension == under.extension;
        // On the first sitting's scale a later one had another time limit, so that is no true bound.
        let is_limit = over.of.cap.is_limit
            && (is_interleaved || over.extension.or(under.extension).is_none());
        let bound = match (is_ever_capped(&over), is_ever_capped(&under)) {
            (false, false) => Bound::None,
            _ if !is_limit => Bound::Penalty,
            (true, false) => Bound::AtLeast,
            (false, true) => Bound::AtMost,
            (true, true) => Bound::None,
        };
        let slack = if is_interleaved {
            Some(0.0)
        } else {
            over.slack.zip(under.slack).map(|(a, b)| a + b)
        };
        Self {
            differences,
            by_puzzle,
            coverage: Coverage::of(over, under, &shared),
            total_ratio: total(over) / total(under),
            means,
            bound,
            is_interleaved,
            slack,
        }
    }

    /// `None` if neither solver solved any instance that they share, or one counted nothing at all.
    pub(crate) fn ratio(&self, estimate: Option<Estimate>) -> Option<Ratio> {
        let estimate = estimate.filter(|_| self.means.is_none_or(|means| !means.contains(&0.0)));
        let estimate = estimate.filter(|_| self.coverage.hopeless < self.coverage.instances)?;
        let half_width = estimate.half_width.zip(self.slack).map(|(half, slack)| half + slack);
        let estimate = Estimate { half_width, ..estimate };
        let says_something =
            |&(low, high): &(f64, f64)| low > 1.0 || high < 1.0 || high <= WIDEST_USEFUL * low;
        let interval = estimate.ratios().filter(says_something);
        Some(Ratio { value: estimate.mean.exp(), interval, bound: self.bound })
    }
}

/// Over the first `rounds` of these instances, with each puzzle weighing the same.
fn mean_cost(side: Side<'_>, instances: &[usize], rounds: usize) -> f64 {
    let of_puzzle = |puzzle: &[usize]| {
        let total: f64 = puzzle.iter().flat_map(|&index| side.costs(index).take(rounds)).sum();
        total / (puzzle.len() * rounds) as f64
    };
    side.puzzles(instances).map(of_puzzle).sum::<f64>() / side.puzzles(instances).count() as f64
}

impl Coverage {
    pub(crate) fn has_capped(self) -> bool {
        self.capped_over + self.capped_under > 0
    }

    fn of(over: Side<'_>, under: Side<'_>, shared: &[usize]) -> Self {
        let capped = |side: &Side<'_>| {
            shared.iter().filter(|&&index| side.overall(index) == Some(Observation::Capped)).count()
        };
        let is_hopeless = |&&index: &&usize| {
            over.by_round(index).chain(under.by_round(index)).all(Observation::is_capped)
        };
        let declines =
            |side: &Side<'_>, index| side.overall(index) == Some(Observation::NotAttempted);
        let is_declined_by_one = |&index: &usize| declines(&over, index) != declines(&under, index);
        Self {
            instances: shared.len(),
            capped_over: capped(&over),
            capped_under: capped(&under),
            hopeless: shared.iter().filter(is_hopeless).count(),
            not_attempted: over.instances().filter(is_declined_by_one).count(),
        }
    }
}

impl Ratio {
    pub(crate) fn interval_text(&self) -> Option<String> {
        self.interval.map(|(low, high)| format!("{}–{}", units::factor(low), units::factor(high)))
    }

    /// On which side of `mark` the true ratio lies, if the data can tell.
    pub(crate) fn side_of(&self, mark: f64) -> Option<Ordering> {
        match self.interval? {
            (low, _) if low > mark => Some(Ordering::Greater),
            (_, high) if high < mark => Some(Ordering::Less),
            _ => None,
        }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, multiple) = (self.bound.sign(), units::multiple(self.value));
        if self.bound == Bound::Penalty {
            write!(f, "{multiple}{sign}")
        } else {
            write!(f, "{sign}{multiple}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Observation::{Capped, NotAttempted, Solved};
    use crate::analysis::scripted::Script;
    use proptest::prelude::*;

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
        let [over, under] =
            [0, 1].map(|solver| results.side(&results.solvers[solver], &results.corpora[0].1));
        Paired::of(over, under)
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
        assert_eq!(
            coverage,
            Coverage {
                instances: 4,
                capped_over: 2,
                capped_under: 2,
                hopeless: 1,
                not_attempted: 1
            }
        );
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
