//! How many times as long one solver takes as another, instance for instance.
//!
//! If only one of them has timeouts, those count at the limit and the ratio is a bound. If both
//! have, the ratio is over the instances that both solved.

use super::results::Side;
use super::stats::{Differences, Estimate};
use crate::units;
use crate::verify::Status;
use std::cmp::Ordering;
use std::fmt;

/// The logarithms of `over`'s times less those of `under`'s.
pub(crate) struct Paired {
    pub(crate) differences: Differences,
    /// For each puzzle, of the median times.
    pub(crate) by_puzzle: Vec<f64>,
    instances: usize,
    bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

impl Bound {
    pub(crate) fn sign(self) -> &'static str {
        ["", "≥", "≤"][self as usize]
    }
}

/// A geometric mean of ratios.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    pub(crate) value: f64,
    pub(crate) interval: Option<(f64, f64)>,
    pub(crate) bound: Bound,
    pub(crate) instances: usize,
}

impl Paired {
    /// Each run of `isomorphs` instances is one puzzle, and counts once.
    pub(crate) fn of(over: Side<'_>, under: Side<'_>, isomorphs: usize) -> Self {
        let status =
            |side: &Side<'_>, index: usize| side.results[index].map(|result| result.status);
        let is_timed =
            |status: Option<Status>| status.is_some_and(|status| status <= Status::Timeout);
        let mut shared: Vec<usize> = (0..over.results.len())
            .filter(|&index| is_timed(status(&over, index)) && is_timed(status(&under, index)))
            .collect();
        let timed_out =
            |side: &Side<'_>, index: usize| status(side, index) == Some(Status::Timeout);
        let bound =
            match [&over, &under].map(|side| shared.iter().any(|&index| timed_out(side, index))) {
                [true, false] => Bound::AtLeast,
                [false, true] => Bound::AtMost,
                _ => Bound::Exact,
            };
        shared.retain(|&index| {
            bound != Bound::Exact || !(timed_out(&over, index) || timed_out(&under, index))
        });

        // An unfinished run has a last round that only some instances reached.
        let reached =
            |&index: &usize| over.rounds_of(index).count().min(under.rounds_of(index).count());
        shared.retain(|index| reached(index) > 0);
        let rounds = shared.iter().map(reached).min().unwrap_or(0);
        let (mut differences, mut by_puzzle) = (Differences::new(rounds), Vec::new());
        let mut by_round = vec![0.0; rounds];
        for puzzle in shared.chunk_by(|a, b| a / isomorphs == b / isomorphs) {
            let weight = 1.0 / puzzle.len() as f64;
            by_round.fill(0.0);
            for &index in puzzle {
                let times = over.rounds_of(index).zip(under.rounds_of(index));
                by_round
                    .iter_mut()
                    .zip(times)
                    .for_each(|(sum, (a, b))| *sum += weight * (a / b).ln());
            }
            differences.add(&by_round);
            by_puzzle.push(
                puzzle
                    .iter()
                    .map(|&index| weight * (over.median(index) / under.median(index)).ln())
                    .sum(),
            );
        }
        Self { differences, by_puzzle, instances: shared.len(), bound }
    }

    pub(crate) fn ratio(&self, estimate: Option<Estimate>) -> Option<Ratio> {
        let (value, interval) =
            estimate.map(|estimate| (estimate.mean.exp(), estimate.ratios()))?;
        Some(Ratio { value, interval, bound: self.bound, instances: self.instances })
    }
}

impl Ratio {
    pub(crate) fn interval_text(&self) -> Option<String> {
        self.interval.map(|(low, high)| format!("{}–{}", units::factor(low), units::factor(high)))
    }

    /// On which side of `mark` the true ratio lies, if the data can tell.
    pub(crate) fn side_of(&self, mark: f64) -> Option<Ordering> {
        match self.interval? {
            (low, _) if low > mark && self.bound != Bound::AtMost => Some(Ordering::Greater),
            (_, high) if high < mark && self.bound != Bound::AtLeast => Some(Ordering::Less),
            _ => None,
        }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.bound.sign(), units::multiple(self.value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::InstanceResult;

    const NEVER: f64 = f64::INFINITY;

    /// Two rounds with the same times, and a limit of 100.
    fn ratio(over: &[f64], under: &[f64], isomorphs: usize) -> Ratio {
        let result = |&time_ns: &f64| {
            let status = if time_ns == NEVER { Status::Timeout } else { Status::Ok };
            Some(InstanceResult { status, time_ns, trials: None, guesses: None, setup_share: None })
        };
        let data = [over, under].map(|times| {
            (
                times.iter().map(result).collect::<Vec<_>>(),
                times.iter().flat_map(|&t| [t, t]).collect::<Vec<_>>(),
            )
        });
        let [over, under] = data.each_ref().map(|(results, times_ns)| Side {
            results,
            times_ns,
            rounds: 2,
            timeout_ns: 100.0,
        });
        let paired = Paired::of(over, under, isomorphs);
        paired.ratio(paired.differences.estimate(0.05)).unwrap()
    }

    #[test]
    fn timeouts_on_one_side_make_a_bound_that_decides_one_way_only() {
        let bound = ratio(&[20.0, NEVER], &[10.0, 50.0], 1);
        assert!((bound.value - 2.0).abs() < 1e-9 && bound.bound == Bound::AtLeast);
        assert_eq!((bound.side_of(1.0), bound.side_of(3.0)), (Some(Ordering::Greater), None));
    }

    #[test]
    fn timeouts_on_both_sides_leave_what_both_solved() {
        let both = ratio(&[30.0, NEVER, 1.0], &[10.0, 50.0, NEVER], 1);
        assert!(
            (both.value - 3.0).abs() < 1e-9 && both.bound == Bound::Exact && both.instances == 1
        );
    }

    #[test]
    fn isomorphs_are_no_more_evidence_than_their_puzzle() {
        let (over, under) = ([[20.0; 8], [40.0; 8]].concat(), [10.0; 16]);
        assert_eq!(ratio(&over, &under, 1).side_of(1.0), Some(Ordering::Greater));
        assert_eq!(ratio(&over, &under, 8).side_of(1.0), None);
    }
}
